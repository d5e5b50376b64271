"""Go on a small board. Black, shown as X, is MAX and starts. A move is (row, column) or "pass".

Stones that touch along a line form a group, which is captured when no empty point touches it. A
move may not capture its own group (suicide), nor take back at once a single stone that has just
taken one (ko). Two passes in a row end the game, and so does a limit of four moves for each point,
which stands in for the rule against longer repetitions. A player's score is their stones plus the
empty regions that only their stones touch; White adds the komi.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from math import isfinite
from typing import NamedTuple

from minimax_edu.game import MAX, MIN, Side
from minimax_edu.values import is_value, is_whole

LARGEST = 19
MOVES_A_POINT = 4
Move = tuple[int, int] | str


class Goban(NamedTuple):
    """A position. A set of points is an integer's bits, with a spare bit after each row."""

    size: int
    movers: int = 0
    rivals: int = 0
    ko: int = 0
    passes: int = 0
    played: int = 0

    @property
    def black_and_white(self) -> tuple[int, int]:
        return (self.rivals, self.movers) if self.played % 2 else (self.movers, self.rivals)

    def is_ko(self, move: Move) -> bool:
        return _points(self.size)[move] == self.ko

    def __repr__(self) -> str:
        black, white = self.black_and_white
        marks = [
            "X" if p & black else "O" if p & white else "." for p in _points(self.size).values()
        ]
        rows = (marks[start : start + self.size] for start in range(0, len(marks), self.size))
        return "\n".join(map(" ".join, rows))


@cache
def _points(size: int) -> dict[Move, int]:
    return {
        (row, column): 1 << row * (size + 1) + column
        for row in range(size)
        for column in range(size)
    }


@lru_cache(maxsize=50_000)
def _moves_on(points: int, size: int) -> tuple[Move, ...]:
    return (*(move for move, point in _points(size).items() if point & points), "pass")


class Go:
    """A win is worth 1. `score` gives the margin."""

    def __init__(self, size: int = 5, komi: float = 2.5) -> None:
        if not is_whole(size, 2) or size > LARGEST:
            raise ValueError(f"size must be a whole number from 2 to {LARGEST}, not {size!r}.")
        if not is_value(komi) or not isfinite(komi):
            raise ValueError(f"komi must be a number, not {komi!r}.")
        size = int(size)
        self.size, self.komi, self.initial = size, komi, Goban(size)
        self._point = _points(size)
        self._board = sum(self._point.values())

    def _around(self, points: int) -> int:
        row = self.size + 1
        return (points << 1 | points >> 1 | points << row | points >> row) & self._board

    def _spread(self, start: int, within: int) -> int:
        """The points of `within` that can be reached from next to `start`."""
        reached, edge = 0, self._around(start) & within
        while edge:
            reached |= edge
            edge = self._around(edge) & within & ~reached
        return reached

    def _captives(self, state: Goban, point: int) -> int:
        empty = self._board ^ state.movers ^ state.rivals ^ point
        if not self._around(point) & state.rivals & ~self._around(empty):
            return 0  # every rival stone beside the point has another empty neighbour
        return state.rivals ^ self._spread(empty, state.rivals)

    def _is_legal(self, state: Goban, point: int) -> bool:
        empty = self._board ^ state.movers ^ state.rivals
        if not point & empty & ~state.ko:
            return False
        breathes = (
            self._around(point) & empty or self._spread(empty ^ point, state.movers | point) & point
        )
        return bool(breathes or self._captives(state, point))

    def to_move(self, state: Goban) -> Side:
        return MIN if state.played % 2 else MAX

    def actions(self, state: Goban) -> Sequence[Move]:
        if self.is_terminal(state):
            return ()
        empty = self._board ^ state.movers ^ state.rivals
        legal = empty & self._around(empty)
        enclosed = empty ^ legal
        while enclosed:
            point = enclosed & -enclosed
            enclosed ^= point
            legal |= point * self._is_legal(state, point)
        return _moves_on(legal, self.size)

    def result(self, state: Goban, action: Move) -> Goban:
        if self.is_terminal(state):
            raise ValueError("The game is over, so there are no more moves.")
        size, movers, rivals, _, passes, played = state
        if action == "pass":
            return Goban(size, rivals, movers, 0, passes + 1, played + 1)
        point = self._point.get(action, 0) if isinstance(action, tuple) else 0
        if not self._is_legal(state, point):
            raise ValueError(
                f'{action!r} is not a legal move. Play "pass", or (row, column) counted from 0, '
                "on an empty point, where it is neither suicide nor retaking a ko."
            )
        captives = self._captives(state, point)
        alone = not self._around(point) & ~rivals
        ko = captives if alone and captives.bit_count() == 1 else 0
        return Goban(size, rivals ^ captives, movers | point, ko, 0, played + 1)

    def is_terminal(self, state: Goban) -> bool:
        if not isinstance(state, Goban) or state.size != self.size:
            raise ValueError("That is not a state of this game. Start from game.initial.")
        return state.passes >= 2 or state.played >= MOVES_A_POINT * self.size**2

    def score(self, state: Goban) -> float:
        """Black's area, minus White's and the komi, with every stone counted as alive."""
        black, white = state.black_and_white
        empty = self._board ^ black ^ white
        # An empty region that both touch counts for both, and so cancels out.
        areas = [(stones | self._spread(stones, empty)).bit_count() for stones in (black, white)]
        return areas[0] - areas[1] - self.komi

    def territories(self, state: Goban) -> tuple[list[Move], list[Move]]:
        """The empty points that count for Black alone, and those that count for White alone."""
        empty = self._board ^ state.movers ^ state.rivals
        black, white = (self._spread(stones, empty) for stones in state.black_and_white)
        blacks = [move for move, point in self._point.items() if point & black & ~white]
        whites = [move for move, point in self._point.items() if point & white & ~black]
        return blacks, whites

    def utility(self, state: Goban) -> float:
        if not self.is_terminal(state):
            raise ValueError("This game is not over, so it has no utility yet.")
        score = self.score(state)
        return (score > 0) - (score < 0)

    def __repr__(self) -> str:
        return f"Go({self.size}, komi={self.komi})"
