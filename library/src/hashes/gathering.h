/* SPDX-License-Identifier: MIT */
/* A stream that gathers pieces, and passes them on to a tree hash only in runs that fill its lanes.
 *
 * Parameters:
 *   TREE                            The type of the tree hash's stream.
 *   TREE_UPDATE(stream, in, bytes)
 *   LANES, CHUNK_BYTES
 *   ROOM_TO_GATHER                  The bytes that the public state has for this, beyond 64.
 */
#ifndef HASHES_GATHERING_H
#define HASHES_GATHERING_H

#include <hashcycles/base.h>

#include "../base/bytes.h"

enum {
  RUNS = LANES > 1 ? ROOM_TO_GATHER / (LANES * CHUNK_BYTES) : 0,
  GATHERED = RUNS ? RUNS * LANES * CHUNK_BYTES : 64,
  /* A thread should have this much to do at least, and a call four times as much. AVX-512 is
   * through with that in 100 microseconds, which starting and joining a thread nearly take. */
  TASK_BYTES = 256 << 10,
#if defined(__AVX512F__)
  LEAST_TO_SHARE = 8 * TASK_BYTES
#else
  LEAST_TO_SHARE = 4 * TASK_BYTES
#endif
};

typedef struct {
  TREE tree;
  uint32_t filled, used; /* `used` bytes of the block have been written since init. */
  uint8_t block[GATHERED];
} gathering;

ALWAYS_INLINE TREE *start_gathering(gathering *g) {
  g->filled = g->used = 0;
  return &g->tree;
}

/* Gives the tree hash, which then has all the bytes so far. */
static TREE *passed_on(gathering *g) {
  if (g->filled) TREE_UPDATE(&g->tree, g->block, g->filled);
  if (g->filled > g->used) g->used = g->filled;
  g->filled = 0;
  return &g->tree;
}

NEVER_INLINE void gather_runs(gathering *g, const uint8_t *in, size_t bytes) {
  for (size_t taken; bytes; in += taken, bytes -= taken) {
    taken = smaller(bytes, GATHERED - g->filled);
    if (taken == GATHERED) {
      TREE_UPDATE(&g->tree, in, taken = bytes - bytes % GATHERED);
    } else {
      memcpy(g->block + g->filled, in, taken);
      if ((g->filled += (uint32_t)taken) == GATHERED) passed_on(g);
    }
  }
}

ALWAYS_INLINE void gather(gathering *g, const uint8_t *in, size_t bytes) {
  size_t filled = g->filled;
  if (bytes < GATHERED - filled)
    g->filled += (uint32_t)bytes, copy_piece(g->block + filled, in, bytes);
  else
    gather_runs(g, in, bytes);
}

/* Threads leave their results in the empty block, or on the stack if the block is small. */
enum { RESULT_BYTES = RUNS ? GATHERED : 8192, RESULTS_ON_STACK = RUNS ? 1 : RESULT_BYTES };

ALWAYS_INLINE uint8_t *room_for_results(gathering *g, uint8_t *on_stack) {
  g->used = GATHERED;
  return RUNS ? g->block : on_stack;
}

#endif
