/* Plays one round of the script. The jobs differ in what they ask of it here. */
#ifndef HARNESS_SCRIPT_ROUNDS_H
#define HARNESS_SCRIPT_ROUNDS_H

#include "calls.h"

struct round {
  struct checksum *checksum; /* gives the inputs, and takes the results */
  const struct point *point; /* gives the lengths; if it is null they are drawn up to `longest` */
  size_t longest;
  const char *situation;
  int place;
  int absorbs;
  int repeats;   /* each call is made again in other buffers */
  int is_strict; /* the steps that are no part of the checksums are taken too */
  /* Sees each call first. If it returns 1, it has set the outputs itself. It may end the round. */
  int (*intercept)(struct routine *);
};

void play(struct round);

/* For `intercept`. It does not return. */
void end_round(void) __attribute__((noreturn));

/* Whether the last round drew two lengths. */
int has_second_length(void);

/* Whether the last round called a routine that is random. */
extern int round_was_random;

#endif
