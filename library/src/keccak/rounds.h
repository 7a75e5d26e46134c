/* SPDX-License-Identifier: MIT */
/* Unrolled rounds of Keccak-f[1600] on any type of word. Each inclusion defines TYPE_keccak_round
 * and TYPE_keccak_rounds, and undefines WORD_TYPE.
 *
 * Parameters:
 *   WORD_TYPE  u64, wide64, or another type with the operations of base/wide.h.
 *
 * Optional parameters:
 *   KECCAK_IOTA          The table of round constants. The default is keccak_iota.
 *   KECCAK_COMPLEMENTED  A bit for each lane that is kept complemented. The default is none.
 *   KECCAK_FUSED         If defined, the type has xor_rotl1 and rotr_xor. It too is undefined.
 */
#include "../base/word64.h"
#include "constants.h"

#if !defined(KECCAK_IOTA)
#define KECCAK_IOTA keccak_iota
#endif

#if !defined(KECCAK_COMPLEMENTED)
#define KECCAK_COMPLEMENTED 0
#endif

/* These masks are all ones if a lane is complemented, before theta and after it. */
#define COMPLEMENT(i) (0 - (uint64_t)(KECCAK_COMPLEMENTED >> (i) & 1))
#define OF_COLUMN(x)                                                                               \
  (COMPLEMENT(x) ^ COMPLEMENT(x + 5) ^ COMPLEMENT(x + 10) ^ COMPLEMENT(x + 15) ^ COMPLEMENT(x + 20))
#define AFTER_THETA(i) (COMPLEMENT(i) ^ OF_COLUMN(((i) + 4) % 5) ^ OF_COLUMN(((i) + 1) % 5))

/* On AVX-512, theta in one ternary operation takes ten registers, so lanes are spilled. Five more
 * XORs avoid that. With the rows kept in their order, a round takes a sixth less time on a Zen 5.
 */
#if defined(__AVX512VL__) && !defined(DO_NOT_UNROLL)
#define IS_AVX512 (sizeof(WORD_TYPE) > 8)
#define IN_ITS_TURN(x)                                                                             \
  if (IS_AVX512) __asm__ volatile("" : "+v"(x));
#else
#define IS_AVX512 0
#define IN_ITS_TURN(x)
#endif

/* A round writes a second state one row at a time, so that few values are alive at once. */
ALWAYS_INLINE void OP(keccak_round)(WORD_TYPE out[25], const WORD_TYPE a[25], uint64_t iota) {
  WORD_TYPE c[5], d[5], b[5];
  UNROLLED_FOR (x, 0, 5) c[x] = OP(xor3)(OP(xor3)(a[x], a[x + 5], a[x + 10]), a[x + 15], a[x + 20]);
#if defined(KECCAK_FUSED)
  UNROLLED_FOR (x, 0, 5) d[x] = OP(xor_rotl1)(c[(x + 4) % 5], c[(x + 1) % 5]);
#define THETA(i) (d[(i) % 5] ^ a[i])
#define LANE(x, i, left) b[x] = OP(rotr_xor)(d[(i) % 5], a[i], 64 - (left)) ^ AFTER_THETA(i);
#else
  UNROLLED_FOR (x, 0, 5) {
    d[x] = OP(rotr)(c[(x + 1) % 5], 63);
    if (IS_AVX512) d[x] ^= c[(x + 4) % 5];
    IN_ITS_TURN(d[x])
  }
#define THETA(i) (IS_AVX512 ? d[(i) % 5] ^ a[i] : OP(xor3)(c[((i) + 4) % 5], d[(i) % 5], a[i]))
#define LANE(x, i, left)                                                                           \
  b[x] = THETA(i), b[x] = OP(rotr)(b[x], 64 - (left)) ^ AFTER_THETA(i);                            \
  IN_ITS_TURN(b[x])
#endif

#define FIRST_LANE b[0] = THETA(0) ^ AFTER_THETA(0);
#define END_ROW(y)                                                                                 \
  UNROLLED_FOR (x, 0, 5)                                                                           \
    out[x + 5 * (y)] = OP(chi)(b[x], b[(x + 1) % 5], b[(x + 2) % 5]) ^ COMPLEMENT(x + 5 * (y));
  KECCAK_ROWS(FIRST_LANE, LANE, END_ROW)
#undef THETA
#undef FIRST_LANE
#undef LANE
#undef END_ROW

  out[0] ^= iota;
}

/* Runs rounds first to end - 1, of which there must be an even number. */
ALWAYS_INLINE void OP(keccak_rounds)(WORD_TYPE a[25], int first, int end) {
  ALIGN_SPILLS(WORD_TYPE);
  NOT_UNROLLED for (int round = first; round < end; round += 2) {
    WORD_TYPE between[25];
    OP(keccak_round)(between, a, KECCAK_IOTA[round]);
    OP(keccak_round)(a, between, KECCAK_IOTA[round + 1]);
  }
}

#undef WORD_TYPE
#undef KECCAK_FUSED
