"""Builds the steps that core/steps.c takes for one instruction.

A step has a kind, three slots `to`, `a` and `b`, a small number `turn`, and two words `mask` and
`keep`. The method that adds a step of a kind says what they are to it.
"""

from __future__ import annotations

import struct
from collections.abc import Sequence
from typing import NamedTuple

from .bits import (
    FLAGS_SLOT,
    PUBLIC,
    PUBLIC_SLOT,
    SLOTS,
    TEMPORARY_SLOT,
    Bits,
    Place,
    each,
    in_slot,
    joined,
    ones,
    union,
)
from .leaks import Leak

END, MERGE, CARRY, FILL, ANY, BOTH, SHIFT, SELECT, LOOK_UP = range(9)
POINT, LOAD, STORE, REPORT, GUARD, CALL, ACTIVE = range(9, 16)
SHIFTS = ("lsl", "lsr", "asr", "ror", "uxtw", "sxtw")
SUBTRACTS, HAS_INDEX = 8, 16
STEP = struct.Struct("=5B3x2Q")
KIND, TO, A, B = range(4)
WHOLE = ones(64)

CONDITIONS = ("eq", "ne", "hs", "lo", "mi", "pl", "vs", "vc", "hi", "ls", "ge", "lt", "gt", "le")
N, Z, C, V = (Place(64 * FLAGS_SLOT + bit, 1) for bit in (31, 30, 29, 28))
NZCV = Place(V.start, 4)
_TESTED = (0b0100, 0b0010, 0b1000, 0b0001, 0b0110, 0b1001, 0b1101)


class Index(NamedTuple):
    register: Place
    how: str = "lsl"
    amount: int = 0
    subtracts: bool = False


def _tested_by(condition: str) -> int:
    return _TESTED[CONDITIONS.index(condition) // 2] << 28


class Steps:
    """Writes take effect at the end, so all that a rule reads is as before the instruction.

    Its methods raise ValueError for what cannot be expressed.
    """

    def __init__(self, word_bits: int) -> None:
        self.may_jump = self.uses_memory = False
        self._steps: list[list[int]] = []
        self._writes: dict[int, tuple[Bits, int]] = {}
        self._live = {FLAGS_SLOT: 15 << 28}
        """The bits that a slot may have, if not all."""
        self._word, self._next = ones(word_bits), TEMPORARY_SLOT

    def _add(self, kind: int, to: int, a: int, b: int, turn: int, mask: int, keep: int) -> None:
        self._steps.append([kind, to, a, b, turn, mask, keep & WHOLE])

    def _compute(self, kind: int, a: int, b: int, turn: int, mask: int, keep: int = 0) -> Bits:
        if self._next == SLOTS:
            raise ValueError("too many steps")
        self._add(kind, self._next, a, b, turn, mask, keep)
        self._live[self._next], self._next = mask, self._next + 1
        return Bits([(self._next - 1, 0, mask)])

    def _live_in(self, slot: int) -> int:
        return self._word if slot < FLAGS_SLOT else self._live.get(slot, WHOLE)

    def _turns(self, bits: Bits) -> list[tuple[int, int, int]]:
        """Of up to 64 bits: as few terms as will do, those that need no turn last."""
        masks: dict[tuple[int, int], int] = {}
        for slot, shift, mask in bits.terms:
            masks[slot, shift % 64] = masks.get((slot, shift % 64), 0) | mask
        return sorted(((*key, mask) for key, mask in masks.items()), key=lambda term: -term[1])

    def _slot_of(self, bits: Bits, within: int = WHOLE, is_new: bool = False) -> int:
        """One that equals up to 64 bits within a mask. Only a temporary counts as new."""
        terms = self._turns(bits)
        slot, turn, kept = terms.pop() if terms and not terms[-1][1] else (PUBLIC_SLOT, 0, WHOLE)
        is_whole = not terms and not self._live_in(slot) & within & ~kept
        if is_whole and (slot >= TEMPORARY_SLOT or not is_new):
            return slot
        for number, (other, turn, mask) in enumerate(terms or [(PUBLIC_SLOT, 0, 0)]):
            self._next -= 0 < number < len(terms) - 1  # The partial results share a slot.
            live = mask | kept & self._live_in(slot) * (slot != PUBLIC_SLOT)
            slot, kept = self._compute(MERGE, other, slot, turn, mask, kept).terms[0][0], WHOLE
            self._live[slot] = live
        return slot

    def _two_slots(self, bits: Bits, within: int = WHOLE) -> tuple[int, int]:
        """Their OR equals up to 64 bits within a mask."""
        terms = self._turns(bits)
        return self._slot_of(Bits(terms[:-1]), within), self._slot_of(Bits(terms[-1:]), within)

    def _folded(self, bits: Bits) -> tuple[int, int, int]:
        """Two slots, and the mask within which either has a bit if any of these is set."""
        masks: dict[int, int] = {}
        for slot, shift, mask in bits.terms:
            masks[slot] = masks.get(slot, 0) | (mask >> shift if shift > 0 else mask << -shift)
        within = 0
        for mask in masks.values():
            within |= mask
        return (*self._two_slots(Bits([(s, 0, m) for s, m in masks.items()]), within), within)

    def any(self, bits: Bits, width: int, low: int = 0) -> Bits:
        """Each bit of the result depends on all of them."""
        if not bits.terms:
            return PUBLIC
        a, b, within = self._folded(bits)
        if width > 64:
            return self._compute(ANY, a, b, 0, WHOLE, within).repeated(64, width)
        return self._compute(ANY, a, b, 0, ones(width) << low, within)

    def carried(self, bits: Bits, width: int) -> Bits:
        """Each bit depends on those below it, as in a sum or a product."""
        if not (terms := self._turns(bits & ones(width))):
            return PUBLIC
        slot, turn, mask = terms[0]
        rest = self._slot_of(Bits(terms[1:]), ones(width))
        return self._compute(CARRY, slot, rest, turn, ones(width), mask)

    def extended(self, bits: Bits, own_width: int, width: int, is_signed: bool = True) -> Bits:
        sign = bits & 1 << own_width - 1 if is_signed and own_width < width else PUBLIC
        return bits & ones(own_width) | self.carried(sign, width)

    def filled(self, bits: Bits, lane: int, width: int) -> Bits:
        """Each bit depends on all of its lane."""
        if lane >= min(width, 65):
            return joined((self.any(own, lane) for own in bits.lanes(lane, width)), lane)
        mask, tops = ones(min(width, 64)), each(1 << lane - 1, lane, 64)
        halves = (self._two_slots(own & mask, mask) for own in bits.lanes(64, width))
        return joined((self._compute(FILL, a, b, lane, mask, tops) for a, b in halves), 64)

    def both(self, a: Place, b: Place, inverts_a: bool = False, inverts_b: bool = False) -> Bits:
        """The AND of two registers. With inversions it is also their OR."""
        if PUBLIC_SLOT in (a.slot, b.slot):
            return a.bits | b.bits
        turn, mask = inverts_a + 2 * inverts_b, ones(min(a.width, 64))
        halves = range(-(-a.width // 64))
        return joined((self._compute(BOTH, a.slot + n, b.slot + n, turn, mask) for n in halves), 64)

    def shifted(self, bits: Bits, how: str, amount: int, width: int) -> Bits:
        if how == "asr":
            amount = min(amount, width - 1)
            return self.extended(bits >> amount, width - amount, width)
        if how == "ror":
            return bits.rotated(amount % width, width)
        return {"lsl": bits << amount & ones(width), "lsr": bits >> amount}[how]

    def shifted_by(self, bits: Bits, how: str, amount: Place, most: int, width: int) -> Bits:
        """By a register, of which the bits of `most` count."""
        if amount.slot == PUBLIC_SLOT:
            return self.any(bits, width)
        slot = self._slot_of(bits)
        return self._compute(SHIFT, slot, amount.slot, SHIFTS.index(how), ones(width), most)

    def selected(self, condition: str, first: Bits, second: Bits, mask: int) -> Bits:
        if condition not in CONDITIONS:
            return first & mask
        a, b = self._slot_of(first, mask), self._slot_of(second, mask)
        return self._compute(SELECT, a, b, CONDITIONS.index(condition), mask, _tested_by(condition))

    def looked_up(self, table: Sequence[Place], indices: Place) -> Bits:
        """Bytes, from registers that follow each other."""
        size = sum(own.width for own in table)
        if table[-1].start + table[-1].width != table[0].start + size:
            return self.any(union(own.bits for own in (*table, indices)), indices.width)
        halves = range(indices.slot, indices.slot + indices.width // 64)
        found = (self._compute(LOOK_UP, own, table[0].slot, 0, WHOLE, size // 8) for own in halves)
        return joined(found, 64)

    def predicated(self, predicate: Place, lane: int, active: Bits, inactive: Bits) -> Bits:
        """128 bits, whose lanes a predicate of SVE chooses."""
        result = self.any(predicate.bits, 128)
        for bits, inversion in ((active, 0), (inactive, 1)):
            for half, own in enumerate(bits.lanes(64, 128)):
                if own.terms:
                    fields = self._slot_of(own), predicate.slot, 8 * half + inversion, WHOLE
                    result |= self._compute(ACTIVE, *fields, ones(lane)) << 64 * half
        return result

    def index_bits(self, index: Index) -> Bits:
        own = index.register
        if index.how in SHIFTS[4:]:
            return self.extended(own.bits, 32, 64, index.how == "sxtw") << index.amount & WHOLE
        return self.shifted(own.bits, index.how, index.amount, own.width)

    def point(self, base: Place, offset: int = 0, index: Index | None = None, to: int = 1) -> None:
        """Sets the address of the loads and stores that follow, rounded down `to` a multiple."""
        self.uses_memory, how, register, amount = True, 0, PUBLIC_SLOT, 0
        if index and index.register.slot != PUBLIC_SLOT:
            self.report(Leak.ADDRESS, self.index_bits(index))
            how = SHIFTS.index(index.how) + SUBTRACTS * index.subtracts + HAS_INDEX
            register, amount = index.register.slot, index.amount
        self._add(POINT, how, base.slot, register, amount, -to & WHOLE, offset)

    def load(self, width: int, offset: int = 0) -> Bits:
        parts = ((low // 8, min(64, width - low)) for low in range(0, width, 64))
        none = PUBLIC_SLOT, PUBLIC_SLOT
        return joined(
            (self._compute(LOAD, *none, size // 8, ones(size), offset + at) for at, size in parts),
            64,
        )

    def store(self, bits: Bits, width: int, offset: int = 0) -> None:
        for low in range(0, width, 64):
            size = min(64, width - low)
            slot = self._slot_of(bits.field(low, size), ones(size))
            self._add(STORE, 0, slot, PUBLIC_SLOT, size // 8, 0, offset + low // 8)

    def report(self, leak: Leak, bits: Bits) -> None:
        if bits.terms:
            a, b, within = self._folded(bits)
            self._add(REPORT, 0, a, b, leak, within, 0)

    def jump(self, depends_on: Bits = PUBLIC, is_call: bool = False) -> None:
        self.may_jump = True
        self.report(Leak.BRANCH, depends_on)
        if is_call:
            self._add(CALL, 0, PUBLIC_SLOT, PUBLIC_SLOT, 0, 0, 0)

    @staticmethod
    def flags_of(condition: str) -> Bits:
        is_always = condition not in CONDITIONS
        return PUBLIC if is_always else in_slot(FLAGS_SLOT, 32).bits & _tested_by(condition)

    def write(self, place: Place, bits: Bits) -> None:
        low = place.start % 64
        bits, covered = (bits & ones(place.width)) << low, ones(max(place[1:])) << low
        for slot in range(place.slot, place.slot + -(-covered.bit_length() // 64)):
            if slot != PUBLIC_SLOT:
                earlier, mask = self._writes.get(slot, (PUBLIC, 0))
                self._writes[slot] = earlier | bits & WHOLE, mask | covered & WHOLE
            bits, covered = bits >> 64, covered >> 64

    def write_flags(self, depends_on: Bits) -> None:
        self.write(NZCV, self.any(depends_on, 4, 28) >> 28)

    def write_sign_and_zero(self, result: Bits, width: int) -> None:
        self.write(N, result >> width - 1)
        self.write(Z, self.any(result, 1, 30) >> 30)

    def make_conditional(self, condition: str, leak: Leak | None) -> None:
        """Last of all. If a secret condition is no leak, all that it may write becomes secret."""
        number, tested = CONDITIONS.index(condition), _tested_by(condition)
        self._steps.insert(0, [GUARD, leak or 0, FLAGS_SLOT, PUBLIC_SLOT, number, tested, 0])
        if not leak:
            secret = self.any(self.flags_of(condition), 64)
            for slot, (bits, covered) in self._writes.items():
                self._writes[slot] = bits | secret & covered, covered

    def _is_read_after(self, slot: int, place: int) -> bool:
        return any(
            slot in (step[A], step[B])
            or step[KIND] == LOOK_UP
            or (step[KIND], slot) == (SELECT, FLAGS_SLOT)
            for step in self._steps[place + 1 :]
        )

    def packed(self) -> bytes:
        """A result goes straight to its register, unless a later step reads what was there."""
        results = {}
        for slot, (bits, covered) in self._writes.items():
            kept = Bits([(slot, 0, WHOLE)]) & (self._live_in(slot) & ~covered)
            results[slot] = self._slot_of(bits | kept, is_new=True)
        places = {s[TO]: at for at, s in enumerate(self._steps) if s[TO] >= TEMPORARY_SLOT}
        moved: dict[int, int] = {}
        for slot, result in results.items():
            if result in moved or self._is_read_after(slot, places[result]):
                self._add(MERGE, slot, result, PUBLIC_SLOT, 0, WHOLE, 0)
            else:
                moved[result] = slot
        steps = (
            STEP.pack(kind, moved.get(to, to), moved.get(a, a), moved.get(b, b), *rest)
            for kind, to, a, b, *rest in self._steps
        )
        return b"".join(steps) + bytes(STEP.size)
