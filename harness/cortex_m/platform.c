/* platform.h for a Cortex-M with no operating system. */
#include "../platform.h"

#include <malloc.h>
#include <string.h>

#include "board.h"

enum { PAGE_LOG = 6, STACK_MARGIN = 256 };

const int platform_has_little_memory = 1;

int main(int argc, char **argv) { return program_main(argv + (argc > 0)); }

void platform_open_channel(void (*on_crash)(const char *what, const void *address)) {
  board_has_streams = 0;
  board_on_crash = on_crash;
}

void platform_write(const char *text) { board_write(text, strlen(text)); }

void platform_exit(int status) {
  for (;;) board_ask(REQUEST_EXIT, (uint32_t)status, 0);
}

uint8_t *platform_allocate(size_t bytes) {
  uint8_t *memory = memalign(1 << PAGE_LOG, bytes);
  return memory ? memset(memory, 0, bytes) : 0;
}

size_t platform_page_bytes(void) { return 1 << PAGE_LOG; }

/* The MPU has only a few regions, so they go to the pages that were named last. */
static uint8_t *forbidden[REGIONS];

int platform_forbid_page(uint8_t *page) { return !page; }

void platform_rely_on_page(uint8_t *page) {
  static uint32_t named_at[REGIONS], now;
  int region = FIRST_FREE_REGION;

  for (int other = region; other < REGIONS && forbidden[region] != page; other++)
    if (forbidden[other] == page || now - named_at[other] > now - named_at[region]) region = other;
  named_at[region] = ++now;
  if (forbidden[region] != page)
    board_forbid(region, (uintptr_t)(forbidden[region] = page), PAGE_LOG);
}

void platform_release(uint8_t *memory) {
  for (int region = FIRST_FREE_REGION; memory && region < REGIONS; region++)
    if ((uintptr_t)forbidden[region] - (uintptr_t)memory < malloc_usable_size(memory))
      board_forbid(region, (uintptr_t)(forbidden[region] = 0), 0);
  free(memory);
}

size_t platform_stack_bytes(void) {
  ptrdiff_t left = (char *)__builtin_frame_address(0) - board_setting.stack_bottom - STACK_MARGIN;
  return left > 0 ? (size_t)left : 0;
}

void platform_hold_interrupts(int holds) {
  SYSTICK_CONTROL = SYSTICK_RUNS | (holds ? 0 : SYSTICK_INTERRUPTS);
}

static uint32_t ticks_allowed;

void platform_renew_time_limit(void) {
  if (ticks_allowed) board_deadline = board_ticks + ticks_allowed;
}

void platform_confine(unsigned seconds) {
  if (seconds)
    ticks_allowed = 1 + (uint32_t)((uint64_t)seconds * board_setting.hertz >> SYSTICK_BITS);
  platform_renew_time_limit();
}

/* There is one core, and nothing else runs on it. */
const char *platform_pin(int cpu) { return (void)cpu, (const char *)0; }
int platform_has_left(int cpu) { return (void)cpu, 0; }
struct absence platform_absence(void) { return (struct absence){0, 0}; }

/* Only a narrow counter needs this, and counters.c widens both. */
void platform_interrupt_every(unsigned microseconds, void (*tick)(int)) {
  (void)microseconds, (void)tick;
}

long platform_ask_emulator(int request, void (*function)(void)) {
  return (long)board_ask(REQUEST_EMULATOR, (uint32_t)request, (uintptr_t)function);
}
