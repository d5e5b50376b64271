"""What an exercise and a notebook earned, and how a test's outcome becomes a score."""

from dataclasses import dataclass, field
from typing import Any

from nbformat.v4 import new_code_cell, new_output
from nbgrader.utils import determine_grade  # type: ignore[import-untyped]

from minimax_edu.classroom.cells import Cell
from minimax_edu.classroom.runner.process import ENDLESS, WAITING

HIDDEN = "BEGIN HIDDEN TESTS"


@dataclass
class ExerciseScore:
    """`share` is the part of the points earned, or None while someone has to decide it.

    `rule` is the first rule that a wrong search breaks. `paragraphs` tell the whole finding.
    """

    share: float | None
    paragraphs: list[str] = field(default_factory=list)
    mistake: str | None = None
    picture: dict[str, Any] | None = None
    rule: str | None = None
    written: str = ""  # the answer to a question that is marked by hand


@dataclass
class NotebookScore:
    """`review` and `notes` are for the instructor. `exercises` is empty if grading was impossible.

    `borrowed` names the package's function, if any, that did the work of each exercise.
    """

    exercises: dict[str, ExerciseScore] = field(default_factory=dict)
    review: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    borrowed: dict[str, str] = field(default_factory=dict)
    worth_retrying: bool = False

    @property
    def is_answered(self) -> bool:
        return any(score.mistake != "not-attempted" for score in self.exercises.values())

    def marks(self, points: dict[str, float]) -> dict[str, float | None]:
        shares = {name: score.share for name, score in self.exercises.items()}
        return {
            name: None if (share := shares.get(name)) is None else round(share * most, 4)
            for name, most in points.items()
        }

    def total(self, points: dict[str, float]) -> float:
        return sum(mark or 0 for mark in self.marks(points).values())


def format_mark(number: float | None) -> str:
    return "" if number is None else f"{round(number, 4):.12g}"


def mistake_of(halt: str) -> str:
    return "endless" if halt in (ENDLESS, WAITING) else "crashed"


def score_test(test: Cell, source: str, reply: dict[str, Any], reveal: bool) -> ExerciseScore:
    """`source` is the test as it ran. A hidden test's failure is described only if `reveal`."""
    if halt := reply.get("halted"):
        return ExerciseScore(0, [f"Your code {halt} when it was tested."], mistake_of(halt))
    report, lines = reply.get("report", {}), source.split("\n")
    failed_check = report and not report["passed"]
    if not failed_check and "error" not in reply:
        remarks = report["paragraphs"] if report and HIDDEN not in source else []
        return _credit(test, reply.get("value"), remarks)
    line = reply.get("line", len(lines))
    if reply.get("kind") == "NotImplementedError":
        return ExerciseScore(0, [], "not-attempted")
    if not reveal and HIDDEN in "\n".join(lines[:line]):
        return ExerciseScore(0, ["It fails a test that is not in the notebook."], "hidden-test")
    if failed_check:
        return ExerciseScore(0, report["paragraphs"], report["mistake"], rule=report["rule"])
    text = f"This line of the test fails:\n    {lines[line - 1].strip()}\nwith {reply['error']}"
    return ExerciseScore(0, [text], None if reply["kind"] == "AssertionError" else "crashed")


def _credit(test: Cell, value: str | None, remarks: list[str]) -> ExerciseScore:
    """By nbgrader's rule, a test that ends in a number awards that many of its points."""
    points = float(test.nbgrader["points"])
    if value is None or not points:
        return ExerciseScore(1, remarks)
    output = new_output("execute_result", {"text/plain": value}, execution_count=1)
    cell = new_code_cell(metadata={"nbgrader": test.nbgrader}, outputs=[output])
    try:
        return ExerciseScore(determine_grade(cell)[0] / points, remarks)
    except ValueError:
        return ExerciseScore(None, [f"The test awarded {value} points, which is more than it has."])
