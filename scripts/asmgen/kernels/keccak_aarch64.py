"""Keccak-f[1600] for AArch64, with the state in registers.

In core registers, a rotation is left for a later instruction to apply to its second operand. All
the rounds are written out, so no lane has to come back to any one rotation before the end. Four
states go as two in NEON, and two that take turns in the core registers beside it.
"""

from __future__ import annotations

import functools
from collections.abc import Iterable
from typing import Callable

from codegen.keccak_constants import IOTA, RHO, ROWS

from ..function import Function, Tuning
from ..neon import neon64_for
from ..pointers import ALL_CORE_REGISTERS, Pointer
from ..program import CORE, VECTOR
from ..words import Word, Words

Iota = Callable[[Word], Word]
"""Adds a round's constant to the first lane."""


def _round(
    words: Words, lanes: list[Word], iota: Iota, settle: Callable[[Word, int], Word]
) -> None:
    """`settle` gets each lane after rho, with its place in the row."""

    def xor(a: Word, b: Word) -> Word:
        return words.binary("eor", *((b, a) if a.rotation and not b.rotation else (a, b)))

    parities = [functools.reduce(xor, lanes[x::5]) for x in range(5)]
    # In this order each parity is soon used for the last time.
    for x in (0, 2, 4, 1, 3):
        effect = xor(parities[x - 1], words.rotate(parities[(x + 1) % 5], 63))
        lanes[x::5] = [xor(lane, effect) for lane in lanes[x::5]]
    results = []
    for sources in ROWS:
        row = [words.rotate(lanes[i], 64 - RHO[i]) if i else lanes[i] for i in sources]
        row = [settle(word, x) for x, word in enumerate(row)]
        masks = {x: words.binary("bic", row[(x + 2) % 5], row[(x + 1) % 5]) for x in (3, 4)}
        for x in range(5):
            mask = masks.get(x) or words.binary("bic", row[x + 2], row[x + 1])
            results.append(xor(row[x], mask))
    lanes[:] = iota(results[0]), *results[1:]


def _load(state: Pointer, bank: str, stride: int) -> list[Word]:
    """A column at a time, as theta needs them."""
    loaded = {i: Word(state.load(bank, stride * i)) for i in sorted(range(25), key=lambda i: i % 5)}
    state.forget()
    return [loaded[i] for i in range(25)]


def _scalar_permutation(function: Function, state: Pointer, stride: int, rounds: int) -> None:
    scalar = function.scalar()

    def iota(lane: Word, number: int) -> Word:
        turned = (number << lane.rotation | number >> 64 - lane.rotation) & scalar.mask
        return scalar.binary("eor", lane, Word(scalar.constant(turned).value, lane.rotation))

    def settle(lane: Word, x: int) -> Word:
        return scalar.settled(lane) if x in function.tuning.settled else lane

    lanes = _load(state, CORE, stride)
    for number in IOTA[-rounds:]:
        _round(scalar, lanes, functools.partial(iota, number=number), settle)
    for i, lane in enumerate(lanes):
        state.store(scalar.settled(lane).value, stride * i)


def permute(tuning: Tuning, rounds: int = 24) -> Function:
    function = Function("kernel_permute", "(state)", tuning.with_long_words(), ALL_CORE_REGISTERS)
    _scalar_permutation(function, Pointer(function, 0), 8, rounds)
    return function


def permute_x4(tuning: Tuning, rounds: int = 24) -> Function:
    """Each of two passes does half the rounds of the first two states, and all of one other."""
    contract = "(four states in lane form)"
    function = Function(
        "kernel_permute_lanes", contract, tuning.with_long_words(), ALL_CORE_REGISTERS, passes=2
    )
    neon = neon64_for(function)
    both = Pointer(function, 0)
    function.before.append("add x0, x0, #16")
    single = Pointer(function, 0)

    def iota(lane: Word, numbers: Iterable[int]) -> Word:
        return neon.binary("eor", lane, neon.constants([*zip(*map(neon.in_pool, numbers))] * 2))

    lanes = _load(both, VECTOR, 32)
    for number in range(24 - rounds, 24 - rounds // 2):
        numbers = IOTA[number :: rounds // 2]
        _round(neon, lanes, functools.partial(iota, numbers=numbers), lambda lane, x: lane)
    for i, lane in enumerate(lanes):
        both.store(lane.value, 32 * i)
    in_neon = len(function.program.nodes)
    _scalar_permutation(function, single, 32, rounds)
    function.program.interleave_at(in_neon)

    function.repeat += [f"ldr x0, {both.place}", f"ldr x1, {single.place}", "add x1, x1, #8"]
    function.repeat += [f"str x1, {single.place}", "add x0, x0, #32", "cmp x0, x1", "b.ne 1b"]
    return function
