/* The program that checks and times one implementation. docs/internals.md has its protocol.
 *
 * It is linked from three parts: this harness, compiled once for a toolchain; one file of
 * operations/; and the implementation, with a generated file that lists its functions and sizes.
 */
#ifndef HARNESS_H
#define HARNESS_H

#include <stddef.h>
#include <stdint.h>

typedef void (*any_function)(void);

/* From the implementation, in the order that the driver's file for the operation gives. A function
 * that the implementation does not offer is null. */
extern const any_function harness_functions[];
extern const long long harness_sizes[];
extern const int harness_switches[];

/* One call to be timed. */
struct job {
  any_function function;
  /* Calls its argument, which is `function` or one of known cost, with the job's inputs. It
   * must not do so by a tail call, for an emulator takes the next instruction for the return. */
  void (*call)(any_function);
};

#define NO_TAIL_CALL() __asm__ volatile("")

/* From the operation: runs every check and says the checksums. Does not return on a failure. */
void operation_check(void);

/* From the operation: makes fresh inputs of this length for the function of this name. */
struct job operation_prepare(const char *function, size_t bytes);

/* What the driver asks for. */
extern enum mode { CHECKING, CHECKING_IN_FULL, MEASURING, COUNTING, MARKING_SECRETS } mode;

/* Writes to the driver, on a channel that the implementation's own output does not reach. */
void say(const char *format, ...) __attribute__((format(printf, 1, 2)));
void say_hex(const uint8_t *bytes, size_t count);

/* Says what the implementation did wrong, with the situation, and exits. */
void wrong(const char *format, ...) __attribute__((format(printf, 1, 2), noreturn));

/* Says what keeps the harness itself from going on, and exits. */
void give_up(const char *format, ...) __attribute__((format(printf, 1, 2), noreturn));

/* What is being tried, for the report of a wrong result or a crash. `what` must outlive it. */
void set_situation(const char *what, size_t bytes);

#endif
