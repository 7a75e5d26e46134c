/* SPDX-License-Identifier: MIT */
/* BLAKE3, with its three modes and output of any length. hash.h describes the calls. They make the
 * family "blake3".
 *
 * The calls that take no length write 32 bytes. A state has up to 34 KB, in which it gathers
 * pieces for the CPU's lanes.
 *
 * Example:
 *
 *   uint8_t material[32] = {0}, keys[96];
 *   const char *context = "example.org 2026-12-29 session keys";
 *   hashcycles_crypto_hash_blake3_state s;
 *   hashcycles_crypto_hash_blake3_init_derive_key(&s, (const uint8_t *)context, strlen(context));
 *   hashcycles_crypto_hash_blake3_update(&s, material, sizeof material);
 *   assert(hashcycles_crypto_hash_blake3_squeeze(&s, keys, sizeof keys) == 0);
 *   hashcycles_wipe(&s, sizeof s);
 */
#ifndef HASHCYCLES_BLAKE3_H
#define HASHCYCLES_BLAKE3_H

#include "hash.h"

HASHCYCLES_BEGIN

#define hashcycles_crypto_hash_blake3_BYTES 32
#define hashcycles_crypto_hash_blake3_KEYBYTES 32

typedef struct {
  HASHCYCLES_OPAQUE(2064 + HASHCYCLES_GATHERED_BYTES / 2);
} hashcycles_crypto_hash_blake3_state;
int hashcycles_crypto_hash_blake3(unsigned char out[HASHCYCLES_AT_LEAST 32],
                                  const unsigned char *in, unsigned long long inlen);
int hashcycles_crypto_hash_blake3_init(hashcycles_crypto_hash_blake3_state *s);
int hashcycles_crypto_hash_blake3_update(hashcycles_crypto_hash_blake3_state *s, const uint8_t *in,
                                         size_t inlen);
int hashcycles_crypto_hash_blake3_final(hashcycles_crypto_hash_blake3_state *s,
                                        uint8_t out[HASHCYCLES_AT_LEAST 32]);
int hashcycles_crypto_hash_blake3_xof(uint8_t *out, size_t outlen, const uint8_t *in, size_t inlen);
int hashcycles_crypto_hash_blake3_squeeze(hashcycles_crypto_hash_blake3_state *s, uint8_t *out,
                                          size_t outlen);

#if !HASHCYCLES_VERIFY_ONLY
/* The same as `update`. A piece of 1 MiB or more is shared among the threads, or with AVX-512 one
 * of 2 MiB or more. */
int hashcycles_crypto_hash_blake3_update_on_threads(hashcycles_crypto_hash_blake3_state *s,
                                                    const uint8_t *in, size_t inlen,
                                                    const hashcycles_threads *threads);
#endif

/* In the place of `init`, these begin keyed_hash, whose key has KEYBYTES bytes, and derive_key,
 * whose message is the key material. No call on such a state leaves a trace in the registers or on
 * the stack. */
int hashcycles_crypto_hash_blake3_init_keyed(hashcycles_crypto_hash_blake3_state *s,
                                             const uint8_t key[HASHCYCLES_AT_LEAST 32]);
int hashcycles_crypto_hash_blake3_init_derive_key(hashcycles_crypto_hash_blake3_state *s,
                                                  const uint8_t *context, size_t contextlen);

HASHCYCLES_END

#endif
