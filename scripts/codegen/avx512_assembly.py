"""The generated assembly for x86-64, nearly all of which is for AVX-512."""

from __future__ import annotations

from asmgen.amd64_blake3 import sealed_block
from asmgen.avx512_sha2 import MERGED, PADDING64, SHA256, SHA512, VARIES, Block, Sha2, Word, kernel

from .outputs import Outputs, banner

HEAD = f"""{banner(__name__)}#if !defined(__x86_64__)
#error "this implementation needs x86-64"
#endif

#include "../base/asm.h"
"""
ANY = Block()


def _both_widths(name: str, sha2: Sha2, block: Block = ANY, kept: int = 8) -> str:
    return "".join(kernel(f"{name}_x{n}", sha2, [block] * n, kept) for n in (1, 2))


def _padded(words: list[Word], total_bytes: int) -> list[Word]:
    return [*words, *[0] * (15 - len(words)), 8 * total_bytes]


def _step(name: str, node_bytes: int, bytes_before: int) -> str:
    """As library/src/hashsig/step.h lays it out."""
    words: list[Word] = [*[MERGED] * 5, *[VARIES] * (node_bytes // 4 + 1)]
    block = Block(_padded(words, bytes_before + node_bytes), first=5)
    return _both_widths(name, SHA256, block, node_bytes // 4)


def _xmss() -> str:
    """For library/src/xmss/chain_avx512.h."""

    def last_block(node: list[Word], first: int) -> Block:
        return Block(_padded([*node, 0x80000000], 96), first)

    pads = [last_block([*[VARIES] * 3, 0, *[VARIES] * 3, which], 7) for which in (0, 1)]
    f = [Block([*[0] * 8, *[VARIES] * 8], 8), last_block([VARIES] * 8, 0)]
    return kernel("xmss_key_and_mask", SHA256, pads) + kernel("xmss_key_and_node", SHA256, f)


def outputs() -> Outputs:
    files = {
        "sha256_compress": _both_widths("sha256", SHA256),
        "sha256_padding": _both_widths("padding64", PADDING64),
        "sha512_compress": _both_widths("sha512", SHA512),
        **{f"sphincs_chain{n}": _step("step", n, 64 + 22) for n in (16, 24, 32)},
        "stateful_chains": "".join(_step(f"step{n}", n, 23) for n in (24, 32)) + _xmss(),
    }
    texts = {f"{name}_avx512": HEAD + text for name, text in files.items()}
    texts["blake3_sealed"] = f"""{banner(__name__)}#include "../base/asm.h"

#if defined(HASHCYCLES_LIBRARY) && defined(__linux__) && defined(__LP64__)
{sealed_block()}#endif
"""
    return {f"library/src/assembly/{name}.S": text for name, text in texts.items()}
