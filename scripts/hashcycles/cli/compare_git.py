"""./do compare --git: measures two revisions of a tree in one run."""

from __future__ import annotations

import argparse
import contextlib
import dataclasses
import os
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple

from ..boards.lines import users_lines
from ..check.changes import Evidence
from ..discover.large_files import Needs
from ..discover.project.settings import PROJECT_FILE
from ..discover.revisions import Repository, Revision
from ..discover.trees import (
    BUILT_IN,
    Checkout,
    Primitive,
    Tree,
    folder_meant_by,
    is_tree,
    open_trees,
)
from ..operations import OPERATIONS
from ..operations.lengths import TABLE_LENGTHS
from ..report.leaks import judge_claims
from ..report.regressions import Versions, omissions, regressions, versions_of
from ..search.search import Outcome
from ..store.results import PairResult
from ..support import console
from ..support.cache import Cache
from ..support.errors import Failure, WrongCall
from ..support.paths import cache_folder
from .run import ending, search_boards
from .run_options import add_arguments, added_flags, options_of

OLD, NEW = "old", "new"


class Revisions(NamedTuple):
    title: str
    versions: list[Versions]
    """The pairs of both are named alike, as if they were ours, so that they match."""
    faults: list[str]
    """Of the new revision, and other than a loss of what the old one had measured."""
    remarks: list[str]


def _require_own_links(tree: Tree, revision: Revision, sources: Sequence[Path]) -> None:
    checkout = tree.checkout
    assert checkout
    copy = checkout.copy.resolve()
    parts = [*(tree.folder / operation for operation in OPERATIONS), *sources]
    for link in (path for path in checkout.copy.rglob("*") if path.is_symlink()):
        target = Path(os.path.realpath(link))
        matters = target.is_relative_to(checkout.top) or any(map(link.is_relative_to, parts))
        is_own = target.is_relative_to(copy) or checkout.shares(target)
        if matters and target.exists() and not is_own:
            raise WrongCall(
                f"in {revision}, the link {link.relative_to(checkout.copy)} leads out of the "
                "revision, so both sides would get the same code. Make it a relative link, or "
                f"add --shared {target}."
            )


@contextlib.contextmanager
def _naming(revision: Revision, tree: Tree) -> Iterator[None]:
    """So that a message names the revision, and not its copy."""
    assert tree.checkout
    try:
        yield
    except WrongCall as error:
        raise WrongCall(f"in {revision}, {error}".replace(f"{tree.checkout.copy}/", "")) from error


def _trees(
    arguments: argparse.Namespace, within: Path, cache: Cache
) -> tuple[list[Revision], Tree, Tree]:
    """The old one is empty if the new revision is the first to have the tree."""
    repository = Repository(within)
    a, b = map(repository.revision, (arguments.a, arguments.b))
    revisions = [a if arguments.no_merge_base else repository.baseline(a, b), b]
    lines = users_lines(arguments.compiler, arguments.compilers)
    flags = " ".join(word for words in (*lines, added_flags(arguments)) for word in words)
    needs = Needs(str(within.relative_to(repository.top)), flags)
    copies = tuple(repository.copy(revision, needs, cache) for revision in revisions)
    shared = tuple(path.resolve() for path in arguments.shared)
    old, new = (
        Tree(name, copy / needs.tree, Checkout(repository.top, copy, copies, shared))
        for name, copy in zip((OLD, NEW), copies)
    )
    if not is_tree(new.folder):
        raise WrongCall(
            f"in {b}, {within} has no folder such as crypto_hash, and no {PROJECT_FILE}. Commit "
            "the tree, and name it with --tree DIR."
        )
    for tree, revision in zip((old, new), revisions):
        with _naming(revision, tree):
            sources = [path for own in tree.sections.values() for s in own for path in s.sources]
        _require_own_links(tree, revision, sources)
    with _naming(b, new):
        for primitive in new.primitives():
            primitive.checksums(), primitive.vectors()
    if repository.has_changes():
        console.note("the working tree has changes that are not committed; they are left out")
    return revisions, dataclasses.replace(old, successor=new), new


def _in_both_trees(selector: str, name: str) -> str:
    tree, colon, path = selector.rpartition(":")
    if colon and not fnmatchcase(name.lower(), tree.lower()):
        raise WrongCall(f"there is no tree named {tree}. The one that is compared is {name}.")
    return f"*:{path}" if colon else selector


def _new_answers(old: Tree, new: Tree) -> Iterator[tuple[str, str]]:
    """The primitives whose old revision is judged by other answers than its own."""

    def answers(primitive: Primitive) -> tuple[dict[str, str], str]:
        vectors = primitive.vectors()
        return primitive.checksums(), vectors.key if vectors else ""

    for primitive in new.primitives():
        try:
            is_same = answers(primitive) == answers(dataclasses.replace(primitive, tree=old))
        except WrongCall:
            is_same = False
        if any(answers(primitive)) and not is_same:
            yield primitive.operation, primitive.name


def _measure(
    arguments: argparse.Namespace, selectors: list[str], trees: list[Tree], cache: Cache
) -> list[Outcome]:
    add_arguments(defaults := argparse.ArgumentParser())
    own = argparse.Namespace(**{**vars(defaults.parse_args([])), **vars(arguments)})
    own.selectors, own.fresh, own.constant_time = selectors, True, True
    own.lengths = arguments.lengths or ",".join(map(str, TABLE_LENGTHS))
    with cache.scratch() as scratch:
        own.out = arguments.out or scratch
        options = options_of(own, True, trees)
        # Ours is there for its checksums, refs and subroutines.
        every = [*open_trees([], True), *trees]
        options = dataclasses.replace(
            options,
            trees=every,
            every_line=True,
            needs_checkers=arguments.constant_time,
            tests_unclaimed=False,
        )
        with console.wiping_asides(True):
            outcomes, status = search_boards(own, options)
        with ending(outcomes):
            boards = {outcome.pairs[0].board for outcome in outcomes}
    if len(boards) < len(set(own.board or ["native"])):
        kind = WrongCall if status == WrongCall.exit_status else Failure
        raise kind("nothing is compared, because of the error above.")
    lines = {pair.record.compiler for outcome in outcomes for pair in outcome.pairs}
    if len(lines) < len(options.compiler_lines):
        raise Failure("nothing is compared, because a compiler line does not work; see above.")
    return outcomes


def _renamed(
    outcomes: Sequence[Outcome], tree: str, evidence: dict[PairResult, Evidence]
) -> Iterator[PairResult]:
    """Adds the evidence of each, under its new name."""
    for outcome in outcomes:
        for pair in (pair for pair in outcome.pairs if pair.record.tree == tree):
            new = dataclasses.replace(pair, record=dataclasses.replace(pair.record, tree=BUILT_IN))
            if pair in outcome.evidence:
                evidence[new] = outcome.evidence[pair]
            yield new


def measure_revisions(arguments: argparse.Namespace) -> Revisions:
    within, cache = folder_meant_by(arguments.tree or Path()), Cache(cache_folder())
    (a, b), old, new = _trees(arguments, within, cache)
    selectors = [_in_both_trees(word, within.name) for word in arguments.selectors or ["all"]]
    outcomes = _measure(arguments, selectors, [old, new], cache)
    evidence: dict[PairResult, Evidence] = {}
    versions = versions_of(*(list(_renamed(outcomes, name, evidence)) for name in (OLD, NEW)))
    faults = regressions(versions, evidence, set(_new_answers(old, new)))
    claims = judge_claims(versions, must_test=arguments.constant_time)
    remarks = claims.remarks + omissions(versions)
    return Revisions(f"A is {a}, and B is {b}.", versions, claims.faults + faults, remarks)
