"""The feedback pages and the class summary: HTML that needs no other file."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from minimax_edu.classroom.course import Assignment
from minimax_edu.classroom.marking.scores import ExerciseScore, NotebookScore, format_mark
from minimax_edu.classroom.report.marks_file import comment_column
from minimax_edu.classroom.report.spreadsheet import MarksRow
from minimax_edu.exercises.report import Report
from minimax_edu.widgets.display import report_html

# Ways to lose marks that are no particular mistake, with what the summary calls them.
PLAIN_NAMES = {
    None: "wrong in some other way",
    "not-attempted": "not attempted",
    "hidden-test": "fails a hidden test",
}
# What a search that breaks each rule does.
BROKEN_RULES = {
    "leaf": "stops in the wrong place, or gives the wrong value there",
    "all-moves": "does not try every move that it should",
    "back-up": "passes up the wrong value from its children",
    "window": "updates α and β wrongly, or hands the wrong ones down",
    "cut": "goes on where it should cut",
    "depth": "counts the depth wrongly",
    "turn": "hands the next call the wrong position or player",
    "restore": "does not undo a move",
    "choice": "chooses a move that is not the best",
    "table": "stores or reuses a result that does not hold",
}
TEMPLATES = Environment(
    loader=PackageLoader("minimax_edu.classroom.report"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
)
TEMPLATES.filters.update(mark=format_mark, report_html=report_html)
# The answers that lost marks, grouped by exercise and what went wrong, the largest group first.
Failures = list[tuple[tuple[str, str], list[ExerciseScore]]]


@dataclass(repr=False)
class _MarkedReport(Report):
    """A report whose headline gives the mark."""

    mark: str = ""
    cause: str = ""

    @property
    def headline(self) -> str:
        named = f" Mistake: {self.cause}." if self.cause else ""
        return f"{self.exercise}: {self.mark}.{named}"


def cause_of(score: ExerciseScore) -> str:
    """The mistake's id or, where it has none, the broken rule in words. "" if neither is known."""
    if score.mistake is None and score.rule:
        return BROKEN_RULES.get(score.rule, score.rule)
    return score.mistake if score.mistake and score.mistake not in PLAIN_NAMES else ""


def feedback_page(assignment: Assignment, row: MarksRow, score: NotebookScore) -> bytes:
    automatic, sections = score.marks(assignment.points), []
    for name, points in assignment.points.items():
        exercise = score.exercises.get(name, ExerciseScore(None))
        paragraphs = exercise.paragraphs
        checked = format_mark(automatic[name])
        if checked and row[name] not in ("", checked):
            change = f"Your instructor changed this mark by hand, from {checked} to {row[name]}."
            found = ["The automatic check said:", *paragraphs] if paragraphs else []
            paragraphs = [change, *found]
        mark = f"{row[name]} of {format_mark(points)}" if row[name] else "not marked yet"
        is_full = bool(row[name]) and float(row[name]) >= points
        mistake = exercise.mistake if row[name] else "not-attempted"
        cause = cause_of(exercise) if row[name] else ""
        report = _MarkedReport(name, is_full, paragraphs, mistake, mark=mark, cause=cause)
        sections.append((report, exercise.picture))
    added_up = format_mark(sum(float(row[name] or 0) for name in assignment.points))
    return render(
        "feedback.html",
        assignment=assignment,
        row=row,
        score=score,
        sections=sections,
        comment=row.get(comment_column(assignment.points)),
        is_total_changed=row["total"] not in ("", added_up),
    )


def summary_page(assignment: Assignment, rows: list[MarksRow], failures: Failures) -> bytes:
    sections = []
    for (name, cause), group in known_mistakes(failures)[:10]:
        count = f"{len(group)} student{'s' * (len(group) > 1)}"
        report = _MarkedReport(name, False, group[0].paragraphs, mark=count, cause=cause)
        sections.append((report, group[0].picture))
    names = [*assignment.points, "total"]
    columns = {name: [float(row[name]) for row in rows if row[name]] for name in names}
    return render(
        "summary.html",
        assignment=assignment,
        rows=rows,
        failures=failures,
        sections=sections,
        columns=columns,
    )


def group_failures(scores: Iterable[NotebookScore]) -> Failures:
    groups = defaultdict(list)
    for score in scores:
        for name, exercise in score.exercises.items():
            if exercise.share is not None and exercise.share < 1 and not exercise.written:
                cause = cause_of(exercise) or PLAIN_NAMES[exercise.mistake]
                groups[name, cause].append(exercise)
    return sorted(groups.items(), key=lambda group: -len(group[1]))


def known_mistakes(failures: Failures) -> Failures:
    return [(key, group) for key, group in failures if cause_of(group[0])]


def render(template: str, **values: Any) -> bytes:
    return TEMPLATES.get_template(template).render(values).encode(errors="replace")
