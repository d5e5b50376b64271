"""Players for any game."""

from exercises.learners.small_functions import register
from minimax_edu import MAX, Engine, alphabeta, solve


def gain(game, state, side):
    if not game.is_terminal(state):
        return 0
    return game.utility(state) if side == MAX else -game.utility(state)


def two_plies(game, state):
    side = game.to_move(state)

    def worst(move):
        after = game.result(state, move)
        if game.is_terminal(after):
            return gain(game, after, side)
        return min(gain(game, game.result(after, reply), side) for reply in game.actions(after))

    return max(reversed(game.actions(state)), key=worst)


def one_ply(game, state):
    side = game.to_move(state)
    return max(game.actions(state), key=lambda move: gain(game, game.result(state, move), side))


def only_avoids_losing(game, state):
    unfinished = [m for m in game.actions(state) if not game.is_terminal(game.result(state, m))]
    return (unfinished or game.actions(state))[0]


register(
    "own_player",
    works=[
        two_plies,
        lambda game, state: solve(game, state).move,
        lambda game, state: Engine(game).search(state, depth=4).move,
    ],
    ignores_state=[lambda game, state: Engine(game).search(depth=2).move],
    illegal_move=[lambda game, state: alphabeta(game, state)],
    misses_a_win=[only_avoids_losing],
    allows_a_loss=[one_ply],
)
