/* SPDX-License-Identifier: MIT */
/* KT128, which was called KangarooTwelve, KT256 and TurboSHAKE (RFC 9861). hash.h describes the
 * calls. KT128 and TurboSHAKE128 make the family "k12", and the other two make "kt256".
 *
 * As in SUPERCOP, the calls that take no length write one whole block, of 168 or 136 bytes. A state
 * of KT128 or KT256 has up to 65 KB, in which it gathers pieces for the CPU's lanes.
 *
 * Example:
 *
 *   uint8_t digest[32];
 *   hashcycles_crypto_hash_k12_xof(digest, sizeof digest, (const uint8_t *)"abc", 3);
 *   assert(digest[0] == 0xab && digest[1] == 0x17);
 */
#ifndef HASHCYCLES_K12_H
#define HASHCYCLES_K12_H

#include "hash.h"

HASHCYCLES_BEGIN

#define hashcycles_crypto_hash_k12_BYTES 168

typedef struct {
  HASHCYCLES_OPAQUE(864 + HASHCYCLES_GATHERED_BYTES);
} hashcycles_crypto_hash_k12_state;
int hashcycles_crypto_hash_k12(unsigned char out[HASHCYCLES_AT_LEAST 168], const unsigned char *in,
                               unsigned long long inlen);
int hashcycles_crypto_hash_k12_init(hashcycles_crypto_hash_k12_state *s);
int hashcycles_crypto_hash_k12_update(hashcycles_crypto_hash_k12_state *s, const uint8_t *in,
                                      size_t inlen);
int hashcycles_crypto_hash_k12_final(hashcycles_crypto_hash_k12_state *s,
                                     uint8_t out[HASHCYCLES_AT_LEAST 168]);
int hashcycles_crypto_hash_k12_xof(uint8_t *out, size_t outlen, const uint8_t *in, size_t inlen);
int hashcycles_crypto_hash_k12_squeeze(hashcycles_crypto_hash_k12_state *s, uint8_t *out,
                                       size_t outlen);

#define hashcycles_crypto_hash_kt256_BYTES 136

typedef struct {
  HASHCYCLES_OPAQUE(864 + HASHCYCLES_GATHERED_BYTES);
} hashcycles_crypto_hash_kt256_state;
int hashcycles_crypto_hash_kt256(unsigned char out[HASHCYCLES_AT_LEAST 136],
                                 const unsigned char *in, unsigned long long inlen);
int hashcycles_crypto_hash_kt256_init(hashcycles_crypto_hash_kt256_state *s);
int hashcycles_crypto_hash_kt256_update(hashcycles_crypto_hash_kt256_state *s, const uint8_t *in,
                                        size_t inlen);
int hashcycles_crypto_hash_kt256_final(hashcycles_crypto_hash_kt256_state *s,
                                       uint8_t out[HASHCYCLES_AT_LEAST 136]);
int hashcycles_crypto_hash_kt256_xof(uint8_t *out, size_t outlen, const uint8_t *in, size_t inlen);
int hashcycles_crypto_hash_kt256_squeeze(hashcycles_crypto_hash_kt256_state *s, uint8_t *out,
                                         size_t outlen);

#define hashcycles_crypto_hash_turboshake128_BYTES 168

typedef struct {
  HASHCYCLES_OPAQUE(800);
} hashcycles_crypto_hash_turboshake128_state;
int hashcycles_crypto_hash_turboshake128(unsigned char out[HASHCYCLES_AT_LEAST 168],
                                         const unsigned char *in, unsigned long long inlen);
int hashcycles_crypto_hash_turboshake128_init(hashcycles_crypto_hash_turboshake128_state *s);
int hashcycles_crypto_hash_turboshake128_update(hashcycles_crypto_hash_turboshake128_state *s,
                                                const uint8_t *in, size_t inlen);
int hashcycles_crypto_hash_turboshake128_final(hashcycles_crypto_hash_turboshake128_state *s,
                                               uint8_t out[HASHCYCLES_AT_LEAST 168]);
int hashcycles_crypto_hash_turboshake128_xof(uint8_t *out, size_t outlen, const uint8_t *in,
                                             size_t inlen);
int hashcycles_crypto_hash_turboshake128_squeeze(hashcycles_crypto_hash_turboshake128_state *s,
                                                 uint8_t *out, size_t outlen);

#define hashcycles_crypto_hash_turboshake256_BYTES 136

typedef struct {
  HASHCYCLES_OPAQUE(800);
} hashcycles_crypto_hash_turboshake256_state;
int hashcycles_crypto_hash_turboshake256(unsigned char out[HASHCYCLES_AT_LEAST 136],
                                         const unsigned char *in, unsigned long long inlen);
int hashcycles_crypto_hash_turboshake256_init(hashcycles_crypto_hash_turboshake256_state *s);
int hashcycles_crypto_hash_turboshake256_update(hashcycles_crypto_hash_turboshake256_state *s,
                                                const uint8_t *in, size_t inlen);
int hashcycles_crypto_hash_turboshake256_final(hashcycles_crypto_hash_turboshake256_state *s,
                                               uint8_t out[HASHCYCLES_AT_LEAST 136]);
int hashcycles_crypto_hash_turboshake256_xof(uint8_t *out, size_t outlen, const uint8_t *in,
                                             size_t inlen);
int hashcycles_crypto_hash_turboshake256_squeeze(hashcycles_crypto_hash_turboshake256_state *s,
                                                 uint8_t *out, size_t outlen);

#if !HASHCYCLES_VERIFY_ONLY
/* The same as `update`. A piece of 1 MiB or more is shared among the threads, or with AVX-512 one
 * of 2 MiB or more. */
int hashcycles_crypto_hash_k12_update_on_threads(hashcycles_crypto_hash_k12_state *s,
                                                 const uint8_t *in, size_t inlen,
                                                 const hashcycles_threads *threads);
int hashcycles_crypto_hash_kt256_update_on_threads(hashcycles_crypto_hash_kt256_state *s,
                                                   const uint8_t *in, size_t inlen,
                                                   const hashcycles_threads *threads);
#endif

/* Ends the message with a customization string, which is otherwise empty. Call it after the last
 * `update`, for only `squeeze` or `final` may follow. */
int hashcycles_crypto_hash_k12_customize(hashcycles_crypto_hash_k12_state *s, const uint8_t *custom,
                                         size_t customlen);
int hashcycles_crypto_hash_kt256_customize(hashcycles_crypto_hash_kt256_state *s,
                                           const uint8_t *custom, size_t customlen);

/* In the place of `init`, whose byte for domain separation is 0x1f. One outside 0x01 to 0x7f is
 * refused, and so is the state until it gets another `init`. */
int hashcycles_crypto_hash_turboshake128_init_with(hashcycles_crypto_hash_turboshake128_state *s,
                                                   unsigned domain);
int hashcycles_crypto_hash_turboshake256_init_with(hashcycles_crypto_hash_turboshake256_state *s,
                                                   unsigned domain);

HASHCYCLES_END

#endif
