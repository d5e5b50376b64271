"""What the numbers in a trace prove: which are exact, which are bounds, what was skipped.

The search's own numbers are never replaced. They are only compared with the leaves that it read.
"""

from fractions import Fraction
from functools import cached_property
from math import inf, isclose, isnan
from typing import Any

from minimax_edu.chance import branches, chances_at
from minimax_edu.game import MAX, MIN, Side
from minimax_edu.tracing.moments import Moment, Window, turned
from minimax_edu.tracing.record import Trace
from minimax_edu.tracing.visits import Visit
from minimax_edu.values import format_value

UNKNOWN = (-inf, inf)


def _key(thing: Any) -> Any:
    """A move may be a list, which cannot be a dictionary's key."""
    try:
        hash(thing)
    except TypeError:
        return repr(thing)
    return thing


def format_probability(probability: float) -> str:
    fraction = Fraction(float(probability)).limit_denominator(36)
    return str(fraction) if isclose(fraction, probability) else format_value(probability)


class Reading:
    """`proven` gives each visit the lowest and highest value that it can have, for MAX."""

    def __init__(self, run: Trace) -> None:
        self.run = run
        self.unfinished = self._open_at_the_end()
        self.negates = run.signs[MAX] != run.signs[MIN]
        self.proven: dict[Visit, tuple[float, float]] = {}
        # Unfinished games that were not expanded: scored at a depth limit, or found in a cache.
        self.estimates: set[Visit] = set()
        self.remembered: set[Visit] = set()
        self._relations: dict[Visit, str] = {}
        self._searched: dict[Any, Visit] = {}
        self._prove(run.root)

    def _open_at_the_end(self) -> list[Visit]:
        """The calls that were under way when the search crashed or the recording stopped."""
        calls = [] if self.run.root.finished else [self.run.root]
        while calls and calls[-1].children and not calls[-1].children[-1].finished:
            calls.append(calls[-1].children[-1])
        return calls

    def window(self, visit: Visit) -> Window | None:
        return visit.window and turned(
            visit.window, self.run.signs[self.run.game.to_move(visit.state)]
        )

    def line_that_scores(self, leaf: Visit) -> Moment | None:
        """The line that asks for the utility, or else the one that returns."""
        reads = [at for at in leaf.moments if at.call.is_the_learners and ".utility(" in at.text]
        return reads[-1] if reads else leaf.ending

    def line_that_receives(self, visit: Visit, child: Visit) -> Moment | None:
        """With an explicit stack, the lines that ran after a child was made are not about it."""
        return visit.settled_after(child) if self.run.calls_each_node else None

    def is_chance(self, visit: Visit) -> bool:
        return bool(chances_at(self.run.game, visit.state))

    def final(self, visit: Visit) -> list[Visit]:
        """The last visit for each move tried, since a search may try a move more than once."""
        return list({_key(child.move): child for child in visit.children}.values())

    def skipped(self, visit: Visit) -> list[Any]:
        game = self.run.game
        if game.is_terminal(visit.state):
            return []
        tried = {_key(child.move) for child in visit.children}
        return [move for move in branches(game, visit.state) if _key(move) not in tried]

    def probabilities(self, visit: Visit) -> dict[Visit, float]:
        """The probability of each child that was searched; nothing unless the dice decide here."""
        chances: dict[Any, float] = {}
        for outcome, p in chances_at(self.run.game, visit.state):
            chances[_key(outcome)] = chances.get(_key(outcome), 0) + p
        return {c: chances[_key(c.move)] for c in self.final(visit) if _key(c.move) in chances}

    def _range_of_average(self, visit: Visit) -> tuple[float, float]:
        if self.skipped(visit):
            return UNKNOWN
        weights = self.probabilities(visit)
        low, high = (sum(p * self.proven[c][end] for c, p in weights.items()) for end in (0, 1))
        if isnan(low) or isnan(high):
            return UNKNOWN
        value = self.run.for_max(visit)
        # Adding in another order changes the last digits.
        agrees = value is not None and low == high and isclose(value, low, abs_tol=1e-12)
        return (value, value) if agrees and value is not None else (low, high)

    def _prove(self, visit: Visit) -> None:
        for child in visit.children:
            self._prove(child)
        if visit.children and self.is_chance(visit):
            self.proven[visit] = self._range_of_average(visit)
            self._searched[_key(visit.state)] = visit
        elif visit.children:
            ranges = [self.proven[child] for child in self.final(visit)]
            ranges += [UNKNOWN] * bool(self.skipped(visit))
            choose = max if self.run.game.to_move(visit.state) == MAX else min
            self.proven[visit] = choose(low for low, _ in ranges), choose(up for _, up in ranges)
            self._searched[_key(visit.state)] = visit
        else:
            self.proven[visit] = self._range_of_leaf(visit)
        self._relations[visit] = self._relate(visit)

    def _range_of_leaf(self, visit: Visit) -> tuple[float, float]:
        game, value = self.run.game, self.run.for_max(visit)
        if game.is_terminal(visit.state):
            return game.utility(visit.state), game.utility(visit.state)
        earlier = self._searched.get(_key(visit.state))
        if earlier and visit not in self.unfinished and value in (None, self.run.for_max(earlier)):
            self.remembered.add(visit)
            return self.proven[earlier]
        if value is None:
            return UNKNOWN
        if not visit.cut_off:
            self.estimates.add(visit)
        return value, value

    def _relate(self, visit: Visit) -> str:
        value, (low, high) = self.run.for_max(visit), self.proven[visit]
        if value is None or not self.run.is_minimax or not self._follows_the_rules(visit, value):
            return ""
        if low == value == high:
            return "="
        if value in UNKNOWN:  # true as a bound, but only ever returned by mistake
            return ""
        return "≥" if value <= low else "≤" if value >= high else ""

    def _follows_the_rules(self, visit: Visit, value: float) -> bool:
        """Whether it returned the best that it received, or an end of its window (fail-hard)."""
        if not visit.children:
            return value in (*self.proven[visit], *(self.window(visit) or ()))
        if self.is_chance(visit):
            return self.proven[visit] == (value, value) and all(
                map(self.relation, self.final(visit))
            )
        values = {child: self.run.for_max(child) for child in self.final(visit)}
        known = {child: each for child, each in values.items() if each is not None}
        if not all(map(self.relation, known)):
            return False
        choose = max if self.run.game.to_move(visit.state) == MAX else min
        return len(known) < len(values) or value in (
            choose(known.values()),
            *(self.window(visit) or ()),
        )

    def relation(self, visit: Visit) -> str:
        """How the true value stands to the one returned: "=", "≤", "≥", or "" if not proven."""
        return self._relations[visit]

    def own_relation(self, visit: Visit) -> str:
        """The same, for the number as the search itself has it."""
        relation = self.relation(visit)
        return (
            relation if self.run.sign(visit) > 0 else {"≤": "≥", "≥": "≤"}.get(relation, relation)
        )

    def label(self, visit: Visit) -> str:
        value = self.run.value_of(visit)
        return "" if value is None else self.own_relation(visit).strip("=") + format_value(value)

    def keeps_the_best(self, visit: Visit) -> bool:
        """Whether the search chose as minimax does. One that is cut short is judged on the rest."""
        if visit in self.unfinished:
            return not self.run.error and self._is_sound
        return bool(self.relation(visit))

    @cached_property
    def _is_sound(self) -> bool:
        return all(self.relation(v) for v in self.run.visits if v.children and v.finished)

    def better(self, side: Side, best: Visit | None, child: Visit) -> Visit:
        """Whichever returned more for `side`. An unknown value may be the best, and so it stays."""
        if best is None or (value := self.run.for_max(child)) is None:
            return child
        so_far = self.run.for_max(best)
        improves = so_far is not None and (value > so_far if side == MAX else value < so_far)
        return child if improves else best

    def best_line(self) -> list[Visit]:
        """The way to the root's value, if the run proves that value."""
        root = self.run.root
        line = [root] if self.relation(root) == "=" else []
        while line and line[-1].children and not self.is_chance(line[-1]):
            exact = [c for c in self.final(line[-1]) if self.proven[c] == self.proven[root]]
            if not exact:
                break
            line.append(exact[0])
        return line
