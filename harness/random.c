#include "random.h"

#include "../library/src/base/bytes.h"
#include "secrets.h"

enum { KEY_BYTES = 32, POOL_BYTES = 768 };

/* Begins with the key for the next refill. */
static uint8_t pool[POOL_BYTES];
static size_t taken = POOL_BYTES;
unsigned long random_calls;
void (*random_replacement)(uint8_t *out, size_t bytes);

ALWAYS_INLINE void quarter_round(uint32_t x[16], int a, int b, int c, int d) {
  x[a] += x[b], x[d] = rotl32(x[d] ^ x[a], 16);
  x[c] += x[d], x[b] = rotl32(x[b] ^ x[c], 12);
  x[a] += x[b], x[d] = rotl32(x[d] ^ x[a], 8);
  x[c] += x[d], x[b] = rotl32(x[b] ^ x[c], 7);
}

static void refill(void) {
  uint32_t start[16] = {0x61707865, 0x3320646e, 0x79622d32, 0x6b206574}, x[16];
  UNROLLED_FOR (i, 0, 8) start[4 + i] = load32_le(pool + 4 * i);
  for (uint8_t *out = pool; out < pool + POOL_BYTES; out += 64, start[12]++) {
    memcpy(x, start, sizeof x);
    for (int round = 0; round < 20; round += 2) {
      UNROLLED_FOR (i, 0, 4) quarter_round(x, i, 4 + i, 8 + i, 12 + i);
      UNROLLED_FOR (i, 0, 4)
        quarter_round(x, i, 4 + (i + 1) % 4, 8 + (i + 2) % 4, 12 + (i + 3) % 4);
    }
    for (int i = 0; i < 16; i++) store32_le(out + 4 * i, x[i] + start[i]);
  }
  taken = KEY_BYTES;
}

void random_restart(uint64_t seed) {
  memset(pool, 0, KEY_BYTES);
  store64_le(pool, seed);
  refill(); /* now, and not in a call that is timed */
}

/* Weak, so that an implementation which brings its own still links. SUPERCOP declares it without a
 * result, and NIST with one that is 0 for success. */
__attribute__((weak)) int randombytes(unsigned char *out, unsigned long long bytes) {
  random_calls++;
  if (random_replacement) {
    random_replacement(out, (size_t)bytes);
    return 0;
  }
  for (unsigned long long i = 0; i < bytes; i++) {
    if (taken == POOL_BYTES) refill();
    out[i] = pool[taken++];
  }
  if (mode != MARKING_TAGS) mark_secret(out, (size_t)bytes, 0);
  return 0;
}
