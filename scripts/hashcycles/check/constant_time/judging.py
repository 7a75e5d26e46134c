"""Chooses the calls that a checker watches, and draws the verdict from its findings."""

from __future__ import annotations

import contextlib
from collections.abc import Sequence
from typing import NamedTuple

from ...build.compiling import BuildFailed
from ...operations.operation import Point
from ...protocol.asking import MOST_LOGGED
from ...protocol.checks import Marked
from ...store.records import NOT_CHECKED, ConstantTime
from ...support.errors import Failure
from .checker import Checker, Finding, Kind, NotChecked, Seen, Subject
from .choice import checkers_for

EVERY_LENGTH_TO = 260
NO_CHECKER = "this board has no such check; use native, qemu: or model: boards"


class Verdict(NamedTuple):
    constant_time: ConstantTime
    """CLAIMED if it was not checked."""
    note: str = ""
    log: str = ""
    findings: tuple[Finding, ...] = ()
    """Leaks come before warnings."""

    def leaks(self) -> list[str]:
        """Without what an edit elsewhere would change."""
        own = (finding for finding in self.findings if not finding.kind.is_warning)
        return sorted({f"{finding.kind.value} in {finding.function}" for finding in own})


def _secret_points(subject: Subject, functions: Sequence[str], rounds: int) -> list[Point]:
    operation = subject.operation
    lengths = list(operation.lengths) or [*range(EVERY_LENGTH_TO), 1536]
    further = rounds - bool(operation.lengths)
    lengths += [4096 - 61 * number % 2500 for number in range(further)]
    return operation.points(functions, sorted(set(lengths)))


def _marking(subject: Subject) -> Marked:
    """Without a variable, a secret lasts only where `prepare` puts it into another argument."""
    may_keep = subject.has_variables or subject.operation.takes_prototype
    return Marked.THROUGHOUT if may_keep else Marked.SECRETS


def _while_opening(checker: Checker, points: Sequence[Point]) -> Seen:
    """A branch is on the verdict alone if it comes at most once in a call, and just as often when
    nothing is secret but the last byte of the tag. A comparison that stops early fails both."""
    marked = _marking(checker.subject)
    seen, calls = checker.watch(points, marked, needs_all=True), marked.calls(points)
    as_many = [*points] * (calls // len(points))
    allowed = checker.watch(as_many, Marked.TAGS, needs_all=True).findings if seen.findings else {}
    findings = {
        own: count
        for own, count in seen.findings.items()
        if own.kind not in (Kind.BRANCH, Kind.CONDITION) or count > min(allowed.get(own, 0), calls)
    }
    return Seen(findings, seen.log)


def _verdict_of(checker: Checker, functions: Sequence[str], rounds: int) -> Verdict:
    """Raises NotChecked."""
    operation = checker.subject.operation
    secret = [own for own in map(operation.function, functions) if own.has_secrets]
    if not secret:
        raise NotChecked("only verifying was tried, which has no secrets; leave out --function")
    found: dict[Finding, str] = {}
    logs = []
    for opens in (False, True):
        names = [own.name for own in secret if own.gives_verdict == opens]
        points = _secret_points(checker.subject, names, rounds)
        if points and all(own.kind.is_warning for own in found):
            seen = (
                _while_opening(checker, points)
                if opens
                else checker.watch(points, _marking(checker.subject), needs_all=False)
            )
            when = ", while it opens a ciphertext" * opens
            found.update({own: f"{own}{when}" for own in seen.findings if own not in found})
            logs.append(seen.log[:MOST_LOGGED])
    if not found:
        return Verdict(ConstantTime.PASSED)
    first, *_ = findings = sorted(found, key=lambda own: own.kind.is_warning)
    is_warning = first.kind.is_warning
    lines = [f"compiler line: {checker.subject.proved.line}", *(found[own] for own in findings)]
    return Verdict(
        ConstantTime.PASSED if is_warning else ConstantTime.FAILED,
        "warning: " * is_warning + found[first],
        "\n".join([*dict.fromkeys(lines), "", *logs]),
        tuple(findings),
    )


def _prepare(checker: Checker) -> None:
    """Raises NotChecked. Where the user has asked for the check, it is prepared already."""
    try:
        checker.prepare()
    except Failure as error:
        raise NotChecked(str(error)) from error


def _leak_found_instead(checker: Checker, functions: Sequence[str], rounds: int) -> Verdict | None:
    with contextlib.suppress(NotChecked, BuildFailed):
        if substitute := checker.substitute():
            verdict = _verdict_of(substitute, functions, rounds)
            return verdict if verdict.constant_time is ConstantTime.FAILED else None
    return None


def check_constant_time(subject: Subject, functions: Sequence[str], rounds: int) -> Verdict:
    """Raises BuildFailed, and PairFailed if the machine is at fault."""
    passed: list[Verdict] = []
    obstacles: list[NotChecked] = []
    for checker in (own(subject) for own in checkers_for(subject.runner)):
        try:
            _prepare(checker)
            verdict = _verdict_of(checker, functions, rounds)
        except NotChecked as error:
            if leak := _leak_found_instead(checker, functions, rounds):
                return leak
            obstacles.append(error)
            continue
        if verdict.constant_time is ConstantTime.FAILED:
            return verdict
        passed.append(verdict)
    if passed:
        return passed[0]
    reasons = "; ".join(map(str, obstacles)) or NO_CHECKER
    log = "".join(own.log for own in obstacles)
    return Verdict(ConstantTime.CLAIMED, f"{NOT_CHECKED}: {reasons}", log)
