"""What the board offers and says in the course of a game, and how it waits for the computer."""

import asyncio
import random
import re
import threading
from queue import Queue

import pytest

from minimax_edu import MAX, MIN, Backgammon, ConnectFour, Go
from minimax_edu.games.backgammon import Race
from minimax_edu.tracing import background
from minimax_edu.widgets import GameBoard, TicTacToeBoard
from widgets.at_the_board import cells_that_are, marks, move_names, play, send
from widgets.small_games import Heaps, Stones

ROWS_OF_STICKS = {
    "from the left": lambda size: ("|" * size).ljust(5, "."),
    "from the right": lambda size: ("|" * size).rjust(4, "."),
    "labelled": lambda size: "#" + ("|" * size).ljust(3, "."),
    "ragged": lambda size: "#" + "|" * size,
}


@pytest.mark.parametrize("row", ROWS_OF_STICKS)
@pytest.mark.parametrize("heaps", [(3, 3), (1, 2, 3), (2, 2)])
def test_heap_and_count_get_buttons_all_game(row, heaps):
    widget = GameBoard(Heaps(heaps, ROWS_OF_STICKS[row]), computer=None)
    assert move_names(widget)
    while names := move_names(widget):
        assert not any(move["clicks"] for move in widget.shown["moves"])
        play(widget, names[0])


def test_row_and_column_are_clicked_only_if_they_name_the_cell_that_changes():
    class ColumnFirst(Stones):
        def actions(self, state):
            return [move if move == "pass" else move[::-1] for move in super().actions(state)]

        def result(self, state, action):
            return super().result(state, action if action == "pass" else action[::-1])

    def clicks(game):
        return [move["clicks"] for move in GameBoard(game).shown["moves"]]

    assert clicks(Stones(2)) == [(0,), (1,), (2,), (3,), ()]
    assert clicks(ColumnFirst(2)) == [()] * 5


def test_go_ends_with_points_komi_margin_and_territory():
    widget = GameBoard(Go(4, komi=0.5), computer=None)
    play(widget, *[(row, column) for row in range(4) for column in (1, 2)], (0, 0), "pass")
    assert widget.shown["status"] == "Black to move. A second pass ends the game."
    assert "x" not in marks(widget)
    play(widget, "pass")
    assert marks(widget) == "XXOo" + "xXOo" * 3 and not cells_that_are("latest", widget)
    assert widget.shown["status"].splitlines() == [
        "Black: 5 stones + 3 territory = 8 points.",
        "White: 4 stones + 4 territory + 0.5 komi = 8.5 points.",
        "The margin is 0.5 points. White wins.",
    ]


@pytest.mark.parametrize("seed", range(12))
def test_the_points_on_show_add_up_to_gos_score(seed):
    game, dice = Go(3, komi=seed % 4 - 1), random.Random(seed)
    widget = GameBoard(game, computer=None)
    while names := move_names(widget):
        play(widget, dice.choice(names))
    said = re.findall(r"(\S+) points?\.", widget.shown["status"].replace("−", "-"))
    black, white, margin = map(float, said)
    assert black - white == game.score(widget.state) and margin == abs(black - white)


def test_go_says_what_was_captured_and_why_a_point_is_refused():
    widget = GameBoard(Go(4), computer=None)
    play(widget, (0, 1), (0, 2), (1, 0), (1, 3), (2, 1), (2, 2), (1, 2), (1, 1))
    assert widget.shown["events"] == "White played (1, 1) and captured 1 stone."
    refusals = widget.shown["refusals"]
    assert refusals[6].startswith("Ko") and "suicide" in refusals[3] and "taken" in refusals[1]


def test_backgammon_tells_of_a_hit_and_of_a_forced_pass():
    start = Race(x=(1, 1, 5, 7), o=(1, 1, 7, 9), to_move=MAX, roll=3)
    widget = GameBoard(Backgammon(), start, computer=None)
    play(widget, "1→4")
    assert "X played 1→4 and hit an O checker, which goes to the bar." in widget.shown["events"]

    blocked = Race(x=(0, 5, 5, 7), o=(1, 1, 9, 9), to_move=MAX, roll=2)
    widget = GameBoard(Backgammon(), blocked)
    assert widget.shown["status"].endswith("No checker can move, so press pass.")
    send(widget, "computer", choice=MAX)
    assert widget.shown["events"].startswith("The computer could not move, and passed.")


def test_a_change_of_players_lets_the_game_go_on():
    widget = TicTacToeBoard()
    play(widget, 0)
    send(widget, "computer", choice=None)
    assert marks(widget) == "X...O...."
    assert widget.shown["events"] == "The computer played 4."
    play(widget, 1)
    send(widget, "computer", choice=MAX)
    assert (marks(widget), widget.shown["status"]) == ("XX..O....", "Your move: you are O.")
    assert widget.shown["events"] == "The computer played 4. X played 1."
    send(widget, "computer", choice=MIN)
    assert marks(widget) == "XXO.O...."
    play(widget, 3)
    assert "you lose" in widget.shown["status"]
    send(widget, "computer", choice=None)
    assert marks(widget) == "." * 9


def think(widget):
    """Begin the computer's turn as the browser does. Returns what the browser is sent."""
    sent = Queue()
    widget.send = sent.put
    widget.on_think(widget.shown["turn"])
    return sent


@pytest.mark.parametrize(
    ("message", "stones"),
    [({"do": "undo"}, 0), ({"do": "restart"}, 0), ({"do": "computer", "choice": None}, 1)],
)
def test_the_controls_stop_the_computer_and_do_not_wait_for_it(message, stones):
    thinkers = Queue()

    def endless(game, state):
        thinkers.put(threading.current_thread())
        while True:
            pass

    widget = GameBoard(ConnectFour(), player=endless)
    widget.on_play(3, widget.shown["turn"])
    think(widget)
    thinker = thinkers.get(timeout=10)
    assert widget.shown["thinking"]
    send(widget, **message)
    thinker.join(10)
    assert not thinker.is_alive()
    assert (widget.state.played, widget.problem) == (stones, "")
    assert "cannot move" not in widget.shown["status"]


def test_the_computer_thinks_once_and_tells_the_browser_when_it_has_a_move():
    gate, asked = threading.Event(), []
    widget = GameBoard(ConnectFour(), player=lambda *_: (asked.append(1), gate.wait(), 2)[-1])
    widget.on_play(3, widget.shown["turn"])
    think(widget)
    sent = think(widget)  # from a second view
    gate.set()
    assert sent.get(timeout=10) == "thought"
    think(widget)
    assert (widget.shown["events"], asked) == ("You played 4. The computer played 2.", [1])


def test_without_threads_the_computer_thinks_after_the_message_is_handled(monkeypatch):
    async def play_and_wait():
        widget.on_play(3, widget.shown["turn"])
        sent = think(widget)
        assert sent.empty()
        await asyncio.sleep(0)
        assert sent.get_nowait() == "thought"
        think(widget)

    monkeypatch.setattr(background, "HAS_THREADS", False)
    widget = GameBoard(ConnectFour(), level=1)
    asyncio.run(play_and_wait())
    assert widget.state.played == 2
