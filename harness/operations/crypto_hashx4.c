/* crypto_hashx4: four messages of one length, and the optional interleaved entry points. */
#include <string.h>

#include "../buffers.h"
#include "../harness.h"

enum { PLAIN, INTERLEAVED32, INTERLEAVED64 };

typedef unsigned char byte;
typedef int (*plain_function)(byte *, byte *, byte *, byte *, const byte *, const byte *,
                              const byte *, const byte *, unsigned long long);
typedef int (*interleaved_function)(byte *, const byte *);

static int call(any_function function, uint8_t *const out[], uint8_t *const in[], size_t bytes) {
  return ((plain_function)function)(out[0], out[1], out[2], out[3], in[0], in[1], in[2], in[3],
                                    bytes);
}

enum { LANES = 4 };
#define MORE_FUNCTIONS
#include "plain_hash.h"

static any_function interleaved_for(size_t bytes) {
  return harness_functions[bytes == 32 ? INTERLEAVED32 : INTERLEAVED64];
}

static size_t interleaved_index(int lane, size_t i) { return 16 * (i / 4) + 4 * lane + i % 4; }

/* Against the plain function, which check_hash has vouched for. */
static void check_interleaved(const struct hash *hash, size_t bytes) {
  static const int places[] = {0, 16, BEFORE_GUARD_PAGE, AFTER_GUARD_PAGE};
  static struct arena input, output;
  size_t out_bytes = 4 * hash->digest_bytes;
  uint8_t *digest[4], *message[4];

  if (!input.name) {
    arena_open(&input, "the input", 4 * 64 + out_bytes);
    arena_open(&output, "the output", out_bytes);
  }
  for (int round = 0; round < 32; round++) {
    int place = places[round % 4], in_place = round / 4 % 2;
    size_t room = in_place && out_bytes > 4 * bytes ? out_bytes : 4 * bytes;
    uint8_t *in = arena_place(&input, room, place), *out = arena_place(&output, out_bytes, place);

    set_situation(in_place ? "interleaved, output over input" : "interleaved", bytes);
    prepare_hash_buffers(hash, digest, message, bytes);
    call_checked(digest, message, bytes);
    for (int lane = 0; lane < 4; lane++)
      for (size_t i = 0; i < bytes; i++) in[interleaved_index(lane, i)] = message[lane][i];

    if (in_place) out = in;
    int result = ((interleaved_function)watched(interleaved_for(bytes)))(out, in);
    verify_registers();
    if (result) wrong("returned %d instead of 0", result);
    arena_verify(&output);
    arena_verify(&input);
    for (int lane = 0; lane < 4; lane++) {
      for (size_t i = 0; i < hash->digest_bytes; i++)
        if (out[interleaved_index(lane, i)] != digest[lane][i])
          wrong("lane %d differs from crypto_hashx4", lane);
      for (size_t i = 0; i < bytes && !in_place; i++)
        if (in[interleaved_index(lane, i)] != message[lane][i]) wrong("changed its input");
    }
  }
}

void operation_check(void) {
  struct hash hash = described();

  check_plain();
  if (!harness_functions[INTERLEAVED32]) return;
  if (hash.digest_bytes % 4) wrong("an interleaved digest needs CRYPTO_BYTES divisible by 4");
  check_interleaved(&hash, 32);
  check_interleaved(&hash, 64);
  say_function("interleaved", 64);
}

static void call_timed_interleaved(any_function function) {
  ((interleaved_function)function)(timed_out[0], timed_in[0]);
  NO_TAIL_CALL();
}

struct job operation_prepare(const char *function, size_t bytes) {
  struct hash as_one = {1, 4 * described().digest_bytes, 0};

  if (strcmp(function, "interleaved")) return prepare_plain(bytes);
  prepare_hash_buffers(&as_one, timed_out, timed_in, 4 * bytes);
  return (struct job){interleaved_for(bytes), call_timed_interleaved};
}
