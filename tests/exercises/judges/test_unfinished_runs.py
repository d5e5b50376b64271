"""A run that crashes, or repeats itself, is shown with the calls that it really made."""

import pytest

from minimax_edu import MAX, TreeGame, check, minimax_value, trace
from minimax_edu.widgets.viewer import Viewer


def passes_its_own_state(game, state):
    if game.is_terminal(state):
        return 1
    total = 0
    for move in game.actions(state):
        game.result(state, move)
        total += passes_its_own_state(game, state)
    return total


def never_recurses(game, state):
    return max(game.utility(game.result(state, move)) for move in game.actions(state))


def two_levels_at_once(game, state):
    bags = [game.result(state, move) for move in game.actions(state)]
    return max(min(game.utility(game.result(bag, m)) for m in game.actions(bag)) for bag in bags)


def scores_the_root_for_each_move(game, state):
    return max(game.actions(state), key=lambda move: minimax_value(game, state))


def both_start_low(game, state):
    best, choice = float("-inf"), None
    for move in game.actions(state):
        value = minimax_value(game, game.result(state, move))
        if value > best if game.to_move(state) == MAX else value < best:
            best, choice = value, move
    return choice


def test_endless_recursion_reads_no_leaf_and_shows_the_real_tree():
    shown = Viewer(trace(passes_its_own_state, TreeGame([3, 4]))).shown
    assert [node["label"] for node in shown["scene"]["nodes"]] == ["", "3", "4"]
    assert [step["kind"] for step in shown["steps"]] == ["enter", "stop"]
    assert "The call at A makes another call at A" in shown["steps"][-1]["text"]


@pytest.mark.parametrize("exercise", ["count_leaves", "minimax_value"])
def test_a_call_on_the_same_state_is_named(exercise):
    assert "called itself with the same state" in str(check(exercise, passes_its_own_state))


def test_a_node_that_got_no_call_is_not_on_the_call_stack():
    shown = Viewer(trace(never_recurses, TreeGame([[3, 4]]))).shown
    assert shown["pathName"] == "Call stack" and 1 in shown["offThePath"]
    assert shown["steps"][1]["text"].startswith("With no new call, look at B")
    assert shown["steps"][-1]["code"]["line"] == never_recurses.__code__.co_firstlineno + 1


def test_a_search_with_no_call_for_each_node_has_a_path():
    shown = Viewer(trace(two_levels_at_once, TreeGame([[3, 5], [2, 9]]))).shown
    assert (shown["pathName"], shown["offThePath"]) == ("Path", [])


def test_repeated_moves_are_pointed_out():
    assert "more than once" in repr(trace(scores_the_root_for_each_move, TreeGame([3, 4])))
    assert "more than once" not in repr(trace(minimax_value, TreeGame([3, 3])))


def test_a_choice_that_starts_at_the_wrong_infinity_is_named():
    assert check("best_move", both_start_low).mistake == "wrong-infinity"
