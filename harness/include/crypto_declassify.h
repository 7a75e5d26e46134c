/* Says that data derived from a secret is public from here on. */
#ifndef CRYPTO_DECLASSIFY_H
#define CRYPTO_DECLASSIFY_H

#if !defined(HASHCYCLES_HARNESS)
static inline void crypto_declassify(const void *data, unsigned long long bytes) {
  (void)data, (void)bytes;
}
#elif defined(__cplusplus)
extern "C" void crypto_declassify(const void *data, unsigned long long bytes);
#else
void crypto_declassify(const void *data, unsigned long long bytes);
#endif

#endif
