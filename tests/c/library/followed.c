/* usage: followed FAMILY JOBS BACK-ENDS
 *
 * Runs jobs for the follower of --constant-time, on Unicorn. The two numbers have a bit for each of
 * the family's jobs with secrets, and for each of its usable back ends. A job's input is named by
 * the family, the job's number and the back end.
 */
#define _FILE_OFFSET_BITS 64
#define mark_secret harness_mark_secret
#define call_with_secrets harness_call_with_secrets
#include "secret_jobs.h"

/* The follower reads their arguments, and knows them by their addresses. */
#define MARK __attribute__((weak, noinline))
MARK void mark_secret(const void *data, size_t bytes, const char *input) {
  (void)data, (void)bytes, (void)input;
}
MARK void crypto_declassify(const void *data, unsigned long long bytes) { (void)data, (void)bytes; }
MARK void call_with_secrets(const struct job *job) { job->call(job->function); }

int main(int count, char **words) {
  REQUIRE(count == 4);
  unsigned long chosen_jobs = strtoul(words[2], 0, 10), back_ends = strtoul(words[3], 0, 10);
  unsigned number = 0;
  const char *name;
  char label[64];

  /* Asking the CPU takes a system register, which the follower has no rule for. */
  for (const library_job *own = jobs; own->family; own++) use_back_end(own->family, 0);
  for (const library_job *own = jobs; own->family; own++) {
    if (own->kind == VERIFYING || strcmp(own->family, words[1])) continue;
    for (size_t i = 0; chosen_jobs >> number & 1 && (name = use_back_end(own->family, i)); i++) {
      snprintf(label, sizeof label, "%s %u %s", own->family, number, name);
      if (back_ends >> i & 1) run_with_secrets(own, label);
    }
    number++;
  }
  if (!strcmp(words[1], planted.family)) run_with_secrets(&planted, planted.family);
  REQUIRE(!errors);
  return puts("done") < 0;
}

#if defined(__linux__)

/* The signer guards against copies of itself by system calls that the emulator lacks. */
#include <sys/stat.h>

int __wrap_madvise(void *page, size_t bytes, int advice) {
  return (void)page, (void)bytes, advice < 0 ? -1 : 0;
}
int __wrap_open64(void) { return -1; }
int __wrap_pipe(int ends[2]) { return ends[0] = ends[1] = 9, 0; }
int __wrap_fcntl64(void) { return 0; }
int __wrap_close(void) { return 0; }
int __wrap_fstat64(int file, struct stat *facts) {
  return (void)file, *facts = (struct stat){.st_mode = S_IFIFO}, 0;
}

#else

/* A Cortex-M's program runs as one of Linux, so that it needs no harness. */
/* clang-format off */
__asm__(".pushsection .text\n.syntax unified\n.global _start, _write, _exit\n"
        ".thumb_func\n_start: pop {r0}\n mov r1, sp\n push {r0}\n bl main\n bl exit\n"
        ".thumb_func\n_write: push {r7, lr}\n movs r7, #4\n svc 0\n pop {r7, pc}\n"
        ".thumb_func\n_exit: movs r7, #1\n svc 0\n.popsection");
/* clang-format on */

void _fini(void) {}

/* On a core that cannot swap a word, the program supplies the stateful signer's lock. */
#if __GCC_ATOMIC_INT_LOCK_FREE < 2 && defined(HASHCYCLES_STATEFUL_H)
#define ATOMIC(name, ...)                                                                          \
  unsigned name(__VA_ARGS__) __asm__("__atomic_" #name "_4");                                      \
  unsigned name(__VA_ARGS__)

ATOMIC(load, unsigned *word) { return *word; }
ATOMIC(store, unsigned *word, unsigned to) { return *word = to; }
ATOMIC(exchange, unsigned *word, unsigned to) {
  unsigned before = *word;
  return *word = to, before;
}
ATOMIC(compare_exchange, unsigned *word, unsigned *from, unsigned to) {
  return *word == *from ? (*word = to, 1) : (*from = *word, 0);
}
#endif

void *_sbrk(int bytes) {
  static uint64_t heap[1024];
  static size_t used;
  return used + bytes > sizeof heap ? (void *)-1 : (char *)heap + (used += bytes) - bytes;
}

#endif
