"""The mixed review at the end of lesson 06."""

from minimax_edu.exercises.judges.questions import Question, Wrong
from minimax_edu.exercises.judges.tree_questions import CutQuestion, ValueQuestion
from minimax_edu.exercises.registry import Exercise
from minimax_edu.game import MIN

TREE = [[4, [6, 9]], [[7, 8], 1], [[3, 2], 5]]

EXERCISES: list[Exercise] = [
    ValueQuestion("review_value", TREE, MIN, because="B, C and D are worth 6, 7 and 5."),
    CutQuestion(
        "review_cuts", TREE, MIN, because="After B, β = 6. At C, MAX finds 7, so MIN avoids C."
    ),
    Question(
        "review_statements",
        {"b", "e"},
        wrong={
            "a": Wrong(
                "(a) is false: pruning skips only branches that a player would not choose.",
                "pruning-changes-value",
            ),
            "c": Wrong("(c) is false: after a cut, the number is only a bound.", "bound-as-value"),
            "d": Wrong("(d) is false: minimax stores only one path at a time.", "time-for-memory"),
            "f": Wrong(
                "(f) is false: a slow win means only that the utility ignores speed.",
                "slow-win-is-a-bug",
            ),
        },
        hint="Two are true, so give two letters. See the recaps of lessons 2 and 6.",
    ),
]
