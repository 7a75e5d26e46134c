#include "sampling.h"

#include <string.h>

/* The first timings of a context meet cold caches and predictors. */
enum { LOG_ENTRIES = 17, ENTRIES = 1 << LOG_ENTRIES, COLD = 2, ENOUGH = 8, MOST_PROBES = 16 };

struct entry {
  uint64_t key, timed, untimed;
  struct stretch stretch;
  double cycles, weight;
};

static struct entry contexts[ENTRIES], stretches[ENTRIES], per_instruction;
static uint64_t history, homeless;

/* The entries of both tables that are in use, which are few. */
static struct entry *used[2 * ENTRIES];
static size_t used_count;

void sampling_start(void) {
  while (used_count) memset(used[--used_count], 0, sizeof(struct entry));
  memset(&per_instruction, 0, sizeof per_instruction);
  history = homeless = 0;
}

/* Null if the table is too full. */
static struct entry *find(struct entry *table, uint64_t key) {
  uint64_t home = key * 0x9e3779b97f4a7c15 >> (64 - LOG_ENTRIES);

  for (int i = 0; i < MOST_PROBES; i++) {
    struct entry *entry = &table[(home + i) % ENTRIES];
    if (!entry->key) entry->key = key, used[used_count++] = entry;
    if (entry->key == key) return entry;
  }
  return 0;
}

static uint64_t name(struct stretch stretch) { return stretch.first << 32 ^ stretch.end; }

static struct entry *next_context(struct stretch stretch) {
  struct entry *context = find(contexts, (name(stretch) * 0xd1342543de82ef95 ^ history) | 1);
  history = history << 20 | name(stretch) * 0x9e3779b97f4a7c15 >> 44 | 1;
  history &= (1ULL << 60) - 1;
  return context;
}

static void add_timing(struct entry *entry, double cycles, double weight) {
  if (!entry) return;
  /* A cold timing counts only for want of any other. */
  if (!weight || entry->timed++ < COLD) weight = 1e-6;
  entry->cycles += weight * cycles;
  entry->weight += weight;
}

void sampling_timed(struct stretch stretch, double cycles, double weight) {
  add_timing(next_context(stretch), cycles, weight);
  add_timing(find(stretches, name(stretch)), cycles, weight);
  per_instruction.cycles += cycles;
  per_instruction.weight += (double)stretch.instructions;
}

uint64_t sampling_untimed(struct stretch stretch) {
  struct entry *context = next_context(stretch);

  if (!context) return homeless += stretch.instructions, stretch.instructions;
  if (!context->untimed++) context->stretch = stretch;
  if (context->timed >= ENOUGH) return 0;
  const struct entry *elsewhere = find(stretches, name(stretch));
  return elsewhere && elsewhere->timed >= ENOUGH ? stretch.instructions / 8 : stretch.instructions;
}

static double mean(const struct entry *entry) { return entry->cycles / entry->weight; }

double sampling_estimate(void) {
  double cycles = (double)homeless * mean(&per_instruction);

  for (size_t i = 0; i < used_count; i++) {
    const struct entry *context = used[i];
    if (!context->untimed) continue;
    const struct entry *known =
        context->timed > COLD ? context : find(stretches, name(context->stretch));
    double by_length = (double)context->stretch.instructions * mean(&per_instruction);
    cycles += (double)context->untimed * (known && known->weight ? mean(known) : by_length);
  }
  return cycles;
}
