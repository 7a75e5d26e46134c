/* Built with a compiler line and run on the board, this proves the line. It prints the ABI under
 * SUPERCOP's name, then a line for each CPU feature that our compiler lines ask for, and for each
 * other extension, under the name by which a compiler switches it off. `requires` may name both:
 * feature|extension NAME ENABLED-BY-THE-LINE PRESENT-ON-THE-BOARD
 */
#include <stdio.h>
#include <string.h>

#include "../platform.h"

/* An undefined macro expands to its own name. */
#define TEXT(x) #x
#define DEFINED(macro) (strcmp(TEXT(macro), #macro) != 0)

static int lacks_something;

static void tell(const char *kind, const char *name, int enabled, int present) {
  printf("%s %s %d %d\n", kind, name, enabled, present != 0);
  lacks_something |= enabled && !present;
}

#define HAS(bit) (platform_arm_facts().capabilities >> (bit) & 1)
#define HAS2(bit) (platform_arm_facts().capabilities2 >> (bit) & 1)

#define feature(...) tell("feature", __VA_ARGS__)
#define extension(...) tell("extension", __VA_ARGS__)

#if defined(__x86_64__) || defined(__i386__)

#include <cpuid.h>

static void features(void) {
  unsigned a, b, c, d, c1 = 0, d1 = 0, b7 = 0, c7 = 0, d7 = 0, a71 = 0, d71 = 0, c_amd = 0;
  unsigned saved = 0;

  __get_cpuid(1, &a, &b, &c1, &d1);
  __get_cpuid_count(7, 0, &a, &b7, &c7, &d7);
  __get_cpuid_count(7, 1, &a71, &b, &c, &d71);
  __get_cpuid(0x80000001, &a, &b, &c_amd, &d);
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

  /* Those that compute. The others serve the system, and no compiler uses them unasked. */
  extension("sse3", DEFINED(__SSE3__), c1 & 1);
  extension("fma", DEFINED(__FMA__), c1 >> 12 & ymm);
  extension("movbe", DEFINED(__MOVBE__), c1 >> 22 & 1);
  extension("popcnt", DEFINED(__POPCNT__), c1 >> 23 & 1);
  extension("f16c", DEFINED(__F16C__), c1 >> 29 & ymm);
  extension("adx", DEFINED(__ADX__), b7 >> 19 & 1);
  extension("vpclmulqdq", DEFINED(__VPCLMULQDQ__), c7 >> 10 & ymm);
  extension("avx512dq", DEFINED(__AVX512DQ__), b7 >> 17 & zmm);
  extension("avx512ifma", DEFINED(__AVX512IFMA__), b7 >> 21 & zmm);
  extension("avx512cd", DEFINED(__AVX512CD__), b7 >> 28 & zmm);
  extension("avx512vbmi", DEFINED(__AVX512VBMI__), c7 >> 1 & zmm);
  extension("avx512vbmi2", DEFINED(__AVX512VBMI2__), c7 >> 6 & zmm);
  extension("avx512vnni", DEFINED(__AVX512VNNI__), c7 >> 11 & zmm);
  extension("avx512bitalg", DEFINED(__AVX512BITALG__), c7 >> 12 & zmm);
  extension("avx512vpopcntdq", DEFINED(__AVX512VPOPCNTDQ__), c7 >> 14 & zmm);
  extension("avx512vp2intersect", DEFINED(__AVX512VP2INTERSECT__), d7 >> 8 & zmm);
  extension("avx512fp16", DEFINED(__AVX512FP16__), d7 >> 23 & zmm);
  extension("avx512bf16", DEFINED(__AVX512BF16__), a71 >> 5 & zmm);
  extension("sha512", DEFINED(__SHA512__), a71 & ymm);
  extension("sm3", DEFINED(__SM3__), a71 >> 1 & ymm);
  extension("sm4", DEFINED(__SM4__), a71 >> 2 & ymm);
  extension("avxvnni", DEFINED(__AVXVNNI__), a71 >> 4 & ymm);
  extension("avxifma", DEFINED(__AVXIFMA__), a71 >> 23 & ymm);
  extension("avxvnniint8", DEFINED(__AVXVNNIINT8__), d71 >> 4 & ymm);
  extension("avxneconvert", DEFINED(__AVXNECONVERT__), d71 >> 5 & ymm);
  extension("avxvnniint16", DEFINED(__AVXVNNIINT16__), d71 >> 10 & ymm);
  extension("apxf", DEFINED(__APX_F__), d71 >> 21 & saved >> 19 & 1);
  extension("lzcnt", DEFINED(__LZCNT__), c_amd >> 5 & 1);
  extension("sse4a", DEFINED(__SSE4A__), c_amd >> 6 & 1);
  extension("xop", DEFINED(__XOP__), c_amd >> 11 & ymm);
  extension("fma4", DEFINED(__FMA4__), c_amd >> 16 & ymm);
  extension("tbm", DEFINED(__TBM__), c_amd >> 21 & 1);
}

#elif defined(__aarch64__)

/* The bits are those of Linux's arch/arm64/include/uapi/asm/hwcap.h. */
static void features(void) {
  int crypto = DEFINED(__ARM_FEATURE_CRYPTO);

  feature("neon", DEFINED(__ARM_NEON), HAS(1));
  feature("aes", crypto || DEFINED(__ARM_FEATURE_AES), HAS(3));
  feature("sha2", crypto || DEFINED(__ARM_FEATURE_SHA2), HAS(6));
  feature("sha3", DEFINED(__ARM_FEATURE_SHA3), HAS(17));
  feature("sha512", DEFINED(__ARM_FEATURE_SHA512), HAS(21));

  extension("crc", DEFINED(__ARM_FEATURE_CRC32), HAS(7));
  extension("lse", DEFINED(__ARM_FEATURE_ATOMICS), HAS(8));
  extension("fp16",
            DEFINED(__ARM_FEATURE_FP16_SCALAR_ARITHMETIC) ||
                DEFINED(__ARM_FEATURE_FP16_VECTOR_ARITHMETIC),
            HAS(9) && HAS(10));
  extension("rdma", DEFINED(__ARM_FEATURE_QRDMX), HAS(12));
  extension("jscvt", DEFINED(__ARM_FEATURE_JCVT), HAS(13));
  extension("fcma", DEFINED(__ARM_FEATURE_COMPLEX), HAS(14));
  extension("rcpc", DEFINED(__ARM_FEATURE_RCPC), HAS(15));
  extension("sm4", DEFINED(__ARM_FEATURE_SM3) || DEFINED(__ARM_FEATURE_SM4), HAS(18) && HAS(19));
  extension("dotprod", DEFINED(__ARM_FEATURE_DOTPROD), HAS(20));
  extension("sve", DEFINED(__ARM_FEATURE_SVE), HAS(22));
  extension("fp16fml", DEFINED(__ARM_FEATURE_FP16_FML), HAS(23));
  extension("pauth", DEFINED(__ARM_FEATURE_PAUTH), HAS(30));
  extension("sve2", DEFINED(__ARM_FEATURE_SVE2), HAS2(1));
  extension("sve2-aes", DEFINED(__ARM_FEATURE_SVE2_AES), HAS2(2));
  extension("sve2-bitperm", DEFINED(__ARM_FEATURE_SVE2_BITPERM), HAS2(4));
  extension("sve2-sha3", DEFINED(__ARM_FEATURE_SVE2_SHA3), HAS2(5));
  extension("sve2-sm4", DEFINED(__ARM_FEATURE_SVE2_SM3) || DEFINED(__ARM_FEATURE_SVE2_SM4),
            HAS2(6));
  extension("frintts", DEFINED(__ARM_FEATURE_FRINT), HAS2(8));
  extension("f32mm", DEFINED(__ARM_FEATURE_SVE_MATMUL_FP32), HAS2(10));
  extension("f64mm", DEFINED(__ARM_FEATURE_SVE_MATMUL_FP64), HAS2(11));
  extension("i8mm", DEFINED(__ARM_FEATURE_MATMUL_INT8), HAS2(13));
  extension("bf16", DEFINED(__ARM_FEATURE_BF16_VECTOR_ARITHMETIC), HAS2(14));
  extension("rng", DEFINED(__ARM_FEATURE_RNG), HAS2(16));
  extension("memtag", DEFINED(__ARM_FEATURE_MEMORY_TAGGING), HAS2(18));
  extension("sme", DEFINED(__ARM_FEATURE_SME), HAS2(23));
  extension("cssc", DEFINED(__ARM_FEATURE_CSSC), HAS2(34));
  extension("sve2p1", DEFINED(__ARM_FEATURE_SVE2p1), HAS2(36));
  extension("sme2", DEFINED(__ARM_FEATURE_SME2), HAS2(37));
  extension("mops", DEFINED(__ARM_FEATURE_MOPS), HAS2(43));
}

#elif defined(__arm__) && !defined(__ARM_ARCH_ISA_ARM)

/* A Cortex-M, whose CPUID names a mainline core by 15. A line for another one faults further on. */
static void features(void) {
  static const char *const of_larger_cores[] = {"neon", "aes", "sha2", "armv6"};

  for (int i = 0; i < 4; i++) feature(of_larger_cores[i], 0, 0);
  feature("thumb2", __ARM_ARCH_ISA_THUMB >= 2, (*(volatile unsigned *)0xe000ed00 >> 16 & 15) == 15);
}

#elif defined(__arm__)

/* The bits are those of Linux's arch/arm/include/uapi/asm/hwcap.h. */
static void features(void) {
  int crypto = DEFINED(__ARM_FEATURE_CRYPTO);
  int version = platform_arm_facts().version;

  feature("neon", DEFINED(__ARM_NEON), HAS(12));
  feature("aes", crypto || DEFINED(__ARM_FEATURE_AES), HAS2(0));
  feature("sha2", crypto || DEFINED(__ARM_FEATURE_SHA2), HAS2(3));
  feature("armv6", __ARM_ARCH >= 6, version >= 6);
  feature("thumb2", __ARM_ARCH >= 7, version >= 7);

  extension("armv7", __ARM_ARCH >= 7, version >= 7);
  extension("vfp", DEFINED(__ARM_FP), HAS(6));
  extension("vfpv4", DEFINED(__ARM_FP) && DEFINED(__ARM_FEATURE_FMA), HAS(16));
  extension("idiv", DEFINED(__ARM_FEATURE_IDIV), HAS(17));
  extension("fp16", DEFINED(__ARM_FEATURE_FP16_SCALAR_ARITHMETIC), HAS(22));
  extension("dotprod", DEFINED(__ARM_FEATURE_DOTPROD), HAS(24));
  extension("fp16fml", DEFINED(__ARM_FEATURE_FP16_FML), HAS(25));
  extension("bf16", DEFINED(__ARM_FEATURE_BF16_VECTOR_ARITHMETIC), HAS(26));
  extension("i8mm", DEFINED(__ARM_FEATURE_MATMUL_INT8), HAS(27));
  extension("crc", DEFINED(__ARM_FEATURE_CRC32), HAS2(4));
}

#elif defined(__riscv) && __riscv_xlen == 64

/* Many boards run a vendor's kernel that does not tell, so one instruction of each is tried. They
 * are given as numbers, which any assembler takes, and all write to x0. */
#define TRIAL(name, word)                                                                          \
  static void try_##name(void) { __asm__ volatile(".4byte " #word); }
TRIAL(zba, 0x20002033)  /* sh1add */
TRIAL(zbb, 0x60201013)  /* cpop */
TRIAL(zbs, 0x28001033)  /* bset */
TRIAL(zbc, 0x0a002033)  /* clmulr */
TRIAL(zbkb, 0x68705013) /* brev8 */
TRIAL(zknh, 0x10001013) /* sha256sum0 */
TRIAL(v, 0xc2202073)    /* csrr from vlenb */

static void features(void) {
  feature("zba", DEFINED(__riscv_zba), platform_can_run(try_zba));
  feature("zbb", DEFINED(__riscv_zbb), platform_can_run(try_zbb));
  feature("zbs", DEFINED(__riscv_zbs), platform_can_run(try_zbs));
  feature("zbc", DEFINED(__riscv_zbc), platform_can_run(try_zbc));
  feature("zbkb", DEFINED(__riscv_zbkb), platform_can_run(try_zbkb));
  feature("zknh", DEFINED(__riscv_zknh), platform_can_run(try_zknh));
  extension("v", DEFINED(__riscv_v), platform_can_run(try_v));
}

#else

static void features(void) { (void)tell; }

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
__attribute__((noinline)) static int computes(void) {
  static volatile unsigned seed = 3;
  unsigned words[64], sum = 0, step = seed;

  for (unsigned i = 0; i < 64; i++) words[i] = i * step;
  for (unsigned i = 0; i < 64; i++) sum += words[i] << 1;
  return sum / seed == 64 * 63 && (double)seed * 0.5 == 1.5;
}

int main(void) {
  printf("abi %s\n", abi());
  if (DEFINED(__SOFTFP__)) printf("soft-float\n");
  features();
  /* The driver can switch off what is lacking only if we live to name it. */
  return !lacks_something && !computes();
}
