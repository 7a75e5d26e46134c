"""Runs a command of ./do in a fork of a process that has already imported it.

The imports take longer than most of the commands that the tests give. Each call still has a new
process, with its own folder, environment and exit status.
"""

import atexit
import collections
import gc
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile

from hashcycles.cli.dispatch import COMMANDS
from hashcycles.cli.main import main


def read_at_start(env):
    """What decides which Python ./do finds, and how that starts."""
    names = (name for name in env if name.startswith(("PYTHON", "LD_", "LC_", "LANG")))
    return shutil.which("python3", path=env["PATH"]), {name: env[name] for name in names}


_ENV = {**os.environ, "PATH": os.path.dirname(sys.executable)}
_idle = collections.defaultdict(collections.deque)


def can_run(words, env):
    return bool(words) and words[0] in COMMANDS and read_at_start(env) == read_at_start(_ENV)


def _start(root, command):
    folders = [str(root / "scripts"), os.path.dirname(__file__)]
    script = f"import sys; sys.path[:1] = {folders}; from warm_driver import serve; serve()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    server = subprocess.Popen([sys.executable, "-c", script, command], env=_ENV, **pipes)
    atexit.register(server.communicate)
    return server


def run(root, words, folder, env, seconds):
    """Two servers take turns, so that a call does not order its sets as the one before did."""
    idle = _idle[root, words[0]]
    server = idle.popleft() if len(idle) > 1 else _start(root, words[0])
    with tempfile.NamedTemporaryFile("r") as out, tempfile.NamedTemporaryFile("r") as err:
        request = words, folder, {**env, "PWD": folder}, seconds, out.name, err.name
        print(json.dumps(request, default=os.fspath), file=server.stdin, flush=True)
        status = int(server.stdout.readline())
        idle.append(server)
        return subprocess.CompletedProcess(words, status, out.read(), err.read())


def _become(words, folder, env, seconds, *outputs):
    for number, path in enumerate([os.devnull, *outputs]):
        os.dup2(opened := os.open(path, os.O_RDWR | os.O_APPEND), number)
        os.close(opened)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(env)
    signal.alarm(seconds)
    sys.exit(main(words))


def serve():
    for function in COMMANDS[sys.argv[1]][:2]:
        function.load()
    gc.freeze()  # Or each fork would copy all that we hold.
    for line in sys.stdin:
        if not (call := os.fork()):
            _become(*json.loads(line))
        print(os.waitstatus_to_exitcode(os.waitpid(call, 0)[1]), flush=True)
