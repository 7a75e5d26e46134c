"""crypto_statefulsign: Lamport's, Winternitz's and Merkle's schemes, and XMSS."""

from __future__ import annotations

from .directory import Implementation, Primitive
from .engines import ENGINES, Engine
from .hashes import SHA_NI, scalar

NO_STANDARD = (
    "It follows no standard. With H = SHA-256, secret i is H(seed || i as 32 big-endian "
    "bytes), and "
    "the secret key is a 4-byte big-endian count of its signatures and the 32-byte seed."
)
WINTERNITZ = (
    "Chain i of key k is H applied 15 times to secret 67k + i; a one-time public key is H "
    "of the 67 "
    "ends. The digits are the nibbles of H(message), high first, and three of the sum of 15 "
    "- digit."
)
TRAVERSAL_BYTES = (63 + 63 + 32) * 32

# The header, the sizes of the public key, the secret key and the signature, and the key's life.
SCHEMES = {
    "lamportsha256": ("lamport", 512 * 32, 36, 256 * 32, 1),
    "wotssha256": ("wots", 32, 36, 67 * 32, 1),
    "msssha256h10": ("mss", 32, 36 + TRAVERSAL_BYTES, 4 + 77 * 32, 1024),
    "xmsssha256h10": ("xmss", 68, 100 + TRAVERSAL_BYTES, 4 + 78 * 32, 1024),
}
DESCRIPTIONS = {
    "lamport": (
        f"Lamport's one-time signature. {NO_STANDARD} The public key is H of secrets 0 to 511. "
        "For bit i of H(message), from the top, with value b, the signature has secret 2i + b."
    ),
    "wots": (
        f"Winternitz's one-time signature, w = 16. {NO_STANDARD} {WINTERNITZ} The signature has "
        "each chain of key 0 after as many steps as its digit."
    ),
    "mss": (
        f"Merkle's signature scheme on 1024 Winternitz keys. {NO_STANDARD} Kept nodes follow. "
        f"{WINTERNITZ} These keys are the leaves, a parent is H(left || right), and the "
        "public key is the root. A signature is the 4-byte index, each chain after as many "
        "steps as its digit, and 10 siblings from the leaf up."
    ),
    "xmss": "XMSS-SHA2_10_256 (RFC 8391), with secrets derived as in NIST SP 800-208",
}


def _in_lanes(engine: Engine, scheme: str) -> Implementation:
    if scheme == "xmss":
        hashes, assembly = ["stateful/xmss_lanes.h"], engine.assembly
    else:
        kind = "plain" if engine.kind == "scalar" else engine.kind
        hashes = [f"stateful/fixed_{kind}.h", "stateful/plain_lanes.h"]
        assembly = ("sha256_single_{core}", "sha256_interleaved_{core}") if engine.assembly else ()
    includes = [*engine.includes, *hashes, f"stateful/{scheme}.h", "stateful/interface.h"]
    return Implementation(engine.name, includes, engine.needs, engine.macros, assembly)


def _primitive(name: str, scheme: str, pk: int, sk: int, signature: int, life: int) -> Primitive:
    one_at_a_time = [f"stateful/{'xmss' if scheme == 'xmss' else 'plain'}_ref.h"]
    one_at_a_time += [f"stateful/{scheme}.h", "stateful/interface.h"]
    on_sha_ni = ["sha256/unit_shani.h", *scalar("sha256", "unit"), *one_at_a_time]
    implementations = [
        Implementation("ref", [*scalar("sha256", "ref"), *one_at_a_time]),
        Implementation("shani-single", on_sha_ni, SHA_NI),
        *(_in_lanes(engine, scheme) for engine in ENGINES),
    ]
    api = {"PUBLICKEYBYTES": pk, "SECRETKEYBYTES": sk, "BYTES": signature, "SIGNATURES": life}
    return Primitive(f"crypto_statefulsign/{name}", DESCRIPTIONS[scheme], api, implementations)


PRIMITIVES = [_primitive(name, *row) for name, row in SCHEMES.items()]
