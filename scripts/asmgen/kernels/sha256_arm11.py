"""SHA-256 for the ARM11: the variables in registers, and every rotation merged into an operand."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from codegen.sha256_constants import K

from ..function import Function, Tuning
from ..words import Operand, Word
from .arm11_frames import ALL_BUT_IP, from_stack, keep_state_on_stack, load_at, loop_over_blocks
from .sha256 import sigma, weave
from .sha256_functions import SINGLE, update_state

STATE, ARGUMENTS = 0, 32


def blocks(tuning: Tuning) -> Function:
    function = Function("kernel_blocks", SINGLE, tuning, ALL_BUT_IP, frame=ARGUMENTS + 12)
    scalar, w, k = function.scalar(), list[Operand](), list[Word]()
    loop_over_blocks(function, ARGUMENTS, 64)
    keep_state_on_stack(function, STATE, 8, ARGUMENTS)

    def message() -> Iterator[Word]:
        pointer = from_stack(function, ARGUMENTS + 4)
        return (scalar.swap_bytes(load_at(function, pointer, at)) for at in range(0, 64, 4))

    first = message()

    def addends(t: int) -> Sequence[Operand]:
        """Two words at a time, which share a loaded word and a load of two constants."""
        if t % 2 == 0:
            for _ in range(2):
                if t < 16:
                    w.append(next(first))
                else:
                    older = scalar.add(w[-16], sigma(scalar, 0, w[-15]))
                    w.append(scalar.add(scalar.add(older, sigma(scalar, 1, w[-2])), w[-7]))
            k.extend(scalar.constants(K[t : t + 2]))
        return k[t], w[t]

    weave(update_state(function, scalar, addends, "sp", STATE))
    return function
