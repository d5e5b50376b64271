"""What a game may add to its six members to be searched faster. All of it is optional.

Three single members stand outside these groups. `evaluate(state)` estimates an unfinished game.
`win_score` is the utility of a win, in a game whose wins all score alike; the engine then prefers
the nearest win and the furthest loss, provided that it is 1,000 or more and far above any estimate.
`trusted_result(state, move)` is `result` without the check that the move is legal.
"""

from collections.abc import Hashable, Iterable, Sequence
from typing import Any, Protocol, runtime_checkable


@runtime_checkable
class Keyed(Protocol):
    def key(self, state: Any) -> Hashable:
        """Something smaller than the state that tells it from every other."""


@runtime_checkable
class Ordered(Protocol):
    def ordered_actions(self, state: Any) -> Sequence[Any]:
        """All the legal moves, likeliest best first."""


@runtime_checkable
class Bounded(Protocol):
    """For `solve`."""

    def bounds(self, state: Any, target: float) -> tuple[float, float]:
        """The least and the most that the state can be worth; equal if the game is over.

        The solver wants to know if the value reaches `target`, so effort is best spent there.
        """

    def promising(self, state: Any) -> Iterable[tuple[Any, Any]]:
        """(move, result) pairs, likeliest first, among which is a best move."""


@runtime_checkable
class Noisy(Protocol):
    """For quiescence."""

    def noisy_actions(self, state: Any, needed: float) -> Sequence[Any]:
        """Captures and the like, best first. One that cannot gain `needed` may be left out."""

    def is_forced(self, state: Any) -> bool:
        """Whether the mover must answer something, as in check, and cannot rest on the score."""


@runtime_checkable
class Selective(Noisy, Protocol):
    """For shortcuts that search deeper at a small risk of overlooking something.

    Moves must be hashable.
    """

    margin: float  # the most that one quiet move is likely to change the game's own evaluation

    def rough_key(self, state: Any) -> Hashable:
        """A key that ignores how the position came about."""

    def rough_value(self, state: Any) -> float:
        """A cheap stand-in for the game's own evaluation, seldom more than two margins from it."""

    def forcing_actions(self, state: Any) -> Sequence[Any]:
        """Moves that force an answer and give nothing away, such as safe checks."""

    def daring_actions(self, state: Any) -> Sequence[Any]:
        """Noisy or forcing moves, including the sacrifices that the other hints leave out."""

    def after_passing(self, state: Any) -> Any:
        """The state if the mover could pass, or None where having to move may be a burden."""
