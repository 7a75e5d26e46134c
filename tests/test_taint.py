"""--constant-time on the emulated boards."""

import re
import shutil

import pytest

from hashcycles.taint.leaks import Leak
from hashcycles.taint.rules import aarch32, aarch64
from hashcycles.taint.steps import STEP
from helpers import ROOT, need, sh, toy
from planted_leaks import CLAIM, LEAKS, plant, require_all_found
from test_harness import COMPARISON, EARLY_EXIT, IN_CONSTANT_TIME, SOURCE, add_toy

# The file of assembly, its optional parts that the board has, and its gcc.
BOARDS = {
    "qemu:m0": ("arm.S", "", "arm-none-eabi"),
    "model:m4": ("arm.S", "conditions float", "arm-none-eabi"),
    "qemu:m33": ("arm.S", "conditions float", "arm-none-eabi"),
    "qemu:arm11": ("arm.S", "conditions", "arm-linux-gnueabi"),
    "qemu:a8": ("arm.S", "conditions float neon", "arm-linux-gnueabihf"),
    "qemu:a72": ("aarch64.S", "", "aarch64-linux-gnu"),
    "model:a76": ("aarch64.S", "crypto", "aarch64-linux-gnu"),
    "qemu:armv9": ("aarch64.S", "crypto", "aarch64-linux-gnu"),
    "qemu:riscv64": ("riscv64.S", "", "riscv64-linux-gnu"),
}
RISCV = "riscv64-linux-gnu-gcc -march=rv64gc_zba_zbb_zbc_zbs -O2"
M4 = "arm-none-eabi-gcc -mcpu=cortex-m4 -mfloat-abi=hard"


def check(project, board, *words, status=1):
    """The latest record of each pair."""
    need(f"{BOARDS[board][2]}-gcc")
    project.do(*project.own("check"), f"--board={board}", "--constant-time", *words, status=status)
    return list({own["key"]: own for own in project.records("pair")}.values())


def by_name(records):
    return {
        own["implementation"]: (own["constant_time"], own.get("constant_time_note", ""))
        for own in records
    }


def find_planted_leaks(project, board, *lines):
    file, parts, _ = BOARDS[board]
    assembly = (LEAKS / file).read_text()
    plant(project, (LEAKS / "kinds.inc").read_text() + assembly, board)
    check(project, board, *lines)
    optional = r"(?s)#if[^\n]*/\* (\w+) \*/(.*?)#endif"
    require_all_found(project, re.sub(optional, lambda own: own[2] * (own[1] in parts), assembly))


@pytest.mark.parametrize(
    ("board", "line"),
    [
        ("model:m4", f"{M4} -O2"),
        ("qemu:a72", "aarch64-linux-gnu-gcc -O2"),
        ("qemu:riscv64", RISCV),
    ],
)
def test_each_planted_leak_is_found_and_its_twin_passes(project, board, line):
    find_planted_leaks(project, board, "--compiler", line)


@pytest.mark.full
@pytest.mark.one_in(9)
@pytest.mark.parametrize("board", BOARDS)
def test_planted_leaks_with_the_default_lines(project, board):
    find_planted_leaks(project, board)


SELECTION = """__attribute__((noinline)) uint32_t choose(uint32_t a, uint32_t b, uint32_t which) {
  uint32_t mask = -((which | -which) >> 31);
  return (a & mask) | (b & ~mask);
}
volatile uint32_t sink;"""
COMPRESSION = """__attribute__((noinline)) uint32_t compress(uint32_t a) {
  return (2 * a + 3329 / 2) / 3329 & 1;
}
volatile uint32_t sink;"""


@pytest.mark.full
def test_a_selection_leaks_only_with_the_line_that_makes_it_a_branch(project):
    """As in CVE-2026-23519."""
    need("clang")
    top = f"#include <stdint.h>\n{SELECTION}"
    project.add("ref", toy("if (inlen > 2) sink = choose(in[0], in[1], in[2])", top=top), **CLAIM)
    found = {own["compiler"].split()[0]: own for own in check(project, "qemu:m0", "--quick")}
    assert found["arm-none-eabi-gcc"]["constant_time"] == "passed"
    assert re.fullmatch(
        r"a branch in choose \(hash.c:\d+\) depends on a secret from the input: `b(eq|ne) .*`",
        found["clang"]["constant_time_note"],
    )


def test_a_division_by_a_constant_leaks_only_where_it_stays_an_instruction(project):
    """As in KyberSlash. The other line multiplies, which would leak on a Cortex-M3."""
    top = f"#include <stdint.h>\n{COMPRESSION}"
    project.add("ref", toy("if (inlen) sink = compress(in[0] * 13)", top=top), **CLAIM)
    records = check(project, "model:m4", f"--compiler={M4} -Os", f"--compiler={M4} -O2")
    small, fast = sorted(records, key=lambda own: own["compiler"], reverse=True)
    assert (small["constant_time"], fast["constant_time"]) == ("failed", "passed")
    assert re.match("the time of a division in compress .*`udiv ", small["constant_time_note"])
    assert re.match("warning: on a Cortex-M3, .* in compress .*`umull ", fast["constant_time_note"])


@pytest.mark.parametrize(
    ("instruction", "leaks_on"),
    [
        ("add r0, r1, #255", ""),
        ("add r0, r1, r2, lsl #3", "CORTEX_M33"),
        ("add r0, r1, #0xd00", "CORTEX_M33"),
        ("mul r0, r1, r2", "CORTEX_M33 1176"),
        ("udiv r0, r1, r2", "CORTEX_M4 CORTEX_M33 1176"),
        ("str r0, [r1]", "CORTEX_M4 CORTEX_M33 1176"),
    ],
)
def test_a_secret_condition_is_judged_by_the_core(instruction, leaks_on):
    for core in ("CORTEX_M4", "CORTEX_M33", "1176"):
        steps = aarch32.steps_of(*instruction.split(" ", 1), "ne", True, core)
        _, leak, *_ = STEP.unpack_from(steps.packed())
        assert leak == (Leak.CONDITION if core in leaks_on.split() else 0), core


def test_what_cannot_be_followed_is_not_checked(project):
    project.add(
        "ref", toy('if (inlen == 77) __asm__ volatile("mrs r0, primask" ::: "r0")'), **CLAIM
    )
    ((verdict, note),) = by_name(check(project, "model:m4", f"--compiler={M4} -O2")).values()
    assert verdict == "claimed" and note.startswith(
        "not checked: it cannot follow `mrs r0, primask`"
    )


@pytest.mark.full
def test_a_board_without_the_check_passes_no_claim(project):
    need("s390x-linux-gnu-gcc")
    project.add("ref", toy(), **CLAIM)
    line = "--compiler=s390x-linux-gnu-gcc -O2"
    project.do(*project.own("check"), "--board=qemu:s390x", line, "--constant-time", status=1)
    assert project.verdicts()["ref"]["constant_time_note"].startswith("not checked: this board")


KEM = """#include <string.h>
#include "crypto_kem.h"
#include "randombytes.h"
static volatile char table[256];
static void look_up(const unsigned char *at) { table[at[0]] = table[at[31]]; }
static void mix(unsigned char *out, const unsigned char *in) {
  for (int i = 0; i < 32; i++) out[i] = in[i] * 5 + i;
}
static void mask(unsigned char *out, const unsigned char *a, const unsigned char *b) {
  unsigned char both[32];
  for (int i = 0; i < 32; i++) both[i] = a[i] ^ b[i];
  memcpy(out, both, 32);
}
int crypto_kem_keypair(unsigned char *pk, unsigned char *sk) {
  randombytes(sk, 32), mix(sk + 32, sk), look_up(sk + %d), memcpy(pk, sk + 32, 32);
  return 0;
}
int crypto_kem_enc(unsigned char *c, unsigned char *k, const unsigned char *pk) {
  unsigned char own[32];
  randombytes(own, 32), mask(c, own, pk), memcpy(k, own, 32);
  return 0;
}
int crypto_kem_dec(unsigned char *k, const unsigned char *c, const unsigned char *sk) {
  static unsigned char kept[32];
  look_up(sk + %d), look_up(kept), memcpy(kept, sk + %d, 32), mask(k, c, sk + 32);
  return 0;
}"""


def test_a_public_key_is_no_secret_while_it_is_made_or_within_the_secret_key(project):
    """The rest of a secret key stays secret, even in a variable until the next call."""
    sizes = {"PUBLICKEYBYTES": 32, "SECRETKEYBYTES": 64, "CIPHERTEXTBYTES": 32, "BYTES": 32}
    api = "".join(f"#define CRYPTO_{name} {size}\n" for name, size in sizes.items())
    leaks = {"making": (0, 32, 32), "using": (32, 0, 32), "keeping": (32, 32, 0)}
    for name, places in {"ref": (32, 32, 32), **leaks}.items():
        project.add(f"crypto_kem/toy/{name}", KEM % places, api, **CLAIM)
    found = by_name(check(project, "model:m4", f"--compiler={M4} -O2"))
    assert found["ref"] == ("passed", "")
    assert "from randombytes(): " in found["making"][1]
    assert all("from the secret key: " in found[name][1] for name in ("using", "keeping"))


BLOCKS = """#include "crypto_hashblocks.h"
int crypto_hashblocks(unsigned char *state, const unsigned char *in, unsigned long long bytes) {
  static volatile char table[256];
  table[state[0]] = 0;
  for (unsigned i = 0; i < (bytes & ~7); i++) state[i % 8] = state[i % 8] * 31 + in[i];
  return bytes % 8;
}"""


def test_the_bytes_that_tell_timed_calls_apart_are_secret_too(project):
    api = "#define CRYPTO_STATEBYTES 8\n#define CRYPTO_BLOCKBYTES 8\n"
    project.add("crypto_hashblocks/toy/ref", BLOCKS, api, **CLAIM)
    assert "from the state" in by_name(check(project, "model:m4", f"--compiler={M4} -O2"))["ref"][1]


@pytest.mark.parametrize("ways", [3, 4])
def test_the_longest_rules_fit(ways):
    """gcc makes these stores of ML-KEM's packing."""
    registers = ", ".join(f"z{number}.b" for number in range(ways))
    assert aarch64.steps_of(f"st{ways}b", f"{{{registers}}}, p0, [x0]").packed()


@pytest.mark.full
def test_decryption_may_branch_on_its_verdict_on_an_emulator_too(project):
    sound = SOURCE.replace(COMPARISON, IN_CONSTANT_TIME)
    for name, source in {"ref": sound, "early": SOURCE.replace(COMPARISON, EARLY_EXIT)}.items():
        add_toy(project, "aead", source=source, name=name, **CLAIM)
    found = by_name(check(project, "model:m4", f"--compiler={M4} -O2"))
    assert found["ref"][0] == "passed" and found["early"][0] == "failed"


HOOKED = """#include <stdint.h>
#ifdef VALGRIND
#include <valgrind/memcheck.h>
#define reveal VALGRIND_MAKE_MEM_DEFINED
#elif !defined(reveal)
#define reveal(data, bytes)
#endif
static volatile uint8_t table[256];
void mix(uint8_t key[4], const uint8_t salt[4]) {
  uint8_t sum = key[0] + salt[0];
  reveal(&sum, 1);
  table[sum] = 1, key[1] ^= salt[1];
}"""
SECTIONS = """[DEFAULT]
sources = mix.c
prototype = void mix(uint8_t key[4], const uint8_t salt[4])
secret = key
[function/mix/ref]
[function/mix/macro]
declassify = reveal
[function/mix/valgrind]
cflags = -DVALGRIND
declassify = VALGRIND_MAKE_MEM_DEFINED
"""


def test_a_projects_own_hook_declassifies(project):
    project.tree.mkdir(exist_ok=True)
    (project.tree / "hashcycles.ini").write_text(SECTIONS)
    (project.tree / "mix.c").write_text(HOOKED)
    found = by_name(check(project, "model:m4", f"--compiler={M4} -O2"))
    assert found["macro"] == found["valgrind"] == ("passed", "")
    assert found["ref"][1].startswith("an address in mix (mix.c:12) depends on a secret from key:")


def bit_manipulations():
    table = (ROOT / "scripts/hashcycles/taint/core/bit_manipulation.c").read_text()
    last = {"TWO_REGISTERS": ", %2", "SHIFT_5": ", 29", "SHIFT_6": ", 37", "ONE_REGISTER": ""}
    rows = re.findall(r'X\("([\w.]+)", (\w+)', table)
    assert len(rows) == 43
    return [f"{name} %0, %1{last[form]}" for name, form in rows]


def of_sve2():
    own = [f"{name} z0.d, z0.d, z1.d, z2.d" for name in ("eor3", "bcax", "bsl")]
    own += [f"xar z0.d, z0.d, z1.d, #{count}" for count in (1, 45, 64)]
    own += [f"mul z0.{lane}, z1.{lane}, z2.{lane}" for lane in "bhs"]
    shifts = ("ssra", "usra", "srsra", "ursra", "sri", "sli")
    own += [f"{name} z0.{lane}, z1.{lane}, #5" for name in shifts for lane in "bhsd"]
    overlaps = [
        f"and x16, %1, #{mask}; and x17, %2, #{mask}; ptrue p1.b, vl16; "
        f"while{order} p0.{lane}, x16, x17; cntp %0, p1, p0.{lane}; madd %0, %0, x16, x17"
        for order in ("wr", "rw")
        for lane, mask in (("b", 31), ("s", 28))
    ]
    return overlaps + [
        f"mov z0.d, %3; mov z1.d, %1; mov z2.d, %2; {text}; fmov %0, d0" for text in own
    ]


@pytest.mark.full
@pytest.mark.parametrize(
    ("board", "line", "emulator", "instructions"),
    [
        ("qemu:riscv64", RISCV, "qemu-riscv64", bit_manipulations),
        ("qemu:armv9", "aarch64-linux-gnu-gcc -march=armv9-a -O1", "qemu-aarch64", of_sve2),
    ],
    ids=["riscv", "sve2"],
)
def test_what_unicorn_lacks_is_done_as_qemu_does_it(project, board, line, emulator, instructions):
    """A wrong sum would end the program."""
    need(line.split()[0], emulator)
    operands = '"=r"(c) : "r"(a), "r"(b), "r"(sum)'
    body = "".join(f'__asm__("{own}" : {operands}); sum = sum * 33 + c;' for own in instructions())
    top = f"""static unsigned long all(void) {{
      unsigned long sum = 0, a = 0, b = 0, c;
      for (int i = 0; i < 99; i++, a = sum * 0x9e3779b97f4a7c15 >> i % 64, b = sum >> 7) {{
        {body} }}
      return sum; }}"""
    source, program = project.folder / "sum.c", project.folder / "sum"
    source.write_text(f'#include <stdio.h>\n{top}\nint main(void) {{ printf("%luUL", all()); }}')
    sh(*line.split(), "-static", source, "-o", program)
    trap = f"if (inlen == 9 && all() != {sh(emulator, program)}) __builtin_trap()"
    project.add("ref", toy(trap, top=top), **CLAIM)
    assert by_name(check(project, board, f"--compiler={line}", status=0)) == {"ref": ("passed", "")}


@pytest.mark.full
def test_our_table_driven_groestl_fails_if_it_claims(project):
    own = ROOT / "crypto_hash/groestl256/table"
    shutil.copytree(own, copy := project.tree / "crypto_hash/groestl256/claims")
    for name in CLAIM:
        (copy / name).touch()
    found = by_name(check(project, "model:m4", f"--compiler={M4} -O2"))
    assert found["claims"][0] == "failed" and found["claims"][1].startswith("an address in ")


@pytest.mark.full
@pytest.mark.one_in(9)
@pytest.mark.parametrize("board", BOARDS)
def test_our_hashes_pass(project, board):
    selectors = "crypto_hash/sha256", "crypto_hash/sha3256"
    words = f"--board={board}", "--quick", "--constant-time", "--out", project.out
    project.do("check", *selectors, *words)
    assert {own["constant_time"] for own in project.records("pair")} >= {"passed"}
