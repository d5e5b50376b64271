"""A failure whose cause is in another function, or in a variable that outlives a call."""

import linecache

import pytest

from minimax_edu import check
from minimax_edu.exercises.judges import functions


def notebook(source):
    file = f"<cell {hash(source)}>"
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    exec(compile(source, file, "exec"), names := {})
    return names


FEWEST = "def fewest_leaves(b, d):\n    return b ** (d // 2) + b ** (d - d // 2) - 1\n"
FEWEST_BY_A_LOOP = """
def fewest_leaves(b, d):
    turns = [1, 1]
    for ply in range(d):
        turns[ply % 2] *= b
    return sum(turns) - 1
"""
DEEPEST = """
def deepest_search(b, budget):
    d = 0
    while fewest_leaves(b, d + 1) <= budget:
        d += 1
    return d
"""
MINIMAX = """
def minimax_value(game, state):
    if game.is_terminal(state):
        return game.utility(state)
    found = [minimax_value(game, game.result(state, move)) for move in game.actions(state)]
    return max(found) if game.to_move(state) == "MAX" else min(found)
"""
BEST_MOVE = """
def worth(game, state, move):
    return minimax_value(game, game.result(state, move))

def best_move(game, state):
    choose = max if game.to_move(state) == "MAX" else min
    return choose(game.actions(state), key=lambda move: worth(game, state, move))
"""
COUNTER = """
n = 0
def count_leaves(game, state):
    global n
    n += game.is_terminal(state)
    for move in game.actions(state):
        count_leaves(game, game.result(state, move))
    return n
"""
COLLECTOR = """
def collect(game, state):
    if game.is_terminal(state):
        leaves.append(state)
    for move in game.actions(state):
        collect(game, game.result(state, move))

leaves = []
def count_leaves(game, state):
    collect(game, state)
    return len(leaves)
"""
DEFAULT = """
def empty_cells(board, found=[], empty="."):
    found += [cell for cell in range(9) if board[cell] == empty]
    return found
"""


@pytest.mark.parametrize(
    ("exercise", "helper", "source"),
    [
        ("deepest_search", "fewest_leaves", FEWEST.replace(" - 1", "") + DEEPEST),
        ("deepest_search", "fewest_leaves", FEWEST.replace("d // 2)", "d // 0)") + DEEPEST),
        ("best_move", "minimax_value", MINIMAX.replace("min(found)", "max(found)") + BEST_MOVE),
    ],
)
def test_a_right_answer_is_not_blamed_for_an_earlier_one(exercise, helper, source):
    names = notebook(source)
    before = dict(names)
    report = check(exercise, names[exercise])
    assert not report.passed and report.mistake == "earlier-exercise"
    assert f"go back to `{helper}`" in str(report) and names == before


def test_a_right_helper_is_not_blamed():
    names = notebook(FEWEST + DEEPEST.replace("<=", "<"))
    assert check("deepest_search", names["deepest_search"]).mistake == "off-by-one"


def test_a_wrong_helper_is_not_blamed_for_the_answers_own_fault():
    names = notebook(FEWEST.replace(" - 1", "") + DEEPEST.replace("return d", "print(d)"))
    assert check("deepest_search", names["deepest_search"]).mistake == "returns-none"


@pytest.mark.parametrize(
    ("exercise", "variable", "source"),
    [
        ("count_leaves", "n", COUNTER),
        ("count_leaves", "leaves", COLLECTOR),
        ("empty_cells", "found", DEFAULT),
    ],
)
def test_a_variable_that_outlives_a_call_is_named(exercise, variable, source):
    report = check(exercise, notebook(source)[exercise])
    assert report.mistake == "left-over" and f"`{variable}` is made only once" in str(report)


def test_a_harmless_counter_is_not_blamed():
    names = notebook(COUNTER.replace("return n", "return 7"))
    assert check("count_leaves", names["count_leaves"]).mistake is None


@pytest.mark.parametrize("helper", [FEWEST, FEWEST_BY_A_LOOP])
def test_an_endless_loop_is_shown_and_not_the_function_that_it_calls(helper, monkeypatch):
    monkeypatch.setattr(functions, "SECONDS_A_CASE", 0.25)
    names = notebook(helper + DEEPEST.replace("d += 1", "d + 1"))
    text = str(check("deepest_search", names["deepest_search"]))
    assert "in deepest_search" in text and "in fewest_leaves" not in text and "sleep" not in text


def test_a_crash_in_a_helper_also_shows_the_line_that_called_it():
    source = MINIMAX + "def best_move(game, state):\n    return minimax_value(game, [state])\n"
    text = str(check("best_move", notebook(source)["best_move"]))
    assert "called from line 8, in best_move:\n    return minimax_value(game, [state])" in text


def test_a_variable_of_an_earlier_cell_is_pointed_out():
    source = "bag = [2, 9]\ndef two_level_search(bags):\n    return max(min(bag) for b in bags)\n"
    text = str(check("two_level_search", notebook(source)["two_level_search"]))
    assert "`bag` in your function is a variable from outside" in text


def test_constants_modules_and_attributes_are_not_stray_variables():
    source = "import math\nfrom math import inf\nLOW = 0\ncount = 1\n"
    source += "def two_level_search(bags):\n    return bags.count(inf) + LOW + math.pi\n"
    assert "outside" not in str(check("two_level_search", notebook(source)["two_level_search"]))
