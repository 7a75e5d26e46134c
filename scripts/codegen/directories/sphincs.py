"""crypto_sign: SPHINCS+ of rounds 2 and 3.0, and SLH-DSA."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from .directory import ANY, Implementation, Primitive
from .engines import AVX2, AVX512, ENGINES, NEON, Engine, width
from .hashes import scalar


class Sizes(NamedTuple):
    n: int
    h: int
    d: int
    a: int
    k: int


# FIPS 205, table 2, which took them over from round 3.
SIZES = {
    "128s": Sizes(16, 63, 7, 12, 14),
    "128f": Sizes(16, 66, 22, 6, 33),
    "192s": Sizes(24, 63, 7, 14, 17),
    "192f": Sizes(24, 66, 22, 8, 33),
    "256s": Sizes(32, 64, 8, 14, 22),
    "256f": Sizes(32, 68, 17, 9, 35),
}
ROUND_2_SIZES = {
    **SIZES,
    "128s": Sizes(16, 64, 8, 15, 10),
    "128f": Sizes(16, 60, 20, 9, 30),
    "192s": Sizes(24, 64, 8, 16, 14),
    "256f": Sizes(32, 68, 17, 10, 30),
}

REF = ["sphincs/trees_ref.h", "sphincs/interface.h"]
IN_LANES = ["sphincs/trees_lanes.h", "sphincs/interface.h"]


def _sha2_in_lanes(engine: Engine, n: int, with_sha512: bool) -> Implementation:
    is_control = engine.kind == "scalar"
    sha512 = scalar("sha512", "ref" if is_control else "opt64")
    sha512.append(f"sha512/lanes_{'scalar' if is_control else 'wide'}.h")
    includes = [*engine.includes, *(sha512 if with_sha512 else [])]
    includes += ["sphincs/hash_sha2.h", "sphincs/lanes_sha2.h"]
    includes += [f"sphincs/chain_{'plain' if is_control else engine.kind}.h", *IN_LANES]
    assembly = [*engine.assembly, f"sphincs_chain{n}_{{core}}"] if engine.assembly else []
    return Implementation(engine.name, includes, engine.needs, engine.macros, assembly)


def _sha2(n: int, with_sha512: bool) -> list[Implementation]:
    hashes = [*scalar("sha256", "ref"), *(scalar("sha512", "ref") if with_sha512 else [])]
    return [
        Implementation("ref", [*hashes, "sphincs/hash_sha2.h", *REF]),
        *(_sha2_in_lanes(engine, n, with_sha512) for engine in ENGINES),
    ]


def _shake(single: str, kind: str) -> list[str]:
    hashes = [f"keccak/permute_{single}.h", f"keccak/lanes_{kind}.h"]
    return [*hashes, "sphincs/hash_shake.h", "sphincs/lanes_shake.h", *IN_LANES]


SHAKE = [
    Implementation("ref", ["keccak/permute_ref.h", "sphincs/hash_shake.h", *REF]),
    Implementation("x4", _shake("ref", "scalar"), ANY, {"LANES": 4}),
    Implementation("avx2", _shake("opt64", "wide"), AVX2, width(4, 32)),
    Implementation("avx512", _shake("opt64", "wide"), AVX512, width(8, 64)),
    Implementation("neon", _shake("opt64", "wide"), NEON, width(2, 16)),
]


def _primitive(name: str, title: str, sizes: Sizes, version: int, variant: str) -> Primitive:
    n, h, d, a, k = sizes
    macros = {f"SPX_{letter.upper()}": value for letter, value in sizes._asdict().items()}
    switches = {"SPX_SHAKE": int(variant == "shake"), "SPX_ROBUST": int(variant == "robust")}
    signature = n * (1 + k * (a + 1) + h + d * (2 * n + 3))
    return Primitive(
        f"crypto_sign/{name}",
        f"{title}: n={n} h={h} d={d} a={a} k={k}",
        {"PUBLICKEYBYTES": 2 * n, "SECRETKEYBYTES": 4 * n, "BYTES": signature},
        SHAKE if variant == "shake" else _sha2(n, version == 205 and n > 16),
        {"SPX_VERSION": version, **macros, **switches},
    )


def _primitives() -> Iterator[Primitive]:
    for size, sizes in SIZES.items():
        for family in ("sha2", "shake"):
            title = f"SLH-DSA-{family.upper()}-{size} (FIPS 205), pure, hedged, empty context"
            yield _primitive(f"slhdsa{family}{size}", title, sizes, 205, family)
        for variant in ("simple", "robust"):
            name, title = f"{size[3]}{size[:3]}sha256{variant}", f"SHA-256 {size} {variant}"
            yield _primitive(f"sphincsr3{name}", f"SPHINCS+ round 3.0, {title}", sizes, 3, variant)
            earlier = ROUND_2_SIZES[size]
            yield _primitive(f"sphincs{name}", f"SPHINCS+ round 2, {title}", earlier, 2, variant)


PRIMITIVES = list(_primitives())
