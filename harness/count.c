#include "count.h"

#include "inputs.h"
#include "report.h"

void count_call(struct point point, uint32_t draw) {
  struct job job = operation_prepare(point, draw);

  set_situation("while being counted", point);
  say_point("counting", point);
  say("\n");
  start_draw(draw);
  for (;; job.prepare_second_call()) {
    platform_ask_emulator(COUNT_NEXT_CALL, job.function);
    require_status(job.call(job.function), job.right_status);
    if (platform_ask_emulator(COUNT_WAS_COLD, 0) != 1) break;
  }
  job.confirm();
}
