"""Game trees and traces as networkx graphs that are ready to draw.

Nodes are numbered from 0, the root, and each has `state`, `side`, `leaf` and `name`. A node may
also have `value`, `label` (the value as written), `best` (on the best line), `cut` (never entered),
`faulty` (where a rule was broken), and below a chance node its `probability`. Edges have `move`
and `move_name`, which is "" unless a typed tree names the move. A leaf's `name` is often "" too.
"""

from typing import Any, TypeAlias

import networkx as nx

from minimax_edu.chance import CHANCE, branches, chances_at, has_chance
from minimax_edu.game import Game
from minimax_edu.games.tree import TreeGame
from minimax_edu.search.alphabeta import alphabeta_value
from minimax_edu.search.expectiminimax import expectiminimax_value
from minimax_edu.tracing.record import Trace
from minimax_edu.validation import require_game
from minimax_edu.values import format_value, letters
from minimax_edu.viz.reading import Reading, format_probability

Graph: TypeAlias = "nx.DiGraph[int]"
MOST_NODES = 2_000
MOST_LEVELS = 200


def add_state(graph: Graph, game: Game[Any, Any], state: Any, **attributes: Any) -> int:
    node = len(graph)
    leaf = game.is_terminal(state)
    side = CHANCE if chances_at(game, state) else game.to_move(state)
    name = game.name_of(state) if isinstance(game, TreeGame) else ""
    graph.add_node(node, state=state, side=side, leaf=leaf, name=name, **attributes)
    if leaf:
        value = game.utility(state)
        graph.nodes[node].update(value=value, label=format_value(value))
    return node


def _add_move(graph: Graph, game: Game[Any, Any], node: int, child: int, move: Any) -> None:
    state = graph.nodes[node]["state"]
    name = game.name_of_move(state, move) if isinstance(game, TreeGame) else ""
    graph.add_edge(node, child, move=move, move_name=name)


def _grow(graph: Graph, game: Game[Any, Any], state: Any, depth: int, **attributes: Any) -> int:
    node = add_state(graph, game, state, **attributes)
    if depth > 0 and not graph.nodes[node]["leaf"]:
        for move in branches(game, state):
            if len(graph) > MOST_NODES:
                break
            child = _grow(graph, game, game.result(state, move), depth - 1, **attributes)
            _add_move(graph, game, node, child, move)
    return node


def name_inner_nodes(graph: Graph) -> None:
    """Give those that have no name yet the next free letters, level by level."""
    taken = {graph.nodes[node]["name"] for node in graph}
    free = (letter for letter in letters() if letter not in taken)
    for node in nx.bfs_tree(graph, 0):
        if not graph.nodes[node]["leaf"] and not graph.nodes[node]["name"]:
            graph.nodes[node]["name"] = next(free)


def _add_probabilities(graph: Graph, game: Game[Any, Any]) -> None:
    for parent in graph:
        # A game may list an outcome twice, so each probability goes to one child only.
        waiting = {child: edge["move"] for child, edge in graph[parent].items()}
        for outcome, probability in chances_at(game, graph.nodes[parent]["state"]):
            for child in [child for child, move in waiting.items() if move == outcome][:1]:
                graph.nodes[child]["probability"] = format_probability(probability)
                del waiting[child]


def _mark_best_line(graph: Graph, node: int = 0) -> None:
    graph.nodes[node]["best"] = True
    for child in graph[node] if graph.nodes[node]["side"] != CHANCE else ():
        if graph.nodes[child]["value"] == graph.nodes[node]["value"]:
            _mark_best_line(graph, child)
            return


def best_line(graph: Graph) -> list[int]:
    return [node for node in graph if graph.nodes[node].get("best")]


def game_tree(
    game: Game[Any, Any], state: Any = None, *, depth: int | None = None, values: bool = False
) -> Graph:
    """The tree below `state`, to `depth` plies. With `values`, solve it and mark the best line."""
    require_game(game)
    if depth is not None and not (isinstance(depth, int) and 0 <= depth <= MOST_LEVELS):
        raise ValueError(f"depth must be a whole number from 0 to {MOST_LEVELS}, not {depth!r}.")
    graph: Graph = nx.DiGraph()
    root = game.initial if state is None else state
    _grow(graph, game, root, MOST_LEVELS if depth is None else depth)
    if len(graph) > MOST_NODES:
        raise ValueError(
            f"This tree has over {MOST_NODES:,} nodes, too many to draw. "
            "Start from a later position, or pass a small depth= to see its top."
        )
    name_inner_nodes(graph)
    _add_probabilities(graph, game)
    if values:
        value_of = expectiminimax_value if has_chance(game) else alphabeta_value
        for _, data in graph.nodes(data=True):
            try:
                data["value"] = value_of(game, data["state"])
            except RecursionError:
                raise ValueError("This game goes on too long to solve. Omit values=True.") from None
            data["label"] = format_value(data["value"])
        _mark_best_line(graph)
    return graph


def trace_tree(run: Trace) -> Graph:
    """A trace's visits, each with its `visit`, and the branches that the search left out.

    `unread` is a leaf's label until the search reaches it.
    """
    graph: Graph = nx.DiGraph()
    game, reading = run.game, Reading(run)
    node_of = {visit: add_state(graph, game, visit.state, visit=visit) for visit in run.visits}
    # A typed tree is drawn whole; in a real game one node stands for each branch left out.
    cut_depth = MOST_LEVELS if isinstance(game, TreeGame) else 0
    for visit, node in node_of.items():
        data = graph.nodes[node]
        utility, label = data.get("label", ""), reading.label(visit)
        if utility and label and label != utility and label[0] not in "≤≥":
            label = f"{utility}→{label}"  # the search returned something other than the utility
        data.update(value=run.value_of(visit), label=label or utility, unread=utility)
        data["name"] = run.names.get(visit, data["name"])
        ways = [(child.move, node_of[child]) for child in visit.children]
        # If the recording stopped early, a move that is missing may not have been cut.
        unrecorded = run.truncated and visit in reading.unfinished and not visit.repeat
        if (visit.children or cut_depth) and not unrecorded:
            for move in reading.skipped(visit)[: max(0, 2 * MOST_NODES - len(graph))]:
                state = game.result(visit.state, move)
                ways.append((move, _grow(graph, game, state, cut_depth, cut=True)))
        for move, child in sorted(ways, key=lambda pair: pair[0] if cut_depth else 0):
            _add_move(graph, game, node, child, move)
    name_inner_nodes(graph)
    _add_probabilities(graph, game)
    for visit in reading.best_line():
        graph.nodes[node_of[visit]]["best"] = True
    return graph
