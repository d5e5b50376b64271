"""Lesson 04. Its boards are lists of nine "X", "O" or "."."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from random import Random
from typing import Any

from minimax_edu.exercises.judges.attempts import Attempt, Case, Mistake
from minimax_edu.exercises.judges.functions import FunctionExercise
from minimax_edu.exercises.judges.sameness import same_items
from minimax_edu.exercises.registry import Exercise
from minimax_edu.games.tictactoe import LINES, Board, TicTacToe, winner

Cells = Sequence[str]


class BoardExercise(FunctionExercise):
    """A list of nine marks is hard to read, so the failing board is drawn too."""

    def boards(self, attempt: Attempt) -> list[tuple[str, str]]:
        return [(Board("".join(attempt.case[0])), "the board in that call")]


def outcome(board: Cells) -> str:
    return winner("".join(board)) or ("unfinished" if "." in board else "draw")


def legal_moves(board: Cells) -> list[int]:
    if outcome(board) != "unfinished":
        return []
    return [cell for cell in range(9) if board[cell] == "."]


def place(board: Cells, cell: int) -> list[str]:
    mark = "X" if board.count("X") == board.count("O") else "O"
    return [*board[:cell], mark, *board[cell + 1 :]]


def fast_utility(board: Cells) -> int:
    marks = 9 - board.count(".")
    return {"X": 1, "O": -1, "draw": 0}[outcome(board)] * (10 - marks)


@cache
def _every_board() -> list[str]:
    """Emptiest first."""
    game = TicTacToe()
    levels: list[list[Any]] = [[game.initial]]
    while level := levels[-1]:
        after = {game.result(board, cell) for board in level for cell in game.actions(board)}
        levels.append(sorted(after))
    return [board for level in levels for board in level]


def _positions(random: Random) -> list[list[str]]:
    """Every draw, each way to win at each length of game, and a sample of the rest."""

    def kind(board: str) -> object:
        won = tuple((a, b, c) for a, b, c in LINES if board[a] == board[b] == board[c] != ".")
        return (won, board.count(".")) if won or "." in board else board

    shuffled = random.sample(_every_board(), len(_every_board()))
    chosen = {*{kind(board): board for board in shuffled}.values(), *shuffled[:250]}
    return [list(board) for board in _every_board() if board in chosen]


def _endings(random: Random) -> list[list[str]]:
    return [list(board) for board in _every_board() if outcome(board) != "unfinished"]


def _moves(random: Random) -> Iterator[Case]:
    for board in _positions(random):
        if moves := legal_moves(board):
            yield board, random.choice(moves)


def _unseen_wins(attempts: list[Attempt]) -> list[Cells]:
    """The boards that it gets wrong, if on each it says what it would say of no win at all."""
    failures = [each for each in attempts if each.fault]
    boards = [each.case[0] for each in failures]
    without_a_win = ["unfinished" if "." in board else "draw" for board in boards]
    said = [str(each.outcome.value) for each in failures]
    return boards if said == without_a_win else []


def _misses_lines(attempts: list[Attempt]) -> bool:
    def lines_on(board: Cells) -> set[tuple[int, int, int]]:
        return {(a, b, c) for a, b, c in LINES if board[a] == board[b] == board[c] != "."}

    missed = {line for board in _unseen_wins(attempts) for line in lines_on(board)}
    seen = [lines_on(each.case[0]) for each in attempts if not each.fault]
    return 0 < len(missed) < len(LINES) and not any(lines and lines <= missed for lines in seen)


def _stops_at_an_empty_line(attempts: list[Attempt]) -> bool:
    return all(
        any({each.case[0][cell] for cell in line} == {"."} for line in LINES)
        and str(each.outcome.value) in (".", "unfinished")
        for each in attempts
        if each.fault
    )


def _slow_wins(winners: str) -> Callable[[Cells], int]:
    def utility(board: Cells) -> int:
        sign = {"X": 1, "O": -1, "draw": 0}[outcome(board)]
        marks = 9 - board.count(".")
        return sign * (10 + marks) if outcome(board) in winners else fast_utility(board)

    return utility


EXERCISES: list[Exercise] = [
    BoardExercise(
        "outcome",
        outcome,
        _positions,
        mistakes=[
            Mistake(
                "draw-before-win",
                "You call every full board a draw, but the last mark can complete a line.",
                lambda board: outcome(board) if "." in board else "draw",
                hint="in which order do you ask the two questions?",
            ),
            Mistake(
                "empty-line-wins",
                "You treat three empty cells in a row as a line, because they are equal too.",
                recognise=_stops_at_an_empty_line,
                hint='nobody wins with a line of ".".',
            ),
            Mistake(
                "false-win",
                "You name a winner who has no line.",
                recognise=lambda attempts: all(
                    each.outcome.value in ("X", "O") for each in attempts if each.fault
                ),
                hint='does your test compare all three cells of one line? `a and b == "X"` '
                "compares only `b`. Do you return the mark that is on that line?",
            ),
            Mistake(
                "missing-line",
                "You miss a way to win.",
                recognise=_misses_lines,
                hint="there are three rows, three columns and two diagonals. Are all eight there? "
                "Does your loop reach them all, or does a `return` end it sooner?",
            ),
        ],
        hint="Does your test compare all three cells of a line? Does your loop reach every line, "
        'or does a return end it sooner? The result is "X", "O", "draw" or "unfinished", with that '
        "spelling.",
    ),
    BoardExercise(
        "legal_moves",
        legal_moves,
        _positions,
        same=same_items,
        mistakes=[
            Mistake(
                "plays-after-end",
                "You offer moves after someone has won, so a search would go on after the end.",
                [
                    lambda board, goes_on=marks: [
                        cell
                        for cell in range(9)
                        if board[cell] == "." and outcome(board) in ("unfinished", *goes_on)
                    ]
                    for marks in ("XO", "X", "O")
                ],
                hint="a move needs an empty cell. What else must be true?",
            ),
            Mistake(
                "never-moves",
                "You offer no move on any board.",
                lambda board: [],
                hint="is your test for a finished game always true? Check that it calls "
                "`outcome(board)`, and compares the result with a word. `if` takes any word alone "
                'as true, even "unfinished", so each side of an `or` needs its own comparison.',
            ),
        ],
        hint="Return the number of each empty cell. Note that `.index` finds only the first one.",
    ),
    BoardExercise(
        "place",
        place,
        _moves,
        mistakes=[
            Mistake(
                "places-nothing",
                "The board comes back with no new mark.",
                lambda board, cell: list(board),
                hint="do you return the list that you changed? `=` stores a value, but `==` only "
                "compares.",
            ),
            Mistake(
                "wrong-turn",
                "You place the wrong player's mark.",
                recognise=lambda attempts: all(
                    list(each.outcome.value)
                    in [[*board[:cell], mark, *board[cell + 1 :]] for mark in "XO"]
                    and isinstance(each.outcome.value, list | tuple)
                    for each in attempts
                    for board, cell in [each.case]
                ),
                hint="X starts, so count the marks. When is it X's turn again?",
            ),
        ],
        hint="Return a new list that differs from the old one in one place. Does yours still have "
        "nine cells?",
    ),
    BoardExercise(
        "fast_utility",
        fast_utility,
        _endings,
        mistakes=[
            Mistake(
                "ignores-speed",
                "Every win scores the same.",
                [
                    lambda board, win=win: win * max(-1, min(1, fast_utility(board)))
                    for win in (1, 10)
                ],
                hint="count the cells that are not empty: they tell how long the game took.",
            ),
            Mistake(
                "winners-side",
                "A win for O gets a positive score.",
                lambda board: abs(fast_utility(board)),
                hint="utility is always from MAX's side.",
            ),
            Mistake(
                "rewards-slow-wins",
                "For X or for O, a later win gets a better score, so that player will win slowly.",
                [_slow_wins(marks) for marks in ("XO", "X", "O")],
                hint="compare a win after 6 marks with one after 8. Which should O like more? To "
                "change the sign of a whole sum, put it in brackets.",
            ),
        ],
        hint="Count both players' marks, and take that from 10. Then choose the sign: + or −.",
    ),
]
