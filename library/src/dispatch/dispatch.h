/* SPDX-License-Identifier: MIT */
/* Families of calls, and the choice of a back end for each. order.c has the lists. */
#ifndef DISPATCH_DISPATCH_H
#define DISPATCH_DISPATCH_H

#include <stddef.h>
#include <stdint.h>

#include "../base/target.h"

typedef struct {
  const char *backend;
  uint32_t needs;
  /* Null, or the only cores on which this row is chosen, each followed by a newline. */
  const char *cores;
} dispatch_row;

/* It points to no code, so a program can ask about any family without linking that. The family's
 * file in api/ has the back end of each row. */
typedef struct {
  const char *name;
  /* The best comes first, and the last runs everywhere. A back end may have several rows. */
  const dispatch_row *rows;
  unsigned count;
  /* 1 more than the number of the chosen row, or 0. The rest is constant, so no access needs an
   * ordering. */
  unsigned chosen;
} dispatch_family;

/* A core that cannot swap a word still loads and stores it whole. There clang would call routines
 * for that, which no C library of a Cortex-M0 has. */
#if __GCC_ATOMIC_INT_LOCK_FREE == 2
#define LOAD_CHOSEN(family) __atomic_load_n(&(family)->chosen, __ATOMIC_RELAXED)
#define STORE_CHOSEN(family, row) __atomic_store_n(&(family)->chosen, row, __ATOMIC_RELAXED)
#else
#define LOAD_CHOSEN(family) (*(volatile unsigned *)&(family)->chosen)
#define STORE_CHOSEN(family, row) (LOAD_CHOSEN(family) = (row))
#endif

int hashcycles_private_can_run(const dispatch_row *row);

/* The family's `chosen`, which it sets if no other thread has. */
unsigned hashcycles_private_choose(dispatch_family *family);

static inline size_t chosen_row(dispatch_family *family) {
  size_t chosen = LOAD_CHOSEN(family);
  return (__builtin_expect(chosen != 0, 1) ? chosen : hashcycles_private_choose(family)) - 1;
}

/* It ends with a null pointer. */
extern dispatch_family *const hashcycles_private_families[];

#endif
