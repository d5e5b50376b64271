"""Build the browser edition: the learner's notebooks in JupyterLite, as static files."""

import ast
import json
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import urlencode

import nbformat
from nbformat import NotebookNode

import build
from live import python
from minimax_edu.copies.fingerprint import METADATA_KEY, digest
from minimax_edu.copies.merge import edition_of

COURSE = "Minimax, step by step"
FOLDER = "live"
OUR_EXTENSION = {
    "name": "minimax-edu",
    "version": "1.0.0",
    "jupyterlab": {"_build": {"load": "extension.js", "extension": "./extension"}},
}
SETTINGS = {
    "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 2},
    "@jupyterlab/apputils-extension:themes": {"adaptive-theme": True},
    # Lessons and hand-outs ask for the kernel python3, and the only one here has another name.
    "@jupyterlab/notebook-extension:tracker": {"autoStartDefaultKernel": True},
    "@jupyterlab/notebook-extension:panel": {
        "toolbar": [{"name": "download", "command": "course:download", "rank": 11}]
    },
}
# The libraries that lessons import and that the site does not hold, by the names of their modules.
COMPILED = {
    "matplotlib": "matplotlib",
    "numpy": "NumPy",
    "scipy": "SciPy",
    "sklearn": "scikit-learn",
}
NEEDS_ONLINE = (
    "**In the browser:** this lesson needs {}. Its first cell downloads what it needs from "
    "Pyodide's host, which takes a while. If that fails, run the course on your own computer."
)
NEEDS_OFFLINE = (
    "**This lesson cannot run here.** It needs {}, which this copy of the site does not have. "
    "Download it, and run the course on your own computer."
)
HOW_IT_WORKS = (
    "**Python runs in your browser here,** and takes some seconds to start. Your work is saved "
    "every few seconds, but only in this browser: press **Download** to keep a copy."
)


def address(lesson: str, cell: str = "") -> str:
    """From a page of the site. With a cell's id, the lesson is run as far as that cell."""
    query = {"path": f"{lesson}.ipynb"} | ({"cell": cell} if cell else {})
    return f"{FOLDER}/lab/index.html?{urlencode(query)}"


def compiled_imports(notebook: NotebookNode) -> list[str]:
    modules = set()
    for cell in notebook.cells:
        for node in ast.walk(ast.parse(cell.source if cell.cell_type == "code" else "")):
            if isinstance(node, ast.Import):
                modules |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and node.module:
                modules.add(node.module.partition(".")[0])
    return [name for module, name in COMPILED.items() if module in modules]


def browser_edition(source: Path, offline: bool) -> NotebookNode:
    """The learner's edition, under a note on what is different here."""
    notebook = build.learner_edition(source)
    note = HOW_IT_WORKS
    if needs := " and ".join(compiled_imports(notebook)):
        note = (NEEDS_OFFLINE if offline else NEEDS_ONLINE).format(needs)
    text = f"> {note}"
    notebook.cells.insert(0, nbformat.v4.new_markdown_cell(text, id=digest([text])))
    notebook.metadata[METADATA_KEY] = edition_of(notebook)
    return notebook


def configuration(offline: bool) -> dict[str, Any]:
    kernel = {
        "pyodideUrl": "./pyodide/pyodide.mjs",
        "disablePyPIFallback": offline,
        "loadPyodideOptions": {"packages": python.KERNEL, "env": {"PYTHONSTARTUP": python.STARTUP}},
    }
    return {
        "appName": COURSE,
        "exposeAppInBrowser": True,
        "settingsOverrides": SETTINGS,
        "litePluginSettings": {"@jupyterlite/pyodide-kernel-extension:kernel": kernel},
    }


def write_json(path: Path, content: object) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(content), encoding="utf-8")


def live_files(offline: bool) -> dict[str, bytes]:
    """Every file of the browser edition, by its path in the site."""
    if find_spec("jupyterlite_core") is None:
        raise build.BuildError('The browser edition needs JupyterLite: pip install -e ".[site]"')
    with TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        scratch = Path(temporary).resolve()
        project, output = scratch / "project", scratch / FOLDER
        write_json(project / "jupyter-lite.json", {"jupyter-config-data": configuration(offline)})
        for source in build.find_sources():
            notebook = browser_edition(source, offline)
            build.write(notebook, project / "files" / f"{source.stem}.ipynb")
        python.assemble(project, scratch, offline)
        write_json(project / "extensions/minimax-edu/package.json", OUR_EXTENSION)
        shutil.copy(python.FILES / "extension.js", project / "extensions/minimax-edu")
        python.run(
            *(sys.executable, "-m", "jupyterlite_core", "build", "--apps=lab"),
            *("--no-sourcemaps", "--no-unused-shared-packages", "--ignore-sys-prefix"),
            f"--FederatedExtensionAddon.extra_labextensions_path={project / 'extensions'}",
            f"--output-dir={output}",
            folder=project,
        )
        shutil.move(project / "pyodide", output)
        paths = sorted(path for path in output.rglob("*") if path.is_file())
        return {path.relative_to(scratch).as_posix(): path.read_bytes() for path in paths}
