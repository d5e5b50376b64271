"""`trace`: a whole run of any search, visit by visit."""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cached_property
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from minimax_edu.chance import CHANCE, chances_at
from minimax_edu.game import MAX, Game
from minimax_edu.tracing.arguments import Search, checked_root, with_open_window
from minimax_edu.tracing.calls import watching_calls
from minimax_edu.tracing.counting import Count, Counter
from minimax_edu.tracing.guard import Outcome, Stopped, run_guarded
from minimax_edu.tracing.moments import Call
from minimax_edu.tracing.scoring import Sample, likeliest_signs, parts_of, value_key
from minimax_edu.tracing.visits import DEEPEST, Recorder, Visit
from minimax_edu.values import format_value, is_value, letters, plain_number

if TYPE_CHECKING:
    import networkx as nx


MOVE_NAMES, VALUE_NAMES = "move|action|cho[io]|play|decision|pick", "value|score"


class Trace:
    """What a search did. In a notebook it displays as the step-through viewer."""

    # Figures are drawn a layer above this one, so the package's __init__ supplies this.
    _save_slides: ClassVar[Callable[["Trace", str | Path], None]]

    def __init__(
        self, game: Game[Any, Any], root: Visit, outcome: Outcome, in_full: Count | None = None
    ) -> None:
        """`in_full` counts the whole search, where only its start was recorded."""
        self.game, self.root, self.outcome, self.error = game, root, outcome, outcome.error
        self.visits = list(root.walk())
        self.truncated = in_full is not None
        self.remarks: list[str] = []
        self.is_minimax = True
        self.shows_code = self.knows_the_game = True
        if self.error is None:
            root.finished, root.returned = not self.truncated, outcome.value
        leaves = sum(not visit.children for visit in self.visits)
        self.nodes, self.leaves = in_full or (len(self.visits), leaves)
        self.value_key = value_key(self.visits)
        self.chooses_move = self._returns_a_move()
        self.signs = likeliest_signs(self.samples)

    @property
    def value(self) -> float | None:
        return None if self.chooses_move else self.value_in(self.outcome.value)

    def _returns_a_move(self) -> bool:
        """A move may be a number too, so this looks at which function gave it."""
        root, returned = self.root, self.outcome.value
        if not root.ending or not any(repr(c.move) == repr(returned) for c in root.children):
            return False
        function, name = root.ending.call.code, root.calls[0].code.co_name.lower()
        if any(call.code is function for visit in self.visits[1:] for call in visit.calls):
            return False
        received = [
            abs(n) for n in map(self.value_in, (c.returned for c in root.children)) if n is not None
        ]
        could_be_the_value = is_value(returned) and (abs(returned) in received or not received)
        if re.search(VALUE_NAMES, name):
            return False
        return bool(re.search(MOVE_NAMES, name)) or not could_be_the_value

    def value_in(self, returned: Any) -> float | None:
        if hasattr(returned, "value"):
            returned = returned.value
        elif parts := parts_of(returned):
            returned = parts.get(self.value_key)
        if not is_value(returned) or inf > abs(plain_number(returned)) > 1e308:
            return None
        return returned if isinstance(returned, int | Fraction) else float(returned)

    def value_of(self, visit: Visit) -> float | None:
        """What the visit returned, or the utility read there if no call was seen to return it."""
        if visit is self.root and self.chooses_move:
            return None
        if visit.finished and not isinstance(visit.returned, bool):
            return self.value_in(visit.returned)
        return visit.utility if is_value(visit.utility) else None

    @cached_property
    def samples(self) -> list[Sample]:
        """The calls that can show whose side the values are from."""
        found = []
        for visit in self.visits:
            value, side = self.value_of(visit), self.game.to_move(visit.state)
            received = [n for n in map(self.value_of, visit.children) if n is not None]
            # Fail-hard returns a bound that it never received, and a root may restore the sign.
            is_unclear = value in (-inf, inf, *(visit.window or ())) or (
                visit is self.root and side != MAX
            )
            is_chance = chances_at(self.game, visit.state)
            if value is not None and visit.finished and not is_unclear and not is_chance:
                found.append(Sample(side, value, received, visit.utility))
        return found

    def sign(self, visit: Visit) -> int:
        """1 if the visit's numbers are from MAX's side, and -1 if they are from MIN's."""
        sign = self.signs[self.game.to_move(visit.state)] if visit.called else 1
        if visit is self.root and sign < 0 and (value := self.value_of(visit)):
            received = list(map(self.for_max, visit.children))
            return (
                1 if value in received and -value not in received else -1
            )  # it may restore the sign
        return sign

    @cached_property
    def wrapped_call(self) -> Call | None:
        """The recursive function's call at the root, if another function starts it."""
        main, below = (
            self.root.main,
            (call.code for visit in self.visits[1:] for call in visit.calls),
        )
        if not main or not self.root.children:
            return None
        on_the_way = [at.call for at in main.moments[0].stack()][::-1]
        recursive = set(below) | {main.code}
        first = next(call for call in on_the_way if call.code in recursive)
        return (
            first
            if first is not on_the_way[0]
            and first.finished
            and self.value_in(first.returned) is not None
            else None
        )

    @cached_property
    def calls_each_node(self) -> bool:
        """Not if it keeps a stack of its own, or handles two levels in one call."""
        return all(visit.called for visit in self.visits if visit.children)

    @cached_property
    def has_windows(self) -> bool:
        return any(visit.window for visit in self.visits)

    def for_max(self, visit: Visit) -> float | None:
        value = self.value_of(visit)
        return None if value is None else self.sign(visit) * value

    @cached_property
    def names(self) -> dict[Visit, str]:
        """A, B, C... level by level, unless the game has its own. A finished game has no name."""
        inner = [visit for visit in self.visits if not self.game.is_terminal(visit.state)]
        own = getattr(self.game, "name_of", lambda state: "")
        by_level = zip(sorted(inner, key=lambda visit: visit.depth), letters(), strict=False)
        return {visit: own(visit.state) or letter for visit, letter in by_level}

    def name(self, visit: Visit) -> str:
        if visit in self.names:
            return self.names[visit]
        own = getattr(self.game, "name_of", lambda state: "")(visit.state)
        return str(own or f"the leaf {format_value(self.game.utility(visit.state))}")

    @property
    def notes(self) -> list[str]:
        """Whatever keeps the picture from being the whole story."""
        notes = list(self.remarks)
        if self.truncated and not any(visit.repeat for visit in self.visits):
            notes.append(
                f"Too large to draw in full: only the first {len(self.visits):,} nodes are shown. "
                f"The limits are trace's budget= and {DEEPEST} levels."
            )
        moves = ([repr(child.move) for child in visit.children] for visit in self.visits)
        if self.knows_the_game and any(len(set(each)) < len(each) for each in moves):
            notes.append("A move that was made more than once is drawn once for each time.")
        if not self.calls_each_node:
            notes.append(
                "This search does not make one call for each node, so the picture shows where it "
                "went but not the values that it passed up. It may also mix up positions that "
                "are one and the same object."
            )
        if self.error:
            hint = "\nTo wait longer, pass seconds=." if isinstance(self.error, Stopped) else ""
            notes.append(f"The search did not finish. {self.outcome.failure}{hint}")
        return notes

    def to_networkx(self) -> "nx.DiGraph[int]":
        """The visits as a tree, numbered from 0 in the order entered.

        Nodes have `state`, `side`, `value`, `alpha` and `beta`; edges have `move`.
        """
        import networkx as nx

        number = {visit: index for index, visit in enumerate(self.visits)}
        graph: nx.DiGraph[int] = nx.DiGraph()
        for visit, node in number.items():
            alpha, beta = visit.window or (None, None)
            side = CHANCE if chances_at(self.game, visit.state) else self.game.to_move(visit.state)
            value = self.value_of(visit)
            graph.add_node(node, state=visit.state, side=side, value=value, alpha=alpha, beta=beta)
        for visit, node in number.items():
            for child in visit.children:
                graph.add_edge(node, number[child], move=child.move)
        return graph

    def save(self, path: str | Path) -> None:
        """Write a new PDF file, with a slide for each of the viewer's steps."""
        Trace._save_slides(self, path)

    def __repr__(self) -> str:
        value = "no value" if self.value is None else f"value {format_value(self.value)}"
        if self.chooses_move:
            value = f"it chose move {self.outcome.value!r}"
        nodes = f"{self.nodes:,} node{'s' * (self.nodes != 1)}"
        summary = f"Trace: {value}, {nodes} entered, {self.leaves:,} of them leaves"
        return "\n".join([summary, *self.notes])


def record(
    search: Search,
    game: Game[Any, Any],
    root: Any,
    budget: int,
    seconds: float,
    more: Sequence[Any] = (),
) -> Trace:
    counter = Counter(game, root)
    recorder = Recorder(counter, root, budget)

    def run() -> Any:
        with watching_calls(recorder):
            return search(recorder, root, *more)

    outcome = run_guarded(run, seconds)
    in_full = counter.counted() if recorder.over_budget else None
    recorded = Trace(game, recorder.finished_tree(), outcome, in_full)
    if not recorder.was_used and not outcome.error:
        recorded.remarks.append(
            "This search never used the game that it was given, so it has no steps to show. "
            "Does it use a global game instead, or remember its answer from an earlier run?"
        )
    return recorded


def trace(
    search: Search,
    game: Game[Any, Any],
    state: Any = None,
    *,
    budget: int = 2_000,
    seconds: float = 10,
    code: bool = True,
) -> Trace:
    """Run `search(game, state)` and record it, bugs and all, up to any crash.

    Only the first `budget` nodes are recorded, but the value and the counts cover the whole
    search. One that is still running after `seconds` is stopped. `code=False` hides the source.

    >>> from minimax_edu import alphabeta, parse_tree
    >>> trace(alphabeta, parse_tree("3 5 2 9"))
    Trace: value 3, 6 nodes entered, 3 of them leaves
    """
    root = checked_root("trace", search, game, state)
    if not (isinstance(budget, int) and budget >= 1 and is_value(seconds) and seconds > 0):
        raise ValueError("budget must be a number of nodes from 1 up, and seconds more than 0.")
    run = record(with_open_window(search), game, root, budget, seconds)
    run.shows_code = code
    print(run.outcome.printed, end="")
    return run
