/* Branch prediction: a two-bit counter and a target for each branch with its recent history, and
 * for a history not seen before, one for the branch alone. The tables are large enough to be all
 * but free of the collisions that real ones have. Returns are always predicted. */
#include "model.h"

enum { LOG_ENTRIES = 14 };

static struct entry {
  uint64_t key;
  uint32_t target;
  int confidence;
  uint32_t era; /* It is empty if that is an earlier one. */
} with_history[1 << LOG_ENTRIES], alone[1 << LOG_ENTRIES];
static uint64_t history;
static uint32_t era;

void predictor_reset(void) { era++; }

void predictor_start(void) { history = 0; }

static enum prediction ask_and_teach(struct entry *table, uint64_t key, int taken,
                                     uint32_t target) {
  struct entry *entry = &table[key * 0x9e3779b97f4a7c15 >> (64 - LOG_ENTRIES)];
  int right = taken ? entry->confidence >= 2 && entry->target == target : entry->confidence < 2;
  int is_new = entry->key != key || entry->era != era;
  enum prediction prediction = is_new ? FIRST_SIGHT : right ? PREDICTED : MISPREDICTED;

  if (prediction == FIRST_SIGHT) *entry = (struct entry){key, 0, taken ? 2 : 1, era};
  entry->confidence += taken ? entry->confidence < 3 : -(entry->confidence > 0);
  if (taken) entry->target = target;
  return prediction;
}

enum prediction predict(const struct op *op, int taken, uint64_t target) {
  if (op->branch == RETURN && !op->condition) return PREDICTED;
  if (op->branch != INDIRECT) target = 0;

  uint64_t key = (history & ((1ULL << settings.history_bits) - 1)) << 26 ^ op->address;
  enum prediction plain = ask_and_teach(alone, op->address, taken, (uint32_t)target);
  enum prediction informed = ask_and_teach(with_history, key, taken, (uint32_t)target);

  history = history << 1 | (uint64_t)taken;
  if (informed != FIRST_SIGHT) return informed;
  return plain == FIRST_SIGHT && !taken ? PREDICTED : plain;
}
