/* The program that checks and times one implementation. The driver's package `protocol` lists the
 * lines that it prints.
 *
 * It is linked from three parts: this harness, compiled once for a toolchain; one file of
 * operations/; and the implementation, with a generated file that lists its functions and sizes.
 */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "checksum.h"
#include "given.h"

typedef void (*any_function)(void);

/* From the implementation, in the order that the driver's file for the operation gives. A function
 * that the implementation does not offer is null. */
extern const any_function harness_functions[];
extern const long long harness_sizes[];
extern const char *const harness_size_names[]; /* ends with null */
extern const int harness_switches[];

/* A primitive may replace these two; see include/crypto_core_fragments.h. */
long harness_rounds(int is_big, long usual);
void harness_more_checks(struct checksum *);

/* One thing to time: a function, and the lengths that it takes. An unused length is 0.
 *
 * A point has standard inputs, which are the same for every implementation of a primitive. Its
 * answer is a checksum of the results for them, which the driver compares with a trusted one. */
struct point {
  const char *function;
  size_t bytes, bytes2;
};

/* The timed calls at one point. */
struct job {
  any_function function;
  /* Calls its argument, which is `function` or one of known cost, on other inputs than the call
   * before, and returns its status. It must not do so by a tail call, for an emulator takes the
   * next instruction for the return. */
  int (*call)(any_function);
  int right_status;
  /* After the calls: tests the result of the last, and says the point's answer if that is cheap. */
  void (*confirm)(void);
  /* An emulator that has counted one call must call this before a second. */
  void (*prepare_second_call)(void);
};

#define NO_TAIL_CALL() __asm__ volatile("")

/* The jobs of script/. None returns if the implementation is wrong. */

/* Runs the checks and says the checksums. Where keys are made it says "postponed" for the big one,
 * which a generator of the implementation's own must begin in a new process, as in SUPERCOP. */
void operation_check(void);
void operation_checksum(int is_big);

/* Has ciphertexts opened that are cut short, from this length on. It says "cutting" before each. */
void operation_cut(size_t first);

/* Of a signer: says so many signed messages of this length, as given.h takes them. */
void operation_sign(size_t bytes, size_t count);

/* Goes on with the round whose first calls operation_check has said. Their outputs are the inputs
 * of vectors.h, so the next call is the first that the implementation gets in this process. */
void operation_resume(size_t calls);

/* Makes the strictest calls at a point, and says its answer if it has one. */
void examine_point(struct point point);

/* Sets up the calls at a point. Each draw has other messages and, every so often, other keys. */
struct job operation_prepare(struct point point, uint32_t draw);

/* What the driver asks for. */
extern enum mode {
  CHECKING,
  CHECKING_IN_FULL,
  CHECKING_BRIEFLY, /* for a signer whose keys are dear: it makes only one */
  MEASURING,
  COUNTING,
  MARKING_SECRETS,
  MARKING_THROUGHOUT, /* also while a call is prepared, since the code may keep them */
  MARKING_TAGS /* in their place, the last byte of a tag, on which only a verdict may depend */
} mode;
