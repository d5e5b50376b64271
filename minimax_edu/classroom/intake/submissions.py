"""Keep a copy of everything that is handed in, so that a later batch adds to the earlier ones."""

import hashlib
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path

from minimax_edu.classroom.intake.archives import (
    Allowance,
    BatchTooLarge,
    IncomingFile,
    files_in_own_zip,
    open_download,
)
from minimax_edu.classroom.intake.origins import CANVAS, Origin, origin_of
from minimax_edu.classroom.intake.senders import Sender, is_notebook, sort_by_sender
from minimax_edu.classroom.roster.lookup import StudentIndex
from minimax_edu.classroom.storage import file_name_for, read_json, write_atomically, write_json
from minimax_edu.classroom.terminal import tell

RECORD = "student.json"
OPTIONAL = ("placed", "placed_batch", "group")
MOST_NOTEBOOKS = 20


@dataclass
class HandIn:
    """One file. `copy` names our copy of it; if none could be made, `problem` says why."""

    name: str
    copy: str = ""
    problem: str = ""
    batch: int = 1
    number: int = 0
    late: bool = False


@dataclass
class Submission:
    """Everything that one student or group has handed in. `label` names their row.

    `placed` lists the students to whom the instructor gave this row, as it was at `placed_batch`.
    `group` is the group that an export last gave for its students.
    """

    label: str
    sender: Sender
    folder: Path
    hand_ins: list[HandIn] = field(default_factory=list)
    placed: list[str] | None = None
    placed_batch: int = 0
    group: str = ""

    @property
    def last_batch(self) -> int:
        return max((each.batch for each in self.hand_ins), default=0)

    def origin(self, path: str) -> Origin | None:
        """A student's own name for a file in their folder may look like Canvas's by chance."""
        origin = origin_of(path)
        is_chance = origin and origin.system == CANVAS and origin.name != self.sender.name
        return None if is_chance else origin

    def save(self) -> None:
        record = {"student": self.label, **asdict(self.sender)}
        record |= {name: getattr(self, name) for name in OPTIONAL}
        write_json(self.folder / RECORD, record | {"files": list(map(asdict, self.hand_ins))})


def load_submissions(folder: Path) -> list[Submission]:
    submissions = []
    for path in folder.glob(f"*/{RECORD}"):
        record = read_json(path)
        try:
            ids = record["canvas_id"], record["moodle_id"], record.get("other_id", "")
            sender, hand_ins = Sender(record["name"], *ids), [HandIn(**f) for f in record["files"]]
            optional = {name: record[name] for name in OPTIONAL if name in record}
            submissions.append(
                Submission(record["student"], sender, path.parent, hand_ins, **optional)
            )
        except (KeyError, TypeError):
            raise ValueError(f"{path} is damaged. Delete it, and grade that work again.") from None
    return sorted(submissions, key=lambda submission: submission.label.casefold())


def receive(
    source: Path, folder: Path, handout_name: str, skip: Path, index: StudentIndex | None = None
) -> None:
    """Add what is in a zip or folder to the submissions that are kept in `folder`."""
    allowance = Allowance()
    with open_download(source, allowance, skip) as files:
        uploads, ignored = sort_by_sender(files, source.stem, handout_name, index)
        for reason in ignored:
            tell(f"Ignored {reason}.")
        if not uploads:
            raise ValueError(f"There are no submissions in {source}.")
        known = {each.sender.key: each for each in load_submissions(folder)}
        senders = {sender.key: sender for sender in uploads}
        senders |= {key: each.sender for key, each in known.items()}
        names = Counter(sender.name for sender in senders.values())
        for sender in uploads:
            if sender.key not in known and (row := _older_row(uploads[sender], known.values())):
                del known[row.sender.key]
                row.sender, known[sender.key] = sender, row
            if sender.key not in known:
                has_namesake = names[sender.name] > 1
                known[sender.key] = _new_submission(sender, has_namesake, folder, known.values())
            _add(known[sender.key], uploads[sender], allowance)


def receive_from_one(source: Path, folder: Path) -> Submission:
    """Take a whole folder as one student's work, whatever its files are called."""
    submission, allowance = Submission("student", Sender("student"), folder), Allowance()
    with open_download(source, allowance, skip=folder) as files:
        if not files:
            raise ValueError("there is no file in it")
        _add(submission, files, allowance)
    return submission


def _older_row(files: list[IncomingFile], rows: Collection[Submission]) -> Submission | None:
    """The row that holds these files already, from a release that could not read their names."""
    names = {file.name for file in files if origin_of(file.name)}
    if not names:
        return None
    inside = tuple(f"{name}/" for name in names)
    same = (row for row in rows if all(f"{it.name}/".startswith(inside) for it in row.hand_ins))
    return next(same, None)


def _new_submission(
    sender: Sender, has_namesake: bool, folder: Path, others: Collection[Submission]
) -> Submission:
    number = sender.canvas_id or sender.moodle_id or sender.other_id
    label = f"{sender.name} ({number})" if number and has_namesake else sender.name
    label = _unused(" ".join(label.split()) or "unnamed", {other.label for other in others})
    name = _unused(file_name_for(label), {other.folder.name for other in others})
    return Submission(label, sender, folder / name)


def _unused(name: str, taken: set[str]) -> str:
    """The name, numbered if it is taken. Case is ignored, as Windows and macOS ignore it."""
    taken = {each.casefold() for each in taken}
    choices = (name, *(f"{name}_{number}" for number in range(2, len(taken) + 2)))
    return next(choice for choice in choices if choice.casefold() not in taken)


def _add(submission: Submission, files: list[IncomingFile], allowance: Allowance) -> None:
    found = _copies(submission, files, allowance)
    earlier = list(submission.hand_ins)
    latest = [each for each in earlier if each.batch == submission.last_batch]
    # Nothing new, and some of the latest is gone: the student has gone back to an earlier file.
    is_nothing_new = all(_among(each, earlier) for each in found)
    has_gone_back = is_nothing_new and not all(_among(each, found) for each in latest)
    for hand_in in sorted(found, key=lambda each: each.number):
        if same := _among(hand_in, submission.hand_ins):
            is_later = hand_in.number > same.number if hand_in.number else has_gone_back
            # An earlier release kept no order for Blackboard and Brightspace.
            if hand_in.name == same.name and hand_in.number > same.number:
                same.number, is_later = hand_in.number, False
            if not is_later:
                continue
            submission.hand_ins.remove(same)
        # An old download that is graded late must not displace what was uploaded after it.
        newer = [each.batch for each in earlier if 0 < hand_in.number < each.number]
        hand_in.batch = min([hand_in.batch, *newer])
        submission.hand_ins.append(hand_in)
    submission.save()


def _copies(
    submission: Submission, files: list[IncomingFile], allowance: Allowance
) -> list[HandIn]:
    batch = submission.last_batch + 1
    found: list[HandIn] = []
    for file in files:
        origin = submission.origin(file.name)
        number, late = (origin.order, origin.late) if origin else (0, False)
        for name, content in _notebooks(file, allowance):
            hand_in = HandIn(name, batch=batch, number=number, late=late)
            if len(found) >= MOST_NOTEBOOKS:
                content = f"only {MOST_NOTEBOOKS} notebooks a student are read"
            if isinstance(content, str):
                hand_in.problem = content
            else:
                hand_in.copy = f"{hashlib.sha256(content).hexdigest()[:16]}.ipynb"
                write_atomically(submission.folder / hand_in.copy, content)
            found.append(hand_in)
    return found or [HandIn(files[0].name, "", "it is not a notebook", batch)]


def _among(file: HandIn, others: list[HandIn]) -> HandIn | None:
    """The one with the same content or, if it could not be read, the same name."""
    same = (it for it in others if it.copy == file.copy and (it.copy or it.name == file.name))
    return next(same, None)


def _notebooks(file: IncomingFile, allowance: Allowance) -> Iterator[tuple[str, bytes | str]]:
    """The notebooks in a file: each one's name, with its bytes or why they cannot be read."""
    try:
        if is_notebook(file.name):
            yield file.name, file.read()
        elif file.name.lower().endswith(".zip"):
            inside = files_in_own_zip(file.read(), allowance)
            for inner in [each for each in inside if is_notebook(each.name)][: MOST_NOTEBOOKS + 1]:
                yield from _notebooks(
                    IncomingFile((*file.parts, *inner.parts), inner.read), allowance
                )
    except BatchTooLarge:
        raise
    except ValueError as error:
        yield file.name, str(error)
