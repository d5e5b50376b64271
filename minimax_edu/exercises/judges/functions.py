"""Exercises that are answered with a function, which is judged by what it does on many cases."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice
from random import Random
from textwrap import indent
from typing import Any

from minimax_edu.exercises.judges.attempts import Advice, Attempt, Case, Function, Mistake
from minimax_edu.exercises.judges.crashes import USUAL_HINT, explain_failure
from minimax_edu.exercises.judges.explanations import EXPLANATIONS
from minimax_edu.exercises.judges.outside import faulty_helper, left_over, stray_variables
from minimax_edu.exercises.judges.sameness import is_rounded, same_result
from minimax_edu.exercises.registry import DECLARED, IN_THE_COURSE, Exercise
from minimax_edu.exercises.report import Report, not_attempted
from minimax_edu.games.tree import Subtree, TreeGame
from minimax_edu.tracing.guard import Deadline, Outcome, Stopped, run_guarded
from minimax_edu.tracing.record import Trace
from minimax_edu.tracing.rules.node import Finding
from minimax_edu.values import brief

SECONDS_A_CASE = 2
SECONDS_IN_ALL = 10
SECONDS_TO_SHRINK = 1
NEWLINE = "\n"
MOST_YIELDED, MOST_PRINTED_LINES = 10_000, 10


@dataclass
class Verdict:
    """What to say of a wrong answer. `is_declared` means that one of `mistakes=` matched."""

    mistake: str | None
    advice: Advice
    is_declared: bool = False
    notes: list[str] = field(default_factory=list)
    finding: Finding | None = None
    run: Trace | None = None


def accepts(function: Function, case: Case) -> bool:
    try:
        inspect.signature(function).bind(*case)
    except TypeError:
        return False
    except ValueError:  # some built-in functions do not tell their signature
        pass
    return True


class FunctionExercise(Exercise):
    """Write a function that does what `solution` does.

    `cases` is a list of argument tuples, or a function from a `random.Random` to one, which lets
    grading draw cases of its own. Put small cases first: the first that fails is the one shown.

    >>> double = FunctionExercise("double", lambda n: 2 * n, cases=[(2,), (3,)])
    >>> double.judge(lambda n: n * n).counterexample
    (3,)
    """

    def __init__(
        self,
        name: str,
        solution: Function,
        cases: Iterable[Any] | Callable[[Random], Iterable[Any]],
        *,
        mistakes: Sequence[Mistake] = (),
        hint: str = "Work this case out on paper, then follow your code through it.",
        because: str = "",
        same: Callable[[Any, Any], bool] = same_result,
    ) -> None:
        if not callable(solution):
            raise ValueError("solution must be a function, with no brackets after its name.")
        if not (isinstance(mistakes, Sequence) and all(isinstance(m, Mistake) for m in mistakes)):
            raise ValueError("mistakes must be a list of Mistake(id, explanation, imitation).")
        self.solution, self.mistakes, self.same = solution, mistakes, same
        self.hint, self.because = hint, because
        self._cases = cases if callable(cases) else self._as_cases(cases)
        # Grading asks for the same seed's cases for one learner after another.
        self.cases = lru_cache(4)(self._cases_for)
        super().__init__(name)

    def _as_cases(self, drawn: Iterable[Any]) -> list[Case]:
        if not isinstance(drawn, Iterable):
            raise ValueError("cases must be a list of argument tuples, such as [(2, 3), (0, 1)].")
        cases = [case if isinstance(case, tuple) else (case,) for case in drawn]
        if not cases:
            raise ValueError("The exercise has no cases, so anything would pass.")
        for case in {len(case): case for case in cases}.values():
            if not accepts(self.solution, case):
                raise ValueError(f"The solution cannot be called with the arguments {brief(case)}.")
        return cases

    def _cases_for(self, seed: int | str) -> list[Case]:
        return self._as_cases(self._cases(Random(seed))) if callable(self._cases) else self._cases

    def judge(self, answer: Any, seed: int | str = 0) -> Report:
        cases = self.cases(seed)
        if (refusal := self.refuse(answer, cases[0])) is not None:
            return refusal
        attempts = list(self.attempt_all(answer, cases))
        failures = self.failures_in(attempts)
        if not failures:
            return Report(self.name, True, self.remarks(answer, attempts))
        if all(isinstance(each.outcome.error, NotImplementedError) for each in failures):
            return not_attempted(self.name, _where_to_write(failures[0].outcome))
        first = attempts[-1] if attempts[-1].outcome.endless else failures[0]
        shown = self.shrink(answer, first)
        verdict = self.diagnose(answer, attempts, shown)
        if not isinstance(shown.outcome.error, Stopped):
            self.look_outside(answer, shown.case, verdict)
        return self.report_on(shown, verdict)

    def look_outside(self, answer: Function, case: Case, verdict: Verdict) -> None:
        def is_right() -> bool:
            return not self.attempt(answer, case).fault

        if advice := faulty_helper(answer, is_right, self.solution_in_place_of):
            verdict.mistake, verdict.advice = "earlier-exercise", advice
        elif verdict.mistake is None and (advice := left_over(answer, is_right)):
            verdict.mistake, verdict.advice = "left-over", advice
        elif verdict.mistake in (None, "crashed"):
            verdict.notes += stray_variables(answer)

    def solution_in_place_of(self, name: str, helper: Function) -> Function | None:
        other = IN_THE_COURSE.get(name) or DECLARED.get(name)
        if not isinstance(other, FunctionExercise) or other is self:
            return None
        is_wrong = other.failures_in(list(other.attempt_all(helper, other.cases(0))))
        return other.solution if is_wrong else None

    def report_on(self, attempt: Attempt, verdict: Verdict) -> Report:
        (what, hint), finding, outcome = verdict.advice, verdict.finding, attempt.outcome
        if outcome.error:
            # A ValueError is the game refusing a call, so the logic is at fault and not the line.
            usual = self.hint if isinstance(outcome.error, ValueError) else USUAL_HINT
            failure, advice = explain_failure(outcome, usual)[1]
            what, hint = f"{what} {failure}".strip(), hint or advice
        paragraphs = [what, self.describe(attempt), *verdict.notes]
        paragraphs += [f"{finding}\n{finding.place}"] if finding else []
        paragraphs += [what_it_printed(outcome.printed), hint and f"Hint: {hint}"]
        return Report(
            self.name,
            False,
            list(filter(None, paragraphs)),
            verdict.mistake,
            self.evidence(attempt),
            finding,
            verdict.run,
            boards=self.boards(attempt),
        )

    def refuse(self, answer: Any, case: Case) -> Report | None:
        if answer is ... or answer is None:
            return not_attempted(self.name, "Write the function, run its cell, then run this one.")
        if not callable(answer):
            text = f"check needs your function itself, not {brief(answer)}: no brackets after it."
            return Report(self.name, False, [text], counterexample=case)
        if not accepts(answer, case):
            wanted = ", ".join(inspect.signature(self.solution).parameters)
            text = f"Your function cannot be called with ({wanted}). Keep the def line as given."
            return Report(self.name, False, [text], "crashed", case)
        return None

    def attempt_all(self, answer: Function, cases: list[Case]) -> Iterator[Attempt]:
        deadline = Deadline(SECONDS_IN_ALL)
        for case in cases:
            attempt = self.attempt(answer, case)
            if deadline.has_passed():
                attempt = Attempt(case, Outcome(error=Stopped()), "Stopped")
            yield attempt
            if attempt.outcome.endless:
                return

    def attempt(self, answer: Function, case: Case) -> Attempt:
        attempt = Attempt(case, Outcome())
        attempt.outcome = run_guarded(lambda: self.call(answer, attempt), SECONDS_A_CASE)
        error = attempt.outcome.error
        attempt.fault = type(error).__name__ if error else self.fault_in(attempt)
        return attempt

    def call(self, function: Function, attempt: Attempt) -> Any:
        given = tuple(map(_copied, attempt.case))
        result = function(*given)
        if isinstance(result, Iterator):
            result = list(islice(result, MOST_YIELDED))
        attempt.changes = [
            (before, after)
            for before, after in zip(attempt.case, given, strict=True)
            if after is not before and not self.agree(after, before, same_result)
        ]
        return result

    def imitate(self, function: Function, case: Case) -> Attempt:
        """Call a function of the exercise's own, which needs no guard."""
        attempt = Attempt(case, Outcome())
        attempt.outcome.value = self.call(function, attempt)
        return attempt

    def model(self, case: Case) -> Attempt:
        try:
            return self.imitate(self.solution, case)
        except Exception as error:
            text = f"The solution of {self.name!r} fails on its own case {brief(case)}: {error!r}"
            raise ValueError(text) from error

    def agree(self, one: Any, other: Any, same: Callable[[Any, Any], bool] | None = None) -> bool:
        try:
            return bool((same or self.same)(one, other))
        except Exception:  # a result that cannot even be compared is not the right one
            return False

    def fault_in(self, attempt: Attempt) -> str:
        model = self.model(attempt.case)
        if attempt.changed_its_input and not model.changed_its_input:
            return "mutates-state"
        if self.agree(attempt.outcome.value, model.outcome.value):
            return ""
        return "returns-none" if attempt.outcome.value is None else "wrong"

    def failures_in(self, attempts: list[Attempt]) -> list[Attempt]:
        """The one to show comes first."""
        return [each for each in attempts if each.fault]

    def diagnose(self, answer: Function, attempts: list[Attempt], shown: Attempt) -> Verdict:
        if shown.outcome.error:  # an error is its own explanation
            return Verdict(explain_failure(shown.outcome)[0], Advice())
        if shown.fault != "mutates-state" and (known := self.recognise(answer, attempts)):
            return Verdict(known.id, Advice(known.explanation, known.hint), is_declared=True)
        if shown.fault in ("mutates-state", "returns-none"):
            return Verdict(shown.fault, EXPLANATIONS[shown.fault])
        return Verdict(None, Advice(hint=self.hint))

    def recognise(self, answer: Function, attempts: list[Attempt]) -> Mistake | None:
        # A faulty case rules out an unlike imitation soonest.
        faulty_first = sorted(attempts, key=lambda each: not each.fault)
        for mistake in self.mistakes:
            with suppress(Exception):  # a result of an unforeseen kind is not this mistake
                if mistake.recognise and mistake.recognise(attempts):
                    return mistake
            for imitation in mistake.imitations:
                with suppress(Exception):  # it may well crash where the answer did not
                    if self.behaves_like(imitation, faulty_first):
                        return mistake
        return None

    def behaves_like(self, imitation: Function, attempts: list[Attempt]) -> bool:
        return all(
            not each.outcome.error
            and self.agree(each.outcome.value, self.imitate(imitation, each.case).outcome.value)
            for each in attempts
        )

    def smaller_cases(self, case: Case) -> Iterable[Case]:
        return ()

    def shrink(self, answer: Function, failure: Attempt) -> Attempt:
        """Move to smaller cases for as long as the same thing goes wrong."""
        deadline = Deadline(SECONDS_TO_SHRINK)
        candidates = iter(() if failure.outcome.endless else self.smaller_cases(failure.case))
        while not deadline.has_passed() and (case := next(candidates, None)):
            attempt = self.attempt(answer, case)
            if attempt.fault == failure.fault:
                failure, candidates = attempt, iter(self.smaller_cases(case))
        return failure

    def describe(self, attempt: Attempt) -> str:
        written = [repr(argument) for argument in attempt.case]
        call = ""
        match attempt.case:
            case TreeGame(), Subtree(path=path), *_:  # A node prints as a list, but is not one.
                call, written[:2] = f"game = {written[0]}\n    ", ["game", "game.initial"]
                for move in path:
                    written[1] = f"game.result({written[1]}, {move})"
        call += f"{self.name}({', '.join('state' if NEWLINE in x else x for x in written)})"
        call += "".join(f"\nwhere state is\n{indent(x, '    ')}" for x in written if NEWLINE in x)
        if attempt.outcome.error:
            return f"It happens on this call:\n    {call}"
        if attempt.fault == "mutates-state":
            before, after = map(brief, attempt.changes[0])
            return f"After this call:\n    {call}\n{before} has become {after}."
        return f"On this call:\n    {call}\nyours returns {self.both_results(attempt)}"

    def both_results(self, attempt: Attempt) -> str:
        result, right = attempt.outcome.value, self.model(attempt.case).outcome.value
        rounded = " Do not round it." * self.agree(result, right, is_rounded)
        return f"{brief(result)}, and the right answer is {brief(right)}.{rounded}"

    def remarks(self, answer: Function, attempts: list[Attempt]) -> list[str]:
        return [f"It is right on all {len(attempts):,} cases. {self.because}".strip()]

    def evidence(self, attempt: Attempt) -> Any:
        return tuple(map(_copied, attempt.case))

    def boards(self, attempt: Attempt) -> list[tuple[str, str]]:
        """The tic-tac-toe boards to draw for a failing case, with their captions."""
        return []


def _copied(argument: Any) -> Any:
    """Copy what cannot be hashed, since it can be changed: a list, say, or a numpy array."""
    try:
        hash(argument)
    except TypeError:
        return deepcopy(argument)
    return argument


def what_it_printed(text: str) -> str:
    lines = [line[:100] for line in text.splitlines()]
    shown = lines[:MOST_PRINTED_LINES] + ["…"] * (len(lines) > MOST_PRINTED_LINES)
    return (
        "On this case your code printed:\n" + indent("\n".join(shown), "    ")
        if text.strip()
        else ""
    )


def _where_to_write(outcome: Outcome) -> str:
    function = outcome.own_lines[-1].name if outcome.own_lines else "the function"
    return (
        f"In {function}, replace `raise NotImplementedError` with your code. "
        "Run that cell, then run this one."
    )
