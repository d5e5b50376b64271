"""A line chart as SVG, for the browser edition, which starts without matplotlib."""

from collections.abc import Callable, Mapping, Sequence
from itertools import cycle
from math import ceil, floor, inf, log10

from jinja2 import Template

from minimax_edu.values import format_value
from minimax_edu.viz.picture import COLOURS, FAINT, INK, static_text

Series = Mapping[str, Sequence[float]]
Axis = tuple[Callable[[float], float], list[tuple[float, str]]]
MOST_STEPS = 8
DASHES = ["12 6", "4 5", "16 5 4 5"]
MARKERS = [
    "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
    "m-4-4h8v8h-8z",
    "m0-5l5 5l-5 5l-5-5z",
    "m0-5l5 9h-10z",
    "m0 5l5-9h-10z",
]


def _axis(values: Sequence[float], log: bool = False) -> Axis:
    """A function from a value to its share of the axis, and the ticks with their texts."""
    place = log10 if log else float
    low, high = place(min(values, default=1)), place(max(values, default=1))
    least = max((high - low or 1) / MOST_STEPS, log)
    step = next(it for n in (1, 2, 5, 10) if (it := n * 10 ** floor(log10(least))) >= least)
    first = floor(low / step)
    steps = max(1, ceil(high / step) - first)
    ticks = [(first + at) * step for at in range(steps + 1)]
    texts = [format_value(round(10**tick if log else tick, 12)) for tick in ticks]
    return (
        lambda value: (place(value) / step - first) / steps,
        [(at / steps, text) for at, text in enumerate(texts)],
    )


def svg_chart(
    x: Sequence[float], measured: Series, theory: Series, xlabel: str, ylabel: str, log: bool
) -> str:
    series = [*measured.items(), *theory.items()]
    lowest = 0 if log else -inf
    points = [[(a, b) for a, b in zip(x, ys, strict=True) if lowest < b < inf] for _, ys in series]
    across, x_ticks = _axis(x)
    up, y_ticks = _axis([b for line in points for _, b in line] + [0] * (not log), log)
    looks = [(c, m, "none") for _, c, m in zip(measured, cycle(COLOURS), cycle(MARKERS))]
    looks += [(FAINT, "", dashes) for _, dashes in zip(theory, cycle(DASHES))]
    lines = [
        {"name": name, "colour": colour, "marker": marker, "dashes": dashes}
        | {"points": [(across(a), up(b)) for a, b in line]}
        for (name, _), line, (colour, marker, dashes) in zip(series, points, looks, strict=True)
    ]
    page: Template = Template(static_text("line_chart.svg"), autoescape=True)
    return page.render(
        lines=lines, x_ticks=x_ticks, y_ticks=y_ticks, xlabel=xlabel, ylabel=ylabel, ink=INK
    )
