/* Each operation is described by a script: one round of calls, such as "make a key, encrypt,
 * decrypt and compare". The harness plays that round for every job:
 *
 *   - many times on SUPERCOP's test inputs, for the two checksums;
 *   - beside inaccessible pages at each length that is timed, for the answer at that point;
 *   - up to the call that is to be timed, to learn its inputs.
 *
 * The operation's file defines `script`, and gets the rest of harness.h from this folder.
 */
#pragma once

#include "../buffers.h"
#include "../harness.h"
#include "../vectors.h"

enum { MOST_ARGUMENTS = 10, MOST_ROUTINES = 10 };

/* The size that api.h gives, by its place in the list of the driver's file for the operation. */
#define SIZE(place) ((size_t)harness_sizes[place])

/* A string of bytes that the calls of a round pass on to each other. Implementations only ever see
 * copies of it. A script gives the first fields, and reads `data` and `bytes`. */
struct value {
  const char *name;   /* for reports, such as "the key" */
  int is_secret;      /* for the check of constant time */
  int is_words;       /* it holds integers, so it is always aligned to 8 bytes */
  int alignment;      /* a power of two up to 64, if it always has that one */
  int is_lasting;     /* a later round may read it */
  int may_have_spare; /* some published schemes use only a part of it */
  size_t tag_end;     /* of a ciphertext whose tag is not at its end */
  uint8_t *data;
  size_t bytes, most; /* the most that a routine may write to it */
  int is_drawn;       /* any other contents would do as well */
  struct room room;
  struct value *next;
};

enum use { WRITES = 1, READS, UPDATES };

typedef unsigned long long length;

/* The arguments of one call, in the order of its routine. A function may lower the length of what
 * it writes. */
struct call {
  uint8_t *buffer[MOST_ARGUMENTS];
  length bytes[MOST_ARGUMENTS];
};

/* A C function with the values that it takes. */
struct routine {
  const char *name; /* under which it is timed and reported */
  int function;     /* its place in harness_functions */
  int (*invoke)(any_function, struct call *);
  struct argument {
    enum use use;
    struct value *value;
  } arguments[MOST_ARGUMENTS];
  int overlaps;     /* an output may be at the address of an input */
  int more_lanes;   /* so many arguments after each output and input are its like in other lanes */
  int is_random;    /* it calls randombytes() */
  int makes_keys;   /* so it is slow, and the keys at points are kept; it is the first that is timed
                     */
  int stands_alone; /* at its own points, the script ends the round after it */
  int counts_signatures;        /* its length is the index of a signature in the life of one key */
  const struct value *recovers; /* what its one output must be, which spares a call to learn it */
  const struct value *judges;   /* the ciphertext on which its status is the verdict */
  int refuses;                  /* it is timed on a forgery, where any status but 0 is right */
  int status;                   /* what it must return */
};

/* Defines an `invoke`, for a function with these parameters. The arguments are written in terms of
 * BUFFER and BYTES. */
#define INVOKER(name, parameters, ...)                                                             \
  static int name(any_function function, struct call *call) {                                      \
    int status = ((int(*) parameters)function)(__VA_ARGS__);                                       \
    NO_TAIL_CALL();                                                                                \
    return status;                                                                                 \
  }
#define VOID_INVOKER(name, parameters, ...)                                                        \
  static int name(any_function function, struct call *call) {                                      \
    ((void(*) parameters)function)(__VA_ARGS__);                                                   \
    NO_TAIL_CALL();                                                                                \
    return 0;                                                                                      \
  }
#define BUFFER(place) call->buffer[place]
#define BYTES(place) call->bytes[place]
typedef uint8_t *output;
typedef const uint8_t *input;

/* Defines a routine that opens a ciphertext, and its twin with "forged_" in front of its name. */
#define OPENER(own, name, ...)                                                                     \
  static struct routine own = {name, __VA_ARGS__, .overlaps = 1},                                  \
                        forged_##own = {"forgery_" name, __VA_ARGS__, .refuses = 1}

struct script {
  void (*play_round)(void);
  long small_rounds, big_rounds;
  size_t longest;         /* in the big checksum; 0 if no function takes a length */
  int is_slow;            /* the checks leave out the run through all short lengths */
  int cuts_in_one_round;  /* it asks is_cut_due, and needs no round for each length */
  int may_forbid_overlap; /* the first switch of api.h does so */
  int may_ignore_input;   /* a primitive that fails require_dependence at plain lengths too */
  int tries_all_offsets;  /* the short lengths are also tried at other offsets from a boundary */
  const long long *life; /* the signatures of a key that changes; the big checksum makes them all */
  uint32_t draws_per_key; /* under an emulator, if not the usual number */
  struct routine *timed[MOST_ROUTINES];
};

extern const struct script script;

/* The steps of a round. Those that draw or absorb decide the checksums, so their order matters. */

/* At a timed point, the first of these in a round is its length and the next its second length. */
size_t draw_length(void);
int is_at_a_point(void);
int is_the_point_of(const struct routine *);
uint64_t draw_number(void);
void draw(struct value *, size_t bytes);
/* Before other code gets a copy of the value, in a call that is not the one that is checked. */
void mark_for_keeping(const struct value *, const uint8_t *copy);
void absorb(const struct value *);

/* Gives a value its length and one spare byte, or an output the most that it may take. `allow` is
 * for an output that may be much shorter, and gives it no memory yet. */
void resize(struct value *, size_t bytes);
void allow(struct value *, size_t bytes);
void set_value(struct value *, struct span contents);
void copy_value(struct value *to, const struct value *from);

/* Calls the routine, which must return its status, stay within its buffers and, unless it is
 * random, give the same results in other buffers. */
void run(struct routine *);

/* One call, whose status is returned. Its outputs are kept only if that is 0. */
int attempt(struct routine *);

/* Gives the outputs of a routine that makes keys those of somebody else. Where only one key pair
 * may be made, an altered public key stands in. */
void borrow_keys(struct routine *);

/* Adds a drawn number to a drawn byte, as SUPERCOP does. */
void tamper(struct value *);

/* The routine must refuse a change of the last byte of the value, its middle one, its first one
 * after `ignored` bytes, a bit near its end that the length decides, and two such bits at once.
 * This is no part of the checksums. */
void require_refusal(struct routine *, struct value *, size_t ignored);

/* It must also refuse the value without its last byte, and cut to the round's length, which may be
 * less than a tag. Much published code crashes there, so only operation_cut takes this step. */
void require_refusal_when_cut(struct routine *, struct value *, size_t overhead);

/* It must refuse the value with every bit changed. A scheme is free to ignore a part of a nonce. */
void require_refusal_of_another(struct routine *, struct value *);

/* Whether this round is to open the signed message of a wrong length that has this number. */
int is_cut_due(size_t number);

/* At a point: a number that goes up by one from each set of timed inputs to the next. */
uint64_t round_number(void);

/* Whether this round makes the checks that are no part of the checksums. */
int is_strict(void);

/* The outputs of the routine's last run must change with each of those three bytes, if they are
 * long enough not to collide. This needs no reference, and is no part of the checksums. */
void require_dependence(struct routine *, struct value *);

/* They must change when the whole value does: to `another`, or to any bytes if that is null. */
void require_use(struct routine *, struct value *, const struct value *another);

/* For `operation_answer`: the next input of a vector becomes the value, or it is the next result.
 */
void take(struct value *);
void show(const struct value *);

int are_equal(const struct value *, const struct value *);
void require(int holds, const char *complaint);

/* Turns integers of this size from little-endian into the machine's order, or back. */
void swap_words(struct value *, size_t word_bytes);
