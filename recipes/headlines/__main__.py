"""Tune flan-t5-small to write headlines, and write the adapter into the package."""

import json
import logging
import random
import time
from pathlib import Path

import torch
from transformers import AutoTokenizer, BatchEncoding, T5ForConditionalGeneration

from feedtint.encoder.session import WEIGHTS
from feedtint.generate.headlines import adapter
from feedtint.generate.headlines.abstractive import BASE, PROMPT
from recipes.command import arguments
from recipes.headlines import corpus, lora

BATCH, RATE, WARM_UP, STEPS = 8, 2.5e-3, 30, 700
log = logging.getLogger("recipes.headlines")


def batches_of(pairs: list[corpus.Pair]) -> list[BatchEncoding]:
    """Pairs of like length go together, and the batches are shuffled."""
    tokenizer = AutoTokenizer.from_pretrained(BASE)
    chance = random.Random(0)
    pairs = sorted(pairs, key=lambda pair: chance.gauss(len(tokenizer.tokenize(pair.opening)), 2))
    batches = []
    for start in range(0, len(pairs), BATCH):
        some = pairs[start : start + BATCH]
        batch = tokenizer(
            [PROMPT + pair.opening for pair in some],
            text_target=[pair.headline for pair in some],
            padding=True,
            return_tensors="pt",
        )
        batch["labels"][batch["labels"] == tokenizer.pad_token_id] = -100
        batches.append(batch)
    chance.shuffle(batches)
    return batches[:STEPS]


def train(model: torch.nn.Module, batches: list[BatchEncoding], checkpoint: Path) -> None:
    """One pass, so there is no need of dropout."""
    weights = {name: one for name, one in model.named_parameters() if one.requires_grad}
    optimizer = torch.optim.AdamW(weights.values(), betas=(0.9, 0.98), weight_decay=0, fused=True)
    done, losses = 0, []
    if checkpoint.exists():
        saved = torch.load(checkpoint, map_location="cpu", weights_only=True)
        model.load_state_dict(saved["weights"], strict=False)
        optimizer.load_state_dict(saved["optimizer"])
        done = saved["step"]
    for step, batch in enumerate(batches[done:], done + 1):
        optimizer.param_groups[0]["lr"] = RATE * min(step / WARM_UP, 1.02 - step / len(batches))
        loss = model(**batch.to(model.device), use_cache=False).loss
        loss.backward()
        torch.nn.utils.clip_grad_norm_(weights.values(), 1)
        optimizer.step()
        optimizer.zero_grad()
        losses.append(loss.item())
        if step % 20 == 0 or step == len(batches):
            state = {"weights": weights, "optimizer": optimizer.state_dict(), "step": step}
            torch.save(state, checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)
            mean = sum(losses[-20:]) / len(losses[-20:])
            log.info("%d/%d: loss %.3f, %.0f CPU s", step, len(batches), mean, time.process_time())


def main() -> None:
    given = arguments("headlines", __doc__)
    chosen = given.work / "pairs.json"
    if not chosen.exists():
        chosen.write_text(json.dumps(corpus.pairs(given.data)))
    training = [corpus.Pair(*pair) for pair in json.loads(chosen.read_text())[0]]
    # The same activation as the model's own, in one kernel.
    model = T5ForConditionalGeneration.from_pretrained(BASE, dense_act_fn="gelu_pytorch_tanh")
    layers = lora.adapt(model.eval())
    train(model.to(given.device), batches_of(training), given.work / "checkpoint.pt")
    output = Path(adapter.__file__).parent if given.output == WEIGHTS else given.output
    lora.export(model, layers, output / "adapter.npz")


if __name__ == "__main__":
    main()
