"""What the pairs of a board are held to, and what their jobs are given for that."""

from __future__ import annotations

from collections.abc import Sequence

from ..boards.runner import Runner
from ..discover.expectations import Expectation, expectation
from ..discover.trees import Primitive, Tree
from ..operations import OPERATIONS
from ..operations.operation import Point
from ..plan.pairs import Pair
from ..support.cache import Cache
from ..support.once import Once
from .checks import LENIENT
from .policy import Policy
from .signing import Signatures, Signing, signer_of

MOST_DRAWS = 1 << 30


class Expecting:
    """A primitive's whole expectation, or only signatures to verify. Threads may share it."""

    def __init__(self, policy: Policy, trees: list[Tree], runner: Runner, cache: Cache) -> None:
        self._policy, self._trees, self._runner = policy, trees, runner
        self._signing, self._once = Signing(runner, trees, cache), Once()
        self._whole: dict[Primitive, Expectation] = {}

    def whole(self, primitive: Primitive) -> Expectation:
        if primitive not in self._whole:
            self._whole[primitive] = expectation(primitive, self._trees)
        return self._whole[primitive]

    def signatures(self, primitive: Primitive) -> Signatures | None:
        """If only verifying is timed, signing would be slow, and this machine can do it apart."""
        operation, expected = OPERATIONS[primitive.operation], self.whole(primitive)
        may_be_tall = operation.keeps_state and not expected.checksums
        if (self._runner.is_this_machine and not may_be_tall) or expected.dispute:
            return None

        def make() -> Signatures | None:
            if not (signer := signer_of(primitive, expected)):
                return None
            usual = operation.full_lengths if self._policy.is_full else ()
            lengths = sorted({*operation.lengths, *(self._policy.lengths or usual)})
            return self._signing.signatures(signer, expected, lengths)

        return self._once(primitive, make) if self._policy.only_verifies(operation) else None

    def of(self, primitive: Primitive) -> Expectation:
        if signatures := self.signatures(primitive):
            return Expectation({}, None, signatures=signatures.key)
        return self.whole(primitive)

    def given(self, pair: Pair, lengths: Sequence[int]) -> list[str]:
        own = pair.implementation
        signatures = self.signatures(own.primitive)
        # pqm4's own tests never cut a signed message short, or put an output over a key.
        is_trusting = own.operation.signs and len(own.primitive.tree.parts) > 1
        return [*[LENIENT] * is_trusting, *(signatures.words(lengths) if signatures else ())]

    def given_to_checks(self, pair: Pair) -> list[str]:
        operation = pair.implementation.operation
        return self.given(pair, [*operation.lengths, *self._policy.scored(operation).values()])

    def most_draws(self, pair: Pair, point: Point) -> int:
        """The different inputs that there are for a point."""
        signatures = self.signatures(pair.implementation.primitive)
        return len(signatures.by_length[point.bytes]) if signatures else MOST_DRAWS
