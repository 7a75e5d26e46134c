"""The CPU features that a back end of the library may need, and how a compiler shows each."""

from __future__ import annotations

from .outputs import Outputs, banner

CONDITIONS = {
    "sse2": "defined(__SSE2__)",
    "ssse3": "defined(__SSSE3__)",
    "avx": "defined(__AVX__)",
    "avx2": "defined(__AVX2__)",
    "bmi1": "defined(__BMI__)",
    "bmi2": "defined(__BMI2__)",
    "sha": "defined(__SHA__)",
    "avx512f": "defined(__AVX512F__)",
    "avx512vl": "defined(__AVX512VL__)",
    "avx512bw": "defined(__AVX512BW__)",
    "armv6": "defined(__arm__) && __ARM_ARCH >= 6",
    "thumb2": "defined(__ARM_ARCH_ISA_THUMB) && __ARM_ARCH_ISA_THUMB >= 2",
    "neon": "defined(__ARM_NEON)",
    "sha2": "defined(__ARM_FEATURE_SHA2) || defined(__ARM_FEATURE_CRYPTO)",
    "sha3": "defined(__ARM_FEATURE_SHA3)",
    "sha512": "defined(__ARM_FEATURE_SHA512)",
}


def outputs() -> Outputs:
    text = f"{banner(__name__)}/* For target.h, under the names of our `requires` files. */\n"
    for bit, (name, condition) in enumerate(CONDITIONS.items()):
        text += f"\n#define NEEDS_{name} (1 << {bit})\n#if {condition}\n"
        text += f"#define HAS_{name} NEEDS_{name}\n#else\n#define HAS_{name} 0\n#endif\n"
    every = " | \\\n  ".join(f"HAS_{name}" for name in CONDITIONS)
    return {"library/src/base/target_features.h": f"{text}\n#define TARGET_FEATURES ({every})\n"}
