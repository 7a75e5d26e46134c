"""The boards with no operating system: qemu:m4, model:m4, and gdb: on QEMU's server."""

import contextlib
import re
import socket
import subprocess
import threading

import pytest

from hashcycles.boards.cortex_m.chips import CHIPS
from hashcycles.boards.cortex_m.remote import Remote
from hashcycles.boards.cortex_m.running import Image
from hashcycles.boards.registry import opener
from hashcycles.support.elf import Elf
from helpers import Project, case, commands_of, need, sh, toy, wait_until
from sampling import one_in
from test_signers import API, signer
from toys import add_toy

LINE = ("--compiler", "arm-none-eabi-gcc -mcpu=cortex-m4 -mthumb -mfloat-abi=hard -O2")
MODEL = *LINE, "--board=model:m4", "--no-report"
USES = '__asm__ volatile("" : : "r"(%s) : "memory")'
FAULTS = {
    "reads-past": (
        toy("(void)((volatile char *)in)[inlen]"),
        "crashed",
        "past the end of the input",
    ),
    "reads-before": (toy("(void)((volatile char *)in)[-1]"), "crashed", "before the start"),
    "writes-past": (toy(after="out[8] ^= 1"), "wrong", "wrote past the end of the output"),
    "null": (toy("*(volatile int *)4 = 0"), "crashed", "a bad address"),
    "undefined": (toy('__asm__("udf 0")'), "crashed", "Illegal instruction"),
    "unaligned": (toy('__asm__("ldrd r2, r3, [%0]" :: "r"(out) : "r2", "r3")'), "crashed", "align"),
    "aborts": (toy("abort()"), "crashed", "Aborted"),
    "hangs": (toy("for (;;) {}"), "timeout", "no answer within"),
    "spoils": (toy(after='__asm__("vmov s16, r0")'), "wrong", "caller's register d8"),
    "variables": (toy(USES % "big", top="char big[200000];"), "skipped", r"needs 2[12]\d{4} bytes"),
    "constants": (
        toy(USES % "big", top="const char big[2000000] = {1};"),
        "skipped",
        r"needs 20\d{5} bytes for code",
    ),
    "deep": (
        toy(f"char big[300000] = {{1}}; {USES % 'big'}"),
        "skipped",
        r"needs 3[0-2]\d{4} bytes",
    ),
    "leaps": (
        toy(f"char big[300000]; *big = 1; {USES % 'big'}"),
        "skipped",
        r"needs 3\d{5} b",
    ),
    "breakpoint": (toy('__asm__("bkpt 0")'), "crashed", ""),
    "heap": (toy(USES % "malloc(200000)"), "skipped", r"needs 2[0-3]\d{4} bytes of RAM"),
    "large": (toy(f'char big[60000]; big[0] = 1; puts("done"); {USES % "big"}'), "ok", ""),
}


@pytest.fixture(scope="module", params=["m4", case("m33", quick=False)])
def checked(request, tmp_path_factory, cache):
    need("qemu-system-arm", "arm-none-eabi-gcc")
    project = Project(tmp_path_factory.mktemp("m4"), cache)
    project.add("ref", toy())
    for name, (source, _, _) in FAULTS.items():
        project.add(name, source)
    board = f"--board=qemu:{request.param}", "--chip=mps2-an386", "--timeout=8"
    line = LINE[1].replace("m4", request.param)
    project.do(*project.own("check")[:-1], "--compiler", line, *board, status=1)
    return project


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_or_a_want_of_memory_is_the_pairs_verdict(checked, name):
    row, (_, status, reason) = checked.verdicts()[name], FAULTS[name]
    if row["board"] == "qemu-m33" and name in ("deep", "leaps"):
        reason = "bytes of RAM or more"  # Its limit stops a frame before the frame's size shows.
    assert row["status"] == status and re.search(reason, row["reason"]), row
    assert name != "large" or 60000 < int(row["stack_bytes"]) < 60400


def test_an_m0_refuses_what_it_lacks_and_still_guards_buffers(project):
    need("qemu-system-arm", "arm-none-eabi-gcc")
    faults = {
        "it-block": (toy('__asm__(".inst.n 0xbf08; nop")'), "crashed", "Illegal instruction"),
        "movw": (toy('__asm__(".inst.w 0xf2400300" ::: "r3")'), "crashed", "Illegal instruction"),
        "odd": (toy('__asm__("ldr r3, [%0]" :: "l"((long)out | 1) : "r3")'), "crashed", "align"),
        "spoils": (toy("own = 1", top='register long own __asm__("r11");'), "wrong", "r11"),
        "reads-past": FAULTS["reads-past"],
    }
    for name, (source, _, _) in faults.items():
        project.add(name, source)
    project.add("wide", toy(), requires="thumb2\n")
    line = "--compiler=arm-none-eabi-gcc -mcpu=cortex-m0 -O2"
    project.do(*project.own("check")[:-1], line, "--board=qemu:m0", status=1)
    rows = project.verdicts()
    for name, (_, status, reason) in {**faults, "wide": ("", "skipped", "thumb2")}.items():
        assert rows[name]["status"] == status and reason in rows[name]["reason"], rows[name]


@pytest.mark.parametrize("has_compiler", [True, case(False, quick=False)])
def test_our_ref_judges_from_this_machine_or_else_from_the_board(project, has_compiler):
    need("qemu-system-arm", "arm-none-eabi-gcc")
    for name in ("right", "wrong"):
        path = f"crypto_hash/sha256/{name}"
        project.do("new", path, "--tree", project.tree)
        source = project.tree / path / "hash.c"
        source.write_text(
            source.read_text().replace("int crypto_hash(", "static int right(")
            + "int crypto_hash(unsigned char *o, const unsigned char *in, unsigned long long n) {"
            + f"int status = right(o, in, n); o[9] ^= {int(name == 'wrong')} && n == 8192;"
            + "return status; }"
        )
    if not has_compiler:
        script = 'case "$*" in *probe.c*) exit 1;; esac; exec gcc "$@"'
        project.env["CC"] = str(project.fake_command("broken-cc", script))
    call = "check", "my tree:sha256", "--tree", project.tree, "--out", project.out, *LINE
    said = project.do(*call, "--board=qemu:m4", status=1)
    assert "differs from ref, first for hash of 8192 bytes" in said.stdout
    records = project.records("pair")
    (line,) = {line for record in records for line in record["reference"]}
    assert ("arm-none-eabi" in line) != has_compiler and project.verdicts()["right"][
        "status"
    ] == "ok"
    assert "building and checking" not in project.do(*call, "--board=qemu:m4", status=1).stderr


def test_another_chips_memory_lets_more_run(project):
    project.add("variables", FAULTS["variables"][0])
    project.do(*project.own("check")[:-1], *LINE, "--board=qemu:m4", "--chip=STM32L4R5")
    assert project.verdicts()["variables"]["status"] == "ok"


@pytest.mark.parametrize("words", [[], ["lenient"]])
@pytest.mark.parametrize("frame", [200_000, 700_000])
def test_a_want_of_stack_names_the_true_ram_and_a_chip_that_may_do(tmp_path, words, frame):
    need("arm-none-eabi-gcc", "qemu-system-arm")
    source = f"int main(void) {{ volatile char a[{frame}]; a[0] = 0; return a[0]; }}"
    (tmp_path / "main.c").write_text(source)
    runner, program = opener("qemu:m4", None)(), tmp_path / "program"
    sh(*LINE[1].split(), tmp_path / "main.c", *runner.link_flags, "-o", program)
    reason = runner.execute(program, words, 60).errors
    needed, advice = re.fullmatch(r"needs (\d+) bytes of RAM .* has 131072(.*)", reason).groups()
    assert frame < int(needed) < frame + 20_000
    assert advice == ("; --chip stm32l4r5 gives it 655360" if frame < 655360 else "")


@pytest.mark.parametrize("size", [2000, 4000])  # With one, they start in the middle of a page.
def test_the_heap_never_covers_the_variables_that_lie_between_its_two_parts(tmp_path, size):
    """A deep stack leaves the first part room for one piece, and `lenient` brings the second."""
    need("arm-none-eabi-gcc", "qemu-system-arm")
    (tmp_path / "main.c").write_text("""#include <stdlib.h>
#include <string.h>
volatile char variables[SIZE];
int main(void) {
  for (int i = 0; i < 40; i++) memset(*(void *volatile *)&(void *){malloc(500)}, 1, 500);
  for (int i = 0; i < SIZE; i++) if (variables[i]) return 1;
  return 0;
}
""")
    runner, program = opener("qemu:m4", None)(), tmp_path / "program"
    sh(*LINE[1].split(), f"-DSIZE={size}", tmp_path / "main.c", *runner.link_flags, "-o", program)
    image = Image(Elf(program.read_bytes()), runner._chip)
    stack = (image._variables - runner._chip.data.start - 600) // 8 * 8
    assert runner._attempt(image, stack, ["pair", "lenient"], 60).ok


def test_both_emulated_boards_count_a_known_loop(project):
    """A byte takes 3 instructions: a load of 2 cycles, a subtraction, and a branch of 2."""
    loop = """unsigned left = inlen + 1; __asm__ volatile(".p2align 2\\n"
        "1: ldr r3, [sp]\\n subs %0, #1\\n bne 1b" : "+l"(left) : : "r3", "cc")"""
    project.add("ref", toy(loop))
    project.add("plain", toy())
    boards = "--board=qemu:m4", "--board=model:m4"
    said = project.do(*project.own(), *LINE, *boards, "--lengths=100,200").stdout
    figures = {(r["clock"], r["implementation"], r["bytes"]): r["median"] for r in project.rows()}

    def added(clock):
        ref, plain = (
            float(figures[clock, name, "200"]) - float(figures[clock, name, "100"])
            for name in ("ref", "plain")
        )
        return round((ref - plain) / 100)

    assert (added("instructions"), added("modelled")) == (3, 5)
    assert "no flash wait states" in said
    assert re.search(r"code +stack\n.*\ntoy .* \d+ +\d+\n", said)


@pytest.mark.full
def test_our_kernels_meet_their_targets_on_the_model(project):
    """The cost of 2176 more bytes, which is a whole number of blocks of each hash."""
    targets = {"sha256/m4": 32, "sha256/m4-small": 48, "sha512/m4": 63, "sha3256/m4": 73}
    selectors = [f"crypto_hash/{name}" for name in targets]
    project.do("run", *selectors, *MODEL, "--out", project.out, "--lengths=0,2176")
    rows = {(f"{r['primitive']}/{r['implementation']}", r["bytes"]): r for r in project.rows()}
    for name, most in targets.items():
        assert float(rows[name, "2176"]["median"]) - float(rows[name, "0"]["median"]) < most * 2176
    assert int(rows["sha256/m4-small", "0"]["code_bytes"]) <= 1024


@pytest.mark.full
def test_five_lanes_fit_at_every_length(project):
    call = "run", "crypto_hashx5/sha256/ref", *LINE, "--board=qemu:m4", "--no-report"
    project.do(*call, "--out", project.out)
    assert {int(row["bytes"]) for row in project.rows()} >= {*range(513), 4096}


@pytest.mark.full
def test_a_signer_fits_in_128_kb_and_3_kb_of_stack(project):
    selection = "run", "crypto_sign/slhdsasha2128f/m4", "--quick", "--lengths=59,4096"
    project.do(*selection, *MODEL, "--out", project.out)
    assert int(project.verdicts()["m4"]["stack_bytes"]) <= 3072


@pytest.mark.parametrize(
    "operation", [case(name, quick=name == "encrypt") for name in ("aead", "kem", "xof", "encrypt")]
)
def test_the_operations_with_the_most_buffers_fit(project, operation):
    """The toy that encrypts has variables, so short rounds come between its keys and its count."""
    add_toy(project, operation)
    project.do(*project.own(), *LINE, "--board=model:m4", "--quick", "--lengths=59,4096")
    assert {row["status"] for row in project.rows("--pairs")} == {"ok"}


@contextlib.contextmanager
def qemus_server(*options):
    """Each instruction takes 64 ns of its time, so that its timers are steady."""
    need("qemu-system-arm", "arm-none-eabi-gcc")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port, number = listener.getsockname()[1], listener.fileno()
        command = ["qemu-system-arm", "-nodefaults", "-display", "none", "-S", "-icount", "shift=6"]
        command += ["-chardev", f"socket,id=s,fd={number},server=on,wait=off,nodelay=on"]
        command += ["-gdb", "chardev:s", *(options or ("-M", "mps2-an386"))]
        qemu = subprocess.Popen(command, pass_fds=[number], stderr=subprocess.DEVNULL)
    with qemu:
        try:
            yield f"--board=gdb:127.0.0.1:{port}", qemu
        finally:
            qemu.kill()


def test_a_counter_that_stands_still_gives_no_core_cycles(project):
    project.add("ref", toy())
    with qemus_server() as (board, _):
        said = project.do(*project.own(), *LINE, board, "--chip=mps2-an386", "--lengths=64")
    assert "the DWT does not count" in said.stderr
    assert "of QEMU, which says nothing of any chip" in said.stdout
    assert {row["clock"] for row in project.rows()} == {"estimated"}


def test_code_that_hangs_behind_a_server_is_stopped(project):
    project.add("hangs", FAULTS["hangs"][0])
    with qemus_server() as (board, _):
        call = *project.own("check")[:-1], *LINE, board, "--chip=mps2-an386", "--timeout=3"
        project.do(*call, status=1)
    assert project.verdicts()["hangs"]["status"] == "timeout"


@pytest.mark.full
def test_after_code_that_hangs_the_server_runs_the_next(project):
    project.add("ref", toy())
    project.add("hangs", FAULTS["hangs"][0])
    with qemus_server() as (board, _):
        call = *project.own(), *LINE, board, "--chip=mps2-an386", "--lengths=64", "--timeout=20"
        project.do(*call, status=1)
    assert {row["implementation"] for row in project.rows()} == {"ref"}


@pytest.mark.full
def test_a_counter_that_advances_is_used_across_its_wrap(project):
    """The board's own timer of 32 bits stands in for the DWT. An instruction is 1.6 ticks."""
    project.add("ref", toy('__asm__ volatile(".rept 1000\\n nop\\n .endr")'))
    project.add("plain", toy())
    with qemus_server() as (board, _):
        stand_in = "--cflags=-DCYCLE_COUNT_ADDRESS=0x40028018"
        project.do(*project.own(), *LINE, board, "--chip=mps2-an386", stand_in, "--lengths=8")
    rows = {row["implementation"]: row for row in project.rows() if row["bytes"] == "8"}
    assert {(row["clock"], row["counter"]) for row in rows.values()} == {("core", "dwt")}
    assert float(rows["ref"]["median"]) - float(rows["plain"]["median"]) == pytest.approx(
        1600, 0.02
    )


def test_a_link_that_drops_loses_nothing(project):
    project.add("ref", toy())
    project.add("zz-hangs", FAULTS["hangs"][0])
    call = *project.own("check")[:-1], *LINE, "--chip=mps2-an386", "--jobs=1"
    with qemus_server() as (board, qemu):
        process = project.start(*call, board, "--timeout=9999")
        wait_until(lambda: project.records("pair") or process.poll() is not None)
        qemu.kill()
        assert re.search("link .* is lost.*resumes", process.communicate()[1])
    assert (process.returncode, list(project.verdicts())) == (1, ["ref"])


@pytest.mark.full
def test_a_wrong_address_or_chip_gets_its_cause(project):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        board = f"--board=gdb:127.0.0.1:{unused.getsockname()[1]}"
        assert "cannot reach" in project.do("run", board, "--chip=rp2350", status=1).stderr
    assert "Did you mean stm32f407" in project.do("run", board, "--chip=stm32f40", status=2).stderr
    assert "and its chip" in project.do("run", board, status=2).stderr
    assert "for a microcontroller" in project.do("run", "--chip=rp2350", status=2).stderr
    with qemus_server() as (board, _):
        for chip in CHIPS.keys() - {"mps2-an386"}:
            assert f"is no {chip}" in project.do("run", board, f"--chip={chip}", status=1).stderr


@pytest.mark.parametrize(
    "chip", [chip for chip in CHIPS.values() if chip.steps or chip.code_in_ram]
)
def test_a_real_chips_program_is_loaded_into_ram_alone(chip):
    assert all(start >> 28 in (1, 2) for start in (chip.code_in_ram, chip.data.start))
    assert all(bits.address >> 28 == 4 for bits in chip.steps)
    assert bin(chip.data.start).count("1") <= 2, "two regions of the MPU cover all below the stack"


def test_the_client_reads_what_other_servers_say():
    """Run lengths, console lines, a refused packet, and OpenOCD's numbers for the registers."""
    names = [*(f"r{n}" for n in range(13)), "sp", "lr", "pc", "xPSR"]
    description = "".join(f"<reg name='{name}' bitsize='32'/>" for name in names)
    answers = {"qS": ["PacketSize=100"], "?": ["S05"], "qX": [f"l{description}"], "c": []}
    answers |= {"qR": ["O6869", "OK"], "m2": ['0*"12'], "Z1": ["E01"]}
    heard, (ours, theirs) = [], socket.socketpair()

    def serve():
        while "c" not in heard and (data := theirs.recv(4096)):
            for packet in re.findall(r"\$(.*?)#", data.decode()):
                heard.append(packet)
                own = [] if len(heard) == 1 else answers.get(packet[:2], ["OK"])
                framed = (f"${text}#{sum(text.encode()) % 256:02x}" for text in own)
                theirs.sendall(("-" if len(heard) == 1 else "+" + "".join(framed)).encode())

    (server := threading.Thread(target=serve)).start()
    with ours:
        remote = Remote(ours)
        remote.monitor("reset halt")
        assert remote.read(0x20000000, 4) == b"\0\0\0\x12"
        remote.break_at(64)
        remote.start(0x401, 0x20001000)
        wait_until(lambda: heard[-1] == "c")
    server.join(), theirs.close()
    assert heard[-6:] == ["Z1,40,2", "Z0,40,2", "P10=00000001", "Pd=00100020", "Pf=00040000", "c"]


def some_of(primitive):
    """A selector for each of a sample of its directories that a Cortex-M can run."""
    names = ["m4", "m4-small", "x4" if "slh" in primitive else "opt32"]
    return [f"{primitive}/{name}" for name in one_in(3, names)]


@pytest.mark.full
def test_the_manuals_selection_runs_on_the_model(project):
    command = commands_of("microcontrollers.md")[0]
    command = re.sub(r"sha256|slhdsa\w+", lambda name: " ".join(some_of(name[0])), command)
    project.shell(f"{command} --no-report --lengths=59 --out '{project.out}'")
    assert {row["primitive"] for row in project.rows()} == {"sha256", "slhdsasha2128f"}


@pytest.mark.full
def test_a_hash_and_a_signer_run_through_gdb(project):
    call = "run", *some_of("sha256"), *some_of("slhdsasha2128f"), *LINE, "--quick", "--lengths=59"
    with qemus_server() as (board, _):
        project.do(*call, board, "--chip=mps2-an386", "--no-report", "--out", project.out)
    assert {row["function"] for row in project.rows()} == {"hash", "keypair", "sign", "open"}


def test_inputs_that_wait_for_the_second_call_give_the_same_figures(project):
    """They wait only if the code has no variables."""
    need("qemu-system-arm", "arm-none-eabi-gcc")
    project.add("crypto_sign/toy/ref", signer(), API)
    project.add("crypto_sign/toy/twin", signer() + "int variable = 1;", API)
    project.do(*project.own(), *MODEL, "--lengths=59")
    rows = [row for row in project.rows() if row["function"] == "open"]
    assert len(rows) == 2 and len({(row["median"], row["instructions"]) for row in rows}) == 1
