"""Builds each thing once: the harness for a toolchain, an implementation for a line."""

from __future__ import annotations

import functools
import shlex
from pathlib import Path

from ..boards.runner import Runner
from ..discover.sources import read_sources
from ..operations.operation import Operation
from ..plan.diagnostics import compiler_complaint
from ..plan.lines import COMPILE_SECONDS, Line
from ..support import process
from ..support.cache import Cache
from ..support.errors import Failure
from ..support.paths import ROOT
from ..support.text import digest
from . import headers
from .objects import write_facts
from .snapshot import Snapshot

HARNESS, CPUCYCLES = ROOT / "harness", ROOT / "cpucycles"
COUNTER_SOURCES = [*sorted(CPUCYCLES.glob("*.c")), *sorted(CPUCYCLES.glob("counters/*.c"))]


class BuildFailed(Exception):
    def __init__(self, command: str, finished: process.Finished) -> None:
        super().__init__(compiler_complaint(finished))
        self.log = f"$ {command}\n{finished.errors}"
        lacking = ("No such file", "not found", "cannot find", "Killed", "out of memory")
        self.may_pass = finished.status < 0 or any(words in finished.errors for words in lacking)
        """The cause may lie outside the sources, so a later try can differ."""


@functools.cache
def harness_key() -> str:
    folders = (HARNESS, CPUCYCLES, ROOT / "common" / "base")
    return digest(
        [
            {name: text.hex() for name, text in read_sources(folder).items() if _is_harness(name)}
            for folder in folders
        ]
    )


def _is_harness(name: str) -> bool:
    return name.endswith((".c", ".h", ".S")) and not name.startswith(("module/", "vec128"))


@functools.cache
def _archiver(toolchain: Line) -> str:
    return toolchain.run("-print-prog-name=ar").output.strip() or "ar"


class Builder:
    def __init__(self, runner: Runner, cache: Cache) -> None:
        self._runner, self._cache = runner, cache

    def key(self, line: Line, *parts: object) -> str:
        runner = self._runner
        return digest(harness_key(), line.key, runner.machine.identity, runner.link_flags, parts)

    @staticmethod
    def _run(line: Line, *arguments: str | Path, snapshot: Snapshot | None = None) -> None:
        finished = line.run(*arguments)
        if finished.ok:
            return
        if snapshot:  # so that messages point at the user's files
            errors = finished.errors.replace(f"{snapshot.folder}/", "")
            errors = f"In {snapshot.original}:\n{errors}".replace(
                f"{snapshot.namespace}_", "CRYPTO_"
            )
            finished = process.Finished(finished.status, "", errors, finished.timed_out)
        raise BuildFailed(shlex.join([*line.words, *map(str, arguments)]), finished)

    def _harness_objects(self, toolchain: Line, sources: list[Path]) -> list[Path]:
        def compile_one(source: Path) -> Path:
            def make(folder: Path) -> None:
                self._run(toolchain, "-c", source, "-o", folder / "harness.o")

            return self._cache.entry(self.key(toolchain, str(source)), make) / "harness.o"

        try:
            return [compile_one(source) for source in sources]
        except BuildFailed as error:
            raise Failure(f"`{toolchain}` cannot build the harness: {error}") from error

    def survey(self, line: Line) -> Path:
        """The program that probes the board's counters."""
        toolchain = line.toolchain()
        sources = [HARNESS / "tools" / "survey.c", HARNESS / "confine.c", *COUNTER_SOURCES]

        def make(folder: Path) -> None:
            objects = self._harness_objects(toolchain, sources)
            self._run(toolchain, *objects, "-o", folder / "survey", *self._runner.link_flags)

        return self._cache.entry(self.key(toolchain, "survey"), make) / "survey"

    def _compile(self, line: Line, snapshot: Snapshot, unit: str, output: Path) -> Path:
        flags = [*headers.macro_flags(snapshot.namespace), f"-I{snapshot.folder}"]
        flags.append(f"-I{HARNESS / 'include'}")
        self._run(line, *flags, "-c", snapshot.folder / unit, "-o", output, snapshot=snapshot)
        return output

    def _library(self, line: Line, objects: list[Path], scratch: Path) -> list[Path]:
        if len(objects) < 2:
            return objects
        # As in SUPERCOP, an object that nothing calls may have a main() or call what is not there.
        command = [_archiver(line.toolchain()), "crs", str(scratch / "all.a"), *map(str, objects)]
        if not (archived := process.run(command, COMPILE_SECONDS)).ok:
            raise BuildFailed(shlex.join(command), archived)
        return [scratch / "all.a"]

    def program(self, line: Line, snapshot: Snapshot, operation: Operation) -> Path:
        """Raises BuildFailed."""
        toolchain = line.toolchain()
        sources = [*sorted(HARNESS.glob("*.[cS]")), HARNESS / "operations" / f"{operation.name}.c"]

        def make_entry(folder: Path) -> None:
            self._compile(toolchain, snapshot, headers.ENTRY_FILE, folder / "entry.o")

        def make(folder: Path) -> None:
            with self._cache.scratch() as scratch:
                objects = [
                    self._compile(line, snapshot, unit, scratch / f"{index}.o")
                    for index, unit in enumerate(snapshot.units)
                ]
                write_facts(folder, objects)
                library = self._library(line, objects, scratch)
                entry = self._cache.entry(self.key(toolchain, snapshot.key, "entry"), make_entry)
                harness = self._harness_objects(toolchain, [*sources, *COUNTER_SOURCES])
                inputs = [entry / "entry.o", *harness, *library]
                self._run(line, "-o", folder / "program", *inputs, *self._runner.link_flags, "-lm")
                self._runner.finish_program(folder / "program")

        return self._cache.entry(self.key(line, snapshot.key), make) / "program"
