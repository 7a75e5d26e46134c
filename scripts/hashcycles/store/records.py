"""The records of a results file, one JSON object a line. docs/results.md describes the format.

Within one format version a field may be added, with a default, and a reader ignores the fields and
kinds of record that it does not know.
"""

from __future__ import annotations

import dataclasses
import enum
import json
from dataclasses import dataclass, field
from typing import Optional, Union

from ..boards.conditions import Conditions
from ..boards.machine import Machine
from ..protocol.counters import Counter
from ..protocol.samples import PROBES_PER_SAMPLE, Visit
from .decoding import decoder

FORMAT = 1
STATUSES = ("ok", "skipped", "build-failed", "wrong", "crashed", "timeout")
NOT_CHECKED = "not checked"
"""The first words of the note on a claim of constant time that could not be tested."""


@dataclass(frozen=True)
class RunRecord:
    """The first of each file."""

    format: int
    id: str
    started: float
    """Seconds since 1970, but later than every run that was in the folder, whatever the clock."""
    command: list[str]
    fresh: bool
    board: str
    abi: str
    machine: Machine
    counters: list[Counter]
    shard: str = ""
    known_floor: float = 0
    """The lowest floor of the probes in the machine's last runs; 0 if there were none."""
    origin: str = ""
    """Of a --fresh run: its own id, or that of the interrupted one which it resumes."""


@dataclass(frozen=True)
class EndRecord:
    """A --fresh run came to its end, so the same command does not resume it."""


class Caveat(enum.Enum):
    """What the checks of a passing pair leave open.

    The values are what a record's `reason` stores, so they are part of the format.
    """

    UNVERIFIED = "no checksum files and no working ref, so nothing says that its results are right"
    ONLY_REF = "no checksum files vouch for ref, so nothing says that its results are right"
    UNCOMPARED = "ref does not work, so nothing confirms its results at the timed lengths"
    FAILS_WHEN_CUT = "unsafe: it leaves its buffers or hangs on a ciphertext that is cut short"
    FAILS_WHEN_LONG = "unsafe: it crashes or hangs on some messages of over 4096 bytes"
    REFUSES_LONG = "it refuses some messages of over 4096 bytes, so others went unchecked"
    FAILS_ON_CUT_SIGNATURE = "unsafe: it leaves its buffers on a signed message of a wrong length"
    ONLY_VERIFIED = "only verifying was checked, with signatures that were made on the host"
    NO_RESPONSE = (
        "no output changed with its random inputs, so it may reject them and be timed on its early "
        "exit: make them valid with `prepare` or `range`"
    )
    ONLY_ALIGNED = "checked with aligned buffers only"
    ONLY_SHORT = "only the short checks: the long checksum would take over a minute; --full runs it"
    ONLY_BRIEF = "only one key, two timed messages and no long checksum: leave --quick out for more"


class Untried(enum.Enum):
    """Why a run has left out a pair that it could have checked. Each is a skipped pair's reason."""

    PRUNED = "pruned, since its implementation is too far behind a rival with the main lines"
    OUT_OF_TIME = "the budget ran out before it was tried"


UNSAFE = frozenset({Caveat.FAILS_WHEN_CUT, Caveat.FAILS_ON_CUT_SIGNATURE, Caveat.FAILS_WHEN_LONG})
"""Such a pair is timed, but no library takes it."""


class ConstantTime(str, enum.Enum):
    """Each is stored and printed as its value."""

    NO = "no"
    CLAIMED = "claimed"
    PASSED = "passed"
    FAILED = "failed"

    def __str__(self) -> str:
        return self.value

    @property
    def holds(self) -> bool:
        """Whether it is claimed, and no check has shown otherwise."""
        return self in (ConstantTime.CLAIMED, ConstantTime.PASSED)


@dataclass(frozen=True)
class PairRecord:
    key: str
    """Changes with the sources, the compiler line, `code`, the expected answers and the board."""
    tree: str
    operation: str
    primitive: str
    implementation: str
    compiler: str
    compiler_version: str
    constant_time: ConstantTime
    status: str
    reason: str = ""
    log: str = ""
    """Relative to the results file."""
    retry_above: Optional[float] = None
    """The verdict stands only for runs whose --timeout is no longer than this."""
    functions: list[str] = field(default_factory=list)
    sizes: dict[str, int] = field(default_factory=dict)
    checksums: dict[str, str] = field(default_factory=dict)
    stack: dict[str, int] = field(default_factory=dict)
    """The most bytes that each function took in one call."""
    linked_bytes: Optional[int] = None
    """The code and constants that a linker keeps for its functions; 0 if that cannot be known."""
    pace: float = 0
    """Of a signer: the seconds that a round of its checks took."""
    sources: str = ""
    """Changes with the implementation's files alone."""
    subroutines: dict[str, str] = field(default_factory=dict)
    """The keys of the pairs that it is linked with, by their headers' names."""
    foreign_symbols: list[str] = field(default_factory=list)
    """The first few that it defines outside its namespace."""
    constant_time_rounds: int = 0
    """0 if its claim has not been tested."""
    constant_time_note: str = ""
    leaks: list[str] = field(default_factory=list)
    """The kind and the function of each one that was found."""
    try_score: int = 0
    """Of a pair from a SUPERCOP data file, which does not say for what job."""
    code: str = ""
    """A digest of its program's machine code and shared libraries. Empty if it has no program."""
    inputs: str = ""
    """Changes with every file that the implementation is compiled from or linked with."""
    reference: dict[str, str] = field(default_factory=dict)
    """The `code` of the ref that it was compared with, by that program's compiler line."""
    sanitized: str = ""
    """The `code` of its build with the sanitizers."""
    limits: dict[str, int] = field(default_factory=dict)
    """The resource limits of its checks. A failure does not stand under higher ones."""
    expected: str = ""
    """Changes with the primitive's checksum files and the sources of its ref."""
    aligned: bool = False
    """It was checked with --aligned."""
    outside: dict[str, str] = field(default_factory=dict)
    """A digest of each file of the user's, beside its directory, that its program comes from."""
    glance: dict[str, float] = field(default_factory=dict)
    """Of a pruned pair: its score in one round, by clock. Being unchecked, it is no figure."""
    scored: dict[str, int] = field(default_factory=dict)
    """After a run with --function: those functions, each with the length that ranks the pair."""
    function_bytes: dict[str, int] = field(default_factory=dict)
    """As `linked_bytes`, for each timed function alone, with a section for each C function."""

    def __post_init__(self) -> None:
        if self.status not in STATUSES:
            raise ValueError(f"unknown status {self.status!r}")
        object.__setattr__(self, "constant_time", ConstantTime(self.constant_time))

    def code_bytes_of(self, function: str) -> int:
        """0 if it is not known."""
        is_only_one = self.functions == [function] and not self.scored
        return self.function_bytes.get(function, (self.linked_bytes or 0) * is_only_one)

    @property
    def primitive_path(self) -> str:
        return f"{self.operation}/{self.primitive}"

    @property
    def path(self) -> str:
        return f"{self.primitive_path}/{self.implementation}"

    @property
    def untried(self) -> Untried | None:
        reasons = Untried if self.status == "skipped" else ()
        return next((each for each in reasons if each.value == self.reason), None)

    def with_caveat(self, caveat: Caveat) -> PairRecord:
        return dataclasses.replace(
            self, reason="; ".join(filter(None, [self.reason, caveat.value]))
        )

    @property
    def caveats(self) -> set[Caveat]:
        return {each for each in Caveat if self.status == "ok" and each.value in self.reason}


@dataclass(frozen=True)
class FilesRecord:
    """Files in the `outside` of a primitive's stored pairs, which a run has found changed."""

    operation: str
    primitive: str
    contents: dict[str, str]
    """Their digests now, which are empty for those that are gone."""


@dataclass(frozen=True)
class PresenceRecord:
    """A run has found that an implementation with stored results has left its tree, or is back."""

    tree: str
    operation: str
    primitive: str
    implementation: str
    is_deleted: bool


@dataclass(frozen=True)
class RaceRound:
    race: str
    entrants: int
    rounds: int
    round: int


@dataclass(frozen=True)
class TimingRecord:
    key: str
    clock: str
    counter: str
    chain_cycles: int
    visits: list[Visit]
    dropped: int = 0
    race: Optional[RaceRound] = None
    """This and the next two are only in files of the first release."""
    rough: bool = False
    """Samples for a run's first table, which give way to any later ones."""
    further: bool = False
    """Rounds for comparisons alone, which change no table and no ranking."""
    twins: list[str] = field(default_factory=list)
    """The keys of other pairs with the same machine code, whose samples these are too."""

    def __post_init__(self) -> None:
        if not all(v.calls > 0 and v.chain > 0 and v.bytes >= 0 and v.ticks for v in self.visits):
            raise ValueError("a visit without calls, chain or samples")
        if any(len(v.probes) not in (0, PROBES_PER_SAMPLE * len(v.ticks)) for v in self.visits):
            raise ValueError("a visit whose probes do not match its samples")


Record = Union[
    RunRecord, PairRecord, TimingRecord, Conditions, FilesRecord, PresenceRecord, EndRecord
]
KINDS: dict[str, type[Record]] = {
    "run": RunRecord,
    "pair": PairRecord,
    "timing": TimingRecord,
    "conditions": Conditions,
    "files": FilesRecord,
    "presence": PresenceRecord,
    "end": EndRecord,
}


def encode(record: Record) -> bytes:
    kind = next(name for name, cls in KINDS.items() if isinstance(record, cls))
    fields = {"record": kind, **vars(record)}
    return json.dumps(fields, separators=(",", ":"), default=dataclasses.asdict).encode() + b"\n"


class NewerFormat(Exception):
    pass


def decode(line: str) -> Record | None:
    """None for a kind that a later version added. Raises ValueError and NewerFormat."""
    try:
        fields = json.loads(line)
    except RecursionError as error:
        raise ValueError("nested too deeply") from error
    if not isinstance(fields, dict) or not isinstance(kind := fields.get("record"), str):
        raise ValueError("not a record")
    if kind == "run" and isinstance(fields.get("format"), int) and fields["format"] > FORMAT:
        raise NewerFormat(fields["format"])
    record: Record | None = decoder(KINDS[kind])(fields) if kind in KINDS else None
    return record
