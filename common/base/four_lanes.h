/* Reading four messages into lane form. */
#ifndef BASE_FOUR_LANES_H
#define BASE_FOUR_LANES_H

#include "bytes.h"
#include "lanes.h"

#define FOUR_LANES(load, in, at)                                                                   \
  ((lanes64){load((in)[0] + (at)), load((in)[1] + (at)), load((in)[2] + (at)),                     \
             load((in)[3] + (at))})

#endif
