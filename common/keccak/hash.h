/* A whole message, with an output of at most one block. KECCAK_RATE is in bytes, and KECCAK_PAD is
 * the first byte after the message. A kernel, included first, defines
 *
 *   keccak_absorb(state, in, blocks)   blocks > 0
 *   keccak_lane(state, i)              as a number
 *
 * and perhaps KECCAK_EMPTY, if a state of zeros is not all zeros in its form.
 */
#if !defined(KECCAK_EMPTY)
#define KECCAK_EMPTY {0}
#endif

ALWAYS_INLINE void keccak(uint8_t *out, size_t outlen, const uint8_t *in, size_t inlen) {
  uint64_t state[25] = KECCAK_EMPTY;
  uint8_t last[KECCAK_RATE] = {0};
  size_t blocks = inlen / KECCAK_RATE, rest = inlen - blocks * KECCAK_RATE;

  if (rest) memcpy(last, in + (inlen - rest), rest);
  last[rest] = KECCAK_PAD;
  last[KECCAK_RATE - 1] |= 0x80;
  if (blocks) keccak_absorb(state, in, blocks);
  keccak_absorb(state, last, 1);
  for (size_t i = 0; i < outlen / 8; i++) store64_le(out + 8 * i, keccak_lane(state, (int)i));
  if (outlen % 8) store32_le(out + outlen - 4, (uint32_t)keccak_lane(state, (int)(outlen / 8)));
}
