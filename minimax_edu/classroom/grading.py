"""The work of `minimax-edu grade`: take in submissions, score them, write the marks and pages."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from minimax_edu.classroom.course import PRIVATE_FOLDERS, Assignment, Course
from minimax_edu.classroom.intake.owners import place_by_hand, place_rows, remember_groups
from minimax_edu.classroom.intake.submissions import Submission, load_submissions, receive
from minimax_edu.classroom.marking.batch import Batch
from minimax_edu.classroom.marking.scores import NotebookScore
from minimax_edu.classroom.report.marks_file import MarksFile
from minimax_edu.classroom.report.pages import (
    feedback_page,
    group_failures,
    known_mistakes,
    summary_page,
)
from minimax_edu.classroom.report.returns import write_return_zip
from minimax_edu.classroom.report.written import WrittenMarks
from minimax_edu.classroom.roster.gradebook import Mark, Target, fill_gradebook
from minimax_edu.classroom.roster.lookup import StudentIndex
from minimax_edu.classroom.roster.students import read_roster
from minimax_edu.classroom.runner.supervisor import Limits
from minimax_edu.classroom.storage import write_atomically
from minimax_edu.classroom.terminal import tell


@dataclass(frozen=True)
class Export:
    """The instructor's gradebook, and the options that go with it."""

    path: Path
    column: str | None
    overwrite: bool
    places: list[str]


def grade(
    course: Course,
    assignment: Assignment,
    source: Path | None,
    limits: Limits,
    jobs: int,
    export: Export | None,
    written: Path | None,
) -> None:
    received, cache, feedback = (
        course.private(name) / assignment.name for name in ("received", "cache", "feedback")
    )
    marks_path = course.private("grades") / f"{assignment.name}.csv"
    # Read these two now, so that a fault in either shows before the long wait.
    handout_name = Path(assignment.file).stem
    index = StudentIndex(read_roster(export.path), handout_name) if export else None
    MarksFile(marks_path, assignment.points)
    prose = WrittenMarks(assignment, marks_path.with_suffix(".written.json"))
    if written:
        tell(f"Marks for written answers taken from {written}: {prose.take(written)}.")

    if source:
        place, home = source.resolve(), course.folder.resolve()
        if place == home or any(place.is_relative_to(home / name) for name in PRIVATE_FOLDERS):
            raise ValueError(
                f"{source} belongs to the course folder. To grade again what is already there, "
                "leave out the zip or folder."
            )
        receive(source, received, handout_name, home, index)
    submissions = load_submissions(received)
    if not submissions:
        raise ValueError("Nothing has been handed in yet. Give the zip or folder of submissions.")
    if export and index:
        place_by_hand(index, submissions, export.places)
        remember_groups(index, submissions)
    scores = Batch(assignment, limits, cache).score(submissions, jobs)
    scores = {label: prose.applied_to(score) for label, score in scores.items()}

    marks = MarksFile(marks_path, assignment.points)  # It may have been edited during the wait.
    marks.write(submissions, scores)
    kept = f" (your edits to {marks.edited_students} of its rows are kept)"
    tell(f"Marks: {marks_path}{kept if marks.edited_students else ''}")
    _list_reviews(marks)

    pages = {}
    for each in submissions:
        page = pages[each.label] = feedback_page(
            assignment, marks.rows[each.label], scores[each.label]
        )
        write_atomically(feedback / f"{each.folder.name}.html", page)
    tell(f"Feedback: {feedback}")
    _write_summary(assignment, marks, scores)
    if to_mark := prose.page(scores):
        write_atomically(path := marks_path.with_suffix(".written.html"), to_mark)
        tell(f"Written answers, to mark in your browser: {path}")
    if export and index:
        _write_gradebook(assignment, marks, submissions, index, export)
    _write_return_zip(marks, submissions, pages)


def _list_reviews(marks: MarksFile) -> None:
    """List the rows to review. Rows that only await the same marking by hand share a line."""
    statuses = {row["student"]: row["status"] for row in marks.rows.values()}
    routine = Counter(s for s in statuses.values() if s.startswith("review: mark by hand"))
    for student, status in statuses.items():
        if status.startswith("review") and routine[status] < 2:
            tell(f"  {student}: {status}")
    for status, count in routine.items():
        if count > 1:
            tell(f"  {count} students: {status}")


def _write_summary(
    assignment: Assignment, marks: MarksFile, scores: dict[str, NotebookScore]
) -> None:
    path = marks.path.with_suffix(".summary.html")
    rows, failures = [marks.rows[label] for label in scores], group_failures(scores.values())
    write_atomically(path, summary_page(assignment, rows, failures))
    tell(f"Summary: {path}")
    for (name, cause), group in known_mistakes(failures)[:3]:
        tell(f"  {name}: {cause} ({len(group)})")


def _write_return_zip(
    marks: MarksFile, submissions: list[Submission], pages: dict[str, bytes]
) -> None:
    path = marks.path.with_suffix(".return.zip")
    remarks = write_return_zip(path, submissions, pages)
    if waiting := sum(marks.rows[label]["status"].startswith("review") for label in pages):
        remarks.append(f"Pages that still call their mark provisional: {waiting}.")
    tell("\n  ".join([f"To send back: {path}", *remarks]))


def _write_gradebook(
    assignment: Assignment,
    marks: MarksFile,
    submissions: list[Submission],
    index: StudentIndex,
    export: Export,
) -> None:
    labels = {each.label for each in submissions}
    placement = place_rows(index, submissions, [row for row in marks.rows if row not in labels])
    totals = {label: marks.final_total(label) for label in marks.rows}
    entries = {
        student: Mark(total, marks.comment(label))
        for label, students in placement.owners.items()
        if (total := totals[label]) is not None
        for student in students
    }
    path = marks.path.with_suffix(".gradebook.csv")
    target = Target(assignment.title, assignment.maximum, export.column, export.overwrite)
    remarks = fill_gradebook(index.roster, path, target, entries) + placement.notes
    unmarked = [label for label, total in totals.items() if total is None]
    remarks += [
        f"{label} is not fully marked or is held back, so was not entered." for label in unmarked
    ]
    if index.roster.is_canvas:
        remarks.append("Import it now: Canvas would undo any mark entered since your export.")
    tell("\n  ".join([f"Gradebook: {path}", *remarks]))
