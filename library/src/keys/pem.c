/* SPDX-License-Identifier: MIT */
/* PEM (RFC 7468). Text around the block, other blocks and white space within it are passed over.
 * Base64 is done by arithmetic, because an index into a table would give a secret key away.
 */
#include <string.h>

#include "../support/declassify.h"
#include "key_file.h"

static const char *const begins[] = {"-----BEGIN PUBLIC KEY-----", "-----BEGIN PRIVATE KEY-----"};
static const char *const ends[] = {"-----END PUBLIC KEY-----", "-----END PRIVATE KEY-----"};

/* All ones if low <= c <= high, and otherwise zero. The compiler must see neither a comparison in
 * how that is made nor a choice in how it is used, or it may branch. */
static uint32_t between(uint32_t c, uint32_t low, uint32_t high) {
  uint32_t signs = (c - low) | (high - c);
  HIDE_VALUE(signs);
  uint32_t mask = (signs >> 31) - 1;
  HIDE_VALUE(mask);
  return mask;
}

/* One more than the value of a digit, or 0 for any other character. */
static uint32_t digit_value(uint32_t c) {
  return (between(c, 'A', 'Z') & (c - 'A' + 1)) | (between(c, 'a', 'z') & (c - 'a' + 27)) |
         (between(c, '0', '9') & (c - '0' + 53)) | (between(c, '+', '+') & 63) |
         (between(c, '/', '/') & 64);
}

static uint8_t digit_for(uint32_t v) {
  return (uint8_t)((between(v, 0, 25) & (v + 'A')) | (between(v, 26, 51) & (v - 26 + 'a')) |
                   (between(v, 52, 61) & (v - 52 + '0')) | (between(v, 62, 62) & '+') |
                   (between(v, 63, 63) & '/'));
}

/* The character as far as the layout goes, which is public: every digit counts as 'A'. */
static uint8_t shape_of(uint8_t c) {
  uint32_t is_digit = between(digit_value(c), 1, 64);
  uint8_t shape = (uint8_t)((is_digit & 'A') | (~is_digit & c));
  declassify(&shape, 1);
  return shape;
}

/* A marker begins with dashes, and what follows those is no secret. */
static int has_marker(span file, size_t at, const char *marker) {
  size_t bytes = strlen(marker);
  if (file.bytes - at < bytes) return 0;
  for (size_t i = 0; i < 5; i++)
    if (shape_of(file.data[at + i]) != '-') return 0;
  for (size_t i = 5; i < bytes; i++) {
    uint8_t c = file.data[at + i];
    declassify(&c, 1);
    if (c != (uint8_t)marker[i]) return 0;
  }
  return 1;
}

/* The place of the first marker from `at` on, or the end of the file. */
static size_t find_marker(span file, size_t at, const char *marker) {
  while (at < file.bytes && !has_marker(file, at, marker)) at++;
  return at;
}

static int decode(uint8_t *der, size_t *der_bytes, span text) {
  uint32_t pending = 0;
  size_t bytes = 0, bits = 0, padding = 0;

  for (size_t at = 0; at < text.bytes; at++) {
    uint8_t shape = shape_of(text.data[at]);
    if (shape == ' ' || shape == '\t' || shape == '\r' || shape == '\n') continue;
    if (shape == '=') {
      padding++;
      continue;
    }
    if (shape != 'A' || padding) return HASHCYCLES_MALFORMED;
    pending = pending << 6 | ((digit_value(text.data[at]) - 1) & 63), bits += 6;
    if (bits < 8) continue;
    if (bytes == LONGEST_DER) return HASHCYCLES_MALFORMED;
    bits -= 8, der[bytes++] = (uint8_t)(pending >> bits);
  }
  uint32_t unused = pending & ((1u << bits) - 1);
  declassify(&unused, sizeof unused);
  *der_bytes = bytes;
  return bits == 6 || bits != 2 * padding || unused ? HASHCYCLES_MALFORMED : 0;
}

int hashcycles_private_read_pem(uint8_t *der, size_t *der_bytes, key_kind kind, span file) {
  size_t start = find_marker(file, 0, begins[kind]);

  if (start == file.bytes) {
    size_t encrypted = find_marker(file, 0, "-----BEGIN ENCRYPTED PRIVATE KEY-----");
    int is_encrypted = kind == SECRET_KEY_FILE && encrypted < file.bytes;
    if (is_encrypted) return HASHCYCLES_ENCRYPTED;
    int is_certificate = find_marker(file, 0, "-----BEGIN CERTIFICATE-----") < file.bytes;
    return is_certificate ? HASHCYCLES_CERTIFICATE : HASHCYCLES_MALFORMED;
  }
  start += strlen(begins[kind]);
  size_t end = find_marker(file, start, ends[kind]);
  /* Of two keys, nothing says which is meant. */
  if (end == file.bytes || find_marker(file, end, begins[kind]) < file.bytes)
    return HASHCYCLES_MALFORMED;
  return decode(der, der_bytes, (span){file.data + start, end - start});
}

static uint8_t *put_line(uint8_t *out, const char *line) {
  while (*line) *out++ = (uint8_t)*line++;
  *out++ = '\n';
  return out;
}

int hashcycles_private_write_pem(uint8_t *file, size_t *bytes, key_kind kind, span der) {
  size_t digits = (der.bytes + 2) / 3 * 4;
  size_t needed = strlen(begins[kind]) + strlen(ends[kind]) + 2 + digits + (digits + 63) / 64;

  if (*bytes < needed) return HASHCYCLES_NO_ROOM;
  *bytes = needed;
  file = put_line(file, begins[kind]);
  for (size_t i = 0; i < digits; i++) {
    size_t at = 6 * i / 8;
    uint32_t pair = at < der.bytes ? (uint32_t)der.data[at] << 8 : 0;
    if (at + 1 < der.bytes) pair |= der.data[at + 1];
    *file++ = at < der.bytes ? digit_for(pair >> (10 - 6 * i % 8) & 63) : '=';
    if (i % 64 == 63 || i + 1 == digits) *file++ = '\n';
  }
  put_line(file, ends[kind]);
  return 0;
}
