#include "report.h"

#include <stdarg.h>
#include <stdio.h>

#include "buffers.h"

static const char *situation = "starting";
static struct point situation_point = {"", NO_LENGTH, 0};

void set_situation(const char *what, struct point point) {
  situation = what, situation_point = point;
}

void say(const char *format, ...) {
  char text[256];
  va_list arguments;

  va_start(arguments, format);
  vsnprintf(text, sizeof text, format, arguments);
  va_end(arguments);
  platform_write(text);
}

/* Many at a time, since an emulator takes long over each write. */
void say_hex(const uint8_t *bytes, size_t count) {
  char text[2 * 64 + 1], *next = text;

  for (size_t i = 0; i < count; i++) {
    *next++ = "0123456789abcdef"[bytes[i] >> 4], *next++ = "0123456789abcdef"[bytes[i] & 15];
    if (i % 64 == 63 || i + 1 == count) *next = 0, platform_write(next = text);
  }
}

void say_point(const char *kind, struct point point) {
  say("%s %s %lu %lu", kind, point.function, (unsigned long)point.bytes,
      (unsigned long)point.bytes2);
}

void say_answer(struct point point, const struct checksum *answer) {
  say_point("answer", point), say(" "), say_hex(answer->sum, ANSWER_BYTES), say("\n");
}

void leave_with_situation(void) {
  struct point at = situation_point;

  say(" (%s%s%s", situation, *at.function ? ", " : "", at.function);
  if (at.bytes != NO_LENGTH) say(" of %lu", (unsigned long)at.bytes);
  if (at.bytes2) say("+%lu", (unsigned long)at.bytes2);
  say("%s)\n", at.bytes != NO_LENGTH ? " bytes" : "");
  platform_exit(1);
}

static char first_doubt[128];

void doubt(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  if (!*first_doubt) vsnprintf(first_doubt, sizeof first_doubt, format, arguments);
  va_end(arguments);
}

void require_status(int status, int right_status) {
  if (status != right_status) wrong("returned %d instead of %d", status, right_status);
}

void report_done(void) {
  if (*first_doubt) say("doubt %s\n", first_doubt);
  say("done\n");
  platform_exit(0);
}

static void on_crash(const char *what, const void *address) {
  const char *overrun = address ? guard_page_hit(address) : 0;
  if (what)
    say("\ncrashed %s", overrun ? overrun : what);
  else
    say("\ntimeout");
  leave_with_situation();
}

void report_open(void) { platform_open_channel(on_crash); }
