"""The tree of visits that a search makes, as the game sees it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count, pairwise, takewhile
from types import CodeType
from typing import Any

from minimax_edu.game import Game
from minimax_edu.tracing.counting import Proxy
from minimax_edu.tracing.moments import Call, Moment, Window, names_used
from minimax_edu.values import brief, is_value

DEEPEST = 200


@dataclass(eq=False, repr=False)
class Visit:
    """One stay at one state. A state that is searched twice gets two visits."""

    state: Any
    move: Any = None
    depth: int = 0
    order: int = 0
    children: list["Visit"] = field(default_factory=list)
    entered: bool = False
    utility: float | None = None
    # The rest is known only where the search made a call of its own for this state.
    called: bool = False
    function: CodeType | None = None
    finished: bool = False
    returned: Any = None
    calls: list[Call] = field(default_factory=list)
    moments: list[Moment] = field(default_factory=list)
    # How many of its parent's moments had passed when this visit began.
    began: int = 0
    # Whether the calls below it were left out of the record.
    cut_off: bool = False

    def walk(self) -> Iterator["Visit"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def stack_at(self, child: "Visit") -> list[Moment]:
        """The lines that this visit's calls were on as the child began, innermost first."""
        stack = self.moments[child.began - 1].stack() if child.began and self.moments else ()
        return list(takewhile(lambda moment: moment.call in self.calls, stack))

    def moments_after(self, child: "Visit") -> list[Moment]:
        """From the line that called the child, up to the one that calls the next."""
        later = self.children[self.children.index(child) + 1 :]
        return self.moments[max(0, child.began - 1) : later[0].began if later else None]

    @cached_property
    def main(self) -> Call | None:
        """The call that loops over the children, as against a wrapper or a helper."""
        if not self.children:
            return self.calls[0] if self.calls else None
        first, last = (self.stack_at(self.children[at]) for at in (0, -1))
        around = [m.call for m in first if any(m.call is other.call for other in last)]
        loops = (call for call in around if names_used(call.code, "GET_ITER", "JUMP_BACKWARD"))
        return next(loops, around[0] if around else None)

    @cached_property
    def repeat(self) -> Moment | None:
        """The line on which a function calls itself with this same state, and so gets nowhere."""
        for call in self.calls:
            outer = takewhile(lambda at: at.call in self.calls, call.moments[0].stack())
            if call.caller and sum(at.call.code is call.code for at in outer) > 1:
                is_searched = any(child.called for child in self.children)
                fills_in_defaults = None in call.caller.call.given.values()
                return None if (is_searched or fills_in_defaults) and call.finished else call.caller
        return None

    @cached_property
    def ending(self) -> Moment | None:
        """The line that made the result: a wrapper that only passes it on does not count."""
        call = self.calls[0] if self.calls else None
        for inner in self.calls[1:]:
            if inner.caller and inner.caller.call is call and inner.is_the_learners:
                is_passed_on = inner.finished and brief(inner.returned) == brief(call.returned)
                if is_passed_on and inner.caller.line == call.moments[-1].line:
                    call = inner
        return call.moments[-1] if call else None

    @cached_property
    def window(self) -> Window | None:
        """Alpha and beta on arrival, as the search itself had them."""
        if self.children:
            stack = self.stack_at(self.children[0])
            moments = [each for moment in stack for each in (moment.call.moments[0], moment)]
        else:
            moments = [call.moments[0] for call in self.calls]
        return next((moment.window for moment in moments if moment.window), None)

    def settled_after(self, child: "Visit") -> Moment | None:
        """The last line that the child's value changed anything on, with the variables after it."""
        lines = [moment for moment in self.moments_after(child) if moment.call is self.main]
        settled = lines[0] if lines else None
        for line, after in pairwise(lines):
            if line is not lines[0] and line.text.startswith(("for ", "while ")):
                break
            before = line.variables
            if line is lines[0] or any(
                is_value(it) and it is not before.get(name) for name, it in after.variables.items()
            ):
                settled = Moment(line.call, line.line, after.variables)
        return settled

    @property
    def loop_exit(self) -> Moment | None:
        """The `break` that ended the loop over the children, or else the `return`."""
        lines = self.moments_after(self.children[-1]) if self.children else self.moments
        lines = [moment for moment in lines if moment.call is self.main]
        breaks = [moment for moment in lines if moment.text.split("#")[0].strip().endswith("break")]
        return next(iter(breaks + lines[-1:]), None)

    def window_after(self, child: "Visit") -> Window | None:
        holder = next((moment.call for moment in self.stack_at(child) if moment.window), None)
        later = [moment for moment in self.moments_after(child) if moment.call is holder]
        return later[-1].window if later and (child.finished or not child.called) else None


class Recorder(Proxy):
    """A game that notes the first `budget` visits of the search that uses it."""

    def __init__(self, game: Game[Any, Any], root: Any, budget: int) -> None:
        super().__init__(game)
        self.root_visit = self.current_visit = Visit(root, entered=True)
        self.over_budget = self.was_used = False
        # The functions that have expanded a node, as against helpers that only look at one.
        self.searchers: set[CodeType] = set()
        self._budget = budget
        self._clock = count(1)
        self._visits_made = 1
        self._newest = self.root_visit
        self.by_identity = {id(root): self.root_visit}
        self._lists_children_first = False

    def _visit_of(self, state: Any) -> Visit | None:
        here = self.current_visit
        if here.state is state:
            return here
        if here.children[-1:] == [self._newest] and self._newest.state is state:
            return self._newest
        nearby = [child for child in here.children if not child.entered]
        nearby += [here, *reversed(here.children)]
        same = next((visit for visit in nearby if visit.state is state), None)
        copies = (visit for visit in nearby if visit.state == state)
        return same or self.by_identity.get(id(state)) or next(copies, None)

    def _asked_about(self, state: Any) -> None:
        self.was_used = True
        visit = None if self.over_budget else self._visit_of(state)
        if visit and not visit.entered:
            visit.entered, visit.order = True, next(self._clock)
            self._lists_children_first |= visit is not self._newest

    def utility(self, state: Any) -> float:
        value = super().utility(state)
        if not self.over_budget and (visit := self._visit_of(state)):
            visit.utility = value
            if visit is not self.current_visit and not is_value(visit.returned):
                visit.called = visit.finished = False  # the parent reads this leaf itself
        return value

    def result(self, state: Any, action: Any) -> Any:
        self._asked_about(state)
        child = self._game.result(state, action)
        if not self.over_budget and (parent := self._visit_of(state)):
            self.add_visit(parent, child, action)
        return child

    def add_visit(self, parent: Visit, state: Any, move: Any) -> Visit:
        visit = Visit(state, move, parent.depth + 1, next(self._clock), began=len(parent.moments))
        self.over_budget |= self._visits_made >= self._budget or visit.depth > DEEPEST
        if not self.over_budget:
            self._visits_made += 1
            parent.children.append(visit)
            self._newest = self.by_identity[id(state)] = visit
        return visit

    def begin_call(self, visit: Visit, function: CodeType) -> None:
        visit.called, visit.function, visit.order = True, function, next(self._clock)
        visit.finished, visit.returned, visit.calls, visit.moments = False, None, [], []
        visit.began = len(self.current_visit.moments)

    def finished_tree(self) -> Visit:
        """The root, with visits in the order entered and without children that were only listed."""
        for visit in self.root_visit.walk():
            if self._lists_children_first:
                self._forget_glances(visit.children)
                visit.children = [c for c in visit.children if c.entered or c.called]
            if visit.repeat:  # each repeat makes the move again, and nothing comes of it
                visit.children = [c for c in visit.children if c.called or c.utility is not None]
            visit.children.sort(key=lambda child: child.order)
        return self.root_visit

    def _forget_glances(self, siblings: list[Visit]) -> None:
        """A child that was scored only to sort the list, and then pruned, returned nothing."""
        if any(child.function in self.searchers for child in siblings):
            for child in siblings:
                if child.function not in self.searchers and child.utility is None:
                    child.called = child.finished = False
