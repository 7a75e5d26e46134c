/* SPDX-License-Identifier: MIT */
/* The first step of signing, for a message that a reader supplies. */
#ifndef SLH_DSA_SIGN_READING_H
#define SLH_DSA_SIGN_READING_H

#include "digest.h"
#include "fingerprint.h"
#include "request.h"

/* Reads the message once. It gives the fingerprint, and feeds `s` too unless that is null. */
NEVER_INLINE int read_message(uint8_t *print, fingerprint *f, input_stream *s, const message *start,
                              const signing_request *request, const uint8_t *opt_rand) {
  const uint8_t *piece = start->prefix;
  size_t bytes = start->prefix_bytes;
  uint64_t offset = 0;
  fingerprint_begin(f, request->sk, opt_rand);
  do {
    fingerprint_update(f, piece, bytes);
    if (s) add_piece(s, piece, bytes);
    piece = 0, bytes = 0;
    wipe_registers();
    if (request->read(request->source, offset, &piece, &bytes)) return HASHCYCLES_READ_FAILED;
    offset += bytes;
  } while (bytes);
  fingerprint_end(print, f, request->sk);
  return 0;
}

NEVER_INLINE int are_alike(uint8_t *print, const uint8_t *other) {
  for (int i = 0; i < N; i++) print[i] ^= other[i];
  return are_all_zeros(print, N);
}

/* R must come from the message that is signed, or a forger would know it before choosing that. */
NEVER_INLINE int select_by_reading(selection *s, uint8_t *signature, const message *start,
                                   const signing_request *request, const uint8_t *opt_rand) {
  const uint8_t *sk = request->sk;
  uint8_t r[N], own[N], *first = FINGERPRINT_IS_R ? r : own, second[N];
  input_stream h;
  fingerprint f;
  fingerprint_key(&f, sk);
  begin_r(&h, sk, opt_rand);
  if (read_message(first, &f, FINGERPRINT_IS_R ? 0 : &h, start, request, opt_rand))
    return HASHCYCLES_READ_FAILED;
  if (!FINGERPRINT_IS_R) end_r(r, &h, sk);
  declassify(r, N);
  h_msg_begin(&h, r, sk + 2 * N);
  if (read_message(second, &f, &h, start, request, opt_rand)) return HASHCYCLES_READ_FAILED;
  if (!are_alike(second, first)) return HASHCYCLES_MESSAGE_CHANGED;
  select_by_digest(s, &h, r, sk + 2 * N);
  memcpy(signature, r, N);
  return 0;
}

#endif
