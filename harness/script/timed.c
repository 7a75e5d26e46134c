/* The job of a script's routine: the round is played up to that call, and its inputs are kept.
 *
 * Successive calls must get other inputs. If they were all drawn, each call gets a serial number in
 * them. If other routines made some, as a key or a ciphertext is made, the calls go through several
 * sets, each with another key than the one before.
 */
#include <string.h>

#include "../../cpucycles/counter.h"
#include "../inputs.h"
#include "../random.h"
#include "../report.h"
#include "../secrets.h"
#include "points.h"

/* More than two sets are kept only while they are quickly made, and fit the cache together. So are
 * more than two keys. */
enum { MOST_SETS = MOST_KEYS, SETS_BYTES = 32768, SETS_NANOSECONDS = 5000000 };
enum { QUICK_KEY_NANOSECONDS = 500000, USUAL_DRAWS_PER_KEY = 16 };
enum { DECOYS = 8, DECOY_BYTES = 64, FIRST_DECOY = 1 << 20 };

static struct routine *timed;
static struct point point;

/* Their outputs are all in one place. */
static struct set {
  uint32_t seed, keys;
  struct call call;
  uint8_t *given[MOST_ARGUMENTS];       /* of each input that a call updates, what it was */
  uint8_t *stamped[MOST_ARGUMENTS + 1]; /* ends with null */
  struct room room;
  struct kept right;
} *sets, *last;
static struct room outputs;
static size_t output_bytes[MOST_ARGUMENTS], set_bytes;
static int set_count, is_all_drawn, updates, has_arrived, renews_keys;
static uint32_t called_serial, stamped_serial;

static enum use use_of(int i) { return timed->arguments[i].use; }
static struct value *value_of(int i) { return timed->arguments[i].value; }

/* Each starts on a 64-byte boundary. The inputs are an odd number of cache lines apart, so that
 * lanes fall into different cache sets. */
static size_t stride_of(int i) {
  return 64 * ((room_for(timed, i) / 64 + 1) | (use_of(i) != WRITES));
}

static size_t bytes_with_use(enum use use) {
  size_t total = 0;

  FOR_ARGUMENTS (i, timed) total += use_of(i) == use ? stride_of(i) : 0;
  return total;
}

/* Within a page, the inputs begin where the outputs end. */
static void lay_out_inputs(struct set *set) {
  size_t start = bytes_with_use(WRITES) % platform_page_bytes();
  uint8_t **stamped = set->stamped;

  set_bytes = bytes_with_use(READS) + 2 * bytes_with_use(UPDATES);
  uint8_t *next = reserve(&set->room, start + set_bytes) + start;
  FOR_ARGUMENTS (i, timed) {
    const struct value *value = value_of(i);
    set->call.bytes[i] = output_bytes[i] = room_for(timed, i);
    if (use_of(i) == WRITES) continue;
    set->call.buffer[i] = memcpy(next, value->data, value->bytes), next += stride_of(i);
    if (value->is_drawn && (is_all_drawn || timed->is_random)) *stamped++ = set->call.buffer[i];
    if (use_of(i) == UPDATES)
      set->given[i] = memcpy(next, value->data, value->bytes), next += stride_of(i);
  }
  *stamped = 0;
}

static void lay_out_outputs(void) {
  uint8_t *next = reserve(&outputs, bytes_with_use(WRITES));

  FOR_ARGUMENTS (i, timed) {
    if (use_of(i) != WRITES) continue;
    for (int k = 0; k < set_count; k++) sets[k].call.buffer[i] = next;
    next += stride_of(i);
  }
}

static int keep_inputs(struct routine *routine) {
  struct call call;

  if (routine != timed) return 0;
  is_all_drawn = 1, updates = bytes_with_use(UPDATES) != 0;
  FOR_ARGUMENTS (i, timed) is_all_drawn &= use_of(i) == WRITES || value_of(i)->is_drawn;
  if (!is_all_drawn && !timed->is_random && !timed->refuses && mode < MARKING_SECRETS) {
    if (timed->recovers)
      call.buffer[0] = timed->recovers->data, call.bytes[0] = timed->recovers->bytes;
    else
      require_status(call_guarded(timed, "before being timed", 0, &call), timed->status);
    keep_outputs(timed, &last->right, &call);
  }
  close_arenas(), lay_out_inputs(last);
  has_arrived = 1;
  end_round();
}

static void play_for(struct set *set, const char *situation, int (*intercept)(struct routine *)) {
  last = set, has_arrived = 0;
  play((struct round){.point = point,
                      .seed = set->seed,
                      .keys = set->keys,
                      .situation = situation,
                      .is_strict = timed->refuses,
                      .renews_keys = renews_keys,
                      .intercept = intercept});
  if (!has_arrived) wrong("its sizes leave no call of %s to time", timed->name);
}

static void make_set(struct set *set, uint32_t number, uint32_t keys) {
  set->seed = 1 + number, set->keys = FIRST_TIMED_KEYS + keys;
  play_for(set, "before being timed", keep_inputs);
}

static int needs_one_set(void) {
  return is_all_drawn || timed->counts_signatures || mode >= MARKING_SECRETS;
}

static uint64_t nanoseconds_without_keys(void) { return cpucycles_nanoseconds() - key_nanoseconds; }

static void make_sets(uint32_t draw) {
  static uint32_t key_count;
  uint64_t start = nanoseconds_without_keys();
  uint32_t first = draw * MOST_SETS;

  make_set(sets, first, first);
  if (!key_count && key_nanoseconds)
    key_count = key_nanoseconds < QUICK_KEY_NANOSECONDS ? MOST_KEYS : 2;
  for (set_count = 1; !needs_one_set() && set_count < MOST_SETS; set_count++) {
    int has_room = mode == MEASURING && !platform_has_little_memory &&
                   (size_t)(set_count + 2) * set_bytes <= SETS_BYTES &&
                   nanoseconds_without_keys() - start < SETS_NANOSECONDS;
    if (set_count % 2 == 0 && !has_room) break; /* an odd number would repeat one of two keys */
    make_set(&sets[set_count], first + set_count, first + (key_count ? set_count % key_count : 0));
  }
}

/* Under an emulator, two keys take turns for several draws, and each draw has the set of its number
 * and the next. That is often there already, and signing is slow. */
static void add_counted_set(uint32_t number) {
  uint32_t turns = 2 * (script.draws_per_key ? script.draws_per_key : USUAL_DRAWS_PER_KEY);
  uint32_t keys = number / turns * MOST_KEYS + number % 2;
  struct set *set = &sets[set_count], older = *set;

  if (!set_count && sets[1].seed == 1 + number && !timed->is_random)
    *set = sets[1], sets[1] = older;
  else
    make_set(set, number, timed->counts_signatures ? 0 : keys);
  set_count++;
}

/* Most counts take one call. The second set then only puts its key between the making of the first
 * and its use. */
static int may_put_off_second_set(void) { return is_stateless && !timed->is_random; }

static void make_counted_sets(uint32_t draw) {
  set_count = 0, add_counted_set(draw);
  if (!needs_one_set() && !may_put_off_second_set()) add_counted_set(draw + 1);
}

static void prepare_second_call(void) {
  if (set_count > 1 || needs_one_set()) return;
  add_counted_set(sets->seed); /* which is one more than its number */
  forget_values(), lay_out_outputs();
  last = sets;
  set_situation("while being counted", point);
}

static int end_after_timed(struct routine *routine) {
  if (routine == timed) run_plainly(routine), end_round();
  return 0;
}

/* Making the sets has shown their keys to the code. Short rounds with others push them out of a
 * cache. They keep no memory, and leave our keys alone, which a generator of the code's own would
 * not make again. */
static void play_decoys(void) {
  struct point brief = {point.function, point.bytes < DECOY_BYTES ? point.bytes : DECOY_BYTES, 0};

  for (uint32_t decoy = FIRST_DECOY; decoy < FIRST_DECOY + DECOYS; decoy++)
    play((struct round){.point = brief,
                        .seed = decoy,
                        .drops_keys = 1,
                        .situation = "before being timed",
                        .intercept = end_after_timed});
}

static void stamp(uint32_t serial) {
  for (uint8_t **input = last->stamped; *input; input++) store32_le(*input, serial++);
}

/* The inputs change after the call and not before it, so that the stores are out of the way when
 * the next call loads them. */
static int call_stamped(any_function function) {
  int status = timed->invoke(function, &sets->call);
  called_serial = stamped_serial;
  stamp(stamped_serial = ++input_serial);
  return status;
}

/* What a call has changed is made anew. If it was drawn, an odd factor puts its words in a new
 * order, or the branch predictor would learn a sort's input. */
static void renew_updated(uint32_t serial) {
  uint32_t factor = (2 * serial + 1) * 0x9e3779b1;

  FOR_ARGUMENTS (i, timed) {
    uint8_t *to = last->call.buffer[i];
    const uint8_t *from = last->given[i];
    size_t bytes = use_of(i) == UPDATES ? (size_t)last->call.bytes[i] : 0;
    if (bytes && !is_all_drawn) memcpy(to, from, bytes);
    for (size_t at = 0; is_all_drawn && at < bytes; at += 4)
      store32_le(to + at, load32_le(from + at) * factor);
  }
}

static int call_in_turn(any_function function) {
  last += function == harness_functions[timed->function];
  if (last == sets + set_count) last = sets;
  called_serial = ++input_serial;
  if (updates) renew_updated(called_serial);
  stamp(called_serial);
  int status = timed->invoke(function, &last->call);
  return timed->refuses ? status != 0 : status;
}

static void call_last_again(void) {
  FOR_ARGUMENTS (i, timed) {
    if (use_of(i) == WRITES) fill_with_noise(last->call.buffer[i], output_bytes[i]);
  }
  require_status(timed->invoke(harness_functions[timed->function], &last->call), timed->status);
}

/* The round makes this call in the timed buffers. */
static int call_as_timed(struct routine *routine) {
  if (routine != timed || has_arrived) return 0;
  FOR_ARGUMENTS (i, timed) {
    if (use_of(i) != WRITES) memcpy(last->call.buffer[i], value_of(i)->data, value_of(i)->bytes);
  }
  if (timed->makes_keys) random_restart(STANDARD_KEYS);
  call_last_again(), adopt_outputs(timed, &last->call);
  return has_arrived = 1;
}

/* The rest of the round shows whether a random result, such as a signature, is a working one. */
static int insert_timed_call(struct routine *routine) {
  if (routine != timed || has_arrived) return 0;
  FOR_ARGUMENTS (i, timed) {
    if (use_of(i) == READS) memcpy(value_of(i)->data, last->call.buffer[i], value_of(i)->bytes);
  }
  adopt_outputs(timed, &last->call);
  if (platform_has_little_memory) release(&outputs);
  return has_arrived = 1;
}

static void require_outputs(const struct kept *right) {
  if (!have_same_outputs(timed, &last->call, &right->call)) wrong("gave two results for one input");
}

static void say_answer_in_timed_buffers(const char *situation) {
  struct round round = standard_round(point, situation);

  round.intercept = call_as_timed, has_arrived = 0;
  struct checksum answer = play(round);
  say_answer(point, &answer);
  /* After timing, the driver knows the right one. */
  if (mode < MEASURING) require_answer(standard_round(point, situation), answer);
}

static void confirm(void) {
  const char *situation = mode < MEASURING ? "after calls on other inputs" : "after being timed";

  platform_renew_time_limit();
  set_situation(situation, point);
  if (timed->stands_alone) {
    say_answer_in_timed_buffers(situation);
  } else if (timed->is_random) {
    play_for(last, situation, insert_timed_call);
  } else if (is_all_drawn) {
    keep_outputs(timed, &last->right, &last->call);
    renew_updated(called_serial), stamp(called_serial);
    call_last_again(), require_outputs(&last->right);
    say_answer_in_timed_buffers(situation);
  } else if (!timed->refuses) {
    require_outputs(&last->right);
  }
}

static void mark(struct set *set, int i) {
  size_t bytes = (size_t)set->call.bytes[i], tag_end = value_of(i)->tag_end;

  if (mode == MARKING_TAGS && value_of(i) == timed->judges && bytes)
    mark_secret(set->call.buffer[i] + (tag_end ? tag_end : bytes) - 1, 1, "the tag");
  if (mode >= MARKING_SECRETS && mode != MARKING_TAGS && use_of(i) != WRITES &&
      value_of(i)->is_secret)
    mark_secret(use_of(i) == UPDATES ? set->given[i] : set->call.buffer[i], bytes,
                value_of(i)->name);
}

struct job operation_prepare(struct point wanted, uint32_t draw) {
  struct routine *routine = routine_named(wanted.function);

  forget_values();
  if (!sets)
    sets = (struct set *)allocate((platform_has_little_memory ? 2 : MOST_SETS) * sizeof *sets);
  if (routine != timed || wanted.bytes != point.bytes || wanted.bytes2 != point.bytes2) {
    sets[1].seed = 0;
    if (platform_has_little_memory) release(&sets[0].room), release(&sets[1].room);
  }
  if (platform_has_little_memory) release(&outputs);
  renews_keys = mode == MARKING_THROUGHOUT && routine != timed; /* for what their maker keeps */
  timed = routine, point = wanted;
  (mode == COUNTING ? make_counted_sets : make_sets)(draw);
  forget_values(), lay_out_outputs(); /* while the values have the point's sizes */
  if (mode == COUNTING && wants_decoys && set_count > 1) play_decoys(), forget_values();
  last = &sets[set_count - 1];
  stamp(stamped_serial = ++input_serial);
  if (mode >= MARKING_SECRETS) last->stamped[0] = 0; /* A later stamp would cover secret bytes. */
  FOR_ARGUMENTS (i, timed) mark(sets, i);
  return (struct job){harness_functions[timed->function],
                      is_all_drawn && !updates ? call_stamped : call_in_turn,
                      timed->refuses ? 1 : timed->status, confirm, prepare_second_call};
}
