"""The structures of core/, and the library that is built from it."""

from __future__ import annotations

import ctypes
import shutil
from ctypes import (
    CFUNCTYPE,
    POINTER,
    c_char_p,
    c_double,
    c_int8,
    c_int32,
    c_int64,
    c_uint8,
    c_uint32,
    c_uint64,
    c_void_p,
)
from pathlib import Path
from typing import Any

from ..support import process
from ..support.cache import Cache
from ..support.errors import Failure
from ..support.packages import install_command
from ..support.paths import cache_folder
from ..support.text import digest, one_line

CORE_FOLDER = Path(__file__).with_name("core")
NO_REGISTER, MOST_OPERANDS, PIPES = 255, 36, 8
CAUSES = (
    *("operand", "busy pipe", "full queue", "store lock", "store to load", "branch"),
    *("code cache", "data cache"),
)


def _all(kind: Any, names: str) -> list[tuple[str, Any]]:
    return [(name, kind) for name in names.split()]


class Operand(ctypes.Structure):
    _fields_ = (("reg", c_uint8), ("when", c_int8))


class Op(ctypes.Structure):
    _fields_ = (
        ("address", c_uint64),
        *_all(c_uint8, "size is_known is_thumb pipes cycles wide_results branch condition region"),
        *_all(c_uint8, "read_count write_count updates"),
        *_all(c_uint8, "bytes is_store base index subtracts"),
        ("shift", c_int8),
        ("offset", c_int64),
        *_all(Operand * MOST_OPERANDS, "reads writes"),
        ("executions", c_uint64),
        ("spent", c_double),
        ("stalls", c_double * len(CAUSES)),
        ("waited_for", c_uint8),
        ("longest_wait", c_int64),
    )


class Settings(ctypes.Structure):
    _fields_ = _all(
        c_int32,
        "code_cache_bytes code_cache_ways data_cache_bytes data_cache_ways line_bytes "
        "replaces_at_random stores_allocate miss_cycles "
        "history_bits mispredict_cycles first_sight_cycles return_cycles "
        "taken_branch_cycles fetch_ahead_cycles "
        "window_entries queue_entries store_to_load_cycles unhinted_cycles wide_result_slots "
        "wide_store_cycles slow_ram_cycles",
    )


class Resource(ctypes.Structure):
    _fields_ = (("name", c_char_p), *_all(c_double, "per_cycle used"))


class Pipeline(ctypes.Structure):
    _fields_ = (
        *_all(c_void_p, "start step branched now end"),
        ("resources", Resource * (PIPES + 1)),
    )


Decode = CFUNCTYPE(None, c_uint64)
Returned = CFUNCTYPE(None)


class Tracer(ctypes.Structure):
    _fields_ = (
        ("pipeline", POINTER(Pipeline)),
        *_all(c_void_p, "read_register stop"),
        ("decode", Decode),
        ("returned", Returned),
        ("register_ids", c_int32 * 33),
        *_all(c_int32, "link_register stack_pointer"),
        *_all(c_uint64, "code_start code_end hooked"),
        *_all(c_int32, "may_sample phase status sampled is_warm_up"),
        *_all(c_uint64, "function halted_at instructions"),
        ("cycles", c_double),
    )


InstructionsIn = CFUNCTYPE(c_uint32, c_uint64, c_uint32)


class InstructionCounter(ctypes.Structure):
    _fields_ = (
        ("instructions_in", InstructionsIn),
        ("returned", Returned),
        *_all(c_uint64, "code_start code_end function instructions"),
        ("phase", c_int32),
    )


def library_path(core: Path = CORE_FOLDER) -> Path:
    """Built with this machine's compiler, once."""
    files = sorted(core.iterdir())

    def make(folder: Path) -> None:
        sources = [str(file) for file in files if file.suffix == ".c"]
        compiler = next(filter(shutil.which, ("cc", "gcc", "clang")), "cc")
        flags = ["-O2", "-flto", "-shared", "-fPIC", "-fno-semantic-interposition"]
        built = process.run([compiler, *flags, *sources, "-o", folder / "core.so"], 600)
        if not built.ok:
            raise Failure(
                f"cannot build the timing core: {one_line(built.errors)}. It needs this machine's "
                f"own compiler: {install_command('gcc', 'libc6-dev')}"
            )

    key = digest("timing core", [file.read_text() for file in files])
    return Cache(cache_folder()).entry(key, make) / "core.so"


def load_timing_core(core: Path = CORE_FOLDER) -> ctypes.CDLL:
    """Its state is global, so each caller gets a copy of its own."""
    with Cache(cache_folder()).scratch() as folder:
        return ctypes.CDLL(str(shutil.copy(library_path(core), folder)))
