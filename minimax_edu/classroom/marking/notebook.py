"""Run one notebook and score its exercises, so that a mishap costs no more than it must."""

import ast
import re
import threading

from minimax_edu.classroom.cells import Cell, assignment_of, cells_of, parse_notebook
from minimax_edu.classroom.course import Assignment
from minimax_edu.classroom.marking.scores import (
    ExerciseScore,
    NotebookScore,
    mistake_of,
    score_test,
)
from minimax_edu.classroom.runner.matching import Doubt, Matching
from minimax_edu.classroom.runner.plan import Snippet, plan, snippets_of
from minimax_edu.classroom.runner.statements import names_defined, syntax_error, words
from minimax_edu.classroom.runner.supervisor import Limits, Message, SubmissionOutOfTime, Supervisor

LOOKS_UP_SOLUTIONS = re.compile(r"exercises\.course|\b(find_exercise|IN_THE_COURSE|DECLARED)\b")
NO_ANSWER = "No answer was given."
MISSING_HERE = ("ModuleNotFoundError", "ImportError", "FileNotFoundError", "EOFError")


def score_file(
    assignment: Assignment, content: bytes, limits: Limits, cancel: threading.Event
) -> NotebookScore:
    try:
        notebook = parse_notebook(content)
        matching = Matching(assignment, cells_of(notebook))
    except ValueError as error:
        return NotebookScore(review=[f"the file cannot be read: {error}"])
    source = assignment_of(notebook)
    if source not in ("", assignment.name):
        return NotebookScore(review=[f"it is the hand-out of assignment {source[:50]}"])
    if not matching.is_this_assignment:
        return NotebookScore(review=["the notebook has none of this assignment's cells or answers"])
    score = _Marker(matching, limits, cancel).mark()
    if not source and _is_the_solved_edition(assignment, cells_of(notebook)):
        score.review.append("it is the solved edition, not the hand-out")
    return score


def _is_the_solved_edition(assignment: Assignment, cells: list[Cell]) -> bool:
    """It has all the instructor's answers, word for word, and cells that the hand-out lacks."""
    has, handed_out = ({cell.text for cell in each} for each in (cells, assignment.handout))
    answers = {cell.text for cell in assignment.master if cell.is_answer}
    left_out = {cell.text for cell in assignment.master} - answers - handed_out
    has_their_ids = {cell.id for cell in cells} >= {c.id for c in assignment.master if c.is_answer}
    return answers <= has and bool(has & left_out if left_out else has_their_ids)


def score_own_cells(assignment: Assignment, cells: list[Cell], limits: Limits) -> NotebookScore:
    """Score the instructor's own cells. Failures in hidden tests are described too."""
    return _Marker(Matching(assignment, cells), limits, threading.Event(), for_student=False).mark()


def score_solutions(assignment: Assignment, limits: Limits) -> NotebookScore:
    """Grade the hand-out with the instructor's answers in it, and insist on full marks."""
    master = {cell.id: cell for cell in assignment.master}
    solved = [master[cell.id] if cell.is_answer else cell for cell in assignment.handout]
    result = score_own_cells(assignment, solved, limits)
    for name in (cell.exercise for cell in assignment.handout if cell.is_test):
        score = result.exercises.get(name, ExerciseScore(None))
        if name in assignment.points and (score.share or 0) < 1:
            reasons = "\n".join(score.paragraphs + result.review) or "It is not answered."
            raise ValueError(f"The solution of {name} does not get full marks.\n{reasons}")
    return result


class _Marker:
    def __init__(
        self, matching: Matching, limits: Limits, cancel: threading.Event, for_student: bool = True
    ) -> None:
        self.matching, self.for_student = matching, for_student
        self.supervisor = Supervisor(matching.assignment, limits, cancel)
        self.points = matching.assignment.points
        self.snippets = plan(matching)
        self.tests = {
            matching.given[snippet.origin].exercise: snippet
            for snippet in self.snippets
            if snippet.role == "test"
        }
        self.result, self.doubts = NotebookScore(), list(matching.doubts)
        self.scores = self.result.exercises
        self.answer_errors: dict[str, ExerciseScore] = {}
        self.halts: dict[str, str] = {}

    def mark(self) -> NotebookScore:
        end = max(map(self.snippets.index, self.tests.values()), default=-1) + 1
        try:
            self._run(self.snippets[:end])
            self._allow_cells_out_of_order(end)
            self._follow_through()
        except SubmissionOutOfTime:
            self.doubts.append(Doubt("the notebook ran out of time before grading was complete"))
        finally:
            self.supervisor.close()
        for name in filter(self._lost, self.tests):
            self._explain(name, self.tests[name])
        self._leave_to_the_instructor()
        for doubt in dict.fromkeys(self.doubts):
            matters = doubt.if_lost is None or any(map(self._lost, doubt.if_lost))
            (self.result.review if matters else self.result.notes).append(doubt.text)
        self.result.worth_retrying = self.supervisor.has_waited
        return self.result

    def _lost(self, name: str) -> bool:
        return name in self.scores and (self.scores[name].share or 0) < 1

    def _run(self, snippets: list[Snippet]) -> None:
        for snippet in snippets:
            if snippet.role == "test":
                name = self.matching.given[snippet.origin].exercise
                self.scores[name] = self._test(name, draw=self.for_student)
            else:
                self._note(snippet, self.supervisor.run(self._request(snippet)))

    def _request(self, snippet: Snippet) -> Message:
        statement = snippet.statement
        request = {"source": statement.source, "line": statement.line}
        if snippet.role == "private":
            return request | {"do": "declare"}
        is_value = snippet.role == "answer" and statement.is_a(ast.Assign, ast.AnnAssign)
        watch = is_value and bool(statement.binds & self.matching.names_asked_for(snippet.origin))
        return request | {"do": "run", "watch": watch}

    def _note(self, snippet: Snippet, reply: Message) -> None:
        source = snippet.statement.source
        quoted = f"`{' '.join(source.split())[:60]}`"
        halt, error = reply.get("halted"), reply.get("error")
        if halt:
            self.doubts.append(Doubt(f"{quoted} {halt}, and was left out"))
        elif error and (
            snippet.role == "private" or not self.for_student or reply["kind"] in MISSING_HERE
        ):
            self.doubts.append(Doubt(f"{quoted} fails with {error[:120]}", tuple(self.points)))
        if snippet.role in ("answer", "own") and LOOKS_UP_SOLUTIONS.search(source):
            self.doubts.append(Doubt(f"{quoted} looks into the package's solutions"))
        if snippet.role != "answer":
            return
        for function in reply.get("borrowed", []):
            self.result.borrowed |= dict.fromkeys(
                self.matching.exercises_of(snippet.origin), function
            )
        if halt or error and reply["kind"] != "NotImplementedError":
            text = f"In your answer, {quoted} {halt or f'fails with {error}'}."
            error_score = ExerciseScore(0, [text], mistake_of(halt or ""))
            self.answer_errors.setdefault(snippet.origin, error_score)

    def _test(self, name: str, draw: bool = False) -> ExerciseScore:
        snippet = self.tests[name]
        source = snippet.statement.source
        reply = self.supervisor.run({"do": "test", "source": source})
        test = self.matching.master[snippet.origin]
        score = score_test(test, source, reply, reveal=not self.for_student)
        report = reply.get("report", {})
        if draw and report.get("has_picture") and score.mistake != "hidden-test":
            score.picture = self.supervisor.aside({"do": "draw"}).get("picture")
        if reply.get("left_running"):  # a loop that would not stop is still using the processor
            self.supervisor.close()
        if halt := reply.get("halted"):
            self.halts.setdefault(name, halt)
        for function in reply.get("borrowed", []):
            self.result.borrowed[name] = function
        return score

    def _retest(self, name: str) -> bool:
        score = self._test(name)
        is_better = (score.share or 0) > (self.scores[name].share or 0)
        if is_better:
            self.scores[name] = score
        return is_better

    def _names_used_by(self, test: Snippet) -> set[str]:
        """The names that a test reaches, directly or through the notebook's definitions."""
        used = words(test.statement.source)
        waiting = [
            snippet.statement
            for snippet in self.snippets
            if snippet.role in ("answer", "own", "given")
        ]
        while reached := [statement for statement in waiting if statement.binds & used]:
            used |= words(" ".join(statement.source for statement in reached))
            waiting = [statement for statement in waiting if statement not in reached]
        return used

    def _allow_cells_out_of_order(self, end: int) -> None:
        """Retest after the later cells: a student may have run a helper down there first."""
        hopeful = []
        for name in filter(self._lost, self.tests):
            later = self.snippets[self.snippets.index(self.tests[name]) :]
            defined = {
                n for snippet in later if snippet.role == "own" for n in snippet.statement.binds
            }
            if defined & self._names_used_by(self.tests[name]):
                hopeful.append(name)
        if hopeful:
            self._run(self.snippets[end:])
        for name in filter(self._retest, hopeful):
            self.doubts.append(Doubt(f"{name}: it is right only after later cells have run"))

    def _follow_through(self) -> None:
        """A mistake in one answer should not cost the later exercises that call it as well."""
        matching = self.matching
        unsound: dict[str, set[str]] = {}
        # Go in order, so that an answer is replaced only after all its own retests.
        for answer in (key for key in matching.given if key in matching.answer_tested_by.values()):
            exercises = matching.exercises_of(answer)
            for name in exercises:
                if name in self.tests and self._lost(name) and matching.versions[answer]:
                    self._retest_with_solutions(name, answer, unsound)
            if not exercises or any(map(self._lost, exercises)):
                unsound[answer] = names_defined(matching.master[answer].source)

    def _retest_with_solutions(self, name: str, answer: str, unsound: dict[str, set[str]]) -> None:
        """`unsound` has the names defined by each earlier answer that is wrong or unmarked."""
        test = self.tests[name]
        used, under_test = self._names_used_by(test), words(test.statement.source)
        lent = {key: names & used for key, names in unsound.items() if names & used}
        if not lent or any(names & under_test for names in lent.values()):
            return
        snippets = [s for key in lent for s in snippets_of(self.matching.master[key], "given", key)]
        snippets += [
            snippet
            for snippet in self.snippets
            if snippet.role == "answer" and snippet.origin == answer
        ]
        self.supervisor.forget_halts()
        for snippet in snippets:
            self.supervisor.run(self._request(snippet))
        if self._retest(name):
            names = ", ".join(sorted(set().union(*lent.values())))
            remark = f"It was marked with a correct {names} in place of yours."
            self.scores[name].paragraphs.append(remark)
            self.result.notes.append(f"{name}: marked with a correct {names}")

    def _explain(self, name: str, test: Snippet) -> None:
        score = self.scores[name]
        answer = self.matching.answer_tested_by.get(test.origin, "")
        if answer and not self.matching.versions[answer] and score.share == 0:
            self.scores[name] = ExerciseScore(0, [NO_ANSWER], "not-attempted")
            return
        errors = [syntax_error(cell.source) for cell in self.matching.versions[answer]]
        if errors and all(errors):
            self.answer_errors[answer] = ExerciseScore(
                0, [f"Your cell cannot run. {errors[-1]}"], "crashed"
            )
        if error_score := self.answer_errors.get(answer):
            if score.mistake == "crashed" and "NameError" in " ".join(score.paragraphs):
                score.mistake, score.paragraphs = error_score.mistake, []
            score.paragraphs = error_score.paragraphs + score.paragraphs
        elif score.mistake == "not-attempted":
            score.paragraphs = ["There is still a blank in it, or in a function that it calls."]
            self.doubts.append(Doubt(f"{name}: its cell was changed, but a blank is left"))
        if score.share is None:
            self.doubts.append(Doubt(f"{name}: {score.paragraphs[-1]}"))
        elif name in self.halts:
            self.doubts.append(Doubt(f"{name}: it {self.halts[name]}"))
        elif score.mistake == "endless" and "RecursionError" not in " ".join(score.paragraphs):
            self.doubts.append(Doubt(f"{name}: it does not finish"))
        elif score.mistake == "wrong-form":
            self.doubts.append(Doubt(f"{name}: the answer has the wrong form, but may be right"))

    def _leave_to_the_instructor(self) -> None:
        for cell in self.matching.given.values():
            if cell.exercise in self.points and not cell.is_test:
                self.scores[cell.exercise] = self._written_answer(cell)

    def _written_answer(self, question: Cell) -> ExerciseScore:
        """It is left to the instructor, unless no text in the notebook could be the answer."""
        cells = self.matching.written_for(question.id)
        if not cells and (cells := self.matching.stray_prose()):
            self.result.notes.append(f"{question.exercise}: its text is from another place")
        if not cells and question.is_answer and question.id in self.matching.present:
            return ExerciseScore(0, [NO_ANSWER], "not-attempted")
        written = "\n\n".join(cell.source.strip("\n") for cell in cells)
        return ExerciseScore(None, ["This one is marked by hand."], written=written)
