/* The hash functions of section 11.2, one call at a time, and how SPHINCS+ differed from them.
 * sha256/scalar_hash.h is included first, and sha512's if the set uses it. */
#include "parameters.h"

enum { ADDRESS_BYTES = 22 };

#if !USES_SHA512
#define sha512_state sha256_state
#define sha512_iv sha256_iv
#define sha512_blocks sha256_blocks
#define sha512_resume sha256_resume
#endif

/* F and PRF use SHA-256 in every set. The others use the large hash, which may be SHA-256 too. */
enum { LARGE_BLOCK = USES_SHA512 ? 128 : 64, LARGE_DIGEST = LARGE_BLOCK / 2 };

typedef struct {
  uint8_t pk_seed[N];
  const uint8_t *sk_seed;
  /* Each after one block of PK.seed and zeros. */
  sha256_state seeded;
  sha512_state seeded_large;
} context;

static void context_init(context *c, const uint8_t *pk_seed, const uint8_t *sk_seed) {
  uint8_t block[LARGE_BLOCK] = {0};
  memcpy(c->pk_seed, pk_seed, N);
  c->sk_seed = sk_seed;
  memcpy(block, pk_seed, N);
  c->seeded = sha256_iv, c->seeded_large = sha512_iv;
  sha256_blocks(&c->seeded, block, 1);
  sha512_blocks(&c->seeded_large, block, 1);
}

/* The large hash of a message that comes in pieces. */
typedef struct {
  sha512_state state;
  uint64_t hashed;
  size_t filled;
  uint8_t block[LARGE_BLOCK];
} stream;

static void stream_begin(stream *s, const sha512_state *start, uint64_t hashed) {
  s->state = *start, s->hashed = hashed, s->filled = 0;
}

static void stream_absorb(stream *s, const uint8_t *in, size_t bytes) {
  while (bytes) {
    size_t room = LARGE_BLOCK - s->filled, taken = bytes < room ? bytes : room;
    if (taken == LARGE_BLOCK) {
      taken = bytes - bytes % LARGE_BLOCK;
      sha512_blocks(&s->state, in, taken / LARGE_BLOCK);
      s->hashed += taken;
    } else {
      memcpy(s->block + s->filled, in, taken);
      s->filled += taken;
      if (taken == room) {
        sha512_blocks(&s->state, s->block, 1);
        s->hashed += LARGE_BLOCK, s->filled = 0;
      }
    }
    in += taken, bytes -= taken;
  }
}

static void stream_end(stream *s, uint8_t *out, size_t bytes) {
  uint8_t digest[LARGE_DIGEST];
  sha512_resume(digest, &s->state, s->hashed, s->block, s->filled);
  memcpy(out, digest, bytes);
}

static void stream_absorb_message(stream *s, const message *m) {
  stream_absorb(s, m->prefix, m->prefix_bytes);
  stream_absorb(s, m->text, m->text_bytes);
}

/* XORs MGF1 of the seed (RFC 8017, B.2.1) into `text`. Overwrites the 4 bytes after the seed. */
static void xor_mgf1(uint8_t *text, size_t bytes, uint8_t *seed, size_t seed_bytes) {
  for (size_t done = 0; done < bytes; done += LARGE_DIGEST) {
    uint8_t mask[LARGE_DIGEST];
    store32_be(seed + seed_bytes, (uint32_t)(done / LARGE_DIGEST));
    sha512_resume(mask, &sha512_iv, 0, seed, seed_bytes + 4);
    for (size_t i = 0; i < LARGE_DIGEST && done + i < bytes; i++) text[done + i] ^= mask[i];
  }
}

/* ADRSc, figure 18. */
static void store_address(uint8_t *out, const address *a) {
  out[0] = (uint8_t)a->at.layer;
  store64_be(out + 1, a->at.tree);
  out[9] = (uint8_t)a->type;
  store32_be(out + 10, a->keypair);
  store32_be(out + 14, a->chain_or_height);
  store32_be(out + 18, a->step_or_index);
}

/* F for one node, H for two, and T for up to WOTS_LEN. `out` may overlap `in`. */
static void tweakable_hash(uint8_t *out, const context *c, const address *a, const uint8_t *in,
                           unsigned nodes) {
  uint8_t text[ADDRESS_BYTES + WOTS_BYTES], digest[LARGE_DIGEST];
  store_address(text, a);
  memcpy(text + ADDRESS_BYTES, in, nodes * N);
  if (SPX_ROBUST) {
    uint8_t seed[N + ADDRESS_BYTES + 4];
    memcpy(seed, c->pk_seed, N);
    memcpy(seed + N, text, ADDRESS_BYTES);
    xor_mgf1(text + ADDRESS_BYTES, nodes * N, seed, N + ADDRESS_BYTES);
  }
  if (nodes == 1)
    sha256_resume(digest, &c->seeded, SHA256_BLOCK_BYTES, text, ADDRESS_BYTES + N);
  else
    sha512_resume(digest, &c->seeded_large, LARGE_BLOCK, text, ADDRESS_BYTES + nodes * N);
  memcpy(out, digest, N);
}

ALWAYS_INLINE void prf(uint8_t *out, const context *c, const address *a) {
  uint8_t text[N + ADDRESS_BYTES], digest[SHA256_DIGEST_BYTES];
  if (IS_FIPS_205) {
    tweakable_hash(out, c, a, c->sk_seed, 1);
    return;
  }
  memcpy(text, c->sk_seed, N);
  store_address(text + N, a);
  sha256(digest, text, sizeof text);
  memcpy(out, digest, N);
}

static void hmac_begin(stream *s, const uint8_t *key, uint8_t pad) {
  uint8_t block[LARGE_BLOCK];
  memset(block, pad, sizeof block);
  for (int i = 0; i < N; i++) block[i] ^= key[i];
  stream_begin(s, &sha512_iv, 0);
  stream_absorb(s, block, sizeof block);
}

static void prf_msg(uint8_t *r, const uint8_t *sk_prf, const uint8_t *opt_rand, const message *m) {
  uint8_t inner[LARGE_DIGEST];
  stream s;
  hmac_begin(&s, sk_prf, 0x36);
  stream_absorb(&s, opt_rand, N);
  stream_absorb_message(&s, m);
  stream_end(&s, inner, sizeof inner);
  hmac_begin(&s, sk_prf, 0x5c);
  stream_absorb(&s, inner, sizeof inner);
  stream_end(&s, r, N);
}

static void h_msg(uint8_t *digest, const uint8_t *r, const uint8_t *pk, const message *m) {
  /* Before FIPS 205, the seed of MGF1 did not begin with R and PK.seed. */
  enum { SKIPPED = IS_FIPS_205 ? 0 : 2 * N };
  uint8_t seed[2 * N + LARGE_DIGEST + 4];
  stream s;
  stream_begin(&s, &sha512_iv, 0);
  stream_absorb(&s, r, N);
  stream_absorb(&s, pk, 2 * N);
  stream_absorb_message(&s, m);
  stream_end(&s, seed + 2 * N, LARGE_DIGEST);
  memcpy(seed, r, N);
  memcpy(seed + N, pk, N);
  memset(digest, 0, DIGEST_BYTES);
  xor_mgf1(digest, DIGEST_BYTES, seed + SKIPPED, 2 * N + LARGE_DIGEST - SKIPPED);
}
