/* Padding and output round a sha256_compress(state, block) or a sha256_blocks, included first. */
#include "padding.h"

#if !defined(sha256_blocks)
static void sha256_blocks(sha256_state *state, const uint8_t *in, size_t blocks) {
  for (; blocks; blocks--, in += SHA256_BLOCK_BYTES) sha256_compress(state, in);
}
#endif

/* Hashes the rest of a message, of which `start` has absorbed `hashed` bytes in whole blocks. */
static void sha256_resume(uint8_t *out, const sha256_state *start, uint64_t hashed,
                          const uint8_t *in, size_t inlen) {
  sha256_state state = *start;
  size_t rest = inlen % SHA256_BLOCK_BYTES;
  uint8_t last[2 * SHA256_BLOCK_BYTES];

  if (inlen > rest) {
    sha256_blocks(&state, in, inlen / SHA256_BLOCK_BYTES);
    in += inlen - rest;
  }
  sha256_blocks(&state, last, sha256_pad(last, in, rest, hashed + inlen));
  for (int i = 0; i < 8; i++) store32_be(out + 4 * i, state.word[i]);
}

ALWAYS_INLINE void sha256(uint8_t *out, const uint8_t *in, size_t inlen) {
  sha256_resume(out, &sha256_iv, 0, in, inlen);
}
