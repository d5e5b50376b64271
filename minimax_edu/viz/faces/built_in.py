"""The faces of the games that come with the package."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from minimax_edu.game import MAX, MIN, Side, opponent
from minimax_edu.games.backgammon import BAR, OFF, START, Move, Race
from minimax_edu.games.checkers import PLACE, SQUARE, Pieces, Route, is_jump
from minimax_edu.games.connect_four import Stones
from minimax_edu.games.connect_four_geometry import geometry
from minimax_edu.games.go import Go, Goban
from minimax_edu.games.tictactoe import LINES, Board
from minimax_edu.values import format_value
from minimax_edu.viz.faces.pieces import GO_POINT, HOLE, checker, chessman, disc, territory_square
from minimax_edu.viz.faces.plain import Clicks, Face, GridFace, moves_are_cells
from minimax_edu.viz.picture import load_matplotlib

LIGHT_SQUARE, DARK_SQUARE, TRAY = "#efdcb9", "#b98e66", "#d5d9de"
CHESSMEN = {"p": "pawn", "n": "knight", "b": "bishop", "r": "rook", "q": "queen", "k": "king"}
FILES, RANKS = "abcdefgh", "87654321"
# X moves to the right: it enters from the bar on the left, and bears off on the right.
BACKGAMMON_COLUMNS = ["O off", "X bar", *map(str, range(1, OFF)), "O bar", "X off"]


class TicTacToeFace(Face):
    """A move is one click on a numbered cell."""

    kind = "tictactoe"
    title = "A tic-tac-toe board"
    sides = {MAX: "X", MIN: "O"}
    numbered_edges = False
    cell_pixels = 79
    pieces = {}

    def __init__(self, state: str) -> None:
        super().__init__(state if isinstance(state, Board) else Board(state))

    def cell_name(self, cell: int) -> str:
        return f"Cell {cell}"

    def number(self, cell: int) -> str:
        return str(cell)

    def stressed(self) -> list[int]:
        won = (line for line in LINES if {self.marks[cell] for cell in line} in ({"X"}, {"O"}))
        return [cell for line in won for cell in line]

    def clicks(self, move: int) -> Clicks:
        return (move,)

    def refusal(self, cell: int) -> str:
        return f"Cell {cell} is taken."

    def ending(self, game: Any) -> str:
        return ""


class ConnectFourFace(Face):
    """A click anywhere in a column counts as a click on its lowest empty cell."""

    kind = "connect-four"
    title = "A Connect Four board"
    sides = {MAX: "X", MIN: "O"}
    numbered_edges = False
    cell_pixels = 54
    background = "#3b4a63"
    pieces = Face.pieces | {".": HOLE}

    def __init__(self, state: Stones) -> None:
        super().__init__(state)
        self.width, self.height = state.size  # even a single row is a board
        self.rows, self.marks = state.rows, "".join(state.rows)

    def column_names(self) -> list[str]:
        return [str(column + 1) for column in range(self.width)]

    def cell_name(self, cell: int) -> str:
        return f"Column {cell % self.width + 1}, row {self.height - cell // self.width}"

    def stressed(self) -> list[int]:
        board, mark = geometry(*self.state.size), self.state.mark
        bits = [bit for row in board.grid for bit in row]
        won = (line for line in board.lines if set(map(mark, line)) in ({"X"}, {"O"}))
        return [bits.index(bit) for line in won for bit in line]

    def target(self, cell: int) -> int:
        top = cell % self.width
        return top + self.width * max(0, self.marks[top :: self.width].rfind("."))

    def clicks(self, move: int) -> Clicks:
        return (self.target(move - 1),)

    def refusal(self, cell: int) -> str:
        return f"Column {cell % self.width + 1} is full."

    def ending(self, game: Any) -> str:
        return "Four in a row." if game.utility(self.state) else "The board is full."


class CheckersFace(Face):
    """Click the piece, then each square that it lands on."""

    kind = "checkers"
    title = "A checkers board"
    sides = {MAX: "Black", MIN: "White"}
    words = {".": "empty", "b": "black man", "B": "black king", "w": "white man", "W": "white king"}
    side_at_top = MAX
    numbered_edges = False
    cell_pixels = 52
    pieces = {mark: checker(mark in "bB", mark.isupper()) for mark in "bBwW"}

    def cell_name(self, cell: int) -> str:
        return f"Square {self.number(cell)}" if self.number(cell) else "Light square"

    def number(self, cell: int) -> str:
        return str(SQUARE.get(divmod(cell, 8), ""))

    def colour(self, cell: int) -> str:
        return DARK_SQUARE if self.number(cell) else LIGHT_SQUARE

    def clicks(self, move: Route) -> Clicks:
        return tuple(8 * PLACE[square][0] + PLACE[square][1] for square in move)

    def move_name(self, move: Route) -> str:
        return ("x" if is_jump(move) else "-").join(map(str, move))

    def warning(self, moves: Sequence[Route]) -> str:
        return "A jump is compulsory." if is_jump(moves[0]) else ""

    def ending(self, game: Any) -> str:
        if game.utility(self.state):
            return f"{self.sides[self.state.to_move]} has no move."
        return "Forty moves each with no capture and no man moved."


class ChessFace(Face):
    """Click the piece, then where it goes. Imports no python-chess, which is optional."""

    kind = "chess"
    title = "A chess board"
    sides = {MAX: "White", MIN: "Black"}
    words = {
        ".": "empty",
        **{letter: f"black {name}" for letter, name in CHESSMEN.items()},
        **{letter.upper(): f"white {name}" for letter, name in CHESSMEN.items()},
    }
    side_at_top = MIN
    cell_pixels = 52

    def __init__(self, state: Any) -> None:
        super().__init__(state)
        self.board = state.board
        if load_matplotlib():  # or else the pieces are shown as their letters
            self.pieces = {letter: chessman(letter) for letter in self.words if letter != "."}

    def row_names(self) -> list[str]:
        return list(RANKS)

    def column_names(self) -> list[str]:
        return list(FILES)

    def cell_name(self, cell: int) -> str:
        return FILES[cell % 8] + RANKS[cell // 8]

    def colour(self, cell: int) -> str:
        return DARK_SQUARE if sum(divmod(cell, 8)) % 2 else LIGHT_SQUARE

    def stressed(self) -> list[int]:
        return [self.marks.index(self._in_movers_colour("k"))] if self.board.is_check() else []

    def clicks(self, move: Any) -> Clicks:
        squares = move.uci()[:2], move.uci()[2:4]
        return tuple(8 * RANKS.index(rank) + FILES.index(file) for file, rank in squares)

    def choice(self, move: Any) -> str:
        return self._in_movers_colour(move.uci()[4:])

    def move_name(self, move: Any) -> str:
        return str(self.board.san(move))

    def warning(self, moves: Sequence[Any]) -> str:
        return "Check." if self.board.is_check() else ""

    def ending(self, game: Any) -> str:
        if game.utility(self.state):
            return "Checkmate."
        if self.board.is_stalemate():
            return "Stalemate."
        if self.board.is_insufficient_material():
            return "Too few pieces are left to mate."
        if self.board.halfmove_clock >= 100:
            return "Fifty moves each with no capture and no pawn moved."
        return "The same position for the third time."

    def _in_movers_colour(self, letter: str) -> str:
        return letter.upper() if self.board.turn else letter


class BackgammonFace(Face):
    """Click a checker, then where it lands."""

    kind = "backgammon"
    title = "A backgammon board"
    sides = {MAX: "X", MIN: "O"}
    numbered_edges = False
    cell_pixels = 44

    def __init__(self, state: Race) -> None:
        super().__init__(state)
        stacks = ["O" * state.o.count(OFF), "X" * state.x.count(BAR)]
        stacks += map(state.stack, range(1, OFF))
        stacks += ["O" * state.o.count(BAR), "X" * state.x.count(OFF)]
        self.height, self.width = len(START), len(stacks)
        columns = [stack.rjust(self.height, ".") for stack in stacks]
        self.rows = ["".join(column[row] for column in columns) for row in range(self.height)]
        self.marks = "".join(self.rows)

    def column_names(self) -> list[str]:
        return BACKGAMMON_COLUMNS

    def cell_name(self, cell: int) -> str:
        name = BACKGAMMON_COLUMNS[cell % self.width]
        return f"{'Point ' * name.isdigit()}{name}, place {self.height - cell // self.width}"

    def colour(self, cell: int) -> str:
        if not BACKGAMMON_COLUMNS[cell % self.width].isdigit():
            return TRAY
        return DARK_SQUARE if cell % 2 else LIGHT_SQUARE

    def target(self, cell: int) -> int:
        return (self.height - 1) * self.width + cell % self.width

    def clicks(self, move: Move) -> Clicks:
        if isinstance(move, str):  # a pass
            return ()
        mark = self.sides[self.state.to_move]
        names = [f"{mark} {at}" if isinstance(at, str) else str(at) for at in move]
        return tuple(self.target(BACKGAMMON_COLUMNS.index(name)) for name in names)

    def move_name(self, move: Move) -> str:
        return "→".join(map(str, move)) if isinstance(move, tuple) else str(move)

    def deed(self, move: Move, after: Race) -> str:
        if move == "pass":
            return "could not move, and passed"
        rival = opponent(self.state.to_move)
        is_hit = _on_the_bar(after, rival) > _on_the_bar(self.state, rival)
        hit = f" and hit an {self.sides[rival]} checker, which goes to the bar"
        return f"played {self.move_name(move)}{hit * is_hit}"

    def warning(self, moves: Sequence[Move]) -> str:
        die = f"The die shows {self.state.roll}."
        if "pass" in moves:
            return f"{die} No checker can move, so press pass."
        if _on_the_bar(self.state, self.state.to_move):
            return f"{die} The checker on the bar must move first."
        return die

    def ending(self, game: Any) -> str:
        return "All four are borne off."


def _on_the_bar(state: Race, side: Side) -> int:
    return (state.x if side == MAX else state.o).count(BAR)


class GoFace(GridFace):
    """When the game is over, x and o mark the empty points that count for each side."""

    kind = "go"
    title = "A Go board"
    sides = {MAX: "Black", MIN: "White"}
    words = {
        ".": "empty",
        "X": "black stone",
        "O": "white stone",
        "x": "Black's territory",
        "o": "White's territory",
    }
    value_name = "Value"  # in Go, a score is a number of points
    background = LIGHT_SQUARE
    pieces = {
        ".": GO_POINT,
        "X": GO_POINT + disc(is_black=True),
        "O": GO_POINT + disc(is_black=False),
        "x": GO_POINT + territory_square(is_black=True),
        "o": GO_POINT + territory_square(is_black=False),
    }

    def __init__(self, state: Goban) -> None:
        super().__init__(state)
        rules = Go(state.size)
        if rules.is_terminal(state):
            marks = list(self.marks)
            for mark, points in zip("xo", rules.territories(state), strict=True):
                for point in points:
                    marks[self.clicks(point)[0]] = mark
            self.marks = "".join(marks)

    def refusal(self, cell: int) -> str:
        if self.marks[cell] != ".":
            return "That point is taken."
        if self.state.is_ko(divmod(cell, self.width)):
            return "Ko: you may not take this stone back at once. Play somewhere else first."
        return "That would be suicide: your group would have no empty point beside it."

    def deed(self, move: Any, after: Goban) -> str:
        if move == "pass":
            return "passed"
        taken = (self.state.rivals ^ after.movers).bit_count()
        return f"played {move}" + f" and captured {_counted(taken, 'stone')}" * bool(taken)

    def warning(self, moves: Sequence[Any]) -> str:
        return "A second pass ends the game." if self.state.passes else ""

    def ending(self, game: Any) -> str:
        lines = ["The game has reached its limit of moves."] * (self.state.passes < 2)
        for name, mark, komi in [("Black", "X", 0), ("White", "O", game.komi)]:
            stones, territory = self.marks.count(mark), self.marks.count(mark.lower())
            parts = f"{_counted(stones, 'stone')} + {territory} territory"
            parts += f" + {format_value(komi)} komi" * (mark == "O")
            total = _counted(stones + territory + komi, "point")
            lines.append(f"{name}: {parts} = {total}.")
        margin = _counted(abs(game.score(self.state)), "point")
        return "\n".join([*lines, f"The margin is {margin}."])


def _counted(amount: float, noun: str) -> str:
    return f"{format_value(amount)} {noun}{'s' * (amount != 1)}"


FACES: dict[type, type[Face]] = {
    Board: TicTacToeFace,
    Stones: ConnectFourFace,
    Pieces: CheckersFace,
    Race: BackgammonFace,
    Goban: GoFace,
}


def face_for(state: Any) -> type[Face]:
    # python-chess is optional, and no chess position exists until its game has been imported.
    chess_game = sys.modules.get("minimax_edu.games.chess.game")
    if chess_game and isinstance(state, chess_game.Position):
        return ChessFace
    return FACES.get(type(state), Face)


def face_to_play(game: Any, state: Any) -> type[Face]:
    face = face_for(state)
    with suppress(Exception):  # the board reports a fault in the rules if play comes to it
        if face is Face and moves_are_cells(game, state):
            return GridFace
    return face
