/* The compression function in lane form, in generated assembly for four NEON lanes. */
#include "../base/lanes.h"

#define sha256_compress_lanes CRYPTO_NAMESPACE(kernel_compress)
void sha256_compress_lanes(lanes32 *state, const lanes32 *block);
