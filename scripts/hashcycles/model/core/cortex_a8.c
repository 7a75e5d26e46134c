/* The Cortex-A8: two in-order stages that each issue up to two instructions a cycle. Every
 * instruction passes the integer stage; a NEON one then waits in a queue for the NEON stage. */
#include <string.h>

#include "model.h"

enum {
  ALU = 1,
  MEMORY = 2,
  MULTIPLY = 4,
  ARITHMETIC = 8,
  PERMUTE = 16,
  NEON = ARITHMETIC | PERMUTE
};
enum { USE_ISSUE, USE_MEMORY, USE_ARITHMETIC, USE_PERMUTE };
enum { MOST_QUEUED = 64, WRITE_BACK = 2 };
enum { LONG_AGO = 2 }; /* No rule needs an operand so many cycles before issue. */

/* The last cycle that something issued in, and what did. */
struct stage {
  int64_t cycle;
  int taken, pipes;
};

static struct {
  struct stage integer, neon;
  int64_t ready[REGISTERS], written[REGISTERS], left_queue[MOST_QUEUED];
  int oldest;
} core;

static void start(void) {
  memset(&core, 0, sizeof core);
  core.neon.cycle = -1;
  for (int i = 0; i < REGISTERS; i++) core.written[i] = -1;
  forget_stores();
}

static int64_t first_chance(const struct stage *stage, int clashes) {
  return stage->cycle + (stage->taken == 2 || (stage->pipes & clashes));
}

/* An instruction of several cycles can have a partner in its last. */
static void occupy(struct stage *stage, int64_t issue, int cycles, int pipes) {
  if (issue > stage->cycle || cycles > 1) *stage = (struct stage){issue + cycles - 1, 0, 0};
  stage->taken++;
  stage->pipes |= pipes;
}

static void wait_for_operands(struct wait *wait, const struct op *op, int vectors) {
  for (int i = 0; i < op->read_count; i++)
    if ((op->reads[i].reg >= VECTOR) == vectors)
      wait_for(wait, core.ready[op->reads[i].reg] - op->reads[i].when, OPERAND, op->reads[i].reg);
  /* Two results for one register must come in order, and not from one cycle. */
  for (int i = 0; i < op->write_count; i++) {
    uint8_t reg = op->writes[i].reg;
    if ((reg >= VECTOR) != vectors || reg == FLAGS) continue;
    wait_for(wait, core.written[reg] + 1, OPERAND, reg);
    if (vectors) wait_for(wait, core.ready[reg] - op->writes[i].when, OPERAND, reg);
  }
}

static void write_results(const struct op *op, int64_t issue) {
  for (int i = 0; i < op->write_count; i++) {
    core.ready[op->writes[i].reg] = issue + op->writes[i].when;
    if ((op->writes[i].reg >= VECTOR) == !!(op->pipes & NEON))
      core.written[op->writes[i].reg] = issue;
  }
}

/* The clock is that of the stage that is further on. Only a stall that holds it back is blamed. */
static int64_t end(void) { return later(core.integer.cycle, core.neon.cycle) + 1; }

static int64_t issue_after(struct op *op, const struct wait *wait, int64_t chance) {
  blame(op, wait, (double)(wait->until - later(chance, end() - 1)));
  return wait->until;
}

static int64_t pass_integer_stage(struct op *op, uint64_t address) {
  int is_neon = op->pipes & NEON, pipes = is_neon ? (op->bytes ? MEMORY : ALU) : op->pipes;
  int cycles = is_neon && !op->bytes ? 1 : op->cycles;
  /* A multiplication or an instruction of several cycles must be the older of a pair. */
  int clashes = pipes == MULTIPLY || cycles > 1 ? ~0 : pipes & MEMORY;
  int64_t chance = first_chance(&core.integer, clashes);
  struct wait wait = {chance, PIPE, NO_REGISTER};

  wait_for(&wait, chance + fetch_delay(op), CODE_MISS, NO_REGISTER);
  wait_for_operands(&wait, op, 0);
  if (is_neon) wait_for(&wait, core.left_queue[core.oldest], QUEUE, NO_REGISTER);
  if (address && !is_neon && !op->is_store)
    wait_for(&wait, last_store(address, op->bytes), FORWARDING, NO_REGISTER);
  if (address) wait_for(&wait, wait.until + access_delay(op, address), DATA_MISS, NO_REGISTER);

  int64_t issue = issue_after(op, &wait, chance);
  occupy(&core.integer, issue, cycles, pipes);
  if (op->updates != NO_REGISTER) core.ready[op->updates] = issue + WRITE_BACK;
  cortex_a8.resources[USE_ISSUE].used += 2 * cycles - 1;
  if (pipes == MEMORY) cortex_a8.resources[USE_MEMORY].used += cycles;
  return issue;
}

static int64_t pass_neon_stage(struct op *op, int64_t queued) {
  int64_t chance = later(queued, first_chance(&core.neon, op->pipes));
  struct wait wait = {chance, PIPE, NO_REGISTER};

  wait_for_operands(&wait, op, 1);
  int64_t issue = issue_after(op, &wait, chance);
  occupy(&core.neon, issue, op->cycles, op->pipes);
  core.left_queue[core.oldest] = issue;
  core.oldest = core.oldest + 1 < settings.queue_entries ? core.oldest + 1 : 0;
  cortex_a8.resources[op->pipes == ARITHMETIC ? USE_ARITHMETIC : USE_PERMUTE].used += op->cycles;
  return issue;
}

static void step(struct op *op, uint64_t address) {
  int64_t issue = pass_integer_stage(op, address);

  if (op->pipes & NEON) issue = pass_neon_stage(op, issue);
  write_results(op, issue);
  if (address && op->is_store)
    note_store(address, op->bytes, op->pipes & NEON ? issue + settings.store_to_load_cycles : 0);
}

static void branched(struct op *op, int taken, enum prediction prediction) {
  int64_t before = end();

  if (taken || prediction != PREDICTED) core.integer.taken = 2;
  if (prediction != PREDICTED) core.integer.cycle += settings.mispredict_cycles;
  op->stalls[BRANCH] += (double)(end() - before);
}

static double now(void) { return (double)end(); }

static void shift(int64_t *times, int count, int64_t from, int64_t to) {
  for (int i = 0; i < count; i++) times[i] = to + later(times[i] - from, -LONG_AGO);
}

static int64_t rebase(int64_t origin) {
  int64_t old = core.integer.cycle;

  core.integer.cycle = origin, shift(&core.neon.cycle, 1, old, origin);
  shift(core.ready, REGISTERS, old, origin), shift(core.written, REGISTERS, old, origin);
  shift(core.left_queue, settings.queue_entries, old, origin);
  return old;
}

struct pipeline cortex_a8 = {start,
                             step,
                             branched,
                             now,
                             end,
                             {{"issue", 2, 0},
                              {"memory", 1, 0},
                              {"NEON arithmetic", 1, 0},
                              {"NEON permute and memory", 1, 0}},
                             rebase,
                             &core,
                             sizeof core};
