/* harness/secrets.h for x86-64 Linux: compares runs of one call that differ only in the secrets.
 *
 * The processor itself runs every instruction, in copies of its blocks. After each block, a
 * follower takes the leader's way whatever its own secrets say, and it gets the leader's values for
 * whatever is declassified. So all runs stay in step, and every difference comes from a secret.
 *
 * Beside the lines of leaks.h it says `tracing`, `input NAME` and, after each call, `traced BLOCKS
 * NEW-BLOCKS`.
 */
#define _GNU_SOURCE
#include <signal.h>
#include <stddef.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include "leaks.h"
#include "platform.h"
#include "random.h"
#include "secrets.h"

enum { MOST_MARKS = 64, MOST_INPUTS = MOST_FOLLOWERS - 4, STACK_WORDS = 1 << 21 };
static const char random_bytes[] = "randombytes()";

static struct mark {
  uint8_t *data;
  size_t bytes;
  const char *input;
} marks[MOST_MARKS], *marks_end = marks;
static const char *inputs[MOST_INPUTS], **inputs_end = inputs; /* of the calls so far */
static uint64_t stack[STACK_WORDS] __attribute__((aligned(64))), calls, blocks_run;
static const uint8_t *next;
static const struct block *running;
static const volatile uint64_t *led;

/* These two do their work only outside a traced call. Within one, `trace` takes their place. */
__attribute__((noinline)) void mark_secret(const void *data, size_t bytes, const char *input) {
  if (input && bytes && marks_end < marks + MOST_MARKS)
    *marks_end++ = (struct mark){(uint8_t *)(uintptr_t)data, bytes, input};
}

void crypto_declassify(const void *data, unsigned long long bytes) { (void)data, (void)bytes; }

void overlook_leaks(int overlooks) { overlooks_leaks = overlooks; }

/* The traced call returns to it. Only code that has left the tracer runs it. */
static void end_of_call(void) { cannot_follow("code that handles signals", 0); }

static void learn_input(const char *input) {
  for (const char **own = inputs; own < inputs_end; own++)
    if (!strcmp(*own, input)) return;
  if (inputs_end < inputs + MOST_INPUTS) say("input %s\n", *inputs_end++ = input);
}

static void change(uint8_t *data, size_t bytes, const char *input) {
  static uint64_t drawn;

  if (!self && bytes) learn_input(input);
  if (!self || !self->change || (self->input && strcmp(self->input, input))) return;
  for (size_t i = 0; i < bytes; i++) {
    uint64_t mixed = (++drawn + (calls << 32)) * 0x9e3779b97f4a7c15;
    mixed = (mixed ^ mixed >> 32) * 0x9e3779b97f4a7c15;
    data[i] = self->change == TO_RANDOM ? (uint8_t)(mixed >> 56)
              : self->change == TO_ONES ? 255
                                        : 0;
  }
}

static void change_marked(void) {
  const char *input = (const char *)guest.registers[RDX];
  change((uint8_t *)guest.registers[RDI], guest.registers[RSI], input ? input : random_bytes);
}

/* Gives every run the leader's contents. */
SCALAR void share(uint64_t address, uint64_t bytes) {
  volatile uint8_t *data = (uint8_t *)address;

  if (leaders(address) != address || leaders(bytes) != bytes)
    add_leak(last_call, ADDRESS), end_follower();
  for (uint64_t i = 0; i < bytes; i++) {
    uint8_t byte = (uint8_t)leaders(data[i]);
    if (data[i] != byte) data[i] = byte; /* It may be a constant. */
  }
}

/* A follower needs its own memory, and must leave files alone. */
static void call_system(void) {
  uint64_t *r = guest.registers;
  long number = (long)r[RAX];
  int maps = number == SYS_mmap || number == SYS_mprotect, callers_errno = errno;

  if (is_between((int)number, SYS_clone, SYS_execve) || (maps && r[RDX] & PROT_EXEC))
    cannot_follow("code that starts threads or loads more code", 0);
  if (!self || maps || number == SYS_munmap || number == SYS_mremap || number == SYS_brk ||
      number == SYS_madvise) {
    enum { CLONE3 = 435 }; /* After this refusal the C library tries clone. */
    errno = ENOSYS;
    long result =
        number == CLONE3 ? -1 : syscall(number, r[RDI], r[RSI], r[RDX], r[R10], r[R8], r[R9]);
    r[RAX] = (uint64_t)(result == -1 ? -errno : result);
  }
  r[RCX] = r[R11] = 0, errno = callers_errno;
}

/* What the system says is public. */
SCALAR void share_system_call(void) {
  uint64_t *r = guest.registers, number = r[RAX];

  aside(call_system);
  if ((int64_t)(r[RAX] = leaders(r[RAX])) < 0) return;
  if (number == SYS_read) share(r[RSI], r[RAX]);
  if (number == SYS_getrandom) share(r[RDI], r[RAX]);
  if (number == SYS_pipe || number == SYS_pipe2) share(r[RDI], 2 * sizeof(int));
  if (number == SYS_fstat) share(r[RSI], sizeof(struct stat));
  if (number == SYS_newfstatat) share(r[RDX], sizeof(struct stat));
}

SCALAR const uint8_t *pop(void) { return ((const uint8_t **)(guest.registers[RSP] += 8))[-1]; }

SCALAR void push(const void *address) { *(const void **)(guest.registers[RSP] -= 8) = address; }

/* Does what the jump at the end of the block does, and gives the next instruction. */
SCALAR const uint8_t *leave(const struct block *block) {
  const uint8_t *target = block->target ? block->target : (const uint8_t *)guest.target;
  uint64_t *r = guest.registers;

  switch (block->ending) {
  case BRANCHES:
    return holds(block->condition, guest.flags) ? target : block->end;
  case LOOPS:
    return --r[RCX] ? target : block->end;
  case SKIPS_LOOP:
    return r[RCX] ? block->end : target;
  case CALLS:
    return push(block->end), target;
  case JUMPS:
    return target;
  case RETURNS:
    return pop();
  case CALLS_SYSTEM:
    return share_system_call(), block->end;
  default:
    return block->end;
  }
}

/* Where a selection compares a secret, a follower with random secrets takes the other choice. Then
 * what comes of it differs, even if only one rare value would choose so. */
SCALAR void select_otherwise(int condition, int compares_secret) {
  int truth = (int)leaders((uint64_t)holds(condition, guest.flags));

  if (compares_secret && self->change == TO_RANDOM)
    guest.flags = flags_with(condition, !truth, guest.flags);
}

/* It is then a call into a shared library, with which a function ends. */
SCALAR int jumps_to_stub(const struct block *block) {
  const uint8_t *at = block->ending == JUMPS ? block->target : 0;

  if (at && at[0] == 0xf3 && at[1] == 0x0f) at += 4; /* endbr64 */
  if (at && at[0] == 0xf2) at++;                     /* bnd */
  return at && at[0] == 0xff && at[1] == 0x25;
}

SCALAR void run_block(const struct block *block) {
  volatile uint64_t *words = take_words(block->note_count);
  int compares_secret = 0;

  running = block, led = words;
  run_copy(block->copy);
  running = 0;
  if (self) compares_secret = compare_notes(block, block->note_count, words);
  for (size_t i = 0; !self && i < block->note_count; i++) words[i] = guest.noted[i];
  if (block->ending == SELECTS) select_otherwise(block->condition, compares_secret);
  if (is_in_program(block->last) && (block->ending == CALLS || jumps_to_stub(block)))
    last_call = block->last;

  const uint8_t *own = leave(block);
  next = (const uint8_t *)leaders((uintptr_t)own);
  if (next != own || (compares_secret && block->ending == BRANCHES)) add_leak(block->last, BRANCH);
}

static void add_next_block(void) { add_block(next); }

__attribute__((noinline)) SCALAR void trace(void) {
  while ((uintptr_t)next != (uintptr_t)end_of_call) {
    const struct block *block = known_block(next);
    /* glibc compares the start of the dead memory with a mark, to notice a second free. */
    if (block && (uintptr_t)next == (uintptr_t)free && guest.registers[RDI])
      share(guest.registers[RDI], 2 * sizeof(void *));
    if (block)
      run_block(block), blocks_run++;
    else if ((uintptr_t)next == (uintptr_t)crypto_declassify)
      share(guest.registers[RDI], guest.registers[RSI]), next = pop();
    else if ((uintptr_t)next == (uintptr_t)mark_secret)
      aside(change_marked), next = pop();
    else
      aside(add_next_block);
  }
}

/* Other secrets may give a wild address, or a division by zero. */
static void on_followers_crash(int signal, siginfo_t *about, void *context) {
  uintptr_t at = (uintptr_t)((ucontext_t *)context)->uc_mcontext.gregs[REG_RIP] - (uintptr_t)code;
  size_t count = 0;

  while (running && count < running->note_count && running->notes[count].due_at <= at) count++;
  compare_notes(running, count, led);
  (void)signal, (void)about, end_follower();
}

/* Zeros and ones are the rare values that code asks for most, and make all inputs equal. */
static void add_all_followers(void) {
  for (const struct mark *own = marks; own < marks_end; own++) learn_input(own->input);
  add_follower(NOTHING, 0);
  for (const char **own = inputs; own < inputs_end; own++) add_follower(TO_RANDOM, *own);
  /* This call may be the first to mark some input. */
  if (random_calls || marks_end == marks) add_follower(TO_RANDOM, 0);
  add_follower(TO_ZEROS, 0), add_follower(TO_ONES, 0);
}

static void start_followers(void) {
  static const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE};
  struct sigaction action = {.sa_sigaction = on_followers_crash,
                             .sa_flags = SA_SIGINFO | SA_ONSTACK};

  getenv("HASHCYCLES_ONE_FOLLOWER") ? add_follower(TO_RANDOM, 0) : add_all_followers();
  for (const struct mark *own = marks; own < marks_end; own++)
    change(own->data, own->bytes, own->input);
  for (int i = 0; self && i < 3; i++) sigaction(crashes[i], &action, 0);
  marks_end = marks, portion.count = 0;
}

void call_with_secrets(const struct job *job) {
  const struct block *known = blocks_end;
  struct stat threads;

  if (!stat("/proc/self/task", &threads) && threads.st_nlink > 3)
    cannot_follow("code that starts threads or loads more code", 0);
  if (!calls++) {
    if (mprotect(code, sizeof code, PROT_READ | PROT_WRITE | PROT_EXEC))
      cannot_follow("a system that forbids generated code", 0);
    emit_run_copy();
    say("tracing\n"); /* The first line takes memory, and all runs need the same heap. */
  }
  start_followers();
  guest.registers[RDI] = (uintptr_t)job->function;
  guest.registers[RSP] = (uintptr_t)(stack + STACK_WORDS);
  push((void *)(uintptr_t)end_of_call), next = (const uint8_t *)(uintptr_t)job->call;
  blocks_run = 0, trace();
  if (self) answer.is_complete = 1, end_follower();
  say_leaks(), say("traced %lu %d\n", (unsigned long)blocks_run, (int)(blocks_end - known));
}

/* The traced code itself can start none: see call_system. */
__attribute__((constructor)) static void allow_followers(void) { platform_may_fork = 1; }
