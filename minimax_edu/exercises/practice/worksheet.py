"""Mark a practice problem: follow the search, and explain each step that was done wrong."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from minimax_edu.exercises.judges.tree_questions import why_cut, why_no_cut
from minimax_edu.exercises.practice.problems import Problem
from minimax_edu.game import MAX, opponent
from minimax_edu.games.tree import Subtree
from minimax_edu.games.tree_text import parse_number
from minimax_edu.tracing.visits import Visit
from minimax_edu.values import format_value
from minimax_edu.viz.graphs import game_tree
from minimax_edu.viz.reading import Reading

Path = tuple[int, ...]
SIGNS = {"≤": "≤", "<=": "≤", "<": "≤", "≥": "≥", ">=": "≥", ">": "≥", "=": "=", "": ""}
SYMBOLS = {"alpha": "α", "beta": "β"}


class Slip(NamedTuple):
    """`box` is "value", "alpha", "beta" or "cut". A blank is a step not taken yet."""

    path: Path
    box: str
    explanation: str
    blank: bool = False


@dataclass
class Worksheet:
    """What the learner typed, by (path, box), and the paths of the branches that they cut."""

    problem: Problem
    typed: dict[tuple[Path, str], str] = field(default_factory=dict)
    cut: set[Path] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.game, self.reading = self.problem.run.game, Reading(self.problem.run)
        nodes = game_tree(self.game).nodes.values()
        self.names = {n["state"].path: n["name"] or f"the leaf {n['label']}" for n in nodes}

    def slips(self) -> list[Slip]:
        """Every wrong entry, and then every step not taken yet, each in the search's order."""
        return sorted(self._slips(self.problem.run.root), key=lambda slip: slip.blank)

    def entries(self) -> list[tuple[Path, str]]:
        """The boxes that are filled and the cuts that are made, unless a cut above hides them."""
        made = [key for key, text in self.typed.items() if text.strip()]
        made += [(path, "cut") for path in sorted(self.cut)]
        return [(path, box) for path, box in made if not self._is_hidden(path, box)]

    def _is_hidden(self, path: Path, box: str) -> bool:
        hangs_from = path[:-1] if box == "cut" else path
        return any(hangs_from[: len(cut)] == cut for cut in self.cut)

    def summary(self) -> str:
        """Explains only the first wrong entry, since the later ones often follow from it."""
        slips = self.slips()
        wrong = sum(not slip.blank for slip in slips)
        if wrong:
            count = f"{wrong} entries are wrong, and have a dashed border. Here is the first. "
            return count * (wrong > 1) + slips[0].explanation
        if not slips:
            return f"Correct: every step is right.{self.remark()}"
        return f"Right so far.{self.remark()} " * bool(self.entries()) + slips[0].explanation

    def remark(self) -> str:
        """On the first cut or bound that is valid, yet not what the lesson's rules give."""
        for visit in self.problem.run.visits:
            path = visit.state.path
            for move in self.reading.skipped(visit):
                skipped = self.game.result(visit.state, move)
                if skipped.path not in self.cut and self._is_cut(skipped):
                    return (
                        f" You skip the right leaves, but the cut happens at {self.names[path]}: "
                        f"the search never enters {self.names[skipped.path]}."
                    )
            entry = self._read(path, "value")
            if isinstance(entry, Slip) or entry[1] == visit.returned:
                continue
            if not any(self._value_slips(visit)):
                return (
                    f" Your {format_value(entry[1])} at {self.names[path]} is accepted, because "
                    "the root's value stays the same. The lesson's search returns "
                    f"its best value so far there, {format_value(visit.returned)}."
                )
        return ""

    def _slips(self, visit: Visit) -> Iterator[Slip]:
        state = visit.state
        for move in self.game.actions(state):
            below = self.game.result(state, move)
            name = self.names[below.path]
            if move >= len(visit.children):
                yield from self._skipped_slips(visit, below)
                continue
            child = visit.children[move]
            if below.path in self.cut:
                why = (
                    why_no_cut(self.game, visit, child) if child.window else "Minimax cuts nothing."
                )
                yield Slip(below.path, "cut", f"The branch to {name} cannot be cut. {why}")
            elif child.children:
                yield from self._window_slips(visit, child)
                yield from self._slips(child)
        yield from self._value_slips(visit)

    def _skipped_slips(self, visit: Visit, skipped: Subtree) -> Iterator[Slip]:
        """A cut that is not made is wrong only once the learner has gone past it."""
        above, entries = visit.state.path, self.entries()
        inside = [(path, box) for path, box in entries if path[: len(skipped.path)] == skipped.path]
        if not self._is_cut(skipped):
            text = f"Look at {self.names[above]}. {why_cut(self.game, visit)}"
            text += f" Is {self.names[skipped.path]} still needed?"
            has_gone_past = bool(inside) or (above, "value") in entries
            yield Slip(skipped.path, "cut", text, blank=not has_gone_past)
        for path, box in inside:
            if box != "cut":
                text = f"The search never reaches {self.names[path]}, so its boxes stay empty."
                yield Slip(path, box, text)

    def _is_cut(self, state: Subtree) -> bool:
        """Cutting every branch of a node is as good as cutting the branch to it."""
        below = [self.game.result(state, move) for move in self.game.actions(state)]
        return state.path in self.cut or (bool(below) and all(map(self._is_cut, below)))

    def _read(self, path: Path, box: str) -> tuple[str, float] | Slip:
        what = f"{SYMBOLS[box]} on arrival at" if box in SYMBOLS else "the value of"
        what += f" {self.names[path]}"
        text = self.typed.get((path, box), "").strip()
        if not text:
            opening = "Next" if self.entries() else "To begin"
            return Slip(path, box, f"{opening}, fill in {what}.", blank=True)
        sign = re.split(r"[^<>=≤≥]", text)[0] if box == "value" else ""
        try:
            return SIGNS[sign], parse_number(text.removeprefix(sign))
        except (KeyError, ValueError):
            return Slip(path, box, f"{text[:20]!r} is not a number, in {what}. For ∞, type inf.")

    def _window_slips(self, parent: Visit, visit: Visit) -> Iterator[Slip]:
        path = visit.state.path
        for index, right in enumerate(visit.window or ()):
            box = list(SYMBOLS)[index]
            entry = self._read(path, box)
            if isinstance(entry, Slip):
                yield entry
            elif entry[1] != right:
                yield Slip(path, box, self._why_not_window(parent, visit, index, entry[1]))

    def _why_not_window(self, parent: Visit, visit: Visit, index: int, given: float) -> str:
        name, above = self.names[visit.state.path], self.names[parent.state.path]
        symbol, owner = "αβ"[index], (MAX, opponent(MAX))[index]
        text = f"On arrival at {name}, {symbol} is not {format_value(given)}. "
        ends_with = visit.window_after(visit.children[-1])
        if ends_with and given == ends_with[index]:
            return text + f"It has that value later. Write what {name} receives, before any move."
        text += f"{symbol} is the best that {owner} can already get, higher in the tree. "
        if self.game.to_move(parent.state) != owner:
            return text + f"{owner} does not move at {above}, so {symbol} goes down unchanged."
        if visit is parent.children[0]:
            return text + f"{above} has tried no move yet, so {name} gets the same {symbol}."
        better = "highest" if owner == MAX else "lowest"
        return text + f"Take the {better} of {above}'s own {symbol} and the values it has received."

    def _value_slips(self, visit: Visit) -> Iterator[Slip]:
        path = visit.state.path
        entry = self._read(path, "value")
        if isinstance(entry, Slip):
            yield entry
            return
        (sign, given), value = entry, visit.returned
        # Outside the window, anything from the fail-soft value to the window's edge is valid.
        edge = min(max(value, visit.window[0]), visit.window[1]) if visit.window else value
        low, high = self.reading.proven[visit]
        if not min(value, edge) <= given <= max(value, edge):
            yield Slip(path, "value", self._why_not_value(visit, given))
        elif sign == "=" and not low == given == high:
            text = (
                f"The number at {self.names[path]} is fine, but = says that it is exact. At or "
                "beyond the edge of its window, the search proves only a bound here."
            )
            yield Slip(path, "value", text)
        elif (sign == "≥" and given > low) or (sign == "≤" and given < high):
            text = (
                f"The number at {self.names[path]} is fine, but the sign points the wrong way. "
                "A result at or below α is an upper bound, and one at or above β a lower bound."
            )
            yield Slip(path, "value", text)

    def _why_not_value(self, visit: Visit, given: float) -> str:
        name, side = self.names[visit.state.path], self.game.to_move(visit.state)
        received = [child.returned for child in visit.children]
        wanted, unwanted = ("highest", min) if side == MAX else ("lowest", max)
        text = f"{name} {'does not return' if visit.window else 'is not worth'} "
        text += f"{format_value(given)}. "
        unread = [self.game.result(visit.state, move) for move in self.reading.skipped(visit)]
        if any(given == state.branches for state in unread):
            return text + "That leaf is cut, so the search never learns what it holds."
        if given == unwanted(received):
            text += f"That is what {opponent(side)} would pick. "
        text += f"{side} moves at {name}, and takes the {wanted} of what it got"
        # Listing what it got would give away the boxes below that are still empty.
        for below in (child.state.path for child in visit.children if child.children):
            if (below, "value") not in self.entries():
                return f"{text}. Work out {self.names[below]} first."
        return f"{text}: {', '.join(map(format_value, received))}."
