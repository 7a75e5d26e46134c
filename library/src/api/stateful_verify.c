/* SPDX-License-Identifier: MIT */
/* The public calls that verify LMS and XMSS. */
#include <hashcycles/stateful.h>

#include "../stateful/engines.h"

#include "../lms/verify.h"
#include "../xmss/verify.h"

/* A state of zeros, like one that has ended, has no `finish` and is refused. */
typedef struct {
  verifier v;
  int (*finish)(verifier *);
  int error;
} verification;

STATIC_ASSERT(state_fits, sizeof(verification) <= sizeof(hashcycles_stateful_verify_state));

static int failed(verification *s, int error) {
  s->finish = 0;
  return s->error = error;
}

static int refusal(const verification *s) {
  return s->v.signature.has_failed == SOURCE_FAILED ? HASHCYCLES_READ_FAILED : HASHCYCLES_REFUSED;
}

/* `opened` is what the scheme's first step has said of the key. */
ALWAYS_INLINE int begin(verification *s, int opened, const hash_engine *engine_of(tree_shape),
                        int start(verifier *), int finish(verifier *),
                        hashcycles_signature_reader *read, const void *source, size_t siglen) {
  if (opened) return failed(s, opened == UNKNOWN_SET ? HASHCYCLES_UNKNOWN_SET : HASHCYCLES_REFUSED);
  if (!(s->v.engine = engine_of(s->v.t.shape))) return failed(s, HASHCYCLES_NOT_BUILT);
  s->v.signature = reader_of_memory((const uint8_t *)source, siglen);
  if (read) s->v.signature.read = read;
  if (start(&s->v)) return failed(s, refusal(s));
  s->finish = finish;
  return s->error = 0;
}

int hashcycles_lms_verify_init(hashcycles_stateful_verify_state *state,
                               hashcycles_signature_reader *read, const void *source, size_t siglen,
                               const uint8_t *pk, size_t pklen) {
  verification *s = (verification *)state;
  return begin(s, hss_open(&s->v, pk, pklen), lms_engine_for, hss_start, hss_finish, read, source,
               siglen);
}

static int begin_xmss(void *state, int is_mt, hashcycles_signature_reader *read, const void *source,
                      size_t siglen, const uint8_t *pk, size_t pklen) {
  verification *s = (verification *)state;
  return begin(s, xmss_open(&s->v, pk, pklen, is_mt), xmss_engine_for, xmss_start, xmss_finish,
               read, source, siglen);
}

int hashcycles_xmss_verify_init(hashcycles_stateful_verify_state *s,
                                hashcycles_signature_reader *read, const void *source,
                                size_t siglen, const uint8_t *pk, size_t pklen) {
  return begin_xmss(s, 0, read, source, siglen, pk, pklen);
}

int hashcycles_xmssmt_verify_init(hashcycles_stateful_verify_state *s,
                                  hashcycles_signature_reader *read, const void *source,
                                  size_t siglen, const uint8_t *pk, size_t pklen) {
  return begin_xmss(s, 1, read, source, siglen, pk, pklen);
}

int hashcycles_stateful_verify_update(hashcycles_stateful_verify_state *state, const uint8_t *m,
                                      size_t mlen) {
  verification *s = (verification *)state;
  if (!s->finish) return s->error ? s->error : HASHCYCLES_REFUSED;
  s->v.engine->update(&s->v.message, m, mlen);
  return 0;
}

int hashcycles_stateful_verify_final(hashcycles_stateful_verify_state *state) {
  verification *s = (verification *)state;
  if (!s->finish) return s->error ? s->error : HASHCYCLES_REFUSED;
  return failed(s, s->finish(&s->v) ? refusal(s) : 0);
}

ALWAYS_INLINE int verify_whole(__typeof__(hashcycles_lms_verify_init) *init, const uint8_t *sig,
                               size_t siglen, const uint8_t *m, size_t mlen, const uint8_t *pk,
                               size_t pklen) {
  verification own;
  hashcycles_stateful_verify_state *s = (hashcycles_stateful_verify_state *)&own;
  init(s, 0, sig, siglen, pk, pklen);
  hashcycles_stateful_verify_update(s, m, mlen);
  return hashcycles_stateful_verify_final(s);
}

int hashcycles_lms_verify(const uint8_t *sig, size_t siglen, const uint8_t *m, size_t mlen,
                          const uint8_t *pk, size_t pklen) {
  return verify_whole(hashcycles_lms_verify_init, sig, siglen, m, mlen, pk, pklen);
}

int hashcycles_xmss_verify(const uint8_t *sig, size_t siglen, const uint8_t *m, size_t mlen,
                           const uint8_t *pk, size_t pklen) {
  return verify_whole(hashcycles_xmss_verify_init, sig, siglen, m, mlen, pk, pklen);
}

int hashcycles_xmssmt_verify(const uint8_t *sig, size_t siglen, const uint8_t *m, size_t mlen,
                             const uint8_t *pk, size_t pklen) {
  return verify_whole(hashcycles_xmssmt_verify_init, sig, siglen, m, mlen, pk, pklen);
}

#if !HASHCYCLES_VERIFY_ONLY

int hashcycles_stateful_verify_init(hashcycles_stateful_verify_state *s,
                                    hashcycles_signature_reader *read, const void *source,
                                    size_t siglen, const hashcycles_stateful_public_key *pk) {
  if (pk->scheme == HASHCYCLES_LMS)
    return hashcycles_lms_verify_init(s, read, source, siglen, pk->bytes, pk->length);
  if (pk->scheme != HASHCYCLES_XMSS && pk->scheme != HASHCYCLES_XMSSMT)
    return failed((verification *)s, HASHCYCLES_OTHER_ALGORITHM);
  return begin_xmss(s, pk->scheme == HASHCYCLES_XMSSMT, read, source, siglen, pk->bytes,
                    pk->length);
}

#endif
