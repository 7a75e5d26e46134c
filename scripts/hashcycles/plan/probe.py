"""Proves a compiler line by running harness/tools/probe.c on the board."""

from __future__ import annotations

import re
import signal
from dataclasses import dataclass
from pathlib import Path

from ..boards.expansion import expand, library_files
from ..boards.lines import Line, with_run_paths
from ..boards.runner import Runner
from ..support.cache import Cache
from ..support.diagnostics import compiler_complaint, ending
from ..support.packages import install_command
from ..support.paths import ROOT
from ..support.process import Finished
from ..support.text import digest, one_line

SOURCE = ROOT / "harness" / "tools" / "probe.c"

KILLED_BY_ANDROID = (
    "Android lets no app run a program that is linked with glibc. Run ./do in Termux itself, "
    "after: pkg install clang python git ldd"
)


class Unusable(Exception):
    def __init__(self, why: str, advice: str = "") -> None:
        super().__init__(why)
        self.advice = advice


@dataclass(frozen=True)
class ProvedLine:
    line: Line
    abi: str
    soft_float: bool
    known: frozenset[str]
    """The features and other extensions that the probe knows on this architecture."""
    enabled: frozenset[str]
    present: frozenset[str]
    """The board's features, which the usual lines ask for."""
    other_extensions: frozenset[str] = frozenset()
    """What else the board has."""
    lacking: tuple[str, ...] = ()
    """The features and other extensions that the line enables and the board lacks."""


def _parse(line: Line, output: str) -> ProvedLine:
    rows = [row.split() for row in output.splitlines() if row]
    told = [row for row in rows if row[0] in ("feature", "extension")]

    def present(kind: str) -> frozenset[str]:
        return frozenset(name for own, name, _, has in told if own == kind and has == "1")

    return ProvedLine(
        line,
        abi=next(row[1] for row in rows if row[0] == "abi"),
        soft_float=["soft-float"] in rows,
        known=frozenset(name for _, name, _, _ in told),
        enabled=frozenset(name for _, name, enabled, _ in told if enabled == "1"),
        present=present("feature"),
        other_extensions=present("extension"),
        lacking=tuple(row[1] for row in rows if row[2:] == ["1", "0"]),
    )


def _advice_to_install(built: Finished, runner: Runner) -> str:
    if not re.search(r"stdio\.h|\bS?crt1\.o|cannot find -lc\b", built.errors):
        return ""
    if not runner.is_this_machine:
        return "Install the static C library that goes with the cross compiler."
    return f"Install the C library's files with: {install_command('gcc', 'libc6-dev')}"


def prove(line: Line, runner: Runner, cache: Cache) -> ProvedLine:
    """Only success is remembered: a user who installs what was missing need not say so."""
    sources = SOURCE, *runner.platform.for_probe

    def make(folder: Path) -> None:
        own = *with_run_paths(line.linkers_words()), *runner.link_flags
        own += ("-fno-lto",) * line.is_clang_for_firmware
        built = line.for_compiling().run(*sources, "-o", folder / "probe", *own)
        if not built.ok:
            raise Unusable(compiler_complaint(built), _advice_to_install(built, runner))
        ran = runner.execute(folder / "probe", [], 60)
        if not ran.ok or not ran.output.startswith("abi "):
            why = one_line(ran.errors) if ran.status == 127 else ending(ran)
            advice = KILLED_BY_ANDROID if ran.status == -signal.SIGSYS else ""
            raise Unusable(f"its programs do not run on this board: {why}", advice)
        (folder / "probe").unlink()
        (folder / "output").write_text(ran.output)

    expansion = expand(line, cache)
    names = [name for flag in line.libraries() for name in library_files(flag)]
    meaning = expansion.key, sorted(cache.files.find(expansion.library_folders, tuple(names)))
    texts = [path.read_text() for path in (*sources, SOURCE.parents[1] / "platform.h")]
    key = digest("probe", texts, meaning, runner.machine.identity, runner.link_flags)
    return _parse(line, (cache.entry(key, make) / "output").read_text())
