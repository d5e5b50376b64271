# %% [markdown]
# # 12. Monte Carlo
#
# Suppose that you know a game's rules and nothing else. You have no evaluation, and the game is too large to search to the end. Could you learn anything by playing it *at random*?
#
# In about 45 minutes you will write the central step of Monte Carlo tree search, watch its tree grow, and play Go against it. You need lessons 0 to 7.

# %%
import random
from math import inf, log, sqrt

from minimax_edu import Go, TicTacToe, TreeGame, alphabeta, check, mcts
from minimax_edu.players import match, random_player, search_player
from minimax_edu.viz import draw_tree, line_chart, show_source
from minimax_edu.widgets import GameBoard

game, rng = TicTacToe(), random.Random(0)

# %% [markdown]
# ## Playouts
#
# A **playout** finishes a game with random moves. One playout tells you little. But the **mean** (the average) of many results is an estimate of the position. Estimating by random trials is called a **Monte Carlo** method. Which first move do you expect to score best: an edge, a corner or the centre?


# %%
def playout(game, state):
    while not game.is_terminal(state):
        state = game.result(state, rng.choice(game.actions(state)))
    return game.utility(state)


def estimate(game, state, playouts=2000):
    return sum(playout(game, state) for _ in range(playouts)) / playouts


for name, cell in [("edge", 1), ("corner", 0), ("centre", 4)]:
    print(f"{name}: {estimate(game, game.result(game.initial, cell)):.2f}")

# %% [markdown]
# The centre scores best. The playouts found that from the rules alone.
#
# ### Exercise 1: an estimate
#
# We run ten playouts. MAX wins five, MIN wins two, and three are draws. What is the estimate?
#
# <details><summary>Hint</summary>
#
# The utilities are +1, 0 and −1, as usual.
#
# </details>

# %% nbgrader={"grade_id": "playout_estimate", "solution": true}
### BEGIN SOLUTION
playout_estimate = (5 - 2) / 10
### END SOLUTION

# %% nbgrader={"grade_id": "check_playout_estimate", "grade": true, "points": 1}
check("playout_estimate", playout_estimate)

# %% [markdown]
# ## Broken on purpose
#
# So why not play the move with the best estimate? Try it on this tree, where MAX can take a draw or move to B.

# %%
trap = TreeGame([[1, 1, 1, -1], 0])
for move, name in enumerate(["going to B", "the draw"]):
    print(f"Playouts score {name} {estimate(trap, trap.result(trap.initial, move)):.1f}")
draw_tree(trap, values=True)

# %% [markdown]
# The playouts prefer B, and more playouts would not change that. They measure play against a random opponent, who finds the only good reply one time in four. A good opponent finds it every time.
#
# To fix this, we let both players *learn* from the earlier playouts. Then they choose their good moves more and more often.

# %% [markdown]
# ## Explore or exploit?
#
# Which move should the next playout try? We can **exploit**: try the move with the best mean so far. But maybe that move was only lucky. So we must also **explore**: try moves that we know little about. To do both, add a bonus to each move's mean, and take the highest sum. This sum is the **upper confidence bound**:
#
# $$\text{UCB} = \frac{\text{total}}{\text{visits}} + 1.4 \sqrt{\frac{\ln(\text{parent visits})}{\text{visits}}}$$
#
# `total` is the sum of the move's results, and `visits` is its number of playouts. The parent's visits count the playouts of all the moves together, and ln is the natural logarithm. A move's bonus gets smaller each time we try it. It grows slowly when we try other moves.

# %% [markdown]
# ### Exercise 2: the bound
#
# Write the formula. A move with no visits gets `inf`, so that every move is tried at least once.
#
# <details><summary>Hint</summary>
#
# `log` is the natural logarithm, ln, and `sqrt` the square root. Both are imported above.
#
# </details>


# %% nbgrader={"grade_id": "ucb", "solution": true}
def ucb(total, visits, parent_visits):
    ### BEGIN SOLUTION
    if visits == 0:
        return inf
    return total / visits + 1.4 * sqrt(log(parent_visits) / visits)
    ### END SOLUTION


# %% nbgrader={"grade_id": "check_ucb", "grade": true, "points": 2}
check("ucb", ucb)

# %% [markdown]
# ### Exercise 3: selection
#
# `children` is a list of `(total, visits)` pairs, with the totals from MAX's side. The parent's visits are the sum of the children's visits. Return the index of the child to try next. `maximizing` is `True` if MAX is choosing. A child may have no visits yet. If several children are equally good, return any one of them.
#
# <details><summary>Hint</summary>
#
# MIN wants a low total, but must explore just as much as MAX. So for MIN, change the sign of the total, and still take the highest bound.
#
# </details>


# %% nbgrader={"grade_id": "select", "solution": true}
def select(children, maximizing):
    ### BEGIN SOLUTION
    parent_visits = sum(visits for _, visits in children)
    sign = 1 if maximizing else -1
    bounds = [ucb(sign * total, visits, parent_visits) for total, visits in children]
    return bounds.index(max(bounds))
    ### END SOLUTION


# %% nbgrader={"grade_id": "check_select", "grade": true, "points": 3}
check("select", select)

# %% [markdown]
# ## Growing a tree
#
# **Monte Carlo tree search** (MCTS) makes that choice at every level of a tree. With this bound it is also called UCT, for upper confidence bounds on trees. It runs many **simulations**, and each has four steps:
#
# 1. **Select**: from the root, follow the highest bounds until you reach a node with a move that has not been tried.
# 2. **Expand**: add that move's node to the tree.
# 3. **Play out**: finish the game from there with random moves.
# 4. **Back up**: add the result to every node on the path back to the root.
#
# At the end, play the most visited move. Press **Play**, and watch B's mean fall as MIN discovers the −1. The weight 1.4 in the formula is for results from −1 to +1. The package adjusts it to the range of results that it has seen so far, so here it starts lower.

# %%
mcts(trap, simulations=60, seed=2)

# %% [markdown]
# In a real game the tree does not grow evenly. It grows deep only where the moves are good. Here X must block O's line. Press **End**, and see where the 20 simulations went. Then try 200 simulations: switch off **Fold**, and press **Fit**.

# %%
mcts(game, game.parse("OO./.X./..X"), simulations=20)

# %% tags=["reference"]
import minimax_edu.search.monte_carlo

show_source(minimax_edu.search.monte_carlo.select)

# %% [markdown]
# ## Approaching minimax
#
# With enough simulations, MCTS chooses moves that are as good as minimax's. How many are enough? We take all 72 positions after two moves. Then we count the positions in which MCTS finds a best move.

# %%
firsts = [game.result(game.initial, cell) for cell in range(9)]
openings = [game.result(state, cell) for state in firsts for cell in game.actions(state)]
true_values = {state: alphabeta(game, state).value for state in openings}
budgets, kept = [10, 30, 100, 300, 1000], []
for simulations in budgets:
    chosen = {s: game.result(s, mcts(game, s, simulations).move) for s in openings}
    kept.append(sum(alphabeta(game, chosen[s]).value == true_values[s] for s in openings))
    print(f"{simulations:5} simulations: {kept[-1]} of {len(openings)}")

# %%
line_chart(
    budgets,
    measured={"MCTS": kept},
    theory={"minimax": [len(openings)] * len(budgets)},
    xlabel="Simulations",
    ylabel="Best moves, of 72",
    log=False,
    alt="With more simulations, the number of best moves that MCTS finds rises towards all 72.",
)

# %% [markdown]
# ## Go
#
# On its full 19 by 19 board, Go has about 250 possible moves in a turn, and no simple evaluation. For these reasons, alpha-beta never played it well. MCTS needs no evaluation.
#
# - Black and White take turns to place a stone, or to **pass** (do nothing). Two passes in a row end the game.
# - Stones of one colour that touch, across or up and down, form a group. A group with no empty point beside it is captured.
# - You may not play so that your own group is captured. If a single stone has just captured a single stone, you may not capture it back at once (the **ko** rule).
# - You get a point for each of your stones, and for each empty point in an area that only your stones touch. White moves second, and so gets 2.5 extra points, the **komi**. Every stone on the board counts, so capture all that you can before you pass.

# %%
go = Go(5)
GameBoard(go, player=lambda game, state: mcts(game, state, simulations=2000))

# %% [markdown]
# With only a few simulations for each move, MCTS is already far stronger than a random player.

# %%
match(go, search_player(mcts, simulations=30), random_player(), games=10, progress=True)

# %% [markdown]
# AlphaZero learned Go and chess by playing against itself. It searches by MCTS, and not by minimax. A neural network takes the place of the random playouts, and also suggests which moves to try first.
#
# ## Recap
#
# - Playouts estimate a position from the rules alone, but they assume random play.
# - With UCB, both players mostly try the moves that look best, but they also explore the others.
# - MCTS can stop at any time, and needs no evaluation. With more simulations, it comes closer to minimax.
#
# Next: [13. Hidden moves](13_hidden_moves.ipynb)
