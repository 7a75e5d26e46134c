/* The jobs of each_call.h that sign and verify. The test writes signing_rows.h, which has
 * SET_name(suffix) for the names of each set of SLH-DSA, and one of:
 *
 *   EACH_SET(DO)   as DO(name) for each set of SLH-DSA
 *   VERIFY_ROWS    for a verify-only library: uses of VERIFY_SLH_DSA and VERIFY_STATEFUL
 */
#include "signing_rows.h"

#if HASHCYCLES_VERIFY_ONLY

static void verify_rows(void) { VERIFY_ROWS }
#define SIGNING_JOBS {"rows", verify_rows, VERIFYING},

#else

static void in_callback(void);
static void run_task(hashcycles_task *task, void *job, unsigned index);

static void run_tasks(const hashcycles_threads *self, hashcycles_task *task, void *job,
                      unsigned tasks) {
  (void)self, in_callback();
  while (tasks--) run_task(task, job, tasks);
}

static const hashcycles_threads pool = {run_tasks, 1, 0};

/* The message lies behind the key. */
#define TEXT (in + KEY_BYTES)
enum { KEY_BYTES = 4 * PLACES, TEXT_BYTES = 300 };

/* What a job that signs leaves to the one that verifies. */
static struct {
  const uint8_t *signature, *pk, *text;
  size_t bytes, pk_bytes;
} made;

#if defined(HASHCYCLES_SLH_DSA_H)

static int read_text(void *source, uint64_t offset, const uint8_t **piece, size_t *bytes) {
  (void)source, in_callback();
  *piece = TEXT + offset, *bytes = offset < 3000 ? 1600 : 0;
  return 0;
}

static void with_key_files(const char *name) {
  static hashcycles_slh_dsa_public_key pk;
  static hashcycles_slh_dsa_secret_key sk;
  static size_t bytes;
  hashcycles_slh_dsa_set set = hashcycles_slh_dsa_set_named(name);

  KEYED(hashcycles_slh_dsa_keypair(&pk, &sk, set, 0, 0));
  KEYED(hashcycles_slh_dsa_keypair(&pk, &sk, set, in, &pool));
  for (hashcycles_format format = HASHCYCLES_DER; format <= HASHCYCLES_PEM; format++) {
    uint8_t *file = next(bytes = HASHCYCLES_SLH_DSA_LONGEST_KEY_FILE);
    KEYED(hashcycles_slh_dsa_write_secret_key(file, &bytes, &sk, format));
    KEYED(hashcycles_slh_dsa_read_secret_key(&sk, file, bytes));
    KEYED(!hashcycles_slh_dsa_read_secret_key(&sk, file, bytes - 40));
    KEYED(!hashcycles_slh_dsa_read_public_key(&pk, file, bytes));
#if defined(HASHCYCLES_STATEFUL_H)
    KEYED(!hashcycles_stateful_read_public_key(state, file, bytes));
#endif
  }
  /* These come last, since they leave the public key on the stack. */
  for (hashcycles_format format = HASHCYCLES_DER; format <= HASHCYCLES_PEM; format++) {
    uint8_t *file = next(bytes = HASHCYCLES_SLH_DSA_LONGEST_KEY_FILE);
    PUBLIC(hashcycles_slh_dsa_write_public_key(file, &bytes, &pk, format));
    PUBLIC(hashcycles_slh_dsa_read_public_key(&pk, file, bytes));
  }
}

static void sign_stream(const char *name) {
  static const hashcycles_slh_dsa_options shared = {.deterministic = 1, .threads = &pool};
  static hashcycles_slh_dsa_public_key pk;
  static hashcycles_slh_dsa_secret_key sk;
  static size_t bytes;
  hashcycles_slh_dsa_set set = hashcycles_slh_dsa_set_named(name);

  KEYED(hashcycles_slh_dsa_keypair(&pk, &sk, set, in, 0));
  bytes = hashcycles_slh_dsa_signature_bytes(set);
  KEYED(hashcycles_slh_dsa_sign_stream(next(bytes), &bytes, read_text, 0, &sk, &shared));
}

/* Random output goes where it is not compared. */
#define SLH_DSA_JOBS(name)                                                                         \
  static void name##_files(void) { with_key_files(#name); }                                        \
  static void name##_stream(void) { sign_stream(#name); }                                          \
  static void name##_raw(void) {                                                                   \
    static uint8_t attached[SET_##name(_BYTES) + TEXT_BYTES];                                      \
    static unsigned long long bytes;                                                               \
    uint8_t *pk = next(64), *sk = next(128), *signature = next(SET_##name(_BYTES));                \
    KEYED(SET_##name(_keypair)(pk, sk));                                                           \
    KEYED(SET_##name()(attached, &bytes, TEXT, TEXT_BYTES, sk));                                   \
    KEYED(SET_##name(_keypair_from_seed)(pk, sk, in));                                             \
    KEYED(SET_##name(_sign_detached)(signature, TEXT, TEXT_BYTES, TEXT, 70, sk, in + 128));        \
    keep(signature, SET_##name(_BYTES), pk, 64);                                                   \
  }                                                                                                \
  static void name##_verify(void) {                                                                \
    VERIFY_SLH_DSA(SET_##name, made.signature, made.text, TEXT_BYTES, made.text, 70, made.pk);     \
  }
#define SLH_DSA_ROWS(name)                                                                         \
  {#name, name##_files, SIGNING}, {#name, name##_stream, SIGNING}, {#name, name##_raw, SIGNING},   \
      {#name, name##_verify, VERIFYING},

#endif

static void keep(const uint8_t *signature, size_t bytes, const uint8_t *pk, size_t pk_bytes) {
  static uint8_t own_signature[50000], own_pk[68], own_text[TEXT_BYTES];
  made.signature = memcpy(own_signature, signature, made.bytes = bytes);
  made.pk = memcpy(own_pk, pk, made.pk_bytes = pk_bytes);
  made.text = memcpy(own_text, TEXT, TEXT_BYTES);
}

EACH_SET(SLH_DSA_JOBS)

#if HASHCYCLES_STATEFUL_SIGNING && defined(HASHCYCLES_STATEFUL_H)

static struct {
  uint8_t data[4096];
  size_t bytes;
} records[5];

static int read_record(void *context, unsigned record, uint8_t *to, size_t bytes) {
  (void)context, in_callback();
  memcpy(to, records[record].data, records[record].bytes);
  return records[record].bytes == bytes ? 0 : HASHCYCLES_NO_KEY;
}

static int write_record(void *context, unsigned record, const uint8_t *data, size_t bytes) {
  (void)context, in_callback();
  memcpy(records[record].data, data, records[record].bytes = bytes);
  return 0;
}

static void sign_with(const char *set, size_t seed_bytes) {
  static hashcycles_key_store store = {read_record, write_record, 0, 0};
  static hashcycles_stateful_public_key pk;
  static hashcycles_signer_options options;
  static size_t bytes, room;
  hashcycles_signer *s = (hashcycles_signer *)((uintptr_t)state / 16 * 16);

  options = (hashcycles_signer_options){set, HASHCYCLES_KEEP_TREE, in, seed_bytes};
  memset(records, 0, sizeof records);
  KEYED(hashcycles_signer_create(s, STATE_BYTES, &store, &options, &pool));
  PUBLIC((hashcycles_signer_close(s), 0));
  KEYED(hashcycles_signer_room_to_open(&room, &store));
  KEYED(hashcycles_key_store_public_key(&pk, &store));
  KEYED(hashcycles_signer_open(s, room, &store, 0));
  KEYED(hashcycles_signer_skip(s, 31));
  KEYED(hashcycles_signer_init(s));
  PUBLIC(hashcycles_signer_update(s, TEXT, TEXT_BYTES));
  bytes = hashcycles_signer_signature_bytes(s);
  KEYED(hashcycles_signer_final(s, next(bytes), &bytes));
  uint8_t *signature = next(bytes); /* This one needs a new tree. */
  KEYED(hashcycles_signer_sign(s, signature, &bytes, TEXT, TEXT_BYTES));
  PUBLIC(hashcycles_signer_public_key(s, &pk));
  hashcycles_signer_close(s);
  keep(signature, bytes, pk.bytes, pk.length);
}

#define STATEFUL_JOBS(hash, scheme, set, seed_bytes)                                               \
  static void hash##_##scheme(void) { sign_with(set, seed_bytes); }                                \
  static void hash##_##scheme##_verify(void) {                                                     \
    VERIFY_STATEFUL(scheme, made.signature, made.bytes, made.text, TEXT_BYTES, made.pk,            \
                    made.pk_bytes);                                                                \
  }
#define STATEFUL_ROWS(hash, scheme, ...)                                                           \
  {"stateful_" #hash, hash##_##scheme, SIGNING},                                                   \
      {"stateful_" #hash, hash##_##scheme##_verify, VERIFYING},

#endif

#if HASHCYCLES_STATEFUL_SIGNING && HASHCYCLES_HAS_STATEFUL_SHA256
#define ON_SHA256(DO)                                                                              \
  DO(sha256, lms, "LMS_SHA256_H5_W2_H5_W2", 48) DO(sha256, xmssmt, "XMSSMT-SHA2_20/4_192", 72)
#else
#define ON_SHA256(DO)
#endif
#if HASHCYCLES_STATEFUL_SIGNING && HASHCYCLES_HAS_STATEFUL_SHAKE256
#define ON_SHAKE256(DO)                                                                            \
  DO(shake256, lms, "LMS_SHAKE_H5_W2_H5_W2", 48)                                                   \
  DO(shake256, xmssmt, "XMSSMT-SHAKE256_20/4_192", 72)
#else
#define ON_SHAKE256(DO)
#endif
ON_SHA256(STATEFUL_JOBS)
ON_SHAKE256(STATEFUL_JOBS)

#define SIGNING_JOBS EACH_SET(SLH_DSA_ROWS) ON_SHA256(STATEFUL_ROWS) ON_SHAKE256(STATEFUL_ROWS)

#endif
