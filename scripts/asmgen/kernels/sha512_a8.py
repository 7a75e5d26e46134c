"""SHA-512 for the Cortex-A8: the rounds in halves of NEON vectors, and the schedule two words at a
time. The schedule lives on the stack, whose loads and stores run beside the arithmetic."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from codegen.sha512_constants import K

from ..function import Function, Tuning
from ..neon import Neon32
from ..program import VECTOR
from ..words import Operand, Word
from .sha256 import rounds
from .sha256_functions import SINGLE

WORDS, SUMS, RING = 0, 256, 32
SIGMAS = ((28, 34, 39), (14, 18, 41))


def blocks(tuning: Tuning) -> Function:
    function = Function("kernel_blocks", SINGLE, tuning, frame=SUMS + 8 * RING)
    neon, program = Neon32(function.program, bits=64), function.program
    function.repeat += ["subs r2, r2, #1", "bne 1b"]

    def load(base: str, *offsets: int) -> Word:
        value = program.emit(
            VECTOR, f"vldr {{0:lo}}, [{base}, #{offsets[0]}]", reads=f"{base}+{offsets[0]}"
        )
        for at in offsets[1:]:
            value = program.emit(
                VECTOR,
                f"vldr {{0:hi}}, [{base}, #{at}]",
                value,
                in_place=True,
                reads=f"{base}+{at}",
            )
        return Word(value, view="q" if offsets[1:] else "lo")

    def store(word: Operand, base: str, *offsets: int) -> None:
        for view, at in zip(("lo", "hi"), offsets):
            program.store(
                f"vstr {{0:{view}}}, [{base}, #{at}]", neon.word(word).value, f"{base}+{at}"
            )

    def places(area: int, t: int) -> tuple[int, int]:
        return area + 8 * (t % RING), area + 8 * ((t + 1) % RING)

    def make_pair(t: int) -> None:
        if t < 16:
            pair: Operand = neon.swap_bytes(neon.load_bytes("r1", 0, hint=""))
        else:
            pair = neon.mix(load("sp", *places(WORDS, t - 15)), 1, 8, shift=7)
            pair = neon.add(pair, load("sp", *places(WORDS, t - 16)))
            pair = neon.add(pair, load("sp", *places(WORDS, t - 7)))
            pair = neon.add(pair, neon.mix(load("sp", *places(WORDS, t - 2)), 19, 61, shift=6))
        store(pair, "sp", *places(WORDS, t))
        constants = neon.constants(
            [k >> shift & 0xFFFFFFFF for k in K[t : t + 2] for shift in (0, 32)]
        )
        store(neon.add(pair, constants), "sp", *places(SUMS, t))

    def addends(t: int) -> Sequence[Operand]:
        for ahead in (0, 2, 4) if t == 0 else (t + 5,) if t % 2 and t + 5 < 80 else ():
            make_pair(ahead)
        return [load("sp", places(SUMS, t)[0])]

    state: list[Operand] = [load("r0", 8 * i) for i in range(8)]
    for _ in rounds(neon, state, addends, count=80, sigmas=SIGMAS):
        pass
    for i in reversed(range(8)):
        store(neon.add(load("r0", 8 * i), replace(neon.word(state[i]), view="lo")), "r0", 8 * i)
    return function
