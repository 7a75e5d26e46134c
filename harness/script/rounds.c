#include "rounds.h"

#include <setjmp.h>
#include <string.h>

#include "../platform.h"
#include "../random.h"
#include "../report.h"

enum { UNLIKELY_TO_COLLIDE = 8, TAG_BYTES = 32 };

static struct round current = {.situation = ON_A_VECTOR};
static int lengths_drawn;
static jmp_buf end;
static struct kept results;
int round_was_random;

void play(struct round round) {
  current = round;
  lengths_drawn = round_was_random = 0;
  reported_length = 0;
  platform_renew_time_limit();
  if (!setjmp(end)) script.play_round();
}

int has_second_length(void) { return lengths_drawn > 1; }

void end_round(void) { longjmp(end, 1); }

uint64_t draw_number(void) { return checksum_draw_number(current.checksum); }

int is_at_a_point(void) { return current.point != 0; }

int is_strict(void) { return current.is_strict; }

size_t draw_length(void) {
  const struct point *point = current.point;
  size_t bytes = !point          ? (size_t)(draw_number() % (current.longest + 1))
                 : lengths_drawn ? point->bytes2
                                 : point->bytes;
  if (!lengths_drawn++) reported_length = bytes;
  return bytes;
}

void resize(struct value *value, size_t bytes) {
  value->data = reserve(&value->room, value->bytes = bytes);
  value->is_drawn = 0;
}

void draw(struct value *value, size_t bytes) {
  resize(value, bytes);
  checksum_draw(current.checksum, value->data, bytes);
  value->is_drawn = 1;
}

void absorb(const struct value *value) {
  if (current.absorbs) checksum_absorb(current.checksum, value->data, value->bytes);
}

static int is_intercepted(struct routine *routine) {
  round_was_random |= routine->is_random;
  return current.intercept && current.intercept(routine);
}

static int call_once(const struct routine *routine) {
  return call_guarded(routine, current.situation, current.place, &results);
}

void run(struct routine *routine) {
  if (is_intercepted(routine)) return;
  unsigned long earlier_draws = random_calls;
  require_status(call_once(routine), routine->status);
  /* SUPERCOP always repeats, so a function that draws all the same moves its generator on. */
  int must_repeat = !current.point && random_calls != earlier_draws;
  if ((current.repeats || must_repeat) && !routine->is_random)
    call_in_other_buffers(routine, &results);
  adopt_outputs(routine, &results.call);
}

int attempt(struct routine *routine) {
  int status = call_once(routine);
  if (!status) adopt_outputs(routine, &results.call);
  return status;
}

void tamper(struct value *value) {
  uint8_t added = (uint8_t)(1 + draw_number() % 255);
  uint64_t at = draw_number();
  if (value->bytes) value->data[at % value->bytes] += added;
}

static void with_each_change(struct routine *routine, struct value *value, size_t ignored,
                             void (*check)(struct routine *, const struct value *)) {
  if (!current.is_strict || value->bytes <= ignored) return;
  size_t places[] = {value->bytes - 1, (ignored + value->bytes) / 2, ignored};
  for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
    value->data[places[i]] ^= 1;
    check(routine, value);
    value->data[places[i]] ^= 1;
  }
}

static void check_refusal(struct routine *routine, const struct value *changed) {
  if (!is_intercepted(routine) && !call_once(routine))
    wrong("accepted a forgery: %s was changed", changed->name);
}

void require_refusal(struct routine *routine, struct value *value, size_t ignored) {
  with_each_change(routine, value, ignored, check_refusal);
  if (!current.is_strict || value->bytes <= ignored) return;

  /* Over the short lengths, this goes through every bit of a tag at the end. */
  size_t from_end = reported_length / 8 % TAG_BYTES % (value->bytes - ignored);
  uint8_t *byte = &value->data[value->bytes - 1 - from_end], bit = 1 << reported_length % 8;
  *byte ^= bit, check_refusal(routine, value), *byte ^= bit;
}

void require_refusal_when_cut(struct routine *routine, struct value *value, size_t overhead) {
  if (!current.is_strict || aligned_only || overhead < UNLIKELY_TO_COLLIDE) return;

  const char *situation = "opening what was cut short, which --aligned does not try";
  size_t whole = value->bytes, lengths[] = {whole - 1, reported_length % overhead};
  for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++) {
    value->bytes = lengths[i];
    if (!call_guarded(routine, situation, current.place, &results))
      wrong("accepted a forgery: %s was cut to %lu bytes", value->name, (unsigned long)lengths[i]);
  }
  value->bytes = whole;
}

static void invert(struct value *value) {
  for (size_t i = 0; i < value->bytes; i++) value->data[i] ^= 255;
}

void require_refusal_of_another(struct routine *routine, struct value *value) {
  if (current.is_strict && value->bytes)
    invert(value), check_refusal(routine, value), invert(value);
}

static void check_dependence(struct routine *routine, const struct value *changed) {
  const struct value *first = routine->arguments[0].value;

  if (first->bytes < UNLIKELY_TO_COLLIDE) return;
  require_status(call_once(routine), routine->status);
  if (!memcmp(results.call.buffer[0], first->data, first->bytes))
    wrong("ignores a part of %s", changed->name);
}

void require_dependence(struct routine *routine, struct value *value) {
  with_each_change(routine, value, 0, check_dependence);
}

void take(struct value *value) {
  size_t bytes;
  const uint8_t *data = next_input(&bytes);

  resize(value, bytes);
  memcpy(value->data, data, bytes);
}

void show(const struct value *value) { say_result(value->data, value->bytes); }

int are_equal(const struct value *a, const struct value *b) {
  return a->bytes == b->bytes && !memcmp(a->data, b->data, a->bytes);
}

void require(int holds, const char *complaint) {
  if (holds) return;
  set_situation(current.situation, reported_length);
  wrong("%s", complaint);
}

void swap_words(struct value *value, size_t word_bytes) {
  const uint16_t one = 1;

  if (*(const uint8_t *)&one) return;
  for (uint8_t *word = value->data; word < value->data + value->bytes; word += word_bytes)
    for (uint8_t *low = word, *high = word + word_bytes - 1; low < high; low++, high--) {
      uint8_t byte = *low;
      *low = *high, *high = byte;
    }
}
