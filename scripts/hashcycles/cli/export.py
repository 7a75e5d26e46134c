"""./do export"""

from __future__ import annotations

import argparse
import contextlib
from pathlib import Path

from ..boards.registry import opener
from ..discover.selectors import joined, select
from ..discover.trees import Implementation, Tree
from ..export.checksums import checksum_files
from ..export.directories import export_directories, require_directory
from ..export.library import TIMEOUT, Library, write_library
from ..export.source.choosing import measured_winners, parts_for, with_known_name
from ..export.source.project import project_files, write_project
from ..export.verdicts import review
from ..export.winners import find_board, winners
from ..operations import OPERATIONS
from ..store.reader import read_paths
from ..store.results import Results
from ..support import console
from ..support.cache import Cache
from ..support.errors import WrongCall
from ..support.paths import cache_folder
from ..support.text import counted
from .numbers import number
from .only_once import OnlyOnce
from .selection import add_selection, chosen_trees

DEFAULT_RESULTS = Path("results")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_selection(parser)
    add = parser.add_argument
    add("--out", type=Path, required=True, metavar="DIR", help="Write into this folder.")
    add(
        "--force",
        action="store_true",
        help="Replace files in DIR that differ from those being exported. One that is yours, or "
        "that you have edited, is kept as NAME.~1~.",
    )
    add(
        "--library",
        action="store_true",
        help="Build and check a static library of each primitive's fastest constant-time code, "
        "instead of copying source directories. This needs the results of an earlier run.",
    )
    add(
        "--source",
        action="store_true",
        help="Write a CMake project: a library that chooses its code at run time, and so runs on "
        "every CPU. With no selector it holds all standardised primitives. It needs no results.",
    )
    add(
        "--verify-only",
        action="store_true",
        help="With --source, write freestanding C for a boot loader, which only hashes and "
        "verifies.",
    )
    add(
        "--board",
        action=OnlyOnce,
        help="With --library, take the winners of this board. Give its name in the results, or "
        "write it as you did for the run (default: this machine).",
    )
    add(
        "--results",
        type=Path,
        action="append",
        default=[],
        metavar="PATH",
        help="Read the winners and the verdicts of the checks from this folder or file. May be "
        "repeated (default: results). With --source there is no default, and each core that was "
        "measured gets its winners.",
    )
    add(
        "--any-timing",
        action="store_true",
        help="With --library, take the fastest code even if it does not run in constant time.",
    )
    add(
        "--keep-failed",
        action="store_true",
        help="Copy a directory even if it has failed its checks.",
    )
    add(
        "--timeout",
        type=number(float, 0.01, 1e6),
        default=TIMEOUT,
        metavar="SECONDS",
        help=f"Allow this long for each step of the library's checks (default: {TIMEOUT}).",
    )


def _stored_verdicts(paths: list[Path]) -> Results:
    """Directories can be copied with no results at all, unless the user has named some."""
    try:
        return read_paths(paths or [DEFAULT_RESULTS])
    except WrongCall:
        if paths:
            raise
        return Results()


def _directories(
    arguments: argparse.Namespace, selected: list[Implementation], trees: list[Tree]
) -> None:
    if arguments.board or arguments.any_timing:
        raise WrongCall("--board and --any-timing choose winners. Add --library.")
    for implementation in selected:
        require_directory(implementation)
    results = _stored_verdicts(arguments.results)
    review(selected, results, arguments.keep_failed, trees)
    checksums = checksum_files(selected, results, trees)
    export_directories(selected, arguments.out, arguments.force, checksums)
    if lacking := sorted({i.operation.name for i in selected if not i.operation.in_supercop}):
        console.note(f"SUPERCOP has no {' or '.join(lacking)}, and will pass over those")
    console.note(f"{counted(len(selected), 'implementation')} in {arguments.out}")


def _library(
    arguments: argparse.Namespace, selected: list[Implementation], trees: list[Tree]
) -> None:
    if arguments.keep_failed:
        raise WrongCall("a library holds only code that has passed. Leave out --keep-failed.")
    for own in (own for own in selected if own.operation.takes_prototype):
        raise WrongCall(
            f"{own} has a prototype of its own, and a library offers only those of SUPERCOP's "
            "operations. Leave it out, and build it with the winner's line from `./do table`."
        )
    results, board = read_paths(arguments.results or [DEFAULT_RESULTS]), arguments.board
    with contextlib.ExitStack() as stack:
        runner = None
        if board and board.startswith("ssh:"):
            runner = stack.enter_context(contextlib.closing(opener(board, None)()))
        name = find_board(results, board, runner.machine if runner else None)
        pairs = winners(results, name, selected, arguments.any_timing)
        files = Library(results, trees, Cache(cache_folder()), runner, arguments.timeout).files(
            pairs
        )
    write_library(arguments.out, files, arguments.force)
    for pair in pairs:
        r = pair.record
        print(
            f"{r.primitive_path}: {r.implementation} with {r.compiler}; constant "
            f"time: {r.constant_time}"
        )
        if OPERATIONS[r.operation].keeps_state:
            console.note(
                f"{r.primitive} is stateful, so this library only verifies it. LMS and XMSS sign "
                "through a store, in a library from --source: see docs/stateful.md"
            )
        if r.reason:
            console.warn(f"{r.primitive_path} passed with a caveat: {r.reason}")
    console.note(f"the library is in {arguments.out}; example.c there shows how to use it")


def _source(arguments: argparse.Namespace) -> None:
    others: tuple[str, ...] = (
        "library",
        "board",
        "any_timing",
        "keep_failed",
        "tree",
        "only_tree",
        "system",
    )
    others += ("results",) * arguments.verify_only
    if given := next((name for name in others if getattr(arguments, name)), None):
        raise WrongCall(
            f"--{given.replace('_', '-')} does not go with "
            f"{'--verify-only' if given == 'results' else '--source'}. Leave one of them out."
        )
    trees = chosen_trees(arguments)
    selections = {w: select([with_known_name(w)], trees) for w in joined(arguments.selectors)}
    parts = parts_for(selections, arguments.verify_only)
    measured = measured_winners(read_paths(arguments.results), parts) if arguments.results else {}
    write_project(
        arguments.out, project_files(parts, measured, arguments.verify_only), arguments.force
    )
    for primitive, own in measured.items():
        for winner in own:
            print(f"{primitive}: {winner.directory} on {winner.core} ({winner.abi})")
    console.note(
        f"a library of {', '.join(part.name for part in parts)} is in {arguments.out}; README.md "
        "there says how to build it"
    )


def export(arguments: argparse.Namespace) -> int:
    if arguments.out.exists() and not arguments.out.is_dir():
        raise WrongCall(f"{arguments.out} is a file. --out takes a folder.")
    if arguments.source:
        _source(arguments)
        return 0
    if arguments.verify_only:
        raise WrongCall("--verify-only is a kind of source library. Add --source.")
    trees = chosen_trees(arguments)
    selected = select(arguments.selectors, trees)
    if arguments.library:
        _library(arguments, selected, trees)
    else:
        _directories(arguments, selected, trees)
    return 0
