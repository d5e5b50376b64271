"""The further rules that can be checked when the board is tic-tac-toe.

Here the true result of every position is known. So a call that does something unusual, such as
skipping a move, is blamed only if its result is wrong as well.
"""

from math import inf
from statistics import mode
from typing import Any

from minimax_edu.exercises.programs.answers import NO_MOVE
from minimax_edu.exercises.programs.boards import OTHER, is_over, outcome, placed, winner
from minimax_edu.exercises.programs.positions import ProgramRun
from minimax_edu.exercises.programs.rules import ProgramReferee, test_above
from minimax_edu.game import MAX, MIN
from minimax_edu.tracing.moments import Moment, Window
from minimax_edu.tracing.rules import results, windows
from minimax_edu.tracing.rules.leaves import reads_a_dictionary
from minimax_edu.tracing.rules.node import OPEN, Finding, Judged, listed, written
from minimax_edu.tracing.rules.referee import Findings
from minimax_edu.tracing.visits import Visit


class TicTacToeReferee(ProgramReferee):
    """A result is 1 if MAX wins, 0 for a draw and -1 if MIN wins."""

    def __init__(self, run: ProgramRun, move: Any) -> None:
        super().__init__(run, move)
        self.marks, root = run.game.marks, run.root.state
        self.max_mark = root.player if root.side == MAX else OTHER[root.player]
        self.draws = self._range_of_draws()
        self.deepest = max(visit.depth for visit in run.visits)

    def _range_of_draws(self) -> tuple[float, float]:
        """Any scale will do, if the wins lie above the draws and the losses below."""
        scores: dict[int, list[float]] = {1: [], 0: [], -1: []}
        for visit in self.run.visits:
            if visit.state.utility is not None:
                scores[self.true_result(visit)].append(visit.state.utility)
        wins, draws, losses = scores.values()
        low, high = min(draws, default=0), max(draws, default=0)
        if not draws and losses and min(losses) >= 0 and max(losses) < min(wins, default=inf):
            low = high = min(wins, default=max(losses) + 1) / 2 + max(losses) / 2
        if all(win > high for win in wins) and all(loss < low for loss in losses):
            # With only one kind of result besides, a draw may have been scored as the other.
            is_plausible = (wins and losses) or not draws or abs(high) < 1
            return (low, high) if is_plausible else (0, 0)
        if draws and wins and losses and mode(losses) < mode(draws) < mode(wins):
            return mode(draws), mode(draws)
        return 0, 0

    def true_result(self, visit: Visit) -> int:
        sign = 1 if visit.state.side == MAX else -1
        return sign * outcome(self.marks(visit), visit.state.player)

    def result_of(self, value: float) -> int:
        return (value > self.draws[1]) - (value < self.draws[0])

    def in_words(self, result: int) -> str:
        mark = self.max_mark if result > 0 else OTHER[self.max_mark]
        return f"a win for {mark}" if result else "a draw"

    def is_right(self, visit: Visit, value: float | None, window: Window) -> bool:
        if value is None:
            return False
        told, true = self.result_of(value), self.true_result(visit)
        return told == true or (value <= window[0] if told > true else value >= window[1])

    def is_harmless(self, node: Judged) -> bool:
        if node.parent or self.move is NO_MOVE:
            return self.is_right(node.visit, node.value, node.window)
        return not self.wrong_answer()

    def wrong_answer(self) -> str:
        root = self.run.root
        marks, mark, best = self.marks(root), root.state.player, self.true_result(root)
        if self.move is NO_MOVE:
            value = self.run.for_max(root)
            window = self.root_node().window if self.search else OPEN
            is_right = value is None or self.is_right(root, value, window)
            return "" if is_right else f"With best play this position is {self.in_words(best)}."
        if self.move not in root.state.moves:
            return "" if is_over(marks) else f"{written(self.move)} is not an empty cell."
        after = placed(marks, self.boards.keys.index(self.move), mark)
        result = -outcome(after, OTHER[mark]) * (1 if root.state.side == MAX else -1)
        return (result != best) * (
            f"With best play, move {written(self.move)} leads to {self.in_words(result)}. "
            f"{mark} could have had {self.in_words(best).removesuffix(f' for {mark}')}."
        )

    def what_was_checked(self) -> str:
        signs = [f"{it!r} as {mark}" for it, mark in self.boards.signs.items() if it != mark]
        text = "The board was read as tic-tac-toe" + f", with {' and '.join(signs)}" * bool(signs)
        return f"{text}. In this report, MAX means {self.max_mark}.{self.not_checked([])}"

    def handed_on(self, node: Judged, child: Visit, line: Moment | None) -> Findings:
        before, after, mark = self.marks(node.visit), self.marks(child), node.state.player
        cells = zip(self.boards.keys, before, after, strict=True)
        changed = [(key, old, new) for key, old, new in cells if old != new]
        name, rule, sentence = self.run.name(child), "turn", ""
        if won := winner(before):
            rule = "leaf"
            sentence = (
                f"At {node.name}, {won} already has three in a row, but this call went on to try "
                "a move. A search must stop where the game is over. Does your test for a win "
                "find these three, for this mark?"
            )
        elif not changed:
            sentence = (
                f"{node.name} called {name} with the same board that it was given, so the search "
                "never moves on. The call below must get the board after a move."
            )
        elif len(changed) > 1 or changed[0][2] == ".":
            rule = "restore"
            sentence = (
                f"The board that {node.name} gave to {name} differs from its own in cells "
                f"{written([key for key, _, _ in changed])}. It should differ by one new {mark}."
            )
        elif changed[0][1] != ".":
            rule = "all-moves"
            sentence = f"{node.name} played in cell {changed[0][0]!r}, which was not empty."
        elif changed[0][2] != mark:
            why = f", as {OTHER[mark]} has just moved" if node.parent else ""
            sentence = (
                f"At {node.name} it is {mark}'s turn{why}. But this call placed an {OTHER[mark]} "
                f"in cell {changed[0][0]!r}.{_how_it_was_called(node)}"
            )
        yield node.find(rule, sentence, line, before=child) if sentence else None

    def wrong_stop(self, node: Judged) -> Finding | None:
        marks, visit, returned = self.marks(node.visit), node.visit, self.run.value_of(node.visit)
        if node.value is None:
            return results.not_a_number(node)
        if is_over(marks):
            return self.wrong_leaf(node, winner(marks))
        if self.is_harmless(node):
            return None
        worth = f"With best play it is {self.in_words(self.true_result(visit))}."
        opening = (
            f"On the board {_in_a_line(node)} the game is not over, but this call returned "
            f"{written(returned)} without trying a move."
        )
        if reads_a_dictionary(node):
            rule = (
                "A stored result holds only for the same position with the same player to move. "
                "If it was found with α and β, it may be only a bound."
            )
            return node.find("table", f"{opening} It read that from a table. {worth} {rule}")
        if header := self._empty_loop(visit):
            sentence = (
                f"{node.name} went through its loop, but never tried {listed(node.moves)}. {worth} "
                "A search must try every empty cell."
            )
            return node.find("all-moves", sentence, header)
        if visit.depth == self.deepest and not self.wrong_answer():
            return None  # a depth limit, which did no harm here
        number, test = test_above(node.ending) if node.ending else (0, "")
        cause = f"Why is the test on line {number} true here?" * test.strip().startswith(
            ("if", "el")
        )
        if "depth" in test.lower() and visit.depth == self.deepest:
            cause += " If it is a depth limit, the search stops too soon to play perfectly."
        return self._depth_lost_above(node) or node.find(
            "leaf", f"{opening} {worth} {cause}".strip()
        )

    def _depth_lost_above(self, node: Judged) -> Finding | None:
        if not node.parent:
            return None
        return self._depth_lost_above(node.parent) or self.uneven_depth(node.parent, node.visit)

    def _empty_loop(self, visit: Visit) -> Moment | None:
        """The start of the loop over the moves, if this call got that far."""
        calls = {
            (c.caller.call.code, c.caller.line)
            for each in self.run.visits
            for c in each.calls
            if c.caller
        }
        headers = (at for at in visit.moments if at.text.startswith("for "))
        return next(
            (at for at in headers if any((at.call.code, at.line + n) in calls for n in range(6))),
            None,
        )

    def wrong_leaf(self, node: Judged, won: str) -> Finding | None:
        true = self.true_result(node.visit)
        if self.is_right(node.visit, node.value, node.window):
            return None
        board = _in_a_line(node)
        returned = f"but this call returned {written(self.run.value_of(node.visit))}"
        if not won:
            sentence = (
                f"The board {board} is full with no line, a draw, {returned}. A draw must "
                "score between a loss and a win."
            )
            return node.find("leaf", sentence)
        higher = "higher" if true * node.sign > 0 else "lower"
        why = f"{self.max_mark} takes the highest score in this search"
        if self.run.signs[MAX] != self.run.signs[MIN]:
            whose = node.state.player if self.run.signs[MAX] > 0 else OTHER[node.state.player]
            why = f"In this negamax the score is from {whose}'s side here"
        rule = f"{why}, so a win for {won} must score {higher} than a draw."
        if node.value == 0 and not self.result_of(0):
            rule = "A win must not score as a draw does. Does your search see this win?"
        return node.find(
            "leaf", f"On the board {board}, {won} has three in a row, {returned}. {rule}"
        )

    def wrong_value(self, node: Judged) -> Finding | None:
        is_unusual = node.value not in node.options or len(node.got) < len(node.moves)
        return None if is_unusual and self.is_harmless(node) else results.wrong_value(node)

    def skipped_moves(self, node: Judged, proven: Window) -> Finding | None:
        best = self.result_of(node.best) * (1 if node.side == MAX else -1)
        has_the_best = best >= outcome(self.marks(node.visit), node.state.player)
        is_fine = has_the_best or self.is_harmless(node)
        return None if is_fine else windows.skipped_moves(node, proven)

    def wrong_choice(self, node: Judged) -> Finding | None:
        finding = results.wrong_choice(node)
        is_sure = any(child.move == self.move and n != node.best for child, n in node.got.items())
        return finding if is_sure or self.wrong_answer() else None


def _in_a_line(node: Judged) -> str:
    return "/".join(node.state.picture.replace(" ", "").split())


def _how_it_was_called(node: Judged) -> str:
    call = node.visit.calls[0]
    flags = [
        f"`{name}={flag!r}`"
        for name, flag in call.given.items()
        if isinstance(flag, bool) or (isinstance(flag, str) and len(flag) == 1)
    ]
    told = f" with {' and '.join(flags)}" * bool(flags)
    return f" It was called{told} on line {call.caller.line}." if call.caller else ""
