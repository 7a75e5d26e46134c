/* Tells the driver of a function that can be timed, and how much stack it takes. */
#ifndef HARNESS_STACK_H
#define HARNESS_STACK_H

#include <stddef.h>

/* Calls it once, as operation_prepare sets it up, and says "function NAME STACK-BYTES". */
void say_function(const char *name, size_t bytes);

#endif
