"""The tree explorer: type a tree or change a leaf, and see what a search makes of it."""

from copy import copy
from itertools import pairwise
from math import inf
from typing import Any

from minimax_edu.chance import CHANCE
from minimax_edu.game import MAX, Side
from minimax_edu.games.chance_tree import ChanceTree
from minimax_edu.games.tree import Branches, Route, Subtree, TreeGame
from minimax_edu.games.tree_text import parse_number, read_tree
from minimax_edu.search.alphabeta import alphabeta_value
from minimax_edu.search.expectiminimax import expectiminimax_value
from minimax_edu.search.minimax import minimax_value
from minimax_edu.tracing.record import trace
from minimax_edu.viz.drawings import draw_graph
from minimax_edu.viz.graphs import Graph, best_line, game_tree, trace_tree
from minimax_edu.viz.labels import layout_with_room
from minimax_edu.viz.picture import Picture
from minimax_edu.viz.scenes import tree_scene
from minimax_edu.viz.story import Story
from minimax_edu.widgets.base import Widget, widget_script
from minimax_edu.widgets.viewer import VIEWER_SCRIPTS, stepper

LONGEST_FORMULA = 160
LONGEST_LINE_SPELLED_OUT = 8
SEARCHES = {
    "Minimax": minimax_value,
    "Alpha-beta": alphabeta_value,
    "Expectiminimax": expectiminimax_value,
}


def formula(graph: Graph) -> list[str]:
    """The root's value as nested max and min, then with one more level worked out each time."""

    def written(node: int, levels: int) -> str:
        data = graph.nodes[node]
        if data["leaf"] or levels == 0:
            return str(data["label"])
        parts = {child: written(child, levels - 1) for child in graph[node]}
        if data["side"] == CHANCE:
            terms = (f"{graph.nodes[child]['probability']} × {it}" for child, it in parts.items())
            return f"({' + '.join(terms)})"
        return f"{data['side'].lower()}({', '.join(parts.values())})"

    lines = [written(0, 0)]
    while len(longer := written(0, len(lines))) <= LONGEST_FORMULA and longer != lines[0]:
        lines.insert(0, longer)
    return lines


def best_play(graph: Graph) -> str:
    def place(node: int) -> str:
        name, label = graph.nodes[node]["name"], graph.nodes[node]["label"]
        if not graph.nodes[node]["leaf"]:
            return str(name)
        return f"the leaf {name} ({label})" if name else f"the leaf {label}"

    def step(here: int, there: int) -> str:
        move = graph.edges[here, there]["move_name"]
        verb = f"plays {move} and goes" if move else "goes"
        return f"{graph.nodes[here]['side']} {verb} to {place(there)}"

    line = best_line(graph)
    if graph.nodes[0]["side"] == CHANCE:
        return "Chance decides first, so the value is an average over its outcomes."
    chance = "" if graph.nodes[line[-1]]["leaf"] else ", where chance decides"
    if not 1 < len(line) <= LONGEST_LINE_SPELLED_OUT:
        return f"Best play {'leads to' if chance else 'ends at'} {place(line[-1])}{chance}."
    moves = ", then ".join(step(*pair) for pair in pairwise(line))
    tied = sum(graph.nodes[child]["value"] == graph.nodes[0]["value"] for child in graph[0]) > 1
    tie = " Another first move is just as good." * tied
    return f"Best play (thick line): {moves}{chance}.{tie}"


def leaves_read_if_ties_do_not_cut(game: TreeGame) -> set[Route]:
    """Some courses cut only when α > β. The package's alpha-beta also cuts when α = β."""
    read = set()

    def search(state: Subtree, alpha: float, beta: float) -> float:
        if game.is_terminal(state):
            read.add(state.path)
            return game.utility(state)
        maximizing, values = game.to_move(state) == MAX, []
        for move in game.actions(state):
            values.append(value := search(game.result(state, move), alpha, beta))
            alpha, beta = (max(alpha, value), beta) if maximizing else (alpha, min(beta, value))
            if alpha > beta:
                break
        return max(values) if maximizing else min(values)

    search(game.initial, -inf, inf)
    return read


def pruning(game: TreeGame, graph: Graph, entered: set[Route]) -> list[str]:
    """Which leaves alpha-beta prunes, and whether that depends on cutting at a tie."""
    names, leaves = {}, [data for _, data in graph.nodes(data=True) if data["leaf"]]
    for number, leaf in enumerate(leaves, 1):
        path = leaf["state"].path
        move = game.move_names.get(path)
        name = leaf["name"] or f"leaf number {number}" + (f" after {move}" if move else "")
        names[path] = f"{name} (value {leaf['label']})"

    def pruned(read: set[Route]) -> str:
        return ", ".join(name for path, name in names.items() if path not in read) or "none"

    lines = [
        f"Alpha-beta reads {len(entered & set(names)):,} of {len(names):,} "
        f"{'leaf' if len(names) == 1 else 'leaves'}. Pruned, from left to right: {pruned(entered)}."
    ]
    if (other := pruned(leaves_read_if_ties_do_not_cut(game))) != pruned(entered):
        lines.append(
            "A tie matters in this tree. This search cuts when α ≥ β, but some courses cut only "
            f"when α > β. With their rule, the pruned leaves are: {other}."
        )
    return lines


def as_text(game: TreeGame, state: Subtree) -> str:
    """Text that parse_tree reads as this very tree, with its names."""

    def label(name: str) -> str:
        return name and (f"{name}: " if name.isidentifier() else f'"{name}": ')

    name = game.node_names.get(state.path, "")
    if not isinstance(state.branches, tuple):
        return f"{label(name)}{state.branches}"
    moves = range(len(state.branches))
    parts = [as_text(game, game.result(state, move)) for move in moves]
    if isinstance(game, ChanceTree) and game.is_chance(state):
        parts = [f"({chance}, {parts[outcome]})" for outcome, chance in game.chances(state)]
        return f"{label(name)}{'' if len(parts) > 1 else 'chance'}[{', '.join(parts)}]"
    is_flat = len(parts) > 2 and not any(isinstance(it, tuple) for it in state.branches)
    if not state.path and (is_flat or (len(parts) == 1 and game.move_names)):
        name = game.name_of(state)  # with no name, the root would be read another way
    if not game.name_of_move(state, 0):
        return f"{label(name)}[{', '.join(parts)}]"
    parts = [label(game.name_of_move(state, move)) + parts[move] for move in moves]
    return f"{label(name)}{{{', '.join(parts)}}}"


def with_leaf(branches: Branches, path: Route, value: float) -> Branches:
    if not isinstance(branches, tuple):
        return value
    at = path[0]
    return (*branches[:at], with_leaf(branches[at], path[1:], value), *branches[at + 1 :])


class TreeExplorer(Widget):
    """An editable tree. `tree` is anything that `parse_tree` reads; `game` is the tree on show."""

    _esm = widget_script(*VIEWER_SCRIPTS, "explorer.js")

    def __init__(self, tree: Any = "3, 5, 2, 9", root: Side = MAX) -> None:
        super().__init__()
        self._search, self._stepping = "Minimax", False
        game, notes = (tree, []) if isinstance(tree, TreeGame) else read_tree(tree, root)
        has_names = game.node_names or game.move_names
        self._show(game, tree if isinstance(tree, str) and has_names else "", notes)

    def _show(self, game: TreeGame, text: str, notes: list[str]) -> None:
        try:
            graph = game_tree(game, values=True)
        except ValueError as error:
            # Keep the first sentence: the rest advises on arguments that this widget lacks.
            raise ValueError(str(error).partition(". ")[0] + ".") from None
        offered = ["Expectiminimax"] if isinstance(game, ChanceTree) else ["Minimax", "Alpha-beta"]
        search = self._search if self._search in offered else offered[0]
        shown = {
            "text": text.strip("\r\n") or as_text(game, game.initial),
            "notes": notes,
            "root": game.root,
            "searches": offered,
            "search": search,
            "best": best_line(graph),
            "formula": formula(graph),
            "sentence": best_play(graph),
        }
        self.shown = shown | self._searched(game, graph, search)
        self.game, self._graph = game, graph

    def _searched(self, game: TreeGame, graph: Graph, search: str) -> dict[str, Any]:
        labels = [graph.nodes[node]["label"] for node in graph]
        shown: dict[str, Any] = {"cut": [], "pruning": [], "steps": None}
        if search == "Alpha-beta" or self._stepping:
            run = trace(SEARCHES[search], game, code=False)
        if search == "Alpha-beta":
            found = {data["state"].path: data for _, data in trace_tree(run).nodes(data=True)}
            nodes = [found[graph.nodes[node]["state"].path] for node in graph]
            labels = [data.get("label", "") for data in nodes]
            shown["cut"] = [node for node, data in enumerate(nodes) if data.get("cut")]
            shown["pruning"] = pruning(game, graph, {visit.state.path for visit in run.visits})
        if self._stepping:
            story = Story(run)
            shown["steps"] = stepper(story.graph, story.steps, story.notes)
        layout = layout_with_room(graph, labels=labels, slot=68)
        return shown | {"labels": labels, "scene": tree_scene(graph, layout)}

    def on_type(self, text: str) -> None:
        game, notes = read_tree(text, self.game.root)
        self._show(game, text, notes)

    def on_view(self, search: str, stepping: bool) -> None:
        self._search, self._stepping = search, stepping
        self._show(self.game, self.shown["text"], self.shown["notes"])

    def on_start(self, side: Side) -> None:
        game = copy(self.game)
        game.root = side
        self._show(game, "", [])

    def on_leaf(self, node: int, text: str) -> None:
        if node not in self._graph or not self._graph.nodes[node]["leaf"]:
            return  # the edit was made just before another tree appeared
        game, path = copy(self.game), self._graph.nodes[node]["state"].path
        game.initial = Subtree((), with_leaf(game.initial.branches, path, parse_number(text)))
        self._show(game, "", [])

    def still(self) -> Picture:
        picture = draw_graph(self._graph)
        picture.alt = f"{picture.alt} {' = '.join(formula(self._graph))}"
        return picture
