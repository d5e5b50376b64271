"""A common crash gets a hint about its own cause."""

import pytest

from minimax_edu import alphabeta, check

NAMES = {"alphabeta": alphabeta}
CHILDREN = "[game.result(state, move) for move in game.actions(state)]"
LEAF = "if game.is_terminal(state): return game.utility(state)"
SLIPS = [
    ("play_out", "game, moves", ["return game.initial()"], "takes no brackets"),
    (
        "minimax_value",
        "game, state",
        [f"return max([f(game, s) for s in {CHILDREN}])"],
        "base case",
    ),
    ("minimax_value", "game, state", [LEAF, "return f(game, 0)"], "turns a move into a state"),
    ("minimax_value", "game, state", ["return game.utility(state)"], "search it"),
    ("minimax_value", "game, state", ["return utility(state)"], "through the game"),
    ("minimax_value", "game, state", ["return f(state)"], "every argument"),
    ("minimax_value", "game, state", ["return game.utility()"], "every argument"),
    ("minimax_value", "game, state", ["return state.is_terminal()"], "Ask the game"),
    ("minimax_value", "game, state", ["return [f(game, s) for s in state]"], "Ask the game"),
    ("minimax_value", "game, state", ["return len(state)"], "Ask the game"),
    ("minimax_value", "game, state", ["return game.state"], "a current state"),
    ("minimax_value", "game, state", [f"return max(0, *{CHILDREN})"], "a state as a number"),
    (
        "minimax_value",
        "game, state",
        [LEAF, "for move in game.actions(state): state = game.result(state, move)"],
        "a name of its own",
    ),
    ("alphabeta_value", "game, s, a, b", ["return alphabeta(game, s, a, b)"], "the package's"),
    ("limited_value", "game, state, d, e", ["return game.evaluate(state)"], "is an argument"),
    ("limited_value", "game, s, d, e", ["return f(game, s, d, e(s))"], "no brackets after it"),
    ("limited_value", "game, state, d, e", ["return f(game, state, d - 1)"], "every argument"),
    ("table_value", "game, s, d, e, table", ["return table[[s, d]]"], "round brackets"),
    ("expectiminimax_value", "game, state", [f"return {CHILDREN}"], "end with a return"),
    ("nim_moves", "heaps", ["return [].append(0, 1)"], "brackets of its own"),
    ("minimax_value", "game, state", ["return list(game.actions)"], "but not called"),
    ("minimax_value", "game, state", ["return max(0, game.utility)"], "but not called"),
    ("place", "board, cell", ["return board.copy[cell]"], "but not called"),
    ("ucb", "total, visits, parent", ["return ln(parent)"], "`log`"),
    ("pure_values", "matrix", ["return two_level_search(matrix)"], "another lesson"),
    ("own_player", "game, state", ["return alphabeta(game, state, depth=1).move"], "gives 0"),
]


@pytest.mark.parametrize(("exercise", "arguments", "lines", "words"), SLIPS)
def test_the_hint_names_the_cause(exercise, arguments, lines, words, verdict_only, tmp_path):
    path, names = tmp_path / "cell.py", dict(NAMES)
    path.write_text("\n    ".join([f"def f({arguments}):", *lines]))
    exec(compile(path.read_text(), str(path), "exec"), names)
    report = check(exercise, names["f"])
    assert report.mistake == "crashed" and words in report.paragraphs[-1], report


def test_a_changed_argument_is_shown_before_and_after():
    def sorts_in_place(bags):
        bags.sort(key=min, reverse=True)
        return min(bags[0])

    text = str(check("two_level_search", sorts_in_place))
    assert "[[1, 4], [7, 6]] has become [[7, 6], [1, 4]]" in text
