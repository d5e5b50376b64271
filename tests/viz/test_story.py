"""Every label and sentence, checked against the real minimax values."""

import re
from functools import partial
from math import inf
from random import Random

import networkx as nx
import pytest

from exercises.learners import alphabeta as learners
from exercises.learners.everyone import WRONG as WRONG_ANSWERS
from minimax_edu import (
    MAX,
    MIN,
    Nim,
    TicTacToe,
    TreeGame,
    alphabeta,
    alphabeta_value,
    minimax,
    minimax_value,
    trace,
)
from minimax_edu.exercises.course.suspect import suspect_search
from minimax_edu.search.depth_limit import DepthLimited
from minimax_edu.viz.graphs import best_line, game_tree, trace_tree
from minimax_edu.viz.story import Story
from tracing import styles
from tracing.styles import Countdown, hunch, ragged_tree, unlogged

VALUES = [range(-20, 21), range(-1, 2), [-inf, -2, 0.5, 1, 3, inf]]
TREES = [
    TreeGame(ragged_tree(Random(seed), values=VALUES[seed % 3]), (MAX, MIN)[seed % 2])
    for seed in range(24)
]
GAMES = [*TREES, Nim([2, 2]), Countdown(7), TreeGame(7)]
RIGHT = {
    "alphabeta": alphabeta,
    "minimax": minimax,
    "fail-hard": unlogged(styles.fail_hard),
    "sorted": unlogged(styles.ONE_CALL_A_NODE["children sorted"]),
}
UNUSUAL = {name: unlogged(getattr(styles, name)) for name in ("scout", "cached", "explicit_stack")}
UNUSUAL["returns its own bound"] = learners.returns_its_own_bound
FLAWS = ["always-max", "swapped-players", "returns-in-loop", "swapped-window", "shared-window"]
WRONG = {"suspect": suspect_search, "swapped": unlogged(styles.swapped_always_max)} | {
    str(answer): answer.function
    for answer in WRONG_ANSWERS
    if answer.exercise == "alphabeta_value"
    and answer.mistake in FLAWS
    and "negates" not in str(answer)
}
NUMBER = r"([−+]?(?:∞|\d+(?:\.\d+)?))"


def number(text):
    return float(text.replace("−", "-").replace("∞", "inf"))


def holds(label, value):
    written = number(label.lstrip("≤≥"))
    return {"≤": value <= written, "≥": value >= written}.get(label[0], value == written)


def check_sentence(story, position, truth):
    """Each claim that a sentence can make, judged without the story's own reasoning."""
    step, graph = story.steps[position], story.graph
    node, side = step.node, graph.nodes[step.node]["side"]
    sign = 1 if side == MAX else -1
    done = [s.node for s in story.steps[:position] if s.kind in ("leaf", "leave")]

    def secured(player, among):
        above = [n for n in among if graph.nodes[n]["side"] == player]
        options = [truth[child] for n in above for child in graph[n] if child in done]
        return max(options, default=-inf) if player == MAX else min(options, default=inf)

    ancestors = nx.ancestors(graph, node)
    if found := re.search(rf"can get {NUMBER}", step.text):
        assert sign * truth[node] >= sign * number(found[1])
    if found := re.search(rf"(M..) is already sure of . = {NUMBER}", step.text):
        assert sign * secured(found[1], ancestors) <= sign * number(found[2]) <= sign * truth[node]
    if found := re.search(rf"receives {NUMBER}, the best for", step.text):
        assert sign * truth[done[-1]] >= sign * number(found[1])
    if found := re.search(rf"than the {NUMBER} it already has", step.text):
        child = done.pop()
        assert sign * truth[child] <= sign * number(found[1]) <= sign * secured(side, [node])
    if "this move gains" in step.text:
        child = done.pop()
        assert sign * truth[child] <= sign * secured(side, [node, *ancestors])
    if found := re.search(rf"returns {NUMBER}, only a bound: .* at (most|least)", step.text):
        assert holds({"most": "≤", "least": "≥"}[found[2]] + found[1], truth[node])
    if found := re.search(rf"returns {NUMBER}, the (highest|lowest)", step.text):
        assert (truth[node], side == MAX) == (number(found[1]), found[2] == "highest")


def check_story(story, truth, is_right):
    graph = story.graph
    labels = list(graph.nodes(data="label"))
    for position, step in enumerate(story.steps):
        check_sentence(story, position, truth)
        labels += [(node, change.get("label")) for node, change in step.changes.items()]
        assert step.text[0].isupper() and step.text.endswith(".")
    # A wrong search's bare number is only what it returned.
    for node, label in labels:
        if label and (is_right or label[0] in "≤≥"):
            assert holds(label, truth[node]), (story.run.game, node, label)
    line = best_line(graph)
    assert {truth[node] for node in line} <= {truth[0]}
    assert nx.is_path(graph, line)


def true_values(story):
    states = story.graph.nodes(data="state")
    return {node: minimax_value(story.run.game, state) for node, state in states}


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_search_is_told_truly_and_every_cut_has_its_reason(name):
    for game in GAMES:
        story = Story(trace(RIGHT[name], game))
        check_story(story, true_values(story), is_right=True)
        assert story.notes == []
        assert all(step.text.startswith("Cut:") for step in story.steps if step.kind == "cut")
        line = best_line(story.graph)
        assert line[0] == 0 and story.graph.nodes[line[-1]]["leaf"]


@pytest.mark.parametrize("name", UNUSUAL | WRONG)
def test_nothing_false_is_said_of_any_other_search(name):
    for game in GAMES:
        story = Story(trace((UNUSUAL | WRONG)[name], game))
        check_story(story, true_values(story), is_right=name == "cached")
        assert not story.reading.negates


def test_a_depth_limited_search_is_true_to_its_estimates_and_says_so():
    for game in [*TREES, TicTacToe()]:
        story = Story(trace(partial(alphabeta, depth=2, evaluate=hunch), game))
        depths = nx.shortest_path_length(story.graph, 0)
        short = DepthLimited(game, 2, hunch)
        truth = {
            node: minimax_value(short, (state, max(0, 2 - depths[node])))
            for node, state in story.graph.nodes(data="state")
        }
        check_story(story, truth, is_right=True)
        if any(v.depth == 2 and not game.is_terminal(v.state) for v in story.run.visits):
            assert "rest on those scores" in story.notes[0]
            assert not any("true value" in step.text for step in story.steps)


def test_the_cut_nodes_are_exactly_the_unvisited():
    for game in TREES:
        log = styles.Log()
        story = Story(trace(partial(styles.plain, log), game))
        unvisited = {s for _, s in game_tree(game).nodes(data="state")} - {c[0] for c in log.calls}
        cut = {node for node, is_cut in story.graph.nodes(data="cut") if is_cut}
        assert {story.graph.nodes[node]["state"] for node in cut} == unvisited
        assert {node for s in story.steps if s.kind == "cut" for node in s.changes} == cut


def test_a_node_has_the_same_name_in_a_trace_as_in_the_whole_tree():
    for game in TREES:
        graphs = game_tree(game), trace_tree(trace(alphabeta, game))
        whole, traced = ({d["state"]: d["name"] for d in g.nodes.values()} for g in graphs)
        assert traced == whole


def test_the_best_line_is_the_one_that_minimax_plays():
    for game in TREES:
        states = [game.initial]
        while not game.is_terminal(states[-1]):
            states.append(game.result(states[-1], minimax(game, states[-1]).move))
        for graph in (game_tree(game, values=True), trace_tree(trace(minimax, game))):
            assert [graph.nodes[node]["state"] for node in best_line(graph)] == states


def test_the_first_cut_reads_as_a_beginner_needs():
    steps = Story(trace(alphabeta_value, TreeGame([[3, 5], [2, 9]]))).steps
    assert [step.text for step in steps[7:]] == [
        "A receives 3, the best for MAX so far; α becomes 3.",
        "Go down to C, where MIN moves, with α = 3, β = +∞.",
        "Read a leaf: the game is over, with utility 2.",
        "C receives 2, the best for MIN so far; β becomes 2.",
        "Cut: at C, MIN can get 2 or less, but MAX is already sure of α = 3 elsewhere "
        "and gains nothing by coming here. So C skips its remaining move.",
        "C returns 2, only a bound: its true value is at most that.",
        "A receives 2. It is not exact, but it shows that this move is no better for MAX.",
        "A returns 3, the highest value among its moves.",
        "Done: the result is 3, with 6 nodes entered, 3 of them leaves. "
        "The thick line is best play.",
    ]


def test_a_wrong_step_gets_no_reason_and_a_wrong_result_no_best_line():
    game = TreeGame([[3, 5], [8, 9]])
    told = [step.text for step in Story(trace(suspect_search, game)).steps]
    assert "A stops here, without trying its remaining move." in told
    story = Story(trace(learners.negamax_without_the_minus, game))
    assert "B returns 5." in [step.text for step in story.steps]
    assert best_line(story.graph) == []


def test_a_window_given_at_the_root_is_not_passed_off_as_secured():
    steps = Story(trace(partial(alphabeta_value, alpha=4), TreeGame([[3, 5], [8, 9]]))).steps
    (cut,) = [step.text for step in steps if step.kind == "cut"]
    assert "that the search began with" in cut and "sure" not in cut


def test_negamax_is_recognised_and_a_negated_leaf_is_not_taken_for_it():
    def negates_leaves(game, state):
        if game.is_terminal(state):
            return -game.utility(state)
        return max(negates_leaves(game, child) for child in styles.successors(game, state))

    assert "negamax" in Story(trace(unlogged(styles.negamax), TreeGame([[3, 5], [2, 9]]))).notes[0]
    assert Story(trace(negates_leaves, TreeGame([1, 2, 3]))).notes == []


def test_negamax_gets_true_bounds_and_a_reason_for_every_cut():
    cuts = bounds = 0
    for game in TREES:
        story = Story(trace(unlogged(styles.negamax), game))
        if not story.reading.negates:  # its values are all 0, or MIN never moves
            continue
        truth = true_values(story)
        for step in story.steps:
            side = story.graph.nodes[step.node]["side"]
            own = truth[step.node] if side == MAX else -truth[step.node]
            label = step.changes.get(step.node, {}).get("label", "")
            if label and step.kind != "leaf":
                assert holds(label, own), (game, step.text)
                bounds += step.kind == "leave" and label[0] in "≤≥"
            if step.kind == "cut":
                found = re.search(rf"can get {NUMBER}(?:.* to β = {NUMBER})?", step.text)
                assert own >= number(found[1]) >= number(found[2] or "∞"), (game, step.text)
                cuts += 1
    assert cuts > 10 and bounds > 10


def test_a_negamax_cut_says_whose_side_each_number_is_from():
    steps = Story(trace(unlogged(styles.negamax), TreeGame([[3, 5], [2, 9], 4]))).steps
    assert [step.text for step in steps[8:15]] == [
        "Go down to C, where MIN moves, with α = −∞, β = −3.",
        "Read a leaf: the game is over, with utility 2.",
        "C receives 2. From MIN's side that is −2, the best for MIN so far.",
        "Cut: at C, MIN can get −2 or more, but MAX can already hold MIN to β = −3 elsewhere "
        "and gains nothing by coming here. So C skips its remaining move.",
        "C returns −2, only a bound: its true value for MIN is at least that.",
        "A receives −2. From MAX's side that is 2. It is not exact, but it shows that this move is "
        "no better for MAX.",
        "Read a leaf: the game is over, with utility 4; the call returns −4, its value for MIN.",
    ]


def test_a_crash_ends_the_story_where_it_happened():
    def search(game, state):
        if game.is_terminal(state):
            return 1 / game.utility(state)
        return max(search(game, child) for child in styles.successors(game, state))

    story = Story(trace(search, TreeGame([[1, 2], [0, 4]])))
    last = story.steps[-1]
    assert (last.kind, story.graph.nodes[last.node]["state"].path) == ("crash", (1, 0))
    assert "ZeroDivisionError" in last.text
    assert not any("best" in step.text for step in story.steps)


def test_moves_past_the_budget_are_not_drawn_as_cut():
    story = Story(trace(minimax, TreeGame([[3, 5], [2, 9]]), budget=3))
    assert not any(cut for _, cut in story.graph.nodes(data="cut"))
    assert story.steps[-1].text == "The recording ends here."


def test_the_deepest_and_widest_trees_can_be_told():
    deep = 1
    for level in range(200):
        deep = [deep, level]
    assert Story(trace(alphabeta, TreeGame(deep))).steps[-1].kind == "end"
    wide = Story(trace(alphabeta, TreeGame([[5], list(range(99_999))])))
    assert "skips its other 99,998 moves" in "".join(step.text for step in wide.steps)
