/* What follows from a parameter set. The includer defines:
 *
 *   SPX_VERSION   2 (SPHINCS+ round 2), 3 (round 3.0) or 205 (SLH-DSA, FIPS 205)
 *   SPX_N, SPX_H, SPX_D, SPX_A, SPX_K   as in FIPS 205, table 2; w is always 16
 *   SPX_SHAKE, SPX_ROBUST               each 0 or 1
 *
 * Algorithm and section numbers in this folder are those of FIPS 205.
 */
#ifndef SPHINCS_PARAMETERS_H
#define SPHINCS_PARAMETERS_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "../base/bytes.h"
#include "../base/secrets.h"

#define IS_FIPS_205 (SPX_VERSION == 205)
/* Then H, T, H_msg and PRF_msg are built on SHA-512 (section 11.2.2). */
#define USES_SHA512 (IS_FIPS_205 && !SPX_SHAKE && SPX_N > 16)

#if SPX_SHAKE && (!IS_FIPS_205 || SPX_ROBUST)
#error "SHAKE is written for FIPS 205 only"
#endif

enum {
  N = SPX_N,
  XMSS_HEIGHT = SPX_H / SPX_D,
  WOTS_LEN = 2 * N + 3,
  CHAIN_STEPS = 15,

  WOTS_BYTES = WOTS_LEN * N,
  XMSS_BYTES = WOTS_BYTES + XMSS_HEIGHT * N,
  FORS_TREE_BYTES = (1 + SPX_A) * N,
  FORS_BYTES = SPX_K * FORS_TREE_BYTES,
  SIGNATURE_BYTES = N + FORS_BYTES + SPX_D * XMSS_BYTES,

  /* The three fields of a message's digest. */
  FORS_FIELD_BYTES = (SPX_K * SPX_A + 7) / 8,
  TREE_FIELD_BYTES = (SPX_H - XMSS_HEIGHT + 7) / 8,
  LEAF_FIELD_BYTES = (XMSS_HEIGHT + 7) / 8,
  DIGEST_BYTES = FORS_FIELD_BYTES + TREE_FIELD_BYTES + LEAF_FIELD_BYTES
};

/* Section 4.2. */
enum { WOTS_HASH, WOTS_PK, TREE, FORS_TREE, FORS_ROOTS };
enum { WOTS_PRF = IS_FIPS_205 ? 5 : WOTS_HASH, FORS_PRF = IS_FIPS_205 ? 6 : FORS_TREE };

/* Which XMSS tree. FORS belongs to one in layer 0. */
typedef struct {
  uint32_t layer;
  uint64_t tree;
} place;

typedef struct {
  place at;
  uint32_t type, keypair, chain_or_height, step_or_index;
} address;

/* A message in two parts, so that the user's text need not be copied to put a prefix before it. */
typedef struct {
  const uint8_t *prefix, *text;
  size_t prefix_bytes, text_bytes;
} message;

#endif
