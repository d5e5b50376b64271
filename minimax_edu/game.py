"""What every game provides, and what every search gives back."""

from collections.abc import Callable, Hashable, Sequence
from inspect import signature
from math import inf
from numbers import Integral, Real
from typing import Any, Final, Generic, Literal, NamedTuple, Protocol, TypeGuard, TypeVar

Side = Literal["MAX", "MIN"]
MAX: Final = "MAX"
MIN: Final = "MIN"

State = TypeVar("State", bound=Hashable)
Move = TypeVar("Move")


class Game(Protocol[State, Move]):
    """The rules of a game for two players, MAX and MIN.

    States are immutable and hashable. Every value is from MAX's side.
    """

    @property
    def initial(self) -> State:
        """The state in which the game starts."""

    def to_move(self, state: State) -> Side:
        """Whose turn it is. Turns need not alternate, and MAX need not start."""

    def actions(self, state: State) -> Sequence[Move]:
        """The legal moves, always in the same order."""

    def result(self, state: State, action: Move) -> State:
        """The state that a move leads to."""

    def is_terminal(self, state: State) -> bool:
        """Whether the game is over."""

    def utility(self, state: State) -> float:
        """What a finished game is worth to MAX."""


class Decision(NamedTuple, Generic[Move]):
    """A state's value and the move that secures it, or None if there is no move."""

    value: float
    move: Move | None


def legal_moves(game: Game[State, Move], state: State) -> list[Move]:
    """The moves of an unfinished game, which must have some."""
    if moves := list(game.actions(state)):
        return moves
    raise ValueError(f"The game is not over, but actions gives no move for\n{state}")


def require_game(game: Any) -> None:
    """Refuse what is often given in a game's place: its class, or a bare tree."""
    method = getattr(game, "is_terminal", None)
    # A class of static methods is a game already.
    if callable(game) and (method is None or "self" in signature(method).parameters):
        name = getattr(game, "__name__", "Game")
        raise ValueError(f"This needs a game, made with brackets after its name: {name}().")
    if method is None:
        raise ValueError(
            f"This needs a game, such as TicTacToe(), and this {type(game).__name__} has no "
            "is_terminal. To make a game of a tree's lists or text, use parse_tree."
        )


def opponent(side: Side) -> Side:
    return MIN if side == MAX else MAX


def is_value(thing: object) -> TypeGuard[float]:
    """Whether `thing` is a number that a position could be worth."""
    return isinstance(thing, Real) and not isinstance(thing, bool) and thing == thing


def is_whole(thing: object, least: int) -> bool:
    """Whether `thing` is a whole number, numpy's included, from `least` up."""
    return isinstance(thing, Integral) and not isinstance(thing, bool) and int(thing) >= least


def checked_evaluation(evaluate: Callable[[State], float]) -> Callable[[State], float]:
    """The same function, but it refuses to give what is no value: max() overlooks a nan."""
    if not callable(evaluate):
        raise ValueError(
            f"evaluate must be a function of a state, not {evaluate!r}. "
            "Give the function's name, with no brackets after it."
        )

    def checked(state: State) -> float:
        if not is_value(value := evaluate(state)):
            raise ValueError(f"evaluate must return a number, but gave {value!r} for\n{state}")
        return value

    return checked


def format_value(value: float) -> str:
    """A value as the lessons write it: 3, −0.5, +∞."""
    if abs(value) == inf:
        return "+∞" if value > 0 else "−∞"
    if abs(value) > 1e308:  # an int too large for a float
        return "a huge number"
    text = str(int(value)) if value == int(value) and abs(value) < 1e12 else f"{float(value):.10g}"
    if "." in text and float(text) != value:  # a third, say, which nobody has typed
        text = f"{float(value):.4g}"
    return text.replace("-", "−")


class WithChance(Protocol):
    """What a game with dice adds. At a chance state, `result(state, outcome)` applies an outcome,
    and `to_move` names whoever moves next."""

    def is_chance(self, state: Any) -> bool:
        """Whether the dice, and not a player, decide what happens next."""

    def chances(self, state: Any) -> Sequence[tuple[Any, float]]:
        """Each outcome with its probability."""


CHANCE: Final = "CHANCE"
NEEDS_EXPECTIMINIMAX = (
    "This game has chance in it, and nobody chooses how the dice fall. Search it with "
    "expectiminimax, which uses game.is_chance(state) and game.chances(state)."
)


def has_chance(game: object) -> bool:
    """Whether the game follows `WithChance`."""
    return callable(getattr(game, "chances", None))


def refuse_chance(game: object) -> None:
    if has_chance(game):
        raise ValueError(NEEDS_EXPECTIMINIMAX)


def chances_at(game: Any, state: Any) -> Sequence[tuple[Any, float]]:
    """The outcomes and their probabilities, or nothing unless this is a chance state."""
    if not has_chance(game) or game.is_terminal(state) or not game.is_chance(state):
        return ()
    dice: WithChance = game
    return dice.chances(state)


def branches(game: Game[State, Any], state: State) -> Sequence[Any]:
    """Whatever leads on from a state: its moves, or the outcomes of its dice."""
    return [outcome for outcome, _ in chances_at(game, state)] or game.actions(state)
