import shutil
import subprocess
import sys

import numpy as np
import pytest

from feedtint import FeedtintError
from feedtint.encoder.runtime import Encoder
from feedtint.learn.examples import Examples
from feedtint.learn.storage import save_method
from feedtint.text.words import split

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")
from feedtint.learn.neural.export import exported  # noqa: E402
from feedtint.learn.neural.shipped import ShippedEncoder  # noqa: E402
from feedtint.learn.neural.tokens import ShippedTokens  # noqa: E402
from feedtint.learn.neural.tuned import Tuned  # noqa: E402

WORDS = "[PAD] [UNK] [CLS] [SEP] [MASK] the it was today goal rain cloud with"
PREDICT = """
import sys
from pathlib import Path
sys.modules.update(torch=None, transformers=None, onnx=None)
from feedtint.learn.examples import Examples
from feedtint.learn.storage import load_method
print(load_method(Path(sys.argv[1]), 2, 1).scores(Examples(["the rain", "goal"])).tolist())
"""


@pytest.fixture(scope="module")
def shipped():
    return ShippedEncoder().eval()


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A tiny BERT with random weights, and room for 16 tokens."""
    folder = tmp_path_factory.mktemp("encoder")
    vocabulary = {word: row for row, word in enumerate(WORDS.split())}
    config = transformers.BertConfig(
        vocab_size=len(vocabulary), hidden_size=32, num_hidden_layers=2, num_attention_heads=2,
        intermediate_size=32, max_position_embeddings=18,
    )  # fmt: skip
    torch.manual_seed(0)
    transformers.BertModel(config).save_pretrained(folder)
    transformers.BertTokenizer(vocabulary).save_pretrained(folder)
    return folder


@pytest.fixture(scope="module")
def tuned(fit, folder):
    return fit("finetune", ["goal", "rain"], encoder=folder, epochs=8, rate=0.005)


def test_the_rebuilt_encoder_gives_the_vectors_of_the_shipped_one(shipped):
    texts = [
        "Lakers win the title",
        "किसानों को बारिश से राहत",
        "kal se nahi chal raha",
        "地铁正式开通",
    ]
    wanted = torch.tensor(Encoder(threads=1).vectors(list(map(split, texts))))
    windows = map(ShippedTokens(shipped.tokens).windows, texts)
    found = torch.cat([shipped(torch.tensor(ids)) for ids in windows])
    # What all texts' vectors have in common would flatter the likeness.
    assert torch.cosine_similarity(found - wanted.mean(0), wanted - wanted.mean(0)).min() > 0.96
    assert ((found - wanted).norm(dim=1) / wanted.norm(dim=1)).max() < 0.3  # It rounds activations.


def test_the_shipped_encoder_reads_emoji_by_name_and_all_of_a_long_text(shipped):
    windows = ShippedTokens(shipped.tokens).windows
    assert windows("late😡") == windows("late enraged face")
    assert [len(ids) - 2 for ids in windows("goal " * 130)] == [62, 62, 6]


def test_only_the_top_layers_and_the_head_learn(shipped):
    parameters = Tuned(shipped, shipped.width, 3, 2).named_parameters()
    learning = {".".join(name.split(".")[:3]) for name, one in parameters if one.requires_grad}
    assert learning == {"encoder.layers.4", "encoder.layers.5", "head.1.weight", "head.1.bias"}


def test_an_encoder_from_a_folder_learns_and_reads_past_its_window(tuned):
    texts = ["goal", "rain", "it " * 14 + "goal " * 40, "it " * 14 + "rain " * 40, "🌧️"]
    assert tuned.scores(Examples(texts)).argmax(1).tolist() == [0, 1, 0, 1, 1]


def test_a_texts_scores_do_not_depend_on_its_neighbours(tuned):
    texts = ["goal", "rain", "it was", "", "\ud83d", "the rain " * 50]
    alone = [tuned.scores(Examples([text]))[0] for text in texts]
    assert np.array_equal(tuned.scores(Examples(texts)), alone)


def test_predicting_needs_no_torch_or_transformers(tuned, tmp_path):
    save_method("finetune", tuned, tmp_path)
    done = subprocess.run([sys.executable, "-c", PREDICT, tmp_path], capture_output=True, text=True)
    wanted = tuned.scores(Examples(["the rain", "goal"])).tolist()
    assert (done.stdout.strip(), done.stderr) == (str(wanted), "")


def test_without_transformers_the_install_command_is_given(fit, folder, monkeypatch):
    monkeypatch.setitem(sys.modules, "transformers", None)
    monkeypatch.delitem(sys.modules, "feedtint.learn.neural.hub", raising=False)
    with pytest.raises(FeedtintError, match=r"pip install .*neural"):
        fit("finetune", ["goal", "rain"], encoder=folder)


@pytest.mark.parametrize("lost", ["config.json", "model.safetensors", "tokenizer.json"])
def test_a_folder_that_lacks_a_file_is_refused(fit, folder, tmp_path, lost):
    shutil.copytree(folder, tmp_path / "part", ignore=shutil.ignore_patterns(lost))
    with pytest.raises(FeedtintError, match=r"cannot load the encoder .*part"):
        fit("finetune", ["goal", "rain"], encoder=tmp_path / "part")


class Toy(torch.nn.Module):
    def __init__(self, inputs):
        super().__init__()
        self.inputs, self.weight = inputs, torch.nn.Parameter(torch.tensor([[0.0, 0], [9, -9]]))

    def forward(self, ids):
        return (self.inputs(ids) @ self.weight,)


def test_a_network_that_rounding_would_spoil_keeps_its_floats():
    network = Toy(lambda ids: ids.float() * torch.tensor([1e5, 1]))
    assert exported(network, [[1, 1]], ["MatMul"])([1, 1])[0].tolist() == [[9, -9]]


def test_a_network_whose_trace_holds_for_one_length_is_refused():
    network = Toy(lambda ids: ids[:, :2].float() * (1 if len(ids[0]) > 2 else -1))
    with pytest.raises(FeedtintError, match="cannot be kept as ONNX"):
        exported(network, [[1, 1], [1, 1, 1]], [])
