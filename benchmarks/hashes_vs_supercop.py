"""Long messages beside the best of SUPERCOP 20260330, in one run of ./do with all compiler lines.

usage: python3 benchmarks/hashes_vs_supercop.py TREE [options of ./do run]

The pairs take turns in every round. A figure is the slope between 4 and 20 KiB.
"""

from __future__ import annotations

import statistics
import sys
import tempfile
from pathlib import Path

from driver import measure

# The fastest on an AMD Zen 3.
RIVALS = {
    "blake256": ["avxs"],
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


def main() -> None:
    if len(sys.argv) < 2 or not (tree := Path(sys.argv[1]).resolve()).is_dir():
        sys.exit(__doc__)
    selectors = [f"{tree.name}:crypto_hash/{p}/{i}" for p, names in RIVALS.items() for i in names]
    selectors += [f"hashcycles:crypto_hash/{primitive}/[!rt]*" for primitive in RIVALS]
    with tempfile.TemporaryDirectory() as scratch:
        options = "--tree", str(tree), "--lengths", f"{SHORT},{LONG}", *sys.argv[2:]
        rows = measure(Path(scratch), *selectors, *options)

    cycles: dict[tuple[str, bool, str], dict[int, float]] = {}
    for row in rows:
        name = f"{row['implementation']}, {' '.join(row['compiler'].split()[::2])}"
        cycles.setdefault((row["primitive"], row["tree"] == "hashcycles", name), {})[
            row["bytes"]
        ] = row["median"]
    slopes = sorted(
        ((own[LONG] - own[SHORT]) / (LONG - SHORT), key)
        for key, own in cycles.items()
        if LONG in own
    )

    ratios = []
    print("| Hash | SUPERCOP's | | Ours | | Speed-up |\n|---|---|--:|---|--:|--:|")
    for primitive in RIVALS:
        theirs, ours = (
            next((s, key[2]) for s, key in slopes if key[:2] == (primitive, side))
            for side in (False, True)
        )
        ratios.append(theirs[0] / ours[0])
        print(
            f"| {primitive} | {theirs[1]} | {theirs[0]:.2f} | {ours[1]} | {ours[0]:.2f} | "
            f"{ratios[-1]:.2f}x |"
        )
    print(
        f"\n{rows[0]['clock']} cycles per byte; geometric mean "
        f"{statistics.geometric_mean(ratios):.2f}x"
    )


if __name__ == "__main__":
    main()
