"""Runs programs within limits, and leaves none behind."""

from __future__ import annotations

import contextlib
import errno
import os
import queue
import resource
import selectors
import signal
import subprocess
import threading
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Callable, TypeVar

from .errors import Failure

MOST_OUTPUT = 16 << 20
MOST_ERRORS = 1 << 20
POLL_SECONDS = 0.05
MEMORY_PER_JOB = 400 << 20

stopping = threading.Event()
"""Once set, every thread's program is killed and its thread raises KeyboardInterrupt."""


@dataclass(frozen=True)
class Finished:
    status: int
    """The exit status, or the negated signal."""
    output: str
    errors: str
    timed_out: bool = False
    flooded: bool = False

    @property
    def ok(self) -> bool:
        return self.status == 0 and not self.timed_out and not self.flooded


def limits() -> dict[str, int]:
    """The resource limits, as `ulimit` sets them, under which our programs start."""
    names = "AS", "CPU", "DATA", "FSIZE", "NPROC", "STACK"
    soft = {name: resource.getrlimit(getattr(resource, f"RLIMIT_{name}"))[0] for name in names}
    return {name: limit for name, limit in soft.items() if limit != resource.RLIM_INFINITY}


def _shortage(what: str) -> Failure:
    return Failure(
        f"cannot start {what}: the machine is out of processes, memory or open files. See "
        "`ulimit -a`, or lower --jobs. What was finished is kept, and the same command resumes."
    )


def raise_if_stopping() -> None:
    if stopping.is_set():
        raise KeyboardInterrupt


def kill_group(process: subprocess.Popen[bytes]) -> None:
    with contextlib.suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, signal.SIGKILL)


def _exits_soon(process: subprocess.Popen[bytes]) -> bool:
    """The pipes close a moment before the exit, and Popen.wait would sleep a whole millisecond."""
    for _ in range(20):
        if process.poll() is not None:
            return True
        time.sleep(0.00002)
    with contextlib.suppress(subprocess.TimeoutExpired):
        process.wait(POLL_SECONDS)
    return process.returncode is not None


def _collect(
    process: subprocess.Popen[bytes], timeout: float, may_flood: bool, mark: bytes
) -> Finished:
    assert process.stdout and process.stderr
    output, errors = bytearray(), bytearray()
    deadline = time.monotonic() + timeout
    timed_out = flooded = is_marked = False
    with selectors.DefaultSelector() as pipes:
        pipes.register(process.stdout, selectors.EVENT_READ, (output, MOST_OUTPUT))
        pipes.register(process.stderr, selectors.EVENT_READ, (errors, MOST_ERRORS))
        while not (timed_out or flooded):
            raise_if_stopping()
            exited = is_marked or process.poll() is not None
            if not pipes.get_map():
                if _exits_soon(process):
                    break
            # A descendant may hold the pipes open after the program has gone.
            elif not (ready := pipes.select(0 if exited else POLL_SECONDS)) and exited:
                break
            else:
                for pipe, _ in ready:
                    kept, most = pipe.data
                    chunk = os.read(pipe.fd, 1 << 16)
                    if not chunk:
                        pipes.unregister(pipe.fileobj)
                    flooded |= len(kept) + len(chunk) > most and not may_flood
                    kept += chunk[: most - len(kept)]
            is_marked = bool(mark) and output.endswith(mark)
            timed_out = time.monotonic() > deadline and not is_marked
    texts = output.decode(errors="backslashreplace"), errors.decode(errors="backslashreplace")
    if is_marked:
        return Finished(0, *texts, flooded=flooded)
    kill_group(process)
    return Finished(process.wait(), *texts, timed_out, flooded)


def collect(
    process: subprocess.Popen[bytes], timeout: float, may_flood: bool = False, mark: bytes = b""
) -> Finished:
    """The output of a started program up to its end, or up to a `mark`, which leaves it running."""
    try:
        return _collect(process, timeout, may_flood, mark)
    except BaseException:
        kill_group(process)
        process.wait()
        raise


def start(
    command: Sequence[str | Path],
    cwd: Path | None = None,
    env: Mapping[str, str | None] | None = None,
    stdin: IO[bytes] | int | None = None,
) -> subprocess.Popen[bytes]:
    """`env` adds to our own variables, and unsets those that it gives as None. Raises OSError."""
    raise_if_stopping()
    variables = {**os.environ, "LC_ALL": "C", **(env or {})}
    try:
        return subprocess.Popen(
            command,
            cwd=cwd,
            env={name: value for name, value in variables.items() if value is not None},
            stdin=stdin or subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,
        )
    except OSError as error:
        if error.errno in (errno.EAGAIN, errno.ENOMEM, errno.EMFILE, errno.ENFILE):
            raise _shortage(str(command[0])) from error
        raise


def run(
    command: Sequence[str | Path],
    timeout: float,
    *,
    cwd: Path | None = None,
    env: Mapping[str, str | None] | None = None,
    stdin: IO[bytes] | None = None,
    may_flood: bool = False,
) -> Finished:
    """Output past the limits is dropped if `may_flood`, and otherwise ends the program."""
    try:
        process = start(command, cwd, env, stdin)
    except OSError as error:
        if error.filename is None:
            raise
        return Finished(127, "", f"cannot start {command[0]}: {error.strerror}")
    with process:
        return collect(process, timeout, may_flood)


def default_jobs() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    cores = len(affinity(0)) if affinity else os.cpu_count() or 1
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    return max(1, min(cores, memory // MEMORY_PER_JOB))


Item = TypeVar("Item")
Result = TypeVar("Result")


def _next_in(ended: queue.SimpleQueue[Future[Result]]) -> Future[Result]:
    """A signal that another thread has caught does not wake this one, which must handle it."""
    while True:
        with contextlib.suppress(queue.Empty):
            return ended.get(timeout=POLL_SECONDS)


def in_parallel(
    work: Callable[[Item], Result], items: Iterable[Item], jobs: int
) -> Iterator[tuple[Item, Result]]:
    """Starts the items in order, and yields each as it ends."""
    pool = ThreadPoolExecutor(jobs)
    try:
        try:
            futures = {pool.submit(work, item): item for item in items}
        except RuntimeError as error:
            raise _shortage("a thread") from error
        ended: queue.SimpleQueue[Future[Result]] = queue.SimpleQueue()
        for future in futures:
            future.add_done_callback(ended.put)
        while futures:
            future = _next_in(ended)
            yield futures.pop(future), future.result()
    except KeyboardInterrupt:
        stopping.set()
        raise
    finally:
        pool.shutdown(cancel_futures=True)
