/* Calls an implementation directly, and then through a pointer. */
static unsigned char text[1 << 15];

#if defined(CRYPTO_HASHX4)
#include "crypto_hashx4.h"
#define FUNCTION crypto_hashx4
#define ARGUMENTS text, text + 200, text + 400, text + 600, text, text, text, text, 200
#elif defined(CRYPTO_HASHX5)
#include "crypto_hashx5.h"
#define FUNCTION crypto_hashx5
#define ARGUMENTS                                                                                  \
  text, text + 200, text + 400, text + 600, text + 800, text, text, text, text, text, 200
#elif defined(CRYPTO_SIGN) || defined(CRYPTO_STATEFULSIGN)
#if defined(CRYPTO_SIGN)
#include "crypto_sign.h"
#define FUNCTION crypto_sign_keypair
#else
#include "crypto_statefulsign.h"
#define FUNCTION crypto_statefulsign_keypair
#endif
#define ARGUMENTS text, text + 16384
void randombytes(unsigned char *out, unsigned long long bytes) { (void)out, (void)bytes; }
#else
#include "crypto_hash.h"
#define FUNCTION crypto_hash
#define ARGUMENTS text, text, 200
#endif

int main(void) {
  __typeof__(FUNCTION) *volatile pointer = FUNCTION;
  return FUNCTION(ARGUMENTS) || pointer(ARGUMENTS);
}
