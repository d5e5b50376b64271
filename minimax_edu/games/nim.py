"""Nim: take any number of objects from one heap. Whoever takes the last object wins."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from minimax_edu.game import MAX, MIN, Side, opponent
from minimax_edu.values import is_whole


@dataclass(frozen=True, slots=True, repr=False)
class NimState:
    heaps: tuple[int, ...]
    to_move: Side

    def __str__(self) -> str:
        return str(list(self.heaps))

    def __repr__(self) -> str:
        return f"{self}, {self.to_move} to move"


class Nim:
    """MAX starts. A move is `(heap_index, count)`, and a win is worth 1."""

    def __init__(self, heaps: Sequence[int] | int) -> None:
        self.initial = NimState(_sizes(heaps), MAX)

    def to_move(self, state: NimState) -> Side:
        return state.to_move

    def actions(self, state: NimState) -> Sequence[tuple[int, int]]:
        return [
            (index, count) for index, size in enumerate(state.heaps) for count in range(1, size + 1)
        ]

    def result(self, state: NimState, action: tuple[int, int]) -> NimState:
        if not _is_legal(action, state.heaps):
            raise ValueError(
                f"{action!r} is not a move from {state}. A move is (heap_index, count): heaps are "
                "numbered from 0, and the count is from 1 to the size of that heap."
            )
        index, count = action
        heaps = list(state.heaps)
        heaps[index] -= int(count)
        return NimState(tuple(heaps), opponent(state.to_move))

    def is_terminal(self, state: NimState) -> bool:
        if not isinstance(state, NimState):
            raise ValueError(
                f"{state!r} is not a state of this game. Start from game.initial, "
                "or make a game of other heaps with Nim(...)."
            )
        return not any(state.heaps)

    def utility(self, state: NimState) -> float:
        if not self.is_terminal(state):
            raise ValueError(
                f"{state} is not a finished game, so it has no utility yet. "
                "Play on until game.is_terminal(state)."
            )
        # The player who is left with nothing to take has lost.
        return 1 if state.to_move == MIN else -1

    def __repr__(self) -> str:
        return f"Nim({self.initial})"


def _sizes(heaps: Any) -> tuple[int, ...]:
    if hasattr(heaps, "tolist"):  # numpy's arrays and numbers
        heaps = heaps.tolist()
    sizes = heaps if isinstance(heaps, list | tuple | range) else [heaps]
    if not sizes or not all(is_whole(size, 0) for size in sizes):
        raise ValueError(
            f"Heap sizes are whole numbers, 0 or more, as in Nim([1, 2, 3]), not {heaps!r}."
        )
    return tuple(int(size) for size in sizes)


def _is_legal(action: Any, heaps: tuple[int, ...]) -> bool:
    match action:
        case (index, count) if is_whole(index, 0) and is_whole(count, 0):
            return bool(index < len(heaps) and 1 <= count <= heaps[index])
    return False
