"""Lesson 01."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from minimax_edu.exercises.judges.attempts import Case, Mistake
from minimax_edu.exercises.judges.functions import FunctionExercise
from minimax_edu.exercises.judges.questions import Question, Wrong
from minimax_edu.exercises.judges.sameness import same_items
from minimax_edu.exercises.registry import Exercise
from minimax_edu.game import Game
from minimax_edu.games.nim import Nim
from minimax_edu.games.tictactoe import TicTacToe
from minimax_edu.games.tree import TreeGame
from minimax_edu.players import play_game, random_player


def nim_moves(heaps: Sequence[int]) -> list[tuple[int, int]]:
    return [(heap, take) for heap, size in enumerate(heaps) for take in range(1, size + 1)]


def _heaps(random: Random) -> Iterator[Case]:
    yield from (([2],), ([1, 2],), ([2, 2],), ([0, 1],), ([0, 0],))
    for _ in range(25):
        yield ([random.randint(0, 5) for _ in range(random.randint(1, 4))],)
    yield ([12, 0, 3, 3, 1, 0, 7, 2, 1, 2, 5],)


def play_out(game: Game[Any, Any], moves: Sequence[Any]) -> float:
    state = game.initial
    for move in moves:
        state = game.result(state, move)
    return game.utility(state)


def _finished_games(random: Random) -> Iterator[Case]:
    yield from ((Nim([2]), [(0, 1), (0, 1)]), (Nim([2]), [(0, 2)]))
    player = random_player(random.getrandbits(32))
    games: list[Game[Any, Any]] = [Nim([1, 2]), Nim([2, 3]), TicTacToe(), TicTacToe("O")]
    yield from ((game, play_game(game, player, player).moves) for game in games for _ in range(8))
    yield TicTacToe(), [4, 0, 8, 2, 1, 7, 6, 3, 5]
    yield from ((TreeGame([[3, -2.625], 40.125]), moves) for moves in ([0, 1], [1]))


EXERCISES: list[Exercise] = [
    Question(
        "board_utility",
        -1,
        wrong={
            1: Wrong(
                "O has won, and that is good for O. But a utility says how good the result is "
                "for MAX, and MAX is X.",
                "winners-side",
            ),
            0: Wrong("0 means a draw. Look at each column.", "missing-line"),
        },
        hint="A utility here is +1, 0 or −1. Who has three in a row, and is that MAX or MIN?",
        because="MIN has won, which is the worst result for MAX.",
    ),
    FunctionExercise(
        "nim_moves",
        nim_moves,
        _heaps,
        same=same_items,
        mistakes=[
            Mistake(
                "takes-nothing",
                "Your list has a move that takes 0 matches.",
                [
                    lambda heaps: [(h, n) for h, size in enumerate(heaps) for n in range(size + 1)],
                    lambda heaps: [(h, n - 1) for h, n in nim_moves(heaps)],
                ],
                hint="what is the smallest number of matches that a player may take?",
            ),
            Mistake(
                "misses-last",
                "You never take a whole heap.",
                lambda heaps: [(h, n) for h, n in nim_moves(heaps) if n < heaps[h]],
                hint="`range(1, 3)` gives 1 and 2, but not 3.",
            ),
            Mistake(
                "returns-in-loop",
                "Your function stops early.",
                [
                    lambda heaps: nim_moves(heaps[:1]),
                    lambda heaps: nim_moves(heaps)[:1] or None,
                    lambda heaps: next(iter(nim_moves(heaps)), None),
                ],
                hint="put the return after both loops.",
            ),
            Mistake(
                "loses-the-total",
                "Your list keeps only the last heap's moves.",
                lambda heaps: [(h, n) for h, n in nim_moves(heaps) if h == len(heaps) - 1],
                hint="make the empty list once, before both loops.",
            ),
            Mistake(
                "first-match",
                "Two heaps of the same size get the same position.",
                lambda heaps: [(heaps.index(heaps[h]), n) for h, n in nim_moves(heaps)],
                hint="`index` finds only the first equal item. Loop over the positions instead.",
            ),
            Mistake(
                "size-for-index",
                "A move starts with the heap's position in the list. Yours has the heap's size.",
                lambda heaps: [(heaps[h], n) for h, n in nim_moves(heaps)],
                hint="`for heap in range(len(heaps))` gives the positions.",
            ),
        ],
        hint="A move is a pair: the heap's position in the list, then how many matches to take.",
    ),
    Question(
        "winning_move",
        (1, 1),
        wrong={
            (0, 1): Wrong("That leaves [0, 2], and MIN takes both matches.", "hopes-for-a-slip"),
            (1, 2): Wrong("That leaves [1, 0], and MIN takes the last match.", "ignores-reply"),
            (2, 1): Wrong("There is no heap 2: the heaps are numbered 0 and 1.", "off-by-one"),
        },
        hint="A move is two numbers: (heap, how many). Give a legal move after which every leaf "
        "below is a win for MAX.",
        because="It leaves [1, 1]. Whichever match MIN takes, MAX takes the last.",
    ),
    FunctionExercise(
        "play_out",
        play_out,
        _finished_games,
        mistakes=[
            Mistake(
                "winners-side",
                "You give the score from the winner's side.",
                [
                    lambda game, moves: abs(play_out(game, moves)),
                    lambda game, moves: int(play_out(game, moves) != 0),
                ],
                hint="the game's utility is already from MAX's side. Do not change it.",
            ),
            Mistake(
                "returns-state",
                "You return a state.",
                recognise=lambda attempts: all(
                    type(each.outcome.value) is type(each.case[0].initial) for each in attempts
                ),
                hint="ask the game what the last state is worth.",
            ),
        ],
        hint="`game.result` returns a new state. Do you keep it, and start the next move from it? "
        "Ask for the utility only after the loop.",
        because="It uses only the six parts of a game, so it works for both games.",
    ),
    Question(
        "which_games",
        {"chess", "connect four", "go"},
        wrong={
            "poker": Wrong("In poker the cards are hidden and shuffled.", "hidden-moves"),
            "connect 4": Wrong('Write "connect 4" as it is in the list: "connect four".'),
            "backgammon": Wrong("Backgammon hides nothing, but it has dice.", "overlooks-chance"),
            "rock paper scissors": Wrong(
                "In rock paper scissors you choose without seeing the other's move.", "hidden-moves"
            ),
            "battleships": Wrong(
                "In battleships you cannot see the other player's ships.", "hidden-moves"
            ),
        },
        hint="Test each game in the list against the four conditions. Spell each name as given, "
        "in its own quotes.",
        because="Size is not a condition. Go meets all four, although its tree is far too big.",
    ),
]
