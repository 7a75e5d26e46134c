/* SPDX-License-Identifier: MIT */
/* What the public calls of one hash of FIPS 202 do in each back end. */
#include <hashcycles/sha3.h>

/* They are TurboSHAKE with all 24 rounds, and with rates and domains of their own. */
#include "../k12/turboshake.h"

#define STREAM turboshake
#define UPDATE turboshake_update
#define END_MESSAGE(stream) turboshake_pad(stream, KECCAK_PAD)
#define SQUEEZE turboshake_squeeze
#define TAKE_READY turboshake_take_ready
#define FINAL_BYTES DIGEST_BYTES
#include "../hashes/phases.h"

static int own_hash(uint8_t *out, const uint8_t *in, unsigned long long inlen) {
  keccak(out, DIGEST_BYTES, in, (size_t)inlen);
  return 0;
}

static int own_init(void *state) {
  turboshake_init(begun(state));
  return 0;
}
