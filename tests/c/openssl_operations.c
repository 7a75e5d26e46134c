/* Primitives of SUPERCOP's, by OpenSSL or the C library. A macro picks the operation. */
#include <openssl/evp.h>
#include <openssl/hmac.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef unsigned char *output;
typedef const unsigned char *input;
typedef unsigned long long length;

#if defined(STREAM)
int crypto_stream_xor(output out, input in, length bytes, input nonce, input key) {
  unsigned char start[16] = {0};
  EVP_CIPHER_CTX *context = EVP_CIPHER_CTX_new();
  int written;

  memcpy(start + 8, nonce, 8);
  EVP_EncryptInit(context, EVP_chacha20(), key, start);
  EVP_EncryptUpdate(context, out, &written, in, (int)bytes);
  return EVP_CIPHER_CTX_free(context), 0;
}

int crypto_stream(output out, length bytes, input nonce, input key) {
  return crypto_stream_xor(out, memset(out, 0, bytes), bytes, nonce, key);
}
#elif defined(AEAD)
static int gcm(int encrypts, output out, input in, length bytes, output tag, input data,
               length data_bytes, input nonce, input key) {
  EVP_CIPHER_CTX *context = EVP_CIPHER_CTX_new();
  int written;

  EVP_CipherInit(context, EVP_aes_256_gcm(), key, nonce, encrypts);
  EVP_CipherUpdate(context, 0, &written, data, (int)data_bytes);
  EVP_CipherUpdate(context, out, &written, in, (int)bytes);
  if (!encrypts) EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_GCM_SET_TAG, 16, tag);
  int is_sound = EVP_CipherFinal(context, out, &written);
  if (encrypts) EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_GCM_GET_TAG, 16, tag);
  return EVP_CIPHER_CTX_free(context), is_sound - 1;
}

int crypto_aead_encrypt(output out, length *out_bytes, input in, length bytes, input data,
                        length data_bytes, input unused, input nonce, input key) {
  *out_bytes = bytes + 16, (void)unused;
  return gcm(1, out, in, bytes, out + bytes, data, data_bytes, nonce, key);
}

int crypto_aead_decrypt(output out, length *out_bytes, output unused, input in, length bytes,
                        input data, length data_bytes, input nonce, input key) {
  if (bytes < 16) return -1;
  *out_bytes = bytes -= 16, (void)unused;
  return gcm(0, out, in, bytes, (output)in + bytes, data, data_bytes, nonce, key);
}
#elif defined(AUTH)
int crypto_auth(output tag, input in, length bytes, input key) {
  return HMAC(EVP_sha256(), key, 32, in, bytes, tag, 0) ? 0 : -1;
}

int crypto_auth_verify(input tag, input in, length bytes, input key) {
  unsigned char right[32];
  return crypto_auth(right, in, bytes, key) || memcmp(tag, right, 32) ? -1 : 0;
}
#elif defined(SCALARMULT)
int crypto_scalarmult(output product, input scalar, input point) {
  EVP_PKEY *own = EVP_PKEY_new_raw_private_key(EVP_PKEY_X25519, 0, scalar, 32);
  EVP_PKEY *peer = EVP_PKEY_new_raw_public_key(EVP_PKEY_X25519, 0, point, 32);
  EVP_PKEY_CTX *context = EVP_PKEY_CTX_new(own, 0);
  size_t bytes = 32;

  EVP_PKEY_derive_init(context), EVP_PKEY_derive_set_peer(context, peer);
  EVP_PKEY_derive(context, product, &bytes);
  return EVP_PKEY_CTX_free(context), EVP_PKEY_free(own), EVP_PKEY_free(peer), 0;
}

int crypto_scalarmult_base(output product, input scalar) {
  static const unsigned char nine[32] = {9};
  return crypto_scalarmult(product, scalar, nine);
}
#elif defined(SORT)
static int order(const void *a, const void *b) {
  int32_t x = *(const int32_t *)a, y = *(const int32_t *)b;
  return (x > y) - (x < y);
}

void crypto_sort(void *array, long long items) { qsort(array, (size_t)items, 4, order); }
#elif defined(ENCODE)
void crypto_encode(output string, const void *array) {
  uint16_t item = *(const uint16_t *)array;
  string[0] = (uint8_t)item, string[1] = (uint8_t)(item >> 8);
}
#elif defined(DECODE)
void crypto_decode(void *array, input string) {
  *(uint16_t *)array = (uint16_t)(string[0] | string[1] << 8);
}
#endif
