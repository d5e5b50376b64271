"""Lesson 00."""

from collections.abc import Iterator
from random import Random

from minimax_edu.exercises.judges.attempts import Attempt, Case, Mistake
from minimax_edu.exercises.judges.functions import FunctionExercise
from minimax_edu.exercises.judges.questions import Question, Wrong
from minimax_edu.exercises.judges.sameness import same_items
from minimax_edu.exercises.registry import Exercise


def empty_cells(board: str) -> list[int]:
    return [cell for cell in range(9) if board[cell] == "."]


def _boards(random: Random) -> Iterator[Case]:
    yield from (("XOXOX.OX.",), (".........",), ("XOXXOOOXX",))
    for _ in range(30):
        yield ("".join(random.choice("XO..") for _ in range(9)),)


def _returns_the_first_find(attempts: list[Attempt]) -> bool:
    """As a number or in a list. What it does on a full board varies."""
    firsts = [(each.outcome.value, each.case[0].find(".")) for each in attempts]
    return all(result in (first, [first]) for result, first in firsts if first >= 0)


EXERCISES: list[Exercise] = [
    Question(
        "first_moves",
        9,
        wrong={
            8: Wrong("The cells are numbered 0 to 8, and cell 0 counts too.", "off-by-one"),
            3: Wrong("Count every cell, not only one row or kind.", "counts-kinds"),
        },
        hint="X may take any empty cell, and the board is empty.",
    ),
    Question(
        "openings",
        72,
        wrong={
            81: Wrong("That lets O take the cell that X has just taken.", "reuses-a-cell"),
            17: Wrong("Each of X's moves has its own replies, so multiply.", "adds-choices"),
            36: Wrong("X in cell 0 and O in cell 1 differs from the reverse.", "ignores-order"),
            8: Wrong("That is O's replies to just one of X's moves.", "one-branch"),
        },
        hint="Pick one move for X and count O's replies. Is it the same for X's other moves?",
        because="Choices multiply: 9 × 8. That is why looking ahead gets expensive.",
    ),
    FunctionExercise(
        "empty_cells",
        empty_cells,
        _boards,
        same=same_items,
        mistakes=[
            Mistake(
                "off-by-one",
                "Your numbers are one too high.",
                lambda board: [cell + 1 for cell in empty_cells(board)],
                hint="Python counts from 0, and so do the cells.",
            ),
            Mistake(
                "returns-in-loop",
                "Your function returns before its loop has finished.",
                [lambda board: empty_cells(board)[:1], lambda board: [0] * (board[0] == ".")],
                _returns_the_first_find,
                hint="return ends the whole function, so it belongs after the loop.",
            ),
            Mistake(
                "loses-the-total",
                "Your list keeps only its last item.",
                [lambda board: empty_cells(board)[-1:], lambda board: [8] * (board[8] == ".")],
                hint="make the empty list once, before the loop, and add to it inside.",
            ),
            Mistake(
                "first-match",
                "You give the number of the first empty cell again and again.",
                lambda board: [board.find(".")] * board.count("."),
                hint="`index` finds only the first equal item. Loop over the positions instead.",
            ),
            Mistake(
                "returns-marks",
                "You collect what is in the cells.",
                lambda board: ["."] * board.count("."),
                hint="collect their numbers.",
            ),
            Mistake(
                "misses-last",
                "Cell 8 is never looked at.",
                lambda board: [cell for cell in empty_cells(board) if cell < 8],
                hint="range stops just before its end.",
            ),
        ],
        hint='Collect the numbers, from 0 to 8, of the cells that hold ".", and return the list.',
    ),
]
