"""The tree as a whole: where its root is, and what shape a flat run of leaves has."""

import warnings
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from itertools import islice
from math import isqrt
from numbers import Number
from typing import Any

from minimax_edu.game import MAX, MIN, Side
from minimax_edu.games.chance_tree import ChanceTree
from minimax_edu.games.tree import (
    MAX_LEAVES,
    MAX_LEVELS,
    TOO_MANY_LEAVES,
    TOO_MANY_LEVELS,
    TreeGame,
)
from minimax_edu.games.tree_text.nodes import NOT_CHANCE, NodeReader, is_keyword, read_leaf
from minimax_edu.games.tree_text.syntax import ARROWS, EXAMPLE, Item, read_items, walk
from minimax_edu.values import brief, is_whole


def parse_tree(tree: Any, root: Side = MAX, branching: int | None = None) -> TreeGame:
    """Make a game from text, lists or dicts, keeping the names of its nodes and moves.

    A flat run of leaves fills a tree with `branching` children at each node: 2 unless given.
    In a formula, the words max and min say who starts.
    """
    game, notes = read_tree(tree, root, branching)
    if root == MIN and game.root == MAX:
        raise ValueError("The formula says that MAX starts, but root=MIN. Change one of them.")
    if NOT_CHANCE in notes:
        warnings.warn(NOT_CHANCE, stacklevel=2)
    return game


def read_tree(tree: Any, root: Side, branching: int | None = None) -> tuple[TreeGame, list[str]]:
    """The game, and a sentence for each thing that could have been read another way."""
    if branching is not None and not is_whole(branching, 2):
        raise ValueError(f"branching must be a whole number from 2 up, not {branching!r}.")
    items = read_items(tree) if isinstance(tree, str) else [_as_item(tree)]
    notes: list[str] = []
    definitions = _definitions(items)
    top = _root_of(definitions) if definitions else _under_one_root(items, notes)
    reader = NodeReader(top, definitions)
    shape = reader.node(_stacked(top, branching, notes), (), 0)
    kind = ChanceTree if reader.has_chance else TreeGame
    game = kind(shape, root)
    if reader.starter and reader.starter != root:
        game.root = reader.starter
        notes.append(f"The formula says that {game.root} starts.")
    game.node_names, game.move_names = reader.node_names, reader.move_names
    return game, list(dict.fromkeys(notes + reader.notes))


def _as_item(tree: Any) -> Item:
    """Python's lists, tuples and dicts, as the items that their text would give."""
    leaves = 0

    def convert(node: Any, place: str, depth: int, labels: tuple[str, ...]) -> Item:
        nonlocal leaves
        node = node.tolist() if hasattr(node, "tolist") else node  # numpy's arrays and numbers
        if not isinstance(node, list | tuple | range | dict) or not node:
            if (leaves := leaves + 1) > 3 * MAX_LEAVES:  # a name and a probability count too
                raise ValueError(TOO_MANY_LEAVES)
            if not isinstance(node, str | Number | list | tuple | range | dict | None):
                where = place.removeprefix(" at ")
                raise ValueError(f"{where} is {brief(node)}, which is not a number or a list.")
            return Item(place, node, labels=labels, quoted=True)
        if depth >= MAX_LEVELS:
            raise ValueError(TOO_MANY_LEVELS)
        if list(islice(node, MAX_LEAVES + 1, MAX_LEAVES + 2)):  # a range can be too long for len
            raise ValueError(TOO_MANY_LEAVES)
        keyed = isinstance(node, dict)
        children = [
            convert(child, f"{place}[{key!r}]", depth + 1, (str(key),) * keyed)
            for key, child in (node.items() if isinstance(node, dict) else enumerate(node))
        ]
        bracket = "{" if keyed else "(" if isinstance(node, tuple) else "["
        return Item(place, "", children, bracket, labels)

    return convert(tree, " at tree", 0, ())


def _definitions(items: list[Item]) -> dict[str, Item]:
    """Each node by its name, if nodes mention each other as in `A -> B C` or {"A": ["B", "C"]}."""
    in_dicts = [entry for item in items for entry in (item.children if item.is_dict else [item])]
    for entries in items, in_dicts:
        mentioned = {item.word for item in walk(entries) if item.is_bare_name}
        if not any(entry.labels and entry.labels[0] in mentioned for entry in entries):
            continue
        found: dict[str, Item] = {}
        for entry in entries:
            if not entry.labels:
                raise ValueError(f"The part{entry.place} needs a name, as in B -> 3 5.")
            first = found.setdefault(entry.labels[0], entry)
            if first is entry:
                continue
            if not (first.sign in ARROWS and entry.sign in ARROWS):
                raise ValueError(f"{entry.labels[0]} is given again{entry.place}. Give it once.")
            branches = [it.children or [replace(it, labels=())] for it in (first, entry)]
            found[entry.labels[0]] = replace(first, word="", children=branches[0] + branches[1])
        return found
    return {}


def _root_of(definitions: dict[str, Item]) -> Item:
    below = {
        name: [it.word for it in walk([item]) if it.is_bare_name]
        for name, item in definitions.items()
    }
    try:
        bottom_up = list(TopologicalSorter(below).static_order())
    except CycleError as cycle:
        raise ValueError(f"{cycle.args[1][0]} lies below itself, so the tree never ends.") from None
    # A node may be named in many places, so a few lines can describe a huge tree.
    leaves: dict[str, int] = {}
    for name in bottom_up:
        parts = walk([definitions[name]]) if name in definitions else ()
        leaves[name] = sum(leaves[it.word] if it.is_bare_name else not it.children for it in parts)
        if leaves[name] > MAX_LEAVES:
            raise ValueError(TOO_MANY_LEAVES)
    children = {name for names in below.values() for name in names}
    root, *others = (name for name in definitions if name not in children)
    if others:
        raise ValueError(f"Neither {root} nor {others[0]} has a parent, but a tree has one root.")
    return definitions[root]


def _under_one_root(items: list[Item], notes: list[str]) -> Item:
    if not items:
        raise ValueError(f"There is no tree here. Type leaves, such as 3, 5, 2, 9, or {EXAMPLE}.")
    if len(items) == 1:
        top = items[0]
        is_variable = top.sign == "=" and top.children and not is_keyword(top.labels[0])
        return replace(top, labels=top.labels[1:]) if is_variable else top  # tree = [3, 5]
    loose = [item for item in items if not item.children and not item.labels]
    for item in loose:
        read_leaf(item)
    if 0 < len(loose) < len(items):
        raise ValueError(
            f"The {loose[0].word}{loose[0].place} is outside the brackets. "
            "Remove it, or put one pair of brackets around the whole tree."
        )
    if any(item.children and (item.labels or item.word) for item in items):
        notes.append("Several nodes have no parent, so a root was put above them.")
    return Item("", children=items)


def _stacked(top: Item, branching: int | None, notes: list[str]) -> Item:
    """If the tree is a flat run of leaves, stack nodes on top of them."""
    row, width = top.children, branching or 2
    is_flat = bool(row) and not any(item.children or item.is_bare_name for item in row)
    is_named = top.labels or top.word or (top.bracket and any(item.labels for item in row))
    if is_named or not is_flat:
        if branching:
            raise ValueError("branching= is only for a flat run of leaves. Leave it out here.")
        if is_flat and not top.bracket and len(row) > 2 and _fills(len(row), 2):
            notes.append("Read as one node. For a binary tree, leave out the name.")
        return top
    if not _fills(len(row), width) or (branching and len(row) == 1):
        if branching or not top.bracket:
            raise ValueError(_wrong_count(len(row), branching))
        return top
    if top.bracket and not branching and len(row) > 2:
        example = ", ".join(str(item.word) for item in row[:4]) + ", ..." * (len(row) > 4)
        notes.append(
            f"Read as a binary tree with {len(row)} leaves: each node has two moves. For one node "
            f"with {len(row)} children, put a name before the brackets: A[{example}]."
        )
    while len(row) > width:
        row = [Item("", children=row[at : at + width]) for at in range(0, len(row), width)]
    return Item("", children=row)


def _fills(leaves: int, branching: int) -> bool:
    while leaves % branching == 0:
        leaves //= branching
    return leaves == 1


def _wrong_count(leaves: int, branching: int | None) -> str:
    if branching:
        return (
            f"{leaves} leaves do not fill a tree with branching={branching}. "
            f"Give {branching**2} or {branching**3} leaves, or show the shape with brackets."
        )
    fitting = [b for b in range(3, isqrt(leaves) + 1) if _fills(leaves, b)][:1]
    hint = "".join(f" For {b} children a node, give parse_tree branching={b}." for b in fitting)
    return (
        f"{leaves} leaves do not fill a binary tree, which has two moves at each node. Give 4 or 8 "
        f"leaves (or 2, 16, 32...), or show the shape with brackets, as in [[3, 5], 2].{hint}"
    )
