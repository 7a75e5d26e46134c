"""The model: boards, and ./do time."""

import re

import pytest

from hashcycles.model.extras import provide_extras
from hashcycles.model.rules import CORES
from helpers import ROOT, case, need, sh, toy
from test_model_rules import COMPILERS
from test_operations import add_toy


@pytest.fixture(autouse=True)
def wheels():
    need("qemu-arm", *(compiler[0] for compiler in COMPILERS.values()))
    provide_extras()


def figures(project):
    return {
        (row["board"], int(row["bytes"])): row
        for row in project.rows()
        if row["function"] == "hash"
    }


@pytest.mark.parametrize("core", [case(core, quick=core == "a72") for core in COMPILERS])
def test_figures_are_labelled_repeatable_and_count_what_qemu_counts(project, core):
    thumb = " -mthumb" if core == "a8" else ""
    line = " ".join(COMPILERS[core]) + f" -O2{thumb}"
    call = ("run", "crypto_hash/sha256/opt32", "--compiler", line, "--out", project.out)
    said = project.do(
        *call, f"--board=model:{core}", f"--board=qemu:{core}", "--lengths=0-70"
    ).stdout
    band = CORES[core].error_band
    assert f"clock: modelled ({core}-model, no hardware; error band {band})" in said
    assert "Modelled cycles per byte, by message length, with instructions" in said
    pictures = sorted(project.out.glob("plots/*modelled*.svg"))
    assert {"across", "crypto"} <= {picture.name.partition("-")[0] for picture in pictures}
    for picture in pictures:
        words = " ".join(re.findall(r">([^<>]*)</text>", picture.read_text()))
        assert band in words and "no hardware" in words, picture

    rows = figures(project)
    modelled = {length: row for (board, length), row in rows.items() if board == f"model-{core}"}
    assert {(r["clock"], r["samples"], r["error_band"]) for r in modelled.values()} == {
        ("modelled", "1", band)
    }
    assert float(modelled[56]["median"]) > 1.7 * float(modelled[55]["median"])
    # At other lengths memcpy is called, and the C library chooses one for each emulator.
    for length in (0, 64, 1536):
        assert int(modelled[length]["instructions"]) == float(
            rows[f"qemu-{core}", length]["median"]
        )

    project.do(*call, f"--board=model:{core}", "--lengths=56,4000", "--fresh", "--no-report")
    assert figures(project)[f"model-{core}", 56] == modelled[56]


@pytest.mark.parametrize("core", [case(core, quick=core == "a72") for core in COMPILERS])
def test_an_aead_is_explained_in_one_screen_and_its_other_calls_on_request(project, core):
    add_toy(project, "aead")
    line = " ".join(COMPILERS[core]) + " -O2"
    call = (*project.own(), "--compiler", line, f"--board=model:{core}", "--lengths=8", "--explain")
    lines = project.do(*call).stdout.splitlines()
    assert len(lines) <= 40 and max(map(len, lines)) <= 100
    assert lines[0].startswith("encrypt of 8+8 bytes") and "8 other calls" in lines[-1]
    titles = re.findall(r"(?m)^\w+ of \S+ bytes on", project.do(*call, "--verbose").stdout)
    assert len(titles) == len(set(titles)) == 9


def test_explain_accounts_for_the_cycles(project):
    chain = 'unsigned x = 3; __asm__ volatile(".rept 100; mul %0, %0, %0; .endr" : "+r"(x))'
    project.add("ref", toy(chain))
    line = " ".join(COMPILERS["a8"]) + " -O2"
    call = (*project.own(), "--compiler", line, "--board=model:a8", "--lengths=8", "--explain")
    brief, said = (project.do(*call, *more).stdout for more in ([], ["--verbose"]))
    cycles = int(float(figures(project)["model-a8", 8]["median"]))
    assert brief.startswith("hash of 8 bytes") and f"{cycles} modelled cycles for" in brief
    assert len(brief.splitlines()) <= 40 and max(map(len, brief.splitlines())) <= 100
    assert re.search(r"\+0x\w+ +mul (\w+), \1, \1 +operand \1", brief)
    assert f"{cycles} modelled cycles for" in said
    assert re.search(r"issue bound: \d+ cycles, set by issue", said)
    assert int(re.search(r"^operand +(\d+)", said, re.MULTILINE)[1]) >= 99 * 4
    assert re.search(r"\+0x\w+ +mul (\w+), \1, \1 +operand \1", said)
    by_function = re.search(r"^function .*\n.*\n((?:.+\n)+)", said, re.MULTILINE)[1]
    assert sum(int(row.split()[1]) for row in by_function.splitlines()) == pytest.approx(
        cycles, abs=2
    )
    assert "--explain is for one" in project.do("run", "sha256", "--explain", status=2).stderr


def test_wrong_code_and_unknown_instructions_get_no_figure(project):
    project.add("ref", toy())
    project.add("wrong", toy("sum[0] = 1"))
    project.add("floats", toy('__asm__ volatile("frsqrte d0, d0" ::: "d0")'))
    project.do(*project.own(), "--quick", "--board=model:a72", "--lengths=8", status=1)
    found = project.verdicts()
    assert found["wrong"]["status"] == "wrong"
    assert "no rule for `frsqrte d0, d0`" in found["floats"]["reason"]
    assert found["floats"]["status"] == "skipped"
    assert {row["implementation"] for row in project.rows()} == {"ref"}


@pytest.mark.full
def test_aligned_lets_such_code_through_and_marks_its_rows(project):
    project.add(
        "ref", toy('if (inlen > 7) __asm__ volatile("ldm %0, {r2, r3}" :: "r"(in) : "r2", "r3")')
    )
    call = (
        *project.own(),
        "--compiler",
        "arm-linux-gnueabi-gcc -O2",
        "--board=model:arm11",
        "--lengths=8",
    )
    assert "Bus error" in project.do(*call, status=1).stdout
    assert "aligned buffers only" in project.do(*call, "--aligned").stdout
    assert {row["warnings"].split("; ")[-1] for row in project.rows()} == {
        "checked with aligned buffers only"
    }


# Work of several kinds, in phases that each begin long after the first exact window.
LONG_JOB = """
#include <stdlib.h>
#include "library/src/sha256/compress_opt32.h"
#include "library/src/sha256/scalar_hash.h"
static uint8_t text[70000];
static int ascending(const void *a, const void *b) { return memcmp(a, b, 8); }
__attribute__((noinline)) void job(void) {
  for (int i = 0; i < 3000; i++) sha256(text + 16 * i, text + i, i % 150);
  for (int i = 0; i < 20; i++) sha256(text, text, sizeof text);
  for (int i = 0; i < 400; i++) qsort(text + 100 * i, 60, 8, ascending);
}
int main(void) { job(); return 0; }
"""


@pytest.mark.full
@pytest.mark.parametrize("core", COMPILERS)
@pytest.mark.one_in(5)
def test_the_fast_mode_is_chosen_for_a_long_call_and_agrees_with_the_exact_one(project, core):
    mode = ["-mthumb"] if core == "a8" else []
    program = project.folder / "job"
    sh(
        *COMPILERS[core],
        *mode,
        "-O2",
        "-static",
        f"-I{ROOT}",
        "-xc",
        "-",
        "-o",
        program,
        input=LONG_JOB,
    )
    call = ("time", program, "job", f"--board=model:{core}")
    fast, again, exact = (
        project.do(*call, *more).stdout.split()[-3:] for more in ([], [], ["--exact"])
    )
    assert (fast[2], exact[2]) == ("fast", "exact")
    assert fast == again
    assert int(fast[0]) == pytest.approx(int(exact[0]), rel=0.005)
    assert int(fast[1]) == pytest.approx(int(exact[1]), rel=1e-5)


# Loops that repeat, with all that must keep a run from being replayed.
SHORT_JOB = """
#include <arm_neon.h>
#include <stdlib.h>
#include <string.h>
static volatile unsigned table[20000], luck;
static unsigned words[400];
static int ascending(const void *a, const void *b) { return memcmp(a, b, 4); }
__attribute__((noinline)) void job(void) {
  for (unsigned i = 0; i < 3000; i++) {
    luck = luck * 1664525 + 1013904223;
    for (unsigned k = luck >> 26; k; k--) table[k] += k & 2 ? table[k + 1] : k * i;
    words[i % 400] ^= table[luck % 20000] + luck;
    if (luck & 256) vst1q_u32(words, vmulq_n_u32(vld1q_u32(words + 8), i));
    for (unsigned k = luck >> 8 & 7; k; k--) luck += ((volatile unsigned *)words)[k];
  }
  qsort(words, 200, 4, ascending);
}
int main(void) { job(), job(); return 0; }
"""


@pytest.mark.parametrize("mode", ["-marm", case("-mthumb", quick=False)])
def test_replayed_runs_cost_exactly_what_stepped_ones_do(project, mode):
    program = project.folder / "job"
    flags = mode, "-mfpu=neon", "-O2", "-static"
    sh(*COMPILERS["a8"], *flags, "-xc", "-", "-o", program, input=SHORT_JOB)
    call = ("time", program, "job", "--board=model:a8")
    replayed, stepped = (project.do(*call, *more).stdout for more in ([], ["--exact"]))
    assert replayed == stepped and replayed.split()[-1] == "exact"


def test_time_refuses_what_it_cannot_run_and_says_why(project):
    source = "int f(void) { return 0; } int main(int n, char **v) { return n > 1 ? *(int *)8 : 0; }"
    for name, flags in (("static", ["-static"]), ("dynamic", []), ("stripped", ["-static", "-s"])):
        sh(*COMPILERS["a72"], *flags, "-xc", "-", "-o", project.folder / name, input=source)
    (project.folder / "cut").write_bytes((project.folder / "static").read_bytes()[:5000])
    for arguments, status, advice in [
        (["dynamic", "main"], 2, "-static"),
        (["stripped", "main"], 2, "Do not strip"),
        (["cut", "main"], 2, "no whole ELF"),
        (["static", "mein"], 2, "Did you mean main?"),
        (["static", "environ"], 2, "has no function environ"),
        (["static", "main", "--board=model:a8"], 2, "not for 32-bit ARM"),
        (["static", "main", "--set=queue_entries=999"], 2, "from 1 to 64"),
        (["static", "main", "--set=queue_entry=9"], 2, "Did you mean queue_entries?"),
        (["static", "f"], 1, "no call of f returned"),
        (["static", "main", "crash"], 1, "the program crashed"),
    ]:
        assert advice in project.do("time", "--board=model:a72", *arguments, status=status).stderr


COPIES = """
#include <string.h>
char to[65536], from[65536];
volatile size_t bytes = sizeof to;
int (*volatile next)(int);
__attribute__((noinline)) int through(int n) { return 3 * next(n); }
int descend(int n) { return n ? through(n - 1) + 1 : 0; }
int main(void) {
  for (int i = 0; i < 3; i++) memcpy(to, from, bytes);
  return next = descend, through(100) == 7;
}
"""


def calls_in(output):
    """The cycles and the instructions of each."""
    return [tuple(map(int, row)) for row in re.findall(r"(?m)^\d+ (\d+) (\d+) exact", output)]


@pytest.mark.parametrize("core", ["a72", "a8"])
def test_time_follows_a_resolver_and_a_recursion_to_their_ends(project, core):
    flags = "-static", "-O1", "-fno-builtin", "-xc", "-", "-o", project.folder / "copies"
    sh(*COMPILERS[core], *flags, input=COPIES)
    call = "time", "copies", f"--board=model:{core}"
    said = project.do(*call, "memcpy").stdout
    assert "memcpy, which is __memcpy_" in said
    assert [instructions > 65536 / 32 for _, instructions in calls_in(said)[-4:]].count(True) == 3
    ((_, instructions),) = calls_in(project.do(*call, "descend").stdout)
    assert instructions > 100 * 10


def test_time_gives_each_board_its_own_figures(project):
    sh(*COMPILERS["a72"], "-static", "-xc", "-", "-o", project.folder / "copies", input=COPIES)
    call, boards = ("time", "copies", "descend"), ("--board=model:a72", "--board=model:a53")
    first, second = (project.do(*call, board).stdout for board in boards)
    assert calls_in(first) != calls_in(second)
    assert project.do(*call, *boards).stdout == first + second
    assert "takes one --board" in project.do("papers", *boards, status=2).stderr


def test_a_fault_of_the_counting_emulator_is_not_the_pairs(project):
    """Unicorn stands on no kernel, so there alone getppid() fails."""
    project.add("ref", toy())
    top = "int lost; __attribute__((constructor)) void look(void) { lost = getppid() < 0; }"
    project.add("crashes", toy("if (lost) *(volatile int *)8 = 0", top=top))
    project.add("differs", toy("sum[0] = lost", top=top))
    call = *project.own(), "--compiler=aarch64-linux-gnu-gcc -O2", "--lengths=8"
    said = project.do(*call, "--board=model:a72").stderr
    assert said.count("the emulator that counts has failed") == 2
    assert {row["status"] for row in project.rows("--pairs")} == {"ok", "skipped"}
    assert {row["implementation"] for row in project.rows()} == {"ref"}


LONG_SET_UP = """
static volatile unsigned rounds = %d, state = 1;
__attribute__((constructor)) static void set_up(void) {
  for (unsigned i = 0; i < rounds; i++) state = state & 1 ? 3 * state + 1 : state / 2 + i;
}
"""


@pytest.mark.full
@pytest.mark.parametrize("core", ["a8", "a72"])
def test_long_work_before_a_call_does_not_change_its_figure(project, core):
    for name, rounds in (("brisk", 1), ("tardy", 1_000_000)):
        project.add(name, toy(top=LONG_SET_UP % rounds))
    line = " ".join(COMPILERS[core]) + " -O2" + " -mthumb" * (core == "a8")
    project.do(*project.own(), "--compiler", line, f"--board=model:{core}", "--lengths=64")
    brisk, tardy = (row for row in project.rows() if row["bytes"] == "64")
    assert brisk["implementation"] != tardy["implementation"]
    assert (brisk["median"], brisk["instructions"]) == (tardy["median"], tardy["instructions"])


@pytest.mark.full
def test_quick_spares_an_emulator_the_curve_of_a_very_slow_pair(project):
    project.add("ref", toy())
    project.add("slow", toy("if (inlen == 1536) for (volatile int i = 0; i < 3000000; i++) {}"))
    call = *project.own(), "--compiler=aarch64-linux-gnu-gcc -O2", "--board=qemu:a72", "--quick"

    def measured_at(length):
        return {row["implementation"] for row in project.rows() if row["bytes"] == str(length)}

    said = project.do(*call).stderr
    assert "toy/slow is so slow" in said and "toy/ref is so slow" not in said
    assert (measured_at(4096), measured_at(100)) == ({"ref", "slow"}, {"ref"})
    project.do(*call, "--lengths=0-100")
    assert measured_at(100) == {"ref", "slow"}
