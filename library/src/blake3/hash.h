/* SPDX-License-Identifier: MIT */
/* BLAKE3. It defines blake3(out, in, inlen), which gives 32 bytes with no key, and for a message
 * that comes in pieces:
 *
 *   blake3_init(stream, key, mode)      the key has 32 bytes; it is blake3_start for a plain hash
 *   blake3_update(stream, in, bytes)
 *   blake3_squeeze(stream, out, bytes)  the next bytes of the output; no update may follow
 *
 * A file of lanes also defines blake3_output_lanes(out, h, block, batches, number, bytes, flags).
 * That writes LANES blocks of output for each batch, from block `number` on.
 *
 * Parameters:
 *   LANES  The number of nodes that are hashed side by side.
 */
#ifndef BLAKE3_HASH_H
#define BLAKE3_HASH_H

#include "tree.h"

enum { PLAIN_HASH = 0, KEYED_HASH = 16, DERIVE_KEY_CONTEXT = 32, DERIVE_KEY_MATERIAL = 64 };

ALWAYS_INLINE void blake3_plant(blake3_tree *t, const uint8_t *key, word mode) {
  memcpy(t->key, key, CHAIN_BYTES);
  t->chunks = t->chunks_before = 0, t->flags = mode;
}

NEVER_INLINE void blake3_of_blocks(uint8_t *out, const uint8_t *in, size_t inlen) {
  blake3_chunk(out, blake3_start, in, inlen, 0, ROOT);
}

NEVER_INLINE void blake3_of_chunks(uint8_t *out, const uint8_t *in, size_t inlen) {
  blake3_tree tree;
  uint8_t last[CHAIN_BYTES], block[BLOCK_BYTES];
  size_t rest = inlen % CHUNK_BYTES;
  blake3_plant(&tree, blake3_start, PLAIN_HASH);
  blake3_add_chunks(&tree, in, inlen / CHUNK_BYTES);
  if (rest) blake3_chunk(last, blake3_start, in + (inlen - rest), rest, tree.chunks, PLAIN_HASH);
  blake3_root_block(block, &tree, rest ? last : 0);
  blake3_parent(out, blake3_start, block, ROOT);
}

ALWAYS_INLINE void blake3(uint8_t *out, const uint8_t *in, size_t inlen) {
  if (inlen <= BLOCK_BYTES)
    blake3_chunk(out, blake3_start, in, inlen, 0, ROOT);
  else if (inlen <= CHUNK_BYTES)
    blake3_of_blocks(out, in, inlen);
  else
    blake3_of_chunks(out, in, inlen);
}

/* The open chunk, and then the root. Its last block waits even when it is full. Until it has
 * absorbed a block, the key stands for `h`. */
typedef struct {
  uint8_t h[CHAIN_BYTES], block[BLOCK_BYTES];
  uint32_t absorbed_blocks, filled;
  uint32_t root_flags;  /* 0 until the output begins. */
  uint16_t given, made; /* Of the output that waits in the tree, which has no other use by then. */
  uint64_t blocks_made;
  blake3_tree tree;
} blake3_stream;

ALWAYS_INLINE void blake3_open_chunk(blake3_stream *s) { s->absorbed_blocks = 0, s->filled = 0; }

ALWAYS_INLINE const uint8_t *blake3_chain(const blake3_stream *s) {
  return s->absorbed_blocks ? s->h : s->tree.key;
}

MAY_BE_UNUSED void blake3_init(blake3_stream *s, const uint8_t *key, word mode) {
  blake3_plant(&s->tree, key, mode);
  blake3_open_chunk(s);
  s->root_flags = 0, s->given = s->made = 0, s->blocks_made = 0;
}

ALWAYS_INLINE uint64_t blake3_bytes_so_far(const blake3_stream *s) {
  return s->tree.chunks * CHUNK_BYTES + s->absorbed_blocks * BLOCK_BYTES + s->filled;
}

ALWAYS_INLINE word blake3_next_flags(const blake3_stream *s) {
  return s->tree.flags | (s->absorbed_blocks ? 0 : CHUNK_START);
}

static void blake3_absorb(blake3_stream *s, const uint8_t *in, size_t blocks) {
  blake2_blocks(s->h, 0, blake3_chain(s), in, blocks, s->tree.chunks, BLOCK_BYTES,
                blake3_next_flags(s));
  s->absorbed_blocks += (uint32_t)blocks, s->filled = 0;
}

/* The block must be padded. */
static void blake3_close_chunk(uint8_t *out, const blake3_stream *s) {
  blake2_blocks(out, 0, blake3_chain(s), s->block, 1, s->tree.chunks, s->filled,
                blake3_next_flags(s) | CHUNK_END);
}

/* A full block is followed by more. */
static void blake3_flush(blake3_stream *s) {
  if (s->absorbed_blocks < CHUNK_BLOCKS - 1) {
    blake3_absorb(s, s->block, 1);
  } else {
    uint8_t nodes[2][CHAIN_BYTES];
    blake3_close_chunk(nodes[1], s);
    blake3_settle_top(&s->tree);
    blake3_join(&s->tree, nodes, 1, 0);
    blake3_open_chunk(s);
  }
}

MAY_BE_UNUSED void blake3_update(blake3_stream *s, const uint8_t *in, size_t bytes) {
  while (bytes) {
    if (s->filled == BLOCK_BYTES) blake3_flush(s);
    size_t taken = smaller(bytes, BLOCK_BYTES - s->filled);
    size_t blocks = smaller((bytes - 1) / BLOCK_BYTES, CHUNK_BLOCKS - 1 - s->absorbed_blocks);
    if (!s->filled && !s->absorbed_blocks && bytes >= CHUNK_BYTES + (size_t)!s->tree.chunks) {
      taken = bytes - bytes % CHUNK_BYTES;
      blake3_add_chunks(&s->tree, in, taken / CHUNK_BYTES);
    } else if (!s->filled && blocks) {
      taken = blocks * BLOCK_BYTES;
      blake3_absorb(s, in, blocks);
    } else {
      memcpy(s->block + s->filled, in, taken);
      s->filled += (uint32_t)taken;
    }
    in += taken, bytes -= taken;
  }
}

/* Leaves the input of the root's compression in the place of the open chunk. */
static void blake3_find_root(blake3_stream *s) {
  uint8_t last[CHAIN_BYTES];
  if (s->filled < BLOCK_BYTES) memset(s->block + s->filled, 0, BLOCK_BYTES - s->filled);
  if (s->tree.chunks == 0) {
    s->root_flags = blake3_next_flags(s) | CHUNK_END | ROOT;
  } else {
    if (s->filled) blake3_close_chunk(last, s);
    blake3_root_block(s->block, &s->tree, s->filled ? last : 0);
    s->absorbed_blocks = 0, s->filled = BLOCK_BYTES, s->root_flags = s->tree.flags | PARENT | ROOT;
  }
  if (!s->absorbed_blocks) memcpy(s->h, s->tree.key, CHAIN_BYTES);
}

#if LANES == 1
#define blake3_output_lanes(...) ((void)0)
#endif

enum { OUTPUT_BYTES = LANES * BLOCK_BYTES };

/* Writes the next block, or as many whole batches of the lanes. Returns their size. */
static size_t blake3_output(blake3_stream *s, uint8_t *out, size_t batches) {
  size_t blocks = LANES > 1 && batches ? batches * LANES : 1;
  if (blocks > 1) {
    blake3_output_lanes(out, s->h, s->block, batches, s->blocks_made, s->filled, s->root_flags);
  } else {
    uint8_t *lower = out + CHAIN_BYTES;
    blake2_blocks(out, lower, s->h, s->block, 1, s->blocks_made, s->filled, s->root_flags);
    for (int i = 0; i < CHAIN_BYTES; i += 4)
      store32_le(lower + i, load32_le(lower + i) ^ load32_le(s->h + i));
  }
  s->blocks_made += blocks;
  return blocks * BLOCK_BYTES;
}

/* Squeezes only if the bytes have been made, and says whether it has. */
ALWAYS_INLINE int blake3_take_ready(blake3_stream *s, uint8_t *out, size_t bytes) {
  size_t given = s->given;
  if (given >= s->made || bytes > s->made - given) return 0;
  s->given += (uint16_t)bytes, copy_piece(out, (uint8_t *)s->tree.waiting + given, bytes);
  return 1;
}

MAY_BE_UNUSED void blake3_squeeze(blake3_stream *s, uint8_t *out, size_t bytes) {
  uint8_t *ahead = (uint8_t *)s->tree.waiting;
  if (!s->root_flags) blake3_find_root(s);
  /* The usual digest goes straight out. If more is wanted, its block is made again. */
  if (bytes == CHAIN_BYTES && !s->given && !s->blocks_made) {
    blake2_blocks(out, 0, s->h, s->block, 1, 0, s->filled, s->root_flags);
    s->given = CHAIN_BYTES;
    return;
  }
  /* After a short piece, others are likely to follow. */
  size_t is_one_of_many = s->blocks_made && bytes < OUTPUT_BYTES;
  for (size_t taken; bytes; out += taken, bytes -= taken) {
    if (s->given == s->made && bytes >= OUTPUT_BYTES) {
      taken = blake3_output(s, out, bytes / OUTPUT_BYTES);
      continue;
    }
    if (s->given >= s->made) {
      s->given -= s->made;
      s->made = (uint16_t)blake3_output(s, ahead, is_one_of_many || bytes > BLOCK_BYTES);
    }
    blake3_take_ready(s, out, taken = smaller(bytes, s->made - s->given));
  }
}

#endif
