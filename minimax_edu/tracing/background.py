"""A guarded call that leaves the kernel free, and can be called off."""

import asyncio
import signal
import sys
from collections.abc import Callable
from functools import partial
from threading import Event, Thread
from typing import Any

from minimax_edu.tracing.guard import HAS_THREADS, Outcome, run_guarded

SECONDS_BETWEEN_PAUSES = 0.05


class BackgroundCall:
    """`run_guarded(function, seconds)`, begun by `start` or else by asking for its `outcome`."""

    def __init__(self, function: Callable[[], Any], seconds: float) -> None:
        self._is_started, self._cancelled, self._ended = False, Event(), Event()
        self._function = function
        self._run = partial(run_guarded, seconds=seconds, is_cancelled=self._cancelled.is_set)

    def start(self, when_ended: Callable[[], None]) -> bool:
        """Returns whether the call is still under way."""

        def run() -> None:
            try:
                self._outcome = self._run(partial(_with_pauses, self._function, self._cancelled))
            except Exception as error:  # such as no room for another thread
                self._outcome = Outcome(error=error)
            self._ended.set()
            if not self._cancelled.is_set():
                when_ended()

        if not self._is_started:
            if HAS_THREADS:
                Thread(target=run, daemon=True).start()
            else:
                asyncio.get_running_loop().call_soon(run)
            self._is_started = True
        return not self._ended.is_set()

    def outcome(self) -> Outcome:
        if not self._is_started:
            return self._run(self._function)
        self._ended.wait()
        return self._outcome

    def cancel(self) -> None:
        """Wait until it has stopped, or the next call to a player could overlap with this one."""
        self._cancelled.set()
        if self._is_started and HAS_THREADS:  # a paused call stops as soon as it goes on
            self._ended.wait()


def _with_pauses(function: Callable[[], Any], cancelled: Event) -> Any:
    """A browser has no threads, so there the call pauses often, to let clicks and cells in."""
    if sys.platform == "emscripten":
        from pyodide.ffi import can_run_sync, run_sync

        def plan_a_pause() -> None:
            signal.signal(signal.SIGVTALRM, pause)
            signal.setitimer(signal.ITIMER_VIRTUAL, SECONDS_BETWEEN_PAUSES)

        def pause(*_: object) -> None:
            # Other guarded calls may use the alarm meanwhile, so this call's is put aside.
            left, every = signal.setitimer(signal.ITIMER_REAL, 0)
            ring = signal.getsignal(signal.SIGALRM)
            try:
                run_sync(asyncio.sleep(0.001))
            finally:
                signal.signal(signal.SIGALRM, ring)
                if not cancelled.is_set():
                    plan_a_pause()
                signal.setitimer(signal.ITIMER_REAL, 1e-6 if cancelled.is_set() else left, every)

        try:
            if can_run_sync():  # some browsers cannot pause Python
                plan_a_pause()
            return function()
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    return function()
