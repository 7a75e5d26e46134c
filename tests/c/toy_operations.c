/* A toy for each operation, none of them secure. api.h picks one, and may name a FAULT. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "api.h"
#include "randombytes.h"

enum fault {
  NONE,
  OTHER_RESULT,
  WRONG_WHEN_LONG,
  WRITES_PAST,
  READS_PAST,
  CHANGES_INPUT,
  ACCEPTS_FORGERY,
  SIDES_DISAGREE,
  NEEDS_SEPARATE,
  IGNORES_DATA,
  IGNORES_A_BIT,
  IGNORES_NONCE,
  ACCEPTS_SHORT,
  NEEDS_A_TAG,
  LAX_WITHOUT_DATA,
  LAX_WITHOUT_MESSAGE,
  LEAVES_ORDER,
  LOSES_ITEM
};
#ifndef FAULT
#define FAULT NONE
#endif
#define HAS(fault) ((int)FAULT == (int)fault)

typedef uint8_t *output;
typedef const uint8_t *input;
typedef unsigned long long length;

static inline uint64_t step(uint64_t x) { return (x ^ x >> 29) * 0x9e3779b97f4a7c15 + 1; }

static inline uint64_t mix(uint64_t state, input in, length bytes) {
  if (HAS(READS_PAST)) (void)((const volatile uint8_t *)in)[bytes];
  for (length i = 0; i < bytes; i++) state = step(state + in[i]);
  if (HAS(CHANGES_INPUT) && bytes) *(output)in ^= 1;
  return step(state + HAS(OTHER_RESULT) + (HAS(WRONG_WHEN_LONG) && bytes == 5000));
}

/* The key stream, or with an input the two added. */
static inline void squeeze(output out, input in, length bytes, uint64_t state) {
  if (HAS(NEEDS_SEPARATE)) memset(out, 0, bytes);
  state += HAS(WRONG_WHEN_LONG) && bytes == 5000;
  for (length i = 0; i < bytes; i++)
    out[i] = (uint8_t)((state = step(state)) >> 56) ^ (in ? in[i] : 0);
  if (HAS(WRITES_PAST)) out[bytes] ^= 1;
}

static inline int check_tag(input tag, uint64_t state) {
  uint8_t right[16];
  squeeze(right, 0, 8, state);
  if (HAS(IGNORES_A_BIT)) right[5] = (right[5] & 0x7f) | (tag[5] & 0x80);
  return memcmp(tag, right, HAS(ACCEPTS_FORGERY) ? 7 : 8) ? -1 : 0;
}

/* Multiplication of odd numbers stands in for a group. */
static inline int multiply(output product, input scalar, input point) {
  uint64_t x = mix(0, scalar, 8) | 1, y = 3;
  if (point) memcpy(&y, point, 8);
  x = x * y + (point && HAS(SIDES_DISAGREE) ? x : 0);
  memcpy(product, &x, 8);
  if (HAS(WRITES_PAST)) product[8] ^= 1;
  return 0;
}

static inline int make_keys(output public_key, output secret_key) {
  randombytes(secret_key, 8);
  return multiply(public_key, secret_key, 0);
}

/* Sixteen zeros go before a message, and eight zeros and a tag before a box. */
static inline int seal(output box, input message, length bytes, input nonce, input key) {
  uint64_t state = mix(mix(0, key, 8), nonce, 8);
  squeeze(box + 16, message + 16, bytes - 16, state);
  squeeze(box + 8, 0, 8, mix(state, box + 16, bytes - 16));
  memset(box, 0, 8);
  return 0;
}

static inline int unseal(output message, input box, length bytes, input nonce, input key) {
  uint64_t state = mix(mix(0, key, 8), nonce, 8);
  if (bytes < 16) return HAS(ACCEPTS_SHORT) ? 0 : -1;
  if (check_tag(box + 8, mix(state, box + 16, bytes - 16))) return -1;
  squeeze(message + 16, box + 16, bytes - 16, state);
  memset(message, 0, 16);
  return 0;
}

#if defined(AEAD)
static uint64_t start(input key, input nonce, input data, length data_bytes) {
  uint64_t state = mix(mix(0, key, 8), nonce, HAS(IGNORES_NONCE) ? 0 : 8);
  return mix(state, data, HAS(IGNORES_DATA) ? 0 : data_bytes);
}

int crypto_aead_encrypt(output out, length *out_bytes, input message, length bytes, input data,
                        length data_bytes, input unused, input nonce, input key) {
  uint64_t state = start(key, nonce, data, data_bytes);
  (void)unused;
  squeeze(out, message, bytes, state);
  squeeze(out + bytes, 0, 8, mix(state, out, bytes));
  *out_bytes = bytes + 8;
  return 0;
}

int crypto_aead_decrypt(output out, length *out_bytes, output unused, input in, length bytes,
                        input data, length data_bytes, input nonce, input key) {
  uint64_t state = start(key, nonce, data, data_bytes);
  (void)unused;
  if (bytes < 8 && !HAS(NEEDS_A_TAG)) return *out_bytes = 0, HAS(ACCEPTS_SHORT) ? 0 : -1;
  int is_lax = (HAS(LAX_WITHOUT_DATA) && bytes == 8 + 13 && !data_bytes) ||
               (HAS(LAX_WITHOUT_MESSAGE) && bytes == 8 && data_bytes == 17);
  if (check_tag(in + bytes - 8, mix(state, in, bytes - 8)) && !is_lax) return -1;
  squeeze(out, in, *out_bytes = bytes - 8, state);
  return 0;
}
#elif defined(AUTH) || defined(ONETIMEAUTH)
#ifdef ONETIMEAUTH
#define crypto_auth crypto_onetimeauth
#define crypto_auth_verify crypto_onetimeauth_verify
#endif
int crypto_auth(output tag, input message, length bytes, input key) {
  return squeeze(tag, 0, 8, mix(mix(0, key, 8), message, bytes)), 0;
}

int crypto_auth_verify(input tag, input message, length bytes, input key) {
  return check_tag(tag, mix(mix(0, key, 8), message, bytes));
}
#elif defined(STREAM)
int crypto_stream(output out, length bytes, input nonce, input key) {
  return squeeze(out, 0, bytes, mix(mix(HAS(SIDES_DISAGREE), key, 8), nonce, 8)), 0;
}

int crypto_stream_xor(output out, input in, length bytes, input nonce, input key) {
  return squeeze(out, in, bytes, mix(mix(0, key, 8), nonce, 8)), 0;
}
#elif defined(XOF)
int crypto_xof(output out, long long out_bytes, input in, long long bytes) {
  return squeeze(out, 0, (length)out_bytes, mix(0, in, (length)bytes)), 0;
}
#elif defined(SECRETBOX)
int crypto_secretbox(output box, input message, length bytes, input nonce, input key) {
  return seal(box, message, bytes, nonce, key);
}

int crypto_secretbox_open(output message, input box, length bytes, input nonce, input key) {
  return unseal(message, box, bytes, nonce, key);
}
#elif defined(BOX)
int crypto_box_keypair(output public_key, output secret_key) {
  return make_keys(public_key, secret_key);
}

int crypto_box_beforenm(output key, input public_key, input secret_key) {
  return multiply(key, secret_key, public_key);
}

int crypto_box_afternm(output box, input message, length bytes, input nonce, input key) {
  return seal(box, message, bytes, nonce, key);
}

int crypto_box_open_afternm(output message, input box, length bytes, input nonce, input key) {
  return unseal(message, box, bytes, nonce, key);
}

int crypto_box(output box, input message, length bytes, input nonce, input public_key,
               input secret_key) {
  uint8_t key[16];
  return multiply(key, secret_key, public_key), seal(box, message, bytes, nonce, key);
}

int crypto_box_open(output message, input box, length bytes, input nonce, input public_key,
                    input secret_key) {
  uint8_t key[16];
  return multiply(key, secret_key, public_key), unseal(message, box, bytes, nonce, key);
}
#elif defined(KEM)
int crypto_kem_keypair(output public_key, output secret_key) {
  return make_keys(public_key, secret_key);
}

int crypto_kem_enc(output ciphertext, output key, input public_key) {
  uint8_t secret[8];
  return make_keys(ciphertext, secret), multiply(key, secret, public_key);
}

int crypto_kem_dec(output key, input ciphertext, input secret_key) {
  return multiply(key, secret_key, ciphertext);
}
#elif defined(DH)
int crypto_dh_keypair(output public_key, output secret_key) {
  return make_keys(public_key, secret_key);
}

int crypto_dh(output key, input public_key, input secret_key) {
  return multiply(key, secret_key, public_key);
}
#elif defined(ENCRYPT)
int crypto_encrypt_keypair(output public_key, output secret_key) {
  return make_keys(public_key, secret_key);
}

int crypto_encrypt(output out, length *out_bytes, input message, length bytes, input public_key) {
  uint8_t secret[8], key[16];
  make_keys(out + bytes, secret), multiply(key, secret, public_key);
  *out_bytes = bytes + 8;
  return squeeze(out, message, bytes, mix(0, key, 8)), 0;
}

int crypto_encrypt_open(output out, length *out_bytes, input in, length bytes, input secret_key) {
  uint8_t key[16];
  multiply(key, secret_key, in + bytes - 8);
  return squeeze(out, in, *out_bytes = bytes - 8, mix(0, key, 8)), 0;
}
#elif defined(SCALARMULT)
int crypto_scalarmult(output product, input scalar, input point) {
  return multiply(product, scalar, point);
}

int crypto_scalarmult_base(output product, input scalar) { return multiply(product, scalar, 0); }
#elif defined(RNG)
int crypto_rng(output out, output next_key, input key) {
  uint64_t state = mix(0, key, 8);
  return squeeze(out, 0, 8, state), squeeze(next_key, 0, 8, ~state), 0;
}
#elif defined(CORE)
int crypto_core(output out, input in, input key, input constant) {
  return squeeze(out, 0, 8, mix(mix(mix(0, key, 8), in, 8), constant, 8)), 0;
}
#elif defined(HASHBLOCKS)
int crypto_hashblocks(output state, input in, length bytes) {
  return squeeze(state, 0, 8, mix(mix(0, state, 8), in, bytes - bytes % 8)), (int)(bytes % 8);
}
#elif defined(VERIFY)
int crypto_verify(input a, input b) { return memcmp(a, b, HAS(ACCEPTS_FORGERY) ? 7 : 8) ? -1 : 0; }
#elif defined(SORT)
/* Of bytes, by counting. */
void crypto_sort(void *array, long long items) {
  long long counts[256] = {0};
  output next = array;
  if (HAS(LEAVES_ORDER) || (HAS(WRONG_WHEN_LONG) && items == 5000)) return;
  for (long long i = 0; i < items; i++) counts[next[i] | HAS(LOSES_ITEM)]++;
  for (int value = 0; value < 256; value++)
    next = (output)memset(next, value, (size_t)counts[value]) + counts[value];
  if (HAS(WRITES_PAST)) *next ^= 1;
}
#elif defined(ENCODE)
void crypto_encode(output string, const void *array) {
  squeeze(string, array, 8, HAS(OTHER_RESULT));
}
#elif defined(DECODE)
void crypto_decode(void *array, input string) { squeeze(array, string, 8, HAS(OTHER_RESULT)); }
#endif
