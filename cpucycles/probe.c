#include "probe.h"

#include <errno.h>
#include <string.h>

#include "chain.h"
#include "guard.h"

/* A timer's step is its resolution. A core counter's is the cost of a read, which hardly varies. */
enum { TIMER_STEPS_PER_SPAN = 128, CORE_STEPS_PER_SPAN = 16, LEAST_CORE_SPAN = 2048 };
enum { FROZEN_AFTER_NANOSECONDS = 30000000, MOST_LINKS = 1 << 24, ATTEMPTS = 5 };
enum { STEPS_IN_A_ROW = 6 };

struct trial {
  const struct counter *counter;
  struct probe probe;
};

static uint64_t next_reading(const struct counter *counter, uint64_t last) {
  uint64_t reading = last;
  for (int reads = 0; reading == last && reads < 1000; reads++) reading = counter->read();
  return reading;
}

/* The mean of a few steps in a row: an AMD timer moves by tens, but adds one to a reading that
 * would repeat the last. */
static uint64_t least_step(const struct counter *counter) {
  uint64_t least = 0, start = cpucycles_nanoseconds();

  for (int tries = 0; tries < 8;) {
    uint64_t first = counter->read(), last = first, next, steps = 0;
    while (steps < STEPS_IN_A_ROW && (next = next_reading(counter, last)) != last)
      last = next, steps++;
    uint64_t step = steps ? counter_difference(counter, last, first) / steps : 0;
    if (step) tries++;
    if (step && (!least || step < least)) least = step;
    if (cpucycles_nanoseconds() - start > FROZEN_AFTER_NANOSECONDS) break;
  }
  return least;
}

/* The least of a few tries, because interruptions only add. */
static uint64_t chain_ticks(const struct counter *counter, uint64_t links) {
  uint64_t least = UINT64_MAX;

  for (int i = 0; i < 5; i++) {
    uint64_t before = counter->read();
    cpucycles_chain(links);
    uint64_t ticks = counter_difference(counter, counter->read(), before);
    if (ticks < least) least = ticks;
  }
  return least;
}

static int scales_with_work(const struct counter *counter, struct probe *probe) {
  for (probe->links = 1; chain_ticks(counter, probe->links) < probe->span; probe->links *= 2)
    if (probe->links >= MOST_LINKS) return 0;

  double once = (double)chain_ticks(counter, probe->links);
  double twice = (double)chain_ticks(counter, 2 * probe->links);
  if (twice < 1.6 * once || twice > 2.4 * once) return 0;

  double cycles_per_tick = (double)probe->links * CHAIN_LINK_CYCLES / (twice - once);
  probe->cycles_per_tick = counter->kind == COUNTER_TIMER ? cycles_per_tick : 1;
  return counter->kind == COUNTER_TIMER || (cycles_per_tick > 0.5 && cycles_per_tick < 1.25);
}

/* The most of a few tries, because a counter of this process stands still while others run. */
static double tick_rate(const struct counter *counter, uint64_t links) {
  double most = 0;

  for (int i = 0; i < 3; i++) {
    uint64_t start = cpucycles_nanoseconds(), before = counter->read(), ticks, elapsed;
    do {
      cpucycles_chain(8 * links);
      ticks = counter_difference(counter, counter->read(), before);
      elapsed = cpucycles_nanoseconds() - start;
    } while (elapsed < 100000);
    double rate = 1e9 * (double)ticks / (double)elapsed;
    if (rate > most) most = rate;
  }
  return most;
}

static void try_counter(void *context) {
  const struct counter *counter = ((struct trial *)context)->counter;
  struct probe *probe = &((struct trial *)context)->probe;

  probe->error = counter->open ? counter->open() : 0;
  if (probe->error) {
    int denied = probe->error == EACCES || probe->error == EPERM;
    probe->verdict = denied ? VERDICT_DENIED : VERDICT_ABSENT;
    return;
  }

  probe->verdict = VERDICT_FROZEN;
  probe->step = least_step(counter);
  if (!probe->step) return;
  probe->span = counter->kind == COUNTER_TIMER
                    ? TIMER_STEPS_PER_SPAN * probe->step
                    : CORE_STEPS_PER_SPAN * probe->step + LEAST_CORE_SPAN;

  probe->verdict = VERDICT_ERRATIC;
  for (int i = 0; i < ATTEMPTS && probe->links < MOST_LINKS; i++) {
    if (!scales_with_work(counter, probe)) continue;
    probe->ticks_per_second = tick_rate(counter, probe->links);
    probe->verdict = VERDICT_WORKS;
    return;
  }
}

struct probe cpucycles_probe(const struct counter *counter) {
  struct trial trial;

  memset(&trial, 0, sizeof trial);
  trial.counter = counter;
  if (cpucycles_guarded(try_counter, &trial)) trial.probe.verdict = VERDICT_TRAPS;
  if (trial.probe.verdict != VERDICT_WORKS && !trial.probe.error && counter->close)
    counter->close();
  return trial.probe;
}

const char *cpucycles_verdict_name(enum verdict verdict) {
  static const char *const names[] = {"works", "traps", "denied", "absent", "frozen", "erratic"};
  return names[verdict];
}
