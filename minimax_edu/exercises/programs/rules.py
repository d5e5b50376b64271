"""Hold a recorded program to the rules, as far as its run shows what it should have done."""

import linecache
import re
from contextlib import suppress
from functools import cached_property
from typing import Any

from minimax_edu.exercises.programs.answers import NO_MOVE
from minimax_edu.exercises.programs.boards import changes, own_calls
from minimax_edu.exercises.programs.positions import ProgramRun
from minimax_edu.game import MIN
from minimax_edu.tracing.moments import Moment, Window
from minimax_edu.tracing.rules import results, windows
from minimax_edu.tracing.rules.leaves import depth_given, reads_a_dictionary
from minimax_edu.tracing.rules.node import OPEN, Finding, Judged, Task, listed, written
from minimax_edu.tracing.rules.referee import Findings, Referee
from minimax_edu.tracing.visits import Visit


class ProgramReferee(Referee):
    """The rules that need no knowledge of the game. `move` is the root's answer, if it is one."""

    run: ProgramRun

    def __init__(self, run: ProgramRun, move: Any) -> None:
        super().__init__(run, Task(prunes=run.has_windows, chooses_move=move is not NO_MOVE))
        self.move, self.boards, self.notes = move, run.game.boards, list[str]()
        self.search = run.search_at_the_root

    def first_finding(self) -> Finding | None:
        """Wasted work comes last, since it cannot explain a wrong answer."""
        wasteful = None
        with suppress(Exception):  # a program's own objects may fail to compare
            root = self.root_node()
            for finding in filter(None, self.judge(root, root.window)):
                if not finding.only_wastes_work:
                    return finding
                wasteful = wasteful or (None if self.is_harmless_waste(finding) else finding)
        return wasteful

    def root_node(self) -> Judged:
        root = Judged(self.run, self.task, self.run.root, OPEN, None)
        if self.search and self.search.finished:
            root.returned, root.ending = self.search.returned, self.search.moments[-1]
        root.sign, value = self.run.sign(root.visit), self.run.value_in(root.returned)
        root.value = None if value is None else root.sign * value
        given = (windows.window_given(root, each) for each in (root.visit, *root.visit.children))
        root.window = next(filter(None, given), OPEN)
        return root

    def wrong_answer(self) -> str:
        """A sentence, if the game is known and the whole call's answer is not the best."""
        return ""

    def what_was_checked(self) -> str:
        opening = (
            "The rules of this game are not known here, so a wrong score or a missing move may not "
            "be noticed. Rules checked only in part: `leaf`, `all-moves`, `turn`, `depth`, `table`."
        )
        return opening + self.not_checked(
            ["`restore` (no board was found)"] * (not self.boards.cells)
        )

    def not_checked(self, rules: list[str]) -> str:
        if not self.task.prunes:
            rules = [*rules, "`window` and `cut` (no α and β were found)"]
        if self.move is NO_MOVE and not self.run.error:
            rules = [*rules, "`choice` (no move was found in the result)"]
        return f" Rules not checked: {'; '.join(rules)}." if rules else ""

    def is_harmless_waste(self, finding: Finding) -> bool:
        """Many correct programs prune a little less than they could, in one of two ways."""
        visit = finding.visit
        if visit is self.run.root and not self.search:
            return True  # each of the root's moves gets a fresh window
        breaks = [at.line for at in visit.moments if at.text.endswith("break")]
        if finding.rule == "cut" and breaks:
            note = (
                f"Note: the `break` on line {breaks[0]} leaves only the inner loop, so the search "
                "prunes less than it could. The result is the same."
            )
            self.notes += [note] * (not self.notes)
        return finding.rule == "cut" and bool(breaks)

    def before(self, node: Judged, child: Visit) -> Findings:
        line = next(iter(node.visit.stack_at(child)), None)
        yield self.move_not_undone(node, child, line)
        yield from self.handed_on(node, child, line)
        if not (node.parent or node.got) and node.window[0] >= node.window[1]:
            sentence = (
                f"The search starts with {node.own_window(node.window)}, so its window is closed "
                "before any move is tried. α must start below every score, and β above."
            )
            yield node.find("window", sentence, line, before=child)
        yield windows.missed_cut(node, child, line)
        yield windows.wrong_window(node, child, line)

    def handed_on(self, node: Judged, child: Visit, line: Moment | None) -> Findings:
        name = self.run.name(child)
        call, caller = own_calls(child)[0], node.visit.main
        is_stuck = self.run.error and caller and caller.code is call.code and not self.boards.cells
        if is_stuck and caller and repr(call.given) == repr(caller.given):
            sentence = f"{node.name} called itself with the very same arguments."
            yield node.find("turn", sentence, line, before=child)
        if self.never_hands_over(node, child):
            sentence = (
                f"{node.side} moves at {node.name}, and called {name} for {node.side} again. "
                "After a move it is the other player's turn."
            )
            yield node.find("turn", sentence, line, before=child)
        if node.parent and (sign := self.only_sign_placed):
            sentence = (
                f"{node.side} moves at {node.name}, but it placed the piece {sign}. So did the "
                "other player just before. Each player must place their own piece."
            )
            yield node.find("turn", sentence, line, before=child)
        yield self.uneven_depth(node, child)

    def uneven_depth(self, node: Judged, child: Visit) -> Finding | None:
        # Only these names are sure to be a depth: `left` could be a number of sticks.
        first, now = (
            depth_given(it, "(?i).*(depth|plies).*") for it in (node.visit.children[0], child)
        )
        sentence = (
            f"{node.name} called its first child with depth {first}, but a later one with depth "
            f"{now}. All its children must get the same depth."
        )
        line = next(iter(node.visit.stack_at(child)), None)
        return None if first == now else node.find("depth", sentence, line, before=child)

    def never_hands_over(self, node: Judged, child: Visit) -> bool:
        """Whether this side always moves again. An extra turn now and then may be legal."""
        side, at = node.side, node.visit.children.index(child)
        inner = [visit for visit in self.run.visits if visit.children]
        own = [visit.children for visit in inner if visit.state.side == side]
        replies = [c for visit in inner if visit.state.side != side for c in visit.children]
        if len(own) > 2 and replies and all(each.state.side == side for each in replies):
            own = [children[at : at + 1] or children for children in own]
        return all(each.state.side == side for children in own for each in children)

    @cached_property
    def only_sign_placed(self) -> str:
        """On a board with two kinds of piece, the one that every move adds, if there is one."""
        cells = self.boards.cells
        moves = ((v, child) for v in self.run.visits if cells for child in v.children)
        placed = {repr([*changes(cells[v], cells[child]).values()]) for v, child in moves}
        signs = list(map(repr, self.boards.signs))
        return next((sign for sign in signs if len(signs) == 2 and placed == {f"[{sign}]"}), "")

    def move_not_undone(self, node: Judged, child: Visit, line: Moment | None) -> Finding | None:
        cells, siblings = self.boards.cells, node.visit.children
        if not cells or child is siblings[0]:
            return None
        earlier, now = (
            changes(cells[node.visit], cells[each])
            for each in (siblings[siblings.index(child) - 1], child)
        )
        if not (earlier and earlier.items() < now.items()):
            return None
        sentence = (
            f"When {node.name} went on to its next move, the board still had {_contents(earlier)} "
            "from the move before. Each move must start from the board that the call was given: "
            "undo the last move, or work on a full copy."
        )
        return node.find("restore", sentence, line, before=child)

    def board_not_restored(self, node: Judged) -> Finding | None:
        """Blame a call that leaves its board changed, if the caller's board changed with it."""
        if not (node.parent and self.boards.cells):
            return None
        (call, name), visit = self.boards.holder[node.visit], node.visit
        left = changes(self.boards.cells[visit], self.boards.cells_at(visit, -1))
        for line in node.parent.visit.stack_at(visit) if left else ():
            after = line.call.moments[line.call.moments.index(line) + 1 :][:1]
            for variable, before in line.variables.items() if after else ():
                pair = repr([before, after[0].variables.get(variable)])
                if pair == repr([call.moments[at].variables.get(name) for at in (0, -1)]):
                    sentence = (
                        f"{node.name} changed the board, and left {_contents(left)} when it "
                        "returned. Its caller goes on with this same board, so the move must be "
                        "undone, or made on a full copy."
                    )
                    return node.find("restore", sentence, visit.loop_exit)
        return None

    def at_return(self, node: Judged, proven: Window) -> Findings:
        if node.visit.cut_off:
            yield self.board_not_restored(node)
            return
        is_a_search = bool(node.parent or (self.search and not self.run.chooses_move))
        if is_a_search and not node.got:
            yield self.wrong_stop(node)
        if node.got:
            result = self.wrong_value(node) if is_a_search else None
            # A bad starting value can close the window, and is then the cause of the early stop.
            yield result if node.start_of(node.value and node.sign * node.value) else None
            yield self.skipped_moves(node, proven)
            yield result
        yield self.board_not_restored(node)
        if node.got and not node.parent and self.move is not NO_MOVE:
            node.returned, node.ending = self.move, node.visit.ending
            yield self.wrong_choice(node)

    def wrong_stop(self, node: Judged) -> Finding | None:
        return results.not_a_number(node) if node.value is None else self.key_lacks_the_turn(node)

    def key_lacks_the_turn(self, node: Judged) -> Finding | None:
        """A stored result, where this run searched the position only for the other player."""
        if not (node.value and reads_a_dictionary(node)) or self.run.signs[MIN] < 0:
            return None
        earlier = self.run.visits[: self.run.visits.index(node.visit)]
        twins = [v for v in earlier if v.children and _position(v) == _position(node.visit)]
        is_the_others = all(
            v.state.side != node.side and self.run.for_max(v) == node.value for v in twins
        )
        sentence = (
            f"{node.side} moves at {node.name}, and this call read {written(node.returned)} from "
            "a table. But that result was found with the other player to move. Whose turn it is "
            "must be part of the key."
        )
        return (
            node.find("table", sentence)
            if twins and is_the_others and not self.began_with_a_table
            else None
        )

    @property
    def began_with_a_table(self) -> bool:
        """Whether a table already had entries, which an earlier run may have stored correctly."""
        first = next(
            call
            for v in self.run.visits
            for call in v.calls
            if call.code in self.boards.tree.searches
        )
        return any(isinstance(each, dict) and each for each in first.moments[0].variables.values())

    def wrong_value(self, node: Judged) -> Finding | None:
        """A program may discount its values on the way up, or average over chance."""
        finding = results.wrong_value(node)
        if not finding or node.value is None or node.value in node.options:
            return finding
        names = " ".join(call.code.co_name.lower() for call in node.visit.calls)
        is_recognised = re.search("started with|an infinity|their (mean|sum)|It came", str(finding))
        if is_recognised and not self.run.hides_calls and not re.search("exp|chance", names):
            return finding
        note = (
            f"Note: {node.name} got {listed(map(self.run.value_of, node.got))} and returned "
            f"{written(node.returned)}. That may be on purpose, so such calls were not judged."
        )
        self.notes += [note] * (not self.notes)
        return None

    def skipped_moves(self, node: Judged, proven: Window) -> Finding | None:
        """Stopping under a test that is not about the window may be right: the mover has won."""
        finding = windows.skipped_moves(node, proven)
        leaving = node.visit.loop_exit
        if not (finding and leaving):
            return finding
        number, test = test_above(leaving)
        is_conditional = number > node.visit.stack_at(node.visit.children[-1])[0].line
        is_about_the_window = any(re.search(rf"\b{name}\b", test) for name in leaving.bounds)
        return finding if is_about_the_window or not is_conditional else None

    def wrong_choice(self, node: Judged) -> Finding | None:
        first, value = next(iter(node.got.items()))
        is_first_and_best = self.move == first.move and value == node.best
        return None if is_first_and_best else results.wrong_choice(node)


def _position(visit: Visit) -> str:
    """What a call was given, apart from whose turn it is and its table."""
    given = own_calls(visit)[-1].given.values()
    return repr([each for each in given if not isinstance(each, bool | dict)])


def _contents(cells: dict[Any, Any]) -> str:
    return " and ".join(f"{sign!r} in cell {key!r}" for key, sign in list(cells.items())[:3])


def test_above(line: Moment) -> tuple[int, str]:
    """The number and the text of the `if` or the loop that this line is directly inside."""
    above = linecache.getlines(line.call.code.co_filename)[: line.line]
    if not above or line.text.startswith(("if ", "elif ")):
        return line.line, line.text
    outer = ((n, text) for n, text in enumerate(above, 1) if text[: line.indent].strip(" \t\n#"))
    return max(outer, default=(0, ""))
