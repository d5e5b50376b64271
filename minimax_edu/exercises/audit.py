"""`audit`: play every possible game against a tic-tac-toe bot."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from numbers import Integral
from textwrap import indent
from typing import Any

from minimax_edu.exercises.bots import (
    NEEDS_AN_OBJECT,
    NO_FORM_WORKS,
    WHAT_A_BOT_TAKES,
    BoardBot,
    Bot,
    NoMove,
    PlayerBot,
    attribute_wanted,
    may_be_usual,
    may_expect_another_form,
    read_bot,
)
from minimax_edu.exercises.forms.surroundings import Surroundings
from minimax_edu.exercises.judges.crashes import explain_failure
from minimax_edu.exercises.judges.explanations import RULE_HINTS
from minimax_edu.exercises.programs.explain import referee_of
from minimax_edu.exercises.programs.positions import ProgramRun
from minimax_edu.exercises.report import Report, not_attempted
from minimax_edu.game import MAX
from minimax_edu.games.tictactoe import Board, TicTacToe
from minimax_edu.search.alphabeta import alphabeta_value
from minimax_edu.tracing.guard import Deadline, Outcome, Stopped, run_guarded
from minimax_edu.tracing.rules.node import Finding
from minimax_edu.values import brief, is_value

Line = tuple[int, ...]
# Plain minimax needs seconds for its first move, and almost no time once the board fills.
SECONDS_BY_EMPTY_CELLS = {9: 60, 8: 15, 7: 4}
SECONDS_A_MOVE = 2
SECONDS_TO_ASK_AGAIN = 0.02
SECONDS_FOR_MORE_SEATS = 1
DRAWN_GAME = (4, 0, 8, 2, 1, 7)
OTHER = {"X": "O", "O": "X"}
NO_CAUSE_FOUND = (
    "No broken rule was found in its search for that move. If your bot keeps a table from one move "
    "to the next, look at what it stores. If it has a depth limit, try a higher one."
)
IF_A_SEARCH_IS_ENDLESS = (
    " If it is a search that takes too long, the line above is only where it was stopped. Give "
    "your function and a nearly full board to `explain`, to see what the search does."
)
CURE_FOR_SLOW_WINS = (
    "Does your bot search? If every win has the same score, it has no reason to win quickly. Give "
    'a quick win a higher score, as lesson 4 does in its exercise "reward speed".'
)


@dataclass(repr=False, kw_only=True)
class AuditReport(Report):
    """The verdict holds for one side and one starter, which is how the board seats the bot."""

    bot: Bot
    plays: str
    first: str
    # Where it went wrong: first in the game that is shown, then in a few smaller searches.
    bad_positions: list[Board]

    @property
    def headline(self) -> str:
        seat = f"audit as {self.plays}, with {self.first} first"
        if self.passed:
            return f"{seat}: your bot cannot be beaten."
        return seat + super().headline.removeprefix(self.exercise)


@cache
def _value(first: str, state: Board) -> float:
    return alphabeta_value(TicTacToe(first, fast_wins=True), state)


def _seconds_for(state: Board) -> float:
    return SECONDS_BY_EMPTY_CELLS.get(state.count("."), SECONDS_A_MOVE)


class _Settled(Exception):
    """There is no need to play on."""


class Audit:
    def __init__(self, bot: Bot, plays: str, first: str) -> None:
        self.bot, self.plays, self.game = bot, plays, TicTacToe(first, fast_wins=True)
        self.bots_game = TicTacToe(first)  # scored +1, 0 and -1, as on the board
        self.sign = 1 if plays == "X" else -1
        self.replies: dict[Board, Outcome] = {}
        self.varies = self.stops_at_first_fault = False
        self.results: dict[Board, Counter[int]] = {}
        self.lost: list[Line] = []
        self.stuck: dict[Board, Line] = {}
        self.slips: dict[str, dict[Board, int]] = {"missed": {}, "slow": {}}
        self.blunders: list[Board] = []
        self.bad_positions: list[Board] = []

    def after(self, line: Line) -> Board:
        state = self.game.initial
        for cell in line:
            state = self.game.result(state, cell)
        return state

    def is_bots_turn(self, state: Board) -> bool:
        return (self.game.to_move(state) == MAX) == (self.plays == "X")

    def worth(self, state: Board, cell: int) -> float:
        return self.sign * _value(self.game.first, self.game.result(state, cell))

    def best_cell(self, state: Board) -> int:
        return max(self.game.actions(state), key=lambda cell: self.worth(state, cell))

    def ask(self, state: Board) -> Outcome:
        """The bot's replies. It is asked more than once, in case it chooses at random."""

        def replies() -> Iterator[Any]:
            deadline = Deadline(SECONDS_TO_ASK_AGAIN)
            for _ in range(40 if self.varies and not self.lost else 3):
                yield self.bot(self.bots_game, state)
                if deadline.has_passed():
                    return

        seconds = _seconds_for(state)
        outcome = run_guarded(lambda: list({brief(r): r for r in replies()}.values()), seconds)
        self.varies |= len(outcome.value or ()) > 1
        return outcome

    def is_legal(self, cell: Any, state: Board) -> bool:
        return isinstance(cell, Integral) and is_value(cell) and cell in self.game.actions(state)

    def explore(self, line: Line, state: Board) -> Counter[int]:
        """How many games from here the bot wins (1), draws (0) and loses (-1)."""
        if state in self.results:
            return self.results[state]
        results: Counter[int] = Counter()
        if self.game.is_terminal(state):
            score = self.sign * self.game.utility(state)
            results[(score > 0) - (score < 0)] = 1
            self.lost += [line] * (score < 0)
        else:
            is_bots = self.is_bots_turn(state)
            for cell in self.bots_moves(line, state) if is_bots else self.game.actions(state):
                results += self.explore((*line, cell), self.game.result(state, cell))
        self.results[state] = results
        return results

    def is_unbeatable(self) -> bool:
        self.stops_at_first_fault = True
        self.play()
        return not (self.stuck or self.lost)

    def bots_moves(self, line: Line, state: Board) -> list[int]:
        if self.stops_at_first_fault and (self.lost or self.stuck):
            raise _Settled
        reply = self.replies[state] = self.ask(state)
        cells = sorted(int(cell) for cell in reply.value or () if self.is_legal(cell, state))
        if reply.error or len(cells) < len(reply.value):
            self.stuck.setdefault(state, line)
        if reply.endless:
            raise _Settled
        best = self.worth(state, self.best_cell(state))
        for cell in cells:
            if best >= 0 > self.worth(state, cell):
                self.blunders.append(state)
            if best > 0 and self.worth(state, cell) < best:
                self.slips["slow" if self.worth(state, cell) > 0 else "missed"][state] = cell
        return cells

    def play(self) -> None:
        # A late position shows an endless loop without the long wait that an opening is allowed.
        line = DRAWN_GAME if self.is_bots_turn(self.after(DRAWN_GAME)) else DRAWN_GAME[:-1]
        state = self.after(line)
        if (reply := self.ask(state)).endless:
            self.replies[state], self.stuck[state] = reply, ()  # those moves were not its own
            return
        with suppress(_Settled):
            self.explore((), self.game.initial)

    def run(self) -> Report:
        self.play()
        if all(isinstance(r.error, NotImplementedError) for r in self.replies.values()):
            return not_attempted("audit", "Write your bot, run its cell, then run this one.")
        report = Report("audit", True)
        if self.stuck or self.lost:
            report = self.stuck_report() if self.stuck else self.loss_report()
        self.bad_positions += sorted(self.blunders, key=lambda state: state.count("."))[:3]
        report.paragraphs += self.notes()
        return report

    def boards(self, line: Line) -> list[tuple[str, str]]:
        boards: list[tuple[str, str]] = []
        for played, cell in enumerate(line):
            who = "bot" if self.is_bots_turn(self.after(line[:played])) else "opponent"
            boards.append((self.after(line[: played + 1]), f"{played + 1}. {who} plays {cell}"))
        return boards

    def stuck_report(self) -> Report:
        endless = [state for state in self.stuck if self.replies[state].endless]
        state = endless[0] if endless else min(self.stuck, key=lambda each: len(self.stuck[each]))
        reply, line = self.replies[state], self.stuck[state]
        self.bad_positions = [state] * (not isinstance(reply.error, Stopped))
        given = self.bot.describe_call(state)
        if reply.error:
            mistake, (what, hint) = explain_failure(reply)
            never_answers = all(each.error for each in self.replies.values())
            if mistake == "crashed" and never_answers and may_expect_another_form(self.bot):
                hint = WHAT_A_BOT_TAKES
            elif never_answers and attribute_wanted(reply.error):
                hint = NEEDS_AN_OBJECT
            elif isinstance(reply.error, Stopped):
                hint += IF_A_SEARCH_IS_ENDLESS
        else:
            cell = next(cell for cell in reply.value if not self.is_legal(cell, state))
            answer = cell.answer if isinstance(cell, NoMove) else cell
            mistake = "returns-none" if answer is None else "illegal-move"
            what = f"Your bot answers {brief(answer)}, which is not a legal move."
            if isinstance(cell, NoMove) and cell.deed:
                mistake, what = "illegal-move", cell.deed
            hint = self.bot.how_to_move(state)
        boards = self.boards(line) or [(state, "the bot is to move")]
        return Report(
            "audit", False, [what, given, f"Hint: {hint}"], mistake, list(line), boards=boards
        )

    def loss_report(self) -> Report:
        line = min(self.lost, key=len)
        turns = [(at, self.after(line[:at])) for at in range(len(line))]
        at, state = next(
            (at, state)
            for at, state in turns
            if self.is_bots_turn(state) and self.worth(state, line[at]) < 0
        )
        self.bad_positions = [state]
        better, boards = self.best_cell(state), self.boards(line)
        result = "wins" if self.worth(state, better) > 0 else "gets at least a draw"
        paragraphs = [
            "Your bot can be beaten. It loses this game:\n    "
            + "\n    ".join(caption for _, caption in boards),
            f"The losing move is at turn {at + 1}, on this board:\n{_indented(state)}\n"
            f"After your bot plays cell {line[at]}, it cannot stop a good opponent from winning. "
            f"Cell {better} {result}.",
        ]
        boards[at] = (boards[at][0], f"{boards[at][1]}\nmistake: {better} is better")
        return Report("audit", False, paragraphs, "beatable", list(line), boards=boards)

    def notes(self) -> list[str]:
        notes = []
        if results := self.results.get(self.game.initial):
            won, drawn, lost = (results[score] for score in (1, 0, -1))
            notes.append(
                f"It played {won + drawn + lost:,} games to the end: "
                f"{won:,} won, {drawn:,} drawn and {lost:,} lost."
            )
        for kind, effect in [
            ("missed", "can no longer be sure to win"),
            ("slow", "wins later than it could"),
        ]:
            if (slips := self.slips[kind]) and not (self.lost or self.stuck):
                state = min(slips, key=lambda each: each.count("."))
                notes.append(
                    f"Note: a {kind} win in {len(slips)} of the positions that it saw. Here it "
                    f"plays {slips[state]} and {effect}; {self.best_cell(state)} is best.\n"
                    + _indented(state)
                    + f"\n{CURE_FOR_SLOW_WINS}" * (kind == "slow")
                )
        if self.varies:
            notes.append("Note: its moves vary. The audit followed every one that it saw.")
        return notes


def _indented(state: Board) -> str:
    return indent(str(state), "    ")


def _seat_where_unbeatable(
    report: AuditReport, read: Callable[[str, str], Bot], own: Surroundings, time: Deadline
) -> tuple[str, str] | None:
    """A bot that has failed may only have been in the wrong seat."""
    other, starter = OTHER[report.plays], OTHER[report.first]
    for plays, first in [(other, report.first), (other, starter), (report.plays, starter)]:
        own.restore()
        if Audit(read(plays, first), plays, first).is_unbeatable():
            return plays, first
        if time.has_passed():
            break
    return None


def _recommend_seat(report: AuditReport, plays: str, first: str, is_the_cause: bool) -> None:
    changed = [f'plays="{plays}"'] * (plays != report.plays)
    changed += [f'first="{first}"'] * (first != report.first)
    there, here = (
        "first" if it else "second" for it in (plays == first, report.plays == report.first)
    )
    advice = (
        f"With {' and '.join(changed)} your bot is unbeatable. It then plays {plays} and goes "
        f"{there}; here it had to play {report.plays} and go {here}. If it was written only "
        f"to play {plays} and go {there}, audit it that way."
    )
    if may_be_luck := report.mistake == "beatable" and plays == first and not is_the_cause:
        advice += " But going first is easier, so a weak bot can pass that audit too." * (
            there != here
        )
    report.paragraphs.insert(len(report.paragraphs) if may_be_luck else 0, advice)


def _was_understood(bot: Bot, state: Board, finding: Finding, run: ProgramRun) -> bool:
    """A search of a board in the wrong form breaks rules too, and that is not the bot's fault."""
    if not run.root.children or isinstance(bot, PlayerBot):
        return bool(run.root.children)
    if not run.knows_the_game:
        return bot.doubt != NO_FORM_WORKS
    may_be_swapped = finding.rule == "turn" and not isinstance(bot.form.x, str)
    is_at_the_root = finding.visit is run.root
    return run.game.marks(run.root) == state and not (may_be_swapped and is_at_the_root)


def _add_the_cause(report: AuditReport, own: Surroundings, has_another_seat: bool) -> bool:
    """Say which rule the bot's search broke. Returns whether it only has the wrong mark."""
    has_searched = False
    for state in dict.fromkeys(report.bad_positions):
        own.restore()  # or its table, filled by the audit, would hide the search
        function, arguments = report.bot.call(TicTacToe(report.first), state)
        form = report.bot.form if isinstance(report.bot, BoardBot) else None
        signs = {form.x: "X", form.o: "O"} if form else {}
        call, seconds = partial(function, *arguments), _seconds_for(state)
        referee = referee_of(call, seconds, report.plays, signs)
        finding = referee.first_finding()
        has_searched |= bool(referee.run.root.children)
        if finding and finding.rule == "turn" and has_another_seat:
            return True
        if (
            finding
            and not finding.only_wastes_work
            and _was_understood(report.bot, state, finding, referee.run)
        ):
            where = "In its search for that move"
            if state != report.bad_positions[0]:
                where = f"It also goes wrong on this board:\n{_indented(state)}\nIn that search"
            report.finding, report.run = finding, referee.run
            report.paragraphs = [each for each in report.paragraphs if not each.startswith("Hint")]
            report.paragraphs[2:2] = [
                f'{where}, a call breaks the rule "{finding.rule}". {finding}\n{finding.place}',
                f"Hint: {RULE_HINTS[finding.rule]}",
            ]
            return False
    if has_searched and report.mistake == "beatable":
        report.paragraphs.insert(2, NO_CAUSE_FOUND)
    return False


def _audit_seat(bot: Bot, plays: str, first: str) -> AuditReport:
    games = Audit(bot, plays, first)
    verdict = vars(games.run())
    report = AuditReport(
        **verdict, bot=bot, plays=plays, first=first, bad_positions=games.bad_positions
    )
    if report.mistake != "not-attempted":
        report.paragraphs += bot.describe_form()
    if report.passed:
        report.paragraphs.append(
            f'This audit covers one mark and one first player. Try first="{OTHER[first]}" too, '
            f'and plays="{OTHER[plays]}" if your bot is meant to play both marks.'
        )
    return report


def audit(
    bot: Callable[..., Any], plays: str = "X", first: str = "X", *, example: Any = None
) -> Report:
    """Play every game against a bot that has the mark `plays`, where the mark `first` starts.

    The bot is a `player(game, state)`, or a `bot(board)` with the board and the answer in any
    usual form. The report says which form it found. To name one, give as `example` your board with
    X in the first cell and O in the second, such as [[1, -1, 0], [0, 0, 0], [0, 0, 0]].

    A bot passes if it always moves legally and cannot be beaten. The counterexample is the cells
    played in a game that shows otherwise, numbered from 0 along the rows.

    >>> audit(lambda board: board.index(" ")).counterexample
    [0, 1, 2, 4, 3, 7]
    """
    if not callable(bot):
        raise ValueError("audit needs your function itself, with no brackets after it: audit(bot).")
    if plays not in ("X", "O", "x", "o"):
        raise ValueError(f'plays must be the letter "X" or "O", not {plays!r}.')
    plays, first = plays.upper(), TicTacToe(first).first
    own, more_seats = Surroundings(bot), Deadline(SECONDS_FOR_MORE_SEATS)
    read = partial(read_bot, bot, example=example, seconds=SECONDS_A_MOVE)
    try:
        report = _audit_seat(read(plays, first), plays, first)
        if report.passed or report.mistake == "not-attempted":
            return report
        if example is None and may_be_usual(report.bot, own.words):
            # A bot made of rules can be lost in positions that its own games never reach.
            own.restore()
            if Audit(BoardBot(bot), plays, first).is_unbeatable():
                return _audit_seat(BoardBot(bot), plays, first)
        is_endless = report.mistake == "endless"
        seat = None if is_endless else _seat_where_unbeatable(report, read, own, more_seats)
        has_the_wrong_mark = _add_the_cause(report, own, has_another_seat=bool(seat))
        if seat:
            _recommend_seat(report, *seat, has_the_wrong_mark)
        return report
    finally:
        own.restore_boards()
