"""hashcycles.ini: sections of SUPERCOP's operations, and the operation `function`."""

import hashlib
import re

import pytest

from hashcycles.boards.cortex_m import toolchain
from helpers import GCC, ROOT, case, commands_of, need, sh, toy

Q = 3329
M4 = "arm-none-eabi-gcc -mcpu=cortex-m4 -mfloat-abi=hard -O2"
SCALE = "void {}(int16_t a[16], const int16_t b[16])"
REF = f"""
#include <stdint.h>
{SCALE.format("scale")} {{ for (int i = 0; i < 16; i++) a[i] = a[i] * b[i] % {Q}; }}
"""
# It is right only for small inputs, and only modulo q.
LAZY = f"""
#include <stdint.h>
{SCALE.format("lazy")} {{
  for (int i = 0; i < 16; i++) a[i] = (int16_t)(a[i] * b[i]) % {Q} + {Q};
  FAULT;
}}
"""
# As SLOTHY's files, it needs the preprocessor although its name ends in .s.
NEON = """
#include <names.h>
        .text
        .global NAME
NAME:   ld1 {v0.8h, v1.8h}, [x0]
        ld1 {v2.8h, v3.8h}, [x1]
        .include "multiply.inc"
        st1 {v0.8h, v1.8h}, [x0]
        ret
"""
MULTIPLY = "mul v0.8h, v0.8h, v2.8h\nmul v1.8h, v1.8h, v3.8h\n"


def write(project, ini, **files):
    """In a file's name, __ stands for / and the last _ for a dot."""
    for name, text in {"hashcycles_ini": ini, **files}.items():
        path = project.tree / ".".join(name.replace("__", "/").rsplit("_", 1))
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)


def section(path, **keys):
    """In a key, __ stands for a dot."""
    lines = (f"{key.replace('__', '.')} = {value}\n" for key, value in keys.items())
    return f"[{path if '/' in path else f'function/scale/{path}'}]\n{''.join(lines)}\n"


def lazy(name, fault="", **keys):
    keys = {"sources": "lazy.c", "prototype": SCALE.format("lazy"), **keys}
    return section(name, cflags=f"'-DFAULT={fault}'", **keys)


SCALE_REF = section(
    "ref", sources="ref.c", prototype=SCALE.format("scale"), range="-100..100", modulo=Q
)


def check(project, *more, status=0):
    """The verdict on each implementation."""
    line = () if any("board" in word for word in more) else GCC
    project.do(*project.own("check"), *line, *more, status=status)
    return {name: f"{row['status']}: {row['reason']}" for name, row in project.verdicts().items()}


def test_a_function_is_checked_against_its_ref_within_guards(project):
    faults = {
        "past": ("a[16] = 0", "wrong: wrote past the end of a"),
        "reads": ("(void)*(volatile int16_t *)&b[16]", "crashed: read or wrote past the end of b"),
        "changes": ("((int16_t *)b)[3]++", "wrong: changed b, which is an input"),
        "zero": ("a[15] = -1", "wrong: wrong result: a[15] is 3328, and ref's is "),
        "extreme": (
            "a[0] += (b[0] + b[1] + b[2] + b[3] + b[4]) == 500",
            "wrong: wrong result: checksumsmall differs from ref's",
        ),
    }
    ini = SCALE_REF + lazy("lazy") + "".join(lazy(name, own[0]) for name, own in faults.items())
    ini += lazy("short", prototype="void lazy(int16_t a[16], const int16_t b[32])")
    write(project, ini, ref_c=REF, lazy_c=LAZY)
    verdicts = check(project, status=1)
    assert verdicts["lazy"] == "ok: "
    assert "its sizes are input 96, output 32, and ref's are input 64" in verdicts["short"]
    for name, (_, verdict) in faults.items():
        assert verdicts[name].startswith(verdict)


CLOBBERS = {
    "native": ("xor %r13d, %r13d; ret", "r13"),
    "qemu:riscv64": ("li s11, 0; ret", "s11"),
    "qemu:a72": ("movi d9, #0; ret", "d9"),
    "qemu:m4": (".syntax unified; mov r8, #0; bx lr", "r8"),
}


@pytest.mark.parametrize("board", [case(board, quick=board == "native") for board in CLOBBERS])
def test_a_function_must_preserve_its_callers_registers(project, board):
    if board == "native" and sh("uname", "-m").strip() != "x86_64":
        pytest.skip("its assembly is for x86-64")
    code, register = CLOBBERS[board]
    start = ".thumb; " * (board == "qemu:m4") + ".globl f; .type f, %function; f:"
    ini = "[DEFAULT]\nprototype = void f(void)\n"
    ini += section("ref", sources="ref.c") + section("bad", sources="bad.s")
    write(project, ini, ref_c="void f(void) {}", bad_s=f"{start} {code}\n")
    verdicts = check(project, *[f"--board={board}", "--quick"] * (board != "native"), status=1)
    assert verdicts["ref"].startswith("ok")
    assert verdicts["bad"].startswith(f"wrong: did not preserve its caller's register {register}")


def test_assembly_is_timed_explained_and_shown_on_a_model_and_an_edit_is_noticed(project):
    need("qemu-aarch64", "aarch64-linux-gnu-gcc")
    neon = section(
        "neon",
        sources="asm/*.s",
        prototype=SCALE.format("scale_neon"),
        cflags="-I include",
        cflags__a72="-DON_A72",
        cflags__a53="-DNAME=other",
        architectures="arm64",
    )
    names = "#ifdef ON_A72\n#define NAME scale_neon\n#endif\n"
    files = {"asm__scale_s": NEON, "asm__multiply_inc": MULTIPLY, "include__names_h": names}
    write(project, SCALE_REF + neon, ref_c=REF, **files)
    board = "--board=model:a72", "--compiler", "aarch64-linux-gnu-gcc -O2"
    said = project.do(*project.own()[:-1], "scale/neon", *board, "--explain").stdout
    assert re.search(r"scale_neon\+0x8 +mul v0", said)
    (row,) = project.rows()
    assert (row["operation"], row["function"], row["clock"]) == ("function", "call", "modelled")
    assert (row["instructions"], row["code_bytes"], row["stack_bytes"]) == ("6", "24", "0")
    assert any("neon" in page.read_text() for page in project.out.rglob("*scale*.html"))

    (project.tree / "asm/multiply.inc").write_text(MULTIPLY.replace("mul v1", "add v1"))
    assert check(project, *board, status=1)["neon"].startswith("wrong")


POLY_H = """
#include <stdint.h>
#define N 8
typedef struct { _Alignas(32) int32_t c[N]; } poly;
typedef uint64_t fe[2];
#define mix library_mix
float mix(poly *p, fe h, const float x[N], const uint8_t *table, int n, uint8_t shift);
"""
POLY_C = """
#include <stdlib.h>
#include "poly.h"
const uint8_t primes[] = {2, 3, 5, 7};
void make_even(poly *p) { for (int i = 0; i < N; i++) p->c[i] &= 0xfffe; }
void forget(fe h, int place) { h[place] = 0; }
float mix(poly *p, fe h, const float x[N], const uint8_t *table, int n, uint8_t shift) {
  float sum = 0;
  if ((uintptr_t)p % 32 || p->c[3] & ~0xfffe || table[0] != 3 || n != N || shift > 7) abort();
  for (int i = 0; i < n; i++) sum += x[BACKWARDS ? n - 1 - i : i], p->c[i] <<= shift;
  h[0] *= 3, h[1] = BACKWARDS;
  return sum + ERROR;
}
int main(void) { return 0; }
"""


def test_arguments_may_be_structures_floats_fixed_prepared_and_normalized(project):
    ini = """[DEFAULT]
sources = poly.c
header = poly.h
prototype = extern float mix(poly *restrict p, fe h, const float x[static n],
                             const uint8_t *table, int n, uint8_t shift);
fixed.n = N
fixed.table = primes + 1
range.shift = 0..7
prepare = make_even(p)
normalize = forget(h, 1)
"""
    for name, backwards, error in (("ref", 0, 0), ("backwards", 1, 0), ("off", 0, 1)):
        ini += section(name, cflags=f"-Wall -Werror -DBACKWARDS={backwards} -DERROR={error}")
    write(project, ini, poly_h=POLY_H, poly_c=POLY_C)
    verdicts = check(project, status=1)
    assert verdicts["backwards"] == "ok: "
    found = re.fullmatch(r"wrong: .*: the result is (\S+), and ref's is (\S+)", verdicts["off"])
    assert float(found[1]) == float(found[2]) + 1


def test_a_function_that_rejects_all_its_inputs_gets_a_warning(project):
    """One leaves its output alone, and one wipes it."""
    prototype = "int unlock(uint8_t out[8], const uint8_t in[8])"
    source = f"#include <stdint.h>\n#include <string.h>\n{prototype} {{ BODY; return -1; }}"
    bodies = {"keeps": "", "wipes": "memset(out, 0, 8)", "works": "out[0] = in[0] > 200"}
    keys = {"sources": "a.c", "prototype": prototype}
    ini = (section(f"function/{n}/ref", cflags=f"'-DBODY={b}'", **keys) for n, b in bodies.items())
    write(project, "".join(ini), a_c=source)
    check(project)
    warned = {row["primitive"] for row in project.rows("--pairs") if "early exit" in row["reason"]}
    assert warned == {"keeps", "wipes"}


def test_only_the_secret_arguments_must_not_decide_a_branch(project):
    need("valgrind")
    branch = 'if (b[0] > 0) __asm__ volatile("nop")'
    ini = lazy("public", branch, secret="a") + lazy("leaky", branch, secret="a, b")
    write(project, SCALE_REF + ini, ref_c=REF, lazy_c=LAZY)
    check(project, "--constant-time", status=1)
    found = {name: row["constant_time"] for name, row in project.verdicts().items()}
    assert found == {"ref": "no", "public": "passed", "leaky": "failed"}


# The shape of mlkem-native: pasted names, sizes in capitals, and a randombytes that is tested.
KEM_H = """
#include <stddef.h>
#include <stdint.h>
#define TOY8_PUBLICKEYBYTES 8
#define TOY8_SECRETKEYBYTES 8
#define TOY8_CIPHERTEXTBYTES 8
#define PASTE(a, b) a##_##b
#define JOIN(a, b) PASTE(a, b)
int JOIN(SPACE, keypair)(uint8_t pk[8], uint8_t sk[8]);
int JOIN(SPACE, enc)(uint8_t ct[8], uint8_t ss[8], const uint8_t pk[8]);
void JOIN(SPACE, open)(const uint8_t sk[8], const uint8_t ct[8], uint8_t ss[8]);
"""
KEM_C = """
#include <string.h>
#include <toy.h>
int randombytes(uint8_t *, size_t);
static void mask(uint8_t *out, const uint8_t *in, const uint8_t *key) {
  for (int i = 0; i < 8; i++) out[i] = in[i] ^ key[i];
}
int toy8_keypair(uint8_t pk[8], uint8_t sk[8]) {
  int status = randombytes(sk, 8);
  return memcpy(pk, sk, 8), status;
}
int toy8_enc(uint8_t ct[8], uint8_t ss[8], const uint8_t pk[8]) {
  int status = randombytes(ss, 8);
  return mask(ct, ss, pk), status;
}
void toy8_open(const uint8_t sk[8], const uint8_t ct[8], uint8_t ss[8]) { mask(ss, ct, sk); }
"""
KEM = {"header": "include/toy.h", "cflags": "-Iinclude -DSPACE=toy8", "prefix": "toy8_", "bytes": 8}


@pytest.mark.parametrize("board", ["native", case("qemu:m4", quick=False)])
def test_a_library_is_found_by_its_prefix_and_a_call_may_be_written_out(project, board):
    keys = {**KEM, "sources": "src/kem.c"}
    ini = section("crypto_kem/toy/ref", **keys, call__dec="toy8_open($3, $2, $1)")
    ini += section("crypto_kem/toy/lost", **keys)
    write(project, ini, include__toy_h=KEM_H, src__kem_c=KEM_C)
    verdicts = check(project, *[f"--board={board}", "--quick"] * (board != "native"), status=1)
    assert verdicts["ref"].startswith("ok")
    assert re.search(r"hashcycles.ini:12:.*there is no function toy8_dec\b", verdicts["lost"])


def test_a_section_stands_beside_our_directories_and_must_give_their_answers(project):
    need("pkg-config")
    keys = {"header": "sha.h", "bytes": "SHA256_DIGEST_LENGTH", "packages": "libcrypto"}
    ini = section("crypto_hash/sha256/openssl", **keys, call="!SHA256($2, $3, $1)")
    ini += section("crypto_hash/sha256/other", **keys, call="!SHA256($2, $3 / 2, $1)")
    vector = f"Msg = 616263\nMD = {hashlib.sha256(b'abc').hexdigest()}\n"
    ini += section("crypto_hash/mine/ref", **keys, call="!SHA256($2, $3, $1)", vectors="kat/a.txt")
    write(project, ini, sha_h="#include <openssl/sha.h>\n", kat__a_txt=vector)
    project.do("check", *GCC, "--out", project.out, "--tree", project.tree, status=1)
    found = {path: (row["status"], row["reason"]) for path, row in project.by_path().items()}
    assert found.pop("sha256/other")[0] == "wrong"
    assert found == {"sha256/openssl": ("ok", ""), "mine/ref": ("ok", "")}
    said = project.do("export", "mine", "--tree", project.tree, "--out", "copy", status=2).stderr
    assert "has no directory to copy" in said and "--library" in said


# As in Kyber's repository, a later file has a generator that asks the system.
OWN_GENERATOR = """
#include <stdlib.h>
int randombytes(unsigned char *out, size_t n) { abort(); }
"""
KEM_USER = """
#include <string.h>
#include "hashcycles.h"
int main(void) {
  unsigned char pk[8], sk[8], ct[8], sent[hashcycles_crypto_kem_toy_BYTES], got[8];
  return hashcycles_crypto_kem_toy_keypair(pk, sk) || hashcycles_crypto_kem_toy_enc(ct, sent, pk) ||
         hashcycles_crypto_kem_toy_dec(got, ct, sk) || memcmp(sent, got, 8);
}
"""
MAKES_LIBRARY = "$CC $CFLAGS -c src/*.c; $AR rc libtoy.a *.o"
EXPORTS = [
    case("native", {"sources": "src/*.c"}, quick=True),
    case("native", {"build": MAKES_LIBRARY, "libs": "libtoy.a"}, quick=False),
    case("qemu:m4", {"sources": "src/*.c"}, quick=False),
]


@pytest.mark.parametrize(("board", "keys"), EXPORTS)
def test_a_section_draws_from_our_generator_and_is_exported_as_a_library(project, board, keys):
    is_native = board == "native"
    need(*() if is_native else ("arm-none-eabi-gcc", "qemu-system-arm"))
    own = {"cflags__m4": "-DON_M4", "call__dec": "toy8_open($3, $2, $1)", "constant_time": "yes"}
    source = KEM_C + "#if defined(__arm__) && !defined(ON_M4)\n#error\n#endif\n"
    files = {"include__toy_h": KEM_H, "src__kem_c": source, "src__rng_c": OWN_GENERATOR}
    write(project, section("crypto_kem/toy/ref", **KEM, **keys, **own), **files)
    project.do(*project.own(), "--board", board, "--compiler", GCC[1] if is_native else M4)
    out = project.folder / "lib"
    export = "export", "--library", "--tree", project.tree, "--results", project.out, "--out", out
    project.do(*export, "--board", board)
    symbols = sh("nm", "-g", "--defined-only", out / "lib/libhashcycles.a")
    assert "hashcycles_crypto_kem_toy_dec" in symbols and "toy8" not in symbols
    if is_native:
        (out / "user.c").write_text(KEM_USER)
        sh("gcc", "-Iinclude", "user.c", "lib/libhashcycles.a", "-o", "user", cwd=out)
        sh(out / "user")
    (project.tree / "include/toy.h").write_text(KEM_H + "int more;\n")
    assert "has changed" in project.do(*export, "--board", board, status=2).stderr


def test_a_generator_amid_the_code_is_refused_and_not_used_in_silence(project):
    ini = section("crypto_kem/toy/ref", **KEM, sources="kem.c", call__dec="toy8_open($3, $2, $1)")
    write(project, ini, include__toy_h=KEM_H, kem_c=KEM_C + OWN_GENERATOR)
    assert "line 6: the harness supplies randombytes" in check(project, status=1)["ref"]


def test_a_mac_needs_no_function_that_verifies(project):
    need("pkg-config")
    call = "!HMAC(EVP_sha256(), $4, 32, $2, $3, $1, 0)"
    keys = {"header": "mac.h", "bytes": 32, "keybytes": 32, "packages": "libcrypto", "call": call}
    write(project, section("crypto_auth/mac/ref", **keys), mac_h="#include <openssl/hmac.h>\n")
    assert check(project)["ref"].startswith("ok")


def test_clang_links_with_flto_for_a_cortex_m(project):
    need("arm-none-eabi-gcc", "qemu-system-arm", "clang")
    project.add("ref", toy())
    line = " ".join([*toolchain.compilers("cortex-m4")[-1], "-O1", "-flto"])
    project.do(*project.own("check"), "--board=qemu:m4", "--compiler", line)
    assert project.verdicts()["ref"]["status"] == "ok"


@pytest.mark.full
def test_clang_optimises_at_link_time_for_a_cortex_m(project):
    need("arm-none-eabi-gcc", "qemu-system-arm", "clang")
    ini = "[DEFAULT]\nprototype = int f(int x)\nsources = f.c g.c\n"
    ini += section("ref") + section("joined", cflags="-flto")
    files = {
        "f_c": "int g(int); int f(int x) { return g(x); }",
        "g_c": "int g(int x) { return ~x; }",
    }
    write(project, ini, **files)
    line = " ".join([*toolchain.compilers("cortex-m4")[-1], "-O2"])
    project.do(*project.own(), "--board=qemu:m4", "--compiler", line, "--compiler", f"{line} -flto")
    sizes = {
        (row["implementation"], "-flto" in row["compiler"]): int(row["code_bytes"])
        for row in project.rows()
    }
    assert (
        sizes.pop(("ref", False)) > max(sizes.values()) and len(sizes) == 3 and all(sizes.values())
    )


def test_the_users_command_builds_a_library_in_a_copy_and_again_after_an_edit(project):
    need("make")
    calls_back = "void hook(void);" + LAZY.replace("FAULT", "hook(); FAULT")
    makefile = "out/libmy.a: lazy.o\n\tmkdir -p out; $(AR) rcs $@ $^\n"
    made = lazy(
        "made", sources="hook.c", build="make -s ; true # in a copy", libs="out/libmy.a -lm"
    )
    failing = lazy("failing", sources="", build="echo error: no way >&2; false", libs="lib.a")
    write(project, SCALE_REF + made + failing, ref_c=REF, lazy_c=calls_back, lazy_o="stale")
    (project.tree / "hook.c").write_text("void hook(void) {}")
    (project.tree / "Makefile").write_text(makefile)
    before = sorted(project.tree.rglob("*"))
    verdicts = check(project, status=1)
    assert verdicts["made"] == "ok: " and sorted(project.tree.rglob("*")) == before
    assert "hashcycles.ini, line 18: the command failed: error: no way" in verdicts["failing"]
    (project.tree / "lazy.c").write_text(LAZY.replace("FAULT", "a[2]++"))
    assert check(project, "scale/made", status=1)["made"].startswith("wrong")


def test_what_only_a_build_can_find_names_its_line_and_no_value_reaches_a_shell(project):
    ini = SCALE_REF + lazy("missing", prototype=SCALE.format("lazi"))
    ini += lazy("helper", prepare="nothing")
    ini += lazy("type", prototype="void lazy(coeff a[16], const int16_t b[16])")
    ini += lazy("shell", sources="'$(touch x);.c'").replace("=''", "=' '-DA=`touch x`;$(touch x)'")
    write(project, ini, ref_c=REF, lazy_c=LAZY, **{"$(touch x);_c": LAZY})
    verdicts = check(project, status=1)
    assert (
        "hashcycles.ini, line 10: nothing defines lazi. Did you mean lazy?" in verdicts["missing"]
    )
    assert "hashcycles.ini, line 16: nothing defines nothing." in verdicts["helper"]
    assert re.search("hashcycles.ini:21:.*coeff", verdicts["type"])
    assert verdicts["shell"] == "ok: " and not list(project.folder.rglob("x"))


def test_the_manuals_file_and_commands_work_as_they_are(project):
    page = (ROOT / "docs/projects.md").read_text()
    ini = re.search(r"(?m)^    \[function/ntt/ref\]\n(^(    .*)?\n)+", page)[0]
    source = "void ntt(short *a, const short *z) { for (int i = 0; i < 128; i++) a[i] += z[i]; }"
    project.tree = project.folder
    write(project, ini, src__ntt_c=source, src__ntt_neon_S="")
    listed, run = commands_of("projects.md", "Any project, by one file")[:2]
    said = project.shell(listed).stdout
    assert "function/ntt/neon" in said and "sha256" not in said
    said = project.shell(f"{run} --compiler 'gcc -O2' --no-report --out results").stdout
    assert "function/ntt on" in said and "sha256" not in said
    assert "prototype of its own" in project.do("export", "--library", "--out=lib", status=2).stderr
