/* Takes the steps of one instruction, before the emulator runs it. */
#include "follower.h"

enum { END, MERGE, CARRY, FILL, ANY, BOTH, SHIFT, SELECT, LOOK_UP };
enum { POINT = LOOK_UP + 1, LOAD, STORE, REPORT, GUARD, CALL, ACTIVE };
enum { LSL, LSR, ASR, ROR, UXTW, SXTW, SUBTRACTS = 8, HAS_INDEX = 16 };

static uint64_t turned(uint64_t word, int left) { return word << left | word >> (-left & 63); }

/* Within a word of 32 or 64 bits, all of which `ones` has. */
static uint64_t shifted(uint64_t word, int how, unsigned count, uint64_t ones) {
  unsigned width = ones >> 32 ? 64 : 32;

  if (how == ROR) return (word >> count % width | word << -count % width) & ones;
  if (how == LSL) return count < width ? word << count & ones : 0;
  uint64_t sign = how == ASR && word >> (width - 1) ? ones : 0;
  return count < width ? (word ^ sign) >> count ^ sign : sign;
}

/* `tops` has the highest bit of each lane. */
static uint64_t filled(uint64_t word, uint64_t tops, int lane_bits) {
  uint64_t has_any = (((word & ~tops) + ~tops) | word) & tops;
  return has_any | (has_any - (has_any >> (lane_bits - 1)));
}

/* A public 0 makes its bit of the result public. */
static uint64_t of_both(const struct step *step) {
  uint64_t a = follower.shadow[step->a], b = follower.shadow[step->b], result = a & b;

  if (a & ~b) result |= a & (step->turn & 2 ? ~value_of(step->b) : value_of(step->b));
  if (b & ~a) result |= b & (step->turn & 1 ? ~value_of(step->a) : value_of(step->a));
  return result;
}

/* The condition is given as ARM encodes it. */
static int holds(int condition) {
  uint64_t flags = value_of(FLAGS);
  int n = flags >> 31 & 1, z = flags >> 30 & 1, c = flags >> 29 & 1, v = flags >> 28 & 1;
  int tests[] = {z, c, n, v, c && !z, n == v, !z && n == v};
  return tests[condition / 2] ^ (condition & 1);
}

static uint64_t looked_up(const struct step *step) {
  const uint8_t *table = (const uint8_t *)&follower.shadow[step->b];
  uint64_t indices = value_of(step->a), result = 0;

  for (int bit = 0; bit < 64; bit += 8) {
    uint8_t index = (uint8_t)(indices >> bit),
            is_secret = (uint8_t)(follower.shadow[step->a] >> bit);
    result |= (uint64_t)(is_secret ? 0xff : index < step->keep ? table[index] : 0) << bit;
  }
  return result;
}

/* Those of one half of a vector, as a mask. `keep` is that of its first lane. */
static uint64_t active_lanes(const struct step *step) {
  const uint8_t *predicate = follower.predicates + PREDICATE_BYTES * (step->b - PREDICATES);
  uint64_t lanes = 0;

  follower.save_context(follower.emulator, follower.context);
  for (int bit = 0; bit < 64; bit += __builtin_popcountll(step->keep))
    if (predicate[step->turn / 8] >> bit / 8 & 1) lanes |= step->keep << bit;
  return step->turn % 2 ? ~lanes : lanes;
}

static uint64_t index_of(const struct step *step) {
  uint64_t index = value_of(step->b);
  int how = step->to % SUBTRACTS;

  if (how >= UXTW) index = how == UXTW ? (uint32_t)index : (uint64_t)(int32_t)index, how = LSL;
  index = shifted(index, how, step->turn, UINT32_MAX);
  return step->to & SUBTRACTS ? -index : index;
}

static uint64_t loaded(uint32_t address, int bytes) {
  uint64_t shadow = shadow_load(address, bytes);
  return shadow && declassify_if_published(address, bytes) ? shadow_load(address, bytes) : shadow;
}

static uint64_t bit_of(int slot) { return slot < 64 ? 1ULL << slot : 0; }

uint64_t slots_read(const struct step *step) {
  return step->kind == END ? 0 : bit_of(step->a) | bit_of(step->b) | slots_read(step + 1);
}

uint64_t slots_written(const struct step *step) {
  if (step->kind == END) return 0;
  return (step->kind < POINT || step->kind == LOAD ? bit_of(step->to) : 0) |
         slots_written(step + 1);
}

/* Says whether the instruction's further steps are due. */
__attribute__((noinline)) static int take_rare(const struct step *step) {
  uint64_t *shadow = follower.shadow, *to = &shadow[step->to];
  uint64_t a = shadow[step->a], b = shadow[step->b], mask = step->mask, keep = step->keep;

  switch (step->kind) {
  case FILL:
    *to = filled(a | b, keep, step->turn) & mask;
    break;
  case SHIFT:
    *to = b & keep ? mask : shifted(a, step->turn, value_of(step->b) & keep, mask);
    break;
  case SELECT:
    *to = (shadow[FLAGS] & keep ? mask : a == b || holds(step->turn) ? a : b) & mask;
    break;
  case LOOK_UP:
    *to = looked_up(step);
    break;
  case ACTIVE:
    *to = a ? a & active_lanes(step) : 0;
    break;
  case REPORT:
    if ((a | b) & mask) follower_report(step->turn);
    break;
  case GUARD:
    if (a & mask && step->to) follower_report(step->to);
    return (a & mask && !step->to) || holds(step->turn);
  case CALL:
    follower_enter_call();
  }
  return 1;
}

/* The usual kinds are tested in turn, since a processor foresees that better than a jump table. */
void follower_take(const struct step *step) {
  uint64_t *shadow = follower.shadow, word;
  uint32_t address = 0;

  for (; step->kind != END; step++) {
    uint64_t a = shadow[step->a], b = shadow[step->b], mask = step->mask, keep = step->keep;
    uint64_t *to = &shadow[step->to];
    if (__builtin_expect(step->kind <= CARRY, 1)) {
      word = (turned(a, step->turn) & keep) | b;
      uint64_t merged = (turned(a, step->turn) & mask) | (b & keep),
               carried = (word | -word) & mask;
      *to = merged ^ ((merged ^ carried) & -(uint64_t)(step->kind == CARRY));
    } else if (step->kind >= POINT && step->kind <= STORE) {
      if (step->kind == POINT) {
        if (a) follower_report(ADDRESS);
        word = value_of(step->a) + keep + (step->to & HAS_INDEX ? index_of(step) : 0);
        address = (uint32_t)(word & mask);
      } else if (step->kind == LOAD) {
        *to = loaded(address + (uint32_t)keep, step->turn);
      } else {
        shadow_store(address + (uint32_t)keep, step->turn, a);
      }
    } else if (step->kind == ANY) {
      *to = (a | b) & keep ? mask : 0;
    } else if (step->kind == BOTH) {
      *to = of_both(step) & mask;
    } else if (!take_rare(step)) {
      return;
    }
  }
}
