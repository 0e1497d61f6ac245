"""The report's plots: for each agent, a few points on one scale, with their intervals."""

from collections.abc import Callable, Sequence
from math import ceil, floor, log10
from typing import NamedTuple
from xml.etree.ElementTree import Element

from avalon.lab.arena.results import Interval
from avalon.lab.tournament.markup import element

# In pixels. Across, a plot is laid out in percent, so that its text keeps its size on a phone.
_NAME_HEIGHT = 22
_POINT_HEIGHT = 15
_AXIS_HEIGHT = 24
_MARGIN_PERCENT = 7
_MOST_STEPS = 6


class Point(NamedTuple):
    # The class that gives it its colour and shape.
    series: str
    value: float
    interval: Interval | None = None


def dot_plot(
    label: str,
    agents: Sequence[tuple[str, Sequence[Point]]],
    word: Callable[[float], str],
    bounds: Interval | None = None,
) -> Element:
    """`word` writes a value for the axis. Without `bounds`, the axis fits the points."""
    points = [point for _, own in agents for point in own]
    ends = [end for point in points for end in point.interval or (point.value,)]
    ticks = _ticks(*(bounds or (min(ends), max(ends))))

    def across(value: float) -> str:
        part = (value - ticks[0]) / (ticks[-1] - ticks[0])
        return f"{_MARGIN_PERCENT + part * (100 - 2 * _MARGIN_PERCENT):.2f}%"

    marks, y = [], 0
    for name, own in agents:
        y += _NAME_HEIGHT
        marks.append(element("text", name, x=0, y=y - 2))
        for point in own:
            y += _POINT_HEIGHT
            marks.append(_mark(point, word(point.value), across, y - _POINT_HEIGHT // 2))

    axis = element("g", class_="axis")
    for tick in ticks:
        axis.append(element("line", x1=across(tick), x2=across(tick), y1=0, y2=y + 4))
        axis.append(element("text", word(tick), x=across(tick), y=y + _AXIS_HEIGHT - 4))
    height = y + _AXIS_HEIGHT
    return element("svg", axis, *marks, class_="plot", height=height, role="img", aria_label=label)


def legend(titles: dict[str, str]) -> Element:
    """`titles` is by series."""
    entries = []
    for series, title in titles.items():
        sample = element(
            "svg", _mark(Point(series, 0), title, lambda _: "8", 8), aria_hidden="true"
        )
        entries.append(element("li", sample, element("span", title)))
    return element("ul", *entries, class_="legend")


def _mark(point: Point, title: str, across: Callable[[float], str], y: int) -> Element:
    mark = element("g", element("title", title), class_=f"series {point.series}")
    if point.interval:
        low, high = map(across, point.interval)
        mark.append(element("line", x1=low, x2=high, y1=y, y2=y))
    mark.append(element("rect", x=across(point.value), y=y, width=10, height=10))
    return mark


def _ticks(low: float, high: float) -> list[float]:
    """Round values, from one at or below `low` to one at or above `high`."""
    span = high - low or 1
    power = 10 ** floor(log10(span / _MOST_STEPS))
    step = next(power * each for each in (1, 2, 5, 10) if span / (power * each) <= _MOST_STEPS)
    first = floor(low / step)
    return [step * count for count in range(first, max(ceil(high / step), first + 1) + 1)]
