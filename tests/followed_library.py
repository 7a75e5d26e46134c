"""Builds the library for an emulated board, and follows secrets through its calls."""

from pathlib import Path
from typing import NamedTuple

from hashcycles.model import processors
from hashcycles.support.elf import Elf
from hashcycles.taint.library import provide_follower
from helpers import ROOT, sh
from source_library import Built, build
from stateful_library import SIGNING
from test_library_safety import each_call
from test_verify_only import BARE

ALL, FIRST = (1 << 31) - 1, 1


class Board(NamedTuple):
    compiler: str
    processor: processors.Processor


BOARDS = {
    "m0": Board("arm-none-eabi-gcc -mcpu=cortex-m0 -mthumb", processors.CORTEX_M0),
    "m4": Board("arm-none-eabi-gcc -mcpu=cortex-m4 -mthumb", processors.CORTEX_M4),
    "m33": Board("arm-none-eabi-gcc -mcpu=cortex-m33 -mthumb", processors.CORTEX_M33),
    "arm11": Board("arm-linux-gnueabi-gcc", processors.ARM1176),
    "a8": Board("arm-linux-gnueabihf-gcc", processors.CORTEX_A8),
    "a72": Board("aarch64-linux-gnu-gcc", processors.CORTEX_A72),
    "armv9": Board("aarch64-linux-gnu-gcc", processors.ARM_MAX),
    "riscv64": Board("riscv64-linux-gnu-gcc", processors.RV64),
}
RUNS_ALL_THUMB = processors.Processor("MAX", 0)
"""It runs a Cortex-M's program as one of Linux. The rules are still those of the board's core."""
WRAPPED = "madvise", "open64", "pipe", "fcntl64", "close", "fstat64"


def clang_for(board):
    """On a Cortex-M it borrows gcc's C library."""
    gcc, *flags = board.compiler.split()
    flags += ["-march=armv6"] * (board.processor == processors.ARM1176)
    if board.processor.is_microcontroller:
        root = Path(sh(gcc, "-print-file-name=libc.a").strip()).parents[1]
        flags += f"--sysroot={root}", "-fshort-enums", "-Wno-atomic-alignment"
    return " ".join(["clang", f"--target={gcc.removesuffix('-gcc')}", *flags])


def build_for(board, project, *selection, with_clang=False):
    """gcc links it."""
    is_bare = board.processor.is_microcontroller
    options = BARE if is_bare else ("-DCMAKE_SYSTEM_NAME=Linux", "-DHASHCYCLES_SHARED=OFF")
    options += SIGNING, "-DHASHCYCLES_PROGRAMS=OFF"
    compiler = clang_for(board) if with_clang else board.compiler
    library = build(project, *selection, compiler=compiler, options=options)
    return Built(library.source, library.build, board.compiler)


def link_for(board, library):
    """See followed.c."""
    flags = [f"-Wl,--wrap={name}" for name in WRAPPED]
    if board.processor.is_microcontroller:
        flags = ["-nostartfiles", "--specs=nosys.specs"]
    return each_call(library, "followed.c", f"-iquote{ROOT / 'harness'}", *flags)


class Followed:
    def __init__(self, board, path):
        provide_follower()
        from hashcycles.taint.follower import Follower
        from hashcycles.taint.playing import Job

        program = Elf(path.read_bytes())
        symbols = {own.name: own.address for own in program.symbols() if own.is_defined}
        is_bare = board.processor.is_microcontroller
        self._job = Job(program, symbols, RUNS_ALL_THUMB if is_bare else board.processor, (), -1)
        self._follower = Follower(program.machine, board.processor)
        self._functions = [(s.address & ~1, s.name) for s in program.symbols() if s.is_function]

    def follow(self, family, jobs=ALL, back_ends=ALL):
        """The jobs that have run, and the leaks and obstacles."""
        from hashcycles.taint.playing import RANDOM_BYTES, play

        played = play(self._follower, self._job._replace(words=(family, str(jobs), str(back_ends))))
        faults = [
            f"{leak.name} at `{self._follower.known[places[0]].text}` in {self._names(places)}"
            for leak, places in played.findings
        ]
        if played.obstacle:
            faults.append(f"{played.obstacle} in {self._names([played.obstacle.address])}")
        return [name for name in played.inputs if name != RANDOM_BYTES], faults

    def _names(self, addresses):
        before = ([own for own in self._functions if own[0] <= address] for address in addresses)
        return ", called from ".join(max(own)[1] for own in before if own)
