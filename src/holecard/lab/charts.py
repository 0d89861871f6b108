"""Charts as SVG. They use greys, hatching and written figures, so that they print well."""

import io
import textwrap
from collections.abc import Sequence

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure as Drawing
from matplotlib.ticker import MaxNLocator, PercentFormatter

from holecard.lab.findings import Chart, Figure, amount

_GREYS = ("#3b3b3b", "#a9a9a9", "#ffffff", "#e4e4e4")
_HATCHES = ("", "", "////", "")
_LINES = (("-", "o"), ("--", "s"))
_BACKING = {"fc": "white", "ec": "none", "pad": 0.6}
_MOST_WRITTEN = 12
"""The most labels for which figures are written on a chart. Beyond it, the axis serves."""


def as_svg(chart: Chart, name: str) -> str:
    """Draw a chart as SVG. `name` keeps its ids apart from those of other charts on the page."""
    style = {"svg.hashsalt": name, "svg.fonttype": "none", "font.size": 9, "hatch.linewidth": 0.5}
    with matplotlib.rc_context(style):  # type: ignore[arg-type]
        drawing = Drawing((6.4, 2.9), layout="constrained")
        axes = drawing.subplots()
        {"bars": _bars, "lines": _lines, "stacks": _stacks}[chart.kind](axes, chart)
        _label(axes, chart)
        svg = io.StringIO()
        drawing.savefig(
            svg, format="svg", metadata=dict.fromkeys(("Creator", "Date", "Format", "Type"))
        )
    return "<svg" + svg.getvalue().partition("<svg")[2].replace('<g id="', f'<g id="{name}-')


def _heights(chart: Chart, row: Sequence[Figure]) -> list[float]:
    return [each.value * _scale(chart) for each in row]


def _scale(chart: Chart) -> int:
    return 100 if chart.unit in ("chance", "points") else 1


def _written(chart: Chart, row: Sequence[Figure]) -> list[str]:
    few = len(chart.labels) <= _MOST_WRITTEN
    return [("≈" * bool(each.interval) + amount(each.value, chart.unit)) * few for each in row]


def _bars(axes: Axes, chart: Chart) -> None:
    width = 0.64 / len(chart.series)
    for n, (name, row) in enumerate(chart.series.items()):
        places = np.arange(len(row)) + width * (n + 0.5) - 0.32
        grey = _GREYS[1 - n]
        bars = axes.bar(places, _heights(chart, row), width, label=name, color=grey, ec="k", lw=0.6)
        axes.bar_label(bars, _written(chart, row), padding=2)


def _stacks(axes: Axes, chart: Chart) -> None:
    below = np.zeros(len(chart.labels))
    for (name, row), grey, hatch in zip(chart.series.items(), _GREYS, _HATCHES, strict=True):
        heights = _heights(chart, row)
        bars = axes.bar(
            range(len(row)),
            heights,
            0.7,
            bottom=below,
            label=name,
            color=grey,
            hatch=hatch,
            ec="k",
            lw=0.6,
        )
        written = [f"{each:.0f}" * (each > 3) for each in heights]
        axes.bar_label(bars, written, label_type="center", bbox=_BACKING, fontsize=7)
        below += heights


def _lines(axes: Axes, chart: Chart) -> None:
    rows = [_heights(chart, row) for row in chart.series.values()]
    for n, (name, row) in enumerate(chart.series.items()):
        line, marker = _LINES[n]
        fill = "white" if n else "black"
        axes.plot(
            rows[n], ls=line, marker=marker, color="black", mfc=fill, ms=4, lw=1.2, label=name
        )
        for place, text in enumerate(_written(chart, row)):
            height, other = rows[n][place], rows[-1 - n][place]
            if not n or abs(height - other) > 0.05:
                rise = 7 if height >= other - 0.05 else -13
                axes.annotate(
                    text,
                    (place, height),
                    (0, rise),
                    textcoords="offset points",
                    ha="center",
                    size=8,
                    bbox=_BACKING,
                )


def _label(axes: Axes, chart: Chart) -> None:
    step, width = -(-len(chart.labels) // 16), max(76 // len(chart.labels), 8)
    wrapped = [textwrap.fill(str(each), width, break_long_words=False) for each in chart.labels]
    crowded = max(len(word) for each in wrapped for word in each.split()) * len(wrapped) > 84 * step
    axes.set_xticks(range(0, len(wrapped), step), wrapped[::step])
    if crowded:
        axes.tick_params("x", labelrotation=40, labelrotation_mode="xtick")
    axes.set_xlabel(chart.across)
    axes.set_ylabel(textwrap.fill(chart.up, 30))
    axes.spines[["top", "right"]].set_visible(False)
    axes.margins(x=0.06, y=0.14)
    highest = max(max(_heights(chart, row)) for row in chart.series.values())
    axes.set_ylim(0, 100 if chart.kind == "stacks" else 1.14 * highest or 1)
    axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10], integer=True))
    if chart.unit == "chance":
        axes.set_yticks(
            [tick for tick in axes.get_yticks() if tick <= min(100, axes.get_ylim()[1])]
        )
        axes.yaxis.set_major_formatter(PercentFormatter(decimals=0))
    if len(chart.series) > 1:
        axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=4, frameon=False)
