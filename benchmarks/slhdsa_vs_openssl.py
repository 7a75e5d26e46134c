"""SLH-DSA beside OpenSSL 3.5 or later, the two sides taking turns, after each has verified the
other's signatures.

usage: micromamba create -p PREFIX -c conda-forge 'openssl>=4'
       python3 benchmarks/slhdsa_vs_openssl.py PREFIX [SELECTOR...] [options of ./do run]

Each selected implementation is built with the compiler line that `./do run` finds best for it.
"""

from __future__ import annotations

import re
import subprocess
import sys
import tempfile
from pathlib import Path

from peers import best_lines, build_duel, stay_on_one_core

SETS = ("sha2128f", "sha2128s", "sha2192f", "sha2256f", "shake128f")
DEFAULT = [f"slhdsa{name}/[as]*" for name in SETS]


def main() -> None:
    if len(sys.argv) < 2 or not (Path(sys.argv[1]) / "include/openssl/evp.h").is_file():
        sys.exit(__doc__)
    prefix = Path(sys.argv[1]).resolve()
    flags = [f"-I{prefix}/include", f"-L{prefix}/lib", f"-Wl,-rpath,{prefix}/lib", "-lcrypto"]
    with tempfile.TemporaryDirectory() as folder:
        scratch, source = Path(folder), Path(__file__).with_suffix(".c")
        best = best_lines(scratch, *(sys.argv[2:] or DEFAULT))
        stay_on_one_core()
        for path, line in best.items():
            ((family, size),) = re.findall(r"/slhdsa(sha2|shake)(\d+[fs])/", path)
            program = build_duel(path, line, scratch, source, flags)
            subprocess.run([program, f"SLH-DSA-{family.upper()}-{size}"], check=True)


if __name__ == "__main__":
    main()
