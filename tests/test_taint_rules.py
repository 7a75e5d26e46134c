"""Holds the rules for following secrets to the emulator: if only secret bits of the registers and
the memory are flipped before an instruction, then only secret bits differ after it."""

import ctypes
import functools
import random
import re
from typing import NamedTuple

import pytest

from hashcycles.model.processors import ARM_MAX, CORTEX_M33, RV64, Processor
from hashcycles.support import elf
from hashcycles.taint import steps
from hashcycles.taint.bits import (
    FLAGS_SLOT,
    FLOAT_FLAGS_SLOT,
    GE_SLOT,
    PREDICATE_SLOT,
    TEMPORARY_SLOT,
    ones,
)
from hashcycles.taint.leaks import Leak
from hashcycles.taint.library import provide_follower
from helpers import case

CODE, DATA, WINDOW = 0x100000, 0x800000, 160
STATE_BYTES = 8 * TEMPORARY_SLOT
A15 = Processor("CORTEX_A15", 0)


class Target(NamedTuple):
    machine: int
    processor: Processor
    nop: str
    is_thumb: bool
    least_names: int
    """Of the instructions that even the quick search must reach and run."""


TARGETS = {
    "a32": Target(elf.ARM, A15, "00f020e3", False, 150),
    "thumb": Target(elf.ARM, A15, "00bf00bf", True, 150),
    "cortex-m": Target(elf.ARM, CORTEX_M33, "00bf00bf", True, 100),
    "aarch64": Target(elf.AARCH64, ARM_MAX, "1f2003d5", False, 250),
    "riscv": Target(elf.RISCV, RV64, "13000000", False, 100),
}


class Rig:
    """A state of the registers is one number, laid out like their shadows."""

    def __init__(self, target, chance):
        provide_follower()
        from unicorn import arm_const as a32
        from unicorn.unicorn_py3.unicorn import uclib

        from hashcycles.model.architectures import ARCHITECTURES
        from hashcycles.model.linux import Process
        from hashcycles.taint.follower import Follower

        self.target, self.chance, self.uclib, self.next = target, chance, uclib, CODE
        self.follower = Follower(target.machine, target.processor)
        self.emulator = ARCHITECTURES[target.machine].emulator(target.processor)
        self.emulator.mem_map(CODE, 1 << 20)
        self.emulator.mem_map(DATA, 4096, 3)
        self.follower.attach(self.emulator, functools.partial(Process.hook_in_c, None))
        self.follower.library.shadow_load.restype = ctypes.c_uint64
        registers = self.follower.instruction_set.registers
        self.is_arm = target.machine == elf.ARM
        self.live = {slot: ones(32 if self.is_arm and slot < 32 else 64) for slot in registers}
        ids = {slot: number for slot, (number, is_upper) in registers.items() if not is_upper}
        if target.machine == elf.RISCV:
            del self.live[0], ids[0]
        else:
            self.live[FLAGS_SLOT] = 0xF80F0000 if self.is_arm else 0xF0000000
        if self.is_arm:
            self.live[13], self.live[FLOAT_FLAGS_SLOT] = 0xFFFFFFFC, 0xF0000000
            if target.processor.is_microcontroller:  # Unicorn cannot set its other flags.
                self.live[FLAGS_SLOT], self.live[FLOAT_FLAGS_SLOT] = 0xF8000000, 0
            ids[FLAGS_SLOT] = a32.UC_ARM_REG_APSR
            ids[FLOAT_FLAGS_SLOT] = a32.UC_ARM_REG_FPSCR
            self.emulator.reg_write(a32.UC_ARM_REG_PC, CODE | target.is_thumb)
        self.context = self.emulator.context_save()
        if target.machine == elf.AARCH64:
            self.live.update({PREDICATE_SLOT + number: 0xFFFF for number in range(16)})
        self.all_live = sum(mask << 64 * slot for slot, mask in self.live.items())
        self.buffer = ctypes.create_string_buffer(STATE_BYTES)
        places = (ctypes.addressof(self.buffer) + 8 * slot for slot in ids)
        self.batch = (
            (ctypes.c_int * len(ids))(*ids.values()),
            (ctypes.c_void_p * len(ids))(*places),
            len(ids),
        )
        self.samples = [(self.some(self.value), self.some(self.secret)) for _ in range(64)]

    def value(self):
        bits = self.chance.getrandbits
        return self.chance.choice([bits(64), bits(64), bits(64) & 0x1F0F1F0F1F0F1F3F, 0, ones(64)])

    def secret(self):
        low = self.chance.randrange(64)
        return self.chance.choice(
            [0, 0, 0, 0, ones(64), 1 << low, 1 << low % 32, 255 << low // 8 * 8]
        )

    def some(self, draw):
        words = {slot: draw() for slot in self.live}
        if words.get(FLAGS_SLOT):
            words[FLAGS_SLOT] = self.chance.getrandbits(32) & self.chance.getrandbits(32)
        return sum(word << 64 * slot for slot, word in words.items()) & self.all_live

    def read(self, code):
        """Without its steps, which are dear."""
        instruction_set = self.follower.instruction_set
        return next(instruction_set.read(self.emulator, code + bytes(4), CODE), None)

    def set_shadow(self, secret):
        shadow = self.follower.state.shadow
        ctypes.memmove(shadow, secret.to_bytes(STATE_BYTES, "little"), STATE_BYTES)
        flags = shadow[FLAGS_SLOT]
        bytes_of_ge = sum(255 << 8 * n for n in range(4) if flags >> 16 + n & 1)
        shadow[FLAGS_SLOT], shadow[GE_SLOT] = (
            flags & 15 << 28,
            (flags >> 27 & 1) << 32 | bytes_of_ge,
        )

    def shadow(self):
        shadow = self.follower.state.shadow
        ge = sum(1 << n for n in range(4) if shadow[GE_SLOT] >> 8 * n & 255)
        shadow[FLAGS_SLOT] |= ge << 16 | (shadow[GE_SLOT] >> 32 & 1) << 27
        return int.from_bytes(ctypes.string_at(shadow, STATE_BYTES), "little")

    def predicate_places(self):
        first = ctypes.addressof(self.buffer) + 8 * PREDICATE_SLOT
        return [(first + 8 * n, self.follower.state.predicates + 32 * n) for n in self.predicates]

    def run(self, start, end, state):
        """The memory lies above the registers."""
        data = state.to_bytes(STATE_BYTES + WINDOW, "little")
        self.buffer.raw = data[:STATE_BYTES]
        for in_state, in_context in self.predicate_places():
            ctypes.memmove(in_context, in_state, 2)
        if self.predicates:
            self.emulator.context_restore(self.follower.context)
        self.uclib.uc_reg_write_batch(self.emulator._uch, *self.batch)
        self.emulator.mem_write(DATA, data[STATE_BYTES:])
        self.emulator.emu_start(start | self.target.is_thumb, end)
        self.uclib.uc_reg_read_batch(self.emulator._uch, *self.batch)
        if self.predicates:
            self.emulator.context_update(self.follower.context)
        for in_state, in_context in self.predicate_places():
            ctypes.memmove(in_state, in_context, 2)
        memory = int.from_bytes(self.follower.read(DATA, WINDOW), "little")
        return int.from_bytes(self.buffer.raw, "little") & self.all_live | memory << 8 * STATE_BYTES

    def aimed(self, program, state, secret):
        """At the window of memory, which gets contents and secrets."""
        for kind, _, base, index, _, _, offset in steps.STEP.iter_unpack(program):
            if kind == steps.POINT:
                for slot, value in ((index, self.chance.choice([0, 1])), (base, DATA - offset)):
                    kept = ~(ones(64) << 64 * slot)
                    state, secret = state & kept | (value & ones(64)) << 64 * slot, secret & kept
                words = [self.secret() for _ in range(WINDOW // 8)]
                memory = sum(word << 64 * place for place, word in enumerate(words))
                contents = self.chance.getrandbits(8 * WINDOW) << 8 * STATE_BYTES
                return state & self.all_live | contents, secret | memory << 8 * STATE_BYTES, words
        return state, secret, []

    def unsound_bits(self, start, end, program):
        library, state = self.follower.library, self.chance.choice(self.samples)[0]
        state, secret, words = self.aimed(program, state, self.chance.choice(self.samples)[1])
        self.follower.begin()
        self.follower.state.finding_count = 0
        self.set_shadow(secret & self.all_live)
        for place, word in enumerate(words):
            library.shadow_store(DATA + 8 * place, 8, ctypes.c_uint64(word))
        result, shadow = self.run(start, end, state), self.shadow()
        for place in range(len(words)):
            shadow |= library.shadow_load(DATA + 8 * place, 8) << 8 * STATE_BYTES + 64 * place
        self.follower.state.is_following = 0
        assert not self.follower.error
        findings = self.follower.state.findings[: self.follower.state.finding_count]
        if any(own.leak in (Leak.ADDRESS, Leak.CONDITION) for own in findings):
            return 0
        flips = secret, secret & self.chance.getrandbits(8 * (STATE_BYTES + WINDOW))
        differences = (result ^ self.run(start, end, state ^ own) for own in flips)
        return functools.reduce(int.__or__, differences) & ~shadow

    def fault_in(self, code, trials):
        """None if it has no rule, jumps, or cannot run."""
        import unicorn

        code += bytes.fromhex(self.target.nop)
        start, self.next = self.next, self.next + 16
        decoded = list(self.follower.instruction_set.decode(self.emulator, code, start))
        if not all(own.steps and not own.may_jump for own in decoded):
            return None
        self.emulator.mem_write(start, code)
        if self.target.machine == elf.RISCV:
            self.follower.stand_in_for(start, len(code))
        address = start
        for own in decoded:
            self.follower.learn(address, own)
            address += own.size
        self.predicates = range(
            16 * bool(re.search(r"\bp\d", decoded[0].text) and self.follower.state.predicates)
        )
        program = b"".join(own.steps for own in decoded)
        try:
            for _ in range(trials):
                if bits := self.unsound_bits(start, start + len(code), program):
                    slot = (bits.bit_length() - 1) // 64
                    return f"{[own.text for own in decoded]}: slot {slot}, {bits >> 64 * slot:#x}"
        except unicorn.UcError:
            self.emulator.context_restore(self.context)  # It may have stopped in an IT block.
            return None
        return ""


def is_unpredictable(text):
    """By ARM's manuals, or because it names a register that the rig does not set. Unicorn also
    writes more than 16 bits for `fcvtzs` to a half."""
    names = re.findall(r"\b(?:[rxwdqs]\d+|sb|sl|fp|ip|lr|sp)\b", text.replace(" w", " x"))
    writes_two = re.match(r"ld|st|v(ld|st|zip|uzp|trn|swp|mov)|[su]m(ull|l[as]l)|umaal", text)
    return re.search(
        r"\bpc\b|d3[01], d[01]\b|^(it|fcvtzs h|mrc|svc|ecall|pac|aut|xpac|hint|yield|wf)", text
    ) or (writes_two and len(set(names)) < len(names) and "(" not in text)


def instructions(rig, tries, by_form):
    """One of each name or form that random words, and changes of those found, turn up."""
    found, words, chance = {}, [], rig.chance
    for number in range(tries):
        word = chance.getrandbits(32)
        if words and number % 4:
            word = chance.choice(words)
            for _ in range(chance.randint(1, 3)):
                word ^= 1 << chance.randrange(32)
        code = word.to_bytes(4, "little")
        if (read := rig.read(code)) and not is_unpredictable(f"{read[1]} {read[2]}"):
            size, name, text = read
            name = (
                re.sub(f"(?<=...)({'|'.join(steps.CONDITIONS)})(?=$|\\.)", "", name)
                if rig.is_arm
                else name
            )
            key = name, re.sub(r"(?<!\.)(0x\w+|\d+)|\b(s[bl]|fp|ip|lr)|{.*,", "", text) * by_form
            if key not in found:
                words.append(word)
            found[key] = code[:size]
    return found


@pytest.mark.parametrize("is_long", [case(False, quick=True), case(True, quick=False)])
@pytest.mark.parametrize("name", TARGETS)
def test_no_public_bit_depends_on_a_secret_one(name, is_long):
    target, chance = TARGETS[name], random.Random(name)
    rig, faults, tried = Rig(target, chance), [], set()
    for (mnemonic, _), code in instructions(rig, 25000 if is_long else 12000, is_long).items():
        it = bytes([chance.randrange(14) << 4 | 8, 0xBF]) * (
            target.is_thumb and chance.random() < 0.3
        )
        if (fault := rig.fault_in(it + code, 8 if is_long else 3)) is not None:
            tried.add(mnemonic)
            faults += [fault] * bool(fault)
    assert not faults, "\n".join(faults)
    assert len(tried) >= target.least_names


def test_a_wrong_rule_is_noticed(monkeypatch):
    rig = Rig(TARGETS["aarch64"], random.Random(0))
    monkeypatch.setattr("hashcycles.taint.decoding.remembered", {})
    monkeypatch.setattr(steps.Steps, "carried", lambda _, bits, width: bits)
    assert "add x0, x1, x2" in rig.fault_in(bytes.fromhex("2000028b"), 50)
