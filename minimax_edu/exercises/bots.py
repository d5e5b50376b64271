"""Make anyone's tic-tac-toe bot into a player."""

import inspect
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from textwrap import indent
from typing import Any

from minimax_edu.exercises.forms.answers import USUAL_READING, WRITTEN, AnswerForm, read_moves
from minimax_edu.exercises.forms.answers import cells_in as cells_in
from minimax_edu.exercises.forms.boards import USUAL_FORM, Form, forms_like, keys_of, likely_forms
from minimax_edu.exercises.forms.objects import held_forms, holder_of, holder_with
from minimax_edu.exercises.forms.surroundings import Surroundings
from minimax_edu.exercises.forms.trials import FormFinder, puzzles
from minimax_edu.exercises.judges.functions import accepts
from minimax_edu.game import MAX
from minimax_edu.games.tictactoe import Board, TicTacToe
from minimax_edu.tracing.guard import run_guarded
from minimax_edu.values import brief

Call = tuple[Callable[..., Any], tuple[Any, ...]]
WHAT_A_BOT_TAKES = (
    "A bot takes either (board) or (game, state). If yours needs something else, such as its "
    'mark, wrap it: audit(lambda board: my_bot(board, "X")).'
)
NEEDS_AN_OBJECT = (
    "Your bot seems to take an object of your own class, and the audit could not make one. So "
    "this says nothing about how well it plays. Add example=... with a new game, such as "
    "example=Board(), or wrap your bot in a lambda that builds the object from a list."
)
NO_FORM_WORKS = "On every kind of board it gave too few legal moves, so this one is a guess. "
HOW_TO_NAME_A_FORM = (
    "If your program writes that board in another way, add example=... with your way of writing it."
)


@dataclass(frozen=True, repr=False)
class NoMove:
    """Wraps an illegal answer, so that a 0 from a bot that counts from 1 is not read as cell 0."""

    answer: Any
    # Where a bot moves by writing on its board, what it did there.
    deed: str = ""

    def __repr__(self) -> str:
        return brief(self.answer)


@dataclass(frozen=True)
class BoardBot:
    """`function(board)`, or `function()` with its own board. `doubt` warns of an unsure form."""

    function: Callable[..., Any]
    form: Form = USUAL_FORM
    reading: AnswerForm = USUAL_READING
    doubt: str = ""

    def __call__(self, game: TicTacToe, state: Board) -> int | NoMove:
        mark = self.form.x if game.to_move(state) == MAX else self.form.o
        answer, board = self.run(state)
        cell = read_moves(answer, board, self.form, state, [mark]).get(self.reading)
        if cell is not None and state[cell] == ".":
            return cell
        deed = f"Your bot must add one {mark!r}, in an empty cell. It left this board:\n    {board}"
        return NoMove(answer, deed if self.reading == WRITTEN else "")

    def call(self, game: TicTacToe, state: Board) -> Call:
        return self.function, self._arguments(state, self.form.set_up(state))

    def run(self, state: Board) -> tuple[Any, Any]:
        """The bot's answer, and the board after the call."""
        board = self.form.set_up(state)
        try:
            with _harmless_exit(self.function):
                answer = self.function(*self._arguments(state, board))
        except SystemExit:  # some programs write their last move, print the result and exit
            if WRITTEN not in read_moves(None, board, self.form, state):
                raise
            answer = None
        return answer, board

    @cached_property
    def needs_nothing(self) -> bool:
        return accepts(self.function, ())

    def _arguments(self, state: Board, board: Any) -> tuple[Any, ...]:
        if self.form.holder:
            return (self.form.holder(self.form, state, board),)
        return () if self.needs_nothing and board is self.form.home else (board,)

    @property
    def is_usual(self) -> bool:
        is_same = self.form.show("XO.......") == USUAL_FORM.show("XO.......")
        is_bare = self.form.home is None and self.form.holder is None
        return is_same and is_bare and self.reading == USUAL_READING

    def describe_call(self, state: Board) -> str:
        return f"It was given this board:\n    {self.form.show(state)}"

    def describe_form(self) -> list[str]:
        given = "was given" if self.form.home is None else "had its own board set to"
        given += f" {self.form.holder}" * bool(self.form.holder)
        lines = [
            f"How your bot was read: for X in the first cell and O in the second, it {given}",
            f"    {self.form.show('XO.......')}",
            f"Its move was taken from {str(self.reading).replace('answer,', 'its answer,')}.",
        ]
        if self.reading.kind != USUAL_READING.kind:
            lines[-1] += " The games here number the cells from 0 to 8, along the rows."
        return ["\n".join([*lines, f"{self.doubt}{HOW_TO_NAME_A_FORM}"])]

    def how_to_move(self, state: Board) -> str:
        if self.reading.kind == WRITTEN.kind:
            return "Put your own mark in one empty cell, and leave the other cells as they were."
        return f"Return an empty cell. It is read as {self.reading.kind}, counted along the rows."


@dataclass(frozen=True)
class PlayerBot:
    """`function(game, state)`, as in the lessons. It may return a move or a decision."""

    function: Callable[..., Any]

    def __call__(self, game: TicTacToe, state: Board) -> Any:
        answer = self.function(game, state)
        return getattr(answer, "move", answer)

    def call(self, game: TicTacToe, state: Board) -> Call:
        return self.function, (game, state)

    def describe_call(self, state: Board) -> str:
        return f"It was given the game and this state:\n{indent(str(state), '    ')}"

    def describe_form(self) -> list[str]:
        return []

    def how_to_move(self, state: Board) -> str:
        cells = [cell for cell in range(9) if state[cell] == "."]
        return (
            "Return the number of an empty cell, from 0 to 8, counted along the rows. An empty "
            f'cell holds ".", a dot. Here they are {cells}.'
        )


Bot = BoardBot | PlayerBot


def read_bot(
    function: Callable[..., Any], plays: str, first: str, example: Any = None, seconds: float = 2
) -> Bot:
    """Know `player(game, state)` by its parameters. For other bots, find the form by trial."""
    needs_two = accepts(function, ("game", "state")) and not accepts(function, ("board",))
    if needs_two or _parameters(function)[:2] == ["game", "state"]:
        if example is not None:
            raise ValueError(f"example is for a bot that takes only a board. {WHAT_A_BOT_TAKES}")
        return PlayerBot(function)
    own = Surroundings(function)
    if holder := holder_of(example, first):
        batches: Iterable[list[Form]] = [held_forms(holder, own)]
    elif example is not None:
        batches = [forms_like(example, own.words, own.boards)]
    else:
        batches = likely_forms(own.words, own.boards)

    def ask(form: Form, state: Board) -> dict[AnswerForm, int]:
        return read_moves(*BoardBot(function, form).run(state), form, state)

    trial = FormFinder(ask, own, plays, first, seconds).find(batches)
    if not trial.works and example is None:
        state = next(iter(puzzles(plays, first)))
        wanted = attribute_wanted(run_guarded(partial(ask, USUAL_FORM, state), seconds).error)
        own.restore()
        if wanted and (holder := holder_with(wanted, function, first, seconds)):
            return read_bot(function, plays, first, holder.new_game, seconds)
    if not trial.works:
        form = trial.form if example is not None or trial.lines_run > 20 else USUAL_FORM
        is_one_number = trial.reading.place == "answer" and trial.reading.kind.startswith("a cell")
        reading = USUAL_READING if is_one_number else trial.reading
        if not trial.legal:  # it may write its move, and have had no luck in the few trials
            written = (WRITTEN in ask(form, state) for state in puzzles(plays, first))
            reading = WRITTEN if run_guarded(partial(any, written), seconds).value else reading
            own.restore()
        return BoardBot(function, form, reading, NO_FORM_WORKS)
    doubt = "" if trial.twins_told_apart else "Its moves do not seem to depend on the marks. "
    return BoardBot(function, trial.form, trial.reading, doubt)


def attribute_wanted(error: BaseException | None) -> str | None:
    """The attribute that a bot missed on a plain board, if no dict, string or list has it."""
    is_of_a_board = isinstance(error, AttributeError) and bool(keys_of(error.obj))
    name = getattr(error, "name", None) if is_of_a_board else None
    return None if name is None or any(hasattr(kind, name) for kind in (dict, str, list)) else name


def may_be_usual(bot: Bot, words: list[str]) -> bool:
    """Whether a bot that was read in another form could be meant for the usual one."""
    return isinstance(bot, BoardBot) and not bot.is_usual and not {"x", "o"} <= set(words)


def may_expect_another_form(bot: Bot) -> bool:
    if isinstance(bot, PlayerBot):
        return _parameters(bot.function)[:2] != ["game", "state"]
    return bot.form.home is None and not accepts(bot.function, ("board",))


def _parameters(function: Callable[..., Any]) -> list[str]:
    try:
        return list(inspect.signature(function).parameters)
    except ValueError:  # some built-in functions do not tell their signature
        return []


@contextmanager
def _harmless_exit(function: Callable[..., Any]) -> Iterator[None]:
    """In a notebook, `exit()` and `quit()` would shut the kernel down."""
    names = getattr(function, "__globals__", {})
    real = {name: names[name] for name in ("exit", "quit") if callable(names.get(name))}
    names.update(dict.fromkeys(real, sys.exit))
    try:
        yield
    finally:
        names.update(real)
