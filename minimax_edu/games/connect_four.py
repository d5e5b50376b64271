"""Connect Four on a board of any size. X is MAX and starts; a move is a column, counted from 1."""

import re
from collections.abc import Iterable, Iterator, Sequence
from math import ceil
from typing import NamedTuple

from minimax_edu.game import MAX, MIN, Side
from minimax_edu.games.connect_four_geometry import geometry

LARGEST_SIDE = 20
SEPARATOR = r"""[,;\[\]()"'“”‘’\ufeff]|(?<=\d)-(?=\d)"""
LINE_WORTH = (0, 1, 4, 12, 0)


class Stones(NamedTuple):
    """A position. The first four fields are sets of cells, as bits: see `Geometry`.

    `movers` are the stones of the player to move. A threat is an empty cell that would win.
    """

    movers: int
    filled: int
    movers_threats: int
    rivals_threats: int
    played: int
    won: bool
    size: tuple[int, int]

    @property
    def rows(self) -> list[str]:
        """The board as strings of "X", "O" and ".", top row first."""
        return ["".join(map(self.mark, row)) for row in geometry(*self.size).grid]

    def mark(self, cell: int) -> str:
        return "XO"[(self.played + (not self.movers & cell)) % 2] if self.filled & cell else "."

    def __repr__(self) -> str:
        return "\n".join(map(" ".join, self.rows))


class ConnectFour:
    """A win is worth more the sooner it comes: on 7 by 6, 22 minus the winner's stones."""

    def __init__(self, columns: int = 7, rows: int = 6) -> None:
        if not all(type(side) is int and 1 <= side <= LARGEST_SIDE for side in (columns, rows)):
            raise ValueError(
                f"Columns and rows must be whole numbers from 1 to {LARGEST_SIDE}, "
                f"not {columns!r} and {rows!r}."
            )
        self.columns, self.rows = columns, rows
        self._board = board = geometry(columns, rows)
        self._centre_first = [(n, board.column[n], board.lane[n]) for n in board.centre_first]
        self.initial = Stones(0, 0, 0, 0, 0, False, (columns, rows))

    def parse(self, moves: str | int | Iterable[int]) -> Stones:
        """The state after playing these columns, written as "4453", "4, 4, 5, 3" or a list."""
        if isinstance(moves, str | int):
            one_move = r"\d+" if self.columns > 9 else r"\d"
            moves = re.findall(rf"{one_move}|\S", re.sub(SEPARATOR, " ", str(moves)))
        if not isinstance(moves, Iterable):
            raise ValueError(f'Write the columns played like "4453", not {moves!r}.')
        state = self.initial
        for number, move in enumerate(moves, start=1):
            try:
                is_number = re.fullmatch(r"\d\d?", str(move))
                state = self.result(state, int(move) if is_number else move)
            except ValueError as error:
                raise ValueError(f"Move {number}: {error}") from None
        return state

    def to_move(self, state: Stones) -> Side:
        return MIN if state.played & 1 else MAX

    def actions(self, state: Stones) -> Sequence[int]:
        return sorted(self.ordered_actions(state))

    def result(self, state: Stones, action: int) -> Stones:
        movers, filled, threats, rivals_threats, played, won, size = state
        board = self._board
        try:
            column = board.column[action]
        except (KeyError, TypeError):
            column = 0
        cell = (filled + board.bottom) & column
        if won or not cell:
            problem = f"Column {action} is full" if column else "No such column"
            raise ValueError(
                "The game is over, so there are no more moves."
                if self.is_terminal(state)
                else f"{problem}. Choose one of {self.actions(state)}, not {action!r}."
            )
        empty = board.board ^ filled ^ cell
        rivals, their_threats = movers ^ filled, rivals_threats & empty
        made, won = board.completions(movers | cell) & empty, bool(cell & threats)
        return Stones(rivals, filled | cell, their_threats, made, played + 1, won, size)

    def is_terminal(self, state: Stones) -> bool:
        if not isinstance(state, Stones) or state.size != self.initial.size:
            raise ValueError("That is not a state of this game. Make one with game.parse(moves).")
        return state.won or state.played == self._board.cells

    def utility(self, state: Stones) -> float:
        if not self.is_terminal(state):
            raise ValueError("This game is not over, so it has no utility yet.")
        score = state.won * (self._board.cells + 2 - state.played) // 2
        return score if state.played % 2 else -score

    def lines(self, state: Stones) -> list[str]:
        """What is in each run of four cells, as strings such as "XX.O"."""
        return ["".join(map(state.mark, line)) for line in self._board.lines]

    def evaluate(self, state: Stones) -> float:
        """Credit each line that only one player has stones in. The result is between -1 and 1."""
        movers, rivals = state.movers, state.movers ^ state.filled
        score = 0
        for line in self._board.line_masks:
            if not line & rivals:
                score += LINE_WORTH[(line & movers).bit_count()]
            elif not line & movers:
                score -= LINE_WORTH[(line & rivals).bit_count()]
        return (-score if state.played % 2 else score) / (abs(score) + 50)

    # Hints for the engine and the solver; see minimax_edu.engine.hints.

    def key(self, state: Stones) -> int:
        return state.movers + state.filled

    def ordered_actions(self, state: Stones) -> Sequence[int]:
        free = 0 if state.won else state.filled + self._board.bottom
        return [number for number, column, _ in self._centre_first if free & column]

    def bounds(self, state: Stones, target: float) -> tuple[float, float]:
        movers, filled, threats, rivals_threats, played, won, _ = state
        board = self._board
        left = board.cells - played
        if won or not left:
            return self.utility(state), self.utility(state)
        playable = (filled + board.bottom) & board.board
        # From here until the last line, scores are from the mover's side.
        if playable & threats:
            low = high = (left + 1) // 2
        elif not (safe := _safe(playable, rivals_threats)):
            low = high = -(left // 2)
        else:
            low, high = -((left - 2) // 2) if left > 1 else 0, (left - 1) // 2
            goal = 1 - ceil(target) if played & 1 else ceil(target)
            if goal == high > 0:
                can_fork = board.can_fork(movers, filled, safe)
                low, high = (high, high) if can_fork else (low, high - 1)
            elif 0 <= goal < high and not left & 1:
                high = min(high, self._if_followed(state, playable))
        return (-high, -low) if played & 1 else (low, high)

    def _if_followed(self, state: Stones, playable: int) -> int:
        """The most that the mover can get if the rival always replies just above the mover's stone.

        This is Allis's claimeven rule. A column with an odd number of empty cells has a lowest one
        left over. To stay an upper bound, assume that the mover gets all of those.
        """
        board = self._board
        empty = board.board ^ state.filled
        rivals_share = empty & board.upper_of_pairs & ~playable
        if board.has_four(state.movers | empty ^ rivals_share):
            return board.cells
        return -1 if board.has_four(state.movers ^ state.filled | rivals_share) else 0

    def promising(self, state: Stones) -> Iterator[tuple[int, Stones]]:
        movers, filled, threats, rivals_threats, played, _, size = state
        board = self._board
        playable = (filled + board.bottom) & board.board
        safe = _safe(playable, rivals_threats)
        if playable & threats or not safe:
            cells = playable & threats or playable & rivals_threats or playable
            number = next(number for number, column, _ in self._centre_first if column & cells)
            yield number, self.result(state, number)
            return
        if safe & safe - 1:  # more than one safe cell: rank them by the threats that they make
            ranked, lanes = [], board.threats_after_each(movers, filled, safe)
            for number, column, lane in self._centre_first:
                if cell := safe & column:
                    made = lanes >> lane & board.board
                    ranked.append((-made.bit_count(), lane, number, cell, made))
            ranked.sort()
        else:
            made = board.completions(movers | safe) & (board.board ^ filled ^ safe)
            ranked = [(0, 0, safe.bit_length() // (self.rows + 1) + 1, safe, made)]
        rivals = movers ^ filled
        for _, _, number, cell, made in ranked:
            child = rivals, filled | cell, rivals_threats & ~cell, made, played + 1, False, size
            yield number, tuple.__new__(Stones, child)  # Stones(*child), with less overhead

    def __repr__(self) -> str:
        standard = (self.columns, self.rows) == (7, 6)
        return "ConnectFour()" if standard else f"ConnectFour({self.columns}, {self.rows})"


def _safe(playable: int, rivals_threats: int) -> int:
    """The playable cells that do not let the rival win at once."""
    forced = playable & rivals_threats
    return 0 if forced & (forced - 1) else (forced or playable) & ~(rivals_threats >> 1)
