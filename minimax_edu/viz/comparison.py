"""Where two runs on the same game first part ways."""

from math import inf

from minimax_edu.game import MIN
from minimax_edu.tracing.visits import Visit, Window
from minimax_edu.viz.story import Story


def _is_negated(story: Story, visit: Visit) -> bool:
    return story.reading.negates and story.side(visit) == MIN


def _window(story: Story, visit: Visit) -> Window | None:
    if visit.window and _is_negated(story, visit):
        return -visit.window[1], -visit.window[0]
    return visit.window


def _result(story: Story, visit: Visit, window: Window | None) -> object:
    value, (alpha, beta) = story.run.value_of(visit), window or (-inf, inf)
    if value is None:
        return repr(visit.returned)
    if _is_negated(story, visit) and visit.depth:  # the root's value must be from MAX's side
        value = -value
    # Beyond the window, fail-soft and fail-hard give different bounds and are both right.
    return min(max(value, alpha), beta)


def _agree(yours: Story, right: Story, position: int) -> bool:
    step, model_step = yours.steps[position], right.steps[position]
    visit, model = yours.run.visits[step.node], right.run.visits[model_step.node]
    if step.kind != model_step.kind or visit.state != model.state:
        return False
    own_window, window = _window(yours, visit), _window(right, model)
    if step.kind == "enter" and own_window and window:
        return own_window == window
    # A cache or an explicit stack hides some values, and what is hidden cannot differ.
    if step.kind in ("leaf", "leave") and visit.finished and model.finished:
        if right.reading.negates:  # then yours should too, whether or not it has managed to
            return yours.run.value_of(visit) == right.run.value_of(model)
        is_test = isinstance(visit.returned, bool) and visit.utility is not None
        return is_test or _result(yours, visit, window) == _result(right, model, window)
    return True


def first_difference(yours: Story, right: Story) -> int:
    """The position of the first step that differs, or of the last if none does."""
    shared = min(len(yours.steps), len(right.steps))
    differing = (position for position in range(shared) if not _agree(yours, right, position))
    return next(differing, shared - 1)
