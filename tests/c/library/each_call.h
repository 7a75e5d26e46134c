/* Every public call that takes bytes, in jobs. A job reads `in`, and writes to `out` and `state`.
 *
 * The includer defines what happens around a call, by the kind of the call:
 *
 *   PUBLIC(call)  It takes no key.
 *   KEYED(call)   It takes a key, which is at the start of `in`.
 *
 * It also defines in_callback(), and run_task(task, job, index) for a pool of threads.
 */
#include <hashcycles.h>
#include <string.h>

#include "../stateful/require.h"

/* A library may lack any part. */
#pragma GCC diagnostic ignored "-Wunused-function"
#pragma GCC diagnostic ignored "-Wunused-variable"

/* The longest message fills the widest lanes of KT128 once, with a rest. */
enum { IN_BYTES = 9 * 8192 + 300, OUT_BYTES = 120000, PLACES = 64 };
enum { STATE_BYTES = 40000 + HASHCYCLES_GATHERED_BYTES / 2 };

static const uint8_t *in;
static uint8_t *out;
static void *state;

/* The next place for output, at the same offset as the first. */
static uint8_t *next(size_t bytes) {
  uint8_t *place = out;
  out += (bytes + PLACES - 1) / PLACES * PLACES;
  return place;
}

#define H(hash, suffix) hashcycles_crypto_hash_##hash##suffix

#define IN_PIECES(KIND, hash, bytes)                                                               \
  KIND(H(hash, _update)(state, in, bytes));                                                        \
  KIND(H(hash, _update)(state, in, 7));                                                            \
  KIND(H(hash, _update)(state, in, 300))

#define WHOLE_AND_IN_PIECES(hash, longest)                                                         \
  for (size_t i = 0; i < 4; i++) {                                                                 \
    size_t bytes = (size_t[]){32, 64, 300, longest}[i];                                            \
    PUBLIC(H(hash, )(next(H(hash, _BYTES)), in, bytes));                                           \
    PUBLIC(H(hash, _init)(state));                                                                 \
    IN_PIECES(PUBLIC, hash, bytes);                                                                \
    PUBLIC(H(hash, _final)(state, next(H(hash, _BYTES))));                                         \
  }

#define SQUEEZED(KIND, hash, bytes)                                                                \
  IN_PIECES(KIND, hash, bytes);                                                                    \
  KIND(H(hash, _squeeze)(state, next(400), 400));                                                  \
  KIND(H(hash, _squeeze)(state, next(5), 5))

#define HASH_JOB(hash)                                                                             \
  static void hash(void) { WHOLE_AND_IN_PIECES(hash, 1000) }

#define XOF_JOB(hash, longest)                                                                     \
  static void hash(void) {                                                                         \
    WHOLE_AND_IN_PIECES(hash, longest)                                                             \
    PUBLIC(H(hash, _xof)(next(32), 32, in, longest));                                              \
    PUBLIC(H(hash, _xof)(next(400), 400, in, longest));                                            \
    PUBLIC(H(hash, _init)(state));                                                                 \
    SQUEEZED(PUBLIC, hash, 300);                                                                   \
  }

enum { MESSAGES = 19 };
static const uint8_t *messages[MESSAGES];
static size_t lengths[MESSAGES];

#if HASHCYCLES_VERIFY_ONLY
#define MANY_JOB(hash, ...)
#define MANY(family, hash)
#else
#define MANY_JOB(hash, ...)                                                                        \
  static void hash##_many(void) {                                                                  \
    for (size_t i = 0; i < MESSAGES; i++) messages[i] = in + PLACES * i, lengths[i] = 2 * i * i;   \
    PUBLIC(H(hash, _many)(next(MESSAGES * H(hash, _BYTES)), __VA_ARGS__, MESSAGES));               \
  }
#define MANY(family, hash) {#family "_many", hash##_many, HASHING},
#endif

#define SHA_JOBS(hash) HASH_JOB(hash) MANY_JOB(hash, messages, lengths)
#define SHAKE_JOBS(hash) XOF_JOB(hash, 1000) MANY_JOB(hash, 64, messages, lengths)

#define BLAKE2_JOBS(hash)                                                                          \
  HASH_JOB(hash)                                                                                   \
  static void hash##_keyed(void) {                                                                 \
    for (size_t bytes = 0; bytes <= 1000; bytes += 1000) {                                         \
      KEYED(H(hash, _init_with)(state, 20, in, bytes ? H(hash, _BYTES) : 17));                     \
      if (bytes) {                                                                                 \
        IN_PIECES(KEYED, hash, bytes);                                                             \
      }                                                                                            \
      KEYED(H(hash, _final)(state, next(20)));                                                     \
    }                                                                                              \
  }

#if !HASHCYCLES_VERIFY_ONLY && (HASHCYCLES_HAS_SHA256 || HASHCYCLES_HAS_SHA512)
static void hmac_calls(hashcycles_sha2 hash, size_t digest_bytes) {
  uint8_t *tag = next(32);
  KEYED(hashcycles_hmac(hash, tag, 32, in, 32, in + 64, 1000));
  KEYED(hashcycles_hmac_verify(hash, tag, 32, in, 32, in + 64, 1000));
  KEYED(hashcycles_hmac_init(state, hash, in, 300));
  KEYED(hashcycles_hmac_update(state, in, 1000));
  KEYED(hashcycles_hmac_final(state, tag = next(20), 20));
  KEYED(hashcycles_hmac_init(state, hash, in, 300));
  KEYED(hashcycles_hmac_update(state, in, 1000));
  KEYED(hashcycles_hmac_final_verify(state, tag, 20));
  KEYED(hashcycles_hkdf(hash, next(200), 200, in, 32, in + 64, 16, in + 128, 300));
  KEYED(hashcycles_hkdf_extract(hash, next(64), digest_bytes, in, 300, 0, 0));
  KEYED(hashcycles_hkdf_expand(hash, next(100), 100, in, 64, 0, 0));
}

static void hmac_sha256(void) { hmac_calls(HASHCYCLES_SHA256, 32); }
static void hmac_sha512(void) { hmac_calls(HASHCYCLES_SHA512, 64); }
#define HMAC(family) {#family, hmac_##family, KEYED_HASHING},
#else
#define HMAC(family)
#endif

#if HASHCYCLES_HAS_SHA256
SHA_JOBS(sha224)
SHA_JOBS(sha256)
#if !HASHCYCLES_VERIFY_ONLY
static void alike_many(void) {
  for (size_t i = 0; i < MESSAGES; i++) messages[i] = in + PLACES * i, lengths[i] = 125;
  PUBLIC(H(sha256, _many)(next(32 * MESSAGES), messages, lengths, MESSAGES));
  PUBLIC(hashcycles_sha256_pairs(next(32 * 45), in, 45));
  PUBLIC(hashcycles_sha256_pairs(next(32 * 7), in, 7));
}
#endif
#endif
#if HASHCYCLES_HAS_SHA512
SHA_JOBS(sha384)
SHA_JOBS(sha512)
SHA_JOBS(sha512224)
SHA_JOBS(sha512256)
#endif
#if HASHCYCLES_HAS_SHA3
SHA_JOBS(sha3224)
SHA_JOBS(sha3256)
SHA_JOBS(sha3384)
SHA_JOBS(sha3512)
SHAKE_JOBS(shake128)
SHAKE_JOBS(shake256)
#endif
#if HASHCYCLES_HAS_BLAKE2S
BLAKE2_JOBS(blake2s)
#endif
#if HASHCYCLES_HAS_BLAKE2B
BLAKE2_JOBS(blake2b)
#endif

#if HASHCYCLES_HAS_ASCON
HASH_JOB(asconhash256)
XOF_JOB(asconxof128, 1000)

static void ascon_customized(void) {
  PUBLIC(H(asconxof128, _init_cxof)(state, in, 100));
  SQUEEZED(PUBLIC, asconxof128, 64);
}
#endif

#if HASHCYCLES_HAS_K12
XOF_JOB(k12, IN_BYTES)
XOF_JOB(kt256, IN_BYTES)
XOF_JOB(turboshake128, 1000)
XOF_JOB(turboshake256, 1000)

static void k12_customized(void) {
  PUBLIC(H(k12, _init)(state));
  PUBLIC(H(k12, _customize)(state, in, IN_BYTES));
  PUBLIC(H(k12, _final)(state, next(H(k12, _BYTES))));
}
#endif

#if HASHCYCLES_HAS_BLAKE3
XOF_JOB(blake3, 35 * 1024 + 100)

/* Short pieces close chunks, and reach the lanes together with those before them. */
static void blake3_keyed(void) {
  KEYED(H(blake3, _init_keyed)(state, in));
  KEYED(H(blake3, _final)(state, next(32)));
  KEYED(H(blake3, _init_keyed)(state, in));
  KEYED(H(blake3, _update)(state, in, 64));
  KEYED(H(blake3, _squeeze)(state, next(32), 32));
  KEYED(H(blake3, _squeeze)(state, next(32), 32));
  KEYED(H(blake3, _init_keyed)(state, in));
  KEYED(H(blake3, _update)(state, in, 1023));
  KEYED(H(blake3, _squeeze)(state, next(32), 32));
  KEYED(H(blake3, _squeeze)(state, next(32), 32));
  KEYED(H(blake3, _init_keyed)(state, in));
  for (int i = 0; i < 5; i++) KEYED(H(blake3, _update)(state, in, 1023));
  KEYED(H(blake3, _update)(state, in, 27 * 1024));
  KEYED(H(blake3, _update)(state, in, 500));
  SQUEEZED(KEYED, blake3, 35 * 1024);
  KEYED(H(blake3, _squeeze)(state, next(3000), 3000));
  for (int i = 0; i < 12; i++) KEYED(H(blake3, _squeeze)(state, next(64), 64));
  PUBLIC(H(blake3, _init_derive_key)(state, in + IN_BYTES - 3000, 3000));
  SQUEEZED(KEYED, blake3, 32);
  PUBLIC(H(blake3, _init_derive_key)(state, 0, 0));
  IN_PIECES(KEYED, blake3, 2048);
  KEYED(H(blake3, _final)(state, next(32)));
}
#endif

#if HASHCYCLES_HAS_SHA256X4
#define X4(suffix) hashcycles_crypto_hashx4_sha256##suffix
#define FOUR(bytes)                                                                                \
  (uint8_t *const[]) { next(bytes), next(bytes), next(bytes), next(bytes) }

static void sha256x4(void) {
  const uint8_t *const four[4] = {in, in + PLACES, in + 2 * PLACES, in + 3 * PLACES};
  hashcycles_sha256x4_word *words = state;
  for (size_t bytes = 32; bytes <= 256; bytes *= 2)
    PUBLIC(X4()(next(32), next(32), next(32), next(32), in, four[1], four[2], four[3], bytes));
  PUBLIC(X4(_interleaved32)(next(128), in));
  PUBLIC(X4(_interleaved64)(next(128), in));
  PUBLIC((X4(_interleave)(next(4 * 68), four, 68), 0));
  PUBLIC((X4(_deinterleave)(FOUR(68), in, 68), 0));
  PUBLIC((X4(_mgf1)(FOUR(100), 100, four, 100), 0));
  /* These arrays need only the alignment of a word. */
  hashcycles_sha256_state *states = (hashcycles_sha256_state *)((uint32_t *)(words + 24) + 1);
  PUBLIC((X4(_init)(states), 0));
  PUBLIC((X4(_absorb)(states, four, 2), 0));
  PUBLIC((X4(_compress)((hashcycles_sha256x4_word *)states,
                        (hashcycles_sha256x4_word *)((uint32_t *)words + 1)),
          0));
  PUBLIC((X4(_resume)(FOUR(32), states, 128, four, 100), 0));
  PUBLIC((X4(_resume_shared)(FOUR(32), states, 128, four, 100), 0));
}
#endif

/* A copy at the offset of `out`. */
static const uint8_t *placed(const void *data, size_t bytes) {
  return memcpy(next(bytes), data, bytes);
}

#define VERIFY_SLH_DSA(SET, signature, m, mlen, ctx, ctxlen, pk)                                   \
  do {                                                                                             \
    const uint8_t *s = placed(signature, SET(_BYTES)), *key = placed(pk, SET(_PUBLICKEYBYTES));    \
    const uint8_t *text = placed(m, mlen), *context = placed(ctx, ctxlen);                         \
    PUBLIC(SET(_verify_detached)(s, SET(_BYTES), text, mlen, context, ctxlen, key));               \
    PUBLIC(SET(_verify_init)(state, s, 32, context, ctxlen, key));                                 \
    PUBLIC(SET(_verify_update)(state, text, mlen));                                                \
    PUBLIC(SET(_verify_signature)(state, s, 1000));                                                \
    PUBLIC(SET(_verify_signature)(state, s + 1000, SET(_BYTES) - 1000));                           \
    PUBLIC(SET(_verify_final)(state));                                                             \
  } while (0)

#define VERIFY_STATEFUL(scheme, signature, bytes, m, mlen, pk, pklen)                              \
  PUBLIC(hashcycles_##scheme##_verify(placed(signature, bytes), bytes, placed(m, mlen), mlen,      \
                                      placed(pk, pklen), pklen))

typedef enum { HASHING, KEYED_HASHING, SIGNING, VERIFYING } job_kind;

typedef struct {
  const char *family;
  void (*run)(void);
  job_kind kind;
} job;

#include "signing_calls.h"

#if HASHCYCLES_HAS_BLAKE3 && HASHCYCLES_GATHERED_BYTES
static void blake3_on_threads(void) {
  static uint8_t zeros[(1 << 20) * (HASHCYCLES_GATHERED_BYTES < 65536 ? 1 : 2) + 5000];
  KEYED(H(blake3, _init_keyed)(state, in));
  KEYED(H(blake3, _update_on_threads)(state, zeros, sizeof zeros, &pool));
  KEYED(H(blake3, _final)(state, next(32)));
}
#endif

#define SHA(family, hash, many) {#family, hash, HASHING}, MANY(many, hash)

/* A job that verifies takes the signature of the job before it. */
/* clang-format off */
static const job jobs[] = {
#if HASHCYCLES_HAS_SHA256
    SHA(sha256, sha224, sha256) SHA(sha256, sha256, sha256) MANY(sha256, alike) HMAC(sha256)
#endif
#if HASHCYCLES_HAS_SHA512
    SHA(sha512, sha384, sha512) SHA(sha512, sha512, sha512)
    SHA(sha512, sha512224, sha512) SHA(sha512, sha512256, sha512) HMAC(sha512)
#endif
#if HASHCYCLES_HAS_SHA3
    SHA(sha3224, sha3224, sha3) SHA(sha3256, sha3256, sha3) SHA(sha3384, sha3384, sha3)
    SHA(sha3512, sha3512, sha3) SHA(shake128, shake128, sha3) SHA(shake256, shake256, sha3)
#endif
#if HASHCYCLES_HAS_SHA256X4
    {"sha256x4", sha256x4, HASHING},
#endif
#if HASHCYCLES_HAS_ASCON
    {"ascon", asconhash256, HASHING}, {"ascon", asconxof128, HASHING},
    {"ascon", ascon_customized, HASHING},
#endif
#if HASHCYCLES_HAS_BLAKE2S
    {"blake2s", blake2s, HASHING}, {"blake2s", blake2s_keyed, KEYED_HASHING},
#endif
#if HASHCYCLES_HAS_BLAKE2B
    {"blake2b", blake2b, HASHING}, {"blake2b", blake2b_keyed, KEYED_HASHING},
#endif
#if HASHCYCLES_HAS_BLAKE3
    {"blake3", blake3, HASHING}, {"blake3", blake3_keyed, KEYED_HASHING},
#endif
#if HASHCYCLES_HAS_BLAKE3 && HASHCYCLES_GATHERED_BYTES
    {"blake3", blake3_on_threads, KEYED_HASHING},
#endif
#if HASHCYCLES_HAS_K12
    {"k12", k12, HASHING}, {"k12", k12_customized, HASHING}, {"kt256", kt256, HASHING},
    {"k12", turboshake128, HASHING}, {"kt256", turboshake256, HASHING},
#endif
    SIGNING_JOBS
    {0, 0, HASHING}};
/* clang-format on */

#if !defined(BACK_ENDS)
#define BACK_ENDS SIZE_MAX
#endif

/* Makes the family use its next back end, and gives its name. It is null after the last. */
static const char *use_back_end(const char *family, size_t index) {
#if HASHCYCLES_VERIFY_ONLY
  return (void)family, index ? 0 : "fixed";
#else
  const char *name = index < BACK_ENDS ? hashcycles_usable_backend(family, index) : 0;
  REQUIRE((name || index) && !hashcycles_use_backend(family, name));
  return name;
#endif
}
