"""SHA-3 and SHAKE, and Keccak as it stood in the contest."""

from __future__ import annotations

from dataclasses import replace

from .cpus import (
    AARCH64,
    AARCH64_CORES,
    APPLE,
    ARMV8_SHA3,
    AVX512VL,
    BMI,
    IN_ORDER,
    LIKE_A72,
    NEON32,
    ON_SHA3,
    V128,
    arm11,
    m4,
)
from .engines import KECCAK_ENGINES, ONE_BY_ONE
from .hashes import BYTES_OUT, hash_calls, hash_of, many_call, public, single_xof_call, xof_calls
from .rows import BackEnd, Choice, Family, Kit, Macros, Part, Primitive, order

# The rate, the size of the output, and the first byte of the padding.
SPONGES = {
    "keccak": (128, 128, 0x01),
    "keccakc256": (168, 168, 0x01),
    "keccakc448": (144, 28, 0x01),
    "keccakc512": (136, 32, 0x01),
    "keccakc768": (104, 48, 0x01),
    "keccakc1024": (72, 64, 0x01),
}
_STANDARD = {
    "sha3224": (144, 28, 0x06),
    "sha3256": (136, 32, 0x06),
    "sha3384": (104, 48, 0x06),
    "sha3512": (72, 64, 0x06),
    "shake128": (168, 168, 0x1F),
    "shake256": (136, 136, 0x1F),
}
SPONGES |= {name: row for name, row in _STANDARD.items() if name not in ("sha3224", "sha3384")}


def sponge_macros(rate: int, pad: int) -> Macros:
    return {"KECCAK_RATE": rate, "KECCAK_PAD": f"{pad:#04x}"}


def permuting(kind: str) -> list[str]:
    return [f"keccak/permute_{kind}", "keccak/absorb_plain"]


_OPT64 = BackEnd("opt64", ["keccak/absorb_opt64"])
KIT = Kit(
    "sha3",
    [
        BackEnd("ref", permuting("ref")),
        BackEnd("opt32", ["keccak/absorb_opt32"]),
        _OPT64,
        _OPT64.variant("opt64-bmi", *BMI),
        BackEnd("avx512", ["keccak/absorb_wide"], AVX512VL, V128),
        BackEnd("neon", permuting("assembly"), NEON32, assembly=["keccak_a8"]),
        *(
            BackEnd(f"scalar-{core}", permuting("assembly"), AARCH64, assembly=[f"keccak_{core}"])
            for core in AARCH64_CORES
        ),
        BackEnd("armv8-sha3", ["keccak/absorb_wide"], ARMV8_SHA3, ON_SHA3),
        arm11(["keccak/absorb_assembly"], "keccak"),
        *m4(["keccak/absorb_thumb2"], "keccak"),
    ],
    ["keccak/hash"],
    serves_several=True,
)
ORDER = order(
    *("avx512", "opt64-bmi"),
    *(Choice("armv8-sha3", APPLE), Choice("scalar-a53", IN_ORDER)),
    *(Choice("scalar-a72", LIKE_A72), "scalar-a76", "neon", "arm11", "m4", "opt64"),
)
_HEADER = "<hashcycles/sha3.h>"


def _primitive(name: str, rate: int, size: int, pad: int) -> Primitive:
    description = {
        0x01: f"Keccak, the SHA-3 finalist, with capacity {1600 - 8 * rate} and {size} bytes "
        "of output",
        0x06: f"SHA3-{8 * size} (FIPS 202)",
        0x1F: f"{name.upper()} (FIPS 202), {size} bytes of it",
    }[pad]
    return hash_of(
        name,
        description,
        size,
        "keccak",
        KIT,
        macros=sponge_macros(rate, pad),
        call="keccak(out, CRYPTO_BYTES",
        claim="% 4 == 0 && CRYPTO_BYTES <= KECCAK_RATE",
        without=() if name in _STANDARD else ["opt64-bmi"],
    )


def _family(name: str, rate: int, size: int, pad: int) -> Family:
    is_shake = "shake" in name
    return Family(
        name,
        KIT,
        _HEADER,
        xof_calls(name) if is_shake else hash_calls(name),
        ORDER,
        f"crypto_hash/{name if name in SPONGES else 'sha3256'}",
        {**sponge_macros(rate, pad), "DIGEST_BYTES": size, "PUBLIC_STATE": f"{public(name)}_state"},
        "sha3",
        single_xof_call(name) if is_shake else "",
        ("m4-small", "opt64"),
    )


# With the macros that many.py explains. On the A72's and the A8's models, no lanes gain anything.
_FOR_MANY = {
    **{name: {"FEWEST": 2} for name in ("avx512", "avx2", "armv8-sha3")},
    "hybrid-a53": {"FEWEST": 4, "SHORTEST_JOB": 1024},
    "hybrid-a76": {"FEWEST": 3},
}
_ORDER_FOR_MANY = order(
    *("avx512", "avx2", Choice("armv8-sha3", APPLE), Choice("hybrid-a53", IN_ORDER)),
    *(Choice("one-by-one", LIKE_A72), "hybrid-a76", "one-by-one"),
)


def _for_many(engine: BackEnd) -> BackEnd:
    macros = {**engine.macros, "MOST_LANES": "LANES", **_FOR_MANY[engine.name]}
    ends_in_vectors = engine.name in ("avx512", "armv8-sha3")
    return replace(engine, includes=engine.includes[ends_in_vectors:], macros=macros)


_FAMILIES = [_family(name, *row) for name, row in _STANDARD.items()]
_IN_LANES = [_for_many(engine) for engine in KECCAK_ENGINES if engine.name in _FOR_MANY]
_MANY = Family(
    "sha3_many",
    Kit("many", [*_IN_LANES, ONE_BY_ONE], prefix="sha3_", calls="sha3"),
    _HEADER,
    [many_call(name, BYTES_OUT) if "shake" in name else many_call(name) for name in _STANDARD],
    _ORDER_FOR_MANY,
)

PRIMITIVES = [_primitive(name, *row) for name, row in SPONGES.items()]
PARTS = [
    Part("sha3", sorted({f.primitive for f in _FAMILIES}), ["sha3.h"], [*_FAMILIES, _MANY], "sha")
]
