/* chain_lanes of lanes_sha2.h, with each step in generated assembly for four NEON lanes. */
#include "chain_start.h"

#define chain_step CRYPTO_NAMESPACE(kernel_chain_step)
void chain_step(batch *values, const chain_start *start);

static void chain_lanes(batch *values, const context *c, const addresses *a, unsigned steps) {
  chain_start start;
  start_chain(&start, c, a);
  for (; steps; steps--, start.step += ONE_STEP) chain_step(values, &start);
}
