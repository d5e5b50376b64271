"""Split a typed tree into items, without yet asking what they mean.

    item  = {label (":" | "=" | "->")} (word | [word] group)
    group = items between any pair of brackets

Outside all brackets, a line that starts with a name is a group too, with what is indented under it.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any

from minimax_edu.games.tree import MAX_LEAVES, MAX_LEVELS, TOO_MANY_LEAVES, TOO_MANY_LEVELS
from minimax_edu.games.tree_text.numbers import (
    PLAIN_SIGNS,
    UNKNOWN,
    Neighbours,
    Where,
    check_no_split_number,
    is_number,
)

EXAMPLE = "[[3, 5], [2, 9]]"
CLOSER = {"[": "]", "(": ")", "{": "}"}
ARROWS = ("->", "-->", "=>", "→")
SIGN = "|".join([*ARROWS, ":", "="])
# An apostrophe has become a quote mark by now, and a key such as "Ann's" may hold one.
QUOTED_KEY = r'"(?:[^"\n]|(?<=\w)"(?=[\w"]))*"(?=\s*:)'
TOKEN = re.compile(
    rf"""[\[\](){{}}]
    | (?P<word> {QUOTED_KEY} | "[^"\n\[\](){{}}]*" | (?:(?!{SIGN})[^\s,;\[\](){{}}])+ )
      (?:[ \t]*(?P<sign>{SIGN}))?
    | {SIGN}""",
    re.VERBOSE,
)
WORD = re.compile(r"[\w.∞]+")
FENCE_OR_COMMENT = re.compile(r"^```[a-z]*(?=\r?$)|`|(?<!\S)# [^\r\n]*", re.MULTILINE)
BULLETS = re.compile(r"^[ \t|│]*(?:[-*•] |[|+\\]?--+ |[├└]─+)", re.MULTILINE)


@dataclass
class Item:
    """A word, or a group if it has `children`. Only a Python list has words that are not text."""

    place: object
    word: Any = ""
    children: list["Item"] = field(default_factory=list)
    bracket: str = ""
    labels: tuple[str, ...] = ()
    sign: str = ""
    quoted: bool = False
    # For an item that is only a word.
    token: re.Match[str] | None = None
    # For the first item of a line.
    indent: int | None = None

    @property
    def is_bare_name(self) -> bool:
        return not self.children and is_name(self.word)

    @property
    def is_dict(self) -> bool:
        return self.bracket == "{" or (self.word == "dict" and bool(self.children))


@dataclass
class _Row:
    """The items read so far between a pair of brackets, or outside all brackets."""

    opener: re.Match[str] | None
    takes_names: bool = False
    items: list[Item] = field(default_factory=list)
    # The kinds of text that stand between items.
    gaps: set[str] = field(default_factory=set)


def is_name(word: object) -> bool:
    starts_well = isinstance(word, str) and re.match(r"[^\W\d]|[<$]", word)
    return bool(starts_well) and not is_number(str(word)) and str(word).lower() != "nan"


def walk(items: list[Item]) -> Iterator[Item]:
    waiting = list(items)
    for item in waiting:
        waiting += item.children
        yield item


def read_items(typed: str) -> list[Item]:
    """The items that stand outside all brackets, and in an outline under no other line."""
    rows = [_Row(None, takes_names=True)]
    text, position = _plain(typed), 0
    # A leaf may come with a name and a probability. TreeGame makes the exact count.
    if len(WORD.findall(text)) > 4 * MAX_LEAVES:
        raise ValueError(TOO_MANY_LEAVES)
    waiting: Item | None = None  # its labels are read, but not yet what they label
    for token in TOKEN.finditer(text):
        row, gap = rows[-1], text[position : token.start()]
        _check_no_hole(token, position, after_child=bool(row.items) and not waiting)
        position = token.end()
        if token[0] in CLOSER.values():
            _check_complete(waiting)
            _check_closes(row, token)
            _check_separators(rows.pop())
            rows[-1].items[-1].children = row.items
            continue
        starts_line = not row.opener and (not row.items or bool(re.search("[\r\n;]", gap)))
        if waiting and starts_line and token[0] not in CLOSER:
            waiting.word, waiting.labels = waiting.labels[-1], waiting.labels[:-1]
            waiting = None  # a heading such as "B:"
        item = waiting or _name_before(token, gap, row) or _new_item(token, gap, row, starts_line)
        waiting = None
        if token[0] in CLOSER:
            if len(rows) > MAX_LEVELS:
                raise ValueError(TOO_MANY_LEVELS)
            item.bracket, item.token = token[0], None
            rows.append(_Row(token, takes_names=bool(item.word)))
            continue
        if not token["word"]:
            raise ValueError(f"The '{token[0]}'{Where(token)} needs a name before it.")
        # A name keeps its own signs, such as the prime of B'.
        is_label = token["sign"] or is_name(token["word"].strip('" '))
        word = (typed if is_label else text)[slice(*token.span("word"))]
        item.quoted = bool(re.fullmatch('".*"', token["word"], re.DOTALL))
        word = word[1:-1].strip() if item.quoted else word
        if token["sign"]:
            item.labels, item.sign, waiting = (*item.labels, word), token["sign"], item
            continue
        item.word, item.place = word, Where(token)
        item.token = None if item.labels or is_name(word) else token
    if unclosed := rows[-1].opener:
        raise ValueError(
            f"The '{unclosed[0]}'{Where(unclosed)} is never closed. Add a '{CLOSER[unclosed[0]]}'."
        )
    _check_complete(waiting)
    if any(item.labels or is_name(item.word) for item in rows[0].items):
        return _outline(rows[0].items)
    if not any(item.children for item in rows[0].items):
        _check_separators(rows[0])
    return rows[0].items


def _plain(typed: str) -> str:
    """The text with its decoration blanked out, and every character still in its place."""
    text = FENCE_OR_COMMENT.sub(lambda found: " " * len(found[0]), typed.translate(PLAIN_SIGNS))
    quoted = re.fullmatch(r'\s*"([^"]*)"\s*', text)
    if quoted and not re.fullmatch(r"[+-]?\d+,\d+", quoted[1]):  # "3,5" may be one CSV cell.
        text = text.replace('"', " ")
    outline = BULLETS.sub(lambda found: re.sub(r"\S", " ", found[0]), text)
    first = TOKEN.search(outline)
    # Unless every line has a bullet, "- 3" may be a negative number.
    lines = [line for line in typed.strip().splitlines()[1:] if not line.rstrip().endswith(":")]
    has_bullets = all(BULLETS.match(line) for line in lines if line.strip(" \t|│`"))
    return outline if has_bullets and first and is_name(first["word"]) else text


def _name_before(token: re.Match[str], gap: str, row: _Row) -> Item | None:
    """The B of B(3 5). With a space between, it might instead head a list, as in (B (3 5) 2)."""
    if token[0] not in CLOSER or not row.items or not (last := row.items[-1]).is_bare_name:
        return None
    spaced = not gap.strip(" \t") and row.takes_names and not UNKNOWN.fullmatch(last.word)
    return last if spaced or not gap else None


def _new_item(token: re.Match[str], gap: str, row: _Row, starts_line: bool) -> Item:
    if row.items:
        row.gaps.add(gap)
    row.items.append(item := Item(Where(token)))
    if starts_line:
        item.indent = len(re.split("[\r\n]", gap)[-1].expandtabs(4)) * (";" not in gap[-2:])
    return item


def _outline(items: list[Item]) -> list[Item]:
    starts = [at for at, item in enumerate(items) if item.indent is not None]
    top = Item("")
    above = [(-1, top)]
    for start, end in pairwise([*starts, len(items)]):
        indent = items[start].indent or 0
        while len(above) > 1 and indent <= above[-1][0]:
            above.pop()
        parent = above[-1][1]
        if parent.sign in ARROWS:  # its line lists its children, so an indent adds none
            parent = top
        elif parent is not top and parent.bracket != "indent":
            _make_heading(parent, items[start])
        line = _line(items[start:end], is_alone=len(starts) == 1)
        if parent.children and len(line) > 1 and not any(it.labels or it.children for it in line):
            raise ValueError(
                f"A new row starts{line[0].place}, so the shape is unclear. "
                "Start each row with the name of its node, as in B: 3, 5."
            )
        parent.children += line
        above.append((indent, parent.children[-1]))
    return top.children


def _line(items: list[Item], is_alone: bool) -> list[Item]:
    """`B: 3 5`, `B -> 3 5` and `B 3 5` are one node. `H: 3, I: 5` is two."""
    first, *rest = items
    names_the_rest = len(first.labels) > 1 or not all(item.labels for item in rest)
    if first.labels and ((rest and names_the_rest) or (first.is_bare_name and first.sign != "=")):
        label, items = first.labels[0], [replace(first, labels=first.labels[1:]), *rest]
    elif rest and first.is_bare_name and not (is_alone or UNKNOWN.fullmatch(first.word)):
        label, items = first.word, rest
    else:
        label = ""
    # The end of the line is a second kind of separator, so "H: 3,5" may hold a decimal comma.
    for item in items:
        if isinstance(item.place, Where) and not item.children and not is_name(item.word):
            item.token = TOKEN.match(item.place.text, item.place.offset)
    _check_separators(_Row(None, items=items, gaps={"\n"}))
    if not label:
        return items
    if len(items) == 1 and not (items[0].children or items[0].labels or items[0].is_bare_name):
        return [replace(items[0], labels=(label,))]
    return [Item(first.place, children=items, labels=(label,), sign=first.sign)]


def _make_heading(line: Item, child: Item) -> None:
    """Turn `B` or `B (MIN)` into a group, for the lines indented under it."""
    words = [word for word in (line.word, *(it.word for it in line.children)) if word]
    if not words or not all(map(is_name, words)) or any(it.children for it in line.children):
        raise ValueError(
            f"The line{child.place} is indented under a line that already has a value or children. "
            "Indent it less, or leave only a name in that line."
        )
    line.labels, line.word, line.children, line.bracket = (*line.labels, *words), "", [], "indent"


def _check_complete(waiting: Item | None) -> None:
    if waiting:
        raise ValueError(f"A number is missing after {waiting.labels[-1]!r}{waiting.place}.")


def _check_no_hole(token: re.Match[str], gap_start: int, after_child: bool) -> None:
    marks = re.finditer("[,;]", token.string[gap_start : token.start()])
    if after_child:
        next(marks, None)
    if extra := next(marks, None):
        raise ValueError(
            f"A number is missing before the '{extra[0]}'"
            f"{Where(token, gap_start + extra.start())}. Add one, or remove the '{extra[0]}'."
        )


def _check_closes(group: _Row, closer: re.Match[str]) -> None:
    opener = group.opener
    if opener is None:
        raise ValueError(f"The '{closer[0]}'{Where(closer)} has no opening bracket.")
    if closer[0] != CLOSER[opener[0]]:
        raise ValueError(
            f"The '{opener[0]}'{Where(opener)} is closed by '{closer[0]}'{Where(closer)}. "
            f"It needs a '{CLOSER[opener[0]]}'."
        )
    if not group.items:
        raise ValueError(
            f"The brackets{Where(opener)} are empty. Every node needs at least one child."
        )


def _check_separators(group: _Row) -> None:
    neighbours = [
        (left, left.string[left.end() : right.start()], right)
        for left, right in pairwise(item.token for item in group.items)
        if left and right
    ]
    check_no_split_number(neighbours, group.gaps)
    _check_no_table(neighbours, group)


def _check_no_table(neighbours: Neighbours, group: _Row) -> None:
    """Refuse rows that may be meant to show a shape, and a spreadsheet's empty cell."""
    row_ends = [_ends_row(gap, group) for _, gap, _ in neighbours]
    two_by_two = group.opener is None and row_ends == [False, True, False]
    if any(row_ends) and not all(row_ends) and not two_by_two:
        _, _, row_start = neighbours[row_ends.index(True)]
        raise ValueError(
            f"A new row starts{Where(row_start)}, so the shape is unclear. Put the leaves in one "
            f"row or one column, or put brackets around each node, as in {EXAMPLE}."
        )
    for _, gap, right in neighbours:
        if gap.startswith("\t\t") and "\t" in group.gaps:
            raise ValueError(
                f"A cell is empty before the {right[0]}{Where(right)}. Fill it or remove it."
            )


def _ends_row(gap: str, group: _Row) -> bool:
    # Inside brackets, or after a comma, a new line only wraps a long row.
    new_line = "\n" in gap or "\r" in gap
    return ";" in gap or (new_line and group.opener is None and "," not in gap)
