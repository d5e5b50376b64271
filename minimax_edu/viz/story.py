"""Tell a trace as steps, with one sentence for each.

A sentence gives a reason only when the search's own numbers bear that reason out.
"""

import reprlib
from dataclasses import dataclass, field
from math import inf
from typing import Any

import networkx as nx

from minimax_edu.chance import CHANCE
from minimax_edu.game import MAX, MIN, Side, opponent
from minimax_edu.tracing.moments import Moment, Window
from minimax_edu.tracing.record import Trace
from minimax_edu.tracing.rules.node import Finding
from minimax_edu.tracing.visits import Visit
from minimax_edu.values import format_value, is_value
from minimax_edu.viz.graphs import best_line, trace_tree
from minimax_edu.viz.reading import Reading, format_probability

# What each player is proven to have from the moves searched so far, on the way to a node.
Secured = dict[Side, float]


@dataclass
class Step:
    kind: str
    node: int
    text: str
    # For each node that changes: its new `status`, `label`, `window`, `best` or `faulty`.
    changes: dict[int, dict[str, Any]] = field(default_factory=dict)
    moment: Moment | None = None


def _written(window: Window | None) -> str:
    return f"α = {format_value(window[0])}, β = {format_value(window[1])}" if window else ""


def _prefers(side: Side, value: float, other: float) -> bool:
    return value > other if side == MAX else value < other


def _short(thing: object) -> str:
    text = format_value(thing) if is_value(thing) else " ".join(reprlib.repr(thing).split())
    return text if len(text) <= 40 else text[:39] + "…"


class Story:
    def __init__(self, run: Trace, finding: Finding | None = None) -> None:
        self.run, self.reading, self.graph = run, Reading(run), trace_tree(run)
        self.finding = finding
        self.node_of = {visit: node for node, visit in enumerate(run.visits)}
        if finding:
            self.graph.nodes[self.node_of[finding.visit]]["faulty"] = True
        self.steps: list[Step] = []
        self.notes = run.notes
        if self.reading.negates:
            whose = "to move, who wants the highest" if run.signs[MAX] > 0 else "who moved last"
            self.notes.append(
                "This search negates values as it passes them up (negamax). So at each node, the "
                f"numbers are from the side of the player {whose}."
            )
        if self.reading.estimates and not finding:
            self.notes.append(
                "Some positions were scored before the game was over, so values and bounds rest "
                "on those scores."
            )
        self.unfinished = self.reading.unfinished
        self.tell(run.root, {MAX: -inf, MIN: inf})
        self.conclude()

    def add(self, kind: str, visit: Visit, text: str, at: Moment | None, **change: Any) -> None:
        node = self.node_of[visit]
        self.steps.append(Step(kind, node, text, {node: change}, at))

    def add_finding(self, visit: Visit, before: Visit | None) -> None:
        if (found := self.finding) and found.visit is visit and found.before is before:
            self.add("finding", visit, str(found), found.moment, faulty=True)

    def name(self, visit: Visit) -> str:
        return self.run.name(visit)

    def move_name(self, visit: Visit) -> str:
        """The name that a typed tree gives to the move that leads here."""
        return "".join(edge["move_name"] for edge in self.graph.pred[self.node_of[visit]].values())

    def move(self, visit: Visit, move: object) -> str:
        """A move that was returned, with its name if it has one."""
        names = [self.move_name(it) for it in visit.children if is_value(move) and it.move == move]
        return _short(move) + (f" ({names[0]})" if any(names) else "")

    def is_negated(self, visit: Visit) -> bool:
        return self.run.signs[self.side(visit)] < 0

    def side(self, visit: Visit) -> Side:
        return self.run.game.to_move(visit.state)

    def wants_highest(self, visit: Visit) -> bool:
        return (self.side(visit) == MAX) != self.is_negated(visit)

    def branch(self, visit: Visit) -> str:
        return "outcome" if self.reading.is_chance(visit) else "move"

    def tell(self, visit: Visit, secured: Secured) -> None:
        if not visit.children and visit not in self.unfinished:
            self.read_leaf(visit)
            self.add_finding(visit, None)
            return
        self.enter(visit)
        side, window, final = self.side(visit), visit.window, set(self.reading.final(visit))
        choose, below = max if side == MAX else min, dict(secured)
        best: Visit | None = None
        probabilities = self.reading.probabilities(visit)
        if self.reading.is_chance(visit):
            below = {MAX: -inf, MIN: inf}  # a bound on an average is none on its parts
        for child in visit.children:
            self.add_finding(visit, child)
            self.tell(child, below)
            if child in self.unfinished:
                continue
            if child in probabilities:
                chance = f", which has probability {format_probability(probabilities[child])}"
                self.receive(visit, child, chance, window)
                continue
            verdict = self._verdict(visit, child, best, below[side]) if child in final else ""
            self.receive(visit, child, verdict, window)
            window = visit.window_after(child) or window
            if child in final:
                best = self.reading.better(side, best, child)
                below[side] = choose(below[side], self.reading.proven[child][side == MIN])
        if visit not in self.unfinished:
            self.cut(visit, secured)
            self.leave(visit)
        self.add_finding(visit, None)

    def enter(self, visit: Visit) -> None:
        verb = "Start at" if visit is self.run.root else "Go down to"
        verb = f"Follow {move} down to" if (move := self.move_name(visit)) else verb
        if not (visit.called or visit.children or visit is self.run.root):
            verb = "With no new call, look at"
        leaf = self.run.game.is_terminal(visit.state)
        who = "the game is over" if leaf else f"{self.side(visit)} moves"
        who = "chance decides" if self.reading.is_chance(visit) else who
        window = _written(visit.window)
        text = f"{verb} {self.name(visit)}, where {who}{window and ', with '}{window}."
        start = visit.main.moments[0] if visit.main else None
        self.add("enter", visit, text, start, status="open", window=window)

    def read_leaf(self, visit: Visit) -> None:
        game, value, branch = self.run.game, self.run.value_of(visit), self.branch(visit)
        returned = _short(visit.returned if value is None else value)
        if visit.cut_off:
            text = f"The calls below {self.name(visit)} were not recorded."
            text += f" It returns {returned}." * visit.finished
        elif not self.run.knows_the_game:
            text = f"Read a leaf: the call returns {returned}."
        elif game.is_terminal(visit.state):
            utility = game.utility(visit.state)
            name, move = self.graph.nodes[self.node_of[visit]]["name"], self.move_name(visit)
            verb = f"Follow {move} and read" if move else "Read"
            leaf = f"the leaf {name}" if name else "a leaf"
            text = f"{verb} {leaf}: the game is over, with utility {format_value(utility)}"
            differs = visit.finished and value != utility and not isinstance(visit.returned, bool)
            whose = ", its value for MIN" * (self.run.sign(visit) < 0 and value == -utility)
            text += f"; the call returns {returned}{whose}." if differs else "."
        elif visit in self.reading.remembered:
            text = f"{self.name(visit)} has come up before, and is not searched again."
        elif visit.finished and value is None:
            if hasattr(visit.returned, "move"):
                returned = _short(visit.returned.move)
            text = f"{self.name(visit)} returns {returned}, without trying any of its {branch}s."
        elif visit.finished:
            text = f"{self.name(visit)} is not searched any deeper, and is scored {returned}."
        else:
            text = f"{self.name(visit)} is reached, but none of its {branch}s is tried."
        label = self.graph.nodes[self.node_of[visit]]["label"]
        self.add(
            "leaf", visit, text, self.reading.line_that_scores(visit), status="done", label=label
        )

    def receive(self, visit: Visit, child: Visit, verdict: str, before: Window | None) -> None:
        name, value, change = self.name(visit), self.run.value_of(child), {}
        if value is not None:
            sign, whose = (-1, MIN) if self.is_negated(visit) else (1, MAX)
            own = sign * self.run.sign(child) * value
            turned = f". From {whose}'s side that is {_short(own)}" * (own != value)
            text = f"{name} receives {_short(value)}{turned}{verdict}"
            if verdict.endswith("so far"):
                change["label"] = ("≥" if self.wants_highest(visit) else "≤") + format_value(own)
        elif child.finished:
            text = f"{name} receives {_short(child.returned)}"
        else:
            text = f"Back at {name}"
        after = visit.window_after(child)
        if before and after and before != after:
            moved = zip("αβ", before, after, strict=True)
            news = [f"{name} becomes {format_value(new)}" for name, old, new in moved if old != new]
            text += "; " + " and ".join(news)
            change["window"] = _written(after)
        self.add(
            "receive", visit, text + ".", self.reading.line_that_receives(visit, child), **change
        )

    def _verdict(self, visit: Visit, child: Visit, best: Visit | None, secured: float) -> str:
        """What the child's value means to the player, who had `best` before it."""
        side, value, relation = self.side(visit), self.run.for_max(child), self.reading.relation
        if value is None or not relation(child) or not self.reading.keeps_the_best(visit):
            return ""
        at_least = ("=", "≥" if side == MAX else "≤")
        if relation(child) not in at_least:
            if _prefers(side, value, secured):
                return ", which is only a bound"
            return f". It is not exact, but it shows that this move is no better for {side}"
        so_far = self.run.for_max(best) if best else None
        if best is None or (so_far is not None and _prefers(side, value, so_far)):
            return f", the best for {side} so far"
        if relation(child) == "=" and relation(best) in at_least:
            own = -so_far if so_far and self.is_negated(visit) else so_far
            return f", no better for {side} than the {_short(own)} it already has"
        return ""

    def cut(self, visit: Visit, secured: Secured) -> None:
        number = len(self.reading.skipped(visit))
        if not number:
            return
        node, name, branch = self.node_of[visit], self.name(visit), self.branch(visit)
        rest = f"its remaining {branch}" if number == 1 else f"its other {number:,} {branch}s"
        if self.reading.skipped(visit) == [...]:
            rest = "any moves that it has left"
        skipped = [child for child in self.graph[node] if self.graph.nodes[child].get("cut")]
        names = [self.graph[node][child]["move_name"] for child in skipped]
        if 0 < len(names) <= 6 and all(names):
            rest += f" ({', '.join(names)})"
        text = f"{name} stops here, without trying {rest}."
        if reason := self._reason_to_cut(visit, secured):
            text = f"Cut: {reason} So {name} skips {rest}."
        below = [each for child in skipped for each in nx.dfs_preorder_nodes(self.graph, child)]
        changes = {each: {"status": "cut"} for each in below}
        self.steps.append(Step("cut", node, text, changes, visit.loop_exit))

    def _reason_to_cut(self, visit: Visit, secured: Secured) -> str:
        side, rival = self.side(visit), opponent(self.side(visit))
        window = self.reading.window(visit)
        if not window or not self.reading.keeps_the_best(visit):
            return ""
        # MAX's own end of a range or window is the low one, and MIN's the high one.
        sure, bound = self.reading.proven[visit][side == MIN], window[rival == MIN]
        if _prefers(rival, sure, bound):
            return ""
        sign, is_high = -1 if self.is_negated(visit) else 1, self.wants_highest(visit)
        claim = f"at {self.name(visit)}, {side} can get {format_value(sign * sure)}"
        if sure == (inf if side == MAX else -inf):
            return f"{claim}, and nothing is better than that."
        claim += " or more" if is_high else " or less"
        limit = f"{'β' if is_high else 'α'} = {format_value(sign * bound)}"
        if not _prefers(rival, bound, secured[rival]):
            has = f"can already hold {side} to" if self.reading.negates else "is already sure of"
            return f"{claim}, but {rival} {has} {limit} elsewhere and gains nothing by coming here."
        given = self.reading.window(self.run.root)
        above = nx.ancestors(self.graph, self.node_of[visit])
        if any(self.graph.nodes[node]["side"] == CHANCE for node in above):
            return ""  # that limit is on the average, and not on this part of it
        if given and given[0] < given[1] and bound == given[rival == MIN]:
            return f"{claim}, which reaches the limit {limit} that the search began with."
        return ""

    def leave(self, visit: Visit) -> None:
        name, value = self.name(visit), self.run.value_of(visit)
        relation = self.reading.own_relation(visit)
        if not visit.finished:
            text = f"The search is done with {name}."
        elif visit is self.run.root and self.run.chooses_move:
            text = f"{name} chooses move {self.move(visit, visit.returned)}."
        elif value is None and hasattr(visit.returned, "move"):
            text = f"{name} chooses move {self.move(visit, visit.returned.move)}."
        elif value is None:
            text = f"{name} returns {_short(visit.returned)}, which is not a value."
        elif relation in ("≤", "≥"):
            limit = "at most" if relation == "≤" else "at least"
            whose = " for MIN" * (self.run.sign(visit) < 0)
            worth = f"its {'score' if self.reading.estimates else 'true value'}{whose} is"
            text = f"{name} returns {_short(value)}, only a bound: {worth} {limit} that."
        elif relation and self.reading.is_chance(visit):
            text = f"{name} returns {_short(value)}: each value times its probability, added up."
        elif relation:
            extreme = (
                "highest" if (self.side(visit) == MAX) == (self.run.sign(visit) > 0) else "lowest"
            )
            text = f"{name} returns {_short(value)}, the {extreme} value among its moves."
        else:
            text = f"{name} returns {_short(value)}."
        label = self.reading.label(visit)
        self.add("leave", visit, text, visit.ending, status="done", label=label, window="")

    def conclude(self) -> None:
        run = self.run
        if self.unfinished:
            why = "The recording ends here." if run.truncated else run.outcome.failure
            last = self.unfinished[-1]
            if last.repeat and run.outcome.endless:
                why = f"The call at {self.name(last)} makes another call at {self.name(last)}, and "
                why += "so on without end. The call stack shows only the first of them."
            kind = "crash" if run.error and not run.outcome.endless else "stop"
            lines = [visit.moments[-1] for visit in self.unfinished if visit.moments]
            self.add(kind, last, why, last.repeat or (lines[-1] if lines else None))
            return
        line = best_line(self.graph)
        value = "" if run.value is None else f"the result is {format_value(run.value)}, "
        if run.chooses_move:
            value = f"it chose move {self.move(run.root, run.root.returned)}, "
        nodes = f"{run.nodes:,} node{'s' * (run.nodes != 1)}"
        leaves = "a leaf" if run.leaves == 1 else "leaves"
        text = f"Done: {value}with {nodes} entered, {run.leaves:,} of them {leaves}."
        if len(line) > 1:
            text += " The thick line is best play."
        self.steps.append(Step("end", 0, text, {node: {"best": True} for node in line}))
