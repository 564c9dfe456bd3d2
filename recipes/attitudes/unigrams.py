"""A second judge of whole texts: a linear model over single tokens, which errs on other posts."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn import functional

from feedtint.encoder.marking import passages
from feedtint.encoder.tokenizer import Tokenizer
from recipes.attitudes.corpus import Post
from recipes.attitudes.network import TEXT_HEADS

SHARES = {"sentiment": 0.3, "writer_emotion": 0.2}
PENALTY = 0.15


def fit(head: str, posts: Sequence[Post], tokenizer: Tokenizer, size: int) -> Tensor:
    """Return a table. A text's logits are the sum of its rows, over the root of its length."""
    posts = [post for post in posts if head in post.labels and not post.held_out]
    texts = [passages(post.text, [], tokenizer)[0].ids for post in posts]
    wanted = torch.tensor([[x.labels[head].get(y, 0.0) for y in TEXT_HEADS[head]] for x in posts])
    lengths = torch.tensor([len(ids) for ids in texts])
    flat = torch.tensor([token for ids in texts for token in ids])
    owners = torch.arange(len(texts)).repeat_interleave(lengths)
    # Rare tokens tell more, and are given more room.
    rarity = (len(texts) / (torch.bincount(flat, minlength=size) + 1)).log().clamp(min=1)[
        :, None
    ] / 8
    weights = torch.zeros(size, wanted.shape[1], requires_grad=True)
    optimizer = torch.optim.LBFGS(
        [weights], max_iter=60, history_size=10, line_search_fn="strong_wolfe"
    )

    def loss() -> Tensor:
        optimizer.zero_grad()
        rows = (weights * rarity).index_select(0, flat)
        logits = torch.zeros_like(wanted).index_add(0, owners, rows) / lengths[:, None].sqrt()
        value = functional.cross_entropy(logits, wanted, reduction="sum")
        value = value + PENALTY * weights.square().sum()
        value.backward()
        return value

    optimizer.step(loss)
    return (weights * rarity).detach()
