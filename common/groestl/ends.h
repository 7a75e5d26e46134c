/* The first chaining value and the output, whose size is half the state's. */

ALWAYS_INLINE void groestl_start(matrix *h) {
  static const uint8_t bits[STATE_BYTES] = {[STATE_BYTES - 2] = 4 * STATE_BYTES >> 8};
  matrix_load(h, bits);
}

ALWAYS_INLINE void groestl_finish(uint8_t *out, const matrix *h) {
  uint8_t whole[STATE_BYTES];
  matrix p = *h;
  permute_p(&p);
  matrix_xor(&p, h);
  matrix_store(whole, &p);
  memcpy(out, whole + STATE_BYTES / 2, STATE_BYTES / 2);
}
