"""A static library of stored pairs, each built again with its own compiler line, and checked."""

from __future__ import annotations

import contextlib
import os
import shlex
from collections.abc import Sequence
from pathlib import Path

from ..boards.lines import make_line
from ..boards.runner import Runner
from ..build import shared, xkcp
from ..build.compiling import BuildFailed, archive
from ..build.outside import are_unchanged
from ..build.pair_recipes import on_machine
from ..build.recipe import Recipe, inputs_key, with_shared, with_xkcp
from ..build.snapshot import Snapshot, key_of, take_snapshot
from ..catalogue.c_text import LIBRARY
from ..check.signing import Signatures, Signing, signer_of
from ..discover.expectations import expectation
from ..discover.selectors import select
from ..discover.sources import Unreadable
from ..discover.trees import BUILT_IN, Implementation, Tree
from ..operations import OPERATIONS
from ..store.records import Caveat, PairRecord
from ..store.results import PairResult, Results
from ..support import console
from ..support.cache import Cache, machine_lock
from ..support.errors import Failure, WrongCall
from ..support.ledger import Ledger, open_ledger
from ..support.paths import ROOT
from ..support.text import counted
from ..support.writing import holds
from . import interface, tools
from .board import is_microcontroller, open_board
from .directories import Files
from .entries import TEMPLATES, declarations
from .extras import RANDOMBYTES_SOURCE, Extras
from .members import Member, Members
from .proving import Proof
from .winners import implementation_of
from .writing import SECONDS_TO_WRITE, require_room, write_files

TIMEOUT = 300
"""Every winner has passed in time before, so this only has to end a hang."""


def _out_of_date(record: PairRecord, why: str, how: str = "") -> WrongCall:
    return WrongCall(f"{why}. First{how}: ./do run {record.primitive_path}")


class Library:
    """`runner` leads to the board, if the user has named the way to it."""

    def __init__(
        self,
        results: Results,
        trees: Sequence[Tree],
        cache: Cache,
        runner: Runner | None = None,
        timeout: float = TIMEOUT,
    ) -> None:
        self._trees, self._cache, self._runner, self._timeout = trees, cache, runner, timeout
        self._boards, self._is_bare = results.boards, False
        self._by_key = {(pair.board, pair.record.key): pair for pair in results.pairs()}

    def _implementation(self, pair: PairResult) -> Implementation:
        record = pair.record
        found = implementation_of(
            pair, select([f"{record.tree}:{record.primitive_path}"], self._trees)
        )
        if not found or take_snapshot(found, self._cache).key != record.sources:
            raise _out_of_date(record, f"{record.path} has changed since it was checked")
        return found

    def _snapshot(self, implementation: Implementation, pair: PairResult) -> Snapshot:
        run = self._boards[pair.board]
        return on_machine(take_snapshot(implementation, self._cache), run.abi, run.machine)

    def _recipe(self, pair: PairResult) -> Recipe:
        record = pair.record
        line = make_line(shlex.split(record.compiler))
        if line is None or line.compiler.version != record.compiler_version:
            raise WrongCall(
                f"the winner was checked with `{record.compiler}` ({record.compiler_version}), "
                "which is not installed here. Export on the machine that built it, or run again."
            )
        for name, key in record.subroutines.items():
            if (pair.board, key) not in self._by_key:
                raise _out_of_date(record, f"the results lack the pair for {name}")
            inner = self._by_key[pair.board, key].record
            is_trusted = record.constant_time.holds and not name.endswith("_publicinputs")
            if inner.status != "ok" or (is_trusted and not inner.constant_time.holds):
                why = f"{record.primitive} was timed with a pair of {inner.primitive}"
                raise _out_of_date(record, f"{why} that has since failed a check")
        called = (
            (name, self._recipe(self._by_key[pair.board, key]))
            for name, key in record.subroutines.items()
        )
        own = self._implementation(pair)
        recipe = Recipe(line, self._snapshot(own, pair), tuple(called))
        recipe = with_shared(recipe, own, self._cache)
        trees = [tree.folder for tree in (own.primitive.tree, *self._trees)]
        # Only the right target of XKCP gives the key of the inputs that were checked.
        choices = (with_xkcp(recipe, trees, target, self._cache) for target in self._targets(pair))
        if not (same := next((r for r in choices if self._is_checked(r, record)), None)):
            why = f"a header, library or other file that {own.path} is built from has changed"
            raise _out_of_date(record, f"{why} since it was checked")
        expected = key_of(expectation(own.primitive, self._trees), self._cache)
        # Given signatures are made and checked anew.
        if Caveat.ONLY_VERIFIED not in record.caveats and expected != record.expected:
            why = f"the ref, the checksums or the vectors of {record.primitive_path}"
            why += " are not those that its winner was checked against"
            raise _out_of_date(record, why, ", with the same trees as here")
        return same

    def _targets(self, pair: PairResult) -> list[str]:
        abi = self._boards[pair.board].abi
        return [*(name for name, abis, _ in xkcp.TARGETS if abi in abis), xkcp.target_for("", ())]

    def _is_checked(self, recipe: Recipe, record: PairRecord) -> bool:
        is_same = inputs_key(recipe, self._cache) == record.inputs
        return is_same and are_unchanged(record.outside, self._cache)

    def _other_libraries(self, recipes: Sequence[Recipe]) -> list[str]:
        parts = [part for recipe in recipes for part in recipe.closure()]
        flags = [flag for part in parts for flag in tools.library_flags(part.line)]
        flags += [flag for recipe in recipes for flag in recipe.library_flags()]
        flags += ["-lstdc++" for part in parts if part.snapshot.is_cxx]
        return list(dict.fromkeys([*flags, "-lm", *["-pthread"] * (not self._is_bare)]))

    def _extras(self, recipes: dict[PairResult, Recipe], scratch: Path) -> Extras:
        """Without our own tree, a name need not mean what it means in the source library."""
        has_ours = any(tree.name == BUILT_IN for tree in self._trees)
        lines = {
            pair.record.primitive_path: (pair.record, recipe.line)
            for pair, recipe in recipes.items()
            if has_ours and not self._is_bare
        }
        return Extras(lines, self._boards[next(iter(recipes)).board], scratch / "extras")

    def _build(
        self, recipes: dict[PairResult, Recipe], extras: Extras, members: Members, scratch: Path
    ) -> tuple[Files, dict[PairResult, Member]]:
        """All files but the pkg-config file, and each pair's member."""
        texts, objects, taken, built = {}, [], set(), {}
        with console.Progress(
            f"building {counted(len(recipes), 'primitive')}", len(recipes)
        ) as bar:
            for pair, recipe in recipes.items():
                member = built[pair] = members.primitive(pair, recipe)
                texts[interface.header_name(pair.record)] = member.header
                objects.append(member.path)
                taken |= {
                    d.name for d in declarations(member.header, interface.prefix(pair.record))
                }
                bar.advance()
        line = next(iter(recipes.values())).line
        if not self._is_bare:
            objects.append(members.randombytes(line, LIBRARY / RANDOMBYTES_SOURCE))
        if extras.parts or any(OPERATIONS[pair.record.operation].signs for pair in recipes):
            objects.append(members.traces(line, extras.traces_source))
        objects += extras.objects(members, taken)
        archive(line, objects, scratch / "all.a")
        texts["hashcycles.h"] = interface.umbrella([*texts, *extras.headers])
        example = interface.example([pair.record for pair in recipes], TEMPLATES)
        return {
            **{f"include/{name}": text.encode() for name, text in texts.items()},
            **extras.public_files(),
            "example.c": example.encode(),
            interface.LIBRARY_FILE: (scratch / "all.a").read_bytes(),
            "LICENSE": (ROOT / "LICENSE").read_bytes(),
        }, built

    def _reference(
        self, reference: Implementation | None, pair: PairResult, recipe: Recipe
    ) -> Recipe | None:
        """With the winner's compiler line and subroutines."""
        with contextlib.suppress(Unreadable):
            if reference and (snapshot := self._snapshot(reference, pair)) != recipe.snapshot:
                called = tuple(own for own in recipe.subroutines if own[0] != shared.NAME)
                return with_shared(Recipe(recipe.line, snapshot, called), reference, self._cache)
        return None

    def _signatures(self, pair: PairResult, runner: Runner) -> Signatures | None:
        """For a pair that was checked with given signatures."""
        if Caveat.ONLY_VERIFIED not in pair.record.caveats:
            return None
        own = self._implementation(pair)
        expected = expectation(own.primitive, self._trees)
        signer = signer_of(own.primitive, expected) or own
        timed = (point.bytes for series in pair.series.values() for point in series)
        lengths = sorted({*own.operation.lengths, *timed})
        if made := Signing(runner, self._trees, self._cache).signatures(signer, expected, lengths):
            return made
        raise WrongCall(
            f"{signer} no longer signs on this machine, so the library cannot be checked. First: "
            f"./do run {own.primitive.name}"
        )

    def _prove(
        self, recipes: dict[PairResult, Recipe], built: dict[PairResult, Member], proof: Proof
    ) -> None:
        line = next(iter(recipes.values())).line
        example = proof.link_example(
            line, self._other_libraries(list(recipes.values())), self._is_bare
        )
        with console.Progress("checking the library", len(recipes)) as bar:
            for pair, recipe in recipes.items():
                implementation = self._implementation(pair)
                expected = expectation(implementation.primitive, self._trees)
                given = self._signatures(pair, proof.runner)
                reference = None if expected.checksums or given else expected.reference
                proof.check(
                    implementation,
                    pair,
                    recipe,
                    expected.checksums,
                    self._reference(reference, pair, recipe),
                    built[pair].withheld,
                    given,
                )
                bar.advance()
        proof.run_example(example, sum(OPERATIONS[p.record.operation].steps for p in recipes))

    def files(self, pairs: Sequence[PairResult]) -> Files:
        """Only of a library that has passed. Raises Failure."""
        run = self._boards[pairs[0].board]
        self._is_bare = is_microcontroller(run)
        try:
            runner = open_board(run, pairs, self._runner)
            is_elf = not runner.machine.system.startswith("Darwin")
            with (
                machine_lock(),
                machine_lock(runner.measuring_lock),
                self._cache.scratch() as scratch,
            ):
                recipes = {pair: self._recipe(pair) for pair in pairs}
                extras = self._extras(recipes, scratch)
                members = Members(run.abi, is_elf, scratch, self._is_bare, self._cache)
                files, built = self._build(recipes, extras, members, scratch)
                write_files(scratch / "library", files, force=False)
                proof = Proof(runner, self._cache, scratch / "library", is_elf, self._timeout)
                self._prove(recipes, built, proof)
                if sources := extras.self_test():
                    proof.run_self_test(next(iter(recipes.values())).line, sources, len(recipes))
        except (BuildFailed, Unreadable) as error:
            raise Failure(
                f"cannot build the library: {error}. Nothing was written. If `./do check` passes, "
                "export one primitive at a time to find which, and select another implementation."
            ) from error
        return {**files, interface.PKG_CONFIG_FILE: interface.pkg_config(proof.flags).encode()}


def _adopt_first_version(ledger: Ledger) -> None:
    """Version 0.1.0 kept no list. It wrote the pkg-config file last."""
    out, last = ledger.folder, ledger.folder / interface.PKG_CONFIG_FILE
    if not (last.is_file() and b"for one board\nVersion: 1\n" in last.read_bytes()):
        return
    headers = (path for path in out.glob("include/**/*.h") if path.is_file())
    names = [
        path.relative_to(out).as_posix()
        for path in headers
        if path.read_bytes().startswith(interface.BANNER.encode())
        or (LIBRARY / path.relative_to(out)).exists()
    ]
    names += [interface.LIBRARY_FILE, interface.PKG_CONFIG_FILE]
    ledger.adopt(names, last.stat().st_mtime + SECONDS_TO_WRITE)


def write_library(out: Path, files: Files, force: bool) -> None:
    """It takes the place of an earlier library there, whose headers would no longer be true."""
    with open_ledger(out, ".hashcycles-library") as ledger:
        _adopt_first_version(ledger)
        kept = []
        if ledger.lists(interface.LIBRARY_FILE) and not force:  # The user may build on the example.
            kept = [name for name in files if "/" not in name and os.path.lexists(out / name)]
        wanted = {name: content for name, content in files.items() if name not in kept}
        if not force:
            require_room(out, {name: own for name, own in wanted.items() if not ledger.owns(name)})
        write_files(out, wanted, force=True, ledger=ledger)
        for name in kept:
            ledger.keep(name)
            if not holds(out / name, files[name]):
                console.note(f"{out / name} is left as it was; --force replaces it")
        for name in ledger.remove_stale(force):
            console.note(f"the library no longer holds {Path(name).stem}, so {name} is removed")
