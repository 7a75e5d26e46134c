/* SPDX-License-Identifier: MIT */
/* Declassifying and wiping, for code that handles secret keys. */
#ifndef BASE_SECRETS_H
#define BASE_SECRETS_H

#include <stddef.h>
#include <stdint.h>

#include "compiler.h"

/* Tells a constant-time check that these bytes are public, as all that a signature reveals is. */
#if defined(SUPERCOP)
#include "crypto_declassify.h"
#define declassify(data, bytes) crypto_declassify(data, bytes)
#elif defined(HASHCYCLES_LIBRARY) && !HASHCYCLES_VERIFY_ONLY
/* It does nothing, and a check links its own, so the code that is checked is the code that ships.
 */
void hashcycles_private_declassify(const void *data, size_t bytes);
#define declassify(data, bytes) hashcycles_private_declassify(data, bytes)
#else
#define declassify(data, bytes) ((void)0)
#endif

/* Only the verdict is public: nothing else about the secret decides a branch. */
NEVER_INLINE int are_all_zeros(const uint8_t *secret, size_t bytes) {
  uint32_t any = 0;
  for (size_t i = 0; i < bytes; i++) any |= secret[i];
  uint32_t verdict = (any - 1) >> 31;
  declassify(&verdict, sizeof verdict);
  return (int)verdict;
}

/* RUN_AND_WIPE(statement) runs a statement, and then clears as much of the stack as the file's
 * DEFINE_WIPE_STACK(bytes) says. That reaches the copies which only the compiler knows of. The
 * statement must touch secrets only inside a NEVER_INLINE function, and so must its caller.
 *
 * Code that goes into a library also clears the registers, and the room in which a signal or the
 * dynamic linker may have saved them. wipe_registers() is for before a call of the user's code,
 * whose stack may be of any depth. */
#if (defined(HASHCYCLES_LIBRARY) && !HASHCYCLES_VERIFY_ONLY) || defined(HASHCYCLES_WIPE_TRACES)

#include "core_registers.h"

void hashcycles_private_watch_for_signals(void);
void hashcycles_private_wipe_registers(void);
void hashcycles_private_wipe_traces(size_t stack_bytes);
void hashcycles_private_wipe_if_interrupted(void);
#define wipe_registers() (clear_core_registers(), hashcycles_private_wipe_registers())

/* Without optimisation, each inlined function has a part of the frame to itself. */
#if defined(__OPTIMIZE__)
#define FRAME_GROWTH 1
#else
#define FRAME_GROWTH 4
#endif

/* The wiping function cannot clear the padding of its own frame, so the statement runs below a gap.
 * Only an array of variable length is off the stack again when its block ends. */
#define RUN_AND_WIPE_TO(bytes, statement)                                                          \
  do {                                                                                             \
    size_t gap_bytes = 256;                                                                        \
    HIDE_VALUE(gap_bytes);                                                                         \
    {                                                                                              \
      uint8_t gap[gap_bytes];                                                                      \
      __asm__ volatile("" : : "r"(gap) : "memory");                                                \
      statement;                                                                                   \
      __asm__ volatile("" : : "r"(gap) : "memory");                                                \
    }                                                                                              \
    clear_core_registers();                                                                        \
    hashcycles_private_wipe_traces(gap_bytes + FRAME_GROWTH * (bytes));                            \
  } while (0)

/* For a statement that makes no system call and calls no code of the user's. On x86-64 Linux can
 * tell that no signal came, and then only `bytes` are wiped. That leaves a fifth to spare with gcc
 * 12 and 16 and clang 14 and 23, at -O2. Other flags and other CPUs may make larger frames. */
#if defined(__x86_64__)
#if defined(HASHCYCLES_USUAL_FRAMES)
#define FOR_OTHER_FLAGS 0
#else
#define FOR_OTHER_FLAGS 2048
#endif
#define RUN_BRIEFLY_AND_WIPE(bytes, statement)                                                     \
  RUN_AND_WIPE_TO((bytes) + FOR_OTHER_FLAGS, (hashcycles_private_watch_for_signals(), statement))
#else
#define RUN_BRIEFLY_AND_WIPE(bytes, statement) RUN_AND_WIPE_TO((bytes) + 1024, statement)
#endif

/* RUN_COPIES is for a statement that touches secrets only with copy_secret. An x86 can copy through
 * no register, so that not even a signal finds anything, and there is nothing to wipe. */
#if (defined(__x86_64__) || defined(__i386__)) && !HAS_FEATURE(memory_sanitizer)
ALWAYS_INLINE void copy_secret(void *to, const void *from, size_t bytes) {
  __asm__ volatile("rep movsb" : "+D"(to), "+S"(from), "+c"(bytes) : : "memory");
}
#define RUN_COPIES(statement) statement
/* For a call of assembly that clears its own registers and stack. A signal may have saved them. */
#define RUN_SEALED(call)                                                                           \
  (hashcycles_private_watch_for_signals(), call, hashcycles_private_wipe_if_interrupted())
#else
#define copy_secret memcpy
#define RUN_COPIES(statement) RUN_AND_WIPE_TO(512, statement)
#endif

#define DEFINE_WIPE_STACK(bytes) enum { WIPED_STACK_BYTES = (bytes) };
#define RUN_AND_WIPE(statement) RUN_AND_WIPE_TO(WIPED_STACK_BYTES, statement)

#else

#define DEFINE_WIPE_STACK(bytes)                                                                   \
  NEVER_INLINE void wipe_stack(void) {                                                             \
    volatile uintptr_t used[(bytes) / sizeof(uintptr_t)];                                          \
    for (size_t i = 0; i < sizeof used / sizeof *used; i += 4)                                     \
      used[i] = 0, used[i + 1] = 0, used[i + 2] = 0, used[i + 3] = 0;                              \
  }
#define RUN_AND_WIPE(statement) ((void)(statement), wipe_stack())

#endif

#endif
