"""Read the marks file's lines, allowing for what a spreadsheet changes when it saves them."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from minimax_edu.classroom.marking.scores import format_mark
from minimax_edu.classroom.roster.tables import Row, formula_safe, read_table

KEY = "row key"
MarksRow = dict[str, str]
NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)")
ROUNDED_ID = re.compile(r"\d[.,]?\d*E\+?\d\d|\d{11,}0", re.IGNORECASE)
MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
TAKEN_FOR_DATE = re.compile(rf"(\d\d?[-/]|{MONTH}[- ]?)\d\d?", re.IGNORECASE)
DATE = re.compile(r"\d{1,4}[-/.] ?\w+([-/.]\d+)?|[^\W\d]{3,4}[- ]\d+")
# What a letter can turn into when a file is saved, or read, in the wrong encoding.
DEBRIS = "?_\ufffd" + bytes(range(128, 256)).decode("windows-1252", "ignore") + "\x80-\x9f"


@dataclass
class MarksLine:
    number: int
    student: str
    key: str
    cells: MarksRow


def read_lines(
    path: Path, exercises: list[str], others: list[str], comment: str
) -> Iterator[MarksLine]:
    """`others` are the remaining columns that grading writes, `comment` among them."""
    known = {name.casefold(): name for name in (*others, *exercises)}
    table = read_table(path, lambda heading: heading.casefold() in known)
    headings: list[str] = []
    for at in range(max(map(len, table.rows))):
        heading = table.header[at] if table.header else ""
        heading = heading if heading in exercises else known.get(heading.casefold(), heading)
        if heading in headings and heading in ("student", "total", *exercises):
            raise ValueError(f"{path} has two columns called {heading}. Rename or remove one.")
        headings.append(heading if heading and heading not in headings else f"column {at + 1}")
    if missing := [name for name in ("student", *exercises) if name not in headings]:
        raise ValueError(f"{path} has lost its column {missing[0]}. Restore it, or move the file.")
    for line in table.body:
        cells = {name: line[at] for at, name in enumerate(headings)}
        if comment in cells:
            cells[comment] = _with_line_breaks(line, headings.index(comment))
        student, key = cells.pop("student"), cells.pop(KEY, "").casefold()
        if not student:
            raise ValueError(f"Line {line.line} of {path} has no student. Mend or remove it.")
        for column in filter(cells.get, (*exercises, "total")):
            if not NUMBER.fullmatch(cells[column]):
                raise ValueError(
                    f"In {path}, {student} has {cells[column]!r} for {column}. Write a number, or "
                    "leave it empty."
                )
            cells[column] = format_mark(float(cells[column].replace(",", ".")))
        cells.pop("max", None)
        yield MarksLine(line.line, student, key, cells)


def _with_line_breaks(line: Row, column: int) -> str:
    text = "\n".join(line.unquoted(column).strip().splitlines())
    return text[1:] if text and formula_safe(text[1:]) == text else text


def find_students(
    path: Path, lines: list[MarksLine], owners: dict[str, str], students: list[str]
) -> dict[str, MarksLine]:
    """Each line under its student's true name. `owners` gives the student of each key."""
    found: dict[str, MarksLine] = {}
    present = {line.student for line in lines} | {owners.get(line.key) for line in lines}
    absent = [name for name in students if name not in present]
    has_keys = any(line.key for line in lines)
    for line in lines:
        where, text, owner = f"Line {line.number} of {path}", line.student, owners.get(line.key)
        if owner and _may_become(owner, text):
            names = [owner]
        elif text in students:
            names = [text]
        elif line.key and not any(other.student == owner for other in lines):
            raise ValueError(
                f"{where} names {text}, but has the {KEY} of {owner or 'an unknown row'}. Put the "
                f"name back or, to add a student, empty the {KEY}."
            )
        elif has_keys:
            names = [name for name in students if _plain(name) == _plain(text)]
        else:
            names = [name for name in absent if _may_become(name, text)]
        if len(names) > 1:
            raise ValueError(
                f"{where} names {text}, which could be {' or '.join(names[:3])}. A spreadsheet "
                "has changed the name. Put it back, with the column formatted as text."
            )
        student = names[0] if names else text
        if student in found:
            raise ValueError(f"{where} repeats {student}. Mend or remove it.")
        found[student] = line
    return found


def is_same_cell(column: str, written: str, found: str) -> bool:
    """Whether a cell is as it was written, but for damage by a change of encoding."""
    if column == "status":
        written, found = (" ".join(text.casefold().split()) for text in (written, found))
        return _ascii_letters(written) == _ascii_letters(found) or _is_garbled(written, found)
    is_damaged = found.count("?") > written.count("?") and _is_garbled(written, found)
    return is_damaged or found in (written, written.encode().decode("windows-1252", "replace"))


def _may_become(name: str, text: str) -> bool:
    if TAKEN_FOR_DATE.fullmatch(name) and DATE.fullmatch(text):
        return True
    return _plain(name) == _plain(text) or _is_rounded(name, text) or _is_garbled(name, text)


def _plain(name: str) -> str:
    """Without case, leading zeros or invisible characters."""
    return re.sub(r"\W", "", unicodedata.normalize("NFKC", name)).casefold().lstrip("0") or name


def _is_rounded(name: str, text: str) -> bool:
    """`202312345678` becomes `2.02312E+11` and, when that is saved again, `202312000000`."""
    if not (name.isdecimal() and ROUNDED_ID.fullmatch(text)):
        return False
    digits = re.sub(r"\D", "", text.upper().partition("E")[0]).rstrip("0")
    last_place: int = 10 ** (len(name.lstrip("0")) - len(digits))
    number = int(text) if text.isdecimal() else float(text.replace(",", "."))
    return abs(int(name) - number) < last_place


def _is_garbled(written: str, found: str) -> bool:
    """`Łukasz` becomes `?ukasz`, `Lukasz` or `£ukasz`."""

    def pattern(run: re.Match[str]) -> str:
        if run[0].isascii():
            return re.escape(run[0])
        is_latin = any(unicodedata.name(letter, "").startswith("LATIN") for letter in run[0])
        return f"[{run[0]}{DEBRIS}{'A-Za-z' * is_latin}]{{1,{4 * len(run[0])}}}"

    written = unicodedata.normalize("NFC", written)
    return bool(re.fullmatch(re.sub(r"[\0-\x7f]+|[^\0-\x7f]+", pattern, written), found))


def _ascii_letters(text: str) -> str:
    return re.sub("[^a-z0-9]", "", text)
