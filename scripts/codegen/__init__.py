"""Writes the generated files: `PYTHONPATH=scripts python3 -m codegen [GENERATOR...]`."""

from __future__ import annotations

import importlib
import pkgutil
from collections.abc import Iterable

from .outputs import Outputs

CONSTANTS = [m.name for m in pkgutil.iter_modules(__path__) if m.name.endswith("_constants")]
GENERATORS = (
    *CONSTANTS,
    "integer_headers",
    "target_features",
    "public_types",
    "assembly",
    "aarch64_assembly",
    "arm11_assembly",
    "thumb2_assembly",
    "avx512_assembly",
    "modern_assembly",
    "instruction_counts",
    "library",
    "short_buffers",
    "directories",
)


def all_outputs(generators: Iterable[str] = GENERATORS) -> Outputs:
    modules = (importlib.import_module(f"{__name__}.{name}") for name in generators)
    return {path: text for module in modules for path, text in module.outputs().items()}
