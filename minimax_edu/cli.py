"""The `minimax-edu` command. Each subcommand's parser names the function that runs it."""

import argparse
import os
import re
import sys
import sysconfig
from collections.abc import Sequence
from pathlib import Path

from minimax_edu.classroom.commands import (
    add_assign_command,
    add_grade_command,
    add_gradescope_command,
)
from minimax_edu.classroom.sheet.command import add_sheet_command
from minimax_edu.classroom.terminal import allow_any_text, tell, typed_path, warn
from minimax_edu.copies.folder import last_worked_on, notice, read_copies, update_lessons
from minimax_edu.copies.progress import read_progress
from minimax_edu.lessons import copy_lessons

JUPYTER_OPTION_WITH_VALUE = re.compile(
    r"--(\w+\.\w+|browser|certfile|config|ip|keyfile|log-level|port|port-retries|sock)"
)


def main(argv: Sequence[str] | None = None) -> int:
    allow_any_text()
    parser = build_parser()
    words = _attach_values(sys.argv[1:] if argv is None else argv)
    arguments, unknown = parser.parse_known_args(words)
    if "jupyter_options" in arguments:
        arguments.jupyter_options = unknown
    elif unknown:
        parser.error(f"unrecognized arguments: {' '.join(unknown)}")
    try:
        arguments.run(arguments)
    except ValueError as error:
        warn(f"minimax-edu: {error}")
        return 1
    except OSError as error:
        where = f"Cannot use {error.filename}: " if error.filename else ""
        warn(f"minimax-edu: {where}{error.strerror or error}.")
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="minimax-edu", description="A Jupyter course on minimax and alpha-beta."
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    lessons = commands.add_parser("lessons", help="copy the lessons to a folder, or update them")
    lessons.add_argument("folder", metavar="DIR", type=typed_path, help="where to put the lessons")
    lessons.set_defaults(run=run_lessons)

    lab = commands.add_parser(
        "lab",
        help="copy the lessons, then open the one last worked on in JupyterLab",
        epilog="Other options, such as --no-browser or --port 8890, go to JupyterLab.",
        allow_abbrev=False,
    )
    lab.add_argument(
        "folder",
        metavar="DIR",
        type=typed_path,
        nargs="?",
        default="my_lessons",
        help="where your work is kept (default: %(default)s)",
    )
    lab.set_defaults(run=run_lab, jupyter_options=[])

    for command in (lessons, lab):
        command.add_argument(
            "--solutions", action="store_true", help="also copy the solved lessons to DIR/solutions"
        )
        command.add_argument(
            "--update",
            action="store_true",
            help="bring in newer text, keeping your answers, your own cells and a backup; "
            "without this, nothing is overwritten",
        )

    progress = commands.add_parser("progress", help="list what is done, wrong or untouched")
    progress.add_argument(
        "folder",
        metavar="DIR",
        type=typed_path,
        nargs="?",
        help="where your work is kept (default: my_lessons, or else this folder)",
    )
    progress.set_defaults(run=run_progress)

    add_assign_command(commands)
    add_grade_command(commands)
    add_gradescope_command(commands)
    add_sheet_command(commands)
    return parser


def run_lessons(arguments: argparse.Namespace) -> None:
    _copy_and_report(arguments.folder, solved=False)
    if arguments.solutions:
        _copy_and_report(arguments.folder / "solutions", solved=True)
    copies = read_copies(arguments.folder) + read_copies(arguments.folder / "solutions", True)
    if arguments.update:
        update_lessons(arguments.folder)
    elif text := notice(copies, "run the same command with --update at the end."):
        warn(f"\n{text}\n")


def run_progress(arguments: argparse.Namespace) -> None:
    folder = arguments.folder or Path("my_lessons" if Path("my_lessons").is_dir() else ".")
    command = f'minimax-edu lessons "{folder}" --update'
    found = read_progress(
        folder, f"run: {command}\nIf you start with run.py, run: python run.py --update"
    )
    if not found.lessons and not found.notice:
        raise ValueError(
            f"There are no lessons in {folder.resolve()}. Name the folder that has them."
        )
    tell(str(found))


def run_lab(arguments: argparse.Namespace) -> None:
    from jupyterlab.labapp import LabApp

    for option in arguments.jupyter_options:
        if not option.startswith("-"):
            raise ValueError(f"Unexpected {option}. Put quotes around a folder name with spaces.")
    run_lessons(arguments)
    # Do what activating the environment would, so that kernels and `!pip` belong to it.
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")
    LabApp.launch_instance(argv=_lab_options(arguments.folder, arguments.jupyter_options))


def _lab_options(folder: Path, given: list[str]) -> list[str]:
    defaults = [
        f"--ServerApp.root_dir={folder.resolve()}",
        # With default_url, the address printed for --no-browser opens the lesson too.
        f"--LabApp.default_url=/lab/tree/{last_worked_on(folder).name}",
    ]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        defaults.append("--allow-root")
    # Jupyter rejects an option that is given twice.
    names = {option.partition("=")[0] for option in given}
    return [option for option in defaults if option.partition("=")[0] not in names] + given


def _copy_and_report(folder: Path, solved: bool) -> None:
    copied, kept = copy_lessons(folder, solved)
    for verb, names in (("Copied to", copied), ("Kept as they were in", kept)):
        if names:
            tell("\n  ".join([f"{verb} {folder}:", *names]))


def _attach_values(words: Sequence[str]) -> list[str]:
    """Turn `--port 8890` into `--port=8890`; otherwise 8890 would be taken for the folder."""
    attached: list[str] = []
    for word in words:
        if attached and JUPYTER_OPTION_WITH_VALUE.fullmatch(attached[-1]):
            attached[-1] += f"={word}"
        else:
            attached.append(word)
    return attached
