"""What a function can reach without being given it: its constants, its tables, a global board."""

import dis
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import pairwise
from types import CellType, CodeType, FunctionType, MethodType, ModuleType
from typing import Any

from minimax_edu.exercises.forms.boards import cells_of, is_array, keys_of
from minimax_edu.tracing.guard import NOT_THE_LEARNERS

LARGEST_TO_LOOK_INTO = 30
LONGEST_WORD = 8
MISSING = object()


class Surroundings:
    """Saves everything that the function can reach, as it is now.

    A board in the wrong form, or for the wrong side, can leave false values in a bot's table.
    The bot would then lose through no fault of its own, so `restore` undoes such changes.
    """

    def __init__(self, function: Any) -> None:
        self.words: list[str] = []
        self.boards: list[Any] = []
        self.uses_numpy = False
        self._undo: list[Callable[[], object]] = []
        self._undo_boards: list[Callable[[], object]] = []
        self._modules: list[ModuleType] = []
        self._names: set[str] = set()
        seen: dict[int, Any] = {}
        waiting: list[Any] = [function]
        while waiting:
            thing = waiting.pop(0)
            if id(thing) not in seen:
                seen[id(thing)] = thing
                waiting += self._look_into(thing)
            if not waiting:  # from a module, take only the names that the code has used so far
                waiting = [each for each in self._in_modules() if id(each) not in seen]

    def restore(self) -> None:
        for undo in self._undo:
            undo()

    def restore_boards(self) -> None:
        for undo in self._undo_boards:
            undo()

    def _look_into(self, thing: Any) -> list[Any]:
        maker = thing.__name__ if isinstance(thing, ModuleType) else type(thing).__module__
        self.uses_numpy |= maker.startswith("numpy")
        if isinstance(thing, str):
            if len(thing) <= LONGEST_WORD and thing not in self.words:
                self.words.append(thing)
            return list(thing) if set(thing.lower()) <= set("xo -_.") and len(thing) > 1 else []
        if isinstance(thing, list | dict | set | tuple | frozenset) or is_array(thing):
            return self._look_into_container(thing)
        if isinstance(thing, FunctionType):
            return self._look_into_function(thing)
        if isinstance(thing, MethodType):
            return [thing.__func__, thing.__self__]
        if isinstance(thing, partial):
            return [thing.func, thing.args, thing.keywords]
        if isinstance(thing, CellType):
            with suppress(ValueError):  # it has no value yet
                self._undo.append(partial(setattr, thing, "cell_contents", thing.cell_contents))
                return [thing.cell_contents]
        if isinstance(thing, ModuleType):
            self._modules += [thing] * _is_the_learners(thing)
            return []
        if isinstance(thing, type):
            return self._look_into_class(thing)
        if hasattr(thing, "cache_clear"):
            self._undo.append(partial(_forget_if_grown, thing, thing.cache_info().currsize))
        if hasattr(thing, "__wrapped__"):
            return [thing.__wrapped__]
        is_own = hasattr(thing, "__dict__") and is_own_class(type(thing))
        return [vars(thing), type(thing)] if is_own else []

    def _look_into_container(self, thing: Any) -> list[Any]:
        if isinstance(thing, list | dict | set) or (is_array(thing) and thing.shape):
            self._undo.append(partial(_refill, thing, thing.copy()))
            if keys_of(thing) and all(map(_could_be_a_cell, cells_of(thing))):
                self.boards.append(thing)
                self._undo_boards.append(self._undo[-1])
        if is_array(thing) or len(thing) > LARGEST_TO_LOOK_INTO:
            return []
        return list(thing.values() if isinstance(thing, dict) else thing)

    def _look_into_function(self, function: FunctionType) -> list[Any]:
        if function.__code__.co_filename.startswith(NOT_THE_LEARNERS):
            return [getattr(function, "__wrapped__", None)]
        found: list[Any] = [vars(function), function.__defaults__, function.__kwdefaults__]
        found += function.__closure__ or ()
        for step, following in _instructions(function.__code__):
            if step.opcode in dis.hasconst and following.argval != "join":
                found.append(step.argval)
            elif step.opname in ("LOAD_GLOBAL", "STORE_GLOBAL"):
                found.append(value := function.__globals__.get(step.argval, MISSING))
                if step.opname == "STORE_GLOBAL":
                    self._undo.append(partial(_rebind, function.__globals__, step.argval, value))
            elif step.opcode in dis.hasname:
                self._names.add(step.argval)
        return found

    def _look_into_class(self, kind: type) -> list[Any]:
        if not is_own_class(kind):
            return []
        members = {name: each for name, each in vars(kind).items() if not name.startswith("__")}
        for name, member in members.items():
            if member is None or type(member) in (bool, int, dict, list):
                self._undo.append(partial(setattr, kind, name, member))
        methods = [vars(kind).get(name) for name in ("__init__", "__call__")]
        return [*members.values(), *methods, *kind.__bases__]

    def _in_modules(self) -> list[Any]:
        return [vars(module).get(name) for module in self._modules for name in sorted(self._names)]


def is_own_class(kind: type) -> bool:
    methods = [getattr(each, "__func__", each) for each in vars(kind).values()]
    files = [each.__code__.co_filename for each in methods if isinstance(each, FunctionType)]
    return kind.__module__ == "__main__" or any(
        not file.startswith((*NOT_THE_LEARNERS, "<string>")) for file in files
    )


def _instructions(code: CodeType) -> Iterator[tuple[dis.Instruction, dis.Instruction]]:
    steps = list(dis.get_instructions(code))
    yield from pairwise([*steps, steps[-1]])
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _instructions(inner)


def _is_the_learners(module: ModuleType) -> bool:
    return not (vars(module).get("__file__") or "<frozen").startswith(NOT_THE_LEARNERS)


def _could_be_a_cell(cell: Any) -> bool:
    return cell is None or isinstance(cell, str | int | float)


def _refill(container: Any, saved: Any) -> None:
    if isinstance(container, dict | set):
        container.clear()
        container.update(saved)
    elif not is_array(container) or container.flags.writeable:
        container[:] = saved


def _rebind(namespace: dict[str, Any], name: str, value: Any) -> None:
    if value is MISSING:
        namespace.pop(name, None)
    else:
        namespace[name] = value


def _forget_if_grown(cached: Any, size: int) -> None:
    if cached.cache_info().currsize != size:
        cached.cache_clear()
