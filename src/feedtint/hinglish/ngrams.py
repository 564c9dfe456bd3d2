"""An n-gram model whose tokens are characters, so that an n-gram is a string."""

from dataclasses import dataclass

EDGE = " "
"""The token before the first and after the last."""
UNSEEN = 140


@dataclass(frozen=True)
class Ngrams:
    """Here and in the whole package, a cost is a negative log probability in tenths of a nat."""

    order: int
    costs: dict[str, int]
    backoffs: dict[str, int]

    def cost(self, gram: str) -> int:
        """The cost of the last token after the others."""
        total = 0
        while (found := self.costs.get(gram)) is None:
            if len(gram) == 1:
                return total + UNSEEN
            total += self.backoffs.get(gram[:-1], 0)
            gram = gram[1:]
        return total + found

    def whole(self, tokens: str) -> int:
        tokens = f"{EDGE}{tokens}{EDGE}"
        ends = range(2, len(tokens) + 1)
        return sum(self.cost(tokens[max(0, end - self.order) : end]) for end in ends)


def token(index: int) -> str:
    """The character that stands for a list's item."""
    return chr(index + 35)
