"""The stages of training. Each starts from the last and keeps its files in the work folder."""

import logging
import random
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file, save_file

from feedtint.encoder.marking import NAME
from feedtint.text.posts import split_post
from feedtint.text.words import is_han, split
from recipes.attitudes import corpus
from recipes.attitudes.batches import answers, batched, inputs, loss
from recipes.attitudes.corpus import ORDINARY, Post
from recipes.attitudes.mixture import mix
from recipes.attitudes.network import Network
from recipes.encoder import corpus as headlines
from recipes.encoder import prune, vocabulary
from recipes.encoder.train import Schedule, train
from recipes.encoder.vocabulary import Vocabulary

BASE = "intfloat/e5-small-v2"
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Stage:
    schedule: Schedule
    passes: Mapping[str, float]
    """Over each set."""


STAGES = {
    "broad": Stage(
        Schedule(1.3e-4, 2e-4, 0.8, 0.05),
        {
            "tweeteval": 0.6, "goemotions": 0.5, "sentimix": 0.6, "newsmtsc": 1, "laptop": 1,
            "restaurant": 1, "mams": 1, "acl14": 0.5, "sentfin": 0.6, "hindi": 0.7, "mixed": 0.5,
            "written": 1,
        },
    ),
    "deeper": Stage(
        Schedule(1e-4, 2e-4, 0.45, 0.1),
        {
            "tweeteval": 0.7, "goemotions": 0.7, "sentimix": 1, "newsmtsc": 1, "laptop": 2,
            "restaurant": 1, "mams": 0.6, "sentfin": 0.3, "hindi": 0.5, "phones": 2, "written": 1,
            "news": 0.15, "grave": 1,
        },
    ),
    "final": Stage(
        Schedule(5e-5, 1.5e-4, 0, 0.1),
        {
            "tweeteval": 0.45, "goemotions": 0.35, "sentimix": 0.8, "newsmtsc": 1, "laptop": 2,
            "mams": 0.3, "hindi": 0.2, "phones": 1.5, "written": 0.8, "news": 0.08, "grave": 1,
            "senses": 1.5,
        },
    ),
    "family": Stage(
        Schedule(2e-5, 3e-5, 0, 0.1),
        {
            "family": 1, "grave": 0.5, "written": 0.08, "tweeteval": 0.03, "goemotions": 0.04,
            "sentimix": 0.04, "newsmtsc": 0.06, "laptop": 0.3, "phones": 0.1,
        },
    ),
}  # fmt: skip


@dataclass
class Run:
    data: Path
    work: Path
    device: str

    @cached_property
    def sets(self) -> dict[str, list[Post]]:
        aspects = partial(corpus.aspects, self.data)
        sets = {
            "tweeteval": corpus.tweeteval(self.data),
            "goemotions": corpus.goemotions(self.data),
            "sentimix": corpus.sentimix(self.data),
            "newsmtsc": [
                *aspects("newsmtsc/train"),
                *aspects("newsmtsc/dev_mt", held=1),
                *aspects("newsmtsc/dev_rw", held=1),
            ],
            "laptop": aspects("semeval14_laptop/train", held=10),
            "restaurant": aspects("semeval14_restaurant/train"),
            "mams": [*aspects("mams/train"), *aspects("mams/dev", held=1)],
            "acl14": aspects("acl14_twitter/train"),
            "sentfin": corpus.sentfin(self.data),
            "hindi": aspects("hindi_absa_iitp/all", "hi", held=12),
            "mixed": aspects("absa_mix_hinglish/restaurant_train", "hi"),
            "phones": corpus.phones(self.data),
            "family": corpus.family(self.data),
            "news": corpus.news(self.data),
            "written": corpus.written(),
        }
        found = {name: list(posts) for name, posts in sets.items()}
        grave = [x for x in found["written"] if "grave" in x.labels.get("post_gravity", ())]
        senses = [x for x in found["written"] if any(t.label == ORDINARY for t in x.targets)]
        return found | {"grave": grave, "senses": senses}

    @cached_property
    def tokens(self) -> Vocabulary:
        """As the encoder's, with the words of posts added."""
        base_tokens = Path(hf_hub_download(BASE, "vocab.txt")).read_text("utf-8").split("\n")[:-1]
        rows = headlines.labelled(self.data) + headlines.taught(self.data)
        rows += [headlines.Example(split_post(x.text), "en") for x in self.sets["tweeteval"]]
        english = vocabulary.english(base_tokens, [])
        tokens = vocabulary.multilingual(english, rows)
        for word, gloss, _ in vocabulary.glossary("posts"):
            if word not in tokens.tokenizer.words and word not in english.tokenizer.pieces:
                parts = english.tokenizer.encode(split(gloss))
                tokens.tokenizer.words[word] = tokens.add(parts, 2 if is_han(word) else 1)
        names = english.tokenizer.encode(["samsung", "nokia", "nike", "toyota"])
        tokens.tokenizer.words[NAME] = tokens.add(names, 0)
        return tokens

    def until(self, last: str) -> Network:
        """Return the network after the stage `last`, training whatever is not yet finished."""
        result = self.work / f"{last}.safetensors"
        network, tokenizer = Network(self.tokens), self.tokens.tokenizer
        if result.exists():
            network.load_state_dict(load_file(result))
            return network.eval()
        rng = random.Random(last)
        batches = batched(mix(self.sets, STAGES[last].passes, rng), tokenizer, rng)
        log.info("%s: %d tokens", last, sum(len(b) * len(b[0][0].ids) for b in batches))
        checkpoint = result.with_suffix(".pt")
        if earlier := list(STAGES)[: list(STAGES).index(last)]:
            network = self.until(earlier[-1])
        elif not checkpoint.exists():
            base = load_file(hf_hub_download(BASE, "model.safetensors"))
            prune.start(network, base, self.tokens.base_ids, [inputs(b)[0] for b in batches[:50]])
        train(network.to(self.device), batches, loss, STAGES[last].schedule, checkpoint)
        save_file(network.state_dict(), result.with_suffix(".partial"))
        result.with_suffix(".partial").replace(result)
        self.report(network)
        return network

    @torch.no_grad()
    def report(self, network: Network) -> None:
        """Log each set's accuracy on its held-out rows."""
        rng = random.Random(0)
        for name, posts in self.sets.items():
            held = [post for post in posts if post.held_out][:300]
            hits: dict[str, list[bool]] = {}
            for batch in batched(held, self.tokens.tokenizer, rng):
                for head, found, wanted in answers(network, batch):
                    hits.setdefault(head, []).extend((found.argmax(1) == wanted.argmax(1)).tolist())
            if hits:
                log.info("%s: %s", name, {h: round(sum(x) / len(x), 3) for h, x in hits.items()})
