"""The words of SUPERCOP's data files, for reading them and for writing them."""

from __future__ import annotations

import re
from collections.abc import Sequence

SAMPLES_PER_RECORD = 16
OUR_COUNTERS = "hashcycles-"
"""Before the name of the counter in a file that we write."""

SIZE_RECORDS = {
    "outputbytes": "output",
    "publickeybytes": "public-key",
    "secretkeybytes": "secret-key",
    "statebytes": "state",
}

# The counters of the core itself, in SUPERCOP's names from 2010 on and in ours. All others are
# timers, or may be.
_TRUE_COUNTERS = re.compile(
    r"(.*-)?(perf-?event|perf-?direct|perfpmc|(rd)?pmc|pmccntr|ccnt|rdcycle|cortex|1176|armv8|dev4ns)"
)


def clock_of(counter: str) -> str:
    return "core" if _TRUE_COUNTERS.fullmatch(counter.lower()) else "estimated"


def size_name(operation: str, record: str) -> str:
    return "signature" if "sign" in operation and record == "outputbytes" else SIZE_RECORDS[record]


def function_of(operation: str, record: str) -> str:
    """From the type of a timing record."""
    return record.removesuffix("cycles")[:-1] or ("sign" if "sign" in operation else "hash")


def record_of(function: str) -> str:
    return "cycles" if function in ("hash", "sign") else f"{function}_cycles"


def centre_and_deviations(samples: Sequence[int]) -> tuple[int, str]:
    """The stabilized median: the mean of the middle quarter, with halves rounded down."""
    count = len(samples)
    middle = sorted([*samples] * 8)[3 * count : 5 * count]
    centre = (sum(middle) + count - 1) // (2 * count)
    return centre, "".join(f"{sample - centre:+}" for sample in samples)
