"""Line charts and bar charts in the course's style."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import cycle
from typing import TYPE_CHECKING, Any

from minimax_edu.viz.picture import (
    BLUE,
    COLOURS,
    FAINT,
    Drawing,
    Picture,
    blank_figure,
    has_matplotlib,
    load_matplotlib,
)
from minimax_edu.viz.svg_chart import svg_chart

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

DASHES = ["--", ":", "-."]
NO_CHART = (
    "These are the chart's numbers. Drawing it needs matplotlib, which is not loaded. "
    "A lesson's solved edition shows its charts."
)


def _numbers(redraw: Callable[[], Picture], alt: str, *table: Sequence[Any]) -> Picture:
    """What stands for a chart without matplotlib. The table's first row has the headings."""
    rows = [[_written(entry) for entry in row] for row in table]
    return Drawing(lambda: redraw().figure, alt, lambda: {"table": rows, "note": NO_CHART})


def _written(entry: Any) -> str:
    if isinstance(entry, float):
        return f"{entry:,.1f}" if abs(entry) >= 100 else f"{entry:.4g}"
    return f"{entry:,}" if isinstance(entry, int) else str(entry)


def _blank_chart(height: float) -> "tuple[Figure, Axes]":
    figure = blank_figure(760, height)
    figure.set_layout_engine("constrained")
    axes = figure.subplots()
    axes.spines[["top", "right"]].set_visible(False)
    return figure, axes


def line_chart(
    x: Sequence[float],
    measured: Mapping[str, Sequence[float]],
    theory: Mapping[str, Sequence[float]] | None = None,
    *,
    xlabel: str,
    ylabel: str,
    alt: str,
    log: bool = True,
) -> Picture:
    """Plot each measured series with markers, and each theoretical one as a broken line."""
    if any(len(ys) != len(x) for ys in (*measured.values(), *(theory or {}).values())):
        raise ValueError(f"Each series needs {len(x)} values, one for each x.")
    side_label = ylabel + " (log scale)" * log
    if not has_matplotlib():
        redraw = partial(
            line_chart, x, measured, theory, xlabel=xlabel, ylabel=ylabel, alt=alt, log=log
        )
        svg = svg_chart(x, measured, theory or {}, xlabel, side_label, log)
        return Drawing(lambda: redraw().figure, alt, lambda: {"svg": svg, "inverts": True})
    from matplotlib.ticker import MaxNLocator

    figure, axes = _blank_chart(380)
    for (name, values), colour, marker in zip(measured.items(), cycle(COLOURS), cycle("osD^v")):
        every = max(1, len(x) // 15)
        axes.plot(
            x, values, color=colour, marker=marker, markevery=every, linewidth=0.8, label=name
        )
    for (name, values), dashes in zip((theory or {}).items(), cycle(DASHES)):
        axes.plot(x, values, color=FAINT, linestyle=dashes, linewidth=3.2, label=name, zorder=1)
    axes.set_xlabel(xlabel, parse_math=False)
    axes.set_ylabel(side_label, parse_math=False)
    if log:
        axes.set_yscale("log")
    else:
        axes.set_ylim(bottom=min(0, axes.get_ylim()[0]))
    axes.xaxis.set_major_locator(MaxNLocator(integer=max(x) - min(x) > 2, steps=[1, 2, 5, 10]))
    axes.grid(alpha=0.25)
    for text in figure.legend(loc="outside right upper", frameon=False).get_texts():
        text.set_parse_math(False)
    return Picture(figure, alt)


def bar_chart(bars: Sequence[tuple[str, float, str]], *, xlabel: str, alt: str) -> Picture:
    """Plot a horizontal bar for each (name, length, caption)."""
    if not has_matplotlib():  # this is only a widget's still, so not worth a download
        redraw = partial(bar_chart, bars, xlabel=xlabel, alt=alt)
        return _numbers(redraw, alt, ["", xlabel, ""], *bars)
    figure, axes = _blank_chart(80 + 34 * len(bars))
    names, lengths, captions = zip(*bars, strict=True)
    rows = range(len(bars))
    axes.bar_label(axes.barh(rows, lengths, color=BLUE), captions, padding=4, parse_math=False)
    axes.set_yticks(rows, names, parse_math=False)
    axes.invert_yaxis()
    axes.set_xlabel(xlabel, parse_math=False)
    axes.margins(x=0.25)
    return Picture(figure, alt)


def interval_chart(rows: Sequence[tuple[Any, ...]], *, xlabel: str, alt: str) -> Picture:
    """Plot a dot and a line for each (name, value, low, high), on a scale of 0 to 100."""
    if not load_matplotlib():
        redraw = partial(interval_chart, rows, xlabel=xlabel, alt=alt)
        return _numbers(redraw, alt, ["", xlabel, "From", "To"], *rows)
    figure, axes = _blank_chart(90 + 30 * len(rows))
    names, values, lows, highs = zip(*rows, strict=True)
    axes.hlines(range(len(rows)), lows, highs, color=BLUE)
    axes.plot(values, range(len(rows)), "o", color=BLUE, clip_on=False)
    axes.set_yticks(range(len(rows)), [name[:40] for name in names], parse_math=False)
    axes.set(xlim=(0, 100), ylim=(len(rows) - 0.5, -0.5), xlabel=xlabel)
    axes.grid(axis="x", alpha=0.25)
    return Picture(figure, alt)
