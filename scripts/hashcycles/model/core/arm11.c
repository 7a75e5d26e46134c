/* The ARM11: one instruction a cycle, with a load-store unit that works on in the background. */
#include <string.h>

#include "model.h"

enum { ISSUE, MEMORY };
enum { CORE_REGISTERS = 16 };

static struct {
  int64_t next, memory_free, ready[REGISTERS], locked[REGISTERS];
} core;

static void start(void) { memset(&core, 0, sizeof core); }

static void stall(struct op *op, enum cause cause, int64_t cycles) {
  op->stalls[cause] += (double)cycles;
  core.next += cycles;
}

static void step(struct op *op, uint64_t address) {
  stall(op, CODE_MISS, fetch_delay(op));
  struct wait wait = {core.next, PIPE, NO_REGISTER};

  for (int i = 0; i < op->read_count; i++)
    wait_for(&wait, core.ready[op->reads[i].reg] - op->reads[i].when, OPERAND, op->reads[i].reg);
  for (int i = 0; i < op->write_count; i++)
    wait_for(&wait, core.locked[op->writes[i].reg], STORE_LOCK, op->writes[i].reg);
  if (address) wait_for(&wait, core.memory_free - (op->cycles - 1), PIPE, NO_REGISTER);
  blame(op, &wait, (double)(wait.until - core.next));
  core.next = wait.until;
  if (address) stall(op, DATA_MISS, access_delay(op, address));

  int64_t issue = core.next;
  int transfers = address ? pieces(address, op->bytes, 3) : 0, is_multiple = op->bytes > 4;
  core.next += op->cycles;
  if (address) core.memory_free = core.next - 1 + transfers;
  arm11.resources[ISSUE].used += op->cycles;
  arm11.resources[MEMORY].used += transfers;

  for (int i = 0; i < op->write_count; i++) {
    int behind = !address ? 0 : is_multiple ? pieces(address, 4 * i + 4, 3) - 1 : transfers - 1;
    core.ready[op->writes[i].reg] = issue + op->writes[i].when + behind;
  }
  if (op->updates != NO_REGISTER) core.ready[op->updates] = core.next;
  /* The stored registers are the last that it reads, but for a condition. */
  const struct operand *past = op->reads + op->read_count - !!op->condition;
  if (address && op->is_store && is_multiple && past[-1].reg < CORE_REGISTERS) {
    const struct operand *stored = past - op->bytes / 4;
    for (int i = 0; i < op->bytes / 4; i++) core.locked[stored[i].reg] = issue + 1 + (i + 1) / 2;
  }
}

static void branched(struct op *op, int taken, enum prediction prediction) {
  int cycles = prediction == MISPREDICTED || (taken && op->branch == INDIRECT)
                   ? settings.mispredict_cycles
               : taken && op->branch == RETURN ? settings.return_cycles
               : prediction == FIRST_SIGHT     ? settings.first_sight_cycles
                                               : 1;
  if (taken && op->bytes) stall(op, PIPE, later(core.memory_free - core.next, 0));
  stall(op, BRANCH, cycles - 1);
}

static double now(void) { return (double)core.next; }
static int64_t end(void) { return core.next; }

struct pipeline arm11 = {start, step, branched,
                         now,   end,  .resources = {{"issue", 1, 0}, {"memory", 1, 0}}};
