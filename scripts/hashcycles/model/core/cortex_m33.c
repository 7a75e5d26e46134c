/* The Cortex-M33 at zero wait states: in order, with results that may come a cycle late, and a few
 * pairs of 16-bit instructions in one cycle. rules/m33.py has the sources. */
#include <string.h>

#include "model.h"

enum kind { COMPUTE, TRANSFER, JUMP, IF_THEN, NOP, FLOAT, FUSED };
enum { ISSUE, MEMORY };

static struct {
  int64_t now, ready[REGISTERS], float_unit_free;
  const struct op *partner; /* the last, if another may still join it */
} core;

static void start(void) { memset(&core, 0, sizeof core); }

static int is(const struct op *op, enum kind kind) { return op->pipes == 1 << kind; }

static void stall(struct op *op, enum cause cause, int cycles) {
  blame(op, &(struct wait){0, (uint8_t)cause, NO_REGISTER}, cycles);
  core.now += cycles;
}

static int joins_partner(const struct op *op) {
  return core.partner && op->size == 2 && (is(op, JUMP) || is(op, IF_THEN) || is(op, NOP));
}

static void step(struct op *op, uint64_t address) {
  int joins = joins_partner(op), uses_float_unit = is(op, FLOAT) || is(op, FUSED);
  int has_failed = op->bytes && !address, cycles = has_failed ? 1 : op->cycles;
  struct wait wait = {core.now - joins, OPERAND, NO_REGISTER};

  for (int i = 0; i < op->read_count && !has_failed; i++)
    wait_for(&wait, core.ready[op->reads[i].reg] - op->reads[i].when, OPERAND, op->reads[i].reg);
  if (uses_float_unit) wait_for(&wait, core.float_unit_free, PIPE, NO_REGISTER);
  blame(op, &wait, (double)(wait.until - core.now));
  joins = wait.until < core.now;
  core.now = wait.until + cycles;

  for (int i = 0; i < op->write_count && !has_failed; i++)
    core.ready[op->writes[i].reg] = wait.until + op->writes[i].when;
  if (is(op, FUSED)) core.float_unit_free = wait.until + 3;
  if (address && op->bytes <= 4 && address % op->bytes) stall(op, PIPE, 1);
  core.partner = op->size == 2 && !joins && !is(op, IF_THEN) && !op->branch ? op : 0;
  cortex_m33.resources[ISSUE].used += cycles - joins;
  cortex_m33.resources[MEMORY].used += address ? (op->bytes + 3) / 4 : 0;
}

/* A branch may issue before its flags are known, but it is taken only once they are. */
static void branched(struct op *op, int taken, enum prediction prediction) {
  (void)prediction;
  if (!taken) return;
  if (op->condition && core.ready[FLAGS] >= core.now) stall(op, BRANCH, 1);
  stall(op, BRANCH, is(op, JUMP) ? settings.taken_branch_cycles - 1 : settings.return_cycles);
}

static double now(void) { return (double)core.now; }
static int64_t end(void) { return core.now; }

struct pipeline cortex_m33 = {start, step, branched,
                              now,   end,  .resources = {{"issue", 1, 0}, {"memory", 1, 0}}};
