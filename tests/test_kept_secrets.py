"""--constant-time on secrets that reach a function by another way than its marked arguments."""

import re
from pathlib import Path

import pytest

from helpers import case, need
from planted_leaks import CLAIM
from test_taint import BOARDS, M4, RISCV

# Valgrind cannot run AVX-512, and its build without it has no leak, so the tracer must find them.
SOURCE = """#include <stdint.h>
#include <stdlib.h>
#include <string.h>
static volatile uint8_t table[256];
static uint8_t variable[16], *heap;
static uint8_t *on_heap(void) { return heap ? heap : (heap = calloc(16, 1)); }
static uint8_t *moved(void) {
  uint8_t *old = on_heap();
  heap = memcpy(malloc(16), old, 16), free(old);
  return heap;
}
void set_up(uint8_t out[16], uint8_t context[16], uint8_t key[16], uint8_t nonce[16]) {
  table[key[1]] = 1; /* This is not timed, and so it is no leak. */
  BEFORE;
}
void f(uint8_t out[16], uint8_t context[16], const uint8_t key[16], const uint8_t nonce[16]) {
  for (int i = 0; i < 16; i++) out[i] = key[i] ^ nonce[i];
#ifdef __AVX512F__
  __asm__ volatile("vpxord %%zmm0, %%zmm0, %%zmm0" ::: "xmm0");
#elif defined FOR_TRACER
  return;
#endif
  WITHIN, memset(context, 0, 16);
}"""
# What `prepare` does, and then the function. The twin of each has the nonce in place of the key.
WAYS = {
    "variable": ("memcpy(variable, X, 16)", "table[variable[3]] = 1"),
    "heap": ("memcpy(on_heap(), X, 16)", "table[on_heap()[3]] = 1"),
    "argument": ("memcpy(context, X, 16)", "table[context[3]] = 1"),
    "between-calls": ("", "table[on_heap()[3]] = 1, memcpy(on_heap(), X, 16)"),
    "moving": ("", "table[moved()[3]] = 1, memcpy(heap, X, 16)"),
    "unused-load": ("", "(void)table[variable[3]], memcpy(variable, X, 16)"),
}
LINES = [
    case("native", "gcc -O2", quick=False),
    case("native", "gcc -O2 -mavx512f -DFOR_TRACER", quick=True),
    case("model:m4", f"{M4} -O2", quick=True),
    case("qemu:a72", "aarch64-linux-gnu-gcc -O2", quick=False),
    case("qemu:m0", "arm-none-eabi-gcc -mcpu=cortex-m0 -O2", quick=False),
    case("qemu:m33", "arm-none-eabi-gcc -mcpu=cortex-m33 -mfloat-abi=hard -O2", quick=False),
    case("qemu:arm11", "arm-linux-gnueabi-gcc -march=armv6 -O2", quick=False),
    case("qemu:a8", "arm-linux-gnueabihf-gcc -O2", quick=False),
    case("qemu:armv9", "aarch64-linux-gnu-gcc -O2", quick=False),
    case("qemu:riscv64", RISCV, quick=False),
]


def findings(project, board, line):
    need("valgrind" if board == "native" else f"{BOARDS[board][2]}-gcc")
    if "avx512f" in line and "avx512f" not in Path("/proc/cpuinfo").read_text():
        pytest.skip("this CPU lacks AVX-512")
    words = f"--board={board}", f"--compiler={line}", "--constant-time"
    project.do(*project.own("check"), *words, status=1)
    records = {own["implementation"]: own for own in project.records("pair")}
    assert {own["status"] for own in records.values()} == {"ok"}
    return {
        name: own.get("constant_time_note") or own["constant_time"] for name, own in records.items()
    }


@pytest.mark.parametrize(("board", "line"), LINES)
def test_a_secret_is_followed_from_prepare_and_from_call_to_call(project, board, line):
    prototype = re.search(r"void f\(.*\)", SOURCE)[0]
    ini = f"[DEFAULT]\nsources = f.c\nsecret = key\nprepare = set_up\nprototype = {prototype}"
    for name, (before, within) in WAYS.items():
        for suffix, kept in (("", "key"), ("-twin", "nonce")):
            flags = f"-DX={kept} '-DBEFORE={before}' '-DWITHIN={within}'"
            ini += f"\n[function/f/{name}{suffix}]\ncflags = {flags}"
    project.tree.mkdir(exist_ok=True)
    (project.tree / "hashcycles.ini").write_text(ini), (project.tree / "f.c").write_text(SOURCE)
    found = findings(project, board, line)
    for name in WAYS:
        assert found[name].startswith("an address in f (f.c:23) depends on a secret from key"), name
        assert found[f"{name}-twin"] == "passed"


KEM = """#include <stdlib.h>
#include <string.h>
#include "crypto_kem.h"
#include "randombytes.h"
static volatile unsigned char table[256];
static unsigned char *kept;
static void keep(const unsigned char *data) { free(kept), kept = memcpy(malloc(32), data, 32); }
int crypto_kem_keypair(unsigned char *pk, unsigned char *sk) {
  randombytes(sk, 32), memcpy(pk, sk, 32);
  return 0;
}
int crypto_kem_enc(unsigned char *c, unsigned char *k, const unsigned char *pk) {
  randombytes(k, 32), keep(KEPT);
  for (int i = 0; i < 32; i++) c[i] = k[i] ^ pk[i];
  return 0;
}
int crypto_kem_dec(unsigned char *k, const unsigned char *c, const unsigned char *sk) {
  for (int i = 0; i < 32; i++) k[i] = c[i] ^ sk[i];
  if (kept) table[kept[5]] = 1;
  return 0;
}"""


@pytest.mark.parametrize(("board", "line"), [("native", "gcc -O2"), ("model:m4", f"{M4} -O2")])
def test_a_secret_is_followed_from_another_function_of_the_operation(project, board, line):
    names = "PUBLICKEYBYTES", "SECRETKEYBYTES", "CIPHERTEXTBYTES", "BYTES"
    api = "".join(f"#define CRYPTO_{name} 32\n" for name in names)
    for name, kept in (("ref", "pk"), ("sending", "k")):
        project.add(f"crypto_kem/toy/{name}", KEM.replace("KEPT", kept), api, **CLAIM)
    found = findings(project, board, line)
    assert found["ref"] == "passed"
    assert re.match(r"an address in \w+_dec .* from randombytes", found["sending"])
