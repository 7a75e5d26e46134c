/* What trees_lanes.h asks of lanes_sha2.h or lanes_shake.h: the hash functions on batches. */
#include "../hashsig/nodes.h"

/* The lanes share a tree and a type. */
typedef struct {
  place at;
  uint32_t type;
  lanes keypair, chain_or_height, step_or_index;
} addresses;

static void prf_lanes(batch *out, const context *c, const addresses *a);

/* F, `steps` > 0 times in place. Each takes the address's last word one further, which must not
 * carry out of its lowest byte. */
static void f_lanes(batch *values, const context *c, const addresses *a, unsigned steps);

/* H or T, on nodes that come one at a time. `c` and `a` must last until the end. */
typedef struct compressor compressor;
static void compressor_begin(compressor *s, const context *c, const addresses *a);
static void compressor_absorb(compressor *s, const batch *nodes);
static void compressor_end(compressor *s, batch *out);
