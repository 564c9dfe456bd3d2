"""The stages of training. Each starts from the last and keeps its files in the work folder."""

import random
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file, save_file
from torch.nn import functional

from feedtint.encoder.tokenizer import END, START
from feedtint.text.words import split
from recipes.encoder import augment, corpus, prune, vocabulary
from recipes.encoder.batches import Heads, batched, inputs
from recipes.encoder.corpus import Example
from recipes.encoder.network import WIDTH, Network, Shape
from recipes.encoder.train import Schedule, headline_loss, report, train
from recipes.encoder.vocabulary import Vocabulary

BASE = "sentence-transformers/all-MiniLM-L6-v2"
SHAPE = Shape(layers=6, heads=8, hidden=512)
LEAST_USES = 3
BATCH = 128


@dataclass(frozen=True)
class Stage:
    schedule: Schedule
    taught: float
    """The share of the teacher's rows that is read."""
    passes: int
    """Over the labelled and written rows."""
    foreign: int
    """How many rows in unsupported languages are made up."""
    weights: Mapping[str, float] = field(default_factory=dict)


LATE_WEIGHTS = {"reader_emotion": 1.0, "language": 0.6}
STAGES = {
    "multilingual": Stage(Schedule(2.5e-4, 6e-4, 0.3, 0.1), taught=1, passes=3, foreign=12_000),
    "deeper": Stage(
        Schedule(1.6e-4, 4e-4, 0.4, 0.1), taught=1, passes=1, foreign=30_000, weights=LATE_WEIGHTS
    ),
    "final": Stage(
        Schedule(7e-5, 2e-4, 0, 0.1), taught=0.25, passes=2, foreign=12_000, weights=LATE_WEIGHTS
    ),
}


@dataclass
class Run:
    data: Path
    work: Path
    device: str

    @cached_property
    def labelled(self) -> list[Example]:
        return corpus.labelled(self.data)

    @cached_property
    def taught(self) -> list[Example]:
        return corpus.taught(self.data)

    @cached_property
    def written(self) -> list[Example]:
        return corpus.written()

    @cached_property
    def relabelled(self) -> list[Example]:
        return corpus.relabelled(self.data)

    @cached_property
    def unsupported(self) -> list[Example]:
        return corpus.unsupported()

    @cached_property
    def english_tokens(self) -> Vocabulary:
        base_tokens = Path(hf_hub_download(BASE, "vocab.txt")).read_text("utf-8").split("\n")[:-1]
        return vocabulary.english(base_tokens, self.labelled + self.taught)

    @cached_property
    def tokens(self) -> Vocabulary:
        return vocabulary.multilingual(self.english_tokens, _trainable(self.labelled + self.taught))

    @cached_property
    def emoji_uses(self) -> Counter[str]:
        return Counter(emoji for row in self.labelled for emoji in row.labels["emoji"])

    @cached_property
    def heads(self) -> Heads:
        return {
            "emoji": [emoji for emoji, uses in self.emoji_uses.most_common() if uses >= LEAST_USES],
            "topic": sorted({label for row in self.labelled for label in row.labels["topic"]}),
            "reader_emotion": sorted(
                {x for row in self.labelled for x in row.labels["reader_emotion"]}
            ),
            "gravity": list(corpus.GRAVITIES.values()),
            "language": ["en", "hi", "zh", "other"],
        }

    def firsthand(self) -> list[Example]:
        """The training rows whose labels are not the teacher's."""
        return _trainable(self.labelled + self.written + self.relabelled)

    def network(self, tokens: Vocabulary) -> Network:
        return Network(tokens, SHAPE, {head: len(labels) for head, labels in self.heads.items()})

    def until(self, last: str) -> Network:
        """Return the network after the stage `last`, training whatever is not yet finished."""
        result = self.work / f"{last}.safetensors"
        if result.exists():
            network = self.network(self.tokens)
            network.load_state_dict(load_file(result))
            return network.eval()
        earlier = list(STAGES)[: list(STAGES).index(last)]
        network = self.until(earlier[-1]) if earlier else self._extended(self._english())
        rng, tokenizer = random.Random(last), self.tokens.tokenizer
        batches = batched(self._mix(STAGES[last], rng), tokenizer, BATCH, rng)
        checkpoint = result.with_suffix(".pt")
        loss = headline_loss(self.heads, BATCH, STAGES[last].weights)
        train(network.to(self.device), batches, loss, STAGES[last].schedule, checkpoint)
        save_file(network.state_dict(), result.with_suffix(".partial"))
        result.with_suffix(".partial").replace(result)
        for rows in (self.labelled, self.written):
            report(network, [row for row in rows if row.held_out], tokenizer, self.heads)
        return network

    def _extended(self, english: Network) -> Network:
        """The new tokens' own offsets start at zero, so each means just its gloss."""
        network, state = self.network(self.tokens), english.cpu().state_dict()
        added = len(self.tokens.scripts) - len(self.english_tokens.scripts)
        state["embedding.own"] = functional.pad(state["embedding.own"], (0, 0, 0, added))
        network.load_state_dict(state)
        return network

    def _mix(self, stage: Stage, rng: random.Random) -> list[Example]:
        labelled = self.firsthand()
        english = [row for row in labelled if row.language == "en"]
        unsupported = _trainable(self.unsupported)
        spellings = vocabulary.hinglish_spellings(_trainable(self.labelled))
        better = {tuple(row.words) for row in self.relabelled}
        rows = [
            x for x in self.taught if rng.random() < stage.taught and tuple(x.words) not in better
        ]
        hindi = [row for row in rows + labelled if row.language == "hi"]
        rows += augment.romanised(hindi, spellings, rng)
        rows += augment.foreign(english, stage.foreign, rng)
        rows += augment.named()
        for _ in range(stage.passes):
            rows += labelled + unsupported
            rows += augment.joined(english, 4000, rng)
            rows += augment.fragments(labelled + unsupported, 3000, rng)
        return rows

    def _english(self) -> Network:
        """Prune the base model, then make one pass over all the English rows."""
        tokens = self.english_tokens
        rows = [x for x in self.labelled + self.taught if x.language == "en" and not x.held_out]
        batches = batched(rows, tokens.tokenizer, BATCH, random.Random(1))
        network, checkpoint = self.network(tokens), self.work / "english.pt"
        if not checkpoint.exists():
            base = load_file(hf_hub_download(BASE, "model.safetensors"))
            prune.start(network, base, tokens.base_ids, [inputs(b) for b in batches[:24]])
            self._start_emoji_head(network, tokens)
        loss = headline_loss(self.heads, BATCH, {})
        train(network.to(self.device), batches, loss, Schedule(3.5e-4, 1e-3, 0.4), checkpoint)
        return network

    @torch.no_grad()
    def _start_emoji_head(self, network: Network, tokens: Vocabulary) -> None:
        """Point each emoji's row at its encoded name and keywords, which helps the rare ones."""
        names = {
            row["emoji"]: split(" ".join([row["name"], *row["keywords"]]))
            for row in corpus.read(self.data / "cldr_annotations/en.jsonl.gz")
        }
        labels, head = self.heads["emoji"], network.heads["emoji"]
        texts = ([START, *tokens.tokenizer.encode(names.get(one, []))[:24], END] for one in labels)
        vectors = torch.cat([network.pool(torch.tensor([ids]))[:, :WIDTH] for ids in texts])
        head.weight.zero_()[:, :WIDTH] = 2 * functional.normalize(vectors - vectors.mean(0))
        head.bias[:] = 0.7 * torch.tensor([self.emoji_uses[one] for one in labels]).log()


def _trainable(rows: list[Example]) -> list[Example]:
    return [row for row in rows if not row.held_out]
