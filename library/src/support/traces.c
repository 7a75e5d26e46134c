/* SPDX-License-Identifier: MIT */
/* Wipes what a call has left in the registers and on the stack. base/secrets.h says how to use it.
 */
#include "signals.h"
#include "vector_registers.h"
#include "wipe.h"

/* Callers must assume the worst of these functions, under link-time optimisation too. */
#if defined(__clang__) || __GNUC__ < 8
#define OPAQUE __attribute__((noinline))
#else
#define OPAQUE __attribute__((noipa))
#endif

OPAQUE void hashcycles_private_watch_for_signals(void) { start_watch(); }

OPAQUE void hashcycles_private_wipe_registers(void) { clear_vector_registers(); }

/* The registers come first, so that a signal in between finds nothing to put on the stack. For more
 * than a piece, glibc takes a string instruction, which on Zen is half as fast as its vectors. */
OPAQUE void hashcycles_private_wipe_traces(size_t stack_bytes) {
  hashcycles_private_wipe_registers();
  uint8_t used[stack_bytes + (was_left_alone() ? 0 : saved_bytes())];
  for (size_t left = sizeof used, piece; left; left -= piece) {
    piece = left < 2048 ? left : 2048;
    wipe_bytes(used + left - piece, piece);
  }
}

OPAQUE void hashcycles_private_wipe_if_interrupted(void) {
  enum { RED_ZONE_AND_CALL = 256 };
  if (!was_left_alone()) hashcycles_private_wipe_traces(RED_ZONE_AND_CALL);
}
