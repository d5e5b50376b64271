"""Lesson 03."""

from typing import Any

from minimax_edu.exercises.judges.attempts import Mistake
from minimax_edu.exercises.judges.searches import SearchExercise
from minimax_edu.exercises.judges.tree_questions import ValueQuestion, value_if
from minimax_edu.exercises.registry import Exercise
from minimax_edu.game import Game
from minimax_edu.search.minimax import minimax, minimax_value
from minimax_edu.tracing.counting import count


def count_leaves(game: Game[Any, Any], state: Any) -> int:
    if game.is_terminal(state):
        return 1
    return sum(count_leaves(game, game.result(state, move)) for move in game.actions(state))


def _sum_of_utilities(game: Game[Any, Any], state: Any) -> float:
    if game.is_terminal(state):
        return game.utility(state)
    return sum(_sum_of_utilities(game, game.result(state, move)) for move in game.actions(state))


def _sum_of_biggest_leaves(game: Game[Any, Any], state: Any) -> float:
    children = [game.result(state, move) for move in game.actions(state)]
    return sum(value_if(max, max, game, child) for child in children) if children else 1


def best_move(game: Game[Any, Any], state: Any) -> Any:
    return minimax(game, state).move


EXERCISES: list[Exercise] = [
    ValueQuestion(
        "three_level_value",
        [4, 7, 9, 2, 1, 6, 8, 3],
        because="D, E, F and G are worth 7, 9, 6 and 8. So B is worth 7 and C is worth 6.",
    ),
    SearchExercise(
        "count_leaves",
        count_leaves,
        mistakes=[
            Mistake(
                "counts-nodes",
                "You count every node, not only the leaves.",
                lambda game, state: count(minimax_value, game, state).nodes,
                hint="a node that has moves is not a leaf, so do not add 1 for it.",
            ),
            Mistake(
                "adds-utilities",
                "You add up the leaves' utilities.",
                _sum_of_utilities,
                hint="a leaf counts as 1, and its utility does not matter.",
            ),
            Mistake(
                "right-at-the-root-only",
                "Your function adds up the biggest leaf below each child.",
                _sum_of_biggest_leaves,
                hint="which function does your function call on each child?",
            ),
            Mistake(
                "one-level-only",
                "Your function counts only the moves from this state.",
                [
                    lambda game, state: len(game.actions(state)),
                    lambda game, state: len(game.actions(state)) or 1,
                ],
                hint="each move may lead to a whole tree, which can have many leaves. Your "
                "function can count each child's leaves. Do you add up those counts?",
            ),
            Mistake(
                "counts-nothing",
                "The result is 0 for every tree that has moves.",
                recognise=lambda attempts: (
                    any(a.moves_made for a in attempts)
                    and all(a.outcome.value == 0 for a in attempts if a.moves_made)
                ),
                hint="some call has to count a leaf, and each call has to add what its children "
                "return. Which of the two is missing?",
            ),
            Mistake(
                "loses-the-total",
                "The result is always 1, so only one move is counted.",
                recognise=lambda attempts: (
                    any(a.moves_made for a in attempts)
                    and all(a.outcome.value == 1 for a in attempts)
                ),
                hint="add each count to a total, and return after the loop.",
            ),
        ],
    ),
    SearchExercise(
        "minimax_value",
        minimax_value,
        because="That is minimax.",
    ),
    SearchExercise("best_move", best_move, chooses_move=True),
]
