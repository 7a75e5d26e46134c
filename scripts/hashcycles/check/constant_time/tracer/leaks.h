/* A follower finds leaks, and the leader says them to the driver:
 *
 *   leak KIND COUNT CALLER ADDRESS xINSTRUCTION xLIBRARY INPUT
 *   unfollowed xINSTRUCTION REASON
 *
 * COUNT is for one call. Addresses are those of the files, and LIBRARY is empty for the program.
 * INPUT is empty if all were changed at once. */
#ifndef TRACER_LEAKS_H
#define TRACER_LEAKS_H

#include <link.h>

#include "report.h"
#include "runs.h"

extern const uint8_t __executable_start[], _etext[];
static const uint8_t *last_call;
static int overlooks_leaks;

SCALAR int is_in_program(const uint8_t *address) {
  return address >= __executable_start && address < _etext;
}

SCALAR void add_leak(const uint8_t *instruction, enum kind kind) {
  const uint8_t *caller = is_in_program(instruction) ? 0 : last_call;
  struct leak *own = answer.leaks, *end = own + answer.leak_count;

  if (overlooks_leaks) return;
  while (own < end &&
         (own->instruction != instruction || own->caller != caller || own->kind != kind))
    own++;
  if (own == answer.leaks + MOST_LEAKS || ++answer.differences > MOST_DIFFERENCES) end_follower();
  own->instruction = instruction, own->caller = caller, own->kind = kind, own->count++;
  answer.leak_count += own == end;
}

/* Of the first notes of the block that has just run. Returns whether what its condition compares
 * differs, which it leaves to the caller. */
SCALAR int compare_notes(const struct block *block, size_t count, const volatile uint64_t *led) {
  const struct note *reported = 0;
  int compares_secret = 0;

  for (size_t i = 0; i < count; i++) {
    const struct note *note = &block->notes[i];
    uint64_t own = guest.noted[i], other = led[i];
    if (note->is_tested) own &= guest.noted[i + 1], other &= led[i + 1];
    if (!((own ^ other) & note->bits)) continue;
    if (note->kind == COMPARED)
      compares_secret = 1;
    else if (!reported || reported->instruction != note->instruction ||
             reported->kind != note->kind)
      add_leak(note->instruction, (enum kind)note->kind), reported = note;
  }
  return compares_secret;
}

struct place {
  uintptr_t address;
  const char *file;
};

static int move_into_file(struct dl_phdr_info *file, size_t size, void *sought) {
  struct place *place = sought;

  for (const ElfW(Phdr) *own = file->dlpi_phdr; own < file->dlpi_phdr + file->dlpi_phnum; own++)
    if (own->p_type == PT_LOAD && place->address - file->dlpi_addr - own->p_vaddr < own->p_memsz)
      return place->address -= file->dlpi_addr, place->file = file->dlpi_name, 1;
  return (void)size, 0;
}

static struct place place_of(const uint8_t *address) {
  struct place place = {(uintptr_t)address, "generated code"};

  dl_iterate_phdr(move_into_file, &place);
  if (is_in_program(address)) place.file = "";
  return place;
}

/* Only those that the driver has not heard of, or not with such a count. */
static void say_leak(const struct leak *leak, const char *input) {
  static struct said {
    struct leak leak;
    const char *input;
  } said[4 * MOST_LEAKS], *end = said;
  struct said *own = said;
  struct instruction instruction;
  struct place place = place_of(leak->instruction);

  while (own < end && (memcmp(own, leak, offsetof(struct leak, count)) || own->input != input))
    own++;
  if (own == said + sizeof said / sizeof *said) cannot_follow("too many leaks to list", 0);
  if (own->leak.count >= leak->count) return;
  end += own == end, *own = (struct said){*leak, input};
  decode(&instruction, leak->instruction);
  say("leak %d %d %lu %lu x", leak->kind, leak->count,
      (unsigned long)place_of(leak->caller).address, (unsigned long)place.address);
  say_hex(instruction.start, (size_t)(instruction.end - instruction.start)), say(" x");
  say_hex((const uint8_t *)place.file, strlen(place.file)), say(" %s\n", input ? input : "");
}

static void cannot_follow(const char *why, const uint8_t *instruction) {
  if (self) end_follower();
  say("unfollowed x"), say_hex(instruction, instruction ? LONGEST_INSTRUCTION : 0);
  say(" %s\n", why), report_done();
}

/* A follower that has changed nothing shows whether differences mean anything. */
static void say_leaks(void) {
  int is_complete = 1;

  pass_portion();
  for (struct follower *own = followers; own < followers_end; own++) {
    if (!take_answer(own)) cannot_follow("a run that ended without an answer", 0);
    if (!own->change && answer.leak_count) cannot_follow("runs that differ with equal secrets", 0);
    for (int i = 0; i < answer.leak_count; i++) say_leak(&answer.leaks[i], own->input);
    is_complete &= answer.is_complete;
  }
  if (!is_complete) cannot_follow("a run with other secrets that did not reach the end", 0);
  followers_end = followers, memset(&answer, 0, sizeof answer);
}

#endif
