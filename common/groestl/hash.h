/* Grøstl's mode round a kernel (state.h), which is included first. */

NEVER_INLINE void groestl_blocks(matrix *chain, const uint8_t *in, size_t blocks) {
  matrix h = *chain, p, q;
  for (; blocks; blocks--, in += STATE_BYTES) {
    matrix_load(&q, in);
    p = h, matrix_xor(&p, &q);
    permute_both(&p, &q);
    matrix_xor(&h, &p), matrix_xor(&h, &q);
  }
  *chain = h;
}

#include "ends.h"

static void groestl(uint8_t *out, const uint8_t *in, size_t inlen) {
  uint8_t last[2 * STATE_BYTES];
  size_t rest = inlen % STATE_BYTES,
         blocks = pad_with_one_bit(last, STATE_BYTES, 8, end_of(in, inlen, rest), rest);
  matrix h;

  store64_be(last + blocks * STATE_BYTES - 8, inlen / STATE_BYTES + blocks);
  groestl_start(&h);
  if (inlen > rest) groestl_blocks(&h, in, inlen / STATE_BYTES);
  groestl_blocks(&h, last, blocks);
  groestl_finish(out, &h);
}
