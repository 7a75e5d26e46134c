/* Padding and output round cubehash_start and cubehash_blocks, which are included first. */
static void cubehash(uint8_t *out, const uint8_t *in, size_t inlen) {
  static const uint8_t zeros[160] = {0};
  uint32_t state[32];
  uint8_t last[32];

  pad_with_one_bit(last, 16, 0, end_of(in, inlen, inlen % 16), inlen % 16);
  cubehash_start(state);
  if (inlen >= 16) cubehash_blocks(state, in, inlen / 16);
  cubehash_blocks(state, last, 1);
  state[31] ^= 1;
  cubehash_blocks(state, zeros, 10);
  for (int i = 0; i < 16; i++) store32_le(out + 4 * i, state[i]);
}
