"""Explain a wrong search: replay it, find the first rule that it breaks, and name the mistake."""

from collections.abc import Callable, Container, Sequence

from minimax_edu.exercises.judges.attempts import Attempt, Case
from minimax_edu.exercises.judges.sameness import same_result
from minimax_edu.tracing.record import Trace
from minimax_edu.tracing.rules.node import OPEN, Finding, Judged, Task
from minimax_edu.tracing.rules.referee import first_finding, repeats_itself
from minimax_edu.tracing.scoring import FROM_MAXS_SIDE, FROM_THE_MOVERS_SIDE, likeliest_signs
from minimax_edu.tracing.visits import Visit
from minimax_edu.values import brief, is_value

MOST_WITNESSES, MOST_MOVES_OF_A_WITNESS = 12, 60
WASTE = ("reads-too-much", "wasteful")
WRONG_ON_MOST_TREES = {
    *("always-max", "always-min", "swapped-players", "assumes-max-first"),
    *("returns-in-loop", "last-value", "last-move", "off-by-one"),
}
FOR_ONE_PLAYER_ONLY = ("one-sided-window", "cuts-on-one-side")


def is_narrow(rest: Case) -> bool:
    return len(rest) >= 2 and all(map(is_value, rest[:2])) and rest[:2] != OPEN


def witnesses(attempts: Sequence[Attempt], shown: Attempt) -> list[Attempt]:
    """Other small cases that go wrong in the same way: the first few, and a spread of the rest."""
    alike = [each for each in attempts if each.fault == shown.fault]
    # A narrow window hides what a mistake usually does.
    alike = [each for each in alike if not is_narrow(each.case[2:])] or alike
    small = [each for each in alike if each.moves_made <= MOST_MOVES_OF_A_WITNESS]
    first, rest = small[:4], small[4:]
    # An odd stride, since the cases take turns at letting MAX and MIN start.
    return first + rest[:: len(rest) // (MOST_WITNESSES - 4) | 1][:MOST_WITNESSES]


def _recurses_as_declared(run: Trace, arguments: int) -> bool:
    """Whether the answer calls itself, with no extra argument that could set a sign."""
    if not run.root.calls:
        return False
    answer = run.root.calls[0]
    below = (call.code for visit in run.visits[1:] for call in visit.calls[:1])
    return answer.code in below and len(answer.given) == arguments


def findings_in(replays: Sequence[tuple[Attempt, Trace, Task]]) -> list[Finding | None]:
    """One small run may not show whose side a search's values are from, so the runs vote."""
    found = []
    for attempt, run, task in replays:
        starter = run.game.to_move(run.root.state)
        alike = [each for _, each, _ in replays if each.game.to_move(each.root.state) == starter]
        run.signs = likeliest_signs([sample for each in alike for sample in each.samples])
        if not task.chooses_move and _recurses_as_declared(run, len(attempt.case)):
            run.signs = FROM_THE_MOVERS_SIDE if task.negamax else FROM_MAXS_SIDE
        found.append(first_finding(run, task, attempt.fault not in WASTE))
    return found


def mistake_behind(findings: Sequence[Finding], known: Container[str]) -> str | None:
    """A mistake is named only if it would account for the finding on every case."""
    for suspect in findings[0].suspects:
        fits_the_players = (
            suspect not in FOR_ONE_PLAYER_ONLY or len({f.side for f in findings}) == 1
        )
        fits = fits_the_players and all(suspect in each.suspects for each in findings)
        if fits and suspect in known:
            return suspect
    return None


def first_wrong_call(run: Trace, solution: Callable[..., object]) -> Finding | None:
    """For a recursion that is not minimax: the first call that differs from the solution."""

    def look_below(visit: Visit) -> Finding | None:
        if visit.repeat:
            return repeats_itself(Judged(run, Task(), visit, OPEN, None))
        if found := next(filter(None, map(look_below, visit.children)), None):
            return found
        is_the_answer = visit.calls and visit.calls[0].code is run.root.calls[0].code
        if not (is_the_answer and visit.finished and visit.ending):
            return None
        right = solution(run.game, visit.state)
        if same_result(visit.returned, right):
            return None
        got = ", ".join(brief(child.returned) for child in visit.children if child.finished)
        seen = f"got {got} from below" if got else "made no other call"
        sentence = (
            f"At {run.name(visit)}, the call {seen} and returned {brief(visit.returned)}. "
            f"The right result there is {brief(right)}."
        )
        rule = "back-up" if visit.children else "leaf"
        return Finding(rule, sentence, visit, run.game.to_move(visit.state), visit.ending)

    is_plain = run.root.calls and len(run.root.calls[0].given) == 2
    return look_below(run.root) if is_plain else None
