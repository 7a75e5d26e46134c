"""How thoroughly a run checks its pairs."""

from __future__ import annotations

from dataclasses import dataclass

from ..discover.trees import Implementation
from ..operations.operation import Operation


@dataclass(frozen=True)
class Policy:
    timeout: float
    aligned: bool
    sanitize: bool
    constant_time_rounds: int
    is_full: bool
    spares_keys: bool
    """In a quick run on an emulator, which takes many seconds over a tree."""
    functions: tuple[str, ...] = ()
    """Those of --function."""
    lengths: tuple[int, ...] = ()
    """Those of --lengths."""
    selected: frozenset[Implementation] = frozenset()
    tested_anyway: frozenset[Implementation] = frozenset()
    """Their constant time is tested although they do not claim it."""

    def scored(self, operation: Operation) -> dict[str, int]:
        """The functions that are timed, with the length that ranks each. Empty for all."""
        usual = {point.function: point.bytes for point in operation.score}
        chosen = operation.functions_called(self.functions)
        lengths = (
            max(own.only_at or self.lengths or [usual.get(own.name, max(usual.values()))])
            for own in chosen
        )
        return {own.name: length * own.has_message for own, length in zip(chosen, lengths)}

    def only_verifies(self, operation: Operation) -> bool:
        return operation.signs and list(self.scored(operation)) == ["open"]

    def is_brief(self, operation: Operation) -> bool:
        """Whether to make few keys and signatures."""
        return bool(self.spares_keys and operation.life and not self.only_verifies(operation))
