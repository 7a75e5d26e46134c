"""The ways in which a hash-based signature scheme runs SHA-256 in lanes."""

from __future__ import annotations

from dataclasses import dataclass

from .directory import ANY, Macros, Needs, arm, x86
from .hashes import ARMV8_SHA2, SHA_NI, scalar

AVX2, AVX512, NEON = x86("avx2"), x86("avx2", "avx512f"), arm("neon")


@dataclass(frozen=True)
class Engine:
    name: str
    needs: Needs
    macros: Macros
    single: list[str]
    """The headers for one stream."""
    kind: str
    """Names its sha256/lanes_*.h."""
    assembly: tuple[str, ...] = ()

    @property
    def includes(self) -> list[str]:
        return [*self.single, f"sha256/lanes_{self.kind}.h"]


def _on_unit(unit: str) -> list[str]:
    return [f"sha256/unit_{unit}.h", *scalar("sha256", "unit")]


def width(lanes: int, vector_bytes: object) -> Macros:
    return {"LANES": lanes, "WIDE_BYTES": vector_bytes}


ENGINES = [
    Engine("x4", ANY, {"LANES": 4}, scalar("sha256", "ref"), "scalar"),
    Engine("shani", SHA_NI, width(4, "UNIT_WIDE_BYTES"), _on_unit("shani"), "streams"),
    Engine("avx2", AVX2, width(8, 32), scalar("sha256", "opt32"), "wide"),
    Engine("avx512", AVX512, width(16, 64), scalar("sha256", "best_x86"), "wide"),
    Engine(
        "neon",
        NEON,
        width(4, 16),
        scalar("sha256", "assembly"),
        "assembly",
        ("sha256_single_{core}", "sha256_compress_{core}"),
    ),
    Engine("armv8-sha2", ARMV8_SHA2, width(4, 16), _on_unit("armv8"), "streams"),
]
