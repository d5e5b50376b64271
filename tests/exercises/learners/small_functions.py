"""Answers to the exercises that take a few lines."""

from itertools import count
from math import ceil, floor, inf

from exercises.learners.register import right, variant, wrong


def register(exercise, *, works, **by_mistake):
    """Each keyword is a mistake's id, or `unnamed`, with the answers that make it."""
    for number, function in enumerate(works):
        right(exercise)(variant(f"right_{number}", function))
    for key, functions in by_mistake.items():
        mistake = None if key == "unnamed" else key.replace("_", "-")
        for number, function in enumerate(functions):
            wrong(exercise, mistake)(variant(f"{key}_{number}", function))


def first_empty_cell(board):
    for cell in range(9):
        if board[cell] == ".":
            return cell


def returns_after_cell_0(board):
    cells = []
    for cell in range(9):
        if board[cell] == ".":
            cells.append(cell)
        return cells


register(
    "empty_cells",
    works=[lambda board: {i for i, mark in enumerate(board) if mark not in "XO"}],
    off_by_one=[lambda board: [i for i, mark in enumerate(board, 1) if mark == "."]],
    returns_in_loop=[first_empty_cell, returns_after_cell_0],
    loses_the_total=[lambda board: [i for i in range(9) if board[i] == "."][-1:]],
    returns_marks=[lambda board: [mark for mark in board if mark == "."]],
    misses_last=[lambda board: [i for i in range(0, 8) if board[i] == "."]],
    first_match=[lambda board: [board.index(mark) for mark in board if mark == "."]],
)


def first_heap_only(heaps):
    for i, size in enumerate(heaps):
        return [(i, n + 1) for n in range(size)]


register(
    "nim_moves",
    works=[lambda heaps: ([i, n + 1] for i in range(len(heaps)) for n in range(heaps[i]))],
    takes_nothing=[lambda heaps: [(i, n) for i, s in enumerate(heaps) for n in range(s)]],
    misses_last=[lambda heaps: [(i, n) for i, s in enumerate(heaps) for n in range(1, s)]],
    returns_in_loop=[first_heap_only],
    loses_the_total=[lambda heaps: [(len(heaps) - 1, n + 1) for n in range(heaps[-1])]],
    size_for_index=[lambda heaps: [(s, n) for s in heaps for n in range(1, s + 1)]],
    first_match=[lambda heaps: [(heaps.index(s), n) for s in heaps for n in range(1, s + 1)]],
)


def last_state(game, moves):
    return game.result(last_state(game, moves[:-1]), moves[-1]) if moves else game.initial


register(
    "play_out",
    works=[lambda game, moves: float(game.utility(last_state(game, moves)))],
    winners_side=[lambda game, moves: 1 if game.utility(last_state(game, moves)) else 0],
    returns_state=[last_state],
    unnamed=[lambda game, moves: 1 if len(moves) % 2 else -1],
)


def two_loops(low, high):
    def search(branches):
        best = low
        for branch in branches:
            worst = high
            for leaf in branch:
                worst = min(worst, leaf)
            best = max(best, worst)
        return best

    return search


def takes_zero_for_none(bags):
    best = None
    for bag in bags:
        if not best or min(bag) > best:
            best = min(bag)
    return best


register(
    "two_level_search",
    works=[two_loops(-inf, inf), lambda branches: sorted(map(min, branches))[-1]],
    always_max=[lambda branches: max(sum(branches, []))],
    always_min=[lambda branches: min(min(branch) for branch in branches)],
    swapped_players=[lambda branches: min(max(branch) for branch in branches)],
    returns_in_loop=[lambda branches: min(branches[0])],
    bad_initial_best=[two_loops(0, inf), two_loops(-1000, 1000), two_loops(-inf, 100)],
    loses_the_total=[lambda bags: sorted(bags[-1])[0]],
    returns_move=[lambda bags: max(range(len(bags)), key=lambda at: min(bags[at]))],
    two_bags_only=[lambda bags: max(min(bags[0]), min(bags[min(1, len(bags) - 1)]))],
    compares_whole_bags=[lambda bags: max(min(bags)), lambda bags: min(max(bags))],
    zero_as_nothing=[takes_zero_for_none],
    unnamed=[lambda branches: max(branch[0] for branch in branches)],
)


def counting(at_a_leaf, combine):
    def count_leaves(game, state):
        if game.is_terminal(state):
            return at_a_leaf(game, state)
        return combine([count_leaves(game, game.result(state, a)) for a in game.actions(state)])

    return count_leaves


register(
    "count_leaves",
    works=[counting(lambda game, state: 1, sum)],
    counts_nodes=[counting(lambda game, state: 1, lambda counts: 1 + sum(counts))],
    adds_utilities=[counting(lambda game, state: game.utility(state), sum)],
    one_level_only=[counting(lambda game, state: 1, len), lambda game, s: len(game.actions(s))],
    loses_the_total=[counting(lambda game, state: 1, lambda counts: counts[-1])],
    counts_nothing=[counting(lambda game, state: 0, sum)],
)


def fewest(b, d):
    return b ** ceil(d / 2) + b ** floor(d / 2) - 1


register(
    "fewest_leaves",
    works=[fewest],
    counts_a_leaf_twice=[lambda b, d: b ** ceil(d / 2) + b ** floor(d / 2)],
    half_a_proof=[lambda b, d: b ** (d / 2)],
    odd_depth=[lambda b, d: 2 * b ** (d // 2) - 1, lambda b, d: 2 * b ** (d / 2) - 1],
    no_pruning=[lambda b, d: b**d],
    unnamed=[lambda b, d: b + b - 1],
)

register(
    "deepest_search",
    works=[lambda b, budget: next(d for d in count() if fewest(b, d) > budget) - 1],
    off_by_one=[
        lambda b, budget: next(d for d in count() if fewest(b, d) > budget),
        lambda b, budget: next(d for d in count() if fewest(b, d + 1) >= budget),
    ],
    no_pruning=[lambda b, budget: next(d for d in count() if b ** (d + 1) > budget)],
)


@wrong("count_leaves", "counts-nothing")
def has_no_base_case(game, state):
    return sum(has_no_base_case(game, game.result(state, move)) for move in game.actions(state))


def biggest_leaf(game, state):
    if game.is_terminal(state):
        return game.utility(state)
    return max(biggest_leaf(game, game.result(state, move)) for move in game.actions(state))


@wrong("count_leaves", "right-at-the-root-only")
def counts_with_biggest_leaf(game, state):
    if game.is_terminal(state):
        return 1
    return sum(biggest_leaf(game, game.result(state, move)) for move in game.actions(state))


@wrong("minimax_value", "right-at-the-root-only")
def still_calls_biggest_leaf(game, state):
    if game.is_terminal(state):
        return game.utility(state)
    found = [biggest_leaf(game, game.result(state, move)) for move in game.actions(state)]
    return max(found) if game.to_move(state) == "MAX" else min(found)
