/* Keeps a faulty implementation from outliving its turn. No defence against a hostile one. */
#ifndef HARNESS_CONFINE_H
#define HARNESS_CONFINE_H

/* No core file, no new process, and an end after `seconds` or with the parent. */
void confine(unsigned seconds);

/* Starts those seconds anew, for work that comes in steps which may each take that long. */
void renew_time_limit(void);

/* Stays on one core from now on; a negative number leaves the choice to the system. Returns 0 or
 * an errno value. */
int pin_to_cpu(int cpu);

#endif
