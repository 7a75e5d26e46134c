/* The Cortex-A53: up to two instructions a cycle, in order. Its vector unit is two halves of 64
 * bits. An instruction that needs both must be the older of its pair. */
#include <string.h>

#include "model.h"

enum {
  ALU = 1,
  SHIFT = 2,
  MULTIPLY = 4,
  MEMORY = 8,
  BRANCHES = 16,
  HALF = 32,
  ONE_A_CYCLE = ~(ALU | HALF)
};
enum { USE_ISSUE, USE_MEMORY, USE_VECTOR };
enum { WIDTH = 2, AS_ADDRESS = -2 };

static struct {
  int64_t cycle; /* the last that something issued in, and what it took: */
  int slots, pipes, halves;
  int64_t fetched; /* in slots, of which WIDTH make a cycle */
  int64_t ready[REGISTERS], written[REGISTERS];
  uint8_t shortcut[REGISTERS]; /* the cycles that its value saves on the way to an address */
} core;

static void start(void) {
  memset(&core, 0, sizeof core);
  for (int i = 0; i < REGISTERS; i++) core.written[i] = -1;
  forget_stores();
}

/* A vector load or store needs the unit's ports as arithmetic does. */
static int halves_of(const struct op *op) {
  if (!(op->pipes & HALF)) return 0;
  return 1 + (op->bytes ? op->bytes > 8 : op->wide_results > 0);
}

static int64_t first_chance(const struct op *op, int cycles, int halves) {
  int must_lead = cycles > 1 || (halves == 2 && !op->bytes);
  int clashes = (core.pipes & op->pipes & ONE_A_CYCLE) || core.halves + halves > 2;
  return core.cycle + (core.slots == WIDTH || (core.slots && (must_lead || clashes)));
}

static void wait_for_operands(struct wait *wait, const struct op *op) {
  for (int i = 0; i < op->read_count; i++) {
    struct operand read = op->reads[i];
    int sooner = read.when == AS_ADDRESS ? core.shortcut[read.reg] : 0;
    wait_for(wait, core.ready[read.reg] - read.when - sooner, OPERAND, read.reg);
  }
  /* Two results for one register do not come from one cycle. */
  for (int i = 0; i < op->write_count; i++)
    if (op->writes[i].reg != FLAGS)
      wait_for(wait, core.written[op->writes[i].reg] + 1, OPERAND, op->writes[i].reg);
}

/* An instruction of several cycles has no partner in any of them. */
static void occupy(int64_t issue, int cycles, int pipes, int halves) {
  if (issue > core.cycle) core.slots = core.pipes = core.halves = 0;
  core.cycle = issue + cycles - 1;
  core.slots = cycles > 1 ? WIDTH : core.slots + 1;
  core.pipes |= pipes;
  core.halves += halves;
  cortex_a53.resources[USE_ISSUE].used += cycles > 1 ? WIDTH * cycles : 1;
  if (pipes & MEMORY) cortex_a53.resources[USE_MEMORY].used += cycles;
  cortex_a53.resources[USE_VECTOR].used += halves * cycles;
}

static void step(struct op *op, uint64_t address) {
  /* The cache gives 8 aligned bytes a cycle, and takes a store that stays within a line. */
  int straddles = address && (op->is_store ? pieces(address, op->bytes, 6) > 1
                                           : pieces(address, op->bytes, 3) > (op->bytes + 7) / 8);
  int cycles = op->cycles + straddles, halves = halves_of(op);
  int64_t chance = first_chance(op, cycles, halves);
  struct wait wait = {chance, PIPE, NO_REGISTER};
  int missed = fetch_delay(op);

  core.fetched = later(core.fetched, WIDTH * (chance - settings.fetch_ahead_cycles));
  core.fetched += WIDTH * missed;
  wait_for(&wait, core.fetched++ / WIDTH, missed ? CODE_MISS : BRANCH, NO_REGISTER);
  wait_for_operands(&wait, op);
  if (address && !op->is_store)
    wait_for(&wait, last_store(address, op->bytes), FORWARDING, NO_REGISTER);
  if (address) wait_for(&wait, wait.until + access_delay(op, address), DATA_MISS, NO_REGISTER);

  int64_t issue = wait.until;
  blame(op, &wait, (double)(issue - chance));
  /* The slot that it leaves empty, because it cannot be the second of a pair. */
  if (core.slots == 1 && issue == chance && chance > core.cycle) op->stalls[PIPE] += 1.0 / WIDTH;
  occupy(issue, cycles, op->pipes, halves);
  for (int i = 0; i < op->write_count; i++) {
    uint8_t reg = op->writes[i].reg;
    core.ready[reg] = issue + op->writes[i].when + straddles;
    core.written[reg] = issue;
    core.shortcut[reg] = op->bytes >= 8 * op->write_count;
  }
  if (op->updates != NO_REGISTER)
    core.ready[op->updates] = issue + 1, core.shortcut[op->updates] = 2;
  if (address && op->is_store)
    note_store(address, op->bytes, core.cycle + settings.store_to_load_cycles);
}

static void branched(struct op *op, int taken, enum prediction prediction) {
  (void)op;
  if (prediction != PREDICTED)
    core.fetched = WIDTH * (core.cycle + 1 + settings.mispredict_cycles);
  else if (taken)
    core.fetched = WIDTH * ((core.fetched - 1) / WIDTH + settings.taken_branch_cycles);
}

static int64_t end(void) { return core.cycle + 1; }
static double now(void) { return (double)end(); }

struct pipeline cortex_a53 = {
    start, step, branched,
    now,   end,  .resources = {{"issue", WIDTH, 0}, {"memory", 1, 0}, {"vector unit", 2, 0}}};
