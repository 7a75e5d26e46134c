/* Plays one round of the script. The jobs differ in what they ask of it here. */
#pragma once

#include "calls.h"

/* At a point, the keys have a number, which is their seed. They are kept until those of a number
 * that is a multiple of MOST_KEYS higher are made. */
enum { STANDARD_KEYS, FIRST_TIMED_KEYS, MOST_KEYS = 16 };

struct round {
  struct checksum checksum; /* gives the inputs and takes the results; at a point it starts anew */
  struct point point; /* gives the lengths; if it has no function they are drawn up to `longest` */
  size_t longest;
  uint64_t seed; /* at a point: of the inputs, and of randombytes() */
  uint32_t keys;
  int renews_keys; /* they are made even if they were kept */
  int drops_keys;  /* it makes its own, and those that are kept stay */
  const char *situation;
  int place;
  int absorbs;
  int repeats;   /* each call is made again in other buffers */
  int is_strict; /* the steps that are no part of the checksums are taken too */
  int cuts;      /* so is require_refusal_when_cut */
  /* Sees each call first. If it returns 1, it has set the outputs itself. It may end the round. */
  int (*intercept)(struct routine *);
};

/* Returns the checksum as the round has left it, which at a point is the answer. */
struct checksum play(struct round);
extern struct round this_round;

/* Offers a call to `intercept`, and returns its answer. */
int is_intercepted(struct routine *);

/* For `intercept`: what `run` does without it, and an end of the round that does not return. */
void run_plainly(struct routine *);
void end_round(void) __attribute__((noreturn));

/* What the last round did. `ignored` names a part of an input that a script may ignore. */
extern struct round_facts {
  int lengths, was_random;
  const char *ignored;
} round_facts;

/* The time that has gone into making keys. */
extern uint64_t key_nanoseconds;
