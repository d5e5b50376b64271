"""Read a notebook's cells, however it was saved. Outputs are never read."""

import json
from dataclasses import dataclass, field
from typing import Any

KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
DECLARES = "declares-exercises"  # the tag on a solved cell that declares exercises


@dataclass(frozen=True, eq=False)
class Cell:
    kind: str
    source: str
    id: str = ""
    nbgrader: dict[str, Any] = field(default_factory=dict)
    tags: tuple[str, ...] = ()

    @property
    def grade_id(self) -> str:
        return str(self.nbgrader.get("grade_id", ""))

    @property
    def exercise(self) -> str:
        """The name of the column that this cell's points go to, if it has any."""
        has_points = self.nbgrader.get("grade") or self.nbgrader.get("task")
        return self.grade_id.removeprefix("check_") if has_points else ""

    @property
    def is_answer(self) -> bool:
        return bool(self.nbgrader.get("solution"))

    @property
    def is_test(self) -> bool:
        return bool(self.exercise) and self.kind == "code" and not self.is_answer

    @property
    def is_locked(self) -> bool:
        return bool(self.nbgrader.get("locked")) and not self.is_answer

    @property
    def text(self) -> str:
        """The source without the white space that editors change by themselves."""
        return "\n".join(line.rstrip() for line in self.source.split("\n") if line.strip())

    def __str__(self) -> str:
        first_line = self.text.partition("\n")[0]
        return f"the cell starting `{first_line[:50]}`"


def parse_notebook(content: bytes) -> dict[str, Any]:
    if not content.strip():
        raise ValueError("the file is empty")
    try:
        try:
            notebook = json.loads(content)  # This reads both UTF-8 and UTF-16.
        except UnicodeDecodeError:
            notebook = json.loads(content.decode("cp1252", errors="replace"))
    except json.JSONDecodeError as error:
        raise ValueError(
            f"it is not a notebook, or is damaged or cut short (line {error.lineno})"
        ) from None
    except (ValueError, RecursionError):
        raise ValueError("it is not a notebook") from None
    if not isinstance(notebook, dict) or not isinstance(notebook.get("cells"), list):
        raise ValueError("it is not a notebook in Jupyter's format 4")
    if not all(isinstance(cell, dict) for cell in notebook["cells"]):
        raise ValueError("its list of cells is damaged")
    return notebook


def cells_of(notebook: dict[str, Any]) -> list[Cell]:
    return [_cell(raw, number) for number, raw in enumerate(notebook["cells"], start=1)]


def assignment_of(notebook: dict[str, Any]) -> str:
    """The assignment that a hand-out says it belongs to, or "" if it does not say."""
    return str(_part(metadata_of(notebook), "minimax_edu").get("assignment", ""))


def metadata_of(notebook_or_cell: dict[str, Any]) -> dict[str, Any]:
    return _part(notebook_or_cell, "metadata")


def _cell(raw: dict[str, Any], number: int) -> Cell:
    source, kind = raw.get("source"), raw.get("cell_type")
    lines = source if isinstance(source, list) else [source]
    if kind not in ("code", "markdown", "raw") or not all(isinstance(x, str) for x in lines):
        raise ValueError(f"its cell {number} is damaged")
    metadata = metadata_of(raw)
    tags = metadata.get("tags")
    return Cell(
        kind,
        "".join(map(str, lines)).replace("\r\n", "\n").replace("\r", "\n"),
        str(raw.get("id", "")),
        _part(metadata, "nbgrader"),
        tuple(map(str, tags)) if isinstance(tags, list) else (),
    )


def _part(whole: dict[str, Any], key: str) -> dict[str, Any]:
    part = whole.get(key)
    return part if isinstance(part, dict) else {}
