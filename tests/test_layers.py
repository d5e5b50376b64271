"""Imports go one way: each layer may use only those below it."""

import ast
import subprocess
import sys
from collections import Counter
from importlib.util import resolve_name
from pathlib import Path

import networkx as nx
import pytest

PACKAGE = Path(__file__).parents[1] / "minimax_edu"
MODULES = sorted(path.relative_to(PACKAGE).as_posix() for path in PACKAGE.rglob("*.py"))
SOURCES = {module: (PACKAGE / module).read_text(encoding="utf-8") for module in MODULES}

PROTOCOL = {"game", "values", "validation", "chance"}
CORE = {"games", "search", "engine", "tracing", "players"}
FOR_VIZ = {*PROTOCOL, *CORE, "networkx", "matplotlib", "numpy", "jinja2"}
WIDGET_LIBRARIES = {"ipywidgets", "anywidget", "traitlets", "IPython"}
MAY_IMPORT = {
    "game": set(),
    "values": set(),
    "validation": {"game", "values"},
    "chance": {"game"},
    "lessons": set(),
    "copies": {"lessons", "classroom"},
    **dict.fromkeys(CORE, PROTOCOL),
    "games": {*PROTOCOL, "chess"},
    "viz": FOR_VIZ,
    "tournament": {*PROTOCOL, "players", "tracing", "viz"},
    "exercises": FOR_VIZ | {"viz"},
    "widgets": FOR_VIZ | {"viz", "exercises", "copies"} | WIDGET_LIBRARIES,
}
MAY_IMPORT_ANYTHING = {"__init__", "__main__", "classroom", "cli"}
# The layer, the scope of the import, and what it imports. The second is for
# the annotation of the first, and never runs.
EXCEPTIONS = {("tracing", "to_networkx", "networkx"), ("tracing", "TYPE_CHECKING", "networkx")}
EXCEPTIONS |= {("viz", "load_matplotlib", name) for name in ("pyodide", "pyodide_js")}
EXCEPTIONS |= {("tracing", "_with_pauses", "pyodide")}


def imports(node, package, scope=None):
    """Each dotted name imported under `node`, with the function or block that holds it."""
    if isinstance(node, ast.Import):
        yield from ((alias.name, scope) for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        source = resolve_name("." * node.level + (node.module or ""), package)
        yield from ((f"{source}.{alias.name}", scope) for alias in node.names)
    elif isinstance(node, ast.FunctionDef):
        scope = node.name
    elif isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
        scope = "TYPE_CHECKING"
    for child in ast.iter_child_nodes(node):
        yield from imports(child, package, scope)


def forbidden_imports(module, source):
    parts = module.removesuffix(".py").split("/")
    layer = parts[0]
    if layer in MAY_IMPORT_ANYTHING:
        return []
    assert layer in MAY_IMPORT, f"{module} is in no layer: add it to MAY_IMPORT"
    forbidden = []
    for name, scope in imports(ast.parse(source), ".".join([PACKAGE.name, *parts[:-1]])):
        if name.partition(".")[0] in sys.stdlib_module_names:
            continue
        target = name.removeprefix(f"{PACKAGE.name}.").partition(".")[0]
        if target not in MAY_IMPORT[layer] | {layer} and (layer, scope, target) not in EXCEPTIONS:
            forbidden.append(name)
    return forbidden


@pytest.mark.parametrize("module", MODULES)
def test_a_module_imports_only_from_below(module):
    assert forbidden_imports(module, SOURCES[module]) == []


@pytest.mark.parametrize(
    ("module", "source"),
    [
        ("game.py", "import numpy"),
        ("players.py", "from minimax_edu.search.minimax import minimax"),
        ("search/new.py", "from ..games import tree"),
        ("games/__init__.py", "from .. import viz"),
        ("games/new.py", "from minimax_edu import MAX"),
        ("tracing/new.py", "import networkx"),
        ("tracing/new.py", "def draw():\n    import networkx"),
        ("viz/new.py", "import minimax_edu.exercises"),
        ("exercises/new.py", "from ipywidgets import HTML"),
    ],
)
def test_the_check_catches_a_wrong_import(module, source):
    assert len(forbidden_imports(module, source)) == 1


def test_importing_the_package_loads_no_drawing_or_widget_library():
    loaded = subprocess.run(
        [sys.executable, "-c", "import sys, minimax_edu; print(*sys.modules)"],
        cwd=PACKAGE.parent,
        capture_output=True,
        text=True,
        check=True,
    ).stdout.split()
    assert "minimax_edu" in loaded
    assert not {"matplotlib", "networkx", "ipywidgets", "anywidget"} & set(loaded)


def dotted(module):
    return (
        f"{PACKAGE.name}/{module}".removesuffix(".py").removesuffix("/__init__").replace("/", ".")
    )


def circles(sources):
    """Imports inside functions count too."""
    graph = nx.DiGraph()
    names = {dotted(module) for module in sources}
    for module, source in sources.items():
        package = ".".join([PACKAGE.name, *module.split("/")[:-1]])
        for name, _ in imports(ast.parse(source), package):
            target = name if name in names else name.rpartition(".")[0]
            if target in names:
                graph.add_edge(dotted(module), target)
    return [group for group in nx.strongly_connected_components(graph) if len(group) > 1]


def test_no_files_import_each_other_in_a_circle():
    assert circles(SOURCES) == []
    assert [module for module, source in SOURCES.items() if "import_module" in source] == []


def test_the_check_catches_a_circle():
    sources = {"a.py": "from .b.c import x", "b/c.py": "def f():\n    from minimax_edu import a"}
    assert circles(sources) == [{"minimax_edu.a", "minimax_edu.b.c"}]


def test_a_class_name_means_one_thing():
    nodes = (node for source in SOURCES.values() for node in ast.parse(source).body)
    names = Counter(node.name for node in nodes if isinstance(node, ast.ClassDef))
    assert [name for name, uses in names.items() if uses > 1] == []


def test_no_folder_has_over_twenty_files():
    assert max(Counter(Path(module).parent for module in MODULES).values()) <= 20
