"""Writes scheduled ARM assembly from kernels that name values, not registers.

A kernel (kernels/) computes with words (words.py, neon.py, scalar.py), which yields straight code
(program.py). That is spilled (spill.py), ordered for a core (schedule.py, clocks.py), given
registers (allocate.py), and set in a function (function.py). targets.py pairs each core with an
instruction set (isas.py). docs/internals.md says how to tune a kernel. avx512_sha2.py and
amd64_blake3.py need none of these steps.

The output depends on nothing but the sources. It is committed, so a board does not need the
generator. The four-way SHA-256 kernels come within 3% of the fewest cycles in which the core could
issue their instructions, so a constraint solver could gain little, and none is used.
"""
