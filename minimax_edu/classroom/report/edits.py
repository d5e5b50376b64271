"""Tell what the instructor typed in the marks file from what grading wrote there.

A spreadsheet may save a copy that it opened several gradings ago. So each row carries a key, and
is compared with the version of the row that had that key, which may not be the latest.
"""

import hashlib
from collections.abc import Collection
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from minimax_edu.classroom.report.spreadsheet import MarksRow, is_same_cell
from minimax_edu.classroom.storage import read_json, write_json


@dataclass
class Edit:
    """A cell set by hand. `work` names the files that had been handed in by then."""

    text: str
    work: str
    is_confirmed: bool = False


@dataclass
class RowVersion:
    """A row as grading once wrote it."""

    key: str = ""
    cells: MarksRow = field(default_factory=dict)
    work: str = ""
    edited: list[str] = field(default_factory=list)  # the columns that were set by hand
    held: dict[str, str] = field(default_factory=dict)  # the columns held back, each with why
    saved: dict[str, list[str]] = field(default_factory=dict)  # other texts since found in a cell

    def texts(self, column: str) -> list[str]:
        """All that this cell has held, oldest first."""
        return [self.cells.get(column, ""), *self.saved.get(column, [])]

    def changes(self, cells: MarksRow) -> MarksRow:
        return {
            column: text
            for column, text in cells.items()
            if not is_same_cell(column, self.texts(column)[-1], text)
        }


@dataclass
class RowHistory:
    """One student's row. `rivals` are marks from an older copy that may have been meant."""

    versions: list[RowVersion] = field(default_factory=lambda: [RowVersion()])
    edits: dict[str, Edit] = field(default_factory=dict)
    rivals: MarksRow = field(default_factory=dict)

    @property
    def latest(self) -> RowVersion:
        return self.versions[-1]

    def add_version(self, cells: MarksRow, work: str, held: dict[str, str]) -> None:
        version = RowVersion(self.latest.key, cells, work, sorted(self.edits), held)
        if version != self.latest or not version.key:
            # It starts with letters, so that no spreadsheet takes it for a number or a date.
            version.key = f"key{hashlib.sha256(repr(version).encode()).hexdigest()[:10]}"
            self.versions.append(version)

    def read(self, key: str, cells: MarksRow, marks: Collection[str]) -> None:
        """Take in a line of the marks file. `marks` are the columns that hold numbers."""
        known = [version for version in self.versions if key and version.key == key]
        base = known[0] if known else self._likeliest(cells, marks)
        typed = base.changes(cells)
        if "status" in typed:
            self._close_review(base, typed["status"], marks)
        for column, text in cells.items():
            if not any(is_same_cell(column, earlier, text) for earlier in base.texts(column)):
                self._set(column, text, base.work)
            elif column in marks and column in base.saved:
                self._doubt(column, text)  # Either it was typed again, or the copy is an old one.
            if column in typed:
                base.saved.setdefault(column, []).append(text)

    def remove_copied_results(self, key: str, cells: MarksRow) -> None:
        """In a copy of this row under another name, keep the marks but not the computed cells."""
        source = next(version for version in self.versions if version.key == key)
        for column in {"total", "status"} - source.changes(cells).keys() - set(source.edited):
            cells.pop(column, None)

    def forget_edits(self) -> None:
        """If an old copy comes back later, what was set by hand in it counts as newly typed."""
        self.edits, self.rivals = {}, {}
        for version in self.versions:
            version.cells = {c: t for c, t in version.cells.items() if c not in version.edited}
            version.saved = {}

    def _likeliest(self, cells: MarksRow, marks: Collection[str]) -> RowVersion:
        """The version most like a row that has lost its key.

        Unless the status shows that the row is an old copy, its old marks may have been retyped.
        """
        base = min(reversed(self.versions), key=lambda version: len(version.changes(cells)))
        typed, not_latest = base.changes(cells), self.latest.changes(cells)
        if "status" in typed or "status" not in not_latest:
            for column in not_latest.keys() - typed.keys():
                if column in marks:
                    self._doubt(column, cells[column])
        return base

    def _set(self, column: str, text: str, work: str) -> None:
        self.rivals.pop(column, None)
        self.edits.pop(column, None)
        if text:
            self.edits[column] = Edit(text, work)

    def _doubt(self, column: str, text: str) -> None:
        edit = self.edits.get(column)
        if text not in ([edit.text] if edit else ["", self.latest.cells.get(column)]):
            self.rivals[column] = text

    def _close_review(self, base: RowVersion, status: str, marks: Collection[str]) -> None:
        """`ok` confirms a mark only if it was typed over the present reason to hold it back."""
        is_current = (base.held, base.work) == (self.latest.held, self.latest.work)
        confirmed = base.held if is_current and status.casefold().startswith("ok") else {}
        for column, edit in self.edits.items():
            if column in confirmed or column not in marks:
                edit.work, edit.is_confirmed = base.work, True
        self.rivals = {c: text for c, text in self.rivals.items() if c not in confirmed}


def save_histories(path: Path, histories: dict[str, RowHistory]) -> None:
    write_json(path, {"rows": {student: asdict(each) for student, each in histories.items()}})


def load_histories(path: Path) -> dict[str, RowHistory]:
    record = read_json(path)
    try:
        if "rows" not in record:
            return _from_first_release(record)
        return {
            student: RowHistory(
                [RowVersion(**version) for version in row["versions"]],
                {column: Edit(**edit) for column, edit in row["edits"].items()},
                row["rivals"],
            )
            for student, row in record["rows"].items()
        }
    except (AttributeError, KeyError, TypeError):
        raise ValueError(f"{path} is damaged. Restore it from a backup.") from None


def _from_first_release(record: dict[str, Any]) -> dict[str, RowHistory]:
    """It kept only the rows last written and, after an interruption, those about to be."""
    histories: dict[str, RowHistory] = {}
    for rows in record["written"], record.get("pending", {}):
        for student, cells in rows.items():
            texts, work = record["edits"].get(student, {}), record["edited_work"].get(student, "")
            edits = {column: Edit(text, work) for column, text in texts.items()}
            version = RowVersion("", cells, record["work"].get(student, ""), sorted(edits))
            histories.setdefault(student, RowHistory([], edits)).versions.append(version)
    return histories
