# %% [markdown]
# # 4. Tic-tac-toe
#
# Take a corner, and the computer takes the centre. What if it had answered anywhere else? This board is set for two people, and shows each move's minimax value. Play X in a corner and count O's safe replies.
#
# In about 50 minutes you will write the rules, prove that minimax cannot be beaten, and cure it of a strange habit.

# %%
from minimax_edu import MAX, MIN, TicTacToe, audit, check, count, minimax
from minimax_edu.viz import draw_boards, draw_tree
from minimax_edu.widgets import TicTacToeBoard

TicTacToeBoard(computer=None, values=True)

# %% [markdown]
# ## The rules
#
# Minimax is finished; all that it needs is the rules. In these exercises a board is a list of nine cells, each `"X"`, `"O"` or `"."`, and X starts. These are the eight lines that win.

# %%
ROWS = [(0, 1, 2), (3, 4, 5), (6, 7, 8)]
COLUMNS = [(0, 3, 6), (1, 4, 7), (2, 5, 8)]
DIAGONALS = [(0, 4, 8), (2, 4, 6)]
LINES = ROWS + COLUMNS + DIAGONALS

# %% [markdown]
# ### Exercise 1: how does it stand?
#
# Return `"X"` or `"O"` if that player has a line. Otherwise return `"draw"` if the board is full, and `"unfinished"` if it is not.
#
# <details><summary>Hint</summary>
#
# `for a, b, c in LINES:` gives the three cell numbers of each line. Look them up, as `board[a]` and so on. The line wins if all three are equal, and are not dots.
#
# </details>


# %% nbgrader={"grade_id": "outcome", "solution": true}
def outcome(board):
    ### BEGIN SOLUTION
    for a, b, c in LINES:
        if board[a] == board[b] == board[c] != ".":
            return board[a]
    return "unfinished" if "." in board else "draw"
    ### END SOLUTION


# %% nbgrader={"grade_id": "check_outcome", "grade": true, "points": 2}
check("outcome", outcome)

# %% [markdown]
# ### Exercise 2: the legal moves
#
# Return a list of the cells in which the next player may move. If there are none, return `[]`.
#
# <details><summary>Hint</summary>
#
# Collect the empty cells, as you did in lesson 0. (Notebooks do not share functions, so write it afresh.) When is an empty cell not a legal move?
#
# </details>


# %% nbgrader={"grade_id": "legal_moves", "solution": true}
def legal_moves(board):
    ### BEGIN SOLUTION
    if outcome(board) != "unfinished":
        return []
    return [cell for cell in range(9) if board[cell] == "."]
    ### END SOLUTION


# %% nbgrader={"grade_id": "check_legal_moves", "grade": true, "points": 1}
check("legal_moves", legal_moves)

# %% [markdown]
# ### Exercise 3: make a move
#
# Return the board after the next player has marked `cell`. The board that you were given must stay as it was.
#
# <details><summary>Hint</summary>
#
# `list(board)` makes a copy. To see whose turn it is, compare `board.count("X")` with `board.count("O")`.
#
# </details>


# %% nbgrader={"grade_id": "place", "solution": true}
def place(board, cell):
    ### BEGIN SOLUTION
    after = list(board)
    after[cell] = "X" if board.count("X") == board.count("O") else "O"
    return after
    ### END SOLUTION


# %% nbgrader={"grade_id": "check_place", "grade": true, "points": 2}
check("place", place)

# %% [markdown]
# A class gathers your functions into the six parts of a game; ignore `self` if it is new to you. A state is the nine cells joined into a string, which nothing can change by accident. `a if test else b` is a one-line `if` that gives `a` or `b`.


# %%
class MyTicTacToe:
    initial = "........."

    def to_move(self, state):
        return MAX if state.count(".") % 2 == 1 else MIN

    def actions(self, state):
        return legal_moves(list(state))

    def result(self, state, move):
        return "".join(place(list(state), move))

    def is_terminal(self, state):
        return outcome(list(state)) != "unfinished"

    def utility(self, state):
        if outcome(list(state)) == "draw":
            return 0
        return 1 if outcome(list(state)) == "X" else -1


# %% [markdown]
# X holds two opposite corners and O has the centre. It is O's move. The other corners look tempting, but they lose. What does minimax make of it, by your rules? (`try` and `except` only catch an exercise that is still blank.)

# %%
try:
    print(minimax(MyTicTacToe(), "X...O...X"))
except NotImplementedError:
    print("Finish exercises 1 to 3, then run this cell again.")

# %% [markdown]
# An edge, cell 1, holds the draw.
#
# ## The whole game
#
# From here on we use the package's `TicTacToe`, which has the same rules. Late in a game, its tree is small enough to draw. O is to move here, and has one way not to lose.

# %%
game = TicTacToe()
draw_tree(game, game.parse("XOX/.O./OXX"), values=True)

# %% [markdown]
# From the empty board it is not so small. Guess how many nodes there are, then let `count` run minimax and tell you. Each leaf is one complete game.

# %%
print(count(minimax, game))
print(minimax(game))

# %% [markdown]
# The value is 0: with best play, tic-tac-toe is a draw.
#
# ## Unbeatable, with proof
#
# Winning a few games proves nothing. But we can play *every* game. A **player** is a function from a game and a state to a move, like your `best_move`. On its turns we follow its choice, and on the opponent's turns we try everything.


# %%
def minimax_player(game, state):
    return minimax(game, state).move


def all_results(game, state, player, side):
    """The utility of every game that `player` can be led into."""
    if game.is_terminal(state):
        return [game.utility(state)]
    moves = game.actions(state)  # the opponent may do anything
    if game.to_move(state) == side:
        moves = [player(game, state)]
    results = []
    for move in moves:
        results += all_results(game, game.result(state, move), player, side)
    return results


# %%
for side, win in [(MAX, 1), (MIN, -1)]:
    results = all_results(game, game.initial, minimax_player, side)
    won, drawn, lost = results.count(win), results.count(0), results.count(-win)
    print(f"As {side}: won {won}, drew {drawn}, lost {lost}")

# %% [markdown]
# No losses, on either side, and there are no other games to try.
#
# ## Broken on purpose
#
# X can win at once on the left-hand board. Find the move, then see what minimax plays.

# %%
state = game.parse("XO./OX./...")
move = minimax_player(game, state)
draw_boards([state, game.result(state, move)], ["X to move", f"minimax plays {move}"])

# %% [markdown]
# It passes up the win. Is the search wrong? Ask it what each move is worth.


# %%
def explain_choice(game, state):
    for move in game.actions(state):
        print(f"Cell {move} is worth {minimax(game, game.result(state, move)).value}")
    print("Minimax plays", minimax_player(game, state))


explain_choice(game, state)

# %% [markdown]
# The search is right: its move wins too, only later. We told it that every win is worth 1, so it takes the first that it finds. The fault is in the utility. If we prefer a quick win, the numbers must say so.

# %% [markdown]
# ### Exercise 4: reward speed
#
# Score a finished board. A win is worth 10 minus the number of marks on the board: positive if X has won, and negative if O has. A draw is still 0.
#
# <details><summary>Hint</summary>
#
# If X wins with 5 marks on the board, that is 5. If O wins with 6, it is −4. Your `outcome` says who has won.
#
# </details>


# %% nbgrader={"grade_id": "fast_utility", "solution": true}
def fast_utility(board):
    ### BEGIN SOLUTION
    marks = 9 - board.count(".")
    sign = {"X": 1, "draw": 0, "O": -1}[outcome(board)]
    return sign * (10 - marks)
    ### END SOLUTION


# %% nbgrader={"grade_id": "check_fast_utility", "grade": true, "points": 2}
check("fast_utility", fast_utility)

# %% [markdown]
# `TicTacToe(fast_wins=True)` scores games in that way. The same search now goes straight for the win. It also resists for longer when it is lost, since a late loss costs less.

# %%
explain_choice(TicTacToe(fast_wins=True), state)

# %% [markdown]
# ## A weak opponent
#
# Minimax assumes perfect replies. How does it do against someone who moves at random? `match` swaps sides after each game. `cache` makes the player remember its answers, so that it solves each state only once.

# %%
from functools import cache

from minimax_edu.players import match, random_player

match(game, cache(minimax_player), random_player(seed=1), games=1000)

# %% [markdown]
# It never loses: the guarantee holds against anyone. But it does not win them all. Among moves of equal value it takes the first, and never asks which one sets a trap. The interval is the range in which its long-run win rate very probably lies.

# %% [markdown]
# ## Bring your own bot
#
# Have you a tic-tac-toe bot from a tutorial, or an idea for one? `audit` plays every game against it. As in most tutorials, a bot gets a list of nine cells with a **space**, not a dot, for an empty one. It returns a cell's number. Here is one that likes the centre and the corners.


# %%
def my_bot(board):
    for cell in [4, 0, 2, 6, 8, 1, 3, 5, 7]:
        if board[cell] == " ":
            return cell


audit(my_bot, plays="X")

# %% [markdown]
# Teach it to complete its own lines and to block the other's, then audit it again. Is that enough? Try `plays="O"` too, which is harder. Your `outcome` and `legal_moves` expect dots, so to use them, begin with `board = [mark.replace(" ", ".") for mark in board]`.
#
# Last, a game against the finished player. To face your bot instead, run `TicTacToeBoard(bot=my_bot)`.

# %%
TicTacToeBoard(computer="X")

# %% [markdown]
# ## Recap
#
# - Give minimax the rules, and it plays perfectly. Tic-tac-toe is a draw.
# - Playing every possible game is a proof; playing many is not.
# - Minimax wants what the utility says, no more. For quick wins, score them higher.
#
# Half a million nodes is a lot of work for so small a game. Most of it is needless: [5. Alpha-beta](05_alpha_beta.ipynb)
