"""`audit`, on bots of the kinds that tutorials teach."""

import re
from functools import cache
from random import Random

import numpy as np
import pytest

from exercises import oracle
from exercises.learners.runaways import ENDLESS
from minimax_edu import alphabeta, audit
from minimax_edu.exercises import audit as bot_audit

SEATS = [(plays, first) for plays in "XO" for first in "XO"]


def empty(board):
    return [cell for cell in range(9) if board[cell] == " "]


def tutorial_minimax(me, depth_penalty):
    """It tries a move on the board and takes it back. The table only makes the test quick."""
    known = {}

    def score(board, mover, depth):
        if winner := oracle.winner(board):
            return (10 - depth_penalty * depth) * (1 if winner == me else -1)
        if (key := ("".join(board), mover)) not in known:
            scores = [after(board, cell, mover) for cell in empty(board)]
            known[key] = (max if mover == me else min)(scores, default=0)
        return known[key]

    def after(board, cell, mover):
        board[cell] = mover
        result = score(board, oracle.other(mover), 9 - len(empty(board)))
        board[cell] = " "
        return result

    return lambda board: max(empty(board), key=lambda cell: after(board, cell, me))


def win_block_centre(me):
    def bot(board):
        for mark in (me, oracle.other(me)):
            for cell in empty(board):
                if oracle.winner([*board[:cell], mark, *board[cell + 1 :]]):
                    return cell
        return next(cell for cell in (4, 0, 2, 6, 8, 1, 3, 5, 7) if board[cell] == " ")

    return bot


def first_empty(me):
    return lambda board: board.index(" ")


def at_random(me):
    random = Random(1)
    return lambda board: random.choice(empty(board))


def tally(bot, plays, board, mover):
    """The result of every game against a bot that never varies."""
    if oracle.winner(board) or "." not in board:
        return [oracle.result_for(plays, board, mover)]
    given = list(board.replace(".", " "))
    boards = [
        oracle.put(board, c, mover) for c in ([bot(given)] if mover == plays else empty(given))
    ]
    return [result for b in boards for result in tally(bot, plays, b, oracle.other(mover))]


def assert_the_loss_is_as_told(report, plays, first):
    assert report.mistake == "beatable"
    boards, movers = ["." * 9], [first, oracle.other(first)] * 5
    for cell, mover in zip(report.counterexample, movers, strict=False):
        boards.append(oracle.put(boards[-1], cell, mover))
    assert oracle.winner(boards[-1]) == oracle.other(plays)
    assert [board for board, _ in report.boards] == boards[1:]
    at = int(re.search(r"losing move is at turn (\d)", str(report))[1]) - 1
    better, claim = re.search(r"Cell (\d) (wins|gets at least a draw)", str(report)).groups()
    assert movers[at] == plays and oracle.result_for(plays, boards[at + 1], movers[at + 1]) == -1
    instead = oracle.put(boards[at], int(better), plays)
    assert oracle.result_for(plays, instead, movers[at + 1]) == (claim == "wins")


@pytest.mark.parametrize(("plays", "first"), SEATS)
@pytest.mark.parametrize(
    "make", [first_empty, win_block_centre, lambda me: tutorial_minimax(me, depth_penalty=1)]
)
def test_the_verdict_and_the_tally_agree_with_playing_every_game(make, plays, first):
    bot = make(plays)
    report, results = audit(bot, plays, first), tally(bot, plays, "." * 9, first)
    won, drawn, lost = map(results.count, (1, 0, -1))
    assert f"{won} won, {drawn} drawn and {lost} lost" in str(report)
    assert report.passed == (lost == 0)
    assert report.headline.startswith(f"audit as {plays}, with {first} first: ")
    assert ("cannot be beaten" in str(report)) == (lost == 0)
    if lost:
        assert_the_loss_is_as_told(report, plays, first)


@pytest.mark.parametrize(("plays", "first"), [("X", "X"), ("X", "O")])
def test_a_random_bot_is_beaten(plays, first):
    report = audit(at_random(plays), plays, first)
    assert_the_loss_is_as_told(report, plays, first)
    assert "moves vary" in str(report)


@pytest.mark.parametrize(("plays", "first"), SEATS)
@pytest.mark.parametrize("make", [first_empty, lambda me: tutorial_minimax(me, depth_penalty=1)])
def test_a_bot_for_the_other_side_is_said_to_be_unbeatable_there_only_if_it_is(make, plays, first):
    other = oracle.other(plays)
    bot = make(other)
    report, is_safe = audit(bot, plays, first), -1 not in tally(bot, other, "." * 9, first)
    assert report.passed == (-1 not in tally(bot, plays, "." * 9, first))
    said = f'With plays="{other}" your bot is unbeatable' in str(report)
    assert said == (is_safe and not report.passed)


def test_a_bot_that_cannot_open_is_pointed_to_its_own_side():
    as_o = tutorial_minimax("O", 1)
    report = audit(lambda board: as_o(board) if board.index("X") >= 0 else None)
    assert report.mistake == "crashed" and 'With plays="O"' in str(report)


def searching_player(game, state):
    return alphabeta(game, state).move


@pytest.mark.parametrize(("plays", "first"), SEATS)
@pytest.mark.parametrize("player", [cache(searching_player), alphabeta])
def test_a_player_or_a_search_is_a_bot(player, plays, first):
    assert audit(player, plays, first).passed


@pytest.mark.parametrize(("plays", "first"), SEATS)
def test_a_player_loses_the_game_that_the_same_bot_loses(plays, first):
    report = audit(lambda rules, position: position.index("."), plays, first)
    assert report.counterexample == audit(first_empty(plays), plays, first).counterexample
    assert_the_loss_is_as_told(report, plays, first)


def test_an_optional_second_parameter_does_not_make_a_player():
    assert audit(lambda board, sign=" ": board.index(sign)).mistake == "beatable"


def test_a_player_is_told_of_dots_and_not_of_spaces():
    text = str(audit(lambda game, state: None))
    assert "a dot" in text and ". . ." in text and "space" not in text


@pytest.mark.parametrize(
    "bot", [lambda: 4, lambda board, mark: board.index(" "), lambda board, depth, maximizing: 4]
)
def test_other_parameters_are_told_what_a_bot_takes(bot):
    report = audit(bot)
    assert report.mistake == "crashed" and "either (board) or (game, state)" in str(report)
    assert not re.search("recursi|BoardBot|PlayerBot|Recorder", str(report))


def test_slow_wins_are_only_a_note():
    slow, quick = (audit(tutorial_minimax("O", penalty), "O") for penalty in (0, 1))
    assert slow.passed and "a slow win" in str(slow) and "missed" not in str(slow)
    assert quick.passed and "Note" not in str(quick)


def test_missed_wins_are_only_a_note():
    def content_with_a_draw(board):
        text = "".join(board).replace(" ", ".")
        results = {c: oracle.result_for("X", oracle.put(text, c, "X"), "O") for c in empty(board)}
        return min((cell for cell in results if results[cell] >= 0), key=results.get)

    report = audit(content_with_a_draw)
    assert report.passed and "a missed win" in str(report)


def test_a_numpy_integer_is_a_move():
    bot = tutorial_minimax("X", 1)
    assert audit(lambda board: np.int64(bot(board))).passed


def scribbles_on_the_board(board):
    for cell in empty(board):
        board[cell] = "X"


@pytest.mark.parametrize(
    ("bot", "mistake", "words"),
    [
        (lambda board: {"position": 4, "score": 0}, "illegal-move", "answers {'position': 4"),
        (lambda board: 4, "illegal-move", "Hint: Return an empty cell"),
        (lambda board: -1, "illegal-move", "Hint: Return an empty cell"),
        (lambda board: True, "illegal-move", "answers True"),
        (lambda board: 10**5000, "illegal-move", "a huge number"),
        (lambda board: np.arange(9), "illegal-move", "array"),
        (scribbles_on_the_board, "returns-none", "answers None"),
        (lambda board: board.first_gap(), "crashed", "board.first_gap()"),
        (lambda board: int(input()), "crashed", "input()"),
        (lambda board: __import__("sys").exit(), "crashed", "SystemExit"),
    ],
)
def test_a_bot_that_cannot_move_is_told_why(bot, mistake, words):
    # Trying every form takes seconds, and test_debugging_notebook.py covers that for such bots.
    report = audit(bot, "O", example=list("XO" + " " * 7) if mistake == "illegal-move" else None)
    assert not report.passed and report.mistake == mistake and words in str(report)
    assert report.boards


@pytest.mark.parametrize("bot", ENDLESS)
def test_an_endless_bot_is_stopped_without_the_wait_that_an_opening_is_allowed(bot, monkeypatch):
    monkeypatch.setattr(bot_audit, "SECONDS_A_MOVE", 0.1)
    report = audit(bot)
    ((board, _),) = report.boards
    assert report.mistake == "endless" and board.count(".") <= 4


def test_a_stub_is_not_attempted():
    def bot(board):
        raise NotImplementedError

    assert audit(bot).mistake == "not-attempted"


@pytest.mark.parametrize("arguments", [(4,), (len, "0"), (len, "X", "Y")])
def test_bad_arguments_are_errors(arguments):
    with pytest.raises(ValueError, match="brackets|letter"):
        audit(*arguments)


@pytest.mark.parametrize(("plays", "first"), ["OX", "XO"])
def test_a_bot_that_only_loses_when_second_is_not_told_to_change_its_mark(plays, first):
    def wins_or_blocks(game, state):
        own = "X" if game.to_move(state) == "MAX" else "O"
        for mark in (own, "XO".replace(own, "")):
            for line in ([*map(int, cells)] for cells in oracle.LINES):
                if sorted(state[cell] for cell in line) == [".", mark, mark]:
                    return next(cell for cell in line if state[cell] == ".")
        return next(cell for cell in [4, 0, 2, 6, 8, 1, 3, 5, 7] if state[cell] == ".")

    report = audit(wins_or_blocks, plays=plays, first=first)
    assert report.paragraphs[0].startswith("Your bot can be beaten")
    assert "and go second" in report.paragraphs[-1]
    assert "going first is easier" in report.paragraphs[-1]
