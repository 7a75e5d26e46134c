"""Keccak-f[1600] for the ARM11, for library/src/keccak/absorb_assembly.h.

Lanes are bit-interleaved, each in a pair of registers. A row's results take the places of its
inputs, which after four rounds are all back in order. No rotation of rho is ever executed: the
words are stored as they are, and later operands make up for it.
"""

from __future__ import annotations

from dataclasses import dataclass

from codegen.keccak_constants import INTERLEAVED_IOTA, RHO, ROWS, owed_rotations

from ..function import Function, Tuning
from ..pairs import Pair, Pairs
from ..program import CORE, PAIR
from ..syntax import halves, ror
from ..words import Word
from .arm11_frames import from_stack, keep_state_on_stack

STATE, EFFECTS, POINTERS = 0, 200, 240


@dataclass
class Lane:
    pair: Pair
    owed: list[int]
    """For the even bits and the odd ones: a rotation to the right."""
    crossed: int = 0
    """1 if the even bits are in the pair's second half."""

    def word(self, half: int) -> Word:
        return self.pair[half ^ self.crossed]

    def rotated(self, left: int) -> Lane:
        owed = [self.owed[half ^ left % 2] - (left + 1 - half) // 2 for half in (0, 1)]
        return Lane(self.pair, owed, self.crossed ^ left % 2)


def _xor(pairs: Pairs, out: Pair, base: Lane, other: Lane) -> Lane:
    """The result owes what `base` does. `out` is new, or the pair of an uncrossed lane."""
    for half in (0, 1):
        pairs.into(
            out,
            half,
            "eor",
            base.word(half),
            other.word(half),
            last=ror(other.owed[half] - base.owed[half]),
        )
    return Lane(out, base.owed)


def _theta_effects(
    pairs: Pairs, places: list[int], owed: list[list[int]], settles: bool
) -> list[list[int]]:
    """Stores what theta adds to each column, and returns what those owe."""

    def parity(x: int) -> Lane:
        column = sorted(range(x, 25, 5), key=lambda i: sum(bits % 32 != 0 for bits in owed[i]))
        total = Lane(pairs.load("sp", STATE + 8 * places[column[0]]), owed[column[0]])
        for i in column[1:]:
            total = _xor(
                pairs, total.pair, total, Lane(pairs.load("sp", STATE + 8 * places[i]), owed[i])
            )
        for half in (half for half in (0, 1) if settles and total.owed[half] % 32):
            pairs.into(total.pair, half, "mov", total.word(half), last=ror(total.owed[half]))
        return Lane(total.pair, [0, 0]) if settles else total

    # In this order each effect shares a parity with the next, and only three are alive.
    parities, found = {4: parity(4)}, {}
    for x in (0, 2, 4, 1, 3):
        parities[(x + 1) % 5] = parities.get((x + 1) % 5) or parity((x + 1) % 5)
        effect = _xor(pairs, Pair(), parities[(x - 1) % 5], parities[(x + 1) % 5].rotated(1))
        pairs.store(effect.pair, "sp", EFFECTS + 8 * x)
        found[x] = effect.owed
    return [found[x] for x in range(5)]


def _chi(pairs: Pairs, row: list[Lane], x: int) -> Lane:
    a, b, c = (row[(x + i) % 5] for i in range(3))
    in_place = x >= 2 and not a.crossed
    out = a.pair if in_place else Pair()
    masked = [
        pairs.single("bic", c.word(h), b.word(h), last=ror(b.owed[h] - c.owed[h])) for h in (0, 1)
    ]
    for half in (0, 1):
        pairs.into(
            out, half, "eor", a.word(half), masked[half], last=ror(c.owed[half] - a.owed[half])
        )
    return Lane(out, a.owed)


def _next_iota(function: Function) -> Lane:
    pointer = from_stack(function, POINTERS + 4)
    constant = function.program.emit(PAIR, "ldrd {0:even}, {0:odd}, [{1:r}]", pointer)
    advanced = function.program.emit(CORE, "add {0:r}, {1:r}, #8", pointer)
    function.store(Word(advanced), "sp", POINTERS + 4)
    return Lane(Pair(constant), [0, 0])


def permute(tuning: Tuning, rounds: int = 24) -> Function:
    contract = "(state), bit-interleaved, each word owing the rotation in keccak_owed"
    function = Function("kernel_permute", contract, tuning, (12, 14), frame=POINTERS + 16)
    function.pair_registers = range(6)
    function.table = halves(INTERLEAVED_IOTA[-rounds:])
    function.before += [f"str r0, [sp, #{POINTERS}]", f"str ip, [sp, #{POINTERS + 4}]"]
    function.before += [f"add ip, ip, #{8 * rounds}", f"str ip, [sp, #{POINTERS + 8}]"]
    keep_state_on_stack(function, STATE, 50, POINTERS)
    function.repeat += [
        f"ldr r0, [sp, #{POINTERS + 4}]",
        f"ldr r1, [sp, #{POINTERS + 8}]",
        "cmp r0, r1",
        "bne 1b",
    ]
    pairs, places, owed = Pairs(function), list(range(25)), owed_rotations()

    for number in range(4):
        effects = _theta_effects(pairs, places, owed, settles=number == 3)
        new_places, new_owed = [], []
        for y, sources in enumerate(ROWS):
            row = []
            for i in sources:
                lane = Lane(pairs.load("sp", STATE + 8 * places[i]), owed[i])
                effect = Lane(pairs.load("sp", EFFECTS + 8 * (i % 5)), effects[i % 5])
                row.append(_xor(pairs, lane.pair, effect, lane).rotated(RHO[i]))
            by_column = {i % 5: places[i] for i in sources}
            results = {}
            for x in range(5):
                results[x] = _chi(pairs, row, x)
                pairs.store(results[x].pair, "sp", STATE + 8 * by_column[x])
            if y == 0:  # iota, once there are registers for it
                first = Lane(pairs.load("sp", STATE), results[0].owed)
                pairs.store(_xor(pairs, first.pair, first, _next_iota(function)).pair, "sp", STATE)
            new_places += [by_column[x] for x in range(5)]
            new_owed += [[bits % 32 for bits in results[x].owed] for x in range(5)]
        places, owed = new_places, new_owed
    assert places == list(range(25)) and owed == owed_rotations()
    return function
