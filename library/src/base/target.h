/* SPDX-License-Identifier: MIT */
/* What the compiler's flags say of the CPU, and so which back ends a build holds. All of it may be
 * used in an #if, and in assembly. */
#ifndef BASE_TARGET_H
#define BASE_TARGET_H

#define ON_amd64 1
#define ON_x86 2
#define ON_aarch64 4
#define ON_armeabi 8
#define ON_cortex_m 16
#define ON_other 32
#define ON_any 63

#if defined(__x86_64__)
#define TARGET_ARCHITECTURE ON_amd64
#elif defined(__i386__)
#define TARGET_ARCHITECTURE ON_x86
#elif defined(__aarch64__) && !defined(__ARM_BIG_ENDIAN) && !defined(__ILP32__)
#define TARGET_ARCHITECTURE ON_aarch64
#elif defined(__arm__) && !defined(__ARM_BIG_ENDIAN) && defined(__ARM_ARCH_ISA_ARM)
#define TARGET_ARCHITECTURE ON_armeabi
#elif defined(__arm__) && !defined(__ARM_BIG_ENDIAN)
#define TARGET_ARCHITECTURE ON_cortex_m
#else
#define TARGET_ARCHITECTURE ON_other
#endif

/* NEEDS_name is the bit of a feature, and TARGET_FEATURES has those that the flags enable. */
#include "target_features.h"

#define TARGET_IS(architectures) ((TARGET_ARCHITECTURE & (architectures)) != 0)
#define TARGET_HAS(features) (((features) & ~TARGET_FEATURES) == 0)

/* Whether the library can ask a CPU at run time what it has. */
#if TARGET_IS(ON_amd64 | ON_x86) || (TARGET_IS(ON_aarch64 | ON_armeabi) && defined(__linux__)) ||  \
    (TARGET_IS(ON_aarch64) && (defined(__FreeBSD__) || defined(__OpenBSD__) || defined(_WIN32)))
#define TARGET_CAN_BE_ASKED 1
#else
#define TARGET_CAN_BE_ASKED 0
#endif

/* A build may give each back end the flags for its features. It then names here, for all files of
 * the library, the features that it does this for. */
#if !defined(HASHCYCLES_ADDED_FEATURES)
#define HASHCYCLES_ADDED_FEATURES 0
#endif

/* Whether the build holds a back end. An includer that has chosen one has answered that itself. */
#if defined(BACKEND_ALONE) || defined(FIXED_BACKEND)
#define IS_BUILT(architectures, features) 1
#else
#define IS_BUILT(architectures, features)                                                          \
  (TARGET_IS(architectures) && TARGET_HAS((features) & ~(HASHCYCLES_ADDED_FEATURES)))
#endif

#endif
