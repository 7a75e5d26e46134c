"""The options of ./do run and ./do check."""

from __future__ import annotations

import argparse
import os
import re
import time
from collections.abc import Sequence
from pathlib import Path

from ..boards.lines import users_flags, users_lines
from ..discover.selectors import select, share
from ..discover.trees import Implementation, Tree
from ..measure.schedule import parse_lengths
from ..search.options import Options
from ..support.errors import WrongCall, suggestion
from ..support.process import default_jobs
from .numbers import number
from .selection import add_selection, chosen_trees


def add_board_arguments(parser: argparse._ActionsContainer) -> None:
    add = parser.add_argument
    add(
        "--board",
        action="append",
        default=[],
        help="Use this board: native (this machine, the default), ssh:[user@]host (a remote "
        "machine), gdb:HOST:PORT (a microcontroller), qemu:NAME (an emulator that counts "
        "instructions) or model:NAME (a timing model of an ARM core). May be repeated.",
    )
    add(
        "--chip",
        default="",
        metavar="NAME",
        help="The microcontroller behind a gdb: board, such as stm32f407. On an emulated "
        "Cortex-M, allow as much RAM as this chip has. A model also takes its slower loads, "
        "if it has them.",
    )
    add(
        "--cpu",
        type=number(int, 0, 1023),
        metavar="N",
        help="Measure on the CPU with this number (default: one of the biggest cores).",
    )


def add_build_arguments(parser: argparse._ActionsContainer) -> None:
    """Those that `compare --git` takes too."""
    add_board_arguments(parser)
    add = parser.add_argument
    add(
        "--compiler",
        action="append",
        default=[],
        metavar="LINE",
        help="Build with this compiler and these flags, such as 'gcc -O2', instead of the "
        "compiler lines that are chosen for the board. May be repeated.",
    )
    add(
        "--compilers",
        action="append",
        default=[],
        type=Path,
        metavar="FILE",
        help="Read such compiler lines from a file, one on each line. May be repeated.",
    )
    add(
        "--cflags",
        action="append",
        default=[],
        metavar="FLAGS",
        help="Add these flags to every compiler line, such as '-I../include'. They serve code that "
        "lives outside its directory.",
    )
    add(
        "--libs",
        action="append",
        default=[],
        metavar="FLAGS",
        help="Link every program with these libraries or source files, such as '-L../build -lmy'.",
    )
    add(
        "--jobs",
        type=number(int, 1, 1024),
        metavar="N",
        help="Run this many builds at once (default: one for each core, if there are 400 MB of "
        "memory for each).",
    )
    add(
        "--timeout",
        type=number(float, 0.01, 1e6),
        metavar="SECONDS",
        help="Give up on a check, a measurement or one call of a signer after this long (default: "
        "from 30 on a fast board to 300 on a slow one).",
    )
    add(
        "--aligned",
        action="store_true",
        help="Accept code that needs aligned buffers, or reads up to 16 bytes past their ends, as "
        "much code for SUPERCOP does. The results then carry a warning.",
    )
    add(
        "--no-wait",
        action="store_true",
        default=bool(os.environ.get("HASHCYCLES_NO_WAIT")),
        help="Take the fewest rounds, and do not wait for quiet moments. This suits a machine that "
        "is never idle. Setting HASHCYCLES_NO_WAIT has the same effect.",
    )


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_selection(parser)
    add_build_arguments(parser)
    add = parser.add_argument
    depth = parser.add_mutually_exclusive_group().add_argument
    depth(
        "--quick",
        action="store_true",
        help="Get a first answer sooner, with one set of flags for each compiler, fewer message "
        "lengths and fewer samples.",
    )
    depth(
        "--full",
        action="store_true",
        help="Measure every build that passes at all of SUPERCOP's message lengths, and run the "
        "long checksum of a signer however slow it is.",
    )
    add(
        "--lengths",
        metavar="LIST",
        help="Measure these message lengths in bytes, such as 32,64,0-256. The length that "
        "decides the winner is always measured too.",
    )
    add(
        "--function",
        action="append",
        default=[],
        metavar="NAME",
        help="Time only this function, such as verify, and rank by it, at the longest of "
        "--lengths. May be repeated. With verify alone, this machine makes the keys and signatures "
        "for other boards.",
    )
    add(
        "--budget",
        type=number(float, 0, 1e6),
        metavar="MINUTES",
        help="Start no further build after this many minutes. Every implementation is still tried "
        "once, and the next run goes on from there.",
    )
    add(
        "--prune",
        action="store_true",
        help="Save time on implementations that are far behind a rival even with each compiler's "
        "-O2 and -O3, by leaving out their other levels.",
    )
    add(
        "--out",
        type=Path,
        metavar="DIR",
        help="Store the results and the site in this folder (default: results/BOARD).",
    )
    add(
        "--name",
        help="Give the board this name in the results, instead of one made from its host name and "
        "its core.",
    )
    add(
        "--no-report",
        action="store_true",
        help="Store and print the results, but do not write the site and its plots.",
    )
    add(
        "--explain",
        action="store_true",
        help="Show where the cycles of one implementation go, and which instructions stall. This "
        "needs --board model:NAME.",
    )
    add(
        "--constant-time",
        action="store_true",
        help="Test the implementations that claim constant time, or all if none does, and fail "
        "if a branch, an address or a division depends on a secret. This works natively, and on "
        "qemu: and model: boards for ARM and RISC-V.",
    )
    add(
        "--sanitize",
        action="store_true",
        help="Repeat the checks under AddressSanitizer and UndefinedBehaviorSanitizer. This works "
        "on the native board only.",
    )
    add(
        "--shard",
        default="",
        metavar="K/N",
        help="Split the implementations into N shares and do only share K, so that several boards "
        "can divide the work.",
    )
    add(
        "--fresh",
        action="store_true",
        help="Check and measure everything again, instead of reusing stored results.",
    )
    add(
        "--verbose",
        action="store_true",
        help="On a terminal, print every primitive's full tables before the winners, and do not "
        "erase the progress notes. With --explain, explain every call, and in whole tables.",
    )


def _constant_time_rounds(arguments: argparse.Namespace) -> int:
    text = os.environ.get("TIMECOP", "").strip() or "0"
    if not re.fullmatch("[0-9]{1,4}", text):
        raise WrongCall(f"TIMECOP is {text!r}. Give a number of rounds below 10000, or unset it.")
    return max(int(text), int(arguments.constant_time))


def added_flags(arguments: argparse.Namespace) -> tuple[str, ...]:
    return *users_flags("--cflags", arguments.cflags), *users_flags("--libs", arguments.libs)


def _having(functions: Sequence[str], selected: list[Implementation]) -> list[Implementation]:
    """Those whose operation has one of the functions, if any are named."""
    operations = {own.operation.name: own.operation for own in selected}.values()
    for name in functions:
        if not any(operation.functions_called([name]) for operation in operations):
            every = (f for operation in operations for f in operation.functions if not f.is_life)
            known = list(dict.fromkeys(f.title if f.title.isalpha() else f.name for f in every))
            raise WrongCall(
                f"nothing that is selected has the function {name!r}.{suggestion(name, known)} "
                f"Give --function one of: {', '.join(known)}."
            )
    return [own for own in selected if not functions or own.operation.functions_called(functions)]


def options_of(
    arguments: argparse.Namespace, measure: bool, trees: list[Tree] | None = None
) -> Options:
    """The trees are those that the arguments name, unless they are given."""
    trees = trees or chosen_trees(arguments)
    if arguments.name is not None and not arguments.name.strip(". "):
        raise WrongCall("--name needs a name, such as pi4.")
    if arguments.name and len(set(arguments.board)) > 1:
        raise WrongCall("two boards cannot share one --name. Leave it out, or run them apart.")
    if arguments.out and arguments.out.exists() and not arguments.out.is_dir():
        raise WrongCall(f"{arguments.out} is a file. --out takes a folder.")
    functions = tuple(dict.fromkeys(name.strip().lower() for name in arguments.function))
    implementations = share(_having(functions, select(arguments.selectors, trees)), arguments.shard)
    on_models = all(board.startswith("model:") for board in arguments.board or ["native"])
    if arguments.explain and not (measure and on_models and len(implementations) == 1):
        raise WrongCall(
            "--explain is for one implementation on a model, as in: "
            "./do run crypto_hash/sha256/opt32 --board model:a8 --explain"
        )
    if arguments.sanitize and set(arguments.board) - {"native"}:
        raise WrongCall(
            "--sanitize works on the native board only. Run ./do on that machine itself."
        )
    if arguments.system and set(arguments.board) - {"native"}:
        raise WrongCall(
            "--system takes the libraries of this machine, so it works on the native board only. "
            "Run ./do on that machine itself."
        )
    return Options(
        command=arguments.words,
        trees=trees,
        implementations=implementations,
        compiler_lines=users_lines(arguments.compiler, arguments.compilers),
        measure=measure,
        depth="quick" if arguments.quick else "full" if arguments.full else "normal",
        lengths=None if arguments.lengths is None else parse_lengths(arguments.lengths),
        prune=arguments.prune,
        waits=not arguments.no_wait,
        deadline=None if arguments.budget is None else time.monotonic() + 60 * arguments.budget,
        out=arguments.out,
        name=arguments.name,
        jobs=arguments.jobs or default_jobs(),
        timeout=arguments.timeout,
        fresh=arguments.fresh,
        shard=arguments.shard,
        aligned=arguments.aligned,
        explain=arguments.explain,
        explain_all=arguments.explain and arguments.verbose,
        sanitize=arguments.sanitize,
        constant_time_rounds=_constant_time_rounds(arguments),
        tests_unclaimed=arguments.constant_time and not arguments.shard,
        flags=added_flags(arguments),
        functions=functions,
    )
