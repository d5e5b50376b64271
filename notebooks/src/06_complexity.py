# %% [markdown]
# # 6. Complexity
#
# Minimax solves tic-tac-toe in about a second. The same code works for chess. How long would it take to solve chess: an hour, a year, a century? Write down a guess.
#
# You will measure how much time and memory a search needs, and compare that with the theory. You will also see why the order of moves is so important.
#
# This lesson takes about 90 minutes, with a marked place to stop halfway.

# %%
import random
from statistics import mean

from minimax_edu import MAX, MIN, TicTacToe, TreeGame, alphabeta, check, count, minimax, trace
from minimax_edu.viz import draw_trace, draw_tree, line_chart
from minimax_edu.widgets import ComplexityExplorer

# %% [markdown]
# ## Two numbers describe a tree
#
# The **branching factor** *b* is the number of moves in each state. The **depth** *d* is the number of plies from the root to the leaves.

# %%
draw_tree(TreeGame([[4, 9, 2], [7, 5, 8], [1, 6, 3]]))

# %% [markdown]
# ### Exercise 1: count the leaves
#
# That tree has *b* = 3 and *d* = 2. How many leaves are there in a tree with *b* = 3 and *d* = 4?
#
# <details><summary>Hint</summary>
#
# Count the nodes on each level of the picture. What happens from one level to the next?
#
# </details>

# %% nbgrader={"grade_id": "uniform_leaves", "solution": true}
### BEGIN SOLUTION
uniform_leaves = 3**4
### END SOLUTION

# %% nbgrader={"grade_id": "check_uniform_leaves", "grade": true, "points": 1}
check("uniform_leaves", uniform_leaves)

# %% [markdown]
# Minimax reads every leaf, so its time grows like $b^d$. We write this as $O(b^d)$, which means "at most a fixed number times $b^d$". Let us measure it on random trees. We count leaves, not seconds, so that the result is the same on every computer. You can just run the next three cells. `forests` holds ten random trees for each depth.


# %%
def random_tree(b, d, rng):
    if d == 0:
        return rng.randrange(1_000_000)
    return [random_tree(b, d - 1, rng) for _ in range(b)]


def leaves_read(search, trees):
    return mean(count(search, TreeGame(tree)).leaves for tree in trees)


# %%
rng = random.Random(0)  # seeded, so that every run gives the same trees
b, depths = 3, range(1, 9)
forests = [[random_tree(b, d, rng) for _ in range(10)] for d in depths]
by_minimax = [leaves_read(minimax, trees[:1]) for trees in forests]

# %%
line_chart(
    depths,
    measured={"minimax, measured": by_minimax},
    theory={"theory: b to the power d": [b**d for d in depths]},
    xlabel="Depth d in plies, with b = 3",
    ylabel="Leaves read",
    log=False,
    alt="Minimax's leaves lie on the curve b to the power d, which triples with each ply.",
)

# %% [markdown]
# Each extra ply multiplies the work by *b*. Such growth is **exponential**, and it is soon too big for an ordinary chart. From here on we use a **log scale**: each line of the grid is ten times the line below it. Exponential growth then looks like a straight line. If the line is less steep, each ply multiplies the work by a smaller number.

# %% [markdown]
# ## The fewest leaves that a search can read
#
# Alpha-beta reads only five leaves of this tree. Could any search find the value with fewer?

# %%
draw_trace(trace(alphabeta, TreeGame([[5, 7, 8], [2, 4, 9], [1, 3, 6]])))

# %% [markdown]
# No. To be sure that it is worth 5, you must prove two things.
#
# - *MAX can get 5.* You need one move for MAX, and all of MIN's replies to it: the leaves 5, 7 and 8.
# - *MAX can get no more.* You need all of MAX's moves, and one reply by MIN to each: the leaves 5, 2 and 1.
#
# Both proofs use the leaf 5, at the end of the best line. So together they need 3 + 3 − 1 = 5 leaves.

# %% [markdown]
# The first proof follows one move on each of MAX's turns, and all *b* moves on each of MIN's turns. The second proof does the opposite. For example, with *b* = 3 and *d* = 3, the turns are MAX, MIN, MAX. The first proof has 1 × 3 × 1 leaves, and the second has 3 × 1 × 3. Together they need 3 + 9 − 1 = 11 of the 27 leaves.

# %% [markdown]
# ### Exercise 2: the minimum
#
# Return the number of leaves in the two proofs together, for any `b` and `d`. MAX moves first. `fewest_leaves(3, 2)` is 5.
#
# <details><summary>Hint 1</summary>
#
# Write out the two products for `d` = 4 and `d` = 5. How many times does `b` appear in each?
#
# </details>
# <details><summary>Hint 2</summary>
#
# MIN has `d // 2` turns, and MAX has the rest. In Python, `b` to the power `n` is `b**n`.
#
# </details>


# %% nbgrader={"grade_id": "fewest_leaves", "solution": true}
def fewest_leaves(b, d):
    ### BEGIN SOLUTION
    mins_turns = d // 2
    maxs_turns = d - mins_turns
    return b**mins_turns + b**maxs_turns - 1
    ### END SOLUTION


# %% nbgrader={"grade_id": "check_fewest_leaves", "grade": true, "points": 2}
check("fewest_leaves", fewest_leaves)

# %% [markdown]
# ## Order matters
#
# Donald Knuth and Ronald Moore showed in 1975 that alpha-beta reads exactly that minimum if it always tries the best move first. Let us test it. This function sorts every node's moves, best or worst first, and also gives the node's value. You do not need to understand its code.


# %%
def arranged(tree, best_first, maximizing=True):
    if not isinstance(tree, list):
        return tree, tree
    children = [arranged(child, best_first, not maximizing) for child in tree]
    children.sort(key=lambda child: child[0], reverse=maximizing == best_first)
    values = [value for value, _ in children]
    return max(values) if maximizing else min(values), [subtree for _, subtree in children]


# %% [markdown]
# We search the same trees in three orders, and take the mean (the average) of ten trees at each depth. Predict where each line will be on the chart.

# %%
best_first = [[arranged(tree, True)[1] for tree in trees] for trees in forests]
worst_first = [[arranged(tree, False)[1] for tree in trees] for trees in forests]
orders = {"worst move first": worst_first, "random order": forests, "best move first": best_first}
measured = {name: [leaves_read(alphabeta, trees) for trees in orders[name]] for name in orders}

# %% tags=["reference"]
from minimax_edu.exercises.course.complexity import fewest_leaves as knuth_moore

minimum = [knuth_moore(b, d) for d in depths]
line_chart(
    depths,
    measured,
    theory={"minimax": [b**d for d in depths], "Knuth-Moore minimum": minimum},
    xlabel="Depth d in plies, with b = 3",
    ylabel="Leaves read",
    alt="Best-first order lies on the minimum, worst-first near minimax, random order between.",
)

# %%
for name, leaves in measured.items():
    print(f"{name:>16}: {leaves[-1]:6,.0f} of {b**8:,} leaves at depth 8")

# %% [markdown]
# In the best order, alpha-beta reads exactly the minimum, which grows like $b^{d/2}$. So with the same work, it can search about twice as deep as minimax. In the worst order, it reads most of the leaves.

# %% [markdown]
# ### Random order
#
# Random order is between the best and the worst. Russell and Norvig's textbook, *Artificial Intelligence: A Modern Approach* (4th edition, section "Move ordering"), gives an estimate for it: roughly $O(b^{3d/4})$, when *b* is not very large. Do our trees agree?

# %%
line_chart(
    depths,
    measured={"random order": measured["random order"]},
    theory={"b to the power 3d/4": [b ** (3 * d / 4) for d in depths]},
    xlabel="Depth d in plies, with b = 3",
    ylabel="Leaves read",
    alt="The measured line is a little above the estimate, and has almost the same slope.",
)

# %% [markdown]
# Our line is higher, but it is about as steep. That is all that $O(\ldots)$ describes: how fast the work grows. By the estimate, each ply multiplies the work by $b^{3/4}$. Compare that with the last four plies of our trees.

# %%
at_depth = dict(zip(depths, measured["random order"], strict=True))
print(f"Measured:  × {(at_depth[8] / at_depth[4]) ** (1 / 4):.1f} for each ply")
print(f"Estimated: × {b ** (3 / 4):.1f} for each ply")

# %% [markdown]
# Suppose that minimax has time for 6 plies. By these estimates, alpha-beta has time for about 8 plies in random order, and about 12 in the best order.
#
# A good order is worth a lot. But our sorting cheated, because it solved the tree first. A real program has to guess which moves are strong.

# %% [markdown]
# ### Exercise 3: a better order
#
# The next cell makes a tic-tac-toe that tries its moves in the order that you choose. You only need to change its last line. Put the cells 0 to 8 in an order that makes alpha-beta enter fewer than 8,000 nodes. Then give that list as your answer.
#
# <details><summary>Hint</summary>
#
# A cell is strong if many winning lines pass through it.
#
# </details>


# %%
class OrderedTicTacToe(TicTacToe):
    def __init__(self, order):
        super().__init__()
        self.order = order

    def actions(self, state):
        return sorted(super().actions(state), key=self.order.index)


count(alphabeta, OrderedTicTacToe([0, 1, 2, 3, 4, 5, 6, 7, 8]))

# %% nbgrader={"grade_id": "move_order", "solution": true}
### BEGIN SOLUTION
move_order = [4, 0, 2, 6, 8, 1, 3, 5, 7]
### END SOLUTION

# %% nbgrader={"grade_id": "check_move_order", "grade": true, "points": 1}
check("move_order", move_order)

# %% [markdown]
# ## Halfway: a good place to stop
#
# You can now say how much time a search needs, and how the order of moves changes that. The second half is about memory and real games. It ends with a review of the core course.
#
# If you stop here, save the notebook. When you come back, choose **Run → Run All Cells**, and continue from this point.

# %% [markdown]
# ## Memory
#
# If the time is exponential, is the memory too?
#
# ### Exercise 4: calls at once
#
# Minimax searches a tree with *b* = 10 and *d* = 6, which has a million leaves. What is the largest number of `minimax_value` calls on the call stack at the same time?
#
# <details><summary>Hint</summary>
#
# In lesson 3's viewer, the stack held the nodes from the root down to the current one. A leaf gets a call too.
#
# </details>

# %% nbgrader={"grade_id": "calls_at_once", "solution": true}
### BEGIN SOLUTION
calls_at_once = 7
### END SOLUTION

# %% nbgrader={"grade_id": "check_calls_at_once", "grade": true, "points": 1}
check("calls_at_once", calls_at_once)

# %% [markdown]
# Each waiting call holds one state and a list of *b* moves, so the memory is $O(bd)$. To measure it, we use a game that counts its states and moves. The count goes up when one is made, and down when Python deletes one. You do not need to understand the details.


# %%
class Counted:
    alive = most = 0

    def __init__(self, plies_left=0):
        self.plies_left = plies_left
        Counted.alive += 1
        Counted.most = max(Counted.most, Counted.alive)

    def __del__(self):
        Counted.alive -= 1


# %%
class CountedGame:
    def to_move(self, state):
        return MAX if state.plies_left % 2 else MIN

    def actions(self, state):
        return [Counted() for _ in range(3)]

    def result(self, state, move):
        return Counted(state.plies_left - 1)

    def is_terminal(self, state):
        return state.plies_left == 0

    def utility(self, state):
        return 0


def most_held(search, d):
    Counted.alive = Counted.most = 0
    search(CountedGame(), Counted(d))
    return Counted.most


# %% [markdown]
# ## Broken on purpose
#
# On paper we draw the whole tree first, and back the values up afterwards. Here is a program that starts in the same way. It visits the same nodes as minimax. Does it need the same memory?


# %%
def whole_tree(game, state):
    if game.is_terminal(state):
        return state
    return state, [whole_tree(game, game.result(state, move)) for move in game.actions(state)]


# %%
line_chart(
    depths,
    measured={
        "whole tree first": [most_held(whole_tree, d) for d in depths],
        "minimax": [most_held(minimax, d) for d in depths],
    },
    theory={"b × d moves, d + 1 states": [3 * d + d + 1 for d in depths]},
    xlabel="Depth d in plies, with b = 3",
    ylabel="Most states and moves held",
    alt="Storing the tree takes exponential memory. Minimax holds b times d moves and d + 1 states.",
)

# %% [markdown]
# Storing the tree makes the memory exponential too, and it does not help the search. Minimax never stores the tree: it forgets each branch as soon as it has the branch's value. So its problem is time, not memory.

# %% [markdown]
# ## From tic-tac-toe to Go
#
# In a real game, $b$ changes from turn to turn, so we use an average. It is below 7 in Connect Four, for example, because columns fill up. Chess has about 35 moves a turn, and a game lasts about 80 plies. Find chess in the table below, and compare it with your guess. Then click the handle of the *d* slider, and raise *d* one ply at a time with the arrow keys. At which depth does minimax need more than a year? And alpha-beta at its best?

# %%
ComplexityExplorer(b=35, d=4)

# %% [markdown]
# <details><summary>Answer</summary>
#
# Minimax needs more than a year at 9 plies, and alpha-beta at 17.
#
# </details>
#
# The observable universe has roughly $10^{80}$ atoms, and chess has far more possible games than that. Going from $b^d$ to $b^{d/2}$ saves a huge amount of work, but it is still far from enough. So a chess program searches as deep as its time allows, and estimates the value there.

# %% [markdown]
# ### Exercise 5: how deep can you search?
#
# You have time to read `budget` leaves, and `budget` is at least 1. Return the greatest depth that alpha-beta can finish, if the moves are in the best order. Use your `fewest_leaves`. For example, `deepest_search(3, 20)` is 4: depth 4 takes 17 leaves, and depth 5 takes 35.
#
# <details><summary>Hint</summary>
#
# Start at depth 0, and use a `while` loop that asks whether one more ply would still fit in the budget.
#
# </details>


# %% nbgrader={"grade_id": "deepest_search", "solution": true}
def deepest_search(b, budget):
    ### BEGIN SOLUTION
    depth = 0
    while fewest_leaves(b, depth + 1) <= budget:
        depth += 1
    return depth
    ### END SOLUTION


# %% nbgrader={"grade_id": "check_deepest_search", "grade": true, "points": 2}
check("deepest_search", deepest_search)

# %% [markdown]
# ## Review
#
# Here are three questions on the whole core course. Try them on paper, without looking back. In this tree MIN moves first.

# %%
draw_tree(TreeGame([[4, [6, 9]], [[7, 8], 1], [[3, 2], 5]], root=MIN))

# %% [markdown]
# ### Exercise 6: its value
#
# What is the tree worth?
#
# <details><summary>Hint</summary>
#
# Start with E, F and G, and look at each triangle to see whose turn it is.
#
# </details>

# %% nbgrader={"grade_id": "review_value", "solution": true}
### BEGIN SOLUTION
review_value = 5
### END SOLUTION

# %% nbgrader={"grade_id": "check_review_value", "grade": true, "points": 1}
check("review_value", review_value)

# %% [markdown]
# ### Exercise 7: its cuts
#
# Which leaves does alpha-beta skip, going from left to right? Answer with a list of the numbers in those leaves.
#
# <details><summary>Hint</summary>
#
# Write α and β beside each node as you arrive. After B, the root has a β.
#
# </details>

# %% nbgrader={"grade_id": "review_cuts", "solution": true}
### BEGIN SOLUTION
review_cuts = [1]
### END SOLUTION

# %% nbgrader={"grade_id": "check_review_cuts", "grade": true, "points": 1}
check("review_cuts", review_cuts)

# %% [markdown]
# ### Exercise 8: true or false
#
# List the letters of the true statements, such as `["a", "c"]`.
#
# - **a.** Pruning can change the root's value.
# - **b.** MAX gets at least the value, even against a weak opponent.
# - **c.** A node that made a cut always returns its true value.
# - **d.** Minimax needs memory for the whole tree.
# - **e.** The order of the moves changes how much alpha-beta reads.
# - **f.** If a search chooses a slow win instead of a quick win, the search must have a bug.
#
# <details><summary>Hint</summary>
#
# Two are true. For each of the others, one of the lessons showed why it is false.
#
# </details>

# %% nbgrader={"grade_id": "review_statements", "solution": true}
### BEGIN SOLUTION
true_statements = ["b", "e"]
### END SOLUTION

# %% nbgrader={"grade_id": "check_review_statements", "grade": true, "points": 1}
check("review_statements", true_statements)

# %% [markdown]
# ## Recap
#
# | | Leaves read | Memory |
# |---|---|---|
# | Minimax | $b^d$ | $O(bd)$ |
# | Alpha-beta, best order | about $b^{d/2}$ | $O(bd)$ |
# | Alpha-beta, random order | roughly $b^{3d/4}$ | $O(bd)$ |
# | Alpha-beta, worst order | up to $b^d$ | $O(bd)$ |
#
# You can now describe a game, solve it, prune the search and say what it costs. That completes the core course. The glossary has every term and the algorithms on one page. It is on the course's website, and in the file `docs/glossary.md`.
#
# Next, games that are too big to solve: [7. Evaluation](07_evaluation.ipynb)
