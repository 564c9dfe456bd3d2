import csv
import random

import pytest

SUBJECTS = {
    "local politics": "council mayor ballot budget election",
    "खेल": "striker league wicket coach trophy",
    "007": "spy agent casino martini villain",
}


@pytest.fixture(scope="session")
def topics():
    """Make rows whose label shows in two words, among made-up words that keep them apart."""

    def topics(count, seed=0):
        chance = random.Random(seed)
        rows = []
        for label in list(SUBJECTS) * (count // len(SUBJECTS)):
            noise = ["".join(chance.choices("bcdfghklmnprstvz", k=6)) for _ in range(3)]
            words = chance.sample(SUBJECTS[label].split(), 2) + noise
            rows.append({"text": " ".join(words), "label": label})
        return rows

    return topics


@pytest.fixture
def table(tmp_path):
    def table(name, rows):
        with (tmp_path / name).open("w", encoding="utf-8", newline="") as stream:
            writer = csv.DictWriter(stream, list(rows[0]))
            writer.writeheader()
            writer.writerows(rows)
        return tmp_path / name

    return table
