"""Lamport's, Winternitz's and Merkle's schemes from their `description` files alone.

Each gives a public key, and a function from an index and a message to the signature.
"""

import functools
import hashlib


def H(text):
    return hashlib.sha256(text).digest()


def secret(seed, number):
    return H(seed + number.to_bytes(32, "big"))


def lamport(seed):
    def sign(_, message):
        bits = f"{int.from_bytes(H(message), 'big'):0256b}"
        return b"".join(secret(seed, 2 * i + int(bit)) for i, bit in enumerate(bits))

    return b"".join(H(secret(seed, i)) for i in range(512)), sign


def chains(seed, key, lengths):
    values = [secret(seed, 67 * key + i) for i in range(67)]
    return b"".join(
        functools.reduce(lambda x, _: H(x), range(n), x) for x, n in zip(values, lengths)
    )


def digits(message):
    own = [int(digit, 16) for digit in H(message).hex()]
    return own + [int(digit, 16) for digit in f"{sum(15 - d for d in own):03x}"]


def wots(seed):
    return H(chains(seed, 0, [15] * 67)), lambda _, message: chains(seed, 0, digits(message))


@functools.cache
def mss(seed):
    levels = [[H(chains(seed, key, [15] * 67)) for key in range(1024)]]
    while len(levels[-1]) > 1:
        levels.append([H(a + b) for a, b in zip(levels[-1][::2], levels[-1][1::2])])

    def sign(index, message):
        path = b"".join(levels[height][index >> height ^ 1] for height in range(10))
        return index.to_bytes(4, "big") + chains(seed, index, digits(message)) + path

    return levels[-1][0], sign
