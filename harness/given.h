/* What the driver may say before a job, so that the job need not make it or try it. */
#pragma once

#include <stddef.h>
#include <stdint.h>

struct span {
  uint8_t *data;
  size_t bytes;
};

/* The public and the secret key that a brief check has made. They spare a later job the making of
 * the same keys. */
extern struct span given_keys;

/* The code may remember keys, so it is shown others before an emulator counts a call. */
extern int wants_decoys;

/* The code has no variables, so no call gains from the key of the one before. */
extern int is_stateless;

/* Signed messages that another program has made. With any, a signer's rounds only open them.
 * Each is `head`, `copies` times the message that fill_from_seed gives for `seed`, and `tail`. */
struct given_signature {
  size_t message_bytes, seed, copies;
  struct span public_key, head, tail;
};
extern struct given_signature *given_signatures;
extern size_t given_signature_count;

/* They take turns. The harness gives up if none has a message of this length. */
const struct given_signature *given_signature_for(size_t message_bytes, uint64_t turn);

/* For code that was not written to SUPERCOP's contract. No output is put over a key, and only
 * operation_cut opens signed messages of a wrong length. */
extern int is_lenient;

/* Takes these from the words, and returns the rest:
 *
 *   [keys xHEX | decoys | stateless] [lenient] [signed BYTES SEED COPIES xPUBLIC-KEY xHEAD
 * xTAIL]...
 */
char **take_given(char **words);
