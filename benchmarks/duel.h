/* Times two sides in turn, and prints the ratio with its spread. */
#ifndef DUEL_H
#define DUEL_H

#include <stdio.h>
#include <stdlib.h>

#include "../cpucycles/chain.h"
#include "../cpucycles/counter.h"

/* Slow work gets the rounds that fit in a second, but at least 11. */
enum { ROUNDS = 1001, LEAST_ROUNDS = 11, NANOSECONDS = 1000000000 };

/* Core cycles, estimated from a chain that is timed just after the work. */
static double cycles_of(void (*work)(size_t), size_t bytes) {
  enum { LINKS = 128 };
  work(bytes);
  uint64_t start = cpucycles_nanoseconds();
  work(bytes);
  uint64_t middle = cpucycles_nanoseconds();
  cpucycles_chain(LINKS);
  uint64_t end = cpucycles_nanoseconds();
  return (double)(middle - start) * LINKS * CHAIN_LINK_CYCLES / (double)(end - middle);
}

static int ascending(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* With `shorter` > 0 the cost is a slope: that of `bytes`, less that of `shorter`. */
static void duel(const char *job, void (*peer)(size_t), void (*ours)(size_t), size_t bytes,
                 size_t shorter, double units) {
  static double peers[ROUNDS], own[ROUNDS], ratios[ROUNDS];

  uint64_t start = cpucycles_nanoseconds();
  int rounds = 0;

  while (rounds < LEAST_ROUNDS ||
         (rounds < ROUNDS && cpucycles_nanoseconds() - start < NANOSECONDS)) {
    int i = rounds++;
    peers[i] = cycles_of(peer, bytes) - (shorter ? cycles_of(peer, shorter) : 0);
    own[i] = cycles_of(ours, bytes) - (shorter ? cycles_of(ours, shorter) : 0);
    ratios[i] = peers[i] / own[i];
  }
  qsort(peers, rounds, sizeof(double), ascending);
  qsort(own, rounds, sizeof(double), ascending);
  qsort(ratios, rounds, sizeof(double), ascending);
  printf("  %-22s peer %8.2f  ours %8.2f  speed-up %.3f (%.3f-%.3f)\n", job,
         peers[rounds / 2] / units, own[rounds / 2] / units, ratios[rounds / 2], ratios[rounds / 4],
         ratios[3 * rounds / 4]);
}

#endif
