"""Self-contained HTML reports: the page, and the charts on it."""

from feedtint.report.charts import bars, heat_map, lines, stacked_bars
from feedtint.report.page import render

__all__ = ["bars", "heat_map", "lines", "render", "stacked_bars"]
