"""Remakes the light heads on the shipped encoder. Its vectors are kept in the work folder."""

import hashlib
import logging
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from feedtint.encoder.runtime import Encoder
from feedtint.encoder.tokenizer import END, START, WINDOW
from recipes.attitudes.network import TEXT_HEADS
from recipes.command import arguments
from recipes.encoder.batches import SPOKEN, Heads, columns_of, targets
from recipes.encoder.corpus import Example
from recipes.encoder.export import save
from recipes.heads import corpus
from recipes.heads.network import Network

PASSES, BATCH, CHUNK = 3, 512, 2000
RATE, BAG_RATE = 2e-3, 1.2e-2
LEAST_USES, WRITTEN_USE = 150, 20
OTHER_LEANING = -2.5
"""Slang and hashtags look foreign, and a post taken for another language gets no result."""
log = logging.getLogger("recipes.heads")


def main() -> None:
    given = arguments("heads", __doc__)
    encoder = Encoder()
    sets = {read: list(read(given.data)) for read in corpus.SETS}
    heads = _heads(sets[corpus.tweets], sets[corpus.written])
    rows = [row for own in sets.values() for row in own]
    vectors = torch.cat([_vectors(encoder, own, given.work) for own in sets.values()])
    ids = [[START, *encoder.tokenizer.encode(row.words)[:WINDOW], END] for row in rows]
    source = [read for read, own in sets.items() for _ in own]
    order = torch.tensor(
        [n for n, row in enumerate(rows) if not row.held_out for _ in range(corpus.SETS[source[n]])]
    )
    columns = columns_of(heads)

    def inputs(batch: Sequence[int]) -> tuple[Tensor, Tensor, Tensor]:
        starts = [0, *accumulate(len(ids[n]) for n in batch[:-1])]
        flat = [token for n in batch for token in ids[n]]
        return vectors[batch].float(), torch.tensor(flat), torch.tensor(starts)

    tokens = max(max(x.values()) for x in (encoder.tokenizer.words, encoder.tokenizer.pieces)) + 1
    network = Network(tokens, heads)
    optimizers = [
        torch.optim.AdamW(list(network.parameters())[1:], RATE, weight_decay=0.05, fused=True),
        torch.optim.SparseAdam([network.bag.weight], BAG_RATE),
    ]
    batches = [b for _ in range(PASSES) for b in order[torch.randperm(len(order))].split(BATCH)]
    for step, batch in enumerate((one.tolist() for one in batches), 1):
        logits = network(*inputs(batch))
        wanted = targets([([], _with_language(rows[n])) for n in batch], columns)
        # A tweet counts once for each of its emoji, so a score follows the chance of being typed.
        wanted["post_emoji"] = (wanted["post_emoji"] > 0).float()
        loss = -sum((wanted[x] * logits[x].log_softmax(1)).sum() for x in heads) / BATCH
        loss.backward()
        for optimizer, peak in zip(optimizers, (RATE, BAG_RATE), strict=True):
            optimizer.param_groups[0]["lr"] = peak * min(step / 50, 1) * (1 - step / len(batches))
            optimizer.step()
            optimizer.zero_grad()
        if step % 500 == 0:
            log.info("%d/%d: loss %.3f", step, len(batches), loss.item())
    network.heads["post_language"].bias.data[heads["post_language"].index("other")] += OTHER_LEANING
    themed = [n for n, x in enumerate(rows) if "mobile_tech" in x.labels and not x.held_out]
    weights = torch.tensor([corpus.THEME_WEIGHTS[source[n]] for n in themed])
    wanted = targets([([], rows[n]) for n in themed], {"mobile_tech": columns["mobile_tech"]})
    network.fit_theme(vectors[themed].float(), wanted["mobile_tech"] * weights[:, None])
    sample = inputs(order[torch.randperm(len(order))[:20_000]].tolist())
    save(given.output, "heads", network.eval().graph(sample), heads=heads, leanings={})


def _heads(tweets: Sequence[Example], written: Sequence[Example]) -> Heads:
    uses: Counter[str] = Counter()
    for rows, weight in ((tweets, 1), (written, WRITTEN_USE)):
        for row in rows:
            uses.update(dict.fromkeys(row.labels.get("post_emoji", ()), weight))
    return TEXT_HEADS | {
        "post_emoji": [one for one, count in uses.most_common() if count >= LEAST_USES],
        "post_language": ["en", "hi", "zh", "other"],
        "mobile_tech": ["no", "yes"],
    }


def _with_language(row: Example) -> Example:
    language = {"post_language": {SPOKEN.get(row.language, row.language): 1}}
    return Example(row.words, row.language, row.labels | language)


def _vectors(encoder: Encoder, rows: Sequence[Example], work: Path) -> Tensor:
    parts = [np.empty((0, encoder.width), np.float16)]
    for start in range(0, len(rows), CHUNK):
        texts = [row.words for row in rows[start : start + CHUNK]]
        path = work / f"{hashlib.blake2b(repr(texts).encode(), digest_size=8).hexdigest()}.npy"
        if not path.exists():
            np.save(work / "partial.npy", encoder.vectors(texts).astype(np.float16))
            (work / "partial.npy").replace(path)
        parts.append(np.load(path))
    return torch.from_numpy(np.concatenate(parts))


if __name__ == "__main__":
    main()
