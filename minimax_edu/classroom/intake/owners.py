"""Decide whose work each row is, by looking in its paths for what the instructor's export holds.

A row is placed only if one student, or one group, fits and nothing in a path points to another.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from minimax_edu.classroom.intake.origins import BLACKBOARD, CANVAS, MOODLE, Origin, origin_of
from minimax_edu.classroom.intake.senders import stem
from minimax_edu.classroom.intake.submissions import Submission
from minimax_edu.classroom.roster.lookup import StudentIndex, words_of
from minimax_edu.classroom.roster.students import Student, normal_id

NOBODY, AUTOMATIC = "nobody", "auto"
REMEDY = (
    'To place a row, add --place "ROW=STUDENT" with an id, login or name from the export, once '
    f'for each member of a group. "ROW={NOBODY}" leaves a row out. Both are remembered.'
)
LONG_NUMBER = re.compile(r"\d{5}")


@dataclass
class Attribution:
    """Whom a path points to. They own the work only if `is_sure`; several are then a group."""

    students: set[Student] = field(default_factory=set)
    is_sure: bool = False


@dataclass
class Placement:
    """`owners` has the rows that are placed. `notes` tell the instructor about the others."""

    owners: dict[str, set[Student]]
    notes: list[str]


def place_rows(index: StudentIndex, submissions: list[Submission], added: list[str]) -> Placement:
    """`added` are rows that the instructor typed into the marks file, which have no files."""
    reader = PathReader(index, submissions)
    matches = {each.label: reader.read_submission(each) for each in submissions}
    matches |= {label: reader.read_plain(label, label) for label in added}
    claims, notes, left_out = defaultdict(list), [], []
    for label, match in matches.items():
        if match.is_sure:
            for student in match.students:
                claims[student].append(label)
            if not match.students:
                left_out.append(label)
        elif match.students:
            notes.append(f"Not placed: {label}, which may be {_listed(match.students, 'or')}.")
        else:
            notes.append(f"Not placed: {label}, which matches nobody in the gradebook.")
    owners: dict[str, set[Student]] = defaultdict(set)
    for student, labels in claims.items():
        if len(labels) > 1:
            notes.append(f"Not placed: {' and '.join(labels)}, which each match {student.label}.")
        else:
            owners[labels[0]].add(student)
    if notes:
        notes += [REMEDY, *index.roster.unused_column_notes]
    if left_out:
        notes.append(f"Left out, as you asked: {', '.join(left_out)}.")
    if by_id := [
        f"{label} to {_listed(owners[label], 'and')}"
        for label in sorted(reader.by_id_alone & owners.keys())
    ]:
        notes.append(
            f"Placed by Canvas id alone, since the name differs: {'; '.join(by_id)}. In a group "
            "assignment, Canvas gives that member's mark to the whole group."
        )
    mentioned = {student for match in matches.values() for student in match.students}
    notes += [
        f"{student.label} is in the gradebook, but no submission matches."
        for student in index.roster.students
        if student not in mentioned
    ]
    return Placement(dict(owners), notes)


def place_by_hand(index: StudentIndex, submissions: list[Submission], orders: list[str]) -> None:
    """Save each ROW=STUDENT of `--place`, or none of them if one is wrong."""
    rows = {each.label: each for each in submissions}
    wanted = defaultdict(list)
    for order in orders:
        label, _, who = (text.strip() for text in order.rpartition("="))
        if label not in rows or not who:
            raise ValueError(
                f"--place takes ROW=STUDENT, not {order!r}. ROW is a submission's name in the "
                "first column of the marks file."
            )
        wanted[label].append(who if who in (NOBODY, AUTOMATIC) else _chosen(index, who).label)
    for label, students in wanted.items():
        placed = [each for each in students if each != NOBODY]
        rows[label].placed = None if AUTOMATIC in students else placed
        rows[label].placed_batch = rows[label].last_batch
        rows[label].save()


def remember_groups(index: StudentIndex, submissions: list[Submission]) -> None:
    """Save each row's group, so that a run with no export still allows partners the same file."""
    if not index.group_of:
        return
    reader = PathReader(index, submissions)
    for each in submissions:
        match = reader.read_submission(each)
        groups = {index.group_of.get(student, "") for student in match.students}
        each.group = groups.pop() if match.is_sure and len(groups) == 1 else ""
        each.save()


def _chosen(index: StudentIndex, who: str) -> Student:
    found = {each for each in index.students if each.label == who} or index.called(who)
    if not found:
        raise ValueError(f"Nobody in {index.roster.table.path} has the id, login or name {who!r}.")
    if len(found) > 1:
        raise ValueError(
            f"{who!r} could be {_listed(found, 'or')}. Write the student as shown here, or give "
            "an id that only one of them has."
        )
    return next(iter(found))


def _listed(students: Iterable[Student], joint: str) -> str:
    labels = [each.label for each in sorted(students, key=lambda each: each.row.line)]
    return f" {joint} ".join(labels if len(labels) <= 6 else [*labels[:5], "others"])


def _one_of(students: set[Student]) -> Attribution:
    return Attribution(students, len(students) == 1)


class PathReader:
    def __init__(self, index: StudentIndex, submissions: list[Submission]) -> None:
        self.index, self.roster = index, index.roster
        self.participants = self.roster.participants
        self.by_id_alone: set[str] = set()
        half = max(len(submissions) / 2, 1)
        self.canvas_names = Counter(it.sender.name for it in submissions if it.sender.canvas_id)
        self.is_from_canvas = self.canvas_names.total() > len(submissions) / 2
        counts = Counter(
            word
            for each in submissions
            for word in {word for file in each.hand_ins for word in words_of(file.name)}
        )
        # A word in most rows, such as the start of every repository's name, says nothing.
        self.common = {word for word, count in counts.items() if count > half} - index.name_words

    def read_submission(self, submission: Submission) -> Attribution:
        if submission.placed is not None:
            return self._placed_by_hand(submission, submission.placed)
        matches = [self._read_path(submission, each.name) for each in submission.hand_ins]
        everyone = {student for each in matches for student in each.students}
        sure = [each.students for each in matches if each.is_sure]
        return Attribution(everyone, bool(sure) and all(each == everyone for each in sure))

    def _placed_by_hand(self, submission: Submission, labels: list[str]) -> Attribution:
        students = {each for each in self.index.students if each.label in labels}
        later = [each.name for each in submission.hand_ins if each.batch > submission.placed_batch]
        # Anyone may send a file with the hand-out's name, so a later one needs placing again.
        is_nameless = not any(map(self.index.is_telling, words_of(submission.sender.name)))
        match = Attribution(students, len(students) == len(set(labels)))
        match.is_sure &= not (later and is_nameless)
        return self._unless_contradicted(match, "/".join(later))

    def _read_path(self, submission: Submission, path: str) -> Attribution:
        origin, sender = origin_of(path), submission.sender
        if origin is None or origin.system == CANVAS and not sender.canvas_id:
            return self.read_plain(sender.name, path)
        if origin.system == CANVAS and self._only_looks_like_canvas(origin):
            return self.read_plain(stem(origin.part), path)
        if origin.system == CANVAS and self.roster.is_canvas:
            match = self._read_canvas(origin, submission.label)
        elif members := self.index.members(origin.name):
            namesakes = self.index.named(origin.name) - members
            match = Attribution(members | namesakes, not namesakes)
        elif origin.system == MOODLE and self.participants:
            match = self._read_moodle(origin)
        elif origin.system == BLACKBOARD:
            match = self._read_blackboard(origin)
        else:
            # This export lacks the system's own id, which could equal somebody's student number.
            match = _one_of(self.index.named(origin.name))
        return self._unless_contradicted(match, origin.rest)

    def read_plain(self, name: str, path: str) -> Attribution:
        """`name` is the file or folder that stands for the student."""
        is_handout = words_of(name) == self.index.handout_words
        if not is_handout and (students := self.index.called(name)):
            return self._unless_contradicted(_one_of(students), path)
        text = name if self.index.mentions(name) else path
        mentions = self.index.mentions(text)
        if not mentions:
            return Attribution()
        fitting = set.intersection(*mentions)
        if len(fitting) != 1:
            return Attribution(fitting or set.union(*mentions))
        # Other words may be the rest of somebody else's name, as `ann` is part of `ann-lee`.
        (student,) = fitting
        others = self.index.other_words(text) - self.common - set(words_of(student.name))
        has_number = any(
            LONG_NUMBER.search(word) and student in self.index.with_id(word)
            for word in words_of(text)
        )
        is_sure = not (others & self.index.name_words if has_number else others)
        return self._unless_contradicted(Attribution(fitting, is_sure), path)

    def _unless_contradicted(self, match: Attribution, text: str) -> Attribution:
        others = [each for each in self.index.mentions(text) if not each & match.students]
        return Attribution(match.students.union(*others), match.is_sure and not others)

    def _only_looks_like_canvas(self, origin: Origin) -> bool:
        """`3144_10_learned_evaluation` fits Canvas's pattern, but is an id and a lesson's name."""
        ending = (str(origin.order), *words_of(origin.rest))[: len(self.index.handout_words)]
        is_nameless = origin.part.startswith(f"{origin.id}_{origin.order}_")
        return is_nameless or ending == self.index.handout_words

    def _read_canvas(self, origin: Origin, label: str) -> Attribution:
        found = {s for s in self.index.students if normal_id(s.ids.get("id", "")) == origin.id}
        if not found or found <= self.index.named(origin.name):
            return _one_of(found)
        if found <= (members := self.index.members(origin.name)):
            return Attribution(members, True)
        # The id fits but the name does not. It may be a group's name, or a name that has changed.
        own_words = {word for each in found for word in words_of(each.name)}
        names_another = set(words_of(origin.name)) & self.index.name_words - own_words
        match = _one_of(found | members | self.index.with_id(origin.id))
        # Two rows for one group would give it two marks.
        is_only_row = self.canvas_names[origin.name] == 1
        match.is_sure &= self.is_from_canvas and is_only_row and not names_another
        self.by_id_alone.add(label)
        return self._unless_contradicted(match, origin.part)

    def _read_moodle(self, origin: Origin) -> Attribution:
        """The number may be a group's, so the name has to agree. Blind marking shows no names."""
        found = {each for each, number in self.participants.items() if number == origin.id}
        mentioned = self.index.named(origin.name).union(*self.index.mentions(origin.name))
        is_blind = any(
            words_of(f"{origin.name} {origin.id}") == words_of(re.sub(r"(\d+)", r" \1", s.row[0]))
            for s in found
        )
        if len(found) == 1 and (found <= mentioned or is_blind):
            return Attribution(found, True)
        return Attribution(mentioned)

    def _read_blackboard(self, origin: Origin) -> Attribution:
        """An underscore follows the title, and both the title and the login may hold others."""
        pieces = origin.id.split("_")
        for cut in range(1, len(pieces)):
            if students := self.index.with_id("_".join(pieces[cut:])):
                between = set(filter(self.index.is_telling, words_of(" ".join(pieces[1:cut]))))
                return Attribution(students, len(students) == 1 and between <= self.common)
        return Attribution()
