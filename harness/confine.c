#define _GNU_SOURCE
#include "confine.h"

#include <errno.h>
#include <signal.h>
#include <stddef.h>
#include <sys/resource.h>
#include <unistd.h>

#if defined(__linux__)
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#endif

#define REFUSE(call)                                                                               \
  BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 1),                                                 \
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EAGAIN)

/* The limit on processes does not bind root, so a filter does. Its flag keeps older kernels from
 * slowing the process down with a store-bypass mitigation. */
static void refuse_new_processes(void) {
#if defined(__linux__) && defined(SECCOMP_FILTER_FLAG_SPEC_ALLOW) && defined(SYS_seccomp)
  struct sock_filter rules[] = {
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
      REFUSE(SYS_clone),
#if defined(SYS_clone3)
      REFUSE(SYS_clone3),
#endif
#if defined(SYS_fork)
      REFUSE(SYS_fork),
      REFUSE(SYS_vfork),
#endif
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
  };
  struct sock_fprog program = {sizeof rules / sizeof *rules, rules};

  if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0)
    syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW, &program);
#endif
}

static unsigned time_limit;

void renew_time_limit(void) { alarm(time_limit); }

void confine(unsigned seconds) {
  struct rlimit none = {0, 0};

  setrlimit(RLIMIT_CORE, &none);
  setrlimit(RLIMIT_NPROC, &none);
  refuse_new_processes();
#if defined(__linux__)
  prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
  signal(SIGALRM, SIG_DFL);
  alarm(time_limit = seconds);
}

int pin_to_cpu(int cpu) {
#if defined(__linux__)
  cpu_set_t only;

  if (cpu < 0) return 0;
  CPU_ZERO(&only);
  CPU_SET(cpu, &only);
  return sched_setaffinity(0, sizeof only, &only) ? errno : 0;
#else
  (void)cpu;
  return 0;
#endif
}
