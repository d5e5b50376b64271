"""Go: black and white stones on a wooden board."""

from matplotlib.path import Path

from minimax_edu.game import MAX, MIN
from minimax_edu.games.go import Go
from minimax_edu.viz.faces.plain import LIGHT_SQUARE, Face
from minimax_edu.viz.pieces import Piece, checker


def _line(left: float, top: float) -> tuple[Path, str]:
    """A strip through the middle of a cell."""
    corners = [(left, top), (1 - left, top), (1 - left, 1 - top), (left, 1 - top), (left, top)]
    return Path(corners, closed=True), "#6b5330"


class GoFace(Face):
    kind = "go"
    title = "A Go board"
    sides = {MAX: "Black", MIN: "White"}
    words = {".": "empty", "X": "black stone", "O": "white stone"}

    def pieces(self) -> dict[str, Piece]:
        point = [_line(0, 0.485), _line(0.485, 0)]
        # A stone is a checker without its groove.
        black, white = (checker(is_black, False)[:-2] for is_black in (True, False))
        return {".": point, "X": [*point, *black], "O": [*point, *white]}

    def colour(self, cell: int) -> str:
        return LIGHT_SQUARE

    def ending(self, utility: float) -> str:
        lead = Go(self.state.size, komi=0).score(self.state)
        if not lead:
            return "Before komi, the scores are level."
        return f"Before komi, {'Black' if lead > 0 else 'White'} leads by {abs(lead)}."
