"""The C of core/, and its structures."""

from __future__ import annotations

import ctypes
from ctypes import CFUNCTYPE, c_int32, c_uint8, c_uint32, c_uint64, c_void_p
from pathlib import Path

from ..model.extras import provide_extras
from ..model.structures import library_path
from .bits import SLOTS, TEMPORARY_SLOT

CORE_FOLDER = Path(__file__).with_name("core")
CALLERS, MOST_FINDINGS = 5, 256

AtAddress = CFUNCTYPE(None, c_uint32)


class Finding(ctypes.Structure):
    _fields_ = (
        *((name, c_uint32) for name in ("leak", "address")),
        ("returns", c_uint32 * CALLERS),
        ("count", c_uint64),
    )


class State(ctypes.Structure):
    _fields_ = (
        *((name, c_void_p) for name in ("emulator", "reg_read", "reg_write", "mem_read")),
        *((name, c_void_p) for name in ("context_save", "context", "predicates")),
        *((name, AtAddress) for name in ("decode", "on_watch", "on_lost")),
        *((name, c_int32) for name in ("is_following", "overlooks_leaks", "finding_count")),
        ("register_ids", c_int32 * TEMPORARY_SLOT),
        ("is_upper_half", c_uint8 * TEMPORARY_SLOT),
        ("shadow", c_uint64 * SLOTS),
        ("findings", Finding * MOST_FINDINGS),
    )


def provide_follower() -> None:
    """Fetches and builds what it needs. Raises Failure."""
    provide_extras()
    library_path(CORE_FOLDER)
