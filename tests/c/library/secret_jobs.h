/* The jobs of each_call.h for a check of constant time, with their input and all random bytes as
 * the secrets. The job "planted" has a leak. The includer supplies the marks of harness/secrets.h.
 */
static volatile int errors;

#define PUBLIC(call) (errors |= (call))
#define KEYED PUBLIC
#define job library_job
#include "each_call.h"
#undef job

#include "secrets.h"

void hashcycles_private_declassify(const void *data, size_t bytes) {
  crypto_declassify(data, bytes);
}

int hashcycles_randombytes(unsigned char *to, unsigned long long bytes) {
  for (size_t i = 0; i < bytes; i++) to[i] = (uint8_t)(7 * i + 1);
  return mark_secret(to, bytes, 0), 0;
}

static void in_callback(void) {}
static void run_task(hashcycles_task *task, void *own, unsigned index) { task(own, index); }
static int run(any_function function) { return function(), 0; }

static void leak(void) {
  if (in[5] == 77) errors = 0;
}

static const library_job planted = {"planted", leak, HASHING};

static void run_with_secrets(const library_job *own, const char *name_of_input) {
  static uint8_t secret[IN_BYTES], output[OUT_BYTES],
      states[STATE_BYTES] __attribute__((aligned(64)));

  for (size_t i = 0; i < IN_BYTES; i++) secret[i] = (uint8_t)(i * i * 37 + i * 101 + 59);
  in = secret, out = output, state = states;
  mark_secret(secret, sizeof secret, name_of_input);
  call_with_secrets(&(struct job){.function = own->run, .call = run});
}
