"""The harness's jobs that check: all but `measure`, `count` and `vectors`."""

from __future__ import annotations

import enum
import re
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ..operations.operation import Point
from ..support.process import Finished
from .asking import Execute, Lines, PairFailed, ask, lines_of_kind
from .points import point_arguments, point_in

Answers = dict[Point, str]
"""A fingerprint of the results for each point's standard inputs. Some points have none."""
NO_ANSWER = "-"


class Marked(enum.Enum):
    """The jobs for a check of constant time."""

    SECRETS = "secrets"
    THROUGHOUT = "throughout"
    """Secrets, also while a call is prepared. Each point then gets two calls."""
    TAGS = "tags"
    """Only the last byte of each tag."""

    def calls(self, points: Sequence[Point]) -> int:
        return len(points) * (2 if self is Marked.THROUGHOUT else 1)

    def words(self, points: Sequence[Point]) -> list[str]:
        return [self.value, *point_arguments(points)]


class Output(NamedTuple):
    """The start of what the first call of the operation `function` has left in one argument."""

    name: str
    kind: str
    """Of its words: signed, unsigned, floating or opaque."""
    word_bytes: int
    data: bytes


@dataclass(frozen=True)
class Checked:
    """From a pair that passed the checks that need no outside answer."""

    checksums: dict[str, str]
    """Of a slow signer, only the small one."""
    sweep: list[str]
    """A fingerprint of the result at each short length."""
    functions: list[str]
    sizes: dict[str, int]
    stack: dict[str, int] = field(default_factory=dict)
    pace: float = 0
    keys: str = ""
    """What a brief check has made, for `with_given`."""
    calls: list[list[str]] = field(default_factory=list)
    """Those of one round, each as a function and its outputs, for `ask_to_resume`."""
    doubt: str = ""
    """What is wrong, unless known answers show that it is meant."""
    outputs: list[Output] = field(default_factory=list)
    responds: bool = False
    """The operation `function` has written something that varies with its inputs."""
    fails_when_cut: bool = False
    """It crashes, hangs or leaves its buffers on a ciphertext that is cut short."""
    swept: str = ""
    """The function, if any, whose points the sweep has examined as `ask_for_answers` would."""

    def swept_answers(self, points: Iterable[Point]) -> Answers:
        own = (p for p in points if p.function == self.swept and not p.bytes2)
        found = {point: self.sweep[point.bytes] for point in own if point.bytes < len(self.sweep)}
        return {point: answer for point, answer in found.items() if answer != NO_ANSWER}


def with_given(execute: Execute, words: Sequence[str]) -> Execute:
    """Puts words of harness/given.h before each job."""

    def given(program: Path, arguments: Sequence[str], timeout: float) -> Finished:
        return execute(program, [arguments[0], *words, *arguments[1:]], timeout)

    return given if words else execute


def ask_for_checks(
    execute: Execute,
    program: Path,
    aligned: bool,
    full: bool,
    timeout: float,
    steps: int,
    brief: bool = False,
) -> Checked:
    """Raises PairFailed."""
    arguments = ["check", *["aligned"] * aligned, *["full"] * full, *["brief"] * brief]
    answer = ask(execute, program, arguments, timeout, steps)
    if lines_of_kind(answer, "postponed"):
        answer += ask(execute, program, ["big", str(int(aligned))], timeout, steps)

    def said(kind: str) -> list[list[str]]:
        return [words[1:] for words in lines_of_kind(answer, kind)]

    return Checked(
        checksums={words[0]: words[1] for words in said("checksum")},
        # Right pairs all say the same, so a run can keep every sweep.
        sweep=[sys.intern(word) for words in said("sweep") for word in words],
        swept="".join(words[0] for words in said("swept")),
        functions=[name for name, _ in said("function")],
        sizes={name: int(size) for name, size in said("size")},
        stack={name: int(size) for name, size in said("function") if size != "-"},
        pace=sum(int(words[0]) for words in said("pace")) / 1e9,
        keys="".join(words[0] for words in said("keys")),
        calls=said("call"),
        outputs=[
            Output(" ".join(name), kind, int(size), bytes.fromhex(data[1:]))
            for kind, size, data, *name in said("output")
        ],
        responds=bool(said("responds")),
        doubt=" ".join(next(iter(said("doubt")), [])),
    )


def ask_for_small_checksum(execute: Execute, program: Path, timeout: float) -> str:
    """With aligned buffers. Raises PairFailed."""
    return lines_of_kind(ask(execute, program, ["small", "1"], timeout), "checksum")[0][2]


def ask_to_resume(
    execute: Execute, program: Path, calls: Lines, timeout: float, steps: int
) -> None:
    """A new process goes on with the round after these calls. Raises PairFailed."""
    outputs = [word for _, *words in calls for word in words]
    ask(execute, program, ["resume", str(len(calls)), *outputs], timeout, steps)


def ask_for_cuts(
    execute: Execute, program: Path, aligned: bool, first: int, timeout: float, steps: int
) -> tuple[PairFailed, int] | None:
    """The first failure on a cut ciphertext from this length on, with its length."""
    try:
        ask(execute, program, ["cut", str(int(aligned)), str(first)], timeout, steps)
    except PairFailed as error:
        return error, max(map(int, re.findall(r"(?m)^cutting (\d+)", error.log)), default=first)
    return None


def answers_in(lines: Lines) -> list[tuple[Point, str]]:
    return [(point_in(words), words[4]) for words in lines_of_kind(lines, "answer")]


def ask_for_answers(
    execute: Execute,
    program: Path,
    points: Sequence[Point],
    aligned: bool,
    timeout: float,
    steps: int,
) -> Answers:
    """Raises PairFailed."""
    arguments = ["examine", str(int(aligned)), *point_arguments(points)]
    return dict(answers_in(ask(execute, program, arguments, timeout, steps)))
