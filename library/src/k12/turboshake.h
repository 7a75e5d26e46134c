/* SPDX-License-Identifier: MIT */
/* TurboSHAKE (RFC 9861, section 2): turboshake_init, any number of calls of turboshake_update,
 * turboshake_pad with the domain's byte, and any number of calls of turboshake_squeeze.
 *
 * It comes after one of keccak/absorb_*.
 *
 * Parameters:
 *   KECCAK_RATE    168 for TurboSHAKE128, or 136 for TurboSHAKE256.
 *   KECCAK_ROUNDS  12. With 24 rounds and their rates, it computes SHA-3 and SHAKE.
 */
#ifndef K12_TURBOSHAKE_H
#define K12_TURBOSHAKE_H

#include "../base/bytes.h"

#if !defined(KECCAK_EMPTY)
#define KECCAK_EMPTY {0}
#endif

#if defined(KECCAK_IS_PLAIN) && defined(LITTLE_ENDIAN_WORDS)
#define STATE_IS_OUTPUT 1
#else
#define STATE_IS_OUTPUT 0
#endif

typedef struct {
  uint64_t state[25];
  uint8_t block[KECCAK_RATE];
  size_t at; /* The bytes that wait in the block, or that have been squeezed from the state. */
} turboshake;

/* Assigning a structure lets the compiler write zeros, where copying would need a table of them. */
ALWAYS_INLINE void turboshake_init(turboshake *s) {
  struct whole {
    uint64_t lane[25];
  };
  *(struct whole *)s->state = (struct whole){KECCAK_EMPTY};
  s->at = 0;
}

static void turboshake_update(turboshake *s, const uint8_t *in, size_t bytes) {
  while (bytes) {
    size_t taken = smaller(bytes, KECCAK_RATE - s->at);
    if (taken == KECCAK_RATE) {
      size_t blocks = bytes / KECCAK_RATE;
      keccak_absorb(s->state, in, blocks);
      taken = blocks * KECCAK_RATE;
    } else {
      memcpy(s->block + s->at, in, taken);
      s->at += taken;
      if (s->at == KECCAK_RATE) keccak_absorb(s->state, s->block, 1), s->at = 0;
    }
    in += taken, bytes -= taken;
  }
}

static void turboshake_pad(turboshake *s, uint8_t domain) {
  memset(s->block + s->at, 0, KECCAK_RATE - s->at);
  s->block[s->at] = domain, s->block[KECCAK_RATE - 1] |= 0x80;
  keccak_absorb(s->state, s->block, 1);
  s->at = 0;
}

static void turboshake_squeeze(turboshake *s, uint8_t *out, size_t bytes) {
  while (bytes) {
#if defined(KECCAK_HAS_SQUEEZE) && defined(HASHCYCLES_LIBRARY)
    if (s->at == KECCAK_RATE && bytes >= KECCAK_RATE) {
      keccak_squeeze(s->state, out, bytes / KECCAK_RATE);
      out += bytes - bytes % KECCAK_RATE, bytes %= KECCAK_RATE;
      continue;
    }
#endif
    if (s->at == KECCAK_RATE) {
      /* Absorbing zeros is the bare permutation. The padding's last bit is there the first time. */
      if (s->block[KECCAK_RATE - 1]) memset(s->block, 0, KECCAK_RATE);
      keccak_absorb(s->state, s->block, 1), s->at = 0;
    }
    size_t at = s->at, end = at + smaller(bytes, KECCAK_RATE - at);
    bytes -= end - at, s->at = end;
#if STATE_IS_OUTPUT
    memcpy(out, (const uint8_t *)s->state + at, end - at), out += end - at;
#else
    while (at < end)
      if (at % 8 || end - at < 8)
        *out++ = (uint8_t)(keccak_lane(s->state, at / 8) >> 8 * (at % 8)), at++;
      else
        for (; at + 8 <= end; at += 8, out += 8) store64_le(out, keccak_lane(s->state, at / 8));
#endif
  }
}

/* Squeezes only if the state holds the bytes as they are, and says whether it has. */
ALWAYS_INLINE int turboshake_take_ready(turboshake *s, uint8_t *out, size_t bytes) {
  size_t at = s->at;
  if (!STATE_IS_OUTPUT || bytes > KECCAK_RATE - at) return 0;
  s->at += bytes, copy_piece(out, (const uint8_t *)s->state + at, bytes);
  return 1;
}

ALWAYS_INLINE void turboshake_whole(uint8_t *out, size_t outlen, const uint8_t *in, size_t inlen,
                                    uint8_t domain) {
  turboshake s;
  turboshake_init(&s);
  turboshake_update(&s, in, inlen);
  turboshake_pad(&s, domain);
  turboshake_squeeze(&s, out, outlen);
}

#endif
