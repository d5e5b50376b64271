"""Put a learner's work into a newer edition of a lesson.

The id of a lesson's cell is a digest of its text. So a cell shows by itself whether the learner
has changed it, and the edition that it came from is not needed.
"""

import re
from collections import defaultdict
from difflib import SequenceMatcher
from typing import Any
from uuid import uuid4

from minimax_edu.classroom.assign.blanks import BEGIN
from minimax_edu.classroom.cells import Cell, cells_of, metadata_of
from minimax_edu.copies.fingerprint import METADATA_KEY, code_of, digest, rests_on

Notebook = dict[str, Any]

LESSON_ID = re.compile(r"[0-9a-f]{8}(-\d+)?")
BLANK_LINE = re.compile(
    r"\w+ = \.\.\.  # Replace the dots with your answer\.|def \w+\([\w, ]*\):"
    r"|\s+# Replace the next line with your code\.|\s+raise NotImplementedError"
)
LEAST_LIKENESS = 0.5  # of the words of a cell and of the cell that replaces it
KEPT_NOTE = "*The next cell is from your earlier copy. The lesson's own version follows it.*"


def edition_of(notebook: Notebook) -> dict[str, str]:
    """Kept in the metadata, so that a copy with a cell deleted is not taken for an older one."""
    return {"edition": digest(cell.source for cell in cells_of(notebook))}


def is_blank(answer: Cell, in_lesson: Cell) -> bool:
    given = in_lesson.text.split("\n")
    lines = answer.text.splitlines()
    return answer.text == in_lesson.text or all(
        BLANK_LINE.fullmatch(line) or (line in given and line.lstrip().startswith(("#", '"""')))
        for line in lines
    )


def is_as_written(cell: Cell) -> bool:
    """Whether this is some edition's own cell, which nobody has edited."""
    # The solved edition is in a subfolder, so its links start with ../ but its ids are the same.
    in_learner_edition = cell.source.replace("](../", "](")
    return cell.id.partition("-")[0] in (digest([cell.source]), digest([in_learner_edition]))


def pair_cells(mine: list[Cell], lesson: list[Cell]) -> dict[Cell, Cell]:
    """For each cell of the lesson, the same cell in the copy, edited or not, if it is there."""
    pairs: dict[Cell, Cell] = {}
    unpaired = list(mine)
    for feature in ("id", "grade_id", "text"):  # Some editors drop ids and metadata.
        for cell in lesson:
            wanted = getattr(cell, feature)
            same = [each for each in unpaired if getattr(each, feature) == wanted]
            if wanted and same and cell not in pairs:
                pairs[cell] = same[0]
                unpaired.remove(same[0])
    for cell in lesson:  # An answer may have been written afresh, in place of its cell.
        if cell.is_answer and cell not in pairs and (names := _assigned(cell)):
            same = [each for each in unpaired if names <= _assigned(each)]
            if same and not is_as_written(same[-1]):
                pairs[cell] = same[-1]
                unpaired.remove(same[-1])
    return pairs


def is_behind(copy: Notebook, lesson: Notebook) -> bool:
    if metadata_of(copy).get(METADATA_KEY) == edition_of(lesson):
        return False
    mine, new = cells_of(copy), cells_of(lesson)
    pairs = pair_cells(mine, new)
    return (
        len(pairs) < len(new)
        or any(is_as_written(cell) and cell not in pairs.values() for cell in mine)
        or any(n.is_answer and n.text != old.text and is_blank(old, n) for n, old in pairs.items())
    )


def merge(copy: Notebook, lesson: Notebook) -> Notebook:
    """The lesson's cells in the lesson's order, with all that the learner wrote among them."""
    mine, new = cells_of(copy), cells_of(lesson)
    stored = dict(zip([*mine, *new], [*copy["cells"], *lesson["cells"]], strict=True))
    pairs = pair_cells(mine, new)
    place = {old: cell for cell, old in pairs.items()}
    place |= _successors([c for c in mine if c not in place], [c for c in new if c not in pairs])
    staying = {old for cell, old in pairs.items() if _stays_in_place(old, cell)}
    blanks = {old for cell, old in pairs.items() if cell.is_answer and is_blank(old, cell)}
    work = [cell for cell in mine if cell not in blanks and not is_as_written(cell)]
    moving = {*work, *_still_needed(work, mine, new)} - staying

    # An earlier version goes before the new one, so that later cells get the new definitions.
    before: defaultdict[Cell, list[dict[str, Any]]] = defaultdict(list)
    after: defaultdict[Cell | None, list[dict[str, Any]]] = defaultdict(list)
    previous = None
    for old in mine:
        previous = place.get(old, previous)
        if old in moving and old in place:
            note = {"cell_type": "markdown", "source": KEPT_NOTE}
            before[place[old]] += [_as_own(note), _as_own(stored[old])]
        elif old in moving:
            after[previous].append(_as_own(stored[old]))

    cells = after[None]
    for cell in new:
        shown = stored[cell]
        if pairs.get(cell) in staying:
            own = stored[pairs[cell]]
            shown = own | {"id": cell.id, "metadata": metadata_of(own) | metadata_of(shown)}
        cells += [*before[cell], shown, *after[cell]]
    metadata = metadata_of(lesson) | metadata_of(copy) | {METADATA_KEY: edition_of(lesson)}
    return lesson | {"cells": cells, "metadata": metadata}


def _stays_in_place(old: Cell, new: Cell) -> bool:
    if old.text == new.text or not new.grade_id:
        return True
    # A check or a solution that differs may have been corrected, so both versions are kept.
    return new.is_answer and BEGIN not in new.source and not is_blank(old, new)


def _successors(old_cells: list[Cell], new_cells: list[Cell]) -> dict[Cell, Cell]:
    """For each rewritten cell of the earlier edition, the new cell that is most like it."""
    successors = {}
    for old in old_cells:
        likeness = {
            cell: SequenceMatcher(None, old.source.split(), cell.source.split()).ratio()
            for cell in new_cells
            if cell.kind == old.kind and not cell.grade_id and LESSON_ID.fullmatch(old.id)
        }
        if max(likeness.values(), default=0) >= LEAST_LIKENESS:
            successors[old] = max(likeness, key=likeness.__getitem__)
    return successors


def _still_needed(work: list[Cell], mine: list[Cell], new: list[Cell]) -> list[Cell]:
    """The earlier edition's cells that define something that only the learner's cells now use."""
    code = [cell for cell in mine if cell.kind == "code"]
    sources = [cell.source for cell in code]
    used = set().union(*(rests_on(sources[: at + 1]) for at, c in enumerate(code) if c in work))
    defined = set().union(*map(_assigned, new))
    return [cell for cell in code if cell.source in used and _assigned(cell) - defined]


def _assigned(cell: Cell) -> set[str]:
    code = code_of(cell.source)
    return code.assigns if code and cell.kind == "code" else set()


def _as_own(stored: dict[str, Any]) -> dict[str, Any]:
    """The cell with no id or mark of the lesson's, so that later updates keep it too."""
    metadata = {key: value for key, value in metadata_of(stored).items() if key != "nbgrader"}
    return stored | {"id": str(uuid4()), "metadata": metadata}
