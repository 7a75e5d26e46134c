/* Prints the digest of the message of each length in its arguments, whose byte i is i mod 251. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "api.h"
#include OPERATION_HEADER

static void hash(unsigned char *out, const unsigned char *in, size_t bytes) {
#if LANES == 1
  crypto_hash(out, in, bytes);
#else
  unsigned char others[3][CRYPTO_BYTES];
  crypto_hashx4(others[0], others[1], others[2], out, in, in, in, in, bytes);
#endif
}

int main(int argc, char **argv) {
  for (int i = 1; i < argc; i++) {
    /* Misaligned, and with nothing to spare at the end. */
    size_t bytes = strtoul(argv[i], 0, 10), offset = 1 + i % 15;
    unsigned char *in = malloc(offset + bytes), *out = malloc(offset + CRYPTO_BYTES);
    for (size_t at = 0; at < bytes; at++) in[offset + at] = at < 251 ? at : in[offset + at - 251];
    hash(out + offset, in + offset, bytes);
    for (int at = 0; at < CRYPTO_BYTES; at++) printf("%02x", out[offset + at]);
    printf("\n");
    free(in), free(out);
  }
  return 0;
}
