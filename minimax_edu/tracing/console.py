"""Keep what one call prints, and refuse its `input()`, while other code carries on as usual."""

import builtins
import io
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from contextvars import ContextVar
from threading import Lock
from typing import Any, TextIO, cast

PRINT_LIMIT = 5_000

_page: ContextVar[io.StringIO | None] = ContextVar("page", default=None)
# Guarded calls can overlap, as when a widget is clicked while a cell runs. So the first one in
# diverts the console, and the last one out puts it back.
_open_pages: set[io.StringIO] = set()
_diversion = ExitStack()
_lock = Lock()


class _FirstPage(io.StringIO):
    def write(self, text: str) -> int:
        room = PRINT_LIMIT - self.tell()
        if room >= 0:
            super().write(text if len(text) <= room else text[:room] + "\n[printing cut short]\n")
        return len(text)


class _Switch:
    """Stands for the current call's page if it has one, and otherwise for the real stream."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        return getattr(_page.get() or self._stream, name)


def _divert() -> None:
    real_input = builtins.input

    def guarded_input(prompt: object = "") -> str:
        if _page.get():
            raise RuntimeError("input() cannot be answered here; use the function's arguments")
        return real_input(prompt)

    _diversion.enter_context(redirect_stdout(cast(TextIO, _Switch(sys.stdout))))
    _diversion.enter_context(redirect_stderr(cast(TextIO, _Switch(sys.stderr))))
    _diversion.callback(setattr, builtins, "input", real_input)
    builtins.input = guarded_input
    # Python reports "Exception ignored in generator" if the guard stops code while one is closing.
    # The hook that does nothing is a built-in, because the guard could stop a Python function too.
    _diversion.callback(setattr, sys, "unraisablehook", sys.unraisablehook)
    sys.unraisablehook = id


@contextmanager
def own_console() -> Iterator[io.StringIO]:
    """For the current context, and for any copy that is made of it meanwhile."""
    page = _FirstPage()
    with _lock:
        if not _open_pages:
            _divert()
        _open_pages.add(page)
    token = _page.set(page)
    try:
        yield page
    finally:
        _page.reset(token)
        with _lock:
            _open_pages.remove(page)
            if not _open_pages:
                _diversion.close()
