"""What is timed. A row is a job, and the ways to do it, which must all give the same output.

whole, xof      one call, which gives the usual digest or output of any length
stream          init, update, and final or squeeze. The key may be a customization or a context
threads         the same on the library's own threads
many, loop      a batch in one call, or in a call for each message
four, pairs     a batch of four messages, or of 64-byte blocks that follow each other
hmac, hkdf      one call. HKDF takes the input as its info
keypair, sign, verify, key file
"""

from __future__ import annotations

import functools
import random
from collections.abc import Iterator, Sequence
from typing import Callable, NamedTuple

from .jobs import WHOLE, Job, make_job

SIZES = 0, 1, 63, 200, 1000, 2047, 4099, 9001, 20_011, 70_001, 1_000_003
FEW_SIZES = 0, 200, 20_011
PIECES = 13, 1000, 4096, 10_007, 65_536
BATCHES = 1, 2, 3, 5, 9, 17, 33, 100, 1000
LONGEST, LONG_MESSAGE = 100_000_007, 3_000_017

HASHES = {
    "sha256": {"sha256": 32, "sha224": 28},
    "sha512": {"sha512": 64, "sha384": 48, "sha512224": 28, "sha512256": 32},
    "sha3": {
        **{"sha3256": 32, "sha3224": 28, "sha3384": 48, "sha3512": 64},
        **{"shake128": 168, "shake256": 136},
    },
    "ascon": {"asconhash256": 32, "asconxof128": 64},
    "blake2s": {"blake2s": 32},
    "blake2b": {"blake2b": 64},
    "blake3": {"blake3": 32},
    "k12": {"k12": 168, "kt256": 136, "turboshake128": 168, "turboshake256": 136},
}
"""By part, with the size of the usual digest. The first of a part gets the most sizes."""
FAMILIES = {"turboshake128": "k12", "turboshake256": "kt256"}
TREES = "blake3", "k12", "kt256"
XOFS = "shake128", "shake256", "asconxof128", *TREES, *FAMILIES
KEYS = {"blake2s": [32], "blake2b": [64], "blake3": [32, 45], "k12": [45], "asconxof128": [45]}
SLH_DSA = {
    "slhdsasha2128f": ("SLH-DSA-SHA2-128f", 16, 17088),
    "slhdsasha2128s": ("SLH-DSA-SHA2-128s", 16, 7856),
    "slhdsasha2256f": ("SLH-DSA-SHA2-256f", 32, 49856),
    "slhdsashake128f": ("SLH-DSA-SHAKE-128f", 16, 17088),
}
"""The name, n, and the size of a signature. The other sets differ from these only in numbers."""
STATEFUL = {"LMS_SHA256_H10_W4": (60, 2512), "XMSS-SHA2_10_256": (68, 2500)}
PARTS = *HASHES, *SLH_DSA, "stateful_sha256"

Doer = Callable[[Job, str], bool]
"""Does a job in our library, in this way, and says whether it has succeeded."""


class Row(NamedTuple):
    title: str
    family: str
    job: Callable[[], Job]
    ways: Sequence[str]
    """Ours is judged in the first. It is set beside our others, and beside the peers' all."""
    whole: str = ""
    """For a job in pieces, the way that ignores them. Only ours takes it."""
    limit: float = 0
    """How many times as long as `whole` it may take, if that is promised."""
    is_heavy: bool = False
    """Then only our own choice of back end takes part."""
    calls: int = 1
    """The fewest calls that make a fair mean."""
    is_right: Callable[[Job], bool] | None = None
    """Judges an output where the sides' may differ."""


def _key(size: int) -> bytes:
    return bytes(65 + i % 26 for i in range(size))


def _job(function: str, size: int, out: int, key: int = 0, **more: int) -> Callable[[], Job]:
    pieces = more.get("piece", WHOLE), more.get("out_piece", WHOLE), WHOLE
    return functools.partial(make_job, function, [size], out, _key(key), pieces=pieces)


def _single(name: str, family: str, out: int, is_main: bool) -> Iterator[Row]:
    ways = "whole", "stream", *["xof"] * (name in XOFS)
    for size in SIZES if is_main else FEW_SIZES:
        yield Row(f"{name}, {size} B", family, _job(name, size, out), ways)
    if is_main and "ascon" not in name:
        job = _job(name, LONGEST, out)
        yield Row(f"{name}, {LONGEST} B", family, job, ways[:2], is_heavy=True)
    for size in (1_100_003, 2_100_003, LONG_MESSAGE, LONGEST) if name in TREES else ():
        job = _job(name, size, out)
        yield Row(f"{name}, {size} B on threads", family, job, ["threads"], "whole", 1.05, True)
    for size in (1000, 5003, 70_001, 1_000_003) if name in TREES else (5003, 70_001):
        for piece in (own for own in (PIECES if is_main else [1000]) if own <= size):
            job, limit = _job(name, size, out, piece=piece), 1.3 * (piece >= 1000)
            yield Row(f"{name}, {size} B by {piece}", family, job, ["stream"], "whole", limit)


def _extended(name: str, family: str, out: int) -> Iterator[Row]:
    for size in (17, 200, 1000, 4099, 300_007) if name in XOFS else ():
        yield Row(f"{name}, 63 B to {size}", family, _job(name, 63, size), ["xof", "stream"])
    for piece in (32, 1000, 4096) if name in XOFS else ():
        job, limit = _job(name, 63, 70_001, out_piece=piece), 1.3 * (piece >= 1000)
        yield Row(f"{name}, 63 B to 70001 by {piece}", family, job, ["stream"], "xof", limit)
    for key in KEYS.get(name, ()):
        for size, piece in ((0, 1), (63, 63), (1000, 1000), (70_001, 1000), (70_001, 70_001)):
            title = f"{name}, key of {key}, {size} B by {piece}"
            yield Row(title, family, _job(name, size, out, key, piece=piece), ["stream"])


def _keyed_sha2(name: str, family: str, out: int) -> Iterator[Row]:
    for key, size in ((32, 0), (32, 63), (32, 1000), (1000, 200), (32, 70_001)):
        job = _job(name, size, out, key)
        yield Row(f"HMAC {name}, key of {key}, {size} B", family, job, ["hmac", "hmac stream"])
    job = _job(name, 70_001, out, 32, piece=1000)
    yield Row(f"HMAC {name}, 70001 B by 1000", family, job, ["hmac stream"], "hmac", 1.3)
    for size in (32, 200, 8000):
        yield Row(f"HKDF {name}, to {size}", family, _job(name, 20, size, 32), ["hkdf"])


def _batches(name: str, part: str, out: int, is_main: bool) -> Iterator[Row]:
    def row(what: str, sizes: list[int], *ways: str, family: str = f"{part}_many") -> Row:
        job = functools.partial(make_job, name, sizes, out * len(sizes))
        return Row(f"{name} {ways[0]}, {len(sizes)} of {what} B", family, job, ways)

    draw = random.Random(1)
    for count in BATCHES if is_main else (3, 100):
        for size in (32, 64, 1000) if is_main else (64,):
            yield row(str(size), [size] * count, "many", "loop")
        yield row("0 to 4096", [draw.randrange(4097) for _ in range(count)], "many", "loop")
    if name == "sha256":
        for count, size in ((1024, 32), (1024, 64), (256, 1024), (32, 16384), (4, 4096)):
            yield row(str(size), [size] * count, "many", "loop")
        for count in (*BATCHES, 1024):  # Only hashtree has the last way.
            yield row("64", [64] * count, "pairs", "many", "loop", "pairs avx512")
        for size in (32, 64, 1000):
            yield row(str(size), [size] * 4, "four", "many", "loop", family="sha256x4")
    if is_main:
        yield row("1 to 70001", [70_001, *[1] * 16], "many", "loop")


def _hashes(part: str) -> Iterator[Row]:
    for number, (name, out) in enumerate(HASHES[part].items()):
        family = name if part in ("sha3", "k12") else part
        family = FAMILIES.get(family, family)
        yield from _single(name, family, out, not number or name in TREES)
        yield from _extended(name, family, out)
        if part.startswith("sha"):
            yield from _batches(name, part, out, not number)
        if name in ("sha256", "sha512"):
            yield from _keyed_sha2(name, family, out)


def _slh_dsa(part: str, do: Doer) -> Iterator[Row]:
    name, n, signature_bytes = SLH_DSA[part]
    seed, is_slow = _key(3 * n), name.endswith("s")

    def signed(size: int, pieces: int = WHOLE) -> Job:
        do(job := make_job(name, [size], signature_bytes, seed), "sign")
        return make_job(name, [size], 0, seed, job.output(), (pieces, WHOLE, pieces))

    yield Row(f"{name} keypair", part, _job(name, 0, 2 * n, 3 * n), ["keypair"], is_heavy=is_slow)
    yield Row(f"{name} key file", part, _job(name, 0, 2 * n + 18, 3 * n), ["key file"])
    for size in (59,) if is_slow else (59, LONG_MESSAGE):
        job, is_heavy = _job(name, size, signature_bytes, 3 * n, piece=4096), is_slow or n > 16
        yield Row(f"{name} sign, {size} B", part, job, ["sign"], is_heavy=is_heavy)
        yield Row(f"{name} verify, {size} B", part, functools.partial(signed, size), ["verify"])
    yield Row(f"{name} sign, {size} B by 4096", part, job, ["sign stream"], "sign", 1.3, True)
    job = _job(name, 59, signature_bytes, 3 * n)
    yield Row(f"{name} sign on threads", part, job, ["sign threads"], "sign", 1.05, True)
    for piece in (100, 4096):
        job, limit = functools.partial(signed, 59, piece), 1.5 * (piece == 4096)
        yield Row(f"{name} verify by {piece}", part, job, ["verify stream"], "verify", limit)


def _stateful(name: str, do: Doer) -> Iterator[Row]:
    family, (key_bytes, signature_bytes) = "stateful_sha256", STATEFUL[name]

    def to_verify(done: Job, piece: int = WHOLE) -> Job:
        key, signature = done.output()[:key_bytes], done.output()[key_bytes:]
        return make_job(name, [done.input.size], 0, key, signature, (piece, WHOLE, WHOLE))

    def signed(size: int, piece: int = WHOLE) -> Job:
        do(job := make_job(name, [size], key_bytes + signature_bytes), "sign")
        return to_verify(job, piece)

    def is_valid(done: Job) -> bool:
        return do(to_verify(done), "verify")

    yield Row(f"{name} keypair", family, _job(name, 0, 0), ["keypair"], is_heavy=True)
    job = _job(name, 59, key_bytes + signature_bytes)
    yield Row(f"{name} sign", family, job, ["sign"], calls=32, is_right=is_valid)
    for size in (59, LONG_MESSAGE):
        yield Row(f"{name} verify, {size} B", family, functools.partial(signed, size), ["verify"])
    job = functools.partial(signed, 70_001, 4096)
    yield Row(f"{name} verify, 70001 B by 4096", family, job, ["verify stream"], "verify", 1.5)


def rows_of(part: str, do: Doer) -> Iterator[Row]:
    if part in HASHES:
        yield from _hashes(part)
    elif part in SLH_DSA:
        yield from _slh_dsa(part, do)
    else:
        for name in STATEFUL:
            yield from _stateful(name, do)
