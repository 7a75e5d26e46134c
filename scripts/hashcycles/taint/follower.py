"""Attaches the C of core/ to an emulator, and teaches it each instruction that it meets."""

from __future__ import annotations

import ctypes
from ctypes import c_uint32
from typing import Callable

import unicorn
from unicorn import arm64_const as a64
from unicorn.unicorn_py3.unicorn import uclib

from ..model.linux import PAGE
from ..model.processors import ARM_MAX, Processor
from ..model.structures import load_timing_core
from ..support.elf import Elf
from .decoding import INSTRUCTION_SETS, Decoded
from .library import CORE_FOLDER, AtAddress, State

READ_AHEAD, LONGEST_IT_BLOCK = 128, 20
VECTORS_BYTES = 32 * 256
"""What the registers of SVE take in Unicorn's context, where their predicates follow them."""


class Obstacle(Exception):
    """The follower cannot vouch for what comes after the instruction at an address."""

    def __init__(self, reason: str, address: int = 0) -> None:
        super().__init__(reason)
        self.address = address


class Follower:
    """For one program, which it may follow on one emulator after another."""

    def __init__(self, machine: int, processor: Processor) -> None:
        self.library = load_timing_core(CORE_FOLDER)
        self.instruction_set = INSTRUCTION_SETS[machine](processor, self.library)
        self.known: dict[int, Decoded] = {}
        self.error: Exception | None = None
        """What has stopped the emulator."""
        self._watchers: dict[int, Callable[[], None]] = {}
        self._has_sve = processor == ARM_MAX
        self._replaced: dict[range, bytes] = {}
        self.state = state = State.in_dll(self.library, "follower")
        for name in ("reg_read", "reg_write", "mem_read", "context_save"):
            setattr(state, name, ctypes.cast(getattr(uclib, f"uc_{name}"), ctypes.c_void_p))
        for slot, (register, is_upper) in self.instruction_set.registers.items():
            state.register_ids[slot], state.is_upper_half[slot] = register, is_upper
        self._callbacks = list(map(self._guarded, (self._decode, self._on_watch, self._on_lost)))
        state.decode, state.on_watch, state.on_lost = self._callbacks

    def attach(self, emulator: unicorn.Uc, hook_in_c: Callable[..., None]) -> None:
        self._emulator, self.error, self._watchers = emulator, None, {}
        self.state.emulator, self.state.is_following, self.state.finding_count = emulator._uch, 0, 0
        if self._has_sve:
            self._open_predicates()
        hook = getattr(self.library, self.instruction_set.hook)
        hook_in_c(emulator, unicorn.UC_HOOK_CODE, hook, range(1 << 32))

    def _open_predicates(self) -> None:
        """Unicorn shows them only in a saved context. Vectors get 128 bits, as the rules expect."""
        emulator, sign = self._emulator, b"the first vector"
        for level in (6, 4, 0):
            emulator.cpr_write(3, level, 1, 2, 0, 0)  # ZCR_EL3, ZCR_EL2 and ZCR_EL1
        emulator.reg_write(a64.UC_ARM64_REG_Q0, int.from_bytes(sign, "little"))
        self.context = emulator.context_save()
        start = self.state.context = ctypes.cast(self.context.context, ctypes.c_void_p).value or 0
        first = ctypes.string_at(start, self.context.size).index(sign)
        self.state.predicates = start + first + VECTORS_BYTES

    def stand_in_for(self, address: int, size: int) -> None:
        """Takes over the RISC-V instructions in this code that Unicorn lacks."""
        code = self._replaced[range(address, address + size)] = self.read(address, size)
        copy = ctypes.create_string_buffer(code, size)
        self.library.bit_manipulation_replace(copy, c_uint32(address), size)
        self._emulator.mem_write(address, copy.raw)

    def read(self, address: int, size: int) -> bytes:
        return bytes(self._emulator.mem_read(address, size))

    def watch(self, address: int, watcher: Callable[[], None]) -> None:
        self._watchers[address & ~1] = watcher
        self.library.follower_watch(c_uint32(address & ~1))

    def know_functions(self, program: Elf) -> None:
        """The linker's stubs have no symbols, so any place among them counts as one."""
        sizes = {own.address & ~1: own.size for own in program.symbols() if own.is_function}
        for name, own in program.sections_by_name().items():
            if name in (".plt", ".iplt"):
                sizes.update(dict.fromkeys(range(own.address, own.address + own.size, 2), 2))
        for address, size in sizes.items():
            self.library.follower_know_function(c_uint32(address), c_uint32(size))

    def begin(self, keeps_memory: bool = False) -> None:
        """With nothing secret, or only what earlier calls have left in memory."""
        self.library.follower_begin(keeps_memory)

    def mark(self, address: int, size: int, is_secret: bool) -> None:
        self.library.shadow_fill(c_uint32(address), c_uint32(size), is_secret)

    def publish(self, public_keys: bytes) -> None:
        self._public_keys = public_keys
        self.library.follower_publish(public_keys, len(public_keys))

    def _guarded(self, work: Callable[[int], None]) -> object:
        """No exception gets through C."""

        def guarded(address: int) -> None:
            try:
                work(address)
            except Exception as error:
                self.error, self.state.is_following = self.error or error, 0
                self._emulator.emu_stop()

        return AtAddress(guarded)

    def _on_watch(self, address: int) -> None:
        self._watchers.get(address, lambda: None)()

    def _on_lost(self, address: int) -> None:
        raise Obstacle(f"it cannot follow the jump of `{self.known[address].text}`", address)

    def _code_at(self, address: int) -> bytes:
        for place, code in self._replaced.items():
            if address in place:
                return code[address - place.start :][:READ_AHEAD] + bytes(4)
        try:
            return self.read(address, READ_AHEAD)
        except unicorn.UcError:
            return self.read(address, -address % PAGE)

    def learn(self, address: int, own: Decoded) -> None:
        self.known[address] = own
        facts = own.size, own.may_jump, own.is_in_it_block
        self.library.follower_learn(c_uint32(address), own.steps, *facts)

    def _decode(self, first: int) -> None:
        """Up to a jump, after which data may lie. An IT block is learnt whole, or not at all."""
        code, address = self._code_at(first), first
        for own in self.instruction_set.decode(self._emulator, code, first):
            is_late = address - first > READ_AHEAD - LONGEST_IT_BLOCK - 4
            if address in self.known or (is_late and not own.is_in_it_block):
                break
            if not own.steps:
                if address == first or own.is_in_it_block:
                    raise Obstacle(f"it cannot follow `{own.text}`", address)
                break
            self.learn(address, own)
            address += own.size
            if own.may_jump:
                break
        if address == first:
            raise Obstacle(f"it cannot follow the instruction {code[:4].hex(' ')}", first)
