"""Toy trees in the shapes of PQClean, pqm4 and a submission to NIST, with no option for them."""

import hashlib

import pytest

from hashcycles.build import c_text, conventions
from hashcycles.discover import published
from hashcycles.operations import OPERATIONS
from helpers import GCC, need, sh

M4 = "arm-none-eabi-gcc -mcpu=cortex-m4 -mfloat-abi=hard -O2"
SIZES = "".join(f"#define @CRYPTO_{size}BYTES 8\n" for size in ("", "PUBLICKEY", "SECRETKEY"))
API = """#include <stddef.h>
#include <stdint.h>
typedef const uint8_t *in;
int @crypto_sign_keypair(uint8_t *pk, uint8_t *sk);
int @crypto_sign_ctx(uint8_t *sm, size_t *smlen, in m, size_t mlen, in ctx, size_t ctxlen, in sk);
int @crypto_sign_open_ctx(uint8_t *m, size_t *mlen, in sm, size_t n, in ctx, size_t ctxlen, in pk);
#define @crypto_sign(sm, smlen, m, mlen, sk) @crypto_sign_ctx(sm, smlen, m, mlen, NULL, 0, sk)
"""
SIGNER = """#include <string.h>
#include "api.h"
#include "mix.h"
#include "randombytes.h"
static uint64_t tag(in m, size_t n, in key) {
  uint64_t sum;
  memcpy(&sum, key, 8);
  for (sum ^= n; n--; sum ^= sum >> 29) sum = (sum ^ mix(*m++)) * 0x9e3779b97f4a7c15;
  return sum;
}
int @crypto_sign_keypair(uint8_t *pk, uint8_t *sk) {
  if (randombytes(sk, 8)) return -1;
  return memcpy(pk, sk, 8), 0;
}
int @crypto_sign_ctx(uint8_t *sm, size_t *smlen, in m, size_t n, in ctx, size_t ctxlen, in sk) {
  uint64_t sum = tag(m, n, sk);
  memmove(sm + 8, m, n), memcpy(sm, &sum, 8), *smlen = n + 8;
  return ctx || ctxlen;
}
int @crypto_sign_open_ctx(uint8_t *m, size_t *mlen, in sm, size_t n, in ctx, size_t ctxlen, in pk) {
  if (n < 8) return -1;
  uint64_t sum = tag(sm + 8, n - 8, pk);
  if (memcmp(sm, &sum, 8)) return -1;
  memmove(m, sm + 8, *mlen = n - 8);
  return ctx || ctxlen;
}
"""
PADDING_IS_CHECKED = "if (n < 72) return -1; for (int i = 0; i < 64; i++) if (sm[--n]) return -1;"
COMMON = {
    "common/mix.h": "unsigned mix(unsigned x);\n",
    "common/mix.c": '#include "mix.h"\nunsigned mix(unsigned x) { return x + 7; }\n',
    "common/unused.c": "#error nothing calls this\nint unused(void) { return 0; }\n",
    "common/randombytes.h": "#include <stddef.h>\n#define randombytes TOY_randombytes\n"
    "int randombytes(unsigned char *output, size_t n);\n",
    "common/randombytes.c": "#include <no/such.h>\nint randombytes(char *p, int n) { return 0; }\n",
}
META = """name: Toy
implementations:
  - name: clean
  - name: avx2 # the fast one
    supported_platforms:
      - architecture: x86_64
        operating_systems:
          - Linux
        required_flags:
          - avx2
          - bmi2
  - name: aarch64
    supported_platforms:
      - architecture: arm_8
        required_flags: ['sha3']
"""
MIX_WITH_FPU = """.syntax unified
.cpu cortex-m4
.thumb
.global mix
.type mix, %function
mix: vpush {s16}
  vpop {s16}
  adds r0, #7
  bx lr
"""


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def signer(name, prefix="", source=SIGNER):
    files = {"api.h": SIZES + API, "sign.c": source}
    return {f"crypto_sign/toy-1/{name}/{n}": t.replace("@", prefix) for n, t in files.items()}


def test_a_tree_like_pqm4_runs_with_its_submodules_and_clean_judges(project):
    need("arm-none-eabi-gcc", "qemu-system-arm")
    write(project.tree / "mupq/pqclean", {**COMMON, **signer("clean", "PQCLEAN_TOY1_CLEAN_")})
    write(project.tree / "mupq", {**COMMON, "common/mix.c": "#error the assembly hides this\n"})
    needs_macros = "#if !defined(PQM4) || LEVEL != 2\n#error\n#endif\n"
    files = {
        "mk/config.mk": "CPPFLAGS += \\\n\t-DPQM4\n",
        "common/mix.S": MIX_WITH_FPU,
        "crypto_sign/toy-1/m4f/config.mk": "elf/toy_%.elf: CPPFLAGS += -DLEVEL=2",
        **signer("m4f", source=needs_macros + SIGNER),
        **signer("other", source=SIGNER.replace("sum ^= n;", "sum ^= n + 1;")),
        **signer("trusting", source=SIGNER.replace("if (n < 8) return -1;", "")),
    }
    write(project.tree, files)
    project.do(*project.own("check"), "--board", "qemu:m4", "--compiler", f"{M4} -flto", status=1)
    verdicts = project.verdicts()
    statuses = {name: row["status"] for name, row in verdicts.items()}
    assert statuses == {"clean": "ok", "m4f": "ok", "other": "wrong", "trusting": "ok"}
    assert [name for name, row in verdicts.items() if "unsafe" in row["reason"]] == ["trusting"]

    export = "export", "toy-1/m4f", "--tree", project.tree, "--out", project.folder / "copy"
    assert "Cortex-M" in project.do(*export, status=1).stderr


@pytest.mark.parametrize("part", [".", "pqclean"])
def test_the_hash_in_meta_yml_vouches_for_clean(project, part):
    seed, message = published.NISTS_FIRST_INPUTS.values()
    key = "7C9935A0B07694AA"  # So begins the first secret key in NIST's files for SPHINCS+.
    tag = int.from_bytes(bytes.fromhex(key), "little") ^ 33
    for byte in bytes.fromhex(message):
        tag = (tag ^ byte + 7) * 0x9E3779B97F4A7C15 % 2**64
        tag ^= tag >> 29
    signed = tag.to_bytes(8, "little").hex() + message + "00" * 64
    text = f"count = 0\nseed = {seed.upper()}\nmlen = 33\nmsg = {message.upper()}\n"
    text += f"pk = {key}\nsk = {key}\nsmlen = 105\nsm = {signed.upper()}\n"
    # With padding, the signed message is longer than the start that other vectors are judged by.
    source = SIGNER.replace("*smlen = n + 8;", "memset(sm + 8 + n, 0, 64), *smlen = n + 72;")
    source = source.replace("if (n < 8) return -1;", PADDING_IS_CHECKED)
    files = signer("clean", "PQCLEAN_TOY1_CLEAN_", source)
    files = {n: t.replace("CRYPTO_BYTES 8", "CRYPTO_BYTES 72") for n, t in files.items()}
    write(project.tree / part, {**COMMON, **files})
    (project.tree / "crypto_sign").mkdir(exist_ok=True)
    for own, status, reason in ((text, 0, ""), (text + "\n", 1, "the hash in my tree:toy-1/META")):
        meta = f"{META}nistkat-sha256: {hashlib.sha256(own.encode()).hexdigest()}\n"
        write(project.tree / part, {"crypto_sign/toy-1/META.yml": meta})
        project.do(*project.own("check"), *GCC, status=status)
        said = project.verdicts()["clean"]["reason"]
        assert reason in said and "vouch" not in said


@pytest.mark.parametrize(
    ("line", "is_used"),
    [
        ("nistkat-rng: nist", True),
        ("nistkat-rng: hqc", False),
        ("length-public-key: 261120", False),
    ],
)
def test_a_hash_is_left_unused_if_we_cannot_make_its_vector(tmp_path, line, is_used):
    (tmp_path / "META.yml").write_bytes(f"nistkat-sha256: {'ab' * 32}\r\n{line}\r\n".encode())
    assert bool(published.known_answer(tmp_path, OPERATIONS["crypto_kem"], "toy")) == is_used


def test_an_empty_submodule_says_how_to_get_it(project):
    write(project.tree, signer("m4f"))
    (project.tree / "mupq").mkdir()
    assert "git submodule update" in project.do(*project.own("check"), status=2).stderr


def test_a_tree_like_pqclean_is_exported_as_supercop_builds(project):
    write(project.tree, {**COMMON, **signer("clean", "PQCLEAN_TOY1_CLEAN_")})
    out = project.folder / "copy"
    project.do("export", "toy-1", "--tree", project.tree, "--out", out)
    (copy,) = out.glob("crypto_sign/toy1/*/clean")
    # SUPERCOP compiles the files at the top with its macros, and renames the sizes in api.h.
    caller = (copy / "api.h").read_text().replace(" CRYPTO_", " ours_")
    caller += """void randombytes(char *out, long long n) { while (n) out[--n] = 1; }
    int ours_keypair(), ours(), ours_open();
    int main(void) {
      unsigned char pk[ours_PUBLICKEYBYTES], sk[ours_SECRETKEYBYTES], sm[ours_BYTES + 2], m[10];
      unsigned long long smlen, mlen;
      return ours_keypair(pk, sk) || ours(sm, &smlen, "hi", 2ull, sk) ||
             ours_open(m, &mlen, sm, smlen, pk) || mlen != 2 || m[1] != 'i';
    }"""
    (out / "try.c").write_text(caller)
    macros = "-DCRYPTO_NAMESPACETOP=ours", "-DCRYPTO_NAMESPACE(name)=ours_##name"
    sh("gcc", "-std=gnu11", *macros, *copy.glob("*.c"), out / "try.c", "-o", out / "try")
    sh(out / "try")


def test_a_submission_keeps_its_own_harness_and_is_exported_with_the_header(project):
    source = """#include <string.h>
    #include "rng.h"
    typedef unsigned char *out;
    int crypto_kem_keypair(out pk, out sk) { return randombytes(sk, 8) || !memcpy(pk, sk, 8); }
    int crypto_kem_dec(out ss, const unsigned char *ct, const unsigned char *sk) {
      for (int i = 0; i < 8; i++) ss[i] = ct[i] ^ sk[i];
      return 0;
    }
    int crypto_kem_enc(out ct, out ss, const unsigned char *pk) {
      return randombytes(ct, 8) || crypto_kem_dec(ss, ct, pk);
    }
    int main(void) { return 1; }
    """.replace("\n    ", "\n")
    files = {
        "rng.h": "int randombytes(unsigned char *x, unsigned long long xlen);\n",
        "rng.c": "#include <no/such.h>\nint randombytes(char *x, long long n)\n{ return 0; }\n",
        "PQCgenKAT_kem.c": "#include <no/such.h>\n",
        "speed.c": '#include "cycles.h"\nint main(void) { return 0; }\n',
    }
    api = (SIZES + "#define CRYPTO_CIPHERTEXTBYTES 8\n").replace("@", "")
    project.add("crypto_kem/toy/ref", source, api, **files)
    project.do(*project.own("check"), *GCC)
    project.do("export", "toy", "--tree", project.tree, "--out", project.folder / "copy")
    (copy,) = (project.folder / "copy").glob("crypto_kem/toy/*/ref")
    assert sorted(path.name for path in copy.glob("*.c")) == ["hash.c"]
    assert '#include "crypto_kem.h"' in (copy / "hash.c").read_text()


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_meta_yml_says_where_an_implementation_runs(tmp_path, ending):
    (tmp_path / "META.yml").write_bytes(META.replace("\n", ending).encode())
    assert [published.platforms(tmp_path, name) for name in ("clean", "avx2", "aarch64")] == [
        (None, ()),
        (["amd64"], ("avx2", "bmi2")),
        (["aarch64"], ("sha3",)),
    ]


def test_lengths_and_a_context_are_found_where_only_the_definition_has_them():
    source = b"""int crypto_sign_keypair(u8 *pk, u8 *sk) {}
    /* int crypto_sign(u8 *sm, unsigned long long *l, u8 *m, unsigned long long n, u8 *sk); */
    int crypto_sign(u8 *sm, size_t *l, const u8 *m, size_t n, const u8 *c, size_t cl, u8 *sk) {}
    int crypto_sign_open(u8 *m, size_t *l, const u8 *sm, size_t n, const u8 *pk) {}"""
    code = c_text.code_of({"api.h": b"", "sign.c": source})
    _, sign, opening = conventions.callees(OPERATIONS["crypto_sign"], code, False).values()
    assert (sign.takes_context, opening.takes_context) == (True, False)
    assert [own.prototype.count("size_t") for own in (sign, opening)] == [3, 2]
