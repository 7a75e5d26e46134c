"""A pair is one implementation with one compiler line. Some are skipped without a try."""

from __future__ import annotations

import re
from dataclasses import dataclass

from ..discover.trees import Implementation
from .probe import ProvedLine

# The names that /proc/cpuinfo has for features of harness/tools/probe.c.
FEATURE_SYNONYMS = {
    "sha_ni": "sha",
    "sse4_1": "sse4.1",
    "sse4_2": "sse4.2",
    "pclmulqdq": "pclmul",
    "asimd": "neon",
}


@dataclass(frozen=True)
class Pair:
    implementation: Implementation
    proved: ProvedLine
    calls_refs: bool = False
    """It is linked with the `ref` of each subroutine, and not with the fastest."""

    def __str__(self) -> str:
        return f"{self.implementation} with `{self.proved.line}`"


def skip_reason(pair: Pair) -> str | None:
    proved = pair.proved
    architectures = pair.implementation.architectures()
    if architectures is not None and proved.abi not in re.findall(r"\w+", " ".join(architectures)):
        return f"written for {', '.join(architectures) or 'no architecture'}, not {proved.abi}"
    required = [FEATURE_SYNONYMS.get(name, name) for name in pair.implementation.requires()]
    for having, complaint in (
        (proved.known, f"which is no known feature on {proved.abi}"),
        (proved.present | proved.other_extensions, "which this board lacks"),
        (proved.enabled, "which this compiler line does not enable"),
    ):
        if missing := [name for name in required if name not in having]:
            return f"needs {', '.join(missing)}, {complaint}"
    return None
