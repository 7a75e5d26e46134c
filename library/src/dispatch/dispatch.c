/* SPDX-License-Identifier: MIT */
/* Finds out what the CPU and the operating system support, and chooses each family's back end.
 *
 * On ARM a core is named by its implementer and part number, as in "41-d08", and all of Apple's are
 * "apple". On x86 it goes by its brand string, by its maker and family, as in "AuthenticAMD-1a",
 * and by those with its model, as in "GenuineIntel-06-8f". On a CPU with several kinds, the first
 * call's core counts.
 */
#include "dispatch.h"

#include <string.h>

#if defined(HASHCYCLES_CONFIGURED_FOR) && !TARGET_IS(HASHCYCLES_CONFIGURED_FOR)
#error "CMake saw the compiler aim at another CPU; set CMAKE_C_COMPILER_TARGET to the right one"
#endif

enum { CORE_BYTES = 64, CORE_NAMES = 3 };

/* Those that are not needed stay empty. */
typedef char core_names[CORE_NAMES][CORE_BYTES];

#if TARGET_IS(ON_amd64 | ON_x86)

#include <cpuid.h>
#include <stdio.h>

static uint32_t features(void) {
  unsigned a, b, c, d, c1 = 0, d1 = 0, b7 = 0, saved = 0;
  __get_cpuid(1, &a, &b, &c1, &d1);
  __get_cpuid_count(7, 0, &a, &b7, &c, &d);
  /* Wide registers are usable only if the system saves them. */
  if (c1 >> 27 & 1) __asm__ volatile("xgetbv" : "=a"(saved), "=d"(d) : "c"(0));
  unsigned ymm = (saved & 0x06) == 0x06 && c1 >> 28 & 1, zmm = ymm && (saved & 0xe0) == 0xe0;

  return (d1 >> 26 & 1) * NEEDS_sse2 | (c1 >> 9 & 1) * NEEDS_ssse3 | ymm * NEEDS_avx |
         (b7 >> 5 & ymm) * NEEDS_avx2 | (b7 >> 3 & 1) * NEEDS_bmi1 | (b7 >> 8 & 1) * NEEDS_bmi2 |
         (b7 >> 29 & 1) * NEEDS_sha | (b7 >> 16 & zmm) * NEEDS_avx512f |
         (b7 >> 31 & zmm) * NEEDS_avx512vl | (b7 >> 30 & zmm) * NEEDS_avx512bw;
}

static void name_core(core_names core) {
  unsigned words[13] = {0}, version = 0, other;
  __get_cpuid(0, &other, words, words + 2, words + 1);
  __get_cpuid(1, &version, &other, &other, &other);
  unsigned family = (version >> 8 & 15) + (version >> 20 & 0xff);
  unsigned model = (version >> 4 & 15) | (version >> 12 & 0xf0);
  snprintf(core[1], CORE_BYTES, "%.12s-%02x", (const char *)words, family);
  snprintf(core[2], CORE_BYTES, "%.12s-%02x-%02x", (const char *)words, family, model);

  memset(words, 0, sizeof words);
  for (unsigned i = 0, *w = words; i < 3; i++, w += 4)
    __get_cpuid(0x80000002 + i, w, w + 1, w + 2, w + 3);
  const char *brand = (const char *)words + strspn((const char *)words, " ");
  size_t bytes = strlen(brand);
  while (bytes && brand[bytes - 1] == ' ') bytes--;
  memcpy(core[0], brand, bytes);
}

#elif TARGET_CAN_BE_ASKED && defined(_WIN32)
#include <windows.h>

/* The numbers are those of PF_ARM_V8_CRYPTO_, PF_ARM_SHA3_ and
 * PF_ARM_SHA512_INSTRUCTIONS_AVAILABLE. */
#define HAS(number) (uint32_t)(IsProcessorFeaturePresent(number) != 0)

static uint32_t features(void) {
  return NEEDS_neon | HAS(30) * NEEDS_sha2 | HAS(64) * NEEDS_sha3 | HAS(65) * NEEDS_sha512;
}

static void name_core(core_names core) { (void)core; }

#elif TARGET_CAN_BE_ASKED
#include <stdio.h>
#include <sys/auxv.h>

#if !defined(__linux__)
static unsigned long getauxval(int word) {
  unsigned long value = 0;
  return elf_aux_info(word, &value, sizeof value) ? 0 : value;
}
#endif

/* The bits are those of Linux's arch/arm64/include/uapi/asm/hwcap.h, and its twin for arm. FreeBSD
 * and OpenBSD have the same. */
#define HAS(word, bit) (uint32_t)(getauxval(word) >> (bit) & 1)

#if TARGET_IS(ON_aarch64)
static uint32_t features(void) {
  return HAS(AT_HWCAP, 1) * NEEDS_neon | HAS(AT_HWCAP, 6) * NEEDS_sha2 |
         HAS(AT_HWCAP, 17) * NEEDS_sha3 | HAS(AT_HWCAP, 21) * NEEDS_sha512;
}

static void identify(unsigned *implementer, unsigned *part) {
  uint64_t midr = 0;
  /* This bit says that the kernel emulates the instruction. */
  if (HAS(AT_HWCAP, 11)) __asm__ volatile("mrs %0, midr_el1" : "=r"(midr));
  *implementer = midr >> 24 & 0xff, *part = midr >> 4 & 0xfff;
}

#else

static uint32_t features(void) {
  const char *platform = (const char *)getauxval(AT_PLATFORM); /* such as "v7l" */
  uint32_t is_v6 = __ARM_ARCH >= 6 || (platform && platform[0] == 'v' && platform[1] >= '6');
  return is_v6 * NEEDS_armv6 | HAS(AT_HWCAP, 12) * NEEDS_neon | HAS(AT_HWCAP2, 3) * NEEDS_sha2;
}

/* The last core that is listed, which is one of the largest. */
static void identify(unsigned *implementer, unsigned *part) {
  char line[128];
  FILE *file = fopen("/proc/cpuinfo", "re");
  while (file && fgets(line, sizeof line, file))
    if (sscanf(line, "CPU implementer : %x", implementer) != 1) sscanf(line, "CPU part : %x", part);
  if (file) fclose(file);
}

#endif

static void name_core(core_names core) {
  unsigned implementer = 0, part = 0;
  identify(&implementer, &part);
  snprintf(core[0], CORE_BYTES, "%02x-%03x", implementer, part);
  if (implementer == 0x61) strcpy(core[0], "apple");
}

#else

/* The compiler's flags decide. Apple's compilers enable what all their CPUs of the target have. */
static uint32_t features(void) { return TARGET_FEATURES; }

#if defined(__APPLE__)
static void name_core(core_names core) { strcpy(core[0], "apple"); }
#else
static void name_core(core_names core) { (void)core; }
#endif
#endif

int hashcycles_private_can_run(const dispatch_row *row) {
  return !row->needs || !(row->needs & ~features());
}

static int is_among(const char *cores) {
  core_names core = {{0}};
  name_core(core);
  for (; *cores; cores = strchr(cores, '\n') + 1)
    for (int i = 0; i < CORE_NAMES; i++)
      if (!strncmp(cores, core[i], strlen(core[i])) && cores[strlen(core[i])] == '\n') return 1;
  return 0;
}

unsigned hashcycles_private_choose(dispatch_family *family) {
  const dispatch_row *row = family->rows;
  while (!hashcycles_private_can_run(row) || (row->cores && !is_among(row->cores))) row++;
  unsigned chosen = (unsigned)(row - family->rows) + 1;
#if __GCC_ATOMIC_INT_LOCK_FREE == 2
  /* Threads on different kinds of core may disagree, and a state suits one back end only. */
  unsigned before = 0;
  if (!__atomic_compare_exchange_n(&family->chosen, &before, chosen, 0, __ATOMIC_RELAXED,
                                   __ATOMIC_RELAXED))
    return before;
#else
  STORE_CHOSEN(family, chosen);
#endif
  return chosen;
}
