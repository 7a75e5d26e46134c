"""crypto_hashx4 and crypto_hashx5."""

from __future__ import annotations

from .directory import NEON32, NEON64, Implementation, Primitive, arm, x86
from .hashes import ARMV8_SHA2, SHA_NI, scalar, sponge_macros, streams

FOUR = {"LANES": 4}

ENTRY_X4 = """
int crypto_hashx4(unsigned char *out0, unsigned char *out1, unsigned char *out2,
                  unsigned char *out3, const unsigned char *in0, const unsigned char *in1,
                  const unsigned char *in2, const unsigned char *in3, unsigned long long inlen) {{
  uint8_t *const out[4] = {{out0, out1, out2, out3}};
  const uint8_t *const in[4] = {{in0, in1, in2, in3}};
  {call}, in, (size_t)inlen);
  return 0;
}}
"""

ENTRY_X5 = """
int crypto_hashx5(unsigned char *out0, unsigned char *out1, unsigned char *out2,
                  unsigned char *out3, unsigned char *out4, const unsigned char *in0,
                  const unsigned char *in1, const unsigned char *in2, const unsigned char *in3,
                  const unsigned char *in4, unsigned long long inlen) {
  uint8_t *const out[5] = {out0, out1, out2, out3, out4};
  const uint8_t *const in[5] = {in0, in1, in2, in3, in4};
  sha256_five(out, in, (size_t)inlen);
  return 0;
}
"""

_ON_VECTORS = ["sha256/vector_hash.h", "sha256/x4_vector.h"]
_SIMD, _ASSEMBLY = ([f"sha256/kernel_{kind}.h", *_ON_VECTORS] for kind in ("simd", "assembly"))


def _kernels(core: str) -> list[str]:
    return [f"sha256_{name}_{core}" for name in ("x4", "compress", "interleaved")]


SHA256_X4 = [
    Implementation("ref", [*scalar("sha256", "ref"), "sha256/x4_scalar.h"]),
    Implementation("sse2", _SIMD, x86("sse2"), FOUR),
    Implementation("shani", [*streams("shani"), "sha256/x4_vector.h"], SHA_NI, FOUR),
    Implementation("neon", _SIMD, arm("neon"), FOUR),
    Implementation("armv8-sha2", [*streams("armv8"), "sha256/x4_vector.h"], ARMV8_SHA2, FOUR),
    Implementation("neon-a8", _ASSEMBLY, NEON32, FOUR, _kernels("a8")),
    Implementation("neon-a72", _ASSEMBLY, NEON64, FOUR, _kernels("a72")),
]
SHA256_X5 = [
    Implementation("ref", [*scalar("sha256", "ref"), "sha256/x5_scalar.h"]),
    Implementation("hybrid-a72", ["sha256/x5_assembly.h"], NEON64, {}, ["sha256_x5_a72"]),
]


def _of_64_bits(family: str, reference: list[str]) -> list[Implementation]:
    wide = [f"{family}/lanes_wide.h", f"{family}/x4.h"]
    return [
        Implementation("ref", [*reference, f"{family}/lanes_scalar.h", f"{family}/x4.h"]),
        Implementation("avx2", wide, x86("avx2"), {"WIDE_BYTES": 32}),
        Implementation("neon", wide, arm("neon"), {"WIDE_BYTES": 16}),
    ]


PRIMITIVES = [
    Primitive(
        "crypto_hashx4/sha256",
        "SHA-256 (FIPS 180-4) of four messages of one length",
        {"BYTES": 32, "INTERLEAVED": 1},
        SHA256_X4,
        entry=ENTRY_X4.format(call="sha256_lanes(out"),
    ),
    Primitive(
        "crypto_hashx4/sha512",
        "SHA-512 (FIPS 180-4) of four messages of one length",
        {"BYTES": 64},
        _of_64_bits("sha512", scalar("sha512", "ref")),
        FOUR,
        ENTRY_X4.format(call="sha512_four(out"),
    ),
    Primitive(
        "crypto_hashx4/shake256",
        "SHAKE256 (FIPS 202), 136 bytes of it, of four messages of one length",
        {"BYTES": 136},
        _of_64_bits("keccak", ["keccak/permute_ref.h"]),
        {**FOUR, **sponge_macros("shake256")},
        ENTRY_X4.format(call="keccak_four(out, 136"),
    ),
    Primitive(
        "crypto_hashx5/sha256",
        "SHA-256 (FIPS 180-4) of five messages of one length",
        {"BYTES": 32},
        SHA256_X5,
        entry=ENTRY_X5,
    ),
]
