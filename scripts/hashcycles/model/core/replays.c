#include "replays.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_GROUPS = 4096, LOG_STATES = 12, LOG_REPLAYS = 15, MOST_PROBES = 8 };
/* To save and restore a state takes about as long as to step through so many ops. */
enum { WORTH_SAVING = 256 };
static const uint64_t MIXER = 0x9e3779b97f4a7c15;

static struct pipeline *pipeline;

/* With its times counted from its origin. */
static struct state {
  uint64_t key;
  double now;
  void *bytes;
} states[1 << LOG_STATES];

static struct replay {
  uint64_t key;
  const struct state *next;
  int64_t cycles; /* by which the origin moves */
} replays[1 << LOG_REPLAYS];

/* While there is a state, the pipeline's own is out of date. */
static const struct state *state;
static int64_t origin;
static uint64_t ops_stepped; /* since a run last could not be replayed */

static struct {
  struct put_off {
    struct group *group;
    uint64_t address;
  } groups[MOST_GROUPS];
  uint32_t count, ops;
  uint64_t key; /* of which accesses were made */
} run;

static uint64_t mixed(uint64_t key, uint64_t word) {
  key = (key ^ word) * MIXER;
  return key ^ key >> 32;
}

/* Null if the table is too full. */
static const struct state *saved(void) {
  uint64_t key = 0, word;

  for (size_t at = 0; at < pipeline->state_bytes; at += sizeof word)
    memcpy(&word, (char *)pipeline->state + at, sizeof word), key = key * MIXER + word;
  key = mixed(key, 1);
  for (int i = 0; i < MOST_PROBES; i++) {
    struct state *own = &states[(key + i) % (1 << LOG_STATES)];
    if (!own->bytes) {
      *own = (struct state){key, pipeline->now(), malloc(pipeline->state_bytes)};
      if (!own->bytes) abort();
      memcpy(own->bytes, pipeline->state, pipeline->state_bytes);
    }
    if (own->key == key && !memcmp(own->bytes, pipeline->state, pipeline->state_bytes)) return own;
  }
  return 0;
}

static void save(void) {
  origin = pipeline->rebase(0);
  state = latest_store() > origin ? 0 : saved();
  if (!state) pipeline->rebase(origin), ops_stepped = 0;
}

static void end_run(void) { run.count = run.ops = 0, run.key = 0; }

void replays_settle(void) {
  if (state) memcpy(pipeline->state, state->bytes, pipeline->state_bytes), pipeline->rebase(origin);
  state = 0;
  for (const struct put_off *own = run.groups; own < run.groups + run.count; own++)
    step_through(own->group, own->address, pipeline->step);
  ops_stepped += run.ops;
  end_run();
}

double replays_now(void) {
  if (run.count) replays_settle();
  return state ? (double)origin + state->now : pipeline->now();
}

void replays_start(struct pipeline *chosen) {
  pipeline = chosen, state = 0, ops_stepped = 0;
  end_run();
  pipeline->start();
}

void replays_step(struct group *group, uint64_t address) {
  if (run.count == MOST_GROUPS) replays_settle();
  run.groups[run.count++] = (struct put_off){group, address};
  run.ops += group->count;
  if (group->op.condition && address) run.key = mixed(run.key, run.count);
}

/* If one misses, stepping repeats the hits before it, which leaves the caches as they are. */
static int all_hit(const struct op *last) {
  for (const struct put_off *own = run.groups; own < run.groups + run.count; own++)
    if (own->address && !access_hits(&own->group->op, own->address)) return 0;
  return fetches_hit(run.groups->group->op.address, last->address);
}

void replays_branched(struct op *op, int taken, enum prediction prediction) {
  if (!state && ops_stepped + run.ops >= WORTH_SAVING) save();
  if (state && !all_hit(op)) replays_settle(), ops_stepped = 0;
  if (!state) {
    replays_settle(), pipeline->branched(op, taken, prediction);
    return;
  }

  uint64_t outcome = (uint64_t)(state - states) << 3 | (uint64_t)taken << 2 | prediction;
  uint64_t key = mixed(run.key, run.groups->group->op.address << 32 | outcome);
  struct replay *replay = &replays[key % (1 << LOG_REPLAYS)];
  if (replay->next && replay->key == key) {
    state = replay->next, origin += replay->cycles;
    end_run();
    return;
  }

  int64_t first_origin = origin, first_store = latest_store();
  replays_settle(), pipeline->branched(op, taken, prediction);
  if (latest_store() != first_store) {
    ops_stepped = 0;
    return;
  }
  save();
  if (state) *replay = (struct replay){key, state, origin - first_origin};
}
