"""crypto_sign: SLH-DSA, and SPHINCS+ of rounds 2 and 3.0."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from .cpus import BMI, SCARCE_RAM, THUMB2, m4
from .engines import KECCAK_ENGINES, KECCAK_ORDER, SHA256_ENGINES, SHA256_ORDER, chain_of, kind_of
from .rows import BackEnd, Call, Family, Kit, Only, Part, Primitive, order


class Sizes(NamedTuple):
    """A row of the standard's table. The C code computes the sizes in bytes from the first five,
    and asserts that they are these."""

    n: int
    h: int
    d: int
    a: int
    k: int
    public_key: int
    secret_key: int
    signature: int


# FIPS 205, table 2, which took them over from round 3.
SIZES = {
    "128s": Sizes(16, 63, 7, 12, 14, 32, 64, 7856),
    "128f": Sizes(16, 66, 22, 6, 33, 32, 64, 17088),
    "192s": Sizes(24, 63, 7, 14, 17, 48, 96, 16224),
    "192f": Sizes(24, 66, 22, 8, 33, 48, 96, 35664),
    "256s": Sizes(32, 64, 8, 14, 22, 64, 128, 29792),
    "256f": Sizes(32, 68, 17, 9, 35, 64, 128, 49856),
}
ROUND_2_SIZES = {
    **SIZES,
    "128s": Sizes(16, 64, 8, 15, 10, 32, 64, 8080),
    "128f": Sizes(16, 60, 20, 9, 30, 32, 64, 16976),
    "192s": Sizes(24, 64, 8, 16, 14, 48, 96, 17064),
    "256f": Sizes(32, 68, 17, 10, 30, 64, 128, 49216),
}
CLAIMS = {
    "PUBLICKEYBYTES": "== PUBLIC_KEY_BYTES",
    "SECRETKEYBYTES": "== SECRET_KEY_BYTES",
    "BYTES": "== SIGNATURE_BYTES",
}


_LAST = [
    "slh_dsa/verify",
    "#if !HASHCYCLES_VERIFY_ONLY",
    "slh_dsa/sign",
    "slh_dsa/attached",
    "#endif",
]


def _with_sha512(*files: str) -> list[str]:
    return ["#if SPX_VERSION == 205 && SPX_N > 16", *files, "#endif"]


def _sha2_one_at_a_time(small: str, large: str, chain: str = "single") -> list[str]:
    return [
        *(f"sha256/compress_{small}", "sha256/scalar_hash"),
        *_with_sha512(f"sha512/compress_{large}", "sha512/scalar_hash"),
        *("slh_dsa/hash_sha2", f"slh_dsa/chain_{chain}", "slh_dsa/trees_ref"),
    ]


def _sha2_on_m4(name: str, chain: str, sha256: str, sha512: str) -> BackEnd:
    includes = _sha2_one_at_a_time("assembly", "thumb2", chain)
    return BackEnd(name, includes, THUMB2, SCARCE_RAM, [sha256, Only("SPX_N", (24, 32), sha512)])


def _sha2_in_lanes(engine: BackEnd) -> BackEnd:
    kind = kind_of(engine)
    lanes = [f"sha512/lanes_{kind if kind in ('scalar', 'avx512') else 'wide'}"]
    if engine.name.startswith("shani"):  # Core registers beat two lanes that cannot rotate.
        is_narrow = "#if defined(__x86_64__) && !defined(__AVX2__)"
        lanes = [is_narrow, "sha512/lanes_scalar", "#else", *lanes, "#endif"]
    small, large = engine.includes[:1], "sha2/sha512_beside_lanes"
    if kind == "scalar":
        large = "sha512/compress_ref"
    elif kind == "wide":  # The message goes through SHA-256 only in these sets.
        fastest = "#if SPX_VERSION == 205 && SPX_N == 16", "sha2/sha256_beside_lanes"
        small = [*fastest, "#else", *small, "#endif"]
    includes = [
        *small,
        *engine.includes[1:],
        *_with_sha512(large, "sha512/scalar_hash", *lanes),
        *("slh_dsa/block_sha2", *chain_of("slh_dsa", kind)),
        *("slh_dsa/lanes_sha2", "slh_dsa/trees_lanes"),
    ]
    chains = (Only("SPX_N", (n,), f"sphincs_chain{n}_{{core}}") for n in (16, 24, 32))
    assembly = [*engine.assembly, *chains] if engine.assembly else []
    assembly += [Only("SPX_N", (24, 32), "sha512_compress_avx512")] * (kind == "avx512")
    return replace(engine, includes=includes, assembly=assembly)


def _shake_one_at_a_time(kind: str) -> list[str]:
    return [
        f"keccak/permute_{kind}",
        "slh_dsa/hash_shake",
        "slh_dsa/chain_single",
        "slh_dsa/trees_ref",
    ]


def _shake_in_lanes(engine: BackEnd) -> BackEnd:
    files = "slh_dsa/hash_shake", "slh_dsa/lanes_shake", "slh_dsa/trees_lanes"
    return replace(engine, includes=[*engine.includes, *files])


_IN_LANES = {engine.name: _sha2_in_lanes(engine) for engine in SHA256_ENGINES}
SHA2 = Kit(
    "slh_dsa",
    [
        BackEnd("ref", _sha2_one_at_a_time("ref", "ref")),
        BackEnd("ref-small", _sha2_one_at_a_time("ref", "ref"), macros=SCARCE_RAM),
        BackEnd("portable", _sha2_one_at_a_time("opt32", "opt64")),
        *_IN_LANES.values(),
        _IN_LANES["shani"].variant("shani-avx2", "avx2", *BMI),  # AVX2 is for its SHA-512.
        _sha2_on_m4("m4", "thumb2", "sha256_chains_m4", "sha512_m4"),
        _sha2_on_m4("m4-small", "single", "sha256_m4_small", "sha512_m4_small"),
    ],
    _LAST,
    prefix="sha2_",
    serves_several=True,
)
SHAKE = Kit(
    "slh_dsa",
    [
        BackEnd("ref", _shake_one_at_a_time("ref")),
        BackEnd("ref-small", _shake_one_at_a_time("ref"), macros=SCARCE_RAM),
        BackEnd("portable", _shake_one_at_a_time("opt64")),
        *map(_shake_in_lanes, KECCAK_ENGINES),
        *m4(_shake_one_at_a_time("thumb2"), "keccak", SCARCE_RAM),
    ],
    _LAST,
    prefix="shake_",
    serves_several=True,
)
ORDERS = {
    SHA2: order(*SHA256_ORDER[:2], "shani-avx2", *SHA256_ORDER[2:], "m4", "portable"),
    SHAKE: order(*KECCAK_ORDER, "m4", "portable"),
}
_ONLY_FOR_THE_STANDARD = "ref-small", "portable", "avx512-sha", "shani-avx2", "m4", "m4-small"


def _primitive(name: str, title: str, sizes: Sizes, version: int, variant: str) -> Primitive:
    n, h, d, a, k, public_key, secret_key, signature = sizes
    macros = {"SPX_VERSION": version, "SPX_N": n, "SPX_H": h, "SPX_D": d, "SPX_A": a, "SPX_K": k}
    switches = {"SPX_SHAKE": int(variant == "shake"), "SPX_ROBUST": int(variant == "robust")}
    return Primitive(
        f"crypto_sign/{name}",
        f"{title}: n={n} h={h} d={d} a={a} k={k}",
        {"PUBLICKEYBYTES": public_key, "SECRETKEYBYTES": secret_key, "BYTES": signature},
        CLAIMS,
        SHAKE if variant == "shake" else SHA2,
        macros={**macros, **switches},
        without=() if version == 205 else _ONLY_FOR_THE_STANDARD,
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


def _calls(name: str) -> list[Call]:
    state, key = f"{name}_verify_state *s", "const uint8_t *ctx, size_t ctxlen, const "
    m, signature = "const uint8_t *m, size_t mlen", "const uint8_t *signature, size_t bytes"
    digest = "hashcycles_slh_prehash algorithm, const uint8_t *digest, size_t digest_bytes"
    pk, sk, out = (
        f"uint8_t {own}[HASHCYCLES_AT_LEAST {name}_{size}BYTES]"
        for own, size in (("pk", "PUBLICKEY"), ("sk", "SECRETKEY"), ("signature", ""))
    )
    attached = (
        "uint8_t *{0}, unsigned long long *{0}len, const uint8_t *{1}, unsigned long long {1}len"
    )
    random = "const uint8_t *random"
    verifying = [
        ("_verify_init", "verifier_init", f"{state}, {signature}, {key}{pk}"),
        ("_verify_update", "verifier_update", f"{state}, {m}"),
        ("_verify_signature", "verifier_signature", f"{state}, const uint8_t *piece, size_t bytes"),
        ("_verify_final", "verifier_final", state),
        ("_verify_detached", "slh_verify", f"{signature}, {m}, {key}{pk}"),
        ("_verify_digest", "slh_verify_digest", f"{signature}, {digest}, {key}{pk}"),
    ]
    signing = [
        ("_keypair", "crypto_sign_keypair", f"{pk}, {sk}"),
        ("", "crypto_sign", f"{attached.format('sm', 'm')}, const {sk}"),
        ("_open", "crypto_sign_open", f"{attached.format('m', 'sm')}, const {pk}"),
        ("_keypair_from_seed", "slh_keypair_from_seed", f"{pk}, {sk}, const uint8_t *seed"),
        ("_sign_detached", "slh_sign", f"{out}, {m}, {key}{sk}, {random}"),
        ("_sign_digest", "slh_sign_digest", f"{out}, {digest}, {key}{sk}, {random}"),
        ("_sign_internal", "slh_sign_internal", f"{out}, {m}, const {sk}, {random}"),
        ("_verify_internal", "slh_verify_internal", f"{signature}, {m}, const {pk}"),
    ]
    return [
        *(Call(name + suffix, own, given) for suffix, own, given in verifying),
        *(Call(name + suffix, own, given, signs=True) for suffix, own, given in signing),
        Call("", "complete_key", "uint8_t *sk, const hashcycles_threads *threads", signs=True),
        Call("", "sign_request", "uint8_t *signature, const signing_request *request", signs=True),
    ]


_SHARING_THE_TABLE = """
#if !HASHCYCLES_VERIFY_ONLY
/* For slh_dsa.c, whose calls take any set. */
const slh_dsa_calls *hashcycles_private_{name}_calls(void);
const slh_dsa_calls *hashcycles_private_{name}_calls(void) {{ return chosen(); }}
#endif
"""


def _part(name: str, kit: Kit) -> Part:
    primitive = next(own for own in PRIMITIVES if own.path == f"crypto_sign/{name}")
    public = f"hashcycles_crypto_sign_{name}"
    family = Family(
        name,
        kit,
        '"../slh_dsa/request.h"',
        _calls(public),
        ORDERS[kit],
        primitive.path,
        {**primitive.macros, "PUBLIC_STATE": f"{public}_verify_state"},
        "slh_dsa",
        _SHARING_THE_TABLE.format(name=name),
        ("m4-small", "ref-small"),
    )
    sources = "api/slh_dsa.c", "slh_dsa/sets.c", "slh_dsa/key_files.c", "keys/der.c", "keys/pem.c"
    return Part(
        name, [primitive.path], ["slh_dsa.h"], [family], "slh_dsa", sources, (), ["sign_file.c"]
    )


PARTS = [
    _part(f"slhdsa{hashes}{size}", kit)
    for hashes, kit in (("sha2", SHA2), ("shake", SHAKE))
    for size in SIZES
]


def _state_bytes(name: str) -> str:
    sizes = SIZES[name[-4:]]
    least = 384 if name == "slhdsasha2128s" else 512 if sizes.n == 16 else 800
    with_fors = least + sizes.k * (sizes.a + 1) * sizes.n
    return f"HASHCYCLES_GATHERED_BYTES ? {with_fors} : {least}"


STATE_BYTES = {part.name: _state_bytes(part.name) for part in PARTS}
"""The size of each set's public state for verifying in pieces, in C."""
