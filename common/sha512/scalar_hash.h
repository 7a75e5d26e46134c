/* Padding and output round a sha512_compress(state, block) or a sha512_blocks, included first. */
#include "padding.h"

#if !defined(sha512_blocks)
static void sha512_blocks(sha512_state *state, const uint8_t *in, size_t blocks) {
  for (; blocks; blocks--, in += SHA512_BLOCK_BYTES) sha512_compress(state, in);
}
#endif

/* Hashes the rest of a message, of which `start` has absorbed `hashed` bytes in whole blocks. */
static inline void sha512_resume(uint8_t *out, const sha512_state *start, uint64_t hashed,
                                 const uint8_t *in, size_t inlen) {
  sha512_state state = *start;
  size_t rest = inlen % SHA512_BLOCK_BYTES;
  uint8_t last[2 * SHA512_BLOCK_BYTES];

  if (inlen > rest) {
    sha512_blocks(&state, in, inlen / SHA512_BLOCK_BYTES);
    in += inlen - rest;
  }
  sha512_blocks(&state, last, sha512_pad(last, in, rest, hashed + inlen));
  for (int i = 0; i < 8; i++) store64_be(out + 8 * i, state.word[i]);
}

ALWAYS_INLINE void sha512(uint8_t *out, const uint8_t *in, size_t inlen) {
  sha512_resume(out, &sha512_iv, 0, in, inlen);
}
