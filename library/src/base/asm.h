/* SPDX-License-Identifier: MIT */
/* For assembly files: what differs between ELF, Mach-O and COFF, and between the architectures.
 *
 * FUNCTION(name) ... END(name) make a global function that ARM, Thumb and BTI-guarded code can
 * call. Including this marks the object as needing no executable stack, and as fit for BTI.
 */
/* clang-format off */
#ifndef BASE_ASM_H
#define BASE_ASM_H
#if defined(__CET__) && defined(__ELF__)
#include <cet.h>
#endif

#define ASM_JOIN(a, b) a##b

#if defined(__APPLE__)

#define SYMBOL(name) ASM_JOIN(_, name)
#define LOCAL(name) L##name
#define PAGE(name) name@PAGE
#define PAGE_OFFSET(name) name@PAGEOFF
#define READ_ONLY_DATA .section __TEXT,__const

#else

#define SYMBOL(name) name
#define LOCAL(name) .L##name
#define PAGE(name) name
#define PAGE_OFFSET(name) :lo12:name
#endif

#if defined(_WIN32)
#define READ_ONLY_DATA .section .rdata, "dr"
#elif defined(__ELF__)
#define READ_ONLY_DATA .section .rodata

        .section .note.GNU-stack, "", %progbits
#if defined(__aarch64__)
        /* GNU_PROPERTY_AARCH64_FEATURE_1_AND, with BTI. One object without it turns BTI off. */
        .section .note.gnu.property, "a"
        .p2align 3
        .long 4, 16, 5
        .asciz "GNU"
        .long 0xc0000000, 4, 1, 0
#endif

#endif

#if defined(__arm__)
        .syntax unified
#if defined(__ARM_ARCH_ISA_ARM)
        .arm
#else
        .thumb
#endif
#endif

        .macro begin_function name
        .text
#if defined(__x86_64__)
        .p2align 6 /* as in compiler.h */
#else
        .p2align 4
#endif
        .globl \name
#if defined(HASHCYCLES_LIBRARY) && defined(__APPLE__)
        .private_extern \name
#elif defined(HASHCYCLES_LIBRARY) && defined(__ELF__)
        .hidden \name
#endif
#if defined(__ELF__)
        .type \name, %function
#elif defined(_WIN32)
        .def \name
        .scl 2
        .type 32
        .endef
#endif
\name:
#if defined(__aarch64__)
        hint #34 /* bti c, in the form that assemblers for older cores accept */
#elif defined(_CET_ENDBR)
        _CET_ENDBR
#endif
        .endm

        .macro end_function name
#if defined(__ELF__)
        .size \name, . - \name
#endif
        .endm

#define FUNCTION(name) begin_function SYMBOL(name)
#define END(name) end_function SYMBOL(name)

#endif
