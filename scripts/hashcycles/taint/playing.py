"""Plays a job of the harness, and answers the marks of harness/secrets.h by their addresses."""

from __future__ import annotations

import struct
import tempfile
from collections.abc import Mapping, Sequence
from typing import Callable, NamedTuple

import unicorn

from ..model.bare import open_process
from ..model.linux import Crashed
from ..model.processors import Processor
from ..protocol.checks import Marked
from ..support import elf
from ..support.elf import Elf
from .follower import Follower, Obstacle
from .leaks import Leak
from .without_sve2 import OverlapTest

RANDOM_BYTES = "randombytes()"
_MARKS = (
    *("harness_mark_secret", "harness_call_with_secrets"),
    *("harness_overlook_leaks", "crypto_declassify"),
)
_LONGEST_NAME = 64


class Job(NamedTuple):
    program: Elf
    symbols: Mapping[str, int]
    processor: Processor
    words: Sequence[str]
    key_size: int
    """The place of a public key's size in harness_sizes, or negative."""
    overlap_tests: Sequence[OverlapTest] = ()


class Played(NamedTuple):
    findings: dict[tuple[Leak, tuple[int, ...]], int]
    """By the address of the instruction, and those to which the calls around it will return."""
    obstacle: Obstacle | None
    inputs: list[str]
    """The names of those that are secret."""
    public_keys: bytes

    @property
    def has_leak(self) -> bool:
        return any(leak != Leak.MULTIPLICATION for leak, _ in self.findings)


class _Play:
    def __init__(self, follower: Follower, job: Job, only: str | None) -> None:
        self._follower, self._job, self._only = follower, job, only
        self._process = open_process(job.program, ["pair", *job.words], True, 1, job.processor)
        (self._emulator,) = self._process.emulators
        self._marked: list[tuple[int, int]] = []
        self._has_called = False
        self._restorers: list[Callable[[], None]] = []
        self.inputs: dict[str, None] = {}
        self.public_keys: dict[bytes, None] = {}
        self.obstacle: Obstacle | None = None
        self._process.on_call = self._on_system_call
        follower.attach(self._emulator, self._process.hook_in_c)
        for own in job.program.sections if job.program.machine == elf.RISCV else ():
            if own.flags & elf.EXECUTABLE_SECTION:
                follower.stand_in_for(own.address, own.size)
        watchers = self._on_mark, self._on_call, self._on_overlook, self._on_declassify
        for name, watcher in zip(_MARKS, watchers):
            follower.watch(job.symbols[name], watcher)
        for test in job.overlap_tests:
            self._stand_in_for(test)
        if "free" in job.symbols:
            follower.watch(job.symbols["free"], self._on_free)
        if job.key_size >= 0:
            keypair = self._entry_of("harness_functions", 0, self._process.architecture.word)
            follower.watch(keypair, self._on_keypair)

    def _stand_in_for(self, test: OverlapTest) -> None:
        ids = [self._follower.instruction_set.registers[own][0] for own in test.registers]

        def write(values: Sequence[int]) -> None:
            for register, value in zip(ids, values):
                self._emulator.reg_write(register, value)

        def before() -> None:
            restore()  # Another such test may come just before it.
            values = [int(self._emulator.reg_read(own)) for own in ids]
            self._restorers.append(lambda: write(values))
            write([0, test.active_lanes(*values)])

        def restore() -> None:
            while self._restorers:
                self._restorers.pop()()

        self._follower.watch(test.address, before)
        self._follower.watch(test.address + 4, restore)

    def _entry_of(self, array: str, place: int, layout: str) -> int:
        size = struct.calcsize(layout)
        data = self._follower.read(self._job.symbols[array] + place * size, size)
        return int(struct.unpack(layout, data)[0])

    def _argument(self, place: int) -> int:
        return int(self._emulator.reg_read(self._process.architecture.first_argument + place))

    def _return_address(self) -> int:
        return int(self._emulator.reg_read(self._follower.instruction_set.link_register))

    def _on_mark(self) -> None:
        data, size, text = map(self._argument, range(3))
        if not (text or self._follower.state.is_following):  # in a call that only prepares
            return
        own = self._follower.read(text, _LONGEST_NAME).partition(b"\0")[0] if text else None
        name = RANDOM_BYTES if own is None else own.decode(errors="replace")
        if size:
            self.inputs[name] = None
        if self._only in (None, name):
            self._marked.append((data, size))
            self._follower.mark(data, size, True)

    def _on_overlook(self) -> None:
        self._follower.state.overlooks_leaks = self._argument(0)

    def _on_declassify(self) -> None:
        """On 32-bit ARM its length of 64 bits begins in an even register."""
        if self._follower.state.is_following:
            size = self._argument(1 if self._job.program.wide else 2)
            self._follower.mark(self._argument(0), size, False)

    def _on_free(self) -> None:
        """glibc compares the start of the dead memory with a mark, to notice a second free."""
        if self._follower.state.is_following:
            self._follower.mark(self._argument(0), 16 if self._job.program.wide else 8, False)

    def _on_call(self) -> None:
        self._follower.begin(self._has_called and Marked.THROUGHOUT.value in self._job.words)
        for data, size in self._marked:
            self._follower.mark(data, size, True)
        self._follower.watch(self._return_address(), self._on_return)
        self._has_called = True

    def _on_return(self) -> None:
        if self._follower.state.is_following:
            self._follower.state.is_following, self._marked = 0, []

    def _on_system_call(self, number: int, values: list[int]) -> None:
        """One that Linux would have answered better may send the code another way."""
        name = self._process.architecture.calls.get(number)
        state = self._follower.state
        if state.is_following and not state.overlooks_leaks and name in (None, "open"):
            self.obstacle = Obstacle(f"it makes the system call {number}, which the emulator lacks")

    def _on_keypair(self) -> None:
        key, size = self._argument(0), self._entry_of("harness_sizes", self._job.key_size, "<q")

        def keep() -> None:
            self.public_keys[self._follower.read(key, size)] = None
            self._follower.watch(returned, lambda: None)

        self._follower.watch(returned := self._return_address(), keep)

    def run(self) -> None:
        """Raises Obstacle."""
        with tempfile.TemporaryFile() as output:
            self._process.descriptors = dict.fromkeys((1, 2), output.fileno())
            try:
                self._emulator.emu_start(self._process.entry, 0)
                if self._follower.error:
                    raise self._follower.error
            except (Crashed, unicorn.UcError) as error:
                raise Obstacle(f"Unicorn cannot run it: {error}") from error
            output.seek(0)
            said = output.read().decode(errors="backslashreplace").strip().rpartition("\n")[2]
        if self._process.exit_status != 0 or said != "done" or not self._has_called:
            raise Obstacle(f"on Unicorn it ended before it was done: {said}")


def play(follower: Follower, job: Job, only: str | None = None) -> Played:
    """With all its inputs secret, or only one."""
    addresses = {job.symbols.get(name) for name in _MARKS} - {None}
    if len(addresses) < len(_MARKS) or job.program.is_position_independent:
        reason = "it needs a program with symbols and fixed addresses; leave out -s and -static-pie"
        return Played({}, Obstacle(reason), [], b"")
    own = _Play(follower, job, only)
    try:
        own.run()
    except Obstacle as error:
        own.obstacle = error
    findings = {
        (Leak(found.leak), (found.address, *filter(None, found.returns))): found.count
        for found in follower.state.findings[: follower.state.finding_count]
    }
    return Played(findings, own.obstacle, list(own.inputs), b"".join(own.public_keys))
