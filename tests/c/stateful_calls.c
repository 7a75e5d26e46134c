/* The functions of a crypto_statefulsign directory, by request. */
#define _GNU_SOURCE
#include "requests.h"

#include "crypto_statefulsign.h"
#include "on_own_stack.h"

#define IS(request) (!strcmp(name, request))

static int status;

/* f: seeds, output of both keys */
static void make_keys(void *fields) {
  field *f = fields;
  randomness = f[0];
  status =
      crypto_statefulsign_keypair(f[1].data, f[1].data + CRYPTO_PUBLICKEYBYTES) || randomness.bytes;
}

/* f: sk, message, output of the updated key and the signed message */
static void sign(void *fields) {
  field *f = fields;
  unsigned long long smlen;
  status = crypto_statefulsign(f[2].data + f[0].bytes, &smlen, f[1].data, f[1].bytes, f[0].data);
  if (smlen != (status ? 0 : CRYPTO_BYTES + f[1].bytes)) abort();
  for (size_t i = 0; i < f[0].bytes; i++) f[2].data[i] = ((volatile uint8_t *)f[0].data)[i];
}

static void answer(const char *name, field *f) {
  unsigned long long mlen;
  if (IS("keypair") || IS("keypair_stack"))
    f[1] = blank(CRYPTO_PUBLICKEYBYTES + CRYPTO_SECRETKEYBYTES);
  if (IS("sign") || IS("sign_stack")) f[2] = blank(f[0].bytes + CRYPTO_BYTES + f[1].bytes);
  if (IS("keypair")) make_keys(f), reply(status, f[1]);
  if (IS("sign")) sign(f), reply(status, f[2]);
  if (IS("keypair_stack")) reply_with_stack(make_keys, f);
  if (IS("sign_stack")) reply_with_stack(sign, f);
  if (IS("open")) {
    field out = blank(f[1].bytes);
    status = crypto_statefulsign_open(out.data, &mlen, f[1].data, f[1].bytes, f[0].data);
    reply(status, (field){out.data, status ? out.bytes : (size_t)mlen});
  }
}
