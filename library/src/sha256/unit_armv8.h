/* SPDX-License-Identifier: MIT */
/* The SHA-256 instructions of ARMv8, for AArch32 and AArch64, behind the same names as in
 * unit_shani.h.
 */
#ifndef SHA256_UNIT_ARMV8_H
#define SHA256_UNIT_ARMV8_H

#if !defined(__ARM_FEATURE_SHA2) && !defined(__ARM_FEATURE_CRYPTO)
#error "this implementation needs the ARMv8 SHA-2 extension"
#endif

#include "../base/vec128.h"

/* The unit takes the state as it is: (a b c d), (e f g h). */
ALWAYS_INLINE void unit_enter(vec *x, vec *y) { (void)x, (void)y; }
ALWAYS_INLINE void unit_leave(vec *x, vec *y) { (void)x, (void)y; }

ALWAYS_INLINE void unit_four_rounds(vec *x, vec *y, vec k_plus_w) {
  vec abcd = *x;
  *x = vsha256hq_u32(abcd, *y, k_plus_w);
  *y = vsha256h2q_u32(*y, abcd, k_plus_w);
}

/* For few streams. Left to choose, a compiler makes the rounds wait for each copy, and gcc moves
 * the schedule ahead of them. */
#if defined(__aarch64__)
ALWAYS_INLINE void unit_four_rounds_alone(vec *x, vec *y, vec k_plus_w) {
  vec abcd;
  __asm__ volatile("mov %0.16b, %1.16b\n\t"
                   "sha256h %q1, %q2, %3.4s\n\t"
                   "sha256h2 %q2, %q0, %3.4s"
                   : "=&w"(abcd), "+&w"(*x), "+&w"(*y)
                   : "w"(k_plus_w));
}

ALWAYS_INLINE vec unit_set_aside(vec *x) {
  vec copy;
  __asm__("mov %0.16b, %1.16b" : "=&w"(copy), "+w"(*x));
  return copy;
}
#else
#define unit_four_rounds_alone unit_four_rounds
#define unit_set_aside(x) (*(x))
#endif

/* The next four schedule words from the last sixteen, oldest first. */
ALWAYS_INLINE vec unit_schedule(vec w0, vec w1, vec w2, vec w3) {
  return vsha256su1q_u32(vsha256su0q_u32(w0, w1), w2, w3);
}

#if defined(__aarch64__)
#define UNIT_REGISTERS 32
#else
#define UNIT_REGISTERS 16
#endif

#define unit_known_rounds(x, y, k_plus_w) unit_four_rounds_alone(x, y, vec_load(k_plus_w))
#define unit_hold(x, y) ((void)0)
#define unit_prepare() ((void)0)

#endif
