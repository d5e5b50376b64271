"""Start a worker, hold it to its limits, and end it with everything that it started."""

import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import CancelledError
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil  # type: ignore[import-untyped]

from minimax_edu.lessons import PACKAGE

POLL_SECONDS = 0.1
LONGEST_REPLY = 20_000_000
# A process that gets less of a core than this is asleep or stuck, not just on a busy computer.
LEAST_SHARE = 0.03
ENDLESS, WAITING = "ran past the time limit", "waited past the time limit"
TOO_BIG, DIED = "went past the memory limit", "killed the kernel"


class Halted(Exception):
    """The worker gave no reply. The message says why, in words that follow "it"."""


class Worker:
    def __init__(self, files: dict[str, bytes], megabytes: float, cancel: threading.Event) -> None:
        self.seconds_used = 0.0
        self._megabytes, self._cancel = megabytes, cancel
        self._scratch = tempfile.TemporaryDirectory(prefix="grading-", ignore_cleanup_errors=True)
        folder = Path(self._scratch.name, "work")
        folder.mkdir()
        for name, content in files.items():
            (folder / name).write_bytes(content)
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "minimax_edu.classroom.runner.worker", str(os.getpid())],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=folder,
            env=_environment(self._scratch.name),
            # Otherwise Ctrl+C would reach the worker too, and look like the student's error.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._root = psutil.Process(self._process.pid)
        self._processor_seconds = {self._root: 0.0}
        self._exchange: threading.Thread | None = None

    def ask(self, request: dict[str, Any], seconds: float) -> dict[str, Any]:
        """`seconds` is processor time, so that a busy computer costs the student nothing."""
        replies: list[dict[str, Any]] = []
        self._exchange = threading.Thread(target=self._send, args=(request, replies), daemon=True)
        before, waited, spent = self._measure()[0], 0.0, 0.0
        self._exchange.start()
        try:
            while True:
                start = time.monotonic()
                self._exchange.join(POLL_SECONDS)
                waited += min(time.monotonic() - start, 1)  # the computer may have been asleep
                is_over = not self._exchange.is_alive()
                if not is_over:
                    self._find_descendants()
                total, megabytes = self._measure()
                is_idle = total - before < LEAST_SHARE * waited
                spent = waited if is_idle else total - before
                if self._cancel.is_set():
                    raise CancelledError
                if megabytes > self._megabytes:
                    raise Halted(TOO_BIG)
                if replies:
                    return replies[0]
                if is_over or self._process.poll() is not None:
                    raise Halted(DIED)
                if spent > seconds:
                    raise Halted(WAITING if is_idle else ENDLESS)
        finally:
            self.seconds_used += spent

    def close(self) -> None:
        self._find_descendants()
        if sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
        for process in self._processor_seconds:
            with suppress(psutil.Error):
                process.kill()
        self._process.wait()
        if self._exchange:
            self._exchange.join(5)
        if not (self._exchange and self._exchange.is_alive()):
            for pipe in filter(None, (self._process.stdin, self._process.stdout)):
                with suppress(OSError):
                    pipe.close()
        self._scratch.cleanup()

    def _send(self, request: dict[str, Any], replies: list[dict[str, Any]]) -> None:
        assert self._process.stdin and self._process.stdout
        with suppress(OSError, ValueError):
            self._process.stdin.write(json.dumps(request).encode() + b"\n")
            self._process.stdin.flush()
            replies.append(json.loads(self._process.stdout.readline(LONGEST_REPLY)))

    def _find_descendants(self) -> None:
        with suppress(psutil.Error):
            for process in self._root.children(recursive=True):
                self._processor_seconds.setdefault(process, 0.0)

    def _measure(self) -> tuple[float, float]:
        """Seconds and megabytes, children included: on Windows, a launcher starts the worker."""
        memory = 0
        for process in self._processor_seconds:
            with suppress(psutil.Error):
                self._processor_seconds[process] = sum(process.cpu_times()[:2])
                memory += process.memory_info().rss
        return sum(self._processor_seconds.values()), memory / 2**20


def _environment(scratch: str) -> dict[str, str]:
    # Keep the order of sys.path, so that no installed package hides a standard module.
    path = [os.path.abspath(folder) for folder in sys.path]
    if not sys.flags.safe_path and Path(path[0]) != PACKAGE.parent:
        del path[0]  # the folder that the command was started in
    return {
        **os.environ,
        "PYTHONPATH": os.pathsep.join(path),
        "PYTHONHASHSEED": "0",
        "PYTHONOPTIMIZE": "",  # it would switch off every assert
        "PYTHONWARNINGS": "",
        "PYTHONBREAKPOINT": "0",
        "PYTHONUTF8": "1",
        "NBGRADER_EXECUTION": "autograde",
        "MPLBACKEND": "agg",
        **dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1"),
        **dict.fromkeys(("IPYTHONDIR", "TMPDIR", "TEMP", "TMP"), scratch),
    }
