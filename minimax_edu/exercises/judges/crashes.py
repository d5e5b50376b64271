"""What to say of a call that did not come back with an answer."""

import re

from minimax_edu.exercises.judges.attempts import Advice
from minimax_edu.tracing.guard import Outcome

# Each pattern is looked for in the error and the learner's line. The first that is there counts.
HINTS = {
    r"\(RecursionError\)": "does every call move on to a new state, and does a finished game "
    "stop it?",
    "^It was still running(.*$|(?s:.*)sleep)": "does it wait for something? Take out any sleep.",
    "^It was still running": "what has to change for each loop to end, and does that happen?",
    "raised NotImplementedError": "that line only marks where code is missing. Replace it, and "
    "rerun its cell.",
    r"raised UnboundLocalError(?s:.*)\n +return ": "that variable never got a value. If it is set "
    "under an `if`, that test was never true on this case. If the test compares with a best "
    "value so far, look at its starting value.",
    "raised UnboundLocalError": "that line uses the variable before it has a value. Give it one "
    "first, on an earlier line that always runs.",
    "name 'inf' is not": "begin the cell with `from math import inf`.",
    "name 'ln' is not": "Python calls the natural logarithm `log`.",
    "name '(to_move|actions|result|is_terminal|utility|initial)' is not": "a part of a game is "
    "reached through the game: `game.` goes before it, or `self.` inside the game's own class.",
    "raised NameError": "check the spelling, and that you have run the cell that defines that "
    "name. Nothing carries over from another lesson's notebook.",
    "raised SystemExit": "a function hands back its answer with return; it should not exit.",
    r"is not callable(?s:.*)\.initial\(": "`initial` is a state, and takes no brackets.",
    r"append\(\) takes exactly one": "`append` adds one item. A pair needs brackets of its own, as "
    "in `items.append((1, 2))`.",
    "'(method|function|builtin_function_or_method)'(?! object is not callable)": "a function is "
    "named on that line, but not called. Does it need round brackets, with its arguments inside?",
    "is not a move from": "does each move start from the state that it belongs to? Check that "
    "the game and the state are your function's own, and not variables from an earlier cell.",
    r"missing \d+ required positional": "a call needs every argument in the def line. That is "
    "true of a recursive call too, even for the arguments that never change.",
    "'state' (object (is not|has no)|has no len)": "this state is not a list or a board, even if "
    "it prints like one. A function that you wrote for one game cannot read it. Ask the game "
    "about it, as in `game.actions(state)`.",
    "has no attribute 'state'": "a game does not keep a current state. Use the `state` that your "
    "function was given, or start from `game.initial`.",
    "(?<!argument )'state'": "your code uses a state as a number. A state has no value until a "
    "search of it returns one. Do you keep the child itself, instead of the result of the call "
    "on it?",
    "NoneType": "something there is None. Is it a starting value, or a missing return? Methods "
    "such as `.append` and `.sort` also return None.",
    "cannot unpack non-iterable|'(int|float)' object is not subscriptable": "one number stands "
    "where a pair or a list should. Does every return in your function give the same kind?",
    "'(int|float)' object is not callable": "a number stands where a function should. To hand a "
    "function on to another call, give its name with no brackets after it.",
    "unhashable type: 'list'": "a list cannot be a dictionary's key. Use round brackets in place "
    "of square ones.",
    "has no attribute 'evaluate'": "`evaluate` is an argument of your function, and no part of "
    "this game.",
    "'int' object has no attribute '(symbol|color|piece_type)'": "a loop over a dictionary gives "
    "its keys, which here are squares. `.values()` gives the pieces.",
    r"(max|min)\(\) .*(empty sequence|is empty)": "that list is empty. Is anything ever added to "
    "it? In a search, a finished game has no moves, so the base case must come first, "
    "and must end with a return.",
    "There is no move from the leaf": "does your loop store the child in `state`? The next move "
    "needs the old state, so give the child a name of its own.",
    "Only a leaf has a utility": "a node with moves has no utility. To find its value, search it.",
    "is not a state of this game": "is that a move? `game.result` turns a move into a state.",
    "whole number of plies, 0 or more, not -?inf": "that is the package's `alphabeta`, which "
    "takes no window. Your own function has a longer name.",
    "nobody chooses how the dice fall": "a chance state was asked for its moves. Does your case "
    "for chance end with a return, and does each recursive call name this same function?",
    "Search deeper, or pass evaluate=": "this game has no evaluation of its own. A function that "
    "gives 0 for every state will do.",
}
USUAL_HINT = "print the values on that line, and call your function on this case."


def explain_failure(outcome: Outcome, otherwise: str = USUAL_HINT) -> tuple[str, Advice]:
    """The mistake's id, then what happened and a hint."""
    known = (hint for pattern, hint in HINTS.items() if re.search(pattern, outcome.failure))
    mistake = "endless" if outcome.endless else "crashed"
    opening = "Your code does not finish." if outcome.endless else "Your code stops with an error."
    what = "\ncalled from ".join([f"{opening} {outcome.failure}", *outcome.places[1:4]])
    return mistake, Advice(what, next(known, otherwise))
