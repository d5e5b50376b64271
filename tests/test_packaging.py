"""Build the sdist, and the wheel from it, as an installer would."""

import os
import subprocess
import sys
import tarfile
import zipfile

import pytest
from hatchling.builders.sdist import SdistBuilder
from hatchling.builders.wheel import WheelBuilder

from checkout import ROOT


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    (sdist,) = SdistBuilder(str(ROOT)).build(directory=str(folder))
    with tarfile.open(sdist) as archive:
        archive.extraction_filter = getattr(tarfile, "data_filter", None)
        archive.extractall(folder / "sdist")
    (project,) = (folder / "sdist").iterdir()
    (path,) = WheelBuilder(str(project)).build(directory=str(folder), versions=["standard"])
    with zipfile.ZipFile(path) as archive:
        yield archive


def names(folder, pattern):
    return {path.relative_to(folder).as_posix() for path in folder.glob(pattern)}


def lesson_names(folder):
    return names(folder, "*.ipynb") | names(folder, "solutions/*.ipynb")


def test_the_wheel_holds_the_package_its_assets_and_both_editions(wheel):
    expected = {"minimax_edu/py.typed"}
    for suffix in ("py", "js", "css", "html", "svg", "sh"):
        found = names(ROOT, f"minimax_edu/**/*.{suffix}")
        assert found
        expected |= found
    expected |= {f"minimax_edu/notebooks/{name}" for name in lesson_names(ROOT / "notebooks")}
    expected |= {f"minimax_edu/{name}" for name in names(ROOT, "notebooks/homework/*.ipynb")}
    assert {name for name in wheel.namelist() if ".dist-info/" not in name} == expected


def test_the_wheel_has_the_command_and_the_licence_and_spares_learners_nbgrader(wheel):
    files = {name.rpartition("/")[2]: name for name in wheel.namelist() if ".dist-info/" in name}
    assert b"minimax-edu = minimax_edu.cli:main" in wheel.read(files["entry_points.txt"])
    assert wheel.read(files["LICENSE"]).startswith(b"MIT License")
    metadata = wheel.read(files["METADATA"]).decode().splitlines()
    (nbgrader,) = [line for line in metadata if line.startswith("Requires-Dist: nbgrader")]
    assert "teach" in nbgrader


def test_the_wheel_hands_out_its_own_lessons(wheel, tmp_path):
    wheel.extractall(tmp_path / "site")
    subprocess.run(
        [sys.executable, "-m", "minimax_edu", "lessons", "work", "--solutions"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path / "site")},
        check=True,
    )
    assert lesson_names(tmp_path / "work") == lesson_names(ROOT / "notebooks")


def test_the_wheel_finds_its_own_homeworks(wheel, tmp_path):
    pytest.importorskip("nbgrader", reason="needs the teach extra")
    wheel.extractall(tmp_path / "site")
    command = ["assign", "homework_minimax", "--course", "course", "--exercises", "absent"]
    done = subprocess.run(
        [sys.executable, "-m", "minimax_edu", *command],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path / "site")},
        capture_output=True,
        text=True,
    )
    assert str(tmp_path / "site" / "minimax_edu" / "notebooks" / "homework") in done.stdout
    assert "The exercises: node_values, moves_played" in done.stderr
