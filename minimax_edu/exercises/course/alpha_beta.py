"""Lesson 05."""

from math import inf
from typing import Any

from minimax_edu.exercises.course.suspect import suspect_search
from minimax_edu.exercises.judges.questions import Question, Wrong
from minimax_edu.exercises.judges.searches import SearchExercise
from minimax_edu.exercises.judges.tree_questions import CutQuestion
from minimax_edu.exercises.registry import Exercise
from minimax_edu.game import Game
from minimax_edu.games.tree import TreeGame
from minimax_edu.games.tree_text import parse_tree
from minimax_edu.search.alphabeta import alphabeta, alphabeta_value
from minimax_edu.values import brief, is_value


def pruned_best_move(game: Game[Any, Any], state: Any) -> Any:
    return alphabeta(game, state).move


def _why_it_proves_nothing(answer: Any) -> Wrong | None:
    if isinstance(answer, list) and len(answer) > 1 and all(map(is_value, answer)):
        answer = TreeGame(answer)  # one node, as in the lesson; parse_tree might pair the leaves
    game = answer if isinstance(answer, TreeGame) else parse_tree(answer)
    value = alphabeta_value(game, game.initial)
    if suspect_search(game, game.initial) != value:
        return None
    children = [game.result(game.initial, move) for move in game.actions(game.initial)]
    text = "That tree has no MIN node. " * all(map(game.is_terminal, children)) + (
        f"On that tree suspect_search returns {brief(value)}, which is right. Hint: trace it, and "
        "find a move that it skips without a good reason. Then change the leaves, so that "
        "the skipped move would change the result. A MIN node is worth its lowest leaf."
    )
    return Wrong(text, "bug-not-exposed", game)


EXERCISES: list[Exercise] = [
    CutQuestion(
        "skipped_leaves",
        [[5, 8, 6], [3, 9, 7], [10, 4, 1]],
        because="After B, MAX is sure to get 5. A node with a leaf of 5 or less cannot be better.",
    ),
    Question(
        "window_at_f",
        (7, inf),
        wrong={
            (-inf, inf): Wrong(
                "B's value changes A's window, and that window goes down to F.", "no-deep-cutoff"
            ),
            (7, 7): Wrong(
                "B's β = 7 was only for the nodes below B. C starts from A's window.",
                "shared-window",
            ),
            (-inf, 7): Wrong("MAX finds the 7 at A, so it is α.", "swapped-window"),
            (7, -inf): Wrong("β starts at +∞, the worst value for MIN. Has it changed since?"),
            (inf, 7): Wrong("Write α first. It is the best value for MAX.", "swapped-window"),
            (9, inf): Wrong("MIN avoids the 9 at B, so MAX cannot get it.", "shared-window"),
        },
        hint="The window comes down from A through C. Which value has come back to A by then? "
        "Has any value come back to C?",
        because="B has returned 7 to MAX at A, and nothing has come back to MIN at C yet.",
    ),
    SearchExercise(
        "alphabeta_value",
        alphabeta_value,
        prunes=True,
        window=True,
        because="It finds minimax's value and skips the leaves that cannot change it.",
    ),
    Question(
        "bound_meaning",
        "at most 4",
        wrong={
            "exactly 4": Wrong(
                "The unread leaf could be 1, and MIN would take it.", "bound-as-value"
            ),
            "at least 4": Wrong(
                "It is MIN's turn, and MIN can already get 4. Would MIN ever choose more?",
                "bound-reversed",
            ),
        },
        hint="Answer with one of the three phrases, in words. If you are not sure which, ask what "
        "MIN does if the unread leaf is 1, or 9.",
        because='A result of α or less means "at most". A result of β or more means "at least".',
    ),
    SearchExercise(
        "pruned_best_move",
        pruned_best_move,
        chooses_move=True,
        prunes=True,
    ),
    Question(
        "expose_the_bug",
        [[3, 5], [9, 8]],
        explain=_why_it_proves_nothing,
        because="suspect_search gets that tree wrong. Trace it there to see why.",
    ),
    Question(
        "name_the_bug",
        "shared window",
        wrong={
            "no pruning": Wrong("A search that reads every leaf is slow, but never wrong."),
            "swapped window": Wrong(
                "With that bug, the second call would get α = +∞ and β = −∞. See step 2 of a trace."
            ),
            "beta never changes": Wrong("Watch β as the first MIN node receives its first leaf."),
        },
        hint="Use one of the four phrases. Watch the root's β when its first child returns.",
        because="A β from inside one branch was still used after that branch had returned.",
    ),
    Question(
        "equality_cuts",
        (6, 8),
        wrong={
            (8, 6): "Give α ≥ β first. That rule cuts sooner, so it reads fewer leaves.",
            (3, 1): "Those are the leaves that are skipped. Count the leaves that are read.",
            (6, 6): "After C's first leaf, α = β = 4. The strict rule does not cut there.",
            (8, 8): "After C's first leaf, α = β = 4. The rule α ≥ β cuts there.",
            (6, 9): "The strict rule can still cut. What are α and β after C's second leaf?",
        },
        hint="Both rules read all of B, so α = 4. In C and in D, compare α with β after each leaf.",
        because="In B, C and D, one rule reads 3 + 1 + 2 leaves, and the other reads 3 + 2 + 3.",
    ),
    Question(
        "fail_hard_results",
        [5, 5, 4],
        wrong={
            (5, 8, 4): "Fail-soft returns those. Is C's result inside the window that C was given?",
            (5, 5, 5): "D's best value is inside its window, so D returns it unchanged.",
            (3, 1, 2): "MIN moves at the root, so MAX chooses at B, C and D.",
        },
        hint="MAX chooses at B, C and D, and B's value becomes the root's β. A call returns β "
        "instead of a higher value. It returns a value inside its window unchanged.",
        because="C finds 8, which is above β = 5, so it returns 5. B's 5 and D's 4 are exact.",
    ),
]
