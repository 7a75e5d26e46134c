#include "rounds.h"

#include <setjmp.h>
#include <string.h>

#include "../../cpucycles/counter.h"
#include "../inputs.h"
#include "../random.h"
#include "../report.h"

struct round this_round = {.situation = ON_A_VECTOR};
struct round_facts round_facts;
uint64_t key_nanoseconds;
static jmp_buf end;

struct checksum play(struct round round) {
  this_round = round;
  round_facts = (struct round_facts){0};
  reported = (struct point){"", NO_LENGTH, 0};
  if (is_at_a_point()) this_round.checksum = (struct checksum){.draws = round.seed << 32};
  if (is_at_a_point() && script.timed[0]->makes_keys) random_restart(round.seed << 32);
  forget_values();
  platform_renew_time_limit();
  if (!setjmp(end)) script.play_round();
  return this_round.checksum;
}

void end_round(void) { longjmp(end, 1); }

uint64_t draw_number(void) { return checksum_draw_number(&this_round.checksum); }

int is_at_a_point(void) { return this_round.point.function != 0; }

int is_the_point_of(const struct routine *routine) {
  return is_at_a_point() && !strcmp(this_round.point.function, routine->name);
}

uint64_t round_number(void) { return this_round.seed - 1; }

int is_strict(void) { return this_round.is_strict; }

size_t draw_length(void) {
  size_t bytes = round_facts.lengths ? this_round.point.bytes2 : this_round.point.bytes;

  if (!is_at_a_point()) bytes = (size_t)(draw_number() % (this_round.longest + 1));
  return *(round_facts.lengths++ ? &reported.bytes2 : &reported.bytes) = bytes;
}

void draw(struct value *value, size_t bytes) {
  resize(value, bytes);
  if (is_at_a_point()) /* where SUPERCOP's generator would cost more than most functions */
    fill_from_seed(value->data, bytes, (uint32_t)draw_number());
  else
    checksum_draw(&this_round.checksum, value->data, bytes);
  value->is_drawn = 1;
}

void absorb(const struct value *value) {
  if (this_round.absorbs) checksum_absorb(&this_round.checksum, value->data, value->bytes);
}

static int call_once(const struct routine *routine, struct call *call) {
  uint64_t start = routine->makes_keys ? cpucycles_nanoseconds() : 0;
  int status = call_guarded(routine, this_round.situation, this_round.place, call);

  if (routine->makes_keys) key_nanoseconds += cpucycles_nanoseconds() - start;
  return status;
}

static void use_keys(const struct routine *routine, uint32_t number, int renews) {
  static struct keys {
    uint32_t number;
    struct kept made;
  } *store[1 + MOST_KEYS];
  struct keys **slot = &store[number == STANDARD_KEYS ? MOST_KEYS : number % MOST_KEYS];
  struct keys *keys = *slot ? *slot : (*slot = (struct keys *)allocate(sizeof **slot));
  size_t public_bytes = room_for(routine, 0), secret_bytes = room_for(routine, 1);
  struct call call = {{given_keys.data, 0}, {public_bytes, secret_bytes}};

  if (given_keys.data) {
    if (given_keys.bytes != public_bytes + secret_bytes)
      give_up("the given keys have another size");
    call.buffer[1] = given_keys.data + public_bytes;
  } else if (renews || !keys->made.call.buffer[0] || keys->number != number) {
    random_restart(keys->number = number);
    require_status(call_once(routine, &call), 0);
    keep_outputs(routine, &keys->made, &call);
  }
  adopt_outputs(routine, given_keys.data ? &call : &keys->made.call);
  random_restart(this_round.seed << 32);
}

void borrow_keys(struct routine *routine) {
  struct value *public_key = routine->arguments[0].value;

  use_keys(routine, FIRST_TIMED_KEYS, 0);
  for (size_t i = public_key->bytes / 2; given_keys.data && i < public_key->bytes; i++)
    public_key->data[i] ^= 1;
}

int is_intercepted(struct routine *routine) {
  round_facts.was_random |= routine->is_random;
  return this_round.intercept && this_round.intercept(routine);
}

void run_plainly(struct routine *routine) {
  unsigned long earlier_draws = random_calls;
  struct call call;

  if (routine->makes_keys && is_at_a_point() && !this_round.drops_keys) {
    use_keys(routine, this_round.keys, this_round.renews_keys);
    return;
  }
  require_status(call_once(routine, &call), routine->status);
  /* SUPERCOP always repeats, so a function that draws all the same moves its generator on. */
  int must_repeat = !is_at_a_point() && random_calls != earlier_draws;
  if ((this_round.repeats || must_repeat) && !routine->is_random) {
    keep_outputs(routine, &passing, &call), call = passing.call;
    call_in_other_buffers(routine, &call);
  }
  adopt_outputs(routine, &call);
}

void run(struct routine *routine) {
  if (!is_intercepted(routine)) run_plainly(routine);
}

int attempt(struct routine *routine) {
  struct call call;
  int status = call_once(routine, &call);

  if (!status) adopt_outputs(routine, &call);
  return status;
}

void tamper(struct value *value) {
  uint8_t added = (uint8_t)(1 + draw_number() % 255);
  uint64_t at = draw_number();
  if (value->bytes) value->data[at % value->bytes] += added;
}

void set_value(struct value *value, struct span contents) {
  resize(value, contents.bytes);
  memcpy(value->data, contents.data, contents.bytes);
}

void copy_value(struct value *to, const struct value *from) {
  set_value(to, (struct span){from->data, from->bytes});
}

void take(struct value *value) { set_value(value, next_input()); }

void show(const struct value *value) { say_result(value->data, value->bytes); }

int are_equal(const struct value *a, const struct value *b) {
  return a->bytes == b->bytes && !memcmp(a->data, b->data, a->bytes);
}

void require(int holds, const char *complaint) {
  if (holds) return;
  set_situation(this_round.situation, reported);
  wrong("%s", complaint);
}

void swap_words(struct value *value, size_t word_bytes) {
  if (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__) return;
  for (uint8_t *word = value->data; word < value->data + value->bytes; word += word_bytes)
    for (uint8_t *low = word, *high = word + word_bytes - 1; low < high; low++, high--) {
      uint8_t byte = *low;
      *low = *high, *high = byte;
    }
}
