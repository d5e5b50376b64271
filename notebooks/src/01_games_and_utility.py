# %% [markdown]
# # 1. Games and utility
#
# There are two heaps (piles) of matchsticks on a table. One heap has 1 match, and the other has 2. On your turn, you choose one heap and take one or more matches from it. The player who takes the last match wins. You start. What do you take?
#
# This game is **Nim**. Remember your guess: you will test it below.
#
# In about 35 minutes you will learn to describe a game like this to a computer, and to read its game tree. You will also learn which games minimax can play.

# %%
from minimax_edu import Nim, TicTacToe, check
from minimax_edu.viz import draw_boards, draw_tree

# %% [markdown]
# ## One number for the result
#
# Every game of tic-tac-toe ends in one of three ways. We give each ending a number, its **utility**: +1 if X wins, 0 for a draw, and −1 if O wins. (In code, type `-1` with your keyboard's minus sign.)

# %%
tic_tac_toe = TicTacToe()
endings = [tic_tac_toe.parse(text) for text in ["XXX/OO./...", "XOX/XOO/OXX", "XX./OOO/X.."]]
draw_boards(endings, [f"utility {tic_tac_toe.utility(board)}" for board in endings])

# %% [markdown]
# X wants this number high and O wants it low, so we call the players **MAX** and **MIN**. One number is enough for both players, because when one player gains, the other loses the same amount. Such a game is called **zero-sum**.
#
# In this course, every number is **from MAX's side**: it says how good the result is for MAX. This is true even when it is MIN's turn.

# %% [markdown]
# ### Exercise 1: a utility
#
# What is the utility of this board?
#
# <details><summary>Hint</summary>
#
# Find three in a row. Is that good or bad for MAX?
#
# </details>

# %%
draw_boards([tic_tac_toe.parse("XOX/.O./XO.")])

# %% nbgrader={"grade_id": "board_utility", "solution": true}
### BEGIN SOLUTION
board_utility = -1
### END SOLUTION

# %% nbgrader={"grade_id": "check_board_utility", "grade": true, "points": 1}
check("board_utility", board_utility)

# %% [markdown]
# ## States and moves
#
# A **state**, or position, is everything that you need to know to continue a game. In Nim, you need to know the heaps and whose turn it is. A game starts in its **initial** state.

# %%
nim = Nim([1, 2])
nim.initial

# %% [markdown]
# A **move**, or action, leads from one state to the next. A Nim move is a pair of numbers: which heap, and how many matches. The first heap is heap 0. So `(1, 2)` means "from heap 1, take 2". Look at the brackets: `[1, 2]` is two heaps, but `(1, 2)` is a move. Predict the next output before you run the cell.

# %%
state = nim.result(nim.initial, (1, 2))
state

# %% [markdown]
# `result` makes a new state and does not change the old one. So a computer can try a move, go back, and try another. Now MIN has only one move.

# %%
nim.to_move(state), nim.actions(state)

# %% [markdown]
# After that move, no matches are left. When the game is over, the state is called **terminal**. Only a terminal state has a utility. MIN took the last match, so which number do you expect?

# %%
end = nim.result(state, (0, 1))
nim.is_terminal(end), nim.utility(end)

# %% [markdown]
# You have now used all six parts of a game. Every game in this course has them, under these names.
#
# | Part | What it tells you |
# |---|---|
# | `game.initial` | the state at the start |
# | `game.to_move(state)` | whose turn it is: `MAX` or `MIN` |
# | `game.actions(state)` | the legal moves |
# | `game.result(state, move)` | the state after a move |
# | `game.is_terminal(state)` | whether the game is over |
# | `game.utility(state)` | what a finished game is worth to MAX |

# %% [markdown]
# ### Exercise 2: the moves of Nim
#
# Write your own version of `actions` for Nim. Your function gets a list of heap sizes, with any number of heaps. It returns a list of every legal move, in any order. For `[0, 2]` that is `[(1, 1), (1, 2)]`.
#
# <details><summary>Hint</summary>
#
# Use two loops. The outer loop goes over the heap numbers: 0, 1 and so on. The inner loop goes over how many matches to take, from 1 to the size of that heap.
#
# </details>


# %% nbgrader={"grade_id": "nim_moves", "solution": true}
def nim_moves(heaps):
    ### BEGIN SOLUTION
    moves = []
    for heap, size in enumerate(heaps):
        for take in range(1, size + 1):
            moves.append((heap, take))
    return moves
    ### END SOLUTION


# %% nbgrader={"grade_id": "check_nim_moves", "grade": true, "points": 2}
check("nim_moves", nim_moves)

# %% [markdown]
# ## The game tree
#
# Draw the initial state. Under it, draw the state after each move. Under each of those, draw the state after each reply, and so on. The result is the **game tree**. It shows every possible game.

# %%
draw_tree(nim, moves=True)

# %% [markdown]
# Each state in the tree is a **node**. The top one, A, is the **root**, and the nodes one move below a node are its **children**. An upward triangle means that MAX is to move, and a downward triangle means that MIN is to move. The squares are the **leaves**: terminal states, with their utilities.
#
# The heaps are written above each node. A line from a node to a child is a **branch**, and its move is written on it. One move by one player is called a **ply**, so this tree is three plies deep.

# %% [markdown]
# ### Exercise 3: the winning move
#
# Now go back to the question at the top. Which first move wins for MAX, against every reply by MIN? Answer with a pair, `(heap, how_many)`.
#
# <details><summary>Hint</summary>
#
# Look under B, then C, then D. If MIN can reach a −1 there, MIN will choose it.
#
# </details>

# %% nbgrader={"grade_id": "winning_move", "solution": true}
### BEGIN SOLUTION
winning_move = (1, 1)
### END SOLUTION

# %% nbgrader={"grade_id": "check_winning_move", "grade": true, "points": 1}
check("winning_move", winning_move)

# %% [markdown]
# ## Broken on purpose
#
# Why not simply say "a win is worth 1", for both players? The next cell makes a copy of Nim with that `utility`. You do not need to know how `class` works. Look at the leaves. Which first move is best now?


# %%
class CheerfulNim(Nim):
    def utility(self, state):
        return 1  # somebody has won


draw_tree(CheerfulNim([1, 2]))

# %% [markdown]
# Every leaf looks the same, so no move is better than another. The number no longer says *who* won. We can compare utilities only if they are all from the same player's side. That is why we always use MAX's side.

# %% [markdown]
# ### Exercise 4: play a game to the end
#
# Write `play_out`. It starts at the game's initial state, makes the given moves in order, and returns the utility at the end. It must not change the list `moves`. Use only the six parts of `game`. Then your function will work for both Nim and tic-tac-toe.
#
# <details><summary>Hint</summary>
#
# Keep a variable `state`. For each move, replace it with the state that the move leads to.
#
# </details>


# %% nbgrader={"grade_id": "play_out", "solution": true}
def play_out(game, moves):
    ### BEGIN SOLUTION
    state = game.initial
    for move in moves:
        state = game.result(state, move)
    return game.utility(state)
    ### END SOLUTION


# %% nbgrader={"grade_id": "check_play_out", "grade": true, "points": 2}
check("play_out", play_out)

# %% [markdown]
# ## Which games can minimax play?
#
# Minimax, the method of the next lessons, needs a game that ends, and four more things:
#
# 1. **Two players**, who move one at a time.
# 2. **Zero-sum**: what one player gains, the other loses.
# 3. **Perfect information**: both players can see the whole state.
# 4. **No chance**: no dice, and no shuffled cards.

# %% [markdown]
# ### Exercise 5: sort the games
#
# Which of these games meet all four conditions? Answer with a list of names, each in quotes.
#
# `"chess"`, `"poker"`, `"backgammon"`, `"connect four"`, `"rock paper scissors"`, `"go"`, `"battleships"`
#
# <details><summary>Hint</summary>
#
# Backgammon is a race in which dice say how far you move. In Go and in connect four, players take turns to add a piece to a board that both can see. In battleships, each player guesses where the other player's ships are.
#
# </details>

# %% nbgrader={"grade_id": "which_games", "solution": true}
### BEGIN SOLUTION
which_games = ["chess", "connect four", "go"]
### END SOLUTION

# %% nbgrader={"grade_id": "check_which_games", "grade": true, "points": 1}
check("which_games", which_games)

# %% [markdown]
# ## Recap
#
# - A finished game has a utility. MAX wants it high and MIN wants it low.
# - Six parts describe a game, and code that uses only those works for every game.
# - The game tree holds every possible game, with utilities at its leaves.
#
# You found the winning move by looking at the tree. The next lesson gives a rule for finding it: [2. Two-level trees](02_two_level_trees.ipynb)
