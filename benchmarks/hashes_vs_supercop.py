"""Long messages beside the best of SUPERCOP 20260330, with all compiler lines.

usage: python3 benchmarks/hashes_vs_supercop.py TREE [options of ./do run]

The pairs take turns in every round. A figure is the slope between 4 and 20 KiB. Noise moves a slope
by more than most leads, so each row is from the run with the median ratio of five.
"""

from __future__ import annotations

import statistics
import sys
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

from driver import measure

# The fastest on an AMD Zen 3, and for blake256 also that of a Zen 5.
RIVALS = {
    "blake256": ["avxs", "regs"],
    "blake512": ["bswap", "regs"],
    "cubehash816": ["emmintrin4"],
    "groestl256": ["aesni-intr"],
    "groestl512": ["avx-intr"],
    "keccakc512": ["opt64u6"],
    "md5": ["openssl"],
    "round3jh256": ["sse2"],
    "sha3256": ["openssl"],
    "sha512": ["openssl"],
    "skein10241024": ["opt"],
    "skein256256": ["opt"],
    "skein512256": ["simple"],
}
SHORT, LONG = 4096, 20480
RUNS = 5


class Best(NamedTuple):
    per_byte: float
    implementation: str


def duels(rows: list[dict[str, Any]]) -> dict[str, tuple[Best, Best]]:
    """For each primitive, SUPERCOP's best and ours."""
    cycles: dict[tuple[str, bool, str, str], dict[int, float]] = {}
    for row in rows:
        pair = row["primitive"], row["tree"] == "hashcycles", row["implementation"], row["compiler"]
        cycles.setdefault(pair, {})[row["bytes"]] = row["median"]

    def best(primitive: str, is_ours: bool) -> Best:
        return min(
            Best((own[LONG] - own[SHORT]) / (LONG - SHORT), pair[2])
            for pair, own in cycles.items()
            if pair[:2] == (primitive, is_ours) and LONG in own
        )

    return {primitive: (best(primitive, False), best(primitive, True)) for primitive in RIVALS}


def speed_up(duel: tuple[Best, Best]) -> float:
    return duel[0].per_byte / duel[1].per_byte


def main() -> None:
    if len(sys.argv) < 2 or not (tree := Path(sys.argv[1]).resolve()).is_dir():
        sys.exit(__doc__)
    selectors = [f"{tree.name}:crypto_hash/{p}/{i}" for p, names in RIVALS.items() for i in names]
    selectors += [f"hashcycles:crypto_hash/{primitive}/[!rt]*" for primitive in RIVALS]
    options = "--tree", str(tree), "--lengths", f"{SHORT},{LONG}", *sys.argv[2:]
    runs = []
    for _ in range(RUNS):
        with tempfile.TemporaryDirectory() as scratch:
            rows = measure(Path(scratch), *selectors, *options)
        runs.append(duels(rows))

    medians = []
    print("| Hash | SUPERCOP's | | Ours | | Speed-up | Range |\n|---|---|--:|---|--:|--:|--:|")
    for primitive in RIVALS:
        ranked = sorted((run[primitive] for run in runs), key=speed_up)
        middle = ranked[RUNS // 2]
        medians.append(speed_up(middle))
        sides = " | ".join(f"`{side.implementation}` | {side.per_byte:.2f}" for side in middle)
        spread = f"{speed_up(ranked[0]):.2f} to {speed_up(ranked[-1]):.2f}"
        print(f"| {primitive} | {sides} | {medians[-1]:.2f}x | {spread} |")
    mean = statistics.geometric_mean(medians)
    print(f"\n{rows[0]['clock']} cycles per byte; geometric mean {mean:.2f}x")


if __name__ == "__main__":
    main()
