# %% [markdown]
# # 4. Tic-tac-toe
#
# X starts in a corner. Where should O answer? On this board you play both sides. Each empty cell shows the minimax value of a move there. Play X in a corner. How many of O's replies do not lose?
#
# In about 50 minutes you will write the rules and join them to your own search. You will prove that your player cannot be beaten, fix a strange habit that it has, and play against it.

# %%
from contextlib import redirect_stdout
from functools import cache
from math import inf

from IPython.display import display

from minimax_edu import MAX, MIN, TicTacToe, audit, check, minimax
from minimax_edu.players import match, random_player
from minimax_edu.viz import draw_boards, draw_tree
from minimax_edu.widgets import TicTacToeBoard

TicTacToeBoard(computer=None, values=True)

# %% [markdown]
# ## The rules
#
# A player has two halves: the rules and a search. First, the rules. A board is a list of nine cells, each `"X"`, `"O"` or `"."` for empty, and X starts. These are the eight lines that win.

# %%
ROWS = [(0, 1, 2), (3, 4, 5), (6, 7, 8)]
COLUMNS = [(0, 3, 6), (1, 4, 7), (2, 5, 8)]
DIAGONALS = [(0, 4, 8), (2, 4, 6)]
LINES = ROWS + COLUMNS + DIAGONALS

# %% [markdown]
# ### Exercise 1: who has won?
#
# Return `"X"` or `"O"` if that player has a line. Otherwise return `"draw"` if the board is full, and `"unfinished"` if it is not.
#
# <details><summary>Hint</summary>
#
# `for a, b, c in LINES:` gives the three cell numbers of each line. The marks in those cells are `board[a]`, `board[b]` and `board[c]`. The line wins if all three are equal, and are not dots.
#
# </details>


# %% nbgrader={"grade_id": "outcome", "solution": true}
def outcome(board):
    ### BEGIN SOLUTION
    for a, b, c in LINES:
        if board[a] == board[b] == board[c] != ".":
            return board[a]
    return "unfinished" if "." in board else "draw"
    ### END SOLUTION


# %% nbgrader={"grade_id": "check_outcome", "grade": true, "points": 2}
check("outcome", outcome)

# %% [markdown]
# ### Exercise 2: the legal moves
#
# Return a list of the cells in which the next player may move. If there are none, return `[]`.
#
# <details><summary>Hint</summary>
#
# Collect the empty cells, as you did in lesson 0. (Notebooks do not share functions, so write it again.) When is an empty cell not a legal move?
#
# </details>


# %% nbgrader={"grade_id": "legal_moves", "solution": true}
def legal_moves(board):
    ### BEGIN SOLUTION
    if outcome(board) != "unfinished":
        return []
    return [cell for cell in range(9) if board[cell] == "."]
    ### END SOLUTION


# %% nbgrader={"grade_id": "check_legal_moves", "grade": true, "points": 1}
check("legal_moves", legal_moves)

# %% [markdown]
# ### Exercise 3: make a move
#
# Return the board after the next player has marked `cell`. Do not change the list `board` itself.
#
# <details><summary>Hint</summary>
#
# `list(board)` makes a copy. To see whose turn it is, compare `board.count("X")` with `board.count("O")`.
#
# </details>


# %% nbgrader={"grade_id": "place", "solution": true}
def place(board, cell):
    ### BEGIN SOLUTION
    after = list(board)
    after[cell] = "X" if board.count("X") == board.count("O") else "O"
    return after
    ### END SOLUTION


# %% nbgrader={"grade_id": "check_place", "grade": true, "points": 2}
check("place", place)

# %% [markdown]
# ## The search
#
# You wrote the other half in [lesson 3](03_three_level_trees.ipynb). It works for any game, so it needs no change. You can copy your two functions from there. For more practice, write them again from memory.
#
# ### Exercise 4: the value
#
# Return the minimax value of `state`.
#
# <details><summary>Hint</summary>
#
# If `game.is_terminal(state)`, the value is `game.utility(state)`. If not, find the value of `game.result(state, move)` for each move in `game.actions(state)`. Then `game.to_move(state)` says whether to take the largest or the smallest.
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


# %% nbgrader={"grade_id": "check_minimax_value", "grade": true, "points": 1}
check("minimax_value", minimax_value)

# %% [markdown]
# ### Exercise 5: the move
#
# Return the best move for the player whose turn it is. If several moves are equally good, return any one of them.
#
# <details><summary>Hint</summary>
#
# Ask your `minimax_value` about the state after each move. Keep the best value so far and the move that gave it. MAX starts from `-inf`, and MIN from `inf`.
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


# %% nbgrader={"grade_id": "check_best_move", "grade": true, "points": 1}
check("best_move", best_move)

# %% [markdown]
# ## Your player
#
# The next cells join your five functions into a player. You can just run them, even if some of the Python is new to you.
#
# Your search needs a game. This class uses your rules to make the six parts of a game. Ignore `self` if it is new to you. A state is the same nine cells as one string, because a string cannot be changed by accident. `score` is the function that scores a finished board.


# %%
class MyTicTacToe:
    initial = "........."

    def __init__(self, score):
        self.score = score

    def to_move(self, state):
        return MAX if state.count(".") % 2 == 1 else MIN

    def actions(self, state):
        return tuple(legal_moves(list(state)))

    def result(self, state, move):
        return "".join(place(list(state), move))

    def is_terminal(self, state):
        return outcome(list(state)) != "unfinished"

    def utility(self, state):
        return self.score(list(state))


def plain_utility(board):
    return {"X": 1, "draw": 0, "O": -1}[outcome(board)]


# %% [markdown]
# From here on, most cells run your code. First, `ready` checks your functions, and says what is still blank or wrong. (`globals()` finds a function by its name.)

# %%
PARTS = ["outcome", "legal_moves", "place", "minimax_value", "best_move"]
already_passed = []


def ready(names):
    to_do = {}
    for name in names:
        function = globals().get(name)
        if (name, function) not in already_passed:
            report = check(name, function)
            if report.passed:
                already_passed.append((name, function))
            else:
                to_do[name] = report
    if to_do:
        print(f"Your player is not ready. First finish: {', '.join(to_do)}.\n")
        print(list(to_do.values())[0])
    return not to_do


# %% [markdown]
# X has two opposite corners, cells 0 and 8, and O has the centre. It is O's move. Would you take a corner or an edge? Decide, then see what your search chooses.

# %%
if ready(PARTS):
    print("O plays cell", best_move(MyTicTacToe(plain_utility), "X...O...X"))

# %% [markdown]
# The corners look good, but they lose. Any edge (1, 3, 5 or 7) leads to a draw.
#
# ### The whole game
#
# The package has the same rules, as `TicTacToe`. Late in a game, the tree is small enough to draw. It is O's turn here, and only one move does not lose.

# %%
game = TicTacToe()
draw_tree(game, game.parse("XOX/.O./OXX"), values=True)

# %% [markdown]
# From the empty board, the tree is much bigger. Guess how many nodes it has, then count them. The line `@cache` makes a function remember its answers, so it works on each different position only once.


# %%
@cache
def tree_size(state):
    return 1 + sum(tree_size(game.result(state, move)) for move in game.actions(state))


print(f"{tree_size(game.initial):,} nodes")
print(f"{tree_size.cache_info().currsize:,} different positions")

# %% [markdown]
# Different orders of moves often lead to the same position, so a search asks the same questions again and again. To save time, we use `cache` on your rules and on your choice of move. `cache(f)` does the same as `@cache` above `def f`. We also search only three first moves, because on an empty board all corners are equally good, and so are all edges.
#
# A **player** is a function from a game and a state to a move. This one is made of your rules and your search. Your `place` works only if X started. So if O started, we swap every X and O on the board before the search. That does not change which cell is best.


# %%
def make_player(score):
    rules = MyTicTacToe(score)

    def moves_to_search(state):
        if state == rules.initial:
            return (0, 1, 4)  # a corner, an edge or the centre: turn the board to get the others
        return tuple(legal_moves(list(state)))

    rules.actions = cache(moves_to_search)
    rules.to_move = cache(rules.to_move)
    rules.result = cache(rules.result)
    rules.is_terminal = cache(rules.is_terminal)
    rules.utility = cache(rules.utility)

    @cache
    def choose(state):
        with redirect_stdout(None):  # a print left in your search would give a million lines
            return best_move(rules, state)

    def player(game, state):
        if game.first == "O":
            state = state.translate(str.maketrans("XO", "OX"))  # X becomes O, and O becomes X
        return choose(state)

    return player


# %% [markdown]
# ## Unbeatable, with proof
#
# Winning a few games proves nothing. But we can play *every* game. When your player is to move, we play the move that it chooses. On the opponent's turns, we try every move.


# %%
def all_results(game, state, player, side):
    """The utility of every game that `player` can be led into."""
    if game.is_terminal(state):
        return [game.utility(state)]
    moves = game.actions(state)  # the opponent may do anything
    if game.to_move(state) == side:
        moves = [player(game, state)]
    results = []
    for move in moves:
        results += all_results(game, game.result(state, move), player, side)
    return results


# %% [markdown]
# Your player may be X or O, and X or O may start, so there are four cases. The package's `TicTacToe` is the referee: it decides who has won. A player with a wrong rule might not notice that it had lost. If there is a loss, `audit` shows that game and the bad move.


# %%
def prove(player):
    for first in "XO":
        referee = TicTacToe(first)
        for mark, side, win in [("X", MAX, 1), ("O", MIN, -1)]:
            results = all_results(referee, referee.initial, player, side)
            won, drawn, lost = results.count(win), results.count(0), results.count(-win)
            print(f"As {mark}, with {first} first: won {won}, drew {drawn}, lost {lost}")
            if lost:
                print("Not proved.")
                display(audit(player, plays=mark, first=first))
                return
    print("Proved: your player cannot be beaten.")


# %% [markdown]
# Will there be more games to play when your player starts, or when it goes second? Will it lose any?

# %%
my_player = make_player(plain_utility)
if ready(PARTS):
    prove(my_player)

# %% [markdown]
# There are more games when it goes second, because the opponent has more choices. If all four lines end in "lost 0", that is a proof, because there are no other games to try. It also proves that X and O can both avoid losing. So tic-tac-toe is a draw when both play their best.
#
# Now try it yourself. The computer on this board is your code. The menus change the sides and who starts.

# %%
if ready(PARTS):
    display(TicTacToeBoard(player=my_player))

# %% [markdown]
# ## Broken on purpose
#
# On the left board, X can win in one move. Find the move, then see what the package's `minimax` plays.

# %%
state = game.parse("XO./OX./...")
move = minimax(game, state).move
draw_boards([state, game.result(state, move)], ["X to move", f"minimax plays {move}"])

# %% [markdown]
# It misses the win in cell 8. Is the search wrong? Ask your own search what each move is worth.


# %%
def explain_choice(rules, state):
    for move in rules.actions(state):
        print(f"Cell {move} is worth {minimax_value(rules, rules.result(state, move))}")
    print("Your search plays", best_move(rules, state))


if ready(PARTS):
    explain_choice(MyTicTacToe(plain_utility), state)

# %% [markdown]
# The search is right: cells 2 and 6 also win, but later. We told it that every win is worth 1, so it has no reason to prefer cell 8. If your search plays 8, that is only because of how it chooses between equal moves. The problem is in the utility. If we prefer a quick win, the numbers must say so.

# %% [markdown]
# ### Exercise 6: reward speed
#
# Score a finished board. If X has won, return 10 minus the number of marks on the board. If O has won, calculate the same number and make it negative. A draw is still 0.
#
# <details><summary>Hint</summary>
#
# If X wins with 5 marks on the board, that is 5. If O wins with 6, it is −4. Your `outcome` says who has won.
#
# </details>


# %% nbgrader={"grade_id": "fast_utility", "solution": true}
def fast_utility(board):
    ### BEGIN SOLUTION
    marks = 9 - board.count(".")
    sign = {"X": 1, "draw": 0, "O": -1}[outcome(board)]
    return sign * (10 - marks)
    ### END SOLUTION


# %% nbgrader={"grade_id": "check_fast_utility", "grade": true, "points": 2}
check("fast_utility", fast_utility)

# %% [markdown]
# With your new scores, the same search takes the quickest win. When it cannot avoid losing, it makes the game as long as possible, because a late loss has a better score than an early one. A changed player needs a new proof.
#
# The proof may count fewer wins than before. The player is not weaker: its games end sooner, so there are fewer different games to count.

# %%
if ready(PARTS + ["fast_utility"]):
    explain_choice(MyTicTacToe(fast_utility), state)
    prove(make_player(fast_utility))

# %% [markdown]
# ## A weak opponent
#
# Minimax assumes perfect replies. How does your player do against someone who moves at random? Will it win every game? `match` plays many games, and the players change sides after each game.

# %%
if ready(PARTS):
    print(match(game, my_player, random_player(seed=1), games=1000))

# %% [markdown]
# It never loses: the guarantee is true against any opponent. But it does not win every game. It expects no mistakes, so it does not choose moves that make a mistake likely.
#
# Another 1,000 games would give a slightly different result. So the result comes with a **95% interval**: a range that very probably contains the player's true percentage of wins.

# %% [markdown]
# ## A player without a search
#
# Could a few simple rules do as well? Here is a bot, a small program that plays. It likes the centre and the corners. Its `state` is a string of nine cells, with `"."` for empty as before. `audit` plays every possible game against it. Here the bot is X, and X starts.


# %%
def my_bot(game, state):
    for cell in [4, 0, 2, 6, 8, 1, 3, 5, 7]:
        if state[cell] == ".":
            return cell


report = audit(my_bot, plays="X", first="X")
report

# %% [markdown]
# Change the bot so that it completes its own lines and blocks the opponent's lines. Then audit it again. Is that enough? Try `plays="O"` too. Then the bot goes second, which is harder. (Its own mark is X if `game.to_move(state) == MAX`, and O if not.)
#
# To play against the bot yourself, run `TicTacToeBoard(bot=report)`. The sides are the same as in the audit. To test a bot from a tutorial, or one that you wrote before, open [Debug your own program](debug_your_own_program.ipynb).
#
# Finally, play against your finished player. This time it starts. Make a mistake on purpose, and see how fast it wins.

# %%
if ready(PARTS + ["fast_utility"]):
    display(TicTacToeBoard(computer="X", player=make_player(fast_utility)))

# %% [markdown]
# ## Recap
#
# - Your rules and your search make a player that cannot be beaten. Tic-tac-toe is a draw.
# - Playing every possible game is a proof. Playing many games is not.
# - Minimax cares only about the utility. If you want quick wins, give them a higher score.
#
# Half a million nodes is a lot of work for such a small game. Most of that work is not needed: [5. Alpha-beta](05_alpha_beta.ipynb)
