"""Lesson 02."""

from collections.abc import Iterator
from random import Random
from typing import Any

from minimax_edu.exercises.judges.attempts import Attempt, Case, Mistake, result_on
from minimax_edu.exercises.judges.explanations import common
from minimax_edu.exercises.judges.functions import FunctionExercise
from minimax_edu.exercises.judges.questions import Question, Wrong, read_like
from minimax_edu.exercises.judges.tree_questions import ValueQuestion, why_not_the_value
from minimax_edu.exercises.judges.trees import random_grids
from minimax_edu.exercises.registry import Exercise
from minimax_edu.game import MIN
from minimax_edu.games.tree_text import parse_tree
from minimax_edu.values import brief

LEAVES = (3, 5, 2, 9)
ALL_TOO_LOW, ALL_TOO_HIGH = [[-1e300, -2e300]], [[1e300, 2e300]]
WHO = "MIN chooses within a bag, and MAX chooses between the bags."


def two_level_search(bags: list[list[float]]) -> float:
    return max(min(bag) for bag in bags)


def _bags(random: Random) -> Iterator[Case]:
    yield from (([[3, 5], [2, 9]],), ([[1, 4], [7, 6]],), ([[-3, -5], [-2, -9]],))
    yield from (([[0, 4], [-3, 5]],), ([[1, 2], [3, 4], [6, 5]],))
    yield from (([[-5000, -7000]],), ([[5000, 7000]],))
    for grid in random_grids(random):
        yield from ((grid,), ([bag[random.randrange(len(bag)) :] for bag in grid],))
    yield from ((ALL_TOO_LOW,), (ALL_TOO_HIGH,))


def _starts_from_a_number(attempts: list[Attempt]) -> bool:
    # In these two cases every leaf is so extreme that a starting value comes back.
    floor, ceiling = result_on(attempts, ALL_TOO_LOW), result_on(attempts, ALL_TOO_HIGH)
    return floor < ceiling and all(
        each.outcome.value == max(floor, min(ceiling, two_level_search(*each.case)))
        for each in attempts
    )


def _why_not_worth_seven(answer: Any) -> Wrong | None:
    nested = isinstance(answer, list | tuple) and len(answer) == 2
    leaves = sum(read_like([(0, 0)] * 2, answer), ()) if nested else read_like(LEAVES, answer)
    changed = sum(new != old for new, old in zip(leaves, LEAVES, strict=True))
    if changed != 1:
        return Wrong(f"That changes {changed} of the leaves 3, 5, 2, 9. Change exactly one.")
    game = parse_tree(list(leaves))
    if two_level_search(game.tree) == 7:
        return None
    worth = f"That tree is worth {brief(two_level_search(game.tree))}, not 7."
    if 7 not in leaves:
        return Wrong(f"{worth} To be worth 7, it needs a leaf that holds 7.", "not-a-leaf", game)
    wrong = why_not_the_value(game, 7)
    return wrong._replace(explanation=f"{worth} {wrong.explanation}")


EXERCISES: list[Exercise] = [
    ValueQuestion(
        "two_level_value",
        LEAVES,
        because="MIN picks 3 on the left and 2 on the right. MAX prefers 3, and goes left.",
    ),
    Question(
        "change_one_leaf",
        [3, 5, 7, 9],
        explain=_why_not_worth_seven,
        hint="List all four leaves, with one of them changed.",
        because="MIN picks the lowest leaf in a bag, so that is the leaf to raise.",
    ),
    ValueQuestion(
        "min_first_value",
        LEAVES,
        MIN,
        because="MAX would pick 5 on the left and 9 on the right, so MIN goes left.",
    ),
    FunctionExercise(
        "two_level_search",
        two_level_search,
        _bags,
        mistakes=[
            Mistake(
                "always-max", "Your MIN picks the best prize.", lambda b: max(map(max, b)), hint=WHO
            ),
            Mistake(
                "always-min", "Your MAX takes the worst bag.", lambda b: min(map(min, b)), hint=WHO
            ),
            Mistake(
                "swapped-players",
                "MAX and MIN have changed roles.",
                lambda bags: min(map(max, bags)),
                hint=WHO,
            ),
            common("returns-in-loop", lambda b: min(b[0])),
            Mistake(
                "loses-the-total",
                "Only the last bag counts.",
                lambda bags: min(bags[-1]),
                hint="does each pass of your loop forget the earlier ones? Make your list, or your "
                "best value, once, before the loop.",
            ),
            Mistake(
                "returns-move",
                "You find the right bag, but return the bag or its position.",
                [lambda bags: max(bags, key=min), lambda bags: bags.index(max(bags, key=min))],
                hint="return the prize that MAX ends with: the one that MIN picks from that bag.",
            ),
            Mistake(
                "two-bags-only",
                "You look at only the first two bags.",
                recognise=lambda attempts: all(
                    each.outcome.value == two_level_search(each.case[0][:2])
                    for each in attempts
                    if len(each.case[0]) > 1
                ),
                hint="there may be any number of bags, so loop over them.",
            ),
            Mistake(
                "bad-initial-best",
                "Your best value starts at a fixed number. When no bag is better, you return that "
                "number.",
                recognise=_starts_from_a_number,
                hint="start from the first bag's result, or collect all the results in a list and "
                "choose at the end.",
            ),
            Mistake(
                "compares-whole-bags",
                "You pick one whole bag first, by comparing the lists themselves.",
                [lambda bags: max(min(bags)), lambda bags: min(max(bags))],
                hint="MIN's choice is made inside each bag, so it has to happen once for every "
                "bag.",
            ),
            Mistake(
                "zero-as-nothing",
                "A best value of 0 is forgotten.",
                recognise=lambda attempts: all(
                    0 in map(min, each.case[0]) for each in attempts if each.fault
                ),
                hint="`if` treats both 0 and None as false. Which of them do you want to test for?",
            ),
        ],
        hint="First find what MIN picks in each bag, then what MAX picks among those. MIN starts "
        "again with each bag.",
    ),
]
