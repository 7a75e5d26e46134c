/* The hashes of Lamport's, Winternitz's and Merkle's schemes, one at a time. */
#include "parameters.h"

/* Secret number i is SHA-256 of the seed and of i as 32 big-endian bytes. With `hashed`, its hash.
 */
static void plain_secrets(uint8_t *out, const uint8_t *seed, const uint32_t *numbers,
                          unsigned count, int hashed) {
  uint8_t text[2 * N] = {0};
  memcpy(text, seed, N);
  for (unsigned i = 0; i < count; i++, out += N) {
    store32_be(text + 2 * N - 4, numbers[i]);
    sha256(out, text, sizeof text);
    if (hashed) sha256(out, out, N);
  }
}

/* Takes node i, in place, from position from[i] to to[i]. Null stands for a chain's start or end.
 */
static void plain_chains(uint8_t *nodes, unsigned count, const uint8_t *from, const uint8_t *to) {
  for (unsigned i = 0; i < count; i++, nodes += N)
    for (int at = from ? from[i] : 0; at < (to ? to[i] : CHAIN_STEPS); at++)
      sha256(nodes, nodes, N);
}
