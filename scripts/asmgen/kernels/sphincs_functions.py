"""The step of a SPHINCS+ chain, for library/src/slh_dsa/chain_assembly.h."""

from __future__ import annotations

from collections.abc import Sequence

from codegen.sha256_constants import K

from ..function import Function, Tuning
from ..neon import neon_for
from ..program import VECTOR
from ..words import Operand, Word
from .sha256 import next_word, rounds, weave

FIXED_WORDS = 5
VARIABLES, SCHEDULE, STEP, SEEDED = 0, 8, 13, 14
"""The vectors of a chain_start."""


def chain_step(tuning: Tuning, n: int) -> Function:
    """The rounds and the terms that the address settles come from memory, and the padding folds."""
    function = Function("kernel_chain_step", f"(nodes of {n} bytes, chain_start)", tuning)
    neon = neon_for(function)
    nodes, start = function.argument(0), function.argument(1)

    def load(pointer: str, index: int) -> Word:
        return function.load(VECTOR, pointer, 16 * index)

    w: list[Operand] = [0] * FIXED_WORDS
    high = load(start, STEP)
    for i in range(n // 4):
        word = load(nodes, i)
        w.append(neon.instruction("usra", high, word, bits=16, in_place=True))
        high = neon.instruction("shl", word, bits=16)
    w.append(neon.add(high, 0x8000))
    w += [*[0] * (15 - len(w)), 8 * (64 + 22 + n)]

    def addends(t: int) -> Sequence[Operand]:
        while len(w) < min(t + 2, 64):
            oldest = len(w) - 16
            first = load(start, SCHEDULE + oldest) if oldest < FIXED_WORDS else w[-16]
            w.append(next_word(neon, first, w[-15], w[-7], w[-2]))
        return K[t], w[t]

    state: list[Operand] = [load(start, VARIABLES + i) for i in range(8)]
    weave(rounds(neon, state, addends, first=FIXED_WORDS))
    for i in reversed(range(n // 4)):
        function.store(neon.word(neon.add(load(start, SEEDED + i), state[i])), nodes, 16 * i)
    return function
