/* SPDX-License-Identifier: MIT */
/* Signing: sections 7, 9.2 and 10.2. Every call that signs goes through sign_internal.
 *
 * It comes after trees_ref.h or trees_lanes.h.
 */
#ifndef SLH_DSA_SIGN_H
#define SLH_DSA_SIGN_H

#include "digest.h"
#include "keys.h"
#include "prefixes.h"

/* The library's calls for any set may bring a request, with a reader of the message or threads. */
#if defined(HASHCYCLES_LIBRARY)
#include "sign_reading.h"
#include "sign_threads.h"
#else
typedef void signing_request;
#endif

NEVER_INLINE void prf_msg(uint8_t *r, const uint8_t *sk_prf, const uint8_t *opt_rand,
                          const message *m) {
  input_stream s;
  prf_msg_begin(&s, sk_prf, opt_rand);
  update_with_message(&s, m);
  prf_msg_end(r, &s, sk_prf);
}

OWN_FRAME void select_by_message(selection *s, const uint8_t *r, const uint8_t *pk,
                                 const message *m) {
  input_stream h;
  begin_digest(&h, r, pk, m);
  select_by_digest(s, &h, r, pk);
}

/* Algorithm 19, lines 3 to 10. It writes R, unless it fails. */
ALWAYS_INLINE int select_leaves(selection *s, uint8_t *signature, const message *m,
                                const uint8_t *sk, const uint8_t *opt_rand,
                                const signing_request *request) {
#if defined(HASHCYCLES_LIBRARY)
  if (request && request->read) return select_by_reading(s, signature, m, request, opt_rand);
#endif
  (void)request;
  prf_msg(signature, sk + N, opt_rand, m);
  select_by_message(s, signature, sk + 2 * N, m);
  return 0;
}

/* Algorithm 19 from line 11, and algorithm 12. It writes all of the signature but R. */
ALWAYS_INLINE void sign_selected(uint8_t *signature, const context *c, selection *s,
                                 const signing_request *request) {
  uint8_t roots[SPX_K * N], node[N];
#if defined(HASHCYCLES_LIBRARY)
  if (request && may_be_several(request->options->threads)) {
    sign_on_threads(signature, c, s, request->options->threads);
    return;
  }
#endif
  (void)request;
  fors_sign(signature + N, roots, c, s->at, s->leaf, s->fors_leaves, 0, SPX_K);
  fors_public_key(node, roots, c, s);
  for (signature += N + FORS_BYTES; s->at.layer < SPX_D; signature += XMSS_BYTES, go_up_a_layer(s))
    xmss_sign(signature, node, c, s->at, s->leaf);
}

/* Algorithm 19. Only a reader can make it fail. */
NEVER_INLINE int sign_internal(uint8_t *signature, const message *m, const uint8_t *sk,
                               const uint8_t *opt_rand, const signing_request *request) {
  selection s;
  context c;
  int error = select_leaves(&s, signature, m, sk, opt_rand, request);
  if (error) return error;
  context_of_key(&c, sk);
  sign_selected(signature, &c, &s, request);
  return 0;
}

/* Without `random`, the signature is deterministic. A wiped key gives -1. */
static int sign_and_wipe(uint8_t *signature, const message *m, const uint8_t *sk,
                         const uint8_t *random, const signing_request *request) {
  static const uint8_t zeros[N] = {0};
  const uint8_t *opt_rand = random ? random : IS_FIPS_205 ? sk + 2 * N : zeros;
  int error;
  RUN_AND_WIPE(error = is_wiped(sk) ? -1 : sign_internal(signature, m, sk, opt_rand, request));
  return error;
}

int slh_sign_internal(uint8_t *signature, const uint8_t *m, size_t mlen, const uint8_t *sk,
                      const uint8_t *random) {
  message whole = {0, m, 0, mlen};
  return sign_and_wipe(signature, &whole, sk, random, 0);
}

#if IS_FIPS_205
/* Algorithm 22. */
int slh_sign(uint8_t *signature, const uint8_t *m, size_t mlen, const uint8_t *ctx, size_t ctxlen,
             const uint8_t *sk, const uint8_t *random) {
  uint8_t prefix[LONGEST_PREFIX];
  message whole;
  if (pure_message(&whole, prefix, ctx, ctxlen, m, mlen)) return -1;
  return sign_and_wipe(signature, &whole, sk, random, 0);
}

/* Algorithm 23. */
int slh_sign_digest(uint8_t *signature, hashcycles_slh_prehash algorithm, const uint8_t *digest,
                    size_t digest_bytes, const uint8_t *ctx, size_t ctxlen, const uint8_t *sk,
                    const uint8_t *random) {
  uint8_t prefix[LONGEST_PREFIX];
  message whole;
  if (prehashed_message(&whole, prefix, ctx, ctxlen, algorithm, digest, digest_bytes)) return -1;
  return sign_and_wipe(signature, &whole, sk, random, 0);
}
#endif

#if defined(HASHCYCLES_LIBRARY)
/* Either of those two, for hashcycles_slh_dsa_sign. */
static int sign_request(uint8_t *signature, const signing_request *request) {
  const hashcycles_slh_dsa_options *o = request->options;
  uint8_t prefix[LONGEST_PREFIX];
  message m;
  int error = o->prehash ? prehashed_message(&m, prefix, o->context, o->context_bytes,
                                             (hashcycles_slh_prehash)o->prehash, request->text,
                                             request->text_bytes)
                         : pure_message(&m, prefix, o->context, o->context_bytes, request->text,
                                        request->text_bytes);
  if (error) return error;
  error = sign_and_wipe(signature, &m, request->sk, request->random, request);
  return error == -1 ? HASHCYCLES_DAMAGED_KEY : error;
}
#endif

#endif
