/* What the parts of the timing core share. structures.py mirrors the structures that Python fills.
 * Each loaded copy of it is one model, so its state is global. */
#ifndef MODEL_H
#define MODEL_H

#include <stddef.h>
#include <stdint.h>

enum { FLAGS = 32, VECTOR = 64, REGISTERS = 96, NO_REGISTER = 255, MOST_OPERANDS = 36, PIPES = 8 };
enum branch { NO_BRANCH, DIRECT, RETURN, INDIRECT };
enum cause { OPERAND, PIPE, QUEUE, STORE_LOCK, FORWARDING, BRANCH, CODE_MISS, DATA_MISS, CAUSES };

struct operand {
  uint8_t reg;
  int8_t when; /* it is needed, or ready, so many cycles after issue */
};

/* One instruction of the program, with its rule applied. */
struct op {
  uint64_t address;
  uint8_t size, is_known, is_thumb;
  uint8_t pipes; /* a bit for each that can take it */
  uint8_t cycles, wide_results, branch, condition, region;
  uint8_t read_count, write_count, updates;

  /* Its memory access, if `bytes` is not 0: base + (index << shift) + offset. */
  uint8_t bytes, is_store, base, index, subtracts;
  int8_t shift;
  int64_t offset;

  struct operand reads[MOST_OPERANDS], writes[MOST_OPERANDS];

  /* The profile of the last call. */
  uint64_t executions;
  double spent, stalls[CAUSES];
  uint8_t waited_for;
  int64_t longest_wait;
};

/* An op with the plain ones after it, which neither access memory nor branch. They are sure to
 * follow and ask nothing of the emulator, so all are timed at once. */
struct group {
  uint32_t count, bytes; /* 0 until it has been met */
  struct group *next;    /* that of the next op, if that is plain */
  struct op *last, op;
};

/* The address is that of the first op. */
static inline void step_through(struct group *group, uint64_t address,
                                void (*step)(struct op *op, uint64_t address)) {
  const struct op *last = group->last;
  for (step(&group->op, address); &group->op != last; step(&group->op, 0)) group = group->next;
}

struct settings {
  int32_t code_cache_bytes, code_cache_ways, data_cache_bytes, data_cache_ways, line_bytes;
  int32_t replaces_at_random, stores_allocate, miss_cycles;
  int32_t history_bits, mispredict_cycles, first_sight_cycles, return_cycles;
  int32_t taken_branch_cycles, fetch_ahead_cycles;
  int32_t window_entries, queue_entries, store_to_load_cycles, unhinted_cycles, wide_result_slots;
  int32_t wide_store_cycles, slow_ram_cycles;
};

/* How much of something that limits the issue rate a call used, and how much there is each cycle.
 */
struct resource {
  const char *name;
  double per_cycle, used;
};

enum prediction { PREDICTED, FIRST_SIGHT, MISPREDICTED };

struct pipeline {
  /* Empties it, at cycle 0. */
  void (*start)(void);
  /* `address` is 0 if the op has no access, or its condition fails. */
  void (*step)(struct op *op, uint64_t address);
  /* Follows the step of each branch. */
  void (*branched)(struct op *op, int taken, enum prediction prediction);
  /* The time up to which the ops so far account for the cycles; and when the last has finished. */
  double (*now)(void);
  int64_t (*end)(void);
  struct resource resources[PIPES + 1];

  /* For replays.h, if it uses an address only by way of memory.c. This shifts all its times so that
   * their origin is the given one, evens out those too old to matter, and gives the origin that
   * they had. No op issues before the origin. */
  int64_t (*rebase)(int64_t origin);
  void *state;
  size_t state_bytes;
};

extern struct settings settings;
extern struct pipeline arm11, cortex_a8, cortex_a53, cortex_a72, cortex_a76, cortex_m4, cortex_m33;

/* memory.c. The delays are the cycles that misses add. */
void memory_reset(void);
void fetch_lines(uint64_t first, uint64_t last);
int fetch_delay(const struct op *op);
int access_delay(const struct op *op, uint64_t address);

/* Whether those would neither delay nor load a line. They count as uses up to the first miss. */
int fetches_hit(uint64_t first, uint64_t last);
int access_hits(const struct op *op, uint64_t address);

/* When the last store to these bytes had its data, as told; 0 if none did. */
void forget_stores(void);
void note_store(uint64_t address, int bytes, int64_t when);
int64_t last_store(uint64_t address, int bytes);
int64_t latest_store(void); /* of all */

/* predictor.c */
void predictor_reset(void);
void predictor_start(void);
enum prediction predict(const struct op *op, int taken, uint64_t target);

/* What an op waits for, as its constraints are applied one by one. */
struct wait {
  int64_t until;
  uint8_t cause, reg;
};

static inline void wait_for(struct wait *wait, int64_t time, enum cause cause, uint8_t reg) {
  if (time > wait->until) *wait = (struct wait){time, (uint8_t)cause, reg};
}

static inline void blame(struct op *op, const struct wait *wait, double cycles) {
  if (cycles <= 0) return;
  op->stalls[wait->cause] += cycles;
  if (wait->reg != NO_REGISTER && cycles >= op->longest_wait) {
    op->waited_for = wait->reg;
    op->longest_wait = (int64_t)cycles;
  }
}

static inline int64_t later(int64_t a, int64_t b) { return a > b ? a : b; }

/* How many aligned pieces of 2^log bytes an access touches. */
static inline int pieces(uint64_t address, int bytes, int log) {
  return (int)(((address + bytes - 1) >> log) - (address >> log)) + 1;
}

#endif
