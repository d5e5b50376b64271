"""Questions that are answered by hand."""

import itertools
from fractions import Fraction
from math import inf
from random import Random

import numpy as np
import pytest

from exercises import oracle
from minimax_edu import MAX, MIN, TreeGame, check
from minimax_edu.exercises import CutQuestion, Question, ValueQuestion, suspect_search

THREE_LEVELS = [[[4, 7], [9, 2]], [[1, 6], [8, 3]]]
WRONG_ANSWERS = {
    "first_moves": [(8, "off-by-one"), (3, "counts-kinds")],
    "openings": [
        (9 * 9, "reuses-a-cell"),
        (9 + 8, "adds-choices"),
        (9 * 8 / 2, "ignores-order"),
        (8, "one-branch"),
    ],
    "board_utility": [("+1", "winners-side"), (0, "missing-line")],
    "winning_move": [
        ((0, 1), "hopes-for-a-slip"),
        ([1, 2], "ignores-reply"),
        ("2, 1", "off-by-one"),
    ],
    "which_games": [
        ("chess, go", "incomplete"),
        (["chess", "Poker"], "hidden-moves"),
        (["rock-paper-scissors"], "hidden-moves"),
        ({"battleships"}, "hidden-moves"),
        (["go", "backgammon"], "overlooks-chance"),
    ],
    "two_level_value": [(9, "always-max"), (2, "always-min"), (5, "swapped-players")],
    "min_first_value": [(3, "swapped-players"), (4.75, "not-a-leaf")],
    "three_level_value": [(8, "not-best-play")],
    "change_one_leaf": [([3, 5, 8, 9], "not-a-leaf"), ([[3, 5], [2, 7]], "not-best-play")],
    "skipped_leaves": [([9, 7], "missed-cut"), ([9, 7, 4, 1], "cuts-too-much"), (2, "not-a-leaf")],
    "window_at_f": [
        ((-inf, inf), "no-deep-cutoff"),
        ((7, 7), "shared-window"),
        ("9, inf", "shared-window"),
        ((-inf, 7), "swapped-window"),
        ((inf, 7), "swapped-window"),
    ],
    "bound_meaning": [("Exactly 4", "bound-as-value"), ("at least 4.", "bound-reversed")],
    "expose_the_bug": [("3 5 2 9", "bug-not-exposed"), ([3, 5, 8, 9], "bug-not-exposed")],
    "uniform_leaves": [
        (3 * 4, "adds-choices"),
        (4**3, "swaps-b-and-d"),
        (sum(3**ply for ply in range(5)), "counts-nodes"),
        (3**3, "off-by-one"),
        (3**5, "off-by-one"),
    ],
    "move_order": [([1, 3, 5, 7, 0, 2, 6, 8, 4], "weak-moves-first")],
    "calls_at_once": [
        (6, "off-by-one"),
        (10 * 6, "counts-moves"),
        (10**6, "time-for-memory"),
        (sum(10**ply for ply in range(7)), "time-for-memory"),
    ],
    "still_guaranteed": [("A win", "estimate-as-value"), ("at least a draw", "estimate-as-value")],
    "move_orders": [(4 * 3 * 2, "ignores-turns"), (2, "one-branch")],
    "fair_test": [
        ("training positions", "tests-on-training"),
        ("mirror images", "tests-on-training"),
    ],
    "chance_value": [
        (min(8, 4), "dice-as-opponent"),
        (max(8, 4), "always-max"),
        ((8 + 4) / 2, "ignores-probabilities"),
        ((0.25 * 8 + 0.75 * 4) / 2, "averages-twice"),
        (0.75 * 8 + 0.25 * 4, "swapped-probabilities"),
    ],
    "tipping_prize": [
        (5, "ignores-probabilities"),
        (2 * 5 - 2, "ignores-probabilities"),
        (5 * 4, "one-branch"),
    ],
    "playout_estimate": [
        (5 / 10, "ignores-losses"),
        (5 - 2, "total-for-mean"),
        ((5 + 3 / 2) / 10, "wrong-scale"),
    ],
    "bank_share": [(0.5, "exploitable"), (1, "exploitable"), (75, None)],
    "why_bluff": [("the opponent is weak", "hopes-for-a-slip")],
    "last_word": [(8, "swapped-players"), (5, "not-best-play"), (0, "always-min")],
}


def random_tree(random, depth, leaves):
    if depth == 0:
        return next(leaves)
    return [random_tree(random, depth - 1, leaves) for _ in range(random.randint(2, 3))]


def random_games():
    for seed in range(20):
        random = Random(seed)
        tree = random_tree(random, 2 + seed % 3, iter(random.sample(range(-99, 99), 81)))
        yield tree, MIN if seed % 2 else MAX


@pytest.mark.parametrize("name", WRONG_ANSWERS)
def test_a_likely_wrong_answer_is_named(name):
    reports = [check(name, answer) for answer, _ in WRONG_ANSWERS[name]]
    assert not any(reports)
    assert [r.mistake for r in reports] == [mistake for _, mistake in WRONG_ANSWERS[name]]


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ("no pruning", "never wrong"),
        ("swapped-window", "α = +∞"),
        ("beta never changes", "Watch β"),
    ],
)
def test_a_wrong_name_for_the_bug_is_answered(answer, words):
    report = check("name_the_bug", answer)
    assert not report.passed and words in str(report)


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        *(("two_level_value", three) for three in (3, 3.0, " 3 ", np.int64(3))),
        ("board_utility", "−1"),
        ("three_level_value", oracle.value(THREE_LEVELS, True)),
        ("window_at_f", oracle.window_at(THREE_LEVELS, True, (1, 0))),
        ("window_at_f", "(7, ∞)"),
        ("which_games", "Go, Chess, connect-four"),
        ("skipped_leaves", np.array([1, 7, 9])),
        ("skipped_leaves", "9 7 1"),
        ("change_one_leaf", ((3, 5), (7, 9))),
        ("name_the_bug", "Shared-window."),
        ("expose_the_bug", "1 2 3 4"),
        ("expose_the_bug", TreeGame([[1, 2], [3, 4]])),
        ("move_order", (4, 8, 6, 2, 0, 7, 5, 3, 1)),
        ("playout_estimate", 0.5 - 0.2),
        ("playout_estimate", 0.1 + 0.2),
        ("bank_share", 6 / (6 + 2)),
        ("still_guaranteed", "Only the estimate."),
    ],
)
def test_a_right_answer_passes_however_it_is_typed(name, answer):
    assert check(name, answer).passed


def test_nine_is_told_why_min_never_allows_it():
    report = check("two_level_value", 9)
    assert "at C it is MIN's turn, and MIN has a move worth 2" in str(report)
    assert "MIN never allows 9" in str(report) and report.line == (1, 1)


def test_only_one_change_makes_the_tree_worth_seven():
    for at, new in itertools.product(range(4), range(12)):
        leaves = [new if index == at else old for index, old in enumerate([3, 5, 2, 9])]
        worth = oracle.value([leaves[:2], leaves[2:]], True)
        assert check("change_one_leaf", leaves).passed == (worth == 7)
    assert not check("change_one_leaf", [7, 7, 2, 9]).passed
    assert not check("change_one_leaf", [[3, 5, 7], [9]]).passed


def test_a_tree_exposes_the_bug_exactly_when_the_suspect_is_wrong():
    for a, b, c, d in itertools.permutations(range(4)):
        game = TreeGame([[a, b], [c, d]])
        is_wrong = suspect_search(game, game.initial) != oracle.value(game.tree, True)
        assert check("expose_the_bug", game.tree).passed == is_wrong


def test_the_suspect_has_the_bug_that_the_lesson_says():
    report = check("alphabeta_value", lambda game, state, alpha, beta: suspect_search(game, state))
    assert report.mistake == "shared-window"


@pytest.mark.parametrize(("tree", "root"), list(random_games()))
def test_every_other_leaf_is_refused_by_a_player_who_can_do_better(tree, root):
    question, value = ValueQuestion("value", tree, root), oracle.value(tree, root == MAX)
    for leaf in oracle.leaves(tree):
        report = question.judge(leaf)
        assert report.passed == (leaf == value)
        if not report.passed:
            assert oracle.node_at(tree, report.line) == leaf
            assert f"{MIN if leaf > value else MAX} never allows" in str(report)


@pytest.mark.parametrize(("tree", "root"), list(random_games()))
def test_one_leaf_too_many_or_too_few_is_pointed_at(tree, root):
    question = CutQuestion("cuts", tree, root)
    read = {oracle.node_at(tree, path) for path in oracle.leaves_needed(tree, root == MAX)}
    skipped = set(oracle.leaves(tree)) - read
    assert question.judge(skipped).passed
    for leaf in oracle.leaves(tree):
        report = question.judge(skipped ^ {leaf})
        assert report.mistake == ("cuts-too-much" if leaf in read else "missed-cut")
        assert oracle.node_at(tree, report.line) == leaf


@pytest.mark.parametrize(
    ("exercise", "answer", "words"),
    [
        ("min_first_value", -5, "whoever starts"),
        ("skipped_leaves", 3, "If you meant how many"),
        ("winning_move", 1, "a pair, in round brackets"),
        ("uniform_leaves", 3 ^ 4, "3**4"),
    ],
)
def test_a_misread_question_is_put_right(exercise, answer, words):
    assert words in str(check(exercise, answer))


@pytest.mark.parametrize(
    ("right", "same", "different"),
    [
        ("-inf", ["−inf", "- INF", "-∞"], ["inf", "+inf", "∞", "--inf"]),
        ("inf", ["Inf.", "∞"], ["-inf", "−inf", "inf-"]),
        ("at most -4", ["At most −4", "at most - 4"], ["at most 4"]),
        ("at least inf", ["at-least inf"], ["at least -inf", "at least - inf"]),
        ("depth - 1", ["depth-1"], ["depth 1", "depth + 1"]),
        ("alpha-beta", ["Alpha beta", "alpha–beta", "alpha - beta"], ["alpha -beta"]),
        (["-beta", "-alpha"], ["−beta, −alpha"], ["beta, alpha", "-beta, alpha"]),
        (-0.75, ["−3/4", "3/-4", "−0,75", "-75 %", "－７５％"], ["3/4", "75%", "-0,075", "-3/-4"]),
        (1, ["100%", "2/2", "1,0"], ["1,000", "1%", "1/0", "inf/inf", "1/1/1", "1/", "%"]),
        (1000, ["1000,0"], ["1,000", "1.000", "1e308/1e-300"]),
        (75, ["75"], ["75%"]),
        (inf, ["∞"], ["inf%", "1/0", "inf/2"]),
        (10**17 + 1, [f"{2 * 10**17 + 2}/2"], [f"{2 * 10**17}/2"]),
        ((0.25, 0.75), ["1/4, 3/4", ["25%", "0,75"]], ["3/4, 1/4", "0,25"]),
        ({0.3, 1}, [{0.1 + 0.2, 1}, "30% 1"], [{0.1 + 0.2}, {0.3, 0.1 + 0.2}, {0.31, 1}]),
    ],
    ids=str,
)
def test_other_ways_to_write_the_answer_pass_and_no_other_answer_does(right, same, different):
    question = Question("mine", right)
    assert [answer for answer in same + different if question.judge(answer).passed] == same


def test_the_patrol_takes_three_quarters_in_any_form_and_nothing_near_it():
    for answer in ("75%", "75 %", "3/4", "6 / 8", "0,75", "0,750", "75,0%", Fraction(3, 4)):
        assert check("bank_share", answer).passed, answer
    for answer in ("0.75%", "7,5%", "75", "4/3", "−75%", "75.4%", 0.7501, (0, 75), "3,4"):
        assert not check("bank_share", answer).passed, answer
    assert "1.4994 at the bank and 1.5002 at the shop" in str(check("bank_share", 0.7501))
    assert "a decimal has a point" in str(check("bank_share", (0, 75)))


def test_a_typed_fraction_passes_exactly_when_it_equals_the_answer():
    fractions = list(itertools.product(range(-6, 7), range(1, 7)))
    for right in {Fraction(*pair) for pair in fractions}:
        question = Question("mine", float(right))
        for top, bottom in fractions:
            assert question.judge(f"{top}/{bottom}").passed == (Fraction(top, bottom) == right)


@pytest.mark.parametrize(
    ("right", "rounded", "just_wrong"),
    [
        (1.5625, [1.562, 1.563, 1.56, "156.2%"], [1.561, 1.57, 2, -1.562]),
        (-2 / 3, [-0.667, -0.6666, "−0,67"], [0.667, -0.668]),
        (3, [], [3.01, 2.99, 2.999]),
        ([1 / 3, 2], [[0.333, 2]], [[0.333, 3]]),
        ({1 / 3, 2}, [{0.333, 2}], [{0.4, 2}]),
    ],
    ids=str,
)
def test_a_rounded_answer_fails_and_is_told_so(right, rounded, just_wrong):
    reports = [(answer, Question("mine", right).judge(answer)) for answer in rounded + just_wrong]
    assert not any(report for _, report in reports)
    assert [answer for answer, report in reports if "rounded" in str(report)] == rounded


def test_a_listed_wrong_answer_is_found_despite_a_floats_last_digits():
    assert "Too low." in str(Question("mine", 0.5, wrong={0.3: "Too low."}).judge(0.1 + 0.2))


def test_a_leaf_is_known_despite_its_last_digits_but_not_when_rounded():
    tree = [[1 / 3, 5], [0.3, 2 / 3]]
    value, cuts = ValueQuestion("value", tree), CutQuestion("cuts", tree)
    assert value.judge("1/3").passed and value.judge(1 - 2 / 3).passed
    assert cuts.judge("2/3").passed and cuts.judge([1 - 1 / 3]).passed
    assert value.judge(0.1 + 0.2).mistake == "always-min"
    for report in (value.judge(0.3333), cuts.judge([0.6667])):
        assert not report.passed and "rounded" in str(report) and "No leaf" not in str(report)


def test_one_word_for_a_pair_is_told_the_form_and_not_a_count():
    (text,) = Question("a_pair", (1, 1)).judge("C").paragraphs
    assert "Answer with a pair" in text


@pytest.mark.parametrize(
    ("answer", "says"),
    [
        ([8], ["At B, MIN's best so far is 5", "MAX is sure of nothing"]),
        ([9, 7, 4, 1], ["At D, MIN's best so far is 10", "MAX is sure only of 5"]),
    ],
)
def test_a_cut_too_many_is_answered_with_the_two_numbers_that_decide_it(answer, says):
    text = str(check("skipped_leaves", answer))
    assert all(part in text for part in says), text


def test_a_leaf_under_the_root_is_not_explained_by_a_node_above_it():
    text = str(CutQuestion("ragged_cuts", [[5, 8], [3, 9], 4]).judge([9, 4]))
    assert "the root tries every move" in text and "above" not in text
