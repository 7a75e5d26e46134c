"""The checker for this machine: Valgrind's memcheck, to which a secret is memory never set."""

from __future__ import annotations

import functools
import re
import shutil
from collections.abc import Sequence
from pathlib import Path

from ...operations.operation import Point
from ...protocol.asking import PairFailed, ask
from ...protocol.checks import Marked
from ...support import process
from ...support.elf import Elf
from ...support.errors import Failure
from ...support.packages import install_command
from ...support.text import one_line
from .checker import Checker, Finding, Kind, NotChecked, Seen, Subject
from .places import Places

VALGRIND = ("valgrind", "-q", "--track-origins=yes")
STOPS_AT_AN_ERROR = "--exit-on-first-error=yes --error-exitcode=99"
LISTS_ERRORS = "--show-error-list=yes --error-limit=no --num-callers=6"
SLOWDOWN = 30
WITHOUT_AVX512 = "-mno-avx512f", "-mno-sha", "-mno-vaes", "-mno-vpclmulqdq", "-mno-gfni"
ABLE_TO_LEAK = {Kind.BRANCH: "j[^m]", Kind.ADDRESS: r"(?!lea|.*nop).*\((?!%rip|%rsp\))"}
"""On x86: a conditional jump, and an access to memory that is not at a fixed place."""


def _instructions(program: Path) -> dict[int, str]:
    """By address. Empty if binutils is missing."""
    listing = process.run(["objdump", "-d", "--no-show-raw-insn", program], 60, may_flood=True)
    rows = re.findall(r"(?m)^ *(\w+):\t(.*?)(?:\w+ <.*|\s# .*)?$", listing.output)
    return {int(address, 16): " ".join(text.split()) for address, text in rows}


class _Report:
    """What Valgrind has said of one run, with the lines of harness/tools/valgrind_marks.c."""

    def __init__(self, text: str, program: Path, subject: Subject) -> None:
        self._text, self._program = text, program
        self._places = Places(program, subject.with_lines)

    @functools.cached_property
    def _loaded(self) -> tuple[range, dict[int, str]]:
        """Where the program lay, and its instructions."""
        file = Elf(self._program.read_bytes(), any_order=True)
        marker = (own.address for own in file.symbols() if own.name.startswith("mark_input_0"))
        base = int(re.findall(r"marks at (\w+)", self._text)[0], 16) - next(marker, 0)
        end = max(own.address + own.memory_size for own in file.segments)
        return range(base, base + end), _instructions(self._program)

    def _finding_in(self, error: str) -> Finding | None:
        """None unless the error is about marked data."""
        use, _, origin = error.partition("Uninitialised value")
        frames = re.findall(r"(?:at|by) (0x\w+): (\S+)", use)
        if not (frames and (marker := re.search(r"mark_input_(\d+)", origin))):
            return None
        loaded, instructions = self._loaded
        addresses = tuple(int(address, 16) for address, _ in frames)
        own = [address - loaded.start for address in addresses if address in loaded]
        within = frames[0][1] * (addresses[0] not in loaded)
        return Finding(
            Kind.BRANCH if "Conditional jump" in use else Kind.ADDRESS,
            addresses,
            *self._places.of(own, within),
            "" if within else instructions.get(own[0], ""),
            "".join(re.findall(rf"\*\* input {marker[1]} (.*)", self._text)),
        )

    def closing_list(self) -> dict[Finding, int]:
        errors = re.findall(r"(?s)== (\d+) errors in context [^\n]*(.*?)== \n", self._text)
        return {found: int(count) for count, text in errors if (found := self._finding_in(text))}

    def first_finding(self) -> Finding | None:
        first = re.search(r"(?s)== (Conditional jump|Use of uninit).*", self._text)
        return self._finding_in(first[0]) if first else None


class Valgrind(Checker):
    _lacks_an_instruction = False

    @classmethod
    def prepare(cls) -> None:
        if not shutil.which("valgrind"):
            command = install_command("valgrind")
            raise Failure(f"the check of constant time needs Valgrind: {command}")

    @functools.cached_property
    def _program(self) -> Path:
        """At least the harness keeps to the instructions that Valgrind knows."""
        flags = ["-mno-avx512f"] if self.subject.proved.abi in ("amd64", "x86") else []
        return self.subject.with_tools(["valgrind_marks.c"], flags)

    def watch(self, points: Sequence[Point], marked: Marked, needs_all: bool) -> Seen:
        subject, reports = self.subject, []
        options = LISTS_ERRORS if needs_all else STOPS_AT_AN_ERROR

        def execute(program: Path, arguments: Sequence[str], timeout: float) -> process.Finished:
            command = [*VALGRIND, *options.split(), str(program), *arguments]
            env = subject.runner.environment(program)
            finished = process.run(command, timeout, cwd=program.parent, env=env)
            reports.append(finished.errors)
            return finished

        limits = SLOWDOWN * subject.timeout, subject.operation.steps
        try:
            ask(execute, self._program, marked.words(points), *limits)
        except PairFailed as error:
            if error.by_machine:
                raise
            if found := reports and _Report(reports[0], self._program, subject).first_finding():
                return Seen({found: 1}, error.log)
            raise self._why_it_stopped(error) from error
        return Seen(_Report(reports[0], self._program, subject).closing_list(), reports[0])

    def _why_it_stopped(self, error: PairFailed) -> NotChecked:
        if re.search("Illegal instruction|unhandled instruction", f"{error} {error.log}"):
            self._lacks_an_instruction = True
            return NotChecked(
                "it has an instruction that Valgrind cannot run, such as SHA, VAES or AVX-512"
            )
        said = re.search(r"== (\w.*)", error.log)
        return NotChecked(one_line(said[1] if said else str(error)), error.log)

    def substitute(self) -> Checker | None:
        may_help = self._lacks_an_instruction and "avx512f" in self.subject.proved.enabled
        plainer = self.subject.with_flags(WITHOUT_AVX512) if may_help else None
        return OfPlainerBuild(self.subject, plainer) if plainer else None


class OfPlainerBuild(Checker):
    """The tracer misses rare values, which Valgrind finds in a build that it runs.

    A finding counts if the pair's own code has such an instruction on that line of the source.
    """

    def __init__(self, subject: Subject, plainer: Subject) -> None:
        super().__init__(subject)
        self._valgrind = Valgrind(plainer)

    @functools.cached_property
    def _possible(self) -> set[tuple[Kind, str]]:
        places = Places(self.subject.program, self.subject.with_lines)
        return {
            (kind, str(places.line_at(address)))
            for address, text in _instructions(self.subject.program).items()
            for kind, pattern in ABLE_TO_LEAK.items()
            if re.match(pattern, text)
        }

    def watch(self, points: Sequence[Point], marked: Marked, needs_all: bool) -> Seen:
        seen = self._valgrind.watch(points, marked, needs_all=True)
        findings = {
            own: count
            for own, count in seen.findings.items()
            if own.instruction and (own.kind, own.source) in self._possible
        }
        log = f"Valgrind has run a build with {' '.join(WITHOUT_AVX512)}:\n{seen.log}"
        return Seen(findings, log)
