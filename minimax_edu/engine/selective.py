"""The selective search: look further along forcing lines, and less far along dull ones.

Each shortcut is a bet that is usually right. The value is no longer that of minimax to the same
depth, but in the same time the search sees much more.
"""

from collections.abc import Callable, Iterable
from math import inf
from typing import Any

from minimax_edu.engine.budget import Budget
from minimax_edu.engine.hints import Selective
from minimax_edu.engine.negamax import DEEPEST, Additions, Line, Negamax, TableEntry
from minimax_edu.engine.ordering import SelectiveOrder
from minimax_edu.values import just_above

FEW_REPLIES = 2
QUIET_MOVES_PER_PLY = 4  # near the depth limit, try only this many for each ply that is left
LAST_EXTENDED_PLY = 40


class SelectiveSearch(Negamax):
    def __init__(
        self, game: Any, evaluate: Callable[[Any], float], additions: Additions, budget: Budget
    ) -> None:
        super().__init__(game, evaluate, additions, budget)
        self.hints: Selective = game
        self.key = self.hints.rough_key
        self.picker = SelectiveOrder(self.hints, self.order)
        # The margin is in the units of the game's own evaluation, so ignore it with any other.
        self.margin = self.hints.margin if evaluate == getattr(game, "evaluate", None) else inf
        self.extend_until = 0

    def can_use(self, entry: TableEntry, depth: int) -> bool:
        return entry.depth >= depth

    def quiesce(
        self, state: Any, sign: int, depth: int, alpha: float, beta: float, ply: int
    ) -> float:
        """Quiescence that skips hopeless captures, and at its first ply tries forcing moves too."""
        hints = self.hints
        if not self.noisy or ply >= DEEPEST or hints.is_forced(state):
            return super().quiesce(state, sign, depth, alpha, beta, ply)
        if (at_least := sign * hints.rough_value(state) - 2 * self.margin) >= beta:
            self.estimates += 1
            return at_least
        if (estimate := self.estimate(state, sign)) >= beta:
            return estimate
        moves: Iterable[Any] = hints.noisy_actions(state, alpha - estimate - self.margin)
        if depth == 0:
            moves = dict.fromkeys([*moves, *hints.forcing_actions(state)])
        # A skipped capture might have gained up to a margin, though not enough to pass alpha.
        best = max(estimate, min(alpha, estimate + self.margin))
        return self.improve(state, moves, best, sign, depth, alpha, beta, ply)

    def try_moves(
        self, state: Any, sign: int, depth: int, alpha: float, beta: float, ply: int, first: Line
    ) -> float:
        if not ply:
            return self.try_root_moves(state, sign, depth)
        if alpha >= self.win - ply - 1:
            return alpha  # a win is already known, and none from here could be sooner
        best, quiet_moves, threatened = -inf, inf, False
        if self.hints.is_forced(state):  # if there is just one reply, search a ply deeper
            depth += ply < self.extend_until and len(self.game.actions(state)) == 1
        elif beta == just_above(alpha) and not self.is_win(beta):  # a null-window search
            estimate = self.estimate(state, sign)
            passing = self.if_passing(state, estimate, sign, depth, alpha, beta, ply)
            if passing >= beta:
                return beta if self.is_win(passing) else passing
            if threatened := self.is_win(passing):  # passing loses, so try every defence
                depth += ply < self.extend_until
            elif depth <= 2 and estimate + depth * self.margin <= alpha:
                best, quiet_moves = estimate + depth * self.margin, 0
            elif depth <= 3:
                quiet_moves = QUIET_MOVES_PER_PLY * depth
        line: Line = ()
        quiet_tried = 0
        for move, is_quiet in self.picker.moves(state, first, ply, quiet_moves > 0):
            quiet_tried += is_quiet
            if quiet_tried > quiet_moves and not self.is_win(best):
                break
            child, floor = self.result(state, move), max(alpha, best)
            left = depth - 1 + self.extension(child, ply)
            is_dull = is_quiet and not threatened and not self.hints.is_forced(child)
            reduction = _reduction(depth, quiet_tried) if is_dull else 0
            score = inf
            if best > -inf and floor > -inf:
                score = self.scout(child, sign, left, reduction, floor, ply + 1)
            if score == inf or floor < score < beta:
                score = self.score(child, sign, left, floor, beta, ply + 1)
            if score > best or best == -inf:
                best, line = score, (move, *self.line)
                if best >= beta:
                    if is_quiet:
                        self.picker.reward(move, depth, ply)
                    break
        self.line = line
        return best

    def try_root_moves(self, state: Any, sign: int, depth: int) -> float:
        self.extend_until = min(2 * depth + 2, LAST_EXTENDED_PLY)
        best: float = -inf
        line: Line = ()
        for move in self.picker.root_moves(state, self.best_at_root[1][:1]):
            child, nodes = self.result(state, move), self.nodes
            left = depth - 1 + self.extension(child, 0)
            if best == -inf or (score := self.scout(child, sign, left, 0, best, 1)) > best:
                if best > -inf:  # keep the better move now, in case time runs out below
                    self.best_at_root = score, (move, *self.line)
                score = self.score(child, sign, left, best, inf, 1)
                if score > best or not line:
                    best, line = score, (move, *self.line)
                self.best_at_root = best, line
            self.picker.effort[move] = self.nodes - nodes
        self.line = line
        return best

    def scout(
        self, state: Any, sign: int, depth: int, reduction: int, floor: float, ply: int
    ) -> float:
        """Test if the score is above `floor`: at reduced depth, then at full depth if it is."""
        ceiling = just_above(floor)
        score = self.score(state, sign, depth - reduction, floor, ceiling, ply)
        if reduction and score > floor:
            return self.score(state, sign, depth, floor, ceiling, ply)
        return score

    def if_passing(
        self, state: Any, estimate: float,
        sign: int, depth: int, alpha: float, beta: float, ply: int,
    ) -> float:  # fmt: skip
        """The score if the mover passed. If that reaches beta, a real move almost surely does."""
        if estimate < beta:
            return -inf
        if depth == 1:
            return estimate - self.margin
        if (passed := self.hints.after_passing(state)) is None:
            return -inf
        score = self.score(passed, sign, max(0, depth - 3 - depth // 5), alpha, beta, ply + 1)
        self.line = ()
        return score

    def extension(self, child: Any, ply: int) -> bool:
        """Whether to search a ply deeper: yes after a forcing move that leaves few replies."""
        return (
            ply < self.extend_until
            and self.hints.is_forced(child)
            and len(self.game.actions(child)) <= FEW_REPLIES
        )


def _reduction(depth: int, quiet_tried: int) -> int:
    """Plies to leave off the search of a quiet move: more, the later it comes in the order."""
    return (depth > 2) + (depth > 3 and quiet_tried > 5)
