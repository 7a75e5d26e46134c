/* Follows the emulator through one call of a function, and feeds a pipeline.
 *
 * Two emulators share the program's memory. One stops before every instruction, for exact timing.
 * The other stops only before blocks, and serves the fast mode (sampling.h) and long work
 * between calls. Python moves the registers across when `status` asks for it. */
#include <stdlib.h>
#include <string.h>

#include "model.h"
#include "replays.h"
#include "sampling.h"

/* In instructions. A call is timed exactly up to FIRST_WINDOW. Then windows come at gaps that grow
 * with the call, and sooner if much code turns up that has no price. */
enum { UNSAMPLED = 500000, FIRST_WINDOW = 2000000, WARM_UP = 30000, WINDOW = 60000 };
enum { LEAST_GAP = 300000, MOST_GAP = 20000000, GAP_SHARE = 40, LEAST_UNPRICED = 20000 };
/* The other emulator must translate the code too, so it waits for long work between calls. After
 * that, short work pays for the change. */
enum { FIRST_IDLE = 1000000, LATER_IDLE = 2000 };
enum status { RUNNING, WANTS_FAST, WANTS_EXACT, MET_UNKNOWN };
enum phase { IDLE, WAITING, TIMING };

/* Shared with Python. */
struct tracer {
  struct pipeline *pipeline;
  int (*read_register)(void *emulator, int id, void *value);
  int (*stop)(void *emulator);
  void (*decode)(uint64_t address); /* fills the op there, and may fill some that follow */
  void (*returned)(void);
  int32_t register_ids[FLAGS + 1], link_register, stack_pointer;
  uint64_t code_start, code_end;
  uint64_t hooked; /* to halt at this address would run Python's hook there twice */
  int32_t may_sample, phase, status, sampled;
  int32_t is_warm_up; /* its cycles are wanted only if it turns out long enough to be sampled */
  uint64_t function, halted_at, instructions;
  double cycles;
} tracer;

struct settings settings;

static struct group **groups;

/* The rest of the group that the emulator is in. */
static struct {
  uint64_t first, bytes;
} timed_ahead;

static struct block {
  uint32_t bytes, instructions;
} *blocks;

static struct {
  uint64_t return_address, stack, expected, stretch_first, stretch_start_count;
  uint64_t switched_at, switch_at, warm_at, unpriced;
  double stretch_start_time, weight;
  int has_run_on, replays;
  struct op *last; /* its successor, and so its outcome, is not yet known */
} call;

/* What a warm-up has done so far. It passes the pipeline only if the call gets long. */
static struct {
  uint32_t place, accessed;
} put_off[FIRST_WINDOW];
static uint32_t groups_put_off;

void tracer_open(void) {
  size_t places = (tracer.code_end - tracer.code_start) / 2;
  groups = calloc(places, sizeof *groups);
  blocks = calloc(places, sizeof *blocks);
  if (!groups || !blocks) abort();
}

static inline uint32_t place_of(uint64_t address) {
  return (uint32_t)((address - tracer.code_start) / 2);
}

struct op *tracer_op(uint64_t address) {
  struct group **group = &groups[place_of(address)];
  if (!*group && !(*group = calloc(1, sizeof **group))) abort();
  return &(*group)->op;
}

/* Null if nothing has been decoded there. */
static inline struct group *group_at(uint64_t address) {
  int is_code = address - tracer.code_start < tracer.code_end - tracer.code_start;
  return is_code ? groups[place_of(address)] : 0;
}

static void halt(void *emulator, enum status status, uint64_t address) {
  tracer.status = status;
  tracer.halted_at = address;
  tracer.stop(emulator);
}

/* If the emulator ran on, it did the instruction at which it was halted, and may have returned. */
void tracer_resume(uint64_t address) {
  tracer.instructions += call.has_run_on || address != tracer.halted_at;
  tracer.status = RUNNING;
  call.stretch_first = address;
  call.expected = address == call.return_address ? 0 : address;
  call.last = 0, call.has_run_on = 0;
}

static struct group *gathered(struct group *group) {
  struct group *last = group;

  for (group->count = 1; !last->op.branch; group->count++) {
    struct group *next = group_at(last->op.address + last->op.size);
    if (!next || !next->op.is_known || next->op.bytes || next->op.branch) break;
    last = last->next = next;
  }
  group->last = &last->op;
  group->bytes = (uint32_t)(last->op.address + last->op.size - group->op.address);
  return group;
}

static __attribute__((noinline)) struct group *new_group(void *emulator, uint64_t address) {
  if (address - tracer.code_start < tracer.code_end - tracer.code_start) {
    struct op *op = tracer_op(address);
    if (!op->size) tracer.decode(address);
    if (op->is_known) return gathered(group_at(address));
  }
  tracer.phase = IDLE;
  halt(emulator, MET_UNKNOWN, address);
  return 0;
}

static inline struct group *known_group(void *emulator, uint64_t address) {
  struct group *group = group_at(address);
  return group && group->count ? group : new_group(emulator, address);
}

/* Its lower half, since all of the program is below 4 GB. */
static uint32_t value_of(void *emulator, int reg) {
  uint32_t halves[2];
  tracer.read_register(emulator, tracer.register_ids[reg], halves);
  return halves[0];
}

/* The condition is its encoding plus one. */
static int holds(void *emulator, int condition) {
  uint64_t flags = value_of(emulator, FLAGS);
  int n = flags >> 31 & 1, z = flags >> 30 & 1, c = flags >> 29 & 1, v = flags >> 28 & 1;
  int tests[] = {z, c, n, v, c && !z, n == v, !z && n == v};
  return tests[(condition - 1) / 2] ^ ((condition - 1) & 1);
}

static uint64_t accessed(void *emulator, const struct op *op) {
  if (!op->bytes || (op->condition && !holds(emulator, op->condition))) return 0;
  uint64_t address = (uint64_t)op->offset;

  if (op->base != NO_REGISTER) address += value_of(emulator, op->base);
  if (op->index != NO_REGISTER) {
    uint64_t index = value_of(emulator, op->index);
    index = op->shift < 0 ? index >> -op->shift : index << op->shift;
    address += op->subtracts ? -index : index;
  }
  return (uint32_t)address;
}

static __attribute__((noinline)) void step_with_profile(struct op *op, uint64_t address) {
  double before = tracer.pipeline->now();
  tracer.pipeline->step(op, address);
  op->spent += tracer.pipeline->now() - before;
  op->executions++;
}

static inline void time_group(struct group *group, uint64_t address) {
  if (tracer.is_warm_up) {
    put_off[groups_put_off].place = place_of(group->op.address);
    put_off[groups_put_off++].accessed = (uint32_t)address;
  } else if (call.replays) {
    replays_step(group, address);
  } else { /* Nobody reads the profile of a call that may be sampled. */
    step_through(group, address, tracer.may_sample ? tracer.pipeline->step : step_with_profile);
  }
  tracer.instructions += group->count;
  call.last = group->last;
  call.expected = group->op.address + group->bytes;
  timed_ahead.first = group->op.address + 1, timed_ahead.bytes = group->bytes - 1;
}

static inline void resolve_branch(uint64_t target) {
  struct op *op = call.last;
  if (!op || !op->branch || tracer.is_warm_up) return;

  int taken = target != call.expected;
  double before = tracer.may_sample ? 0 : tracer.pipeline->now();
  enum prediction prediction = predict(op, taken, target);
  (call.replays ? replays_branched : tracer.pipeline->branched)(op, taken, prediction);
  if (!tracer.may_sample) op->spent += tracer.pipeline->now() - before;
  call.last = 0;
}

/* All that a short warm-up leaves behind is in the caches and the predictor. */
static void warm_up(void) {
  for (uint32_t i = 0; i < groups_put_off; i++) {
    const struct group *group = groups[put_off[i].place];
    const struct op *op = &group->op;
    if (settings.line_bytes) fetch_lines(op->address, group->last->address);
    if (settings.line_bytes && put_off[i].accessed) access_delay(op, put_off[i].accessed);
    if (!op->branch) continue;
    int is_last = i + 1 == groups_put_off;
    uint64_t next = is_last ? call.return_address : groups[put_off[i + 1].place]->op.address;
    predict(op, next != op->address + op->size, next);
  }
}

static int has_returned(void *emulator, uint64_t address) {
  if (tracer.phase != TIMING || address != call.return_address) return 0;
  if (value_of(emulator, tracer.stack_pointer) < call.stack) return 0; /* from a recursive call */
  if (tracer.is_warm_up) warm_up();
  replays_settle();
  tracer.cycles = (double)tracer.pipeline->end() + (tracer.sampled ? sampling_estimate() : 0);
  tracer.phase = IDLE;
  tracer.returned();
  return 1;
}

static void end_stretch(uint64_t next, int timed) {
  struct stretch stretch = {call.stretch_first, call.expected,
                            tracer.instructions - call.stretch_start_count};
  double now = timed ? replays_now() : call.stretch_start_time;
  double weight = call.stretch_start_count < call.warm_at ? 0 : call.weight;

  if (!timed)
    call.unpriced += sampling_untimed(stretch);
  else if (tracer.may_sample && tracer.instructions > UNSAMPLED)
    sampling_timed(stretch, now - call.stretch_start_time, weight);
  call.stretch_first = call.expected = next;
  call.stretch_start_count = tracer.instructions;
  call.stretch_start_time = now;
}

static __attribute__((noinline)) void catch_up(void) {
  tracer.is_warm_up = 0, tracer.instructions = 0;
  call.last = 0, call.expected = tracer.function;
  for (uint32_t i = 0; i < groups_put_off; i++) {
    struct group *group = groups[put_off[i].place];
    resolve_branch(group->op.address);
    if (group->op.address != call.expected) end_stretch(group->op.address, 1);
    time_group(group, put_off[i].accessed);
  }
}

static void catch_up_if_long(void) {
  if (tracer.is_warm_up && tracer.instructions >= FIRST_WINDOW) catch_up();
}

/* Of uneven length, so as not to keep step with a loop. */
static uint64_t next_gap(void) {
  uint64_t gap = LEAST_GAP + tracer.instructions / GAP_SHARE;
  gap = gap < MOST_GAP ? gap : MOST_GAP;
  return gap / 2 + (tracer.instructions * 0x9e3779b97f4a7c15 >> 32) % gap;
}

/* Returns 1 if the tracing ends or pauses at this target of a taken branch. */
static __attribute__((noinline)) int jump_to(void *emulator, uint64_t address, int timed) {
  uint64_t count = tracer.instructions;

  if (!tracer.is_warm_up) end_stretch(address, timed);
  if (has_returned(emulator, address)) {
    if (!timed) halt(emulator, WANTS_EXACT, address);
    return 1;
  }
  if (!tracer.may_sample) return 0;
  if (count < call.switch_at && call.unpriced < LEAST_UNPRICED + count / 2000) return 0;

  tracer.sampled = 1;
  call.weight = (double)(count - call.switched_at) / WINDOW;
  call.warm_at = count + WARM_UP;
  call.switch_at = count + (timed ? next_gap() : WINDOW);
  call.switched_at = count;
  call.unpriced = 0;
  halt(emulator, timed ? WANTS_FAST : WANTS_EXACT, address);
  return 1;
}

void tracer_make_cold(void) {
  memory_reset();
  predictor_reset();
}

static __attribute__((noinline)) void begin_call(void *emulator, uint64_t address) {
  memset(&call, 0, sizeof call);
  call.return_address = value_of(emulator, tracer.link_register) & ~1ULL;
  call.stack = value_of(emulator, tracer.stack_pointer);
  call.stretch_first = call.expected = address;
  call.switch_at = FIRST_WINDOW;
  call.weight = 0.1;
  tracer.phase = TIMING;
  tracer.instructions = tracer.sampled = groups_put_off = 0;
  for (int i = 0; i < PIPES; i++) tracer.pipeline->resources[i].used = 0;
  call.replays = tracer.may_sample && tracer.pipeline->rebase;
  replays_start(tracer.pipeline);
  predictor_start();
  sampling_start();
}

/* It halts only at the target of a backward branch, which is in no IT block. */
static void idle(void *emulator, uint64_t address) {
  static uint64_t instructions, last, patience = FIRST_IDLE;
  int went_back = address <= last;

  last = address;
  if (++instructions < patience || !went_back || address == tracer.hooked) return;
  instructions = 0, patience = LATER_IDLE;
  halt(emulator, WANTS_FAST, address);
}

static __attribute__((noinline)) void follow(void *emulator, uint64_t address) {
  struct group *group;

  /* The emulator does not stop in an IT block, nor in ARM code that it translated just after one.
   */
  if (tracer.status != RUNNING) {
    tracer.instructions++;
    call.has_run_on = 1;
    has_returned(emulator, address);
    tracer.stop(emulator);
    return;
  }
  if (tracer.phase == WAITING && address == tracer.function) begin_call(emulator, address);
  if (tracer.phase != TIMING) return;

  catch_up_if_long();
  /* The emulator passes over a Thumb instruction whose condition fails. The core does not. */
  while (address > call.expected && call.last && call.last->is_thumb && !call.last->branch) {
    timed_ahead.bytes = 0;
    if (!(group = known_group(emulator, call.expected))) return;
    time_group(group, 0), catch_up_if_long();
    if (address < call.expected) return;
    if (group->op.branch) resolve_branch(call.expected);
  }
  resolve_branch(address);
  timed_ahead.bytes = 0;
  if (address != call.expected && jump_to(emulator, address, 1)) return;
  if ((group = known_group(emulator, address))) time_group(group, accessed(emulator, &group->op));
}

/* Most calls end at its first test, so it saves no registers. */
void tracer_on_instruction(void *emulator, uint64_t address, uint32_t size, void *unused) {
  (void)size, (void)unused;
  if (address - timed_ahead.first < timed_ahead.bytes) return;
  if (tracer.phase == IDLE && tracer.status == RUNNING)
    idle(emulator, address);
  else
    follow(emulator, address);
}

void tracer_on_block(void *emulator, uint64_t address, uint32_t bytes, void *unused) {
  (void)unused;
  if (tracer.phase == WAITING && address != tracer.hooked) halt(emulator, WANTS_EXACT, address);
  if (tracer.phase != TIMING) return;
  if (address != call.expected && jump_to(emulator, address, 0)) return;

  struct block *block = &blocks[(address - tracer.code_start) / 2];
  if (block->bytes != bytes) {
    *block = (struct block){bytes, 0};
    for (uint64_t at = address; at < address + bytes; block->instructions++) {
      const struct group *group = known_group(emulator, at);
      if (!group) return;
      at += group->op.size;
    }
  }
  tracer.instructions += block->instructions;
  call.expected = address + bytes;
}
