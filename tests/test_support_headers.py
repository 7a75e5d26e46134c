"""The headers that SUPERCOP supplies, against Python's integers."""

import ctypes
import itertools
import re
import sys

import pytest

from helpers import GCC, ROOT, WARNINGS, case, sh, toy

TESTS_OF_ONE = {"zero": lambda x: x == 0, "nonzero": lambda x: x != 0, "bottombit": lambda x: x & 1}
TESTS_OF_TWO = {
    "equal": lambda x, y: x == y,
    "unequal": lambda x, y: x != y,
    "smaller": lambda x, y: x < y,
    "leq": lambda x, y: x <= y,
}


def definitions(bits, signed):
    tests = {name: lambda x, _, test=test: test(x) for name, test in TESTS_OF_ONE.items()}
    tests["topbit"] = lambda x, _: x >> (bits - 1) & 1
    if signed:
        tests.update(negative=lambda x, _: x < 0, positive=lambda x, _: x > 0)
    tests = {f"{name}%s(x)": test for name, test in tests.items()}
    tests.update({f"{name}%s(x, y)": test for name, test in TESTS_OF_TWO.items()})
    tests["bitmod%s(x, y)"] = lambda x, y: x >> y % bits & 1
    return {
        **{call % "_01": test for call, test in tests.items()},
        **{call % "_mask": lambda x, y, test=test: -test(x, y) for call, test in tests.items()},
        "min(x, y)": min,
        "max(x, y)": max,
        "minmax(&x, &y), x": min,
        "shlmod(x, y)": lambda x, y: x << y % bits,
        "shrmod(x, y)": lambda x, y: x >> y % bits,
        "ones_num(x)": lambda x, _: bin(x % (1 << bits)).count("1"),
        "bottomzeros_num(x)": lambda x, _: (x & -x).bit_length() - 1 if x else bits,
        "store(b, x), b[0]": lambda x, _: x & 255,
        "store_bigendian(b, x), b[0]": lambda x, _: x >> (bits - 8) & 255,
        "load(b)": lambda *_: int.from_bytes(b"abcdefg\xf0"[: bits // 8], "little"),
        "load_bigendian(b)": lambda *_: int.from_bytes(b"abcdefg\xf0"[: bits // 8], "big"),
    }


def compile_calls(bits, signed, compiler, *output):
    """As f0, f1 and so on, which take two numbers."""
    name = f"crypto_{'' if signed else 'u'}int{bits}"
    source = f'#include "crypto_int8.h"\n#include "{name}.h"\n' + "".join(
        f'{name} f{i}({name} x, {name} y) {{ unsigned char b[] = "abcdefg\\xf0"; '
        f"(void)x, (void)y, (void)b; return {name}_{call}; }}\n"
        for i, call in enumerate(definitions(bits, signed))
    )
    flags = *WARNINGS, "-O2", f"-I{ROOT}/harness/include"
    return sh(*compiler.split(), *flags, "-xc", "-", *output, input=source)


@pytest.mark.parametrize("bits", [8, 16, 32, 64])
@pytest.mark.parametrize("signed", [False, True])
@pytest.mark.parametrize("compiler", ["gcc", "gcc -U__x86_64__ -U__aarch64__ -ffreestanding"])
def test_integer_functions(bits, signed, compiler, tmp_path):
    compile_calls(bits, signed, compiler, "-shared", "-fPIC", "-o", tmp_path / "f.so")
    library = ctypes.CDLL(str(tmp_path / "f.so"))
    kind = getattr(ctypes, f"c_{'' if signed else 'u'}int{bits}")
    top = 1 << (bits - 1)
    values = [kind(v).value for v in (0, 1, 2, 7, 40, bits, top - 1, top, top + 1, -2, -1)]
    for i, (call, definition) in enumerate(definitions(bits, signed).items()):
        function = library[f"f{i}"]
        function.argtypes, function.restype = [kind, kind], kind
        for x, y in itertools.product(values, repeat=2):
            assert function(x, y) == kind(int(definition(x, y))).value, (call, x, y)


@pytest.mark.parametrize(
    "compiler",
    [
        "x86_64-linux-gnu-gcc",
        case("aarch64-linux-gnu-gcc", quick=False),
        case("arm-linux-gnueabihf-gcc -marm", quick=False),
        case("clang --target=x86_64-linux-gnu", quick=False),
        case("clang --target=armv7a-linux-gnueabihf -ffreestanding", quick=False),
    ],
)
def test_no_integer_function_has_a_loop_or_any_other_branch(compiler):
    """A loop in `store` makes eSTREAM's ciphers a sixth slower than they are in SUPERCOP."""
    branch = r"(?m)^\s+(j(?!mp)\w+|b\.?(eq|ne|cs|cc|hs|lo|mi|pl|hi|ls|ge|lt|gt|le)|[ct]bn?z)\s"
    for bits, signed in itertools.product((8, 16, 32, 64), (False, True)):
        assembly = compile_calls(bits, signed, compiler, "-fno-stack-protector", "-S", "-o-")
        assert "f20:" in assembly and not re.findall(branch, assembly)


def test_the_headers_stand_macros_with_short_names():
    """NTRU Prime defines p, q and w before it includes them."""
    names = [*"abcdefghijklmnopqrstuvwxyz", "bit", "bytes", "data", "out", "low", "high"]
    source = "".join(f"#define {name} 761\n" for name in names)
    for header in ("crypto_int16", "crypto_uint64", "crypto_declassify", "randombytes"):
        source += f'#include "{header}.h"\n'
    sh("gcc", *WARNINGS, "-fsyntax-only", f"-I{ROOT}/harness/include", "-xc", "-", input=source)


def test_an_implementation_sees_supercops_names(project):
    top = f"""
    #include "brg_endian.h"
    #include "crypto_uint32.h"
    #include "crypto_hash_toy.h"
    #if SUPERCOP != 1 || PLATFORM_BYTE_ORDER != IS_{sys.byteorder.upper()}_ENDIAN
    #error
    #endif
    #if crypto_hash_BYTES != 8 || crypto_hash_toy_BYTES != 8 || defined(CRYPTO_BYTES)
    #error
    #endif
    CRYPTO_ALIGN(32) const crypto_uint32 CRYPTO_NAMESPACE(x) = 0;
    """
    before = """
    sum[0] = crypto_hash_toy_a_b_c_timingleaks_x;
    if (strcmp(crypto_hash_PRIMITIVE crypto_hash_VERSION, "toy1.0")) abort();
    if (strcmp(crypto_hash_IMPLEMENTATION, "crypto_hash/toy/a/b-c")) abort()"""
    api = '\ufeff#define CRYPTO_BYTES 8\r\n#define\tCRYPTO_VERSION "1.0"'
    project.add("a/b-c", toy(before, top=top), api)
    project.do(*project.own("check"), *GCC)
    assert project.verdicts()["a/b-c"]["status"] == "ok"
