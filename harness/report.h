/* The lines that the harness says to the driver. */
#pragma once

#include "harness.h"
#include "platform.h"

/* Opens the channel. From now on a crash is reported too. */
void report_open(void);

/* Each call may give up to 255 characters. */
void say(const char *format, ...) __attribute__((format(printf, 1, 2)));
void say_hex(const uint8_t *bytes, size_t count);

/* Begins a line with "KIND FUNCTION BYTES BYTES2". */
void say_point(const char *kind, struct point point);

enum { ANSWER_BYTES = 8 };

/* Says "answer FUNCTION BYTES BYTES2 HEX". */
void say_answer(struct point point, const struct checksum *answer);

/* What is being tried, for the report of a wrong result, a crash or a timeout. */
void set_situation(const char *what, struct point point);
void leave_with_situation(void) __attribute__((noreturn));
#define NO_LENGTH SIZE_MAX

/* Says what the implementation did wrong, with the situation, and exits. */
#define wrong(...) (say("\nwrong " __VA_ARGS__), leave_with_situation())

/* For what is wrong unless known answers vouch for it. The first is said before "done". */
void doubt(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Does the same as `wrong` unless a call returned what it should. */
void require_status(int status, int right_status);

/* Says what keeps the harness itself from going on, and exits. */
#define give_up(...) (say("\nerror " __VA_ARGS__), say("\n"), platform_exit(1))

/* Says "done", by which the driver knows that nothing is missing, and exits. */
void report_done(void) __attribute__((noreturn));
