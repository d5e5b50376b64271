"""The step-through viewer. Every step is sent at once, so stepping never waits for the kernel."""

from dataclasses import asdict
from typing import Any

from minimax_edu.search.monte_carlo import SearchTree
from minimax_edu.tracing.record import Trace
from minimax_edu.viz.comparison import first_difference
from minimax_edu.viz.graphs import name_alike, trace_tree
from minimax_edu.viz.growth import growth_steps, top_of
from minimax_edu.viz.layout import Layout
from minimax_edu.viz.picture import Picture, side_by_side
from minimax_edu.viz.story import Story
from minimax_edu.viz.tree_figure import draw_graph
from minimax_edu.widgets.base import Widget, static_text
from minimax_edu.widgets.scene import scene

VIEWER_SCRIPTS = ("dom.js", "tree.js", "stepper.js")


def pane(story: Story, title: str = "") -> dict[str, Any]:
    steps = [asdict(step) for step in story.steps]
    return {
        "title": title,
        "scene": scene(story.graph, Layout(story.graph, slot=64, gap=52)),
        "steps": steps,
        "notes": story.notes,
    }


class Viewer(Widget):
    _esm = static_text(*VIEWER_SCRIPTS, "viewer.js")

    def __init__(self, run: Trace) -> None:
        super().__init__()
        self._story = Story(run)
        self.shown = {"panes": [pane(self._story)], "start": 0}

    def still(self) -> Picture:
        picture = draw_graph(self._story.graph)
        return Picture(picture.figure, f"{self._story.run!r}\n{picture.alt}")


class Comparison(Widget):
    """The learner's run beside a right one, opened where they first differ."""

    _esm = static_text(*VIEWER_SCRIPTS, "viewer.js")

    def __init__(self, yours: Trace, right: Trace) -> None:
        super().__init__()
        graphs = trace_tree(yours), trace_tree(right)
        name_alike(graphs)
        self._stories = {
            "Your run": Story(yours, graphs[0]),
            "A correct run": Story(right, graphs[1]),
        }
        panes = [pane(story, title) for title, story in self._stories.items()]
        start = first_difference(*self._stories.values())
        self.shown = {"panes": panes, "start": start, "difference": start}

    def still(self) -> Picture:
        return side_by_side({title: draw_graph(s.graph) for title, s in self._stories.items()})


class GrowingTree(Widget):
    """A Monte Carlo search, one simulation at a time."""

    _esm = static_text(*VIEWER_SCRIPTS, "viewer.js")

    def __init__(self, tree: SearchTree) -> None:
        super().__init__()
        self._tree, (graph, number) = tree, top_of(tree)
        note = "Each node shows the mean result of its n simulations."
        shown = {
            "scene": scene(graph, Layout(graph, slot=64, gap=52)),
            "steps": [asdict(step) for step in growth_steps(tree, graph, number)],
            "notes": [note],
            "grows": True,
        }
        self.shown = {"panes": [shown], "start": 0}

    def still(self) -> Picture:
        picture = draw_graph(top_of(self._tree, most_nodes=16)[0], moves=True)
        return Picture(picture.figure, f"Monte Carlo search: {self._tree!r}")
