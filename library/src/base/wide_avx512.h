/* SPDX-License-Identifier: MIT */
/* The operations of wide.h on AVX-512, which has rotations and any function of three bits
 * at every width.
 */
#ifndef BASE_WIDE_AVX512_H
#define BASE_WIDE_AVX512_H

#include "wide_types.h"
#include "x86_intrinsics.h"

#if WIDE_BYTES == 64
#define WIDE_INTRINSIC(name) _mm512_##name
typedef __m512i wide_register;
#elif WIDE_BYTES == 32
#define WIDE_INTRINSIC(name) _mm256_##name
typedef __m256i wide_register;
#else
#define WIDE_INTRINSIC(name) _mm_##name
typedef __m128i wide_register;
#endif

#define wide32_rotr(x, n) ((wide32)WIDE_INTRINSIC(ror_epi32)((wide_register)(x), n))
#define wide64_rotr(x, n) ((wide64)WIDE_INTRINSIC(ror_epi64)((wide_register)(x), n))

/* With another size of element than the type's, gcc copies more registers. */
#define DEFINE_TERNARY(bits, name, truth_table)                                                    \
  ALWAYS_INLINE wide##bits wide##bits##_##name(wide##bits a, wide##bits b, wide##bits c) {         \
    return (wide##bits)WIDE_INTRINSIC(ternarylogic_epi##bits)((wide_register)a, (wide_register)b,  \
                                                              (wide_register)c, truth_table);      \
  }
#define DEFINE_TERNARIES(bits)                                                                     \
  DEFINE_TERNARY(bits, xor3, 0x96)                                                                 \
  DEFINE_TERNARY(bits, choose, 0xca)                                                               \
  DEFINE_TERNARY(bits, majority, 0xe8)                                                             \
  DEFINE_TERNARY(bits, chi, 0xd2)

DEFINE_TERNARIES(32)
DEFINE_TERNARIES(64)

#endif
