"""Homework trees in the explorer, and their names in every sentence."""

import json
import random

import pytest

from minimax_edu import MIN, TreeGame, alphabeta, parse_tree, trace
from minimax_edu.viz import draw_trace
from minimax_edu.viz.story import Story
from minimax_edu.widgets import TreeExplorer
from minimax_edu.widgets.explorer import leaves_read_if_ties_do_not_cut

NAMED = "R: {a1: P(H: 3, I: 5), a2: Q: {c1: J: 2, c2: K: 9}}"


def pruning(tree):
    widget = TreeExplorer(tree)
    widget.on_view("Alpha-beta", stepping=False)
    return widget.shown["pruning"]


@pytest.mark.parametrize(
    ("tree", "pruned"),
    [
        ("[[3, 12, 8], [2, 4, 6], [14, 5, 2]]", "leaf number 5 (value 4), leaf number 6 (value 6)"),
        (NAMED, "K (value 9)"),
        ({"a1": [3], "a2": {"c1": 2, "c2": 4}}, "leaf number 3 after c2 (value 4)"),
        ("2 9 3 5", "none"),
        ("7", "none"),
    ],
)
def test_the_pruned_leaves_are_listed(tree, pruned):
    (line,) = pruning(tree)
    assert line.endswith(f": {pruned}.")


def test_it_says_when_cutting_on_a_tie_changes_the_list():
    ours, theirs = pruning("[[3, 5], [3, 2, 9]]")
    assert ours.endswith(": leaf number 4 (value 2), leaf number 5 (value 9).")
    assert "α > β" in theirs and theirs.endswith(": leaf number 5 (value 9).")


@pytest.mark.parametrize("seed", range(20))
def test_with_no_ties_both_rules_read_the_same_leaves(seed):
    game = parse_tree(random.Random(seed).sample(range(100), 27), branching=3)
    read = {visit.state.path for visit in trace(alphabeta, game).visits if not visit.children}
    assert leaves_read_if_ties_do_not_cut(game) == read


@pytest.mark.parametrize(
    ("tree", "note"),
    [
        ("[1, 2, 3, 9]", "A[1, 2, 3, 9]"),
        ("[[(1, 2, 3), (4, 1, 2)], [(6, 1, 2), (7, 4, 1)]]", "one score for each player"),
        ("[(0.5, 1), (0.4, 2)]", "not as probabilities"),
        ("min(3, 5)", "MIN starts"),
        ("B: 3 5\nC: 2 9", "a root was put above"),
        ('{"A": {"B": 3, "C": 2}}', "read as the root"),
    ],
)
def test_it_says_how_an_ambiguous_tree_was_read(tree, note):
    widget = TreeExplorer()
    assert widget.shown["notes"] == []
    widget.on_type(tree)
    (said,) = widget.shown["notes"]
    assert note in said


def test_a_flat_list_is_a_binary_tree_and_its_note_shows_how_to_get_one_node():
    widget = TreeExplorer("[1, 2, 3, 9]")
    (note,) = widget.shown["notes"]
    assert widget.shown["formula"][-1] == "3" and "binary tree" in note
    widget.on_type(note.rpartition(": ")[2].rstrip("."))
    assert widget.shown["formula"] == ["max(1, 2, 3, 9)", "9"]


def test_a_formula_sets_who_starts():
    widget = TreeExplorer(root=MIN)
    widget.on_type("max(3, 5)")
    assert (widget.shown["root"], widget.shown["formula"][-1]) == ("MAX", "5")


@pytest.mark.parametrize(
    "tree",
    [
        NAMED,
        TreeGame([1, 2, 3, 9]),
        {"only move": {"it's": 3, "1": [4]}},
        "A(B([6]) C(2 H(4)))",
        "[[(1/3, H(10)), (2/3, [4, 1])], chance(6)]",
    ],
)
def test_the_text_after_an_edit_reads_as_the_tree_on_show(tree):
    widget = TreeExplorer(tree)
    before = repr(tree)
    last_leaf = len(widget.shown["labels"]) - 1
    widget.on_leaf(last_leaf, "-77")
    edited = widget.shown
    widget.on_type(edited["text"])
    assert edited["labels"][last_leaf] == "−77"
    assert widget.shown == edited
    assert repr(tree) == before


def test_a_chance_tree_is_averaged_and_stepped_through():
    widget = TreeExplorer()
    widget.on_view("Alpha-beta", stepping=True)
    widget.on_type("[[(0.5, 10), (0.5, 4)], 6]")
    shown = widget.shown
    assert shown["formula"] == ["max((1/2 × 10 + 1/2 × 4), 6)", "max(7, 6)", "7"]
    assert shown["sentence"].endswith("MAX goes to B, where chance decides.")
    assert (shown["search"], shown["pruning"]) == ("Expectiminimax", [])
    assert "the result is 7" in shown["steps"]["steps"][-1]["text"]
    json.dumps(widget.get_state(), allow_nan=False)


def test_sentences_and_alt_texts_use_the_names():
    run = trace(alphabeta, parse_tree(NAMED))
    told = " ".join(step.text for step in Story(run).steps)
    for words in "Follow a1 down to P", "Read the leaf H", "remaining move (c2)":
        assert words in told
    chooser = trace(lambda game, state: alphabeta(game, state).move, parse_tree(NAMED))
    assert "move 0 (a1)" in Story(chooser).steps[-1].text
    assert "K: 9 (cut)" in draw_trace(run).alt
    sentence = TreeExplorer(NAMED).shown["sentence"]
    assert sentence.endswith("MAX plays a1 and goes to P, then MIN goes to the leaf H (3).")
