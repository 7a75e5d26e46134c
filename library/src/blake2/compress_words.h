/* SPDX-License-Identifier: MIT */
/* The compression function of BLAKE2 and BLAKE3, one word at a time.
 *
 * Parameters:
 *   BLAKE_VERSION  2 or 3.
 *
 * Optional parameters:
 *   BLAKE_UNROLLED  If defined, every step is written out, so that the state can live in registers.
 */
#ifndef BLAKE2_COMPRESS_WORDS_H
#define BLAKE2_COMPRESS_WORDS_H

#include "../blake/round.h"
#include "kernel.h"

#if defined(BLAKE_UNROLLED)
#define FOR UNROLLED_FOR
#else
#define FOR(i, first, end) for (int i = (first); i < (end); i++)
#endif

ALWAYS_INLINE void load_words(word *to, const uint8_t *from, int count) {
#if defined(__AVX__)
  /* A wider load would wait until the short stores that have padded a block are retired. */
  FOR (i, 0, count * WORD_BYTES / 16) {
    word __attribute__((vector_size(16))) part;
    memcpy(&part, from + 16 * i, 16), KEEP_APART(part), memcpy((uint8_t *)to + 16 * i, &part, 16);
  }
#else
  FOR (i, 0, count) to[i] = load_word(from + WORD_BYTES * i);
#endif
}

NEVER_INLINE void blake2_blocks(BLAKE2_PARAMETERS) {
  word chain[8], v[16], m[16];
#if defined(__clang__) /* It takes 7% longer with the other form, and gcc 3% with this one. */
  FOR (i, 0, 8) chain[i] = load_word(h + WORD_BYTES * i);
#else
  load_words(chain, h, 8);
#endif
  do {
    load_words(m, in, 16);
    KEEP_IN_MEMORY(m);
    KEEP_IN_MEMORY(chain);
    FOR (i, 0, 8) v[i] = chain[i], v[8 + i] = lower_start(i, counter, f0, f1);
    FOR (step, 0, 8 * BLAKE_ROUNDS) blake_step(v, m, step / 8, step % 8);
#if defined(__clang__) && defined(__x86_64__)
    FOR (i, 0, 16) KEEP_WORD(v[i]); /* As in study/blake/compress_unrolled.h. */
#endif
    FOR (i, 0, 8) chain[i] = FED_FORWARD(chain[i]) ^ v[i] ^ v[8 + i];
    NEXT_BLOCK;
  } while (--blocks);
  FOR (i, 0, 8) store_word(out + WORD_BYTES * i, chain[i]);
  if (BLAKE_VERSION == 3 && lower)
    FOR (i, 0, 8) store_word(lower + WORD_BYTES * i, v[8 + i]);
}

#undef FOR

#endif
