"""The words that tables and plots share."""

from __future__ import annotations

import math

from ..analysis.ranking import Ranking
from ..boards.cortex_m.chips import ON_QEMU
from ..discover.trees import BUILT_IN
from ..operations.operation import Operation, Point, Sweep
from ..protocol.counters import EXACT_CLOCKS, Counter
from ..store.records import NOT_CHECKED, ConstantTime, PairRecord
from ..store.results import Results


def implementation_label(record: PairRecord) -> str:
    own = record.tree == BUILT_IN
    return record.implementation if own else f"{record.tree}:{record.implementation}"


def primitive_label(ranking: Ranking) -> str:
    return f"{ranking.operation.name}/{ranking.primitive}"


def kind_name(ranking: Ranking) -> str:
    """Of the primitives that serve its purpose. A signer may keep a state or not."""
    return "signatures" if ranking.operation.signs else ranking.operation.name


def marked_name(ranking: Ranking) -> str:
    return ranking.primitive + " (stateful)" * ranking.operation.keeps_state


def constant_time_label(record: PairRecord) -> str:
    """Code that makes no claim may well run in constant time."""
    if record.constant_time_note.startswith(NOT_CHECKED):
        return NOT_CHECKED
    return "not claimed" if record.constant_time is ConstantTime.NO else str(record.constant_time)


def lengths_label(point: Point) -> str:
    return f"{point.bytes}+{point.bytes2}" if point.bytes2 else str(point.bytes)


def sweep_label(operation: Operation, sweep: Sweep) -> str:
    """In brackets, or empty if the operation has no other."""
    which = ", ".join(filter(None, [function_title(operation, sweep.function), sweep.title]))
    return f" ({which})" * (len(operation.sweeps) > 1)


def function_title(operation: Operation, name: str) -> str:
    return operation.function(name).title or name


def point_title(operation: Operation, point: Point) -> str:
    length = f" {lengths_label(point)} bytes" * operation.function(point.function).has_message
    return function_title(operation, point.function) + length


def score_job(ranking: Ranking) -> str:
    points = ranking.operation.score
    return " + ".join(
        p.function + f" of {lengths_label(p)} {ranking.operation.unit}s" * bool(p.bytes + p.bytes2)
        for p in points
    )


def unit(clock: str) -> str:
    return {"core": "cycles", "instructions": "instructions"}.get(clock, f"{clock} cycles")


def _counter(ranking: Ranking, results: Results) -> Counter | None:
    """As the run that scored the winner found it."""
    series = ranking.winner.series[ranking.operation.score[0]]
    counters = (c for run in results.runs if run.id == series.first_run for c in run.counters)
    return next((counter for counter in counters if counter.name == series.counter), None)


def error_band(ranking: Ranking, results: Results) -> str:
    counter = _counter(ranking, results)
    return counter.error_band if counter else ""


def core_megahertz(ranking: Ranking, results: Results) -> int:
    """As measured at the start of the run; 0 under emulation."""
    counter = _counter(ranking, results)
    return round(counter.cycles_per_second / 1e6) if counter else 0


def _is_timed_in_qemu(ranking: Ranking, results: Results) -> bool:
    """Behind QEMU's GDB server, where a timer stands in for the cycle counter."""
    run = results.boards.get(ranking.board)
    return run is not None and run.machine.name in [f"gdb-{c.name}" for c in ON_QEMU.values()]


def hertz(ranking: Ranking, results: Results) -> float:
    """0 if it is not known."""
    has_none = ranking.clock in EXACT_CLOCKS or _is_timed_in_qemu(ranking, results)
    return 0 if has_none else core_megahertz(ranking, results) * 1e6


def is_at_assumed_frequency(ranking: Ranking, results: Results) -> bool:
    """SUPERCOP multiplies a timer's ticks by a frequency that it has not measured."""
    counter = _counter(ranking, results)
    is_imported = counter is not None and counter.verdict == "imported"
    is_ours = counter is not None and counter.name.startswith("hashcycles-")
    return is_imported and not is_ours and ranking.clock == "estimated"


def basis(ranking: Ranking, results: Results) -> str:
    """Only figures for which this is the same may be ranked together."""
    if _is_timed_in_qemu(ranking, results):
        return "ticks of QEMU's timer"
    return unit(ranking.clock) + " at an assumed frequency" * is_at_assumed_frequency(
        ranking, results
    )


def clock_label(ranking: Ranking, results: Results) -> str:
    source = ", ".join(
        sorted({s.counter for entry in ranking.scored for s in entry.notable_series()})
    )
    megahertz = core_megahertz(ranking, results)
    counter = _counter(ranking, results)
    if counter and counter.verdict == "imported":
        is_scaled = is_at_assumed_frequency(ranking, results)
        source += ", from a SUPERCOP data file" + "; a timer, at an assumed frequency" * is_scaled
    elif _is_timed_in_qemu(ranking, results):
        source += " of QEMU, which says nothing of any chip"
    elif ranking.clock == "estimated":
        near = f"{megahertz / 1000:.1f} GHz" if megahertz >= 950 else f"{megahertz} MHz"
        source += " scaled to core cycles" + f", near {near}" * bool(megahertz)
    elif ranking.clock == "modelled":
        source += f", no hardware; error band {error_band(ranking, results)}"
    return f"clock: {ranking.clock} ({source})"


def number(value: float) -> str:
    return f"{value:.{2 if abs(value) < 100 else 1 if abs(value) < 1000 else 0}f}"


def short_number(value: float) -> str:
    if value >= 1e6:
        return f"{number(value / 1e6)}M"
    return f"{value / 1e3:.0f}k" if value >= 1e5 else number(value)


def three_digits(value: float) -> str:
    """Or more, before the point."""
    places = 2 - math.floor(math.log10(value)) if value > 0 else 0
    return f"{value:.{max(places, 0)}f}"


def time_unit(seconds: float) -> tuple[float, str]:
    """The largest that this time fills, in seconds and by name."""
    scales = ((1, "s"), (1e-3, "ms"), (1e-6, "us"))
    return next((each for each in scales if seconds >= each[0]), (1e-9, "ns"))


def duration(seconds: float) -> str:
    scale, name = time_unit(seconds)
    return f"{three_digits(seconds / scale)} {name}"
