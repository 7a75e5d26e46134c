/* The permutation in lane form, by one call of keccak_permute for each lane. */
#include "../base/lanes.h"

NEVER_INLINE void keccak_permute_lanes(lanes64 *state) {
  for (int lane = 0; lane < LANES; lane++) {
    uint64_t one[25];
    for (int i = 0; i < 25; i++) one[i] = state[i][lane];
    keccak_permute(one);
    for (int i = 0; i < 25; i++) state[i][lane] = one[i];
  }
}
