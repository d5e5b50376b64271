"""Practice problems, and the marking of a sheet worked by hand."""

import itertools
from dataclasses import replace
from functools import cache
from math import inf
from random import Random

import pytest

from exercises import oracle
from minimax_edu import MAX
from minimax_edu.exercises.practice.problems import DIFFICULTIES, Problem
from minimax_edu.exercises.practice.worksheet import Worksheet

SHAPES = [(2, 2), (2, 3), (2, 4), (4, 2), (3, 3)]
problem_of = cache(Problem)
PROBLEMS = [
    ("alphabeta", *shape, difficulty, 2)
    for shape in [(2, 3), (2, 4), (3, 3)]
    for difficulty in ("easy", "hard")
] + [("minimax", 2, 3, "hard", 2), ("minimax", 3, 2, "easy", 1)]


def tree_of(problem):
    return problem.run.game.tree, problem.run.game.root == MAX


def cuts_in(problem):
    """The first move that is skipped at each cut."""
    tree, maximizing = tree_of(problem)
    entered = {path for path in oracle.paths(tree) if oracle.is_entered(tree, maximizing, path)}
    skipped = set(oracle.paths(tree)) - entered
    return [path for path in skipped if (*path[:-1], path[-1] - 1) in entered]


def is_deep(problem, path):
    """Whether the cut is lost when only the two nodes just above it are looked at."""
    tree, maximizing = tree_of(problem)
    maximizing ^= len(path) % 2 == 1
    return oracle.is_entered(oracle.node_at(tree, path[:-2]), maximizing, path[-2:])


def by_hand(problem, fail_hard=False):
    sheet = Worksheet(problem)

    def search(node, maximizing, path, alpha, beta):
        if not isinstance(node, list):
            return node
        if path and problem.mode == "alphabeta":
            sheet.typed |= {(path, "alpha"): str(alpha), (path, "beta"): str(beta)}
        low, high, seen = alpha, beta, []
        for move, child in enumerate(node):
            if low >= high and problem.mode == "alphabeta":
                sheet.cut.add((*path, move))
                continue
            seen.append(search(child, not maximizing, (*path, move), low, high))
            low, high = (max(low, *seen), high) if maximizing else (low, min(high, *seen))
        value = max(seen) if maximizing else min(seen)
        if fail_hard and problem.mode == "alphabeta":
            value = min(max(value, alpha), beta)
        sheet.typed[path, "value"] = str(value)
        return value

    search(*tree_of(problem), (), -inf, inf)
    return sheet


def first_slip(sheet):
    return next(iter(sheet.slips()), None)


def wrong_in(sheet):
    return {slip[:2] for slip in sheet.slips() if not slip.blank}


def slip_with(sheet, key, text):
    right, sheet.typed[key] = sheet.typed[key], text
    slip = first_slip(sheet)
    sheet.typed[key] = right
    return slip


@pytest.mark.parametrize(("branching", "depth"), SHAPES)
def test_leaves_differ_and_harder_problems_cut_more(branching, depth):
    problems = [problem_of("alphabeta", branching, depth, d, 2) for d in DIFFICULTIES]
    for problem in problems:
        assert len(set(oracle.leaves(tree_of(problem)[0]))) == branching**depth
    easy, medium, hard = (len(cuts_in(problem)) for problem in problems)
    assert 1 <= easy <= medium <= hard and (easy < hard or branching**depth == 4)
    deep = [any(is_deep(problem, cut) for cut in cuts_in(problem)) for problem in problems]
    assert deep[2] == (depth >= 4) and not deep[0]


def test_the_settings_fix_the_problem():
    problem = Problem(seed=7)
    assert tree_of(problem) == tree_of(Problem(seed=7)) != tree_of(replace(problem, seed=8))


@pytest.mark.parametrize(
    "settings",
    [{"mode": "mcts"}, {"depth": 1}, {"depth": 6}, {"branching": 2.0}, {"difficulty": "cruel"}]
    + [{"seed": -1}, {"seed": "one"}],
)
def test_bad_settings_are_errors(settings):
    with pytest.raises(ValueError, match="must be|is whole"):
        Problem(**settings)


@pytest.mark.parametrize("settings", PROBLEMS, ids=str)
class TestMarking:
    def test_fail_soft_and_fail_hard_both_pass(self, settings):
        assert by_hand(problem_of(*settings)).slips() == []
        assert by_hand(problem_of(*settings), fail_hard=True).slips() == []

    def test_only_a_fail_hard_number_gets_a_remark(self, settings):
        soft, hard = (by_hand(problem_of(*settings), style) for style in (False, True))
        assert not soft.remark() and bool(hard.remark()) == (hard.typed != soft.typed)

    def test_a_value_passes_only_between_those_two(self, settings):
        soft, hard = (by_hand(problem_of(*settings), style) for style in (False, True))
        for key in (key for key in soft.typed if key[1] == "value"):
            low, high = sorted(float(sheet.typed[key]) for sheet in (soft, hard))
            assert slip_with(soft, key, str((low + high) / 2)) is None
            for outside in (low - 1, high + 1):
                slip = slip_with(soft, key, str(outside))
                assert slip[:2] == key and not slip.blank

    def test_a_sign_must_be_true(self, settings):
        sheet, (tree, maximizing) = by_hand(problem_of(*settings)), tree_of(problem_of(*settings))
        for path in (path for path, box in list(sheet.typed) if box == "value"):
            text = sheet.typed[path, "value"]
            true = oracle.value(oracle.node_at(tree, path), maximizing ^ len(path) % 2)
            if not slip_with(sheet, (path, "value"), "=" + text):
                assert true == int(text)
            passes = {s for s in ("<=", "≥") if not slip_with(sheet, (path, "value"), s + text)}
            assert passes and ("<=" not in passes or true <= int(text))
            assert "≥" not in passes or true >= int(text)

    def test_each_blank_or_wrong_entry_is_found_where_it_is(self, settings):
        sheet = by_hand(problem_of(*settings))
        for key, text in itertools.product(list(sheet.typed), ("", "999", "many")):
            slip = slip_with(sheet, key, text)
            assert slip[:2] == key and slip.blank == (text == "")
            assert sheet.names[key[0]] in slip.explanation

    def test_each_wrong_or_missed_cut_is_found_with_a_true_reason(self, settings):
        sheet, (tree, maximizing) = by_hand(problem_of(*settings)), tree_of(problem_of(*settings))
        right = set(sheet.cut)
        for path in list(oracle.paths(tree))[1:]:
            sheet.cut = right ^ {path}
            slip = first_slip(sheet)
            if any(path[:end] in right for end in range(len(path))):
                assert slip is None
                continue
            assert slip[:2] == (path, "cut")
            said = slip.explanation.replace("−", "-").replace("+∞", "inf").replace("∞", "inf")
            alpha, beta = oracle.window_at(tree, maximizing, path)
            if path in right:
                assert f"sure of {beta if maximizing == len(path) % 2 else alpha} else" in said
            elif path[-1] and settings[0] == "alphabeta":
                assert f"α = {alpha} and β = {beta}" in said

    def test_every_filled_box_is_marked_whatever_else_is_filled(self, settings):
        solved, random = by_hand(problem_of(*settings)), Random(0)
        for _ in range(20):
            filled = random.sample(list(solved.typed), random.randint(1, len(solved.typed)))
            spoiled = set(random.sample(filled, random.randint(0, min(3, len(filled)))))
            typed = {key: "999" if key in spoiled else solved.typed[key] for key in filled}
            sheet = Worksheet(solved.problem, typed, solved.cut)
            assert wrong_in(sheet) == spoiled
            assert sheet.summary().startswith(("Right so far", "Correct")) == (not spoiled)

    def test_a_wrong_cut_is_found_on_an_empty_sheet(self, settings):
        problem = problem_of(*settings)
        tree, maximizing = tree_of(problem)
        for path in list(oracle.paths(tree))[1:]:
            if problem.mode == "minimax" or oracle.is_entered(tree, maximizing, path):
                assert wrong_in(Worksheet(problem, cut={path})) == {(path, "cut")}

    def test_cutting_everything_fails_at_once(self, settings):
        sheet = by_hand(problem_of(*settings))
        sheet.cut = set(oracle.paths(tree_of(sheet.problem)[0])) - {()}
        assert first_slip(sheet)[:2] == ((0,), "cut")


def test_the_wrong_players_choice_is_recognised():
    sheet = by_hand(Problem("minimax", 2, 2, "easy"))
    slip = slip_with(sheet, ((0,), "value"), str(max(tree_of(sheet.problem)[0][0])))
    assert "what MAX would pick" in slip.explanation and "takes the lowest" in slip.explanation


def test_a_cut_that_is_not_made_is_wrong_only_once_it_is_passed():
    problem = problem_of("alphabeta", 2, 3, "hard", 2)
    solved = by_hand(problem)
    assert solved.cut and not wrong_in(Worksheet(problem))
    for cut in solved.cut:
        above = (cut[:-1], "value")
        assert wrong_in(Worksheet(problem, {above: solved.typed[above]})) == {(cut, "cut")}


def test_a_box_that_the_search_never_reaches_is_wrong_unless_a_cut_hides_it():
    problem = problem_of("alphabeta", 2, 3, "hard", 2)
    sheet = by_hand(problem)
    (node,) = [path for path in sheet.cut if len(path) == 2]
    sheet.typed[node, "value"] = "1"
    assert sheet.slips() == []
    sheet.cut.remove(node)
    assert wrong_in(sheet) == {(node, "cut"), (node, "value")}
    sheet.cut |= {(*node, 0), (*node, 1)}
    assert wrong_in(sheet) == {(node, "value")}
    del sheet.typed[node, "value"]
    assert sheet.summary().startswith("Correct")
    assert sheet.summary().endswith(f"the search never enters {sheet.names[node]}.")


def test_a_wrong_value_does_not_give_away_the_empty_boxes_below():
    sheet = Worksheet(Problem("minimax", 2, 2, "easy"), {((), "value"): "99"})
    assert sheet.summary().endswith("takes the highest of what it got. Work out B first.")
