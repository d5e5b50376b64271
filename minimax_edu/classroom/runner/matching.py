"""Work out which of a student's cells is which cell of the hand-out."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from minimax_edu.classroom.cells import Cell
from minimax_edu.classroom.course import Assignment
from minimax_edu.classroom.runner.statements import names_bound, names_defined, syntax_error, words

START = ""  # In place of a cell's id, it means "before the first cell".


@dataclass(frozen=True)
class Doubt:
    """A reason for review. It is only a note if `if_lost` lists exercises and none lost marks."""

    text: str
    if_lost: tuple[str, ...] | None = None


class Matching:
    """Each dictionary's keys are the ids of the hand-out's cells.

    `versions` has the student's changed copies of a cell; `added` has their new code cells after
    it, and `prose` their new text cells.
    """

    def __init__(self, assignment: Assignment, submitted: list[Cell]) -> None:
        self.assignment = assignment
        self.given = {cell.id: cell for cell in assignment.handout}
        self.master = self.given | {cell.id: cell for cell in assignment.master}
        self.answer_tested_by = _pair_up(assignment.handout)
        self.versions: dict[str, list[Cell]] = defaultdict(list)
        self.added: dict[str, list[Cell]] = defaultdict(list)
        self.prose: dict[str, list[Cell]] = defaultdict(list)
        self.doubts: list[Doubt] = []
        self.present = self._sort(submitted)
        for cell in assignment.handout:
            if cell.is_answer:
                self._settle_answer(cell)
            elif cell.kind == "code" and (cell.is_test or cell.is_locked):
                self._restore(cell)

    @property
    def is_this_assignment(self) -> bool:
        graded = [cell.id for cell in self.given.values() if cell.is_answer or cell.exercise]
        found = any(key in self.present or self.versions[key] for key in graded)
        return found or 2 * len(self.present) >= len(self.given)

    def exercises_of(self, answer: str) -> tuple[str, ...]:
        """The marked exercises that test this answer cell."""
        tests = self._tests_of(answer)
        names = (self.given[key].exercise for key in (answer, *tests))
        return tuple(name for name in names if name in self.assignment.points)

    def written_for(self, question: str) -> list[Cell]:
        """What is in and below this cell or, failing that, above it since the last exercise."""
        own = self.versions[question] + self.prose[question] + self.added[question]
        order, above = list(self.given.values()), list[Cell]()
        for cell in reversed(order[: order.index(self.given[question])]):
            if cell.is_answer or cell.exercise:
                break
            changed = self.versions[cell.id] if cell.kind != "code" else []
            above = changed + self.prose[cell.id] + above
        is_in_place = self.versions[question] or (own and question in self.present)
        return [cell for cell in (own if is_in_place else above + own) if cell.text]

    def stray_prose(self) -> list[Cell]:
        """New or changed text that belongs to no written question."""
        questions = (cell.id for cell in self.given.values() if cell.exercise and not cell.is_test)
        claimed = [cell for question in questions for cell in self.written_for(question)]
        texts = (cell for cell in self.given.values() if cell.kind != "code")
        changed = [version for cell in texts for version in self.versions[cell.id]]
        new = [cell for cells in self.prose.values() for cell in cells]
        return [cell for cell in changed + new if cell.text and cell not in claimed]

    def names_asked_for(self, answer: str) -> set[str]:
        tests = self._tests_of(answer)
        defined = names_defined(self.master[answer].source)
        return defined & words(" ".join(self.master[key].source for key in tests)) or defined

    def _tests_of(self, answer: str) -> list[str]:
        return [key for key, tested in self.answer_tested_by.items() if tested == answer]

    def _sort(self, submitted: list[Cell]) -> set[str]:
        """Fill `versions` and `added`, and return the ids of the cells that were found."""
        origins = self._origins(submitted)
        copies = defaultdict(list)
        for cell, key in origins.items():
            copies[key].append(cell)
        genuine = {cell for key in copies for cell in self._genuine(key, copies[key])}
        place = START
        for cell in submitted:
            if cell in genuine:
                place = origins[cell]
                if cell.text != self.given[place].text:
                    self.versions[place].append(cell)
            elif cell.kind == "code":
                self.added[place].append(cell)
            elif cell.text and all(cell.text != each.text for each in self.given.values()):
                self.prose[place].append(cell)
        return set(copies)

    def _origins(self, submitted: list[Cell]) -> dict[Cell, str]:
        handout = self.assignment.handout
        by_grade_id = {cell.grade_id: cell.id for cell in handout if cell.grade_id}
        repeats = Counter(cell.text for cell in handout)
        by_text = {cell.text: cell.id for cell in handout if cell.text and repeats[cell.text] == 1}
        origins = {}
        for cell in submitted:
            by_id = cell.id if cell.id in self.given else None
            key = by_grade_id.get(cell.grade_id) or by_id or by_text.get(cell.text)
            if key and not (cell.kind == "code" != self.given[key].kind and not cell.grade_id):
                origins[cell] = key
        return origins

    def _genuine(self, key: str, copies: list[Cell]) -> list[Cell]:
        """Which copies count as this cell. A student may copy a cell and use it for other code."""
        given = self.given[key]
        untouched = [cell for cell in copies if cell.text == given.text]
        if not given.is_answer:
            return untouched or copies[:1]
        asked = self.names_asked_for(key) if given.kind == "code" else set()
        answers = [c for c in copies if c not in untouched and names_bound(c.source) & asked]
        return answers + untouched if answers else copies

    def _settle_answer(self, given: Cell) -> None:
        exercises, versions = self.exercises_of(given.id), self.versions[given.id]
        doubts = []
        if given.kind == "code":
            defines = any(names_bound(c.source) & self.names_asked_for(given.id) for c in versions)
            if not defines and (found := self._find_by_name(given.id)):
                versions.append(found)
                doubts.append(Doubt("the answer was found by its name, outside its own cell"))
            elif len({cell.text for cell in versions}) > 1:
                doubts.append(Doubt("there are different copies of its cell, and the last counts"))
            for cell in versions:
                if error := syntax_error(cell.source):
                    doubts.append(Doubt(f"its cell cannot run ({error})", exercises))
                if cell.kind != "code":
                    doubts.append(Doubt("its cell was turned into text, and was run as code"))
        is_found = versions or (given.kind != "code" and self.written_for(given.id))
        if not is_found and given.id not in self.present:
            doubts.append(Doubt("its answer cell is missing"))
        if exercises:
            self.doubts += [Doubt(f"{exercises[0]}: {d.text}", d.if_lost) for d in doubts]

    def _find_by_name(self, answer: str) -> Cell | None:
        asked, order = self.names_asked_for(answer), [START, *self.given]
        tests = self._tests_of(answer)
        deadline = order.index(tests[0] if tests else answer)
        before: list[Cell] = []
        after: list[Cell] = []
        for position, key in enumerate(order):
            # Another exercise may use the same name for its own answer.
            is_free = key != START and not names_bound(self.master[key].source) & asked
            written = self.versions[key] if is_free and not self.given[key].is_test else []
            for cell in written + self.added[key]:
                if cell.kind == "code" and names_bound(cell.source) & asked:
                    (before if position < deadline else after).append(cell)
        return next(reversed(before or after), None)

    def _restore(self, given: Cell) -> None:
        if not self.versions.pop(given.id, None):
            return
        if given.exercise in self.assignment.points:
            text = f"{given.exercise}: its check cell was edited, and the original was used"
            self.doubts.append(Doubt(text, (given.exercise,)))
        else:
            text = f"{given} was edited, and the original was used"
            self.doubts.append(Doubt(text, tuple(self.assignment.points)))


def _pair_up(cells: list[Cell]) -> dict[str, str]:
    """Each test's answer cell: the one with its name, or else the nearest above."""
    answers = {c.grade_id: c.id for c in cells if c.is_answer and c.kind == "code"}
    pairs, latest = {}, None
    for cell in cells:
        if cell.id in answers.values():
            latest = cell.id
        elif cell.is_test and (answer := answers.get(cell.exercise, latest)):
            pairs[cell.id] = answer
    return pairs
