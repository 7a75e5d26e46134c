/* One stream beside wide lanes: on the SHA extensions where the compiler line enables them. */
#if defined(__SHA__)
#include "unit_shani.h"

#include "compress_unit.h"
#else
#include "compress_opt32.h"
#endif
