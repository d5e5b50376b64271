"""Lesson 06."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from minimax_edu.exercises.judges.attempts import Case, Mistake
from minimax_edu.exercises.judges.functions import FunctionExercise
from minimax_edu.exercises.judges.questions import Question, Wrong, read_like
from minimax_edu.exercises.registry import Exercise
from minimax_edu.games.tictactoe import TicTacToe
from minimax_edu.search.alphabeta import alphabeta
from minimax_edu.tracing.counting import count

NODES_TO_BEAT = 8_000


def fewest_leaves(b: int, d: int) -> int:
    """Knuth and Moore's minimum for alpha-beta."""
    return int(b ** ((d + 1) // 2) + b ** (d // 2) - 1)


def deepest_search(b: int, budget: int) -> int:
    depth = 0
    while fewest_leaves(b, depth + 1) <= budget:
        depth += 1
    return depth


def _shapes(random: Random) -> Iterator[Case]:
    yield from ((b, d) for d in (2, 3, 1, 0) for b in (3, 2))
    yield from ((random.randint(2, 35), random.randint(2, 12)) for _ in range(20))


def _budgets(random: Random) -> Iterator[Case]:
    yield from ((3, 20), (2, 6), (2, 7), (5, 1))
    for b, d in _shapes(random):
        yield from ((b, fewest_leaves(b, d + 1) + spare) for spare in (-1, 0, 1))


class _Ordered(TicTacToe):
    def __init__(self, order: Sequence[int]) -> None:
        super().__init__()
        self.order = order

    def actions(self, state: str) -> Sequence[int]:
        return sorted(super().actions(state), key=self.order.index)


def _why_too_slow(answer: Any) -> Wrong | None:
    order = read_like([0] * 9, answer)
    if sorted(order) != list(range(9)):
        return Wrong("List each of the cells 0 to 8 once.")
    nodes = count(alphabeta, _Ordered(order)).nodes
    if nodes < NODES_TO_BEAT:
        return None
    text = (
        f"In that order alpha-beta enters {nodes:,} nodes, and you need fewer than "
        f"{NODES_TO_BEAT:,}. There are more cuts when strong moves come first. "
        "Hint: count the winning lines that pass through each cell."
    )
    return Wrong(text, "weak-moves-first")


EXERCISES: list[Exercise] = [
    Question(
        "uniform_leaves",
        81,
        wrong={
            12: Wrong("Each ply multiplies the count by 3; it does not add 3.", "adds-choices"),
            64: Wrong("That is 4 moves a turn for 3 plies.", "swaps-b-and-d"),
            7: Wrong("If you wrote 3^4, Python needs 3**4 for a power.", "not-a-power"),
            121: Wrong("That is every node. Count only the last level.", "counts-nodes"),
            **dict.fromkeys(
                (27, 243), Wrong("1 ply gives 3 leaves, and 2 give 9. Go on to 4.", "off-by-one")
            ),
        },
        hint="One ply gives 3 leaves. Each further ply turns every leaf into 3.",
    ),
    FunctionExercise(
        "fewest_leaves",
        fewest_leaves,
        _shapes,
        mistakes=[
            Mistake(
                "counts-a-leaf-twice",
                "Your result is too high by 1.",
                lambda b, d: fewest_leaves(b, d) + 1,
                hint="one leaf belongs to both proofs.",
            ),
            Mistake(
                "half-a-proof",
                "That is about the size of one proof, but each player's guarantee needs its own.",
                [
                    lambda b, d: b ** (d // 2),
                    lambda b, d: b ** (d / 2),
                    lambda b, d: b ** -(-d // 2),
                ],
                hint="count the leaves of the other proof too.",
            ),
            Mistake(
                "no-pruning",
                "That is every leaf, which is what minimax reads.",
                lambda b, d: b**d,
                hint="in each proof, one of the players needs only one move a turn.",
            ),
            Mistake(
                "odd-depth",
                "Your result is right for even depths, but not for every odd depth.",
                recognise=lambda attempts: all(a.case[1] % 2 for a in attempts if a.fault),
                hint="at this depth, one player has one turn more than the other. Which "
                "exponent does each of the two proofs need, and which does your code give it? "
                "If your result has decimals, use `//` in place of `/`.",
            ),
        ],
        hint="Count the leaves of each of the two proofs. They share one leaf. Try an even "
        "depth and an odd one by hand. "
        "Python writes a power as **, and an exponent such as d // 2 needs brackets around it.",
    ),
    Question(
        "move_order",
        [4, 0, 2, 6, 8, 1, 3, 5, 7],
        explain=_why_too_slow,
        hint="List all nine cells, the strongest first.",
        because="The search finds the same value with less than half the work.",
    ),
    Question(
        "calls_at_once",
        7,
        wrong={
            6: Wrong("Six plies are six steps down. The root's call counts too.", "off-by-one"),
            60: Wrong("That counts the moves waiting in lists; count the calls.", "counts-moves"),
            **dict.fromkeys(
                (10**6, 1_111_111),
                Wrong(
                    "Those calls do not all exist at once. A call is gone when it returns.",
                    "time-for-memory",
                ),
            ),
        },
        hint="Imagine the call stack at the moment when a leaf is read.",
        because="There is one call for each level, from the root to a leaf. b does not matter.",
    ),
    FunctionExercise(
        "deepest_search",
        deepest_search,
        _budgets,
        mistakes=[
            Mistake(
                "off-by-one",
                "Your depth is 1 too high: it is the first depth that does not fit in the budget.",
                lambda b, budget: deepest_search(b, budget) + 1,
                hint="test the next depth before you move to it.",
            ),
            Mistake(
                "off-by-one",
                "You stop before a depth that needs exactly the budget.",
                [
                    lambda b, budget: deepest_search(b, budget - 1),
                    lambda b, budget: deepest_search(b, budget - 1) - (budget == 1),
                ],
                hint="a search may use the whole budget, and no more.",
            ),
            Mistake(
                "no-pruning",
                "That is how deep minimax gets.",
                lambda b, budget: max(d for d in range(99) if b**d <= budget),
                hint="alpha-beta's cost is fewest_leaves.",
            ),
        ],
        hint="Start at depth 0. Go one ply deeper while the next depth's leaves fit in the budget. "
        "There is only one search, so the costs of different depths are not added up.",
    ),
]
