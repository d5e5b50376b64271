"""Look for a failure's cause outside the answer: change one thing there, and try the case again."""

import dis
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import CodeType, FunctionType, ModuleType
from typing import Any

from minimax_edu.exercises.judges.attempts import Advice
from minimax_edu.tracing.guard import NOT_THE_LEARNERS

Names = dict[str, Any]


def faulty_helper(
    answer: Any, is_right: Callable[[], bool], mended: Callable[[str, Any], Any]
) -> Advice | None:
    """`mended(name, function)` gives the solution if the function is a wrong answer, or None."""
    for names, name in _globals_used(answer):
        helper = names[name]
        if helper is not answer and _is_own(helper) and (solution := mended(name, helper)):
            with _replaced(names, name, solution):
                if is_right():
                    return Advice(
                        f"This function uses your `{name}`, which is not right yet. With a correct "
                        f"`{name}`, it gets the case below right.",
                        f"go back to `{name}`, and make its check pass first.",
                    )
    return None


def left_over(answer: Any, is_right: Callable[[], bool]) -> Advice | None:
    """A variable that the answer fills, and that must be empty for the answer to be right."""
    for names, name in _globals_used(answer):
        if type(names[name]) in (list, dict, set, int):
            with _replaced(names, name, type(names[name])()):
                if is_right() and names[name]:
                    return _lives_on(name, "outside your function")
    defaults = answer.__defaults__ or () if _is_own(answer) else ()
    for back, default in enumerate(reversed(defaults), start=1):
        if type(default) in (list, dict, set):
            fresh = [type(each)() if each is default else each for each in defaults]
            answer.__defaults__ = tuple(fresh)
            try:
                if is_right() and fresh[-back]:
                    name = answer.__code__.co_varnames[answer.__code__.co_argcount - back]
                    return _lives_on(name, "on the def line")
            finally:
                answer.__defaults__ = defaults
    return None


def stray_variables(answer: Any) -> list[str]:
    """A note on each variable of an earlier cell, which can hide a misspelt name."""
    names = answer.__globals__ if _is_own(answer) else {}
    return [
        f"Note: `{name}` in your function is a variable from outside it. Is that what you meant?"
        for name in dict.fromkeys(_names_in(answer.__code__) if names else ())
        if name in names and name.islower()
        if not (callable(names[name]) or isinstance(names[name], ModuleType | float))
    ]


def _lives_on(name: str, where: str) -> Advice:
    return Advice(
        f"`{name}` is made only once, {where}, so it keeps what earlier calls put in it. The "
        "check calls your function many times, and the result below comes from those calls too.",
        f"make `{name}` inside the function, so that each call has its own. A call gives its "
        "result to its caller with return.",
    )


def _globals_used(answer: Any) -> Iterator[tuple[Names, str]]:
    """The outside names in the answer, and in the learner's functions that it uses."""
    functions = [answer] * _is_own(answer)
    for function in functions:
        names = function.__globals__
        for name in dict.fromkeys(_names_in(function.__code__)):
            if name in names:
                yield names, name
                if _is_own(names[name]) and names[name] not in functions:
                    functions.append(names[name])


def _names_in(code: CodeType) -> Iterator[str]:
    yield from (step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL")
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names_in(inner)


def _is_own(thing: Any) -> bool:
    is_function = isinstance(thing, FunctionType)
    return is_function and not thing.__code__.co_filename.startswith(NOT_THE_LEARNERS)


@contextmanager
def _replaced(names: Names, name: str, value: Any) -> Iterator[None]:
    original, names[name] = names[name], value
    try:
        yield
    finally:
        names[name] = original
