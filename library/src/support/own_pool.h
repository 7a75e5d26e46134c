/* SPDX-License-Identifier: MIT */
/* Tells the library's own threads from a user's pool, whose `count` may mean anything. */
#ifndef SUPPORT_OWN_POOL_H
#define SUPPORT_OWN_POOL_H

#include <hashcycles/base.h>

/* No object has this address, and to compare `run` would link POSIX threads into every signer. */
#define OWN_POOL ((void *)UINTPTR_MAX)

static inline int may_be_several(const hashcycles_threads *threads) {
  return threads && (threads->pool != OWN_POOL || threads->count > 1);
}

#endif
