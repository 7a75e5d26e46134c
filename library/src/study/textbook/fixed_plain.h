/* SPDX-License-Identifier: MIT */
/* SHA-256 of fixed lengths, on the compression function in lane form. Each fixed_* file defines:
 *
 *   hash32_lanes(values, steps)   replaces each node by its hash, `steps` times
 *   hash64_lanes(out, text)       hashes two nodes in each lane
 *
 * It comes after one of sha256/lanes_*, which define sha256_compress_lanes.
 */
#ifndef STUDY_TEXTBOOK_FIXED_PLAIN_H
#define STUDY_TEXTBOOK_FIXED_PLAIN_H

#include "../../sha256/constants.h"
#include "batches.h"

/* A batch also serves as a state. */
ALWAYS_INLINE void start_lanes(batch *state) {
  UNROLLED_FOR (i, 0, 8) state->word[i] = ALL_LANES(sha256_iv.word[i]);
}

/* Absorbs the node `last`, unless it is null, and the padding. `hashed` bytes came before. */
ALWAYS_INLINE void end_lanes(batch *state, uint32_t hashed, const batch *last) {
  lanes block[16];
  int words = last ? 8 : 0;
  UNROLLED_FOR (i, 0, 16)
    block[i] = i < words ? last->word[i] : ALL_LANES(i == words ? 0x80000000 : 0);
  block[15] = ALL_LANES(8 * (hashed + 4 * words));
  sha256_compress_lanes(state->word, block);
}

static void hash32_lanes(batch *values, unsigned steps) {
  for (; steps; steps--) {
    batch state;
    start_lanes(&state);
    end_lanes(&state, 0, values);
    *values = state;
  }
}

static void hash64_lanes(batch *out, const batch text[2]) {
  lanes block[16];
  start_lanes(out);
  UNROLLED_FOR (i, 0, 8) block[i] = text[0].word[i], block[8 + i] = text[1].word[i];
  sha256_compress_lanes(out->word, block);
  end_lanes(out, 64, 0);
}

#endif
