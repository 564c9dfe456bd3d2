"""Remakes the shipped attitude model. Run it again after an interruption, and it resumes."""

import random
from dataclasses import asdict

from recipes.attitudes import unigrams
from recipes.attitudes.batches import LABELS, batched, inputs
from recipes.attitudes.export import build
from recipes.attitudes.stages import STAGES, Run
from recipes.command import arguments
from recipes.encoder.export import save

# Added to the logits, and chosen on held-out rows.
LEANINGS = {
    "writer_emotion": {
        "anger": 0.25,
        "disgust": 0.5,
        "fear": 0.5,
        "sadness": 0.25,
        "surprise": 0.25,
    },
    "sense": {"name": 0.8},
}


def main() -> None:
    given = arguments("attitudes", __doc__, list(STAGES))
    run, rng = Run(given.data, given.work, given.device), random.Random(0)
    network, tokenizer = run.until(given.until).cpu(), run.tokens.tokenizer
    for head, leanings in LEANINGS.items():
        for label, leaning in leanings.items():
            network.heads[head].bias.data[LABELS[head].index(label)] += leaning
    posts = rng.sample([post for own in run.sets.values() for post in own], 2000)
    whole = [
        x for name in ("tweeteval", "sentimix", "goemotions", "written") for x in run.sets[name]
    ]
    tables = {
        x: unigrams.fit(x, whole, tokenizer, len(run.tokens.scripts)) for x in unigrams.SHARES
    }
    model = build(network, run.tokens, [inputs(x) for x in batched(posts, tokenizer, rng)], tables)
    save(given.output, "attitudes", model, heads=LABELS, tokenizer=asdict(tokenizer))


if __name__ == "__main__":
    main()
