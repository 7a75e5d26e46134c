/* Interrupts short calls with a key at many points, on x86-64 Linux, and then searches the stack in
 * which the kernel has saved the registers. Link with --wrap for each function that is so named.
 *
 * With the argument "deaf", the wiping is told that no signal came, and the search must succeed.
 * With "depths" it prints how far a brief call and another one wipe, if the next argument is the
 * size of a signal's frame.
 */
#define _GNU_SOURCE
#include <hashcycles.h>
#include <signal.h>
#include <string.h>
#include <sys/auxv.h>
#include <ucontext.h>

#include "../stateful/require.h"

enum { SECRET = 0xa7, PAINT = 0xc5, TRAP_FLAG = 0x100 };

static const uint8_t key[100] = {[0 ... 99] = SECRET};
static uint8_t state[65536] __attribute__((aligned(64))), out[64];
static volatile long steps_left;
static unsigned long frame_bytes;
static int is_deaf;

void hashcycles_private_watch_for_signals(void);
void __real_hashcycles_private_wipe_traces(size_t bytes);
unsigned long __real_getauxval(unsigned long type);

void __wrap_hashcycles_private_wipe_traces(size_t bytes) {
  if (is_deaf) hashcycles_private_watch_for_signals();
  __real_hashcycles_private_wipe_traces(bytes);
}

unsigned long __wrap_getauxval(unsigned long type) {
  return type == AT_MINSIGSTKSZ && frame_bytes ? frame_bytes : __real_getauxval(type);
}

/* While the trap flag is set, each instruction is followed by a signal. */
static void step(int number, siginfo_t *info, void *context) {
  greg_t *flags = &((ucontext_t *)context)->uc_mcontext.gregs[REG_EFL];
  *flags = number && info && steps_left-- > 0 ? *flags | TRAP_FLAG : *flags & ~TRAP_FLAG;
}

#define H(hash, suffix) hashcycles_crypto_hash_##hash##suffix
#define IN_TURN(init, update, final)                                                               \
  if (turn == 0) return init;                                                                      \
  if (turn < 3) return update((void *)state, key, turn == 1 ? 40 : 60);                            \
  return final

static int blake2s(int turn) {
  IN_TURN(H(blake2s, _init_with)((void *)state, 32, key, 32), H(blake2s, _update),
          H(blake2s, _final)((void *)state, out));
}

static int blake3(int turn) {
  IN_TURN(H(blake3, _init_keyed)((void *)state, key), H(blake3, _update),
          H(blake3, _final)((void *)state, out));
}

static int blake3_of_one_block(int turn) {
  if (turn == 2) return 0;
  return blake3(turn);
}

static int hmac(int turn) {
  IN_TURN(hashcycles_hmac_init((void *)state, HASHCYCLES_SHA256, key, 32), hashcycles_hmac_update,
          hashcycles_hmac_final((void *)state, out, 32));
}

/* The macros that use this make no call, which would overwrite what they look at. */
#define BELOW ((volatile uint32_t *)((uint8_t *)__builtin_frame_address(0) - DEPTH))
#define EACH_WORD for (size_t i = 0; i < (DEPTH - 256) / 4; i++)

/* It gives 0 if the call ends within these steps. */
__attribute__((noinline)) static int interrupt(int (*call)(int), int turn, long steps) {
  enum { DEPTH = 60000 };
  for (int earlier = 0; earlier < turn; earlier++) REQUIRE(!call(earlier));
  steps_left = steps;
  __asm__ volatile("int3" ::: "memory");
  int error = call(turn), was_interrupted = steps_left < 0;
  steps_left = 0;
  EACH_WORD {
    uint32_t word = BELOW[i], byte = word & 255;
    if (word == byte * 0x01010101 &&
        (byte == SECRET || byte == (SECRET ^ 0x36) || byte == (SECRET ^ 0x5c)))
      printf("call %d leaves the key after %ld steps\n", turn, steps), exit(3);
  }
  REQUIRE(!error);
  return was_interrupted;
}

static void do_nothing(void *unused) { (void)unused; }

/* A switch of tasks counts as a signal, so this takes the least of several. */
__attribute__((noinline)) static size_t wiped_depth(int is_brief) {
  enum { DEPTH = 160000 };
  size_t least = DEPTH;
  for (int run = 0; run < 20; run++) {
    size_t depth = 0;
    EACH_WORD BELOW[i] = PAINT;
    is_brief ? (void)hmac(0) : hashcycles_run_and_wipe(do_nothing, 0);
    EACH_WORD if (!depth && BELOW[i] != PAINT) depth = DEPTH - 4 * i;
    if (depth < least) least = depth;
  }
  return least;
}

int main(int count, char **words) {
  int (*const calls[])(int) = {blake2s, blake3, blake3_of_one_block, hmac};
  REQUIRE(
      !sigaction(SIGTRAP, &(struct sigaction){.sa_sigaction = step, .sa_flags = SA_SIGINFO}, 0));
  if (count == 3) {
    frame_bytes = strtoul(words[2], 0, 10);
    return printf("%zu %zu\n", wiped_depth(1), wiped_depth(0)) < 0;
  }
  is_deaf = count == 2;
  for (int i = 0; i < 4; i++) {
    REQUIRE(!calls[i](0)); /* This chooses the back end. */
    for (int turn = 0; turn < 4; turn++)
      for (long steps = 1; interrupt(calls[i], turn, steps);) steps += 1 + steps * steps / 800;
  }
  return 0;
}
