/* A kernel (hash.h) on a permutation in generated assembly, which a .S file at the top of the
 * directory includes. Lanes are bit-interleaved, and each word still owes a rotation. */
#include "constants.h"
#include "interleaving.h"

void CRYPTO_NAMESPACE(kernel_permute)(uint64_t *state);

NEVER_INLINE void keccak_absorb(uint64_t *state, const uint8_t *in, size_t blocks) {
  for (; blocks; blocks--, in += KECCAK_RATE) {
    UNROLLED_FOR (i, 0, KECCAK_RATE / 8)
      state[i] ^= rotr_halves(interleaved(in + 8 * i), 32 - keccak_owed[2 * i],
                              32 - keccak_owed[2 * i + 1]);
    CRYPTO_NAMESPACE(kernel_permute)(state);
  }
}

#define keccak_lane(state, i)                                                                      \
  deinterleaved(rotr_halves((state)[i], keccak_owed[2 * (i)], keccak_owed[2 * (i) + 1]))
