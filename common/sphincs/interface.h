/* slh_dsa.h and crypto_sign.h on the internal functions: section 10. */
#include "randombytes.h"
#include "scheme.h"
#include "slh_dsa.h"

DEFINE_WIPE_STACK(STACK_BYTES / 64 * 64)

int slh_keypair_from_seed(uint8_t *pk, uint8_t *sk, const uint8_t *seed) {
  memmove(sk, seed, 3 * N);
  keygen_internal(pk, sk);
  wipe_stack();
  return 0;
}

static int sign_and_wipe(uint8_t *signature, const message *m, const uint8_t *sk,
                         const uint8_t *random) {
  static const uint8_t zeros[N] = {0};
  sign_internal(signature, m, sk, random ? random : IS_FIPS_205 ? sk + 2 * N : zeros);
  wipe_stack();
  return 0;
}

int slh_sign_internal(uint8_t *signature, const uint8_t *m, size_t mlen, const uint8_t *sk,
                      const uint8_t *random) {
  message whole = {0, m, 0, mlen};
  return sign_and_wipe(signature, &whole, sk, random);
}

int slh_verify_internal(const uint8_t *signature, size_t signature_bytes, const uint8_t *m,
                        size_t mlen, const uint8_t *pk) {
  message whole = {0, m, 0, mlen};
  return verify_internal(signature, signature_bytes, &whole, pk);
}

#if IS_FIPS_205
#include "contexts.h"
#endif

/* SLH-DSA's is the pure form with an empty context. */
static message plain_message(const uint8_t *m, size_t mlen) {
  static const uint8_t empty_context[2] = {0, 0};
  message whole = {empty_context, m, IS_FIPS_205 ? 2 : 0, mlen};
  return whole;
}

int crypto_sign_keypair(unsigned char *pk, unsigned char *sk) {
  randombytes(sk, 3 * N);
  return slh_keypair_from_seed(pk, sk, sk);
}

/* The key and the message are moved first, so the output may overlap either. */
NEVER_INLINE void sign_attached(uint8_t *sm, const uint8_t *m, size_t mlen, const uint8_t *sk) {
  uint8_t key[4 * N], random[N];
  message whole = plain_message(sm + SIGNATURE_BYTES, mlen);
  memcpy(key, sk, sizeof key);
  if (mlen) memmove(sm + SIGNATURE_BYTES, m, mlen);
  randombytes(random, N);
  sign_internal(sm, &whole, key, random);
}

int crypto_sign(unsigned char *sm, unsigned long long *smlen, const unsigned char *m,
                unsigned long long mlen, const unsigned char *sk) {
  *smlen = 0;
  if (mlen > (size_t)-1 - SIGNATURE_BYTES) return -1;
  sign_attached(sm, m, (size_t)mlen, sk);
  wipe_stack();
  *smlen = SIGNATURE_BYTES + mlen;
  return 0;
}

int crypto_sign_open(unsigned char *m, unsigned long long *mlen, const unsigned char *sm,
                     unsigned long long smlen, const unsigned char *pk) {
  *mlen = 0;
  if (smlen < SIGNATURE_BYTES || smlen != (size_t)smlen) return -1;
  message whole = plain_message(sm + SIGNATURE_BYTES, (size_t)smlen - SIGNATURE_BYTES);
  if (verify_internal(sm, SIGNATURE_BYTES, &whole, pk)) return -1;
  if (whole.text_bytes) memmove(m, whole.text, whole.text_bytes);
  *mlen = whole.text_bytes;
  return 0;
}
