/* SPDX-License-Identifier: MIT */
/* The round and the schedule of SHA-256, with a message in each element of a vector. */
#ifndef SHA256_ROUNDS_WIDE_H
#define SHA256_ROUNDS_WIDE_H

#include "../base/wide.h"
#include "constants.h"

/* Without AVX-512, clang picks a slower form of the choice, and spills what it computes early. */
#if defined(__clang__) && defined(__SSE2__) && !defined(__AVX512F__)
#define IS_HELD 1
#define HOLD(x) __extension__({ __asm__ volatile("" : "+x"(x)); })
#else
#define IS_HELD 0
#define HOLD(x) ((void)0)
#endif

/* Round t finds a in v[-t mod 8], b in the next, and so on. */
ALWAYS_INLINE void sha256_wide_round(wide32 v[8], int t, wide32 k_plus_w) {
  wide32 a = v[-t & 7], b = v[(1 - t) & 7], c = v[(2 - t) & 7];
  wide32 e = v[(4 - t) & 7], f = v[(5 - t) & 7], g = v[(6 - t) & 7], h = v[(7 - t) & 7];
  wide32 Sigma1 = wide32_xor3(wide32_rotr(e, 6), wide32_rotr(e, 11), wide32_rotr(e, 25));
  wide32 differ = f ^ g;
  HOLD(differ);
  wide32 choice = IS_HELD ? (differ & e) ^ g : wide32_choose(e, f, g), sum = h + k_plus_w;
  /* Terms join in the order in which they are ready. gcc's own order takes half as long again on a
   * core that waits for latency, such as Zen 5. */
  KEEP_APART(sum);
  sum += choice;
  KEEP_APART(sum);
  sum += Sigma1;
  KEEP_APART(sum);
  v[(3 - t) & 7] += sum;
  wide32 Sigma0 = wide32_xor3(wide32_rotr(a, 2), wide32_rotr(a, 13), wide32_rotr(a, 22));
  wide32 rest = wide32_majority(a, b, c) + Sigma0;
  KEEP_APART(rest);
  v[(7 - t) & 7] = sum + rest;
  HOLD(v[(7 - t) & 7]);
}

/* A shift and two rotations, in rising order. Nested, they need fewer copies and spills. */
#if defined(__SSE2__) && WIDE_BYTES == 16 && !defined(__AVX512VL__)
#define SMALL_SIGMA(x, p, q, r)                                                                    \
  ((((x >> (r - q) ^ x) >> (q - p) ^ x) >> p) ^ (x << (r - q) ^ x) << (32 - r))
#else
#define SMALL_SIGMA(x, p, q, r) wide32_xor3(wide32_rotr(x, q), wide32_rotr(x, r), x >> p)
#endif

ALWAYS_INLINE wide32 sha256_wide_sigma0(wide32 x) { return SMALL_SIGMA(x, 3, 7, 18); }
ALWAYS_INLINE wide32 sha256_wide_sigma1(wide32 x) { return SMALL_SIGMA(x, 10, 17, 19); }

/* Runs sixteen rounds. Unless they are the last, it replaces w by the next sixteen words. */
ALWAYS_INLINE void sha256_wide_rounds(wide32 v[8], wide32 w[16], const uint32_t *k, int is_last) {
  ALIGN_SPILLS(wide32);
  UNROLLED_FOR (t, 0, 16) {
    sha256_wide_round(v, t, w[t] + k[t]);
    if (is_last) continue;
    w[t] += w[(t + 9) & 15] + sha256_wide_sigma0(w[(t + 1) & 15]) +
            sha256_wide_sigma1(w[(t + 14) & 15]);
  }
}

/* The rounds of the block that follows a 64-byte message, whose schedule is known. */
ALWAYS_INLINE void sha256_wide_padding64(wide32 v[8]) {
  NOT_UNROLLED for (const uint32_t *k = sha256_padding64; k < sha256_padding64 + 64; k += 8) {
    UNROLLED_FOR (t, 0, 8) sha256_wide_round(v, t, wide32_splat(k[t]));
  }
}

#endif
