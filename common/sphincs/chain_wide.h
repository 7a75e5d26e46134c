/* chain_lanes of lanes_sha2.h, where the lanes fill one vector. Every round is written out, so that
 * the padding's words fold away. */
#include "chain_start.h"

/* Word t of the schedule. The terms from the address or from zeros are left out. */
ALWAYS_INLINE wide32 chain_word(const wide32 *w, const chain_start *start, int t) {
#define IS_ZERO(t) ((t) < 5 || ((t) > 5 + NODE_WORDS && (t) < 15))
  wide32 word = (t <= 20 ? start->schedule[t - 16] : w[t - 16]) + w[t - 7];
  if (!IS_ZERO(t - 15)) word += sha256_wide_sigma0(w[t - 15]);
  if (!IS_ZERO(t - 2)) word += sha256_wide_sigma1(w[t - 2]);
  return word;
}

NEVER_INLINE void chain_lanes(batch *values, const context *c, const addresses *a, unsigned steps) {
  chain_start start;
  start_chain(&start, c, a);
  NOT_UNROLLED for (; steps; steps--, start.step += ONE_STEP) {
    wide32 v[8], w[64];
    const uint32_t *k = sha256_k;
    HIDE_VALUE(k); /* or each constant is built in a core register and moved across */

    f_block_end(w, &start.step, values->word);
    UNROLLED_FOR (i, 0, 8) v[(i - 5) & 7] = start.variables[i];
    UNROLLED_FOR (t, 5, 64) {
      if (t >= 14 && t < 62) w[t + 2] = chain_word(w, &start, t + 2);
      sha256_wide_round(v, t, w[t] + k[t]);
    }
    UNROLLED_FOR (i, 0, NODE_WORDS) values->word[i] = v[i] + start.seeded[i];
  }
}
