/* The checks and checksums of SUPERCOP's `try` for a signer (signer.h), and some that it lacks. */
#include "../../cpucycles/counter.h"
#include "../checksum.h"
#include "../random.h"

enum { SMALL_ROUNDS = 8, BIG_ROUNDS = 64, PATIENCE_SECONDS = 60 };

static void sign_and_keep(int place) {
  sign_message("signing", APART, place);
  copy(&signed_message, result);
}

static void sign_again(const char *situation, enum overlap overlap) {
  sign_message(situation, overlap, 1);
  if (!equal(result, signed_message)) wrong("claims to be deterministic, but is not");
}

static void checksum_round(struct checksum *checksum, size_t longest) {
  message.bytes = (size_t)(checksum_draw_number(checksum) % (longest + 1));
  make_keys(1);
  checksum_absorb(checksum, pk.data, pk.bytes);
  checksum_absorb(checksum, sk.data, sk.bytes);
  checksum_draw(checksum, message.data, message.bytes);
  sign_and_keep(1);
  checksum_absorb(checksum, signed_message.data, signed_message.bytes);
  if (IS_DETERMINISTIC) {
    sign_again("signing again", APART);
    sign_again("signing over the message", OVER_INPUT);
    sign_again("signing over the key", OVER_KEY);
  }

  open_message("opening", APART, 1);
  checksum_absorb(checksum, message.data, message.bytes);
  open_message("opening in place", OVER_INPUT, 0);
  open_message("opening over the key", OVER_KEY, 1);
  for (int change = 0; change < 3; change++) {
    uint8_t added = (uint8_t)(1 + checksum_draw_number(checksum) % 255);
    size_t at = (size_t)(checksum_draw_number(checksum) % larger(signed_message.bytes, 1));
    signed_message.data[at] += added;
    open_forgery("opening a changed signature", signed_message, 1);
  }
}

static void say_checksum(const char *name, int rounds, size_t longest) {
  struct checksum checksum = {0};
  random_restart(0);
  while (rounds--) checksum_round(&checksum, longest);
  checksum_say(&checksum, name);
}

/* With buffers that touch inaccessible pages. */
static void check_refusals(void) {
  fill_with_noise(message.data, message.bytes = 59);
  make_keys(BEFORE_GUARD_PAGE);
  sign_and_keep(BEFORE_GUARD_PAGE);
  open_message("opening at a page's start", APART, AFTER_GUARD_PAGE);
  open_message("opening at a page's end", APART, BEFORE_GUARD_PAGE);

  size_t whole = signed_message.bytes, overhead = whole - message.bytes;
  size_t lengths[] = {0, 1, overhead / 2, larger(overhead, 1) - 1, overhead, whole - 1, whole + 1};
  for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++)
    open_forgery("opening a signature of another length", (text){signed_message.data, lengths[i]},
                 BEFORE_GUARD_PAGE);

  uint8_t *own_key = memcpy(message.data + message.bytes, pk.data, pk.bytes < 64 ? pk.bytes : 64);
  make_keys(0);
  set_situation("opening with another key", message.bytes);
  if (memcmp(own_key, pk.data, pk.bytes < 64 ? pk.bytes : 64) &&
      !call_keyed(OPEN, signed_message, &pk, APART, 0))
    wrong("accepted a signature by another key");
}

/* The big checksum is left out where the small one shows that it would take too long. */
static void check_signer(void) {
  open_buffers();
  uint64_t start = cpucycles_nanoseconds();
  say_checksum("small", SMALL_ROUNDS, 128);
  uint64_t round_nanoseconds = (cpucycles_nanoseconds() - start) / SMALL_ROUNDS;
  say("pace %llu\n", (unsigned long long)round_nanoseconds);
  if (mode == CHECKING_IN_FULL || round_nanoseconds * BIG_ROUNDS < PATIENCE_SECONDS * 1000000000ULL)
    say_checksum("big", BIG_ROUNDS, LONGEST);
  check_refusals();
}
