"""A recorded program as a game, so that it can be drawn and judged like any other search."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from minimax_edu.exercises.programs.boards import OTHER, Boards, changes, is_over
from minimax_edu.game import MAX, Side, opponent
from minimax_edu.tracing.guard import Stopped
from minimax_edu.tracing.moments import Call
from minimax_edu.tracing.record import Trace
from minimax_edu.tracing.recursion import is_named, loop_lines, move_tried
from minimax_edu.tracing.visits import Visit


@dataclass(eq=False, repr=False)
class Spot:
    """What is known of one call's position. `player` is a mark, or the side that the code names."""

    picture: str = ""
    name: str = ""
    player: Any = None
    side: Side = MAX
    # A last move of `...` stands for any that a loop left untried.
    moves: list[Any] = field(default_factory=list)
    utility: float | None = None
    visit: Visit | None = None

    def __repr__(self) -> str:
        return self.picture


class RecordedGame:
    """A game made from what the run shows, and the rules of tic-tac-toe."""

    def __init__(self, boards: Boards, mark: str) -> None:
        """`mark` is the one that the root should place, if the caller knows that."""
        self.boards, root = boards, boards.tree.root
        for visit in root.walk():
            visit.state = Spot(boards.picture(boards.cells.get(visit, {})), visit=visit)
        self.initial: Spot = root.state
        self.with_named_moves: set[Visit] = set()
        self.initial.player = mark or (self._first_mark() if boards.is_tic_tac_toe else None)
        for visit in root.walk():
            (self._read_marks if boards.is_tic_tac_toe else self._read_loop)(visit)
        if not boards.is_tic_tac_toe:
            _borrow_names(list(root.walk()))

    def marks(self, visit: Visit) -> str:
        return self.boards.marks(self.boards.cells[visit])

    def _first_mark(self) -> str:
        """The mark that the root places, or else the one whose turn it is."""
        root = self.boards.tree.root
        before = self.marks(root)
        after = self.marks(root.children[0]) if root.children else before
        placed = [mark for mark in "XO" if after.count(mark) > before.count(mark)]
        return placed[0] if len(placed) == 1 else min("XO", key=before.count)

    @property
    def is_out_of_turn(self) -> bool:
        if not (self.boards.is_tic_tac_toe and self.initial.visit):
            return False
        marks, mark = self.marks(self.initial.visit), self.initial.player
        return marks.count(mark) > marks.count(OTHER[mark])

    def _read_marks(self, visit: Visit) -> None:
        marks, keys, cells = self.marks(visit), self.boards.keys, self.boards.cells
        empty = [key for key, mark in zip(keys, marks, strict=True) if mark == "."]
        visit.state.moves = [] if is_over(marks) and not visit.children else empty
        earlier: list[Any] = []
        for child in visit.children:
            changed = list(changes(cells[visit], cells[child]))
            new = [key for key in changed if key not in earlier]
            child.move = next(iter(new + changed), None)
            child.state.player = OTHER[visit.state.player]
            earlier += changed

    def _read_loop(self, visit: Visit) -> None:
        moves = [move_tried(visit, child) for child in visit.children]
        if None not in moves and len(set(moves)) == len(moves):
            self.with_named_moves.add(visit)
            for child, move in zip(visit.children, moves, strict=True):
                child.move = move
        visit.state.moves = [child.move for child in visit.children] + [...] * _leaves_early(visit)

    def to_move(self, state: Spot) -> Side:
        return state.side

    def actions(self, state: Spot) -> list[Any]:
        return state.moves

    def result(self, state: Spot, action: Any) -> Spot:
        """A position that the program did not enter."""
        other = opponent(state.side)
        if not (self.boards.is_tic_tac_toe and state.visit):
            return Spot("…", side=other)
        signs = {mark: sign for sign, mark in self.boards.signs.items()}
        cells = self.boards.cells[state.visit] | {action: signs.get(state.player)}
        return Spot(self.boards.picture(cells), side=other)

    def is_terminal(self, state: Spot) -> bool:
        return state.utility is not None

    def utility(self, state: Spot) -> float:
        return state.utility or 0

    def name_of(self, state: Spot) -> str:
        return state.name


def _leaves_early(visit: Visit) -> bool:
    """Whether a `break` or a `return` ended the loop over the children."""
    if not (visit.children and visit.finished and (leaving := visit.loop_exit)):
        return False
    calling, *later = (m for m in visit.moments_after(visit.children[-1]) if m.call is leaving.call)
    headers = (at for at in later if at.text.startswith(("for ", "while ")))
    goes_round = any(header.line <= calling.line for header in headers)
    is_in_a_loop = is_named(leaving.call.code) and calling.line in loop_lines(leaving.call.code)
    return is_in_a_loop and bool(calling.text) and not goes_round


def _borrow_names(visits: list[Visit]) -> None:
    """Use the program's own names for its nodes, if some variable holds them."""
    entries = [visit.calls[-1].moments[0].variables if visit.calls else {} for visit in visits]
    for variable in entries[-1]:
        names = [entry.get(variable) for entry in entries]
        are_short = all(isinstance(name, str) and 0 < len(name) <= 6 for name in names)
        if are_short and len(set(names)) == len(names) > 2:
            for visit, name in zip(visits, names, strict=True):
                visit.state.name = name


class ProgramRun(Trace):
    game: RecordedGame
    hides_calls = False

    def sign(self, visit: Visit) -> int:
        return self.signs[visit.state.side]

    @cached_property
    def search_at_the_root(self) -> Call | None:
        """None if the root only loops over the moves, and leaves the recursion to others."""
        searches = self.game.boards.tree.searches
        return next((call for call in self.root.calls if call.code in searches), None)

    @property
    def is_partial(self) -> bool:
        """Whether it was too large to record. A search stopped in its first calls is endless."""
        is_busy = len(self.visits) > 100 and not self.root.children[-1].finished
        was_stopped = isinstance(self.error, Stopped) and is_busy
        return was_stopped or any(visit.cut_off and visit.finished for visit in self.visits)

    @property
    def notes(self) -> list[str]:
        too_large = (
            f"This search is too large to record in full, so only {len(self.visits):,} of its "
            "calls are shown. To see it all, try a position nearer the end, or a lower depth."
        )
        return [too_large] * self.is_partial
