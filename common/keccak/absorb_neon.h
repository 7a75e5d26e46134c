/* A kernel (hash.h) on a permutation in generated assembly, which a .S file at the top of the
 * directory includes. */
#include "../base/bytes.h"

#define keccak_permute CRYPTO_NAMESPACE(kernel_permute)
void keccak_permute(uint64_t *state);

#include "absorb_plain.h"
