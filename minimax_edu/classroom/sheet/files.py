"""Decide who gets a sheet, and write sheets.pdf, keys.pdf and keys.csv: all three, or none."""

import filecmp
import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from matplotlib import style
from matplotlib.backends.backend_pdf import PdfPages

from minimax_edu.classroom.roster.students import Student, normal_id, normal_name, read_roster
from minimax_edu.classroom.roster.tables import write_csv
from minimax_edu.classroom.sheet.pages import Sheet, paint_key, paint_sheet
from minimax_edu.classroom.sheet.pdf import Page, Paper, families_for
from minimax_edu.classroom.sheet.problems import Exam, ExamProblem
from minimax_edu.classroom.terminal import warn

MOST_SHEETS, MOST_VERSIONS, LONGEST_TITLE = 5_000, 100, 60
PAGES_PER_REPORT = 25
# Without a date, a second run gives the same bytes.
METADATA = {"CreationDate": None, "Creator": "minimax-edu", "Producer": None}


@dataclass(frozen=True)
class Candidate:
    """`key` decides the tree. `stand_in` is printed if no font has the name or the number."""

    key: str
    label: str
    name: str
    number: str
    stand_in: str = ""


def numbered_students(count: int | None, versions: int | None) -> list[Candidate]:
    """With no count, one unnumbered sheet of each version, to photocopy."""
    if count is None:
        return [Candidate(str(n), str(n), "", "") for n in range(1, _checked(versions) + 1)]
    if not 1 <= count <= MOST_SHEETS:
        raise ValueError(f"--count must be from 1 to {MOST_SHEETS:,}, not {count}.")
    return [Candidate(str(n), str(n), "", f"Sheet {n}") for n in range(1, count + 1)]


def _checked(versions: int | None) -> int:
    if versions is None or not 1 <= versions <= MOST_VERSIONS:
        raise ValueError(f"--versions must be from 1 to {MOST_VERSIONS}, not {versions}.")
    return versions


def students_on_roster(path: Path) -> list[Candidate]:
    roster = read_roster(path)
    if len(roster.students) > MOST_SHEETS:
        raise ValueError(f"{path} lists over {MOST_SHEETS:,} students, the limit for one run.")
    for note in roster.notes:
        warn(note)
    by_key: dict[str, Student] = {}
    for student in roster.students:
        first = by_key.setdefault(normal_id(student.id or normal_name(student.name)), student)
        if first is student:
            continue
        both = f"Lines {first.row.line} and {student.row.line} of {path}"
        if not (student.id and first.id):
            raise ValueError(
                f"{both} are both {student.name or first.name}. If they are two students, "
                "add a column called id; if not, delete one line."
            )
        if (first.id, normal_name(first.name)) != (student.id, normal_name(student.name)):
            raise ValueError(
                f"{both} have the same id, apart from any capitals or leading zeros: "
                f"{first.label} and {student.label}. Give each student an id of their own."
            )
        warn(f"{both} are both {student.label}, who gets one sheet.")
    return [
        Candidate(key, each.label, each.name, each.id, f"Roster line {each.row.line}")
        for key, each in by_key.items()
    ]


def deal(
    exam: Exam, students: list[Candidate], versions: int | None, title: str
) -> dict[Candidate, Sheet]:
    """Versions go round in turn, so that the piles are equal and neighbours in the list differ."""
    title = " ".join(title.split())
    if len(title) > LONGEST_TITLE:
        raise ValueError(f"--title has {len(title)} characters. At most {LONGEST_TITLE} fit.")
    try:
        families_for(title)
    except ValueError as error:
        raise ValueError(f"The title cannot be printed: {error}.") from None
    if versions is None:
        problems = {student: exam.problem(student.key) for student in students}
        _report_equal_trees(problems)
        return {student: Sheet(exam.search, each, title) for student, each in problems.items()}
    if _checked(versions) > len(students):
        raise ValueError(f"--versions {versions} is more than the {len(students)} sheets.")
    sheets = [Sheet(exam.search, p, title, n) for n, p in enumerate(exam.versions(versions), 1)]
    return dict(zip(students, cycle(sheets), strict=False))


def _rows(sheets: dict[Candidate, Sheet]) -> Iterator[list[Any]]:
    has_versions = any(sheet.version for sheet in sheets.values())
    columns = ["student", "tree", "value", "leaves_examined", "best_move", "skipped_leaves"]
    yield columns + ["version"] * has_versions
    for student, sheet in sheets.items():
        problem, (best_move, skipped) = sheet.problem, sheet.answers
        numbers = problem.value, problem.leaves_examined
        row = [student.label, json.dumps(problem.tree), *numbers, best_move, " ".join(skipped)]
        yield row + [sheet.version] * has_versions


def write_sheets(sheets: dict[Candidate, Sheet], folder: Path, paper: Paper) -> None:
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Give --out a folder.")
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder, prefix=".unfinished-") as temporary:
        drafts = Path(temporary)
        write_csv(drafts / "keys.csv", _rows(sheets))
        _refuse_to_overwrite(drafts, folder)
        with style.context("default"):
            _write_pdfs(sheets, drafts, paper)
        _refuse_to_overwrite(drafts, folder)
        for draft in sorted(drafts.iterdir()):
            if not (folder / draft.name).exists():
                draft.replace(folder / draft.name)


def _write_pdfs(sheets: dict[Candidate, Sheet], folder: Path, paper: Paper) -> None:
    with (
        PdfPages(folder / "sheets.pdf", metadata=METADATA) as to_hand_out,
        PdfPages(folder / "keys.pdf", metadata=METADATA) as keys,
    ):
        for done, (student, sheet) in enumerate(sheets.items(), start=1):
            owner = _printable_name_and_number(student)
            Page(paper, partial(paint_sheet, sheet, *owner)).add_to(to_hand_out)
            if not sheet.version:
                Page(paper, partial(paint_key, sheet, *owner)).add_to(keys)
            elif sheet.version == done:
                Page(paper, partial(paint_key, sheet, "", "")).add_to(keys)
            if done % PAGES_PER_REPORT == 0:
                warn(f"Drew {done} of {len(sheets)} sheets.")


def _printable_name_and_number(student: Candidate) -> tuple[str, str]:
    number = student.stand_in
    try:
        families_for(student.number)
        number = student.number or student.stand_in
        families_for(student.name)
    except ValueError as error:
        warn(f'Warning: cannot print {student.label}: {error}. The sheet says "{number}".')
        return "", number
    return student.name, student.number


def _report_equal_trees(problems: dict[Candidate, ExamProblem]) -> None:
    """Only a warning: a new draw would make a student's tree depend on who else is listed."""
    owners: dict[str, Candidate] = {}
    for student, problem in problems.items():
        owner = owners.setdefault(str(problem.tree), student)
        if owner is not student:
            warn(
                f"Warning: {owner.label} and {student.label} drew the same tree by chance. "
                "Use another seed or a larger shape."
            )


def _refuse_to_overwrite(drafts: Path, folder: Path) -> None:
    for draft in sorted(drafts.iterdir()):
        existing = folder / draft.name
        if existing.exists() and not filecmp.cmp(draft, existing, shallow=False):
            raise ValueError(
                f"{existing} exists and differs from what would be written, so nothing was "
                "changed. Give --out another folder, or move the old files away."
            )
