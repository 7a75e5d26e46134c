/* The MPU, for start.c. It defines board_forbid, and protect_below, after which even a large frame
 * finds nothing to write to below the stack. */
#pragma once

#include "board.h"

#define HAS_MPU (REGISTER(0xe000ed90) != 0)
#define MPU_CONTROL REGISTER(0xe000ed94)
#define MPU_NUMBER REGISTER(0xe000ed98)
#define MPU_BASE REGISTER(0xe000ed9c)
#define MPU_EXTENT REGISTER(0xe000eda0) /* RASR in ARMv7-M, and RLAR in ARMv8-M */
#define MPU_MEMORY_KINDS REGISTER(0xe000edc0)

enum { MPU_ON_OVER_DEFAULT_MAP = 5, REGION_ON = 1 };

/* QEMU forgets all its pages at each write that may change a right, so none is made in vain. */
static void set_region(int region, uint32_t base, uint32_t extent) {
  MPU_NUMBER = (uint32_t)region;
  if (MPU_EXTENT) MPU_EXTENT = 0;
  if (extent) MPU_BASE = base, MPU_EXTENT = extent;
  if (HAS_MPU && MPU_CONTROL != MPU_ON_OVER_DEFAULT_MAP) MPU_CONTROL = MPU_ON_OVER_DEFAULT_MAP;
  __asm__ volatile("dsb\n isb" ::: "memory");
}

#if __ARM_ARCH >= 8
enum { RAM = 0x20000000, READ_ONLY = 4, NORMAL_MEMORY = 0x44, GRANULE = 32 };

/* No rights keep a privileged program from reading, but an address in two regions faults. */
void board_forbid(int region, uintptr_t start, int log) {
  set_region(region, start, log ? (start + (1u << log) - GRANULE) | REGION_ON : 0);
}

static void protect_below(uintptr_t stack) {
  MPU_MEMORY_KINDS = NORMAL_MEMORY;
  set_region(0, READ_ONLY, (RAM - GRANULE) | REGION_ON);
  set_region(1, RAM, (2 * RAM - GRANULE) | REGION_ON);
  __asm__ volatile("msr msplim, %0\n isb" : : "r"(stack));
}
#else
enum { READ_ONLY_MEMORY = 6 << 24 | 1 << 17, NO_ACCESS = 1 << 28 };

void board_forbid(int region, uintptr_t start, int log) {
  set_region(region, start, log ? NO_ACCESS | (uint32_t)(log - 1) << 1 | REGION_ON : 0);
}

static void protect_below(uintptr_t stack) {
  int log = 31 - __builtin_clz(stack);
  uintptr_t rest = stack - (1u << log);

  set_region(0, 0, READ_ONLY_MEMORY | (uint32_t)(log - 1) << 1 | REGION_ON);
  if (rest) board_forbid(1, 1u << log, __builtin_ctz(rest));
}
#endif
