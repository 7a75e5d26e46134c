/* A Merkle tree of height 10, of which a secret key keeps enough to sign with one new leaf a time.
 *
 * It keeps the upper five levels, the subtree of 32 leaves that is in use, and those leaves of the
 * next subtree that are made so far: the fractal traversal of Jakobsson, Leighton, Micali and
 * Szydlo (2003), with two tiers. The includer defines a type `tree_key`, and
 *
 *   make_leaves(out, key, first, count)             count <= KEYS_AT_ONCE
 *   make_parent(out, key, children, height, index)  of the parent; `out` may be `children`
 */
enum { HEIGHT = 10, TIER = HEIGHT / 2, TIER_LEAVES = 1 << TIER, PATH_BYTES = HEIGHT * N };

/* A tier is a heap: node 1 is its root, and the children of node i are 2i and 2i + 1. */
enum { TIER_BYTES = (2 * TIER_LEAVES - 1) * N };
enum {
  UPPER = 0,
  LOWER = TIER_BYTES,
  UPCOMING = 2 * TIER_BYTES,
  TRAVERSAL_BYTES = UPCOMING + TIER_LEAVES * N
};

#define NODE(tier, i) ((tier) + N * ((i) - 1))

/* From its leaves, which are at this height, and of which the first has this index. */
static void complete_tier(uint8_t *tier, const tree_key *key, uint32_t height, uint32_t first) {
  for (uint32_t width = TIER_LEAVES / 2; width; width /= 2) {
    height++, first /= 2;
    for (uint32_t i = 0; i < width; i++)
      make_parent(NODE(tier, width + i), key, NODE(tier, 2 * (width + i)), height, first + i);
  }
}

/* The root ends up at the start of `kept`. The first subtree comes last, and so stays. */
static void start_traversal(uint8_t *kept, const tree_key *key) {
  for (uint32_t subtree = TIER_LEAVES; subtree--;) {
    for (uint32_t i = 0; i < TIER_LEAVES; i += KEYS_AT_ONCE)
      make_leaves(NODE(kept + LOWER, TIER_LEAVES + i), key, subtree * TIER_LEAVES + i,
                  KEYS_AT_ONCE);
    complete_tier(kept + LOWER, key, 0, subtree * TIER_LEAVES);
    memcpy(NODE(kept + UPPER, TIER_LEAVES + subtree), kept + LOWER, N);
  }
  complete_tier(kept + UPPER, key, TIER, 0);
}

/* Gives this leaf's authentication path, and gets ready for the next leaf. */
static void traverse(uint8_t *path, uint8_t *kept, const tree_key *key, uint32_t index) {
  uint32_t leaf = index % TIER_LEAVES, subtree = index / TIER_LEAVES;
  for (int height = 0; height < TIER; height++) {
    memcpy(path + N * height, NODE(kept + LOWER, ((TIER_LEAVES + leaf) >> height) ^ 1), N);
    memcpy(path + N * (TIER + height), NODE(kept + UPPER, ((TIER_LEAVES + subtree) >> height) ^ 1),
           N);
  }
  if (subtree + 1 == TIER_LEAVES) return;
  make_leaves(kept + UPCOMING + N * leaf, key, index + TIER_LEAVES, 1);
  if (leaf + 1 < TIER_LEAVES) return;
  memcpy(NODE(kept + LOWER, TIER_LEAVES), kept + UPCOMING, TIER_LEAVES * N);
  complete_tier(kept + LOWER, key, 0, index + 1);
}

/* Replaces a leaf by the root that its path leads to. */
static void climb(uint8_t *node, const uint8_t *path, const tree_key *key, uint32_t index) {
  for (uint32_t height = 1; height <= HEIGHT; height++, path += N, index /= 2) {
    uint8_t children[2 * N];
    memcpy(children + N * (index % 2), node, N);
    memcpy(children + N * (1 - index % 2), path, N);
    make_parent(node, key, children, height, index / 2);
  }
}
