"""The macros and headers that SUPERCOP gives an implementation, and its link to the harness."""

from __future__ import annotations

import re

from ..discover.trees import Implementation
from ..operations.operation import Operation

MAY_BE_EMPTY = ("INPUTBYTES", "KEYBYTES", "CONSTBYTES")
ENTRY_FILE = "hashcycles-entry.c"


def namespace(implementation: Implementation) -> str:
    model = "constbranchindex" if implementation.claims_constant_time() else "timingleaks"
    return re.sub("[^A-Za-z0-9]", "_", f"{implementation.path}/{model}")


def macro_flags(space: str) -> list[str]:
    flags = ["-DSUPERCOP=1", "-DCRYPTO_ALIGN(n)=__attribute__((aligned(n)))"]
    for lead in ("", "_"):
        flags += [
            f"-D{lead}CRYPTO_NAMESPACETOP={lead}{space}",
            f"-D{lead}CRYPTO_NAMESPACE(name)={lead}{space}_##name",
            f"-D{lead}CRYPTO_SHARED_NAMESPACE(name)={lead}{space}_##name",
        ]
    return flags


def _c_string(text: str) -> str:
    return '"' + re.sub(r'[^ -~]|["\\?]', "_", text) + '"'


def _suffixes(operation: Operation) -> list[str]:
    switches = {function.only_if for function in operation.c_functions} - {""}
    macros = [*operation.sizes, *operation.switches, *sorted(switches)]
    return [function.suffix for function in operation.c_functions] + [f"_{m}" for m in macros]


def _guarded(name: str, lines: list[str]) -> str:
    return "\n".join([f"#ifndef {name}_H", f"#define {name}_H", *lines, "#endif", ""])


def _primitive_header(implementation: Implementation, prefix: str, api: str, space: str) -> str:
    operation = implementation.operation
    return _guarded(
        prefix,
        [
            re.sub(r"(?<=[ \t])CRYPTO_", f"{space}_", api),
            '#ifdef __cplusplus\nextern "C" {\n#endif',
            *(f"extern int {space}{f.suffix}({f.parameters});" for f in operation.c_functions),
            "#ifdef __cplusplus\n}\n#endif",
            *(f"#define {prefix}{suffix} {space}{suffix}" for suffix in _suffixes(operation)),
            f"#define {prefix}_IMPLEMENTATION {_c_string(implementation.path)}",
            f'#ifndef {space}_VERSION\n#define {space}_VERSION "-"\n#endif',
            f"#define {prefix}_VERSION {space}_VERSION",
        ],
    )


def _entry(operation: Operation) -> str:
    """Defines what harness.h declares."""
    name = operation.name
    lines = [f'#include "{name}.h"', "void (*const harness_functions[])(void) = {"]
    for function in operation.c_functions:
        pointer = f"(void (*)(void)){name}{function.suffix},"
        offered = f"#if {name}_{function.only_if}\n{pointer}\n#else\n0,\n#endif"
        lines.append(offered if function.only_if else pointer)
    lines.append("};")
    for size in operation.sizes:
        least = int(size not in MAY_BE_EMPTY)
        complaint = f"api_h_must_define_CRYPTO_{size}_between_{least}_and_a_million"
        is_sound = f"{name}_{size} >= {least} && {name}_{size} <= 1000000"
        lines.append(f"typedef char {complaint}[{is_sound} ? 1 : -1];")
    lines.append("const int harness_switches[] = {")
    lines += [f"#if {name}_{switch} + 0\n1,\n#else\n0,\n#endif" for switch in operation.switches]
    lines.append("0};")
    sizes = ", ".join([*(f"{name}_{size}" for size in operation.sizes), "0"])
    return "\n".join([*lines, f"const long long harness_sizes[] = {{{sizes}}};", ""])


def generated_files(implementation: Implementation, api: str, space: str = "") -> dict[str, str]:
    space = space or namespace(implementation)
    operation, primitive = implementation.operation, implementation.primitive.name
    prefix = f"{operation.name}_{primitive}"
    suffixes = [*_suffixes(operation), "_IMPLEMENTATION", "_VERSION"]
    return {
        f"{prefix}.h": _primitive_header(implementation, prefix, api, space),
        f"{prefix}_publicinputs.h": _primitive_header(
            implementation, f"{prefix}_publicinputs", api, space
        ),
        f"{operation.name}.h": _guarded(
            operation.name,
            [
                f'#include "{prefix}.h"',
                *(f"#define {operation.name}{suffix} {prefix}{suffix}" for suffix in suffixes),
                f'#define {operation.name}_PRIMITIVE "{primitive}"',
            ],
        ),
        ENTRY_FILE: _entry(operation),
    }
