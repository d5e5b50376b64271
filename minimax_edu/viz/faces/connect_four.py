"""Connect Four: a click anywhere in a column stands for its lowest empty cell."""

from itertools import product

from minimax_edu.game import MAX, MIN
from minimax_edu.games.connect_four import Stones
from minimax_edu.viz.faces.plain import Clicks, Face
from minimax_edu.viz.pieces import Piece, hole

FRAME = "#3b4a63"


class ConnectFourFace(Face):
    kind = "connect-four"
    title = "A Connect Four board"
    sides = {MAX: "X", MIN: "O"}
    numbered_edges = False
    cell_pixels = 54

    def __init__(self, state: Stones) -> None:
        super().__init__(state)
        self.width, self.height = state.size  # even a single row is a board
        self.rows, self.marks = state.rows, "".join(state.rows)

    def pieces(self) -> dict[str, Piece]:
        return super().pieces() | {".": hole()}

    def column_names(self) -> list[str]:
        return [str(column + 1) for column in range(self.width)]

    def cell_name(self, cell: int) -> str:
        return f"Column {cell % self.width + 1}, row {self.height - cell // self.width}"

    def colour(self, cell: int) -> str:
        return FRAME

    def stressed(self) -> list[int]:
        found = []
        directions = [(0, 1), (1, 0), (1, 1), (1, -1)]
        for cell, (down, right) in product(range(len(self.marks)), directions):
            row, column = divmod(cell, self.width)
            if row + 3 * down < self.height and 0 <= column + 3 * right < self.width:
                line = [cell + step * (down * self.width + right) for step in range(4)]
                if {self.marks[each] for each in line} in ({"X"}, {"O"}):
                    found += line
        return found

    def target(self, cell: int) -> int:
        top = cell % self.width
        return top + self.width * max(0, self.marks[top :: self.width].rfind("."))

    def clicks(self, move: int) -> Clicks:
        return (self.target(move - 1),)

    def ending(self, utility: float) -> str:
        return "Four in a row." if utility else "The board is full."
