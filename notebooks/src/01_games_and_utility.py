# %% [markdown]
# # 1. Games and utility
#
# Two heaps of matches lie on a table: one of 1 match and one of 2. On your turn you take as many as you like, at least one, from a single heap. Whoever takes the last match wins. You start. What do you take?
#
# This game is **Nim**. Keep your guess; you will test it below.
#
# In about 35 minutes you will learn to describe any such game to a computer, read its game tree, and tell which games the method applies to.

# %%
from minimax_edu import Nim, TicTacToe, check
from minimax_edu.viz import draw_boards, draw_tree

# %% [markdown]
# ## One number for the result
#
# Every game of tic-tac-toe ends in one of three ways. We give each ending a number, its **utility**: +1 if X wins, 0 for a draw, and −1 if O wins.

# %%
tic_tac_toe = TicTacToe()
endings = [tic_tac_toe.parse(text) for text in ["XXX/OO./...", "XOX/XOO/OXX", "XX./OOO/X.."]]
draw_boards(endings, [f"utility {tic_tac_toe.utility(board)}" for board in endings])

# %% [markdown]
# X wants this number high and O wants it low, so we call the players **MAX** and **MIN**. One number serves both, because whatever one gains the other loses. Such a game is called **zero-sum**.
#
# Throughout the course, every number is from MAX's side, whoever is moving.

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
# A **state**, or position, is everything that you would need to carry on a game that others had begun. In Nim that is the heaps and whose turn it is. A game starts in its **initial** state.

# %%
nim = Nim([1, 2])
nim.initial

# %% [markdown]
# A **move**, or action, leads from one state to the next. A Nim move is a pair: which heap, counting from 0, and how many matches. So `(1, 2)` means "from heap 1, take 2". Keep the two apart: square brackets hold heaps, and round ones a move. Predict the next output before you run the cell.

# %%
state = nim.result(nim.initial, (1, 2))
state

# %% [markdown]
# `result` makes a new state and leaves the old one as it was. That lets a computer try a move, think again, and try another. Now MIN has one move only.

# %%
nim.to_move(state), nim.actions(state)

# %% [markdown]
# After it no matches are left. A state in which the game is over is **terminal**, and only a terminal state has a utility. MIN took the last match, so which number do you expect?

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
# Write the rule behind `actions`. Given a list of heap sizes, return a list of every legal move, in any order. For `[0, 2]` that is `[(1, 1), (1, 2)]`.
#
# <details><summary>Hint</summary>
#
# Use two loops: one over the heaps' positions, and inside it one over the amounts, from 1 to the size of that heap.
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
# Draw the initial state. Under it draw the state after each move, under those the states after each reply, and so on. That is the **game tree**: every way in which the game can go.

# %%
draw_tree(nim, moves=True)

# %% [markdown]
# Each state in the tree is a **node**. The top one, A, is the **root**, and the nodes one move below a node are its **children**. An upward triangle means that MAX is to move, and a downward one MIN. The squares are the **leaves**: terminal states, with their utilities.
#
# Above each node are its heaps, and on each branch its move. One move by one player is called a **ply**, so this tree is three plies deep.

# %% [markdown]
# ### Exercise 3: the winning move
#
# Back to the opening question. Which first move wins for MAX, whatever MIN replies? Answer with a pair, `(heap, how_many)`.
#
# <details><summary>Hint</summary>
#
# Look under B, C and D in turn. If MIN can reach a −1 there, MIN will.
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
# It is tempting to say "a win is worth 1" and leave it there. The next cell makes a copy of Nim with only `utility` changed; you need not know how `class` works. Look at the leaves. Which first move is best now?


# %%
class CheerfulNim(Nim):
    def utility(self, state):
        return 1  # somebody has won


draw_tree(CheerfulNim([1, 2]))

# %% [markdown]
# Every leaf looks the same, so no move is better than another. The number no longer says *who* won. Utilities can be compared only if all are from one player's side, and that is why we always take MAX's.

# %% [markdown]
# ### Exercise 4: play a game out
#
# Write `play_out`. It starts at the game's initial state, makes the given moves in order, and returns the utility at the end. It leaves the list `moves` as it is. Use only the six parts of the `game` that it is given, and it will work for Nim and tic-tac-toe alike.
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
# ## Which games qualify?
#
# The method of the next lessons needs a game that ends, and four more things:
#
# 1. **Two players**, who move one at a time.
# 2. **Zero-sum**: one's gain is the other's loss.
# 3. **Perfect information**: both can see the whole state.
# 4. **No chance**: no dice, and no shuffled cards.

# %% [markdown]
# ### Exercise 5: sort the games
#
# Which of these qualify? Answer with a list of names, each in quotes.
#
# `"chess"`, `"poker"`, `"backgammon"`, `"connect four"`, `"rock paper scissors"`, `"go"`, `"battleships"`
#
# <details><summary>Hint</summary>
#
# Backgammon is a race in which dice say how far you move. In Go, players take turns to put stones on an open board. In battleships, each guesses where the other's ships are.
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
# - The game tree holds every line of play, with utilities at its leaves.
#
# You found the winning move by eye. Next, a rule for finding it: [2. Two-level trees](02_two_level_trees.ipynb)
