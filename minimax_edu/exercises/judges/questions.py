"""Exercises that are answered by hand, with a number, a word or a few of them."""

import re
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from itertools import islice
from math import inf
from typing import Any, NamedTuple

from minimax_edu.exercises.judges.sameness import is_rounded, same_result, without_numpy
from minimax_edu.exercises.registry import Exercise
from minimax_edu.exercises.report import Report, not_attempted
from minimax_edu.games.tree_text import PLAIN_SIGNS, parse_number
from minimax_edu.values import brief, is_value, is_whole

MOST_ITEMS = 1_000
# The dash in "connect-four" joins two words. In "-inf" and "depth - 1" it is a minus sign.
HYPHEN = re.compile(r"(?<=\w)(-| - (?!inf))(?=[^\W\d])")
# "1,000" is one in some countries and a thousand in others, so it does not match.
DECIMAL_COMMA = re.compile(r"(?![+-]?[1-9]\d{0,2},\d{3}$)[+-]?\d+,\d+")
BE_EXACT = "Give every digit, or a fraction such as 2/7."
ROUNDED = f"That is close, but it is rounded. {BE_EXACT}"


class Wrong(NamedTuple):
    """Why an answer is wrong and, if it is a known mistake, that mistake's id."""

    explanation: str
    mistake: str | None = None
    counterexample: Any = None
    line: tuple[int, ...] | None = None


def read_like(model: Any, answer: Any) -> Any:
    """The answer in the form of the model answer, so that "3", 3.0 and 3 are all the same."""
    answer = without_numpy(answer)
    if isinstance(model, set | frozenset | list | tuple):
        return _read_several(model, answer)
    if isinstance(model, bool):
        words = {"true": True, "yes": True, "false": False, "no": False}
        word = str(answer).strip().lower() if isinstance(answer, bool | str) else ""
        if word not in words:
            raise ValueError("Answer True or False.")
        return words[word]
    if isinstance(model, str):
        if not isinstance(answer, str):
            raise ValueError("Answer with words in quotes.")
        return _read_words(answer)
    if isinstance(answer, str):
        answer = _read_number(answer)
    if isinstance(answer, tuple) and len(answer) == 2 and is_whole(answer[1], 0):
        raise ValueError("Answer with one number. In Python a decimal has a point, as in 3.5.")
    if not is_value(answer):
        raise ValueError("Answer with one number.")
    if 1e300 < abs(answer) < inf:
        raise ValueError("That is far too large a number.")
    return float(answer) if isinstance(answer, Fraction) else answer


def _read_words(typed: str) -> str:
    text = " ".join(typed.translate(PLAIN_SIGNS).casefold().replace("∞", "inf").split())
    return re.sub(" ?- ?", "-", HYPHEN.sub(" ", text)).rstrip(".")


def _read_number(typed: str) -> float | Fraction:
    """A number as it is written on paper: 0.75, 0,75, 3/4 or 75%."""
    text = typed.translate(PLAIN_SIGNS).strip()
    parts = [text[:-1], "100"] if text.endswith("%") else text.split("/", 1)
    top, *below = (
        parse_number(part.replace(",", ".") if DECIMAL_COMMA.fullmatch(part) else part)
        for part in map(str.strip, parts)
    )
    if not below:
        return top
    if below[0] == 0 or inf in (abs(top), abs(below[0])):
        raise ValueError(f"{brief(typed)} is not a number. For infinity, write inf.")
    share = Fraction(str(top)) / Fraction(str(below[0]))
    return share.numerator if share.denominator == 1 else share


def _read_several(model: Any, answer: Any) -> Any:
    example = next(iter(model), 0)
    is_set = isinstance(model, set | frozenset)
    if isinstance(answer, str):
        separator = r"[,;]" if isinstance(example, str) else r"[,;\s]"
        parts = [part for part in re.split(separator, answer.strip(" ()[]{}")) if part.strip()]
        answer = parts if is_set or len(parts) > 1 or len(model) == 1 else answer
    elif is_set and is_value(answer):
        answer = [answer]
    kinds = (list, tuple, range, set, frozenset) if is_set else (list, tuple, range)
    if not isinstance(answer, kinds):
        if isinstance(model, tuple) and len(model) == 2:
            raise ValueError("Answer with a pair, in round brackets.")
        raise ValueError("Answer with a list, in square brackets.")
    answer = list(islice(answer, MOST_ITEMS))
    if is_set:
        return frozenset(read_like(example, part) for part in answer)
    if len(answer) != len(model):
        raise ValueError(f"The answer has {len(model)} items, and yours has {len(answer)}.")
    return tuple(map(read_like, model, answer))


def matching(given: Any, known: Iterable[Any]) -> Any:
    """The one of `known` that `given` is, but for a float's last digits; otherwise `given`."""
    known = list(known)
    return given if given in known else next((k for k in known if same_result(given, k)), given)


def is_blank(answer: Any) -> bool:
    if isinstance(answer, list | tuple):
        return any(part is ... for part in answer)
    return answer is ... or answer is None or (isinstance(answer, str) and not answer.strip())


class Question(Exercise):
    """A question with a known `answer`; give a set where order does not matter.

    `wrong` maps likely wrong answers to explanations. For a set, it maps each item that does not
    belong. `hint` is for every other wrong answer, and `because` follows a right one.
    Where many answers are right, `explain(answer)` decides: it returns None for a right one.

    >>> Question("replies", 8, wrong={9: "One cell is taken."}).judge(9).paragraphs
    ['You answered 9. One cell is taken.']
    """

    def __init__(
        self,
        name: str,
        answer: Any,
        *,
        wrong: Mapping[Any, str | Wrong] | None = None,
        hint: str = "Work through it once more, a step at a time.",
        because: str = "",
        explain: Callable[[Any], str | Wrong | None] | None = None,
    ) -> None:
        self.solution, self.hint, self.because, self._explain = answer, hint, because, explain
        if explain is None:
            self._declare(wrong or {})
        elif not callable(explain):
            raise ValueError("explain must be a function of the answer. For text, use because=.")
        super().__init__(name)

    def _declare(self, wrong: Mapping[Any, str | Wrong]) -> None:
        try:
            self._right = read_like(self.solution, self.solution)
        except ValueError:
            raise ValueError(
                "The answer must be a number, True or False, words, or a list or set of those, "
                f"not {brief(self.solution)}. For anything else, give explain=."
            ) from None
        if not isinstance(wrong, Mapping) or not all(
            isinstance(why, str | Wrong) for why in wrong.values()
        ):
            raise ValueError('wrong must map answers to explanations: {9: "One cell is taken."}.')
        is_set = isinstance(self._right, frozenset)
        model = next(iter(self.solution), 0) if is_set else self.solution
        try:
            self._wrong = {read_like(model, key): why for key, why in wrong.items()}
        except ValueError:
            raise ValueError(f"Each key of wrong must look like {brief(model)}.") from None
        if set(self._wrong) & (self._right if is_set else {self._right}):
            raise ValueError("wrong lists the right answer. Its explanation belongs in because=.")

    def explain(self, answer: Any) -> str | Wrong | None:
        if self._explain:
            return self._explain(answer)
        given = read_like(self.solution, answer)
        if isinstance(given, frozenset):
            return self._explain_set({matching(item, self._right) for item in given})
        if same_result(given, self._right):
            return None
        otherwise = ROUNDED if is_rounded(given, self._right) else f"Hint: {self.hint}"
        return self._wrong.get(matching(given, self._wrong), otherwise)

    def _explain_set(self, given: set[Any]) -> str | Wrong | None:
        if given == self._right:
            return None
        if given < self._right:
            return Wrong(f"Something is missing. Hint: {self.hint}", "incomplete")
        extra = min(given - self._right)
        otherwise = f"{brief(extra)} is not part of the answer, or is spelled differently."
        otherwise += f" Hint: {self.hint}"
        if any(is_rounded(extra, item) for item in self._right - given):
            otherwise = f"Look at {brief(extra)}. {ROUNDED}"
        return self._wrong.get(matching(extra, self._wrong), otherwise)

    def judge(self, answer: Any, seed: int | str = 0) -> Report:
        if is_blank(answer):
            advice = "Put your answer in place of the dots, run that cell, then run this one."
            return not_attempted(self.name, advice)
        try:
            why = self.explain(answer)
        except ValueError as unreadable:
            why = Wrong(f"{unreadable} Hint: {self.hint}", "wrong-form")
        except (TypeError, LookupError, AttributeError) as error:  # from an instructor's explain
            why = Wrong(f"The question expects another kind of answer ({error}).", "wrong-form")
        if not isinstance(why, str | Wrong | None):
            raise ValueError(
                "explain must return None for a right answer, and text for a wrong one."
            )
        if why is None:
            return Report(self.name, True, [self.because] if self.because else [])
        wrong = Wrong(why) if isinstance(why, str) else why
        text = f"You answered {brief(answer)}. {wrong.explanation}"
        evidence = answer if wrong.counterexample is None else wrong.counterexample
        return Report(self.name, False, [text], wrong.mistake, evidence, line=wrong.line)
