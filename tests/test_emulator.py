"""Holds Unicorn, which counts instructions and feeds the models, to QEMU."""

import shlex

import pytest

import random_programs
from hashcycles.boards.registry import opener
from hashcycles.model.rules import CORES
from hashcycles.support.forking import run_module
from helpers import TESTS, case, need, sh

# Board, gcc, and the flags that choose the instruction set.
TARGETS = {
    "thumb2": ("a8", "arm-linux-gnueabihf", "-mcpu=cortex-a8 -mthumb"),
    "cortex-m": ("m4", "arm-none-eabi", "-mcpu=cortex-m4 -mfloat-abi=hard"),
    "armv8-m": ("m33", "arm-none-eabi", "-mcpu=cortex-m33 -mfloat-abi=hard"),
    "neon": ("a8", "arm-linux-gnueabihf", "-mcpu=cortex-a8 -marm -mfpu=neon"),
    "armv6": ("arm11", "arm-linux-gnueabi", "-mcpu=arm1176jzf-s -marm"),
    "thumb1": ("arm11", "arm-linux-gnueabi", "-mcpu=arm1176jzf-s -mthumb"),
    "aarch64": ("a72", "aarch64-linux-gnu", "-mcpu=cortex-a72"),
    "armv8.2": ("a76", "aarch64-linux-gnu", "-mcpu=cortex-a76"),
    "armv9": ("armv9", "aarch64-linux-gnu", "-march=armv8.5-a+sve2"),
    "s390x": ("s390x", "s390x-linux-gnu", "-march=z13"),
}
# A short call, work that nobody counts, a call too long for the exact mode, and a short one again.
CALLS = ["c3", "u600", "c40", "c4000", "c3"]


def build(folder, runner, target, seed):
    _, triple, flags = TARGETS[target]
    gcc, source = [f"{triple}-gcc", *shlex.split(flags)], folder / "work.c"
    source.write_text(random_programs.program(seed))
    clang = ["clang", f"--target={triple}", *gcc[1:], "-ffreestanding", "-fshort-enums"]
    clang += [word for words in runner.compilers() for word in words if "--sysroot" in word][:1]
    level = ("-O2", "-O3", "-Os")[seed % 3]
    sh(*(clang if seed % 2 else gcc), level, "-c", source, "-o", folder / "work.o")
    rest = TESTS / "c" / "emulated.c", runner.platform.source, *runner.link_flags
    sh(
        *gcc,
        *["-marm"] * (target == "thumb1"),
        "-O1",
        folder / "work.o",
        *rest,
        "-o",
        folder / "job",
    )
    return folder / "job"


def said(finished):
    """The results, and the instructions of each counted call."""
    assert finished.ok and finished.output.endswith("done\n"), finished
    assert not finished.errors
    lines = [line.split() for line in finished.output.splitlines()]
    results = [words[1] for words in lines if words[0] == "result"]
    return results, [int(words[2]) for words in lines if words[0] == "count"]


@pytest.mark.parametrize(
    "target, seed",
    [
        case(target, seed, quick=seed == place % 2 or (target, seed) == ("cortex-m", 0))
        for place, target in enumerate(TARGETS)
        for seed in range(6)
    ],
)
@pytest.mark.one_in(3, of_each="target")
def test_each_mode_runs_and_counts_a_random_program_as_qemu_does(tmp_path, target, seed):
    name, triple, _ = TARGETS[target]
    need(f"{triple}-gcc", "clang")
    runner = opener(f"qemu:{name}", None)()
    program = build(tmp_path, runner, target, seed)
    runner.prepare_clock()
    if name in ("m4", "m33"):  # QEMU has no log of a whole machine that tells the calls apart.
        results, _ = said(runner.execute(program, CALLS, 300))
        counts, count = None, runner.execute_counted
    else:
        results, counts = said(runner.count_from_log(program, CALLS, 300))
        count = runner.count_on_unicorn
    assert len(set(results)) == len(CALLS)

    on_unicorn = said(count(program, CALLS, 300))
    assert on_unicorn == (results, counts or on_unicorn[1])
    assert on_unicorn[1][2] > 2_200_000, "the long call must leave the exact mode"
    if name in CORES:
        assert (
            said(run_module("model.job", [name, "", "count", str(program), *CALLS], 300))
            == on_unicorn
        )
