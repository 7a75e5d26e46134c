"""The kernel module, the real counters and the whole tool, on ARM kernels under qemu-system."""

import dataclasses
import json
import re
import shutil
import sys

import pytest

from guests import debian
from guests.machines import ARM64, ARM64_NEW, ARMV7, PI1, booted
from hashcycles.support.paths import cache_folder
from helpers import ROOT, TESTS, lack, need, python39, sh
from sampling import one_in
from sshd import configure_client, free_port, make_key

pytestmark = pytest.mark.full

COUNTERS = [*ROOT.glob("cpucycles/*.c"), *ROOT.glob("cpucycles/counters/*.c")]
# One instruction a nanosecond, so that the emulated PMU counts like a core's.
EXACT = ("-smp", "1", "-icount", "shift=0")

BOTH = "for cpu in 0 1; do taskset -c $cpu /user cycles; done"
STATE = "sed 's/ EL0 access = /=/' /dev/pmuctl"
ONLINE = "/sys/devices/system/cpu/cpu1/online"
LIFE = [
    (BOTH, "traps traps"),
    (f"insmod /hashcycles_pmu.ko; {BOTH}; {STATE}", "counts counts PMCCNTR=1 CNTKCTL=0"),
    (f"echo 0 > {ONLINE}; echo 1 > {ONLINE}; {BOTH}", "counts counts"),
    (f"insmod /pmu_power_down.ko; {BOTH}", "counts counts"),
    (f"echo PMCCNTR=0 > /dev/pmuctl; {BOTH}; {STATE}", "traps traps PMCCNTR=0 CNTKCTL=0"),
    (f"echo 0 > {ONLINE}; echo 1 > {ONLINE}; {BOTH}", "traps traps"),
    (f"/user ioctl 0 1; {BOTH}", "done counts counts"),
    ("/user timer; echo CNTKCTL=1 > /dev/pmuctl; /user timer", "traps reads"),
    (
        "/user ioctl 1 0; /user timer; /user ioctl 1 1; /user ioctl 2 1",
        "done traps done refused",
    ),
    ("chmod 666 /dev/pmuctl; /user ioctl 0 0 1000", "refused"),
    ("for w in PMCCNTR PMCCNTR=2 X=1; do echo $w 2>&- > /dev/pmuctl || echo no; done", "no no no"),
    ("dd if=/dev/pmuctl bs=128k 2>&-", "PMCCNTR=1 CNTKCTL EL0 access = 1"),
]
BESIDE_PERF = [
    ("/user write", "traps"),
    (f"taskset -c 1 /user perf; {BOTH}; {STATE}", "counts counts traps PMCCNTR=0 CNTKCTL=1"),
    (f"echo PMCCNTR=1 > /dev/pmuctl; {BOTH}", "counts counts"),
]
UNLOADING = [(f"rmmod hashcycles_pmu; {BOTH}; /user timer", "traps traps traps")]


def play(kernel, root, steps, options=()):
    script = "\n".join(f'echo "step:" $({command})' for command, _ in steps)
    with booted(kernel, root, script, options) as console:
        said = [line.strip() for line in re.findall(r"step:(.*)", console)]
    assert list(zip((command for command, _ in steps), said)) == steps


def furnished(kernel, folder, *other_modules):
    root = folder / "root"
    root.mkdir()
    for module in kernel.build_module(folder, *other_modules):
        shutil.copy(module, root)
    return root


@pytest.mark.parametrize("kernel", [*one_in(2, [ARM64, ARM64_NEW]), ARMV7], ids=str)
def test_the_module_opens_the_counter_and_keeps_it_open(kernel, tmp_path):
    root = furnished(kernel, tmp_path, TESTS / "c/pmu_power_down.c")
    kernel.build_program(root / "user", TESTS / "c/pmu_user.c", *COUNTERS)
    beside_perf = BESIDE_PERF if kernel.architecture == "arm64" else []
    play(kernel, root, [*LIFE, *beside_perf, *UNLOADING], ("-smp", "2"))


def test_the_module_loads_on_an_arm1176(tmp_path):
    """QEMU has neither that core's switch nor its counter, so no more can be seen."""
    step = "insmod /hashcycles_pmu.ko && grep -c = /dev/pmuctl && rmmod hashcycles_pmu && echo gone"
    play(PI1, furnished(PI1, tmp_path), [(step, "2 gone")])


@pytest.mark.parametrize(
    ("kernel", "suite"),
    [(ARM64, "bullseye"), (ARMV7, "bullseye"), (ARMV7, "bookworm-backports")],
    ids=str,
)
def test_the_module_builds_for_older_and_newer_kernels(kernel, suite, tmp_path):
    assert dataclasses.replace(kernel, suite=suite).build_module(tmp_path)


@pytest.mark.parametrize("kernel", [ARM64, ARMV7], ids=lambda kernel: kernel.flavour)
def test_the_module_compiles_for_debian_13(kernel, tmp_path):
    """Only so far: that release's tool for linking modules needs its own C library."""
    assert dataclasses.replace(kernel, suite="trixie").build_module(tmp_path, linked=False)


def reachable(project, root):
    """An arm64 guest that answers to `ssh guest` once it is booted."""
    userland = debian.userland("arm64", "busybox-static", "dropbear-bin")
    unneeded = shutil.ignore_patterns("share", "gconv")
    shutil.copytree(userland, root, symlinks=True, dirs_exist_ok=True, ignore=unneeded)
    key, port = make_key(project.folder / "key"), free_port()
    for folder in ("root/.ssh", "etc/dropbear"):
        (root / folder).mkdir(parents=True, exist_ok=True)
    shutil.copy(f"{key}.pub", root / "root/.ssh/authorized_keys")
    (root / "etc/passwd").write_text("root:x:0:0::/root:/bin/sh\n")
    configure_client(project, key, {"guest": port}, "root")
    network = ("-netdev", f"user,id=n,restrict=on,hostfwd=tcp:127.0.0.1:{port}-:22")
    options = (*EXACT, *network, "-device", "virtio-net-device,netdev=n")
    script = "ifconfig eth0 10.0.2.15 up; dropbear -R -s"

    return booted(ARM64, root, script, options, ("virtio_mmio", "virtio_net"))


def test_validation_runs_over_ssh_in_an_arm64_guest(project):
    with reachable(project, project.folder / "root"):
        sh("ssh", "guest", "hostname alices-pi; sysctl kernel.perf_user_access=1", env=project.env)
        print(project.do("doctor", "--validate", "--board=ssh:guest").stdout)
    text = (project.folder / "validation-cortex-a72.json").read_text()
    assert "alice" not in text and "root" not in text
    found = json.loads(text)
    chains = found["chains"]["rows"]
    assert {"perf-direct", "perf-event", "cntvct", "os-clock"} == {row["counter"] for row in chains}
    # This guest's cycles are instructions: 258 for each 256 links, and 98 for each 48 pairs.
    assert all(abs(row["error_percent"] - 0.8) < 2 for row in chains)
    assert [row["measured"] for row in found["slots"]["rows"]] == [2.04] * 3
    assert found["slots"]["conclusion"].startswith("Not settled")
    assert {row["modelled"] < row["measured"] for row in found["kernels"]["rows"]} == {True}


def test_ssh_measures_true_cycles_in_an_arm64_guest_with_the_module_and_with_perf(project):
    def counter_after(command):
        sh("ssh", "guest", command, env=project.env)
        line = "aarch64-linux-gnu-gcc -O2"
        call = ("crypto_hash/sha256/opt32", "--compiler", line, "--quick", "--lengths=55,56")
        project.do(
            "run", *call, "--board=ssh:guest", "--out", project.out, "--fresh", "--no-report"
        )
        rows = {int(row["bytes"]): row for row in project.rows() if row["clock"] == "core"}
        assert "cortex-a72-aarch64" in rows[55]["board"]
        return rows[55]["counter"], {length: float(row["median"]) for length, row in rows.items()}

    with reachable(project, furnished(ARM64, project.folder)):
        found = [
            counter_after("true"),
            counter_after("sysctl kernel.perf_user_access=1"),
            counter_after("sysctl kernel.perf_user_access=0; insmod /hashcycles_pmu.ko"),
        ]
        assert sh("ssh", "guest", "ls /tmp; head -1 /dev/pmuctl", env=project.env) == "PMCCNTR=1\n"
    assert [name for name, _ in found] == ["perf-event", "perf-direct", "pmccntr"]

    # This guest's cycles are instructions, which qemu-user counts by another way.
    project.out = project.folder / "counted"
    call = (
        "crypto_hash/sha256/opt32",
        "--compiler",
        "aarch64-linux-gnu-gcc -O2",
        "--lengths=55,56",
    )
    project.do("run", *call, "--board=qemu:a72", "--out", project.out, "--no-report")
    instructions = {int(row["bytes"]): float(row["median"]) for row in project.rows()}
    assert [figures for _, figures in found] == [pytest.approx(instructions, rel=0.02)] * 3


def test_the_main_use_on_a_small_32_bit_debian_without_a_network(tmp_path):
    need("/sbin/mke2fs")
    disk = tmp_path / "disk"
    userland = debian.userland("armhf", "busybox-static", "gcc", "libc6-dev", "python3")
    shutil.copytree(userland, disk, symlinks=True)
    ignored = shutil.ignore_patterns(".*", "results", "tests", "__pycache__")
    shutil.copytree(ROOT, disk / "hashcycles", symlinks=True, ignore=ignored)
    for name in ("proc", "sys", "dev", "tmp", "root"):
        (disk / name).mkdir(exist_ok=True)
    sh("/sbin/mke2fs", "-q", "-t", "ext4", "-d", disk, tmp_path / "disk.img", "1G")
    script = """mount -t ext4 /dev/vda /mnt
    for d in proc sys dev; do mount --bind /$d /mnt/$d; done
    chroot /mnt /bin/busybox --install -s /bin
    HOME=/root PATH=/usr/bin:/bin chroot /mnt /bin/sh -c 'cd /hashcycles
      ./do run crypto_hashx4/sha256/neon --quick --lengths 8,64; echo status $?
      ./do table --pairs --format csv' | cat"""
    drive = ("-drive", f"if=none,id=d,format=raw,file={tmp_path}/disk.img")
    options = (*drive, "-device", "virtio-blk-device,drive=d")
    drivers = ("virtio_mmio", "virtio_blk", "crc32c_generic", "ext4")
    with booted(ARMV7, tmp_path / "root", script, options, drivers, seconds=3000) as console:
        assert "status 0" in console, console[-4000:]
    assert re.search(
        r"-cortex-a15-armeabi,hashcycles,crypto_hashx4,sha256,neon,gcc .*,ok,", console
    )
    assert "Estimated cycles per byte of one lane" in console
    assert re.search("Install it with: .*matplotlib", console)


@pytest.mark.reads_tests
def test_the_drivers_tests_pass_under_python_3_9_with_matplotlib_3_3():
    if sys.version_info < (3, 10):
        pytest.skip("this is that Python")
    folder = cache_folder() / "python" / "oldest"
    sh(python39() or lack("there is no python3.9"), "-m", "venv", folder)
    oldest = [
        "matplotlib==3.3.4",
        "numpy<1.24",
        "Jinja2==2.11.3",
        "MarkupSafe<2",
        "pytest",
        "pytest-xdist",
        "hypothesis",
    ]
    sh(folder / "bin/pip", "install", "-q", "--only-binary=:all:", *oldest)
    names = ("run", "results", "calls", "supercop_data", "analysis", "signers")
    files = [f"tests/test_{name}.py" for name in one_in(3, names)]
    assert " passed" in sh(folder / "bin/pytest", "-q", "-m", "not full", *files, cwd=ROOT)
