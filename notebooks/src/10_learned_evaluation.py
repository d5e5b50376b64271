# %% [markdown]
# # 10. Learned evaluation
#
# In lesson 7 we decided that a line with three stones is worth 12. Why not 9, or 30? We guessed. Yet `solve` can give the true value of any position on a small board. Could the computer learn an evaluation from such answers, and would it beat ours?
#
# In about 45 minutes you will train a small neural network, test it fairly, and match it against the written evaluation. You need lessons 7 and 8, and no machine learning. You need not follow the numpy and scikit-learn lines, only what they are for.

# %%
import random
from functools import cache

import numpy as np
from sklearn.neural_network import MLPRegressor
from threadpoolctl import threadpool_limits

from minimax_edu import MAX, ConnectFour, Engine, check, solve
from minimax_edu.players import match, play_game, random_player
from minimax_edu.viz import draw_boards, line_chart
from minimax_edu.widgets import GameBoard

game = ConnectFour(columns=5, rows=4)

# %% [markdown]
# ## Examples to learn from
#
# We use a board of 5 by 4, where a position is solved in milliseconds. Random games, in batches of 80, supply the positions. Each gets a **label**, the right answer: +1 if X wins with best play, 0 for a draw, and −1 if O wins.


# %%
@cache
def label(state):
    return int(np.sign(solve(game, state).value))


def positions(games, seed):
    player = random_player(seed)
    played = [play_game(game, player, player) for _ in range(games)]
    return list(dict.fromkeys(state for record in played for state in record.states[6:-1]))


training = []
for batch in range(4):
    training += [(state, label(state)) for state in positions(80, seed=batch)]
    print(f"{len(training):,} positions solved")

# %%
examples = training[::700][:4]
captions = [f"{'XO'[state.played % 2]} to move: label {value}" for state, value in examples]
draw_boards([state for state, _ in examples], captions)

# %% [markdown]
# ### Exercise 1: twice the examples, free
#
# A position and its mirror image have the same value. `state.rows` is a list of strings, top row first. Return the rows of the mirror image, with left and right exchanged.
#
# <details><summary>Hint</summary>
#
# `text[::-1]` is `text` backwards.
#
# </details>


# %% nbgrader={"grade_id": "mirror", "solution": true}
def mirror(rows):
    ### BEGIN SOLUTION
    return [row[::-1] for row in rows]
    ### END SOLUTION


# %% nbgrader={"grade_id": "check_mirror", "grade": true, "points": 1}
check("mirror", mirror)

# %% [markdown]
# ## A network
#
# A network takes numbers in, which are called **features**. Ours are the bare facts: a 0 or 1 for X in each of the 20 cells, the same for O, and one more for whose turn it is. It is told nothing about lines. `np.fliplr` does what your `mirror` does, so that training can use each position both ways round.


# %%
def features(state, mirrored=False):
    cells = np.array([list(row) for row in state.rows])
    cells = np.fliplr(cells) if mirrored else cells
    return np.array([*(cells == "X").flat, *(cells == "O").flat, game.to_move(state) == MAX], float)


features(training[0][0])

# %% [markdown]
# ### Exercise 2: one neuron
#
# A **neuron** multiplies each input by a **weight** of its own, and adds up the results and one more number, its **bias**. Then it applies a threshold: a negative sum becomes 0, and a positive one stays as it is. Return its output.
#
# With weight 1 on three cells in a row and bias −2, its output is above 0 only if all three are filled. So a neuron can come to detect a pattern.
#
# <details><summary>Hint</summary>
#
# `zip(inputs, weights)` pairs them up, and `max(0, total)` is the threshold.
#
# </details>


# %% nbgrader={"grade_id": "neuron", "solution": true}
def neuron(inputs, weights, bias):
    ### BEGIN SOLUTION
    total = bias
    for value, weight in zip(inputs, weights, strict=True):
        total += value * weight
    return max(0, total)
    ### END SOLUTION


# %% nbgrader={"grade_id": "check_neuron", "grade": true, "points": 2}
check("neuron", neuron)

# %% [markdown]
# Our network has a layer of 128 such neurons, and its answer is a weighted sum of their outputs. **Training** starts from random weights, and nudges them, over and over, so that the answers come closer to the labels. One pass through the examples is an **epoch**. The scikit-learn library does the nudging.


# %% tags=["nbval-ignore-output"]
def train(examples, epochs):
    inputs = np.array([features(state, flip) for state, _ in examples for flip in (False, True)])
    labels = np.repeat([value for _, value in examples], 2)
    network = MLPRegressor(
        hidden_layer_sizes=[128], learning_rate_init=0.005, alpha=0.02, random_state=0
    )
    with threadpool_limits(1):  # for so small a network, more threads only get in the way
        for epoch in range(1, epochs + 1):
            network.partial_fit(inputs, labels)
            if epoch % 20 == 0 or epoch == epochs:
                print(epoch, end="… " if epoch < epochs else " epochs\n", flush=True)
    return network


network = train(training, epochs=60)
line_chart(
    range(1, len(network.loss_curve_) + 1),
    measured={"training examples": network.loss_curve_},
    xlabel="Epoch",
    ylabel="Error: distance from the labels",
    log=False,
    alt="The error on the training examples falls quickly at first, then levels off.",
)

# %% [markdown]
# ### Exercise 3: a fair test
#
# On which positions should we measure how good it is: the `"training positions"`, their `"mirror images"`, or positions from `"unseen games"`?
#
# <details><summary>Hint</summary>
#
# On which could a network that had merely memorised its examples score perfectly?
#
# </details>

# %% nbgrader={"grade_id": "fair_test", "solution": true}
### BEGIN SOLUTION
fair_test = "unseen games"
### END SOLUTION

# %% nbgrader={"grade_id": "check_fair_test", "grade": true, "points": 1}
check("fair_test", fair_test)

# %% [markdown]
# ## Broken on purpose
#
# We train a second network for a long time on only 100 examples, as a student might cram a few past papers. Then we ask both networks who wins, on positions that are not drawn. New games can repeat an old position or its mirror image, so we leave those out of the test.


# %% tags=["nbval-ignore-output"]
def share_right(network, examples):
    decided = [(state, value) for state, value in examples if value != 0]
    guesses = network.predict([features(state) for state, _ in decided])
    return f"{np.mean(np.sign(guesses) == [value for _, value in decided]):.0%} of {len(decided):,}"


seen = {features(state, flip).tobytes() for state, _ in training for flip in (False, True)}
unseen = [(s, label(s)) for s in positions(60, seed=99) if features(s).tobytes() not in seen]
for name, examples, net in [
    ("crammer", training[:100], train(training[:100], 200)),
    ("network", training, network),
]:
    print(f"{name}: {share_right(net, examples)} in training, {share_right(net, unseen)} unseen")

# %% [markdown]
# By their own examples both look perfect, so that score tells us nothing. On new positions the crammer is much the worse: most of what it knows, it has memorised. That is **overfitting**, and only unseen positions reveal it. Lesson 7's evaluation does poorly on this test too, for it does not even know whose turn it is.

# %%
decided = [(state, value) for state, value in unseen if value != 0]
right = sum(np.sign(game.evaluate(state)) == value for state, value in decided)
print(f"written: {right / len(decided):.0%} of {len(decided):,} unseen")

# %% [markdown]
# ## The match
#
# Judging positions is not the goal; winning is. We make the network an evaluation function, kept between −1 and 1, and give both sides the same engine and depth. The first four plies are random.


# %%
@cache
def learned(state):
    hidden = np.maximum(0, features(state) @ network.coefs_[0] + network.intercepts_[0])
    output = hidden @ network.coefs_[1] + network.intercepts_[1]
    return 0.99 * float(np.tanh(output[0]))


def searcher(evaluate, rng):
    def player(game, state):
        if state.played < 4:
            return rng.choice(game.actions(state))
        return Engine(game, evaluate).search(state, depth=2).move

    return player


# %% tags=["nbval-ignore-output"]
learned.cache_clear()  # in case you have trained a new network
rng = random.Random(0)
result = match(game, searcher(learned, rng), searcher(game.evaluate, rng), games=400, progress=True)
print(f"The network won {result.wins}, drew {result.draws} and lost {result.losses}.")

# %% [markdown]
# Many games are drawn, so compare the wins with the losses. Between equals, each decided game would be a coin toss. Your figures may differ a little from those in the solved edition, since arithmetic varies between computers.

# %% tags=["nbval-ignore-output"]
from minimax_edu.players import MatchResult

low, high = MatchResult(result.wins, 0, result.losses).interval
verdict = "the network" if low > 0.5 else "the written one" if high < 0.5 else "too close to call"
print(f"It wins {low:.0%} to {high:.0%} of decided games (95% interval). Stronger: {verdict}.")

# %% [markdown]
# A few thousand examples is very little, and random games are unlike those that an engine plays. Near the top, change `range(4)` to `range(12)` for three times the examples, and choose **Run All Cells**. Is the match still close? Or play the network yourself.

# %%
GameBoard(game, evaluate=learned)

# %% [markdown]
# ## Fast enough for chess
#
# A network is slower than a written sum, and an engine evaluates millions of positions. Stockfish's answer is **NNUE**, an efficiently updatable neural network. A move changes only a few inputs, so it keeps each neuron's sum and adjusts it, and does not start again.
#
# ### Exercise 4: update, do not recompute
#
# `sums` holds each neuron's sum, before the threshold. `weights[f][n]` is the weight from feature `f` to neuron `n`. A stone has just turned `feature` from 0 to 1. Return a new list of sums.
#
# <details><summary>Hint</summary>
#
# Only one row of `weights` is needed, and no multiplying.
#
# </details>


# %% nbgrader={"grade_id": "after_stone", "solution": true}
def after_stone(sums, weights, feature):
    ### BEGIN SOLUTION
    return [total + weight for total, weight in zip(sums, weights[feature], strict=True)]
    ### END SOLUTION


# %% nbgrader={"grade_id": "check_after_stone", "grade": true, "points": 2}
check("after_stone", after_stone)

# %% [markdown]
# ## Recap
#
# - A network can learn an evaluation from solved positions, and the search stays as it was.
# - Test on positions that it has never seen, and then in a match, with an interval.
# - Stockfish is this pairing at scale: alpha-beta, and a network that is cheap to update.
#
# Next, games that break minimax's rules: [11. Chance](11_chance.ipynb)
