/* Vectors of WIDE_BYTES (16, 32 or 64) bytes, in which each element is a lane of its own.
 *
 * wide32 and wide64 take C's operators. Each also has these, and so has u64, a single word, so that
 * one source serves all three:
 *   TYPE_splat(a)   TYPE_rotr(x, n), where n is a literal   TYPE_xor3(a, b, c)
 *   TYPE_choose(mask, ones, zeros)   TYPE_majority(a, b, c)   TYPE_chi(a, b, c) = a ^ (~b & c)
 */
#ifndef BASE_WIDE_H
#define BASE_WIDE_H

#include "word64.h"

typedef uint32_t wide32 __attribute__((vector_size(WIDE_BYTES)));
typedef uint64_t wide64 __attribute__((vector_size(WIDE_BYTES)));

#define wide32_splat(a) ((wide32){0} + (uint32_t)(a))
#define wide64_splat(a) ((wide64){0} + (uint64_t)(a))

#if WIDE_BYTES == 64 && !defined(__AVX512F__)
#error "this implementation needs AVX-512"
#elif WIDE_BYTES == 32 && !defined(__AVX2__)
#error "this implementation needs AVX2"
#elif WIDE_BYTES == 64 || defined(__AVX512VL__)
#include "wide_avx512.h"
#elif defined(__SSE2__)
#define wide32_rotr(x, n) ((x) >> (n) | (x) << (32 - (n)))
#define wide64_rotr(x, n) ((x) >> (n) | (x) << (64 - (n)))
DEFINE_LOGIC(wide32)
DEFINE_LOGIC(wide64)
#elif defined(__ARM_NEON) && !defined(__ARM_BIG_ENDIAN)
#include "wide_neon.h"
#else
#error "this implementation needs SSE2 or little-endian NEON"
#endif
#endif
