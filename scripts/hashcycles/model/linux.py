"""As much of Linux as a static program needs to start, print and exit, on Unicorn.

Every address is the same in every run, so that the caches are too. The program gets no files, and
no protection from itself: correctness is checked under QEMU.
"""

from __future__ import annotations

import ctypes
import errno
import mmap
import os
import struct
from collections.abc import Sequence
from typing import Any, Callable

import unicorn
from unicorn import arm_const as a32
from unicorn.unicorn_py3.unicorn import uclib

from ..support import elf
from ..support.elf import Elf
from .architectures import ARCHITECTURES
from .processors import Processor

PAGE, ALIGNED = 0x1000, 0x10000
MOVED_TO = 0x400000
"""Where a position-independent program goes."""
HEAP, MAPPINGS, MAPPINGS_END = 0x20000000, 0x30000000, 0x70000000
STACK, STACK_POINTER, STACK_END = 0x7F000000, 0x7FF00000, 0x80000000
HELPERS = 0xFFFF0000
SYSTEM_CALL = 2
CODE = unicorn.UC_PROT_READ | unicorn.UC_PROT_EXEC
DATA = unicorn.UC_PROT_READ | unicorn.UC_PROT_WRITE

# The kernel's helpers for cores without a thread register or barriers, by their documented offsets.
RETURN = 0xE12FFF1E
HELPER_CODE = {
    0xFA0: (RETURN,),  # memory barrier
    0xFC0: (0xE5923000, 0xE0533000, 0x05821000, 0xE2730000, RETURN),  # compare and exchange
    0xFE0: (0xE59F0008, RETURN),  # the thread pointer, from 0xFF0
}


class Crashed(Exception):
    pass


class Process:
    """Its emulators share one memory. `on_call` gets first refusal of each system call."""

    hooked = 0
    """The address of an instruction that calls back into Python, if there is one."""
    limit = 0
    """An address at which the emulator stops."""

    def __init__(
        self,
        program: Elf,
        arguments: Sequence[str],
        has_neon: bool,
        emulators: int,
        processor: Processor | None = None,
        environment: Sequence[str] = (),
    ) -> None:
        self.wide, self.architecture = program.wide, ARCHITECTURES[program.machine]
        narrow = Processor("CORTEX_A8", 0x8BB0D6 if has_neon else 0x8096)
        self._processor = processor or (Processor("A72", 0b11) if self.wide else narrow)
        self.base = MOVED_TO if program.is_position_independent else 0
        self.entry = self.base + program.entry
        self.exit_status: int | None = None
        self.on_call: Callable[[int, list[int]], int | None] = lambda number, values: None
        self.descriptors = {1: 1, 2: 2}
        self._heap_end, self._next_mapping = HEAP, MAPPINGS
        self._word = ctypes.c_uint64() if self.wide else ctypes.c_uint32()
        self._buffers: list[mmap.mmap] = []
        self.emulators = [self._new_emulator() for _ in range(emulators)]
        self._load(program)
        self._prepare_stack(program, arguments, environment)

    def _new_emulator(self) -> unicorn.Uc:
        emulator = self.architecture.emulator(self._processor)
        # Otherwise every page counts as code, and every store takes the slow path.
        emulator.ctl_set_tlb_mode(unicorn.UC_TLB_VIRTUAL)
        emulator.hook_add(unicorn.UC_HOOK_TLB_FILL, self._translate)
        emulator.ctl_set_tcg_buffer_size(64 << 20)
        emulator.hook_add(unicorn.UC_HOOK_INTR, self._on_interrupt)
        return emulator

    def hook_in_c(self, emulator: unicorn.Uc, kind: int, function: Any, addresses: range) -> None:
        """A Python callback would be fifty times slower."""
        limits = ctypes.c_uint64(addresses[0]), ctypes.c_uint64(addresses[-1])
        pointer, handle = ctypes.cast(function, ctypes.c_void_p), ctypes.c_size_t()
        uclib.uc_hook_add(emulator._uch, ctypes.byref(handle), kind, pointer, None, *limits)

    def _translate(
        self, emulator: unicorn.Uc, page: int, access: int, entry: Any, _: object
    ) -> bool:
        if access != unicorn.UC_MEM_FETCH:
            self.architecture.undo_page_fault(emulator)
        is_code = page in self.code or page >= HELPERS
        entry.paddr = page
        entry.perms = CODE if is_code else DATA
        return bool(access != (unicorn.UC_MEM_WRITE if is_code else unicorn.UC_MEM_FETCH))

    def end(self, status: int) -> None:
        self.exit_status = status
        for emulator in self.emulators:
            emulator.emu_stop()

    def on_halt(self) -> None:
        """The emulator has stopped of itself. Raises Crashed."""
        raise Crashed("it jumped to address 0")

    def _map(self, start: int, end: int, rights: int = DATA) -> None:
        """Data is not executable, or the emulator would look for changed code at every store."""
        self._buffers.append(buffer := mmap.mmap(-1, end - start, mmap.MAP_PRIVATE))
        pointer = ctypes.addressof(ctypes.c_char.from_buffer(buffer))
        for emulator in self.emulators:
            emulator.mem_map_ptr(start, end - start, rights, pointer)

    def _load(self, program: Elf) -> None:
        memory, mapped_to = self.emulators[0], 0
        self.code = range(0)
        for segment in (s for s in program.segments if s.kind == elf.LOAD):
            address = self.base + segment.address
            start = max(address // PAGE * PAGE, mapped_to)
            mapped_to = -(-(address + segment.memory_size) // PAGE) * PAGE
            if start < mapped_to:
                self._map(start, mapped_to, CODE if segment.flags & 1 else DATA)
            if segment.flags & 1:
                self.code = range(self.code.start or start, mapped_to)
            memory.mem_write(address, program.data[segment.offset :][: segment.file_size])
        self._map(HEAP, MAPPINGS_END)
        self._map(STACK, STACK_END)
        if not self.wide:
            self._map(HELPERS, HELPERS + PAGE, CODE)
            for offset, words in HELPER_CODE.items():
                memory.mem_write(HELPERS + offset, struct.pack(f"<{len(words)}I", *words))

    def _pack(self, *words: int) -> bytes:
        return b"".join(struct.pack(self.architecture.word, word) for word in words)

    def _prepare_stack(
        self, program: Elf, arguments: Sequence[str], environment: Sequence[str]
    ) -> None:
        memory, at, pointers = self.emulators[0], STACK_POINTER + ALIGNED, []
        for argument in map(os.fsencode, [*arguments, *environment]):
            memory.mem_write(at, argument + b"\0")
            pointers.append(at)
            at += len(argument) + 1
        first = next(segment for segment in program.segments if segment.kind == elf.LOAD)
        features = self._processor.features
        # AT_PHDR, AT_PHENT, AT_PHNUM, AT_PAGESZ, AT_HWCAP, AT_RANDOM and AT_HWCAP2
        auxiliary = {
            3: max(self.base + first.address - first.offset + program.segments_at, 0),
            **{4: program.segment_size, 5: len(program.segments), 6: PAGE, 16: features},
            **{25: STACK_END - 16, 26: self._processor.more_features},
        }
        pointers.insert(len(arguments), 0)
        pairs = [word for pair in auxiliary.items() for word in pair]
        memory.mem_write(STACK_POINTER, self._pack(len(arguments), *pointers, 0, *pairs, 0, 0))
        memory.reg_write(self.architecture.stack_pointer, STACK_POINTER)

    def _register(self, emulator: unicorn.Uc, number: int) -> int:
        """A general one, several times as quickly as by `reg_read`."""
        uclib.uc_reg_read(emulator._uch, number, ctypes.byref(self._word))
        return self._word.value

    def _on_interrupt(self, emulator: unicorn.Uc, kind: int, _: object) -> None:
        if kind != self.architecture.system_call:
            raise Crashed("it executed an undefined instruction or a breakpoint")
        number, first = self.architecture.take_call(emulator), self.architecture.first_argument
        values = [self._register(emulator, first + i) for i in range(4)]
        result = self.on_call(number, values)
        if result is None:
            result = self._system_call(emulator, self.architecture.calls.get(number), values)
        emulator.reg_write(first, result % (1 << (64 if self.wide else 32)))

    def _write(self, emulator: unicorn.Uc, descriptor: int, address: int, size: int) -> int:
        if descriptor not in self.descriptors:
            return -errno.EBADF
        return (
            os.write(self.descriptors[descriptor], emulator.mem_read(address, size)) if size else 0
        )

    def _system_call(self, emulator: unicorn.Uc, name: str | None, values: list[int]) -> int:
        if name == "mmap":
            values = self.architecture.mmap_arguments(emulator, values)
        first, second, third, flags = values
        if name == "write":
            return self._write(emulator, first, second, third)
        if name == "writev":
            pieces = emulator.mem_read(second, third * len(self._pack(0, 0)))
            layout = self.architecture.word + self.architecture.word[1]
            return sum(self._write(emulator, first, *p) for p in struct.iter_unpack(layout, pieces))
        if name in ("dup", "dup3") and first in self.descriptors:
            copy = second if name == "dup3" else max(self.descriptors) + 1
            self.descriptors[copy] = self.descriptors[first]
            return copy
        if name == "fcntl":
            return os.O_WRONLY
        if name == "brk":
            self._heap_end = first if HEAP <= first < MAPPINGS else self._heap_end
            return self._heap_end
        if name == "mmap" and flags & 0x20 and self._next_mapping + second < MAPPINGS_END:
            address = self._next_mapping
            self._next_mapping += -(-second // ALIGNED) * ALIGNED
            return address
        if name == "set_tls":
            emulator.reg_write(a32.UC_ARM_REG_C13_C0_3, first)
            emulator.mem_write(HELPERS + 0xFF0, self._pack(first))
        elif name == "uname":  # The C library asks before it is able to take an error.
            emulator.mem_write(first, struct.pack("65s65x65s195x", b"Linux", b"6.12.0"))
        elif name in ("exit", "exit_group"):
            self.exit_status = first & 255
            emulator.emu_stop()
        elif name not in ("munmap", "mprotect", "futex"):  # One thread never waits.
            return -38  # ENOSYS, which the driver's own system may number differently
        return 0
