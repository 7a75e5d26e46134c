/* function: any function whose arguments have fixed sizes. */
#include "../include/hashcycles_call.h"
#include "../report.h"
#include "../script/script.h"

enum { VECTOR_BYTES = 16, ROUNDS_PER_EXTREME = 8, MOST_SAID_BYTES = 4096 };

static struct value values[MOST_ARGUMENTS];
static int count;

static int invoke(any_function function, struct call *call) {
  harness_call(function, call->buffer);
  return 0;
}

static struct routine routine = {"call", 0, invoke, {{0, 0}}, .overlaps = 0};

/* Bytes may be anywhere. Kernels load wider words by the vector, and may count on that. */
static int alignment_of(const struct harness_argument *argument) {
  int least = argument->harness_least_alignment, chosen = argument->harness_asked_alignment;

  if (!chosen && least > 1)
    for (chosen = VECTOR_BYTES; argument->harness_bytes % (size_t)chosen;) chosen /= 2;
  return chosen > least ? chosen : least;
}

static void list_arguments(void) {
  for (const struct harness_argument *own; (own = &harness_arguments[count])->harness_name;
       count++) {
    enum use use = !own->harness_is_input ? WRITES : own->harness_is_output ? UPDATES : READS;
    values[count] = (struct value){.name = own->harness_name,
                                   .is_secret = own->harness_is_secret,
                                   .alignment = alignment_of(own)};
    routine.arguments[count] = (struct argument){use, &values[count]};
  }
}

static uint64_t load_word(const uint8_t *at, size_t bytes) {
  uint64_t word = 0;
  while (bytes--) word = word << 8 | at[bytes];
  return word;
}

static void store_word(uint8_t *at, size_t bytes, uint64_t word) {
  for (; bytes--; word >>= 8) *at++ = (uint8_t)word;
}

static uint64_t bits_of_float(int64_t number, size_t bytes) {
  union {
    float single;
    double wide;
    uint32_t single_bits;
    uint64_t wide_bits;
  } both;

  if (bytes == sizeof both.single) return both.single = (float)number, both.single_bits;
  return both.wide = (double)number, both.wide_bits;
}

/* An overflow takes many extreme words at once, which chance would never bring together. */
static void bring_into_range(struct value *value, const struct harness_argument *argument,
                             int is_extreme) {
  size_t bytes = argument->harness_word_bytes;
  uint64_t least = argument->harness_least, span = argument->harness_most - least + 1;
  uint64_t way = is_extreme ? draw_number() % 4 : 0;

  for (uint8_t *at = value->data; at < value->data + value->bytes; at += bytes) {
    uint64_t drawn = load_word(at, bytes), word = least + (span ? drawn % span : drawn);
    if (is_extreme) word = (way < 2 ? way : drawn & 1) ? argument->harness_most : least;
    store_word(at, bytes,
               argument->harness_is_floating ? bits_of_float((int64_t)word, bytes) : word);
  }
}

static void reduce(struct value *value, const struct harness_argument *argument) {
  size_t bytes = argument->harness_word_bytes;
  uint64_t modulus = argument->harness_modulus, sign = (uint64_t)1 << (8 * bytes - 1);

  for (uint8_t *at = value->data; at < value->data + value->bytes; at += bytes) {
    uint64_t word = load_word(at, bytes);
    int is_negative = argument->harness_is_signed && word >= sign;
    store_word(at, bytes, (is_negative ? modulus - (2 * sign - word) % modulus : word) % modulus);
  }
}

static void apply(void (*step)(uint8_t *const *)) {
  uint8_t *buffers[MOST_ARGUMENTS];

  for (int i = 0; i < count; i++) buffers[i] = values[i].data;
  step(buffers);
}

/* So that the driver can name the first word that differs from ref's. */
static void say_output(const struct value *value, const struct harness_argument *argument) {
  const char *kind = argument->harness_is_floating ? "floating"
                     : argument->harness_is_signed ? "signed"
                     : argument->harness_word_bytes < (size_t)argument->harness_least_alignment
                         ? "opaque"
                         : "unsigned";

  say("output %s %lu x", kind, (unsigned long)argument->harness_word_bytes);
  say_hex(value->data, value->bytes < MOST_SAID_BYTES ? value->bytes : MOST_SAID_BYTES);
  say(" %s\n", value->name);
}

static uint32_t fingerprint(const struct value *value) {
  uint32_t sum = 0;

  for (size_t i = 0; i < value->bytes; i++) sum = (sum ^ value->data[i]) * 0x01000193;
  return sum;
}

/* A function that rejects all its inputs leaves each output as it was, or always the same. */
static void run_and_watch_for_response(void) {
  static uint32_t first[MOST_ARGUMENTS]; /* of those arguments that have a bit in `written` */
  static int written, responds;
  uint32_t before[MOST_ARGUMENTS];
  int watched = responds || is_at_a_point() ? 0 : count;

  for (int i = 0; i < watched; i++) before[i] = fingerprint(&values[i]);
  run(&routine);
  for (int i = 0; i < watched; i++) {
    uint32_t after = fingerprint(&values[i]);
    if (after == before[i]) continue;
    if (!(written >> i & 1)) first[i] = after, written |= 1 << i;
    if (after != first[i] && !responds++) say("responds\n");
  }
}

static void play_round(void) {
  int is_first = !count;

  if (is_first) list_arguments();
  int is_extreme = !is_at_a_point() && draw_number() % ROUNDS_PER_EXTREME == 0;

  for (int i = 0; i < count; i++) {
    const struct harness_argument *argument = &harness_arguments[i];
    draw(&values[i], argument->harness_bytes);
    if (argument->harness_has_range) bring_into_range(&values[i], argument, is_extreme);
    swap_words(&values[i], argument->harness_word_bytes);
    values[i].is_drawn = 0; /* Other contents may be out of range. */
    mark_for_keeping(&values[i], values[i].data);
  }
  apply(harness_prepare), run_and_watch_for_response(), apply(harness_normalize);
  for (int i = 0; i < count; i++) {
    const struct harness_argument *argument = &harness_arguments[i];
    if (!argument->harness_is_output) continue;
    swap_words(&values[i], argument->harness_word_bytes);
    if (argument->harness_modulus) reduce(&values[i], argument);
    absorb(&values[i]);
    if (is_first && !is_at_a_point()) say_output(&values[i], argument);
  }
}

const struct script script = {play_round, 64, 512, .timed = {&routine}};
