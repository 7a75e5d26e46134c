/* An operation round a hash function. The includer defines LANES, and `call`, which passes that
 * many buffers to it. With MORE_FUNCTIONS it also defines what harness.h asks for. */
#include "../hash_checks.h"
#include "../registers.h"
#include "../stack.h"

static int call_checked(uint8_t *const out[], uint8_t *const in[], size_t bytes) {
  int result = call(watched(harness_functions[0]), out, in, bytes);
  verify_registers();
  return result;
}

static struct hash described(void) {
  return (struct hash){LANES, (size_t)harness_sizes[0], call_checked};
}

static void check_plain(void) {
  struct hash hash = described();
  check_hash(&hash);
  say_function("hash", 1536);
}

static uint8_t *timed_out[LANES], *timed_in[LANES];
static size_t timed_bytes;

static void call_timed(any_function function) {
  call(function, timed_out, timed_in, timed_bytes);
  NO_TAIL_CALL();
}

static struct job prepare_plain(size_t bytes) {
  struct hash hash = described();
  prepare_hash_buffers(&hash, timed_out, timed_in, timed_bytes = bytes);
  return (struct job){harness_functions[0], call_timed};
}

#if !defined(MORE_FUNCTIONS)

void operation_check(void) { check_plain(); }

struct job operation_prepare(const char *function, size_t bytes) {
  (void)function;
  return prepare_plain(bytes);
}

#endif
