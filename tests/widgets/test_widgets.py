"""The widgets as the kernel sees them. `send` delivers a message as the browser would."""

import json
import sys
from base64 import b64decode
from itertools import product
from types import SimpleNamespace

import pytest

from minimax_edu import MIN, TreeGame, alphabeta, trace
from minimax_edu.exercises.course.complexity import fewest_leaves
from minimax_edu.widgets import ComplexityExplorer, Practice, TicTacToeBoard, TreeExplorer
from minimax_edu.widgets.base import WIDGET_VIEW
from minimax_edu.widgets.viewer import Viewer

GAME = TreeGame([[3, 5], [2, float("inf")]])
WIDGETS = {
    "viewer": (lambda: Viewer(trace(alphabeta, GAME)), "value 3"),
    "explorer": (TreeExplorer, "max(3, 2) = 3"),
    "board": (TicTacToeBoard, "Your move"),
    "practice": (Practice, "A practice problem"),
    "complexity": (ComplexityExplorer, "1,500,625 leaves, and alpha-beta at its best 2,449"),
}


def send(widget, do, **arguments):
    widget._handle_custom_msg({"do": do, **arguments}, [])


@pytest.mark.parametrize("name", WIDGETS)
def test_each_has_a_picture_alt_text_and_a_stable_summary(name):
    make, words = WIDGETS[name]
    widget = make()
    data, metadata = widget._repr_mimebundle_()
    assert b64decode(data["image/png"]).startswith(b"\x89PNG")
    assert words in data["text/plain"] and words in metadata["image/png"]["alt"]
    assert data[WIDGET_VIEW]["model_id"] == widget.model_id
    assert make()._repr_mimebundle_()[0]["text/plain"] == data["text/plain"]
    json.dumps(widget.get_state(), allow_nan=False)  # a browser cannot read Infinity


def test_colab_is_told_which_widget_manager_to_use(monkeypatch):
    colab = SimpleNamespace(
        enable_custom_widget_manager=lambda: None, _widgets=SimpleNamespace(_installed_url="url")
    )
    monkeypatch.setitem(sys.modules, "google.colab.output", colab)
    _, metadata = TreeExplorer()._repr_mimebundle_()
    assert metadata[WIDGET_VIEW] == {"colab": {"custom_widget_manager": {"url": "url"}}}
    assert "alt" in metadata["image/png"]


def test_the_explorer_backs_up_an_edited_tree():
    widget = TreeExplorer("3 5 2 9")
    send(widget, "leaf", node=5, text="4")
    assert widget.shown["formula"] == ["max(min(3, 5), min(4, 9))", "max(3, 4)", "4"]
    assert widget.shown["best"] == [0, 4, 5]
    send(widget, "start", side=MIN)
    assert widget.shown["formula"][-1] == "5"


@pytest.mark.parametrize(
    "message",
    [
        {"do": "type", "text": "[[1, 2], [3"},
        {"do": "type", "text": ""},
        {"do": "type", "text": str([list(range(50))] * 50)},
        {"do": "leaf", "node": 2, "text": "nan"},
        {"do": "leaf", "node": 2, "text": "three"},
    ],
    ids=["unclosed", "empty", "too large", "nan", "word"],
)
def test_an_error_in_the_explorer_leaves_the_tree_alone(message):
    widget = TreeExplorer("3 5 2 9")
    before = widget.shown
    send(widget, **message)
    assert widget.problem and "Error" not in widget.problem
    assert (widget.shown, widget.game.tree) == (before, [[3, 5], [2, 9]])
    send(widget, "type", text="1 2 3 4")
    assert (widget.problem, widget.game.tree) == ("", [[1, 2], [3, 4]])


def test_a_late_edit_to_a_leaf_that_is_gone_leaves_the_tree_alone():
    widget = TreeExplorer("3 5 2 9")
    send(widget, "type", text="[[1], [2, 3]]")
    send(widget, "leaf", node=3, text="7")
    assert widget.game.tree == [[1], [2, 3]]


@pytest.mark.parametrize(("b", "d"), [(2, 1), (2, 5), (3, 4), (4, 3)])
def test_the_fewest_leaves_are_what_alpha_beta_reads_when_all_leaves_tie(b, d):
    tree = 0
    for _ in range(d):
        tree = [tree] * b
    assert fewest_leaves(b, d) == trace(alphabeta, TreeGame(tree)).leaves


def test_the_complexity_table_follows_its_sliders():
    widget = ComplexityExplorer(35, 4)
    assert [row["leaves"] for row in widget.shown["rows"][:2]] == ["1,500,625", "2,449"]
    send(widget, "size", b=35, d=10)
    minimax_row = widget.shown["rows"][0]
    assert (minimax_row["leaves"], minimax_row["time"]) == ("2.8 × 10¹⁵", "87 years")
    send(widget, "size", b=250, d=150)
    assert [row["leaves"] for row in widget.shown["rows"]].count("4.9 × 10³⁵⁹") == 2


@pytest.mark.parametrize(
    ("b", "d", "row", "time"),
    [
        (35, 8, 0, "26 days"),  # lesson 06 gives 9 and 17 as the first depths over a year
        (35, 9, 0, "2.5 years"),
        (35, 16, 1, "52 days"),
        (35, 17, 1, "2.6 years"),
        (35, 18, 1, "5 years"),
        (10, 6, 0, "1 second"),
        (35, 4, 0, "1.5 seconds"),
        (10, 2, 0, "0.0001 seconds"),
        (10, 10, 0, "2.8 hours"),
        (10, 18, 0, "32,000 years"),
    ],
)
def test_a_time_is_rounded_to_two_figures(b, d, row, time):
    assert ComplexityExplorer(b, d).shown["rows"][row]["time"] == time


def test_no_time_is_more_than_five_percent_out():
    seconds_in = {"second": 1, "minute": 60, "hour": 3600, "day": 86400, "year": 365.25 * 86400}
    widget = ComplexityExplorer()
    for b, d in product(range(5, 40), range(3, 14)):
        widget.on_size(b, d)
        amount, unit = widget.shown["rows"][0]["time"].split()
        seconds = float(amount.replace(",", "")) * seconds_in[unit.rstrip("s")]
        assert seconds == pytest.approx(b**d / 1e6, rel=0.05)


def test_a_check_that_arrives_after_the_next_problem_is_dropped():
    widget = Practice(depth=3)
    seen = widget.shown["settings"]
    send(widget, "pose", depth=2)
    send(widget, "check", typed=[[12, "value", "1"]], cut=[], seen=seen, view=0.5)
    assert (widget.problem, widget.verdict) == ("", {})


def test_the_explorer_says_when_first_moves_tie():
    assert "just as good" in TreeExplorer("2 5 2 100").shown["sentence"]
    assert "just as good" not in TreeExplorer("3 5 2 9").shown["sentence"]
