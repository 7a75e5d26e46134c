/* Serves the calls of a source library. */
#include "../requests.h"

int hashcycles_randombytes(unsigned char *out, unsigned long long bytes) {
  randombytes(out, bytes);
  return 0;
}

static uint32_t seed = 1;

/* Mostly short, often near a block's size, and at times empty. */
static size_t next_piece(size_t left) {
  static const size_t limits[] = {2, 20, 200, 3000};
  seed = seed * 1664525 + 1013904223;
  size_t bytes = (seed >> 8) % limits[seed >> 30];
  return bytes < left ? bytes : left;
}

#define IN_PIECES(f, call)                                                                         \
  for (size_t at = 0, bytes; at < (f).bytes; at += bytes) {                                        \
    uint8_t *piece = (f).data + at;                                                                \
    bytes = next_piece((f).bytes - at);                                                            \
    call;                                                                                          \
  }

static const char *text(field f) {
  return f.data ? memcpy(calloc(f.bytes + 1, 1), f.data, f.bytes) : 0;
}
static size_t number(field f, size_t i) { return (size_t)f.data[2 * i] << 8 | f.data[2 * i + 1]; }
static void reply_text(const char *t) {
  reply(t ? 0 : -1, (field){(uint8_t *)t, t ? strlen(t) : 0});
}

#define H(hash, suffix) hashcycles_crypto_hash_##hash##suffix

/* The second field has the lengths into which the first is cut, and the third that of a digest. */
#define SERVE_HASH(hash, ...)                                                                      \
  if (!strcmp(name, #hash)) {                                                                      \
    field out = blank(H(hash, _BYTES));                                                            \
    return reply(H(hash, )(out.data, f[0].data, f[0].bytes), out);                                 \
  }                                                                                                \
  if (!strcmp(name, #hash "_pieces")) {                                                            \
    field out = blank(H(hash, _BYTES));                                                            \
    H(hash, _state) s, zeros = {{{0}}};                                                            \
    int status = H(hash, _init)(&zeros) | H(hash, _final)(&zeros, out.data);                       \
    status |= H(hash, _init)(&s) | H(hash, _update)(&s, 0, 0);                                     \
    IN_PIECES(f[0], status |= H(hash, _update)(&s, piece, bytes))                                  \
    status |= H(hash, _final)(&s, out.data);                                                       \
    for (size_t i = 0; i < sizeof s; i++) status |= zeros.opaque.bytes[i];                         \
    return reply(status | !H(hash, _update)(&s, 0, 0) | !H(hash, _final)(&s, out.data), out);      \
  }                                                                                                \
  if (!strcmp(name, #hash "_many")) {                                                              \
    size_t count = f[1].bytes / 2, outlen = number(f[2], 0), inlen[100];                           \
    const uint8_t *in[100];                                                                        \
    field out = blank(count * outlen);                                                             \
    for (size_t i = 0, at = 0; i < count; at += inlen[i++]) {                                      \
      inlen[i] = number(f[1], i);                                                                  \
      in[i] = inlen[i] ? memcpy(malloc(inlen[i]), f[0].data + at, inlen[i]) : 0;                   \
    }                                                                                              \
    return reply(H(hash, _many)(out.data, __VA_ARGS__, count), out);                               \
  }

#define SERVE_SHAKE(hash)                                                                          \
  SERVE_HASH(hash, outlen, in, inlen)                                                              \
  if (!strcmp(name, #hash "_xof")) {                                                               \
    field out = blank(number(f[1], 0));                                                            \
    return reply(H(hash, _xof)(out.data, out.bytes, f[0].data, f[0].bytes), out);                  \
  }                                                                                                \
  if (!strcmp(name, #hash "_squeeze")) {                                                           \
    field out = blank(number(f[1], 0));                                                            \
    H(hash, _state) s;                                                                             \
    int status = H(hash, _init)(&s) | H(hash, _update)(&s, f[0].data, f[0].bytes);                 \
    status |= H(hash, _squeeze)(&s, 0, 0);                                                         \
    IN_PIECES(out, status |= H(hash, _squeeze)(&s, piece, bytes))                                  \
    return reply(status | !H(hash, _update)(&s, 0, 0) | !H(hash, _final)(&s, out.data), out);      \
  }

/* Of SLH-DSA. With `by_pieces`, work goes to threads and to the streaming calls. */
static hashcycles_slh_dsa_set set;
static int by_pieces;

/* A pool of the caller's, which takes the tasks backwards. */
static void backwards(const hashcycles_threads *self, hashcycles_task *task, void *job,
                      unsigned tasks) {
  (void)self;
  while (tasks--) task(job, tasks);
}

static const hashcycles_threads *threads(void) {
  static hashcycles_threads chosen;
  chosen = chosen.run == backwards ? hashcycles_own_threads(3)
           : chosen.count == 3     ? hashcycles_own_threads(1)
                                   : (hashcycles_threads){backwards, 0, 0};
  return by_pieces ? &chosen : 0;
}

/* The message, and the one that takes its place at the second reading. A null one cannot be read.
 */
static int read_piece(void *source, uint64_t offset, const uint8_t **piece, size_t *bytes) {
  field *f = source;
  if (!f->data) return 1;
  *piece = f->data + offset;
  do *bytes = next_piece(f->bytes - offset);
  while (!*bytes && offset < f->bytes);
  if (!*bytes) f[0] = f[1];
  return 0;
}

static void sign(field *f, field context, int prehash, field *readings) {
  hashcycles_slh_dsa_options options = {context.data, context.bytes, prehash, !f[1].data,
                                        threads()};
  hashcycles_slh_dsa_secret_key sk = {set, 0, {0}};
  field out = blank(hashcycles_slh_dsa_signature_bytes(set));
  size_t bytes = out.bytes;

  memcpy(sk.bytes, f[0].data, f[0].bytes);
  randomness = f[1];
  int status =
      readings
          ? hashcycles_slh_dsa_sign_stream(out.data, &bytes, read_piece, readings, &sk, &options)
          : hashcycles_slh_dsa_sign(out.data, &bytes, f[2].data, f[2].bytes, &sk, &options);
  reply(bytes == out.bytes ? status : 1, out);
}

static int verify(field *f, int prehash) {
  hashcycles_slh_dsa_options options = {f[3].data, f[3].bytes, prehash, 0, 0};
  hashcycles_slh_dsa_public_key pk = {set, 0, {0}};
  hashcycles_slh_dsa_verify_state s;

  memcpy(pk.bytes, f[0].data, f[0].bytes);
  int whole =
      hashcycles_slh_dsa_verify(f[1].data, f[1].bytes, f[2].data, f[2].bytes, &pk, &options);
  for (int turn = 0; by_pieces && !prehash && turn < 2; turn++) {
    hashcycles_slh_dsa_verify_init(&s, f[1].data, f[1].bytes, &pk, &options);
    IN_PIECES(f[2], hashcycles_slh_dsa_verify_update(&s, piece, bytes))
    if (turn)
      hashcycles_slh_dsa_verify_signature(&s, f[1].data, f[1].bytes);
    else
      IN_PIECES(f[1], hashcycles_slh_dsa_verify_signature(&s, piece, bytes))
    if (hashcycles_slh_dsa_verify_final(&s) != whole || !hashcycles_slh_dsa_verify_final(&s))
      return 1;
  }
  return whole;
}

#define SERVE_SET(id, primitive)                                                                   \
  if (set == HASHCYCLES_SLH_DSA_##id && !strcmp(name, "sign_internal")) {                          \
    field out = blank(primitive##_BYTES);                                                          \
    return reply(primitive##_sign_internal(out.data, f[2].data, f[2].bytes, f[0].data, f[1].data), \
                 out);                                                                             \
  }                                                                                                \
  if (set == HASHCYCLES_SLH_DSA_##id && !strcmp(name, "verify_internal"))                          \
    return reply(                                                                                  \
        primitive##_verify_internal(f[1].data, f[1].bytes, f[2].data, f[2].bytes, f[0].data),      \
        blank(0));

/* Reads a key file, and writes it again in the format of the second field. */
#define SERVE_KEY(kind)                                                                            \
  if (!strcmp(name, #kind)) {                                                                      \
    hashcycles_slh_dsa_##kind key;                                                                 \
    field out = blank(HASHCYCLES_SLH_DSA_LONGEST_KEY_FILE);                                        \
    int status = hashcycles_slh_dsa_read_##kind(&key, f[0].data, f[0].bytes);                      \
    if (!status)                                                                                   \
      status = hashcycles_slh_dsa_write_##kind(out.data, &out.bytes, &key, f[1].data[0]);          \
    return reply(status, out);                                                                     \
  }

static void answer(const char *name, field *f) {
  if (!strcmp(name, "family")) return reply_text(hashcycles_family(f[0].data[0]));
  if (!strcmp(name, "backend")) return reply_text(hashcycles_backend(text(f[0])));
  if (!strcmp(name, "usable"))
    return reply_text(hashcycles_usable_backend(text(f[0]), f[1].data[0]));
  if (!strcmp(name, "use")) return reply(hashcycles_use_backend(text(f[0]), text(f[1])), blank(0));
  if (!strcmp(name, "set")) {
    set = hashcycles_slh_dsa_set_named(text(f[0])), by_pieces = f[1].data[0];
    return reply_text(hashcycles_slh_dsa_name(set));
  }
  if (!strcmp(name, "from_seed")) {
    hashcycles_slh_dsa_public_key pk;
    hashcycles_slh_dsa_secret_key sk;
    size_t bytes = hashcycles_slh_dsa_public_key_bytes(set);
    field out = blank(3 * bytes);
    int status = hashcycles_slh_dsa_keypair(&pk, &sk, set, f[0].data, threads());
    if (!status) memcpy(out.data, pk.bytes, bytes), memcpy(out.data + bytes, sk.bytes, 2 * bytes);
    return reply(status, out);
  }
  if (!strcmp(name, "sign_pure")) return sign(f, f[3], 0, by_pieces ? (field[]){f[2], f[2]} : 0);
  if (!strcmp(name, "sign_changing")) return sign(f, blank(0), 0, f + 2);
  if (!strcmp(name, "sign_prehash")) return sign(f, f[3], f[4].data[0], 0);
  if (!strcmp(name, "verify_pure")) return reply(verify(f, 0), blank(0));
  if (!strcmp(name, "verify_prehash")) return reply(verify(f, f[4].data[0]), blank(0));
  SERVE_KEY(public_key)
  SERVE_KEY(secret_key)
  SETS_TO_SERVE
#if HASHCYCLES_HAS_SHA256
  SERVE_HASH(sha224, in, inlen)
  SERVE_HASH(sha256, in, inlen)
  if (!strcmp(name, "sha256_pairs")) { /* With a second field, in place. */
    field out = {f[1].bytes ? f[0].data : blank(f[0].bytes / 2).data, f[0].bytes / 2};
    return reply(hashcycles_sha256_pairs(out.data, f[0].data, f[0].bytes / 64), out);
  }
#endif
#if HASHCYCLES_HAS_SHA256X4
  if (!strcmp(name, "sha256x4")) {
    field out = blank(4 * 32);
    return reply(hashcycles_crypto_hashx4_sha256(out.data, out.data + 32, out.data + 64,
                                                 out.data + 96, f[0].data, f[1].data, f[2].data,
                                                 f[3].data, f[0].bytes),
                 out);
  }
#endif
#if HASHCYCLES_HAS_SHA512
  SERVE_HASH(sha384, in, inlen)
  SERVE_HASH(sha512, in, inlen)
  SERVE_HASH(sha512224, in, inlen)
  SERVE_HASH(sha512256, in, inlen)
#endif
#if HASHCYCLES_HAS_SHA3
  SERVE_HASH(sha3224, in, inlen)
  SERVE_HASH(sha3256, in, inlen)
  SERVE_HASH(sha3384, in, inlen)
  SERVE_HASH(sha3512, in, inlen)
  SERVE_SHAKE(shake128)
  SERVE_SHAKE(shake256)
#endif
  abort();
}
