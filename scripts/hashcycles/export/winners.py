"""Which stored pairs go into a library."""

from __future__ import annotations

from collections.abc import Sequence

from ..analysis.ranking import rank
from ..boards.machine import Machine
from ..boards.native import NativeRunner
from ..discover.trees import Implementation
from ..store.records import UNSAFE, Caveat, ConstantTime
from ..store.results import PairResult, Results
from ..support.errors import WrongCall, suggestion


def find_board(results: Results, wanted: str | None, reached: Machine | None) -> str:
    """By its name in the records, or by the way to it. `reached` is what that way has led to."""
    boards = results.boards
    if wanted in boards or (wanted is None and len(boards) == 1):
        return wanted or next(iter(boards))
    if wanted in (None, "native"):
        identity = NativeRunner(None).machine.identity
        found = [name for name, run in boards.items() if run.machine.identity == identity]
    elif wanted and wanted.startswith("ssh:"):
        asked = (
            name for name, run in boards.items() if {wanted, f"--board={wanted}"} & {*run.command}
        )
        identity = reached.identity if reached else ""
        found = [name for name, run in boards.items() if run.machine.identity == identity]
        found = found or [name for name in asked if not name.startswith(("qemu-", "model-"))]
    else:
        found = [
            name
            for name, run in boards.items()
            if run.machine.name == str(wanted).replace(":", "-")
        ]
    if len(found) != 1:
        raise WrongCall(
            f"the results have {'several boards' if found else 'no board'} like "
            f"{wanted or 'this machine'}."
            f"{suggestion(wanted or '', boards)} Choose with --board: {', '.join(boards)}"
        )
    return found[0]


def implementation_of(pair: PairResult, among: Sequence[Implementation]) -> Implementation | None:
    wanted = pair.record.tree, pair.record.path
    return next((i for i in among if (i.primitive.tree.name, i.path) == wanted), None)


def _is_safe(pair: PairResult) -> bool:
    """Verifying has no secrets."""
    return pair.record.constant_time.holds or Caveat.ONLY_VERIFIED in pair.record.caveats


def winners(
    results: Results, board: str, selected: Sequence[Implementation], any_timing: bool
) -> list[PairResult]:
    """One for each selected primitive."""
    pairs = [p for p in results.pairs() if p.board == board and implementation_of(p, selected)]
    # Where a board has figures of two clocks, those of a true counter come first by name.
    rankings = {(r.operation.name, r.primitive): r for r in reversed(rank(pairs))}
    chosen = []
    for name in dict.fromkeys((i.primitive.operation, i.primitive.name) for i in selected):
        path = "/".join(name)
        if name not in rankings:
            raise WrongCall(f"{board} has no results for {path}. Measure it with: ./do run {path}")
        scored = [entry.pair for entry in rankings[name].scored]
        if not (entries := [p for p in scored if not p.record.caveats & UNSAFE]):
            flaws = "; ".join(sorted(own.value for own in scored[0].record.caveats & UNSAFE))
            raise WrongCall(
                f"every measured pair of {path} has a flaw ({flaws}), so no library may have it. "
                "Mend it, or leave it out."
            )
        leaking = [p for p in entries if p.record.constant_time is ConstantTime.FAILED]
        fit = [p for p in entries if p not in leaking and (any_timing or _is_safe(p))]
        if leaking and not fit:
            raise WrongCall(
                f"every measured pair of {path} that claims constant time has a leak "
                f"({leaking[0].record.constant_time_note}), so no library may have it. Mend it, "
                "or measure other compiler lines."
            )
        if not fit:
            raise WrongCall(
                f"no measured pair of {path} claims constant time. To take the fastest, add "
                "--any-timing."
            )
        chosen.append(fit[0])
    return chosen
