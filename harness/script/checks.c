/* The checksums and the run through all short lengths, which make up operation_check. */
#include <string.h>

#include "../../cpucycles/counter.h"
#include "../random.h"
#include "../report.h"
#include "../stack.h"
#include "points.h"

enum { SMALL_LONGEST = 128, LONGEST_SWEPT = 340, PATIENCE_SECONDS = 60 };
enum { USUAL_LENGTH = 1536 };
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
  long life = is_big && script.life ? (long)*script.life : 0;
  long usual = harness_rounds(is_big, is_big ? script.big_rounds : script.small_rounds);
  return life > usual ? life : usual;
}

static int makes_keys(void) { return script.timed[0]->makes_keys; }

void operation_checksum(int is_big) {
  struct checksum checksum = {0};

  random_restart(0);
  for (long number = 0; number < rounds_of(is_big); number++) {
    /* We cannot see which calls move a generator of its own, so all are made as in SUPERCOP. */
    int has_own_generator = makes_keys() && !random_calls;
    checksum = play((struct round){.checksum = checksum,
                                   .longest = is_big ? script.longest : SMALL_LONGEST,
                                   .situation = is_big ? "the big checksum" : "the small checksum",
                                   .place = 1,
                                   .absorbs = 1,
                                   .repeats = !is_big || number % BIG_ROUNDS_PER_REPEAT == 0 ||
                                              has_own_generator});
  }
  harness_more_checks(&checksum);
  say("checksum %s ", is_big ? "big" : "small");
  say_hex(checksum.sum, sizeof checksum.sum), say("\n");
}

static void try_offsets(struct point point, struct checksum answer) {
  int is_near_boundary = (point.bytes + 1) % 64 <= 2;

  for (size_t offset = 0; offset < 16; offset++) {
    struct round round = standard_round(point, "buffers at other offsets");
    round.place = 2 + (int)offset, round.repeats = offset == point.bytes % 17 % 16;
    if (round.repeats || is_near_boundary) require_answer(round, answer);
  }
}

static void say_swept(size_t bytes, size_t bytes2) {
  struct point point = {"", bytes, bytes2};
  struct checksum answer;
  int has_answer = examine_round(point, &answer);

  if (has_answer && script.tries_all_offsets) try_offsets(point, answer);
  has_answer ? say_hex(answer.sum, ANSWER_BYTES) : say("-");
}

/* The checksums leave most lengths out, and never look for stray reads. */
static void say_sweep(void) {
  say("sweep");
  for (size_t bytes = 0; bytes <= LONGEST_SWEPT; bytes++) {
    say(" "), say_swept(bytes, bytes * 3 % (LONGEST_SWEPT + 1));
    if (round_facts.lengths > 1 && bytes <= LONGEST_ALONE) say_swept(bytes, 0), say_swept(0, bytes);
  }
  say("\n");
  if (round_facts.lengths == 1 && !makes_keys()) say("swept %s\n", script.timed[0]->name);
}

static double seconds_since(uint64_t start) {
  return 1e-9 * (double)(cpucycles_nanoseconds() - start);
}

/* Of a round of the big checksum, from one at its mean length. */
static double seconds_of_a_round(void) {
  struct point point = {"", script.longest / 2, script.longest / 2};
  struct round round = standard_round(point, "a round of the mean length");
  uint64_t start = cpucycles_nanoseconds();

  round.absorbs = 0, play(round);
  return seconds_since(start);
}

/* Whether the big checksum is worth waiting for. A slow script's small one has just shown that. */
static int has_patience(double small_seconds) {
  double most = PATIENCE_SECONDS / (double)rounds_of(1);

  /* An interruption must not cost a quick pair its big checksum, so it gets two chances. */
  if (!script.is_slow) return seconds_of_a_round() < most || seconds_of_a_round() < most;
  int key_lasts = script.life && *script.life >= rounds_of(0);
  double key = key_lasts ? 1e-9 * (double)key_nanoseconds : 0;
  double round = (small_seconds - key) / (double)rounds_of(0);
  say("pace %.0f\n", 1e9 * (round + key));
  return !given_keys.data && round < most;
}

static void say_functions(void) {
  for (int i = 0; i < MOST_ROUTINES && script.timed[i]; i++) {
    const struct routine *routine = script.timed[i];
    size_t bytes = !script.longest || routine->makes_keys || routine->counts_signatures ? 0
                   : script.is_slow ? SLOW_LENGTH
                                    : USUAL_LENGTH;
    if (!harness_functions[routine->function]) continue;
    if (routine->makes_keys && given_keys.data)
      say("function %s -\n", routine->name);
    else
      say_function((struct point){routine->name, bytes, 0}, !routine->makes_keys);
  }
}

/* The stack is that for the longest of their messages. */
static void check_opening(void) {
  struct point point = {"open", SLOW_LENGTH, 0};
  struct checksum unused;
  struct round repeated = standard_round(point, "a given signature");

  examine_round(point, &unused);
  repeated.repeats = 1, play(repeated);
  for (size_t i = 0; i < given_signature_count; i++)
    if (given_signatures[i].message_bytes > point.bytes)
      point.bytes = given_signatures[i].message_bytes;
  say_function(point, 1);
}

void operation_check(void) {
  struct checksum unused;
  struct point point = {"", SLOW_LENGTH, 0};

  for (int i = 0; harness_size_names[i]; i++)
    say("size %s %lu\n", harness_size_names[i], (unsigned long)SIZE(i));
  if (given_signatures) {
    check_opening();
    return;
  }
  uint64_t start = cpucycles_nanoseconds();
  operation_checksum(0);
  int is_thorough = has_patience(seconds_since(start)) || mode == CHECKING_IN_FULL;
  if (is_thorough && makes_keys()) say("postponed\n");
  if (is_thorough && !makes_keys()) operation_checksum(1);

  if (script.longest && !script.is_slow)
    say_sweep();
  else if (is_thorough)
    examine_round(point, &unused);
  else
    play(strict_round(point));
  if (is_thorough && script.timed[1]) say_calls();
  say_functions();
}
