/* The shadow of the memory. A page has one only once it has held a secret. */
#include <stdlib.h>
#include <string.h>

#include "follower.h"

static uint8_t *pages[PAGES];
static uint32_t used[PAGES];
static int used_count;

static uint64_t low_bytes(int bytes) { return ~0ULL >> (64 - 8 * bytes); }

static uint8_t *new_page(uint32_t number) {
  uint8_t *page = calloc(1, PAGE_BYTES + sizeof(uint64_t)); /* so that whole words can be copied */
  if (!page) abort();
  used[used_count++] = number;
  return page;
}

uint64_t shadow_load(uint32_t address, int bytes) {
  const uint8_t *page = pages[address >> PAGE_BITS];
  uint32_t at = address % PAGE_BYTES;
  uint64_t word;

  if (at + bytes > PAGE_BYTES)
    return shadow_load(address, 1) | shadow_load(address + 1, bytes - 1) << 8;
  if (!page) return 0;
  memcpy(&word, page + at, sizeof word);
  return word & low_bytes(bytes);
}

void shadow_store(uint32_t address, int bytes, uint64_t shadow) {
  uint8_t **page = &pages[address >> PAGE_BITS];
  uint32_t at = address % PAGE_BYTES;

  if (at + bytes > PAGE_BYTES) {
    shadow_store(address, 1, shadow), shadow_store(address + 1, bytes - 1, shadow >> 8);
    return;
  }
  if (!*page && !shadow) return;
  if (!*page) *page = new_page(address >> PAGE_BITS);
  if (bytes == 8)
    memcpy(*page + at, &shadow, 8);
  else if (bytes == 4)
    memcpy(*page + at, &shadow, 4);
  else
    for (int i = 0; i < bytes; i++) (*page)[at + i] = (uint8_t)(shadow >> 8 * i);
}

void shadow_fill(uint32_t address, uint32_t bytes, int is_secret) {
  for (uint32_t i = 0; i < bytes; i++) shadow_store(address + i, 1, is_secret ? 0xff : 0);
}

void shadow_clear(void) {
  for (int i = 0; i < used_count; i++) memset(pages[used[i]], 0, PAGE_BYTES);
}
