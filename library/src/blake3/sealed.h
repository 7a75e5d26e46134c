/* SPDX-License-Identifier: MIT */
/* The digest of at most one block with a key, as of a MAC or of a key that is derived. Where the
 * kernel is in assembly, it clears the little that it has used, and so spares the usual wiping.
 *
 * Optional parameters:
 *   HAS_SEALED_KERNEL  The back end has that assembly, which is for Linux on x86-64.
 */
#if defined(HAS_SEALED_KERNEL) && defined(RUN_SEALED) && defined(__linux__) && defined(__LP64__)

void CRYPTO_NAMESPACE(sealed_block)(uint8_t *out, const uint8_t *key, const uint8_t *block,
                                    uint32_t bytes, uint32_t flags);

STATIC_ASSERT(padding_fits, GATHERED >= 2 * BLOCK_BYTES);

#define SQUEEZE_SEALED squeeze_sealed
ALWAYS_INLINE int squeeze_sealed(gathering *g, uint8_t *out, size_t outlen) {
  if (g->filled > BLOCK_BYTES || !is_short(g, outlen)) return 0;
  word flags = g->tree.tree.flags | CHUNK_START | CHUNK_END | ROOT;
  g->tree.given = CHAIN_BYTES, g->used = g->filled;
  clear_few(g->block + g->filled, BLOCK_BYTES);
  RUN_SEALED(CRYPTO_NAMESPACE(sealed_block)(out, g->tree.tree.key, g->block, g->filled, flags));
  return 1;
}

#endif
