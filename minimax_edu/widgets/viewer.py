"""The step-through viewer. Every step is sent at once, so stepping never waits for the kernel."""

from typing import Any

from minimax_edu.search.monte_carlo import SearchTree
from minimax_edu.tracing.record import Trace
from minimax_edu.tracing.rules.node import Finding
from minimax_edu.viz.drawings import draw_graph
from minimax_edu.viz.graphs import Graph
from minimax_edu.viz.growth import growth_steps, top_of
from minimax_edu.viz.labels import layout_with_room
from minimax_edu.viz.picture import Picture
from minimax_edu.viz.scenes import tree_scene
from minimax_edu.viz.source import Listing
from minimax_edu.viz.story import Step, Story
from minimax_edu.widgets.base import Widget, widget_script

FAULTS = ("finding", "crash")
VIEWER_SCRIPTS = ("dom.js", "tree.js", "code.js", "stepper.js")


def stepper(
    graph: Graph, steps: list[Step], notes: list[str], listing: Listing | None = None
) -> dict[str, Any]:
    """A tree and its steps, as plain data for `static/stepper.js`. It opens at the finding."""
    visits = {node: data.get("visit") for node, data in graph.nodes(data=True)}
    uncalled = {node: visit for node, visit in visits.items() if visit and not visit.called}
    is_a_stack = not any(visit.children for visit in uncalled.values())
    return {
        "pathName": "Call stack" if is_a_stack else "Path",
        "offThePath": list(uncalled) if is_a_stack else [],
        "scene": tree_scene(graph, layout_with_room(graph, windows=True, slot=64)),
        "steps": [
            {"kind": s.kind, "node": s.node, "text": s.text, "changes": s.changes}
            | {"code": listing and listing.place(s.moment)}
            for s in steps
        ],
        "sources": listing.sources if listing else [],
        "notes": notes,
        "finding": next((at for at, step in enumerate(steps) if step.kind in FAULTS), None),
    }


class Viewer(Widget):
    _esm = widget_script(*VIEWER_SCRIPTS, "viewer.js")

    def __init__(self, run: Trace, finding: Finding | None = None) -> None:
        super().__init__()
        self._story = story = Story(run, finding)
        self.shown = stepper(story.graph, story.steps, story.notes, Listing(run))

    def still(self) -> Picture:
        story, caption = self._story, ""
        if found := story.finding:
            code = f": {found.moment.text}" if found.moment.text else "."
            caption = f"{found}\nLine {found.lineno}, in {found.function}{code}"
        picture = draw_graph(story.graph, caption=caption)
        picture.alt = f"{story.run!r}\n{picture.alt}"
        return picture


class GrowingTree(Widget):
    """A Monte Carlo search, one simulation at a time."""

    _esm = widget_script(*VIEWER_SCRIPTS, "viewer.js")

    def __init__(self, tree: SearchTree) -> None:
        super().__init__()
        self._tree, (graph, number) = tree, top_of(tree)
        note = "Each node shows the mean result of its n simulations."
        steps = list(growth_steps(tree, graph, number))
        self.shown = stepper(graph, steps, [note]) | {"grows": True, "pathName": "Path"}

    def still(self) -> Picture:
        picture = draw_graph(top_of(self._tree, most_nodes=16)[0], moves=True)
        picture.alt = f"Monte Carlo search: {self._tree!r}"
        return picture
