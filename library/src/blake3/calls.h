/* SPDX-License-Identifier: MIT */
/* What the public calls of BLAKE3 do in each back end. */
#include <hashcycles/blake3.h>

#include "../base/secrets.h"

#define TREE blake3_stream
#define TREE_UPDATE blake3_update
#define ROOM_TO_GATHER (HASHCYCLES_GATHERED_BYTES / 2)
#include "../hashes/gathering.h"

/* Only whole chunks, and more output than the first block, reach the lanes. */
enum { BLOCK_STACK = 1152, OUTPUT_STACK = 3072 + 192 * LANES, TREE_STACK = 3072 + 768 * LANES };
#include "threads.h"

/* The usual digest of a short message comes straight from the gathered bytes. They stay there, in
 * case more output is wanted. */
ALWAYS_INLINE int is_short(const gathering *g, size_t outlen) {
  return outlen == CHAIN_BYTES && g->filled < CHUNK_BYTES && !blake3_bytes_so_far(&g->tree) &&
         !g->tree.given && !g->tree.root_flags;
}

NEVER_INLINE void digest_gathered(gathering *g, uint8_t *out) {
  g->tree.given = CHAIN_BYTES, g->used = g->filled;
  blake3_chunk(out, g->tree.tree.key, g->block, g->filled, 0, g->tree.tree.flags | ROOT);
}

NEVER_INLINE void squeeze_tree(gathering *g, uint8_t *out, size_t bytes) {
  blake3_squeeze(passed_on(g), out, bytes);
}

#include "sealed.h"

#define STREAM gathering
#define UPDATE gather
#define END_MESSAGE(g) ((void)0)
#define SQUEEZE(g, out, bytes)                                                                     \
  (is_short(g, bytes) ? digest_gathered(g, out) : squeeze_tree(g, out, bytes))
#define TAKE_READY(g, out, bytes) blake3_take_ready(&(g)->tree, out, bytes)
#define FINAL_BYTES hashcycles_crypto_hash_blake3_BYTES
#define PUBLIC_STATE hashcycles_crypto_hash_blake3_state
#define BLOCK_AT_THE_END stream
#define KEYED_STACK(g, in, out)                                                                    \
  ((g)->filled + (in) >= CHUNK_BYTES              ? TREE_STACK                                     \
   : (out) > BLOCK_BYTES || (g)->tree.blocks_made ? OUTPUT_STACK                                   \
                                                  : BLOCK_STACK)
#include "../hashes/phases.h"

static int own_hash(uint8_t *out, const uint8_t *in, unsigned long long inlen) {
  blake3(out, in, (size_t)inlen);
  return 0;
}

NEVER_INLINE void xof(uint8_t *out, size_t outlen, const uint8_t *in, size_t inlen, word mode) {
  blake3_stream s;
  blake3_init(&s, blake3_start, mode);
  blake3_update(&s, in, inlen);
  blake3_squeeze(&s, out, outlen);
}

static int own_xof(uint8_t *out, size_t outlen, const uint8_t *in, size_t inlen) {
  uint8_t digest[CHAIN_BYTES];
  if (outlen - 1 < CHAIN_BYTES)
    blake3(digest, in, inlen), copy_few(out, digest, outlen & (2 * CHAIN_BYTES - 1));
  else
    xof(out, outlen, in, inlen, PLAIN_HASH);
  return 0;
}

static int own_init(void *state) {
  blake3_init(start_gathering(begun(state)), blake3_start, PLAIN_HASH);
  return 0;
}

/* Beside so much hashing, wiping costs nothing, so a state without a key takes the same path. */
static int own_update_on_threads(void *state, const uint8_t *in, size_t inlen,
                                 const hashcycles_threads *threads) {
  hashing *h = state;
  if (!threads || inlen < LEAST_TO_SHARE || (h->phase & ~KEYED) != ABSORBING)
    return own_update(state, in, inlen);
  RUN_AND_WIPE_TO(RESULTS_ON_STACK + TREE_STACK, gather_on_threads(&h->stream, in, inlen, threads));
  return 0;
}

NEVER_INLINE void take_key(hashing *h, const uint8_t *key, word mode) {
  blake3_stream *s = start_gathering(&h->stream);
  blake3_init(s, blake3_start, mode);
  copy_secret(s->tree.key, key, CHAIN_BYTES);
  h->phase = KEYED + ABSORBING;
}

static int own_init_keyed(void *state, const uint8_t *key) {
  RUN_COPIES(take_key(state, key, KEYED_HASH));
  return 0;
}

static int own_init_derive_key(void *state, const uint8_t *context, size_t contextlen) {
  uint8_t key[CHAIN_BYTES];
  xof(key, sizeof key, context, contextlen, DERIVE_KEY_CONTEXT);
  take_key(state, key, DERIVE_KEY_MATERIAL); /* The context, and so this key, is public. */
  return 0;
}
