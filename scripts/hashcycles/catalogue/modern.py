"""The hashes that came after the SHA-3 contest: Ascon, BLAKE2, BLAKE3 and KT128."""

from __future__ import annotations

from collections.abc import Sequence

from .cpus import (
    AARCH64,
    APPLE,
    ARMV8_SHA3,
    AVX2,
    AVX512VL,
    BMI,
    IN_ORDER,
    INTEL,
    LIKE_A72,
    NEON,
    NEON32,
    NEON64,
    ON_SHA3,
    SSSE3,
    V128,
    VL,
    arm11,
    m4,
    on_zen_5,
    width,
    x86,
)
from .hashes import (
    BYTES_IN,
    BYTES_OUT,
    hash_calls,
    hash_of,
    on_state,
    public,
    single_xof_call,
    xof_calls,
)
from .rows import BackEnd, Call, Choice, Family, Kit, Macros, Part, Primitive, order
from .sha3 import permuting

ONE = {"LANES": 1}


def _on_small_cores(includes: Sequence[str], assembly: str, macros: Macros) -> list[BackEnd]:
    return [arm11(includes, assembly, macros), m4(includes, assembly, macros)[0]]


def _part(
    name: str,
    kit: Kit,
    calls: list[Call],
    rows: list[Choice],
    more: str = "",
    primitives: Sequence[str] = (),
) -> Part:
    paths, header = [f"crypto_hash/{own}" for own in primitives or [name]], f"{kit.folder}.h"
    family = Family(name, kit, f"<hashcycles/{header}>", calls, rows, paths[0], more=more)
    return Part(name, paths, [header], [family], "modern")


_ASCON_OPT64 = BackEnd("opt64", ["ascon/absorb_opt64"])
ASCON = Kit(
    "ascon",
    [
        BackEnd("opt32", ["ascon/absorb_opt32"]),
        _ASCON_OPT64,
        _ASCON_OPT64.variant("opt64-bmi", *BMI),
        BackEnd("avx512", ["ascon/absorb_avx512"], AVX512VL, V128),
        BackEnd(
            "scalar-a72", ["ascon/absorb_assembly"], AARCH64, {"ASCON_WORD_BITS": 64}, ["ascon_a72"]
        ),
        *_on_small_cores(["ascon/absorb_assembly"], "ascon", {"ASCON_WORD_BITS": 32}),
    ],
    ["ascon/hash"],
)
_ASCON_PART = _part(
    "ascon",
    ASCON,
    [
        *hash_calls("asconhash256", "hash256"),
        *xof_calls("asconxof128"),
        on_state("asconxof128", "init_cxof", BYTES_IN),
    ],
    order(
        *(Choice("avx512", INTEL), "opt64-bmi", "avx512"),
        *(Choice("scalar-a72", LIKE_A72), "arm11", "m4", "opt64"),
    ),
    single_xof_call("asconxof128", whole_is_a_block=False),
    ["asconhash256", "asconxof128"],
)


def _ascon(function: str, size: int, title: str) -> Primitive:
    call, ref = (
        f"ascon(ASCON_{function.upper()}, out, CRYPTO_BYTES",
        BackEnd("ref", ["ascon/hash_ref"]),
    )
    return hash_of(
        f"ascon{function}", title, size, "ascon", ASCON, others=[ref], call=call, claim="% 8 == 0"
    )


_WORDS, _ROWS, _ASSEMBLY = ([f"blake2/compress_{kind}"] for kind in ("words", "rows", "assembly"))
_UNROLLED = {"BLAKE_UNROLLED": ""}


def _blake2(name: str, bits: int, rounds: int, *others: str) -> tuple[Primitive, Part]:
    avx2 = BackEnd("avx2", _ROWS, AVX2, {"WIDE_BYTES": bits // 2})
    back_ends = [
        BackEnd("ref", _WORDS),
        BackEnd(f"opt{bits}", _WORDS, macros=_UNROLLED),
        BackEnd("ssse3", _ROWS, SSSE3, V128),
        avx2,
        avx2.variant("avx512", *VL),
        BackEnd("neon", _ROWS, NEON, V128),
        *(
            BackEnd(f"scalar-{core}", _ASSEMBLY, AARCH64, assembly=[f"{name}_{core}"])
            for core in ("a53", "a72")
        ),
        *(_on_small_cores(_ASSEMBLY, name, {}) if bits == 32 else []),
    ]
    macros = {
        "BLAKE_VERSION": 2,
        "BLAKE_BITS": bits,
        "BLAKE_ROUNDS": rounds,
        "PUBLIC_STATE": f"{public(name)}_state",
    }
    kit = Kit("blake2", back_ends, ["blake2/hash"], macros, f"{name}_")
    calls = [
        *hash_calls(name),
        on_state(name, "init_with", "size_t outlen, const uint8_t *key, size_t keylen"),
    ]
    on_x86 = on_zen_5(f"opt{bits}"), "avx512", "avx2"
    rows = order(*on_x86, Choice("scalar-a53", IN_ORDER), "scalar-a72", *others)
    title = f"BLAKE2{name[-1]} (RFC 7693), with no key and {bits} bytes of output"
    return hash_of(name, title, bits, "blake2", kit), _part(name, kit, calls, rows)


_BLAKE2S = _blake2("blake2s", 32, 10, "ssse3", "neon", "arm11", "m4", "opt32")
_BLAKE2B = _blake2("blake2b", 64, 12, "neon", "opt64")


def _own_xof_calls(name: str) -> list[Call]:
    return [*xof_calls(name), Call(f"{public(name)}_xof", "own_xof", f"{BYTES_OUT}, {BYTES_IN}")]


def _tree_calls(name: str) -> list[Call]:
    shared = on_state(name, "update_on_threads", f"{BYTES_IN}, const hashcycles_threads *threads")
    return [*_own_xof_calls(name), shared]


_WIDE = [*_ROWS, "blake3/lanes_wide"]
_BESIDE_WORDS = [*_WORDS, "blake3/lanes_wide"]
BLAKE3 = Kit(
    "blake3",
    [
        BackEnd("opt32", _WORDS, macros={**_UNROLLED, **ONE}),
        BackEnd(
            "sse2", _BESIDE_WORDS, x86("sse2"), {**_UNROLLED, **width(4, 16), "WIDE_ON_SSE2": ""}
        ),
        BackEnd("ssse3", _WIDE, SSSE3, width(4, 16)),
        BackEnd("avx2", _WIDE, AVX2, width(8, 16)),
        BackEnd("avx512", _WIDE, AVX512VL, width(16, 16)),
        BackEnd(
            "avx512-scalar",
            _BESIDE_WORDS,
            AVX512VL._replace(architectures=("amd64",)),
            {**_UNROLLED, **width(16, 16), "HAS_SEALED_KERNEL": ""},
            ["blake3_sealed"],
        ),
        BackEnd("neon", [*_ROWS, "blake3/lanes_assembly"], NEON32, width(4, 16), ["blake3_x4_a8"]),
        *(
            BackEnd(
                f"hybrid-{core}",
                [*_ASSEMBLY, "blake3/lanes_assembly"],
                NEON64,
                {"LANES": 5},
                [f"blake3_{core}", f"blake3_x5_{core}"],
            )
            for core in ("a53", "a72")
        ),
        *_on_small_cores(_ASSEMBLY, "blake3", ONE),
    ],
    ["blake3/hash"],
    {"BLAKE_VERSION": 3, "BLAKE_BITS": 32, "BLAKE_ROUNDS": 7},
)
_BLAKE3_REF = BackEnd("ref", [*_WORDS, "blake3/hash_ref"], macros=BLAKE3.macros)
_BLAKE3_PART = _part(
    "blake3",
    BLAKE3,
    [
        *_tree_calls("blake3"),
        on_state("blake3", "init_derive_key", BYTES_IN),
        on_state("blake3", "init_keyed", "const uint8_t *key"),
    ],
    order(
        *(on_zen_5("avx512-scalar"), "avx512", "avx2", "ssse3", "sse2"),
        *(Choice("hybrid-a53", IN_ORDER), "hybrid-a72", "neon", "arm11", "m4", "opt32"),
    ),
)

_NEON_LEAVES = [*permuting("assembly"), "k12/leaves_neon"]
K12 = Kit(
    "k12",
    [
        *(BackEnd(name, [f"keccak/absorb_{name}"], macros=ONE) for name in ("opt32", "opt64")),
        BackEnd("avx2", [*permuting("opt64"), "k12/leaves_x86"], AVX2, {"LANES": 4}, also=BMI),
        BackEnd("avx512", ["keccak/absorb_wide", "k12/leaves_x86"], AVX512VL, width(8, 16)),
        BackEnd("neon", _NEON_LEAVES, NEON32, width(2, 16), ["k12_a8"]),
        BackEnd("scalar-a72", permuting("assembly"), AARCH64, ONE, ["k12_a72"]),
        *(
            BackEnd(
                f"hybrid-{core}",
                _NEON_LEAVES,
                NEON64,
                width(4, 16),
                [f"k12_{core}", f"k12_x4_{core}"],
            )
            for core in ("a53", "a76")
        ),
        BackEnd(
            "armv8-sha3",
            ["keccak/absorb_wide", "k12/leaves_neon"],
            ARMV8_SHA3,
            {"LANES": 2, **ON_SHA3},
        ),
        arm11(["keccak/absorb_assembly"], "k12", ONE),
        m4(["keccak/absorb_thumb2"], "k12", ONE)[0],
    ],
    ["k12/hash"],
    {"KECCAK_ROUNDS": 12},
    serves_several=True,
)
_K12_REF = BackEnd("ref", [*permuting("ref"), "k12/hash_ref"], macros=K12.macros)
_K12_ORDER = order(
    *("avx512", "avx2", Choice("armv8-sha3", APPLE), Choice("hybrid-a53", IN_ORDER)),
    *(Choice("scalar-a72", LIKE_A72), "hybrid-a76", "neon", "arm11", "m4", "opt64"),
)


_TURBO = {f"own_{name}": f"own_turbo_{name}" for name in ("hash", "init", "xof")}


def _kangaroo(name: str, turbo: str, rate: int) -> Family:
    calls = [*_tree_calls(name), on_state(name, "customize", BYTES_IN)]
    calls += [call._replace(own=_TURBO.get(call.own, call.own)) for call in _own_xof_calls(turbo)]
    calls.append(on_state(turbo, "init_with", "unsigned domain"))
    macros = {"KECCAK_RATE": rate, "PUBLIC_STATE": f"{public(name)}_state"}
    return Family(
        name,
        K12,
        "<hashcycles/k12.h>",
        calls,
        _K12_ORDER,
        "crypto_hash/k12",
        macros,
        "k12",
    )


PRIMITIVES = [
    _ascon("hash256", 32, "Ascon-Hash256 (NIST SP 800-232)"),
    _ascon("xof128", 64, "Ascon-XOF128 (NIST SP 800-232), 64 bytes of it"),
    _BLAKE2S[0],
    _BLAKE2B[0],
    hash_of(
        "blake3",
        "BLAKE3, with no key and 32 bytes of output",
        32,
        "blake3",
        BLAKE3,
        others=[_BLAKE3_REF],
    ),
    hash_of(
        "k12",
        "KT128 (RFC 9861), with no customization and 168 bytes of output",
        168,
        "k12",
        K12,
        others=[_K12_REF],
        macros={"KECCAK_RATE": 168},
        claim="== KECCAK_RATE",
    ),
]
PARTS = [
    *(_ASCON_PART, _BLAKE2S[1], _BLAKE2B[1], _BLAKE3_PART),
    Part(
        "k12",
        ["crypto_hash/k12"],
        ["k12.h"],
        [_kangaroo("k12", "turboshake128", 168), _kangaroo("kt256", "turboshake256", 136)],
        "modern",
    ),
]
