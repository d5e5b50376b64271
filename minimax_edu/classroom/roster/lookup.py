"""Look for a roster's students in a piece of text, by any id, login, email or name."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass

from minimax_edu.classroom.roster.students import Roster, Student, normal_id, squeeze

# Columns that help to find a student, and that exam sheets do not use.
OTHER_IDS = ("orgdefinedid", "githubusername", "github", "gitlabusername", "gitlab")
GROUPS = ("group", "groupname", "team", "gruppe", "groupe", "grupo")
# What people put in a file's name besides who they are: small numbers, years, and these words.
ORDINARY = re.compile(
    r"(lab|hw|homework|assignment|exercise|lesson|week|section|submissions?|solutions?|answers?"
    r"|notebooks?|untitled|final|copy|old|new|draft|backup|late|main|master|work|v|ipynb|zip)\d{0,2}"
    r"|\d{1,2}|20\d\d"
)
BETWEEN_WORDS = re.compile(r"[\x00-/:-@\[-`{-\xa0]+|(?<=\d)(?=[⺀-\uffff])|(?<=[⺀-\uffff])(?=\d)")
LONGEST_NAME = 8
Words = tuple[str, ...]


def words_of(text: str) -> Words:
    """`Núñez_007` becomes `nunez`, `7`."""
    words = map(squeeze, BETWEEN_WORDS.split(unicodedata.normalize("NFKC", text)))
    return tuple(normal_id(word) for word in words if word)


def is_ordinary(word: str) -> bool:
    return bool(ORDINARY.fullmatch(word))


@dataclass
class Mention:
    """Some consecutive words, and every student whom they fit."""

    start: int
    stop: int
    students: set[Student]

    def holds(self, other: "Mention") -> bool:
        return self is not other and self.start <= other.start and other.stop <= self.stop


class StudentIndex:
    """The words of `handout_name` are in many paths, so they point to nobody."""

    def __init__(self, roster: Roster, handout_name: str) -> None:
        self.roster, self.handout_words = roster, words_of(handout_name)
        self.students = roster.students + roster.test_students
        self.name_words = {word for each in self.students for word in words_of(each.name)}
        self._exact_ids: dict[str, set[Student]] = defaultdict(set)
        self._ids: dict[Words, set[Student]] = defaultdict(set)
        self._names: dict[str, set[Student]] = defaultdict(set)
        self._groups: dict[str, set[Student]] = defaultdict(set)
        self.group_of: dict[Student, str] = {}
        for student in self.students:
            self._add(student)

    def _add(self, student: Student) -> None:
        cells = {
            squeeze(text): student.row[at] for at, text in enumerate(self.roster.table.headings)
        }
        ids = [*student.ids.values(), *filter(None, map(cells.get, OTHER_IDS))]
        for text in (each.removeprefix("#") for each in ids):
            self._exact_ids[text.casefold()].add(student)
            for form in (text, text.partition("@")[0]):
                self._ids[words_of(normal_id(form))].add(student)
        # The surname may start at any word: Canvas calls Jane van Doe `vandoejane`.
        words = words_of(student.name)
        for start in range(len(words)):
            self._names["".join(words[start:] + words[:start])].add(student)
        for group in filter(None, map(cells.get, GROUPS)):
            self._groups[group].add(student)
            self.group_of[student] = group

    def named(self, text: str) -> set[Student]:
        return self._names.get("".join(words_of(text)), set())

    def with_id(self, text: str) -> set[Student]:
        loose = self._ids.get(words_of(text), set()) if words_of(text) else set()
        return self._exact_ids.get(text.strip().casefold(), loose)

    def called(self, text: str) -> set[Student]:
        """Those whose id or name is the whole text."""
        return self.with_id(text) | self.named(text)

    def members(self, group: str) -> set[Student]:
        """Nobody, if two groups' names are too much alike to tell which is meant."""
        alike = [name for name in self._groups if squeeze(name) == squeeze(group)]
        if len(alike) > 1:
            alike = [name for name in alike if words_of(name) == words_of(group)]
        return self._groups[alike[0]] if len(alike) == 1 and squeeze(group) else set()

    def mentions(self, text: str) -> list[set[Student]]:
        """For each id or name in the text, the students whom it fits."""
        return [each.students for each in self._search(words_of(text))]

    def other_words(self, text: str) -> set[str]:
        """The words that are neither ordinary nor part of an id or name."""
        words = words_of(text)
        used = {at for each in self._search(words) for at in range(each.start, each.stop)}
        return {word for at, word in enumerate(words) if at not in used and self.is_telling(word)}

    def is_telling(self, word: str) -> bool:
        return not is_ordinary(word) and word not in self.handout_words

    def _search(self, words: Words) -> list[Mention]:
        found = []
        for start in range(len(words)):
            for stop in range(start + 1, min(start + LONGEST_NAME, len(words)) + 1):
                run = words[start:stop]
                students = self._ids.get(run, set()) | self._names.get("".join(run), set())
                if students and any(map(self.is_telling, run)):
                    found.append(Mention(start, stop, students))
        # Drop a match inside a longer one, such as Ann Lee in Mary Ann Lee.
        return [each for each in found if not any(other.holds(each) for other in found)]
