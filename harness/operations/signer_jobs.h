/* The calls of a signer (signer.h) that are timed.
 *
 * The cost of a call can depend on the key and the message. So each process that measures has its
 * own keys, no message is signed twice, and opening goes round as many signatures as are quickly
 * made. Under an emulator that counts, the inputs are always the same.
 */
#include "../../cpucycles/counter.h"
#include "../random.h"
#include "../secrets.h"

enum { MOST_SIGNATURES = 16, SLOW_NANOSECONDS = 20000000 };

static struct {
  uint8_t *pk, *sk, *spare_pk, *spare_sk, *message, *opened, *signed_message[MOST_SIGNATURES];
  length message_bytes, signed_bytes[MOST_SIGNATURES];
  unsigned signatures, turn;
  uint64_t keypair_nanoseconds;
} timed;

static void call_keypair(any_function function) {
  ((keypair_function)function)(timed.spare_pk, timed.spare_sk);
  NO_TAIL_CALL();
}

static void sign_into(any_function function, unsigned slot) {
  if (mode == MEASURING) timed.message[0]++;
  uint8_t *used_key = KEY_CHANGES ? memcpy(timed.spare_sk, timed.sk, SK_BYTES) : timed.sk;
  ((keyed_function)function)(timed.signed_message[slot], &timed.signed_bytes[slot], timed.message,
                             timed.message_bytes, used_key);
  NO_TAIL_CALL();
}

static void call_sign(any_function function) { sign_into(function, 0); }

static void call_open(any_function function) {
  length opened_bytes;
  if (++timed.turn >= timed.signatures) timed.turn = 0;
  ((keyed_function)function)(timed.opened, &opened_bytes, timed.signed_message[timed.turn],
                             timed.signed_bytes[timed.turn], timed.pk);
  NO_TAIL_CALL();
}

static void prepare_keys(void) {
  random_restart(mode == MEASURING ? cpucycles_nanoseconds() : 0);
  timed.pk = allocate(PK_BYTES), timed.spare_pk = allocate(PK_BYTES);
  timed.sk = allocate(SK_BYTES), timed.spare_sk = allocate(SK_BYTES);
  timed.message_bytes = (length)-1; /* its signatures are of another key */
  uint64_t start = cpucycles_nanoseconds();
  ((keypair_function)harness_functions[KEYPAIR])(timed.pk, timed.sk);
  timed.keypair_nanoseconds = cpucycles_nanoseconds() - start;
}

static void prepare_message(size_t bytes) {
  static size_t capacity;
  if (bytes >= capacity) {
    capacity = 2 * bytes + 1;
    timed.message = allocate(capacity), timed.opened = allocate(capacity + OVERHEAD);
    for (int i = 0; i < MOST_SIGNATURES; i++)
      timed.signed_message[i] = allocate(capacity + OVERHEAD);
  } else if (bytes == timed.message_bytes) {
    return;
  }
  fill_with_noise(timed.message, timed.message_bytes = bytes);
  mark_secret(timed.message, bytes), mark_secret(timed.sk, SK_BYTES);
  timed.signatures = 0;
  for (int i = 0; i < MOST_SIGNATURES; i++) timed.signed_bytes[i] = 0;
}

static void prepare_signatures(void) {
  uint64_t start = cpucycles_nanoseconds();
  int is_quick = mode == MEASURING && timed.keypair_nanoseconds < SLOW_NANOSECONDS / 10;
  unsigned most = is_quick ? MOST_SIGNATURES : 1;
  if (!timed.signatures && timed.signed_bytes[0])
    timed.signatures = 1; /* from timing the signing */
  while (!timed.signatures ||
         (timed.signatures < most && cpucycles_nanoseconds() - start < SLOW_NANOSECONDS))
    sign_into(harness_functions[SIGN], timed.signatures++);
}

static struct job prepare_signer(const char *function, size_t bytes) {
  renew_time_limit();
  if (!timed.pk) prepare_keys();
  if (!strcmp(function, "keypair")) return (struct job){harness_functions[KEYPAIR], call_keypair};
  prepare_message(bytes);
  if (!strcmp(function, "sign")) return (struct job){harness_functions[SIGN], call_sign};
  prepare_signatures();
  return (struct job){harness_functions[OPEN], call_open};
}
