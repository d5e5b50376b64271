"""`minimax-edu assign`, `grade` and `gradescope`. They import nbgrader only when they run."""

import argparse
import os
import re
import signal
import sys
from importlib.util import find_spec
from typing import Any

from minimax_edu.classroom.course import Course
from minimax_edu.classroom.terminal import tell, typed_path


def add_assign_command(commands: "argparse._SubParsersAction[Any]") -> None:
    assign = commands.add_parser("assign", help="make the notebook to hand out, in DIR/release")
    assign.add_argument(
        "source",
        metavar="LESSON",
        help="such as 05; homework_minimax or homework_alpha_beta; or a notebook of your own",
    )
    _add_course(assign)
    several: dict[str, Any] = {"nargs": "+", "action": "extend", "default": []}
    assign.add_argument("--exercises", metavar="NAME", help="mark only these", **several)
    assign.add_argument("--points", metavar="NAME=NUMBER", help="change points", **several)
    assign.add_argument(
        "--files", metavar="FILE", type=typed_path, help="data that the notebook reads", **several
    )
    assign.add_argument(
        "--name", help="what to call it (default: the lesson's number or file name)"
    )
    assign.set_defaults(run=run_assign)


def add_grade_command(commands: "argparse._SubParsersAction[Any]") -> None:
    grade = commands.add_parser(
        "grade",
        help="mark submissions and write feedback",
        description="Students' code runs with your rights. docs/instructors.md shows how to "
        "isolate it. After an interruption, the same command resumes.",
    )
    grade.add_argument("assignment", metavar="NAME", help="what was assigned, such as 05")
    grade.add_argument(
        "source",
        metavar="ZIP_OR_FOLDER",
        type=typed_path,
        nargs="?",
        help="a download, or plain files; leave it out to use what was received before",
    )
    _add_course(grade)
    grade.add_argument(
        "--gradebook", metavar="CSV", type=typed_path, help="an export to fill a copy of"
    )
    grade.add_argument("--column", metavar="TITLE", help="the gradebook's column for these marks")
    grade.add_argument(
        "--overwrite", action="store_true", help="replace marks that the export already holds"
    )
    grade.add_argument(
        "--place",
        metavar="ROW=STUDENT",
        action="append",
        default=[],
        help="say whose a submission is, by an id, login or name in the export; it is remembered",
    )
    grade.add_argument(
        "--written", metavar="FILE", type=typed_path, help="marks saved by NAME.written.html"
    )
    _add_limits(grade)
    grade.add_argument(
        "--jobs", metavar="N", type=_positive, help="submissions at a time (default: one a core)"
    )
    grade.set_defaults(run=run_grade)


def add_gradescope_command(commands: "argparse._SubParsersAction[Any]") -> None:
    command = commands.add_parser("gradescope", help="write an autograder, in DIR/gradescope")
    command.add_argument("assignment", metavar="NAME", help="what was assigned, such as 05")
    _add_course(command)
    _add_limits(command)
    command.add_argument(
        "--withhold", action="store_true", help="show students no result until you publish"
    )
    command.add_argument(
        "--reviews",
        metavar="EXPORT",
        type=typed_path,
        help="instead, list the marks to review in the zip from Export Submissions",
    )
    command.set_defaults(run=run_gradescope)


def _add_limits(command: argparse.ArgumentParser) -> None:
    command.set_defaults(limits={})
    for option, name, unit, default, meaning in (
        ("--time-limit", "seconds", "SECONDS", 30, "processor time for a statement or test"),
        ("--memory-limit", "megabytes", "MB", 2048, "memory for a submission"),
    ):
        command.add_argument(
            option,
            action=_GivenLimit,
            dest=name,
            metavar=unit,
            type=_positive,
            default=default,
            help=f"{meaning} (default: as last given for this assignment, or {default})",
        )


class _GivenLimit(argparse.Action):
    """Collects the limits that were typed, since only those replace the remembered ones."""

    def __call__(self, parser: Any, arguments: Any, value: Any, option: Any = None) -> None:
        arguments.limits = arguments.limits | {self.dest: value}


def run_assign(arguments: argparse.Namespace) -> None:
    _require_teach_extra()
    from minimax_edu.classroom.assign.prepare import assign

    choices = arguments.name, arguments.exercises, arguments.points, arguments.files
    assign(arguments.source, Course(arguments.course), *choices)


def run_grade(arguments: argparse.Namespace) -> None:
    _require_teach_extra()
    for option in ("column", "overwrite", "place"):
        if getattr(arguments, option) and not arguments.gradebook:
            raise ValueError(f"--{option} is about the gradebook, so give --gradebook too.")
    course = Course(arguments.course)
    assignment = course.find(arguments.assignment)

    from minimax_edu.classroom.grading import Export, grade
    from minimax_edu.classroom.runner.supervisor import Limits

    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    export = None
    if arguments.gradebook:
        export = Export(arguments.gradebook, arguments.column, arguments.overwrite, arguments.place)
    jobs = arguments.jobs or cores or 1
    usual = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with course.grading_alone(assignment.name):
            limits = Limits(**course.limits(assignment.name, arguments.limits))
            if limits != Limits():
                tell(f"Limits, kept for later runs: {limits.seconds} s, {limits.megabytes} MB.")
            grade(course, assignment, arguments.source, limits, jobs, export, arguments.written)
    except KeyboardInterrupt:
        tell("Stopped. What is graded so far is saved; the same command resumes.")
        raise
    finally:
        signal.signal(signal.SIGTERM, usual)


def run_gradescope(arguments: argparse.Namespace) -> None:
    _require_teach_extra()
    from minimax_edu.classroom.gradescope.bundle import write_autograder
    from minimax_edu.classroom.gradescope.results import reviews_in
    from minimax_edu.classroom.runner.supervisor import Limits

    course = Course(arguments.course)
    assignment = course.find(arguments.assignment)
    if arguments.reviews:
        submissions = reviews_in(arguments.reviews, assignment)
        lines = [f"  {who}: {why}" for who, why in submissions if why]
        tell("\n".join([f"Submissions: {len(submissions)}. To review: {len(lines)}.", *lines]))
    else:
        limits = Limits(**course.limits(assignment.name, arguments.limits))
        write_autograder(course, assignment, limits, arguments.withhold)


def _require_teach_extra() -> None:
    """The advice names packages, not the extra, so it works however the course was installed."""
    if missing := [module for module in ("nbgrader", "psutil") if find_spec(module) is None]:
        python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
        raise ValueError(
            f"This command needs {' and '.join(missing)}, which learners do without. Run:\n"
            f"  {python} -m pip install {' '.join(missing)}"
        )


def _add_course(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "--course", metavar="DIR", type=typed_path, required=True, help="your private course folder"
    )


def _positive(text: str) -> int:
    if not re.fullmatch(r"[1-9][0-9]{0,8}", text):
        raise argparse.ArgumentTypeError(f"give a whole number above 0, not {text}")
    return int(text)
