/* A kernel (words.h) in generated assembly, which a .S file at the top of the directory includes.
 */
#include "words.h"

void CRYPTO_NAMESPACE(kernel_blocks)(word *h, const uint8_t *in, size_t blocks,
                                     const uint64_t *counter);

ALWAYS_INLINE void blake_blocks(word *h, const uint8_t *in, size_t blocks, uint64_t counter) {
  CRYPTO_NAMESPACE(kernel_blocks)(h, in, blocks, &counter);
}
