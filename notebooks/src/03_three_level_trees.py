# %% [markdown]
# # 3. Three-level trees
#
# MAX moves, MIN replies, and then MAX moves again. The game ends at one of these eight leaves. Which one?
#
# In about 50 minutes you will go from this tree to one short function that solves a game of any shape, and watch your own code run, call by call.

# %%
from math import inf

from minimax_edu import MAX, MIN, Nim, TreeGame, check, parse_tree, trace
from minimax_edu.viz import draw_tree, show_source
from minimax_edu.widgets import Practice, TreeExplorer

game = parse_tree("4, 7, 9, 2, 1, 6, 8, 3")
draw_tree(game)

# %% [markdown]
# ### Exercise 1: back the values up
#
# What is the root worth? Work on paper, one level at a time.
#
# <details><summary>Hint</summary>
#
# MAX chooses at D, E, F and G. Write a value beside each. Now you have a two-level tree, as in the last lesson.
#
# </details>

# %% nbgrader={"grade_id": "three_level_value", "solution": true}
### BEGIN SOLUTION
three_level_value = 7
### END SOLUTION

# %% nbgrader={"grade_id": "check_three_level_value", "grade": true, "points": 1}
check("three_level_value", three_level_value)

# %% [markdown]
# ## Any shape
#
# The next cell shows the tree explorer. Under the tree, it writes the value as a formula of `max` and `min`, and calculates the inner brackets first.
#
# So far, every node has had the same number of moves. Real games are not so regular. Some games end early, and some states have more moves than others.
#
# Type `[5, [8, [2, 6, 1]], [4, 9]]` into the **Tree** box and press Enter. Each pair of brackets is one node, and its children are inside. (If you type only 4, 8 or 16 numbers, with no inner brackets, the explorer makes a tree with two moves at each node.)

# %%
TreeExplorer("6, 1, 3, 8, 9, 5, 2, 4")

# %% [markdown]
# Each shape needs a different formula, but the rules at each node never change:
#
# - A leaf is worth its utility.
# - A MAX node is worth the highest of its children's values.
# - A MIN node is worth the lowest of its children's values.
#
# To find a value, we first find the values of smaller trees. So we need a function that calls itself.

# %% [markdown]
# ## Recursion
#
# A function that calls itself is **recursive**. It needs a **base case**: an input that it answers without calling itself. Every other call must get closer to the base case.
#
# The next function is simpler than minimax. It finds the biggest leaf below a state, and ignores whose turn it is. In a tree that is written as lists, the moves are 0, 1, 2… from the left.


# %%
def biggest_leaf(game, state):
    if game.is_terminal(state):  # the base case
        return game.utility(state)
    found = []
    for move in game.actions(state):
        child = game.result(state, move)
        found.append(biggest_leaf(game, child))
    return max(found)


# %% [markdown]
# `trace` runs a function and records what it does. Beside the tree is the code, with ▶ at the current line. Below the code are the variables of the current call. A variable is in bold if it has changed since the previous step of this call.
#
# Step forward and watch the **call stack** under the tree: the calls that have begun and not yet returned. Each call waits for the call that it made. While it waits, it keeps its own `found`. How long does the stack get? Note that B, a MIN node, also returns its biggest leaf. You can ignore labels such as ≥6 ("at least 6") for now.

# %%
ragged = parse_tree("[5, [8, [2, 6, 1]], [4, 9]]")
trace(biggest_leaf, ragged)

# %% [markdown]
# To write a recursive function, you do not need to follow every call. Assume that the call on each child gives the right answer for that child. Then ask only one question: what should I do with those answers?
#
# ### Exercise 2: count the leaves
#
# Return how many leaves there are below `state`. If `state` is itself a leaf, return 1.
#
# <details><summary>Hint</summary>
#
# Keep the shape of `biggest_leaf`. Two things change: what a leaf returns, and how the children's answers are combined. If you start from a copy, rename the call inside too.
#
# </details>


# %% nbgrader={"grade_id": "count_leaves", "solution": true}
def count_leaves(game, state):
    ### BEGIN SOLUTION
    if game.is_terminal(state):
        return 1
    total = 0
    for move in game.actions(state):
        total += count_leaves(game, game.result(state, move))
    return total
    ### END SOLUTION


# %% nbgrader={"grade_id": "check_count_leaves", "grade": true, "points": 2}
check("count_leaves", count_leaves)

# %% [markdown]
# ### Exercise 3: minimax
#
# Now turn the three rules into code. Return the value of `state`. Either player may be the first to move.
#
# <details><summary>Hint 1</summary>
#
# `biggest_leaf` would be minimax if MAX made every move. If you copy it, remember to rename the call inside.
#
# </details>
# <details><summary>Hint 2</summary>
#
# `game.to_move(state) == MAX` is true when it is MAX's turn.
#
# </details>


# %% nbgrader={"grade_id": "minimax_value", "solution": true}
def minimax_value(game, state):
    ### BEGIN SOLUTION
    if game.is_terminal(state):
        return game.utility(state)
    values = []
    for move in game.actions(state):
        values.append(minimax_value(game, game.result(state, move)))
    if game.to_move(state) == MAX:
        return max(values)
    return min(values)
    ### END SOLUTION


# %% nbgrader={"grade_id": "check_minimax_value", "grade": true, "points": 3}
check("minimax_value", minimax_value)

# %% [markdown]
# The next cell shows your own function running, even if it is wrong. A label such as ≥5 means that the node is worth at least 5. Its exact value is not known, because its call is not finished, or has skipped a move. A cross marks a move that was never tried. You can trace any tree here, such as one that `check` has shown you. `TreeGame` is like `parse_tree`, but it takes lists instead of text.

# %%
trace(minimax_value, TreeGame([5, [8, [2, 6, 1]], [4, 9]]))

# %% [markdown] tags=["reference"]
# When your function passes, compare it with the one in the course's package, `minimax_edu`. That one keeps only the best value so far, not a list. The notes after `:` and `->` in its first line are type hints, which you can ignore.

# %% tags=["reference"]
import minimax_edu

show_source(minimax_edu.minimax_value)

# %% [markdown]
# ## Broken on purpose
#
# To keep the best value so far, we need a starting value. Is 0 a safe choice? Here MAX must choose between three moves that all lose. What should the answer be, and what will it be?


# %%
def highest(values, start):
    best = start
    for value in values:
        best = max(best, value)
    return best


highest([-4, -2, -7], start=0)

# %% [markdown]
# The function returns 0, a draw, but no move is worth 0. Starting from −1000 only hides the bug until a game has a utility below −1000. MAX must start below every possible value, at `-inf` (minus infinity). MIN must start above every possible value, at `inf`.

# %%
highest([-4, -2, -7], start=-inf)

# %% [markdown]
# ## From value to move
#
# A value says how good a state is, but a player also needs a move. Here is the Nim game of lesson 1, with the value of every node. The best move leads to the child with the best value for the player who is moving. Only the root needs to remember a move. Below the root, values are enough.

# %%
draw_tree(Nim([1, 2]), values=True, moves=True)

# %% [markdown]
# ### Exercise 4: the best move
#
# Return the best move for the player whose turn it is, using your `minimax_value`. The game is not over. If several moves are equally good, return any one of them.
#
# <details><summary>Hint 1</summary>
#
# This function does not call itself. It asks `minimax_value` about the state after each move.
#
# </details>
# <details><summary>Hint 2</summary>
#
# Keep two variables: the best value so far and the move that gave it. What "better" means depends on whose turn it is.
#
# </details>


# %% nbgrader={"grade_id": "best_move", "solution": true}
def best_move(game, state):
    ### BEGIN SOLUTION
    maximizing = game.to_move(state) == MAX
    best = -inf if maximizing else inf
    choice = None
    for move in game.actions(state):
        value = minimax_value(game, game.result(state, move))
        if (maximizing and value > best) or (not maximizing and value < best):
            best, choice = value, move
    return choice
    ### END SOLUTION


# %% nbgrader={"grade_id": "check_best_move", "grade": true, "points": 3}
check("best_move", best_move)

# %% [markdown]
# The package's `minimax` gives the value and the move together. It knows nothing about Nim, but it finds how to win from heaps of 2, 3 and 4. Can you find the winning move before you run it? As in lesson 1, a move is `(heap, how_many)`, and the first heap is heap 0.

# %%
from minimax_edu import minimax

minimax(Nim([2, 3, 4]))

# %% [markdown]
# ## Practice
#
# Solve a few trees by hand, until backing up is easy. On **Hard**, MIN sometimes starts.

# %%
Practice("minimax", difficulty="medium")

# %% [markdown] tags=["reference"]
# ## Minimax in books and tutorials
#
# This section is optional, and takes about 10 minutes more. Other sources write minimax in two common forms. Both do the same search as your function.
#
# ### Two functions
#
# Russell and Norvig's textbook, *Artificial Intelligence: A Modern Approach*, has one function for each player. Each function calls the other. The book uses **pseudocode**: steps that are written for people, not for a computer. Here is the idea in our words. The arrow ← is Python's `=`.
#
# ```text
# MAX-VALUE(state):                       MIN-VALUE(state):
#   if the game is over:                    if the game is over:
#     return its utility                      return its utility
#   v ← −∞                                  v ← +∞
#   for each move:                          for each move:
#     child ← the state after it              child ← the state after it
#     v ← max(v, MIN-VALUE(child))            v ← min(v, MAX-VALUE(child))
#   return v                                return v
# ```
#
# In the book's 4th edition, each function also returns the move that gave `v`.

# %% [markdown] tags=["reference"]
# ### One function with a flag
#
# Many tutorials use one function with an extra argument, `is_maximizing`. It is `True` on MAX's turn, and each call passes the opposite to its children. `depth` counts how many more plies the search may go down. Here a node is a number or a list of nodes.


# %% tags=["reference"]
def tutorial_minimax(node, depth, is_maximizing):
    if not isinstance(node, list):  # a leaf
        return node
    if depth == 0:
        return 0  # a real program estimates the value here
    if is_maximizing:
        best = -inf
        for child in node:
            best = max(best, tutorial_minimax(child, depth - 1, False))
    else:
        best = inf
        for child in node:
            best = min(best, tutorial_minimax(child, depth - 1, True))
    return best


# %% [markdown] tags=["reference"]
# Tutorials call it `minimax(node, depth, is_maximizing)`. This tree is three plies deep, so we start with a depth of 3. Will the two functions agree?

# %% tags=["reference"]
tree = [5, [8, [2, 6, 1]], [4, 9]]
tutorial_minimax(tree, 3, True), minimax(TreeGame(tree)).value

# %% [markdown] tags=["reference"]
# When you read a new version, ask these three questions.
#
# | Question | This course | The textbook | Tutorials |
# |---|---|---|---|
# | Whose turn is it? | ask `game.to_move(state)` | MAX's in MAX-VALUE, MIN's in MIN-VALUE | read `is_maximizing` |
# | What are the children? | `game.result` of each move in `game.actions` | RESULT of each move in ACTIONS | a list in the node, or moves made on one board and then undone |
# | When does it stop? | at a terminal state | at a terminal state | at a terminal state, or when `depth` is 0 |
#
# The other two forms assume that the players always take turns. Ours also works when a player moves twice in a row. Stopping at depth 0, before the game is over, is the subject of lesson 7. In some tutorials `depth` counts up from 0 instead, and is used to prefer a quick win.

# %% [markdown]
# ## Recap
#
# - Three rules, applied by recursion, solve a tree of any shape.
# - The call stack holds one call for each node from the root down to the current one.
# - The recursion returns values. A move is chosen once, at the root.
#
# Next, a real game: [4. Tic-tac-toe](04_tic_tac_toe.ipynb)
