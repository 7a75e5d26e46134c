#include "given.h"

#include <string.h>

#include "buffers.h"
#include "report.h"
#include "vectors.h"

enum { WORDS_PER_SIGNATURE = 7 };

struct span given_keys;
int wants_decoys, is_stateless;
struct given_signature *given_signatures;
size_t given_signature_count;
int is_lenient;

static int is_word(char **words, const char *word) { return *words && !strcmp(*words, word); }

static void take_signature(struct given_signature *own) {
  own->message_bytes = next_length(), own->seed = next_length(), own->copies = next_length();
  own->public_key = next_input(), own->head = next_input(), own->tail = next_input();
}

char **take_given(char **words) {
  size_t count = 0;

  if (is_word(words, "keys")) open_inputs(words + 1), given_keys = next_input(), words += 2;
  if (is_word(words, "decoys")) wants_decoys = 1, words++;
  if (is_word(words, "stateless")) is_stateless = 1, words++;
  if (is_word(words, "lenient")) is_lenient = 1, words++;
  for (char **word = words; *word; word++) count += is_word(word, "signed");
  if (count)
    given_signatures = (struct given_signature *)allocate(count * sizeof *given_signatures);
  for (; is_word(words, "signed"); words += WORDS_PER_SIGNATURE)
    open_inputs(words + 1), take_signature(&given_signatures[given_signature_count++]);
  return words;
}

const struct given_signature *given_signature_for(size_t message_bytes, uint64_t turn) {
  const struct given_signature *first = 0;
  size_t count = 0;

  for (size_t i = 0; i < given_signature_count; i++)
    if (given_signatures[i].message_bytes == message_bytes && !count++)
      first = given_signatures + i;
  if (!count) give_up("no signature of %lu bytes was given", (unsigned long)message_bytes);
  return first + turn % count;
}
