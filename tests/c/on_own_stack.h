/* Runs work in a thread on a painted stack, and tells what it left there. */
#include <pthread.h>

enum { STACK_ROOM = 1 << 19, PAINT = 0xc5 };

typedef struct {
  void (*work)(void *);
  void *argument;
  uint8_t *stack;
  pthread_t thread;
  size_t peak, dirty; /* bytes in use, and of those the ones that are not wiped */
} task;

static void *run_task(void *argument) {
  task *t = argument;
  volatile uint8_t *top = __builtin_frame_address(0), *at = t->stack;
  t->work(t->argument);
  while (*at == PAINT) at++;
  for (t->peak = (size_t)(top - at); at < top; at++) t->dirty += *at && *at != PAINT;
  return 0;
}

static void start_task(task *t, void (*work)(void *), void *argument) {
  pthread_attr_t attributes;
  *t = (task){.work = work, .argument = argument};
  if (posix_memalign((void **)&t->stack, 1 << 16, STACK_ROOM)) abort();
  memset(t->stack, PAINT, STACK_ROOM);
  pthread_attr_init(&attributes);
  pthread_attr_setstack(&attributes, t->stack, STACK_ROOM);
  if (pthread_create(&t->thread, &attributes, run_task, t)) abort();
}

/* Replies with the peak, and the number of dirty bytes. */
static void reply_with_stack(void (*work)(void *), void *argument) {
  task t;
  start_task(&t, work, argument);
  pthread_join(t.thread, 0);
  uint8_t dirty[3] = {(uint8_t)(t.dirty >> 16), (uint8_t)(t.dirty >> 8), (uint8_t)t.dirty};
  reply((int)t.peak, (field){dirty, 3});
}
