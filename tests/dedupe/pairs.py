"""Reads and scores the sets of copies and lookalikes: `python tests/dedupe/pairs.py held_out`.

Under an original, `= KIND EDIT` is a copy and `! KIND EDIT` a lookalike. An edit is `old > new`,
UPPER, lower, Title, or a whole text in which `{}` stands for the original.
"""

import sys
from collections import defaultdict
from itertools import combinations
from pathlib import Path

from feedtint.dedupe import find_copies

CASES = {"UPPER": str.upper, "lower": str.lower, "Title": str.title}


def edited(original, edit):
    if edit in CASES:
        return CASES[edit](original)
    old, arrow, new = edit.partition(" > ")
    assert not arrow or old in original, edit
    return original.replace(old, new or " ", 1) if arrow else edit.replace("{}", original)


def families(part):
    """Return each original's language, its copies with itself first, and its lookalikes."""
    found = []
    for line in Path(__file__).with_name(f"pairs_{part}.txt").read_text("utf-8").splitlines()[1:]:
        if line.startswith("["):
            language = line.strip("[]")
        elif line.startswith(("= ", "! ")):
            _, copies, lookalikes = found[-1]
            text = edited(copies[0], line.split(" ", 2)[2])
            (copies if line[0] == "=" else lookalikes).append(text)
        elif line:
            found.append((language, [line], []))
    return found


def outcomes(part):
    """Group a whole part at once. Return, by language, whether each pair shares a group."""
    found = families(part)
    texts = [text for _, copies, lookalikes in found for text in copies + lookalikes]
    group = dict(zip(texts, find_copies(texts), strict=True))
    recalled, merged = defaultdict(list), defaultdict(list)
    for language, copies, lookalikes in found:
        for name in (language, "all"):
            recalled[name] += [group[a] == group[b] for a, b in combinations(copies, 2)]
            merged[name] += [group[text] in map(group.get, copies) for text in lookalikes]
    return recalled, merged


if __name__ == "__main__":
    recalled, merged = outcomes(sys.argv[1])
    for name, pairs in sorted(recalled.items()):
        print(
            f"{name}: recall {sum(pairs) / len(pairs):.3f} of {len(pairs)} pairs, "
            f"{sum(merged[name])} of {len(merged[name])} lookalikes merged"
        )
