"""The worker's side of grading. Each public method answers one kind of request."""

import ast
import sys
import threading
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from copy import deepcopy
from types import FrameType
from typing import Any

from minimax_edu.classroom.runner.worker.namespace import Namespace
from minimax_edu.exercises.judges.functions import FunctionExercise
from minimax_edu.exercises.registry import DECLARED, IN_THE_COURSE, Exercise, find_exercise
from minimax_edu.exercises.report import Report
from minimax_edu.tracing.guard import Deadline, run_guarded

CHECK = "__grading_check__"
LONGEST_TEXT = 3_000
# An answer that calls these parts of the package has borrowed its work.
SOLVERS = ("search", "engine", "exercises", "tracing", "players")
# Honest answers call these too: the first through `print`, the second through their arguments.
NOT_SOLVERS = ("minimax_edu.tracing.console", "minimax_edu.exercises.examples")
CASES_WATCHED, SECONDS_WATCHED = 12, 2
Reply = dict[str, Any]


class UseGradingCheck(ast.NodeTransformer):
    """Point a test's calls to `check` at the grader's own: a student may have reused the name."""

    def __init__(self, names: list[str]) -> None:
        self.names = names

    def visit_Call(self, node: ast.Call) -> ast.AST:
        if ast.unparse(node.func) in self.names:
            node.func = ast.copy_location(ast.Name(CHECK, ast.Load()), node.func)
        return self.generic_visit(node)


class Examiner:
    def __init__(self) -> None:
        self._student, self._instructor = Namespace(), Namespace()
        self._exercises = dict(IN_THE_COURSE)
        self._reports: list[Report] = []
        self._borrowed: list[str] = []
        self._seed, self._check_names = "", ["minimax_edu.check"]
        # By the wall clock, a busy computer would make right answers look endless.
        Deadline.use_clock(time.process_time)

    def start(self, seed: str, check_names: list[str]) -> Reply:
        self._seed = seed
        self._check_names += check_names
        return {}

    def declare(self, source: str, line: int) -> Reply:
        """Run a statement of the instructor's solved notebook."""
        reply = _attempt(self._instructor, source, line)[0]
        new = {name: it for name, it in DECLARED.items() if self._exercises.get(name) is not it}
        self._exercises |= new
        return reply | {"declared": list(new), "file": self._instructor.last_file}

    def describe(self, name: str) -> Reply:
        from minimax_edu.classroom.runner.worker.stand_ins import describe

        return describe(self._exercises[name], self._instructor.names)

    def write_in(self, source: str, line: int) -> Reply:
        """Run an instructor's statement, and return source that has its random draws written in."""
        from minimax_edu.classroom.runner.worker.stand_ins import with_draws_written_in

        try:
            return with_draws_written_in(source, line, self._instructor, self._seed)
        except Exception as error:
            return {"error": traceback.format_exception_only(error)[-1].strip()}

    def run(self, source: str, line: int, watch: bool) -> Reply:
        borrowed: list[str] = []
        with _noting_calls(borrowed) if watch else nullcontext():
            reply = _attempt(self._student, source, line)[0]
        return reply | {"borrowed": borrowed}

    def test(self, source: str) -> Reply:
        self._reports, self._borrowed = [], []
        self._student.names[CHECK] = self._check
        threads = set(threading.enumerate())
        self._student.shell.trusted = True
        reply, value = _attempt(self._student, source, 1, UseGradingCheck(self._check_names))
        self._student.shell.trusted = False
        if isinstance(value, Report) and not any(value is each for each in self._reports):
            self._reports.append(value)
        if self._reports:
            last = self._reports[-1]
            reply["report"] = {
                "passed": last.passed,
                "mistake": last.mistake,
                "rule": last.finding and last.finding.rule,
                "paragraphs": [text[:LONGEST_TEXT] for text in last.paragraphs],
                "has_picture": bool(last.run or last.boards) or last.line is not None,
            }
            reply["left_running"] = last.mistake == "endless" and bool(
                {*threading.enumerate()} - threads
            )
        if not isinstance(value, bool) and hasattr(value, "__float__"):
            reply["value"] = str(value)[:LONGEST_TEXT]
        return reply | {"borrowed": self._borrowed}

    def draw(self) -> Reply:
        """Draw the mistake that the last test found."""
        from minimax_edu.widgets.display import illustration
        from minimax_edu.widgets.viewer import Viewer

        shown = illustration(self._reports[-1])
        if shown is None:
            return {}
        picture: Any = shown.still() if isinstance(shown, Viewer) else shown
        data, metadata = picture.still()
        return {"picture": {"png": data["image/png"], **metadata["image/png"]}}

    def _check(self, exercise: str | Exercise, answer: Any) -> Report:
        name = exercise.name if isinstance(exercise, Exercise) else exercise
        original = self._exercises.get(name) or find_exercise(exercise)
        report = original.judge(answer)
        if report.passed:
            report = original.judge(answer, f"{self._seed} {name}")
            if not report.passed:
                report.paragraphs.insert(0, "It passes the notebook's cases, but not all others.")
        self._reports.append(report)
        if not report.passed:
            raise AssertionError(report.headline)
        if isinstance(original, FunctionExercise):
            self._borrowed += _borrowed_by(answer, original)
        return report


def _attempt(
    namespace: Namespace, source: str, line: int, rewrite: ast.NodeTransformer | None = None
) -> tuple[Reply, Any]:
    try:
        return {}, namespace.run(source, line, rewrite)
    except BaseException as error:
        frames = traceback.walk_tb(error.__traceback__)
        lines = (at for frame, at in frames if frame.f_code.co_filename == namespace.last_file)
        text = traceback.format_exception_only(error)[-1].strip()[:LONGEST_TEXT]
        reply = {"error": text, "kind": type(error).__name__, "line": next(lines, line)}
        return reply, None


@contextmanager
def _noting_calls(found: list[str], with_rules: bool = False) -> Iterator[None]:
    """Add to `found` the first of the package's solvers that the student's code calls.

    `with_rules` also counts calls to the functions and constructors of the package's games.
    """

    def watch(frame: FrameType, event: str, _: object) -> None:
        if event != "call" or _layer(frame.f_back) not in ("", "classroom"):
            return
        if frame.f_globals.get("__name__") in NOT_SOLVERS:
            return
        name = frame.f_code.co_qualname.removesuffix(".__init__")
        is_rule = with_rules and _layer(frame) == "games" and "." not in name
        if is_rule or _layer(frame) in SOLVERS:
            found.append(name)
            sys.setprofile(None)

    sys.setprofile(watch)
    try:
        yield
    finally:
        sys.setprofile(None)


def _borrowed_by(answer: Any, exercise: FunctionExercise) -> list[str]:
    found: list[str] = []
    cases = exercise.cases(0)

    def try_cases() -> None:
        for case in cases[:: max(1, len(cases) // CASES_WATCHED)]:
            arguments = deepcopy(case)
            with suppress(Exception), _noting_calls(found, with_rules=True):
                if isinstance(result := answer(*arguments), Iterator):
                    next(result)

    run_guarded(try_cases, SECONDS_WATCHED)
    return found[:1]


def _layer(frame: FrameType | None) -> str:
    """The part of the package that a frame is in, such as "search"; "" if it is outside."""
    package, _, rest = str(frame.f_globals.get("__name__") if frame else "").partition(".")
    return rest.partition(".")[0] if package == "minimax_edu" else ""
