/* SPDX-License-Identifier: MIT */
/* The one call through which api/hmac.c reaches a back end of SHA-2, which also wipes after it. */
#ifndef SHA2_HMAC_REQUEST_H
#define SHA2_HMAC_REQUEST_H

#include <hashcycles/hmac.h>
#include <hashcycles/sha2.h>

#if !HASHCYCLES_VERIFY_ONLY

typedef struct {
  /* Null for a whole message. It begins with its hash, which is 0 once it has been wiped. */
  hashcycles_hmac_state *state;
  /* If this is not 0, the state is begun with the key. */
  hashcycles_sha2 hash;
  const uint8_t *key, *in;
  size_t keylen, inlen;
  /* If `taglen` is not 0, the message ends. The tag is written, or else it is compared. A state
   * that has had only its key then stays as it is. */
  uint8_t *tag;
  const uint8_t *expected;
  size_t taglen;
} hmac_request;

static inline size_t digest_bytes_of(hashcycles_sha2 hash) {
  static const uint8_t bytes[] = {0, 28, 32, 48, 64, 28, 32};
  return (size_t)hash < sizeof bytes ? bytes[hash] : 0;
}

/* The hash is one of the family's, and the tag is no longer than its digest. */
int hashcycles_private_sha256_hmac(const hmac_request *r);
int hashcycles_private_sha512_hmac(const hmac_request *r);

#endif

#endif
