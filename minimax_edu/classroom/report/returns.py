"""NAME.return.zip: every student's feedback, under the names by which their system finds them."""

import io
import zipfile
from pathlib import Path

import nbformat
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from minimax_edu.classroom.cells import KERNEL
from minimax_edu.classroom.intake.origins import BLACKBOARD, CANVAS, Origin
from minimax_edu.classroom.intake.senders import is_notebook
from minimax_edu.classroom.intake.submissions import Submission
from minimax_edu.classroom.storage import write_atomically

PAGE = "feedback.html"
PREFACE = (
    "This file is your feedback. It has the same name as your work, so do not save it over your "
    "work. Read it without running it."
)
MOODLE_GROUPS = (
    "In a group assignment, check whom Moodle lists for each file before you confirm: an older "
    "Moodle takes a group's number for a student's."
)


def write_return_zip(
    path: Path, submissions: list[Submission], pages: dict[str, bytes]
) -> list[str]:
    """`pages` are the feedback pages by label. Returns what the instructor should know."""
    origins = {each.label: _latest_origin(each) for each in submissions}
    is_for_upload = any(origins.values())
    files: dict[str, bytes] = {}
    by_hand = []
    for each in submissions:
        if each.placed == []:  # The instructor said that it is nobody's.
            continue
        origin, page = origins[each.label], pages[each.label]
        if origin is None:
            returned = {_plain_path(each): page}
        elif origin.system == CANVAS:
            returned = _for_canvas(origin.part, page)
        else:
            returned = {_path_in(origin): page}
        files |= returned
        if is_for_upload and not (origin and returned):
            by_hand.append(each.label)
    write_atomically(path, _zipped(files))
    notes = [f"The upload cannot reach {', '.join(by_hand)}: send the page."] if by_hand else []
    if any(origin and origin.is_quiz for origin in origins.values()):
        notes.append("Canvas takes no upload for a quiz, so attach each file to a comment there.")
    if any(each.sender.moodle_id for each in submissions):
        notes.append(MOODLE_GROUPS)
    return notes


def _latest_origin(submission: Submission) -> Origin | None:
    """Canvas takes feedback only under the name of a file in the latest attempt."""
    latest_first = sorted(
        submission.hand_ins, key=lambda it: (bool(it.copy), it.batch, it.number), reverse=True
    )
    origins = list(filter(None, (submission.origin(it.name) for it in latest_first)))
    # An earlier release could put several students in one row. Upload its page to none of them.
    return origins[0] if len({each.id for each in origins}) == 1 else None


def _plain_path(submission: Submission) -> str:
    had_folder = submission.sender.name in submission.hand_ins[-1].name.split("/")[:-1]
    return f"{submission.label}/{PAGE}" if had_folder else f"{submission.label}.html"


def _path_in(origin: Origin) -> str:
    """The name stays as it came, since Moodle finds a student or a group by the number in it."""
    if origin.is_folder:
        return f"{origin.part}/{PAGE}"
    if origin.system == BLACKBOARD and origin.rest == "txt":  # Only its receipt came.
        return f"{origin.part.removesuffix('.txt')}_{PAGE}"
    return origin.part.removesuffix(origin.rest.partition("/")[0]) + PAGE


def _for_canvas(name: str, page: bytes) -> dict[str, bytes]:
    """Canvas shows what comes back under the name of the upload, so it must be of that type."""
    if is_notebook(name):
        return {name: _as_notebook(page)}
    if name.lower().endswith(".zip"):
        return {name: _zipped({PAGE: page})}
    return {}


def _as_notebook(page: bytes) -> bytes:
    """The page is a cell's output, because Markdown would take a student's `$` or `*` as markup."""
    document = BeautifulSoup(page, "html.parser", from_encoding="utf-8")
    for tag in document(["title", "meta", "style"]):
        tag.decompose()
    for section in document("section"):
        section["style"] = "margin: 1.2em 0"
    body = document.body or document
    shown = {"text/html": body.decode_contents(), "text/plain": body.get_text().strip()}
    cells = [
        new_markdown_cell(PREFACE, id="preface"),
        new_code_cell(id="feedback", outputs=[new_output("display_data", shown)]),
    ]
    # Without a kernel's name, JupyterLab covers the page with a question.
    return str(nbformat.writes(new_notebook(cells=cells, metadata={"kernelspec": KERNEL}))).encode()


def _zipped(files: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()
