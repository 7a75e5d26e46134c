/* Keeps pace with the emulator, an instruction at a time, and collects the findings. */
#include "follower.h"

#include <stdlib.h>
#include <string.h>

enum { DEEPEST = 512, STEPS_IN_A_ROW = 1 << 16 };

struct follower follower;

static struct op {
  const struct step *steps;
  uint8_t size, may_jump, is_in_it_block, is_watched, is_returned_to, last_finding;
  uint16_t function_bytes; /* if one begins here */
} *ops[PAGES];

static struct {
  uint32_t address, next, returns[DEEPEST];
  int may_jump, depth, has_warned;
} now;

__attribute__((always_inline)) static inline struct op *op_at(uint32_t address) {
  struct op **page = &ops[address >> PAGE_BITS];
  if (!*page && !(*page = calloc(PAGE_BYTES / 2, sizeof **page))) abort();
  return *page + address % PAGE_BYTES / 2;
}

/* The steps of instructions that run in a row then lie in a row, where the cache finds them. */
static const struct step *kept(const struct step *steps) {
  static struct step *room;
  static size_t left;
  size_t count = 1;

  while (steps[count - 1].kind) count++;
  if (count > left && !(room = calloc(left = count + STEPS_IN_A_ROW, sizeof *room))) abort();
  room += count, left -= count;
  return memcpy(room - count, steps, count * sizeof *steps);
}

void follower_learn(uint32_t address, const struct step *steps, int size, int may_jump,
                    int is_in_it_block) {
  struct op *op = op_at(address);
  op->steps = kept(steps), op->size = size;
  op->may_jump = may_jump, op->is_in_it_block = is_in_it_block;
}

void follower_watch(uint32_t address) { op_at(address)->is_watched = 1; }

void follower_know_function(uint32_t address, uint32_t bytes) {
  op_at(address)->function_bytes = bytes < UINT16_MAX ? (uint16_t)bytes : UINT16_MAX;
}

void follower_begin(int keeps_memory) {
  memset(follower.shadow, 0, sizeof follower.shadow);
  if (!keeps_memory) shadow_clear();
  now.next = 0, now.may_jump = 1, now.depth = 0;
  now.has_warned &= follower.finding_count > 0;
  follower.is_following = 1, follower.overlooks_leaks = 0;
}

void follower_enter_call(void) {
  op_at(now.next)->is_returned_to = 1;
  if (now.depth < DEEPEST) now.returns[now.depth++] = now.next;
}

/* A jump to another function is its caller's last call. Nothing returns to an odd address. */
static void note_tail_call(const struct op *op, uint32_t address) {
  int was_called = now.depth && now.returns[now.depth - 1] == now.next;

  if (now.address - address >= op->function_bytes && now.next && !was_called && now.depth < DEEPEST)
    now.returns[now.depth++] = now.address + 1;
}

/* Calls that never returned are left too. */
static void leave_calls(uint32_t address) {
  for (int depth = now.depth; depth--;) {
    if (now.returns[depth] != address) continue;
    now.depth = depth;
    return;
  }
}

static int is_known(int place, const struct finding *found) {
  const struct finding *known = &follower.findings[place];
  return place < follower.finding_count && known->leak == found->leak &&
         known->address == found->address &&
         !memcmp(known->returns, found->returns, sizeof known->returns);
}

/* The general registers that the present branch tests, itself or by a comparison just before it. */
static uint64_t tested_registers(void) {
  uint64_t tested = slots_read(op_at(now.address)->steps), changed = 0;

  for (uint32_t at = now.address; tested >> FLAGS & 1;) {
    int size = op_at(at - 2)->size == 2 ? 2 : 4;
    const struct op *op = op_at(at -= size);
    if (op->size != size || op->may_jump) return 0;
    uint64_t written = slots_written(op->steps);
    if (written >> FLAGS & 1) return (slots_read(op->steps) | written) & ~changed;
    changed |= written;
  }
  return tested;
}

/* A branch on a verdict is allowed, and a compiler may then take the register for a constant 0. */
static void reveal_tested_zeros(void) {
  uint64_t tested = tested_registers();

  for (int slot = 0; slot < FLAGS; slot++)
    if (tested >> slot & 1 && follower.shadow[slot] && !value_of(slot)) follower.shadow[slot] = 0;
}

/* One warning is enough, and more could fill the list before a leak comes. */
void follower_report(enum leak leak) {
  if (follower.overlooks_leaks || (leak == MULTIPLICATION && now.has_warned)) return;
  struct finding found = {leak, now.address, {0}, 0};
  struct op *op = op_at(now.address);
  int place = op->last_finding;

  if (leak == BRANCH) reveal_tested_zeros();
  now.has_warned |= leak == MULTIPLICATION;
  for (int i = 0; i < CALLERS && i < now.depth; i++)
    found.returns[i] = now.returns[now.depth - 1 - i];
  if (!is_known(place, &found))
    for (place = 0; place < follower.finding_count && !is_known(place, &found);) place++;
  if (place == MOST_FINDINGS) return;
  if (place == follower.finding_count) follower.findings[follower.finding_count++] = found;
  follower.findings[op->last_finding = (uint8_t)place].count++;
}

static void follow(const struct op *op, uint32_t address) {
  now.address = address, now.next = address + op->size, now.may_jump = op->may_jump;
  follower_take(op->steps);
}

/* The emulator passes over a Thumb instruction whose condition fails, though that may be secret. */
static void catch_up(uint32_t address) {
  while (now.next != address && op_at(now.next)->is_in_it_block) follow(op_at(now.next), now.next);
  if (now.next != address && !now.may_jump) follower.on_lost(now.address);
}

void follower_on_instruction(void *emulator, uint64_t wide_address, uint32_t size, void *unused) {
  uint32_t address = (uint32_t)wide_address;
  struct op *op = op_at(address);

  (void)emulator, (void)size, (void)unused;
  if (op->is_watched) follower.on_watch(address);
  if (!follower.is_following) return;
  if (address != now.next) catch_up(address);
  if (address != now.next && op->function_bytes) note_tail_call(op, address);
  if (op->is_returned_to) leave_calls(address);
  if (!op->steps) follower.decode(address);
  if (op->steps) follow(op, address);
}
