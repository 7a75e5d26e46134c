/* ../secrets.h for Valgrind's memcheck, to which a secret is memory that was never set.
 *
 * Valgrind says which function has marked a secret, so each input gets its own. Its report has the
 * lines `input NUMBER NAME`, and `marks at ADDRESS`, which shows where the program was loaded. */
#include <string.h>
#include <valgrind/memcheck.h>

#include "../secrets.h"

#define MARKERS(X) X(0) X(1) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9) X(10) X(11)
#define DEFINE(number)                                                                             \
  static void mark_input_##number(const void *data, size_t bytes) {                                \
    (void)VALGRIND_MAKE_MEM_UNDEFINED(data, bytes);                                                \
    __asm__ volatile("" : : "i"(number)); /* so that no two are merged */                          \
  }
#define LIST(number) mark_input_##number,

MARKERS(DEFINE)

void mark_secret(const void *data, size_t bytes, const char *input) {
  static void (*volatile const markers[])(const void *, size_t) = {MARKERS(LIST)};
  static const char *names[sizeof markers / sizeof *markers];
  const char *name = input ? input : "randombytes()";
  int number = 0;

  if (!names[0]) VALGRIND_PRINTF("marks at %p\n", (void *)(uintptr_t)mark_input_0);
  while (names[number] && strcmp(names[number], name)) number++;
  if (!names[number]) VALGRIND_PRINTF("input %d %s\n", number, names[number] = name);
  markers[number](data, bytes);
}

void overlook_leaks(int overlooks) {
  if (overlooks) VALGRIND_DISABLE_ERROR_REPORTING;
  if (!overlooks) VALGRIND_ENABLE_ERROR_REPORTING;
}

void crypto_declassify(const void *data, unsigned long long bytes) {
  (void)VALGRIND_MAKE_MEM_DEFINED(data, bytes);
}
