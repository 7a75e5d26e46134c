/* One stream in generated assembly, which a .S file at the top of the directory includes. */
#include <stddef.h>

#include "constants.h"

#define sha512_blocks CRYPTO_NAMESPACE(kernel_blocks)
/* blocks > 0 */
void sha512_blocks(sha512_state *state, const uint8_t *in, size_t blocks);
