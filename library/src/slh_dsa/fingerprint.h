/* SPDX-License-Identifier: MIT */
/* A secret fingerprint of a message, which shows whether two readings of it differ. It is
 * PRF_msg, with the signature's own key and opt_rand.
 *
 * Where a CPU multiplies 64-bit words, each whole KiB is first shortened to 32 bytes by NH, the
 * universal hash of UMAC and VMAC, in two Toeplitz iterations. Its key is secret and no output is
 * revealed, so two different KiB collide with a probability of 2^-128, whoever chooses them.
 * Smaller CPUs may not multiply in constant time. On those the fingerprint is R itself.
 */
#ifndef SLH_DSA_FINGERPRINT_H
#define SLH_DSA_FINGERPRINT_H

/* These keep secrets out of the registers of a function that calls the user's reader. */
NEVER_INLINE void begin_r(input_stream *s, const uint8_t *sk, const uint8_t *opt_rand) {
  prf_msg_begin(s, sk + N, opt_rand);
}

NEVER_INLINE void add_piece(input_stream *s, const uint8_t *piece, size_t bytes) {
  input_update(s, piece, bytes);
}

NEVER_INLINE void end_r(uint8_t *r, input_stream *s, const uint8_t *sk) {
  prf_msg_end(r, s, sk + N);
  (void)sk; /* SHAKE does not need it again. */
}

#if defined(__SIZEOF_INT128__) && __SIZEOF_POINTER__ == 8

enum { FINGERPRINT_IS_R = 0, NH_BYTES = 1024, NH_SHIFT = 16 };

typedef struct {
  uint8_t key[NH_BYTES + NH_SHIFT + N], block[NH_BYTES];
  uint64_t bytes;
  input_stream prf;
} fingerprint;

/* The key comes as all secrets of SLH-DSA do, from addresses of a type that FIPS 205 lacks. */
NEVER_INLINE void fingerprint_key(fingerprint *f, const uint8_t *sk) {
  address a = {.type = 0xff};
  context c;
  context_init(&c, sk + 2 * N, sk);
  for (; a.step_or_index * N < NH_BYTES + NH_SHIFT; a.step_or_index++)
    prf(f->key + a.step_or_index * N, &c, &a);
}

NEVER_INLINE void add_shortened(fingerprint *f, const uint8_t *in) {
  __extension__ typedef unsigned __int128 product;
  product sums[2] = {0, 0};
  for (size_t at = 0; at < NH_BYTES; at += 16)
    UNROLLED_FOR (i, 0, 2) {
      const uint8_t *key = f->key + at + i * NH_SHIFT;
      sums[i] += (product)(load64_le(in + at) + load64_le(key)) *
                 (load64_le(in + at + 8) + load64_le(key + 8));
    }
  product both[] = {sums[0], sums[1]};
  input_update(&f->prf, (const uint8_t *)both, sizeof both);
}

NEVER_INLINE void fingerprint_update(fingerprint *f, const uint8_t *in, size_t bytes) {
  for (size_t taken; bytes; in += taken, bytes -= taken) {
    size_t filled = f->bytes % NH_BYTES;
    f->bytes += taken = smaller(bytes, NH_BYTES - filled);
    if (taken < NH_BYTES) memcpy(f->block + filled, in, taken);
    if (filled + taken == NH_BYTES) add_shortened(f, filled ? f->block : in);
  }
}

ALWAYS_INLINE void add_rest(fingerprint *f) {
  input_update(&f->prf, f->block, f->bytes % NH_BYTES);
  input_update(&f->prf, (const uint8_t *)&f->bytes, sizeof f->bytes);
}

#else

enum { FINGERPRINT_IS_R = 1 };

typedef struct {
  uint64_t bytes;
  input_stream prf;
} fingerprint;

#define fingerprint_key(f, sk) ((void)0)
#define fingerprint_update(f, in, bytes) add_piece(&(f)->prf, in, bytes)
#define add_rest(f) ((void)0)

#endif

/* fingerprint_key comes first, once for all messages. */
NEVER_INLINE void fingerprint_begin(fingerprint *f, const uint8_t *sk, const uint8_t *opt_rand) {
  begin_r(&f->prf, sk, opt_rand), f->bytes = 0;
}

NEVER_INLINE void fingerprint_end(uint8_t *out, fingerprint *f, const uint8_t *sk) {
  add_rest(f), end_r(out, &f->prf, sk);
}

#endif
