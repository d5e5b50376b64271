"""Work out which player a program scores for, and how.

Any scale and either player are allowed. A bug makes one part of a program disagree with the
others, so the leaves, the inner calls and the root each have a vote.
"""

from collections import defaultdict
from collections.abc import Iterable
from statistics import fmean
from typing import Any

from minimax_edu.exercises.programs.boards import is_over, own_calls, winner
from minimax_edu.exercises.programs.positions import ProgramRun
from minimax_edu.game import MAX, MIN
from minimax_edu.tracing.scoring import (
    FROM_MAXS_SIDE,
    FROM_THE_LAST_MOVERS_SIDE,
    FROM_THE_MOVERS_SIDE,
    says_max,
)
from minimax_edu.tracing.visits import Visit


def _is_told_to_maximise(visit: Visit) -> bool | None:
    """From a flag such as `is_max`, or a function such as `max_value`."""
    for call in reversed(own_calls(visit)):
        for name, flag in call.given.items():
            if isinstance(flag, bool) and (says := says_max(name)) is not None:
                return flag == says
        if (says := says_max(call.code.co_name)) is not None:
            return says
    return None


def _find_players(run: ProgramRun) -> bool:
    """For an unknown game. True if the code names its players, which are then MAX and MIN."""
    told = {visit: _is_told_to_maximise(visit) for visit in run.visits}
    first = next((child for child in run.root.children if told[child] is not None), None)
    is_named = told[run.root] is not None or first is not None
    if told[run.root] is None:
        told[run.root] = not (first and told[first])
    for visit in run.visits:
        visit.state.player = MAX if told[visit] else MIN
        for child in visit.children:
            told[child] = not told[visit] if told[child] is None else told[child]
    return is_named


def _mean_of_means(votes: Iterable[tuple[Any, int]]) -> float:
    """Each player's votes count as much as the other's, however many there are."""
    by_player: dict[Any, list[int]] = defaultdict(list)
    for player, vote in votes:
        by_player[player] += [vote] * bool(vote)
    return sum(fmean(each) for each in by_player.values() if each) / 2


def settle_sides(run: ProgramRun, chosen: Visit | None) -> None:
    """Set each position's `side` and `utility`, and the `signs` that turn values to MAX's side."""
    is_known = run.game.boards.is_tic_tac_toe
    is_named = not is_known and _find_players(run)
    first = run.root.state.player
    inner = [
        (visit.state.player, value, received)
        for visit in run.visits
        if (value := run.value_of(visit)) is not None
        and (received := [n for n in map(run.value_of, visit.children) if n is not None])
    ]
    wins = [
        (mark, (value > 0) - (value < 0))
        for visit in (run.visits if is_known else ())
        if (mark := winner(run.game.marks(visit))) and (value := run.value_of(visit)) is not None
    ]
    takes_highest = [(who, (n == max(got)) - (n == min(got))) for who, n, got in inner]
    negates = sum((-n in got) - (n in got) for _, n, got in inner) > 0
    winner_gets = _mean_of_means(wins)
    names = " ".join(code.co_name.lower() for code in run.game.boards.tree.searches)
    forgets_to_negate = _mean_of_means(takes_highest) > 0.7 and winner_gets < -0.7
    first_is_max = True
    if negates or forgets_to_negate or "nega" in names:
        negates_highest = sum((-n == max(got)) - (-n == min(got)) for _, n, got in inner) > 0
        is_for_the_last_mover = negates and negates_highest and winner_gets >= 0
        run.signs = FROM_THE_LAST_MOVERS_SIDE if is_for_the_last_mover else FROM_THE_MOVERS_SIDE
    else:
        run.signs = FROM_MAXS_SIDE
        calls, leaves = (
            _mean_of_means((who, vote if who == first else -vote) for who, vote in votes)
            for votes in (takes_highest, wins)
        )
        votes = 1.1 * calls + leaves + 0.9 * _chooses_highest(run, chosen)
        first_is_max = first == MAX if is_named else votes >= 0
    for visit in run.visits:
        visit.state.side = MAX if (visit.state.player == first) == first_is_max else MIN
        is_a_leaf = not is_known or is_over(run.game.marks(visit))
        if is_a_leaf and not visit.children and not visit.cut_off:
            visit.state.utility = run.for_max(visit)


def _chooses_highest(run: ProgramRun, chosen: Visit | None) -> int:
    values = [n for n in map(run.value_of, run.root.children) if n is not None]
    has_voted = run.search_at_the_root and not run.chooses_move
    value = run.value_of(chosen) if chosen and not has_voted else None
    return (value == max(values)) - (value == min(values)) if values else 0
