/* SPDX-License-Identifier: MIT */
/* BLAKE2s and BLAKE2b (RFC 7693). It defines blake2(out, in, inlen), which gives the longest digest
 * with no key, and blake2_init, blake2_update and blake2_final.
 *
 * It comes after one of blake2/compress_*.
 */
#ifndef BLAKE2_HASH_H
#define BLAKE2_HASH_H

#include "kernel.h"

enum { BLAKE2_DIGEST_BYTES = CHAIN_BYTES };

#define blake2_start (BLAKE_BITS == 32 ? blake2s_start : blake2b_start)

/* Compresses the last block, which has `rest` bytes and is not empty unless the message is. */
ALWAYS_INLINE void blake2_finish(uint8_t *out, const uint8_t *h, uint64_t hashed, const uint8_t *in,
                                 size_t rest) {
  uint8_t last[BLOCK_BYTES];
  blake2_blocks(out, 0, h, padded_with_zeros(last, BLOCK_BYTES, in, rest), 1, hashed + rest,
                ~(word)0, 0);
}

NEVER_INLINE void blake2_of_blocks(uint8_t *out, const uint8_t *in, size_t inlen) {
  uint8_t h[CHAIN_BYTES];
  size_t early = (inlen - 1) / BLOCK_BYTES * BLOCK_BYTES;
  blake2_blocks(h, 0, blake2_start, in, early / BLOCK_BYTES, BLOCK_BYTES, 0, 0);
  blake2_finish(out, h, early, in + early, inlen - early);
}

ALWAYS_INLINE void blake2(uint8_t *out, const uint8_t *in, size_t inlen) {
  if (inlen <= BLOCK_BYTES)
    blake2_finish(out, blake2_start, 0, in, inlen);
  else
    blake2_of_blocks(out, in, inlen);
}

typedef struct {
  uint8_t h[CHAIN_BYTES];
  uint8_t block[BLOCK_BYTES]; /* It waits even when it is full, since it may be the last. */
  uint64_t hashed;
  uint32_t filled, digest_bytes;
} blake2_stream;

/* Both sizes are at most BLAKE2_DIGEST_BYTES, and only that of the key may be 0. The caller then
 * puts the key at the start of the block. */
MAY_BE_UNUSED void blake2_init(blake2_stream *s, size_t digest_bytes, size_t key_bytes) {
  memcpy(s->h, blake2_start, CHAIN_BYTES);
  s->h[0] ^= (uint8_t)(BLAKE2_DIGEST_BYTES ^ digest_bytes), s->h[1] ^= (uint8_t)key_bytes;
  s->hashed = 0, s->filled = key_bytes ? BLOCK_BYTES : 0, s->digest_bytes = (uint32_t)digest_bytes;
  if (key_bytes) clear_few(s->block, BLOCK_BYTES);
}

ALWAYS_INLINE void blake2_absorb(blake2_stream *s, const uint8_t *in, size_t blocks) {
  blake2_blocks(s->h, 0, s->h, in, blocks, s->hashed + BLOCK_BYTES, 0, 0);
  s->hashed += (uint64_t)blocks * BLOCK_BYTES, s->filled = 0;
}

NEVER_INLINE void blake2_add_blocks(blake2_stream *s, const uint8_t *in, size_t bytes) {
  while (bytes) {
    if (s->filled == BLOCK_BYTES) blake2_absorb(s, s->block, 1);
    size_t taken = smaller(bytes, BLOCK_BYTES - s->filled);
    if (s->filled == 0 && bytes > BLOCK_BYTES) {
      taken = (bytes - 1) / BLOCK_BYTES * BLOCK_BYTES;
      blake2_absorb(s, in, taken / BLOCK_BYTES);
    } else {
      memcpy(s->block + s->filled, in, taken);
      s->filled += (uint32_t)taken;
    }
    in += taken, bytes -= taken;
  }
}

ALWAYS_INLINE void blake2_update(blake2_stream *s, const uint8_t *in, size_t bytes) {
  size_t filled = s->filled;
  if (bytes - 1 < BLOCK_BYTES - filled)
    s->filled += (uint32_t)bytes, copy_piece(s->block + filled, in, bytes);
  else
    blake2_add_blocks(s, in, bytes);
}

MAY_BE_UNUSED void blake2_final(blake2_stream *s, uint8_t *out) {
  int is_whole = s->digest_bytes == CHAIN_BYTES;
  blake2_finish(is_whole ? out : s->h, s->h, s->hashed, s->block, s->filled);
  if (!is_whole) memcpy(out, s->h, s->digest_bytes);
}

#endif
