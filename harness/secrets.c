#include "secrets.h"

__attribute__((weak)) void mark_secret(const void *data, size_t bytes, const char *input) {
  (void)data, (void)bytes, (void)input;
}

__attribute__((weak)) void call_with_secrets(const struct job *job) { job->call(job->function); }

__attribute__((weak)) void overlook_leaks(int overlooks) { (void)overlooks; }

__attribute__((weak)) void crypto_declassify(const void *data, unsigned long long bytes) {
  (void)data, (void)bytes;
}
