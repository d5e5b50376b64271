"""The line chart that is drawn where there is no matplotlib."""

from math import inf, nan
from xml.etree import ElementTree

import pytest

from minimax_edu.viz.svg_chart import svg_chart


def read(*arguments, log=False, theory=None):
    """Each line's heights, and the height of each text that stands left of the axis."""
    page = ElementTree.fromstring(svg_chart(*arguments, theory or {}, "x", "y", log))
    lines = [
        [float(point.split(",")[1]) for point in line.get("points").split()]
        for line in page.findall(".//{*}polyline")
    ]
    texts = page.findall("{*}text")
    ticks = {it.text: float(it.get("y")) for it in texts if it.get("text-anchor") == "end"}
    return lines, ticks, [it.text for it in texts]


@pytest.mark.parametrize(
    ("values", "log"), [([1, 10, 1000], True), ([0, 20, 80], False), ([0.1, 0.3, 0.6], False)]
)
def test_each_point_is_level_with_its_tick(values, log):
    (line,), ticks, _ = read([1, 2, 3], {"a": values}, log=log)
    assert line == [ticks[str(value)] for value in values]


@pytest.mark.parametrize("log", [True, False])
def test_what_has_no_place_is_left_out(log):
    (line,), *_ = read(range(4), {"a": [5, nan, inf, 0]}, log=log)
    assert len(line) == (1 if log else 2)


def test_a_name_stays_text():
    assert "<b>&" in read([1], {"a": [1]}, theory={"<b>&": [1]})[2]
