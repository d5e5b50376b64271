# %% [markdown]
# # 10. Learned evaluation
#
# In lesson 7 we decided that a line with three stones is worth 12. Why not 9, or 30? We guessed. But `solve` can give the true value of any position on a small board. Can the computer learn an evaluation from those values? Will it beat the one that we wrote?
#
# You will write the code that makes a computer learn. Then you will train a small neural network, test it fairly, and play it against our written evaluation. This takes about 70 minutes, with a marked place to stop halfway. You need lessons 7 and 8, but no machine learning. You do not need to understand the numpy and scikit-learn lines.

# %%
import random
from functools import cache

import numpy as np
from IPython.display import display
from sklearn.neural_network import MLPRegressor
from threadpoolctl import threadpool_limits

from minimax_edu import MAX, ConnectFour, alphabeta, check, solve
from minimax_edu.players import match, play_game, random_player, search_player
from minimax_edu.viz import draw_boards, line_chart
from minimax_edu.widgets import GameBoard

game = ConnectFour(columns=5, rows=4)

# %% [markdown]
# ## Examples to learn from
#
# We use a board of 5 by 4, where `solve` is very fast. We play 700 random games, and keep the positions that have at least ten stones. Each position gets a **label**, the right answer: +1 if X wins with best play, 0 for a draw, and −1 if O wins.


# %%
@cache
def label(state):
    return int(np.sign(solve(game, state).value))


def positions(games, seed):
    player = random_player(seed)
    played = [play_game(game, player, player) for _ in range(games)]
    return list(dict.fromkeys(state for record in played for state in record.states[10:-1]))


training = []
for state in positions(700, seed=0):
    training.append((state, label(state)))
    if len(training) % 1000 == 0:
        print(f"{len(training):,}", end="… ", flush=True)
print(f"{len(training):,} positions solved")

# %%
examples = [next(pair for pair in training if pair[1] == value) for value in (1, 0, -1)]
captions = [f"{'XO'[state.played % 2]} to move: label {value}" for state, value in examples]
draw_boards([state for state, _ in examples], captions)

# %% [markdown]
# ### Exercise 1: twice as many examples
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
# ## Learning the weights
#
# The numbers that describe a position are called **features**. We start with four. The first three count the lines with one, two and three stones of a single player: X's lines minus O's lines. The fourth is +1 if X is to move, and −1 if O is. Here are the features of the three boards above.


# %%
@cache
def line_features(state):
    lines = [line.replace(".", "") for line in game.lines(state)]
    counts = [lines.count("X" * stones) - lines.count("O" * stones) for stones in (1, 2, 3)]
    return [*counts, 1 if game.to_move(state) == MAX else -1]


[line_features(state) for state, _ in examples]

# %% [markdown]
# To get an **estimate**, multiply each feature by its own **weight**, and add up the results. In lesson 7 we chose the weights 1, 4, 12 and 0 by hand. Now the computer will find them. It looks at one example, and changes each weight a little, so that the estimate moves towards the label. We call this small change a **nudge**.

# %% [markdown]
# Here is one nudge, with only two features. The weights are `[1, 3]`, the features are `[2, -1]`, and the label is 1. A small number, the **rate**, sets the size of the change. Here it is 0.1.
#
# | Step | Rule | In this example |
# |---|---|---|
# | estimate | each weight × its feature, added up | 1 × 2 + 3 × (−1) = −1 |
# | **error** | label − estimate | 1 − (−1) = 2 |
# | first weight | weight + rate × error × its feature | 1 + 0.1 × 2 × 2 = 1.4 |
# | second weight | the same rule, with the same error | 3 + 0.1 × 2 × (−1) = 2.8 |
#
# The new estimate is 1.4 × 2 + 2.8 × (−1) = 0, which is closer to the label. Repeating such steps is called **gradient descent**.

# %% [markdown]
# ### Exercise 2: one step of learning
#
# `inputs` holds the features of one example. Return a new list with the weights after one nudge. Do not change the list that you are given.
#
# <details><summary>Hint</summary>
#
# `zip(weights, inputs)` gives each weight with its feature. Use it twice: first for the estimate, and then for the new weights.
#
# </details>


# %% nbgrader={"grade_id": "nudge", "solution": true}
def nudge(weights, inputs, label, rate):
    ### BEGIN SOLUTION
    pairs = list(zip(weights, inputs, strict=True))
    error = label - sum(weight * feature for weight, feature in pairs)
    return [weight + rate * error * feature for weight, feature in pairs]
    ### END SOLUTION


# %% nbgrader={"grade_id": "check_nudge", "grade": true, "points": 3}
check("nudge", nudge)

# %% [markdown]
# **Training** starts with all four weights at 0, and calls your `nudge` once for each example. Predict: which weight will become the largest? Does it matter whose turn it is?

# %%
history = [[0, 0, 0, 0]]
if check("nudge", nudge).passed:
    for state, value in training:
        history.append(nudge(history[-1], line_features(state), value, 0.001))
    names = ["lines with one stone", "lines with two", "lines with three", "whose turn it is"]
    chart = line_chart(
        range(len(history)),
        measured=dict(zip(names, zip(*history, strict=True), strict=True)),
        xlabel="Examples seen",
        ylabel="Weight",
        log=False,
        alt="All weights start at 0. Those for three stones and for the turn grow the most.",
    )
    display(chart)
else:
    print("Finish exercise 2, then run this cell again.")

# %% [markdown]
# Nobody told your code that three stones are better than two. It learned that from the labels. It also found something that lesson 7 left out: having the next move is worth almost as much as a line with three stones.
#
# ## Halfway: a good place to stop
#
# You have written the central step of machine learning. In the second half, the computer also learns *which patterns* to look for. When you come back, choose **Run All Cells** first.

# %% [markdown]
# ## A network
#
# We chose those four features ourselves. A **neural network** needs only the board. Its features are a 0 or 1 for X in each of the 20 cells, the same for O, and one more for whose turn it is. We tell it nothing about lines. It trains on each position and also on its mirror image, made as in your `mirror`.


# %%
@cache
def features(state, mirrored=False):
    cells = "".join(row[::-1] if mirrored else row for row in state.rows)
    stones = [cell == mark for mark in "XO" for cell in cells]
    return np.array([*stones, game.to_move(state) == MAX], np.float32)


features(training[0][0])

# %% [markdown]
# ### Exercise 3: one neuron
#
# A **neuron** multiplies each input by a weight, and adds up the results. It adds one more number, its **bias**. Then it applies a **threshold**: a negative sum becomes 0, and a positive one stays as it is. Return its output.
#
# Give three cells in a row the weight 1, and set the bias to −2. Then the output is above 0 only if all three cells are filled. So a neuron can learn to find a pattern.
#
# <details><summary>Hint</summary>
#
# `zip(inputs, weights)` gives each input with its weight, and `max(0, total)` is the threshold.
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
# Our network has a layer of 128 such neurons, and its answer is a weighted sum of their outputs. Training uses the same idea as your `nudge`: it changes every weight a little, to make the error smaller. There are over 5,000 weights now, so we let the scikit-learn library do it. One pass through all the examples is an **epoch**.


# %% tags=["nbval-ignore-output"]
def train(examples, epochs):
    inputs = np.array([features(state, flip) for state, _ in examples for flip in (False, True)])
    labels = np.repeat([value for _, value in examples], 2)
    network = MLPRegressor(
        hidden_layer_sizes=[128], learning_rate_init=0.005, alpha=0.05, random_state=0
    )
    with threadpool_limits(1):  # more threads would make this small network slower
        for epoch in range(1, epochs + 1):
            network.partial_fit(inputs, labels)
            if epoch % 10 == 0 or epoch == epochs:
                print(epoch, end="… " if epoch < epochs else " epochs\n", flush=True)
    return network


network = train(training, epochs=30)
line_chart(
    range(1, len(network.loss_curve_) + 1),
    measured={"training examples": network.loss_curve_},
    xlabel="Epoch",
    ylabel="Error: distance from the labels",
    log=False,
    alt="The error on the training examples falls quickly at first, then slowly.",
)

# %% [markdown]
# ### Exercise 4: a fair test
#
# On which positions should we test the network: the `"training positions"`, their `"mirror images"`, or positions from `"unseen games"`?
#
# <details><summary>Hint</summary>
#
# Suppose that a network only memorised its examples. On which positions would it still get a perfect score?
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
# We train a second network for many epochs on only 100 examples. It is like a student who memorises a few old exams. Then we ask both networks who wins. We leave out positions whose label is a draw. The unseen positions come from new games. If one of them was also used in training, we leave it out too.


# %% tags=["nbval-ignore-output"]
def share_right(network, examples):
    decided = [(state, value) for state, value in examples if value != 0]
    guesses = network.predict([features(state) for state, _ in decided])
    return f"{np.mean(np.sign(guesses) == [value for _, value in decided]):.0%} of {len(decided):,}"


seen = {features(state, flip).tobytes() for state, _ in training for flip in (False, True)}
unseen = [(s, label(s)) for s in positions(100, seed=99) if features(s).tobytes() not in seen]
for name, examples, net in [
    ("100 examples", training[:100], train(training[:100], 100)),
    ("all examples", training, network),
]:
    print(f"{name}: {share_right(net, examples)} in training, {share_right(net, unseen)} unseen")

# %% [markdown]
# On their own examples both networks look almost perfect, so that score tells us nothing. On new positions the network with 100 examples is much worse: it has mostly memorised them. This is **overfitting**, and only unseen positions show it.
#
# Now give the same test to lesson 7's written evaluation, and to the four weights that your `nudge` learned.

# %%
decided = [(state, value) for state, value in unseen if value != 0]
evaluations = {"written": game.evaluate}
if any(history[-1]):
    evaluations["your weights"] = lambda state: np.dot(history[-1], line_features(state))
for name, evaluate in evaluations.items():
    right = sum(np.sign(evaluate(state)) == value for state, value in decided)
    print(f"{name}: {right / len(decided):.0%} of {len(decided):,} unseen")

# %% [markdown]
# ## The match
#
# The real goal is to win games. We turn the network into an evaluation function, with values between −1 and 1. It plays 400 games against the written evaluation. Both players use alpha-beta at depth 2. The first four plies are random, so that the games differ.


# %%
@cache
def learned(state):
    hidden = np.maximum(0, features(state) @ network.coefs_[0] + network.intercepts_[0])
    output = hidden @ network.coefs_[1] + network.intercepts_[1]
    return 0.99 * float(np.tanh(output[0]))


def searcher(evaluate, rng):
    search = cache(search_player(alphabeta, depth=2, evaluate=evaluate))

    def player(game, state):
        return rng.choice(game.actions(state)) if state.played < 4 else search(game, state)

    return player


# %% tags=["nbval-ignore-output"]
learned.cache_clear()  # in case you have trained a new network
rng = random.Random(0)
result = match(game, searcher(learned, rng), searcher(game.evaluate, rng), games=400, progress=True)
print(f"The network won {result.wins}, drew {result.draws} and lost {result.losses}.")

# %% [markdown]
# Many games are draws, so we look only at the **decided** games, which somebody won. If the players were equally strong, each would win about 50% of those. Your numbers may differ a little from those in the solved edition, because computers round numbers in different ways.

# %% tags=["nbval-ignore-output"]
from minimax_edu.players import MatchResult

low, high = MatchResult(result.wins, 0, result.losses).interval
verdict = "the network" if low > 0.5 else "the written one" if high < 0.5 else "we cannot tell"
games = result.wins + result.losses
print(f"It won {result.wins / games:.0%} of {games} decided games.")
print(f"The 95% interval is {low:.0%} to {high:.0%}. Stronger: {verdict}.")

# %% [markdown]
# With 700 games to learn from, the whole interval is above 50%. So the network is stronger at this depth, although nobody told it about lines. How many examples does it need? Near the top, change `positions(700, seed=0)` to `positions(100, seed=0)`, and choose **Run All Cells**. Does it still win? You can also play against the network yourself.

# %%
GameBoard(game, evaluate=learned)

# %% [markdown]
# ## Fast enough for chess
#
# A network is slower than a written sum, and an engine evaluates millions of positions. Stockfish's answer is **NNUE**, an efficiently updatable neural network. A move changes only a few inputs. So NNUE keeps each neuron's sum, and updates it after each move.
#
# ### Exercise 5: update, do not recompute
#
# `sums` holds each neuron's sum, before the threshold. `weights[f][n]` is the weight from feature `f` to neuron `n`. A new stone has just changed the input with the index `feature` from 0 to 1. Return a new list of sums.
#
# <details><summary>Hint</summary>
#
# You need only one row of `weights`. You do not need to multiply.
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
# - Learning is one small step, repeated: change each weight so that the error gets smaller.
# - A network can learn an evaluation from solved positions. The search does not change.
# - Test on positions that it has never seen, and then in a match, with an interval.
# - Stockfish uses the same two parts: alpha-beta, and a network that is fast to update.
#
# Next, games with dice: [11. Chance](11_chance.ipynb)
