"""Charts as inline SVG.

Widths are percentages, not a scaled picture, so text keeps its size on a phone. Each chart is
followed by a table of its figures, for screen readers and for those who want them exactly.
`shown` formats a value. A series named positive, neutral or negative takes that colour.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from markupsafe import Markup

from feedtint.report.page import templates

TONES = ("positive", "neutral", "negative")
COLOURS = 8
Series = Mapping[str, Sequence[float | None]]


def bars(
    title: str,
    values: Mapping[str, float],
    *,
    shown: str = "{:,}",
    notes: Mapping[str, str] | None = None,
    most: float | None = None,
) -> Markup:
    """A bar for each label, with its note after its value. `most` fills the width."""
    scaled, most = bool(most), most or max(values.values(), default=0) or 1
    rows = []
    for label, value in values.items():
        text = " · ".join(filter(None, [shown.format(value), (notes or {}).get(label)]))
        rows.append((label, text, [("c0", 0, _percent(max(value, 0) / most), text)]))
    table = [(label, [text]) for label, text, _ in rows]
    return _chart("bars", title, ["Value"], table, rows=rows, legend={}, track=scaled)


def stacked_bars(
    title: str,
    values: Mapping[str, Mapping[str, float]],
    *,
    shown: str = "{:,}",
    notes: Mapping[str, str] | None = None,
    shares: bool = True,
) -> Markup:
    """A bar for each label, split into its parts. With `shares`, every bar fills the width."""
    colours = _colours(dict.fromkeys(name for parts in values.values() for name in parts))
    most = max((sum(parts.values()) for parts in values.values()), default=0)
    rows, table = [], []
    for label, parts in values.items():
        total, start, pieces = sum(parts.values()), 0.0, []
        for name, colour in colours.items():
            if value := parts.get(name, 0):
                width = value / (total if shares else most)
                hint = f"{name}: {shown.format(value)}"
                pieces.append((colour, _percent(start), _percent(width), hint))
                start += width
        rows.append((label, (notes or {}).get(label, shown.format(total)), pieces))
        table.append((label, [shown.format(parts.get(name, 0)) for name in colours]))
    return _chart("bars", title, colours, table, rows=rows, legend=colours, track=shares)


def lines(
    title: str,
    labels: Sequence[str],
    series: Series,
    *,
    shown: str = "{:,g}",
    span: tuple[float, float] | None = None,
    axis: str = "",
) -> Markup:
    """A value for each of the evenly spaced labels, which `axis` names. None leaves a gap."""
    values = [value for one in series.values() for value in one if value is not None]
    ticks = _ticks(values, span)
    last = len(labels) - 1

    def across(index: int) -> float:
        return _percent(index / last if last else 0.5)

    def down(value: float) -> float:
        return _percent((ticks[-1] - value) / (ticks[-1] - ticks[0]))

    colours, drawn = _colours(series), []
    for name, one in series.items():
        for missing, run in groupby(enumerate(one), lambda pair: pair[1] is None):
            points = [
                (across(at), down(value), f"{name}, {labels[at]}: {shown.format(value)}")
                for at, value in run
                if value is not None
            ]
            if not missing:
                drawn.append((colours[name], points))
    return _chart(
        "lines",
        title,
        series,
        [(x, [_cell(one[at], shown) for one in series.values()]) for at, x in enumerate(labels)],
        legend=colours,
        axis=axis,
        drawn=drawn,
        dotted=len(labels) <= 16,
        levels=[(down(tick), shown.format(tick)) for tick in ticks],
        marks=[(across(at), labels[at]) for at in range(0, last + 1, math.ceil(last / 4) or 1)],
    )


def heat_map(
    title: str,
    rows: Sequence[str],
    columns: Sequence[str],
    values: Sequence[Sequence[float | None]],
    *,
    shown: str = "{:,}",
    by_row: bool = False,
    axes: tuple[str, str] = ("", ""),
) -> Markup:
    """`axes` names the rows and the columns. With `by_row`, shade is the share of the row."""
    most = max((value or 0 for row in values for value in row), default=0)
    table, cells = [], []
    for label, row in zip(rows, values, strict=True):
        full = (sum(value or 0 for value in row) if by_row else most) or 1
        table.append((label, [_cell(value, shown) for value in row]))
        cells.append([round(max(value or 0, 0) / full, 2) for value in row])
    widest = max((len(text) for _, texts in table for text in texts), default=0)
    return _chart(
        "heat", title, columns, table, shades=cells, side=max(34, 8 * widest + 10), axes=axes
    )


def _chart(
    name: str,
    title: str,
    columns: Iterable[str],
    table: Sequence[tuple[str, Sequence[str]]],
    **values: object,
) -> Markup:
    template = templates().get_template(f"{name}.html")
    return Markup(template.render(title=title, columns=list(columns), table=table, **values))


def _colours(names: Iterable[str]) -> dict[str, str]:
    return {name: name if name in TONES else f"c{at % COLOURS}" for at, name in enumerate(names)}


def _ticks(values: Sequence[float], span: tuple[float, float] | None) -> list[float]:
    """Round numbers that cover the values, and `span` or else zero."""
    covered = [*values, *(span or [0])]
    low, high = min(covered), max(covered)
    rough = (high - low or 1) / 5
    unit = 10 ** math.floor(math.log10(rough))
    step = next(unit * times for times in (1, 2, 5, 10) if unit * times >= rough * 0.999)
    if not span and all(isinstance(value, int) for value in values):
        step = max(step, 1)
    step = int(step) if step >= 1 else step
    first, last = math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9)
    return [round(at * step, 12) for at in range(first, max(last, first + 1) + 1)]


def _percent(share: float) -> float:
    return round(100 * share, 2)


def _cell(value: float | None, shown: str) -> str:
    return "" if value is None else shown.format(value)
