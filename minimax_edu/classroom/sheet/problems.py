"""Each student's tree.

A key may be printed again years after its sheet, so a seed must always give the same tree. So
this file has its own random numbers and its own search, and imports nothing from the package.
"""

import json
import unicodedata
from dataclasses import dataclass
from hashlib import sha256
from itertools import count
from math import inf
from typing import Any, TypeAlias

Tree: TypeAlias = "int | list[Tree]"
MOST_LEAVES = 32
LEAF_VALUES = range(1, 100)
SHAPES = [(b, d) for b in range(2, 6) for d in range(2, 6) if b**d <= MOST_LEAVES]
SHALLOWEST_DEEP_CUT = 4


@dataclass(frozen=True)
class ExamProblem:
    tree: list[Any]
    value: int
    leaves_examined: int


@dataclass(frozen=True)
class Exam:
    seed: str
    search: str = "alphabeta"
    branching: int = 2
    depth: int = 4

    def __post_init__(self) -> None:
        if not self.seed.strip():
            raise ValueError("The seed is empty. Give any text that students cannot guess.")
        if (self.branching, self.depth) not in SHAPES:
            raise ValueError(
                f"Branching {self.branching} and depth {self.depth} will not do: each must be 2 "
                f"or more, and a page holds at most {MOST_LEAVES} leaves. Branching 2 goes to "
                "depth 5, branching 3 to depth 3, and branching 4 or 5 to depth 2."
            )

    def problem(self, student_key: str) -> ExamProblem:
        """Draw random trees until one fits. For every shape, more than 1 in 200 do."""
        seed = unicodedata.normalize("NFC", self.seed)
        settings = [seed, self.search, self.branching, self.depth, student_key]
        trees = (self._tree(json.dumps([*settings, attempt])) for attempt in count())
        if self.search == "minimax":
            tree = next(trees)
            return ExamProblem(tree, _search(tree)[0], self.branching**self.depth)
        # Choose the best move first, or five students in six would have the same one.
        # In a tree of four leaves with a cut, only the first move can be best.
        choices = 1 if self.branching**self.depth == 4 else self.branching
        move = _hashed(json.dumps(settings)) % choices
        tree = next(t for t in trees if self._has_set_difficulty(t) and _best_move(t) == move)
        return ExamProblem(tree, *_search(tree))

    def versions(self, number: int) -> list[ExamProblem]:
        """All different. Asking for more changes none of the earlier ones."""
        found: dict[str, ExamProblem] = {}
        drawn = (self.problem(f"version {draw}") for draw in count(1))
        while len(found) < number:
            problem = next(drawn)
            found.setdefault(str(problem.tree), problem)
        return list(found.values())

    def _tree(self, source: str) -> list[Any]:
        # 256 bits are enough to draw 32 of 99 values, which takes 204.
        entropy = _hashed(source)
        unused, level = list(LEAF_VALUES), list[Any]()
        for _ in range(self.branching**self.depth):
            entropy, index = divmod(entropy, len(unused))
            level.append(unused.pop(index))
        while len(level) > self.branching:
            level = [level[at : at + self.branching] for at in range(0, len(level), self.branching)]
        return level

    def _has_set_difficulty(self, tree: Tree) -> bool:
        """Just over two thirds of the leaves are read, and a deep tree has a deep cut-off."""
        read = _search(tree)[1]
        if read != 2 * self.branching**self.depth // 3 + 1:
            return False
        return self.depth < SHALLOWEST_DEEP_CUT or _search(tree, deep=False)[1] > read


def _hashed(text: str) -> int:
    return int.from_bytes(sha256(text.encode()).digest(), "big")


def _best_move(tree: list[Tree]) -> int:
    return min(range(len(tree)), key=lambda move: _search(tree[move], sign=-1)[0])


def _search(
    tree: Tree, sign: int = 1, alpha: float = -inf, beta: float = inf, deep: bool = True
) -> tuple[int, int]:
    """Alpha-beta as negamax: the value for the player to move, and how many leaves were read."""
    if isinstance(tree, int):
        return sign * tree, 1
    best, leaves = -LEAF_VALUES.stop, 0
    for child in tree:
        value, read = _search(child, -sign, -beta if deep else -inf, -max(alpha, best), deep)
        best, leaves = max(best, -value), leaves + read
        if best >= beta:
            break
    return best, leaves
