# %% [markdown]
# # 13. Hidden moves
#
# What is the best move in rock paper scissors? Whichever you name, an opponent who knows it beats you every time. Yet there is a way to play that nobody can beat, even if you announce it.
#
# In about 50 minutes you will solve games in which neither player sees the other's move: a guard's patrol, a sealed bid and a tiny poker. You need lessons 0 to 2, and lesson 11's expected values.

# %%
from itertools import permutations, product
from math import inf

import numpy as np
from scipy.optimize import linprog

from minimax_edu import MIN, TreeGame, check
from minimax_edu.viz import draw_tree, line_chart

# %% [markdown]
# ## A game as a table
#
# When both choose at once, we write the game as a **matrix**, a list of rows. MAX picks a row and MIN a column, and the entry there is the utility. Here both orders are rock, paper, scissors.

# %%
rock_paper_scissors = [
    [0, -1, 1],
    [1, 0, -1],
    [-1, 1, 0],
]

# %% [markdown]
# ## Broken on purpose
#
# Let us treat it as a tree anyway. Someone has to go first, so try MAX. From each node, the branches are rock, paper and scissors.

# %%
draw_tree(TreeGame(rock_paper_scissors), values=True)

# %% [markdown]
# The tree says that MAX always loses, because it lets MIN see MAX's move. With MIN first, it would say that MAX always wins. The value with MAX first, −1, is called the **maximin**. The value with MIN first, +1, is called the **minimax**, a narrower use of the word than ours so far. The truth lies between them, and the gap is the price of being seen.

# %% [markdown]
# ### Exercise 1: the two bounds
#
# Return the pair `(maximin, minimax)` for a matrix. For the first, MAX picks a row and MIN replies. For the second, MIN picks a column and MAX replies.
#
# <details><summary>Hint</summary>
#
# `zip(*matrix)` gives the columns. Find the first number as you did in lesson 2's `two_level_search`.
#
# </details>


# %% nbgrader={"grade_id": "pure_values", "solution": true}
def pure_values(matrix):
    ### BEGIN SOLUTION
    maximin = max(min(row) for row in matrix)
    minimax = min(max(column) for column in zip(*matrix, strict=True))
    return maximin, minimax
    ### END SOLUTION


# %% nbgrader={"grade_id": "check_pure_values", "grade": true, "points": 2}
check("pure_values", pure_values)

# %% [markdown]
# ## Hide behind the dice
#
# Always playing one row is a **pure strategy**. A **mixed strategy** gives each row a probability, and lets dice choose. MIN may know the probabilities, but cannot know the roll.
#
# ### Exercise 2: what a mix guarantees
#
# `mix` holds a probability for each row. Return MAX's expected utility if MIN knows the mix and picks the column that is best for MIN. For rock paper scissors, a third each should guarantee 0.
#
# <details><summary>Hint</summary>
#
# For each column, multiply every entry by its row's probability, and add them up.
#
# </details>


# %% nbgrader={"grade_id": "guarantee", "solution": true}
def guarantee(matrix, mix):
    ### BEGIN SOLUTION
    averages = []
    for column in zip(*matrix, strict=True):
        averages.append(sum(p * entry for p, entry in zip(mix, column, strict=True)))
    return min(averages)
    ### END SOLUTION


# %% nbgrader={"grade_id": "check_guarantee", "grade": true, "points": 3}
check("guarantee", guarantee)

# %% [markdown]
# ## Guarding two targets
#
# A guard (MAX) can watch the bank or the shop tonight. A thief (MIN) robs one of them, and gets 6 from the bank or 2 from the shop, unless the guard is there. As a matrix, with the bank first, that is `[[0, -2], [-6, 0]]`. The thief has studied the guard's habits.

# %%
shares = np.linspace(0, 1, 21)
line_chart(
    shares,
    measured={"thief tries the bank": -6 * (1 - shares), "thief tries the shop": -2 * shares},
    xlabel="Share of nights on which the guard watches the bank",
    ylabel="Guard's expected utility",
    log=False,
    alt="One line rises from −6 to 0, the other falls from 0 to −2. They cross right of the middle.",
)

# %% [markdown]
# ### Exercise 3: the patrol
#
# The thief always picks the lower line. With what probability should the guard watch the bank?
#
# <details><summary>Hint</summary>
#
# Trace the lower of the two lines with your finger. Where is that highest?
#
# </details>

# %% nbgrader={"grade_id": "bank_share", "solution": true}
### BEGIN SOLUTION
bank_share = 0.75
### END SOLUTION

# %% nbgrader={"grade_id": "check_bank_share", "grade": true, "points": 1}
check("bank_share", bank_share)

# %% [markdown]
# ## The best mix, for any matrix
#
# We want the largest `v` such that the mix averages at least `v` against every column. Those conditions are all straight lines, as in the chart. Such a problem is a **linear program**, and scipy's `linprog` solves it. Its unknowns are the probabilities, then `v`; you need not follow how they are laid out.


# %%
def best_mix(matrix):
    """MAX's best probabilities, and what they guarantee."""
    rows, columns = np.shape(matrix)
    found = linprog(
        c=[0] * rows + [-1],  # it minimises, so ask for the lowest -v
        A_ub=np.hstack([-np.transpose(matrix), np.ones((columns, 1))]),  # v - average <= 0
        b_ub=[0] * columns,
        A_eq=[[1] * rows + [0]],  # the probabilities add up to 1
        b_eq=[1],
        bounds=[(0, 1)] * rows + [(None, None)],
    )
    return found.x[:-1].round(9) + 0.0, round(found.x[-1], 9) + 0.0


best_mix(rock_paper_scissors)[0].round(3).tolist()

# %% [markdown]
# MIN's problem is the same with rows and columns exchanged, and the signs turned round. Compare the two players' bounds on some random matrices, first with pure strategies and then with mixed ones.

# %%
rng = np.random.default_rng(2)
for matrix in rng.integers(-9, 10, size=(4, 3, 3)):
    pure = f"{matrix.min(axis=1).max():2} to {matrix.max(axis=0).min():2}"
    print(f"pure: {pure}    mixed: {best_mix(matrix)[1]:6.3f} to {-best_mix(-matrix.T)[1]:6.3f}")

# %% [markdown]
# The gap closes every time. That is the **minimax theorem**, which John von Neumann proved in 1928: with mixed strategies, maximin equals minimax in every finite zero-sum game for two. So each such game has one value, and announcing your best mix costs you nothing.

# %% [markdown]
# ## More targets
#
# Now two guards cover five sites, and one thief picks a site. A row is a pair of sites to watch. Will the guards simply stand at the two richest?

# %%
loot = {"bank": 10, "jeweller": 8, "museum": 6, "shop": 4, "kiosk": 1}
patrols = [(a, b) for a, b in product(loot, loot) if a < b]
mix, value = best_mix(
    [[0 if site in patrol else -loot[site] for site in loot] for patrol in patrols]
)
for site in loot:
    watched = sum(p for p, patrol in zip(mix, patrols, strict=True) if site in patrol)
    print(
        f"{site:>8}: watched {watched:4.0%} of nights; a thief there averages {loot[site] * (1 - watched):.2f}"
    )

# %% [markdown]
# Standing at the two richest would lose 6 every night. The best plan makes all the tempting sites equally unrewarding, and leaves the kiosk alone.
#
# ## A sealed bid
#
# Two rivals each write down a bid, in tens up to 90, for a prize worth 45. The higher bid takes it, and a tie splits it, but *both* pay what they bid, as in a lobbying contest or a patent race. To make it zero-sum, the utility is how much better MAX does than MIN.

# %%
bids = range(0, 100, 10)
auction = [[45 * np.sign(mine - yours) - mine + yours for yours in bids] for mine in bids]
mix, value = best_mix(auction)
print(f"The best single bid guarantees {max(map(min, auction))}, and the best mix {value:.0f}.")
print({bid: f"{p:.0%}" for bid, p in zip(bids, mix, strict=True)})

# %% [markdown]
# A known bid is either topped by 10 or, if it is very high, left to overpay. The best mix spreads its bids evenly, and often bids more than the prize is worth. That is no bug: only the difference between the rivals counts here, and the loser pays too.

# %% [markdown]
# ## Bluffing
#
# **Kuhn poker** has three cards: jack, queen and king. Each player puts 1 in the pot and gets one card, unseen by the other. MAX checks (adds nothing) or bets 1. After a check, MIN may check too, or bet 1. A player facing a bet folds and loses the pot, or calls with 1. If nobody folds, there is a **showdown**: the higher card wins.

# %% [markdown]
# A pure strategy is a plan for every card. MAX's plan for a card is to `"bet"`, or to check and then `"call"` or `"fold"`. MIN's says whether to call a bet, and whether to bet after a check. That makes a matrix of 27 by 64, each entry an average over the six deals. `product` lists every combination for us.


# %%
def winnings(plan, calls, bets, higher):
    showdown = 1 if higher else -1
    if plan == "bet":
        return 2 * showdown if calls else 1
    if not bets:
        return showdown
    return 2 * showdown if plan == "call" else -1


max_plans = list(product(["bet", "call", "fold"], repeat=3))  # for jack, queen, king
min_plans = list(product(product([False, True], repeat=2), repeat=3))
deals = list(permutations(range(3), 2))
poker = np.array(
    [
        [np.mean([winnings(ours[a], *theirs[b], a > b) for a, b in deals]) for theirs in min_plans]
        for ours in max_plans
    ]
)
print(f"The value is {best_mix(poker)[1]:.4f}, and -1/18 is {-1 / 18:.4f}")

# %% [markdown]
# Going first costs an eighteenth of a chip a hand. Now look at MIN's best mix. After a check, how often does MIN bet with each card?

# %%
mix, _ = best_mix(-poker.T)
for card, name in enumerate(["jack", "queen", "king"]):
    share = sum(p for p, plan in zip(mix, min_plans, strict=True) if plan[card][1])
    print(f"With the {name}, MIN bets {share:.0%} of the time")

# %% [markdown]
# MIN bets a third of the time with the worst card there is. Betting on a card that cannot win is a **bluff**. Nobody told the program about it; it falls out of the arithmetic. Forbid it, and the game turns in MAX's favour.

# %%
honest = [column for column, plan in enumerate(min_plans) if not plan[0][1]]
print(f"If MIN never bluffs, the value for MAX is {best_mix(poker[:, honest])[1]:+.4f}")

# %% [markdown]
# ### Exercise 4: why bluff?
#
# A bluff wins the pot when the queen folds, and loses more when it is called. Against best play those cancel out. So why bet with the jack?
#
# - `"the jack can win a showdown"`: sometimes it is the higher card.
# - `"the opponent is weak"`: the plan counts on a mistake.
# - `"to get called with the king"`: your bets with the king are then called more often.
#
# <details><summary>Hint</summary>
#
# You hold the queen, and an opponent who never bluffs bets. What do you do? What does that cost them?
#
# </details>

# %% nbgrader={"grade_id": "why_bluff", "solution": true}
### BEGIN SOLUTION
why_bluff = "to get called with the king"
### END SOLUTION

# %% nbgrader={"grade_id": "check_why_bluff", "grade": true, "points": 1}
check("why_bluff", why_bluff)

# %% [markdown]
# ## Recap
#
# - With hidden moves a game tree misleads, since it lets one player peek.
# - A mixed strategy closes the gap between maximin and minimax, and a linear program finds it.
# - Being unpredictable, bluffs included, is part of perfect play.
#
# Last: [14. Your own game](14_your_own_game.ipynb)
