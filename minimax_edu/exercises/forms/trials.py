"""Find a bot's form: try each one on some nearly finished games, and see which it understands."""

import sys
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache, partial
from math import factorial, inf
from random import Random
from types import FrameType
from typing import Any

from minimax_edu.exercises.forms.answers import USUAL_READING, AnswerForm
from minimax_edu.exercises.forms.boards import LETTERS, PAIRS, Form, cells_of, is_array, keys_of
from minimax_edu.exercises.forms.surroundings import Surroundings
from minimax_edu.games.tictactoe import Board, TicTacToe, winner
from minimax_edu.search.alphabeta import alphabeta_value
from minimax_edu.tracing.guard import NOT_THE_LEARNERS, Deadline, run_guarded

Ask = Callable[[Form, Board], dict[AnswerForm, int]]
EASY_PUZZLES, HARDER_PUZZLES = 4, 20
MOST_ILLEGAL_MOVES = 6
# In the wrong form a bot may loop for ever, or search the whole game. Counting its lines stops
# it much sooner than a clock could.
LINES_A_GAME = 3_000
LINES_TO_WATCH = 1_000
MOST_TIMEOUTS = 3
MOVES_WORTH_OF_TIME = 10


@cache
def puzzles(plays: str, first: str) -> dict[Board, set[int]]:
    """Late positions with their best moves, the shortest first.

    They come in twos, with the same empty cells and different best moves. A bot that cannot see
    the marks gives both the same answer.
    """
    fewest = 3 if plays == first else 2
    random, game = Random(0), TicTacToe(first)
    found: dict[Board, set[int]] = {}
    while len(found) < EASY_PUZZLES + HARDER_PUZZLES:
        empty = random.sample(range(9), fewest if len(found) < EASY_PUZZLES else fewest + 2)
        one, other = (_scatter(empty, first, random) for _ in range(2))
        if not any(winner(state) or state in found for state in (one, other)):
            best = {state: _best_moves(game, state, plays) for state in (one, other)}
            if not best[one] & best[other]:
                found |= best
    return found


def _scatter(empty: list[int], first: str, random: Random) -> Board:
    marks = list(("XO" if first == "X" else "OX") * 4)[: 9 - len(empty)]
    random.shuffle(marks)
    return Board("".join("." if cell in empty else marks.pop() for cell in range(9)))


def _best_moves(game: TicTacToe, state: Board, plays: str) -> set[int]:
    values = {cell: alphabeta_value(game, game.result(state, cell)) for cell in game.actions(state)}
    best = (max if plays == "X" else min)(values.values())
    return {cell for cell in values if values[cell] == best}


@dataclass
class Trial:
    """What a bot did with the puzzles in one form."""

    form: Form
    best_moves: dict[Board, set[int]]
    moves: dict[Board, dict[AnswerForm, int]] = field(default_factory=dict)
    marks_tried: list[Any] = field(default_factory=list)
    lines_run: int = 0
    was_cut_short: bool = False
    has_crashed: bool = False
    legal_moves: Counter[AnswerForm] = field(default_factory=Counter)
    right_moves: Counter[AnswerForm] = field(default_factory=Counter)
    reading: AnswerForm = USUAL_READING

    def add(self, state: Board, moves: dict[AnswerForm, int]) -> None:
        self.moves[state] = moves
        legal, right = self.legal_moves, self.right_moves
        legal.update(reading for reading, cell in moves.items() if state[cell] == ".")
        right.update(reading for reading, cell in moves.items() if cell in self.best_moves[state])
        readings = list(legal)
        if self.form.keys == PAIRS and len(self.moves) > 2 * EASY_PUZZLES:
            # Prefer (row, column): one of its numbers alone may name an empty cell by luck.
            always = [each for each in legal if all(each in m for m in self.moves.values())]
            readings = [each for each in always if each.kind.startswith("(row")] or readings
        self.reading = max(
            readings, key=lambda each: (legal[each], right[each]), default=self.reading
        )

    @property
    def legal(self) -> int:
        return self.legal_moves[self.reading]

    @property
    def right(self) -> int:
        return self.right_moves[self.reading]

    def watch(self, boards: Iterable[Any], state: Board) -> None:
        """Note the marks that the bot tries out on these boards, which come from this state."""
        given = self.form.cells(state)
        for cells in map(cells_of, boards):
            if all(isinstance(cell, str | int | float | None) for cell in cells):
                changed = [at for at in range(9) if cells[at] != given[at]]
                if all(state[at] == "." for at in changed):
                    self.marks_tried += [cells[at] for at in changed]

    @property
    def works(self) -> bool:
        """Whether it moves legally more often than luck would. A faulty bot may not always."""
        return self.legal >= len(self.best_moves) - MOST_ILLEGAL_MOVES

    @property
    def is_flawless(self) -> bool:
        return self.right == len(self.best_moves)

    @property
    def twins_told_apart(self) -> int:
        cells = [self.moves.get(state, {}).get(self.reading) for state in self.best_moves]
        return sum(one != other for one, other in zip(cells[::2], cells[1::2], strict=True))


class _TooManyLines(BaseException):
    pass


class FormFinder:
    def __init__(self, ask: Ask, own: Surroundings, plays: str, first: str, seconds: float) -> None:
        self.ask, self.own, self.seconds = ask, own, seconds
        self.plays, self.puzzles = plays, puzzles(plays, first)
        self.deadline = Deadline(MOVES_WORTH_OF_TIME * seconds)
        self.timeouts = 0
        self.best_short_of_flawless = (False, True, True, len(self.puzzles))
        self.only_flawless_will_do = False

    def find(self, batches: Iterable[list[Form]]) -> Trial:
        trials: list[Trial] = []
        for batch in batches:
            if self.try_each(batch, trials, LINES_A_GAME):
                break
        else:  # it may be a bot that always thinks for long
            self.try_each([trial.form for trial in trials if trial.was_cut_short], trials, inf)
        if working := [trial for trial in trials if trial.works and not self.is_blind(trial)]:
            return self.likeliest(self.in_its_own_shape(working))
        # No form works. Show the fault in one whose signs the bot names, and where it runs long.
        for cells in ("." * 9, "XO" * 4 + "X"):
            trials = [trial for trial in trials if self.is_named(trial.form.cells(cells))] or trials
        most = max(trial.lines_run for trial in trials)
        busy = [trial for trial in trials if trial.lines_run >= most / 4]
        return max(busy, key=lambda trial: (not trial.has_crashed, self.starts_with_its_own(trial)))

    def try_each(self, forms: list[Form], trials: list[Trial], lines: float) -> bool:
        """Add to the trials, and say whether there is no need for more."""
        for form in forms:
            trials.append(self.attempt(form, lines))
            self.only_flawless_will_do |= self.evidence(trials[-1]) == self.best_short_of_flawless
            has_run_out = self.timeouts >= MOST_TIMEOUTS or self.deadline.has_passed()
            if trials[-1].is_flawless or has_run_out:
                return True
        return any(trial.legal == len(self.puzzles) for trial in trials)

    def attempt(self, form: Form, lines: float) -> Trial:
        trial = Trial(form, self.puzzles)
        try:
            while self.goes_on(trial):
                if run_guarded(partial(self.ask_some, trial, lines), self.seconds).error:
                    self.timeouts += 1
                    break
        finally:
            self.own.restore()
        return trial

    def goes_on(self, trial: Trial) -> bool:
        asked = len(trial.moves)
        is_hopeless = asked - trial.legal > (2 if asked <= EASY_PUZZLES else MOST_ILLEGAL_MOVES)
        is_outdone = self.only_flawless_will_do and trial.right < asked
        return asked < len(self.puzzles) and not (is_hopeless or is_outdone or trial.was_cut_short)

    def ask_some(self, trial: Trial, lines: float) -> None:
        """Ask several puzzles in one `run_guarded`, which costs more than a quick bot's answer."""
        moment = Deadline(self.seconds / 20)
        for state in list(self.puzzles)[len(trial.moves) :]:
            moves = {}
            try:
                moves = self.count_lines(trial, state, lines * factorial(state.count(".")))
            except _TooManyLines:
                trial.was_cut_short = True
            except (Exception, SystemExit):
                trial.has_crashed = True  # the usual result of a wrong form
            trial.add(state, moves)
            if moment.has_passed() or not self.goes_on(trial):
                return

    def count_lines(self, trial: Trial, state: Board, allowed: float) -> dict[AnswerForm, int]:
        limit, keys = trial.lines_run + allowed, trial.form.keys
        boards = {} if trial.form.home is None else {0: trial.form.home}

        def count(frame: FrameType, event: str, argument: object) -> Any:
            if event == "call" and frame.f_code.co_filename.startswith(NOT_THE_LEARNERS):
                return None
            trial.lines_run += 1
            if event == "call" and trial.lines_run < LINES_TO_WATCH and len(trial.marks_tried) < 4:
                given = frame.f_locals.values()
                boards.update({id(each): each for each in given if keys_of(each) == keys})
                trial.watch(boards.values(), state)
            if trial.lines_run > limit:
                raise _TooManyLines
            return count

        sys.settrace(count if allowed < inf else None)  # the guard takes it off again
        return self.ask(trial.form, state)

    def is_named(self, signs: Iterable[Any]) -> bool:
        return any(sign in self.own.words for sign in signs)

    def is_blind(self, trial: Trial) -> bool:
        """Whether it was given X and O, though it names only x and o, or the other way round."""
        named = [marks for marks in LETTERS if set(marks) <= set(self.own.words)]
        marks = trial.form.x, trial.form.o
        return bool(named) and marks in LETTERS and not (self.is_named(marks) or trial.is_flawless)

    def starts_with_its_own(self, trial: Trial) -> bool:
        return trial.marks_tried[:1] == [trial.form.x if self.plays == "X" else trial.form.o]

    def evidence(self, trial: Trial) -> tuple[bool, bool, bool, int]:
        """A sort key. Only perfect play counts, as a faulty bot may do better in a wrong form."""
        marks = trial.form.x, trial.form.o
        has_its_letters = marks in LETTERS and self.is_named(marks)
        return trial.is_flawless, trial.twins_told_apart > 0, has_its_letters, trial.legal

    def in_its_own_shape(self, trials: list[Trial]) -> list[Trial]:
        """Keep the trials in the likeliest shape of board, even if the bot plays better in others.

        A wrong shape can hide a fault: an array's shallow copy is a full one, and `in` looks at a
        dict's keys.
        """
        most_legal = max(trial.legal for trial in trials)
        forms = [trial.form for trial in trials if trial.legal == most_legal]
        # A program that counts from 0 can muddle through a list of ten, but not the reverse.
        shapes = [form.keys for form in forms if form is forms[0] or form.home is not None]
        shapes += [trial.form.keys for trial in trials if trial.is_flawless]
        lists = [form.keys for form in forms if isinstance(form.empty, list)]
        trials = [
            trial
            for trial in trials
            if (form := trial.form).keys in shapes
            and not (isinstance(form.empty, dict) and form.home is None and form.keys in lists)
        ]
        plain = [trial for trial in trials if not is_array(trial.form.empty)]
        return plain if plain and not self.own.uses_numpy else trials

    def likeliest(self, trials: list[Trial]) -> Trial:
        best = max(trials, key=self.evidence)
        is_flawless, sees_marks, has_its_letters, _ = self.evidence(best)
        if is_flawless or has_its_letters:
            return best

        def fit(trial: Trial) -> tuple[bool, int, int]:
            x, o, tried = trial.form.x, trial.form.o, trial.marks_tried
            play = trial.twins_told_apart + trial.right if sees_marks else 0
            return self.starts_with_its_own(trial), (x in tried) + (o in tried), play

        # What is left to settle is which marks it uses, and which of them is its own.
        rivals = [
            trial
            for trial in trials
            if trial.form.empty is best.form.empty and (trial.form.x, trial.form.o) not in LETTERS
        ]
        return max([best, *rivals], key=fit)
