"""Groups posts into batches of one length, and says what is wanted of each head."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator

import torch
from torch import Tensor

from feedtint.encoder.marking import Passage, passages
from feedtint.encoder.tokenizer import Tokenizer
from recipes.attitudes.corpus import ORDINARY, Post
from recipes.attitudes.network import SPAN_HEADS, TEXT_HEADS, Network

TOKENS = 900
LOSS_WEIGHTS = {
    "sentiment": 1.0,
    "writer_emotion": 0.8,
    "post_gravity": 1.0,
    "attitude": 1.0,
    "sense": 1.0,
}
LABELS = TEXT_HEADS | SPAN_HEADS
Question = tuple[str, slice, dict[str, float]]
"""A head, the tokens that it is asked about, and the weights of the right labels."""
Batch = list[tuple[Passage, list[Question]]]


def batched(posts: Iterable[Post], tokenizer: Tokenizer, rng: random.Random) -> list[Batch]:
    by_length: dict[int, Batch] = defaultdict(list)
    for post in posts:
        found = passages(post.text, [target.span for target in post.targets], tokenizer)
        for passage in found:
            if questions := list(_questions(post, passage, whole=passage is found[0])):
                by_length[len(passage.ids)].append((passage, questions))
    batches = []
    for length, rows in by_length.items():
        rng.shuffle(rows)
        count = -(-len(rows) * length // TOKENS)
        batches += [rows[n::count] for n in range(count)]
    rng.shuffle(batches)
    return batches


def inputs(batch: Batch) -> tuple[Tensor, Tensor]:
    return torch.tensor([p.ids for p, _ in batch]), torch.tensor([p.marks for p, _ in batch])


def answers(network: Network, batch: Batch) -> Iterator[tuple[str, Tensor, Tensor]]:
    """Yield each head that is asked, its logits and the wanted weights, a row for each question."""
    device = network.embedding.own.device
    logits = network(*(one.to(device) for one in inputs(batch)))
    for head, labels in LABELS.items():
        asked = [(row, q) for row, (_, qs) in enumerate(batch) for q in qs if q[0] == head]
        if asked:
            shares = torch.zeros(len(asked), len(batch[0][0].ids))
            for index, (_, (_, tokens, _)) in enumerate(asked):
                shares[index, tokens] = 1
            shares = (shares / shares.sum(1, keepdim=True)).to(device)
            found = (logits[head][[row for row, _ in asked]] * shares[..., None]).sum(1)
            wanted = [[weights.get(x, 0.0) for x in labels] for _, (_, _, weights) in asked]
            yield head, found, torch.tensor(wanted, device=device)


def loss(network: Network, batch: Batch) -> Tensor:
    """Scaled to be about the mean over a batch of usual length."""
    total = sum(
        -LOSS_WEIGHTS[head] * (wanted * found.log_softmax(1)).sum()
        for head, found, wanted in answers(network, batch)
    )
    return total / 40


def _questions(post: Post, passage: Passage, whole: bool) -> Iterator[Question]:
    for head in TEXT_HEADS:
        if whole and (weights := post.labels.get(head)):
            yield head, slice(None), {x: w / len(weights) for x, w in weights.items()}
    for index, tokens in passage.spans.items():
        target = post.targets[index]
        if target.label in SPAN_HEADS["attitude"]:
            yield "attitude", tokens, {target.label: target.weight}
        if target.label == ORDINARY or target.shown:
            yield "sense", tokens, {ORDINARY if target.label == ORDINARY else "name": 1.0}
