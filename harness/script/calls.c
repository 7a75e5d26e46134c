#include "calls.h"

#include <string.h>

#include "../registers.h"
#include "../report.h"
#include "../secrets.h"

enum { APART = -MOST_ARGUMENTS };

struct point reported = {"", NO_LENGTH, 0};
static struct arena arenas[MOST_ARGUMENTS];
static struct value *values;
struct kept passing;

void allow(struct value *value, size_t bytes) {
  value->bytes = value->most = bytes;
  value->is_drawn = 0;
}

static void hold(struct value *value, size_t bytes) {
  if (!value->room.data && !value->is_lasting) value->next = values, values = value;
  value->data = reserve(&value->room, bytes + 1);
  value->bytes = bytes, value->is_drawn = 0;
}

void resize(struct value *value, size_t bytes) { allow(value, bytes), hold(value, bytes); }

void close_arenas(void) {
  for (int i = 0; platform_has_little_memory && i < MOST_ARGUMENTS; i++) arena_close(&arenas[i]);
}

void forget_values(void) {
  close_arenas();
  for (int i = 0; platform_has_little_memory && i < MOST_ARGUMENTS; i++) release(&passing.rooms[i]);
  for (; platform_has_little_memory && values; values = values->next) release(&values->room);
}

void mark_for_keeping(const struct value *value, const uint8_t *copy) {
  if (mode == MARKING_THROUGHOUT && value->is_secret) mark_secret(copy, value->bytes, value->name);
}

static int is_output(const struct routine *routine, int i) {
  return routine->arguments[i].use != READS;
}

size_t room_for(const struct routine *routine, int i) {
  const struct value *value = routine->arguments[i].value;
  return routine->arguments[i].use == WRITES ? value->most : value->bytes;
}

static uint8_t *place_buffer(const struct routine *routine, int i, size_t room, int place) {
  const struct value *value = routine->arguments[i].value;

  if (place > 1) place = (place + 5 * i) % 16;
  if (value->alignment && place == BEFORE_GUARD_PAGE &&
      (room + (aligned_only ? PADDING_BYTES : 0)) % (size_t)value->alignment)
    place = 1; /* where guard bytes follow it */
  if (place > 0) place = value->alignment ? value->alignment : value->is_words ? 8 : place;
  return arena_place(&arenas[i], value->name, room, place);
}

static void require_possible_length(const struct routine *routine, int i, const struct call *call) {
  if (call->bytes[i] > room_for(routine, i))
    wrong("gave %s the impossible length %llu", routine->arguments[i].value->name, call->bytes[i]);
}

/* Whether argument `i` is `first`, or its like in another lane. */
static int is_lane_of(const struct routine *routine, int i, int first) {
  return i >= first && i <= first + routine->more_lanes;
}

/* The input `under` lies in the buffer of the output `over`, unless both are APART. */
static int call_placed(const struct routine *routine, const char *situation, int place, int over,
                       int under, struct call *call) {
  FOR_ARGUMENTS (i, routine) {
    size_t room = (size_t)(call->bytes[i] = room_for(routine, i));
    if (is_lane_of(routine, i, over) && room_for(routine, under) > room)
      room = room_for(routine, under);
    call->buffer[i] = place_buffer(routine, i, room, place);
  }
  FOR_ARGUMENTS (i, routine) {
    const struct value *value = routine->arguments[i].value;
    if (is_lane_of(routine, i, under)) call->buffer[i] = call->buffer[over + i - under];
    if (routine->arguments[i].use == WRITES) continue;
    mark_for_keeping(value, memcpy(call->buffer[i], value->data, value->bytes));
  }

  reported.function = routine->name;
  set_situation(situation, reported);
  /* Other calls are so many and so short that a round shares one limit. */
  if (script.is_slow || (script.longest && reported.bytes + reported.bytes2 > script.longest))
    platform_renew_time_limit();
  int status = routine->invoke(watched(harness_functions[routine->function]), call);
  verify_registers();
  crypto_declassify(&status, sizeof status), crypto_declassify(call, sizeof *call);
  if (routine->refuses && !status) return 0; /* which is worse than whatever else it did */
  FOR_ARGUMENTS (i, routine) {
    const struct value *value = routine->arguments[i].value;
    crypto_declassify(call->buffer[i], room_for(routine, i));
    arena_verify(&arenas[i]);
    if (!is_output(routine, i) && !is_lane_of(routine, i, under) &&
        memcmp(call->buffer[i], value->data, value->bytes))
      wrong("changed %s, which is an input", value->name);
    if (status == routine->status) require_possible_length(routine, i, call);
  }
  return status;
}

int call_guarded(const struct routine *routine, const char *situation, int place,
                 struct call *call) {
  return call_placed(routine, situation, place, APART, APART, call);
}

void keep_outputs(const struct routine *routine, struct kept *kept, const struct call *call) {
  FOR_ARGUMENTS (i, routine) {
    if (!is_output(routine, i)) continue;
    require_possible_length(routine, i, call);
    size_t bytes = (size_t)(kept->call.bytes[i] = call->bytes[i]);
    kept->call.buffer[i] = memcpy(reserve(&kept->rooms[i], bytes), call->buffer[i], bytes);
  }
}

int have_same_outputs(const struct routine *routine, const struct call *a, const struct call *b) {
  FOR_ARGUMENTS (i, routine) {
    if (!is_output(routine, i)) continue;
    if (a->bytes[i] != b->bytes[i] || memcmp(a->buffer[i], b->buffer[i], (size_t)a->bytes[i]))
      return 0;
  }
  return 1;
}

void adopt_outputs(const struct routine *routine, const struct call *call) {
  FOR_ARGUMENTS (i, routine) {
    struct value *value = routine->arguments[i].value;
    if (!is_output(routine, i)) continue;
    require_possible_length(routine, i, call);
    hold(value, (size_t)call->bytes[i]);
    memcpy(value->data, call->buffer[i], value->bytes);
  }
}

static void call_again(const struct routine *routine, const char *situation, int place, int over,
                       int under, const struct call *results) {
  struct call call;

  require_status(call_placed(routine, situation, place, over, under, &call), routine->status);
  if (have_same_outputs(routine, &call, results)) return;
  if (over == APART) wrong("gave two results for one input");
  wrong("gave another result with %s over %s", routine->arguments[over].value->name,
        routine->arguments[under].value->name);
}

void call_in_other_buffers(const struct routine *routine, const struct call *results) {
  int lanes = 1 + routine->more_lanes;
  /* Where the script knows the result, the calls with an overlap can be the aligned ones. */
  int place = routine->recovers ? 0 : 1;

  if (place) call_again(routine, "the same call in other buffers", 0, APART, APART, results);
  if (!routine->overlaps || (script.may_forbid_overlap && harness_switches[0])) return;
  FOR_ARGUMENTS (over, routine) {
    if (routine->arguments[over].use != WRITES || !room_for(routine, over) || over % lanes)
      continue;
    FOR_ARGUMENTS (under, routine) {
      if (is_lenient && routine->arguments[under].value->is_lasting) continue;
      if (!is_output(routine, under) && room_for(routine, under) && under % lanes == 0)
        call_again(routine, "output over input", place, over, under, results);
    }
  }
}
