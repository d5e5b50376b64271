# %% [markdown]
# # 5. Alpha-beta
#
# Here are the two bags of lesson 2 again. One has 3 and 5. The other has 2 and one more prize. Can you choose your bag without looking at that last prize? Try any number in place of the 9, as large or as small as you like.
#
# You will learn to skip the branches that cannot change the result, first by hand and then in code. You will also learn what a search's numbers mean after it has skipped something.
#
# This lesson takes about 90 minutes, with a marked place to stop halfway. The last section, on other versions of alpha-beta, takes about 25 minutes more.

# %%
from math import inf

from minimax_edu import MAX, MIN, TicTacToe, TreeGame, alphabeta, check, count, minimax, trace
from minimax_edu.viz import draw_trace, draw_tree, show_source
from minimax_edu.widgets import Practice, TreeExplorer

TreeExplorer("3, 5, 2, 9")

# %% [markdown]
# The root stays at 3. After B, MAX is sure to get 3. At C the first leaf is 2, so C is worth 2 *or less*. MAX will not choose C, so we do not need to read the last leaf. Skipping the rest of a node's moves is called a **cut**, or **pruning**.
#
# To see the cut, set **Search** to Alpha-beta above. You can also type a tree from your own homework there, such as `A(B(3 12 8) C(2 4 6))`, and tick **Step by step**.

# %%
draw_trace(trace(alphabeta, TreeGame([[3, 5], [2, 9]])))

# %% [markdown]
# ### Exercise 1: find the cuts
#
# Read the leaves of this tree from left to right. Stop reading a node's leaves as soon as you know that MAX will not choose that node. Which leaves do you never read? Answer with a list of the numbers in those leaves.
#
# <details><summary>Hint</summary>
#
# How much is MAX sure to get after B? In C and in D, stop after the first leaf that is not higher than that.
#
# </details>

# %%
draw_tree(TreeGame([[5, 8, 6], [3, 9, 7], [10, 4, 1]]))

# %% nbgrader={"grade_id": "skipped_leaves", "solution": true}
### BEGIN SOLUTION
skipped_leaves = [9, 7, 1]
### END SOLUTION

# %% nbgrader={"grade_id": "check_skipped_leaves", "grade": true, "points": 1}
check("skipped_leaves", skipped_leaves)

# %% [markdown]
# ## The window
#
# To cut like this, each call needs two numbers. They describe the **path** from the root down to the current node:
#
# - **α** (alpha): the best (highest) value for MAX found so far on the path. It starts at −∞.
# - **β** (beta): the best (lowest) value for MIN found so far on the path. It starts at +∞.
#
# MAX can already make the result α or higher. MIN can already make it β or lower. Only values between α and β can still change the result. The pair is called the **window**.

# %% [markdown]
# **Alpha-beta** is minimax with three more rules:
#
# 1. A call passes its current α and β down to each child. Only a value comes back up.
# 2. At a MAX node, if that value is higher than α, it becomes the call's new α. At a MIN node, if it is lower than β, it becomes the call's new β.
# 3. As soon as α ≥ β, the window is **closed**. The call skips its remaining moves and returns its best value so far.
#
# Step through this search. Before each step, say what α and β will be. There are two cuts, one by each player. `code=False` hides the code, since you will write it yourself.

# %%
trace(alphabeta, TreeGame([[[3, 5], [6, 9]], [[1, 2], [8, 4]]]), code=False)

# %% [markdown]
# ### Exercise 2: follow the window
#
# What are α and β when the search arrives at F in this tree? Answer with a pair, `(alpha, beta)`, and write `inf` for ∞.
#
# <details><summary>Hint</summary>
#
# By then B has returned its value to A. What does that do to A's window? C gets a copy of that window, and no value has come back to C yet.
#
# </details>

# %%
draw_tree(TreeGame([[[4, 7], [9, 2]], [[1, 6], [8, 3]]]))

# %% nbgrader={"grade_id": "window_at_f", "solution": true}
### BEGIN SOLUTION
window_at_f = (7, inf)
### END SOLUTION

# %% nbgrader={"grade_id": "check_window_at_f", "grade": true, "points": 1}
check("window_at_f", window_at_f)

# %% [markdown]
# ## Practice
#
# Do one or two searches by hand before you write the code. **Check** marks every box that you have filled, and explains the first one that is wrong. Come back later for the larger and harder ones.

# %%
Practice("alphabeta", difficulty="medium")

# %% [markdown]
# ### Exercise 3: write it
#
# Return the value of `state`, following the three rules. Either player may be the first to move. In the `def` line, `alpha=-inf` and `beta=inf` are default values: Python uses them only when a call does not give its own.
#
# <details><summary>Hint 1</summary>
#
# Start from a minimax that keeps the best value so far: at first `-inf` for MAX and `inf` for MIN. Do not collect all the values in a list first, because then there is nothing left to skip.
#
# </details>
# <details><summary>Hint 2</summary>
#
# Four things happen in the loop: search the child with the current window, update the best, update your own side of the window, and `break` if the window has closed.
#
# </details>


# %% nbgrader={"grade_id": "alphabeta_value", "solution": true}
def alphabeta_value(game, state, alpha=-inf, beta=inf):
    ### BEGIN SOLUTION
    if game.is_terminal(state):
        return game.utility(state)
    maximizing = game.to_move(state) == MAX
    best = -inf if maximizing else inf
    for move in game.actions(state):
        value = alphabeta_value(game, game.result(state, move), alpha, beta)
        if maximizing:
            best = max(best, value)
            alpha = max(alpha, best)
        else:
            best = min(best, value)
            beta = min(beta, best)
        if alpha >= beta:
            break
    return best
    ### END SOLUTION


# %% nbgrader={"grade_id": "check_alphabeta_value", "grade": true, "points": 4}
check("alphabeta_value", alphabeta_value)

# %% [markdown]
# ## Deep cuts
#
# Trace your function on this tree. At the root, MAX finds 5, so α = 5. This α goes down through B and C to D, three levels below. MIN finds 3 at D, which is below α, so the leaf 4 is cut. That is a **deep cut**. It is the reason why a call passes down both numbers, even the one that it never changes.

# %%
trace(alphabeta_value, TreeGame([5, [[[3, 4], 7], 8]]))

# %% [markdown] tags=["reference"]
# Here is the package's version, to compare with yours.

# %% tags=["reference"]
import minimax_edu

show_source(minimax_edu.alphabeta_value)

# %% [markdown]
# Pruning never changes the root's value, because it skips only branches that a player would not choose. It only saves work. What percentage of tic-tac-toe's nodes does it skip? Guess first. `count` runs a search and counts its nodes, which takes a few seconds.

# %%
game = TicTacToe()
full, pruned = count(minimax, game).nodes, count(alphabeta, game).nodes
print(f"Minimax enters {full:,} nodes and alpha-beta {pruned:,}: {1 - pruned / full:.1%} fewer.")

# %% [markdown]
# ## Halfway: a good place to stop
#
# You can now prune a tree by hand, and you have written alpha-beta. The second half is about what its numbers mean, and about its common bugs.
#
# If you stop here, save the notebook. When you come back, choose **Run → Run All Cells**, and continue from this point.

# %% [markdown]
# ## Bounds are not values
#
# The root's value is exact. But a node that made a cut has not seen all its moves, so it returns only a **bound**: its true value is "at most this" or "at least this". Its parent does not need to know more.
#
# To tell a value from a bound, look at the α and β that the call was given. If α < result < β, the result is exact. Any other result may be only a bound.
#
# ### Exercise 4: read a bound
#
# A MIN node is called with α = 6. It reads a leaf worth 4, cuts its other leaf, and returns 4. What is its true value: `"exactly 4"`, `"at least 4"` or `"at most 4"`?
#
# <details><summary>Hint</summary>
#
# What would the node be worth if the unread leaf were 1? And if it were 9?
#
# </details>

# %% nbgrader={"grade_id": "bound_meaning", "solution": true}
### BEGIN SOLUTION
bound_meaning = "at most 4"
### END SOLUTION

# %% nbgrader={"grade_id": "check_bound_meaning", "grade": true, "points": 1}
check("bound_meaning", bound_meaning)

# %% [markdown]
# ## Broken on purpose
#
# In this tree both of the root's moves come back with the number 3. With plain minimax, a **tie** (two equal values) means that both moves are equally good. Suppose that MAX takes the second, to C. Look at the leaves below C. What does MAX really get?

# %%
tie = TreeGame([[3, 5], [3, -9]])
draw_trace(trace(alphabeta, tie))

# %% [markdown]
# A loop that compares with `>=` makes exactly that choice.

# %%
best = -inf
for move, returned in [(0, 3), (1, 3)]:
    if returned >= best:
        best, choice = returned, move
print(f"Move {choice} is really worth {minimax(tie, tie.result(tie.initial, choice)).value}")

# %% [markdown]
# B's 3 is a value. C's 3 is only a bound, and the cut hides a −9. After pruning, a later move that looks equal may be much worse. Change your choice only for a move that is better, not equal: use `>` for MAX and `<` for MIN. This is only about choosing a move. The test for a cut is still `alpha >= beta`.

# %% [markdown]
# ### Exercise 5: the best move, with pruning
#
# Return the best move for the player whose turn it is, using your `alphabeta_value`. The root keeps a window too, so the value of one move can cause cuts in the search of the next.
#
# <details><summary>Hint</summary>
#
# Start with `alpha, beta = -inf, inf` and pass both to each child's search. For MAX, a move is a new best when its value is above `alpha`, and then that value becomes `alpha`. For MIN, do the same with a value below `beta`.
#
# </details>


# %% nbgrader={"grade_id": "pruned_best_move", "solution": true}
def pruned_best_move(game, state):
    ### BEGIN SOLUTION
    maximizing = game.to_move(state) == MAX
    alpha, beta = -inf, inf
    choice = None
    for move in game.actions(state):
        value = alphabeta_value(game, game.result(state, move), alpha, beta)
        if maximizing and value > alpha:
            alpha, choice = value, move
        elif not maximizing and value < beta:
            beta, choice = value, move
    return choice
    ### END SOLUTION


# %% nbgrader={"grade_id": "check_pruned_best_move", "grade": true, "points": 3}
check("pruned_best_move", pruned_best_move)

# %% [markdown]
# ## Find the bug
#
# Someone gives you a function, `suspect_search`, and says that it is alpha-beta. It returns the right value for this tree, but it has a bug. Step through it, and compare each α and β with the three rules.

# %%
from minimax_edu.exercises import suspect_search

trace(suspect_search, TreeGame([[3, 5], [2, 9]]))

# %% [markdown]
# ### Exercise 6: make it fail
#
# Give a tree, as nested lists, on which `suspect_search` returns the wrong value. MAX moves first.
#
# <details><summary>Hint</summary>
#
# Which part of the tree above did it skip without a good reason? Change the leaves so that this part is the best for MAX.
#
# </details>

# %% nbgrader={"grade_id": "expose_the_bug", "solution": true}
### BEGIN SOLUTION
telling_tree = [[3, 5], [9, 8]]
### END SOLUTION

# %% nbgrader={"grade_id": "check_expose_the_bug", "grade": true, "points": 2}
check("expose_the_bug", telling_tree)

# %% [markdown]
# ### Exercise 7: name it
#
# Which bug does `suspect_search` have?
#
# - `"no pruning"`: it never stops early.
# - `"swapped window"`: α and β change places on the way down.
# - `"shared window"`: all calls share one α and one β, instead of each having its own.
# - `"beta never changes"`: MIN does not lower β.
#
# <details><summary>Hint</summary>
#
# By rule 2, which of the two numbers may a MAX node change? See what happens at A.
#
# </details>

# %% nbgrader={"grade_id": "name_the_bug", "solution": true}
### BEGIN SOLUTION
the_bug = "shared window"
### END SOLUTION

# %% nbgrader={"grade_id": "check_name_the_bug", "grade": true, "points": 1}
check("name_the_bug", the_bug)

# %% [markdown]
# ## Other versions of alpha-beta
#
# Books and courses write alpha-beta in slightly different ways. All of them find the same value at the root. But they can read different leaves, and write different numbers at the nodes below the root. Before an exam, find out which version your course uses.

# %% [markdown] tags=["reference"]
# ### Two functions
#
# As with minimax, Russell and Norvig's textbook has one function for each player. Here is the idea in our words, as pseudocode.
#
# ```text
# MAX-VALUE(state, α, β):                   MIN-VALUE(state, α, β):
#   if the game is over:                      if the game is over:
#     return its utility                        return its utility
#   v ← −∞                                    v ← +∞
#   for each move:                            for each move:
#     child ← the state after it                child ← the state after it
#     v ← max(v, MIN-VALUE(child, α, β))        v ← min(v, MAX-VALUE(child, α, β))
#     if v ≥ β: return v                        if v ≤ α: return v
#     α ← max(α, v)                             β ← min(β, v)
#   return v                                  return v
# ```
#
# Its `v` is our `best`. The tests `v ≥ β` and `v ≤ α` make the same cuts as our `alpha >= beta`. Tutorials often add `alpha` and `beta` to `minimax(node, depth, is_maximizing)`, and write `if beta <= alpha: break`. That is the same test again.

# %% [markdown]
# ### Cutting on equality
#
# Our rule cuts when α ≥ β, so it also cuts when α and β are equal. A move that can only tie is not worth more work. The **strict** rule cuts only when α > β. Berkeley's course CS188 asks for the strict rule in its Pacman project.

# %% [markdown] tags=["reference"]
# Here are the two functions in Python, with the strict rule. On the tree with the tie, our rule skipped the −9. Will this version read it?


# %% tags=["reference"]
def strict_max(game, state, alpha=-inf, beta=inf):
    if game.is_terminal(state):
        return game.utility(state)
    v = -inf
    for move in game.actions(state):
        v = max(v, strict_min(game, game.result(state, move), alpha, beta))
        if v > beta:  # the textbook has >= here
            return v
        alpha = max(alpha, v)
    return v


def strict_min(game, state, alpha=-inf, beta=inf):
    if game.is_terminal(state):
        return game.utility(state)
    v = inf
    for move in game.actions(state):
        v = min(v, strict_max(game, game.result(state, move), alpha, beta))
        if v < alpha:  # the textbook has <= here
            return v
        beta = min(beta, v)
    return v


# %% tags=["reference"]
draw_trace(trace(strict_max, tie))

# %% [markdown] tags=["reference"]
# After C's first leaf, α and β are both 3. The strict rule goes on and finds the −9, so C no longer looks as good as B. The cost is more work. In tic-tac-toe every utility is +1, 0 or −1, so ties are very common.

# %% tags=["reference"]
print(f"Cutting when α ≥ β: {pruned:7,} nodes")
print(f"Cutting when α > β: {count(strict_max, game).nodes:7,} nodes")

# %% [markdown]
# ### Exercise 8: two rules for a cut
#
# How many leaves of this tree does alpha-beta read if it cuts when α ≥ β? How many does it read if it cuts only when α > β? Answer with a pair of numbers, in that order.
#
# <details><summary>Hint</summary>
#
# After B, α is 4. In C and in D, the first rule stops after a leaf of 4 or less. The strict rule stops only after a leaf below 4.
#
# </details>

# %%
draw_tree(TreeGame([[4, 6, 8], [4, 2, 7], [5, 4, 9]]))

# %% nbgrader={"grade_id": "equality_cuts", "solution": true}
### BEGIN SOLUTION
equality_cuts = (6, 8)
### END SOLUTION

# %% nbgrader={"grade_id": "check_equality_cuts", "grade": true, "points": 1}
check("equality_cuts", equality_cuts)

# %% [markdown]
# ### Fail-soft and fail-hard
#
# A call **fails** when its result is not inside its window. This is not an error: it means only that the result may be a bound. Which number should the call return then?
#
# - **Fail-soft** returns the best value that it found, even outside the window. This course and the textbook do that.
# - **Fail-hard** returns the nearest edge of the window: α instead of a lower value, and β instead of a higher value.
#
# Here is fail-soft. C is called with α = 6, and reads a 2. What would fail-hard return from C?

# %%
bags = TreeGame([[6, 8], [2, 9]])
draw_trace(trace(alphabeta, bags))

# %% [markdown] tags=["reference"]
# A fail-hard search does not need the variable `best`. It returns α or β.


# %% tags=["reference"]
def fail_hard(game, state, alpha=-inf, beta=inf):
    if game.is_terminal(state):
        return game.utility(state)
    maximizing = game.to_move(state) == MAX
    for move in game.actions(state):
        value = fail_hard(game, game.result(state, move), alpha, beta)
        if maximizing:
            alpha = max(alpha, value)
        else:
            beta = min(beta, value)
        if alpha >= beta:
            return beta if maximizing else alpha
    return alpha if maximizing else beta


draw_trace(trace(fail_hard, bags))

# %% [markdown]
# Fail-soft says that C is worth at most 2. Fail-hard says that C is worth at most 6. Both are true, and both searches make the same cuts. But "at most 2" tells us more, which helps a program that saves its results to use again. With fail-hard, C also seems to tie with B, so the root must keep the first of equal moves.

# %% [markdown]
# ### Exercise 9: fail-hard by hand
#
# In this tree MIN moves first. Search it with fail-hard alpha-beta, from left to right. Which numbers do B, C and D return? Answer with a list of three numbers, in that order.
#
# <details><summary>Hint</summary>
#
# After B, the root has a new β. C and D are both called with it. Which of them finds a value above β?
#
# </details>

# %%
draw_tree(TreeGame([[3, 5], [8, 1], [2, 4]], root=MIN))

# %% nbgrader={"grade_id": "fail_hard_results", "solution": true}
### BEGIN SOLUTION
fail_hard_results = [5, 5, 4]
### END SOLUTION

# %% nbgrader={"grade_id": "check_fail_hard_results", "grade": true, "points": 1}
check("fail_hard_results", fail_hard_results)

# %% [markdown]
# ## Recap
#
# - α is the best value for MAX found so far on the path, and β is the best for MIN. When α ≥ β, the node's other moves cannot change the result.
# - The window goes down, and each call has its own copy. Only values come up.
# - The root's value is the same as with minimax. A result of α or less means "at most this", and a result of β or more means "at least this".
# - Other versions cut only when α > β, or return the edge of the window (fail-hard). The root's value is still the same.
#
# To check an alpha-beta that you wrote elsewhere, or a tree from your homework, open [Debug your own program](debug_your_own_program.ipynb).
#
# How much work does alpha-beta save, and is that enough for chess? [6. Complexity](06_complexity.ipynb)
