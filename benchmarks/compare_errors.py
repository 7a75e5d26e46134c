"""How often `./do compare` cries wolf here, and how often it misses a slowdown of 5%.

usage: python3 benchmarks/compare_errors.py [TRIES]

A try is three fresh runs of portable and of vector SHA-256. In the last they hash 21 blocks for
each 20 of the first two.
"""

from __future__ import annotations

import collections
import json
import subprocess
import sys
import tempfile
from pathlib import Path

from driver import ROOT, measure

STARTS = {"scalar": "crypto_hash/sha256/opt32", "vector": "crypto_hash/sha256/shani"}
PLANTED = """
int crypto_hash(unsigned char *out, const unsigned char *in, unsigned long long inlen) {{
  static unsigned char blocks[64 * 64];
  (void)in;
  return original(out, blocks, 64 * {blocks} * (inlen > 1000 ? 2 : 1) - 9);
}}
"""


def make_tree(tree: Path, blocks: int) -> None:
    subprocess.run([ROOT / "do", "export", *STARTS.values(), "--out", tree], check=True)
    for kind, start in STARTS.items():
        folder = tree / "crypto_hash" / kind / "ref"
        folder.parent.mkdir()
        (tree / "crypto_hash" / "sha256" / "hashcycles" / Path(start).name).rename(folder)
        source = (folder / "hash.c").read_text().replace("int crypto_hash(", "static int original(")
        (folder / "hash.c").write_text(source + PLANTED.format(blocks=blocks))


def verdicts(a: Path, b: Path) -> list[tuple[str, str]]:
    command = [str(ROOT / "do"), "compare", str(a), str(b), "--format", "json"]
    rows = json.loads(subprocess.check_output(command, stderr=subprocess.DEVNULL))
    return [(row["primitive"], row["verdict"]) for row in rows]


def main(scratch: Path, tries: int) -> None:
    trees = [scratch / name / "planted" for name in ("same", "slower")]
    for tree, blocks in zip(trees, (20, 21)):
        make_tree(tree, blocks)
    repeated: collections.Counter[tuple[str, str]] = collections.Counter()
    slowed = repeated.copy()
    for number in range(tries):
        runs = [scratch / f"{number}-{place}" for place in range(3)]
        for out, tree in zip(runs, (trees[0], *trees)):
            measure(out, *STARTS, "--tree", str(tree), "--compiler", "gcc -march=native -O2")
        repeated.update(verdicts(runs[0], runs[1]))
        slowed.update(verdicts(runs[0], runs[2]))
    for kind in STARTS:
        rows = sum(count for (own, _), count in repeated.items() if own == kind)
        flagged, found = rows - repeated[kind, "no difference"], slowed[kind, "slower"]
        print(f"{kind}, {rows} rows: {flagged} flagged in a repeat, {found} found 5% slower")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary), int(sys.argv[1]) if sys.argv[1:] else 20)
