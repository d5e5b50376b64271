"""Which moves a call tries, and with what bounds: the rules `window`, `cut` and `all-moves`."""

import re
from itertools import pairwise
from math import inf

from minimax_edu.game import MAX, MIN
from minimax_edu.tracing.moments import Moment, Window, turned
from minimax_edu.tracing.rules.node import OPEN, Finding, Judged, close, listed, written
from minimax_edu.tracing.visits import Visit


def window_given(node: Judged, visit: Visit) -> Window | None:
    return turned(visit.window, node.run.sign(visit)) if visit.window else None


def _is_wider(window: Window, right: Window) -> bool:
    return window[0] <= right[0] and window[1] >= right[1]


def _is_a_probe(window: Window, right: Window) -> bool:
    """A null window only asks whether a move beats the best so far, which engines do on purpose."""
    return window[1] - window[0] == 1 and (window[0] == right[0] or window[1] == right[1])


def _so_far(node: Judged) -> str:
    received = [node.sign * value for value in node.got.values()]
    return f" and had received {listed(received)} from its moves" if received else ""


def _shared_bounds(moment: Moment | None) -> str:
    stack = moment.stack() if moment else ()
    holder = next((at for at in stack if at.bounds), None)
    names = [name for name in holder.bounds if holder.call.shares(name)] if holder else []
    return f" All the calls share {' and '.join(f'`{name}`' for name in names)}." if names else ""


def ignores_its_window(node: Judged) -> Finding | None:
    """The root searches with other bounds than those that it was called with."""
    own, visit = node.visit.window, node.visit
    if not own or not visit.children or node.window in (own, turned(own, -1)):
        return None
    if not node.task.prunes or node.task.chooses_move or node.task.captures:
        return None
    # The innermost line that knew the right window, or else the first use of the wrong one.
    stack = visit.stack_at(visit.children[0])
    line = next((at for at in stack if at.call.moments[0].window == node.window), stack[0])
    shared = _shared_bounds(stack[0])
    sentence = (
        f"The search was called with α = {written(node.window[0])} and β = "
        f"{written(node.window[1])}, but {node.name} began with α = {written(own[0])} and "
        f"β = {written(own[1])}.{shared} A search must start from the window that it is given."
    )
    suspects = ["ignores-window"] * (own == OPEN) + ["shared-window"] * bool(shared)
    suspects += ["swapped-window"] * (own[::-1] in (node.window, turned(node.window, -1)))
    return node.find(
        "window",
        sentence,
        line,
        before=visit.children[0],
        suspects=suspects,
        only_wastes_work=own == OPEN,
    )


def _ends_as_the_other_player(node: Judged) -> bool:
    values = {child.move: node.run.for_max(child) for child in node.visit.children}
    known = [value for value in values.values() if value is not None]
    result = node.value
    if node.task.chooses_move and not node.parent:
        result = next((n for move, n in values.items() if close(move, node.returned)), None)
    if result is None or not known:
        return True
    return result <= min(known) if node.side == MAX else result >= max(known)


def _suspects(node: Judged, wrong: Window) -> list[str]:
    """The mistakes that would leave `wrong` where the node's window should be."""
    right, mine = node.window_now, int(node.side == MIN)
    latest = list(node.got.values())[-1:]
    suspects = ["swapped-window"] * (wrong == right[::-1])
    as_the_other = (
        min([node.window[1], *node.options])
        if node.side == MAX
        else max([node.window[0], *node.options])
    )
    if (
        node.got
        and wrong[mine] == node.window[mine]
        and wrong[1 - mine] == as_the_other != right[1 - mine]
    ):
        suspects += node.as_the_other_player() * _ends_as_the_other_player(node)
    if not _is_wider(wrong, right):
        bound = wrong[0] if wrong[0] > right[0] else wrong[1]
        if bound not in node.options and (node.start_of(bound) or node.start_of(-bound)):
            suspects += ["bad-initial-best"] * (abs(bound) < inf)
            suspects += ["wrong-infinity"] * (abs(bound) == inf and node.value in OPEN)
    elif not node.parent and node.task.chooses_move and wrong == node.window:
        suspects += ["window-not-shared", "no-pruning"]
    else:
        suspects += ["one-sided-window"] * (wrong[mine] == node.window[mine] != right[mine])
        is_forgotten = wrong[mine] in (node.best, OPEN[mine]) or wrong[mine] == right[mine]
        suspects += ["no-pruning"] + ["no-deep-cutoff"] * (
            is_forgotten and not _is_wider(node.window, wrong)
        )
        suspects += ["window-widens"] * (latest == [wrong[mine]])
    return suspects


def _moved_wrongly(node: Judged, before: Visit | None) -> Finding | None:
    """The line, if any, that gave the call's own alpha or beta a wrong value."""
    last = next(reversed(node.got), None)
    lines = (
        node.visit.moments_after(last)
        if last
        else node.visit.moments[: before.began if before else None]
    )
    holder = [moment for moment in lines if moment.window and moment.call is node.visit.main]
    changes = [
        (line, after.window)
        for line, after in pairwise(holder)
        if after.window and line.window != after.window
    ]
    for line, own in reversed(changes):
        wrong, right = turned(own, node.sign), node.window_now
        bad = [end for end in (0, 1) if own[end] != turned(right, node.sign)[end]]
        if moved := [end for end in bad if line.window and line.window[end] != own[end]]:
            symbol, shared = "αβ"[moved[0]], _shared_bounds(line)
            owner = "αβ"[(node.side == MIN) == (node.sign > 0)]
            sentence = (
                f"Node {node.name} was given {node.own_window(node.window)}{_so_far(node)}. Then "
                f"{symbol} became {written(own[moved[0]])}, where it should be "
                f"{written(turned(right, node.sign)[moved[0]])}.{shared} {node.side} moves at "
                f"{node.name}, so only {owner} may change, and only "
                f"{'up' if owner == 'α' else 'down'} to the best value so far."
            )
            suspects = ["shared-window"] if shared else _suspects(node, wrong)
            return node.find(
                "window",
                sentence,
                line,
                before=before,
                suspects=suspects,
                only_wastes_work=_is_wider(wrong, right),
            )
        if not bad:
            break
    return None


def _line_that_sets_the_bound(node: Judged) -> Moment | None:
    """The line that should have moved the mover's bound after the last move, but did not."""
    mine = int((node.side == MIN) == (node.sign > 0))
    if node.window_now == node.window:
        return None
    lines = (at for at in node.visit.moments_after(next(reversed(node.got))) if at.bounds)
    setting = {
        end: at
        for at in lines
        for end, name in enumerate(at.bounds)
        if re.match(rf"{re.escape(name)}\s*=(?!=)", at.text)
    }
    return setting.get(mine) or setting.get(1 - mine)  # or it sets the other player's


def _ever_moves_its_bound(node: Judged) -> bool:
    same_side = (v for v in node.run.visits if node.run.game.to_move(v.state) == node.side)
    return any(v.window_after(c) not in (None, v.window) for v in same_side for c in v.children)


def wrong_window(node: Judged, child: Visit, line: Moment | None) -> Finding | None:
    given, right = window_given(node, child), node.window_now
    if given is None or given == right or _is_a_probe(given, right):
        return None
    is_wider = _is_wider(given, right)
    if is_wider and not node.task.prunes:
        return None
    sign, shared = node.run.sign(child), _shared_bounds(line)
    passed, due = (" and β = ".join(map(written, turned(each, sign))) for each in (given, right))
    sentence = (
        f"Node {node.name} was given {node.own_window(node.window)}{_so_far(node)}. So it should"
    )
    if not node.parent and not node.visit.window:
        sentence = f"{node.name} is the root{_so_far(node)}. So it should"
    sentence += f" call {node.run.name(child)} with α = {due}, but it passed α = {passed}.{shared}"
    if node.chances:
        sentence += f" {node.name} is a chance node: its bounds do not hold for one outcome."
    if sign != node.sign:
        sentence += " In negamax the child sees the window from the other side."
    suspects = ["shared-window"] if shared else _suspects(node, given)
    if node.got and node.visit.window_after(next(reversed(node.got))) == node.visit.window:
        line = _line_that_sets_the_bound(node) or line
    return _moved_wrongly(node, child) or node.find(
        "window", sentence, line, before=child, suspects=suspects, only_wastes_work=is_wider
    )


def missed_cut(node: Judged, child: Visit, line: Moment | None) -> Finding | None:
    """Going on when the bounds are only equal is allowed."""
    alpha, beta = node.window_now
    if not node.task.prunes or not node.got or alpha <= beta:
        return None
    low, high = turned(node.window_now, node.sign)
    sentence = (
        f"Node {node.name} had {node.own_window(node.window)}{_so_far(node)}. That should make "
        f"α = {written(low)} and β = {written(high)}. With α above β, its other moves cannot "
        "matter, but it went on to the next move."
    )
    suspects = ["no-pruning", "cuts-on-one-side"]
    own = node.visit.window_after(next(reversed(node.got)))
    if own and own == node.visit.window and not _ever_moves_its_bound(node):
        if setting := _line_that_sets_the_bound(node):
            mine = int((node.side == MIN) == (node.sign > 0))
            sentence += f" Line {setting.line} left your {'αβ'[mine]} at {written(own[mine])}."
        line = setting or line
        suspects.insert(0, "one-sided-window")
    if not node.visit.window and node.parent and node.parent.parent:
        theirs = int(node.side == MAX)
        suspects += ["no-deep-cutoff"] * (node.window[theirs] == node.parent.window[theirs])
    return node.find("cut", sentence, line, before=child, suspects=suspects, only_wastes_work=True)


def skipped_moves(node: Judged, proven: Window) -> Finding | None:
    """`proven` is the window that the calls above could have handed down, if they hand none."""
    tried = [child.move for child in node.got]
    skipped = [move for move in node.moves if move not in tried]
    alpha, beta = node.window_now
    if node.side == MAX:
        is_closed = node.best >= min(beta, proven[1]) or alpha >= beta
    else:
        is_closed = node.best <= max(alpha, proven[0]) or alpha >= beta
    if not skipped or (is_closed and not node.chances):
        return None
    kind = "outcome" if node.chances else "capture" if node.task.captures else "move"
    did, left = (
        f"{kind}{'s' * (len(each) > 1)} {listed(each[:6] or [None])}" for each in (tried, skipped)
    )
    sentence = (
        f"Node {node.name} tried {did}, but not {left}. "
        if tried
        else f"Node {node.name} never tried {left}. "
    )
    if skipped == [...]:
        sentence = f"Node {node.name} left its loop after {did}. "
    if node.chances:
        sentence += "A chance node needs every outcome."
    elif node.has_window:
        low, high = turned(node.window_now, node.sign)
        sentence += (
            f"With what it had found, the window should be α = {written(low)} and "
            f"β = {written(high)}. α is still below β, so another move could change the result."
        )
    else:
        sentence += "The best move could be one that is not tried."
    lines = node.visit.moments_after(next(reversed(node.got))) if node.got else node.visit.moments
    lines = [moment for moment in lines if moment.call is node.visit.main]
    leaving = node.visit.loop_exit
    shared = _shared_bounds(leaving)
    suspects = ["shared-window"] * bool(shared) + ["one-outcome"] * bool(node.chances)
    if tried == node.moves[:1] and not node.chances and not _is_a_cut(leaving, lines):
        suspects.append("returns-in-loop")
    moved = _moved_wrongly(node, None) if node.got else None
    if moved and not moved.only_wastes_work:
        return moved
    return node.find("all-moves", sentence + shared, leaving, suspects=suspects)


def _is_a_cut(leaving: Moment | None, lines: list[Moment]) -> bool:
    """Whether the loop is left under an `if` about the window."""
    if leaving not in lines or not leaving:
        return False
    earlier = [each for each in lines[: lines.index(leaving)] if each.line != leaving.line][-1:]
    tests = [each for each in [leaving, *earlier] if each.text.startswith(("if", "elif"))]
    return any(name in test.text for test in tests for name in test.bounds)


def needless_move(node: Judged, child: Visit, line: Moment | None) -> Finding | None:
    if not node.task.captures or child.move in node.moves:
        return None
    sentence = (
        f"At {node.name} the captures are {written(node.moves)}, but this call tried move "
        f"{written(child.move)}. A quiescence search tries only the captures."
    )
    return node.find("all-moves", sentence, line, before=child, suspects=["searches-every-move"])
