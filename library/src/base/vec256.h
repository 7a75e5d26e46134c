/* SPDX-License-Identifier: MIT */
/* The 32-byte vectors u32x8 and u64x4, for code that also has narrower ones. They have those
 * operations of wide.h and columns.h that the tree hashes need.
 */
#ifndef BASE_VEC256_H
#define BASE_VEC256_H

#if !defined(__AVX2__)
#error "this implementation needs AVX2"
#endif

#include "word64.h"
#include "x86_intrinsics.h"

typedef uint32_t u32x8 __attribute__((vector_size(32)));
typedef uint64_t u64x4 __attribute__((vector_size(32)));

#define u32x8_splat(a) ((u32x8){0} + (uint32_t)(a))

#if defined(__AVX512VL__)
#define u32x8_rotr(x, n) ((u32x8)_mm256_ror_epi32((__m256i)(x), n))
#define u64x4_rotr(x, n) ((u64x4)_mm256_ror_epi64((__m256i)(x), n))
#define u32x8_rotr_bytes u32x8_rotr
#define U64X4_BY_TABLE(a, b, c, table)                                                             \
  ((u64x4)_mm256_ternarylogic_epi64((__m256i)(a), (__m256i)(b), (__m256i)(c), table))
#define u64x4_xor3(a, b, c) U64X4_BY_TABLE(a, b, c, 0x96)
#define u64x4_chi(a, b, c) U64X4_BY_TABLE(a, b, c, 0xd2)
#else
#define u32x8_rotr(x, n) ((x) >> (n) | (x) << (32 - (n)))
#define u64x4_rotr(x, n) ((x) >> (n) | (x) << (64 - (n)))
DEFINE_LOGIC(u64x4)

ALWAYS_INLINE u32x8 u32x8_rotr_bytes(u32x8 x, int bits) {
  u32x8 places = 0x03020100 + 0x04040404 * (u32x8){0, 1, 2, 3, 0, 1, 2, 3};
  return (u32x8)_mm256_shuffle_epi8((__m256i)x, (__m256i)u32x8_rotr(places, bits));
}
#endif

ALWAYS_INLINE void load_two_groups(__m256i pair[2], const uint8_t *const *in, int step, size_t at) {
  UNROLLED_FOR (half, 0, 2) {
    __m128i low = _mm_loadu_si128((const __m128i *)(in[0] + at + 16 * half));
    __m128i high = _mm_loadu_si128((const __m128i *)(in[step] + at + 16 * half));
    pair[half] = _mm256_inserti128_si256(_mm256_castsi128_si256(low), high, 1);
  }
}

#define WORDS32 u32x8
#define WORDS64 u64x4
#define REGISTER __m256i
#define INTRINSIC(name) _mm256_##name
#define LOAD_GROUPS load_two_groups
#include "columns_x86.h"

#endif
