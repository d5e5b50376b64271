# %% [markdown]
# # 9. Chess
#
# The engine of lesson 8 has never heard of chess. Give it the rules and an evaluation, and it plays. Can you beat it on its lowest level? On its highest?
#
# In about 50 minutes you will write a chess evaluation, cure the engine of a blunder, and give it an opening book. You need lesson 8, and to know how the pieces move.
#
# The rules come from the python-chess library, the course's `[chess]` extra. If the next cell cannot find it, run `%pip install chess` in a cell of its own.

# %%
import random
from math import inf

from minimax_edu import MAX, MIN, Chess, Engine, TreeGame, check
from minimax_edu.viz import draw_boards
from minimax_edu.widgets import GameBoard

game = Chess()
GameBoard(game)

# %% [markdown]
# ## Reading a board
#
# White is MAX. `state.board` gives a python-chess board. Its `piece_map()` is a dictionary from each occupied square to its piece. A piece's `symbol()` is one of P, N, B, R, Q and K, where N is the knight: a capital for White, and lower case for Black.
#
# In chess notation, `e4` is a pawn's move to that square, `Nf3` is a knight's, and `x` marks a capture.


# %%
def after(moves):
    """The state after moves in chess notation, such as "e4 e5 Nf3"."""
    state = game.initial
    for move in moves.split():
        state = game.result(state, state.board.parse_san(move))
    return state


state = after("e4 d5 exd5")
print("".join(piece.symbol() for piece in state.board.piece_map().values()))
draw_boards([state], ["after e4 d5 exd5"])

# %% [markdown]
# ### Exercise 1: material
#
# What matters most is **material**: who has more pieces. Programs count in hundredths of a pawn; a mate is worth 100,000, so that no estimate outranks it. Return the worth of White's pieces minus the worth of Black's. Above, that is 100.
#
# <details><summary>Hint</summary>
#
# Loop with `for piece in state.board.piece_map().values():`. For a symbol `s`, `s.isupper()` says whether it is White's, and `WORTH[s.upper()]` is its worth.
#
# </details>

# %% nbgrader={"grade_id": "material", "solution": true}
WORTH = {"P": 100, "N": 300, "B": 300, "R": 500, "Q": 900, "K": 0}


def material(state):
    ### BEGIN SOLUTION
    total = 0
    for piece in state.board.piece_map().values():
        symbol = piece.symbol()
        total += WORTH[symbol.upper()] if symbol.isupper() else -WORTH[symbol.upper()]
    return total
    ### END SOLUTION


# %% nbgrader={"grade_id": "check_material", "grade": true, "points": 2}
check("material", material)

# %% [markdown]
# ### Exercise 2: mobility
#
# Most moves take nothing, so material cannot choose among them. **Mobility** can: pieces that reach more squares are more useful. `len(board.attacks(square))` is how many squares the piece there attacks or defends. Add that up for knights, bishops, rooks and queens: White's total minus Black's.
#
# <details><summary>Hint</summary>
#
# Start with `board = state.board`, and loop with `for square, piece in board.piece_map().items():`.
#
# </details>


# %% nbgrader={"grade_id": "mobility", "solution": true}
def mobility(state):
    ### BEGIN SOLUTION
    board, total = state.board, 0
    for square, piece in board.piece_map().items():
        if piece.symbol() in "NBRQ":
            total += len(board.attacks(square))
        elif piece.symbol() in "nbrq":
            total -= len(board.attacks(square))
    return total
    ### END SOLUTION


# %% nbgrader={"grade_id": "check_mobility", "grade": true, "points": 2}
check("mobility", mobility)

# %% [markdown]
# Here are two more pieces of chess lore. Control of the **centre** counts attacks on the four middle squares. **King safety** counts the pawns that stand next to their own king.

# %%
import chess


def centre(state):
    board, squares = state.board, [chess.D4, chess.E4, chess.D5, chess.E5]
    return sum(
        len(board.attackers(chess.WHITE, s)) - len(board.attackers(chess.BLACK, s)) for s in squares
    )


def king_safety(state):
    board = state.board

    def shelter(colour):
        return len(board.attacks(board.king(colour)) & board.pieces(chess.PAWN, colour))

    return shelter(chess.WHITE) - shelter(chess.BLACK)


# %% [markdown]
# An evaluation is a weighted sum of such terms. The weights are opinions: here, 20 more squares of mobility are worth a pawn. Run the cell, then raise king safety's weight from 15 to 100. What does White play now? Put it back, and try 20 for mobility. `b1c3` means "from b1 to c3", and `e1g1` is castling.


# %%
def evaluate(state):
    return material(state) + 5 * mobility(state) + 10 * centre(state) + 15 * king_safety(state)


try:
    print(Engine(game, evaluate).search(after("e4 e5 Nf3 Nc6 Bc4 Bc5"), depth=2))
except NotImplementedError:
    print("Finish exercises 1 and 2, then run this cell again.")

# %% [markdown]
# From here on we use `game.evaluate`, which is built on like ideas and is much faster.
#
# ## Broken on purpose
#
# White is to move, and searches one ply. The engine has two more additions, which you are about to meet; both are switched off. What will it grab?

# %%
state = after("e4 e5 Qh5 Nc6")
greedy = Engine(game, quiescence=False, selective=False).search(state, depth=1)
print(greedy)
draw_boards([state, game.result(state, greedy.move)], ["White to move", "a pawn up?"])

# %% [markdown]
# It sees the pawn. Black's reply, which takes the queen, lies beyond the horizon. More depth is no cure: at any depth, the last ply can be a grab like this. Counting pieces in the middle of an exchange makes no sense.
#
# A **quiescence search** goes on past the limit with captures only, until the position is quiet. Nobody is forced to capture, so the mover may also stop and take the estimate as it stands.

# %% [markdown]
# ### Exercise 3: quiescence
#
# Write the function that replaces `evaluate` at the depth limit. `captures(state)` lists the moves to try. The player to move takes the best of stopping here and of making each capture. A finished game is worth its utility.
#
# <details><summary>Hint</summary>
#
# It is minimax over `captures(state)`, with one more value in the list from the start.
#
# </details>


# %% nbgrader={"grade_id": "quiet_value", "solution": true}
def quiet_value(game, state, evaluate, captures):
    ### BEGIN SOLUTION
    if game.is_terminal(state):
        return game.utility(state)
    values = [evaluate(state)]
    for move in captures(state):
        values.append(quiet_value(game, game.result(state, move), evaluate, captures))
    return max(values) if game.to_move(state) == MAX else min(values)
    ### END SOLUTION


# %% nbgrader={"grade_id": "check_quiet_value", "grade": true, "points": 3}
check("quiet_value", quiet_value)

# %% [markdown]
# Ask your function about the position after the grab.


# %%
def captures(state):
    return list(state.board.generate_legal_captures())


grabbed = game.result(state, greedy.move)
try:
    print("As it stands:", game.evaluate(grabbed))
    print("Once it is quiet:", quiet_value(game, grabbed, game.evaluate, captures))
except NotImplementedError:
    print("Finish exercise 3, then run this cell again.")

# %% [markdown]
# With quiescence switched on, the engine leaves the pawn alone at the same depth, with hardly any more nodes.

# %%
Engine(game, selective=False).search(state, depth=1)

# %% [markdown]
# The last switch, `selective`, looks further after a check and less far after unpromising moves. Unlike alpha-beta's cuts, that is a gamble which can miss something, but it buys depth. Here White can give up the queen and mate. `parse` reads a position in FEN, a standard way to write one down. Give both searches the same budget.

# %%
puzzle = game.parse("r6k/6pp/8/6N1/2Q5/8/8/6K1 w")
for selective in [False, True]:
    print(f"{selective=}:", Engine(game, selective=selective).search(puzzle, nodes=15_000))
draw_boards([puzzle], ["White to move"])

# %% [markdown]
# Both start with the knight's check, but only the selective search sees the mate, seven plies away.
#
# ## An opening book
#
# A search of a few plies knows less about the opening than any club player. So programs look the first moves up in an **opening book**, and search only once the game has left it. Ours is keyed by position, so it recognises transpositions too. Where it knows several moves, it picks one at random.

# %%
OPENINGS = [
    "e4 e5 Nf3 Nc6 Bb5 a6",
    "e4 e5 Nf3 Nc6 Bc4 Bc5",
    "d4 d5 c4 e6 Nc3 Nf6",
    "c4 e6 d4 d5",
    "Nf3 d5 d4 Nf6",
]
book = {}
for opening in OPENINGS:
    moves = opening.split()
    for played, move in enumerate(moves):
        board = after(" ".join(moves[:played])).board
        known = book.setdefault(board.epd(), [])  # epd() writes the position as text
        if board.parse_san(move) not in known:
            known.append(board.parse_san(move))
rng = random.Random(0)


def book_player(game, state):
    if state.board.epd() in book:
        return rng.choice(book[state.board.epd()])
    return Engine(game).search(state, seconds=1).move


# %% [markdown]
# Open with e4 or d4, and its first replies come at once. Then add an opening of your own, run both cells again, and play a few games until it turns up.

# %%
GameBoard(game, player=book_player)

# %% [markdown]
# ## From Deep Blue to Stockfish
#
# In 1997 IBM's Deep Blue beat the world champion, Garry Kasparov, in a match. It was alpha-beta with a written evaluation, on special chips that averaged 126 million positions a second in the match's longer searches. Stockfish, far stronger today on a laptop, still searches by alpha-beta. What has changed most is the evaluation, which it learns.
#
# ## Recap
#
# - A chess evaluation is a weighted sum, with material first.
# - Evaluate only quiet positions: quiescence plays out the captures first.
# - Selective search and a book add strength that plain depth cannot afford.
#
# Next: [10. Learned evaluation](10_learned_evaluation.ipynb)
