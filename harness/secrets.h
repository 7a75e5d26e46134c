/* Marks data for the check of constant time. They do nothing, unless a checker links its own, as
 * tools/valgrind_marks.c does: then it reports a branch or an address that depends on a secret. */
#ifndef HARNESS_SECRETS_H
#define HARNESS_SECRETS_H

#include "harness.h"

/* `input` is its name, or null for random bytes. */
void mark_secret(const void *data, size_t bytes, const char *input);
void crypto_declassify(const void *data, unsigned long long bytes);
void call_with_secrets(const struct job *job);
/* While it is set, secrets are followed, and nothing is reported. */
void overlook_leaks(int overlooks);

#endif
