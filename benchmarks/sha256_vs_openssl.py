"""SHA-256 beside the system's OpenSSL (Debian: libssl-dev), the two sides taking turns.

usage: python3 benchmarks/sha256_vs_openssl.py [SELECTOR...] [options of ./do run]

Each selected implementation is built with the compiler line that `./do run` finds best for it.
"""

from __future__ import annotations

import subprocess
import sys
import tempfile
from pathlib import Path

from peers import best_lines, build_duel, stay_on_one_core

DEFAULT = ["sha256/*sha*"]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        scratch, source = Path(folder), Path(__file__).with_suffix(".c")
        best = best_lines(scratch, *(sys.argv[1:] or DEFAULT), "--lengths", "32")
        stay_on_one_core()
        for path, line in best.items():
            subprocess.run([build_duel(path, line, scratch, source, ["-lcrypto"])], check=True)


if __name__ == "__main__":
    main()
