"""Run a learner's code so that no crash, endless loop or flood of printing harms the kernel."""

import ast
import ctypes
import linecache
import re
import signal
import sys
import sysconfig
import threading
import time
import traceback
from collections.abc import Callable
from contextvars import copy_context
from dataclasses import dataclass
from functools import partial
from itertools import takewhile
from pathlib import Path
from types import FrameType
from typing import Any
from weakref import WeakSet

from minimax_edu.tracing.console import own_console

WORKER = "guarded call"
HAS_THREADS = sys.platform != "emscripten"
NOT_THE_LEARNERS = (
    str(Path(__file__).parent.parent / "_")[:-1],
    str(Path(traceback.__file__).parent),  # the standard library, which a browser keeps in a zip
    sysconfig.get_path("purelib"),
    "<frozen",
)
# The learner has never seen these classes, which an error may name.
PLAIN_NAMES = {r"\b(Subtree|NimState)\b": "state", r"\b(Recorder|LeafLog)\b": "game"}

_out_of_time: WeakSet[threading.Thread] = WeakSet()


class RunningTime:
    """A clock that stands still while the process is paused, as when a laptop's lid is closed."""

    LONGEST_IDLE_GAP = 0.5

    def __init__(self) -> None:
        self._last = time.monotonic(), time.process_time(), 0.0

    def __call__(self) -> float:
        (wall, work, total), now = self._last, (time.monotonic(), time.process_time())
        total += min(now[0] - wall, now[1] - work + self.LONGEST_IDLE_GAP)
        self._last = (*now, total)
        return total


class Deadline:
    """A moment some seconds from now. Every time limit on a learner's code is one of these."""

    _clock: Callable[[], float] = RunningTime()

    @classmethod
    def use_clock(cls, clock: Callable[[], float]) -> None:
        cls._clock = clock

    def __init__(self, seconds: float) -> None:
        self._end = Deadline._clock() + seconds

    def has_passed(self) -> bool:
        return Deadline._clock() >= self._end


class Stopped(BaseException):
    """Raised inside code that has run out of time.

    A bare `except:` in a loop would swallow it. So when one is made, and again when one is
    thrown away, the learner's next line is set to raise another.
    """

    def __init__(self) -> None:
        thread = threading.current_thread()
        self._thread = thread if thread in _out_of_time else None
        self._stop_at_next_line()

    def __del__(self) -> None:
        self._stop_at_next_line()

    def _stop_at_next_line(self) -> None:
        thread = getattr(self, "_thread", None)
        if thread and thread.ident == threading.get_ident() and thread in _out_of_time:
            stack = (frame for frame, _ in traceback.walk_stack(sys._getframe()))
            for frame in takewhile(lambda frame: frame.f_code is not _end.__code__, stack):
                if not frame.f_code.co_filename.startswith(NOT_THE_LEARNERS):
                    frame.f_trace = _stop_again
            sys.settrace(lambda *_: None)


def _stop_again(frame: FrameType, event: str, argument: object) -> Any:
    # A generator's frame may outlive the call that was stopped, and be closed during another.
    if event == "line" and threading.current_thread() in _out_of_time:
        raise Stopped
    return _stop_again


@dataclass
class Outcome:
    """How a guarded call ended."""

    value: Any = None
    error: BaseException | None = None
    printed: str = ""

    @property
    def endless(self) -> bool:
        return isinstance(self.error, Stopped | RecursionError)

    @property
    def own_lines(self) -> list[traceback.FrameSummary]:
        frames = traceback.extract_tb(self.error.__traceback__) if self.error else []
        return [frame for frame in frames if not frame.filename.startswith(NOT_THE_LEARNERS)]

    @property
    def failure(self) -> str:
        """What went wrong, with the learner's own line and none of ours."""
        if self.error is None:
            return ""
        if isinstance(self.error, Stopped):
            what = "It was still running when its time ran out"
        elif isinstance(self.error, RecursionError):
            what = "It kept calling itself until Python gave up (RecursionError)"
        else:
            what = "It raised " + traceback.format_exception_only(self.error)[-1].strip()[:300]
            for ours, plain in PLAIN_NAMES.items():
                what = re.sub(ours, plain, what)
        return "\nat ".join([what, *self.places[:1]])

    @property
    def places(self) -> list[str]:
        """The line that failed, then the line in each other function that was waiting for it."""
        own = self.own_lines
        if isinstance(self.error, RecursionError):  # the innermost is only where the room ran out
            own = own[: len(own) // 2 + 1]
        elif isinstance(self.error, Stopped):  # a loop may be stopped in a function that it calls
            loops = [at for at, frame in enumerate(own) if _is_in_a_while(frame)]
            own = own[: loops[-1] + 1] if loops else own
        places: dict[str, str] = {}
        name = ""
        for frame in own:
            # A comprehension belongs to the function around it.
            name = name if name and re.match(r"<(genexpr|\w+comp)>", frame.name) else frame.name
            places.pop(name, None)
            code = f":\n    {frame.line}" if frame.line else ""
            places[name] = f"line {frame.lineno}, in {name}{code}"
        return list(reversed(places.values()))


def _is_in_a_while(frame: traceback.FrameSummary) -> bool:
    try:
        nodes = ast.walk(ast.parse("".join(linecache.getlines(frame.filename))))
    except SyntaxError:  # a cell with an IPython command
        return False
    loops = (node for node in nodes if isinstance(node, ast.While))
    return any(frame.lineno in range(loop.lineno, (loop.end_lineno or 0) + 1) for loop in loops)


def _end(function: Callable[[], Any], endings: list[Outcome]) -> None:
    try:
        endings.append(Outcome(value=function()))
    except BaseException as error:
        endings.append(Outcome(error=error))


def _stop(worker: threading.Thread) -> None:
    # Windows has no alarm signal, and sys.settrace misses `while True: pass` on Python 3.11.
    def keep_stopping() -> None:
        while worker.is_alive() and worker.ident:
            ctypes.pythonapi.PyThreadState_SetAsyncExc(
                ctypes.c_ulong(worker.ident), ctypes.py_object(Stopped)
            )
            worker.join(0.02)

    _out_of_time.add(worker)
    # On a busy machine, or during a sleep, that can take longer than the caller should wait.
    stopper = threading.Thread(target=keep_stopping, daemon=True)
    stopper.start()
    stopper.join(0.5)


def _run_on_a_thread(
    work: Callable[[], None], seconds: float, is_cancelled: Callable[[], bool]
) -> str:
    """There even a sleeping function can be left behind, and so can its hooks."""
    ended = threading.Event()

    def work_to_the_end() -> None:
        try:
            work()
            ended.set()
        except Stopped:  # it arrived just as the function ended
            pass

    deadline = Deadline(seconds)
    with own_console() as page:
        in_context = partial(copy_context().run, work_to_the_end)
        worker = threading.Thread(target=in_context, name=WORKER, daemon=True)
        try:
            worker.start()
            # Short waits, because Windows delivers an interrupt only between them.
            while not ended.wait(0.05) and not deadline.has_passed() and not is_cancelled():
                pass
        finally:
            if not ended.is_set():
                _stop(worker)
    return page.getvalue()


def _run_with_an_alarm(work: Callable[[], None], seconds: float) -> str:
    """For a browser, which has no threads. Its kernel's start-up provides the timer."""
    thread, is_working = threading.current_thread(), False

    def ring(*_: object) -> None:
        if is_working:
            _out_of_time.add(thread)
            raise Stopped

    # One guarded call may be inside another, whose timer and hooks are then put aside.
    outer_seconds, started = signal.setitimer(signal.ITIMER_REAL, 0)[0], time.monotonic()
    outer_ring = signal.signal(signal.SIGALRM, ring)
    outer_trace, outer_profile = sys.gettrace(), sys.getprofile()
    sys.settrace(None)
    sys.setprofile(None)
    with own_console() as page:
        signal.setitimer(signal.ITIMER_REAL, min(seconds, outer_seconds or seconds), 0.02)
        try:
            is_working = True
            work()
        except Stopped:  # it arrived just as the function ended
            pass
        finally:
            is_working = False
            sys.settrace(None)
            _out_of_time.discard(thread)
    signal.setitimer(signal.ITIMER_REAL, 0)
    signal.signal(signal.SIGALRM, outer_ring)
    sys.setprofile(outer_profile)
    sys.settrace(outer_trace)
    if outer_seconds:
        left = outer_seconds - (time.monotonic() - started)
        signal.setitimer(signal.ITIMER_REAL, max(left, 1e-6), 0.02)
    return page.getvalue()


def run_guarded(
    function: Callable[[], Any], seconds: float, is_cancelled: Callable[[], bool] = lambda: False
) -> Outcome:
    """Call `function()` for at most `seconds`, keeping what it returns, raises and prints."""
    endings: list[Outcome] = []
    run = (
        partial(_run_on_a_thread, is_cancelled=is_cancelled) if HAS_THREADS else _run_with_an_alarm
    )
    printed = run(lambda: _end(function, endings), seconds)
    outcome = endings[0] if endings else Outcome(error=Stopped())
    outcome.printed = printed
    return outcome
