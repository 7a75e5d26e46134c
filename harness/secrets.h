/* Marks data for the check of constant time. They do nothing, unless tools/valgrind_marks.c is
 * linked in: then Valgrind reports a branch or an address that depends on a secret. */
#ifndef HARNESS_SECRETS_H
#define HARNESS_SECRETS_H

#include <stddef.h>

void mark_secret(const void *data, size_t bytes);
void crypto_declassify(const void *data, unsigned long long bytes);

#endif
