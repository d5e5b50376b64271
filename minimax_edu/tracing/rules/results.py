"""What a call makes of its children's values: the rules `back-up` and `choice`."""

import re
from math import inf
from typing import Any

from minimax_edu.game import MAX, MIN
from minimax_edu.tracing.rules.node import (
    OPEN,
    Finding,
    Judged,
    close,
    is_sound,
    joined,
    listed,
    written,
)
from minimax_edu.tracing.rules.windows import window_given
from minimax_edu.tracing.scoring import parts_of, says_max
from minimax_edu.values import is_value

# A recognisable result: the words for it, and the mistakes that would give it.
Likeness = tuple[str, list[str]]


def _received(node: Judged) -> str:
    as_returned = [node.run.value_of(child) for child in node.got]
    own = [node.sign * value for value in node.got.values()]
    if not own:
        return "tried no capture"
    text = f"got {listed(own if None in as_returned else as_returned)} from below"
    if None not in as_returned and as_returned != own:
        text += f", which for {node.side} is {listed(own)}"
    return text


def _is_same_move(thing: Any, move: Any) -> bool:
    return close(thing, move) or (isinstance(thing, type(move)) and written(thing) == written(move))


def _is_a_move(node: Judged, thing: Any) -> bool:
    return any(_is_same_move(thing, move) for move in node.moves)


def _wants(node: Judged) -> str:
    return "highest" if (node.side == MAX) == (node.sign > 0) else "lowest"


def _likenesses(node: Judged, value: float) -> list[Likeness]:
    """The first is the one that the sentence names."""
    got, options = list(node.got.values()), node.options
    worst = min(options) if node.side == MAX else max(options)
    start = (
        node.start_of(node.sign * value)
        if (value > node.best) == (node.side == MAX) or abs(value) == inf
        else ""
    )
    starts_badly = ["bad-initial-best" if abs(value) < inf else "wrong-infinity"]
    lines = " ".join(moment.text for moment in node.visit.moments)
    if value == inf and node.side == MIN and lines.strip() and not re.search(r"\bmin\b|<", lines):
        starts_badly.insert(0, "always-max")
    raw = [n for n in map(node.run.value_of, node.got) if n is not None]
    is_negamax = node.run.signs[MAX] != node.run.signs[MIN]
    tests: list[tuple[Any, str, list[str]]] = [
        (start, start, starts_badly),
        (abs(value) == inf and value not in got, "an infinity that no move gave", starts_badly),
        (
            is_negamax and raw and node.sign * value == max(raw),
            "the highest of them, with no change of sign",
            ["child-not-negated"] if node.task.negamax else [],
        ),
        (
            node.task.captures and got and value == (max if node.side == MAX else min)(got),
            "the best capture",
            ["must-capture"],
        ),
        (
            value == worst,
            # Of two values, the last may be the worse one by chance.
            ("the lowest" if _wants(node) == "highest" else "the highest")
            + ", and also the last" * (got[-1:] == [value]),
            ["last-value"] * (got[-1:] == [value]) + node.as_the_other_player(),
        ),
        (
            value == -node.best,
            "the right number with the wrong sign",
            ["maxs-side"] * node.task.negamax,
        ),
        (got[-1:] == [value], "the last one", ["last-value"]),
        (got[:1] == [value], "the first one", []),
        (got and close(value, sum(got) / len(got)), "their mean", []),
        (close(value, sum(got)), "their sum", []),
        (node.task.evaluate and close(value, node.estimate), "the estimate of this position", []),
        (_is_a_move(node, node.returned), "one of its moves", ["returns-move"]),
    ]
    return [(words, suspects) for holds, words, suspects in tests if holds]


def _weighted(node: Judged) -> list[tuple[float, float]]:
    """Each probability with the value that it got. A game may list an outcome twice."""
    got = node.got.items()
    return [(p, value) for child, value in got for roll, p in node.chances if roll == child.move]


def _likenesses_of_chance(node: Judged, value: float) -> list[Likeness]:
    got = [each for _, each in _weighted(node)]
    terms = [p * each for p, each in _weighted(node)]
    tests: list[tuple[float, str, list[str]]] = [
        (sum(got) / len(got), "their plain mean", ["ignores-probabilities"]),
        (sum(got), "their plain sum", ["ignores-probabilities"]),
        (sum(terms) / len(got), "that total divided by the number of outcomes", ["averages-twice"]),
        (terms[-1], "the last outcome's part alone", ["one-outcome"]),
        (terms[0], "the first outcome's part alone", ["one-outcome"]),
        (
            sum(p * roll for roll, p in node.chances if is_value(roll)),
            "the outcomes' own average",
            ["outcome-as-value"],
        ),
        (max(got), "the highest", []),
        (min(got), "the lowest", []),
    ]
    return [(words, suspects) for number, words, suspects in tests if close(value, number)]


def not_a_number(node: Judged) -> Finding | None:
    """The call has to give a value, and gives something else."""
    suspects = ["returns-none"] * (node.returned is None)
    has_searched = node.got or node.visit.utility is not None
    if has_searched and (len(parts_of(node.returned)) == 2 or _is_a_move(node, node.returned)):
        suspects.append("returns-move")
    what = written(node.returned) + (", so nothing was returned" if node.returned is None else "")
    opening = (
        f"At {node.name}, the call {_received(node)}, and"
        if node.got
        else f"At {node.name}, the call"
    )
    sentence = f"{opening} gave back {what}. It must return one number, the position's value."
    return node.find("back-up" if node.got else "leaf", sentence, suspects=suspects)


def wrong_value(node: Judged) -> Finding | None:
    if node.value is None:
        return not_a_number(node)
    if node.chances:
        weights = [p for p, _ in _weighted(node)]
        right = sum(p * value for p, value in _weighted(node))
        seen = f"{node.name} is a chance node. It {_received(node)}, "
        if len(weights) > len(node.got):
            values = listed([node.sign * value for _, value in _weighted(node)])
            seen = f"{node.name} is a chance node. Its listed outcomes are worth {values}, "
        seen += f"with probabilities {listed(weights)}"
        rule = f"Each value times its probability, added up, is {node.own(right)}."
        likenesses = _likenesses_of_chance(node, node.value)
    else:
        right, seen = node.best, f"At {node.name}, {node.side} {_received(node)}"
        if node.task.captures and node.estimate is not None:
            seen += f", could also stop for the estimate {node.own(node.estimate)}"
        rule = f"{node.side} must take the {_wants(node)}, {node.own(right)}."
        if node.sign < 0:
            rule = f"In negamax each player sees the values from their own side, so {rule}"
        likenesses = _likenesses(node, node.value)
    if is_sound(node.value, right, node.window if node.has_window and not node.chances else OPEN):
        return None
    suspects = [suspect for _, each in likenesses for suspect in each]
    origin = node.left_over(node.returned)
    if origin:
        likenesses, suspects = [], []
    elif not {"bad-initial-best", "wrong-infinity"} & set(suspects):
        origin = node.last_assigned()
    sentence = f"{seen}, and returned {node.own(node.value)}"
    sentence += "".join(f": {words}" for words, _ in likenesses[:1]) + f".{origin} {rule}"
    if "swapped-players" in suspects:
        sentence += _told_whose_turn(node)
    return node.find("back-up", sentence, suspects=suspects)


def _told_whose_turn(node: Judged) -> str:
    """Where a call acts for the wrong player because its caller told it to."""
    call = node.visit.main
    if not call:
        return ""
    where = f", on line {call.caller.line}" if call.caller else ""
    for name, flag in call.given.items():
        is_a_flag = isinstance(flag, bool) and says_max(name) is not None
        if is_a_flag and (flag == says_max(name)) != (node.side == MAX):
            return f" It was called with `{name}={flag}`{where}."
    if says_max(call.code.co_name) == (node.side == MIN):
        return f" This position was handed to `{call.code.co_name}`{where}." if where else ""
    return ""


def _unbeaten_start(node: Judged) -> tuple[str, float] | None:
    """A variable that the loop compares with, but whose first value no move could beat."""
    main, first = node.visit.main, next(iter(node.got))
    start = next((at for at in node.visit.stack_at(first) if at.call is main), None)
    if not main or not start:
        return None
    in_the_loop = main.moments[main.moments.index(start) :]
    tests = " ".join(at.text for at in in_the_loop if re.match(r"(el)?if .*[<>]", at.text))
    for name, number in start.variables.items():
        is_compared = re.search(rf"[<>]=?\s*{name}\b|\b{name}\s*[<>]", tests)
        stays = is_value(number) and number == main.moments[-1].variables.get(name)
        if is_compared and stays and name not in start.bounds:
            is_unbeaten = number >= node.best if node.side == MAX else number <= node.best
            if is_unbeaten:
                return name, number
    return None


def _instead_of_a_move(node: Judged) -> Likeness:
    thing, children = node.returned, list(node.got)
    if thing is None:
        return "", ["returns-none"]
    if any(type(thing) is type(child.state) and thing == child.state for child in children):
        return ", a state", ["returns-state"]
    if len(parts_of(thing)) == 2:
        return ", a pair", ["returns-value"]
    is_index = is_value(thing) and thing in range(len(children)) and not is_value(children[0].move)
    if is_index and node.got[children[int(thing)]] == node.best:
        return ", the best move's place in the list", ["returns-index"] + ["returns-value"] * (
            thing in node.options
        )
    if any(close(thing, sign * n) for n in (*node.options, inf) for sign in (1, -1)):
        return ", a value", ["returns-value"]
    return "", []


def _holds_the_move(node: Judged, result: Any) -> bool:
    parts = {key: part for key, part in parts_of(result).items() if key != node.run.value_key}
    return written(node.returned) in map(written, [*parts.values(), tuple(parts.values())])


def _replies_move(node: Judged) -> str:
    best = (child for child, value in node.got.items() if value == node.best and child.children)
    source = next((child for child in best if _holds_the_move(node, child.returned)), None)
    if source is None or _is_same_move(node.returned, source.move):
        return ""
    return f" That is also the move in the result of {node.run.name(source)}, one level down."


def wrong_choice(node: Judged) -> Finding | None:
    moves, values = joined(map(node.move_to, node.got)), listed(node.got.values())
    returned = [node.run.value_of(child) for child in node.got]
    if None not in returned and listed(returned) != values:
        values = f"{listed(returned)}. Those are from MIN's side, so for MAX they are {values}"
    seen = f"At {node.name}, move{'s' * (len(node.got) > 1)} {moves} came back with {values}."
    chosen = next((child for child in node.got if _is_same_move(node.returned, child.move)), None)
    wants = "highest" if node.side == MAX else "lowest"
    rule = f"{node.side} must pick a move with the {wants} value."
    if chosen is None:
        words, suspects = _instead_of_a_move(node)
        what = f"The call returned {written(node.returned)}{words}, which is not a move here."
    elif node.got[chosen] != node.best:
        worst = min(node.options) if node.side == MAX else max(node.options)
        # With two moves a wrong one is always the worst, so being last is the better clue.
        suspects = ["last-move"] * (chosen is list(node.got)[-1])
        suspects += node.as_the_other_player() * (node.got[chosen] == worst)
        suspects += ["returns-value"] * (node.returned in node.options)
        what = f"The call chose move {node.move_to(chosen)}."
    else:
        alpha, beta = window_given(node, chosen) or OPEN
        is_bound = node.best <= alpha if node.side == MAX else node.best >= beta
        if not (is_bound and chosen.children and abs(node.best) < inf):
            return None
        suspects = ["bound-as-value"] + ["returns-value"] * (node.returned in node.options)
        what = f"The call chose move {node.move_to(chosen)}."
        rule = (
            f"But that move was searched when {node.side} already had {written(node.best)}, so its "
            f"number is only a bound: it is worth {'at most' if node.side == MAX else 'at least'} "
            "that, and may be worse. A later move must be strictly better to be chosen."
        )
    if (chosen is None or node.got[chosen] != node.best) and (start := _unbeaten_start(node)):
        what += f" `{start[0]}` started at {written(start[1])}, and no move ever replaced it."
        suspects = ["bad-initial-best" if abs(start[1]) < inf else "wrong-infinity", *suspects]
    inner = node.run.wrapped_call
    if inner and node.ending is not inner.moments[-1] and _holds_the_move(node, inner.returned):
        node.ending = inner.moments[-1]  # the wrapper only took the move out of a pair
    origin = node.left_over(node.returned) or _replies_move(node) or node.last_assigned()
    sentence = f"{seen} {what}{origin} {rule}"
    return node.find("choice", sentence, suspects=suspects)


def spoiled_by_the_wrapper(node: Judged) -> Finding | None:
    inner, result = node.run.wrapped_call, node.visit.returned
    if not inner or node.task.chooses_move or node.value is None:
        return None
    sign = -1 if node.task.negamax and node.side == MIN else 1
    if is_value(result) and is_sound(sign * result, node.value, node.window):
        return None
    sentence = (
        f"`{inner.code.co_name}` searched {node.name} correctly and returned "
        f"{written(inner.returned)}, so {node.name} is worth {written(sign * node.value)} to "
        f"{MIN if sign < 0 else MAX}. But the function that called it returned {written(result)}."
    )
    suspects = ["returns-none"] * (result is None) + ["maxs-side"] * (
        sign < 0 and close(result, node.value)
    )
    suspects += ["returns-move"] * (len(parts_of(result)) == 2 or _is_a_move(node, result))
    return node.find("back-up", sentence, node.visit.calls[0].moments[-1], suspects=suspects)
