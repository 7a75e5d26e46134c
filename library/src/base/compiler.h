/* SPDX-License-Identifier: MIT */
/* What tuned code asks of the compiler. Plain C99 compilers get the same results, more slowly. */
#ifndef BASE_COMPILER_H
#define BASE_COMPILER_H

#define PRAGMA(text) _Pragma(#text)

/* Tuning for Zen, gcc spills core registers into vector ones, which makes unrolled rounds up to
 * four times as slow. */
#if !defined(__clang__) && __GNUC__ >= 11 && (defined(__tune_znver2__) || defined(__tune_znver3__))
#define TUNED_BY_PRAGMA
#pragma GCC target("tune=generic")
#endif

/* A kernel's place in a cache line changes its time on a Zen 5 by up to a quarter, so that is not
 * left to the linker. */
#if defined(__x86_64__) && !defined(__OPTIMIZE_SIZE__)
#define KERNEL_ALIGNMENT , aligned(64)
#else
#define KERNEL_ALIGNMENT
#endif

#if defined(__GNUC__)
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define NEVER_INLINE static __attribute__((noinline, unused KERNEL_ALIGNMENT))
#define MAY_BE_UNUSED static __attribute__((unused))
#define ALIGNED(bytes) __attribute__((aligned(bytes)))
#else
#define ALWAYS_INLINE static inline
#define NEVER_INLINE static
#define MAY_BE_UNUSED static
#endif

/* For a long function, of which gcc would make a copy for each constant argument. */
#if defined(__GNUC__) && !defined(__clang__)
#define COMPILED_ONCE NEVER_INLINE __attribute__((noclone))
#else
#define COMPILED_ONCE NEVER_INLINE
#endif

/* C99 has no _Static_assert. If the condition is false, the compiler's error shows `claim`. */
#define STATIC_ASSERT(claim, condition) typedef char claim[(condition) ? 1 : -1]

/* A build may define DO_NOT_UNROLL, to get slower code that compiles much sooner. */
#if defined(DO_NOT_UNROLL)
#define UNROLL
#define NOT_UNROLLED
#elif defined(__clang__)
#define UNROLL PRAGMA(unroll 128)
#define NOT_UNROLLED PRAGMA(nounroll)
#elif defined(__GNUC__) && __GNUC__ >= 8
#define UNROLL PRAGMA(GCC unroll 128)
#define NOT_UNROLLED PRAGMA(GCC unroll 1)
#else
#define UNROLL
#define NOT_UNROLLED
#endif

/* The compiler must take a word or a pointer as it is, and cannot reason from how it was made. */
#if defined(__GNUC__)
#define HIDE_VALUE(x) __asm__ volatile("" : "+r"(x))
/* Stops the compiler from merging a sum that is ready early with a term that is ready late. */
#define KEEP_WORD(x) __extension__({ __asm__("" : "+r"(x)); })
/* Keeps an array in memory, which leaves the registers to values that are needed sooner. */
#define KEEP_IN_MEMORY(x) __asm__("" : "+m"(x))
/* A hint, which may name any address. */
#define PREFETCH(p) __builtin_prefetch(p)
#else
#define HIDE_VALUE(x) ((void)0)
#define KEEP_WORD(x) ((void)0)
#define KEEP_IN_MEMORY(x) ((void)0)
#define PREFETCH(p) ((void)0)
#endif

/* KEEP_WORD for a vector of x86. With DO_NOT_UNROLL, a vector may be wider than any register. */
#if defined(__ARM_NEON) || defined(DO_NOT_UNROLL)
#define KEEP_APART(x) ((void)0)
#else
#define KEEP_APART(x) __extension__({ __asm__("" : "+v"(x)); })
#endif

/* clang aligns a frame only for its variables. Vectors that it spills would straddle cache lines,
 * which takes up to a fifth longer, depending on where the caller's stack is. */
#if defined(__clang__) && defined(__AVX__)
#define ALIGN_SPILLS(type)                                                                         \
  __extension__({                                                                                  \
    type unused;                                                                                   \
    if (sizeof unused > 16) __asm__ volatile("" : "=m"(unused));                                   \
  })
#else
#define ALIGN_SPILLS(type) ((void)0)
#endif

/* A loop over a constant range, unrolled so that arrays indexed by i can live in registers. */
#define UNROLLED_FOR(i, first, end) UNROLL for (int i = (first); i < (end); i++)

#endif
