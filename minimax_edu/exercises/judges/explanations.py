"""The mistakes that several exercises share, in a beginner's words. A hint never gives code."""

from typing import Any

from minimax_edu.exercises.judges.attempts import Advice, Mistake

TEST_OF_THE_TURN = (
    "If your code has that case already, check its test. It must call `game.to_move(state)`, and "
    "compare the result with `MAX` or `MIN`, written exactly like that."
)
EXPLANATIONS = {
    "always-max": Advice(
        "Both players choose the highest value, as if MIN were helping MAX.",
        f"what should happen when it is MIN's turn? {TEST_OF_THE_TURN}",
    ),
    "always-min": Advice(
        "Both players choose the lowest value, as if MAX were helping MIN.",
        f"what should happen when it is MAX's turn? {TEST_OF_THE_TURN}",
    ),
    "swapped-players": Advice(
        "A player makes the other one's choice: MAX takes the lowest value, or MIN the highest.",
        "whose turn is it in this state, before a move? From whose side are the values?",
    ),
    "assumes-max-first": Advice(
        "Your search assumes that MAX moves first, so it goes wrong whenever MIN does.",
        "the game can tell you whose turn it is.",
    ),
    "returns-in-loop": Advice(
        "The loop ends after its first move, although another move could be better.",
        "return ends the whole function at once. Is a return or a break indented so that it runs "
        "on the loop's first pass?",
    ),
    "bad-initial-best": Advice(
        "The best value so far starts at an ordinary number. When no move is better than that "
        "number, it is never replaced.",
        "which starting value is worse than every possible utility?",
    ),
    "returns-move": Advice(
        "Your function returns a move or a pair, but it should return a value. The caller has to "
        "compare what it gets with other values.",
        "return one number, what the state is worth; choosing a move is another function's job.",
    ),
    "no-pruning": Advice(
        "The result is right, but every leaf is read, so this is still plain minimax.",
        "a cut needs three things: the window narrows, each call passes it on, and a `break` or a "
        "`return` ends the loop early.",
    ),
    "one-sided-window": Advice(
        "Alpha or beta never changes, so the cuts that depend on it are missed.",
        "each player has a bound to update after a move. Watch both in your run.",
    ),
    "cuts-on-one-side": Advice(
        "Only one of the players ever stops early.",
        "the same test ends the loop for MAX and for MIN.",
    ),
    "no-deep-cutoff": Advice(
        "A bound reaches a node's children but not the nodes further down, so deep cuts are "
        "missed.",
        "α and β stay true all the way down the tree. Compare what each call receives "
        "with what it passes on: a window may narrow, but never widen.",
    ),
    "swapped-window": Advice(
        "Alpha and beta change places on the way down, so nodes cut moves that matter.",
        "compare the order of the arguments in your call with your def line. They change places "
        "only in a search that also changes their signs.",
    ),
    "shared-window": Advice(
        "All nodes share one alpha and beta, so a bound from one branch is used in other "
        "branches, where it is not true.",
        "the window goes down as arguments, and only values come back up.",
    ),
    "returns-value": Advice(
        "Your function should return a move. It returns a value, alone or together with a move.",
        "values tell you which move is best; the thing to return is that move alone.",
    ),
    "returns-index": Advice(
        "Your function returns the best move's place in the list. In a tree made of lists, that "
        "is also the move, but in other games it is not.",
        "return an item of game.actions(state).",
    ),
    "bound-as-value": Advice(
        "A later move that seems to tie replaces the best one. After a cut its number is only a "
        "bound, and the move may be worse.",
        "when is a new move surely better?",
    ),
    "window-not-shared": Advice(
        "The move is right, but each move is searched with the widest window, so cuts are missed.",
        "the value of the first move can narrow the window for the other moves.",
    ),
    "returns-state": Advice(
        "Your function returns the state that a move leads to, and not the move itself.",
        "return the move itself. You do not need to make it.",
    ),
    "wrong-infinity": Advice(
        "A call ends with the infinity that it started with.",
        "there are two usual causes. The starting value may be one that no move can beat: MAX "
        "and MIN need different ones. Or the variable that you return may not be updated before "
        "every return and break.",
    ),
    "ignores-window": Advice(
        "The value is right, but the alpha and beta that your function is given make no "
        "difference, so cuts are missed.",
        "they hold the best values found so far on the path. Where does your search get its first "
        "window from?",
    ),
    "returns-none": Advice(
        "Your function returns None, which is Python's word for no answer.",
        "follow this case through your code. There are three usual causes: it reaches no return "
        "(printing is not returning), the return has no value after it, or the returned variable "
        "is None.",
    ),
    "mutates-state": Advice(
        "Your function changes what it was given, which its caller may still need.",
        "work on a copy, made with `list(old)`; after `new = old`, both names mean the same list. "
        "Note that `.pop()` and `.sort()` change a list too, and `sorted` does not.",
    ),
    "window-widens": Advice(
        "Alpha or beta follows the latest move even when that one is worse, so cuts are missed.",
        "the best value so far cannot get worse. Alpha may only rise, and beta may only fall.",
    ),
    "right-at-the-root-only": Advice(
        "The root chooses properly, but below it the biggest leaf always wins.",
        "which function does your function call on each child?",
    ),
    "last-value": Advice(
        "A call returns the value of its last move, even when an earlier one is better.",
        "does each pass of your loop forget the earlier ones? A list of values, or the best value "
        "so far, starts once, before the loop. Is that what you return?",
    ),
    "last-move": Advice(
        "The last move is chosen, even when an earlier one is better.",
        "do you return the move that you kept, or the loop's own variable? Does the best value so "
        "far change along with the move? Are both of those lines indented under your test?",
    ),
}
RULE_HINTS = {
    "leaf": "a search has base cases. When should yours stop, and what should it return there?",
    "all-moves": "look at what your loop runs over, and at each test that can end it early. Is "
    "that test the right way round?",
    "back-up": "watch the variable that you return. Is it the best so far after every move?",
    "window": "α is the best value for MAX found so far on the path, and β the best for MIN. "
    "Compare what each call is given with what it passes down.",
    "cut": "after each move, update the window and then test it. Does that test always run? Is it "
    "true both when α equals β and when α is higher?",
    "depth": "follow the depth from a call to each of its children.",
    "turn": "look at what each call passes to the next one. What should have changed? If your "
    "function calls itself, the wrong argument may come from the call before this one.",
    "restore": "undo the move before every return and break. If you copy a board of rows, copy "
    "each row too.",
    "choice": "compare the moves by the value of the state after each one. Find the line that "
    "chooses the move. When does that line run, and for which player? What exactly is compared?",
    "table": "look at what you store, under which key, and when you trust it.",
}


def common(mistake: str, imitation: Any = (), recognise: Any = None) -> Mistake:
    """A `Mistake` that has its words from the list above."""
    what, hint = EXPLANATIONS[mistake]
    return Mistake(mistake, what, imitation, recognise, hint)
