"""Loads a program into a chip's RAM and runs it, with the RAM divided as the program needs."""

from __future__ import annotations

import signal
import time
from collections.abc import Sequence
from typing import Callable, NamedTuple

from ...support import elf
from ...support.elf import Elf
from ...support.mailbox import Mailbox, Request, packed
from ...support.process import MOST_OUTPUT, Finished
from .chips import CHIPS, Chip
from .preparing import read_word, take_steps
from .remote import STACK_POINTER, Halt, Refused, Remote

FIRST_STACK, LEAST_STACK, LEAST_HEAP, STEP = 12 << 10, 3 << 10, 4 << 10, 1 << 10
BKPT, LOCKED_UP, VECTOR_TABLE = 0xBE, 0xEFFFFFFE, 0xE000ED08


class Shortage(NamedTuple):
    is_stack: bool
    bytes: int


class Disturbed(Exception):
    """Something other than the program has halted or reset the core."""


class Image:
    """A program on a chip."""

    def __init__(self, program: Elf, chip: Chip) -> None:
        self._program, self._chip, self._mailbox = program, chip, Mailbox(program)
        self._at = {symbol.name: symbol.address & ~1 for symbol in program.symbols()}
        sections = program.sections_by_name()
        self._variables = min(sections[name].address for name in (".data", ".bss"))
        loaded = [own for own in sections.values() if own.flags & elf.LOADED_SECTION and own.size]
        self._code = [own for own in loaded if not own.flags & elf.WRITABLE_SECTION]
        self._data = [own for own in loaded if own not in self._code]
        self._code_bytes = max(own.address + own.size for own in self._code) - chip.code.start
        self._to_ram = 0 if chip.code_in_ram is None else chip.code_in_ram - chip.code.start
        self._spare = chip.spare_ram[self._code_bytes // 64 * 64 + 64 :]
        self._stack = FIRST_STACK

    def _is_in_place(self, remote: Remote) -> bool:
        head = self._code[0]
        return remote.read(head.address, 64) == self._program.data[head.offset :][:64]

    def _lent(self, arguments: Sequence[str]) -> range:
        """Only to jobs with these words of harness/given.h. pqm4's signers fill a chip with their
        stack, and leave no room for the harness's copies of keys and signatures."""
        return self._chip.lent if {"signed", "lenient"} & {*arguments} else range(0)

    def _load(self, remote: Remote, stack: range, arguments: Sequence[str]) -> None:
        chip, program = self._chip, self._program
        remote.monitor(chip.reset)
        for own in (*self._code, *self._data):
            if own.kind != elf.NO_CONTENTS:
                address = own.address + self._to_ram * (own in self._code)
                remote.write(address, program.data[own.offset :][: own.size])
        start, end = (self._at[f"board_{name}"] + self._to_ram for name in ("prepare", "prepared"))
        take_steps(remote, chip, start, end)
        if not self._is_in_place(remote):
            raise Refused(f"the program does not appear at {chip.code.start:#x}")
        layout = stack, self._variables, self._spare, chip.megahertz * 10**6, self._lent(arguments)
        for address, data in self._mailbox.setting(arguments, *layout).items():
            remote.write(address, data)

    def _has_stopped_itself(self, address: int) -> bool:
        """By a fault within a fault, or by a breakpoint instruction of its own."""
        places = (
            own.offset + address - own.address
            for own in self._code
            if 0 <= address - own.address < own.size
        )
        return address >= LOCKED_UP or any(self._program.data[at + 1] == BKPT for at in places)

    def _ending(self, remote: Remote, halt: Halt, output: str) -> Finished:
        """Of a program that has not asked to end."""
        if self._has_stopped_itself(halt.address):
            return Finished(-signal.SIGTRAP, output, "")
        is_ours = self._is_in_place(remote) and halt.address != self._mailbox.stop
        if not is_ours or read_word(remote, VECTOR_TABLE) != self._chip.code.start:
            raise Disturbed("the chip was reset")
        if not halt.was_asked_for:
            raise Disturbed(f"the core was halted at {halt.address:#x}")
        return Finished(-signal.SIGALRM, output, "", timed_out=True)

    def run_once(
        self, remote: Remote, stack_bytes: int, arguments: Sequence[str], timeout: float
    ) -> Finished | Shortage:
        """Raises Disturbed, LinkLost and Refused."""
        stack, mailbox = self._chip.data[:stack_bytes], self._mailbox
        self._load(remote, stack, arguments)
        remote.break_at(mailbox.stop)
        remote.start(self._program.entry, stack.stop)
        deadline, output = time.monotonic() + timeout, bytearray()
        while True:
            halt = remote.wait(deadline - time.monotonic())
            if halt.address == self._at["board_fault_entry"] and not halt.was_asked_for:
                remote.go_on(halt.address)  # pyOCD catches faults, which the program must see.
                continue
            if halt.address != mailbox.stop or not halt.registers[STACK_POINTER]:
                return self._ending(remote, halt, output.decode(errors="backslashreplace"))
            request, first, _, text = mailbox.message(remote.read)
            output += text
            if request in (Request.HEAP, Request.STACK):
                return Shortage(request == Request.STACK, first)
            goes_on = request in (Request.NOTHING, Request.EMULATOR)  # Nothing counts here.
            if not goes_on or len(output) > MOST_OUTPUT:
                ends = {int(Request.EXIT): first & 255, int(Request.TIMED_OUT): -signal.SIGALRM}
                status = ends.get(request, -signal.SIGSEGV)
                return Finished(
                    status, output.decode(errors="backslashreplace"), "", flooded=goes_on
                )
            remote.go_on(mailbox.go_on)

    def _skipped(self, needed: int, what: str, room: int, advice: str = "") -> Finished:
        reason = f"needs {needed} bytes {what}, and the board has {room}{advice}"
        return Finished(1, f"skipped {reason}\n", reason)

    def _skipped_for_ram(self, lacking: int) -> Finished:
        """Lent memory does not count, since the stack cannot lie there."""
        whole = len(self._chip.data) + len(self._spare)
        largest = max(CHIPS.values(), key=lambda chip: chip.ram_bytes)
        may_help = bool(self._chip.lent) and largest.ram_bytes >= whole + lacking
        advice = f"; --chip {largest.name} gives it {largest.ram_bytes}" * may_help
        return self._skipped(whole + lacking, "of RAM or more, with the harness", whole, advice)

    def run(self, attempt: Callable[[int], Finished | Shortage], words: Sequence[str]) -> Finished:
        """`attempt` runs it with so much stack. Nobody knows how much it takes until it has run."""
        chip = self._chip
        if self._code_bytes > len(chip.code):
            return self._skipped(self._code_bytes, "for code, with the harness", len(chip.code))
        lent = self._lent(words)
        room = (self._variables - chip.data.start - len(packed(words)) * (not lent)) // STEP * STEP
        least, most = LEAST_STACK, room - LEAST_HEAP * (not self._spare)
        while least <= most:
            stack = max(least, min(self._stack, most))
            if isinstance(ended := attempt(stack), Finished):
                self._stack = stack
                return ended
            lacking = -(-max(ended.bytes, 1) // STEP) * STEP
            if ended.is_stack:
                least, self._stack = stack + lacking, max(2 * stack, stack + lacking + 4 * STEP)
            else:
                most = self._stack = stack - lacking
        return self._skipped_for_ram(least - most)
