"""The marks file. What the instructor changes in it by hand survives every regrading."""

import re
from collections.abc import Collection
from pathlib import Path

from minimax_edu.classroom.intake.submissions import Submission
from minimax_edu.classroom.marking.scores import NotebookScore, format_mark
from minimax_edu.classroom.report.edits import RowHistory, load_histories, save_histories
from minimax_edu.classroom.report.spreadsheet import KEY, MarksRow, find_students, read_lines
from minimax_edu.classroom.roster.tables import write_csv
from minimax_edu.classroom.terminal import tell

OTHER_COLUMNS = ("student", "total", "max", "status")
ABOUT_ONE = re.compile(r"([\w-]+): (.+)")
NEW_WORK = "new work came in after you edited this row"


def comment_column(exercises: Collection[str]) -> str:
    is_taken = "comment" in map(str.casefold, exercises)
    return "comment to student" if is_taken else "comment"


class MarksFile:
    """After `write`, `rows` is what may be passed on: a mark that is held back is empty there."""

    def __init__(self, path: Path, points: dict[str, float]) -> None:
        self.path, self.points = path, points
        self.rows: dict[str, MarksRow] = {}
        self._most = points | {"total": sum(points.values())}
        self._comment = comment_column(points)
        self._columns = ["student", *points, *OTHER_COLUMNS[1:], self._comment, KEY]
        self._record = path.with_suffix(".edits.json")
        if path.exists() and not self._record.exists():
            raise ValueError(
                f"{path} was not written by grade, or has lost its .edits.json. Move it away."
            )
        self._histories = load_histories(self._record) if self._record.exists() else {}
        self._in_file: Collection[str] = ()
        if path.exists():
            self._read()
        else:
            for history in self._histories.values():
                history.forget_edits()

    @property
    def edited_students(self) -> int:
        return sum(bool(history.edits) for history in self._histories.values())

    def final_total(self, student: str) -> float | None:
        """None while an exercise has yet to be marked, or a mark is held back."""
        row, edits = self.rows[student], self._histories[student].edits
        is_marked = "total" in edits or all(map(row.get, self.points))
        return float(row["total"]) if is_marked and row["total"] else None

    def comment(self, student: str) -> str:
        """The instructor's words to the student, as plain text; "" if there are none."""
        return self.rows[student][self._comment]

    def write(self, submissions: list[Submission], scores: dict[str, NotebookScore]) -> None:
        work = {s.label: " ".join(h.copy or h.name for h in s.hand_ins) for s in submissions}
        for student, history in list(self._histories.items()):
            if history.latest.work and student not in work and student not in self._in_file:
                del self._histories[student]  # Both the student's work and their row were deleted.
        added = [name for name, each in self._histories.items() if each.edits and name not in work]
        rows = []
        for student, score in (scores | dict.fromkeys(added, NotebookScore())).items():
            history = self._histories.setdefault(student, RowHistory())
            self._update(student, work.get(student, ""), score)
            row, held = history.latest.cells, history.latest.held
            rows.append(row | {KEY: history.latest.key})
            self.rows[student] = row | dict.fromkeys([*held, "total"] if held else [], "")
        columns = list(dict.fromkeys(self._columns + [name for row in rows for name in row]))
        # Save the history first: if the marks file is locked, the next run can still read its rows.
        save_histories(self._record, self._histories)
        write_csv(self.path, [columns, *([row.get(name, "") for name in columns] for row in rows)])

    def _read(self) -> None:
        lines = list(read_lines(self.path, list(self.points), self._columns, self._comment))
        owners = {v.key: name for name, h in self._histories.items() for v in h.versions if v.key}
        self._in_file = found = find_students(self.path, lines, owners, list(self._histories))
        for student, line in found.items():
            history = self._histories.setdefault(student, RowHistory())
            if owners.get(line.key, student) != student:
                self._histories[owners[line.key]].remove_copied_results(line.key, line.cells)
            history.read(line.key, line.cells, self._most)
            total = history.edits.get("total")
            added_up = format_mark(sum(float(line.cells[name] or 0) for name in self.points))
            if total and total.text == added_up == line.cells.get("total"):
                del history.edits["total"]  # It is only the sum, and should follow the marks.

    def _update(self, student: str, work: str, score: NotebookScore) -> None:
        history = self._histories[student]
        automatic = {name: format_mark(mark) for name, mark in score.marks(self.points).items()}
        history.edits = {c: e for c, e in history.edits.items() if e.text != automatic.get(c)}
        edits = {column: edit.text for column, edit in history.edits.items()}
        marks = {name: edits.get(name, mark) for name, mark in automatic.items()}
        given = [float(mark) for mark in marks.values() if mark]
        unmarked = [name for name in marks if not marks[name]]
        review, notes = list(score.review), list(score.notes)
        if changed := [name for name in self._most if name in edits]:
            notes.append(f"set by hand: {', '.join(changed)}")
        if unmarked and "total" not in edits and (given or not review):
            review.append(f"mark by hand: {', '.join(unmarked)}")
        held = self._held_back(history, work, automatic)
        doubts = [NEW_WORK] if any(edit.work != work for edit in history.edits.values()) else []
        if held:
            doubts += [f"{column}: {reason}" for column, reason in held.items()]
            doubts.append("held back until you change the mark, or write ok here to keep it")
        if doubts and "status" in edits:
            notes.append(f"your status was: {edits.pop('status')}")
        review = doubts + review
        row = {
            "student": student,
            **marks,
            "total": format_mark(sum(given)) if given else "",
            "max": format_mark(self._most["total"]),
            "status": ("review: " if review else "ok: " if notes else "ok")
            + _listed(review + notes),
            self._comment: "",
        }
        last = history.latest
        for name, mark in marks.items():
            before = last.cells.get(name)
            is_automatic = name not in edits and name not in last.edited
            if is_automatic and last.work == work and before and before != mark:
                tell(f"{student}: {name} was {before}, and is {mark or 'empty'} for the same work.")
        history.add_version(row | edits, work, held)

    def _held_back(self, history: RowHistory, work: str, automatic: MarksRow) -> dict[str, str]:
        """The marks that the instructor has to confirm, each with the reasons."""
        held = {}
        for column, most in self._most.items():
            reasons = []
            if edit := history.edits.get(column):
                if not edit.is_confirmed and not 0 <= float(edit.text) <= round(most, 4):
                    reasons.append(f"{edit.text} is not between 0 and {format_mark(most)}")
                if edit.work != work:
                    reasons.append(f"{edit.text} was for the earlier work")
                    if earned := automatic.get(column):
                        reasons.append(f"the new work earns {earned} if you empty the cell")
            if column in history.rivals:
                reasons.append(f"an older copy of this file has {history.rivals[column] or 'none'}")
            if reasons:
                held[column] = ", and ".join(reasons)
        return held


def _listed(remarks: list[str]) -> str:
    """Exercises with the same remark share it: `a: late; b: late` becomes `a, b: late`."""
    subjects: dict[str, list[str]] = {}
    for remark in remarks:
        subject, text = match.groups() if (match := ABOUT_ONE.fullmatch(remark)) else ("", remark)
        subjects.setdefault(text, []).extend(filter(None, [subject]))
    return "; ".join(f"{', '.join(s)}: {text}" if s else text for text, s in subjects.items())
