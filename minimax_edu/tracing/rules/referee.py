"""Walk a run in the order in which it happened, and hold each call to the rules."""

from collections.abc import Iterator
from contextlib import suppress
from math import inf

from minimax_edu.game import MAX
from minimax_edu.tracing.moments import Call, Window
from minimax_edu.tracing.record import Trace
from minimax_edu.tracing.rules import leaves, results, windows
from minimax_edu.tracing.rules.node import OPEN, Finding, Judged, Task, written
from minimax_edu.tracing.visits import Visit
from minimax_edu.values import is_value

Findings = Iterator[Finding | None]


def repeats_itself(node: Judged) -> Finding | None:
    if not (line := node.visit.repeat):
        return None
    sentence = (
        f"At {node.name}, `{line.call.code.co_name}` called itself with the same state that it was "
        "given, so the search never moves on. A call below must get the state after a move."
    )
    return node.find("turn", sentence, line, before=next(iter(node.visit.children), None))


class Referee:
    def __init__(self, run: Trace, task: Task) -> None:
        self.run, self.task = run, task
        self.searched: list[Judged] = []

    def judge(self, node: Judged, proven: Window) -> Findings:
        """`proven` is the narrowest window that the values on the way here would justify."""
        visit = node.visit
        yield repeats_itself(node)
        if not node.parent:
            yield self.searches_the_root_for_each_move(node)
            yield windows.ignores_its_window(node)
        is_readable = True
        for child in visit.children:
            earlier = () if child.called else reversed(self.searched)
            twin = next((each for each in earlier if each.state == child.state), None)
            if twin and twin.parent is node and twin.visit.move == child.move:
                twin = None  # a move that was searched is made again, perhaps to be returned
            if not (child.called or child.children or child.utility is not None or twin):
                continue  # the move was made, but nothing came of it
            if is_readable:
                yield from self.before(node, child)
            below = self.node_below(node, child, is_readable)
            yield from self.judge(below, self.narrowed(node, proven))
            if below.value is None and twin and not (child.called or child.children):
                if node.window_now[0] >= node.window_now[1]:
                    continue
                yield leaves.looked_up_by_the_parent(below, twin)
                below.value = twin.value
            if below.value is None:
                is_readable = False
            else:
                # A move that is searched again counts once, with its latest value.
                node.got = {each: n for each, n in node.got.items() if each.move != child.move}
                node.got[child] = below.value
        if visit.finished and visit.called and is_readable:
            yield from self.at_return(node, proven)
            self.searched.append(node)
        elif visit.called and not visit.finished:
            yield leaves.runs_past_the_end(node)

    def searches_the_root_for_each_move(self, node: Judged) -> Finding | None:
        """A choice of move that hands its own state to the search, once for every move."""
        visit = node.visit
        first_tried: dict[Call, Visit] = {}
        for child in visit.children:
            if (child.called or child.utility is not None) and (stack := visit.stack_at(child)):
                if len(stack) == 1:  # the choosing function searched this child itself
                    return None
                first_tried.setdefault(stack[0].call, child)
        if not self.task.chooses_move or not 1 < len(first_tried) == len(node.moves):
            return None
        # Deepening also searches the root several times, but each time with another depth.
        searches = {
            (call.code, written(child.move), *map(written, call.given_without_bounds.values()))
            for call, child in first_tried.items()
        }
        if len(searches) > 1:
            return None
        child = next(iter(first_tried.values()))
        *_, called, line = visit.stack_at(child)
        sentence = (
            f"For every move at {node.name}, `{called.call.code.co_name}` was given the state of "
            f"{node.name} itself, so the moves cannot be told apart. It must get the state after "
            "the move."
        )
        return node.find("turn", sentence, line, before=child)

    def before(self, node: Judged, child: Visit) -> Findings:
        line = next(iter(node.visit.stack_at(child)), None)
        if node.plies == 0:
            yield leaves.goes_on(node, child, line)
        yield windows.needless_move(node, child, line)
        if not node.got:
            yield leaves.searches_again(node, child, line, self.searched)
        if all(each.move != child.move for each in node.got):
            yield windows.missed_cut(node, child, line)
            yield windows.wrong_window(node, child, line)

    def node_below(self, node: Judged, child: Visit, is_readable: bool) -> Judged:
        window = windows.window_given(node, child) or (node.window_now if is_readable else OPEN)
        plies = None if node.plies is None else max(0, node.plies - 1)
        return Judged(self.run, self.task, child, window, plies, node)

    def narrowed(self, node: Judged, proven: Window) -> Window:
        if node.chances:
            return OPEN
        alpha, beta = proven
        return (max(alpha, node.best), beta) if node.side == MAX else (alpha, min(beta, node.best))

    def at_return(self, node: Judged, proven: Window) -> Findings:
        chooses = self.task.chooses_move and not node.parent
        is_no_number = not is_value(node.returned) and (node.got or node.returned is not None)
        if is_no_number and self.is_the_answer(node.visit):
            yield results.not_a_number(node)
        if not node.moves:
            yield None if node.got else leaves.wrong_leaf(node)
        elif not node.got and not self.task.captures:
            is_forced = chooses and node.moves == [node.returned]
            yield None if is_forced else leaves.stops_early(node, self.searched)
        else:
            result = results.wrong_choice(node) if chooses else results.wrong_value(node)
            # A bad starting value can close the window, and is then the cause of the early stop.
            if result and not chooses and node.value is not None and node.start_of(node.returned):
                yield result if node.value != (-inf if node.side == MAX else inf) else None
            yield windows.skipped_moves(node, proven)
            yield result
        yield None if node.parent else results.spoiled_by_the_wrapper(node)

    def is_the_answer(self, visit: Visit) -> bool:
        """Whether this is a call of the very function that has to return one number."""
        root = self.run.root
        is_it = (
            not self.run.wrapped_call
            and bool(visit.calls and root.calls)
            and visit.calls[0].code is root.calls[0].code
        )
        return is_it and not self.task.chooses_move


def first_finding(run: Trace, task: Task, result_is_wrong: bool = True) -> Finding | None:
    """Wasted work does not explain a wrong result, so then a worse finding comes first."""
    first = None
    # A learner's objects may fail to compare or to print. No finding is better than a crash.
    with suppress(Exception):
        root = Judged(run, task, run.root, task.window, task.depth)
        for finding in filter(None, Referee(run, task).judge(root, task.window)):
            if not (result_is_wrong and finding.only_wastes_work):
                return finding
            first = first or finding
    return first
