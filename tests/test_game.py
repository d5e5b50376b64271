"""Whatever takes a game says what is wrong when it is given something else."""

import pytest

from minimax_edu import (
    MAX,
    Checkers,
    Chess,
    Engine,
    TicTacToe,
    alphabeta,
    count,
    expectiminimax,
    mcts,
    minimax,
    solve,
    trace,
)
from minimax_edu.players import play_game, random_player
from minimax_edu.tournament import tournament
from minimax_edu.viz import draw_tree, game_tree
from minimax_edu.widgets import GameBoard

ANYONE = random_player()
TAKES_A_GAME = [
    *(minimax, alphabeta, expectiminimax, mcts, solve, Engine, draw_tree, game_tree, GameBoard),
    lambda game: count(minimax, game),
    lambda game: trace(minimax, game),
    lambda game: play_game(game, ANYONE, ANYONE),
    lambda game: tournament(game, {"one": ANYONE, "other": ANYONE}),
]


@pytest.mark.parametrize("use", TAKES_A_GAME)
def test_a_class_or_a_bare_tree_is_refused_with_the_remedy(use):
    for maker in (TicTacToe, Checkers, Chess):
        with pytest.raises(ValueError, match=rf"brackets after its name: {maker.__name__}\(\)"):
            use(maker)
    for tree in ([[3, 5], [2, 9]], "3 5 2 9"):
        with pytest.raises(ValueError, match="use parse_tree"):
            use(tree)


def test_a_class_of_static_methods_is_a_game():
    class PickANumber:
        initial = 0
        to_move = staticmethod(lambda state: MAX)
        actions = staticmethod(lambda state: [1, 2])
        result = staticmethod(lambda state, action: action)
        is_terminal = staticmethod(lambda state: state > 0)
        utility = staticmethod(lambda state: state)

    assert minimax(PickANumber) == (2, 2)
