"""Builds one of our implementations into a program that times it beside a peer."""

from __future__ import annotations

import os
import shlex
import subprocess
from collections.abc import Sequence
from pathlib import Path

from driver import ROOT, measure
from hashcycles.build.headers import macro_flags
from hashcycles.build.snapshot import take_snapshot
from hashcycles.discover.selectors import select
from hashcycles.discover.trees import open_trees
from hashcycles.support.cache import Cache

TIMER = [ROOT / "cpucycles" / name for name in ("chain.c", "counters/os_clock.c")]


def best_lines(scratch: Path, *arguments: str) -> dict[str, str]:
    """For each implementation that passes, the fastest first within a primitive."""
    best: dict[str, str] = {}
    for row in measure(scratch / "results", *arguments):  # the lowest score comes first
        path = "/".join(row[part] for part in ("operation", "primitive", "implementation"))
        best.setdefault(path, row["compiler"])
    return best


def build_duel(path: str, line: str, scratch: Path, source: Path, flags: Sequence[str]) -> Path:
    """The source sees our headers, and OURS, which is the implementation's namespace."""
    (implementation,) = select([path], open_trees([], with_built_in=True))
    snapshot = take_snapshot(implementation, Cache(scratch))
    own = [*macro_flags(snapshot.namespace), f"-I{snapshot.folder}", f"-I{ROOT}/harness/include"]
    objects = [scratch / f"{unit}.o" for unit in snapshot.units]
    for unit, built in zip(snapshot.units, objects):
        subprocess.run(
            [*shlex.split(line), *own, "-c", snapshot.folder / unit, "-o", built], check=True
        )
    own += [f"-DOURS={snapshot.namespace}", f"-DLANES={implementation.operation.lanes}"]
    program = scratch / "duel"
    subprocess.run(["cc", "-O2", *own, source, *TIMER, *objects, *flags, "-o", program], check=True)
    print(f"{path} with {line}: estimated cycles, and the ratio's median and quartiles", flush=True)
    return program


def stay_on_one_core() -> None:
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
