/* SPDX-License-Identifier: MIT */
/* SLH-DSA (FIPS 205) beyond crypto_sign. Every implementation defines these, in its own namespace;
 * those of SPHINCS+ define the first three.
 *
 * With n = CRYPTO_PUBLICKEYBYTES / 2, a seed has 3n bytes and `random` has n. A signature is
 * detached, has CRYPTO_BYTES bytes, and must not overlap an input. Pointers may have any alignment,
 * and one to no bytes may be null. Each function returns 0, or -1 for a refusal, in which case it
 * has written nothing. None keeps anything between calls, so threads may call them at will.
 *
 * Signing is hedged with fresh `random` bytes, and deterministic if that pointer is null. A key
 * that has been wiped to zeros is refused.
 */
#ifndef SLH_DSA_SLH_DSA_H
#define SLH_DSA_SLH_DSA_H

#include <stddef.h>
#include <stdint.h>

#include "../base/namespace.h"
#include "public_types.h"

#define slh_keypair_from_seed CRYPTO_NAMESPACE(keypair_from_seed)
#define slh_sign_internal CRYPTO_NAMESPACE(sign_internal)
#define slh_verify_internal CRYPTO_NAMESPACE(verify_internal)
#define slh_sign CRYPTO_NAMESPACE(sign_detached)
#define slh_verify CRYPTO_NAMESPACE(verify_detached)
#define slh_sign_digest CRYPTO_NAMESPACE(sign_digest)
#define slh_verify_digest CRYPTO_NAMESPACE(verify_digest)

/* Algorithm 18. The seed is SK.seed, SK.prf and PK.seed, and may be the start of `sk`. */
int slh_keypair_from_seed(uint8_t *pk, uint8_t *sk, const uint8_t *seed);

/* Algorithms 19 and 20, which sign the bytes as they are. In SLH-DSA they are for tests. */
int slh_sign_internal(uint8_t *signature, const uint8_t *m, size_t mlen, const uint8_t *sk,
                      const uint8_t *random);
int slh_verify_internal(const uint8_t *signature, size_t signature_bytes, const uint8_t *m,
                        size_t mlen, const uint8_t *pk);

/* Algorithms 22 and 24. A context of more than 255 bytes is refused. */
int slh_sign(uint8_t *signature, const uint8_t *m, size_t mlen, const uint8_t *ctx, size_t ctxlen,
             const uint8_t *sk, const uint8_t *random);
int slh_verify(const uint8_t *signature, size_t signature_bytes, const uint8_t *m, size_t mlen,
               const uint8_t *ctx, size_t ctxlen, const uint8_t *pk);

/* Algorithms 23 and 25, on a digest that the caller has made. An unknown algorithm is refused, and
 * so is a length that is not its digest's. */
int slh_sign_digest(uint8_t *signature, hashcycles_slh_prehash algorithm, const uint8_t *digest,
                    size_t digest_bytes, const uint8_t *ctx, size_t ctxlen, const uint8_t *sk,
                    const uint8_t *random);
int slh_verify_digest(const uint8_t *signature, size_t signature_bytes,
                      hashcycles_slh_prehash algorithm, const uint8_t *digest, size_t digest_bytes,
                      const uint8_t *ctx, size_t ctxlen, const uint8_t *pk);

#endif
