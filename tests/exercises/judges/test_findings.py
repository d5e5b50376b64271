"""A wrong search is explained by the first rule that it breaks, on the learner's own line."""

import inspect
from copy import deepcopy
from math import inf

import numpy as np
import pytest

from minimax_edu import MAX, MIN, TreeGame, alphabeta_value, check, count, minimax_value, trace
from minimax_edu.exercises import FunctionExercise, SearchExercise
from minimax_edu.tracing import guard

FAULTY = []


def breaks(rule, exercise, says, mistake=None):
    """The line that ends with `# here` is the one to blame."""

    def register(function):
        FAULTY.append(pytest.param(function, rule, exercise, says, mistake, id=function.__name__))
        return function

    return register


def children(game, state):
    return [game.result(state, move) for move in game.actions(state)]


@breaks("back-up", "minimax_value", "their mean")
def averages(game, state):
    if game.is_terminal(state):
        return game.utility(state)
    values = [averages(game, child) for child in children(game, state)]
    return sum(values) / len(values)  # here


@breaks("back-up", "minimax_value", "must take the", "last-value")
def resets_the_best_in_the_loop(game, state):
    if game.is_terminal(state):
        return game.utility(state)
    for child in children(game, state):
        best = -inf if game.to_move(state) == MAX else inf
        choose = max if game.to_move(state) == MAX else min
        best = choose(best, resets_the_best_in_the_loop(game, child))
    return best  # here


found = []


@breaks("back-up", "minimax_value", "`found`, a list that lives on between calls", "left-over")
def keeps_one_list(game, state):
    if game.is_terminal(state):
        return game.utility(state)
    for child in children(game, state):
        found.append(keeps_one_list(game, child))
    return max(found) if game.to_move(state) == MAX else min(found)  # here


@breaks("turn", "minimax_value", "called itself with the same state", "endless")
def recurses_on_the_same_state(game, state):
    if game.is_terminal(state):
        return game.utility(state)
    values = []
    for _ in children(game, state):
        values.append(recurses_on_the_same_state(game, state))  # here
    return max(values)


@breaks("leaf", "minimax_value", "the game is over")
def loses_a_leafs_sign(game, state):
    if game.is_terminal(state):
        return abs(game.utility(state))  # here
    choose = max if game.to_move(state) == MAX else min
    return choose(loses_a_leafs_sign(game, child) for child in children(game, state))


@breaks("choice", "best_move", "one variable that all the calls share")
def shares_one_best_move(game, state):
    chosen = None

    def value(state):
        nonlocal chosen
        if game.is_terminal(state):
            return game.utility(state)
        sign, best = 1 if game.to_move(state) == MAX else -1, -inf
        for move in game.actions(state):
            if (score := sign * value(game.result(state, move))) > best:
                best, chosen = score, move
        return sign * best

    value(state)
    return chosen  # here


@breaks("back-up", "best_move", "This position was handed to `max_value`", "swapped-players")
def root_calls_its_own_side(game, state):
    def max_value(state):
        if game.is_terminal(state):
            return game.utility(state)
        return max(min_value(child) for child in children(game, state))  # here

    def min_value(state):
        if game.is_terminal(state):
            return game.utility(state)
        return min(max_value(child) for child in children(game, state))

    choose, value = (max, max_value) if game.to_move(state) == MAX else (min, min_value)
    return choose(game.actions(state), key=lambda move: value(game.result(state, move)))


@breaks("choice", "best_move", "`rating` started at 0", "bad-initial-best")
def rates_from_zero(game, state):
    sign, favourite, rating = 1 if game.to_move(state) == MAX else -1, game.actions(state)[0], 0
    for move in game.actions(state):
        score = sign * minimax_value(game, game.result(state, move))
        if score > rating:
            favourite, rating = move, score
    return favourite  # here


@breaks("choice", "best_move", ". MAX must pick", "last-move")
def keeps_the_move_outside_its_test(game, state):
    sign, best = 1 if game.to_move(state) == MAX else -1, -inf
    for move in game.actions(state):
        score = sign * minimax_value(game, game.result(state, move))
        if score > best:
            best = score
        choice = move
    return choice  # here


@breaks("window", "alphabeta_value", "β became −∞")
def takes_beta_from_alpha(game, state, alpha=-inf, beta=inf):
    if game.is_terminal(state):
        return game.utility(state)
    best = -inf if game.to_move(state) == MAX else inf
    for child in children(game, state):
        value = takes_beta_from_alpha(game, child, alpha, beta)
        if game.to_move(state) == MAX:
            best = max(best, value)
            alpha = max(alpha, best)
        else:
            best = min(best, value)
            beta = min(alpha, best)  # here
        if alpha >= beta:
            break
    return best


@breaks("all-moves", "alphabeta_value", "is still below β")
def compares_beta_with_itself(game, state, alpha=-inf, beta=inf):
    if game.is_terminal(state):
        return game.utility(state)
    best = -inf if game.to_move(state) == MAX else inf
    for child in children(game, state):
        value = compares_beta_with_itself(game, child, alpha, beta)
        if game.to_move(state) == MAX:
            best, alpha = max(best, value), max(alpha, value)
            if alpha >= beta:
                break
        else:
            best, beta = min(best, value), min(beta, value)
            if best <= beta:
                break  # here
    return best


@breaks("cut", "alphabeta_value", "went on to the next move")
def cuts_only_after_a_leaf(game, state, alpha=-inf, beta=inf):
    if game.is_terminal(state):
        return game.utility(state)
    values = []
    for child in children(game, state):
        values.append(cuts_only_after_a_leaf(game, child, alpha, beta))  # here
        if game.to_move(state) == MAX:
            alpha = max(alpha, values[-1])
        else:
            beta = min(beta, values[-1])
        if game.is_terminal(child) and alpha >= beta:
            break
    return max(values) if game.to_move(state) == MAX else min(values)


@breaks("depth", "limited_value", "one ply less")
def takes_two_plies(game, state, depth, evaluate):
    if game.is_terminal(state):
        return game.utility(state)
    if depth <= 0:
        return evaluate(state)
    values = []
    for child in children(game, state):
        values.append(takes_two_plies(game, child, depth - 2, evaluate))  # here
    return max(values) if game.to_move(state) == MAX else min(values)


@breaks("leaf", "minimax_value", "went on as if there were moves", "crashed")
def base_case_has_no_return(game, state):
    if game.is_terminal(state):
        game.utility(state)
    return max(base_case_has_no_return(game, child) for child in children(game, state))  # here


@breaks("choice", "best_move", "−3 and −4. Those are from MIN's side", "swapped-players")
def root_does_not_negate(game, state):
    def negamax(state):
        if game.is_terminal(state):
            return game.utility(state) * (1 if game.to_move(state) == MAX else -1)
        return max(-negamax(child) for child in children(game, state))

    scores = [negamax(child) for child in children(game, state)]
    return game.actions(state)[scores.index(max(scores))]  # here


@breaks("choice", "best_move", "the move in the result of B")
def keeps_the_reply(game, state):
    def search(state):
        if game.is_terminal(state):
            return game.utility(state), None
        options = []
        for move in game.actions(state):
            value, reply = search(game.result(state, move))
            options.append((value, move if reply is None else reply))
        return (max if game.to_move(state) == MAX else min)(options)  # here

    return search(state)[1]


def marked_line(function):
    lines, first = inspect.getsourcelines(function)
    return first + next(at for at, line in enumerate(lines) if line.endswith("# here\n"))


@pytest.mark.parametrize(("function", "rule", "exercise", "says", "mistake"), FAULTY)
def test_the_rule_and_the_line_are_named(function, rule, exercise, says, mistake):
    report = check(exercise, function)
    assert not report.passed and report.finding, report
    assert (report.finding.rule, report.finding.lineno) == (rule, marked_line(function)), report
    assert says in str(report.finding) and report.mistake == mistake, report


def test_a_test_is_not_blamed_for_a_line_outside_it():
    sentence = str(check("best_move", keeps_the_move_outside_its_test).finding)
    assert "`choice` last changed on line" in sentence and "because" not in sentence


def test_an_instructors_search_gets_findings():
    exercise = SearchExercise("pruning", alphabeta_value, prunes=True, window=True)
    finding = exercise.judge(takes_beta_from_alpha).finding
    assert (finding.rule, finding.function) == ("window", "takes_beta_from_alpha")


def test_an_error_is_in_plain_words_with_what_the_failing_case_printed():
    def collects_states(game, state):
        if game.is_terminal(state):
            return game.utility(state)
        print("now at", state)
        return max(children(game, state))

    report = check("minimax_value", collects_states)
    assert "Subtree" not in str(report) and f"now at {report.counterexample.tree}" in str(report)


@pytest.mark.parametrize("copied", ["game", "state"])
def test_a_search_may_copy_its_arguments(copied):
    def copies(game, state):
        game, state = (deepcopy(game), state) if copied == "game" else (game, deepcopy(state))
        if game.is_terminal(state):
            return game.utility(state)
        choose = max if game.to_move(state) == MAX else min
        return choose(copies(game, child) for child in children(game, state))

    game = TreeGame([[3, 12, 8], [2, 4, 6], [14, 5, 2]])
    assert check("minimax_value", copies).passed
    assert count(copies, game).leaves == trace(copies, game).leaves == 9


def test_taking_turns_for_granted_passes_with_a_note():
    def alternates(game, state, maximizing=None):
        maximizing = game.to_move(state) == MAX if maximizing is None else maximizing
        if game.is_terminal(state):
            return game.utility(state)
        values = [alternates(game, child, not maximizing) for child in children(game, state)]
        return max(values) if maximizing else min(values)

    report = check("minimax_value", alternates)
    assert report.passed and "take turns" in str(report)
    assert "take turns" not in str(check("minimax_value", minimax_value))


def test_a_paused_process_uses_up_no_time(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(guard.time, "monotonic", lambda: now[0])
    clock = guard.RunningTime()
    now[0] = 11.0
    assert clock() < 1


def test_a_move_is_not_told_as_a_value():
    def best_move(game, state):
        return max(game.actions(state), key=lambda m: minimax_value(game, game.result(state, m)))

    run = trace(best_move, TreeGame([[3, 5], [9, 8]]))
    assert run.value is None and "it chose move 1" in repr(run)
    assert trace(minimax_value, TreeGame([1, 2], MIN)).value == 1


def test_an_answer_cannot_spoil_the_cases():
    def zeroes(numbers):
        numbers *= 0
        return 0

    cases = [(np.array([1, 2]),)]
    assert not FunctionExercise("total", np.sum, cases).judge(zeroes).passed
    assert cases[0][0].tolist() == [1, 2]


def test_a_rounded_answer_is_shown_with_enough_digits():
    report = FunctionExercise("part", lambda n: n / 16, [25]).judge(lambda n: round(n / 16, 3))
    assert "returns 1.562, and the right answer is 1.5625. Do not round it." in str(report)
