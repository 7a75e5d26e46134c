/* SPDX-License-Identifier: MIT */
/* HMAC in a back end of SHA-256 or SHA-512, as hmac_request.h describes it.
 *
 * It comes after streams.h.
 *
 * Parameters:
 *   INITIAL_VALUES  Pointers to those of the family's hashes, indexed by hashcycles_sha2.
 */
#if !defined(SHA2_HMAC_CALL_H) && !HASHCYCLES_VERIFY_ONLY
#define SHA2_HMAC_CALL_H

#include "../base/secrets.h"
#include "hmac.h"
#include "hmac_request.h"

#if defined(SHA256_IN_VECTORS)
enum { HMAC_STACK = 1024 };
#else
enum { HMAC_STACK = SHA2_BITS == 256 ? 2304 : 3584 };
#endif

typedef struct {
  hashcycles_sha2 hash;
  SHA2(state) outer;
  SHA2(stream) inner;
} keyed;
STATIC_ASSERT(keyed_state_fits, sizeof(keyed) <= sizeof(hashcycles_hmac_state));

/* On the SHA instructions, two blocks side by side take little longer than one. */
NEVER_INLINE void absorb_both(SHA2(state) both[2], const uint8_t *inner, const uint8_t *outer) {
#if defined(SHA256_BLOCKS_UNIT_H)
  const uint8_t *blocks[] = {inner, outer};
  unit_blocks(both, blocks, 1, 2, 0);
#else
  SHA2(blocks)(&both[0], inner, 1), SHA2(blocks)(&both[1], outer, 1);
#endif
}

ALWAYS_INLINE void take_key(keyed *s, hashcycles_sha2 hash, const uint8_t *key, size_t keylen) {
  static const SHA2(state) *const starts[] = {INITIAL_VALUES};
  uint8_t inner[2 * WHOLE_DIGEST], outer[sizeof inner], digest[WHOLE_DIGEST];
  if (keylen > sizeof inner) {
    resume(digest, starts[hash], 0, key, keylen);
    key = digest, keylen = digest_bytes_of(hash);
  }
  SHA2(state) both[2] = {*starts[hash], *starts[hash]};
  hmac_key_block(inner, sizeof inner, key, keylen, HMAC_INNER);
  for (size_t i = 0; i < sizeof inner; i++) outer[i] = inner[i] ^ HMAC_INNER ^ HMAC_OUTER;
  absorb_both(both, inner, outer);
  s->hash = hash, s->inner.state = both[0], s->outer = both[1];
  s->inner.hashed = sizeof inner, s->inner.filled = 0;
}

NEVER_INLINE int serve(const hmac_request *r) {
  keyed own, *s = r->state ? (keyed *)r->state : &own;
  uint8_t digest[WHOLE_DIGEST];

  if (r->hash || !r->state) take_key(s, r->hash, r->key, r->keylen);
  if (!r->state || (r->taglen && !s->inner.filled)) {
    resume(digest, &s->inner.state, s->inner.hashed, r->in, r->inlen);
  } else {
    SHA2(update)(&s->inner, r->in, r->inlen);
    if (!r->taglen) return 0;
    resume(digest, &s->inner.state, s->inner.hashed, s->inner.block, s->inner.filled);
  }
  uint8_t *to = r->tag && r->taglen == WHOLE_DIGEST ? r->tag : digest;
  resume(to, &s->outer, sizeof s->inner.block, digest, digest_bytes_of(s->hash));
  if (r->tag && to == digest) memcpy(r->tag, digest, r->taglen);
  if (r->tag) return 0;
  for (size_t i = 0; i < r->taglen; i++) digest[i] ^= r->expected[i];
  return are_all_zeros(digest, r->taglen) ? 0 : HASHCYCLES_REFUSED;
}

static int own_hmac(const hmac_request *r) {
  int error;
  RUN_BRIEFLY_AND_WIPE(HMAC_STACK, error = serve(r));
  return error;
}

#endif
