/* SPDX-License-Identifier: MIT */
/* Loads and stores of words at any alignment and in any host byte order, and padding. */
#ifndef BASE_BYTES_H
#define BASE_BYTES_H

#include <stdint.h>
#include <string.h>

#include "compiler.h"

/* Compilers do not always see that bytes which are moved one by one make a word. */
#if defined(__GNUC__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
#define LITTLE_ENDIAN_WORDS
#endif

/* These rotations need 0 < bits < 32. */
ALWAYS_INLINE uint32_t rotr32(uint32_t x, int bits) { return x >> bits | x << (32 - bits); }

ALWAYS_INLINE uint32_t rotl32(uint32_t x, int bits) { return rotr32(x, 32 - bits); }

/* These need 0 <= bits < 64. */
ALWAYS_INLINE uint64_t rotr64(uint64_t x, int bits) { return x >> bits | x << (-bits & 63); }
ALWAYS_INLINE uint64_t rotl64(uint64_t x, int bits) { return x << bits | x >> (-bits & 63); }

ALWAYS_INLINE uint32_t load32_be(const uint8_t *p) {
#if defined(LITTLE_ENDIAN_WORDS)
  uint32_t x;
  memcpy(&x, p, 4);
  return __builtin_bswap32(x);
#else
  return (uint32_t)p[0] << 24 | (uint32_t)p[1] << 16 | (uint32_t)p[2] << 8 | p[3];
#endif
}

ALWAYS_INLINE uint32_t load32_le(const uint8_t *p) {
#if defined(LITTLE_ENDIAN_WORDS)
  uint32_t x;
  memcpy(&x, p, 4);
  return x;
#else
  return (uint32_t)p[3] << 24 | (uint32_t)p[2] << 16 | (uint32_t)p[1] << 8 | p[0];
#endif
}

ALWAYS_INLINE uint64_t load64_le(const uint8_t *p) {
#if defined(LITTLE_ENDIAN_WORDS)
  uint64_t x;
  if (sizeof(void *) < 8) return (uint64_t)load32_le(p + 4) << 32 | load32_le(p);
  memcpy(&x, p, 8);
  return x;
#else
  return (uint64_t)load32_le(p + 4) << 32 | load32_le(p);
#endif
}

ALWAYS_INLINE uint64_t load64_be(const uint8_t *p) {
#if defined(LITTLE_ENDIAN_WORDS)
  return __builtin_bswap64(load64_le(p));
#else
  return (uint64_t)load32_be(p) << 32 | load32_be(p + 4);
#endif
}

/* The n < 8 bytes at p as a little-endian number. Reads no other byte. */
ALWAYS_INLINE uint64_t load_short_le(const uint8_t *p, unsigned n) {
  if (n >= 4) return (uint64_t)load32_le(p + n - 4) << 8 * (n - 4) | load32_le(p);
  if (n == 0) return 0;
  return (uint32_t)p[n - 1] << 8 * (n - 1) | (uint32_t)p[n / 2] << 8 * (n / 2) | p[0];
}

ALWAYS_INLINE void store32_be(uint8_t *p, uint32_t x) {
#if defined(LITTLE_ENDIAN_WORDS)
  x = __builtin_bswap32(x);
  memcpy(p, &x, 4);
#else
  for (int i = 0; i < 4; i++) p[i] = (uint8_t)(x >> (24 - 8 * i));
#endif
}

ALWAYS_INLINE void store64_be(uint8_t *p, uint64_t x) {
#if defined(LITTLE_ENDIAN_WORDS)
  x = __builtin_bswap64(x);
  memcpy(p, &x, 8);
#else
  for (int i = 0; i < 8; i++) p[i] = (uint8_t)(x >> (56 - 8 * i));
#endif
}

ALWAYS_INLINE void store32_le(uint8_t *p, uint32_t x) {
#if defined(LITTLE_ENDIAN_WORDS)
  memcpy(p, &x, 4);
#else
  for (int i = 0; i < 4; i++) p[i] = (uint8_t)(x >> 8 * i);
#endif
}

ALWAYS_INLINE void store64_le(uint8_t *p, uint64_t x) {
#if defined(LITTLE_ENDIAN_WORDS)
  memcpy(p, &x, 8);
#else
  for (int i = 0; i < 8; i++) p[i] = (uint8_t)(x >> 8 * i);
#endif
}

/* The same as p + bytes, but defined for a null pointer and no bytes too. It needs no branch. */
ALWAYS_INLINE const uint8_t *offset_by(const uint8_t *p, size_t bytes) {
  return (const uint8_t *)((uintptr_t)p + bytes);
}

/* The last `rest` bytes of a message, which may be null if it is empty. */
ALWAYS_INLINE const uint8_t *end_of(const uint8_t *in, size_t bytes, size_t rest) {
  return rest ? in + (bytes - rest) : in;
}

ALWAYS_INLINE size_t smaller(size_t a, size_t b) { return a < b ? a : b; }

/* For fewer than 256 bytes, by moves of fixed sizes. That spares a call or a string instruction. */
ALWAYS_INLINE void copy_few(uint8_t *to, const uint8_t *from, size_t bytes) {
  UNROLLED_FOR (halvings, 0, 8) {
    size_t size = 128 >> halvings;
    if (bytes & size) memcpy(to, from, size), to += size, from += size;
  }
}

/* For a caller's piece of any size. A short one takes four moves, which may overlap, and no call.
 */
ALWAYS_INLINE void copy_piece(uint8_t *to, const uint8_t *from, size_t bytes) {
  if (bytes - 8 > 24) {
    if (bytes) memcpy(to, from, bytes);
    return;
  }
  size_t inner = bytes > 16 ? 8 : 0, places[] = {0, inner, bytes - 8 - inner, bytes - 8};
  UNROLLED_FOR (i, 0, 4) memcpy(to + places[i], from + places[i], 8);
}

/* As copy_few, for a number of zeros that is known at compile time. */
ALWAYS_INLINE void clear_few(void *to, size_t bytes) {
  UNROLLED_FOR (i, 0, 8)
    if (bytes > 32u * i) memset((uint8_t *)to + 32 * i, 0, smaller(32, bytes - 32 * i));
}

/* Gives a whole block: `in` itself if `rest` fills one, and otherwise a copy of it in `spare`.
 * The size of a block is a power of two, up to 256. */
ALWAYS_INLINE const uint8_t *padded_with_zeros(uint8_t *spare, size_t block, const uint8_t *in,
                                               size_t rest) {
  if (rest == block) return in;
  clear_few(spare, block);
  copy_few(spare, in, rest & (block - 1));
  return spare;
}

/* Writes the last `rest` < `block` bytes of a message, a one bit, and zeros to the end of the first
 * block that has `trailer` bytes to spare. Returns the number of blocks, 1 or 2. */
ALWAYS_INLINE size_t pad_with_one_bit(uint8_t *last, size_t block, size_t trailer,
                                      const uint8_t *in, size_t rest) {
  size_t blocks = rest < block - trailer ? 1 : 2;
  memset(last, 0, block);
  if (blocks == 2) memset(last + block, 0, block);
  if (rest) memcpy(last, in, rest);
  last[rest] = 0x80;
  return blocks;
}

#endif
