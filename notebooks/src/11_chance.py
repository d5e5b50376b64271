# %% [markdown]
# # 11. Chance
#
# You may take 3 coins, or toss a fair coin for 10 or nothing. Minimax says: take the 3, because the toss might go against you. If you were offered this every day, would you agree?
#
# In about 40 minutes you will extend minimax to games with dice, see why the size of a utility now matters, and play a small backgammon. You need lessons 0 to 7.

# %%
from functools import cache
from math import inf

from minimax_edu import MAX, MIN, ChanceTree, TreeGame, alphabeta, check, expectiminimax, trace
from minimax_edu.players import match, search_player
from minimax_edu.viz import draw_tree, show_source
from minimax_edu.widgets import GameBoard

draw_tree(TreeGame([3, [0, 10]]), values=True)

# %% [markdown]
# ## Dice have no wishes
#
# That tree casts the coin as MIN, an enemy. But a coin gives 10 half of the time, so the toss brings 5 a day on average. We draw it as a circle, a **chance node**, with a probability on each branch.

# %%
toss = ChanceTree([3, [(0.5, 0), (0.5, 10)]])
draw_tree(toss, values=True)

# %% [markdown]
# A chance node is worth its **expected value**: each child's value times its probability, all added up.
#
# ### Exercise 1: an expected value
#
# What is this chance node worth?
#
# <details><summary>Hint</summary>
#
# Out of four plays, how many would you expect to give 8, and how many 4?
#
# </details>

# %%
draw_tree(ChanceTree([(0.25, 8), (0.75, 4)]))

# %% nbgrader={"grade_id": "chance_value", "solution": true}
### BEGIN SOLUTION
chance_value = 0.25 * 8 + 0.75 * 4
### END SOLUTION

# %% nbgrader={"grade_id": "check_chance_value", "grade": true, "points": 1}
check("chance_value", chance_value)

# %% [markdown]
# ## A third kind of node
#
# A game with chance has two more parts. `game.is_chance(state)` says whether the dice decide next. If so, `game.chances(state)` lists the pairs `(outcome, probability)`, and `game.result(state, outcome)` applies one. There are no `actions` in such a state.
#
# In a tree, an outcome is a branch's number, as a move is, and not the prize below it. Mind the order too: it is the reverse of how we typed the tree.

# %%
state = toss.result(toss.initial, 1)
toss.is_chance(state), toss.chances(state)

# %% [markdown]
# ### Exercise 2: expectiminimax
#
# Minimax with this extra case is called **expectiminimax**. Write it: return the value of `state`.
#
# <details><summary>Hint</summary>
#
# Keep your `minimax_value`, renamed. After the base case, add one for chance that loops with `for outcome, probability in game.chances(state):`.
#
# </details>


# %% nbgrader={"grade_id": "expectiminimax_value", "solution": true}
def expectiminimax_value(game, state):
    ### BEGIN SOLUTION
    if game.is_terminal(state):
        return game.utility(state)
    if game.is_chance(state):
        total = 0
        for outcome, probability in game.chances(state):
            total += probability * expectiminimax_value(game, game.result(state, outcome))
        return total
    values = [expectiminimax_value(game, game.result(state, move)) for move in game.actions(state)]
    return max(values) if game.to_move(state) == MAX else min(values)
    ### END SOLUTION


# %% nbgrader={"grade_id": "check_expectiminimax_value", "grade": true, "points": 4}
check("expectiminimax_value", expectiminimax_value)

# %% [markdown]
# Here MAX moves, the dice are rolled, and MIN replies. Predict the root's value, then step through your function.

# %%
tree = ChanceTree([[(0.5, [2, 4]), (0.5, [7, 4])], [(0.25, [6, 0]), (0.75, [5, 8])]])
trace(expectiminimax_value, tree)

# %% tags=["reference"]
import minimax_edu.search.expectiminimax

show_source(minimax_edu.search.expectiminimax.expectiminimax_value)

# %% [markdown]
# ## Broken on purpose
#
# Minimax only compares numbers, so any that keep their order give the same moves. Let us rely on that, and square the leaves of this tree: 2, 5 and 10 become 4, 25 and 100. The order is the same. Is the move?

# %%
draw_tree(ChanceTree([5, [(0.75, 2), (0.25, 10)]]), values=True)

# %%
draw_tree(ChanceTree([25, [(0.75, 4), (0.25, 100)]]), values=True)

# %% [markdown]
# The move has changed. An average depends on *how much* better one leaf is than another. With dice, an evaluation must be in proportion to what a position is really worth, such as the chance of winning. Merely ranking positions is no longer enough.

# %% [markdown]
# ### Exercise 3: the tipping point
#
# Go back to the tree with 5, 2 and 10. What prize, in place of the 10, would make the gamble exactly as good as the sure 5?
#
# <details><summary>Hint</summary>
#
# Call the prize x, and write down the gamble's expected value. What must that equal?
#
# </details>

# %% nbgrader={"grade_id": "tipping_prize", "solution": true}
### BEGIN SOLUTION
tipping_prize = 14
### END SOLUTION

# %% nbgrader={"grade_id": "check_tipping_prize", "grade": true, "points": 1}
check("tipping_prize", tipping_prize)

# %% [markdown]
# ## A small backgammon
#
# Backgammon hides nothing, but it has dice, so it needs expectiminimax. Ours has ten points, four checkers each and one four-sided die.
#
# - X runs from point 1 towards 10, and O the other way. Roll, then move one checker that far. If you cannot, pass.
# - Two or more enemy checkers **block** a point.
# - Landing on a lone one **hits** it, which sends it to wait beside the board, on the **bar**. It must come in again from the start before its owner makes any other move.
# - With all four in your last four points, you may **bear off**: take one off the far end, by the exact roll, or by a larger one if it is your rearmost. The first to bear off all four wins.
#
# The die rolls by itself. Click a checker, then the point where it lands.

# %%
from minimax_edu import Backgammon

game = Backgammon()
GameBoard(game)

# %% [markdown]
# The computer estimates a position by who leads the race. Each roll multiplies the tree by four, and an average needs all of its parts, so alpha-beta's cuts do not carry over. `minimax` and `alphabeta` refuse the game outright.

# %%
try:
    alphabeta(game)
except ValueError as error:
    print(error)

# %% [markdown]
# ## Against a pessimist
#
# We can make alpha-beta play anyway, by rewriting the game so that the opponent chooses every roll. Both players then look three moves ahead, with the same evaluation. For the pessimist the two rolls in between count as plies too. You need not follow the class.


# %%
class HostileDice:
    def __init__(self, enemy):
        self.enemy, self.result, self.evaluate = enemy, game.result, game.evaluate
        self.is_terminal, self.utility = game.is_terminal, game.utility

    def to_move(self, state):
        return self.enemy if game.is_chance(state) else game.to_move(state)

    def actions(self, state):
        return [1, 2, 3, 4] if game.is_chance(state) else game.actions(state)


def pessimist(game, state):
    enemy = MIN if game.to_move(state) == MAX else MAX
    return alphabeta(HostileDice(enemy), state, depth=5).move


# %%
realist = search_player(expectiminimax, depth=3)
result = match(game, cache(realist), cache(pessimist), games=200, progress=True)
print("Expectiminimax", result)

# %% [markdown]
# Does the interval exclude 50%? Luck decides most games this short, so a real edge takes many games to show. With `games=2000`, which takes a few minutes, the whole interval lies above 50%: it pays to treat dice as dice.
#
# ## Recap
#
# - A chance node is worth the average of its children, weighted by their probabilities.
# - The value is now what you get on average, and no longer a guarantee for one game.
# - With chance, the sizes of utilities matter, and not just their order.
#
# Next, chance as a tool: [12. Monte Carlo](12_monte_carlo.ipynb)
