"""The course folder. Every later release must open it: docs/instructors.md gives its format."""

import hashlib
import hmac
import os
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from minimax_edu.classroom.cells import Cell, cells_of, parse_notebook
from minimax_edu.classroom.storage import read_json, write_atomically, write_json

FORMAT = 1
PRIVATE_FOLDERS = ("assignments", "received", "grades", "feedback", "cache")


@dataclass(frozen=True)
class Assignment:
    """`master` is the solved notebook. A cell has the same id there and in `handout`."""

    name: str
    title: str
    file: str
    points: dict[str, float]
    master: list[Cell]
    handout: list[Cell]
    files: dict[str, bytes]
    seed: str
    is_lesson: bool

    @property
    def maximum(self) -> float:
        return sum(self.points.values())


class Course:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def exists(self) -> bool:
        marker = self.folder / "course.json"
        if not marker.is_file():
            return False
        settings = read_json(marker)
        version = settings.get("format") if isinstance(settings, dict) else None
        if version != FORMAT:
            raise ValueError(
                f"{marker} has format {version}, and this release reads format {FORMAT}. "
                "Install the release that made it, or a later one."
            )
        return True

    def secret(self) -> str:
        """The course's secret; a new one, not yet saved, if the course is new."""
        path = self.folder / "secret.txt"
        if path.is_file() and (secret := path.read_text(encoding="utf-8-sig").strip()):
            return secret
        if self.exists() or path.exists():
            raise ValueError(
                f"{path} is missing or empty. Restore it from a backup, or write a long random "
                "line in it; grading then draws other cases than before."
            )
        return secrets.token_hex(32)

    def create(self, secret: str) -> None:
        if self.exists():
            return
        self.folder.mkdir(parents=True, exist_ok=True)
        if not (path := self.folder / "secret.txt").exists():
            with open(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "w") as file:
                file.write(f"{secret}\n")
        if not (ignored := self.folder / ".gitignore").exists():
            names = ("secret.txt", *PRIVATE_FOLDERS)
            write_atomically(ignored, "".join(f"/{name}\n" for name in names).encode())
        write_json(self.folder / "course.json", {"format": FORMAT})

    def private(self, name: str) -> Path:
        """One of the folders that only the instructor's account may enter."""
        (self.folder / name).mkdir(mode=0o700, exist_ok=True)
        return self.folder / name

    @contextmanager
    def grading_alone(self, name: str) -> Iterator[None]:
        """SQLite's lock works on every system, and ends with its process, even a killed one."""
        path = self.private("cache") / f"{name}.lock"
        with closing(sqlite3.connect(path, timeout=1)) as lock:
            try:
                lock.execute("BEGIN EXCLUSIVE")
            except sqlite3.Error as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise ValueError(f"Cannot lock {path}: {error}.") from None
                raise ValueError(
                    f"Another `grade` is working on {name}. Run this again when it has finished."
                ) from None
            yield

    def limits(self, name: str, given: dict[str, int]) -> dict[str, int]:
        """The limits last given. Grading again with the defaults could lower marks."""
        path = self.folder / "assignments" / name / "limits.json"
        saved = read_json(path) if path.exists() else {}
        if not isinstance(saved, dict) or not all(
            key in ("seconds", "megabytes") and isinstance(value, int) and value > 0
            for key, value in saved.items()
        ):
            raise ValueError(f"{path} is damaged. Delete it, and give the limits again.")
        if given:
            write_json(path, saved | given)
        return saved | given

    def assignment_names(self) -> list[str]:
        return sorted(p.parent.name for p in self.folder.glob("assignments/*/assignment.json"))

    def find(self, wanted: str) -> Assignment:
        """Find an assignment by its name, its lesson's number or its hand-out's file name."""
        if not self.exists():
            raise ValueError(
                f"{self.folder} is not a course folder. `minimax-edu assign` makes one."
            )
        names = self.assignment_names()
        if wanted.zfill(2) in names or wanted in names:
            return self.load(wanted if wanted in names else wanted.zfill(2))
        for assignment in map(self.load, names):
            if assignment.file.removesuffix(".ipynb") == Path(wanted).name.removesuffix(".ipynb"):
                return assignment
        raise ValueError(
            f"{wanted} is not assigned in {self.folder}, which has: {', '.join(names) or 'none'}."
        )

    def load(self, name: str) -> Assignment:
        folder = self.folder / "assignments" / name
        settings = read_json(folder / "assignment.json")
        try:
            master, handout = (
                cells_of(parse_notebook((folder / f"{part}.ipynb").read_bytes()))
                for part in ("master", "handout")
            )
            title, file, points = settings["title"], settings["file"], settings["points"]
        except (ValueError, KeyError, TypeError) as error:
            raise ValueError(f"{folder} is damaged ({error}). Restore it from a backup.") from None
        files = {file: (folder / "files" / file).read_bytes() for file in settings.get("files", [])}
        seed, is_lesson = seed_for(self.secret(), name), settings.get("lesson", False)
        return Assignment(name, title, file, points, master, handout, files, seed, is_lesson)

    def save(self, assignment: Assignment, master: bytes, handout: bytes) -> None:
        folder = self.private("assignments") / assignment.name
        write_atomically(folder / "master.ipynb", master)
        write_atomically(folder / "handout.ipynb", handout)
        for name, content in assignment.files.items():
            write_atomically(folder / "files" / name, content)
        settings = {"title": assignment.title, "file": assignment.file, "points": assignment.points}
        extras = {"files": list(assignment.files), "lesson": assignment.is_lesson}
        # This file goes last, so that a half-saved assignment is never listed.
        write_json(folder / "assignment.json", settings | extras)


def seed_for(secret: str, assignment: str) -> str:
    """Students' code could read the seed, so it must not reveal the course's secret."""
    return hmac.new(secret.encode(), assignment.encode(), hashlib.sha256).hexdigest()
