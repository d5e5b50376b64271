# %% [markdown]
# # 6. Complexity
#
# Minimax solves tic-tac-toe in a second or so. Chess has rules too, so how long would chess take: an hour, a year, a century? Write down a guess.
#
# In about 50 minutes you will measure what a search costs in time and in memory, set that beside the theory, and see why the order of moves matters so much.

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
# That tree has *b* = 3 and *d* = 2. How many leaves has a tree with *b* = 3 and *d* = 4?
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
# Minimax reads every leaf, so its time grows like $b^d$. We write $O(b^d)$: "in proportion to $b^d$, at most". Let us measure it on random trees. We count leaves, not seconds, so that the result is the same on every computer.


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
# Each extra ply multiplies the work by *b*. Such growth is **exponential**, and it soon leaves any ordinary chart. From here on we use a **log scale**, where each gridline is ten times the one below. Exponential growth then looks like a straight line, and a gentler slope means a smaller factor for each ply.

# %% [markdown]
# ## The least that a search can read
#
# Alpha-beta reads only five leaves of this tree. Could any search manage with fewer?

# %%
draw_trace(trace(alphabeta, TreeGame([[5, 7, 8], [2, 4, 9], [1, 3, 6]])))

# %% [markdown]
# No. To be sure that it is worth 5, you must prove two things.
#
# - *MAX can get 5.* That takes one move for MAX, against every reply: the leaves 5, 7 and 8.
# - *MAX can get no more.* That takes one reply for MIN, against every move: the leaves 5, 2 and 1.
#
# The proofs share the leaf at the end of the best line, so they need 3 + 3 − 1 = 5 leaves.

# %% [markdown]
# Each proof follows one move for the player whom it defends, and all *b* moves for the other. Take *b* = 3 and *d* = 3, where the turns are MAX, MIN, MAX. The first proof has 1 × 3 × 1 leaves and the second 3 × 1 × 3. Together they need 3 + 9 − 1 = 11 of the 27.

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
# Donald Knuth and Ronald Moore showed in 1975 that alpha-beta reads just that minimum if it always tries the best move first. Let us test it. This function sorts every node's moves, best or worst first, and also gives the node's value. You need not follow how.


# %%
def arranged(tree, best_first, maximizing=True):
    if not isinstance(tree, list):
        return tree, tree
    children = [arranged(child, best_first, not maximizing) for child in tree]
    children.sort(key=lambda child: child[0], reverse=maximizing == best_first)
    values = [value for value, _ in children]
    return max(values) if maximizing else min(values), [subtree for _, subtree in children]


# %% [markdown]
# We search the same trees in three orders, and take the mean of ten trees at each depth. Predict where each line will lie.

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
    ylabel="Leaves read by alpha-beta",
    alt="Best-first order lies on the minimum, worst-first near minimax, random order between.",
)

# %%
for name, leaves in measured.items():
    print(f"{name:>16}: {leaves[-1]:6,.0f} of {b**8:,} leaves at depth 8")

# %% [markdown]
# The best order lands exactly on the minimum, with half of minimax's slope: the cost is about $b^{d/2}$, so the same work searches twice as deep. In the worst order, most of the saving is gone.
#
# Our sorting cheated, since it solved the tree first. A real program has to guess which moves are strong.

# %% [markdown]
# ### Exercise 3: a better order
#
# The next cell makes a tic-tac-toe that lists its moves in an order of your choosing; only its last line concerns you. Find an order of the cells 0 to 8 with which alpha-beta enters fewer than 8,000 nodes.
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
# ## Memory
#
# If the time is exponential, is the memory too?
#
# ### Exercise 4: calls at once
#
# Minimax searches a tree with *b* = 10 and *d* = 6, which has a million leaves. At most how many calls of `minimax_value` are on the call stack at one time?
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
# Each waiting call holds one state and a list of *b* moves, so the memory is $O(bd)$. To measure it, we use a game whose states and moves keep count of themselves: up when one is made, and down when Python throws it away. You need not follow the details.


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
# Storing the tree makes the memory exponential too, for no gain. Minimax never holds the tree: it forgets each branch once it has the value. It runs out of time long before it runs out of memory.

# %% [markdown]
# ## From tic-tac-toe to Go
#
# Chess has about 35 moves a turn, and a game lasts about 80 plies. Compare its row with your guess. Then click the handle of the *d* slider, then raise it a ply at a time with the arrow keys. When does minimax need more than a year? And alpha-beta?

# %%
ComplexityExplorer(b=35, d=4)

# %% [markdown]
# The observable universe has roughly $10^{80}$ atoms, and chess has far more possible games than that. Halving the exponent is a huge gain, and nowhere near enough. So a chess program searches as deep as its time allows, and estimates the value there.

# %% [markdown]
# ### Exercise 5: how deep can you afford?
#
# You have time to read `budget` leaves, and `budget` is at least 1. Return the greatest depth that alpha-beta can finish at its best, using your `fewest_leaves`. For example, `deepest_search(3, 20)` is 4: depth 4 takes 17 leaves, and depth 5 takes 35.
#
# <details><summary>Hint</summary>
#
# Start at depth 0, and use a `while` loop that asks whether one more ply would still fit.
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
# Three questions on the whole core course. Try them on paper, without looking back. In this tree MIN moves first.

# %%
draw_tree(TreeGame([[4, [6, 9]], [[7, 8], 1], [[3, 2], 5]], root=MIN))

# %% [markdown]
# ### Exercise 6: its value
#
# What is the tree worth?
#
# <details><summary>Hint</summary>
#
# Start with E, F and G, and go by the triangles.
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
# Which leaves does alpha-beta skip, going from left to right? List the values written in them.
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
# - **c.** A node that was cut short returns its true value.
# - **d.** Minimax needs memory for the whole tree.
# - **e.** The order of the moves changes how much alpha-beta reads.
# - **f.** A search that passes up a quick win for a slow one has a bug.
#
# <details><summary>Hint</summary>
#
# Two are true. Each of the others was broken on purpose, or ruled out, in one of the lessons.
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
# | Alpha-beta, worst order | up to $b^d$ | $O(bd)$ |
#
# You can now describe a game, solve it, prune the search and say what it costs. That completes the core course. The glossary, linked from the course's README, has every term and the algorithms on one page.
#
# Next, games too big to solve: [7. Evaluation](07_evaluation.ipynb)
