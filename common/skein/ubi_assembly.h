/* A kernel (threefish.h) in generated assembly, which a .S file at the top of the directory
 * includes. */
#include "threefish.h"

void CRYPTO_NAMESPACE(kernel_blocks)(uint64_t *chain, const uint8_t *in, size_t blocks,
                                     const uint64_t *tweak);

ALWAYS_INLINE void skein_blocks(uint64_t *chain, const uint8_t *in, size_t blocks,
                                uint64_t position, uint64_t flags) {
  uint64_t tweak[2] = {position, flags};
  CRYPTO_NAMESPACE(kernel_blocks)(chain, in, blocks, tweak);
}
