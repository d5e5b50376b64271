"""Count the positions that a search enters, by standing between it and the game."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Self

from minimax_edu.game import Game, Side
from minimax_edu.tracing.arguments import Search, checked_root, with_open_window


class Count(NamedTuple):
    """Positions entered, root included, and how many of them were not expanded."""

    nodes: int
    leaves: int


class Proxy:
    """A game that passes every call on, and reports each state that it is asked about."""

    def __init__(self, game: Game[Any, Any]) -> None:
        self._game = game

    def __getattr__(self, name: str) -> Any:
        # copy.copy looks for attributes before there is a game. And only a counter may be bypassed.
        if name in ("_game", "count_it_yourself"):
            raise AttributeError(name)
        member = getattr(self._game, name)
        # These two of the engine's hints make moves, which must be seen.
        if name == "promising":
            return lambda state: ((move, self.result(state, move)) for move, _ in member(state))
        return self.result if name == "trusted_result" else member

    def __deepcopy__(self, memo: object) -> Self:
        """A search may copy the game. What it asks the copy must be seen too."""
        return self

    def _asked_about(self, state: Any) -> None:
        raise NotImplementedError

    def result(self, state: Any, action: Any) -> Any:
        raise NotImplementedError

    @property
    def initial(self) -> Any:
        return self._game.initial

    def to_move(self, state: Any) -> Side:
        self._asked_about(state)
        return self._game.to_move(state)

    def actions(self, state: Any) -> Sequence[Any]:
        self._asked_about(state)
        return self._game.actions(state)

    def is_terminal(self, state: Any) -> bool:
        self._asked_about(state)
        return self._game.is_terminal(state)

    def utility(self, state: Any) -> float:
        self._asked_about(state)
        return self._game.utility(state)


class Counter(Proxy):
    """A game that counts the nodes and leaves of the search that uses it.

    Most searches enter every child that they make. One that lists a node's children first may
    prune some, so for it only the children that the game is asked about count. States are
    known by `id`, and are kept alive only for a search that copies them.
    """

    def __init__(self, game: Game[Any, Any], root: Any) -> None:
        super().__init__(game)
        self._made = self._entered = 1
        self._expanded = 0
        self._lists_children_first = False
        self._unentered: set[int] = set()
        self._unexpanded = {id(root)}
        self._just_made: list[int] = []
        # A small integer or a cached state can be waiting in two lists at once.
        self._twins: dict[int, int] = {}
        self._just_tested: int | None = None
        self._latest = root, id(root)
        self._originals: dict[int, Any] = {}
        self._reported = 0

    def count_it_yourself(self) -> tuple[Game[Any, Any], Callable[[int, int], None]]:
        """For `Engine` and `solve`, which then use the game itself and report their work."""

        def report(nodes: int, expanded: int) -> None:
            self._reported += nodes - 1  # The state that they start from is counted already.
            self._expanded += expanded

        return self._game, report

    def _node(self, state: Any) -> int:
        """A search may work on a copy of a state that it has made or has just entered."""
        latest, node = self._latest
        if state is latest:
            return node
        if id(state) in self._unentered:
            return id(state)
        if id(state) not in self._unexpanded and state == latest:
            self._originals.setdefault(node, latest)
            return node
        if not self._originals:
            return id(state)
        waiting = (node for node in self._unentered if self._originals.get(node) == state)
        return next(waiting, id(state))

    def _asked_about(self, state: Any) -> None:
        self._just_tested = None
        if (node := self._node(state)) in self._unentered:
            self._unentered.remove(node)
            self._latest = state, node
            self._enter(node)

    def _enter(self, node: int) -> None:
        self._entered += 1
        self._unexpanded.add(node)
        if self._just_made[-1:] != [node]:
            self._lists_children_first = True
            # If the search left a whole list without asking about it, it scored those children
            # at a depth limit, so they count.
            if node not in self._just_made:
                self._entered += len(self._just_made)
        self._just_made.clear()

    def is_terminal(self, state: Any) -> bool:
        node = id(state)
        is_listed_twice = node not in self._unentered and node != self._just_tested
        if is_listed_twice and self._lists_children_first and self._twins.get(node):
            self._twins[node] -= 1
            self._enter(node)
        self._asked_about(state)
        self._just_tested = node
        return self._game.is_terminal(state)

    def result(self, state: Any, action: Any) -> Any:
        self._asked_about(state)
        child = self._game.result(state, action)
        if (node := self._node(state)) in self._unexpanded:
            self._unexpanded.remove(node)
            self._expanded += 1
        if id(child) in self._unentered:
            self._twins[id(child)] = self._twins.get(id(child), 0) + 1
        self._made += 1
        self._latest = child, id(child)
        self._unentered.add(id(child))
        if self._originals:
            self._originals[id(child)] = child
        self._just_made.append(id(child))
        return child

    def counted(self) -> Count:
        entered = self._entered + len(self._just_made)
        nodes = self._reported + (entered if self._lists_children_first else self._made)
        return Count(nodes, nodes - self._expanded)


def count(search: Search, game: Game[Any, Any], state: Any = None) -> Count:
    """Run `search(game, state)` and count its nodes and leaves.

    It sees only what the search asks the game, so a state that is searched again without a new
    `game.result` counts once, and children that are listed together and scored without the game
    all count. `trace` sees the calls too, and is exact in both cases. For `Engine` and `solve` the
    nodes are those that they report.

    >>> from minimax_edu import TicTacToe, alphabeta
    >>> count(alphabeta, TicTacToe())
    Count(nodes=18297, leaves=7330)
    """
    root = checked_root("count", search, game, state)
    counter = Counter(game, root)
    with_open_window(search)(counter, root)
    return counter.counted()
