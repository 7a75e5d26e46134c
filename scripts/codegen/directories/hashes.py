"""crypto_hash."""

from __future__ import annotations

from collections.abc import Sequence

from .directory import AARCH64, NEON32, Implementation, Macros, Primitive, arm, x86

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


SHA_NI, ARMV8_SHA2 = x86("sha", "ssse3"), arm("neon", "sha2")

SHA256 = [
    Implementation("ref", scalar("sha256", "ref")),
    Implementation("opt32", scalar("sha256", "opt32")),
    Implementation("shani", streams("shani"), SHA_NI, {"LANES": 1}),
    Implementation("armv8-sha2", streams("armv8"), ARMV8_SHA2, {"LANES": 1}),
    Implementation("neon-a8", scalar("sha256", "assembly"), NEON32, {}, ["sha256_single_a8"]),
    Implementation("scalar-a72", scalar("sha256", "assembly"), AARCH64, {}, ["sha256_single_a72"]),
]
SHA512 = [Implementation(name, scalar("sha512", name)) for name in ("ref", "opt64")]
KECCAK = [
    Implementation(name, [f"keccak/permute_{name}.h", "keccak/sponge.h"])
    for name in ("ref", "opt64")
]
SHAKE256 = {"KECCAK_RATE": 136, "KECCAK_PAD": "0x1f"}

PRIMITIVES = [
    _hash("sha256", "SHA-256 (FIPS 180-4)", 32, "sha256(out", SHA256),
    _hash("sha512", "SHA-512 (FIPS 180-4)", 64, "sha512(out", SHA512),
    _hash(
        "shake256", "SHAKE256 (FIPS 202), 136 bytes of it", 136, "keccak(out, 136", KECCAK, SHAKE256
    ),
]
