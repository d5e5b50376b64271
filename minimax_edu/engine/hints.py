"""What a game may add to its six members to be searched faster. All of it is optional.

Besides the protocols below, the engine looks for four members:

- `key(state)` is a table key that is smaller than the state, and differs between states.
- `evaluate(state)` estimates an unfinished game.
- `win_score` is the utility of every win. If it is 1,000 or more, and far above any estimate, the
  engine prefers the quickest win and the slowest loss.
- `trusted_result(state, move)` is `result` without the check that the move is legal.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, Protocol, runtime_checkable


def without_counter(game: Any) -> tuple[Any, Callable[[int, int], None]]:
    """The real game, and a function that takes the numbers of nodes entered and expanded.

    `count` wraps the game in a proxy, which cannot see the moves that are made through hints. So
    the engine and the solver unwrap the game, and report their own counts.
    """
    return getattr(game, "count_it_yourself", lambda: (game, lambda nodes, expanded: None))()


def key_function(game: Any) -> Callable[[Any], Hashable]:
    """The game's `key` method. If it has none, a state is its own key."""
    key = getattr(game, "key", None)
    return key if callable(key) else lambda state: state


@runtime_checkable
class WithMoveOrder(Protocol):
    def ordered_actions(self, state: Any) -> Sequence[Any]:
        """All the legal moves, likeliest best first."""


@runtime_checkable
class Bounded(Protocol):
    """For `solve`."""

    def bounds(self, state: Any, target: float) -> tuple[float, float]:
        """The least and the most that the state can be worth; equal if the game is over.

        The solver asks whether the value reaches `target`, so try hardest to settle that.
        """

    def promising(self, state: Any) -> Iterable[tuple[Any, Any]]:
        """(move, result) pairs, likeliest first. Moves may be left out if a best one remains."""


@runtime_checkable
class Noisy(Protocol):
    """For quiescence: searching past the depth limit until no capture is pending."""

    def noisy_actions(self, state: Any, needed: float) -> Sequence[Any]:
        """Captures and the like, best first. One that cannot gain `needed` may be left out."""

    def is_forced(self, state: Any) -> bool:
        """Whether the mover must answer a threat, as in check, so that no estimate is safe."""


@runtime_checkable
class Selective(Noisy, Protocol):
    """For shortcuts that search deeper at a small risk of overlooking something.

    Moves must be hashable.
    """

    margin: float  # the most that one quiet move is likely to change the game's own evaluation

    def rough_key(self, state: Any) -> Hashable:
        """A table key that ignores the position's history, such as earlier repetitions."""

    def rough_value(self, state: Any) -> float:
        """A quick estimate, which seldom differs from `evaluate` by more than 2 * margin."""

    def forcing_actions(self, state: Any) -> Sequence[Any]:
        """Moves that force an answer and give nothing away, such as safe checks."""

    def daring_actions(self, state: Any) -> Sequence[Any]:
        """Noisy or forcing moves, including the sacrifices that the other hints leave out."""

    def after_passing(self, state: Any) -> Any:
        """The state if the mover passed, or None if passing might be better than any move."""
