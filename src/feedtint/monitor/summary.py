"""The counts of a run."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from feedtint.monitor.gathering import Record
from feedtint.report.charts import TONES
from feedtint.report.page import count_of


@dataclass(frozen=True)
class Summary:
    """Of every row in the folder. Copies are counted, here as in the report."""

    rows: int
    new: int
    """The rows that this run added."""
    copies: int
    dropped: dict[str, int]
    """By the reason."""
    brands: dict[str, dict[str, int]]
    """How many rows are positive, neutral and negative about each; the most named comes first."""
    sent: int = 0
    """The mentions that the webhook took."""
    problems: list[str] = field(default_factory=list)

    @property
    def kept(self) -> int:
        return self.rows - sum(self.dropped.values())

    def __str__(self) -> str:
        reasons = ", ".join(f"{count:,} {reason}" for reason, count in self.dropped.items())
        return (
            count_of(self.rows, "row")
            + f" ({self.new:,} new)" * (self.new != self.rows)
            + f": {self.kept:,} kept, {self.rows - self.kept:,} dropped"
            + f" ({reasons})" * bool(reasons)
            + f"; {count_of(self.copies, 'copy', 'copies')}; {count_of(len(self.brands), 'brand')}"
        )


def summarise(records: Sequence[Record], new: int) -> Summary:
    brands: dict[str, dict[str, int]] = defaultdict(lambda: dict.fromkeys(TONES, 0))
    for _, tint in records:
        for brand in tint["brands"]:
            brands[brand["name"]][brand["sentiment"]["label"]] += 1
    return Summary(
        rows=len(records),
        new=new,
        copies=sum(tint["group"] != n for n, (_, tint) in enumerate(records)),
        dropped=dict(
            Counter(x.tint["dropped"] for x in records if x.tint["dropped"]).most_common()
        ),
        brands=dict(sorted(brands.items(), key=lambda pair: (-sum(pair[1].values()), pair[0]))),
    )
