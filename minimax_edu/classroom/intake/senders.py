"""Sort a download's files into the rows of the marks file. Whose a row is, `owners` decides."""

import re
from collections import defaultdict
from dataclasses import dataclass

from minimax_edu.classroom.intake.archives import IncomingFile
from minimax_edu.classroom.intake.origins import CANVAS, MOODLE, Origin, origin_of
from minimax_edu.classroom.roster.lookup import StudentIndex, is_ordinary, words_of

COPY_MARK = re.compile(r"( ?\(\d+\)|-Copy\d*|( -)? [Cc]opy( \d+)?|-\d)\Z")
NOT_WORK = (".csv", ".tsv", ".txt", ".md", ".xlsx", ".xls", ".ods")


@dataclass(frozen=True)
class Sender:
    name: str
    canvas_id: str = ""
    moodle_id: str = ""
    other_id: str = ""

    @property
    def key(self) -> tuple[str, ...]:
        """What tells one sender from another.

        A system's id is enough, even if the name changes. A Canvas id is not, because an ordinary
        file name can match Canvas's pattern by chance.
        """
        number = self.moodle_id or self.other_id
        return (number,) if number else (self.name, self.canvas_id)


def is_notebook(name: str) -> bool:
    """Browsers and mail programs add endings of their own, as in .ipynb.txt."""
    return bool(re.search(r"\.ipynb(\.txt|\.json)?\Z", name, re.IGNORECASE))


def stem(name: str) -> str:
    return re.sub(r"(\.ipynb)?\.[A-Za-z0-9]{1,5}\Z", "", name, flags=re.IGNORECASE) or name


def sort_by_sender(
    files: list[IncomingFile], source_name: str, handout_name: str, index: StudentIndex | None
) -> tuple[dict[Sender, list[IncomingFile]], list[str]]:
    """Each sender's files, and a remark on each file that was ignored."""
    uploads = defaultdict(list)
    ignored = [
        f"{file.name}: its path leads outside the zip" for file in files if file.leads_outside
    ]
    files = [file for file in files if not file.leads_outside]
    depth = _wrapping_folders(files, source_name, handout_name, index)
    stems = {stem(file.parts[-1]) for file in files if len(file.parts) == depth + 1}
    for file in files:
        first, *rest = file.parts[depth:] or file.parts[-1:]
        origin = origin_of(file.name)
        # In a student's own folder, a name with two numbers in it is not from Canvas.
        if origin and not (rest and origin.system == CANVAS):
            uploads[_sender(origin)].append(file)
        elif rest:
            uploads[Sender(first)].append(file)
        elif _is_clutter(first):
            ignored.append(f"{file.name}: it is not a notebook")
        else:
            # "ann (1)" is Ann's second file, but "hw (1)" may be another student's copy of "hw".
            original = COPY_MARK.sub("", stem(first))
            is_copy = original in stems and original != handout_name
            uploads[Sender(original if is_copy else stem(first))].append(file)
    return _divided(uploads, index) if index else uploads, ignored


def _sender(origin: Origin) -> Sender:
    if origin.system == CANVAS:
        return Sender(origin.name, canvas_id=origin.id)
    if origin.system == MOODLE:
        return Sender(origin.name, moodle_id=origin.id)
    return Sender(origin.name, other_id=origin.id)


def _divided(
    uploads: dict[Sender, list[IncomingFile]], index: StudentIndex
) -> dict[Sender, list[IncomingFile]]:
    """Split a shared folder, such as a section's, among the students that its files name."""
    divided = defaultdict(list)
    for sender, files in uploads.items():
        names = [next(filter(index.mentions, map(stem, file.parts)), "") for file in files]
        named = {frozenset(each) for name in names for each in index.mentions(name)}
        is_one = sender.moodle_id or sender.other_id or index.called(sender.name)
        is_shared = len(named) > 1 and not is_one and not index.mentions(sender.name)
        for file, name in zip(files, names, strict=True):
            divided[Sender(name) if is_shared and name else sender].append(file)
    return divided


def _is_clutter(name: str) -> bool:
    is_index = name.rpartition("/")[2] == "index.html"  # Brightspace's list of the files
    return is_index or name.lower().endswith(NOT_WORK) and not is_notebook(name)


def _wrapping_folders(
    files: list[IncomingFile], source_name: str, handout_name: str, index: StudentIndex | None
) -> int:
    """How many folders hold the whole class, as when someone zips the folder of submissions."""
    paths = [file.parts for file in files if not _is_clutter(file.name)]
    handout_words = set(words_of(handout_name))
    depth = 0
    while paths and all(len(path) > depth + 1 and path[depth] == paths[0][depth] for path in paths):
        inside = {path[depth + 1] for path in paths}
        with_work = {path[depth + 1] for path in paths if is_notebook(path[-1])}
        is_class = len(with_work) > 1 or paths[0][depth] == source_name
        is_class |= any(map(origin_of, inside))
        is_class |= (
            len(inside) == 1 and len({p[: depth + 3] for p in paths if is_notebook(p[-1])}) > 1
        )
        # A folder with the hand-out is one student's, unless several files are named after people.
        personal = [
            name
            for name in with_work
            if not all(map(is_ordinary, {*words_of(name)} - handout_words))
        ]
        has_handout = any(name.startswith(handout_name + ".") for name in inside)
        is_student = (
            index and index.called(paths[0][depth]) and not any(map(index.mentions, inside))
        )
        if not is_class or is_student or has_handout and len(personal) < 2:
            break
        depth += 1
    return depth
