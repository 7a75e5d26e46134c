/* The permutation in lane form, on as many states at a time as a vector holds. */
#include "../base/lane_slices.h"

#define WORD_TYPE wide64
#include "rounds.h"

NEVER_INLINE void keccak_permute_lanes(lanes64 *state) {
  NOT_UNROLLED for (int slice = 0; slice < SLICES; slice++) {
    wide64 a[25];
    UNROLLED_FOR (i, 0, 25) a[i] = slice_of(&state[i], slice);
    wide64_keccak_rounds(a, 0, 24);
    UNROLLED_FOR (i, 0, 25) set_slice(&state[i], slice, a[i]);
  }
}
