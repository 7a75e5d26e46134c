/* The first-level caches, and the record of recent stores. The second level always hits. */
#include <string.h>

#include "model.h"

enum { MOST_LINES = 8192, STORE_SLOTS = 1024 };

struct cache {
  uint64_t lines[MOST_LINES]; /* set by set, the most recently used first; 0 is empty */
  uint64_t last_line;
  uint32_t sets, ways, random; /* the number of sets is a power of two */
};

static struct cache code, data;
static int line_log;

static void empty(struct cache *cache, int bytes, int ways) {
  memset(cache->lines, 0, (size_t)(bytes >> line_log) * sizeof *cache->lines);
  cache->last_line = cache->random = 0;
  cache->ways = (uint32_t)ways;
  cache->sets = (uint32_t)(bytes >> line_log) / cache->ways;
}

void memory_reset(void) {
  if (!settings.line_bytes) return; /* a core without caches */
  line_log = __builtin_ctz((unsigned)settings.line_bytes);
  empty(&code, settings.code_cache_bytes, settings.code_cache_ways);
  empty(&data, settings.data_cache_bytes, settings.data_cache_ways);
}

static __attribute__((noinline)) int look_up(struct cache *cache, uint64_t line, int allocates) {
  uint64_t *set = cache->lines + (line & (cache->sets - 1)) * cache->ways;
  uint32_t way = 0;

  while (way < cache->ways - 1 && set[way] != line) way++;
  int missed = set[way] != line;
  if (missed && !allocates) return 1;
  if (missed && set[way] && settings.replaces_at_random) {
    cache->random = cache->random * 1664525 + 1013904223;
    way = (cache->random >> 16) % cache->ways;
  }
  for (; way; way--) set[way] = set[way - 1];
  cache->last_line = set[0] = line;
  return missed;
}

static inline int misses(struct cache *cache, uint64_t line, int allocates) {
  if (line == cache->last_line) return 0;
  if (cache->lines[(line & (cache->sets - 1)) * cache->ways] != line)
    return look_up(cache, line, allocates);
  cache->last_line = line;
  return 0;
}

int fetch_delay(const struct op *op) {
  return misses(&code, op->address >> line_log, 1) * settings.miss_cycles;
}

void fetch_lines(uint64_t first, uint64_t last) {
  for (uint64_t line = first >> line_log; line <= last >> line_log; line++) misses(&code, line, 1);
}

/* A store that misses waits in a write buffer, and delays nothing. */
int access_delay(const struct op *op, uint64_t address) {
  int missed = 0;
  for (uint64_t line = address >> line_log; line <= (address + op->bytes - 1) >> line_log; line++)
    missed += misses(&data, line, !op->is_store || settings.stores_allocate);
  return op->is_store ? 0 : missed * settings.miss_cycles;
}

int fetches_hit(uint64_t first, uint64_t last) {
  for (uint64_t line = first >> line_log; line <= last >> line_log; line++)
    if (misses(&code, line, 0)) return 0;
  return 1;
}

int access_hits(const struct op *op, uint64_t address) {
  for (uint64_t line = address >> line_log; line <= (address + op->bytes - 1) >> line_log; line++)
    if (misses(&data, line, 0) && (!op->is_store || settings.stores_allocate)) return 0;
  return 1;
}

static int64_t latest;
static struct {
  uint64_t word;
  int64_t when;
} stores[STORE_SLOTS];

void forget_stores(void) { memset(stores, 0, sizeof stores), latest = 0; }

int64_t latest_store(void) { return latest; }

void note_store(uint64_t address, int bytes, int64_t when) {
  latest = later(latest, when);
  for (uint64_t word = address / 4; word <= (address + bytes - 1) / 4; word++) {
    stores[word % STORE_SLOTS].word = word;
    stores[word % STORE_SLOTS].when = when;
  }
}

int64_t last_store(uint64_t address, int bytes) {
  int64_t when = 0;
  for (uint64_t word = address / 4; word <= (address + bytes - 1) / 4; word++)
    if (stores[word % STORE_SLOTS].word == word)
      when = later(when, stores[word % STORE_SLOTS].when);
  return when;
}
