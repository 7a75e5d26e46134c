/* usage: PROGRAM SECONDS check [aligned] [full]
 *        PROGRAM SECONDS measure CPU COUNTER SAMPLES [FUNCTION FIRST[-LAST][,...]]...
 *        PROGRAM SECONDS count [FUNCTION FIRST[-LAST][,...]]...
 *        PROGRAM SECONDS secrets [FUNCTION FIRST[-LAST][,...]]...
 */
#include <stdlib.h>
#include <string.h>

#include "buffers.h"
#include "confine.h"
#include "count.h"
#include "harness.h"
#include "measure.h"
#include "report.h"

enum mode mode;

static int samples;

static int time_point(const char *function, size_t bytes) {
  return measure(function, bytes, samples);
}

static int count_point(const char *function, size_t bytes) {
  count_call(function, bytes);
  return 1;
}

static int call_once(const char *function, size_t bytes) {
  set_situation("with its secrets marked", bytes);
  struct job job = operation_prepare(function, bytes);
  job.call(job.function);
  return 1;
}

/* Stops once `visit` returns 0. */
static void visit_points(char **words, int (*visit)(const char *, size_t)) {
  for (; words[0] && words[1]; words += 2) {
    char *list = words[1];
    do {
      size_t first = strtoul(list, &list, 10);
      size_t last = *list == '-' ? strtoul(list + 1, &list, 10) : first;
      for (size_t bytes = first; bytes <= last; bytes++)
        if (!visit(words[0], bytes)) return;
    } while (*list++ == ',');
  }
}

static void measure_all(char **words) {
  int error = pin_to_cpu(atoi(words[0]));

  samples = atoi(words[2]);
  if (error) give_up("cannot run on CPU %s: %s", words[0], strerror(error));
  if (samples < 1 || samples > MOST_SAMPLES) give_up("1 to %d samples, please", MOST_SAMPLES);
  if (measure_open(words[1])) visit_points(words + 3, time_point);
}

static int is_among(const char *word, char **words) {
  while (*words && strcmp(*words, word)) words++;
  return *words != 0;
}

int main(int argc, char **argv) {
  report_open();
  if (argc < 3) give_up("usage: see harness/main.c");
  confine((unsigned)atoi(argv[1]));

  if (!strcmp(argv[2], "check")) {
    aligned_only = is_among("aligned", argv + 3);
    mode = is_among("full", argv + 3) ? CHECKING_IN_FULL : CHECKING;
    operation_check();
  } else if (!strcmp(argv[2], "measure") && argc >= 6) {
    mode = MEASURING;
    measure_all(argv + 3);
  } else if (!strcmp(argv[2], "count")) {
    mode = COUNTING;
    visit_points(argv + 3, count_point);
  } else if (!strcmp(argv[2], "secrets")) {
    mode = MARKING_SECRETS;
    visit_points(argv + 3, call_once);
  } else {
    give_up("usage: see harness/main.c");
  }
  report_done();
}
