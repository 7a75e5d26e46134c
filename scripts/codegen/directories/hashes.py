"""crypto_hash."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..jh_constants import VARIANTS as JH_ROUNDS
from .directory import AARCH64, ANY, NEON32, Implementation, Macros, Needs, Primitive, arm, x86

ENTRY = """
int crypto_hash(unsigned char *out, const unsigned char *in, unsigned long long inlen) {{
  {call}, in, (size_t)inlen);
  return 0;
}}
"""


def _hash(
    name: str,
    description: str,
    size: int,
    call: str,
    implementations: Sequence[Implementation],
    macros: Macros | None = None,
) -> Primitive:
    entry = ENTRY.format(call=call)
    path = f"crypto_hash/{name}"
    return Primitive(path, description, {"BYTES": size}, implementations, macros or {}, entry)


def scalar(family: str, compress: str) -> list[str]:
    return [f"{family}/compress_{compress}.h", f"{family}/scalar_hash.h"]


def streams(unit: str) -> list[str]:
    return [f"sha256/unit_{unit}.h", "sha256/kernel_streams.h", "sha256/vector_hash.h"]


def _arm11(
    includes: list[str], assembly: str, name: str = "arm11", uses_tables: bool = False
) -> Implementation:
    return Implementation(
        name, includes, Needs(("armeabi",), ("armv6",)), {}, [f"{assembly}_arm11"], uses_tables
    )


SHA_NI, ARMV8_SHA2 = x86("sha", "ssse3"), arm("neon", "sha2")

SHA256 = [
    Implementation("ref", scalar("sha256", "ref")),
    Implementation("opt32", scalar("sha256", "opt32")),
    Implementation("shani", streams("shani"), SHA_NI, {"LANES": 1}),
    Implementation("armv8-sha2", streams("armv8"), ARMV8_SHA2, {"LANES": 1}),
    Implementation("neon-a8", scalar("sha256", "assembly"), NEON32, {}, ["sha256_single_a8"]),
    Implementation("scalar-a72", scalar("sha256", "assembly"), AARCH64, {}, ["sha256_single_a72"]),
    _arm11(scalar("sha256", "assembly"), "sha256"),
]
V128, V256 = {"WIDE_BYTES": 16}, {"WIDE_BYTES": 32}
SSSE3, AVX2, AVX512, NEON = (
    x86("ssse3"),
    x86("avx2"),
    x86("avx2", "avx512f", "avx512vl"),
    arm("neon"),
)

SHA512 = [
    Implementation("ref", scalar("sha512", "ref")),
    Implementation("opt64", scalar("sha512", "opt64")),
    Implementation("avx2", scalar("sha512", "avx2"), Needs(("amd64",), ("avx2",)), V128),
    Implementation("avx512", scalar("sha512", "avx512"), AVX512, V128),
    Implementation("neon", scalar("sha512", "assembly"), NEON32, {}, ["sha512_a8"]),
]
MD5 = [Implementation(name, [f"md5/compress_{name}.h", "md5/hash.h"]) for name in ("ref", "opt32")]


def _in(family: str, kernel: str, mode: str = "hash") -> list[str]:
    return [f"{family}/{kernel}.h", f"{family}/{mode}.h"]


CUBEHASH = [
    Implementation("ref", _in("cubehash", "rounds_ref")),
    Implementation("opt32", _in("cubehash", "rounds")),
    Implementation("ssse3", _in("cubehash", "rounds"), SSSE3, V128),
    Implementation("avx2", _in("cubehash", "rounds"), AVX2, V256),
    Implementation("neon", _in("cubehash", "rounds"), NEON, V128),
]


def _blakes() -> Iterator[Primitive]:
    rows = _in("blake", "compress_rows")
    for name, bits, rounds in (("32", 32, 10), ("64", 64, 14), ("256", 32, 14), ("512", 64, 16)):
        implementations = [
            Implementation("ref", _in("blake", "compress_ref")),
            Implementation(f"opt{bits}", _in("blake", "compress_unrolled")),
            Implementation("ssse3", rows, SSSE3, V128),
            Implementation("avx2", rows, AVX2, V256 if bits == 64 else V128),
            Implementation("neon", rows, NEON, V128),
        ]
        if bits == 32:
            implementations.append(_arm11(_in("blake", "compress_assembly"), f"blake{name}"))
        version = "the SHA-3 finalist" if len(name) == 3 else "BLAKE before its last tweak"
        macros = {"BLAKE_BITS": bits, "BLAKE_ROUNDS": rounds}
        description = f"BLAKE-{name}, {version}: {rounds} rounds"
        yield _hash(f"blake{name}", description, bits, "blake(out", implementations, macros)


def _groestls() -> Iterator[Primitive]:
    for name, columns, mode, description in (
        ("groestl256", 8, "hash", "Groestl-256, the SHA-3 finalist"),
        ("groestl512", 16, "hash", "Groestl-512, the SHA-3 finalist"),
        (
            "mgrostl256",
            8,
            "modified",
            "Modified Groestl (2011): Groestl-256's permutations on 128-byte blocks",
        ),
    ):
        on_aes = _in("groestl", "permute_aes", mode)
        implementations = [
            Implementation("ref", _in("groestl", "permute_ref", mode), uses_tables=True),
            Implementation("table", _in("groestl", "permute_table", mode), uses_tables=True),
            Implementation("aesni", on_aes, x86("ssse3", "aes"), V128),
        ]
        if columns == 16:
            implementations.append(Implementation("vaes", on_aes, x86("avx2", "aes", "vaes"), V256))
        else:
            implementations += [
                _arm11(_in("groestl", "permute_assembly", mode), "groestl", uses_tables=True),
                _arm11(
                    _in("groestl", "permute_bitsliced", mode),
                    "groestl_bitsliced",
                    "arm11-bitsliced",
                ),
            ]
        call, macros = f"{name[:-3]}(out", {"GROESTL_COLUMNS": columns}
        yield _hash(name, description, 4 * columns, call, implementations, macros)


def _jhs() -> Iterator[Primitive]:
    implementations = [
        Implementation("ref", _in("jh", "e8_ref"), uses_tables=True),
        *(
            Implementation(f"opt{n}", _in("jh", "e8_words"), ANY, {"JH_WORD_BITS": n})
            for n in (32, 64)
        ),
        Implementation("ssse3", _in("jh", "e8_vectors"), SSSE3, V128),
        Implementation("avx2", _in("jh", "e8_avx2"), AVX2, V256),
        Implementation("neon", _in("jh", "e8_vectors"), NEON, V128),
        _arm11(_in("jh", "e8_assembly"), "jh"),
    ]
    for name, rounds in JH_ROUNDS.items():
        bits = int(name[-3:])
        version = (
            "the SHA-3 finalist: 42 rounds" if rounds == 42 else "of SHA-3 round 2: 35.5 rounds"
        )
        macros = {"JH_BITS": bits, "JH_ROUNDS": rounds, "JH_IV": f"{name}_iv"}
        yield _hash(name, f"JH-{bits}, {version}", bits // 8, "jh(out", implementations, macros)


# The rate, the size of the output, and the first byte of the padding.
SPONGES = {
    "keccak": (128, 128, 0x01),
    "keccakc256": (168, 168, 0x01),
    "keccakc448": (144, 28, 0x01),
    "keccakc512": (136, 32, 0x01),
    "keccakc768": (104, 48, 0x01),
    "keccakc1024": (72, 64, 0x01),
    "sha3256": (136, 32, 0x06),
    "sha3512": (72, 64, 0x06),
    "shake128": (168, 168, 0x1F),
    "shake256": (136, 136, 0x1F),
}


def sponge_macros(name: str) -> Macros:
    return {"KECCAK_RATE": SPONGES[name][0], "KECCAK_PAD": f"{SPONGES[name][2]:#04x}"}


def _keccaks() -> Iterator[Primitive]:
    implementations = [
        Implementation("ref", ["keccak/permute_ref.h", *_in("keccak", "absorb_plain")]),
        *(Implementation(name, _in("keccak", f"absorb_{name}")) for name in ("opt32", "opt64")),
        Implementation("avx512", _in("keccak", "absorb_wide"), AVX512, V128),
        Implementation("neon", _in("keccak", "absorb_neon"), NEON32, {}, ["keccak_a8"]),
        _arm11(_in("keccak", "absorb_assembly"), "keccak"),
    ]
    for name, (rate, size, pad) in SPONGES.items():
        description = {
            0x01: (
                f"Keccak, the SHA-3 finalist, with capacity {1600 - 8 * rate} and {size} bytes "
                "of output"
            ),
            0x06: f"SHA3-{8 * size} (FIPS 202)",
            0x1F: f"{name.upper()} (FIPS 202), {size} bytes of it",
        }[pad]
        yield _hash(
            name, description, size, f"keccak(out, {size}", implementations, sponge_macros(name)
        )


def _skeins() -> Iterator[Primitive]:
    implementations = [
        Implementation("ref", _in("skein", "ubi_words"), ANY, {"SKEIN_CONFIGURES": ""}),
        Implementation("opt64", _in("skein", "ubi_words"), ANY, {"SKEIN_UNROLLED": ""}),
        Implementation("avx2", _in("skein", "ubi_pairs"), AVX2, V128),
    ]
    for state, bits in ((256, 256), (512, 256), (512, 512), (1024, 1024)):
        name, description = (
            f"skein{state}{bits}",
            f"Skein-{state}-{bits}, the SHA-3 finalist: version 1.3",
        )
        neon = Implementation(
            "neon", _in("skein", "ubi_assembly"), NEON32, {}, [f"skein{state}_a8"]
        )
        arm11 = [_arm11(_in("skein", "ubi_assembly"), "skein512")] if state == 512 else []
        macros = {"SKEIN_WORDS": state // 64, "SKEIN_OUTPUT_BITS": bits, "SKEIN_IV": f"{name}_iv"}
        yield _hash(
            name, description, bits // 8, "skein(out", [*implementations, neon, *arm11], macros
        )


PRIMITIVES = [
    _hash("sha256", "SHA-256 (FIPS 180-4)", 32, "sha256(out", SHA256),
    _hash("sha512", "SHA-512 (FIPS 180-4)", 64, "sha512(out", SHA512),
    _hash(
        "md5", "MD5 (RFC 1321). It is broken: collisions take seconds to find", 16, "md5(out", MD5
    ),
    _hash(
        "cubehash816", "CubeHash8/16-512, with 80 rounds at each end", 64, "cubehash(out", CUBEHASH
    ),
    *(
        primitive
        for family in (_blakes, _groestls, _jhs, _keccaks, _skeins)
        for primitive in family()
    ),
]
