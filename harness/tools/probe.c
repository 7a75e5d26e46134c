/* Built with a compiler line and run on the board, this proves the line. It prints the ABI under
 * SUPERCOP's name, and for each CPU feature that a `requires` file may name:
 * feature NAME ENABLED-BY-THE-LINE PRESENT-ON-THE-BOARD
 */
#include <stdio.h>
#include <string.h>

/* An undefined macro expands to its own name. */
#define TEXT(x) #x
#define DEFINED(macro) (strcmp(TEXT(macro), #macro) != 0)

static void feature(const char *name, int enabled, int present) {
  printf("feature %s %d %d\n", name, enabled, present != 0);
}

#if defined(__x86_64__) || defined(__i386__)

#include <cpuid.h>

static void features(void) {
  unsigned a, b, c1 = 0, d1 = 0, b7 = 0, c7 = 0, d7, saved = 0;

  __get_cpuid(1, &a, &b, &c1, &d1);
  __get_cpuid_count(7, 0, &a, &b7, &c7, &d7);
  /* Wide registers are usable only if the system saves them. */
  if (c1 >> 27 & 1) __asm__ volatile("xgetbv" : "=a"(saved), "=d"(b) : "c"(0));
  unsigned ymm = (saved & 0x06) == 0x06, zmm = (saved & 0xe6) == 0xe6;

  feature("sse2", DEFINED(__SSE2__), d1 >> 26 & 1);
  feature("ssse3", DEFINED(__SSSE3__), c1 >> 9 & 1);
  feature("sse4.1", DEFINED(__SSE4_1__), c1 >> 19 & 1);
  feature("sse4.2", DEFINED(__SSE4_2__), c1 >> 20 & 1);
  feature("aes", DEFINED(__AES__), c1 >> 25 & 1);
  feature("pclmul", DEFINED(__PCLMUL__), c1 >> 1 & 1);
  feature("avx", DEFINED(__AVX__), c1 >> 28 & ymm);
  feature("avx2", DEFINED(__AVX2__), b7 >> 5 & ymm);
  feature("bmi1", DEFINED(__BMI__), b7 >> 3 & 1);
  feature("bmi2", DEFINED(__BMI2__), b7 >> 8 & 1);
  feature("sha", DEFINED(__SHA__), b7 >> 29 & 1);
  feature("vaes", DEFINED(__VAES__), c7 >> 9 & ymm);
  feature("gfni", DEFINED(__GFNI__), c7 >> 8 & 1);
  feature("avx512f", DEFINED(__AVX512F__), b7 >> 16 & zmm);
  feature("avx512bw", DEFINED(__AVX512BW__), b7 >> 30 & zmm);
  feature("avx512vl", DEFINED(__AVX512VL__), b7 >> 31 & zmm);
}

#elif defined(__aarch64__) || defined(__arm__)

#if defined(__APPLE__)
/* Every Mac with an ARM core has all of these. */
#define HAS(bit64, word32, bit32) 1
#elif defined(__aarch64__)
#include <sys/auxv.h>
#define HAS(bit64, word32, bit32) (getauxval(AT_HWCAP) >> (bit64) & 1)
#else
#include <sys/auxv.h>
#define HAS(bit64, word32, bit32) (getauxval(word32) >> (bit32) & 1)
#endif

static void features(void) {
  int crypto = DEFINED(__ARM_FEATURE_CRYPTO);

  feature("neon", DEFINED(__ARM_NEON), HAS(1, AT_HWCAP, 12));
  feature("aes", crypto || DEFINED(__ARM_FEATURE_AES), HAS(3, AT_HWCAP2, 0));
  feature("sha2", crypto || DEFINED(__ARM_FEATURE_SHA2), HAS(6, AT_HWCAP2, 3));
#if defined(__aarch64__)
  feature("sha3", DEFINED(__ARM_FEATURE_SHA3), HAS(17, 0, 0));
  feature("sha512", DEFINED(__ARM_FEATURE_SHA512), HAS(21, 0, 0));
#elif __ARM_ARCH >= 6
  feature("armv6", 1, 1);
#else
  const char *platform = (const char *)getauxval(AT_PLATFORM); /* such as v5l or v7l */
  feature("armv6", 0, !platform || platform[1] >= '6');
#endif
}

#else

static void features(void) { (void)feature; }

#endif

static const char *abi(void) {
  int wide = sizeof(void *) == 8;

  if (DEFINED(__x86_64__) && wide) return "amd64";
  if (DEFINED(__i386__)) return "x86";
  if (DEFINED(__aarch64__)) return "aarch64";
  if (DEFINED(__arm__)) return DEFINED(__ARM_EABI__) ? "armeabi" : "arm";
  if (DEFINED(__powerpc__)) return wide ? "ppc64" : "ppc32";
  if (DEFINED(__riscv)) return wide ? "riscv64" : "riscv32";
  if (DEFINED(__mips__)) return wide ? "mips64" : DEFINED(_ABIO32) ? "mipso32" : "mips32";
  if (DEFINED(__sparc__)) return wide ? "sparcv9" : "sparcv8";
  return "default";
}

/* Floating point and a loop that vectorises: a line for another CPU is likely to trap here. */
static int computes(void) {
  static volatile unsigned seed = 3;
  unsigned words[64], sum = 0, step = seed;

  for (unsigned i = 0; i < 64; i++) words[i] = i * step;
  for (unsigned i = 0; i < 64; i++) sum += words[i] << 1;
  return sum / seed == 64 * 63 && (double)seed * 0.5 == 1.5;
}

int main(void) {
  if (!computes()) return 1;
  printf("abi %s\n", abi());
  if (DEFINED(__SOFTFP__)) printf("soft-float\n");
  features();
  return 0;
}
