"""Boards that a program keeps inside an object of its own class."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

from minimax_edu.exercises.forms.boards import Form, cells_of, forms_like, keys_of
from minimax_edu.exercises.forms.surroundings import Surroundings, is_own_class
from minimax_edu.tracing.guard import run_guarded

MAKES_A_MOVE = r"((make|do|apply|play|with)_?)?move|(mark|place|put|set|insert)\w*|play|push|result"
# The ways to hand a method one cell, given its number from 0 to 8.
CELL_ARGUMENTS: list[Callable[[int], tuple[Any, ...]]] = [
    lambda cell: (cell,),
    lambda cell: (cell + 1,),
    lambda cell: divmod(cell, 3),
    lambda cell: (divmod(cell, 3),),
]


@dataclass(frozen=True)
class Holder:
    """`new_game` is an object of the program's class, with an empty board in `attribute`."""

    new_game: Any
    attribute: str
    first: str

    def __str__(self) -> str:
        return f"a `{type(self.new_game).__name__}` with `{self.attribute}` set to"

    def __call__(self, form: Form, state: str, board: Any) -> Any:
        """A game in this state. Its own method makes the moves, since it may also track turns."""
        wanted = form.cells(state)
        games = self._replays(form, state)
        game = next((each for each in games if self._cells(each) == wanted), None)
        game = deepcopy(self.new_game) if game is None else game
        vars(game)[self.attribute] = board
        return game

    def _cells(self, game: Any) -> list[Any]:
        return cells_of(getattr(game, self.attribute))

    def _replays(self, form: Form, state: str) -> Iterator[Any]:
        kind, signs = type(self.new_game), form.cells(state)
        methods = [name for name in dir(kind) if re.fullmatch(MAKES_A_MOVE, name.lower())]
        taken = [cell for cell in range(9) if state[cell] != "."]
        taken.sort(key=lambda cell: (state[:cell].count(state[cell]), state[cell] != self.first))
        for name, spell, takes_a_mark in product(methods, CELL_ARGUMENTS, (True, False)):
            with suppress(Exception):  # the usual result of the wrong arguments
                game = deepcopy(self.new_game)
                for cell in taken:
                    after = getattr(game, name)(*spell(cell), *[signs[cell]] * takes_a_mark)
                    game = after if isinstance(after, kind) else game
                yield game


def holder_of(thing: Any, first: str) -> Holder | None:
    parts = vars(thing) if is_own_class(type(thing)) and hasattr(thing, "__dict__") else {}
    boards = (name for name, part in parts.items() if keys_of(part) and _is_empty(part))
    return next((Holder(thing, name, first) for name in boards), None)


def _is_empty(board: Any) -> bool:
    cells = [str(cell) for cell in cells_of(board)]
    return len(set(cells)) == 1 or "".join(cells) in "0123456789"


def held_forms(holder: Holder, own: Surroundings) -> list[Form]:
    empty = getattr(holder.new_game, holder.attribute)
    words = own.words + Surroundings(holder.new_game).words
    return [replace(form, holder=holder) for form in forms_like(empty, words, [])]


def holder_with(attribute: str, function: Any, first: str, seconds: float) -> Holder | None:
    """Look beside the function for a class that has this attribute, and start a game with it."""
    names = getattr(getattr(function, "func", function), "__globals__", {})
    for kind in list(names.values()):
        if isinstance(kind, type) and is_own_class(kind):
            set_up = getattr(vars(kind).get("__init__"), "__code__", None)
            has_it = hasattr(kind, attribute) or (set_up and attribute in set_up.co_names)
            if has_it and (holder := holder_of(run_guarded(kind, seconds).value, first)):
                return holder
    return None
