"""The verify-only library is freestanding, and fits a boot loader."""

import ctypes
import re
import subprocess

import pytest

from helpers import ROOT, WARNINGS, case, need, sh
from source_library import SOURCES, cmake
from test_sphincs import message_fields, nist_rows
from vectors import raw, table

M4 = "arm-none-eabi-gcc -mcpu=cortex-m4 -mthumb"
BARE = "-DCMAKE_SYSTEM_NAME=Generic", "-DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY"
OF_LIBC = {"memcpy", "memset", "memcmp"}


def exported(project, *selection):
    project.do("export", *selection, "--source", "--verify-only", "--out", "source")
    return project.folder / "source"


def undefined(*objects):
    rows = [line.split()[-2:] for line in sh("nm", "-g", *objects).splitlines() if " " in line]
    return {name for kind, name in rows if kind == "U"} - {n for kind, n in rows if kind != "U"}


def c_array(name, data):
    return f"static const uint8_t {name}[] = {{{','.join(map(str, [*data, 0]))}}};\n"


@pytest.mark.parametrize(
    ("compiler", "limits"),
    [
        case(M4, (6144, 1536), quick=True),
        case("arm-none-eabi-gcc -mcpu=cortex-m0 -mthumb", (6144, 1792), quick=False),
    ],
)
def test_slh_dsa_verifies_on_a_cortex_m_in_little_code_and_stack(project, compiler, limits):
    need("qemu-system-arm")
    name, folder = "slhdsasha2128s", project.folder
    library = cmake(exported(project, name), folder / "build", compiler, *BARE) / "libhashcycles.a"
    of_libgcc = ("__aeabi_", "__gnu_thumb1_") if "m0" in compiler else ()
    assert {name for name in undefined(library) if not name.startswith(of_libgcc)} <= OF_LIBC
    (row,) = table("openssl_signature.tsv")
    arrays = "".join(
        c_array(key, raw(row[key])) for key in ("pk", "message", "context", "signature")
    )
    (folder / "case.h").write_text(
        f"#define SET(suffix) hashcycles_crypto_sign_{name}##suffix\n"
        f"#if !defined(ONLY_VERIFY)\n{arrays}#endif\n"
    )
    link = [*compiler.split(), *WARNINGS, "-Os", f"-I{folder}", f"-I{folder}/source/include"]
    link += [
        SOURCES / "boot_loader.c",
        library,
        "-nostartfiles",
        "-Wl,--gc-sections,-z,noexecstack",
    ]
    sh(*link, "-DONLY_VERIFY", "-Wl,-everify", "-o", folder / "alone")
    code, data, zeroed = map(int, sh("size", folder / "alone").split()[6:9])
    placing = "-Wl,-estart,-Ttext=0x400,--section-start=.vectors=0"
    (folder / "keep.ld").write_text(
        "SECTIONS { .vectors : { KEEP(*(.vectors)) } } INSERT BEFORE .text"
    )
    sh(*link, placing, f"-Wl,-T,{folder}/keep.ld", "-o", folder / "whole")
    qemu = ["qemu-system-arm", "-M", "mps2-an386", "-nographic", "-semihosting", "-kernel"]
    ran = subprocess.run(
        [*qemu, folder / "whole"],
        capture_output=True,
        text=True,
        timeout=60,
        check=True,
        stdin=subprocess.DEVNULL,
    )
    *verdicts, stack = map(int, re.findall(r"\d+", ran.stderr.splitlines()[-1]))
    print(f"{code} bytes of code, {stack} of stack")
    assert verdicts == [1, 1, 0, 0]
    assert code <= limits[0] and stack <= limits[1] and data == zeroed == 0


@pytest.mark.parametrize(
    ("selector", "compiler"),
    [case("slhdsa*192f", "clang", quick=True), case("slhdsa*", "gcc", quick=False)],
)
def test_it_builds_with_no_c_library_and_gives_nists_verdicts(project, selector, compiler):
    source = exported(project, selector)
    own_headers = sh(compiler, "-print-file-name=include").strip()
    flags = ["-Os", "-nostdinc", f"-isystem{own_headers}", "-Iinclude", "-Isrc/freestanding"]
    flags += ["-ffreestanding", "-fno-strict-aliasing", "-fno-stack-protector", "-fPIC", *WARNINGS]
    sh(compiler, *flags, "-c", *source.glob("src/verify_only/*.c"), cwd=source)
    objects = list(source.glob("*.o"))
    assert undefined(*objects) <= {*OF_LIBC, "_GLOBAL_OFFSET_TABLE_"}
    assert not re.search(r"keypair|_sign\b|sign_(det|dig|int)|prf_msg", sh("nm", *objects))
    sh(compiler, "-shared", *objects, "-o", source / "verify.so")
    library, size = ctypes.CDLL(str(source / "verify.so")), ctypes.c_size_t
    checked = set()
    for name in (path.stem for path in objects):
        for row in nist_rows("slhdsa_sigver.tsv.gz", name):
            if row["interface"] == "internal":
                continue
            signature, (text, context, *algorithm) = raw(row["signature"]), message_fields(row)
            call = f"hashcycles_crypto_sign_{name}_verify_{'digest' if algorithm else 'detached'}"
            arguments = [
                signature,
                size(len(signature)),
                *b"".join(algorithm),
                text,
                size(len(text)),
            ]
            status = getattr(library, call)(*arguments, context, size(len(context)), raw(row["pk"]))
            assert status == int(row["valid"]) - 1, row["tc_id"]
            checked.add(status)
            if status:  # NIST spoils some signatures by this very change, which would mend them.
                continue
            arguments[0] = signature[:-1] + bytes([signature[-1] ^ 1])
            assert getattr(library, call)(*arguments, context, size(len(context)), raw(row["pk"]))
    assert 0 in checked


@pytest.mark.full
@pytest.mark.parametrize("compiler", [M4, "gcc", "clang"])
@pytest.mark.one_in(3)
def test_the_whole_of_it_needs_only_three_functions(project, compiler):
    built = cmake(exported(project), project.folder / "build", compiler, *BARE)
    assert undefined(built / "libhashcycles.a") <= {*OF_LIBC, "_GLOBAL_OFFSET_TABLE_"}


def test_the_header_of_a_clone_serves_without_cmake(tmp_path):
    (source := tmp_path / "user.c").write_text("#include <hashcycles.h>\n")
    sh("gcc", "-fsyntax-only", f"-I{ROOT}/library/include", "-DHASHCYCLES_VERIFY_ONLY=1", source)
