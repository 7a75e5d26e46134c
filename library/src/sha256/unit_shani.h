/* SPDX-License-Identifier: MIT */
/* The SHA-256 instructions of x86. Each unit_* file defines:
 *
 *   unit_prepare()                  must be called before the others
 *   unit_enter(x, y), unit_leave    convert a state to and from the order of the instructions
 *   unit_four_rounds(x, y, k_plus_w)
 *   unit_known_rounds(x, y, words)  the same for four constants
 *   unit_schedule(w0, w1, w2, w3)
 *   UNIT_REGISTERS                  the number of registers that the instructions can use
 */
#ifndef SHA256_UNIT_SHANI_H
#define SHA256_UNIT_SHANI_H

#if !defined(__SHA__) || !defined(__SSSE3__)
#error "this implementation needs the SHA extensions and SSSE3"
#endif

#include "../base/vec128.h"
#include "../base/x86_intrinsics.h"

/* From (a b c d), (e f g h) to the unit's (f e b a), (h g d c). */
ALWAYS_INLINE void unit_enter(vec *x, vec *y) {
  vec efab = _mm_unpacklo_epi64(*y, *x), ghcd = _mm_unpackhi_epi64(*y, *x);
  *x = _mm_shuffle_epi32(efab, 0xb1);
  *y = _mm_shuffle_epi32(ghcd, 0xb1);
}

ALWAYS_INLINE void unit_leave(vec *x, vec *y) {
  vec badc = _mm_unpackhi_epi64(*x, *y), fehg = _mm_unpacklo_epi64(*x, *y);
  *x = _mm_shuffle_epi32(badc, 0xb1);
  *y = _mm_shuffle_epi32(fehg, 0xb1);
}

ALWAYS_INLINE void unit_four_rounds_alone(vec *x, vec *y, vec k_plus_w) {
  *y = _mm_sha256rnds2_epu32(*y, *x, k_plus_w);
  *x = _mm_sha256rnds2_epu32(*x, *y, _mm_shuffle_epi32(k_plus_w, 0x0e));
}

/* Among several streams. Left to choose, clang spills the states and takes a sixth longer. */
ALWAYS_INLINE void unit_hold(vec *x, vec *y) { __asm__ volatile("" : "+x"(*x), "+x"(*y)); }

ALWAYS_INLINE void unit_four_rounds(vec *x, vec *y, vec k_plus_w) {
  unit_four_rounds_alone(x, y, k_plus_w), unit_hold(x, y);
}

ALWAYS_INLINE void unit_known_rounds(vec *x, vec *y, const uint32_t k_plus_w[4]) {
#if defined(__clang__)
  unit_four_rounds_alone(x, y, vec_load(k_plus_w));
#else /* gcc would shuffle and copy the constants at run time. */
  typedef const uint32_t(*half)[2];
  __asm__ volatile("movq %2, %%xmm0\n\tsha256rnds2 %0, %1\n\tmovq %3, %%xmm0\n\tsha256rnds2 %1, %0"
                   : "+x"(*x), "+x"(*y)
                   : "m"(*(half)k_plus_w), "m"(*(half)(k_plus_w + 2))
                   : "xmm0");
#endif
}

#define unit_set_aside(x) (*(x))

/* The next four schedule words from the last sixteen, oldest first. */
ALWAYS_INLINE vec unit_schedule(vec w0, vec w1, vec w2, vec w3) {
  vec sum = vec_add(_mm_sha256msg1_epu32(w0, w1), _mm_alignr_epi8(w3, w2, 4));
  return _mm_sha256msg2_epu32(sum, w3);
}

/* The SHA instructions reach 16 registers only. */
#define UNIT_REGISTERS 16

/* Call this after code that may have used wider registers. While their upper halves are in use,
 * a SHA instruction costs hundreds of cycles on some cores. */
#if defined(__AVX__)
#define unit_prepare() _mm256_zeroupper()
#else
#define unit_prepare() ((void)0)
#endif

#endif
