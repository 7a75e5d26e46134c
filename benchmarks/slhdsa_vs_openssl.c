/* usage: PROGRAM NAME, where NAME is OpenSSL's for the set. See slhdsa_vs_openssl.py.
 *
 * OpenSSL's key and contexts are made once, outside the timing, which favours it. We start from
 * the key's bytes in every call.
 */
#include <openssl/core_names.h>
#include <openssl/evp.h>
#include <openssl/rand.h>
#include <string.h>

#include "api.h"
#include "crypto_sign.h"
#include "duel.h"
#include "sphincs/slh_dsa.h"

enum { MESSAGE_BYTES = 59, SIGNATURES = 8 };

static EVP_PKEY_CTX *generating, *signing, *verifying;
static uint8_t pk[CRYPTO_PUBLICKEYBYTES], sk[CRYPTO_SECRETKEYBYTES], message[MESSAGE_BYTES];
static uint8_t signatures[SIGNATURES][CRYPTO_BYTES], scratch[CRYPTO_BYTES + MESSAGE_BYTES];

static void require(int holds, const char *what) {
  if (holds) return;
  fprintf(stderr, "failed: %s\n", what);
  exit(1);
}

void randombytes(unsigned char *out, unsigned long long bytes) { RAND_priv_bytes(out, (int)bytes); }

static void peer_keypair(size_t unused) {
  EVP_PKEY *key = 0;
  require(EVP_PKEY_keygen(generating, &key) == 1 && !unused, "OpenSSL's key generation");
  EVP_PKEY_free(key);
}

static void peer_sign(size_t bytes) {
  size_t room = CRYPTO_BYTES;
  require(EVP_PKEY_sign(signing, scratch, &room, message, bytes) == 1, "OpenSSL's signing");
}

static void peer_verify(size_t bytes) {
  for (int i = 0; i < SIGNATURES; i++)
    require(EVP_PKEY_verify(verifying, signatures[i], CRYPTO_BYTES, message, bytes) == 1,
            "OpenSSL verifies our signature");
}

static void our_keypair(size_t unused) { crypto_sign_keypair(scratch + unused, scratch + 128); }

static void our_sign(size_t bytes) {
  unsigned long long smlen;
  crypto_sign(scratch, &smlen, message, bytes, sk);
}

static void our_verify(size_t bytes) {
  for (int i = 0; i < SIGNATURES; i++)
    require(!slh_verify(signatures[i], CRYPTO_BYTES, message, bytes, 0, 0, pk),
            "we verify OpenSSL's signature");
}

static void open_peer(const char *name) {
  EVP_SIGNATURE *algorithm = EVP_SIGNATURE_fetch(0, name, 0);
  EVP_PKEY *key = EVP_PKEY_new_raw_private_key_ex(0, name, 0, sk, sizeof sk);
  require(algorithm && key, "this OpenSSL has SLH-DSA");
  generating = EVP_PKEY_CTX_new_from_name(0, name, 0);
  signing = EVP_PKEY_CTX_new_from_pkey(0, key, 0),
  verifying = EVP_PKEY_CTX_new_from_pkey(0, key, 0);
  require(EVP_PKEY_keygen_init(generating) == 1 &&
              EVP_PKEY_sign_message_init(signing, algorithm, 0) == 1 &&
              EVP_PKEY_verify_message_init(verifying, algorithm, 0) == 1,
          "OpenSSL's contexts");
}

int main(int argc, char **argv) {
  require(argc == 2, "one argument");
  crypto_sign_keypair(pk, sk);
  open_peer(argv[1]);

  for (int i = 0; i < SIGNATURES; i++) {
    (i % 2 ? peer_sign : our_sign)(MESSAGE_BYTES);
    memcpy(signatures[i], scratch, CRYPTO_BYTES);
  }
  peer_verify(MESSAGE_BYTES), our_verify(MESSAGE_BYTES);
  printf("  signatures verify both ways with %s\n", OpenSSL_version(OPENSSL_VERSION));

  duel("key generation", peer_keypair, our_keypair, 0, 0, 1);
  duel("signing", peer_sign, our_sign, MESSAGE_BYTES, 0, 1);
  duel("verifying", peer_verify, our_verify, MESSAGE_BYTES, 0, SIGNATURES);
  return 0;
}
