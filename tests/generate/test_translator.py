"""The whole path, on a tiny Marian model."""

import json
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from feedtint import FeedtintError
from feedtint.generate import models
from feedtint.generate.marian import FILES, Marian
from feedtint.generate.models import ModelUnavailable
from feedtint.generate.translator import OTHER_LANGUAGE, Translation, Translator

GOOD, FAIR = "The weather is good today", "There is a fair in the evening"


@pytest.fixture(scope="module")
def translator(marian):
    return Translator(hindi=marian, chinese=marian, threads=1)


@pytest.fixture
def no_hub(monkeypatch):
    """Lists the models that were asked for."""
    pytest.importorskip("ctranslate2")
    asked = []

    def refuse(name, files):
        asked.append(name)
        raise ModelUnavailable(f"{name} cannot be downloaded")

    monkeypatch.setattr(models, "_download", refuse)
    return asked


CASES = {
    "आज मौसम अच्छा है 🌞 शाम को मेला लगेगा #mela": f"{GOOD} 🌞 {FAIR} #mela",
    "आज मौसम अच्छा है।शाम को मेला लगेगा": f"{GOOD}. {FAIR}",
    "@ravi: mera phone nahi chal raha 😡😡": "@ravi: My phone is not working 😡😡",
    "今天天气很好。我们去公园。#周末#": "The weather is fine today. We go to the park. #周末#",
    "We won, Dr. Rao!\n\nआज मौसम अच्छा है। 我们去公园。": (
        f"We won, Dr. Rao!\n\n{GOOD}. We go to the park."
    ),
    "All the fans in the stand shouted 加油 at the end": (
        "All the fans in the stand shouted Come on at the end"
    ),
    "मुझे सैमसंग पसंद है": "I like Samsung",
    "मुझे आईफोन पसंद है": "I like iPhone",
    "我喜欢华为。": "I love Huawei.",
    "मुझे https://example.org/a.b?c=1 पसंद है": "I like https://example.org/a.b?c=1",
    "सैमसंग！": "Samsung!",
    "आज मौसम अच्छा है ЦБ": f"{GOOD} ЦБ",
    "कल @ravi से मिलो": "Tomorrow @ravi meet",
}


@pytest.mark.parametrize("text", CASES)
def test_translates_every_sentence_and_keeps_the_rest(translator, text):
    assert translator(text) == Translation(CASES[text])


def test_a_batch_gives_what_calls_give_and_is_lazy(translator):
    assert [x.text for x in translator.pipe(CASES)] == list(CASES.values())
    assert next(translator.pipe(cycle(["आज मौसम अच्छा है"]))).text == GOOD


def test_a_brand_that_the_model_would_translate_is_kept(marian):
    own = Translator(hindi=marian, brands={"Zentra": ["ज़ेंट्रा"]}, threads=1)
    texts = ["मुझे Zentra पसंद है", "मुझे ज़ेंट्रा पसंद है", "mujhe Zentra pasand hai"]
    assert [x.text for x in own.pipe(texts)] == ["I like Zentra"] * 3


def test_a_long_text_keeps_its_tail(translator):
    english = translator("आज मौसम अच्छा है। " * 300 + "शाम को मेला लगेगा").text
    assert english == f"{GOOD}. " * 300 + FAIR


@pytest.mark.parametrize("fault", ["drops the tail", "never ends"])
def test_a_long_sentence_keeps_every_clause(marian, monkeypatch, fault):
    def run(self, batch):
        counts = ["".join(tokens).count("मेला") for tokens in batch]
        return [FAIR if n == 1 or fault == "drops the tail" else "" for n in counts]

    monkeypatch.setattr(Marian, "_run", run)
    text = ", ".join(["शाम को मेला लगेगा आज मौसम अच्छा है"] * 40)
    assert Marian(marian, 1).translate([text]) == {text: " ".join([FAIR] * 40)}


SIGNS = ["👩🏾‍🚒", "🇮🇳", "3\u20e3", "#मेला", "#sale24", "@a_b", "a@example.org", "www.example.org/x"]


@given(st.lists(st.sampled_from([*SIGNS, "Nokia", "कल", "आज मौसम अच्छा है।", "我们去公园。"])))
def test_nothing_kept_is_ever_lost_or_doubled(translator, words):
    english = translator(" ".join(["आज मौसम अच्छा है", *words])).text
    assert [english.count(x) for x in [*SIGNS, "Nokia"]] == [*map(words.count, [*SIGNS, "Nokia"])]


def test_english_and_wordless_texts_pass_with_no_model(no_hub):
    texts = ["The main road  is shut.Sorry 😡 #मेला\n", "", "   ", "https://example.org/a", "42"]
    texts.append("The accused are named as Baba Kanjar, Bhutha Kanjar and Vishnu Kanjar.")
    assert list(Translator().pipe(texts)) == list(map(Translation, texts))
    assert not no_hub


@pytest.mark.parametrize(
    "text",
    [
        "El gobierno anuncia nuevas medidas contra la sequía",
        "東京で新しい地下鉄が開業しました",
        "Правительство объявило о новых мерах",
        "The road to the station is shut again. " * 12 + "Дорога закрыта.",
        "The road to the station is shut again. " * 12
        + "Die Straße zum Bahnhof ist seit gestern wieder gesperrt.",
    ],
)
def test_another_language_is_not_passed_off(translator, text):
    assert translator(text) == Translation(None, OTHER_LANGUAGE)


def test_a_script_that_the_model_lacks_is_not_guessed_at(translator):
    result = translator("市区地铁三号线下月正式开通运营")
    assert result.text is None and "gave no English" in result.problem


def test_a_missing_model_is_named_with_the_folder_option(no_hub):
    with pytest.raises(ModelUnavailable, match=r"opus-mt-zh-en.*--chinese-model FOLDER"):
        Translator()("我们去公园。")


def test_threads_share_one_load(marian, monkeypatch):
    loads, load = [], models.load
    monkeypatch.setattr(models, "load", lambda *a, **k: loads.append(a) or load(*a, **k))
    with ThreadPoolExecutor(8) as pool:
        results = pool.map(Translator(hindi=marian, chinese=marian, threads=1), CASES)
    assert [x.text for x in results] == list(CASES.values()) and len(loads) == 1


def test_bad_input_is_refused(translator):
    with pytest.raises(TypeError):
        translator.pipe("one text")
    with pytest.raises(FeedtintError, match="limit"):
        translator("क" * 100_001)


def test_a_model_that_ends_its_own_source_is_not_given_a_second_end(marian, tmp_path):
    folder = shutil.copytree(models.prepare(marian, FILES), tmp_path / "converted")
    config = json.loads((folder / "config.json").read_text())
    (folder / "config.json").write_text(json.dumps(config | {"add_source_eos": True}))
    model = Marian(folder, 1)
    assert model.translate(["आज मौसम अच्छा है"]) == {"आज मौसम अच्छा है": GOOD}
    assert model._end == []


def test_the_command_does_what_it_can_and_names_the_rest(run, marian, no_hub):
    lines = (
        "आज मौसम अच्छा है\n我们去公园。\nRain delays match\n今天天气很好。\nДорога снова закрыта\n"
    )
    result = run("translate", "-", "--hindi-model", marian, stdin=lines.encode())
    english = [row["tint"]["english"] for row in result.rows]
    assert (result.status, english) == (1, [GOOD, None, "Rain delays match", None, None])
    assert result.err.count("--chinese-model") == 1 and no_hub == ["Helsinki-NLP/opus-mt-zh-en"]
    assert "line 5: is not translated" in result.err and "3 of 5 rows" in result.err


def test_the_command_writes_nothing_where_nothing_is_translated(run, no_hub):
    result = run("translate", "-", "-o", "out.csv", stdin="आज मौसम अच्छा है".encode())
    assert result.status == 2 and not os.listdir()
    assert "Helsinki-NLP/opus-mt-hi-en" in result.err and "--hindi-model" in result.err


def test_a_cached_model_needs_no_torch_and_no_hub(marian):
    models.prepare(marian, FILES)
    script = (
        "import sys; from feedtint.cli import main; main(sys.argv[1:]); "
        "assert not {'torch', 'transformers', 'huggingface_hub'} & set(sys.modules)"
    )
    command = [sys.executable, "-c", script, "translate", "-", "--model", marian]
    done = subprocess.run(command, input="我们去公园。".encode(), capture_output=True, check=True)
    assert json.loads(done.stdout)["tint"] == {"english": "We go to the park."}
    assert not done.stderr
