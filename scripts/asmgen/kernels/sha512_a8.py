"""SHA-512 for the Cortex-A8: the rounds in halves of NEON vectors, and the schedule two words at a
time. The schedule lives on the stack, whose loads and stores run beside the arithmetic."""

from __future__ import annotations

from collections.abc import Sequence

from codegen.sha512_constants import K

from ..function import Function, Tuning
from ..halves import Halves
from ..syntax import halves
from ..words import Operand
from .sha256 import rounds, sigma, weave
from .sha256_functions import SINGLE

WORDS, SUMS, RING = 0, 256, 32


def blocks(tuning: Tuning) -> Function:
    function = Function("kernel_blocks", SINGLE, tuning, frame=SUMS + 8 * RING)
    neon = Halves(function.program)
    load = neon.load
    function.repeat += ["subs r2, r2, #1", "bne 1b"]

    def places(area: int, t: int) -> tuple[int, int]:
        return area + 8 * (t % RING), area + 8 * ((t + 1) % RING)

    def make_pair(t: int) -> None:
        if t < 16:
            pair: Operand = neon.swap_bytes(neon.load_bytes("r1", 0))
        else:
            pair = sigma(neon, 0, load("sp", *places(WORDS, t - 15)))
            pair = neon.add(pair, load("sp", *places(WORDS, t - 16)))
            pair = neon.add(pair, load("sp", *places(WORDS, t - 7)))
            pair = neon.add(pair, sigma(neon, 1, load("sp", *places(WORDS, t - 2))))
        neon.store(neon.word(pair), "sp", *places(WORDS, t))
        constants = neon.constants(halves(K[t : t + 2]))
        neon.store(neon.word(neon.add(pair, constants)), "sp", *places(SUMS, t))

    def addends(t: int) -> Sequence[Operand]:
        for ahead in (0, 2, 4) if t == 0 else (t + 5,) if t % 2 and t + 5 < 80 else ():
            make_pair(ahead)
        return [load("sp", places(SUMS, t)[0])]

    state: list[Operand] = [load("r0", 8 * i) for i in range(8)]
    weave(rounds(neon, state, addends))
    for i in reversed(range(8)):
        neon.store(neon.word(neon.add(load("r0", 8 * i), state[i])), "r0", 8 * i)
    return function
