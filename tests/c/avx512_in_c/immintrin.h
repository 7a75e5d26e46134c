/* The AVX-512 intrinsics that our code uses, in plain C, for a CPU that has only AVX2. This lets
 * the tests run that source code. It says nothing about a compiler's AVX-512 output. */
#ifndef AVX512_IN_C_H
#define AVX512_IN_C_H
#pragma GCC system_header

/* Our code needs these two macros, but the compiler's own header must not see them. */
#undef __AVX512F__
#undef __AVX512VL__
#include_next <immintrin.h>
#define __AVX512F__ 1
#define __AVX512VL__ 1

#define AS_WORDS(word, x) ((word __attribute__((vector_size(sizeof(x)))))(x))

#define ROTATED_RIGHT(word, x, bits)                                                               \
  ({                                                                                               \
    __auto_type words_ = AS_WORDS(word, x);                                                        \
    (__typeof__(x))(words_ >> (bits) | words_ << (8 * sizeof(word) - (bits)));                     \
  })

/* Bit 4a + 2b + c of the table is the result for the bits a, b and c. */
#define TABLE_ROW(table, i)                                                                        \
  (((i) & 4 ? a_ : ~a_) & ((i) & 2 ? b_ : ~b_) & ((i) & 1 ? c_ : ~c_) & -((table) >> (i) & 1LL))
#define BY_TABLE(a, b, c, table)                                                                   \
  ({                                                                                               \
    __typeof__(a) a_ = (a), b_ = (b), c_ = (c);                                                    \
    TABLE_ROW(table, 0) | TABLE_ROW(table, 1) | TABLE_ROW(table, 2) | TABLE_ROW(table, 3) |        \
        TABLE_ROW(table, 4) | TABLE_ROW(table, 5) | TABLE_ROW(table, 6) | TABLE_ROW(table, 7);     \
  })

#define MASKED(word, old, mask, fresh)                                                             \
  ({                                                                                               \
    __auto_type merged_ = AS_WORDS(word, old);                                                     \
    for (unsigned i_ = 0; i_ < sizeof merged_ / sizeof(word); i_++)                                \
      if ((mask) >> i_ & 1) merged_[i_] = AS_WORDS(word, fresh)[i_];                               \
    (__m256i) merged_;                                                                             \
  })

#define _mm_ror_epi32(x, bits) ROTATED_RIGHT(unsigned, x, bits)
#define _mm_ror_epi64(x, bits) ROTATED_RIGHT(unsigned long long, x, bits)
#define _mm_rolv_epi32(x, bits) _mm_ror_epi32(x, 32 - AS_WORDS(unsigned, bits))
#define _mm_rolv_epi64(x, bits) _mm_ror_epi64(x, 64 - AS_WORDS(unsigned long long, bits))
#define _mm_ternarylogic_epi32 BY_TABLE
#define _mm_ternarylogic_epi64 BY_TABLE
#define _mm512_ror_epi32 _mm_ror_epi32
#define _mm512_ror_epi64 _mm_ror_epi64
#define _mm512_ternarylogic_epi32 BY_TABLE
#define _mm512_ternarylogic_epi64 BY_TABLE
#define _mm256_ror_epi32 _mm_ror_epi32
#define _mm256_ror_epi64 _mm_ror_epi64
#define _mm256_ternarylogic_epi32 BY_TABLE
#define _mm256_ternarylogic_epi64 BY_TABLE
#define _mm256_rorv_epi32(x, n)                                                                    \
  (_mm256_srlv_epi32(x, n) | _mm256_sllv_epi32(x, (__m256i)(32 - AS_WORDS(int, n))))
#define _mm256_rorv_epi64(x, n) (_mm256_srlv_epi64(x, n) | _mm256_sllv_epi64(x, 64 - (n)))
#define _mm256_rolv_epi64(x, n) _mm256_rorv_epi64(x, 64 - (n))
#define _mm256_mask_mov_epi32(old, mask, x) MASKED(int, old, mask, x)
#define _mm256_mask_mov_epi64(old, mask, x) MASKED(long long, old, mask, x)
#define _mm256_mask_sub_epi32(old, mask, a, b) MASKED(int, old, mask, _mm256_sub_epi32(a, b))
#define _mm256_mask_sub_epi64(old, mask, a, b) MASKED(long long, old, mask, (a) - (b))

/* Element i of the result is element `place` of a followed by b. */
#define PICKED(word, a, b, place)                                                                  \
  ({                                                                                               \
    __auto_type first_ = AS_WORDS(word, a);                                                        \
    __auto_type places_ = first_;                                                                  \
    for (unsigned i = 0; i < 64 / sizeof(word); i++) places_[i] = (place);                         \
    (__m512i) __builtin_shuffle(first_, AS_WORDS(word, b), places_);                               \
  })

#define _mm512_unpacklo_epi32(a, b) PICKED(int, a, b, i / 4 * 4 + i % 4 / 2 + 16 * (i % 2))
#define _mm512_unpackhi_epi32(a, b) PICKED(int, a, b, i / 4 * 4 + i % 4 / 2 + 16 * (i % 2) + 2)
#define _mm512_unpacklo_epi64(a, b) PICKED(long long, a, b, i / 2 * 2 + 8 * (i % 2))
#define _mm512_unpackhi_epi64(a, b) PICKED(long long, a, b, i / 2 * 2 + 8 * (i % 2) + 1)
#define _mm512_shuffle_i32x4(a, b, groups)                                                         \
  PICKED(int, a, b, i / 8 * 16 + ((groups) >> i / 4 * 2 & 3) * 4 + i % 4)
#define _mm512_shuffle_epi32(x, order) PICKED(int, x, x, i / 4 * 4 + ((order) >> i % 4 * 2 & 3))
#define _mm512_permutex2var_epi32(a, places, b) PICKED(int, a, b, AS_WORDS(int, places)[i])
#define _mm512_mask_mov_epi32(a, mask, b) PICKED(int, a, b, i + ((mask) >> i & 1) * 16)
#define _mm512_castsi256_si512(x) ((__m512i){(x)[0], (x)[1], (x)[2], (x)[3]})
#define _mm512_inserti64x4(a, b, half)                                                             \
  PICKED(long long, a, _mm512_castsi256_si512(b), i / 4 == (half) ? 8 + i % 4 : i)

#endif
