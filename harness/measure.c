#include "measure.h"

#include <string.h>

#include "../cpucycles/chain.h"
#include "../cpucycles/fence.h"
#include "../cpucycles/guard.h"
#include "harness.h"
#include "stopwatch.h"

enum {
  WARM_UP_NANOSECONDS = 300000,
  LONG_NANOSECONDS = 20000000,
  MOST_CALLS = 1 << 24,
  ATTEMPTS = 4
};

static const struct counter *counter;
static struct probe probe;
static struct job job;

/* The samples at one length, with the yardsticks that were timed beside them. */
struct visit {
  int samples;
  uint64_t calls; /* in each sample */
  uint64_t idle;  /* what the counter and the harness add to a sample */
  uint64_t chain; /* the chain, less the cost of reading the counter; 0 if it stood still */
  uint64_t ticks[MOST_SAMPLES];
};

/* Calls are fenced apart. Otherwise an out-of-order core overlaps them, and a figure would depend
 * on how many calls the counter's step makes us batch. */
__attribute__((noinline)) static void repeat(any_function function, uint64_t calls) {
  for (unsigned long left = (unsigned long)calls; left; left--) {
    job.call(function);
    cpucycles_fence();
  }
}

static void repeat_job(uint64_t calls) { repeat(job.function, calls); }

/* The harness's own cost is timed round a little known work and not round none, because work hides
 * part of a call and its return. */
static void repeat_known(uint64_t calls) { repeat((any_function)cpucycles_short_chain, calls); }

static uint64_t least(uint64_t a, uint64_t b) { return a < b ? a : b; }

static uint64_t least_of_two(void (*work)(uint64_t), uint64_t count) {
  uint64_t first = stopwatch_time(work, count);
  return least(first, stopwatch_time(work, count));
}

static uint64_t chain_cycles(void) { return 2 * probe.links * CHAIN_LINK_CYCLES; }

static uint64_t time_chain(void) {
  uint64_t reading = least_of_two(cpucycles_chain, 0);
  uint64_t chain = least_of_two(cpucycles_chain, 2 * probe.links);
  return chain > reading ? chain - reading : 0;
}

static void warm_up(uint64_t since) {
  static int warm;
  while (!warm && cpucycles_nanoseconds() - since < WARM_UP_NANOSECONDS) repeat_job(1);
  warm = 1;
}

/* Finding the size of a batch also warms the caches and the branch predictor. */
static uint64_t calls_per_sample(void) {
  uint64_t calls = 1, ticks;
  while ((ticks = stopwatch_time(repeat_job, calls)) < probe.span && calls < MOST_CALLS) {
    if (!ticks && !time_chain()) break;
    calls *= 2;
  }
  return calls;
}

static void take_samples(void *context) {
  struct visit *visit = (struct visit *)context;

  uint64_t start = cpucycles_nanoseconds();
  visit->ticks[0] = stopwatch_time(repeat_job, 1);
  /* So long a call is its own warm-up, and too dear to throw away. */
  int is_long = cpucycles_nanoseconds() - start > LONG_NANOSECONDS;
  warm_up(start);
  visit->calls = is_long || visit->ticks[0] > 1000 * probe.span ? 1 : calls_per_sample();
  uint64_t with_known = least_of_two(repeat_known, visit->calls);
  uint64_t chain_before = time_chain();
  if (visit->calls > 1) stopwatch_time(repeat_job, 1); /* the predictor last saw another function */
  for (int i = is_long; i < visit->samples; i++)
    visit->ticks[i] = stopwatch_time(repeat_job, visit->calls);
  visit->chain = least(chain_before, time_chain());

  uint64_t known = visit->calls * SHORT_CHAIN_CYCLES;
  if (counter->kind == COUNTER_TIMER) known = known * visit->chain / chain_cycles();
  visit->idle = with_known - least(known, with_known);
}

static int lose(const char *how) {
  say("lost %s\n", how);
  return 0;
}

int measure_open(const char *name) {
  for (int i = 0; (counter = cpucycles_counters[i]) && strcmp(counter->name, name); i++) {
  }
  if (!counter) give_up("there is no counter named %s", name);

  probe = cpucycles_probe(counter);
  if (probe.verdict != VERDICT_WORKS) return lose(cpucycles_verdict_name(probe.verdict));
  stopwatch_open(counter, &probe);
  say("chain %llu\n", (unsigned long long)chain_cycles());
  return 1;
}

/* Null if the visit can be trusted. */
static const char *try_visit(struct visit *visit) {
  int trapped = cpucycles_guarded(take_samples, visit), spoiled = stopwatch_spoiled();
  int frozen = !visit->chain;

  for (int i = 0; i < visit->samples; i++) frozen |= !visit->ticks[i];
  return trapped ? "traps" : spoiled ? "jumps" : frozen ? "frozen" : 0;
}

int measure(const char *function, size_t bytes, int samples) {
  struct visit visit = {.samples = samples};
  const char *trouble;

  set_situation("while being timed", bytes);
  job = operation_prepare(function, bytes);
  for (int attempt = 1; (trouble = try_visit(&visit)); attempt++) {
    say("dropped %s\n", trouble);
    if (attempt == ATTEMPTS) return lose(trouble);
  }

  say("samples %s %lu %llu %llu %llu", function, (unsigned long)bytes,
      (unsigned long long)visit.calls, (unsigned long long)visit.idle,
      (unsigned long long)visit.chain);
  for (int i = 0; i < samples; i++) say(" %llu", (unsigned long long)visit.ticks[i]);
  say("\n");
  return 1;
}
