"""Find the board among a program's variables, and read it as tic-tac-toe if it is that."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from functools import cache
from typing import Any

from minimax_edu.games.tictactoe import LINES
from minimax_edu.tracing.moments import Call
from minimax_edu.tracing.record import VALUE_NAMES
from minimax_edu.tracing.recursion import CallTree, is_named, move_tried
from minimax_edu.tracing.visits import Visit

# A board as the program has it: each cell under its own subscript.
Cells = dict[Any, Any]
OTHER = {"X": "O", "O": "X"}


def cells_of(thing: Any) -> Cells:
    """Empty if the thing cannot be a board."""
    if isinstance(thing, dict):
        cells = thing
    elif isinstance(thing, list | tuple) or (isinstance(thing, str) and len(thing) >= 9):
        cells = dict(enumerate(thing))
        if all(isinstance(row, list | tuple | str) and len(row) > 2 for row in thing):
            cells = {(r, c): cell for r, row in enumerate(thing) for c, cell in enumerate(row)}
    else:
        return {}
    is_plain = all(isinstance(cell, Hashable) for cell in cells.values())
    return cells if is_plain and len(cells) > 2 else {}


def changes(before: Cells, after: Cells) -> Cells:
    return {key: cell for key, cell in after.items() if before.get(key) != cell}


def winner(marks: str) -> str:
    return next((marks[a] for a, b, c in LINES if marks[a] == marks[b] == marks[c] != "."), "")


def is_over(marks: str) -> bool:
    return bool(winner(marks)) or "." not in marks


def placed(marks: str, cell: int, mark: str) -> str:
    return marks[:cell] + mark + marks[cell + 1 :]


@cache
def outcome(marks: str, mover: str) -> int:
    """1, 0 or -1 for the mover. Unlike the course's game, this takes a board that cannot arise."""
    if is_over(marks):
        return 0 if not winner(marks) else 1 if winner(marks) == mover else -1
    empty = (cell for cell, mark in enumerate(marks) if mark == ".")
    return max(-outcome(placed(marks, cell, mover), OTHER[mover]) for cell in empty)


class Boards:
    """Each visit's board as it was on entry, or none if the calls have no board in common."""

    def __init__(self, tree: CallTree, known_signs: dict[Any, str]) -> None:
        self.tree = tree
        self.holder: dict[Visit, tuple[Call, str]] = {}
        self.cells: dict[Visit, Cells] = {}
        self.signs: dict[Any, str] = {}
        self._first_number = 0
        self._find_below_the_root()
        if self.cells or not tree.root.children:
            self._find_at_the_root()
        if tree.root not in self.cells or self._are_a_move_behind():
            self.holder, self.cells = {}, {}
        elif self._counts_from_one():
            self._first_number = 1
            self.cells = {visit: self.renumbered(cells) for visit, cells in self.cells.items()}
        self.keys = list(self.cells.get(tree.root, ()))
        self._read_the_signs()
        if self.signs and self.signs.keys() <= known_signs.keys():
            self.signs = known_signs
        if self.signs and len(self.keys) == 10 and self.keys[0] == 0:
            del self.keys[0]  # left unused, so that the cells count from 1
        elif self.signs and len(self.keys) == 9 and len(set(map(type, self.keys))) == 1:
            self.keys.sort(key=lambda key: 0 if isinstance(key, str) else key)
        self.is_tic_tac_toe = bool(self.signs) and len(self.keys) == 9

    def _find_below_the_root(self) -> None:
        """Find a variable that varies but has one size in every call: 9, or else the largest."""
        visits = list(self.tree.root.walk())[1:]
        by_size: dict[int, dict[Visit, tuple[Call, str]]] = defaultdict(dict)
        variety: dict[str, set[str]] = defaultdict(set)
        found = [
            (visit, call, name, cells)
            for visit in visits
            for call in reversed(visit.calls)
            if call.code in self.tree.searches
            for name, thing in call.moments[0].variables.items()
            if (cells := cells_of(thing))
        ]
        for _, _, name, cells in found:
            variety[name].add(repr(cells))
        for visit, call, name, cells in sorted(found, key=lambda each: -len(variety[each[2]])):
            if len(variety[name]) > 1 or len(visits) == 1 or _has_letters(cells):
                by_size[len(cells)].setdefault(visit, (call, name))
        sizes = [size for size, holders in by_size.items() if len(holders) == len(visits)]
        self.holder = by_size[9 if 9 in sizes else max(sizes)] if sizes else {}
        self.cells = {visit: self.cells_at(visit, 0) for visit in self.holder}

    def _find_at_the_root(self) -> None:
        """The root may be given its board in another form, so take the one nearest its child's."""
        root = self.tree.root
        below = self.cells[root.children[0]] if root.children else {}
        found = [
            (abs(len(changes(cells, below)) - 1), at > 0, call, name, cells)
            for call in root.calls
            for at, moment in enumerate(call.moments[:40])
            for name, thing in moment.variables.items()
            if (cells := cells_of(thing))
            and (cells.keys() == below.keys() if below else _has_letters(cells))
        ]
        if found:
            *_, call, name, self.cells[root] = min(found, key=lambda each: each[:2])
            self.holder[root] = call, name

    def _are_a_move_behind(self) -> bool:
        """Some programs hand each call a move to make, with the board from before that move."""
        root = self.tree.root
        rest = {
            repr([it for name, it in call.given.items() if name not in call.moments[0].bounds])
            for call in (child.calls[0] for child in root.children)
        }
        return len(rest) > 1 and all(self.cells[c] == self.cells[root] for c in root.children)

    def _counts_from_one(self) -> bool:
        """Whether the program calls the cells of a list of nine 1 to 9."""
        root = self.tree.root
        cells, returns = self.cells[root], root.ending.text if root.ending else ""
        tried = [(move_tried(root, c), changes(cells, self.cells[c])) for c in root.children]
        return list(cells) == list(range(9)) and bool(
            re.fullmatch(r"return .*\+ *1", returns)
            or (tried and all([move] == [key + 1 for key in keys] for move, keys in tried))
            or self._keeps_its_move_from_one(returns)
        )

    def _keeps_its_move_from_one(self, returns: str) -> bool:
        """Whether the variable that the root returns is set to one more than the cell tried."""
        root, kept = self.tree.root, []
        name = returns.removeprefix("return ")
        for child in () if re.search(VALUE_NAMES, name) else root.children:
            lines = [at for at in root.moments_after(child) if at.call is root.calls[0]]
            held = [str(at.variables.get(name)) for at in lines]
            tried = changes(self.cells[root], self.cells[child])
            kept += [held[-1:] == [str(key + 1) for key in tried]] * (held[:1] != held[-1:])
        return bool(kept) and all(kept)

    def renumbered(self, cells: Cells) -> Cells:
        is_a_list = self._first_number and list(cells) == list(range(9))
        return {key + 1: cell for key, cell in cells.items()} if is_a_list else cells

    def _read_the_signs(self) -> None:
        """Two signs are marks, and any other is an empty cell."""
        everywhere = {cell for cells in self.cells.values() for cell in cells.values()}
        replaced = Counter(old for old, _ in self._replacements())
        made = [new for old, new in self._replacements() if replaced[old] > replaced[new]]
        letters = {cell: cell.upper() for cell in everywhere if cell in ("X", "O", "x", "o")}
        others = everywhere - {sign for sign, _ in replaced.most_common(1)} - {None, " ", ""}
        if letters:
            self.signs = letters | dict.fromkeys({"0", 0} & set(made), "O")
        elif made and len(others) <= 2 and len(self.keys) >= 9:
            at_the_root = list(self.cells[self.tree.root].values())
            order = sorted(others, key=lambda sign: (-at_the_root.count(sign), sign != made[0]))
            self.signs = dict(zip(order, "XO", strict=False))

    def _replacements(self) -> Iterator[tuple[Any, Any]]:
        for visit in self.tree.root.walk() if self.cells else ():
            for child in visit.children[:1]:
                for key, new in changes(self.cells[visit], self.cells[child]).items():
                    yield self.cells[visit].get(key), new

    def cells_at(self, visit: Visit, moment: int) -> Cells:
        call, name = self.holder[visit]
        return self.renumbered(cells_of(call.moments[moment].variables.get(name)))

    def marks(self, cells: Cells) -> str:
        return "".join(self.signs.get(cells.get(key), ".") for key in self.keys)

    def picture(self, cells: Cells) -> str:
        last = self.keys[-1] if self.keys else None
        width = 3 if self.is_tic_tac_toe else last[1] + 1 if isinstance(last, tuple) else 0
        if not (self.signs and width):
            return " ".join(map(str, cells.values())) if len(cells) < 7 else ""
        marks = self.marks(cells)
        return "\n".join(" ".join(marks[at : at + width]) for at in range(0, len(marks), width))


def _has_letters(cells: Cells) -> bool:
    return len(cells) in (9, 10) and any(cell in ("X", "O", "x", "o") for cell in cells.values())


def own_calls(visit: Visit) -> list[Call]:
    return [call for call in visit.calls if is_named(call.code)]
