/* SHA-256 of 32 bytes, `steps` times over, and of 64 bytes: on the compression function in lanes.
 */
#include "parameters.h"

#include "../hashsig/nodes.h"
#include "padding_lanes.h"

static void hash32_lanes(batch *values, unsigned steps) {
  for (; steps; steps--) finish_lanes(values, &sha256_iv, 0, values);
}

static void hash64_lanes(batch *out, const batch text[2]) {
  start_lanes(out, &sha256_iv);
  absorb_lanes(out, &text[0], &text[1]);
  end_lanes(out, 64, 0);
}
