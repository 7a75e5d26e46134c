/* SPDX-License-Identifier: MIT */
/* SHA-512's compression function in lane form, on as many lanes at a time as a vector holds. */
#ifndef SHA512_LANES_WIDE_H
#define SHA512_LANES_WIDE_H

#include "../base/lane_slices.h"

#define WORD_TYPE wide64
#include "rounds.h"

NEVER_INLINE void sha512_compress_lanes(lanes64 *state, const lanes64 *block) {
  ALIGN_SPILLS(wide64);
  NOT_UNROLLED for (int slice = 0; slice < SLICES; slice++) {
    wide64 v[8], w[16];
    UNROLLED_FOR (i, 0, 8) v[i] = slice_of(&state[i], slice);
    UNROLLED_FOR (i, 0, 16) w[i] = slice_of(&block[i], slice);
    wide64_sha512_rounds(v, w);
    UNROLLED_FOR (i, 0, 8) set_slice(&state[i], slice, slice_of(&state[i], slice) + v[i]);
  }
}

#endif
