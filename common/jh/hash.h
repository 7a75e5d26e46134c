/* Padding and output round jh_start and jh_blocks, which are included first. JH_BITS is the size of
 * the digest. JH_ROUNDS is 42, or 35 for the version of round 2, which ends with half a round. */
static void jh(uint8_t *out, const uint8_t *in, size_t inlen) {
  uint8_t last[128];
  jh_state h;
  /* The padding is never shorter than a block. */
  size_t rest = inlen % 64, blocks = pad_with_one_bit(last, 64, 63, end_of(in, inlen, rest), rest);

  store64_be(last + 64 * blocks - 16, (uint64_t)inlen >> 61);
  store64_be(last + 64 * blocks - 8, (uint64_t)inlen << 3);
  jh_start(&h);
  if (inlen > rest) jh_blocks(&h, in, inlen / 64);
  jh_blocks(&h, last, blocks);
  memcpy(out, h.byte + 128 - JH_BITS / 8, JH_BITS / 8);
}
