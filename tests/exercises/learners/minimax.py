"""Answers to minimax_value."""

import random
import sys
from functools import cache, partial, reduce
from math import inf

import numpy as np

from exercises.learners.register import right, variant, wrong
from minimax_edu import MAX, MIN

works = right("minimax_value")
fails = partial(wrong, "minimax_value")


@works
def comprehension(game, state):
    if game.is_terminal(state):
        return game.utility(state)
    values = [comprehension(game, game.result(state, a)) for a in game.actions(state)]
    return max(values) if game.to_move(state) == MAX else min(values)


@works
def textbook(game, state):
    def max_value(s):
        if game.is_terminal(s):
            return game.utility(s)
        v = float("-inf")
        for a in game.actions(s):
            v = max(v, min_value(game.result(s, a)))
        return v

    def min_value(s):
        if game.is_terminal(s):
            return game.utility(s)
        v = float("inf")
        for a in game.actions(s):
            v = min(v, max_value(game.result(s, a)))
        return v

    return max_value(state) if game.to_move(state) == MAX else min_value(state)


@works
def starts_from_none_and_prints(game, state, depth=0):
    print("  " * depth, state)
    if not game.actions(state):
        return game.utility(state)
    best = None
    for move in reversed(game.actions(state)):
        v = starts_from_none_and_prints(game, game.result(state, move), depth=depth + 1)
        if best is None or (v > best if game.to_move(state) == MAX else v < best):
            best = v
    return best


@works
def negamax(game, state):
    def search(s, colour):
        if game.is_terminal(s):
            return colour * game.utility(s)
        return max(-search(game.result(s, a), -colour) for a in game.actions(s))

    colour = 1 if game.to_move(state) == MAX else -1
    return colour * search(state, colour)


@works
@cache
def memoised(game, state):
    if game.is_terminal(state):
        return game.utility(state)
    choose = {MAX: max, MIN: min}[game.to_move(state)]
    return reduce(choose, (memoised(game, game.result(state, a)) for a in game.actions(state)))


@works
def explicit_stack(game, state):
    values, stack = {}, [state]
    while stack:
        s = stack[-1]
        children = [game.result(s, a) for a in game.actions(s)]
        if waiting := [child for child in children if child not in values]:
            stack += waiting
            continue
        choose = max if game.to_move(s) == MAX else min
        values[stack.pop()] = choose(values[c] for c in children) if children else game.utility(s)
    return values[state]


@works
def with_numpy(game, state):
    if game.is_terminal(state):
        return np.float64(game.utility(state))
    values = np.array([with_numpy(game, game.result(state, a)) for a in game.actions(state)])
    return values.max() if game.to_move(state) == MAX else values.min()


@works
def sorts_the_values(game, state):
    if game.is_terminal(state):
        return game.utility(state)
    children = [game.result(state, a) for a in game.actions(state)]
    return sorted(sorts_the_values(game, c) for c in children)[-(game.to_move(state) == MAX)]


@fails("always-max")
def only_max(game, state):
    if game.is_terminal(state):
        return game.utility(state)
    return max(only_max(game, game.result(state, a)) for a in game.actions(state))


@fails("always-max")
def never_flips_the_flag(game, state, maximizing=True):
    if game.is_terminal(state):
        return game.utility(state)
    best = -inf if maximizing else inf
    for a in game.actions(state):
        v = never_flips_the_flag(game, game.result(state, a), maximizing)
        best = max(best, v) if maximizing else min(best, v)
    return best


@fails("always-max")
def pasted_max_branch(game, state):
    if game.is_terminal(state):
        return game.utility(state)
    best = -inf if game.to_move(state) == MAX else inf
    for a in game.actions(state):
        v = pasted_max_branch(game, game.result(state, a))
        if v > best:
            best = v
    return best


@fails("always-min")
def forgets_to_call_to_move(game, state):
    if game.is_terminal(state):
        return game.utility(state)
    values = [forgets_to_call_to_move(game, game.result(state, a)) for a in game.actions(state)]
    return max(values) if game.to_move == MAX else min(values)


@fails("always-min")
def lower_case_max(game, state):
    if game.is_terminal(state):
        return game.utility(state)
    if game.to_move(state) == "max":
        best = -inf
        for a in game.actions(state):
            best = max(best, lower_case_max(game, game.result(state, a)))
    else:
        best = inf
        for a in game.actions(state):
            best = min(best, lower_case_max(game, game.result(state, a)))
    return best


@fails("swapped-players")
def min_for_max(game, state):
    if game.is_terminal(state):
        return game.utility(state)
    choose = min if game.to_move(state) == MAX else max
    return choose(min_for_max(game, game.result(state, a)) for a in game.actions(state))


@fails("swapped-players")
def asks_the_child_whose_turn(game, state):
    if game.is_terminal(state):
        return game.utility(state)
    best = None
    for a in game.actions(state):
        child = game.result(state, a)
        v = asks_the_child_whose_turn(game, child)
        if best is None or (v > best if game.to_move(child) == MAX else v < best):
            best = v
    return best


@fails("assumes-max-first")
def tutorial_flag(game, state, is_max=True):
    if game.is_terminal(state):
        return game.utility(state)
    scores = [tutorial_flag(game, game.result(state, a), not is_max) for a in game.actions(state)]
    return max(scores) if is_max else min(scores)


@fails("assumes-max-first")
def negamax_from_max(game, state):
    def search(s, colour):
        if game.is_terminal(s):
            return colour * game.utility(s)
        return max(-search(game.result(s, a), -colour) for a in game.actions(s))

    return search(state, 1)


def starting_from(low, high):
    def value(game, state):
        if game.is_terminal(state):
            return game.utility(state)
        if game.to_move(state) == MAX:
            best = low
            for a in game.actions(state):
                best = max(best, value(game, game.result(state, a)))
            return best
        best = high
        for a in game.actions(state):
            best = min(best, value(game, game.result(state, a)))
        return best

    return value


BAD_STARTS = [(0, 0), (-1, 1), (-1000, 1000), (-sys.maxsize, sys.maxsize), (0, inf), (-inf, 99)]
for low, high in BAD_STARTS:
    fails("bad-initial-best")(variant(f"from_{low}_{high}", starting_from(low, high)))


@fails("bad-initial-best")
def list_seeded_with_zero(game, state):
    if game.is_terminal(state):
        return game.utility(state)
    values = [0]
    for a in game.actions(state):
        values.append(list_seeded_with_zero(game, game.result(state, a)))
    return max(values) if game.to_move(state) == MAX else min(values)


@fails("bad-initial-best")
def negamax_from_minus_100(game, state):
    def search(s, colour):
        if game.is_terminal(s):
            return colour * game.utility(s)
        return max(-100, *(-search(game.result(s, a), -colour) for a in game.actions(s)))

    colour = 1 if game.to_move(state) == MAX else -1
    return colour * search(state, colour)


fails("wrong-infinity")(variant("infinities_exchanged", starting_from(inf, -inf)))
fails("wrong-infinity")(variant("both_from_minus_infinity", starting_from(-inf, -inf)))


@fails("returns-in-loop")
def return_indented(game, state):
    if game.is_terminal(state):
        return game.utility(state)
    best = -inf if game.to_move(state) == MAX else inf
    for a in game.actions(state):
        v = return_indented(game, game.result(state, a))
        best = max(best, v) if game.to_move(state) == MAX else min(best, v)
        return best


@fails("returns-in-loop")
def return_indented_for_min(game, state):
    if game.is_terminal(state):
        return game.utility(state)
    below = partial(return_indented_for_min, game)
    if game.to_move(state) == MAX:
        return max(below(game.result(state, a)) for a in game.actions(state))
    values = []
    for a in game.actions(state):
        values.append(below(game.result(state, a)))
        return min(values)


@fails("returns-move")
def max_with_a_key(game, state):
    if game.is_terminal(state):
        return game.utility(state)
    choose = max if game.to_move(state) == MAX else min
    return choose(game.actions(state), key=lambda a: max_with_a_key(game, game.result(state, a)))


@fails("returns-move")
def move_from_a_helper(game, state):
    choose = max if game.to_move(state) == MAX else min
    scores = {a: comprehension(game, game.result(state, a)) for a in game.actions(state)}
    return choose(scores, key=scores.get) if scores else None


@fails("returns-move")
def value_then_move(game, state):
    if game.is_terminal(state):
        return game.utility(state), None
    pairs = [(value_then_move(game, game.result(state, a))[0], a) for a in game.actions(state)]
    return max(pairs) if game.to_move(state) == MAX else min(pairs)


@fails("returns-move")
def move_then_value(game, state):
    if game.is_terminal(state):
        return [None, game.utility(state)]
    sign = 1 if game.to_move(state) == MAX else -1
    best = [None, -sign * inf]
    for a in game.actions(state):
        _, v = move_then_value(game, game.result(state, a))
        if sign * v > sign * best[1]:
            best = [a, v]
    return best


@fails("returns-move")
def pair_except_at_leaves(game, state):
    if game.is_terminal(state):
        return game.utility(state)
    sign = 1 if game.to_move(state) == MAX else -1
    best, move = -sign * inf, None
    for a in game.actions(state):
        v = pair_except_at_leaves(game, game.result(state, a))
        if sign * v > sign * best:
            best, move = v, a
    return best, move


@fails("returns-none")
def no_return_for_min(game, state):
    if game.is_terminal(state):
        return game.utility(state)
    values = [no_return_for_min(game, game.result(state, a)) for a in game.actions(state)]
    if game.to_move(state) == MAX:
        return max(values)
    min(values)


@fails("returns-none")
def prints_the_value(game, state):
    print(comprehension(game, state))


@fails("returns-none")
def no_return_at_leaves(game, state):
    if game.is_terminal(state):
        game.utility(state)
    else:
        maximizing = game.to_move(state) == MAX
        best = -inf if maximizing else inf
        for a in game.actions(state):
            v = no_return_at_leaves(game, game.result(state, a))
            best = max(best, v) if maximizing else min(best, v)
        return best


@fails("crashed")
def misspelt(game, state):
    return game.utilty(state)


@fails("crashed")
def passes_the_move_as_the_state(game, state):
    if game.is_terminal(state):
        return game.utility(state)
    return max(passes_the_move_as_the_state(game, a) for a in game.actions(state))


@fails("endless")
def same_state_again(game, state):
    if game.is_terminal(state):
        return game.utility(state)
    return max(same_state_again(game, state) for _ in game.actions(state))


@fails(None)
def averages(game, state):
    if game.is_terminal(state):
        return game.utility(state)
    values = [averages(game, game.result(state, a)) for a in game.actions(state)]
    return sum(values) / len(values)


@fails("last-value")
def keeps_the_last(game, state):
    if game.is_terminal(state):
        return game.utility(state)
    for a in game.actions(state):
        best = keeps_the_last(game, game.result(state, a))
    return best


@fails(None)
def negated(game, state):
    return -comprehension(game, state)


@fails(None)
def skips_the_first_move_and_only_maximises(game, state):
    if game.is_terminal(state):
        return game.utility(state)
    moves = game.actions(state)[1:] or game.actions(state)
    return max(skips_the_first_move_and_only_maximises(game, game.result(state, a)) for a in moves)


@fails(None)
def only_the_sign(game, state):
    return int(np.sign(comprehension(game, state)))


@fails(None)
def counts_the_moves(game, state):
    return max(len(game.actions(state)) - 1, 0)


@fails(None)
def noise(game, state):
    return random.Random(repr(state)).randint(0, 1)
