/* SPDX-License-Identifier: MIT */
/* What the public calls of KT128 and TurboSHAKE128, or of their twins, do in each back end. */
#include <hashcycles/k12.h>

#define TREE k12_stream
#define TREE_UPDATE k12_update
#define ROOM_TO_GATHER HASHCYCLES_GATHERED_BYTES
#include "../hashes/gathering.h"
#include "threads.h"

/* TurboSHAKE is the final node alone, and its state ends before the block. */
typedef struct {
  uint8_t domain; /* That of TurboSHAKE, or 0 for the tree hash. */
  gathering g;
} either_stream;

/* Inlined, this would make each short piece of the tree hash pay for its frame. */
NEVER_INLINE void update_final_node(either_stream *s, const uint8_t *in, size_t bytes) {
  turboshake_update(&s->g.tree.final, in, bytes);
}

ALWAYS_INLINE void either_update(either_stream *s, const uint8_t *in, size_t bytes) {
  s->domain ? update_final_node(s, in, bytes) : gather(&s->g, in, bytes);
}

ALWAYS_INLINE void either_end(either_stream *s) {
  s->domain ? turboshake_pad(&s->g.tree.final, s->domain) : k12_finish(passed_on(&s->g), 0, 0);
}

#define STREAM either_stream
#define UPDATE either_update
#define END_MESSAGE either_end
#define SQUEEZE(stream, out, bytes) k12_squeeze(&(stream)->g.tree, out, bytes)
#define TAKE_READY(stream, out, bytes) turboshake_take_ready(&(stream)->g.tree.final, out, bytes)
#define FINAL_BYTES KECCAK_RATE
#define BLOCK_AT_THE_END stream.g
#include "../hashes/phases.h"

STATIC_ASSERT(turboshake_fits, FIXED_BYTES <= sizeof(hashcycles_crypto_hash_turboshake128_state));

static int own_hash(uint8_t *out, const uint8_t *in, unsigned long long inlen) {
  k12(out, in, (size_t)inlen);
  return 0;
}

static int own_xof(uint8_t *out, size_t outlen, const uint8_t *in, size_t inlen) {
  uint8_t block[KECCAK_RATE];
  if (outlen - 1 < KECCAK_RATE && inlen < KECCAK_RATE - 1)
    k12_of_one_block(block, in, inlen), memcpy(out, block, outlen);
  else
    k12_xof(out, outlen, in, inlen);
  return 0;
}

static int own_init(void *state) {
  either_stream *s = begun(state);
  k12_init(start_gathering(&s->g)), s->domain = 0;
  return 0;
}

static int own_update_on_threads(void *state, const uint8_t *in, size_t inlen,
                                 const hashcycles_threads *threads) {
  hashing *h = state;
  if (!threads || inlen < LEAST_TO_SHARE || h->phase != ABSORBING)
    return own_update(state, in, inlen);
  gather_on_threads(&h->stream.g, in, inlen, threads);
  return 0;
}

static int own_customize(void *state, const uint8_t *custom, size_t customlen) {
  hashing *h = state;
  if (h->phase != ABSORBING || h->stream.domain) return HASHCYCLES_REFUSED;
  k12_finish(passed_on(&h->stream.g), custom, customlen);
  h->phase = ENDED;
  return 0;
}

enum { USUAL_DOMAIN = 0x1f };

static int own_turbo_xof(uint8_t *out, size_t outlen, const uint8_t *in, size_t inlen) {
  turboshake_whole(out, outlen, in, inlen, USUAL_DOMAIN);
  return 0;
}

static int own_turbo_hash(uint8_t *out, const uint8_t *in, unsigned long long inlen) {
  return own_turbo_xof(out, KECCAK_RATE, in, (size_t)inlen);
}

static int own_init_with(void *state, unsigned domain) {
  if (domain < 0x01 || domain > 0x7f) return refuse_init(state);
  either_stream *s = begun(state);
  turboshake_init(&start_gathering(&s->g)->final), s->domain = (uint8_t)domain;
  return 0;
}

static int own_turbo_init(void *state) { return own_init_with(state, USUAL_DOMAIN); }
