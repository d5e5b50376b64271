"""Answers to alphabeta_value."""

import random
from functools import partial
from math import inf

from exercises.learners.minimax import BAD_STARTS
from exercises.learners.register import right, variant, wrong
from minimax_edu import MAX, minimax_value

works = right("alphabeta_value")
fails = partial(wrong, "alphabeta_value")


def two_loops(low=-inf, high=inf, order=list):
    def value(game, state, alpha, beta):
        if game.is_terminal(state):
            return game.utility(state)
        if game.to_move(state) == MAX:
            best = low
            for a in order(game.actions(state)):
                best = max(best, value(game, game.result(state, a), alpha, beta))
                alpha = max(alpha, best)
                if beta <= alpha:
                    break
            return best
        best = high
        for a in order(game.actions(state)):
            best = min(best, value(game, game.result(state, a), alpha, beta))
            beta = min(beta, best)
            if beta <= alpha:
                break
        return best

    return value


fail_soft = works(variant("fail_soft", two_loops()))
works(variant("right_to_left", two_loops(order=reversed)))
works(variant("shuffled", two_loops(order=lambda ms: random.Random(0).sample(ms, len(ms)))))


def max_value(game, state, alpha, beta):
    if game.is_terminal(state):
        return game.utility(state)
    v = -inf
    for a in game.actions(state):
        v = max(v, min_value(game, game.result(state, a), alpha, beta))
        if v >= beta:
            return v
        alpha = max(alpha, v)
    return v


def min_value(game, state, alpha, beta):
    if game.is_terminal(state):
        return game.utility(state)
    v = inf
    for a in game.actions(state):
        v = min(v, max_value(game, game.result(state, a), alpha, beta))
        if v <= alpha:
            return v
        beta = min(beta, v)
    return v


@works
def textbook(game, state, alpha=-inf, beta=inf):
    return (max_value if game.to_move(state) == MAX else min_value)(game, state, alpha, beta)


@works
def fail_hard(game, state, alpha, beta):
    if game.is_terminal(state):
        return game.utility(state)
    maximizing = game.to_move(state) == MAX
    for a in game.actions(state):
        score = fail_hard(game, game.result(state, a), beta=beta, alpha=alpha)
        if maximizing and score >= beta:
            return beta
        if not maximizing and score <= alpha:
            return alpha
        alpha, beta = (max(alpha, score), beta) if maximizing else (alpha, min(beta, score))
    return alpha if maximizing else beta


@works
def returns_its_own_bound(game, state, a, b):
    if game.is_terminal(state):
        return game.utility(state)
    children = [game.result(state, move) for move in game.actions(state)]
    while children and a < b:
        v = returns_its_own_bound(game, children.pop(0), a, b)
        a, b = (max(a, v), b) if game.to_move(state) == MAX else (a, min(b, v))
    return a if game.to_move(state) == MAX else b


@works
def negamax(game, state, alpha, beta):
    def search(s, alpha, beta, colour):
        if game.is_terminal(s):
            return colour * game.utility(s)
        best = -inf
        for a in game.actions(s):
            best = max(best, -search(game.result(s, a), -beta, -alpha, -colour))
            alpha = max(alpha, best)
            if alpha >= beta:
                break
        return best

    if game.to_move(state) == MAX:
        return search(state, alpha, beta, 1)
    return -search(state, -beta, -alpha, -1)


@works
def only_on_greater(game, state, alpha, beta):
    if game.is_terminal(state):
        return game.utility(state)
    seen = []
    for a in game.actions(state):
        seen.append(only_on_greater(game, game.result(state, a), alpha, beta))
        if game.to_move(state) == MAX:
            alpha = max(alpha, seen[-1])
        else:
            beta = min(beta, seen[-1])
        if alpha > beta:
            break
    return max(seen) if game.to_move(state) == MAX else min(seen)


@works
def fail_hard_only_on_greater(game, state, alpha, beta):
    if game.is_terminal(state):
        return game.utility(state)
    maximizing = game.to_move(state) == MAX
    for a in game.actions(state):
        v = fail_hard_only_on_greater(game, game.result(state, a), alpha, beta)
        alpha, beta = (max(alpha, v), beta) if maximizing else (alpha, min(beta, v))
        if alpha > beta:
            break
    return alpha if maximizing else beta


@works
def leaves_first(game, state, alpha, beta):
    if game.is_terminal(state):
        return game.utility(state)
    children = [game.result(state, a) for a in game.actions(state)]
    choose, seen = max if game.to_move(state) == MAX else min, []
    for child in sorted(children, key=lambda child: len(game.actions(child))):
        print("trying", child, "with", alpha, beta)
        seen.append(leaves_first(game, child, alpha, beta))
        alpha, beta = (max(alpha, *seen), beta) if choose is max else (alpha, min(beta, *seen))
        if alpha >= beta:
            break
    return choose(seen)


@works
def explicit_stack(game, state, alpha, beta):
    stack, value = [[state, alpha, beta, list(game.actions(state))]], None
    while stack:
        frame = stack[-1]
        s, maximizing = frame[0], game.to_move(frame[0]) == MAX
        if value is not None:
            frame[2 - maximizing] = max(frame[1], value) if maximizing else min(frame[2], value)
            value = None
        if frame[3] and frame[1] < frame[2]:
            child = game.result(s, frame[3].pop(0))
            stack.append([child, frame[1], frame[2], list(game.actions(child))])
        else:
            value = game.utility(s) if game.is_terminal(s) else frame[2 - maximizing]
            stack.pop()
    return value


class Searcher:
    def __init__(self, game):
        self.game, self.known = game, {}

    def value(self, state, lo, hi):
        if (state, lo, hi) not in self.known:
            self.known[state, lo, hi] = self.expand(state, lo, hi)
        return self.known[state, lo, hi]

    def expand(self, state, lo, hi):
        if self.game.is_terminal(state):
            return min(max(self.game.utility(state), lo), hi)
        maximizing = self.game.to_move(state) == MAX
        for a in self.game.actions(state):
            v = self.value(self.game.result(state, a), lo, hi)
            lo, hi = (v, hi) if maximizing else (lo, v)
            if lo == hi:
                break
        return lo if maximizing else hi


@works
def memoising_class(game, state, alpha, beta):
    return Searcher(game).value(state, alpha, beta)


for low, high in BAD_STARTS:
    fails("bad-initial-best")(variant(f"from_{low}_{high}", two_loops(low, high)))
fails("wrong-infinity")(variant("infinities_exchanged", two_loops(inf, -inf)))


@fails("bad-initial-best")
def negamax_from_zero(game, state, alpha, beta):
    def search(s, alpha, beta, colour):
        if game.is_terminal(s):
            return colour * game.utility(s)
        best = 0
        for a in game.actions(s):
            score = -search(game.result(s, a), -beta, -alpha, -colour)
            best, alpha = max(best, score), max(alpha, score)
            if alpha >= beta:
                break
        return best

    if game.to_move(state) == MAX:
        return search(state, alpha, beta, 1)
    return -search(state, -beta, -alpha, -1)


def with_a_flag(first, following):
    """The tutorials' form, in which the caller says who maximises."""

    def search(game, state, alpha, beta, maximizing):
        if game.is_terminal(state):
            return game.utility(state)
        best = -inf if maximizing else inf
        for a in game.actions(state):
            v = search(game, game.result(state, a), alpha, beta, following(maximizing))
            if maximizing:
                best, alpha = max(best, v), max(alpha, v)
            else:
                best, beta = min(best, v), min(beta, v)
            if beta <= alpha:
                break
        return best

    return lambda game, s, alpha, beta: search(game, s, alpha, beta, first(game.to_move(s)))


for mistake, first, following in [
    ("always-max", lambda side: True, lambda flag: flag),
    ("always-min", lambda side: side == "max", lambda flag: flag),
    ("swapped-players", lambda side: side != MAX, lambda flag: not flag),
    ("assumes-max-first", lambda side: True, lambda flag: not flag),
]:
    fails(mistake)(variant(f"flag_{mistake}", with_a_flag(first, following)))


@fails("always-max")
def negamax_without_the_minus(game, state, alpha, beta):
    if game.is_terminal(state):
        return game.utility(state)
    for a in game.actions(state):
        alpha = max(alpha, negamax_without_the_minus(game, game.result(state, a), alpha, beta))
        if alpha >= beta:
            return beta
    return alpha


@fails("always-min")
def min_value_calls_itself(game, state, alpha, beta):
    if game.is_terminal(state):
        return game.utility(state)
    v = inf
    for a in game.actions(state):
        v = min(v, min_value_calls_itself(game, game.result(state, a), alpha, beta))
        if v <= alpha:
            return v
        beta = min(beta, v)
    return v


@fails("swapped-players")
def textbook_wrong_way_round(game, state, alpha, beta):
    return (min_value if game.to_move(state) == MAX else max_value)(game, state, alpha, beta)


@fails("assumes-max-first")
def straight_to_max_value(game, state, alpha, beta):
    return max_value(game, state, alpha, beta)


@fails("returns-in-loop")
def break_outside_the_if(game, state, alpha, beta):
    if game.is_terminal(state):
        return game.utility(state)
    maximizing = game.to_move(state) == MAX
    for a in game.actions(state):
        v = break_outside_the_if(game, game.result(state, a), alpha, beta)
        alpha, beta = (max(alpha, v), beta) if maximizing else (alpha, min(beta, v))
        break
    return alpha if maximizing else beta


@fails("returns-in-loop")
def return_indented(game, state, alpha, beta):
    if game.is_terminal(state):
        return game.utility(state)
    choose, seen = max if game.to_move(state) == MAX else min, []
    for a in game.actions(state):
        seen.append(return_indented(game, game.result(state, a), alpha, beta))
        return choose(seen)


@fails("returns-move")
def pair(game, state, alpha, beta):
    if game.is_terminal(state):
        return game.utility(state), None
    maximizing, move = game.to_move(state) == MAX, None
    for a in game.actions(state):
        v, _ = pair(game, game.result(state, a), alpha, beta)
        if maximizing and v > alpha:
            alpha, move = v, a
        if not maximizing and v < beta:
            beta, move = v, a
        if alpha >= beta:
            break
    return alpha if maximizing else beta, move


@fails("returns-move")
def move_alone(game, state, alpha, beta):
    return pair(game, state, alpha, beta)[1]


@fails("returns-move")
def move_first(game, state, alpha, beta):
    return pair(game, state, alpha, beta)[::-1]


@fails("returns-none")
def bare_return_at_the_cut(game, state, alpha, beta):
    if game.is_terminal(state):
        return game.utility(state)
    maximizing = game.to_move(state) == MAX
    for a in game.actions(state):
        v = bare_return_at_the_cut(game, game.result(state, a), alpha, beta)
        alpha, beta = (max(alpha, v), beta) if maximizing else (alpha, min(beta, v))
        if alpha >= beta:
            return
    return alpha if maximizing else beta


@fails("returns-none")
def dispatch_without_return(game, state, alpha, beta):
    if game.to_move(state) == MAX:
        return max_value(game, state, alpha, beta)
    min_value(game, state, alpha, beta)


@fails("no-pruning")
def plain_minimax(game, state, alpha, beta):
    return minimax_value(game, state)


@fails("no-pruning")
def continue_for_break(game, state, alpha, beta):
    if game.is_terminal(state):
        return game.utility(state)
    maximizing = game.to_move(state) == MAX
    for a in reversed(game.actions(state)):
        v = continue_for_break(game, game.result(state, a), alpha, beta)
        alpha, beta = (max(alpha, v), beta) if maximizing else (alpha, min(beta, v))
        if alpha >= beta:
            continue
    return alpha if maximizing else beta


@fails("no-pruning")
def searches_before_the_loop(game, state, alpha=-inf, beta=inf):
    if game.is_terminal(state):
        return game.utility(state)
    maximizing = game.to_move(state) == MAX
    for v in [searches_before_the_loop(game, game.result(state, a)) for a in game.actions(state)]:
        alpha, beta = (max(alpha, v), beta) if maximizing else (alpha, min(beta, v))
        if alpha >= beta:
            break
    return alpha if maximizing else beta


@fails("one-sided-window")
def beta_forgotten(game, state, alpha, beta):
    if game.is_terminal(state):
        return game.utility(state)
    maximizing = game.to_move(state) == MAX
    best = -inf if maximizing else inf
    for a in game.actions(state):
        v = beta_forgotten(game, game.result(state, a), alpha, beta)
        best = max(best, v) if maximizing else min(best, v)
        if maximizing:
            alpha = max(alpha, v)
        if alpha >= beta:
            break
    return best


@fails("one-sided-window")
def textbook_without_alpha(game, state, alpha, beta):
    def highest(s, alpha, beta):
        v = -inf
        for a in game.actions(s):
            v = max(v, textbook_without_alpha(game, game.result(s, a), alpha, beta))
            if v >= beta:
                return v
        return v

    def lowest(s, alpha, beta):
        v = inf
        for a in game.actions(s):
            v = min(v, textbook_without_alpha(game, game.result(s, a), alpha, beta))
            if v <= alpha:
                return v
            beta = min(beta, v)
        return v

    if game.is_terminal(state):
        return game.utility(state)
    return (highest if game.to_move(state) == MAX else lowest)(state, alpha, beta)


@fails("cuts-on-one-side")
def break_inside_the_else(game, state, alpha, beta):
    if game.is_terminal(state):
        return game.utility(state)
    for a in game.actions(state):
        v = break_inside_the_else(game, game.result(state, a), alpha, beta)
        if game.to_move(state) == MAX:
            alpha = max(alpha, v)
        else:
            beta = min(beta, v)
            if alpha >= beta:
                break
    return alpha if game.to_move(state) == MAX else beta


@fails("no-deep-cutoff")
def passes_only_its_best(game, state, alpha=-inf, beta=inf):
    if game.is_terminal(state):
        return game.utility(state)
    if game.to_move(state) == MAX:
        best = -inf
        for a in game.actions(state):
            best = max(best, passes_only_its_best(game, game.result(state, a), alpha=best))
            if best >= beta:
                break
    else:
        best = inf
        for a in game.actions(state):
            best = min(best, passes_only_its_best(game, game.result(state, a), beta=best))
            if best <= alpha:
                break
    return best


@fails("no-deep-cutoff")
def negamax_with_one_bound(game, state, alpha, beta):
    def search(s, bound, colour):
        if game.is_terminal(s):
            return colour * game.utility(s)
        best = -inf
        for a in game.actions(s):
            best = max(best, -search(game.result(s, a), -best, -colour))
            if best >= bound:
                break
        return best

    return search(state, beta, 1) if game.to_move(state) == MAX else -search(state, -alpha, -1)


@fails("no-deep-cutoff")
def overwrites_the_bound(game, state, alpha, beta):
    if game.is_terminal(state):
        return game.utility(state)
    seen = []
    for a in game.actions(state):
        seen.append(overwrites_the_bound(game, game.result(state, a), alpha, beta))
        alpha, beta = (max(seen), beta) if game.to_move(state) == MAX else (alpha, min(seen))
        if alpha >= beta:
            break
    return alpha if game.to_move(state) == MAX else beta


@fails("swapped-window")
def beta_then_alpha(game, state, alpha, beta):
    if game.is_terminal(state):
        return game.utility(state)
    maximizing = game.to_move(state) == MAX
    best = -inf if maximizing else inf
    for a in game.actions(state):
        v = beta_then_alpha(game, game.result(state, a), beta, alpha)
        best = max(best, v) if maximizing else min(best, v)
        alpha, beta = (max(alpha, v), beta) if maximizing else (alpha, min(beta, v))
        if alpha >= beta:
            break
    return best


@fails("swapped-window")
def negamax_negates_without_exchanging(game, state, alpha, beta):
    def search(s, alpha, beta, colour):
        if game.is_terminal(s):
            return colour * game.utility(s)
        for a in game.actions(s):
            alpha = max(alpha, -search(game.result(s, a), -alpha, -beta, -colour))
            if alpha >= beta:
                break
        return alpha

    if game.to_move(state) == MAX:
        return search(state, alpha, beta, 1)
    return -search(state, -beta, -alpha, -1)


@fails("shared-window")
def window_in_a_list(game, state, alpha, beta):
    def search(s, window):
        if game.is_terminal(s):
            return game.utility(s)
        maximizing = game.to_move(s) == MAX
        for a in game.actions(s):
            v = search(game.result(s, a), window)
            if maximizing:
                window[0] = max(window[0], v)
            else:
                window[1] = min(window[1], v)
            if window[0] >= window[1]:
                break
        return window[0] if maximizing else window[1]

    return search(state, [alpha, beta])


def search_with(game, state, bounds):
    if game.is_terminal(state):
        return game.utility(state)
    if game.to_move(state) == MAX:
        v = -inf
        for a in game.actions(state):
            v = max(v, search_with(game, game.result(state, a), bounds))
            if v >= bounds["beta"]:
                return v
            bounds["alpha"] = max(bounds["alpha"], v)
        return v
    v = inf
    for a in game.actions(state):
        v = min(v, search_with(game, game.result(state, a), bounds))
        if v <= bounds["alpha"]:
            return v
        bounds["beta"] = min(bounds["beta"], v)
    return v


@fails("shared-window")
def window_in_a_dict(game, state, alpha, beta):
    return search_with(game, state, {"alpha": alpha, "beta": beta})


@fails("shared-window")
def window_in_a_default(game, state, alpha, beta, bounds={"alpha": -inf, "beta": inf}):  # noqa: B006
    return search_with(game, state, bounds)


@fails("shared-window")
def window_is_nonlocal(game, state, alpha, beta):
    def search(s):
        nonlocal alpha, beta
        if game.is_terminal(s):
            return game.utility(s)
        seen = []
        for a in game.actions(s):
            seen.append(search(game.result(s, a)))
            if game.to_move(s) == MAX:
                alpha = max(alpha, seen[-1])
            else:
                beta = min(beta, seen[-1])
            if alpha >= beta:
                break
        return max(seen) if game.to_move(s) == MAX else min(seen)

    return search(state)


class Agent:
    def __init__(self, alpha, beta):
        self.alpha, self.beta = alpha, beta

    def value(self, game, state):
        if game.is_terminal(state):
            return game.utility(state)
        maximizing = game.to_move(state) == MAX
        best = -inf if maximizing else inf
        for a in game.actions(state):
            v = self.value(game, game.result(state, a))
            if maximizing and v > best:
                best, self.alpha = v, max(self.alpha, v)
            elif not maximizing and v < best:
                best, self.beta = v, min(self.beta, v)
            if self.alpha > self.beta:
                break
        return best


@fails("shared-window")
def window_on_an_object(game, state, alpha, beta):
    return Agent(alpha, beta).value(game, state)


ALPHA, BETA = -inf, inf


@fails("shared-window")
def window_is_global(game, state, alpha, beta):
    global ALPHA, BETA
    if game.is_terminal(state):
        return game.utility(state)
    maximizing = game.to_move(state) == MAX
    best = -inf if maximizing else inf
    for a in game.actions(state):
        v = window_is_global(game, game.result(state, a), ALPHA, BETA)
        best = max(best, v) if maximizing else min(best, v)
        ALPHA, BETA = (max(ALPHA, best), BETA) if maximizing else (ALPHA, min(BETA, best))
        if ALPHA >= BETA:
            break
    return best


@fails(None)
def cuts_when_it_should_not(game, state, alpha, beta):
    if game.is_terminal(state):
        return game.utility(state)
    seen = []
    for a in game.actions(state):
        seen.append(cuts_when_it_should_not(game, game.result(state, a), alpha, beta))
        if len(seen) == 2:
            break
    return max(seen) if game.to_move(state) == MAX else min(seen)


@fails(None)
def peeks_at_the_tree(game, state, alpha, beta):
    return minimax_value(game._game, state)


@fails(None)
def from_zero_and_max_first(game, state, alpha, beta):
    return max(0, max_value(game, state, alpha, beta))


@fails(None)
def tries_one_move_at_random(game, state, alpha, beta, dice=random.Random(0)):  # noqa: B008
    while not game.is_terminal(state):
        state = game.result(state, dice.choice(game.actions(state)))
    return game.utility(state)


@fails("ignores-window")
def starts_its_own_window(game, state, alpha, beta):
    return textbook(game, state)


@wrong("alphabeta_value", "window-widens")
def assigns_each_value(game, state, alpha, beta):
    if game.is_terminal(state):
        return game.utility(state)
    values = []
    for move in game.actions(state):
        values.append(assigns_each_value(game, game.result(state, move), alpha, beta))
        if game.to_move(state) == MAX:
            alpha = values[-1]
        else:
            beta = values[-1]
        if alpha >= beta:
            break
    return max(values) if game.to_move(state) == MAX else min(values)
