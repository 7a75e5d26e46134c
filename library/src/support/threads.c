/* SPDX-License-Identifier: MIT */
/* Threads that last for one call. Each takes the next task until none is left. */
#if !defined(_GNU_SOURCE)
#define _GNU_SOURCE
#endif
#include "own_pool.h"

#if defined(__unix__) || defined(__APPLE__)

#include <pthread.h>
#include <signal.h>
#include <unistd.h>

#include "usable_cpus.h"

enum { MOST_THREADS = 64, STACK_BYTES = 1 << 20 };

typedef struct {
  hashcycles_task *task;
  void *job;
  unsigned tasks, taken;
} queue;

static void *work(void *shared) {
  queue *q = shared;
  for (unsigned i; (i = __atomic_fetch_add(&q->taken, 1, __ATOMIC_RELAXED)) < q->tasks;)
    q->task(q->job, i);
  return 0;
}

static void run(const hashcycles_threads *self, hashcycles_task *task, void *job, unsigned tasks) {
  pthread_t others[MOST_THREADS - 1];
  pthread_attr_t attributes;
  sigset_t all, before;
  queue q = {task, job, tasks, 0};
  unsigned started = 0;

  if (!pthread_attr_init(&attributes)) {
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    /* The program's signal handlers do not expect threads that it has not made. */
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    while (started + 1 < self->count && started + 1 < tasks && started + 1 < MOST_THREADS &&
           !pthread_create(&others[started], &attributes, work, &q))
      started++;
    pthread_sigmask(SIG_SETMASK, &before, 0);
    pthread_attr_destroy(&attributes);
  }
  work(&q);
  while (started) pthread_join(others[--started], 0);
}

hashcycles_threads hashcycles_own_threads(unsigned count) {
  long long wanted = count ? (long long)count : usable_cpus();
  hashcycles_threads threads = {run, wanted > MOST_THREADS ? MOST_THREADS : (unsigned)wanted,
                                OWN_POOL};
  if (wanted < 1) threads.count = 1;
  return threads;
}

#else

static void run(const hashcycles_threads *self, hashcycles_task *task, void *job, unsigned tasks) {
  (void)self;
  for (unsigned i = 0; i < tasks; i++) task(job, i);
}

hashcycles_threads hashcycles_own_threads(unsigned count) {
  hashcycles_threads one = {run, 1, OWN_POOL};
  (void)count;
  return one;
}

#endif
