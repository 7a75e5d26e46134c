/* What the files of the follower share with each other, and with follower.py. */
#ifndef FOLLOWER_H
#define FOLLOWER_H

#include <stdint.h>

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "shadows are copied as little-endian words"
#endif

/* A slot is the shadow of 64 bits of a register. steps.py lays them out. */
enum { FLAGS = 32, PREDICATES = 36, REGISTER_SLOTS = 128, SLOTS = 256 };
enum { PREDICATE_BYTES = 32 }; /* in Unicorn's context */
enum { CALLERS = 5, MOST_FINDINGS = 256 };
enum { PAGE_BITS = 16, PAGE_BYTES = 1 << PAGE_BITS, PAGES = 1 << (32 - PAGE_BITS) };
enum leak { NO_LEAK, BRANCH, ADDRESS, DIVISION, CONDITION, MULTIPLICATION };

/* steps.py says what each kind does with these fields. */
struct step {
  uint8_t kind, to, a, b, turn;
  uint64_t mask, keep;
};

struct finding {
  uint32_t leak, address, returns[CALLERS];
  uint64_t count;
};

extern struct follower {
  void *emulator;
  int (*read_register)(void *emulator, int id, void *value);
  int (*write_register)(void *emulator, int id, const void *value);
  int (*read_memory)(void *emulator, uint64_t address, void *to, uint64_t bytes);
  int (*save_context)(void *emulator, void *context);
  void *context;
  const uint8_t *predicates;          /* within the context */
  void (*decode)(uint32_t address);   /* calls follower_learn, or ends the following */
  void (*on_watch)(uint32_t address); /* before the instruction there */
  void (*on_lost)(uint32_t address);  /* the emulator got there by no jump */
  int32_t is_following, overlooks_leaks, finding_count;
  int32_t register_ids[REGISTER_SLOTS];
  uint8_t is_upper_half[REGISTER_SLOTS];
  uint64_t shadow[SLOTS];
  struct finding findings[MOST_FINDINGS];
} follower;

/* What the register of a slot holds before the instruction. */
static inline uint64_t value_of(int slot) {
  uint64_t halves[2] = {0, 0};
  follower.read_register(follower.emulator, follower.register_ids[slot], halves);
  return halves[follower.is_upper_half[slot]];
}

void follower_on_instruction(void *emulator, uint64_t address, uint32_t size, void *unused);
void follower_take(const struct step *steps);
/* Of the registers and the flags in the first 64 slots, a bit for each that the steps read. */
uint64_t slots_read(const struct step *steps);
uint64_t slots_written(const struct step *steps);
void follower_report(enum leak);
void follower_enter_call(void);

/* Of up to 8 bytes. All of a program lies below 4 GB. */
uint64_t shadow_load(uint32_t address, int bytes);
void shadow_store(uint32_t address, int bytes, uint64_t shadow);
void shadow_fill(uint32_t address, uint32_t bytes, int is_secret);
void shadow_clear(void);

/* Declassifies a copy of a part of a public key, if these bytes lie in one. Says whether they do.
 */
int declassify_if_published(uint32_t address, int bytes);

#endif
