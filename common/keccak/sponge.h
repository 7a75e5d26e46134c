/* The sponge of FIPS 202, section 4, on a keccak_permute, which is included first. KECCAK_RATE is
 * in bytes, and KECCAK_PAD is the first byte after the message. */
#include <stddef.h>

#include "../base/bytes.h"

/* All zero at the start. */
typedef struct {
  uint64_t state[25];
  unsigned filled;
} sponge;

ALWAYS_INLINE void sponge_xor_byte(sponge *s, unsigned at, uint8_t byte) {
  s->state[at / 8] ^= (uint64_t)byte << 8 * (at % 8);
}

static void sponge_absorb(sponge *s, const uint8_t *in, size_t bytes) {
  while (bytes) {
    unsigned taken = 1;
    if (s->filled == 0 && bytes >= KECCAK_RATE) {
      UNROLLED_FOR (i, 0, KECCAK_RATE / 8) s->state[i] ^= load64_le(in + 8 * i);
      taken = KECCAK_RATE;
    } else if (s->filled % 8 == 0 && bytes >= 8) {
      s->state[s->filled / 8] ^= load64_le(in);
      taken = 8;
    } else {
      sponge_xor_byte(s, s->filled, *in);
    }
    in += taken, bytes -= taken, s->filled += taken;
    if (s->filled == KECCAK_RATE) keccak_permute(s->state), s->filled = 0;
  }
}

/* bytes <= KECCAK_RATE */
static void sponge_finish(sponge *s, uint8_t *out, size_t bytes) {
  size_t at = 0;
  sponge_xor_byte(s, s->filled, KECCAK_PAD);
  sponge_xor_byte(s, KECCAK_RATE - 1, 0x80);
  keccak_permute(s->state);
  for (; at + 8 <= bytes; at += 8) store64_le(out + at, s->state[at / 8]);
  for (; at < bytes; at++) out[at] = (uint8_t)(s->state[at / 8] >> 8 * (at % 8));
}