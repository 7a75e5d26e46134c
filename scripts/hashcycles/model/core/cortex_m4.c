/* The Cortex-M4 at zero wait states: one instruction at a time, but for neighbouring transfers,
 * which overlap. rules/m4.py has the sources. */
#include <string.h>

#include "model.h"

enum kind { COMPUTE, LOAD, STORE, BLOCK, IF_THEN, NOP };
enum { ISSUE, MEMORY };
enum { RAM_START = 0x20000000 };

static struct {
  int64_t now;
  const struct op *last; /* null after a taken branch */
  int has_transferred;   /* which the last has not, if its condition failed */
} core;

static void start(void) {
  static const struct op first;
  core.now = core.has_transferred = 0;
  core.last = &first;
}

static int is(const struct op *op, enum kind kind) { return op && op->pipes == 1 << kind; }
static int follows(enum kind kind) { return is(core.last, kind) && core.has_transferred; }

static void stall(struct op *op, enum cause cause, uint8_t reg, int cycles) {
  blame(op, &(struct wait){0, (uint8_t)cause, reg}, cycles);
  core.now += cycles;
}

static uint8_t fresh_address(const struct op *op) {
  for (int i = 0; core.last && i < core.last->write_count; i++) {
    uint8_t reg = core.last->writes[i].reg;
    if (reg == op->base || reg == op->index) return reg;
  }
  return NO_REGISTER;
}

static int overlaps_a_load(const struct op *op) {
  return is(op, LOAD) && follows(LOAD) && fresh_address(op) == NO_REGISTER;
}

static void transfer(struct op *op, uint64_t address) {
  uint8_t fresh = fresh_address(op);

  if (is(op, LOAD)) {
    stall(op, PIPE, NO_REGISTER, !overlaps_a_load(op) + follows(STORE));
  } else if (op->index != NO_REGISTER) {
    stall(op, PIPE, NO_REGISTER, !follows(LOAD));
  } else if (follows(LOAD) && fresh == NO_REGISTER) {
    core.now--;
  }
  if (fresh != NO_REGISTER && !follows(LOAD)) stall(op, OPERAND, fresh, 1);
  if (address % op->bytes) stall(op, PIPE, NO_REGISTER, op->bytes == 4 && address % 2 ? 2 : 1);
}

static void step(struct op *op, uint64_t address) {
  int is_folded =
      is(op, IF_THEN) ? core.last && core.last->size == 2 : is(op, NOP) && follows(LOAD);
  int cycles = is_folded ? 0 : op->bytes && !address ? 1 : op->cycles;

  if (!core.last && op->size == 4 && op->address % 4) stall(op, BRANCH, NO_REGISTER, 1);
  core.now += cycles;
  if (address >= RAM_START && !op->is_store && !overlaps_a_load(op))
    stall(op, PIPE, NO_REGISTER, settings.slow_ram_cycles);
  if (address && (is(op, LOAD) || is(op, STORE))) transfer(op, address);
  cortex_m4.resources[ISSUE].used += is(op, STORE) ? 0 : cycles; /* It may follow a load. */
  cortex_m4.resources[MEMORY].used += address ? (op->bytes + 3) / 4 : 0;
  core.last = op, core.has_transferred = address != 0;
}

static void branched(struct op *op, int taken, enum prediction prediction) {
  (void)prediction;
  if (!taken) return;
  stall(op, BRANCH, NO_REGISTER,
        op->branch == DIRECT ? settings.taken_branch_cycles - 1 : settings.return_cycles - 1);
  core.last = 0;
}

static double now(void) { return (double)core.now; }
static int64_t end(void) { return core.now; }

struct pipeline cortex_m4 = {start, step, branched,
                             now,   end,  .resources = {{"issue", 1, 0}, {"memory", 1, 0}}};
