"""What is done and what is left, read from the saved notebooks. No code in them is run."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from minimax_edu.classroom.cells import Cell, cells_of
from minimax_edu.copies.fingerprint import METADATA_KEY, code_of, fingerprint, rests_on
from minimax_edu.copies.folder import LessonCopy, notice, read_copies
from minimax_edu.copies.merge import is_blank, pair_cells

DONE = "done"
WRONG = "wrong"
UNCHECKED = "written, but not checked as it is now"
UNCONFIRMED = "passed earlier; run the check again to confirm"
UNTOUCHED = "untouched"
MISSING = "not in your copy"
BASIS = (
    "This is read from the saved notebooks, and runs nothing: save a lesson to see it here.\n"
    "Done means that the saved check says correct, and the answer has not changed since."
)


@dataclass(repr=False)
class Progress:
    """`lessons` gives the state of each exercise, by lesson."""

    lessons: dict[str, dict[str, str]]
    notice: str

    def __repr__(self) -> str:
        if not self.lessons and not self.notice:
            return "There are no saved lessons in this folder."
        lines = []
        for lesson, states in self.lessons.items():
            lines.append(f"{lesson:<26}{_tally(list(states.values()))}")
            if set(states.values()) != {UNTOUCHED}:
                lines += [f"    {name:<22}{state}" for name, state in states.items()]
        everything = [state for states in self.lessons.values() for state in states.values()]
        parts = ["\n".join(lines), f"In all: {_tally(everything)}.\n{BASIS}", self.notice]
        return "\n\n".join(filter(None, parts))


def _tally(states: list[str]) -> str:
    done = f"{states.count(DONE)} of {len(states)} done"
    return f"{done}, all {UNTOUCHED}" if set(states) == {UNTOUCHED} else done


def progress(folder: str | Path = ".") -> Progress:
    """Which exercises are done, wrong or untouched in the lessons that are saved in the folder."""
    argument = "" if folder == "." else repr(str(folder))
    command = f"from minimax_edu import update_lessons; update_lessons({argument})"
    return read_progress(
        Path(folder).expanduser(), f"save them, then run this in a cell:\n  {command}"
    )


def read_progress(folder: Path, how_to_update: str) -> Progress:
    if not folder.is_dir():
        raise ValueError(f"There is no folder {folder}. Name the one that holds your lessons.")
    copies = read_copies(folder)
    lessons = {copy.path.stem: _states(copy) for copy in copies if not copy.damage}
    with_exercises = {name: states for name, states in lessons.items() if states}
    return Progress(with_exercises, notice(copies, how_to_update))


def _states(copy: LessonCopy) -> dict[str, str]:
    mine, lesson = cells_of(copy.notebook), cells_of(copy.lesson)
    pairs = pair_cells(mine, lesson)
    outputs = {
        cell: [each for each in stored.get("outputs") or [] if isinstance(each, dict)]
        for cell, stored in zip(mine, copy.notebook["cells"], strict=True)
        if cell.kind == "code"
    }
    blanks = {cell.grade_id: cell for cell in lesson if cell.is_answer}
    return {
        test.exercise: _state(blank, pairs.get(blank), pairs.get(test), outputs)
        for test in lesson
        if test.is_test and (blank := blanks.get(test.exercise))
    }


def _state(
    blank: Cell, answer: Cell | None, test: Cell | None, outputs: dict[Cell, list[dict[str, Any]]]
) -> str:
    if answer is None and test is None:
        return MISSING
    verdict, judged = _verdict(blank.grade_id, outputs.get(test, []) if test else [])
    if test and judged and judged == _fingerprint_now(test, answer, outputs) and verdict:
        return verdict
    if answer and is_blank(answer, blank):
        return UNTOUCHED
    if verdict and not judged:  # The first release left no fingerprint, nor has the solved edition.
        return UNCONFIRMED if verdict == DONE else WRONG
    return UNCHECKED


def _verdict(exercise: str, outputs: list[dict[str, Any]]) -> tuple[str, Any]:
    """DONE, WRONG or "", and the fingerprint of the code that was judged, if it was recorded."""
    for output in reversed(outputs):
        text = "".join(output.get("data", {}).get("text/plain", ""))
        for headline, verdict in (("correct.", DONE), ("not right yet", WRONG)):
            if text.startswith(f"{exercise}: {headline}"):
                return verdict, output.get("metadata", {}).get(METADATA_KEY)
    return "", None


def _fingerprint_now(
    test: Cell, answer: Cell | None, outputs: dict[Cell, list[dict[str, Any]]]
) -> str | None:
    """None if the answer failed to run, since the check then judged an earlier answer."""
    cells = list(outputs)[: list(outputs).index(test) + 1]
    sources = [cell.source for cell in cells]
    used = rests_on(sources)
    for cell in cells:
        failed = any(output.get("output_type") == "error" for output in outputs[cell])
        if (cell is answer or cell.source in used) and (failed or not code_of(cell.source)):
            return None
    return fingerprint(sources)
