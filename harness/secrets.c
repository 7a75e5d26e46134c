#include "secrets.h"

__attribute__((weak)) void mark_secret(const void *data, size_t bytes) { (void)data, (void)bytes; }

__attribute__((weak)) void crypto_declassify(const void *data, unsigned long long bytes) {
  (void)data, (void)bytes;
}
