"""--constant-time on an x86-64 machine, where the tracer compares runs with other secrets."""

import re
from pathlib import Path

import pytest

from hashcycles.check.constant_time.traces import Traces
from helpers import GCC, case, need, toy
from planted_leaks import CLAIM, LEAKS, plant, require_all_found

pytestmark = pytest.mark.skipif(not Traces.RUNS_HERE, reason="the tracer needs x86-64 Linux")


def cpu_has(flag):
    return flag in Path("/proc/cpuinfo").read_text().split()


@pytest.mark.parametrize(
    "lines", [case(GCC, quick=True), case((), quick=False)], ids=["one-line", "default-lines"]
)
def test_each_planted_leak_is_found_and_its_twin_passes(project, lines):
    need("valgrind")
    whole = (LEAKS / "x86_64.S").read_text()
    assembly = re.sub(
        r"(?s)#ifdef HAS_(\w+)(.*?)#endif", lambda own: own[2] * cpu_has(own[1]), whole
    )
    plant(project, assembly, "native")
    project.do(*project.own("check"), *lines, "--constant-time", status=1)
    require_all_found(project, assembly)


HIDDEN = """#include <stdint.h>
static volatile uint8_t table[256], kept;
void f(uint8_t out[64], const uint8_t key[64], const uint8_t tag[64]) {
  uint8_t differs = 0;
  for (int i = 0; i < 64; i++) differs |= out[i] = key[i] ^ tag[i];
  volatile uint32_t is_equal = (differs - 1u) >> 31;
  FAULT;
#ifdef __AVX512F__
  __asm__ volatile("vpxord %%zmm0, %%zmm0, %%zmm0" ::: "xmm0");
#endif
}"""


def check_hidden(project, line, **faults):
    need("valgrind")
    ini = "[DEFAULT]\nsources = f.c\nsecret = key, out\nprototype = " + HIDDEN.splitlines()[2][:-2]
    ini += "".join(f"\n[function/f/{n}]\ncflags = '-DFAULT={text}'" for n, text in faults.items())
    project.tree.mkdir(exist_ok=True)
    (project.tree / "hashcycles.ini").write_text(ini), (project.tree / "f.c").write_text(HIDDEN)
    project.do(*project.own("check"), f"--compiler={line}", "--constant-time", status=1)
    return {name: row["constant_time_note"] for name, row in project.verdicts().items()}


def test_valgrind_finds_a_secret_kept_from_an_earlier_call_and_names_its_place(project):
    (note,) = check_hidden(project, "gcc -O2", ref="table[kept] = 1, kept = key[0]").values()
    assert note.startswith("an address in f (f.c:7) depends on a secret from key: `movb $0x1,")


def test_a_branch_on_a_rare_value_is_found_beside_avx512(project):
    """A leak that only the build without AVX-512 has is none of this pair's."""
    if not cpu_has("avx512f"):
        pytest.skip("this CPU lacks AVX-512")
    branch = "if (is_equal) kept = 1"
    elsewhere = f"if (__BIGGEST_ALIGNMENT__ < 64) {branch}"
    notes = check_hidden(project, "gcc -O2 -mavx512f", ref=elsewhere, branch=branch)
    assert notes["branch"].startswith("a branch in f (f.c:7) depends on a secret from key: `j")
    assert not notes["ref"]


def test_what_cannot_be_followed_is_never_passed(project):
    """Valgrind stops at the instruction that reads the processor's number."""
    need("valgrind")
    if not cpu_has("rdpid"):
        pytest.skip("this CPU lacks rdpid")
    unknown = '__asm__ volatile("rdpid %%rax" ::: "rax");'
    obstacles = {
        "enter": ('__asm__("sub $128, %rsp; enter $0, $0; leave; add $128, %rsp")', "`enter"),
        "clock": ("if (__builtin_ia32_rdtsc() == 1) usleep(0)", "differ with equal secrets"),
    }
    for name, (source, _) in obstacles.items():
        project.add(name, toy(unknown + source), **CLAIM)
    project.do(*project.own("check"), *GCC, "--constant-time", status=1)
    for name, row in project.verdicts().items():
        assert row["constant_time"] == "claimed" and obstacles[name][1] in row["constant_time_note"]
