"""The checker for an x86-64 machine, which compares runs that differ only in their secrets.

The processor itself runs the code, so it may have any extension. tracer/tracer.c explains how.
"""

from __future__ import annotations

import dataclasses
import os
import platform
import re
import tempfile
from collections.abc import Sequence
from pathlib import Path

from ...operations.operation import Point
from ...protocol.asking import Lines, PairFailed, ask, lines_of_kind
from ...protocol.checks import Marked
from ...support import process
from ...support.errors import Failure
from .checker import Checker, Finding, Kind, NotChecked, Seen
from .places import Places

TRACER = Path(__file__).parent / "tracer" / "tracer.c"
KINDS = Kind.BRANCH, Kind.ADDRESS, Kind.DIVISION
UNSTEADY = "runs that differ with equal secrets"
SLOWDOWN = 100
FEW_POINTS = 8
"""Where there are more, each call first gets only one run with other secrets."""
MOST_REPEATED_CALLS, MOST_REPEATED_BLOCKS = 128, 1_000_000


def _disassembled(word: str) -> str:
    """The first instruction of these bytes, or the bytes if binutils is missing."""
    with tempfile.NamedTemporaryFile() as file:
        Path(file.name).write_bytes(bytes.fromhex(word[1:]))
        options = "-D -b binary -m i386:x86-64 --no-show-raw-insn"
        said = process.run(["objdump", *options.split(), file.name], 60).output
    found = re.search(r"(?m)^ *0:\t([^#\n]*)", said)
    # The target of a jump would count from the jump itself.
    return re.sub(r" 0x\w+$", "", " ".join(found[1].split())) if found else word[1:]


def _finding(words: Sequence[str], places: Places) -> Finding:
    kind, _, caller, address = map(int, words[:4])
    library = os.path.basename(os.fsdecode(bytes.fromhex(words[5][1:])))
    within = f"{library or 'a stub'}+{address:#x}" * bool(caller)
    function, source = places.of([caller or address], within)
    return Finding(KINDS[kind], (address, caller), function, source, _disassembled(words[4]))


def _worth_repeating(points: Sequence[Point], answer: Lines) -> list[Point]:
    """The calls that came to new code or showed something, as often as is cheap. One bit that is
    tested once may agree in a few runs by chance."""
    left, has_leaked = iter(points), False
    blocks: dict[Point, int] = {}
    for kind, *words in answer:
        has_leaked |= kind == "leak"
        if kind == "traced":
            point = next(left)
            if has_leaked or int(words[1]):
                blocks[point] = int(words[0])
            has_leaked = False
    if lines_of_kind(answer, "unfollowed"):
        return [*blocks, next(left)]
    repeats = -(-MOST_REPEATED_CALLS // len(blocks))
    repeats = min(repeats, MOST_REPEATED_BLOCKS // sum(blocks.values()))
    return [*blocks] * max(repeats, len(points) > FEW_POINTS)


class Traces(Checker):
    RUNS_HERE = (platform.system(), platform.machine()) == ("Linux", "x86_64")

    def _ask(self, program: Path, points: Sequence[Point], marked: Marked, is_brief: bool) -> Lines:
        subject, arguments = self.subject, marked.words(points)
        env = {**subject.runner.environment(program)}
        env["HASHCYCLES_ONE_FOLLOWER"] = "1" if is_brief else None
        # Code can tell by restartable sequences when it was interrupted, which is chance.
        env["GLIBC_TUNABLES"] = "glibc.pthread.rseq=0"

        def execute(program: Path, arguments: Sequence[str], timeout: float) -> process.Finished:
            return process.run([program, *arguments], timeout, cwd=program.parent, env=env)

        limits = SLOWDOWN * subject.timeout, subject.operation.steps
        try:
            return ask(execute, program, arguments, *limits)
        except PairFailed as error:
            if error.by_machine:
                raise
            raise NotChecked(f"under the tracer: {error}", error.log) from error

    def _findings(self, program: Path, answer: Lines, points: int) -> dict[Finding, int]:
        """Whether two runs differ at a place is partly chance. So a finding counts at every point
        as often as at the point that had it most."""
        leaks: dict[tuple[str, ...], Lines] = {}
        for _, *words in lines_of_kind(answer, "leak"):
            leaks.setdefault((words[0], *words[2:4]), []).append(words)
        if not leaks:
            return {}
        places, findings = Places(program, self.subject.with_lines), {}
        inputs = dict.fromkeys(" ".join(words[1:]) for words in lines_of_kind(answer, "input"))
        for lines in leaks.values():
            alone = dict.fromkeys(" ".join(words[6:]) for words in lines if words[6:])
            origin = " and ".join(alone) or " or ".join(inputs)
            finding = dataclasses.replace(_finding(lines[0], places), origin=origin)
            findings[finding] = points * max(int(words[1]) for words in lines)
        return findings

    def watch(self, points: Sequence[Point], marked: Marked, needs_all: bool) -> Seen:
        if self.subject.proved.abi != "amd64":
            raise NotChecked("the tracer follows only 64-bit code")
        try:
            program = self.subject.with_tools([str(TRACER)], [])
        except Failure as error:  # It takes more of a compiler than the harness does.
            raise NotChecked(str(error)) from error
        answer = self._ask(program, points, marked, is_brief=len(points) > FEW_POINTS)
        if again := _worth_repeating(points, answer):
            answer += self._ask(program, again, marked, is_brief=False)
        findings = self._findings(program, answer, len(points))
        # A branch that comes once in a call may be on the verdict of a decryption.
        has_failed = any(
            not needs_all or own.kind is not Kind.BRANCH or count > marked.calls(points)
            for own, count in findings.items()
        )
        for _, code, *reason in reversed(lines_of_kind(answer, "unfollowed")):
            if not has_failed or reason == UNSTEADY.split():
                instruction = f": `{_disassembled(code)}`" if code[1:] else ""
                raise NotChecked(f"the tracer met {' '.join(reason)}{instruction}")
        return Seen(findings)
