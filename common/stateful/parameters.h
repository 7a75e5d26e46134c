/* What all four schemes share. sha256/scalar_hash.h is included first. */
#include "../base/secrets.h"
#include "../hashsig/digits.h"

enum { N = 32, WOTS_LEN = 67, WOTS_BYTES = WOTS_LEN * N, CHAIN_STEPS = 15 };

/* One-time keys are made a few at a time, so that their chains fill the lanes. */
enum { KEYS_AT_ONCE = 4, MOST_CHAINS = KEYS_AT_ONCE * WOTS_LEN };

/* A secret key begins with the number of signatures that it has made. */
enum { INDEX_BYTES = 4 };
