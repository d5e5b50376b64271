"""What a search was asked to do, what one of its calls knew, and a finding about that call."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from math import inf, isclose
from typing import Any

from minimax_edu.chance import branches, chances_at
from minimax_edu.game import MAX, MIN, Side
from minimax_edu.tracing.moments import (
    Moment,
    Window,
    is_worth_showing,
    names_used,
    turned,
)
from minimax_edu.tracing.record import Trace
from minimax_edu.tracing.visits import Visit
from minimax_edu.values import brief, is_value

OPEN: Window = (-inf, inf)


@dataclass(frozen=True)
class Task:
    """With `captures`, only those moves are tried, and the mover may take the estimate instead."""

    window: Window = OPEN
    prunes: bool = False
    chooses_move: bool = False
    negamax: bool = False
    depth: int | None = None
    evaluate: Callable[[Any], float] | None = None
    captures: Callable[[Any], Sequence[Any]] | None = None
    has_table: bool = False


@dataclass(repr=False)
class Finding:
    """A broken rule. `function` and `lineno` say where, and `str()` gives the sentence."""

    rule: str
    sentence: str
    visit: Visit
    side: Side
    moment: Moment
    # The child that was about to be searched, or None if the call was returning.
    before: Visit | None = None
    # The ids of the known mistakes that would make this call do this.
    suspects: Sequence[str] = ()
    only_wastes_work: bool = False

    @property
    def function(self) -> str:
        return self.moment.call.code.co_name

    @property
    def lineno(self) -> int:
        return self.moment.line

    @property
    def place(self) -> str:
        """The line, in the call with its arguments."""
        given = self.moment.call.given.items()
        texts = {name: written(it) for name, it in given if is_worth_showing(it)}
        shown = ", ".join(f"{name}={it if len(it) < 70 else '…'}" for name, it in texts.items())
        text = f"It happens on line {self.lineno}, in `{self.function}({shown})`"
        return f"{text}:\n    {self.moment.text}" if self.moment.text else f"{text}."

    def __repr__(self) -> str:
        return self.sentence


def written(thing: Any) -> str:
    """On one line. A board's rows are joined by slashes."""
    return brief(thing).replace("\n", " / ")


def listed(things: Iterable[Any]) -> str:
    return joined(map(written, things))


def joined(texts: Iterable[str]) -> str:
    *others, last = texts
    return f"{', '.join(others)} and {last}" if others else last


def close(one: Any, other: Any) -> bool:
    if not (is_value(one) and is_value(other)):
        return False
    return one == other or (max(abs(one), abs(other)) < 1e15 and isclose(one, other, abs_tol=1e-9))


def is_sound(value: float, true_value: float, window: Window) -> bool:
    """Whether it is the true value or, at or beyond an edge of the window, a bound on it."""
    alpha, beta = window
    return close(value, true_value) or true_value <= value <= alpha or beta <= value <= true_value


@dataclass
class Judged:
    """A visit as it is being judged. Numbers here are from MAX's side; `own` turns them back."""

    run: Trace
    task: Task
    visit: Visit
    window: Window
    plies: int | None
    parent: "Judged | None" = None
    got: dict[Visit, float] = field(default_factory=dict)

    def __post_init__(self) -> None:
        game, self.state = self.run.game, self.visit.state
        self.side: Side = game.to_move(self.state)
        self.is_over: bool = game.is_terminal(self.state)
        self.chances = list(chances_at(game, self.state))
        self.sign = self.run.sign(self.visit)
        self.returned, self.value = self.visit.returned, self.run.for_max(self.visit)
        self.ending = self.visit.ending
        if not self.parent:
            self._read_the_root()

    def _read_the_root(self) -> None:
        """Where the answer only wraps a recursive function, it is that function which is judged."""
        inner = self.run.wrapped_call
        is_negated = self.task.negamax and self.side == MIN
        self.sign = self.run.signs[self.side] if inner else -1 if is_negated else 1
        if inner and not self.task.chooses_move:
            self.returned, self.ending = inner.returned, inner.moments[-1]
        value = self.run.value_in(self.returned)
        self.value = None if value is None else self.sign * value

    @property
    def name(self) -> str:
        return self.run.name(self.visit)

    def move_to(self, child: Visit) -> str:
        """The move as the code sees it, then any name that a typed tree gives it."""
        name_of_move = getattr(self.run.game, "name_of_move", None)
        name = name_of_move(self.state, child.move) if name_of_move else ""
        return written(child.move) + (f" ({name})" if name else "")

    @property
    def moves(self) -> list[Any]:
        """Those that the call has to try."""
        if self.is_over or self.plies == 0:
            return []
        if self.task.captures:
            return list(self.task.captures(self.state))
        return list(branches(self.run.game, self.state))

    @property
    def estimate(self) -> float | None:
        return self.task.evaluate(self.state) if self.task.evaluate else None

    @property
    def options(self) -> list[float]:
        """The values that the mover can choose from so far."""
        stopping = self.estimate if self.task.captures else None
        return [*([] if stopping is None else [stopping]), *self.got.values()]

    @property
    def best(self) -> float:
        return (
            max(self.options, default=-inf) if self.side == MAX else min(self.options, default=inf)
        )

    @property
    def window_now(self) -> Window:
        if self.chances:
            return OPEN  # a bound on an average is none on its parts
        alpha, beta = self.window
        return (max(alpha, self.best), beta) if self.side == MAX else (alpha, min(beta, self.best))

    @property
    def has_window(self) -> bool:
        return self.task.prunes or self.run.has_windows

    def own(self, value: float) -> str:
        """As the call's own variables would hold it."""
        return written(self.sign * value)

    def own_window(self, window: Window) -> str:
        alpha, beta = turned(window, self.sign)
        return f"α = {written(alpha)} and β = {written(beta)}"

    def find(
        self, rule: str, sentence: str, moment: Moment | None = None, **details: Any
    ) -> Finding | None:
        """Blames the learner's own line, where the package did the work for it."""
        stack = list(moment.stack()) if (moment := moment or self.ending) else []
        own = [at for at in stack if at.call.is_the_learners]
        named = [at for at in own if not at.call.code.co_name.startswith("<")]
        blamed = named or own or stack
        return (
            Finding(rule, sentence, self.visit, self.side, blamed[0], **details) if blamed else None
        )

    def as_the_other_player(self) -> list[str]:
        """The mistakes that make a node choose as its opponent would, the narrowest first."""
        suspects = ["always-max" if self.side == MIN else "always-min"]
        if self.side == MIN and self.parent and self.task == Task():
            suspects.insert(0, "right-at-the-root-only")
        if self.run.game.to_move(self.run.root.state) == MIN:
            suspects.append("assumes-max-first")
        return [*suspects, "swapped-players"]

    def start_of(self, number: Any) -> str:
        """Where this number came from, if the code itself put it there before any move."""
        main = self.visit.main
        if not main or not is_value(number) or not self.visit.children:
            return ""
        before = [m for m in self.visit.moments[: self.visit.children[0].began] if m.call is main]
        for line, after in pairwise(before):
            for name, thing in after.variables.items():
                held = thing[0] if isinstance(thing, list) and len(thing) == 1 else thing
                if name not in line.variables and close(held, number):
                    return f"the value that `{name}` started with on line {line.line}"
        is_constant = number in names_used(main.code, "LOAD_CONST", "LOAD_SMALL_INT")
        return "a number written in the code" if is_constant else ""

    def left_over(self, thing: Any) -> str:
        """A sentence on the shared variable that this came from, if it did."""
        for call in filter(None, [self.visit.main, self.ending.call if self.ending else None]):
            for name, held in call.moments[-1].variables.items():
                at_entry = call.moments[0].variables.get(name)
                if not call.shares(name) or isinstance(held, dict | set):
                    continue
                if isinstance(held, list):
                    # One too long to copy is the same object in both, and has surely grown.
                    has_grown = held is at_entry or len(held) > len(at_entry or ())
                    is_ours = self.value in self.options and not at_entry
                    if has_grown and not is_ours and any(close(thing, each) for each in held):
                        return f" It came from `{name}`, a list that lives on between calls."
                elif written(held) == written(thing) and (
                    name in call.assigns or held is not at_entry
                ):
                    return f" It came from `{name}`, one variable that all the calls share."
        return ""

    def last_assigned(self) -> str:
        """A sentence on the line that gave the returned variable its last value."""
        returned = re.fullmatch(r"return (\w+)\s*(#.*)?", self.ending.text if self.ending else "")
        if not returned or not self.ending:
            return ""
        name, lines = returned[1], self.ending.call.moments
        for before, line, after in reversed(list(zip(lines, lines[1:], lines[2:], strict=False))):
            if written(line.variables.get(name, ...)) != written(after.variables.get(name, ...)):
                is_a_test = re.match(r"(el)?if .*[<>]", before.text) and before.line < line.line
                is_the_cause = is_a_test and before.indent < line.indent
                cause = f", because of the test on line {before.line}" if is_the_cause else ""
                return f" The variable `{name}` last changed on line {line.line}{cause}."
        return ""
