/* A program that answers requests: a line of a name and hex fields, where - is no bytes and ~ null.
 * Each field is in a heap block of its exact size, so a sanitizer sees any read past it. The
 * includer defines `answer`, which calls `reply` once. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "api.h"

typedef struct {
  uint8_t *data;
  size_t bytes;
} field;

static void answer(const char *name, field *f);

static field blank(size_t bytes) {
  field made = {malloc(bytes ? bytes : 1), bytes};
  memset(made.data, 0xee, bytes);
  return made;
}

static void reply(int status, field out) {
  printf("%d ", status);
  for (size_t i = 0; i < out.bytes; i++)
    putchar("0123456789abcdef"[out.data[i] >> 4]), putchar("0123456789abcdef"[out.data[i] & 15]);
  printf("\n");
}

static __thread field randomness;

void randombytes(unsigned char *out, unsigned long long bytes) {
  if (bytes > randomness.bytes) abort();
  for (size_t i = 0; i < bytes; i++) out[i] = *randomness.data++;
  randomness.bytes -= bytes;
}

static int nibble(char c) { return c <= '9' ? c - '0' : c - 'a' + 10; }

static field parse(const char *hex) {
  field parsed = blank(strlen(hex) / 2);
  for (size_t i = 0; i < parsed.bytes; i++)
    parsed.data[i] = (uint8_t)(16 * nibble(hex[2 * i]) + nibble(hex[2 * i + 1]));
  if (*hex == '~') parsed.data = 0;
  return parsed;
}

const char *__asan_default_options(void) { return "detect_leaks=0"; }

int main(void) {
  static char line[1 << 20];
  while (fgets(line, sizeof line, stdin)) {
    field fields[8];
    const char *name = strtok(line, " \n"), *hex;
    for (int i = 0; i < 8 && (hex = strtok(0, " \n")); i++) fields[i] = parse(hex);
    answer(name, fields);
    fflush(stdout);
  }
  return 0;
}
