"""Groups copies, and gives each the analysis of the one that was read."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from feedtint.brands import catalogue
from feedtint.brands.finder import Finder
from feedtint.cleaning import Cleaner, remove_html, repair_export
from feedtint.dedupe import find_copies
from feedtint.options import Brands

_tidy = Cleaner(repair_export, remove_html)
"""Handles and hashtags stay, since they may be all that names the brand."""


class Copies:
    def __init__(self, texts: Sequence[str], brands: Brands | None) -> None:
        finder = Finder(catalogue.load(brands, lambda _: False))
        self._texts = texts
        self._names = cache(finder.find)

    def groups(self, start: int) -> list[int]:
        """For each text from `start` on, its first copy that names the same brands in order.

        "Worst service" and "Worst service @Norvo" are copies, but only one is about Norvo.
        """
        leaders = find_copies(map(_tidy, self._texts))
        shared = {leaders[n] for n in range(start, len(leaders)) if leaders[n] != n}
        firsts: dict[tuple[object, ...], int] = {}
        for n, leader in enumerate(leaders):
            if leader in shared:
                brands = (one.brand for one in self._names(self._texts[n]))
                leaders[n] = firsts.setdefault((leader, *brands), n)
        return leaders[start:]

    def moved(self, brands: list[dict[str, Any]], text: str, copy: str) -> list[dict[str, Any]]:
        """Point the mentions in a text at the same names in its copy."""
        if not brands or text == copy:
            return brands
        places = {
            there.start: {"start": here.start, "end": here.end}
            for there, here in zip(self._names(text), self._names(copy), strict=True)
        }
        return [
            brand | {"mentions": [one | places[one["start"]] for one in brand["mentions"]]}
            for brand in brands
        ]
