/* Runs each job on each back end under the tracer of --constant-time. It prints each job's family
 * and back end, and then the tracer's lines. The planted job comes last. */
#include <stdarg.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "secret_jobs.h"

#include "report.h"

/* What the tracer needs of the harness. */
int platform_may_fork;
unsigned long random_calls;

void say(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format), vprintf(format, arguments), va_end(arguments);
}

void say_hex(const uint8_t *bytes, size_t count) {
  while (count--) printf("%02x", *bytes++);
}

void report_done(void) { exit(errors != 0); }

/* In a process of its own, since a signer takes a copy of an earlier one's process for a clone. */
static void trace(const library_job *own, const char *back_end) {
  int status;

  printf("job %s %s\n", own->family, back_end), fflush(stdout);
  if (!fork()) run_with_secrets(own, "the input"), report_done();
  REQUIRE(wait(&status) > 0 && !status);
}

int main(void) {
  const char *name;

  for (const library_job *own = jobs; own->family; own++)
    for (size_t i = 0; own->kind != VERIFYING && (name = use_back_end(own->family, i)); i++)
      trace(own, name);
  trace(&planted, "none");
  return 0;
}
