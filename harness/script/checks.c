#include "checks.h"

#include <string.h>

#include "../../common/base/bytes.h"
#include "../../cpucycles/counter.h"
#include "../platform.h"
#include "../random.h"
#include "../report.h"
#include "../stack.h"
#include "rounds.h"

enum { SMALL_LONGEST = 128, LONGEST_SWEPT = 340, PATIENCE_SECONDS = 60, STANDARD_SEED = 1 << 30 };
/* Up to here, each of two lengths is also swept with the other at 0. */
enum { LONGEST_ALONE = 40 };
/* The big checksum makes each call again in only some of its rounds, which saves most of its time.
 */
enum { BIG_ROUNDS_PER_REPEAT = 8 };

__attribute__((weak)) long harness_rounds(int is_big, long usual) {
  (void)is_big;
  return usual;
}

__attribute__((weak)) void harness_more_checks(struct checksum *checksum) { (void)checksum; }

static long rounds_of(int is_big) {
  return harness_rounds(is_big, is_big ? script.big_rounds : script.small_rounds);
}

static struct round checksum_round(struct checksum *checksum, int repeats) {
  return (struct round){.checksum = checksum,
                        .situation = aligned_only ? "aligned buffers" : "misaligned buffers",
                        .place = 1,
                        .absorbs = 1,
                        .repeats = repeats};
}

static void run_checksum(int is_big) {
  struct checksum checksum = {0};

  random_restart(0);
  for (long number = 0; number < rounds_of(is_big); number++) {
    struct round round = checksum_round(&checksum, !is_big || number % BIG_ROUNDS_PER_REPEAT == 0);
    round.longest = is_big ? script.longest : SMALL_LONGEST;
    play(round);
  }
  harness_more_checks(&checksum);
  say_checksum(is_big ? "big" : "small", &checksum);
}

static void play_strictly(struct point point, const char *situation, int place,
                          struct checksum *answer) {
  *answer = (struct checksum){.draws = (uint64_t)(STANDARD_SEED + point.bytes) << 32};
  random_restart(STANDARD_SEED);
  play((struct round){.checksum = answer,
                      .point = &point,
                      .situation = situation,
                      .place = place,
                      .absorbs = 1,
                      .is_strict = place == BEFORE_GUARD_PAGE});
}

int examine_round(struct point point, struct checksum *answer) {
  struct checksum again;

  play_strictly(point, "buffers at a page's start", AFTER_GUARD_PAGE, &again);
  play_strictly(point, "buffers at a page's end", BEFORE_GUARD_PAGE, answer);
  int is_repeatable = !memcmp(again.sum, answer->sum, sizeof again.sum);
  if (!is_repeatable && !round_was_random) wrong("gave two results for one input");
  return is_repeatable;
}

static uint32_t swept_answer(size_t bytes, size_t bytes2) {
  struct checksum answer;

  return examine_round((struct point){"", bytes, bytes2}, &answer) ? load32_le(answer.sum) : 0;
}

/* The checksums leave most lengths out, and never look for stray reads. */
static void say_sweep(void) {
  say("sweep");
  for (size_t bytes = 0; bytes <= LONGEST_SWEPT; bytes++) {
    uint32_t answer = swept_answer(bytes, bytes * 3 % (LONGEST_SWEPT + 1));
    if (has_second_length() && bytes <= LONGEST_ALONE)
      answer += swept_answer(bytes, 0) + 3 * swept_answer(0, bytes);
    say(" %lu", (unsigned long)answer);
  }
  say("\n");
}

static double seconds_since(uint64_t start) {
  return 1e-9 * (double)(cpucycles_nanoseconds() - start);
}

/* Of a round of the big checksum, from one at its mean length. With little memory it is from one
 * at its longest, so that no buffer grows by steps and leaves holes. */
static double seconds_of_a_round(void) {
  struct checksum unused = {0};
  size_t halves = platform_has_little_memory && script.longest ? 2 : 1;
  struct point point = {"", script.longest * halves / 2, script.longest * halves / 2};
  struct round round = checksum_round(&unused, 0);
  uint64_t start = cpucycles_nanoseconds();

  round.point = &point, round.absorbs = 0;
  play(round);
  return seconds_since(start) / (double)halves;
}

void operation_check(void) {
  struct checksum unused;

  for (int i = 0; harness_size_names[i]; i++)
    say("size %s %lu\n", harness_size_names[i], (unsigned long)SIZE(i));
  run_checksum(0);

  /* The least of two, since an interruption must not cost a quick pair its big checksum. */
  double seconds = seconds_of_a_round(), rounds = (double)rounds_of(1);
  if (seconds * rounds >= PATIENCE_SECONDS) {
    double again = seconds_of_a_round();
    seconds = again < seconds ? again : seconds;
  }
  if (script.is_slow) say("pace %.0f\n", 1e9 * seconds);
  if (mode == CHECKING_IN_FULL || seconds * rounds < PATIENCE_SECONDS) run_checksum(1);

  if (script.longest && !script.is_slow)
    say_sweep();
  else
    examine_round((struct point){"", 59, 0}, &unused);
  for (int i = 0; i < MOST_ROUTINES && script.timed[i]; i++)
    say_function(script.timed[i]->name, script.is_slow ? 59 : 1536);
}
