from typing import NamedTuple

import pytest

from feedtint.formats.reader import ReadOptions, read_all
from feedtint.formats.rows import Problem, Row


class Got(NamedTuple):
    rows: list[Row]
    problems: list[str]

    @property
    def texts(self):
        return [row.text for row in self.rows]

    @property
    def fields(self):
        return [row.fields for row in self.rows]


@pytest.fixture(scope="session")
def got():
    def got(*names, **options):
        sources = read_all(map(str, names), ReadOptions(**options))
        found = [one for source in sources for batch in source.batches for one in batch]
        return Got(
            [one for one in found if isinstance(one, Row)],
            [one.message for one in found if isinstance(one, Problem)],
        )

    return got


@pytest.fixture(scope="session")
def got_from(got, tmp_path_factory):
    """Read these contents from a file of this name."""
    folder = tmp_path_factory.mktemp("read")

    def got_from(name, data, **options):
        (folder / name).write_bytes(data.encode() if isinstance(data, str) else data)
        rows, problems = got(folder / name, **options)
        return Got(rows, [one.removeprefix(str(folder))[1:] for one in problems])

    return got_from
