/* SPDX-License-Identifier: MIT */
/* The calls of <hashcycles/hash.h> on a hash's stream, each refused out of its turn.
 *
 * Parameters:
 *   STREAM                        The type of the stream.
 *   UPDATE(stream, in, bytes)
 *   END_MESSAGE(stream)
 *   SQUEEZE(stream, out, bytes)
 *   FINAL_BYTES                   The size of the output of `final`.
 *   PUBLIC_STATE                  The type that the public calls take.
 *
 * Optional parameters:
 *   KEYED_STACK(stream, in, out)  For a hash that can have a key: the stack of a call that adds or
 *                                 squeezes so many bytes. Bytes that fit are put behind the
 *                                 `filled` ones of the stream's `block`.
 *   TAKE_READY(stream, out, n)    Squeezes and gives 1, if the bytes have been computed already.
 *   SQUEEZE_SEALED(s, out, n)     The same for the first output with a key, if that needs no wipe.
 *   BLOCK_AT_THE_END              The member of `hashing` that is a `gathering`. Of its large
 *                                 block, only what was used is wiped.
 */
#ifndef HASHES_PHASES_H
#define HASHES_PHASES_H

#include <hashcycles/base.h>

#include "../base/secrets.h"
#include "../support/wipe.h"

enum { UNUSABLE, ABSORBING, ENDED, SQUEEZING };

typedef struct {
  int phase;
  STREAM stream;
} hashing;
STATIC_ASSERT(state_fits, sizeof(hashing) <= sizeof(PUBLIC_STATE));

#if defined(BLOCK_AT_THE_END)
enum { FIXED_BYTES = offsetof(hashing, BLOCK_AT_THE_END.block) };
#define USED_BYTES(h) (FIXED_BYTES + (h)->BLOCK_AT_THE_END.used)
#else
enum { FIXED_BYTES = sizeof(hashing) };
#define USED_BYTES(h) FIXED_BYTES
#endif

/* Gives the stream, for its init. */
static STREAM *begun(void *state) {
  hashing *h = state;
  h->phase = ABSORBING;
  return &h->stream;
}

/* Otherwise a caller who ignores the error would go on with an earlier key, or with none. */
MAY_BE_UNUSED int refuse_init(void *state) {
  wipe_bytes(state, FIXED_BYTES);
  return HASHCYCLES_REFUSED;
}

#if defined(KEYED_STACK)

/* A state with a key has this added to its phase. So it takes the path of a call that is out of its
 * turn, and a state without a key pays for no further test. */
enum { KEYED = 8 };

/* Makes the call as for a state without a key. The pointer keeps that in frames of its own. */
#define DEFINE_KEYED(name, function, in_bytes, out_bytes, parameters, arguments)                   \
  static int function parameters;                                                                  \
  NEVER_INLINE int name parameters {                                                               \
    __typeof__(function) *volatile call = function;                                                \
    hashing *h = state;                                                                            \
    int error;                                                                                     \
    if (h->phase != KEYED + ABSORBING && h->phase != KEYED + SQUEEZING) return HASHCYCLES_REFUSED; \
    size_t depth = KEYED_STACK(&h->stream, in_bytes, out_bytes);                                   \
    h->phase -= KEYED;                                                                             \
    RUN_BRIEFLY_AND_WIPE(depth, error = call arguments);                                           \
    if (h->phase != UNUSABLE) h->phase += KEYED;                                                   \
    return error;                                                                                  \
  }

DEFINE_KEYED(absorb_keyed, own_update, inlen, 0, (void *state, const uint8_t *in, size_t inlen),
             (state, in, inlen))
DEFINE_KEYED(final_keyed, own_final, 0, FINAL_BYTES, (void *state, uint8_t *out), (state, out))
DEFINE_KEYED(squeeze_keyed, own_squeeze, 0, outlen, (void *state, uint8_t *out, size_t outlen),
             (state, out, outlen))

#if defined(SQUEEZE_SEALED)
NEVER_INLINE int squeeze_otherwise(hashing *h, uint8_t *out, size_t outlen) {
  if (h->phase != KEYED + ABSORBING || !SQUEEZE_SEALED(&h->stream, out, outlen))
    return squeeze_keyed(h, out, outlen);
  h->phase = KEYED + SQUEEZING;
  return 0;
}

NEVER_INLINE int final_otherwise(hashing *h, uint8_t *out) {
  if (h->phase != KEYED + ABSORBING || !SQUEEZE_SEALED(&h->stream, out, FINAL_BYTES))
    return final_keyed(h, out);
  wipe_bytes(h, USED_BYTES(h));
  return 0;
}
#else
#define squeeze_otherwise squeeze_keyed
#define final_otherwise final_keyed
#endif

NEVER_INLINE void let_wait(STREAM *s, const uint8_t *in, size_t inlen) {
  copy_secret(s->block + s->filled, in, inlen);
  s->filled += (uint32_t)inlen;
}

NEVER_INLINE int update_otherwise(hashing *h, const uint8_t *in, size_t inlen) {
  if (h->phase != KEYED + ABSORBING || inlen > sizeof h->stream.block - h->stream.filled)
    return absorb_keyed(h, in, inlen);
  if (inlen) RUN_COPIES(let_wait(&h->stream, in, inlen));
  return 0;
}

#else
#define update_otherwise(...) HASHCYCLES_REFUSED
#define final_otherwise(...) HASHCYCLES_REFUSED
#define squeeze_otherwise(...) HASHCYCLES_REFUSED
#endif

static inline int own_update(void *state, const uint8_t *in, size_t inlen) {
  hashing *h = state;
  if (h->phase != ABSORBING) return update_otherwise(state, in, inlen);
  UPDATE(&h->stream, in, inlen);
  return 0;
}

NEVER_INLINE int squeeze(hashing *h, uint8_t *out, size_t outlen) {
  if (h->phase == ABSORBING) END_MESSAGE(&h->stream);
  h->phase = SQUEEZING;
  SQUEEZE(&h->stream, out, outlen);
  return 0;
}

static int final(void *state, uint8_t *out, size_t outlen) {
  hashing *h = state;
  if (h->phase != ABSORBING && h->phase != ENDED) return final_otherwise(state, out);
  squeeze(h, out, outlen);
  wipe_bytes(h, USED_BYTES(h));
  return 0;
}

static int own_final(void *state, uint8_t *out) { return final(state, out, FINAL_BYTES); }

MAY_BE_UNUSED int own_squeeze(void *state, uint8_t *out, size_t outlen) {
  hashing *h = state;
#if defined(TAKE_READY) && !HASHCYCLES_VERIFY_ONLY
  if (h->phase == SQUEEZING && TAKE_READY(&h->stream, out, outlen)) return 0;
#endif
  if (h->phase < ABSORBING || h->phase > SQUEEZING) return squeeze_otherwise(state, out, outlen);
  return squeeze(h, out, outlen);
}

#endif
