"""A round robin, in which a player that crashes, hangs or moves illegally only forfeits.

Players run in this process. So ordinary bugs are caught, but nothing stops cheating, `os._exit`,
or one endless operation such as `9**9**9`.
"""

import random
import sys
import time
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import combinations
from pathlib import Path
from random import Random
from types import ModuleType
from typing import Any

from minimax_edu.chance import chances_at
from minimax_edu.game import MAX, MIN, Game, Side, opponent
from minimax_edu.players import Player, roll, wilson_interval
from minimax_edu.tracing.guard import Outcome, run_guarded
from minimax_edu.validation import IllegalMove, legal_choice, legal_moves, require_game
from minimax_edu.values import is_value, is_whole
from minimax_edu.viz.charts import interval_chart
from minimax_edu.viz.picture import Picture

__all__ = ["load_players", "tournament"]

PLIES_TO_DRAW = 2_000
SECONDS_BETWEEN_REPORTS = 2


class _Forfeit(Exception):
    """Why a player forfeits, in words that the table shows as they are."""


def _printable(text: str) -> str:
    """Spell out whatever would break a line of the table, or could not be printed at all."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def _reason(failed: Outcome) -> str:
    text = str(failed.error) if isinstance(failed.error, _Forfeit) else failed.failure
    return _printable(text.partition("\n")[0].rstrip(".") + ".")


@dataclass
class Standing:
    """A draw counts as half a win. Forfeits count as losses, and are also counted by reason."""

    name: str
    wins: int = 0
    draws: int = 0
    losses: int = 0
    forfeits: Counter[str] = field(default_factory=Counter)

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def score(self) -> float:
        return (self.wins + self.draws / 2) / max(1, self.games)

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the score. With draws, it is a little too wide."""
        return wilson_interval(self.wins + self.draws / 2, self.games) if self.games else (0, 1)


@dataclass(repr=False)
class LeagueTable:
    """`standings` runs from first to last. `stopped` is a warning, after an interrupt."""

    standings: list[Standing]
    stopped: str = ""

    def __repr__(self) -> str:
        names = [_printable(each.name) for each in self.standings]
        width = max(map(len, ["Player", *names]))
        lines = [f"{'Player':{width}}   Won  Drawn  Lost  Score  95% interval"]
        for name, each in zip(names, self.standings, strict=True):
            low, high = each.interval
            lines.append(
                f"{name:{width}} {each.wins:5} {each.draws:6} {each.losses:5} "
                f"{each.score:6.0%}  {low:.0%} to {high:.0%}"
            )
        for name, each in zip(names, self.standings, strict=True):
            for reason, _ in each.forfeits.most_common(1):
                games = f"{each.forfeits.total()} game{'s' * (each.forfeits.total() > 1)}"
                lines.append(f"{name} forfeited {games}. {reason}")
        return "\n".join(filter(None, [*lines, self.stopped]))

    def plot(self) -> Picture:
        scores = [(_printable(each.name), each.score, *each.interval) for each in self.standings]
        games = "the games so far" if self.stopped else f"{self.standings[0].games} games"
        return interval_chart(
            [(name, *(100 * share for share in shares)) for name, *shares in scores],
            xlabel=f"Score in {games} (%), with its 95% interval",
            alt="Scores: " + ", ".join(f"{name} {score:.0%}" for name, score, *_ in scores),
        )


@contextmanager
def _seeded(seed: str) -> Iterator[None]:
    """Make players that use the `random` module repeatable, and then put it back as it was."""
    before = random.getstate()
    random.seed(seed)
    try:
        yield
    finally:
        random.setstate(before)


def _opening(game: Game[Any, Any], plies: int, dice: Random) -> Any:
    state = game.initial
    for _ in range(plies):
        chances = chances_at(game, state)
        move = roll(chances, dice) if chances else dice.choice(legal_moves(game, state))
        after = game.result(state, move)
        state = state if game.is_terminal(after) else after
    return state


def _play(
    game: Game[Any, Any], players: dict[Side, Player], state: Any, dice: Random, seconds: float
) -> tuple[Side | None, str]:
    """The winner, if any, and why the loser forfeited, if they did."""
    for _ in range(PLIES_TO_DRAW):
        if game.is_terminal(state):
            utility = game.utility(state)
            return MAX if utility > 0 else MIN if utility < 0 else None, ""
        if chances := chances_at(game, state):
            state = game.result(state, roll(chances, dice))
            continue
        side, legal = game.to_move(state), legal_moves(game, state)
        reply = run_guarded(partial(_ask, players[side], game, state, legal), seconds)
        if reply.error is not None:
            return opponent(side), _reason(reply)
        state = game.result(state, reply.value)
    return None, ""


def _ask(player: Player, game: Game[Any, Any], state: Any, legal: list[Any]) -> Any:
    choice = player(game, state)
    try:
        return legal_choice(choice, legal)
    except IllegalMove as error:
        advice = "It returned a search's whole result. Return the result's .move"
        raise _Forfeit(advice if hasattr(choice, "move") else error) from None


def _check_seconds(seconds: float) -> None:
    if not (is_value(seconds) and seconds > 0):
        raise ValueError(f"seconds must be more than 0, not {seconds!r}.")


def tournament(
    game: Game[Any, Any],
    players: Mapping[str, Player],
    *,
    rounds: int = 10,
    seconds: float = 2,
    random_plies: int = 2,
    seed: int = 0,
) -> LeagueTable:
    """Each pair plays `rounds` random openings, each opening from both sides.

    `seconds` is the limit for one move. A game that reaches 2,000 plies is drawn. `seed` fixes the
    openings, the dice, and what players draw from the `random` module. An interrupt gives the
    standings so far.

    >>> from minimax_edu import Nim
    >>> from minimax_edu.players import random_player
    >>> results = tournament(Nim([3, 4]), {"steady": random_player(), "broken": lambda g, s: 1 / 0})
    >>> results.standings[0].name
    'steady'
    """
    require_game(game)
    are_named = isinstance(players, Mapping) and all(map(callable, players.values()))
    if not are_named or len(players) < 2:
        raise ValueError('Give two or more players by name: {"mine": my_player, "other": ...}.')
    if not (is_whole(rounds, 1) and is_whole(random_plies, 0)):
        raise ValueError("rounds must be a whole number from 1 up, and random_plies from 0 up.")
    _check_seconds(seconds)
    if game.is_terminal(game.initial):
        raise ValueError("This game is over before it starts.")
    table = {name: Standing(str(name)) for name in players}
    fixtures: list[tuple[int, dict[Side, str]]] = [
        (number, {MAX: names[0], MIN: names[1]})
        for pair in combinations(players, 2)
        for number in range(rounds)
        for names in (pair, pair[::-1])
    ]
    reported = started = time.monotonic()
    played = 0
    with suppress(KeyboardInterrupt):
        for number, names in fixtures:
            dice = Random(f"{seed} {number}")
            seated = {side: players[name] for side, name in names.items()}
            with _seeded(f"{seed} game {played + 1}"):
                start = _opening(game, random_plies, dice)
                winner, forfeit = _play(game, seated, start, dice, seconds)
            for side, name in names.items():
                table[name].wins += winner == side
                table[name].draws += winner is None
                table[name].losses += winner == opponent(side)
            if winner and forfeit:
                table[names[opponent(winner)]].forfeits[forfeit] += 1
            played += 1
            if time.monotonic() > reported + SECONDS_BETWEEN_REPORTS:
                print(f"\r{played} of {len(fixtures)} games played", end="", flush=True)
                reported = time.monotonic()
    if reported > started:
        print(f"\r{played} of {len(fixtures)} games played")
    stopped = f"Interrupted after {played} of {len(fixtures)} games, so the scores may mislead."
    standings = sorted(table.values(), key=lambda each: -each.score)
    return LeagueTable(standings, stopped if played < len(fixtures) else "")


def load_players(folder: str | Path, seconds: float = 10) -> dict[str, Player]:
    """The function `player` from each .py file in a folder, under the file's name.

    This runs the files with your rights. One that does not load stays in, and forfeits its games.
    """
    _check_seconds(seconds)
    found = Path(folder).expanduser().absolute().glob("[!.]*.[pP][yY]")
    paths = sorted(path for path in found if path.is_file())
    if not paths:
        raise ValueError(f"There is no .py file in {folder}.")
    stems = Counter(path.stem for path in paths)
    return {p.stem if stems[p.stem] == 1 else p.name: _load(p, seconds) for p in paths}


def _load(path: Path, seconds: float) -> Player:
    # Dataclasses need their module in sys.modules. The odd name keeps a player's file called
    # random.py from replacing the real module.
    module = sys.modules[f"player in {path}"] = ModuleType(f"player in {path}")
    module.__file__, names = str(path), vars(module)
    # As bytes, so that Python itself deals with a byte-order mark or a coding line.
    loaded = run_guarded(lambda: exec(compile(path.read_bytes(), path, "exec"), names), seconds)
    player, reason = names.get("player"), f"{path.name} defines no function called player"
    if loaded.error is not None:
        player, reason = None, f"{path.name} did not load. {_reason(loaded)}"

    def forfeit(game: Game[Any, Any], state: Any) -> Any:
        raise _Forfeit(reason)

    return player if callable(player) else forfeit
