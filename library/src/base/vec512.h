/* SPDX-License-Identifier: MIT */
/* The 64-byte vectors u32x16 and u64x8, with the operations of vec256.h. */
#ifndef BASE_VEC512_H
#define BASE_VEC512_H

#if !defined(__AVX512F__)
#error "this implementation needs AVX-512"
#endif

#include "word64.h"
#include "x86_intrinsics.h"

typedef uint32_t u32x16 __attribute__((vector_size(64)));
typedef uint64_t u64x8 __attribute__((vector_size(64)));

#define u32x16_splat(a) ((u32x16){0} + (uint32_t)(a))
#define u32x16_rotr(x, n) ((u32x16)_mm512_ror_epi32((__m512i)(x), n))
#define u64x8_rotr(x, n) ((u64x8)_mm512_ror_epi64((__m512i)(x), n))
#define u32x16_rotr_bytes u32x16_rotr
#define U64X8_BY_TABLE(a, b, c, table)                                                             \
  ((u64x8)_mm512_ternarylogic_epi64((__m512i)(a), (__m512i)(b), (__m512i)(c), table))
#define u64x8_xor3(a, b, c) U64X8_BY_TABLE(a, b, c, 0x96)
#define u64x8_chi(a, b, c) U64X8_BY_TABLE(a, b, c, 0xd2)

ALWAYS_INLINE void load_four_groups(__m512i pair[2], const uint8_t *const *in, int step,
                                    size_t at) {
  __m512i two[2];
  UNROLLED_FOR (i, 0, 2) {
    __m256i low = _mm256_loadu_si256((const __m256i *)(in[2 * i * step] + at));
    __m256i high = _mm256_loadu_si256((const __m256i *)(in[(2 * i + 1) * step] + at));
    two[i] = _mm512_inserti64x4(_mm512_castsi256_si512(low), high, 1);
  }
  pair[0] = _mm512_shuffle_i32x4(two[0], two[1], 0x88);
  pair[1] = _mm512_shuffle_i32x4(two[0], two[1], 0xdd);
}

#define WORDS32 u32x16
#define WORDS64 u64x8
#define REGISTER __m512i
#define INTRINSIC(name) _mm512_##name
#define LOAD_GROUPS load_four_groups
#include "columns_x86.h"

#endif
