/* Runs each job on each back end twice, on a stack of its own and with two different secrets. After
 * each call a page fault makes the kernel save all registers. Neither they nor the stack may differ
 * between the two runs, which finds whatever depends on the secret, in any form. Unkeyed hashes
 * run inside hashcycles_run_and_wipe.
 *
 * A third run checks that each wipe is as deep as its call has gone, so that its further room is
 * left for a signal. For that, link with --wrap for each function here that is so named. GROWTH is
 * 4 if the library was not optimised, and otherwise 1.
 *
 * It prints each job's family and back end, and the most stack that a call and a task took. With an
 * argument, it leaves out the wiping of the "stack" or of the "registers", and must then fail.
 */
#define _GNU_SOURCE
#include <signal.h>
#include <stdint.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <ucontext.h>

#include "../../../library/src/base/core_registers.h"

static void before_call(void);
static void after_call(int has_wiped, const char *text);
static volatile uint8_t *locked_page;
static volatile int error;

#define PUBLIC(call) (before_call(), error = (call), after_call(0, #call))
#define KEYED(call) (before_call(), error = (call), *locked_page = 0, after_call(1, #call))
#include "each_call.h"

enum { STACK_BYTES = GROWTH << 18, FRAME_BYTES = 1 << 14, MOST_CALLS = 64, PAINT = 0xc5 };
enum { OWN_FRAMES = 512, SAFETY = 128 };

typedef struct {
  uint8_t stack[STACK_BYTES], registers[FRAME_BYTES];
} traces;

static uint8_t stack[STACK_BYTES] __attribute__((aligned(64))), signal_stack[4 * FRAME_BYTES];
static uint8_t secret[IN_BYTES], output[OUT_BYTES],
    states[STATE_BYTES] __attribute__((aligned(64)));
static traces now, first_run[MOST_CALLS];
static enum { FIRST, SECOND, MEASURING } run;
static size_t calls, call_peak, task_peak;
static uint8_t *call_top, *lowest;
static int is_in_hashing_job, may_get_no_further_room;
static const job *current;
static const char *omitted = "";

void __real_hashcycles_private_wipe_traces(size_t bytes);
void hashcycles_private_wipe_registers(void);

#define HERE ((uint8_t *)__builtin_frame_address(0))

static void save_traces(int number, siginfo_t *info, void *context) {
  uint8_t *frame = (void *)info < context ? (void *)info : context;
  size_t bytes = (size_t)(signal_stack + sizeof signal_stack - frame);
  REQUIRE(number && info->si_addr == locked_page && bytes <= FRAME_BYTES);
  memcpy(now.registers, frame, bytes);
#if defined(__x86_64__)
  /* XSTATE_BV says which registers are known to be zero, and a switch of tasks may change that. */
  memset(now.registers + ((uint8_t *)((ucontext_t *)context)->uc_mcontext.fpregs - frame) + 512, 0,
         8);
#endif
  if (run != MEASURING) memcpy(now.stack, stack, STACK_BYTES);
  mprotect((void *)locked_page, 1, PROT_READ | PROT_WRITE);
}

static uint8_t *lowest_used(void) {
  static const uint64_t painted = 0x0101010101010101 * (uint64_t)PAINT;
  uint8_t *at = stack;
  while (!memcmp(at, &painted, sizeof painted)) at += sizeof painted;
  if (!lowest || at < lowest) lowest = at;
  return at;
}

__attribute__((noinline)) static void paint(void) {
  memset(stack, PAINT, (size_t)(HERE - stack) - OWN_FRAMES);
}

static void lock_page(void) {
  memset(signal_stack, 0, sizeof signal_stack);
  mprotect((void *)locked_page, 1, PROT_NONE);
}

__attribute__((noinline)) static void before_call(void) {
  if (is_in_hashing_job) return;
  lock_page(), paint();
  call_top = HERE, lowest = 0;
}

static void require_same(const uint8_t *a, const uint8_t *b, size_t bytes, const char *what,
                         const char *text) {
  if (!memcmp(a, b, bytes)) return;
  while (*a == *b) a++, b++, bytes--;
  printf("%s leaves a secret %s, %zu bytes before the end\n", text, what, bytes), exit(3);
}

/* The test's own work on secrets must not show in the next call's traces. */
static void forget(void) {
  call_top = 0;
  clear_core_registers();
  __real_hashcycles_private_wipe_traces(0);
}

__attribute__((noinline)) static void after_call(int has_wiped, const char *text) {
  if (error) printf("%s gives %d\n", text, error), exit(1);
  if (is_in_hashing_job) return;
  if (run == MEASURING) {
    lowest_used();
    if (call_top - lowest > (ptrdiff_t)call_peak) call_peak = (size_t)(call_top - lowest);
  } else if (has_wiped) {
    REQUIRE(calls < MOST_CALLS);
    traces *first = &first_run[calls++];
    if (run == FIRST) *first = now;
    require_same(first->registers, now.registers, FRAME_BYTES, "in a register", text);
    require_same(first->stack, now.stack, STACK_BYTES, "on the stack", text);
  }
  forget();
}

__attribute__((noinline)) static void measure_and_wipe(size_t bytes) {
  uint8_t *used = lowest_used();
  if (HERE - used > (ptrdiff_t)bytes + (may_get_no_further_room ? -SAFETY : OWN_FRAMES + 256))
    printf("a call goes %td bytes deep, and wipes %zu\n", HERE - used, bytes), exit(3);
  __real_hashcycles_private_wipe_traces(bytes);
  lowest_used(), paint();
}

__attribute__((noinline)) static void wipe_only_the_stack(size_t bytes) {
  volatile uint8_t used[bytes + 8192];
  for (size_t i = 0; i < sizeof used; i++) used[i] = 0;
}

void __wrap_hashcycles_private_wipe_traces(size_t bytes) {
  if (*omitted == 's')
    hashcycles_private_wipe_registers();
  else if (*omitted == 'r')
    wipe_only_the_stack(bytes);
  else if (run == MEASURING && call_top)
    measure_and_wipe(bytes);
  else
    __real_hashcycles_private_wipe_traces(bytes);
  may_get_no_further_room = 0;
}

/* A real watch would end at any switch of tasks, and so make the runs differ. signals.c has one. */
void __wrap_hashcycles_private_watch_for_signals(void) { may_get_no_further_room = 1; }
void __wrap_hashcycles_private_wipe_if_interrupted(void) { may_get_no_further_room = 0; }

/* The headers' figures are for a signal's frame of the usual size. */
unsigned long __real_getauxval(unsigned long type);
unsigned long __wrap_getauxval(unsigned long type) {
  return type == 51 ? 0 : __real_getauxval(type);
}

/* A signer looks at a pipe, whose number and times are no secret, but differ from run to run. */
int __wrap_fstat64(int descriptor, struct stat64 *facts) {
  *facts = (struct stat64){.st_mode = S_IFIFO};
  return descriptor < 0;
}

/* A callback may save any register at any depth. Public values are there, so this only looks for
 * the words of the key, as they are and in HMAC's pads. */
__attribute__((noinline)) static void search_registers(void) {
  for (size_t i = 0; i < 32; i += 4)
    for (int form = 0; form < 6; form++) {
      uint32_t word;
      memcpy(&word, secret + i, 4);
      word ^= (uint32_t[]){0, 0x36363636, 0x5c5c5c5c}[form / 2];
      if (form % 2) word = __builtin_bswap32(word);
      if (memmem(now.registers, FRAME_BYTES, &word, 4))
        puts("a callback finds the key in a register"), exit(3);
    }
}

static void in_callback(void) {
  if (run == MEASURING) return;
  *locked_page = 0;
  search_registers();
  lock_page();
}

__attribute__((noinline)) static void run_task(hashcycles_task *task, void *job, unsigned index) {
  uint8_t *of_the_call = lowest;
  lowest = 0;
  task(job, index);
  if (run != MEASURING) return;
  if ((size_t)(HERE - lowest) > task_peak) task_peak = (size_t)(HERE - lowest);
  if (of_the_call && of_the_call < lowest) lowest = of_the_call;
}

__attribute__((noinline)) static void make_secret(uint32_t x, size_t bytes) {
  for (size_t i = 0; i < bytes; i++) secret[i] = (uint8_t)((x = x * 1664525 + 1013904223) >> 24);
}

static void run_hashing_job(void *unused) {
  (void)unused, is_in_hashing_job = 1;
  current->run();
  is_in_hashing_job = 0;
}

static void run_job(void) {
  if (current->kind == HASHING && run != MEASURING)
    KEYED((hashcycles_run_and_wipe(run_hashing_job, 0), 0));
  else
    current->run();
}

/* Each run begins with the same registers. */
static void run_on_own_stack(const job *j) {
  static ucontext_t back, there;
  if (!there.uc_link) getcontext(&there);
  make_secret(1, IN_BYTES);
  if (run != FIRST) make_secret(2, j->kind == SIGNING ? KEY_BYTES : IN_BYTES / 2);
  in = secret, out = output, state = memset(states, 0, STATE_BYTES), calls = 0;
  memset(stack, PAINT, STACK_BYTES);
  there.uc_stack.ss_sp = stack, there.uc_stack.ss_size = STACK_BYTES, there.uc_link = &back;
  current = j, makecontext(&there, run_job, 0);
  forget();
  swapcontext(&back, &there);
}

int main(int count, char **words) {
  struct sigaction action = {.sa_sigaction = save_traces, .sa_flags = SA_SIGINFO | SA_ONSTACK};
  stack_t other = {.ss_sp = signal_stack, .ss_size = sizeof signal_stack};
  locked_page = mmap(0, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  REQUIRE(!sigaltstack(&other, 0) && !sigaction(SIGSEGV, &action, 0));
  if (count > 1) omitted = words[1];

  for (const job *j = jobs; j->family; j++) {
    const char *name;
    for (size_t i = 0; (name = use_back_end(j->family, i)); i++) {
      printf("%s %s ", j->family, name), fflush(stdout);
      call_peak = task_peak = 0;
      for (run = j->kind == VERIFYING ? MEASURING : FIRST; run <= MEASURING; run++)
        run_on_own_stack(j);
      printf("%zu %zu\n", call_peak, task_peak);
    }
  }
  return 0;
}
