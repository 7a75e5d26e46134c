"""Whether our medians are those that SUPERCOP's own measuring program gives.

usage: python3 benchmarks/medians_vs_supercop.py TREE FOLDER [OP/PRIM/IMPL...] [--rounds 5]

The two tools take turns on one core, with one gcc line. SUPERCOP cannot tell when the core is
quiet, so its figure is the lowest of its medians. Without a cycle counter that is a time, taken at
the highest frequency that the core allows such code. Our cycles are then turned into a time at the
frequency of our own fastest round. FOLDER may be that of verdicts_vs_supercop.py.
"""

from __future__ import annotations

import argparse
import collections
import os
import statistics
import subprocess
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from driver import measure
from hashcycles.analysis.estimates import estimate
from hashcycles.discover.selectors import select
from hashcycles.discover.trees import Implementation, Tree
from hashcycles.operations.operation import Point
from hashcycles.store.reader import read_paths
from hashcycles.store.records import TimingRecord, decode
from hashcycles.store.results import PairResult, Results
from hashcycles.store.supercop_format import clock_of, point_of
from hashcycles.support.text import slug
from supercop_copy import FLAGS, Supercop

DEFAULT = (
    *("crypto_kem/mlkem768/avx2", "crypto_kem/mlkem768/ref", "crypto_aead/ascon128v12/ref"),
    *("crypto_aead/ascon128v12/opt64", "crypto_aead/aes256gcmv1/dolbeau/aesenc-int"),
    *("crypto_stream/chacha20/dolbeau/amd64-avx2", "crypto_stream/chacha20/e/ref"),
    *("crypto_onetimeauth/poly1305/amd64", "crypto_onetimeauth/poly1305/53"),
    *("crypto_sort/int32/portable4", "crypto_scalarmult/curve25519/donna_c64"),
    *("crypto_scalarmult/curve25519/amd64-64", "crypto_scalarmult/curve25519/sandy2x"),
)
PATIENT = "--lengths=1536", "--aligned", "--timeout=600", "--fresh"
SECONDS_THERE = 5
CORE = max(os.sched_getaffinity(0))

Medians = Iterator[tuple[str, Point, float]]
"""Each with its implementation's path."""


class Round(NamedTuple):
    """In nanoseconds."""

    call: float
    cycle: float


def theirs(program: Path, own: Implementation) -> Medians:
    """In cycles, or from a timer in nanoseconds."""
    command = "taskset", "-c", str(CORE), str(program)
    said = subprocess.check_output(command, stdin=subprocess.DEVNULL, text=True)
    lines = [line.split() for line in said.splitlines()]
    facts = {kind: words[0] for kind, *words in lines if words}
    is_timer = clock_of(facts["cpucycles_implementation"]) != "core"
    scale = 1e9 / int(facts["cpucycles_persecond"]) if is_timer else 1
    for kind, *words in lines:
        if kind.endswith("cycles") and (point := point_of(own.operation.name, kind, words[0])):
            yield own.path, point, int(words[1]) * scale


def _path(pair: PairResult) -> str:
    return f"{pair.record.operation}/{pair.record.primitive}/{pair.record.implementation}"


def ours(results: Results) -> Medians:
    """In cycles, and without the disturbed ones."""
    for pair in results.pairs():
        for own in pair.series.values():
            for point, series in own.items():
                if not (figure := estimate(series)).is_disturbed:
                    yield _path(pair), point, figure.median


def rounds(run: Path, results: Results) -> Iterator[tuple[str, Point, Round]]:
    """Those on a timer."""
    rates = {counter.name: counter.ticks_per_second for counter in results.runs[0].counters}
    for timing in map(decode, run.read_text().splitlines()):
        if not isinstance(timing, TimingRecord) or timing.clock != "estimated":
            continue
        if pair := results.find(timing.key):
            tick = 1e9 / rates[timing.counter]
            for visit in timing.visits:
                call = (statistics.median(visit.ticks) - visit.idle) / visit.calls
                cycle = visit.chain / timing.chain_cycles
                yield _path(pair), visit.point, Round(call * tick, cycle * tick)


def _summary(ratios: Sequence[float]) -> str:
    spread = f"{ratios[0]:.3f} to {ratios[-1]:.3f} in {len(ratios)} runs"
    return f"{statistics.median(ratios):.3f} ({spread})"


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("tree", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("paths", nargs="*", default=DEFAULT)
    parser.add_argument("--rounds", type=int, default=5)
    arguments = parser.parse_args()
    tree, folder = arguments.tree.resolve(), arguments.folder.resolve()
    (folder / "medians").mkdir(parents=True, exist_ok=True)
    supercop, chosen = Supercop(tree, folder, 120), select(arguments.paths, [Tree(tree.name, tree)])
    programs = {own: folder / "medians" / slug(own.path) for own in chosen}
    for own, program in programs.items():
        if not program.exists():
            supercop.keep_measuring_program(own, program)

    options = "--tree", str(tree), "--only-tree", f"--compiler=gcc {FLAGS}", f"--cpu={CORE}"
    here, there = collections.defaultdict(list), collections.defaultdict(list)
    timed = collections.defaultdict(list)
    for _ in range(arguments.rounds):
        for own, program in programs.items():
            end = time.monotonic() + SECONDS_THERE
            while time.monotonic() < end:
                for path, point, median in theirs(program, own):
                    there[path, point].append(median)
        measure(
            out := folder / "medians/results", *(own.path for own in chosen), *options, *PATIENT
        )
        results = read_paths([run := max(out.glob("*.jsonl"))])
        for path, point, median in ours(results):
            here[path, point].append(median)
        for path, point, one in rounds(run, results):
            timed[path, point].append(one)
    for key in ((own.path, point) for own in chosen for point in own.operation.score):
        cycle = min(timed[key]).cycle if timed[key] else 1
        ratios = sorted(median * cycle / min(there[key]) for median in here[key])
        said = _summary(ratios) if ratios else "unknown, for no run met a quiet core"
        print(f"{key[0]} {key[1].function}: {min(there[key]):.0f} there; ours over it {said}")


if __name__ == "__main__":
    main()
