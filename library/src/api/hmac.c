/* SPDX-License-Identifier: MIT */
/* HMAC and HKDF. The back ends of SHA-2 do the work, in sha2/hmac_call.h. */
#include "../sha2/hmac_request.h"

#include "../support/declassify.h"
#include "../support/wipe.h"

enum { SHORTEST_TAG = 10, LONGEST_DIGEST = 64, MOST_DIGESTS = 255, SHORT_INFO = 127 };

/* This is for the frames of HKDF. Each HMAC wipes after itself. */
DEFINE_WIPE_STACK(2048)

static int require_hash(hashcycles_sha2 hash) {
  if (!digest_bytes_of(hash)) return HASHCYCLES_REFUSED;
  int is_built = hash <= HASHCYCLES_SHA256 ? HASHCYCLES_HAS_SHA256 : HASHCYCLES_HAS_SHA512;
  return is_built ? 0 : HASHCYCLES_NOT_BUILT;
}

static inline int pass_on(hashcycles_sha2 hash, int ends, const hmac_request *r) {
  int error = require_hash(hash);
  if (error) return error;
  if (ends && (r->taglen < SHORTEST_TAG || r->taglen > digest_bytes_of(hash)))
    return HASHCYCLES_REFUSED;
#if HASHCYCLES_HAS_SHA256
  if (hash <= HASHCYCLES_SHA256) return hashcycles_private_sha256_hmac(r);
#endif
#if HASHCYCLES_HAS_SHA512
  error = hashcycles_private_sha512_hmac(r);
#endif
  return error;
}

static hashcycles_sha2 hash_of(const hashcycles_hmac_state *s) {
  return *(const hashcycles_sha2 *)s;
}

int hashcycles_hmac(hashcycles_sha2 hash, uint8_t *tag, size_t taglen, const uint8_t *key,
                    size_t keylen, const uint8_t *in, size_t inlen) {
  return pass_on(hash, 1, &(hmac_request){0, hash, key, in, keylen, inlen, tag, 0, taglen});
}

int hashcycles_hmac_verify(hashcycles_sha2 hash, const uint8_t *tag, size_t taglen,
                           const uint8_t *key, size_t keylen, const uint8_t *in, size_t inlen) {
  return pass_on(hash, 1, &(hmac_request){0, hash, key, in, keylen, inlen, 0, tag, taglen});
}

int hashcycles_hmac_init(hashcycles_hmac_state *s, hashcycles_sha2 hash, const uint8_t *key,
                         size_t keylen) {
  int error = pass_on(hash, 0, &(hmac_request){s, hash, key, .keylen = keylen});
  if (error) wipe_bytes(s, sizeof *s);
  return error;
}

int hashcycles_hmac_update(hashcycles_hmac_state *s, const uint8_t *in, size_t inlen) {
  return pass_on(hash_of(s), 0, &(hmac_request){s, .in = in, .inlen = inlen});
}

static int end(hashcycles_hmac_state *s, uint8_t *tag, const uint8_t *expected, size_t taglen) {
  int error = pass_on(hash_of(s), 1, &(hmac_request){s, .tag = tag, expected, taglen});
  wipe_bytes(s, sizeof *s);
  return error;
}

int hashcycles_hmac_final(hashcycles_hmac_state *s, uint8_t *tag, size_t taglen) {
  return end(s, tag, 0, taglen);
}

int hashcycles_hmac_final_verify(hashcycles_hmac_state *s, const uint8_t *tag, size_t taglen) {
  return end(s, 0, tag, taglen);
}

/* RFC 5869, section 2.3. A short `info` is kept behind T, so that a block takes one call. */
NEVER_INLINE int expand(hashcycles_sha2 hash, uint8_t *out, size_t outlen, const uint8_t *prk,
                        size_t prklen, const uint8_t *info, size_t infolen) {
  size_t bytes = digest_bytes_of(hash), kept = infolen <= SHORT_INFO ? infolen : 0;
  uint8_t t[LONGEST_DIGEST + SHORT_INFO + 1] = {0}, *number = t + bytes + kept;
  hashcycles_hmac_state start, s;
  int error = hashcycles_hmac_init(&start, hash, prk, prklen);
  if (error) return error;
  if (prklen < bytes || outlen > MOST_DIGESTS * bytes) return HASHCYCLES_REFUSED;
  if (kept) memcpy(t + bytes, info, kept);
  for (size_t done = 0; done < outlen; done += bytes) {
    const uint8_t *rest = done ? t : t + bytes;
    hashcycles_hmac_state *from = &start;
    ++*number;
    if (kept < infolen) {
      s = start, from = &s;
      hashcycles_hmac_update(&s, t, done ? bytes : 0), hashcycles_hmac_update(&s, info, infolen);
      rest = number;
    }
    pass_on(hash, 1,
            &(hmac_request){from, .in = rest, .inlen = (size_t)(number + 1 - rest), t, 0, bytes});
    memcpy(out + done, t, outlen - done < bytes ? outlen - done : bytes);
  }
  return 0;
}

NEVER_INLINE int derive(hashcycles_sha2 hash, uint8_t *out, size_t outlen, const uint8_t *secret,
                        size_t secretlen, const uint8_t *salt, size_t saltlen, const uint8_t *info,
                        size_t infolen) {
  uint8_t prk[LONGEST_DIGEST];
  size_t bytes = digest_bytes_of(hash);
  int error = hashcycles_hmac(hash, prk, bytes, salt, saltlen, secret, secretlen);
  return error ? error : expand(hash, out, outlen, prk, bytes, info, infolen);
}

int hashcycles_hkdf(hashcycles_sha2 hash, uint8_t *out, size_t outlen, const uint8_t *secret,
                    size_t secretlen, const uint8_t *salt, size_t saltlen, const uint8_t *info,
                    size_t infolen) {
  RETURN_AFTER_WIPING(derive(hash, out, outlen, secret, secretlen, salt, saltlen, info, infolen));
}

int hashcycles_hkdf_extract(hashcycles_sha2 hash, uint8_t *prk, size_t prklen,
                            const uint8_t *secret, size_t secretlen, const uint8_t *salt,
                            size_t saltlen) {
  if (!require_hash(hash) && prklen != digest_bytes_of(hash)) return HASHCYCLES_REFUSED;
  return hashcycles_hmac(hash, prk, prklen, salt, saltlen, secret, secretlen);
}

int hashcycles_hkdf_expand(hashcycles_sha2 hash, uint8_t *out, size_t outlen, const uint8_t *prk,
                           size_t prklen, const uint8_t *info, size_t infolen) {
  RETURN_AFTER_WIPING(expand(hash, out, outlen, prk, prklen, info, infolen));
}
