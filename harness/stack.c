#include "stack.h"

#include <string.h>

#include "harness.h"

/* A function that takes more is reported as taking this much. */
enum { PAINTED_BYTES = 1 << 20, PAINT = 0xc5 };

static uintptr_t painted;

__attribute__((noinline)) static void paint(void) {
  uint8_t area[PAINTED_BYTES];
  memset(area, PAINT, sizeof area);
  __asm__ volatile("" : "=r"(painted) : "0"(area) : "memory");
}

/* Reads what the call left below the stack pointer, so it must call nothing meanwhile. */
__attribute__((noinline, no_sanitize("address"))) static size_t depth_of(struct job job,
                                                                         any_function function) {
  size_t untouched = 0;
  paint();
  job.call(function);
  while (untouched < PAINTED_BYTES && ((volatile uint8_t *)painted)[untouched] == PAINT)
    untouched++;
  return PAINTED_BYTES - untouched;
}

static void do_nothing(void) {}

void say_function(const char *name, size_t bytes) {
  set_situation("while its stack was measured", bytes);
  struct job job = operation_prepare(name, bytes);
  size_t own = depth_of(job, do_nothing), all = depth_of(job, job.function);
  say("function %s %lu\n", name, (unsigned long)(all > own ? all - own : 0));
}
