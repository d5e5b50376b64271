"""Exercises whose answer searches a game, so that a wrong run can be replayed and explained."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from inspect import signature
from textwrap import indent
from typing import Any

from minimax_edu.exercises.examples import MEANINGS, MergedTree
from minimax_edu.exercises.judges import diagnosis
from minimax_edu.exercises.judges.attempts import Advice, Attempt, Case, Function
from minimax_edu.exercises.judges.explanations import EXPLANATIONS, RULE_HINTS
from minimax_edu.exercises.judges.functions import FunctionExercise, Verdict
from minimax_edu.exercises.judges.pruning import (
    NOT_ON_TIES,
    TEXTBOOK,
    LeafLog,
    is_fail_hard_and_skips_ties,
    needless_leaves,
)
from minimax_edu.exercises.judges.trees import leaves_of, smaller_trees
from minimax_edu.game import Game
from minimax_edu.games.nim import Nim
from minimax_edu.games.tree import TreeGame
from minimax_edu.tracing.record import Trace, record
from minimax_edu.tracing.rules.node import Finding, Task
from minimax_edu.values import brief

REPLAY_NODES, REPLAY_SECONDS = 400, 0.5
CUTS_ONLY_ON_GREATER = (
    "Note: on trees with equal leaves, it reads more leaves than it has to. It cuts only when α is "
    "higher than β. A search may also cut when the two are equal (`>=` in place of `>`)."
)
CUTS_BELOW_THE_ROOT = (
    "Note: on trees with equal leaves, the search below the root reads more leaves than it has to. "
    "It may also cut when α equals β. If you change that, the root must choose a later move only "
    "when it is strictly better (`>` for MAX, `<` for MIN)."
)
NO_FINDING = "The check could not tell which call goes wrong first."


class ReplayedExercise(FunctionExercise):
    """Each case is `(game, state, ...)`. A dict among the rest is a table, empty at each call.

    `advice` has the words for the mistakes that only this exercise can have.
    """

    def __init__(
        self,
        *arguments: Any,
        task: Task | None = None,
        advice: Mapping[str, Advice] | None = None,
        **options: Any,
    ) -> None:
        super().__init__(*arguments, **options)
        self.task, self.advice = task or Task(), {**EXPLANATIONS, **(advice or {})}

    def task_for(self, case: Case) -> Task:
        """The solution's parameters say what the rest of a case is."""
        given = dict(zip(signature(self.solution).parameters, case, strict=False))
        options: dict[str, Any] = {
            name: given[name] for name in ("depth", "evaluate", "captures") if name in given
        }
        if self.task.prunes and len(case) > 3:
            options["window"] = case[2:4]
        return replace(self.task, has_table="table" in given, **options)

    def call(self, function: Function, attempt: Attempt) -> Any:
        game = LeafLog(attempt.case[0])
        result = function(game, *_with_empty_tables(attempt.case[1:]))
        attempt.leaves, attempt.moves_made = game.leaves_read(), game.moves_made
        return result

    def judges_leaves(self, case: Case) -> bool:
        return self.task.prunes and type(case[0]) is TreeGame

    def fault_in(self, attempt: Attempt) -> str:
        return super().fault_in(attempt) or self.waste_in(attempt)

    def waste_in(self, attempt: Attempt) -> str:
        is_wasteful = self.judges_leaves(attempt.case) and needless_leaves(attempt, NOT_ON_TIES)
        return "reads-too-much" if is_wasteful else ""

    def failures_in(self, attempts: list[Attempt]) -> list[Attempt]:
        """A wrong result says more than wasted work, and an open window is simpler."""
        failures = super().failures_in(attempts)
        judged = [each for each in attempts if self.judges_leaves(each.case)]
        only_reads_too_much = {each.fault for each in failures} == {"reads-too-much"}
        if only_reads_too_much and is_fail_hard_and_skips_ties(judged):
            return []
        return sorted(
            failures,
            key=lambda each: (
                diagnosis.is_narrow(each.case[2:]),
                each.fault in diagnosis.WASTE,
            ),
        )

    def smaller_cases(self, case: Case) -> Iterator[Case]:
        game, _, *rest = case
        if type(game) in (TreeGame, MergedTree):
            for tree in smaller_trees(game):
                smaller = type(game)(tree.tree, tree.root)
                yield smaller, smaller.initial, *rest

    def replay(self, function: Function, case: Case) -> Trace:
        game, state, *rest = _with_empty_tables(case)
        run = record(function, game, state, REPLAY_NODES, REPLAY_SECONDS, rest)
        run.chooses_move = self.task.chooses_move
        return run

    def findings(self, replays: list[tuple[Attempt, Trace]]) -> list[Finding | None]:
        return diagnosis.findings_in(
            [(each, run, self.task_for(each.case)) for each, run in replays]
        )

    def diagnose(self, answer: Function, attempts: list[Attempt], shown: Attempt) -> Verdict:
        verdict = super().diagnose(answer, attempts, shown)
        others = [] if shown.outcome.endless else diagnosis.witnesses(attempts, shown)
        replays = [(each, self.replay(answer, each.case)) for each in (shown, *others)]
        finding, *elsewhere = self.findings(replays)
        verdict.run = replays[0][1]
        if finding is None or (shown.outcome.error and finding.only_wastes_work):
            verdict.notes += [NO_FINDING] * (not shown.outcome.error)
            return verdict
        verdict.finding = finding
        if verdict.is_declared:
            return verdict
        known = set(self.advice) - ({"no-pruning"} if _prunes_at_all(attempts) else set())
        if 10 * sum(bool(each.fault) for each in attempts) < len(attempts):
            known -= diagnosis.WRONG_ON_MOST_TREES
        if shown.outcome.error:  # only these explain a crash further up
            known &= {"returns-none", "returns-move"}
        agreeing = [finding, *filter(None, elsewhere)]
        if 2 * len(agreeing) > len(others) and (
            mistake := diagnosis.mistake_behind(agreeing, known)
        ):
            verdict.mistake, verdict.advice = mistake, self.advice[mistake]
        elif not shown.outcome.error or shown.outcome.endless:
            verdict.advice = Advice(hint=RULE_HINTS[finding.rule])
        return verdict

    def typed(self, case: Case) -> str:
        """The call as it can be typed into a lesson, which may have a `game` of its own."""
        game, state, *rest = _with_empty_tables(case)
        written = [getattr(argument, "__name__", repr(argument)) for argument in rest]
        borrowed = [name for name in (type(game).__name__, *written) if name in MEANINGS]
        imports = f"from {MergedTree.__module__} import {', '.join(borrowed)}\n" * bool(borrowed)
        imports += "from minimax_edu import Nim\n" * isinstance(game, Nim)
        call = f"{self.name}({', '.join(['example', _way_to(game, state), *written])})"
        code = indent(f"{imports}example = {game!r}\n{call}", "    ")
        return code + "".join(f"\n`{name}` {MEANINGS[name]}." for name in borrowed)

    def describe(self, attempt: Attempt) -> str:
        text = f"Take this call:\n{self.typed(attempt.case)}"
        return text if attempt.outcome.error else f"{text}\n{self.what_happens(attempt)}"

    def what_happens(self, attempt: Attempt) -> str:
        if attempt.fault == "reads-too-much":
            needless = [brief(leaf.branches) for leaf in needless_leaves(attempt, TEXTBOOK)]
            listed = ("the leaf " if len(needless) == 1 else "the leaves ") + " and ".join(needless)
            return f"Your result is right, but you read {listed}, which alpha-beta skips."
        model = self.model(attempt.case)
        if attempt.fault == "wasteful":
            return (
                f"Your result is right, but takes {attempt.moves_made:,} moves, where "
                f"{model.moves_made:,} are enough."
            )
        return f"Yours returns {self.both_results(attempt)}"

    def remarks(self, answer: Function, attempts: list[Attempt]) -> list[str]:
        judged = (each for each in attempts if self.judges_leaves(each.case))
        wasteful = any(needless_leaves(each, TEXTBOOK) for each in judged)
        note = CUTS_BELOW_THE_ROOT if self.task.chooses_move else CUTS_ONLY_ON_GREATER
        return super().remarks(answer, attempts) + [note] * wasteful

    def evidence(self, attempt: Attempt) -> Any:
        return attempt.case[0]


def _prunes_at_all(attempts: list[Attempt]) -> bool:
    on_trees = (each for each in attempts if type(each.case[0]) is TreeGame)
    on_trees = (each for each in on_trees if not diagnosis.is_narrow(each.case[2:]))
    return any(len(each.leaves) < len(leaves_of(each.case[0].tree)) for each in on_trees)


def _way_to(game: Game[Any, Any], goal: Any) -> str:
    ways = [(game.initial, "example.initial")]
    for state, way in ways:
        if state == goal:
            return way
        for move in [] if game.is_terminal(state) else game.actions(state):
            ways.append((game.result(state, move), f"example.result({way}, {move})"))
    return repr(goal)


def _with_empty_tables(arguments: Case) -> list[Any]:
    return [{} if isinstance(argument, dict) else argument for argument in arguments]
