"""Whether our medians are those that SUPERCOP's own measuring program gives.

usage: python3 benchmarks/medians_vs_supercop.py TREE FOLDER [OP/PRIM/IMPL...] [--rounds 5]

The two tools take turns on one core, with one gcc line. Without a cycle counter SUPERCOP gives a
timer's ticks, so our samples are left unscaled too. Ours count only when the core is quiet, which
SUPERCOP cannot tell, so its figure is the lowest of its medians. FOLDER may be that of
verdicts_vs_supercop.py.
"""

from __future__ import annotations

import argparse
import collections
import dataclasses
import os
import statistics
import subprocess
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from driver import measure
from hashcycles.analysis.estimates import estimate
from hashcycles.discover.selectors import select
from hashcycles.discover.trees import Implementation, Tree
from hashcycles.operations.operation import Point
from hashcycles.store.records import TimingRecord, decode
from hashcycles.store.results import Results
from hashcycles.store.supercop_format import clock_of, point_of
from hashcycles.support.text import slug
from supercop_copy import FLAGS, Supercop

DEFAULT = (
    *("crypto_kem/mlkem768/avx2", "crypto_kem/mlkem768/ref", "crypto_aead/ascon128v12/ref"),
    *("crypto_aead/ascon128v12/opt64", "crypto_aead/aes256gcmv1/dolbeau/aesenc-int"),
    *("crypto_stream/chacha20/dolbeau/amd64-avx2", "crypto_stream/chacha20/e/ref"),
    "crypto_onetimeauth/poly1305/amd64",
    *("crypto_scalarmult/curve25519/amd64-64", "crypto_scalarmult/curve25519/sandy2x"),
)
PATIENT = "--lengths=1536", "--aligned", "--timeout=600", "--fresh"
SECONDS_THERE = 5
CORE = max(os.sched_getaffinity(0))

Medians = Iterator[tuple[str, Point, float]]
"""Each with its implementation's path. They are in cycles, or from a timer in nanoseconds."""


def theirs(program: Path, own: Implementation) -> Medians:
    command = "taskset", "-c", str(CORE), str(program)
    said = subprocess.check_output(command, stdin=subprocess.DEVNULL, text=True)
    lines = [line.split() for line in said.splitlines()]
    facts = {kind: words[0] for kind, *words in lines if words}
    is_timer = clock_of(facts["cpucycles_implementation"]) != "core"
    scale = 1e9 / int(facts["cpucycles_persecond"]) if is_timer else 1
    for kind, *words in lines:
        if kind.endswith("cycles"):
            yield own.path, point_of(own.operation.name, kind, words[0]), int(words[1]) * scale


def _unscaled(run: Path) -> Results:
    results = Results()
    for line in run.read_text().splitlines():
        record = decode(line)
        if isinstance(record, TimingRecord) and record.clock == "estimated":
            results.add(dataclasses.replace(record, clock="timer"), run.parent)
        elif record:
            results.add(record, run.parent)
    return results


def ours(tree: Path, chosen: Sequence[Implementation], folder: Path) -> Medians:
    """Of one new run, without its disturbed figures."""
    options = "--tree", str(tree), "--only-tree", f"--compiler=gcc {FLAGS}", f"--cpu={CORE}"
    measure(folder, *(own.path for own in chosen), *options, *PATIENT)
    results = _unscaled(max(folder.glob("*.jsonl")))
    rates = {counter.name: counter.ticks_per_second for counter in results.runs[0].counters}
    for pair in results.pairs():
        path = f"{pair.record.operation}/{pair.record.primitive}/{pair.record.implementation}"
        for clock, own in pair.series.items():
            for point, series in own.items():
                scale = 1e9 / rates[series.counter] if clock == "timer" else 1
                if not (figure := estimate(series)).is_disturbed:
                    yield path, point, figure.median * scale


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

    here, there = collections.defaultdict(list), collections.defaultdict(list)
    for _ in range(arguments.rounds):
        for own, program in programs.items():
            end = time.monotonic() + SECONDS_THERE
            while time.monotonic() < end:
                for path, point, median in theirs(program, own):
                    there[path, point].append(median)
        for path, point, median in ours(tree, chosen, folder / "medians/results"):
            here[path, point].append(median)
    for key in ((own.path, point) for own in chosen for point in own.operation.score):
        if not here[key]:
            print(f"{key[0]} {key[1].function}: no run of ours met a quiet core")
            continue
        ratios = sorted(median / min(there[key]) for median in here[key])
        print(
            f"{key[0]} {key[1].function}: {min(there[key]):.0f} there; ours over it "
            f"{statistics.median(ratios):.3f} ({ratios[0]:.3f} to {ratios[-1]:.3f} "
            f"in {len(ratios)} runs)"
        )


if __name__ == "__main__":
    main()
