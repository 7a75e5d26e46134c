/* SPDX-License-Identifier: MIT */
/* Families and back ends by their names. */
#include <hashcycles/base.h>
#include <string.h>

#include "dispatch.h"

static dispatch_family *family_named(const char *name) {
  dispatch_family *const *each = hashcycles_private_families;
  while (*each && !(name && !strcmp((*each)->name, name))) each++;
  return *each;
}

static int is_first_row_of_its_backend(const dispatch_family *family, const dispatch_row *row) {
  const dispatch_row *first = family->rows;
  while (strcmp(first->backend, row->backend)) first++;
  return first == row;
}

static const dispatch_row *usable_row(const dispatch_family *family, size_t index) {
  for (size_t i = 0; family && i < family->count; i++) {
    const dispatch_row *row = &family->rows[i];
    if (is_first_row_of_its_backend(family, row) && hashcycles_private_can_run(row) && !index--)
      return row;
  }
  return 0;
}

const char *hashcycles_family(size_t index) {
  dispatch_family *const *each = hashcycles_private_families;
  while (*each && index--) each++;
  return *each ? (*each)->name : 0;
}

const char *hashcycles_backend(const char *name) {
  dispatch_family *family = family_named(name);
  return family ? family->rows[chosen_row(family)].backend : 0;
}

const char *hashcycles_usable_backend(const char *name, size_t index) {
  const dispatch_row *row = usable_row(family_named(name), index);
  return row ? row->backend : 0;
}

int hashcycles_use_backend(const char *name, const char *backend) {
  dispatch_family *family = family_named(name);
  const dispatch_row *row = 0;
  for (size_t i = 0; backend && (row = usable_row(family, i)); i++)
    if (!strcmp(row->backend, backend)) break;
  if (!family || (backend && !row)) return HASHCYCLES_REFUSED;
  STORE_CHOSEN(family, row ? (unsigned)(row - family->rows) + 1 : 0);
  return 0;
}
