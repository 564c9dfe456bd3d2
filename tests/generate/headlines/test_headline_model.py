import io
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files

import numpy as np
import pytest

from feedtint import FeedtintError
from feedtint.generate import models
from feedtint.generate.headlines import Headline, Headliner, abstractive, adapter

TAIL = " The deal is to close in June, and both brands will stay on sale until then."
TRUE = "Norvo has bought Zentra for $5 billion." + TAIL
SWAPPED = "Zentra has bought Norvo for $5 billion." + TAIL
HEADLINE = "Norvo buys Zentra for $5 billion"


@pytest.fixture(scope="module")
def parrot(tmp_path_factory):
    """A tiny T5 that writes HEADLINE whatever it reads."""
    pytest.importorskip("ctranslate2")
    torch, transformers = map(pytest.importorskip, ["torch", "transformers"])
    folder = tmp_path_factory.mktemp("t5")
    pieces = ["<pad>", "</s>", "<unk>", "▁", *sorted(set(TRUE + HEADLINE) - {" "})]
    tokenizer = transformers.T5Tokenizer(vocab=[(piece, -1.0) for piece in pieces], extra_ids=0)
    tokenizer.save_pretrained(folder)
    torch.manual_seed(0)
    model = transformers.T5ForConditionalGeneration(
        transformers.T5Config(
            vocab_size=len(pieces), d_model=32, d_kv=8, d_ff=64, num_layers=1, num_heads=4,
            dropout_rate=0, decoder_start_token_id=0,
        )
    )  # fmt: skip
    batch = tokenizer([abstractive.PROMPT + TRUE], text_target=[HEADLINE], return_tensors="pt")
    optimiser = torch.optim.Adam(model.parameters(), lr=0.02)
    for _ in range(120):
        optimiser.zero_grad()
        model(**batch).loss.backward()
        optimiser.step()
    model.save_pretrained(folder)
    return folder


def test_a_false_draft_falls_back_to_the_articles_words(parrot):
    true, swapped, short, hindi = Headliner(model=parrot, threads=1).pipe(
        [TRUE, SWAPPED, "Postponed.", "नोर्वो ने आज पांच अरब डॉलर में जेंट्रा को खरीद लिया है। " * 3]
    )
    assert true.kind == "abstractive" and true.text.startswith("Norvo buys Zentra")
    assert swapped.kind == "extractive" and "Norvo buys" not in swapped.text
    assert short == Headline("Postponed", "extractive")
    assert hindi.kind == "extractive" and hindi.text.startswith("नोर्वो")


def test_threads_load_the_model_once(parrot, monkeypatch):
    loads, load = [], models.load
    monkeypatch.setattr(models, "load", lambda *a, **k: loads.append(a) or load(*a, **k))
    headliner = Headliner(model=parrot, threads=1)
    with ThreadPoolExecutor(8) as pool:
        (written,) = set(pool.map(headliner, [TRUE] * 8))
    assert written == headliner(TRUE) and written.kind == "abstractive"
    assert len(loads) == 1


def test_without_the_extra_it_is_extractive_and_says_so_once(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "ctranslate2", None)
    headliner = Headliner(threads=1)
    assert {headliner(TRUE).kind, headliner(SWAPPED).kind} == {"extractive"}
    said = capsys.readouterr().err
    assert said.count("extractive") == 1 and "[generate]" in said


def test_offline_it_is_extractive_unless_a_model_was_named(monkeypatch, capsys, tmp_path):
    pytest.importorskip("ctranslate2")
    hub = pytest.importorskip("huggingface_hub")
    monkeypatch.setattr(hub.constants, "HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setenv("FEEDTINT_CACHE", str(tmp_path))

    def refuse(*_):
        raise OSError("no network")

    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    monkeypatch.setattr(socket.socket, "connect", refuse)
    assert Headliner(threads=1)(TRUE).kind == "extractive"
    assert "headlines are extractive" in capsys.readouterr().err
    with pytest.raises(FeedtintError, match="flan-t5-small"):
        Headliner(model=abstractive.BASE, threads=1)(TRUE)


def test_the_shipped_adapter_is_small_and_holds_only_arrays():
    stored = files(adapter.__package__).joinpath("adapter.npz").read_bytes()
    arrays = np.load(io.BytesIO(stored), allow_pickle=False)
    assert len(stored) < 380_000
    assert arrays["format"] == adapter.FORMAT
    assert arrays["scales"].shape == (len(arrays["names"]), 4)


def test_merging_gives_what_was_trained_and_spares_other_models(
    parrot, tmp_path, monkeypatch, root
):
    torch, transformers = map(pytest.importorskip, ["torch", "transformers"])
    monkeypatch.syspath_prepend(root)
    from recipes.headlines import lora

    trained, merged = (
        transformers.T5ForConditionalGeneration.from_pretrained(parrot) for _ in "ab"
    )
    inputs = {"input_ids": torch.tensor([[4, 5, 6, 1]]), "labels": torch.tensor([[7, 8, 1]])}
    before = merged(**inputs).logits
    adapter.change().apply(merged)
    assert torch.equal(merged(**inputs).logits, before)

    layers = lora.adapt(trained)
    for layer in layers.values():
        torch.nn.init.normal_(layer.up, std=0.03)
    lora.export(trained, layers, tmp_path / "adapter.npz")
    adapter.merge(merged, (tmp_path / "adapter.npz").read_bytes())
    wanted = trained(**inputs).logits
    assert (merged(**inputs).logits - wanted).norm() < 0.2 * (before - wanted).norm()
