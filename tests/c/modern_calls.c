/* Answers requests with every back end of the source library's Ascon, BLAKE2, BLAKE3 and RFC 9861.
 *
 * A request is a line "FAMILY FUNCTION KEY CUSTOM MESSAGE OUTPUT" with four sizes, and then the
 * bytes of the first three. The answer has a word for each back end and each way of cutting the
 * message and the output into pieces. Every buffer has its exact size, or is null if it is empty.
 *
 * With an argument there is only one way, in which a tree hash takes most of the message on
 * threads.
 */
#include <assert.h>
#include <hashcycles.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WAYS = 4, ON_THREADS = WAYS };

typedef struct {
  uint8_t *at;
  size_t size;
} bytes;

static bytes key, custom, message, output;
static uint32_t seed = 1;
static int way;

static uint32_t draw(void) { return (seed = seed * 1664525 + 1013904223) >> 8; }

/* All at once, pieces of any size, whole KiB, or whole chunks of KT128. */
static size_t piece(size_t left) {
  size_t size = way == 1 ? draw() % (2u << draw() % 16) : (size_t)(1 + draw() % 9) << (4 + 3 * way);
  return way % WAYS == 0 || size > left ? left : size;
}

#define H(hash, suffix) hashcycles_crypto_hash_##hash##suffix
#define IN_PIECES(call, buffer)                                                                    \
  for (size_t done = 0, size; done < buffer.size; done += size)                                    \
  assert(!call(&s, buffer.at + done, size = piece(buffer.size - done)))

static unsigned shared_tasks;

static void run_and_count(const hashcycles_threads *self, hashcycles_task *task, void *job,
                          unsigned tasks) {
  hashcycles_threads own = hashcycles_own_threads(self->count);
  own.run(&own, task, job, tasks), shared_tasks += tasks;
}

#define TREE_IN_PIECES(hash)                                                                       \
  if (way == ON_THREADS) {                                                                         \
    hashcycles_threads three = {run_and_count, 3, 0};                                              \
    size_t first = message.size % 2 * message.size / 9, last = message.size - first;               \
    assert(!H(hash, _update_on_threads)(&s, message.at, first, NULL));                             \
    assert(!H(hash, _update_on_threads)(&s, message.at + first, last, &three));                    \
    assert(shared_tasks > 2), shared_tasks = 0;                                                    \
  } else                                                                                           \
    IN_PIECES(H(hash, _update), message)

#define AT_ONCE(hash)                                                                              \
  assert(!H(hash, _xof)(memset(output.at, 0, output.size), output.size, message.at, message.size))

static void asconhash256(void) {
  H(asconhash256, _state) s;
  H(asconhash256, _init)(&s);
  IN_PIECES(H(asconhash256, _update), message);
  assert(!H(asconhash256, _final)(&s, output.at));
}

static void asconxof128(int is_customized) {
  H(asconxof128, _state) s;
  assert(!(is_customized ? H(asconxof128, _init_cxof)(&s, custom.at, custom.size)
                         : H(asconxof128, _init)(&s)));
  IN_PIECES(H(asconxof128, _update), message);
  IN_PIECES(H(asconxof128, _squeeze), output);
  if (way == 1 && !is_customized) AT_ONCE(asconxof128);
}

#define DEFINE_BLAKE2(hash)                                                                        \
  static void hash(void) {                                                                         \
    H(hash, _state) s;                                                                             \
    assert(!H(hash, _init_with)(&s, output.size, key.at, key.size));                               \
    IN_PIECES(H(hash, _update), message);                                                          \
    assert(!H(hash, _final)(&s, output.at));                                                       \
  }
DEFINE_BLAKE2(blake2s)
DEFINE_BLAKE2(blake2b)

static void blake3(void) {
  H(blake3, _state) s;
  H(blake3, _init)(&s);
  if (key.size) H(blake3, _init_keyed)(&s, key.at);
  if (custom.size) H(blake3, _init_derive_key)(&s, custom.at, custom.size);
  TREE_IN_PIECES(blake3);
  H(blake3, _state) twin = s;
  uint8_t digest[32];
  assert(!H(blake3, _final)(&twin, digest));
  size_t first = way == 2 && output.size >= 32 ? 32 : 0;
  bytes rest = {output.at + first, output.size - first};
  assert(!H(blake3, _squeeze)(&s, output.at, first));
  IN_PIECES(H(blake3, _squeeze), rest);
  assert(!memcmp(output.at, digest, output.size < 32 ? output.size : 32));
  if (way == 1 && !key.size && !custom.size) AT_ONCE(blake3);
  if (way == 0 && !key.size && !custom.size) H(blake3, )(output.at, message.at, message.size);
}

#define DEFINE_KANGAROO(hash)                                                                      \
  static void hash(void) {                                                                         \
    H(hash, _state) s;                                                                             \
    H(hash, _init)(&s);                                                                            \
    TREE_IN_PIECES(hash);                                                                          \
    if (custom.size || way == 0) assert(!H(hash, _customize)(&s, custom.at, custom.size));         \
    IN_PIECES(H(hash, _squeeze), output);                                                          \
    if (way == 1 && !custom.size) AT_ONCE(hash);                                                   \
  }
DEFINE_KANGAROO(k12)
DEFINE_KANGAROO(kt256)

/* The byte of the domain comes as the customization. */
#define DEFINE_TURBOSHAKE(hash)                                                                    \
  static void hash(void) {                                                                         \
    H(hash, _state) s;                                                                             \
    assert(!H(hash, _init_with)(&s, *custom.at));                                                  \
    IN_PIECES(H(hash, _update), message);                                                          \
    IN_PIECES(H(hash, _squeeze), output);                                                          \
    if (way == 1 && *custom.at == 0x1f) AT_ONCE(hash);                                             \
  }
DEFINE_TURBOSHAKE(turboshake128)
DEFINE_TURBOSHAKE(turboshake256)

/* A call out of its turn, or with a wrong size, is refused and writes nothing. */
static void check_refusals(void) {
  static const uint8_t zeros[sizeof(H(k12, _state)) + sizeof(H(blake3, _state))];
  uint8_t out[168] = {0};
  H(blake2s, _state) two;
  H(asconxof128, _state) ascon;
  H(blake3, _state) three;
  H(k12, _state) twelve;
  H(turboshake256, _state) turbo;

  for (int i = 0; i < 3; i++) {
    H(blake2s, _init)(&two);
    assert(H(blake2s, _init_with)(&two, i == 0 ? 0 : 31 + i, zeros, i == 1 ? 33 : 0));
    assert(H(blake2s, _update)(&two, zeros, 1) && H(blake2s, _final)(&two, out));
  }
  assert(!H(asconxof128, _init_cxof)(&ascon, zeros, 256));
  assert(H(asconxof128, _init_cxof)(&ascon, zeros, 257) &&
         H(asconxof128, _squeeze)(&ascon, out, 8));
  H(k12, _init)(&twelve);
  assert(!H(k12, _customize)(&twelve, zeros, 1));
  assert(H(k12, _customize)(&twelve, zeros, 1) && H(k12, _update)(&twelve, zeros, 1));
  assert(!H(k12, _squeeze)(&twelve, NULL, 0) && H(k12, _final)(&twelve, out));
  for (unsigned domain = 0; domain <= 0x100; domain += 0x80)
    assert(H(turboshake256, _init_with)(&turbo, domain) && H(turboshake256, _final)(&turbo, out));
  assert(!memcmp(out, zeros, sizeof out));

  for (size_t size = 100; size < sizeof zeros; size *= 5) {
    static uint8_t ones[sizeof zeros];
    memset(ones, 1, size), memset(&three, 0, sizeof three), memset(&twelve, 0, sizeof twelve);
    H(blake3, _init_keyed)(&three, (const uint8_t *)"a key, which `final` must remove");
    H(k12, _init)(&twelve);
    for (int i = 0; i < 2; i++)
      assert(!H(blake3, _update)(&three, ones, size) && !H(k12, _update)(&twelve, ones, size));
    assert(!H(blake3, _final)(&three, out) && !H(k12, _final)(&twelve, out));
    assert(!memcmp(&three, zeros, sizeof three) && H(blake3, _squeeze)(&three, out, 1));
    assert(!memcmp(&twelve, zeros, sizeof twelve));
  }
}

static void answer(const char *function) {
  memset(output.at, 0, output.size);
  if (!strcmp(function, "asconhash256")) asconhash256();
  if (strstr(function, "xof128")) asconxof128(!strcmp(function, "asconcxof128"));
  if (!strcmp(function, "blake2s")) blake2s();
  if (!strcmp(function, "blake2b")) blake2b();
  if (!strcmp(function, "blake3")) blake3();
  if (!strcmp(function, "kt128")) k12();
  if (!strcmp(function, "kt256")) kt256();
  if (!strcmp(function, "turboshake128")) turboshake128();
  if (!strcmp(function, "turboshake256")) turboshake256();
  for (size_t i = 0; i < output.size; i++) printf("%02x", output.at[i]);
  printf(" ");
}

int main(int count, char **words) {
  bytes *all[] = {&key, &custom, &message, &output};
  char family[16], function[16];
  const char *backend;

  check_refusals();
  while (scanf("%15s %15s %zu %zu %zu %zu", family, function, &key.size, &custom.size,
               &message.size, &output.size) == 6) {
    getchar();
    for (int i = 0; i < 4; i++) {
      all[i]->at = all[i]->size ? (uint8_t *)malloc(all[i]->size + 1) + 1 : NULL;
      if (i < 3 && all[i]->size) assert(fread(all[i]->at, all[i]->size, 1, stdin));
    }
    for (size_t i = 0; (backend = hashcycles_usable_backend(family, i)); i++) {
      assert(!hashcycles_use_backend(family, backend));
      for (way = count > 1 ? ON_THREADS : 0; way < WAYS + !!words[1]; way++) answer(function);
    }
    printf("\n");
    for (int i = 0; i < 4; i++) free(all[i]->at ? all[i]->at - 1 : NULL);
  }
  return 0;
}
