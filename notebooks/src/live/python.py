"""Put together the Python that runs in the browser: Pyodide, the kernel and the course.

Everything is listed in Pyodide's lock file. The kernel loads a listed package when a cell imports
it, so a lesson or a hand-out needs no cell that installs anything.
"""

import hashlib
import json
import shutil
import subprocess
import sys
import tarfile
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path, PurePosixPath
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from packaging.utils import canonicalize_name

import build
from minimax_edu.lessons import PACKAGE

Lock = dict[str, dict[str, Any]]

FILES = Path(__file__).resolve().parent
# A release of the kernel is made for one Pyodide, which holds one Python: change these together.
KERNEL_VERSION, PYODIDE_VERSION, PYTHON_VERSION = "0.8.8", "314.0.8", "3.14"
PYODIDE_HOST = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE_VERSION}/full"
LOCK_FILE, STANDARD_LIBRARY = "pyodide-lock.json", "python_stdlib.zip"
CORE = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", STANDARD_LIBRARY, LOCK_FILE]
STARTUP = f"/lib/python{PYTHON_VERSION}/site-packages/import_kernel_startup.py"
# The kernel installs these one by one, and slowly, unless they are loaded with Pyodide itself.
KERNEL = ["micropip", "piplite", "ipykernel", "comm", "pyodide-kernel", "jedi", "ipython"]
COURSE = "minimax-edu"
# What each package needs in a browser, where the lock file lacks it or asks for more.
NEEDS = {
    COURSE: ["anywidget", "chess", "jinja2", "networkx"],
    "anywidget": ["ipywidgets", "psygnal", "typing-extensions"],
    "ipywidgets": ["comm", "ipython"],
    **{name: [] for name in ("chess", "comm", "networkx", "psygnal")},
    **{name: [] for name in ("ipykernel", "jedi", "piplite", "pyodide-kernel")},
}
NOT_FOR_A_BROWSER = {"tests", "__pycache__", "nbextension"}


def run(*command: str | Path, folder: Path) -> None:
    program = shutil.which(command[0])
    if program is None:
        raise build.BuildError(f"The browser edition needs {command[0]}: install Node.js")
    result = subprocess.run(
        [program, *command[1:]], cwd=folder, capture_output=True, text=True, errors="replace"
    )
    if result.returncode != 0:
        words = " ".join(map(str, command))
        raise build.BuildError(f"{words} failed:\n{result.stdout}{result.stderr}")


def fetch_core(folder: Path, scratch: Path) -> None:
    run("npm", "pack", "--prefer-offline", f"pyodide@{PYODIDE_VERSION}", folder=scratch)
    folder.mkdir(parents=True)
    with tarfile.open(scratch / f"pyodide-{PYODIDE_VERSION}.tgz") as archive:
        for name in CORE:
            content = archive.extractfile(f"package/{name}")
            assert content
            (folder / name).write_bytes(content.read())


def with_needs(names: Iterable[str], lock: Lock) -> set[str]:
    found: set[str] = set()
    for name in map(canonicalize_name, names):
        found |= {name, *with_needs(NEEDS[name] if name in NEEDS else lock[name]["depends"], lock)}
    return found


def by_name(wheels: Iterable[Path]) -> dict[str, Path]:
    return {canonicalize_name(wheel.name.split("-")[0]): wheel for wheel in wheels}


def download(pins: Iterable[str], scratch: Path) -> dict[str, Path]:
    # Any platform will do: the few packages that have compiled parts also work without them.
    target = ["--only-binary=:all:", "--platform=win_amd64", f"--python-version={PYTHON_VERSION}"]
    run(sys.executable, "-m", "pip", "download", "--no-deps", *target, *pins, folder=scratch)
    return by_name(scratch.glob("*.whl"))


def fetch_extensions(folder: Path, scratch: Path) -> None:
    """The kernel is not installed, because an ordinary JupyterLab would then try to load it."""
    pins = [f"{name}=={version(name)}" for name in ("anywidget", "jupyterlab-widgets")]
    pins.append(f"jupyterlite-pyodide-kernel=={KERNEL_VERSION}")
    for wheel in download(pins, scratch).values():
        shutil.unpack_archive(wheel, scratch / "extensions", "zip")
    for each in scratch.glob("extensions/*.data/data/share/jupyter/labextensions"):
        shutil.copytree(each, folder, dirs_exist_ok=True)


def fetch_wheels(names: set[str], lock: Lock, scratch: Path) -> dict[str, Path]:
    """Those that came with the kernel, or else Pyodide's versions, or else the installed ones."""
    at_hand = by_name(scratch.glob("extensions/**/static/pypi/*.whl"))
    pins = [
        f"{name}=={lock[name]['version'] if name in lock else version(name)}"
        for name in sorted(names - at_hand.keys())
    ]
    wheels = at_hand | download(pins, scratch)
    return {name: wheels[name] for name in names}


def is_wanted(name: str) -> bool:
    path = PurePosixPath(name)
    is_data = path.parts[0].endswith(".data")  # JavaScript for JupyterLab, not for Python
    return not (is_data or path.suffix == ".pyd" or NOT_FOR_A_BROWSER.intersection(path.parts))


def unpack(wheel: Path, site: Path) -> list[str]:
    with ZipFile(wheel) as archive:
        names = [each.filename for each in archive.filelist if not each.is_dir()]
        names = list(filter(is_wanted, names))
        archive.extractall(site, names)
    return names


def add_course(lessons: Path, site: Path) -> list[str]:
    """With its own copy of the lessons, against which a learner's are found to be out of date."""
    package = site / PACKAGE.name
    # Installed from a wheel, the package has lessons already.
    left_out = shutil.ignore_patterns("notebooks", *NOT_FOR_A_BROWSER)
    shutil.copytree(PACKAGE, package, ignore=left_out)
    shutil.copytree(lessons, package / "notebooks")
    return [path.relative_to(site).as_posix() for path in package.rglob("*") if path.is_file()]


def add_startup(site: Path) -> list[str]:
    """IPython runs STARTUP among the learner's own names, so that file only imports the other."""
    shutil.copy(FILES / "kernel_startup.py", site)
    importer = site / PurePosixPath(STARTUP).name
    importer.write_text('__import__("kernel_startup")', encoding="utf-8")
    return ["kernel_startup.py", importer.name]


def write_zip(path: Path, files: dict[str, bytes]) -> None:
    with ZipFile(path, "w") as archive:
        for name in sorted(files):
            archive.writestr(ZipInfo(name), files[name], ZIP_DEFLATED)


def compile_what_is_imported(folder: Path, scratch: Path) -> None:
    """Otherwise every start of the kernel would spend most of its time compiling."""
    run("node", FILES / "precompile.mjs", folder, scratch, folder=scratch)
    with ZipFile(folder / STANDARD_LIBRARY) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    for path in (scratch / "stdlib").rglob("*.pyc"):
        name = path.relative_to(scratch / "stdlib").as_posix()
        del files[name.removesuffix("c")]
        files[name] = path.read_bytes()
    write_zip(folder / STANDARD_LIBRARY, files)


def shipped(path: Path) -> list[Path]:
    """The files that go to the browser for this one, now that `precompile.py` has run."""
    if path.suffix == ".py" and path.with_suffix(".pyc").exists():
        return [path.with_suffix(".pyc")]
    if path.match("pygments/lexers/*"):
        return []  # a megabyte, for languages other than Python
    return [path, *path.parent.glob(f"__pycache__/{path.stem}.*.pyc")]


def pack(name: str, members: list[str], site: Path, folder: Path) -> dict[str, Any]:
    """Write a package's archive, and return its entry for the lock file."""
    paths = [path for member in members for path in shipped(site / member)]
    sources = [member for member in members if member.endswith(".py")]
    archive = folder / f"{name}.zip"
    write_zip(archive, {path.relative_to(site).as_posix(): path.read_bytes() for path in paths})
    return {
        "name": name,
        "file_name": archive.name,
        "sha256": hashlib.sha256(archive.read_bytes()).hexdigest(),
        "imports": sorted({source.split("/")[0].removesuffix(".py") for source in sources}),
        "package_type": "package",
        "install_dir": "site",
    }


def assemble(project: Path, scratch: Path, offline: bool) -> None:
    """Unless it is offline, the rest of Pyodide's packages stay listed, at their usual host."""
    folder = project / "pyodide"
    fetch_core(folder, scratch)
    fetch_extensions(project / "extensions", scratch)
    lock_file = json.loads((folder / LOCK_FILE).read_bytes())
    lock: Lock = {canonicalize_name(name): entry for name, entry in lock_file["packages"].items()}
    site = scratch / "site"
    wheels = fetch_wheels(with_needs([*KERNEL, COURSE], lock) - {COURSE, "jedi"}, lock, scratch)
    members = {name: unpack(wheel, site) for name, wheel in wheels.items()}
    members[COURSE] = add_course(project / "files", site)
    members["jedi"] = []  # The kernel asks for it, but IPython completes names without it.
    members["pyodide-kernel"] += add_startup(site)
    compile_what_is_imported(folder, scratch)

    versions = {name: wheel.name.split("-")[1] for name, wheel in wheels.items()}
    listed = {
        name: entry | {"file_name": f"{PYODIDE_HOST}/{entry['file_name']}"}
        for name, entry in lock.items()
        if not offline
    }
    for name in sorted(members):
        listed[name] = pack(name, members[name], site, folder) | {
            "version": versions.get(name) or version(name),
            "depends": NEEDS[name] if name in NEEDS else lock[name]["depends"],
        }
    (folder / LOCK_FILE).write_text(json.dumps(lock_file | {"packages": listed}), encoding="utf-8")
