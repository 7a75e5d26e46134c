"""./do run and ./do check"""

from __future__ import annotations

import argparse
import contextlib
import dataclasses
import functools
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from ..analysis.ranking import rank
from ..boards.compilers import tell_of_environment
from ..boards.registry import Opener, openers
from ..discover.selectors import is_named
from ..discover.trees import BUILT_IN, Implementation, Tree
from ..report.answer import losers, winners
from ..report.moves import move_lines
from ..report.tables import closing_tables, tables
from ..report.verdicts import check_summary, is_failure
from ..search.options import Options
from ..search.search import Outcome, search_board
from ..site.folder import InTheWay
from ..site.libraries import fetching_libraries
from ..site.report import write_report
from ..store.reader import read_folder, up_to_date
from ..store.records import NOT_CHECKED, ConstantTime
from ..store.results import Results
from ..support import console
from ..support.cache import Cache, machine_lock
from ..support.errors import Failure
from ..support.layout import as_text
from ..support.paths import cache_folder
from ..support.process import in_parallel
from ..support.text import counted
from .run_options import add_arguments, options_of
from .table import answer_width, width_of

MOST_MOVES = 6


def search_boards(arguments: argparse.Namespace, options: Options) -> tuple[list[Outcome], int]:
    """All boards at the same time. One that fails sets the exit status, and the others go on."""
    boards = openers(arguments.board, arguments.cpu, arguments.chip)
    if not options.implementations:
        console.note(f"shard {options.shard} is empty: there are more shards than implementations")
        return [], 0
    tell_of_environment(arguments.board, bool(options.compiler_lines))
    cache = Cache(cache_folder())

    def search(item: tuple[str, Opener]) -> list[Outcome] | Failure:
        board, open_board = item
        try:
            with contextlib.closing(open_board()) as runner:
                return runner.on_a_willing_core(lambda: search_board(options, runner, cache))
        except Failure as error:
            console.note(f"error: {'' if board == 'native' else f'{board}: '}{error}")
            return error

    ended = dict(in_parallel(search, boards.items(), len(boards)))
    cache.prune()
    endings = [ended[item] for item in boards.items()]
    outcomes = [outcome for ending in endings if isinstance(ending, list) for outcome in ending]
    statuses = [ending.exit_status for ending in endings if isinstance(ending, Failure)]
    for board, own in zip(boards, endings):
        unbuilt = _unbuilt(own, options, arguments.selectors) if isinstance(own, list) else []
        for implementation in unbuilt:
            console.warn(f"{implementation} builds with no compiler line on {board}")
            statuses.append(1)
    return outcomes, max([*statuses, *(_exit_status(o, options) for o in outcomes)])


def _unbuilt(outcomes: list[Outcome], options: Options, words: list[str]) -> list[Implementation]:
    """The user's own implementations that no compiler line of one board builds."""
    statuses = defaultdict(set)
    for record in (pair.record for outcome in outcomes for pair in outcome.pairs):
        statuses[record.tree, record.path].add(record.status)
    is_collection = functools.cache(Tree.is_collection)
    return [
        own
        for own in options.implementations
        if statuses[(tree := own.primitive.tree).name, own.path] - {"skipped"} == {"build-failed"}
        and not tree.checkout
        and (is_named(own, words) or not is_collection(tree))
    ]


def _exit_status(outcome: Outcome, options: Options) -> int:
    records = [pair.record for pair in outcome.pairs]
    failed = any(
        record.status not in ("ok", "skipped")
        and (record.status != "build-failed" or record.tree == BUILT_IN)
        for record in records
    )
    passed = {(r.operation, r.primitive) for r in records if r.status == "ok"}
    # A shard may hold only what this board skips.
    tried = [r for r in records if not options.shard or r.status != "skipped"]
    lacking = sorted({(r.operation, r.primitive) for r in tried} - passed)
    for operation, primitive in lacking:
        console.warn(f"no pair of {operation}/{primitive} passed on {outcome.pairs[0].board}")
    leaks = [record for record in records if record.constant_time is ConstantTime.FAILED]
    claims = [
        r
        for r in records
        if r.status == "ok"
        and (
            r.constant_time is ConstantTime.CLAIMED or r.constant_time_note.startswith(NOT_CHECKED)
        )
    ]
    if untested := claims if options.constant_time_rounds else []:
        console.warn(
            f"the claim of constant time of {counted(len(untested), 'pair')} could not be tested"
        )
    return int(failed or bool(lacking) or bool(leaks) or bool(untested))


def _stored(outcomes: list[Outcome]) -> dict[Path, Results]:
    """All that each folder holds. A fresh run, or one of several boards, has seen only a part."""
    stored = {}
    for folder in dict.fromkeys(outcome.folder for outcome in outcomes):
        first, *others = (outcome.results for outcome in outcomes if outcome.folder == folder)
        stored[folder] = read_folder(folder) if others or first.runs[-1].fresh else first
    return stored


def _print_answer(outcome: Outcome, stored: Results, is_brief: bool) -> None:
    """A brief explanation takes the place of the winners. In a pipe, what follows is not folded,
    so that a program finds each failure on one line."""
    rankings, earlier = rank(outcome.pairs), stored.measured_before(outcome.results.runs[-1])
    if rankings and not (is_brief and outcome.explanation):
        print(as_text(winners(outcome.results, rankings), answer_width(sys.stdout)))
    blocks = losers(rankings, outcome.pairs)
    if moves := move_lines(earlier, outcome.pairs, MOST_MOVES if is_brief else None):
        blocks.append("\n".join(moves))
    print(as_text(blocks, width_of(sys.stdout)) + "\n" if blocks else "", end="", flush=True)


def _report(folder: Path, stored: Results, jobs: int, is_wanted: bool) -> None:
    is_whole = False
    if is_wanted:
        read = functools.partial(up_to_date, stored, folder)
        try:
            with machine_lock():
                is_whole = write_report(lambda: [read], [folder], folder, jobs, for_papers=False)
        except InTheWay as error:
            console.warn(f"no site: {error}")
    console.note(f"the site is {folder / 'index.html'}" if is_whole else f"results are in {folder}")


def run(arguments: argparse.Namespace) -> int:
    return run_and_report(arguments)[1]


def run_and_report(arguments: argparse.Namespace) -> tuple[list[Outcome], int]:
    options = options_of(arguments, measure=True)
    if not arguments.no_report and options.jobs > 1:
        options = dataclasses.replace(options, beside_builds=fetching_libraries)
    with console.wiping_asides(not arguments.verbose):
        outcomes, status = search_boards(arguments, options)
    with ending(outcomes):
        _present(outcomes, arguments, options.jobs)
    return outcomes, status


@contextlib.contextmanager
def ending(outcomes: list[Outcome]) -> Iterator[None]:
    """A run that is stopped while its site is drawn can still be resumed."""
    with contextlib.ExitStack() as ends:
        for outcome in outcomes:
            ends.callback(outcome.end)
        try:
            yield
        except KeyboardInterrupt:
            ends.pop_all()
            raise


def _present(outcomes: list[Outcome], arguments: argparse.Namespace, jobs: int) -> None:
    is_brief = (sys.stdout.isatty() or arguments.explain) and not arguments.verbose
    for outcome in outcomes:
        if not is_brief:
            others = [pair for pair in outcome.pairs if not is_failure(pair)]  # Those come last.
            print(as_text([*tables(outcome.results, outcome.pairs), *closing_tables(others)]))
        print(outcome.explanation, end="", flush=True)
    stored = _stored(outcomes)
    for outcome in outcomes:
        _print_answer(outcome, stored[outcome.folder], is_brief)
    with console.wiping_asides(not arguments.verbose):
        for folder, results in stored.items():
            _report(folder, results, jobs, not arguments.no_report)


def search_for(words: list[str]) -> tuple[list[Outcome], int]:
    """`./do run` with these arguments, but without tables or a report."""
    parser = argparse.ArgumentParser()
    add_arguments(parser)
    arguments = parser.parse_intermixed_args(words, argparse.Namespace(words=["run", *words]))
    outcomes, status = search_boards(arguments, options_of(arguments, measure=True))
    with ending(outcomes):
        return outcomes, status


def check(arguments: argparse.Namespace) -> int:
    outcomes, status = search_boards(arguments, options_of(arguments, measure=False))
    with ending(outcomes):
        for outcome in outcomes:
            print(as_text(check_summary(outcome.pairs)))
    return status
