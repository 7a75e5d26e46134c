/* A toy hash that first calls each kind of leak, here and in one file of assembly. Without LEAKS,
 * each is its sound twin, which handles the same secret. AT is where they take it from. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "crypto_declassify.h"
#include "crypto_hash.h"

#define KIND(name) __attribute__((noinline, used)) static void name(const uint8_t *secret)
#ifdef LEAKS
#define PICK(leak, twin) (leak)
#else
#define PICK(leak, twin) (twin)
#endif

static volatile uint32_t sink, three = 3;
static volatile uint8_t table[256];
static uint8_t zeros[512], copied[32];

__attribute__((noinline)) static void count(void) { sink++; }
__attribute__((noinline)) static void count_down(void) { sink--; }

KIND(branch_on_bit) {
  sink = secret[0];
  if (PICK(secret[0], three) & 4) count();
}

KIND(branch_that_is_never_taken) {
  uint32_t word;
  memcpy(&word, secret, 4), sink = word;
  if (PICK(word, three) * 0x9e3779b1 == 0xdeadbeef) count();
}

KIND(branch_on_all_ones) {
  volatile uint32_t all = 255;
  for (int i = 0; i < 64; i++) all &= secret[i];
  if (PICK(all, three)) count();
}

KIND(branch_on_equal_halves) {
  volatile uint32_t any = 0;
  for (int i = 0; i < 32; i++) any |= secret[i] ^ secret[32 + i];
  volatile uint32_t is_zero = (any - 1) >> 31;
  if (PICK(is_zero, three)) count();
}

KIND(branch_in_loop_count) {
  for (uint32_t i = PICK(secret[3] % 8, three); i; i--) sink += secret[0];
}

KIND(branch_in_c_library) {
  sink = (uint32_t)memcmp(PICK(secret, zeros), zeros + 16, three);
  sink = secret[0];
}

KIND(branch_in_tail_call) {
  sink = secret[0], memcpy(copied, secret, PICK(secret[2] % 2, 1) + three);
}

KIND(branch_on_length_of_copy) {
  void *(*volatile copy)(void *, const void *, size_t) = memcpy;
  copy(copied, secret, PICK(secret[0] % 32, three)), count();
}

KIND(branch_through_pointer) {
  volatile uintptr_t mask = -(uintptr_t)(PICK(secret[1], three) & 1);
  uintptr_t one = (uintptr_t)count, other = (uintptr_t)count_down;
  ((void (*)(void))(one ^ (mask & (one ^ other))))(), sink = secret[1];
}

KIND(branch_through_structure) {
  volatile struct {
    uint8_t hidden, open;
  } fields = {secret[2], 1};
  if (PICK(fields.hidden, fields.open) == 7) count();
}

KIND(branch_beside_declassified) {
  uint8_t copy[2];
  memcpy(copy, secret, 2), crypto_declassify(copy, 1);
  if (copy[PICK(1, 0)] > 100) count();
}

KIND(address_of_load) { sink = table[PICK(secret[0], three)] ^ secret[1]; }
KIND(address_of_store) { table[PICK(secret[7], three)] = secret[6]; }

KIND(address_through_heap) {
  volatile uint8_t *volatile own = malloc(2);
  own[0] = secret[4], own[1] = 1, own = realloc((void *)own, 999);
  sink = table[own[PICK(0, 1)]];
  for (int i = 0; i < 32; i++) own[i] = secret[i];
  free((void *)own);
}

KIND(address_beside_public_bits) {
  volatile uint32_t both = (uint32_t)secret[0] << 4 | three;
  sink = table[both & PICK(31, 15)];
}

KIND(division_of_secret) { sink = (PICK(secret[0], three) + 9) / three, sink = secret[0]; }
KIND(division_by_secret) { sink = 1000 % (PICK(secret[0], three) + 1), sink = secret[0]; }

extern void (*const assembly_kinds[])(const uint8_t *secret, const uint8_t *zeros);

int crypto_hash(unsigned char *out, const unsigned char *in, unsigned long long inlen) {
  static void (*volatile const kinds[])(const uint8_t *) = {KINDS_IN_C, 0};
  unsigned char sum[8] = {0};

  for (int i = 0; inlen == 100 && kinds[i]; i++) kinds[i](in + AT);
  for (int i = 0; inlen == 100 && assembly_kinds[i]; i++) assembly_kinds[i](in + AT, zeros);
  for (size_t i = 0; i < inlen; i++) sum[i % 8] = sum[i % 8] * 31 + in[i];
  return memcpy(out, sum, 8), 0;
}
