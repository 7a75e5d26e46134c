"""Loads C and our directories as shared libraries, so that Python can time their functions."""

from __future__ import annotations

import ctypes
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from driver import ROOT
from hashcycles.build.headers import macro_flags
from hashcycles.build.snapshot import take_snapshot
from hashcycles.discover.selectors import select
from hashcycles.discover.trees import open_trees
from hashcycles.support.cache import Cache
from hashcycles.support.errors import WrongCall


def load_c(line: str, *arguments: str | Path) -> ctypes.CDLL:
    """Builds and loads a shared library. Its calls to its own functions stay within it."""
    with tempfile.TemporaryDirectory() as folder:
        library = Path(folder) / "side.so"
        shared = "-shared", "-fPIC", "-Wl,-Bsymbolic"
        command: list[str | Path] = [*shlex.split(line), *shared, *arguments, "-o", library]
        if not shutil.which(command[0]) or subprocess.run(command, check=False).returncode:
            sys.exit(f"`{line}` is not installed, or cannot build this code for this CPU.")
        return ctypes.CDLL(str(library))


def load_ours(path: str, line: str, *arguments: str | Path) -> ctypes.CDLL:
    """One of our directories, with further sources, in which OURS is its namespace."""
    try:
        (implementation,) = select([path], open_trees([], with_built_in=True))
    except WrongCall as error:
        sys.exit(str(error))
    with tempfile.TemporaryDirectory() as folder:
        snapshot = take_snapshot(implementation, Cache(Path(folder)))
        flags = [*macro_flags(snapshot.namespace), f"-DOURS={snapshot.namespace}"]
        flags += [f"-I{snapshot.folder}", f"-I{ROOT}/harness/include"]
        units = [snapshot.folder / unit for unit in snapshot.units]
        return load_c(line, *flags, *units, *arguments)


def undisturbed(times: Sequence[float]) -> float:
    """The second least. Other work adds to a time, but a virtual machine may miscount one."""
    return sorted(times)[1]
