"""The back ends of SHA-2's calls for many messages.

Each macro that ends in FEWEST is the least number of messages for which an engine is the fastest
route. It is the cost of a block in all its lanes over that of a block on the next engines, on the
known core where that is greatest. SHORTEST_JOB is the length from which the gain pays for a job.
"""

from __future__ import annotations

from dataclasses import replace

from .cpus import AVX2, AVX512F, BMI, IN_ORDER, REST_OF_AVX512, width
from .engines import ONE_BY_ONE
from .lanes import SHA256_X4
from .rows import BackEnd, Choice, Needs, order


def _on_avx2(bits: int) -> BackEnd:
    lanes = 2048 // bits
    macros = {**width(lanes, 32), "MOST_LANES": lanes, "FEWEST": 3, "WIDE_FEWEST": 3}
    return BackEnd("avx2", [f"sha{bits}/lanes_wide"], AVX2, macros, also=BMI)


def _on_avx512(bits: int) -> BackEnd:
    lanes = 4096 // bits
    macros = {"WIDE_BYTES": 64, "MOST_LANES": 2 * lanes, "FEWEST": 3, "WIDE_FEWEST": 3}
    macros["PAIR_FEWEST"] = lanes + 2
    assembly = [f"sha{bits}_compress_avx512", *["sha256_padding_avx512"] * (bits == 256)]
    needs = Needs(("amd64",), AVX512F.features)
    return BackEnd("avx512", [], needs, macros, assembly, also=REST_OF_AVX512)


def _in_four_lanes(name: str, fewest: int, shortest: int) -> BackEnd:
    own = SHA256_X4[name]
    has_two = "sha256/kernel_streams" in own.includes
    macros = {"MOST_LANES": 4, "FEWEST": 2 if has_two else fewest, "FOUR_FEWEST": fewest}
    macros["SHORTEST_JOB"] = shortest
    includes = [*own.includes[:-1], "sha256/vector_hash"]
    return replace(own, includes=includes, macros={**own.macros, **macros})


_AVX512, _SHANI = _on_avx512(256), _in_four_lanes("shani", 3, 512)
_SSE2 = _in_four_lanes("sse2", 4, 256)
SHA256 = [
    replace(
        _AVX512.variant("avx512-sha", "sha"),
        includes=_SHANI.includes,
        macros={**_AVX512.macros, **_SHANI.macros, "MOST_LANES": 32}
        | {"WIDE_FEWEST": 9, "SHORT_FEWEST": 12, "PAIR_FEWEST": 19},
    ),
    _AVX512,
    _SHANI,
    _on_avx2(256),
    _SSE2.variant("avx", "avx"),
    _SSE2,
    _in_four_lanes("armv8-sha2", 3, 512),
    _in_four_lanes("neon-a53", 3, 512),
    _in_four_lanes("neon-a72", 3, 256),
    _in_four_lanes("neon-a8", 4, 512),
]
SHA512 = [_on_avx512(512), _on_avx2(512)]
ORDERS = {
    "sha256": order(
        *("avx512-sha", "avx512", "shani", "avx2", "avx", "sse2", "armv8-sha2"),
        *(Choice("neon-a53", IN_ORDER), "neon-a72", "neon-a8", ONE_BY_ONE.name),
    ),
    "sha512": order("avx512", "avx2", ONE_BY_ONE.name),
}
