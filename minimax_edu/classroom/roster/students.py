"""Who is in a table: a plain list, or a gradebook's export."""

import re
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path

from minimax_edu.classroom.roster.tables import CsvTable, Row, read_table

# What a column can hold, and the headings that mean it, written as `squeeze` returns them.
HEADINGS = {
    "name": "name names fullname student students studentname studentnames studentfullname "
    "displayname sortablename learner pupil candidate lastfirst lastnamefirstname "
    "vollstandigername nom nomcomplet nombre nombrecompleto nome nomecompleto naam 姓名 氏名",
    "first": "first firstname firstnames givenname givennames forename forenames vorname prenom "
    "voornaam",
    "last": "last lastname surname familyname nachname familienname nomdefamille apellido "
    "apellidos cognome sobrenome achternaam",
    "number": "studentid studentids studentnumber studentno studentnr studentidnumber idnumber "
    "idno rollno rollnumber registrationnumber regno candidatenumber matriculationnumber matricno "
    "matrikelnummer idnummer matricule matricula matricola studentnummer numerodidentification "
    "numerodeid 学号",
    "id": "id ids userid sid uid canvasid",
    "sis": "sisuserid sisid",
    "login": "login loginid sisloginid username user netid anmeldename",
    "email": "email emails emailaddress mail studentemail emailadresse adressedecourriel courriel "
    "correo correoelectronico direcciondecorreo",
    "participant": "identifier",
}
ROLE_OF_HEADING = {heading: role for role, words in HEADINGS.items() for heading in words.split()}
NAME_ROLES = ("name", "first", "last")
# A student's id is the first of these that they have. Another order would change exam sheets.
ID_ROLES = ("number", "id", "sis", "login", "email", "participant")
NO_VALUE = {"", "-", "–", "—", "n/a", "#n/a", "null", "nan"}
EMAIL = re.compile(r"[^\s@]+@[^\s@]+")
ID = re.compile(r"\S*\d\S*")
PARTICIPANT = re.compile(r"(\D+)(\d+)")
PARTICIPANT_WORD = re.compile(r"part[ie]cip|teilnehm|deelnemer|uczestnik", re.IGNORECASE)
# Headings that are also somebody's name or login.
ALSO_NAMES = ("sid", "nom", "user", "mail", "first", "last")
ROUNDED_NUMBER = re.compile(r"\d[.,]\d+E\+\d+", re.IGNORECASE)
SUMMARY = re.compile(r"(grand )?totals?(:? \d.*)?|average|\d+ (rows|students)", re.IGNORECASE)


@dataclass(eq=False)
class Student:
    name: str
    ids: dict[str, str]
    row: Row

    @property
    def id(self) -> str:
        return next((self.ids[role] for role in ID_ROLES if role in self.ids), "")

    @property
    def label(self) -> str:
        return f"{self.name} ({self.id})" if self.name and self.id else self.name or self.id


@dataclass
class Roster:
    table: CsvTable
    columns: dict[str, int]
    students: list[Student] = field(default_factory=list)
    # Canvas's "Student, Test", a preview account that can hand in work but is not a student.
    test_students: list[Student] = field(default_factory=list)
    points_possible: Row | None = None
    notes: list[str] = field(default_factory=list)

    @property
    def encoding_notes(self) -> list[str]:
        """Old encodings cannot be told apart for certain, so a person has to check the names."""
        accented = "; ".join(each.name for each in self.students if not each.name.isascii())
        if self.table.encoding.startswith("utf") or not accented:
            return []
        return [
            f"{self.table.path.name} was read as {self.table.encoding.title()}: check {accented}."
        ]

    @property
    def unused_column_notes(self) -> list[str]:
        """If the students lack names, these may be under a heading that is not known."""
        used = self.columns.values()
        unused = [repr(it) for at, it in enumerate(self.table.headings) if it and at not in used]
        if not unused or "name" in self.columns or {"first", "last"} <= self.columns.keys():
            return []
        return [
            f"These columns of {self.table.path.name} went unused: {', '.join(unused[:8])}. If "
            "they hold names, call them name, or first name and last name."
        ]

    @property
    def worksheet_grade_column(self) -> int | None:
        """In any language, Moodle's `Grade` has a partner like `Last modified (grade)`."""
        headings = [heading.casefold() for heading in self.table.headings]
        bracketed = {word for each in headings for word in re.findall(r"\((.+)\)\Z", each)}
        return next((at for at, each in enumerate(headings) if each in bracketed), None)

    @property
    def participants(self) -> dict[Student, str]:
        """Each student's number in a Moodle grading worksheet. Empty for any other table."""
        at = self.columns.get("participant", self.columns.get("id", 0))
        found = {s: match for s in self.students if (match := PARTICIPANT.fullmatch(s.row[at]))}
        words = {match[1] for match in found.values()}
        if len(found) < len(self.students) or len(words) != 1:
            return {}
        if PARTICIPANT_WORD.match(words.pop()) or self.worksheet_grade_column is not None:
            return {student: match[2] for student, match in found.items()}
        return {}

    @property
    def is_canvas(self) -> bool:
        headings = [squeeze(cell) for cell in self.table.headings]
        starts_alike = headings[:2] in (["student", "id"], ["lastname", "firstname"])
        has_canvas_parts = self.points_possible or {"sisloginid", "sisuserid"} & set(headings)
        return "id" in headings and bool(has_canvas_parts or starts_alike and "section" in headings)


def squeeze(text: str) -> str:
    """Only the letters and digits, in lower case and without accents."""
    letters = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text).casefold())
    return "".join(letter for letter in letters if unicodedata.category(letter)[0] in "LMN")


def normal_name(name: str) -> str:
    """`DOE,  Jane` becomes `jane doe`. Never change this: it decides a student's exam tree."""
    name = unicodedata.normalize("NFKC", name).casefold()
    last, _, first = re.sub("[‐‑–]", "-", re.sub("[‘’ʼ]", "'", name)).partition(",")
    return " ".join(f"{first} {last}".split())


def normal_id(text: str) -> str:
    """`007` and `7.0` become `7`. Never change this: it decides a student's exam tree."""
    text = unicodedata.normalize("NFKC", text).casefold()
    if re.fullmatch(r"[0-9]{1,3}([,.' ][0-9]{3})+", text):
        text = re.sub("[^0-9]", "", text)
    return number[1] if (number := re.fullmatch(r"0*([0-9]+)([.,]0+)?", text)) else text


def read_roster(path: Path) -> Roster:
    table = read_table(path, _role)
    if _header_is_a_student(table):
        table = read_table(path, lambda heading: False)
    roster = Roster(table, _named_columns(table) if table.header else _unnamed_columns(table))
    for row in table.body:
        if "points possible" in map(str.casefold, row):
            roster.points_possible = row
        elif student := _student(roster, row):
            roster.students.append(student)
    if roster.is_canvas:
        roster.test_students = [s for s in roster.students if normal_name(s.name) == "test student"]
        roster.students = [s for s in roster.students if s not in roster.test_students]
    if not roster.students:
        raise ValueError(f"{path} lists no students.")
    if not table.header:
        first = roster.students[0].label
        roster.notes.append(f"{path.name} has no header, so its first student is {first}.")
    elif above := [row for row in table.rows if row.line < table.header.line and any(row)]:
        roster.notes.append(
            f"{path.name} was read from its header on line {table.header.line}; "
            f"what is above it, from {next(filter(None, above[0]))!r} on, was passed over."
        )
    roster.notes += roster.encoding_notes + roster.unused_column_notes
    return roster


def _header_is_a_student(table: CsvTable) -> bool:
    """In a list of names such as `ann`, `sid`, `tom`, `sid` only looks like a heading."""
    header = table.header
    if not header or len(header) > 1 or header[0].lower() not in ALSO_NAMES:
        return False
    above = [row[0] for row in table.rows if row.line < header.line and row[0]]
    is_title = any(" " in text for text in above)
    return bool(above) and not is_title and not header[0].isupper()


def _role(heading: str) -> str | None:
    if heading == "Sid":  # a first name; the heading for a student id is SID
        return None
    return ROLE_OF_HEADING.get(squeeze(heading.replace("#", "number")))


def _named_columns(table: CsvTable) -> dict[str, int]:
    columns: dict[str, int] = {}
    headings = table.headings
    for column, heading in enumerate(headings):
        role = _role(heading)
        # Beside a column of names, "Student" holds ids.
        if squeeze(heading) == "student" and list(map(_role, headings)).count("name") > 1:
            role = "number"
        if role in columns and any(row[column] != row[columns[role]] for row in table.body):
            raise ValueError(
                f"{table.path} has both {headings[columns[role]]!r} and {heading!r}, and they "
                "differ. Rename the column that does not identify the students."
            )
        if role:
            columns.setdefault(role, column)
    return columns


def _kind_of_cell(cell: str) -> str:
    return "email" if EMAIL.fullmatch(cell) else "id" if ID.fullmatch(cell) else "name"


def _unnamed_columns(table: CsvTable) -> dict[str, int]:
    """Tell the columns apart by their cells. Empty if each line is one name, id or email."""
    body = table.body
    found: dict[str, list[int]] = {}
    for column in range(max(map(len, body))):
        if kinds := {_kind_of_cell(row[column]) for row in body if row[column]}:
            found.setdefault(kinds.pop() if len(kinds) == 1 else "mixed", []).append(column)
    filled = [[cell for cell in row if cell] for row in body]
    if all(
        len(cells) == 1 or len(cells) == 2 and {*map(_kind_of_cell, cells)} == {"name"}
        for cells in filled
    ):
        return {}
    if "mixed" in found or any(len(at) > 1 + (kind == "name") for kind, at in found.items()):
        raise ValueError(
            f"Cannot tell which columns of {table.path} identify the students. It starts with "
            f"{', '.join(filled[0])[:80]!r}; give it a header with name, id or email."
        )
    columns = {kind: at[0] for kind, at in found.items()}
    if len(found.get("name", ())) == 2:
        columns["last"], columns["first"] = columns.pop("name"), found["name"][1]
    return columns


def _student(roster: Roster, row: Row) -> Student | None:
    table, header = roster.table, roster.table.header
    where = f"Line {row.line} of {table.path}"
    cells = {role: row[column] for role, column in roster.columns.items()}
    if not roster.columns:
        whole = ", ".join(filter(None, row))
        cells = {_kind_of_cell(whole): whole}
    if header and all(map(_role, cells.values())):
        is_person = len(cells) == 1 and all(
            cell.lower() in ALSO_NAMES and cell not in table.headings for cell in cells.values()
        )
        if not is_person:  # It is the header, repeated.
            return None
    if header and any(list(row)[len(header) :]):
        raise ValueError(
            f"{where} has more cells than the header. "
            f"Put quotes around any name or number that holds {table.delimiter!r}."
        )
    name = _full_name(*(cells.get(role, "").strip() for role in NAME_ROLES))
    ids = {role: cells[role] for role in ID_ROLES if cells.get(role, "").lower() not in NO_VALUE}
    student = Student(name, ids, row)
    if ROUNDED_NUMBER.fullmatch(student.id):
        raise ValueError(
            f"{where} has the id {student.id}, which a spreadsheet has rounded. "
            "Export the file again, or format that column as text."
        )
    if SUMMARY.fullmatch(next(filter(None, row)).rstrip(":")):
        roster.notes.append(f"{where} was taken for a summary, not a student.")
        return None
    is_canvas_policy_row = any("posting" in cell.lower() or cell == "Muted" for cell in row)
    if not student.label and not is_canvas_policy_row:
        roster.notes.append(f"{where} has no name or id, and was passed over.")
    return student if student.label else None


def _full_name(name: str, first: str, last: str) -> str:
    """A "Name" column holds the whole name, or the part that the one other column lacks."""
    if not name:
        return f"{first} {last}".strip()
    if first and last or f" {first or last} " in f" {name.replace(',', ' ')} ":
        return name
    return " ".join(filter(None, (first, name, last)))
