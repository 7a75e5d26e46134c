/* Completes Winternitz chains of different lengths with all lanes at work: the longest go first,
 * and a lane that comes free takes the next. */
#ifndef HASHSIG_CHAINS_H
#define HASHSIG_CHAINS_H

#include <string.h>

#include "nodes.h"

/* Takes each lane's chain `steps` steps on from its position. Idle lanes hold any values. */
typedef void advance_function(batch *values, const lanes *chain, const lanes *position,
                              unsigned steps, const void *key);

/* Chain i starts from node i of `signature` at position digits[i], and ends at CHAIN_STEPS. */
ALWAYS_INLINE void complete_chains(uint8_t *ends, const uint8_t *signature, const uint8_t *digits,
                                   advance_function *advance, const void *key) {
  enum { NONE = 255 };
  /* Lists: of the chains that wait, by digit; and of the busy lanes, by their end modulo 16. */
  uint8_t waiting[CHAIN_STEPS + 1], next_chain[WOTS_LEN], ending[16], next_lane[LANES];
  unsigned digit = 0, now = 0, busy = 0;
  batch values = {{{0}}};
  lanes chain = {0}, position = {0};

  memcpy(ends, signature, WOTS_BYTES);
  memset(waiting, NONE, sizeof waiting);
  memset(ending, NONE, sizeof ending);
  for (int i = 0; i < WOTS_LEN; i++) next_chain[i] = waiting[digits[i]], waiting[digits[i]] = i;
  for (int lane = 0; lane < LANES; lane++) next_lane[lane] = ending[0], ending[0] = lane;

  for (;;) {
    unsigned lane = ending[now % 16], steps = 1;
    ending[now % 16] = NONE;
    for (unsigned following; lane != NONE; lane = following) {
      following = next_lane[lane];
      if (now) batch_get(ends + N * chain[lane], &values, lane), busy--;
      while (digit < CHAIN_STEPS && waiting[digit] == NONE) digit++;
      if (digit == CHAIN_STEPS) continue;

      unsigned taken = waiting[digit], end = (now + CHAIN_STEPS - digit) % 16;
      waiting[digit] = next_chain[taken];
      batch_set(&values, lane, signature + N * taken);
      chain[lane] = taken, position[lane] = digit;
      next_lane[lane] = ending[end], ending[end] = (uint8_t)lane, busy++;
    }
    if (!busy) return;
    while (ending[(now + steps) % 16] == NONE) steps++;
    advance(&values, &chain, &position, steps, key);
    position += steps, now += steps;
  }
}

#endif
