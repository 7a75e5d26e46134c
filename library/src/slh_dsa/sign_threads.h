/* SPDX-License-Identifier: MIT */
/* The trees of key generation and of signing, on threads.
 *
 * No tree depends on another, so a first round of tasks builds all FORS trees and all XMSS trees,
 * the tall ones as subtrees. Their roots are what the WOTS keys sign, in a second round.
 */
#ifndef SLH_DSA_SIGN_THREADS_H
#define SLH_DSA_SIGN_THREADS_H

#include "../support/own_pool.h"
#include "digest.h"
#include "keys.h"
#include "request.h"

enum {
  TOP_HEIGHT = XMSS_HEIGHT > 4 ? 4 : 0,
  SUBTREE_HEIGHT = XMSS_HEIGHT - TOP_HEIGHT,
  SUBTREES = 1 << TOP_HEIGHT,
  FORS_TREES_AT_ONCE = SPX_A < 12 ? 8 : 1,
  FORS_TASKS = (SPX_K + FORS_TREES_AT_ONCE - 1) / FORS_TREES_AT_ONCE
};

typedef struct {
  const context *c;
  uint8_t *signature; /* It is null in key generation. */
  const uint32_t *fors_leaves;
  place at[SPX_D];
  uint32_t leaf[SPX_D];
  /* The roots of each layer's subtrees. The first of them gives way to the root of the tree. */
  uint8_t roots[SPX_D][SUBTREES][N];
  uint8_t fors_roots[SPX_K * N], fors_key[N];
} shared_work;

static uint8_t *layer_of(const shared_work *w, unsigned layer) {
  return w->signature + N + FORS_BYTES + layer * XMSS_BYTES;
}

/* The top layer comes first, because key generation needs no other. */
NEVER_INLINE void build_trees(shared_work *w, unsigned task) {
  if (task < SPX_D * SUBTREES) {
    unsigned layer = SPX_D - 1 - task / SUBTREES, index = task % SUBTREES;
    int has_path = w->signature && w->leaf[layer] >> SUBTREE_HEIGHT == index;
    xmss_subtree(w->roots[layer][index], index, SUBTREE_HEIGHT, w->c, w->at[layer],
                 has_path ? layer_of(w, layer) + WOTS_BYTES : 0, w->leaf[layer]);
    return;
  }
  unsigned first = (task - SPX_D * SUBTREES) * FORS_TREES_AT_ONCE, end = first + FORS_TREES_AT_ONCE;
  fors_sign(w->signature + N, w->fors_roots, w->c, w->at[0], w->leaf[0], w->fors_leaves, first,
            end < SPX_K ? end : SPX_K);
}

static void join_subtrees(shared_work *w, unsigned layer) {
  uint8_t *nodes = &w->roots[layer][0][0];
  for (uint32_t height = SUBTREE_HEIGHT; height < XMSS_HEIGHT; height++) {
    if (w->signature)
      memcpy(layer_of(w, layer) + WOTS_BYTES + N * height,
             nodes + N * ((w->leaf[layer] >> height) ^ 1), N);
    for (uint32_t i = 0; i < 1u << (XMSS_HEIGHT - height - 1); i++) {
      address a = {w->at[layer], TREE, 0, height + 1, i};
      tweakable_hash(nodes + N * i, w->c, &a, nodes + 2 * N * i, 2);
    }
  }
}

NEVER_INLINE void sign_root_below(shared_work *w, unsigned layer) {
  const uint8_t *root = layer ? w->roots[layer - 1][0] : w->fors_key;
  wots_sign(layer_of(w, layer), root, w->c, w->at[layer], w->leaf[layer]);
}

static void tree_task(void *work, unsigned task) { RUN_AND_WIPE(build_trees(work, task)); }

static void wots_task(void *work, unsigned layer) { RUN_AND_WIPE(sign_root_below(work, layer)); }

static void run_tasks(const hashcycles_threads *threads, hashcycles_task *task, shared_work *w,
                      unsigned tasks) {
  wipe_registers();
  threads->run(threads, task, w, tasks);
}

NEVER_INLINE void root_on_threads(uint8_t *sk, const hashcycles_threads *threads) {
  context c;
  shared_work w = {.c = &c};
  context_of_key(&c, sk);
  w.at[SPX_D - 1].layer = SPX_D - 1;
  run_tasks(threads, tree_task, &w, SUBTREES);
  join_subtrees(&w, SPX_D - 1);
  memcpy(sk + 3 * N, w.roots[SPX_D - 1][0], N);
}

NEVER_INLINE void sign_on_threads(uint8_t *signature, const context *c, const selection *chosen,
                                  const hashcycles_threads *threads) {
  shared_work w = {.c = c, .signature = signature, .fors_leaves = chosen->fors_leaves};
  for (selection s = *chosen; s.at.layer < SPX_D; go_up_a_layer(&s))
    w.at[s.at.layer] = s.at, w.leaf[s.at.layer] = s.leaf;
  run_tasks(threads, tree_task, &w, SPX_D * SUBTREES + FORS_TASKS);
  fors_public_key(w.fors_key, w.fors_roots, c, chosen);
  for (unsigned layer = 0; layer < SPX_D; layer++) join_subtrees(&w, layer);
  run_tasks(threads, wots_task, &w, SPX_D);
}

/* `sk` begins with the three seeds, and gets the root. */
static int complete_key(uint8_t *sk, const hashcycles_threads *threads) {
  uint8_t pk[PUBLIC_KEY_BYTES];
  RUN_AND_WIPE(may_be_several(threads) ? root_on_threads(sk, threads) : keygen_internal(pk, sk));
  declassify(sk + 2 * N, PUBLIC_KEY_BYTES);
  return 0;
}

#endif
