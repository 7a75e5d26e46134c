/* crypto_statefulsign.h on a scheme, included first, that defines:
 *
 *   SEED_BYTES, SIGNATURE_BYTES
 *   make_keys(pk, sk)                  the key holds its index, 0, and then random seeds
 *   struct ticket                      all that one signature needs of the key
 *   take_ticket(ticket, sk, index)     which also brings the rest of the key up to the next index
 *   sign(signature, ticket, m, mlen)
 *   verify(signature, m, mlen, pk)     returns 0 or -1
 *
 * The first SECRET_BYTES of the seeds are wiped when the key is used up.
 */
#include "api.h"
#include "randombytes.h"
#include "stateful.h"

#if defined(LANES)
DEFINE_WIPE_STACK(22528 + 1024 * LANES)
#else
DEFINE_WIPE_STACK(20480)
#endif

int crypto_statefulsign_keypair(unsigned char *pk, unsigned char *sk) {
  memset(sk, 0, CRYPTO_SECRETKEYBYTES);
  randombytes(sk + INDEX_BYTES, SEED_BYTES);
  make_keys(pk, sk);
  wipe_stack();
  return 0;
}

NEVER_INLINE void advance_and_sign(uint8_t *sm, const uint8_t *m, size_t mlen, uint8_t *sk,
                                   uint32_t index) {
  struct ticket ticket;
  store32_be(sk, index + 1);
  take_ticket(&ticket, sk, index);
  if (index + 1 == CRYPTO_SIGNATURES) memset(sk + INDEX_BYTES, 0, SECRET_BYTES);
  if (mlen) memmove(sm + SIGNATURE_BYTES, m, mlen);
  sign(sm, &ticket, sm + SIGNATURE_BYTES, mlen);
}

int crypto_statefulsign(unsigned char *sm, unsigned long long *smlen, const unsigned char *m,
                        unsigned long long mlen, unsigned char *sk) {
  declassify(sk, INDEX_BYTES);
  *smlen = 0;
  if (load32_be(sk) >= CRYPTO_SIGNATURES || mlen > (size_t)-1 - SIGNATURE_BYTES) return -1;
  advance_and_sign(sm, m, (size_t)mlen, sk, load32_be(sk));
  wipe_stack();
  *smlen = SIGNATURE_BYTES + mlen;
  return 0;
}

int crypto_statefulsign_open(unsigned char *m, unsigned long long *mlen, const unsigned char *sm,
                             unsigned long long smlen, const unsigned char *pk) {
  size_t bytes = (size_t)smlen - SIGNATURE_BYTES;
  *mlen = 0;
  if (smlen < SIGNATURE_BYTES || smlen != (size_t)smlen) return -1;
  if (verify(sm, sm + SIGNATURE_BYTES, bytes, pk)) return -1;
  if (bytes) memmove(m, sm + SIGNATURE_BYTES, bytes);
  *mlen = bytes;
  return 0;
}
