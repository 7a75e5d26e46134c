"""./do export"""

from __future__ import annotations

import argparse
from pathlib import Path

from ..discover.selectors import select
from ..export.directories import export_directories, write_files
from ..export.library import Library
from ..export.winners import find_board, winners
from ..store.reader import read_paths
from ..support import console
from ..support.cache import Cache
from ..support.errors import WrongCall
from ..support.paths import cache_folder
from ..support.text import counted
from .selection import add_selection, chosen_trees


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_selection(parser)
    add = parser.add_argument
    add("--out", type=Path, required=True, metavar="DIR")
    add("--force", action="store_true", help="replace files in DIR that differ")
    add("--library", action="store_true", help="a static library of the winning pairs")
    add("--board", help="whose winners, by its name or as in ./do run (default: this machine)")
    add(
        "--results", type=Path, action="append", default=[], metavar="PATH", help="default: results"
    )
    add("--any-timing", action="store_true", help="the fastest, even if not of constant time")


def export(arguments: argparse.Namespace) -> int:
    trees, out = chosen_trees(arguments), arguments.out
    selected = select(arguments.selectors, trees)
    if out.exists() and not out.is_dir():
        raise WrongCall(f"{out} is a file. --out takes a folder.")
    if not arguments.library:
        if arguments.board or arguments.results or arguments.any_timing:
            raise WrongCall("--board, --results and --any-timing choose winners. Add --library.")
        export_directories(selected, out, arguments.force)
        if lacking := sorted({i.operation.name for i in selected if not i.operation.in_supercop}):
            console.note(f"SUPERCOP has no {' or '.join(lacking)}, and will pass over those")
        console.note(f"{counted(len(selected), 'implementation')} in {out}")
        return 0

    results = read_paths(arguments.results or [Path("results")])
    pairs = winners(results, find_board(results, arguments.board), selected, arguments.any_timing)
    files = Library(results, trees, Cache(cache_folder())).files(pairs)
    is_earlier_export = (out / "lib/pkgconfig/hashcycles.pc").is_file()
    replaceable = {
        n: t for n, t in files.items() if is_earlier_export and n.startswith(("lib/", "include/"))
    }
    if (out / "example.c").exists() and is_earlier_export and not arguments.force:
        del files["example.c"]  # the user may have worked on it
    write_files(out, {n: t for n, t in files.items() if n not in replaceable}, arguments.force)
    write_files(out, replaceable, force=True)
    for pair in pairs:
        r = pair.record
        print(
            f"{r.operation}/{r.primitive}: {r.implementation} with {r.compiler}; constant "
            f"time: {r.constant_time}"
        )
    console.note(f"the library is in {out}; example.c there shows how to use it")
    return 0
