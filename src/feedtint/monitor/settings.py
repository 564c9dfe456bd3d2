"""A monitor's settings."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field

from feedtint.errors import FeedtintError
from feedtint.formats.reader import ReadOptions
from feedtint.options import Brands, Kind

FORMATS = ("csv", "tsv", "xlsx", "parquet", "json", "jsonl", "bridgei2i")
KINDS = ("post", "article")
Name = str | os.PathLike[str]


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Each is what the command's flag of that name is."""

    brands: Brands | None = None
    theme: str | Sequence[str] = ()
    model: Name | None = None
    kind: Kind | None = None
    date_column: str | None = None
    reading: ReadOptions = field(default_factory=ReadOptions)
    extractive: bool = False
    english: bool = False
    headline_model: Name | None = None
    hindi_model: Name | None = None
    chinese_model: Name | None = None
    format: str = "csv"
    title: str = "Brand monitor"
    seen: Name | None = None
    webhook: str | None = field(default=None, repr=False)
    threads: int | None = None

    def __post_init__(self) -> None:
        if self.format not in FORMATS:
            raise FeedtintError(
                f"format is {self.format!r}; it must be one of {', '.join(FORMATS)}"
            )
        if self.kind not in (None, *KINDS):
            raise FeedtintError(f"kind is {self.kind!r}; it must be post or article")

    @property
    def in_english(self) -> bool:
        return self.english or self.format == "bridgei2i"

    @property
    def whole_rows(self) -> bool:
        """Whether a row's title, summary and content are read with its text."""
        return not self.reading.text_column

    @property
    def themes(self) -> Sequence[str]:
        if self.theme or self.model is not None:
            return [self.theme] if isinstance(self.theme, str) and self.theme else self.theme
        return ["mobile-tech" if self.brands is None or self.format == "bridgei2i" else "none"]
