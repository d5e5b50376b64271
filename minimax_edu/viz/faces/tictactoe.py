"""Tic-tac-toe: a move is one click on a numbered cell."""

from minimax_edu.game import MAX, MIN
from minimax_edu.games.tictactoe import LINES, Board
from minimax_edu.viz.faces.plain import Clicks, Face
from minimax_edu.viz.pieces import Piece


class TicTacToeFace(Face):
    kind = "tictactoe"
    title = "A tic-tac-toe board"
    sides = {MAX: "X", MIN: "O"}
    numbered_edges = False
    cell_pixels = 79

    def __init__(self, state: str) -> None:
        super().__init__(state if isinstance(state, Board) else Board(state))

    def pieces(self) -> dict[str, Piece]:
        return {}

    def cell_name(self, cell: int) -> str:
        return f"Cell {cell}"

    def number(self, cell: int) -> str:
        return str(cell)

    def stressed(self) -> list[int]:
        won = (line for line in LINES if {self.marks[cell] for cell in line} in ({"X"}, {"O"}))
        return [cell for line in won for cell in line]

    def clicks(self, move: int) -> Clicks:
        return (move,)

    def ending(self, utility: float) -> str:
        return ""
