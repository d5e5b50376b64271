"""Put a score in the form of Gradescope's results.json, and find the reviews in its export."""

import re
import zipfile
from pathlib import Path
from typing import Any

import yaml  # type: ignore[import-untyped, unused-ignore]

from minimax_edu.classroom.course import Assignment
from minimax_edu.classroom.intake.archives import ZIP_ERRORS
from minimax_edu.classroom.marking.scores import HIDDEN, ExerciseScore, NotebookScore, format_mark
from minimax_edu.classroom.report.pages import cause_of

REVIEW = "NEEDS THE INSTRUCTOR'S REVIEW"
PROVISIONAL = "This mark is provisional until your instructor has looked at it"
EXPORTED = "submission_metadata.yml"


def written_questions(assignment: Assignment) -> dict[str, float]:
    tested = {cell.exercise for cell in assignment.master if cell.is_test}
    return {name: points for name, points in assignment.points.items() if name not in tested}


def withheld_exercises(assignment: Assignment) -> list[str]:
    """The hand-out keeps these verdicts back. Shown at once, they would reward trial and error."""
    handout = "\n".join(cell.source for cell in assignment.handout)
    later = set(re.findall(r'MarkedLater\("(.+?)"', handout))
    return [
        cell.exercise
        for cell in assignment.master
        if cell.is_test and cell.exercise in assignment.points
        if HIDDEN in cell.source or later & {cell.exercise, *re.split("[\"']", cell.source)}
    ]


def results_of(assignment: Assignment, score: NotebookScore, withheld: list[str]) -> dict[str, Any]:
    written, marks = written_questions(assignment), score.marks(assignment.points)
    unmarked = [name for name, mark in marks.items() if mark is None and name not in written]
    tests: list[dict[str, Any]] = []
    if review := score.review + [f"mark by hand: {', '.join(unmarked)}"] * bool(unmarked):
        reasons = _text(review + score.notes)
        tests += [
            {"name": REVIEW, "status": "failed", "output": reasons, "visibility": "hidden"},
            # A score of 0 causes a review, so this notice could give away a withheld result.
            {"name": PROVISIONAL, "status": "failed", "visibility": _shown(bool(withheld))},
        ]
    for name, points in assignment.points.items():
        test: dict[str, Any] = {"name": name, "score": marks[name], "max_score": points}
        if name in written:
            test = {"name": f"{name}: marked by hand, out of {format_mark(points)}"}
        elif name in unmarked:
            test = {"name": f"{name}: NOT MARKED, out of {format_mark(points)}", "status": "failed"}
        exercise = score.exercises.get(name, ExerciseScore(None))
        cause = cause_of(exercise)
        written_answer = [f"The answer:\n{exercise.written}"] * bool(exercise.written)
        output = _text([f"Mistake: {cause}."] * bool(cause) + exercise.paragraphs + written_answer)
        tests.append(test | {"output": output, "visibility": _shown(name in withheld)})
    return {
        "score": round(sum(test.get("score", 0) for test in tests), 4),
        "output": _text(_summary(score, unmarked, withheld)),
        # Gradescope would otherwise read the summary, which quotes the student, as HTML.
        **dict.fromkeys(("output_format", "test_output_format", "test_name_format"), "text"),
        "stdout_visibility": "hidden",
        "tests": tests,
    }


def _shown(is_withheld: bool) -> str:
    return "after_published" if is_withheld else "visible"


def _summary(score: NotebookScore, unmarked: list[str], withheld: list[str]) -> list[str]:
    if not score.exercises and score.worth_retrying:
        return ["NOT MARKED. The autograder failed. Tell your instructor."]
    if not score.exercises:
        advice = "Save the assignment's notebook, and hand in that .ipynb file."
        return ["NOT MARKED. What you handed in could not be graded:", *score.review, advice]
    lines = []
    if unmarked:
        lines.append(
            f"NOT FULLY MARKED. The score leaves out {', '.join(unmarked)}. If some of your code "
            "is very slow, mend it and hand in again. Otherwise, tell your instructor."
        )
    if withheld:
        lines.append(f"You will see these when the marks are published: {', '.join(withheld)}.")
    return lines


def _text(paragraphs: list[str]) -> str:
    """A student's error message can hold half a character or a NUL, which a server may refuse."""
    return "\n\n".join(paragraphs).replace("\0", " ").encode(errors="replace").decode()


def reviews_in(export: Path, assignment: Assignment) -> list[tuple[str, str]]:
    """Each submission's students, and why it needs the instructor: "" if it does not."""
    try:
        with zipfile.ZipFile(export) as archive:
            (name,) = (n for n in archive.namelist() if re.fullmatch(f"([^/]+/)?{EXPORTED}", n))
            text = archive.read(name).decode("utf-8-sig")
        # An export can have YAML's end mark between two submissions. BaseLoader builds only
        # strings, lists and dicts, whatever Ruby's tags ask for.
        submissions = yaml.load(re.sub(r"(?m)^(\.\.\.|---)\s*$", "", text), yaml.BaseLoader)
        return [
            (f"{_students(each)} ({key})", _why_review(each, assignment))
            for key, each in submissions.items()
        ]
    except (*ZIP_ERRORS, yaml.YAMLError, ValueError, AttributeError, TypeError):
        raise ValueError(
            f"{export} is not the zip from Gradescope's Export Submissions, with its {EXPORTED}."
        ) from None


def _students(submission: dict[str, Any]) -> str:
    return ", ".join(each.get(":name", "?") for each in submission.get(":submitters", ()))


def _why_review(submission: dict[str, Any], assignment: Assignment) -> str:
    tests = (submission.get(":results") or {}).get("tests", ())
    outputs: dict[str, str] = {test.get("name"): test.get("output", "") for test in tests}
    if REVIEW in outputs or PROVISIONAL in outputs:
        return outputs.get(REVIEW, "").replace("\n\n", "; ") or "open it to see why"
    if set(assignment.points) - set(written_questions(assignment)) - set(outputs):
        return f"it has no results for {assignment.name}; the autograder may have been stopped"
    return ""
