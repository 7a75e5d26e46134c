/* lane_hashes.h on sha256_compress_lanes, and on sha512_compress_lanes if the set uses it.
 *
 * ADRSc is five words and a half, so each word of a node is split over two words of a block. One
 * of the chain_*.h files, included afterwards, defines chain_lanes.
 */
#include "lane_hashes.h"

/* ADRSc, with zeros in the low half of the last word. */
ALWAYS_INLINE void address_words(lanes w[6], const addresses *a) {
  w[0] = ALL_LANES(a->at.layer << 24 | (uint32_t)(a->at.tree >> 40));
  w[1] = ALL_LANES((uint32_t)(a->at.tree >> 8));
  w[2] = ((uint32_t)a->at.tree << 24 | a->type << 16) | a->keypair >> 16;
  w[3] = a->keypair << 16 | a->chain_or_height >> 16;
  w[4] = a->chain_or_height << 16 | a->step_or_index >> 16;
  w[5] = a->step_or_index << 16;
}

enum {
  ONE_STEP = 1 << 16,
  ONE_BIT = 0x8000,
  F_BITS = 8 * (SHA256_BLOCK_BYTES + ADDRESS_BYTES + N)
};

/* Words 5 to 15 of F's block. `step` is word 5 of the address. */
ALWAYS_INLINE void f_block_end(lanes w[16], const lanes *step, const lanes *node) {
  w[5] = *step | node[0] >> 16;
  UNROLLED_FOR (i, 1, NODE_WORDS) w[5 + i] = node[i - 1] << 16 | node[i] >> 16;
  w[5 + NODE_WORDS] = node[NODE_WORDS - 1] << 16 | ONE_BIT;
  UNROLLED_FOR (i, 6 + NODE_WORDS, 16) w[i] = ALL_LANES(i == 15 ? (uint32_t)F_BITS : 0);
}

/* f_lanes without the masks. */
static void chain_lanes(batch *values, const context *c, const addresses *a, unsigned steps);

ALWAYS_INLINE void state_to_all_lanes(lanes out[8], const sha256_state *state) {
  UNROLLED_FOR (i, 0, 8) out[i] = ALL_LANES(state->word[i]);
}

/* SHA-256 of a seed and the address, and if `has_counter` of a 4-byte counter < 2^16. */
ALWAYS_INLINE void hash_seed_and_address(lanes digest[8], const uint8_t *seed, const addresses *a,
                                         int has_counter, uint32_t counter) {
  int bytes = N + ADDRESS_BYTES + 4 * has_counter, last = bytes / 4, blocks = bytes < 56 ? 1 : 2;
  lanes w[32];
  UNROLLED_FOR (i, 0, NODE_WORDS) w[i] = ALL_LANES(load32_be(seed + 4 * i));
  address_words(w + NODE_WORDS, a);
  UNROLLED_FOR (i, NODE_WORDS + 6, 16 * blocks)
    w[i] = ALL_LANES(i == 16 * blocks - 1 ? 8u * bytes : 0);
  w[last] |= counter << 16 | ONE_BIT;
  state_to_all_lanes(digest, &sha256_iv);
  UNROLLED_FOR (i, 0, blocks) sha256_compress_lanes(digest, w + 16 * i);
}

NEVER_INLINE void mask_lanes(lanes *mask, const context *c, const addresses *a, uint32_t counter) {
  hash_seed_and_address(mask, c->pk_seed, a, 1, counter);
}

static void prf_lanes(batch *out, const context *c, const addresses *a) {
  lanes digest[8];
  if (IS_FIPS_205) {
    batch_fill(out, c->sk_seed);
    chain_lanes(out, c, a, 1);
    return;
  }
  hash_seed_and_address(digest, c->sk_seed, a, 0, 0);
  UNROLLED_FOR (i, 0, NODE_WORDS) out->word[i] = digest[i];
}

static void f_lanes(batch *values, const context *c, const addresses *a, unsigned steps) {
  if (!SPX_ROBUST) {
    chain_lanes(values, c, a, steps);
    return;
  }
  for (addresses now = *a; steps; steps--, now.step_or_index += 1) {
    lanes mask[8];
    mask_lanes(mask, c, &now, 0);
    UNROLLED_FOR (i, 0, NODE_WORDS) values->word[i] ^= mask[i];
    chain_lanes(values, c, &now, 1);
  }
}

enum { BLOCK_WORDS = LARGE_BLOCK / 4 };

struct compressor {
#if USES_SHA512
  lanes64 state[8];
#else
  lanes state[8];
#endif
  /* Word `filled` holds the half word that is left over. */
  lanes block[BLOCK_WORDS], mask[SPX_ROBUST ? 8 : 1];
  unsigned filled, absorbed_words;
  const context *c;
  const addresses *a;
};

static void compress_block(compressor *s) {
#if USES_SHA512
  lanes64 block[16];
  UNROLLED_FOR (i, 0, 16)
    block[i] = __builtin_convertvector(s->block[2 * i], lanes64) << 32 |
               __builtin_convertvector(s->block[2 * i + 1], lanes64);
  sha512_compress_lanes(s->state, block);
#else
  sha256_compress_lanes(s->state, s->block);
#endif
}

static void compressor_begin(compressor *s, const context *c, const addresses *a) {
  UNROLLED_FOR (i, 0, 8) s->state[i] = (__typeof__(*s->state)){0} + c->seeded_large.word[i];
  address_words(s->block, a);
  s->filled = 5, s->absorbed_words = 0, s->c = c, s->a = a;
}

static void compressor_absorb(compressor *s, const batch *nodes) {
  unsigned filled = s->filled, absorbed = s->absorbed_words;
  for (int i = 0; i < NODE_WORDS; i++, absorbed++) {
    lanes word = nodes->word[i];
#if SPX_ROBUST
    if (absorbed % 8 == 0) mask_lanes(s->mask, s->c, s->a, absorbed / 8);
    word ^= s->mask[absorbed % 8];
#endif
    s->block[filled++] |= word >> 16;
    if (filled == BLOCK_WORDS) compress_block(s), filled = 0;
    s->block[filled] = word << 16;
  }
  s->filled = filled, s->absorbed_words = absorbed;
}

static void compressor_end(compressor *s, batch *out) {
  unsigned filled = s->filled;
  s->block[filled++] |= ONE_BIT;
  for (unsigned i = filled; i < BLOCK_WORDS; i++) s->block[i] = ALL_LANES(0u);
  if (filled > BLOCK_WORDS - BLOCK_WORDS / 8) {
    compress_block(s);
    memset(s->block, 0, sizeof s->block);
  }
  s->block[BLOCK_WORDS - 1] = ALL_LANES(8 * (LARGE_BLOCK + ADDRESS_BYTES + 4 * s->absorbed_words));
  compress_block(s);
#if USES_SHA512
  UNROLLED_FOR (i, 0, NODE_WORDS)
    out->word[i] = __builtin_convertvector(s->state[i / 2] >> (i % 2 ? 0 : 32), lanes);
#else
  UNROLLED_FOR (i, 0, NODE_WORDS) out->word[i] = s->state[i];
#endif
}
