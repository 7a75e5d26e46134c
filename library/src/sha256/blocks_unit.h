/* SPDX-License-Identifier: MIT */
/* Whole blocks of up to three messages on a CPU's SHA-256 instructions. Unlike kernel_streams.h it
 * does not depend on LANES, so it can be used beside any lanes.
 *
 * It comes after one of sha256/unit_*, which wrap a CPU's SHA-256 instructions.
 */
#ifndef SHA256_BLOCKS_UNIT_H
#define SHA256_BLOCKS_UNIT_H

#include <stddef.h>

#include "constants.h"

enum { MOST_STREAMS = 3 };
#define EACH_STREAM(i)                                                                             \
  UNROLLED_FOR (i, 0, MOST_STREAMS)                                                                \
    if (i < streams)

/* If it `pads`, the block that follows a message of 64 bytes comes last. */
ALWAYS_INLINE void unit_blocks(sha256_state *state, const uint8_t *const *in, size_t blocks,
                               int streams, int pads) {
  vec x[MOST_STREAMS], y[MOST_STREAMS];
  unit_prepare();
  EACH_STREAM (i) {
    x[i] = vec_load(state[i].word), y[i] = vec_load(state[i].word + 4);
    unit_enter(&x[i], &y[i]);
  }
  for (size_t at = 0; blocks; blocks--, at += SHA256_BLOCK_BYTES) {
    vec x_before[MOST_STREAMS], y_before[MOST_STREAMS], w[MOST_STREAMS][4];
    EACH_STREAM (i) x_before[i] = unit_set_aside(&x[i]), y_before[i] = unit_set_aside(&y[i]);
    UNROLLED_FOR (q, 0, 4)
      EACH_STREAM (i) w[i][q] = vec_load_be(in[i] + at + 16 * q);
    UNROLLED_FOR (q, 0, 16) {
      EACH_STREAM (i) {
        unit_four_rounds_alone(&x[i], &y[i], vec_add(w[i][q & 3], vec_load(sha256_k + 4 * q)));
        if (streams > 1) unit_hold(&x[i], &y[i]);
      }
      EACH_STREAM (i) {
        vec *v = w[i];
        if (q < 12)
          v[q & 3] = unit_schedule(v[q & 3], v[(q + 1) & 3], v[(q + 2) & 3], v[(q + 3) & 3]);
      }
    }
    EACH_STREAM (i) x[i] = vec_add(x[i], x_before[i]), y[i] = vec_add(y[i], y_before[i]);
  }
  if (pads) {
    vec x_before[MOST_STREAMS], y_before[MOST_STREAMS];
    EACH_STREAM (i) x_before[i] = unit_set_aside(&x[i]), y_before[i] = unit_set_aside(&y[i]);
    UNROLLED_FOR (q, 0, 16)
      EACH_STREAM (i) unit_known_rounds(&x[i], &y[i], sha256_padding64 + 4 * q);
    EACH_STREAM (i) x[i] = vec_add(x[i], x_before[i]), y[i] = vec_add(y[i], y_before[i]);
  }
  EACH_STREAM (i) {
    unit_leave(&x[i], &y[i]);
    vec_store(state[i].word, x[i]), vec_store(state[i].word + 4, y[i]);
  }
}

#endif
