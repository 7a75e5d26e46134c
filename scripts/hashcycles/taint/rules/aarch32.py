"""A32 and Thumb, with the DSP extension."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ...model.isa.instruction import UnknownInstruction, immediate, split_operands
from ..bits import FLAGS_SLOT, GE_SLOT, PUBLIC, Bits, Place, in_slot, joined, ones, union
from ..leaks import Leak
from ..steps import NZCV, C, Steps
from . import neon32, vectors
from .conditions import Work, hides_condition
from .operands32 import PC, REGISTERS, SP, listed, point, register

GE = in_slot(GE_SLOT, 32)
"""Each of the four flags has the bits of its byte."""
SATURATED = Place(64 * GE_SLOT + 32, 1)

_ALU = re.compile(
    "(mov|mvn|and|orr|eor|bic|orn|add|sub|rsb|adc|sbc|rsc|lsl|lsr|asr|ror|rrx|mul|mla|mls)(s|w|)"
    "|(tst|teq|cmp|cmn)"
)
_COMPARISONS = {"tst": "and", "teq": "eor", "cmp": "sub", "cmn": "add"}
_SHIFTS = ("lsl", "lsr", "asr", "ror", "rrx")
_SINGLE = re.compile("(ld|st)(?:r|a|l)(ex)?(sb|sh|b|h|d|)t?")
_MULTIPLE = re.compile("(ld|st)m(|ia|ib|da|db)")
_EXTENSION = re.compile("([su])xt(a?)(b16|b|h)")
_PARALLEL = re.compile("(s|u|q|uq|sh|uh)(add8|sub8|add16|sub16|asx|sax)")
_HALVES = re.compile("sm(?:ul|la)([bt])([bt])")
_WHOLLY_MIXED = re.compile(
    "(sm(ul|la)w[bt]|smu[as]dx?|sml[as]dx?|smm(ul|la|ls)r?|usada?8|qd?(add|sub)|[su]sat(16)?)"
)
_MAY_SATURATE = re.compile("sml[as]|smuad|[su]sat|qd?(add|sub)$")
_LONG_PRODUCT = re.compile("([su]m(ull|lal))(s?)|umaal|smlal[bt][bt]|sml[as]ldx?")
_WITHOUT_EFFECT = re.compile("nop|it[te]*|dmb|dsb|isb|clrex|yield|sev|csdb|hint")
_BARRIER_OF_ARMV6 = re.compile(r"mcr p15 #0 \w+ c7 (c10 #[45]|c5 #4)")
_REVERSALS = {"rev": (8, 32), "rev16": (8, 16), "rbit": (1, 32)}


def _is_shifted(operand: str) -> bool:
    """Of a constant: whether it is more than a byte, or a byte repeated."""
    value = immediate(operand) & ones(32) if operand.startswith("#") else 0
    return value > 255 and value >> 16 != value & 0xFFFF


class _Rules:
    def __init__(self, is_microcontroller: bool) -> None:
        self.steps, self.work = Steps(32), Work.PLAIN
        self._is_microcontroller = is_microcontroller

    def _write(self, name: str, bits: Bits) -> None:
        if name == PC:
            self.steps.jump(bits)
        self.steps.write(register(name), bits)

    def _sources(self, operands: Sequence[str]) -> Bits:
        words = (word for own in operands for word in own.split())
        return union(register(word).bits for word in words if word in REGISTERS)

    def _shifted(self, operands: Sequence[str]) -> tuple[Bits, Bits]:
        """The last operand, with the shift that may follow it, and the carry out of that."""
        steps = self.steps
        if operands[0].startswith("#"):
            return PUBLIC, C.bits
        bits = register(operands[0]).bits
        if not operands[1:]:
            return bits, C.bits
        how, _, amount = operands[1].partition(" ")
        if how == "rrx":
            return bits >> 1 | C.bits << 31, bits & 1
        if amount in REGISTERS:
            own = register(amount)
            carry = steps.any(bits | own.bits & 255 | C.bits, 1)
            return steps.shifted_by(bits, how, own, 255, 32), carry
        count = immediate(amount)
        carry = bits.field(32 - count if how == "lsl" else count - 1, 1) if count else C.bits
        return steps.shifted(bits, how, count, 32), carry

    def _logical(self, name: str, first: str, rest: Sequence[str], second: Bits) -> Bits:
        if rest[0].startswith("#"):
            value, turn = immediate(rest[0]) & ones(32), immediate(rest[1]) if rest[1:] else 0
            value = value >> turn | value << 32 - turn
            kept = {"and": value, "orn": value, "bic": ~value, "orr": ~value}.get(name, -1)
            return register(first).bits & kept
        if rest[1:]:
            return register(first).bits | second
        return vectors.bitwise(self.steps, name, register(first), register(rest[0]))

    def _alu(self, name: str, sets_flags: bool, operands: list[str]) -> None:
        steps, to = self.steps, "" if name in _COMPARISONS else operands[0]
        if name in ("mul", "mla", "mls"):
            self.work, factors = Work.DSP, operands[-2:] if name == "mul" else operands[1:]
            self._write(to, result := steps.carried(self._sources(factors), 32))
            if sets_flags:
                steps.write_sign_and_zero(result, 32)
            return
        if operands[-1].startswith(_SHIFTS) or (name != "mov" and _is_shifted(operands[-1])):
            self.work = Work.SHIFTED
        if name in _SHIFTS:
            shifted = operands[-1:] if name == "rrx" else operands[-2:]
            name, operands = "mov", [to, shifted[0], " ".join([name, *shifted[1:]])]
        if to and name not in ("mov", "mvn") and len(operands) > 2:
            operands = operands[1:]  # With two operands, the first is a source as well.
        name, (first, *rest) = _COMPARISONS.get(name, name), operands
        result, carry = self._shifted(rest)
        if name in ("add", "sub", "rsb", "adc", "sbc", "rsc"):
            cancels = [first] == rest and not name.startswith("ad")
            sources = PUBLIC if cancels else register(first).bits | result
            sources |= C.bits if name.endswith("c") else PUBLIC
            result = steps.carried(sources, 32) if to else PUBLIC
            if sets_flags:
                steps.write_flags(result if to else sources)
        else:
            if name not in ("mov", "mvn"):
                result = self._logical(name, first, rest, result)
            if sets_flags:
                steps.write_sign_and_zero(result, 32)
                steps.write(C, carry)
        if to:
            self._write(to, result)

    def _single(self, is_store: bool, is_exclusive: bool, size: str, operands: list[str]) -> None:
        steps, at = self.steps, next(n for n, own in enumerate(operands) if own.startswith("["))
        names, width = operands[:at], {"b": 8, "h": 16}.get(size[-1:], 32)
        is_literal = not point(steps, operands[at:])
        if is_store and is_exclusive:
            self._write(names.pop(0), PUBLIC)
        for number, name in enumerate(names):
            if is_store:  # An exclusive one may fail.
                kept = steps.load(width, 4 * number) if is_exclusive else PUBLIC
                steps.store(register(name).bits | kept, width, 4 * number)
            else:
                bits = PUBLIC if is_literal else steps.load(width, 4 * number)
                self._write(name, steps.extended(bits, width, 32, size.startswith("s")))

    def _multiple(self, is_store: bool, order: str, base: str, names: list[str]) -> None:
        size = 4 * len(names)
        self.steps.point(register(base), {"ib": 4, "da": 4 - size, "db": -size}.get(order, 0))
        for number, name in enumerate(names):
            if is_store:
                self.steps.store(register(name).bits, 32, 4 * number)
            else:
                self._write(name, self.steps.load(32, 4 * number))

    def _extension(self, is_signed: bool, adds: bool, size: str, operands: list[str]) -> Bits:
        steps, (bits, _) = self.steps, self._shifted(operands[1 + adds :])
        lane = 16 if size == "b16" else 32
        width = 16 if size == "h" else 8
        lanes = [steps.extended(own, width, lane, is_signed) for own in bits.lanes(lane, 32)]
        if adds:
            self.work, others = Work.DSP, register(operands[1]).bits.lanes(lane, 32)
            lanes = [steps.carried(a | b, lane) for a, b in zip(lanes, others)]
        return joined(lanes, lane)

    def _parallel(self, prefix: str, kind: str, a: Bits, b: Bits) -> Bits:
        b = b.rotated(16, 32) if kind in ("asx", "sax") else b
        result = self.steps.filled(a | b, 8 if kind.endswith("8") else 16, 32)
        if prefix in ("s", "u"):
            self.steps.write(GE, result)
        return result

    def _long_product(self, name: str, sets_flags: bool, operands: list[str]) -> None:
        steps, factors = self.steps, self._sources(operands[2:])
        if self._is_microcontroller and name in ("umull", "smull", "umlal", "smlal"):
            steps.report(Leak.MULTIPLICATION, factors)
        result = steps.any(factors if name.endswith("mull") else self._sources(operands), 32)
        self._write(operands[0], result)
        self._write(operands[1], result)
        if sets_flags:
            steps.write_sign_and_zero(result, 32)

    def _bit_field(self, name: str, operands: list[str]) -> Bits:
        low, width = map(immediate, operands[-2:])
        bits = self._sources(operands[1:])
        if name.endswith("bfx"):
            return self.steps.extended(bits >> low, width, 32, name == "sbfx")
        return register(operands[0]).bits & ~(ones(width) << low) | bits.field(0, width) << low

    def _of_dsp(self, name: str, operands: list[str]) -> Bits:
        steps, self.work = self.steps, Work.DSP
        if _WHOLLY_MIXED.fullmatch(name):
            return steps.any(self._sources(operands[1:]), 32)
        a, (b, _) = register(operands[1]).bits, self._shifted(operands[2 : 3 + ("pkh" in name)])
        if found := _PARALLEL.fullmatch(name):
            return self._parallel(found[1], found[2], a, b)
        if found := _HALVES.fullmatch(name):
            halves = a.field(16 * (found[1] == "t"), 16) | b.field(16 * (found[2] == "t"), 16)
            return steps.carried(halves | self._sources(operands[3:]), 32)
        if name in ("pkhbt", "pkhtb"):
            kept = 0xFFFF if name == "pkhbt" else 0xFFFF0000
            return a & kept | b & ~kept
        if name == "sel":
            return a | b | GE.bits
        raise UnknownInstruction

    def _result(self, name: str, operands: list[str]) -> Bits:
        """Of an instruction that writes its first operand."""
        steps = self.steps
        if name in ("adr", "mrc") and "apsr_nzcv" not in operands:
            return PUBLIC
        if name == "movt":
            return register(operands[0]).bits & 0xFFFF
        if name in ("ubfx", "sbfx", "bfi", "bfc"):
            return self._bit_field(name, operands)
        if found := _EXTENSION.fullmatch(name):
            return self._extension(found[1] == "s", bool(found[2]), found[3], operands)
        sources = self._sources(operands[1:])
        if name in _REVERSALS:
            return sources.reversed(*_REVERSALS[name], 32)
        if name == "revsh":
            return steps.extended(sources.reversed(8, 16, 16), 16, 32)
        if name == "clz":
            return steps.any(sources, 6)
        if name in ("udiv", "sdiv"):
            self.work = Work.OTHER
            steps.report(Leak.DIVISION, sources)
            return steps.any(sources, 32)
        return self._of_dsp(name, operands)

    def _branch(self, name: str, operands: list[str]) -> None:
        is_call = name in ("bl", "blx")
        self.steps.jump(self._sources(re.findall(r"\w+", " ".join(operands))), is_call)
        if is_call:
            self._write("lr", PUBLIC)
        elif name in ("tbb", "tbh"):  # Its table is in the code, where nothing is secret.
            self.steps.uses_memory = True

    def _status(self, name: str, operands: list[str]) -> None:
        steps, self.work = self.steps, Work.OTHER
        if name == "msr" and re.fullmatch("apsr(_nzcvq)?|cpsr_f", operands[0]):
            steps.write(NZCV, self._sources(operands[1:]) >> 28)
            steps.write(SATURATED, self._sources(operands[1:]) >> 27)
        elif name == "mrs" and operands[1] in ("apsr", "cpsr"):
            flags = in_slot(FLAGS_SLOT, 32).bits | steps.any(GE.bits, 4, 16)
            self._write(operands[0], flags | SATURATED.bits << 27)
        else:
            raise UnknownInstruction

    def take(self, name: str, operands: list[str], may_set_flags: bool) -> None:
        steps = self.steps
        if found := _ALU.fullmatch(name):
            sets_flags = bool(found[3]) or (found[2] == "s" and may_set_flags)
            self._alu(found[1] or found[3], sets_flags, operands)
        elif found := _SINGLE.fullmatch(name):
            self._single(found[1] == "st", bool(found[2]), found[3], operands)
        elif found := _MULTIPLE.fullmatch(name):
            self._multiple(found[1] == "st", found[2], operands[0].rstrip("!"), listed(operands[1]))
        elif name in ("push", "pop"):
            self._multiple(name == "push", "db" * (name == "push"), SP, listed(operands[0]))
        elif name in ("b", "bl", "bx", "blx", "cbz", "cbnz", "tbb", "tbh"):
            self._branch(name, operands)
        elif name in ("pld", "pldw", "pli"):
            point(steps, operands)
        elif name.startswith(("v", "aes", "sha1", "sha256")):
            self.work = Work.OTHER
            neon32.take(steps, name, operands)
        elif found := _LONG_PRODUCT.fullmatch(name):
            self.work = Work.DSP
            self._long_product(found[1] or name, bool(found[3]), operands)
        elif name in ("mrs", "msr"):
            self._status(name, operands)
        elif name == "svc":
            self.work = Work.OTHER
            self._write("r0", PUBLIC)
        elif _BARRIER_OF_ARMV6.fullmatch(" ".join([name, *operands])):
            self.work = Work.OTHER
        elif not _WITHOUT_EFFECT.fullmatch(name):
            self._write(operands[2 * (name == "mrc")], result := self._result(name, operands))
            if _MAY_SATURATE.match(name):
                steps.write(SATURATED, SATURATED.bits | result >> 31)


def steps_of(name: str, text: str, condition: str, may_set_flags: bool, processor: str) -> Steps:
    """The name comes without its condition. In an IT block, a short instruction sets no flags."""
    rules = _Rules(processor.startswith("CORTEX_M"))
    steps, name = rules.steps, name.removesuffix(".w")
    if condition and name == "b":
        steps.jump(steps.flags_of(condition))
        return steps
    rules.take(name, split_operands(text), may_set_flags)
    if condition:
        is_hidden = hides_condition(processor, rules.work) and not steps.uses_memory
        leak = Leak.BRANCH if steps.may_jump else None if is_hidden else Leak.CONDITION
        steps.make_conditional(condition, leak)
    return steps
