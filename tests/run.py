"""./do test: installs what the tests need, then runs the linters beside the tests."""

import argparse
import hashlib
import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT / "scripts"))

from hashcycles.cli.test import add_arguments  # noqa: E402
from hashcycles.support.paths import cache_folder  # noqa: E402
from hashcycles.support.process import default_jobs  # noqa: E402

PACKAGES = [
    *("gcc", "libc6-dev", "clang", "libclang-rt-dev", "python3-venv", "qemu-user", "libssl-dev"),
    *("gcc-aarch64-linux-gnu", "libc6-dev-arm64-cross"),
    *("gcc-arm-linux-gnueabihf", "libc6-dev-armhf-cross"),
    *("gcc-arm-linux-gnueabi", "libc6-dev-armel-cross", "lld", "llvm"),
    *("openssh-client", "openssh-server", "parallel", "procps"),
    *(
        "g++",
        "valgrind",
        "pkg-config",
        "cmake",
        "make",
        "git",
        "musl-tools",
        "unzip",
        "chromium",
        "chromium-driver",
    ),
    *("texlive-latex-base", "texlive-latex-recommended"),
    *("gcc-arm-none-eabi", "libnewlib-arm-none-eabi", "qemu-system-arm"),
    *("libsodium-dev", "nettle-dev", "libgcrypt20-dev", "libmbedtls-dev"),
    *("gcc-s390x-linux-gnu", "libc6-dev-s390x-cross"),
    *("gcc-riscv64-linux-gnu", "libc6-dev-riscv64-cross"),
    *("gcc-i686-linux-gnu", "libc6-dev-i386-cross"),
]
if platform.machine() != "x86_64":
    PACKAGES += ["gcc-x86-64-linux-gnu", "libc6-dev-amd64-cross"]
FULL_PACKAGES = ["cpio", "e2fsprogs", "libelf1", "debootstrap", "openocd"]
FULL_PACKAGES += ["gcc-mingw-w64-x86-64-win32", "wine", "wine64"]
FULL_PACKAGES += ["wasi-libc", "libclang-rt-dev-wasm32"]


def is_installed(package):
    query = ["dpkg-query", "--show", "--showformat=${db:Status-Status}", package]
    return subprocess.run(query, capture_output=True, check=False).stdout.startswith(b"installed")


def install_system_packages(packages):
    if not shutil.which("dpkg-query"):
        print(f"Not Debian: tests skip unless you have the likes of {' '.join(packages)}")
        return
    missing = [package for package in packages if not is_installed(package)]
    if not missing:
        return
    if os.geteuid() != 0 and not os.environ.get("CI"):
        print(f"Some tests will skip. To run all: sudo apt-get install {' '.join(missing)}")
        return
    apt = [*(["sudo"] if os.geteuid() else []), "env", "DEBIAN_FRONTEND=noninteractive", "apt-get"]
    subprocess.run([*apt, "-qq", "update"], check=False)
    subprocess.run([*apt, "-qq", "install", "-y", "--no-install-recommends", *missing], check=True)


def pip_install(tools, requirements):
    """Few of the modules are ever imported, so they are compiled only then."""
    subprocess.run([tools / "pip", "install", "-q", "--no-compile", "-r", requirements], check=True)


def private_environment():
    requirements = ROOT / "tests" / "requirements.txt"
    key = hashlib.sha256(requirements.read_bytes() + sys.version.encode()).hexdigest()[:12]
    folder = cache_folder() / "python" / f"tests-{key}"
    if not (folder / "ready").exists():
        subprocess.run([sys.executable, "-m", "venv", "--clear", folder], check=True)
        pip_install(folder / "bin", requirements)
        (folder / "ready").touch()
    return folder / "bin"


def install_actionlint(tools):
    """Debian has none, so it comes from conda-forge, and is linked in among the other tools."""
    if shutil.which("actionlint") or (tools / "actionlint").exists():
        return
    if not (conda := next(filter(shutil.which, ("micromamba", "mamba", "conda")), None)):
        print("One test will skip. To run it, install actionlint or micromamba.")
        return
    prefix = tools.parent / "actionlint"
    channel = "--override-channels", "--channel", "conda-forge"
    subprocess.run([conda, "create", "-qy", "-p", prefix, *channel, "actionlint"], check=True)
    (tools / "actionlint").symlink_to(prefix / "bin" / "actionlint")


def handwritten_c():
    folders = ("cpucycles", "harness", "library", "benchmarks", "scripts", "tests")
    files = (path for folder in folders for path in (ROOT / folder).rglob("*.[ch]"))
    return sorted(path for path in files if not path.read_text().startswith("/* Generated"))


def start_linters(tools, env):
    """The compilers' warnings are tests, because they need the cross compilers."""
    commands = [
        [tools / "ruff", "check", "--quiet"],
        [tools / "ruff", "format", "--check", "--quiet"],
        [tools / "mypy"],
        [tools / "lint-imports", "--no-cache"],
        [tools / "clang-format", "--dry-run", "--Werror", *handwritten_c()],
    ]
    env = {**env, "PYTHONPATH": str(ROOT / "scripts")}
    return [subprocess.Popen(command, cwd=ROOT, env=env) for command in commands]


def pytest_options(arguments):
    workers = default_jobs() + 1  # Tests also wait, and timed programs crowd on one core.
    options = ["-q", f"--numprocesses={workers}", "--dist=loadgroup", "--no-loadscope-reorder"]
    options += ["--durations=20", "-k", arguments.k or "", f"--shard={arguments.shard}"]
    if not arguments.full:
        return [*options, "-m", "not full"]
    passed = cache_folder() / "tests" / "passed"
    if arguments.fresh:
        passed.unlink(missing_ok=True)
    return [*options, f"--passed={passed}"]


def main():
    add_arguments(parser := argparse.ArgumentParser())
    arguments = parser.parse_args()
    install_system_packages(PACKAGES + (FULL_PACKAGES if arguments.full else []))
    tools = private_environment()
    if arguments.full:
        pip_install(tools, ROOT / "tests" / "requirements-full.txt")
        install_actionlint(tools)
    env = {**os.environ, "HASHCYCLES_TEST_SEED": str(arguments.seed)}
    env["HASHCYCLES_TEST_ALL"] = "1" * arguments.every_case
    if sys.dont_write_bytecode:  # Then each call of ./do would first compile the driver.
        env.update(PYTHONDONTWRITEBYTECODE="", PYTHONPYCACHEPREFIX=str(tools.parent / "bytecode"))
    is_first_share = int(arguments.shard.partition("/")[0] or 1) == 1
    linters = start_linters(tools, env) if is_first_share and not arguments.k else []
    command = [tools / "pytest", *pytest_options(arguments)]
    status = subprocess.run(command, cwd=ROOT, env=env, check=False).returncode
    if complaining := [process.args[0].name for process in linters if process.wait()]:
        print(f"linters that failed, above: {', '.join(complaining)}")
    return status or int(bool(complaining))


if __name__ == "__main__":
    sys.exit(main())
