/* A kernel (hash.h) on a keccak_permute, which is included first. */
static void keccak_absorb(uint64_t state[25], const uint8_t *in, size_t blocks) {
  for (; blocks; blocks--, in += KECCAK_RATE) {
    for (int i = 0; i < KECCAK_RATE / 8; i++) state[i] ^= load64_le(in + 8 * i);
    keccak_permute(state);
  }
}

#define keccak_lane(state, i) (state)[i]
