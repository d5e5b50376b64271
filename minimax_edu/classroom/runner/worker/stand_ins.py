"""Write the code that a hand-out has in place of the instructor's declarations and draws."""

import ast
from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from itertools import islice
from typing import Any

from minimax_edu.classroom.runner.worker.namespace import Namespace
from minimax_edu.exercises.drawing import LOTTERY
from minimax_edu.exercises.judges.functions import FunctionExercise
from minimax_edu.exercises.judges.sameness import same_items, same_result
from minimax_edu.exercises.judges.searches import SearchExercise, has_open_window
from minimax_edu.exercises.judges.trees import leaves_of
from minimax_edu.exercises.registry import Exercise
from minimax_edu.games.tree import Subtree, TreeGame

MOST_EXAMPLES, LONGEST_EXAMPLE, LONGEST_SEARCH_EXAMPLE = 5, 200, 90
STAND_INS = ("Examples", "MarkedLater", "StandardSearch")
IMPORT_LINES = {
    "inf": "from math import inf",
    **{name: f"from minimax_edu import {name}" for name in ("MIN", "Nim", "TicTacToe", "TreeGame")},
    **{name: f"from minimax_edu.exercises.handout import {name}" for name in STAND_INS},
}


def with_draws_written_in(source: str, line: int, notebook: Namespace, seed: str) -> dict[str, str]:
    """Run a statement. If it draws anything, give the "source" that does the same without."""
    LOTTERY.seed, LOTTERY.draws = seed, 0
    notebook.run(source, line)
    if not LOTTERY.draws:
        return {}
    match ast.parse(source).body:
        case [ast.Assign(targets=[ast.Name(name)])]:
            written = f"{name} = {notebook.names[name]!r}"
        case [ast.Expr(ast.Call(ast.Name("exec"), [code], []))]:
            written = notebook.run(ast.unparse(code)).strip("\n")
        case _:
            raise ValueError("Draw in a statement of its own: name = drawn(f), or exec(drawn(f)).")
    try:
        notebook.run(written, line)
    except (SyntaxError, NameError) as error:
        raise ValueError(f"What is drawn cannot be written as Python ({error}).") from None
    return {"source": written}


def describe(exercise: Exercise, names: dict[str, Any]) -> dict[str, Any]:
    cases = exercise.cases if isinstance(exercise, FunctionExercise) else None
    code = getattr(getattr(exercise, "solution", None), "__code__", None)
    return {
        "source": "".join(f"{n} = " for n in names if names[n] is exercise) + _source(exercise),
        "solution_file": code.co_filename if code else "",
        "fixed_cases": cases and repr(cases(0)) == repr(cases(1)),
        "pruning_is_ignored": isinstance(exercise, SearchExercise) and _ignores_pruning(exercise),
    }


def _ignores_pruning(exercise: SearchExercise) -> bool:
    on_trees = (case for case in exercise.cases(0) if isinstance(case[0], TreeGame))
    return bool(exercise.kind and not exercise.task.prunes) and any(
        len(exercise.model(case).leaves) < len(leaves_of(case[0].tree))
        for case in on_trees
        if case[1] == case[0].initial
    )


def _source(exercise: Exercise) -> str:
    if type(exercise) is SearchExercise and exercise.kind:
        chosen = {
            "chooses_move": exercise.chooses_move,
            "prunes": exercise.task.prunes,
            "window": exercise.window,
            "negamax": exercise.kind == "negamax",
        }
        listed = "".join(f", {option}=True" for option in chosen if chosen[option])
        return f'StandardSearch("{exercise.name}"{listed})'
    later = f'MarkedLater("{exercise.name}")'
    # The hand-out cannot hold a custom `same`, and without it a right answer might fail.
    if not isinstance(exercise, FunctionExercise) or exercise.same not in (same_result, same_items):
        return later
    from_the_start = any(map(_starts_a_tree, exercise.cases(0)))
    candidates = _examples(exercise, from_the_start)
    if isinstance(exercise, SearchExercise):
        examples = _small_to_deep(list(candidates))
    else:
        # Some cases stay unseen, or copying the examples would earn the marks.
        examples = list(islice(candidates, min(MOST_EXAMPLES, len(exercise.cases(0)) // 2)))
    if not examples:
        return later
    options = ["any_order=True"] * (exercise.same is same_items)
    options += ["from_the_start=True"] * from_the_start
    listed = "".join(f"        {example},\n" for example in dict.fromkeys(examples))
    parts = [f'"{exercise.name}"', f"[  # (arguments, right result)\n{listed}    ]", *options]
    return "Examples(\n" + "".join(f"    {part},\n" for part in parts) + ")"


def _starts_a_tree(case: tuple[Any, ...]) -> bool:
    return len(case) > 1 and isinstance(case[0], TreeGame) and case[1] is case[0].initial


def _small_to_deep(examples: list[str]) -> list[str]:
    """Pick trees of several sizes. The first cases are one ply deep, and hide most mistakes."""
    short = [text for text in examples if len(text) <= LONGEST_SEARCH_EXAMPLE] or examples
    by_size = sorted(short, key=lambda text: text.count("["))
    for_max, for_min = ([t for t in by_size if ("root=MIN" in t) == side] for side in (False, True))
    places = [(for_max, 0.3), (for_min, 0.5), (for_max, 0.8), (for_min, 1), (for_max, 1)]
    return [side[round(share * (len(side) - 1))] for side, share in places if side]


def _examples(exercise: FunctionExercise, from_the_start: bool) -> Iterator[str]:
    """The cases, with their results, that can be written as Python and read back."""
    names: dict[str, Any] = {}
    exec("\n".join(IMPORT_LINES.values()), names)
    if isinstance(exercise, SearchExercise) and exercise.chooses_move:
        return  # Another move may be as good as the listed one.
    for case in exercise.cases(0):
        if from_the_start and not _starts_a_tree(case):
            continue
        if isinstance(exercise, SearchExercise) and not has_open_window(case):
            continue
        result = exercise.solution(*deepcopy(case))
        written = (case[0], *case[2:]) if from_the_start else case
        if any(isinstance(part, Subtree) for part in written):  # it would be read back as a list
            continue
        text = repr((written, list(result) if isinstance(result, Iterator) else result))
        with suppress(Exception):
            if len(text) <= LONGEST_EXAMPLE and repr(eval(text, names)) == text:
                yield text
