/* SPDX-License-Identifier: MIT */
/* What the public calls of all hashes on SHA-256, or of all on SHA-512, have in common. */
#ifndef SHA2_STREAMS_H
#define SHA2_STREAMS_H

#include <hashcycles/sha2.h>

#include "../support/wipe.h"
#include "initial_values.h"

enum { WHOLE_DIGEST = SHA2_BITS / 8 };

typedef struct {
  SHA2(stream) stream;
  int is_open;
} hashing;

#if defined(SHA256_IN_VECTORS)
/* As sha256_resume, with the padding made in vectors. */
NEVER_INLINE void resume(uint8_t *out, const sha256_state *start, uint64_t hashed,
                         const uint8_t *in, size_t inlen) {
  group state[2];
  state_load(state, &start);
  absorb_rest(state, hashed, &in, inlen);
  store_digests(&out, state);
}
#else
#define resume SHA2(resume)
#endif

ALWAYS_INLINE int whole(uint8_t *out, size_t bytes, const SHA2(state) * start, const uint8_t *in,
                        size_t inlen) {
  uint8_t digest[WHOLE_DIGEST];
#if defined(SHA256_IN_VECTORS)
  if (bytes == WHOLE_DIGEST) return sha256(out, in, inlen), 0;
#endif
  resume(bytes == WHOLE_DIGEST ? out : digest, start, 0, in, inlen);
  if (bytes != WHOLE_DIGEST) memcpy(out, digest, bytes);
  return 0;
}

static int begin(hashing *h, const SHA2(state) * start) {
  SHA2(init)(&h->stream);
  h->stream.state = *start, h->is_open = 1;
  return 0;
}

static int own_update(hashing *h, const uint8_t *in, size_t inlen) {
  if (h->is_open != 1) return HASHCYCLES_REFUSED;
  size_t filled = h->stream.filled;
  if (!HASHCYCLES_VERIFY_ONLY && inlen < sizeof h->stream.block - filled)
    h->stream.filled += inlen, copy_piece(h->stream.block + filled, in, inlen);
  else
    SHA2(update)(&h->stream, in, inlen);
  return 0;
}

/* For the calls for many messages. */
MAY_BE_UNUSED void own_blocks(void *state, const uint8_t *in, size_t blocks) {
  SHA2(blocks)(state, in, blocks);
}

static int end(hashing *h, uint8_t *out, size_t bytes) {
  uint8_t digest[WHOLE_DIGEST];
  if (h->is_open != 1) return HASHCYCLES_REFUSED;
  resume(bytes == WHOLE_DIGEST ? out : digest, &h->stream.state, h->stream.hashed, h->stream.block,
         h->stream.filled);
  if (bytes != WHOLE_DIGEST) memcpy(out, digest, bytes);
  wipe_bytes(h, sizeof *h);
  return 0;
}

#endif
