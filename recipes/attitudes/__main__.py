"""Remakes the shipped attitude model. Run it again after an interruption, and it resumes."""

import random
from dataclasses import asdict

from recipes.attitudes.batches import LABELS, batched, inputs
from recipes.attitudes.export import build
from recipes.attitudes.stages import STAGES, Run
from recipes.command import arguments
from recipes.encoder.export import save

# Added to the logits, and chosen on held-out rows. The sets' own shares of labels are accidents.
LEANINGS: dict[str, dict[str, float]] = {}


def main() -> None:
    given = arguments("attitudes", __doc__, list(STAGES))
    run, rng = Run(given.data, given.work, given.device), random.Random(0)
    network, tokenizer = run.until(given.until).cpu(), run.tokens.tokenizer
    for head, leanings in LEANINGS.items():
        for label, leaning in leanings.items():
            network.heads[head].bias.data[LABELS[head].index(label)] += leaning
    posts = rng.sample([post for own in run.sets.values() for post in own], 2000)
    model = build(network, run.tokens, [inputs(one) for one in batched(posts, tokenizer, rng)])
    save(given.output, "attitudes", model, heads=LABELS, tokenizer=asdict(tokenizer))


if __name__ == "__main__":
    main()
