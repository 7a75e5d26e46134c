/* usage: PROGRAM SECONDS check [aligned] [full | brief]
 *        PROGRAM SECONDS small|big ALIGNED
 *        PROGRAM SECONDS sign BYTES COUNT
 *        PROGRAM SECONDS cut ALIGNED FIRST
 *        PROGRAM SECONDS resume CALLS INPUTS...
 *        PROGRAM SECONDS examine ALIGNED POINTS...
 *        PROGRAM SECONDS measure CPU COUNTER SAMPLES DRAW FLOOR PATIENCE POINTS...
 *        PROGRAM SECONDS count FIRST-DRAW DRAWS POINTS...
 *        PROGRAM SECONDS secrets|throughout|tags POINTS...
 *        PROGRAM SECONDS vectors INPUTS...
 *
 * The words of given.h may come before the job.
 * POINTS are two words: a function, and a list of lengths such as 0-64,576,64+16. A number after a
 * plus sign is the second length. harness.h, measure.h and vectors.h explain the rest.
 */
#include <stdlib.h>
#include <string.h>

#include "buffers.h"
#include "count.h"
#include "measure.h"
#include "random.h"
#include "report.h"
#include "secrets.h"
#include "vectors.h"

enum mode mode;

static uint32_t first_draw, draws;

__attribute__((weak)) void operation_sign(size_t bytes, size_t count) {
  (void)bytes, (void)count;
  give_up("the operation does not sign");
}

static uint32_t number(const char *word) { return (uint32_t)strtoul(word, 0, 10); }

static void count_point(struct point point) {
  for (uint32_t draw = first_draw; draw < first_draw + draws; draw++) count_call(point, draw);
}

static struct job marked_job(struct point point) {
  static uint64_t calls;
  struct job job = operation_prepare(point, 0);

  random_restart(++calls << 48); /* or a public key could reveal the bytes of another call */
  set_situation("with its secrets marked", point);
  return job;
}

static void call_once(struct point point) {
  struct job job = marked_job(point);
  call_with_secrets(&job);
}

static struct point followed;

/* The first call may leak what the preparation has kept, and the second what the first has. */
static int prepare_and_call_twice(any_function unused) {
  (void)unused, overlook_leaks(1);
  struct job job = marked_job(followed);
  overlook_leaks(0);
  job.call(job.function), job.call(job.function);
  return 0;
}

static void follow_throughout(struct point point) {
  followed = point, call_with_secrets(&(struct job){.call = prepare_and_call_twice});
}

static void visit_points(char **words, void (*visit)(struct point)) {
  for (; words[0] && words[1]; words += 2) {
    char *list = words[1];
    do {
      struct point point = {words[0], strtoul(list, &list, 10), 0};
      size_t last = *list == '-' ? strtoul(list + 1, &list, 10) : point.bytes;
      if (*list == '+') point.bytes2 = strtoul(list + 1, &list, 10);
      for (; point.bytes <= last; point.bytes++) visit(point);
    } while (*list++ == ',');
  }
}

static void measure_all(char **words) {
  struct sampling sampling = {atoi(words[2]), number(words[3]), number(words[4]), number(words[5])};

  measure_open(atoi(words[0]), words[1], sampling);
  visit_points(words + 6, measure);
}

static int is_among(const char *word, char **words) {
  while (*words && strcmp(*words, word)) words++;
  return *words != 0;
}

static int asks_for(const char *job, int least_words, char **words) {
  for (int i = 0; i <= least_words; i++)
    if (!words[i]) return 0;
  return !strcmp(words[0], job);
}

int program_main(char **arguments) {
  char **words = arguments + 1;

  report_open();
  if (!arguments[0]) give_up("usage: see harness/main.c");
  platform_confine(number(arguments[0]));

  words = take_given(words);
  if (asks_for("check", 0, words)) {
    aligned_only = is_among("aligned", words);
    mode = is_among("full", words) ? CHECKING_IN_FULL : CHECKING;
    if (is_among("brief", words)) mode = CHECKING_BRIEFLY;
    operation_check();
  } else if (asks_for("small", 1, words) || asks_for("big", 1, words)) {
    aligned_only = atoi(words[1]);
    operation_checksum(asks_for("big", 1, words));
  } else if (asks_for("sign", 2, words)) {
    operation_sign(number(words[1]), number(words[2]));
  } else if (asks_for("cut", 2, words)) {
    aligned_only = atoi(words[1]);
    operation_cut(number(words[2]));
  } else if (asks_for("resume", 1, words)) {
    open_inputs(words + 2);
    operation_resume(number(words[1]));
  } else if (asks_for("examine", 1, words)) {
    aligned_only = atoi(words[1]);
    visit_points(words + 2, examine_point);
  } else if (asks_for("measure", 6, words)) {
    mode = MEASURING;
    measure_all(words + 1);
  } else if (asks_for("count", 2, words)) {
    mode = COUNTING;
    first_draw = number(words[1]), draws = number(words[2]);
    visit_points(words + 3, count_point);
  } else if (asks_for("secrets", 0, words) || asks_for("tags", 0, words)) {
    mode = asks_for("tags", 0, words) ? MARKING_TAGS : MARKING_SECRETS;
    visit_points(words + 1, call_once);
  } else if (asks_for("throughout", 0, words)) {
    mode = MARKING_THROUGHOUT;
    visit_points(words + 1, follow_throughout);
  } else if (asks_for("vectors", 0, words)) {
    answer_vectors(words + 1);
  } else {
    give_up("usage: see harness/main.c");
  }
  report_done();
}
