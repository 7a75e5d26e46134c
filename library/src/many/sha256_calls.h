/* SPDX-License-Identifier: MIT */
/* SHA-256's call for many messages and hashcycles_sha256_pairs, which choose among its routes.
 *
 * It comes after the engines of sha2.h.
 */
#ifndef MANY_SHA256_CALLS_H
#define MANY_SHA256_CALLS_H

#include "sha256_alike.h"

/* These take the messages of 64 bytes that are too few for lanes. */
#if defined(UNIT_REGISTERS)
ALWAYS_INLINE void pairs_in_streams(uint8_t *out, const uint8_t *const *in, int streams) {
  sha256_state state[MOST_STREAMS];
  EACH_STREAM (i) state[i] = sha256_iv;
  unit_blocks(state, in, 1, streams, 1);
  UNROLLED_FOR (i, 0, 2 * MOST_STREAMS)
    if (i < 2 * streams) vec_store_be(out + 16 * i, vec_load(state[i / 2].word + 4 * (i % 2)));
}

NEVER_INLINE void three_pairs(uint8_t *out, const uint8_t *first, const uint8_t *second,
                              const uint8_t *third) {
  pairs_in_streams(out, (const uint8_t *[]){first, second, third}, 3);
}

NEVER_INLINE void two_pairs(uint8_t *out, const uint8_t *first, const uint8_t *second) {
  pairs_in_streams(out, (const uint8_t *[]){first, second}, 2);
}

NEVER_INLINE void one_pair(uint8_t *out, const uint8_t *in) { pairs_in_streams(out, &in, 1); }
#elif defined(MOST_LANES)
#define one_pair(out, in) hashcycles_crypto_hash_sha256(out, in, SHA256_BLOCK_BYTES)
#else
#include "../sha256/round_scalar.h"

NEVER_INLINE void one_pair(uint8_t *out, const uint8_t *in) {
  sha256_state state = sha256_iv;
  single_blocks(&state, in, 1);
  sha256_finish64(out, &state);
}
#endif

#if defined(UNIT_REGISTERS)
#define FEWEST_PAIRS_IN_LANES fewest_in_four(SHA256_BLOCK_BYTES)
STATIC_ASSERT(streams_take_the_rest, FEWEST_PAIRS_IN_LANES <= MOST_STREAMS + 1);
#else
#define FEWEST_PAIRS_IN_LANES 3
#endif

/* Hashes those from number `i` on, which lanes have left. */
ALWAYS_INLINE int last_pairs(alike m, size_t i) {
#if defined(UNIT_REGISTERS)
  size_t left = m.count - i;
  if (!left) return 0;
  uint8_t *out = m.out + SHA256_DIGEST_BYTES * i;
  if (left == 1)
    one_pair(out, message_at(&m, i));
  else if (left == 2)
    two_pairs(out, message_at(&m, i), message_at(&m, i + 1));
  else if (FEWEST_PAIRS_IN_LANES > 3)
    three_pairs(out, message_at(&m, i), message_at(&m, i + 1), message_at(&m, i + 2));
#else
  for (; i < m.count; i++) one_pair(m.out + SHA256_DIGEST_BYTES * i, message_at(&m, i));
#endif
  return 0;
}

NEVER_INLINE int pairs_in_lanes(const alike *m) { return last_pairs(*m, hash_alike(m)); }

ALWAYS_INLINE int hash_pairs(alike m) {
  if (m.count < FEWEST_PAIRS_IN_LANES) return last_pairs(m, 0);
  const alike in_memory = m;
  return pairs_in_lanes(&in_memory);
}

static int own_sha256_pairs(uint8_t *digests, const uint8_t *blocks, size_t count) {
  return hash_pairs((alike){digests, 0, blocks, SHA256_BLOCK_BYTES, count});
}

static const variant sha256_variant = {sha256_iv.word, LARGEST_BLOCK, SHA256_DIGEST_BYTES,
                                       hashcycles_crypto_hash_sha256};

NEVER_INLINE int alike_or_many(uint8_t *out, const uint8_t *const in[], const size_t inlen[],
                               size_t count) {
  size_t same = 1;
  while (same < count && inlen[same] == *inlen) same++;
  if (same == count) {
    const alike m = {out, in, 0, *inlen, count};
    if (m.inlen == SHA256_BLOCK_BYTES) return hash_pairs(m);
    size_t done = hash_alike(&m);
    out += SHA256_DIGEST_BYTES * done, in += done, inlen += done, count -= done;
  }
  return hash_many(&sha256_variant, out, in, inlen, count);
}

static int own_sha256_many(uint8_t *out, const uint8_t *const in[], const size_t inlen[],
                           size_t count) {
#if defined(SHORTEST_JOB)
  /* Beside so little work, even looking for a better route would show. */
  queue q = {&sha256_variant, out, in, inlen, count};
  if (count == 1 && *inlen == SHA256_BLOCK_BYTES) return one_pair(out, *in), 0;
  if (count < 2 ||
      (count == 2 && *inlen != SHA256_BLOCK_BYTES && smaller(inlen[0], inlen[1]) < SHORTEST_JOB) ||
      (count == 3 && (inlen[0] | inlen[1] | inlen[2]) < SHA256_BLOCK_BYTES &&
       fewest_in_four(0) > 3))
    return hash_each_alone(&q), 0;
#endif
  return alike_or_many(out, in, inlen, count);
}

#endif
