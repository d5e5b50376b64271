"""By-hand questions about a tree, which work out their own explanations."""

from collections.abc import Callable, Iterable, Iterator
from math import inf
from typing import Any

from minimax_edu.exercises.judges.questions import BE_EXACT, Question, Wrong, matching, read_like
from minimax_edu.exercises.judges.sameness import is_rounded
from minimax_edu.game import MAX, MIN, Game, Side, opponent
from minimax_edu.games.tree import Subtree, TreeGame
from minimax_edu.games.tree_text import parse_tree
from minimax_edu.search.alphabeta import alphabeta_value
from minimax_edu.search.minimax import minimax_value
from minimax_edu.tracing.record import trace
from minimax_edu.tracing.visits import Visit
from minimax_edu.values import brief, format_value, is_value

Choose = Callable[[Iterable[float]], float]
# What each player picks, in each of the usual misunderstandings.
HABITS: dict[str, tuple[Choose, Choose, str]] = {
    "always-max": (max, max, "That is the biggest leaf, but MAX does not make every move."),
    "always-min": (min, min, "That is the smallest leaf, but MIN does not make every move."),
    "swapped-players": (min, max, "You get that number if MAX and MIN change places."),
}


def value_if(for_max: Choose, for_min: Choose, game: Game[Any, Any], state: Any) -> float:
    if game.is_terminal(state):
        return game.utility(state)
    below = (value_if(for_max, for_min, game, game.result(state, m)) for m in game.actions(state))
    return for_max(below) if game.to_move(state) == MAX else for_min(below)


def lines_of_play(game: TreeGame, state: Subtree) -> Iterator[list[Subtree]]:
    if game.is_terminal(state):
        yield [state]
    for move in game.actions(state):
        for rest in lines_of_play(game, game.result(state, move)):
            yield [state, *rest]


def leaf_values(game: TreeGame) -> list[float]:
    return [game.utility(line[-1]) for line in lines_of_play(game, game.initial)]


def why_rounded(game: TreeGame, claim: float) -> Wrong | None:
    """A figure shortens a leaf such as a third, so "no leaf holds 0.3333" would look untrue."""
    if not any(is_rounded(claim, leaf) for leaf in leaf_values(game)):
        return None
    text = f"{brief(claim)} is a leaf's number, but rounded. {BE_EXACT}"
    return Wrong(text, "not-a-leaf", game)


def why_not_the_value(game: TreeGame, claim: float) -> Wrong:
    """Find the player who would refuse to let the game end at `claim`."""
    lines = [line for line in lines_of_play(game, game.initial) if line[-1].branches == claim]
    number = brief(claim)
    if not lines and (rounded := why_rounded(game, claim)):
        return rounded
    if not lines and -claim == minimax_value(game, game.initial):
        text = f"No leaf holds {number}. Every number stays from MAX's side, whoever starts."
        return Wrong(text, "not-a-leaf", game)
    if not lines:
        text = (
            f"No leaf holds {number}. A game ends at exactly one leaf, so the value is always "
            "one of the leaves, never a sum or an average."
        )
        return Wrong(text, "not-a-leaf", game)
    objector = MIN if claim > minimax_value(game, game.initial) else MAX
    sign = 1 if objector == MAX else -1
    turn = next(
        state
        for state in reversed(lines[0][:-1])
        if game.to_move(state) == objector and sign * minimax_value(game, state) > sign * claim
    )
    if turn is game.initial:
        direction = "higher" if objector == MAX else "lower"
        instead = f"{objector} moves first, and another first move has a {direction} value"
    else:
        name, better = game.name_of(turn), brief(minimax_value(game, turn))
        instead = f"at {name} it is {objector}'s turn, and {objector} has a move worth {better}"
    text = (
        f"To end at {number}, {objector} would have to make a bad choice: {instead}. "
        f"{objector} wants the {'highest' if objector == MAX else 'lowest'} number, "
        f"so {objector} never allows {number}."
    )
    return Wrong(text, "not-best-play", game, lines[0][-1].path)


class ValueQuestion(Question):
    """What is this tree worth? A wrong answer is told which player would never allow it."""

    def __init__(self, name: str, tree: Any, root: Side = MAX, *, because: str = "") -> None:
        self.game = parse_tree(tree, root)
        super().__init__(name, minimax_value(self.game, self.game.initial), because=because)

    def explain(self, answer: Any) -> Wrong | None:
        claim = matching(read_like(0, answer), leaf_values(self.game))
        if claim == self.solution:
            return None
        wrong = why_not_the_value(self.game, claim)
        for mistake, (for_max, for_min, habit) in HABITS.items():
            if value_if(for_max, for_min, self.game, self.game.initial) == claim:
                return wrong._replace(explanation=f"{habit} {wrong.explanation}", mistake=mistake)
        return wrong


def why_no_cut(game: Game[Any, Any], visit: Visit, child: Visit) -> str:
    """Why alpha-beta goes on from `visit` to its `child`."""
    index, side = visit.children.index(child), game.to_move(visit.state)
    if index == 0:
        return "A node's first move is always tried, since nothing is known about the node yet."
    alpha, beta = map(format_value, child.window or ())
    return (
        f"When its turn comes, α = {alpha} and β = {beta}. A cut needs α ≥ β, "
        f"so {side} has to try it."
    )


def why_cut(game: Game[Any, Any], visit: Visit) -> str:
    """Why alpha-beta leaves the rest of this visit's moves untried."""
    side, (alpha, beta) = game.to_move(visit.state), visit.window or (0, 0)
    reach, secured = ("more", beta) if side == MAX else ("less", alpha)
    return (
        f"{side} can already get {format_value(visit.returned)} or {reach} there, while "
        f"{opponent(side)} is sure of {format_value(secured)} elsewhere and so will never go there."
    )


class CutQuestion(Question):
    """Which leaves does alpha-beta skip? They are named by their values, which must differ."""

    def __init__(self, name: str, tree: Any, root: Side = MAX, *, because: str = "") -> None:
        self.game = parse_tree(tree, root)
        ends = [line[-1] for line in lines_of_play(self.game, self.game.initial)]
        self._paths = {self.game.utility(leaf): leaf.path for leaf in ends}
        if len(self._paths) < len(ends):
            raise ValueError("Every leaf must have a different value, or an answer is ambiguous.")
        run = trace(alphabeta_value, self.game)
        self._visits = {visit.state.path: visit for visit in run.visits}
        skipped = {value for value, path in self._paths.items() if path not in self._visits}
        super().__init__(name, skipped, because=because)

    def _so_far(self, visit: Visit, child: Visit) -> str:
        """The window in plain words, since the question may come before α and β are taught."""
        side, name = self.game.to_move(visit.state), self.game.name_of(visit.state)
        if not visit.state.path:
            return f"{name} is the root, and the root tries every move."
        choose, enough = (max, "less") if side == MAX else (min, "more")
        earlier = visit.children[: visit.children.index(child)]
        best = format_value(choose(each.returned for each in earlier))
        other, secured = opponent(side), (visit.window or (-inf, inf))[side == MAX]
        so_far = "of nothing" if abs(secured) == inf else f"only of {format_value(secured)}"
        return (
            f"At {name}, {side}'s best so far is {best}. {side} could stop now if {other} were "
            f"already sure of {best} or {enough} at a node above {name}. But at this point in the "
            f"search, {other} is sure {so_far}."
        )

    def explain(self, answer: Any) -> Wrong | None:
        wrong = self._first_error({matching(n, self._paths) for n in read_like({0}, answer)})
        if wrong and is_value(answer):
            advice = "If you meant how many, list their values instead."
            return wrong._replace(explanation=f"{advice} {wrong.explanation}")
        return wrong

    def _first_error(self, claimed: set[float]) -> Wrong | None:
        game = self.game
        if strangers := claimed - set(self._paths):
            unknown = Wrong(f"No leaf holds {brief(min(strangers))}.", "not-a-leaf", game)
            return why_rounded(game, min(strangers)) or unknown
        for value, path in self._paths.items():
            if value in claimed and path in self._visits:
                visit, leaf = self._visits[path[:-1]], self._visits[path]
                why = self._so_far(visit, leaf) if path[-1] else why_no_cut(game, visit, leaf)
                text = f"The leaf {format_value(value)} has to be read. {why}"
                return Wrong(text, "cuts-too-much", game, path)
            if value not in claimed and path not in self._visits:
                above = max((p for p in self._visits if p == path[: len(p)]), key=len)
                visit = self._visits[above]
                text = f"You missed a cut at {game.name_of(visit.state)}. {why_cut(game, visit)}"
                return Wrong(text, "missed-cut", game, path)
        return None
