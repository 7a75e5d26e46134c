"""Memory behind an argument that waits in the frame, so that its register can serve values."""

from __future__ import annotations

from collections.abc import Sequence

from .function import Function
from .program import CORE, VECTOR, Node, Value

ALL_CORE_REGISTERS = (*range(16), 17, *range(19, 29), 30)
"""Of AArch64. x16 points at the pool, and x18 and x29 belong to the platform."""


class Pointer:
    """It is fetched when first used, and again after `forget`. In AArch64 the function must have
    long words."""

    def __init__(self, function: Function, argument: int) -> None:
        self._program, self._name = function.program, f"pointer{function.frame}"
        self._value: Value | None = None
        self._view = function.isa.word_view
        self.place = f"[sp, #{function.frame}]"
        function.frame += 8
        function.before.append(f"str {function.argument(argument)}, {self.place}")

    def forget(self) -> None:
        self._value = None

    def _fetched(self) -> Value:
        template = f"ldr {{0:{self._view}}}, {self.place}"
        self._value = self._value or self._program.emit(CORE, template)
        return self._value

    def _operands(self, bank: str, offset: int) -> str:
        view = "q" if bank == VECTOR else self._view
        return f"{{0:{view}}}, [{{1:{self._view}}}, #{offset}]"

    def load(self, bank: str, offset: int) -> Value:
        template = f"ldr {self._operands(bank, offset)}"
        return self._program.emit(bank, template, self._fetched(), reads=f"{self._name}+{offset}")

    def store(self, value: Value, offset: int) -> None:
        template = f"str {self._operands(value.bank, offset)}"
        sources = [value, self._fetched()]
        self._program.add(Node(template, [], sources, writes=f"{self._name}+{offset}"))

    def load_pair(self, offset: int) -> list[Value]:
        """Two words of 32 bits, in AArch64."""
        template, place = f"ldp {{0:w}}, {{1:w}}, [{{2:x}}, #{offset}]", f"{self._name}+{offset}"
        results = [Value(CORE), Value(CORE)]
        return self._program.add(Node(template, results, [self._fetched()], reads=place))

    def store_pair(self, values: Sequence[Value], offset: int) -> None:
        template, place = f"stp {{0:w}}, {{1:w}}, [{{2:x}}, #{offset}]", f"{self._name}+{offset}"
        self._program.add(Node(template, [], [*values, self._fetched()], writes=place))
