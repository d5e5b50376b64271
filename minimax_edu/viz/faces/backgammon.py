"""The small backgammon: click a checker, then where it lands."""

from collections.abc import Sequence

from minimax_edu.game import MAX, MIN
from minimax_edu.games.backgammon import BAR, OFF, START, Move, Race
from minimax_edu.viz.faces.plain import DARK_SQUARE, LIGHT_SQUARE, Clicks, Face

HEIGHT = len(START)
TRAY = "#d5d9de"
# A player's bar is at the end where they come in, and their borne-off checkers at the other.
NAMES = ["O off", "X bar", *map(str, range(1, OFF)), "O bar", "X off"]


class BackgammonFace(Face):
    kind = "backgammon"
    title = "A backgammon board"
    sides = {MAX: "X", MIN: "O"}
    numbered_edges = False
    cell_pixels = 44

    def __init__(self, state: Race) -> None:
        super().__init__(state)
        stacks = ["O" * state.o.count(OFF), "X" * state.x.count(BAR)]
        stacks += [
            *map(state.stack, range(1, OFF)),
            "O" * state.o.count(BAR),
            "X" * state.x.count(OFF),
        ]
        self.rows = [
            "".join(stack.rjust(HEIGHT, ".")[row] for stack in stacks) for row in range(HEIGHT)
        ]
        self.marks, self.height, self.width = "".join(self.rows), HEIGHT, len(NAMES)

    def column_names(self) -> list[str]:
        return NAMES

    def cell_name(self, cell: int) -> str:
        name = NAMES[cell % self.width]
        return f"{'Point ' * name.isdigit()}{name}, place {HEIGHT - cell // self.width}"

    def colour(self, cell: int) -> str:
        if not NAMES[cell % self.width].isdigit():
            return TRAY
        return DARK_SQUARE if cell % 2 else LIGHT_SQUARE

    def target(self, cell: int) -> int:
        return (HEIGHT - 1) * self.width + cell % self.width

    def clicks(self, move: Move) -> Clicks:
        mark = self.sides[self.state.to_move]
        names = (
            []
            if isinstance(move, str)
            else [f"{mark} {at}" if isinstance(at, str) else str(at) for at in move]
        )
        return tuple(self.target(NAMES.index(name)) for name in names)

    def move_name(self, move: Move) -> str:
        return "→".join(map(str, move)) if isinstance(move, tuple) else str(move)

    def warning(self, moves: Sequence[Move]) -> str:
        return f"The die shows {self.state.roll}."

    def ending(self, utility: float) -> str:
        return "All four are borne off."
