"""A seeded share of our directories passes on each emulated board, with gcc and with clang."""

import dataclasses

import pytest

from hashcycles.boards.registry import NAMES
from helpers import case, need
from sampling import TAKES_ALL, one_in
from toolchains import BY_NAME, DIRECTORIES, Toolchain, signs_slowly, suits

A64 = BY_NAME["gcc-aarch64"]
WITHOUT_CRYPTO = dataclasses.replace(A64, features=("neon",))
HASWELL = "sse2", "ssse3", "sse4.1", "aes", "avx", "avx2", "bmi1", "bmi2"
ABILITIES = {
    "arm11": BY_NAME["gcc-armv6"],
    "a8": BY_NAME["gcc-armv7"],
    "a53": WITHOUT_CRYPTO,
    "a72": WITHOUT_CRYPTO,
    "a76": A64,
    "armv9": dataclasses.replace(A64, features=BY_NAME["gcc-sha3"].features),
    "x86-64": Toolchain("haswell", "amd64", (), HASWELL),
    "m0": Toolchain("cortex-m0", "armeabi", (), ()),
    **dict.fromkeys(("m4", "m33"), Toolchain("cortex-m", "armeabi", (), ("thumb2",))),
}
BOARDS = [name for name in NAMES if name != "native"]
IN_EVERY_RUN = {"model:m4", *one_in(len(BOARDS), BOARDS)}


def one_for(board, operations):
    abilities = ABILITIES.get(board.partition(":")[2], BY_NAME["big-endian"])
    own = [d for d in DIRECTORIES if d.startswith(operations) and suits(d, abilities)]
    own = [directory for directory in own if not directory.endswith("/ref")]  # It judges anyway.
    own = [directory for directory in own if TAKES_ALL or not signs_slowly(directory)]
    return one_in(len(own), own, lambda directory: board + directory)


def require_passes(project, directories):
    rows = project.rows("--pairs")
    passed = {
        (
            f"{row['operation']}/{row['primitive']}/{row['implementation']}",
            "clang" in row["compiler"],
        )
        for row in rows
        if row["status"] == "ok"
    }
    assert passed == {(own, is_clang) for own in directories for is_clang in (False, True)}, rows


@pytest.mark.one_in(2)
@pytest.mark.parametrize("board", [case(board, quick=board in IN_EVERY_RUN) for board in BOARDS])
def test_a_hash_passes_and_is_timed_at_the_default_lengths(project, board):
    need("clang")
    chosen = one_for(board, "crypto_hash")
    project.do("run", *chosen, f"--board={board}", "--quick", "--no-report", "--out", project.out)
    require_passes(project, chosen)
    assert {row["bytes"] for row in project.rows()} >= set(map(str, range(351)))


@pytest.mark.full
@pytest.mark.one_in(4)
@pytest.mark.parametrize("board", [board for board in BOARDS if board.startswith("qemu:")])
def test_a_signer_passes(project, board):
    need("clang")
    chosen = one_for(board, ("crypto_sign", "crypto_statefulsign"))
    chip = ["--chip=stm32l4r5"] * board.endswith(("m0", "m4"))
    project.do("check", *chosen, f"--board={board}", *chip, "--quick", "--out", project.out)
    require_passes(project, chosen)
