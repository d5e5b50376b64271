"""Lesson 00."""

from collections.abc import Iterator
from random import Random

from minimax_edu.exercises.attempts import Case, Mistake
from minimax_edu.exercises.checking import Exercise
from minimax_edu.exercises.functions import FunctionExercise
from minimax_edu.exercises.questions import Question, Wrong
from minimax_edu.exercises.sameness import same_items

FIRST_FINDS = ([5, 0], [[5], [0]])


def empty_cells(board: str) -> list[int]:
    return [cell for cell in range(9) if board[cell] == "."]


def _boards(random: Random) -> Iterator[Case]:
    yield from (("XOXOX.OX.",), (".........",), ("XOXXOOOXX",))
    for _ in range(30):
        yield ("".join(random.choice("XO..") for _ in range(9)),)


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
                "Your numbers are one too high. Hint: Python counts from 0, and so do the cells.",
                lambda board: [cell + 1 for cell in empty_cells(board)],
            ),
            Mistake(
                "returns-in-loop",
                "Your function stops at its first find. Hint: return ends the whole function, so "
                "it belongs after the loop.",
                [lambda board: empty_cells(board)[:1], lambda board: [0] * (board[0] == ".")],
                lambda attempts: [each.outcome.value for each in attempts[:2]] in FIRST_FINDS,
            ),
            Mistake(
                "returns-marks",
                "You collect what is in the cells. Hint: collect their numbers.",
                lambda board: ["."] * board.count("."),
            ),
            Mistake(
                "misses-last",
                "Cell 8 is never looked at. Hint: range stops just before its end.",
                lambda board: [cell for cell in empty_cells(board) if cell < 8],
            ),
        ],
        hint='Collect the numbers, from 0 to 8, of the cells that hold ".", and return the list.',
    ),
]
