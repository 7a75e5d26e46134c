/* The Cortex-A72 and A76: in-order dispatch into a small queue for each pipe, and out-of-order
 * issue from there. Instructions are placed oldest first, so each takes the first free cycle of its
 * pipe. */
#include <string.h>

#include "model.h"

enum { FETCH_BYTES = 16, MOST_QUEUED = 64, MOST_IN_WINDOW = 256, CALENDAR = 1024 };
/* How far slow stores may lag before they hold up the window. This is inferred. */
enum { STORE_BUFFER_CYCLES = 48 };
enum { USE_DISPATCH };

/* What sets one core apart from the other, beside its rules and settings. */
static const struct design {
  struct pipeline *pipeline;
  int width;
  int (*choose_pipe)(int pipes);
  int updating_pipes;
  /* By pipe: the pipes with one gate let so many instructions through in a cycle, 1 or 2. */
  int gates[PIPES], gate_widths[PIPES];
  /* By pipe: the resource that it counts for, and a further one if no other pipe would do. */
  int uses[PIPES], uses_alone[PIPES];
} *design;

/* An instruction that holds a place until some cycle, and why it takes so long. */
struct holder {
  struct wait wait;
  struct op *op;
};

struct pipe {
  struct holder queue[MOST_QUEUED];
  int64_t last_slot, booked[CALENDAR]; /* booked[c % CALENDAR] == c */
};

static struct {
  int64_t slot; /* the next dispatch slot; design->width of them make a cycle */
  int64_t fetched, fetch_line, finished, last_issue, stores_drained, ready[REGISTERS];
  uint8_t regions[REGISTERS];
  int64_t passed[PIPES][2]; /* the cycles after the last two dispatches through each gate */
  uint8_t fetch_cause;
  struct op *fetch_culprit;
  struct pipe pipes[PIPES];
  struct holder window[MOST_IN_WINDOW];
  int oldest;
} core;

static void start(const struct design *of_core) {
  design = of_core;
  memset(&core, 0, sizeof core);
  core.fetched = -1;
  forget_stores();
}

static void hold_dispatch(int64_t cycle, struct op *culprit, const struct wait *why) {
  if (design->width * cycle <= core.slot) return;
  blame(culprit, why, (double)(design->width * cycle - core.slot) / design->width);
  core.slot = design->width * cycle;
}

/* Fetching runs ahead of dispatch by a few cycles at most, which hides a few bubbles. */
static void fetch(struct op *op) {
  if ((int64_t)(op->address / FETCH_BYTES) == core.fetch_line) return;
  int delay = fetch_delay(op);
  core.fetch_line = (int64_t)(op->address / FETCH_BYTES);
  core.fetched =
      later(core.fetched + 1, core.slot / design->width - settings.fetch_ahead_cycles) + delay;
  if (delay || !core.fetch_culprit) core.fetch_cause = CODE_MISS, core.fetch_culprit = op;
  hold_dispatch(core.fetched, core.fetch_culprit, &(struct wait){0, core.fetch_cause, NO_REGISTER});
}

/* Two pipes that can take the same instructions get them in turn, whatever their queues hold. */
static int in_turn(int pipes) {
  int first = __builtin_ctz((unsigned)pipes);
  if (pipes == 1 << first) return first;
  return first + (core.pipes[first + 1].last_slot < core.pipes[first].last_slot);
}

static int64_t first_free(const struct pipe *pipe, int64_t issue, int cycles) {
  for (int i = 0; i < cycles; i++)
    if (pipe->booked[(issue + i) & (CALENDAR - 1)] == issue + i) issue += i + 1, i = -1;
  return issue;
}

/* The pipe with the fewest instructions in its queue, and among equals each in turn. */
static int emptiest(int pipes) {
  int best = 0;
  int64_t least = INT64_MAX;
  if (!(pipes & (pipes - 1))) return __builtin_ctz((unsigned)pipes);
  for (int number = 0; number < PIPES; number++) {
    if (!(pipes >> number & 1)) continue;
    const struct pipe *pipe = &core.pipes[number];
    int64_t waiting = 0, cycle = core.slot / design->width;
    for (int i = 0; i < settings.queue_entries; i++) waiting += pipe->queue[i].wait.until > cycle;
    int64_t rank = waiting << 32 | pipe->last_slot;
    if (rank < least) least = rank, best = number;
  }
  return best;
}

static void count_use(int number, int pipes, int cycles) {
  struct resource *resources = design->pipeline->resources;
  resources[design->uses[number]].used += cycles;
  if (pipes == 1 << number && design->uses_alone[number])
    resources[design->uses_alone[number]].used += cycles;
}

/* Dispatches one micro-op whose operands are there after `wait`, which becomes its issue. */
static void place(struct op *op, int pipes, int cycles, int slots, struct wait *wait) {
  int number = design->choose_pipe(pipes);
  struct pipe *pipe = &core.pipes[number];
  struct holder *entry = pipe->queue;

  for (int64_t i = 1, soonest = entry->wait.until; i < settings.queue_entries; i++) {
    int64_t until = pipe->queue[i].wait.until;
    entry = until < soonest ? &pipe->queue[i] : entry;
    soonest = until < soonest ? until : soonest;
  }
  hold_dispatch(entry->wait.until, entry->op, &entry->wait);
  int64_t *passed = core.passed[design->gates[number]];
  hold_dispatch(passed[design->gate_widths[number] - 1], op, &(struct wait){0, PIPE, NO_REGISTER});
  int64_t dispatch = core.slot / design->width;
  passed[1] = passed[0];
  passed[0] = dispatch + 1;
  pipe->last_slot = core.slot + 1;
  core.slot += slots;
  wait_for(wait, (core.slot - 1) / design->width + 1, QUEUE, NO_REGISTER);

  int64_t issue = first_free(pipe, wait->until, cycles);
  for (int i = 0; i < cycles; i++) pipe->booked[(issue + i) & (CALENDAR - 1)] = issue + i;
  if (issue - wait->until > wait->until - dispatch - 1) wait_for(wait, issue, PIPE, NO_REGISTER);
  wait->until = issue;
  *entry = (struct holder){*wait, op};
  design->pipeline->resources[USE_DISPATCH].used += slots;
  count_use(number, pipes, cycles);
}

static void step(struct op *op, uint64_t address) {
  struct holder *in_window = &core.window[core.oldest];
  struct wait wait = {0, QUEUE, NO_REGISTER};
  int cycles = op->cycles, missed = 0;

  fetch(op);
  hold_dispatch(in_window->wait.until, in_window->op, &in_window->wait);
  for (int i = 0; i < op->read_count; i++) {
    uint8_t reg = op->reads[i].reg;
    int crosses = op->region && core.regions[reg] && core.regions[reg] != op->region;
    wait_for(&wait, core.ready[reg] - op->reads[i].when + crosses, OPERAND, reg);
  }
  if (address) {
    missed = access_delay(op, address);
    cycles += op->bytes <= 16 && pieces(address, op->bytes, 6) > 1;
    if (!op->is_store && op->write_count)
      wait_for(&wait, last_store(address, op->bytes) - op->writes[0].when, FORWARDING, NO_REGISTER);
  }
  int slots = op->wide_results ? op->wide_results * settings.wide_result_slots : 1;
  place(op, op->pipes, cycles, slots, &wait);

  int64_t done = (core.last_issue = wait.until) + cycles;
  for (int i = 0; i < op->write_count; i++) {
    done = later(done, core.ready[op->writes[i].reg] = wait.until + op->writes[i].when + missed);
    core.regions[op->writes[i].reg] = op->region;
  }
  if (address && op->is_store && op->bytes >= 16 && settings.wide_store_cycles) {
    core.stores_drained =
        later(core.stores_drained, wait.until) + op->bytes / 16 * settings.wide_store_cycles;
    done = later(done, core.stores_drained - STORE_BUFFER_CYCLES);
  }
  if (address && op->is_store)
    note_store(address, op->bytes, wait.until + settings.store_to_load_cycles);
  if (op->updates != NO_REGISTER) {
    struct wait update = {core.ready[op->updates], OPERAND, op->updates};
    place(op, design->updating_pipes, 1, 1, &update);
    core.ready[op->updates] = update.until + 1;
  }

  core.finished = later(core.finished, done);
  *in_window = (struct holder){{core.finished, missed ? DATA_MISS : wait.cause, wait.reg}, op};
  core.oldest = core.oldest + 1 < settings.window_entries ? core.oldest + 1 : 0;
}

static void branched(struct op *op, int taken, enum prediction prediction) {
  if (!taken && prediction == PREDICTED) return;
  if (prediction == PREDICTED)
    core.fetched += settings.taken_branch_cycles - 1;
  else
    core.fetched = core.last_issue + settings.mispredict_cycles - 2;
  core.fetch_line = 0;
  core.fetch_cause = BRANCH;
  core.fetch_culprit = op;
}

static double now(void) { return (double)core.slot / design->width; }
static int64_t end(void) { return core.finished; }

/* clang-format off */
/* Its pipes are I0, I1, M, L, S, F0, F1 and B. */
static const struct design a72 = {
    &cortex_a72, 3, in_turn, 0x3,
    .gates       = {0, 0, 2, 3, 3, 5, 6, 7},
    .gate_widths = {2, 2, 2, 2, 2, 1, 1, 1},
    .uses        = {1, 1, 2, 3, 4, 5, 5, 7},
    .uses_alone  = {0, 0, 0, 0, 0, 0, 6, 0}};
static void start_a72(void) { start(&a72); }
struct pipeline cortex_a72 = {
    start_a72, step, branched, now, end,
    .resources = {{"dispatch", 3, 0}, {"I0 and I1", 2, 0}, {"M", 1, 0}, {"L", 1, 0}, {"S", 1, 0},
     {"F0 and F1", 2, 0}, {"F1 alone", 1, 0}, {"B", 1, 0}}};

/* Its pipes are I0, I1, M, L0, L1, V0, V1 and B. */
static const struct design a76 = {
    &cortex_a76, 4, emptiest, 0x7,
    .gates       = {0, 1, 2, 3, 4, 5, 6, 7},
    .gate_widths = {2, 2, 2, 2, 2, 2, 2, 2},
    .uses        = {1, 1, 1, 3, 3, 4, 4, 7},
    .uses_alone  = {0, 0, 2, 0, 0, 5, 6, 0}};
static void start_a76(void) { start(&a76); }
struct pipeline cortex_a76 = {
    start_a76, step, branched, now, end,
    .resources = {{"dispatch", 4, 0}, {"I0, I1 and M", 3, 0}, {"M alone", 1, 0}, {"L0 and L1", 2, 0},
     {"V0 and V1", 2, 0}, {"V0 alone", 1, 0}, {"V1 alone", 1, 0}, {"B", 1, 0}}};
/* clang-format on */
