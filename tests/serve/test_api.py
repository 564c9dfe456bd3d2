import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from feedtint import learn
from feedtint.errors import FeedtintError
from feedtint.generate import models
from feedtint.serve import Settings, create_app
from feedtint.serve.service import SAMPLE_ARTICLE

TEXTS = ["Rain delays match", "", "   ", "https://example.org/a", "किसानों को बारिश से राहत मिली"]


def test_enrich_gives_what_the_library_gives(api, tinter):
    answer = api.post("/v1/enrich", json={"texts": TEXTS, "kind": "headline"})
    assert answer.json() == {"tints": [tinter(text).to_dict() for text in TEXTS]}
    assert api.post("/v1/enrich", json={"texts": []}).json() == {"tints": []}


def test_kind_targets_and_explain(api, tinter):
    text = "Norvo's camera is superb but Zentra keeps crashing"
    asked = {"texts": [text, text], "kind": "post", "targets": ["Zentra", None]}
    assert api.post("/v1/enrich", json=asked).json()["tints"] == [
        tinter(text, kind="post", target=one).to_dict() for one in asked["targets"]
    ]
    answer = api.post("/v1/enrich", json={"texts": ["3 dead in crash"], "explain": True})
    assert answer.json()["tints"][0]["explanation"][-1]["source"] == "tact"


def test_concurrent_and_large_requests_each_get_their_own_results(api, tinter):
    large = [f"{'Gold ' * (n % 7)}price rises by {n}% in early trade" for n in range(150)]
    requests = [large, *([f"Lakers win game {n}"] for n in range(24))]
    with ThreadPoolExecutor(12) as pool:
        answers = pool.map(lambda texts: api.post("/v1/enrich", json={"texts": texts}), requests)
    for texts, answer in zip(requests, answers, strict=True):
        assert answer.json()["tints"] == [one.to_dict() for one in tinter.pipe(texts)]


def test_clean_and_dedupe(api):
    asked = {"texts": ["RT @ann: Rain at last ☔ #monsoon https://t.co/x1"], "emoji": "remove"}
    assert api.post("/v1/clean", json=asked).json() == {"texts": ["Rain at last monsoon"]}
    clash = api.post("/v1/clean", json={"texts": [], "add": ["stems", "lemmas"]})
    assert clash.status_code == 422 and "exclude each other" in clash.text
    texts = [
        "市区地铁三号线下月正式开通运营",
        "Gold up",
        "快讯：市区地铁三号线将于下月正式开通运营",
    ]
    for stories in (False, True):
        answer = api.post("/v1/dedupe", json={"texts": texts, "stories": stories})
        assert answer.json() == {"groups": [0, 1, 0]}


def test_a_headline_model_is_sought_only_at_the_start_and_when_asked(api, start, monkeypatch):
    sought = []

    def load(name, *_, **__):
        sought.append(name)
        raise models.ModelUnavailable("there is no network")

    monkeypatch.setattr(models, "load", load)
    asked = {"texts": [SAMPLE_ARTICLE, ""]}
    first, blank = api.post("/v1/headline", json=asked).json()["headlines"]
    assert (first["kind"], blank, sought) == ("extractive", None, []) and "bridge" in first["text"]
    writing = start(abstractive=True)
    assert len(sought) == 1
    assert writing.post("/v1/headline", json=asked).json()["headlines"][0] == first
    assert writing.post("/v1/headline", json={"texts": ["a"] * 201}).status_code == 422
    assert len(sought) == 1


def test_only_the_operators_models_are_served(start, tinter, tmp_path):
    rows = [
        f"{subject} {n} {verb},{label},{desk}"
        for label, subject, desk in [("007", "Football team", "a"), ("财经", "Bank shares", "b")]
        for n, verb in enumerate(
            "rise fall return stall surprise recover lead slip wait split grow".split()
        )
    ]
    (tmp_path / "rows.csv").write_text("\n".join(["text,label,desk", *rows]), "utf-8")
    data = learn.read_labelled(tmp_path / "rows.csv", feature_columns=["desk"])
    model = learn.train(data, learn.Plan("combined"))
    model.save(tmp_path / "desk")
    api = start(classifiers=[str(tmp_path / "desk")])
    (listed,) = api.get("/v1/models").json()["models"]
    assert (listed["name"], sorted(listed["labels"])) == ("desk", ["007", "财经"])
    texts, columns = ["Bank shares tumble", ""], {"desk": ["b", "a"]}
    answer = api.post("/v1/models/desk/predict", json={"texts": texts, "columns": columns})
    assert answer.json() == {"predictions": [model.predict(texts, columns)[0].to_dict(), None]}
    for wrong in ({"private": ["b", "a"]}, {"desk": ["b"]}, {"desk": ["b", 1]}):
        answer = api.post("/v1/models/desk/predict", json={"texts": texts, "columns": wrong})
        assert answer.status_code == 422 and "needs 'desk'" in answer.json()["detail"]
    for name in ("other", str(tmp_path / "desk").replace("/", "%2F")):
        assert api.post(f"/v1/models/{name}/predict", json={"texts": texts}).status_code == 404
    with pytest.raises(FeedtintError, match="a name of its own"):
        create_app(tinter, Settings(classifiers=[str(tmp_path / "desk")] * 2))


@pytest.mark.parametrize(
    ("body", "status", "said"),
    [
        (rb'{"texts": ["private \ud83d"]}', 400, "surrogate pair, at line 1 column"),
        (rb'{"texts": ["private \udc00"]}', 400, "surrogate pair"),
        (b'{"texts": ["private \xff"]}', 400, "not UTF-8"),
        (b'{"private": ' + b"[" * 50_000, 400, "nested too deep"),
        (b'{"texts": ["private\\\\", ' + b"[]," * 10**6 + b"[]]}", 422, "100,000 JSON values"),
        (b'{"texts": ["private"], "kind": ' + b"9" * 100_000 + b"}", 400, "not usable JSON"),
        (b"private", 400, "not usable JSON"),
        (b"", 422, "required"),
        (b'["private"]', 422, "JSON object"),
        (b'{"texts": [], "private": 1}', 422, "no fields but texts"),
        (b'{"texts": "private"}', 422, "texts: "),
        (b'{"texts": ["private", 7]}', 422, "texts.1: "),
        (b'{"texts": [], "kind": "private"}', 422, "'headline'"),
        (b'{"texts": [], "targets": ["private"]}', 422, "as many targets"),
        (json.dumps({"texts": ["private"] * 10_001}), 422, "10000"),
        (json.dumps({"texts": ["private" * 15_000]}), 422, "100000"),
        (json.dumps({"texts": ["private" * 3000], "explain": True}), 422, "20,000"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_bodies_are_explained_and_not_echoed(api, caplog, body, status, said):
    answer = api.post("/v1/enrich", content=body)
    assert answer.status_code == status and said in answer.json()["detail"]
    assert "private" not in answer.text + caplog.text


def test_marks_inside_texts_do_not_count_as_values(api):
    texts = ['\\", [{' * 4000 + "\\"] * 10
    assert api.post("/v1/dedupe", json={"texts": texts}).json() == {"groups": [0] * 10}


def test_json_is_read_whatever_the_client_calls_it(api):
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    answer = api.post("/v1/clean", content=b'\xef\xbb\xbf{"texts": ["a  b"]}', headers=form)
    assert answer.json() == {"texts": ["a b"]}


VALUES = st.recursive(
    st.none() | st.booleans() | st.floats() | st.text(st.characters(), max_size=8),
    lambda inner: st.lists(inner, max_size=3),
    max_leaves=4,
)
KEYS = st.sampled_from("kind targets explain preset add stories".split())


@given(
    st.sampled_from(["enrich", "clean", "dedupe"]),
    VALUES,
    st.dictionaries(KEYS, VALUES, max_size=1),
)
def test_no_body_is_a_server_error(api, route, texts, rest):
    answer = api.post(f"/v1/{route}", content=json.dumps({"texts": texts} | rest))
    assert answer.status_code in (200, 400, 422) and answer.json()


def test_a_fault_is_logged_without_its_text(api, caplog, monkeypatch):
    def fail(texts, **_):
        raise KeyError(texts[0])

    monkeypatch.setattr(api.service.tinter, "pipe", fail)
    answer = api.post("/v1/enrich", json={"texts": ["private"]})
    assert answer.status_code == 500 and "/v1/enrich failed with KeyError" in caplog.text
    assert "private" not in answer.text + caplog.text


def test_metrics_count_by_route_and_hold_nothing_from_requests(api):
    assert api.get("/healthz").json()["status"] == "ok"
    api.get("/private?private=1")
    api.get("/feeds/private")
    metrics = api.get("/metrics").text
    assert 'feedtint_requests_total{route="/feeds/{name}",status="404"} 1.0' in metrics
    assert "private" not in metrics


def test_the_docs_page_needs_no_other_site_and_its_examples_work(api):
    spec, page = api.get("/openapi.json").json(), api.get("/docs").text
    assert all(path in page for path in spec["paths"])
    assert not re.search(r"""(?:src|href)=["']?(?:https?:)?//|url\(|@import""", page)
    for name in ("enrich", "clean", "dedupe"):
        (texts,) = spec["components"]["schemas"][name.title()]["properties"]["texts"]["examples"]
        assert api.post(f"/v1/{name}", json={"texts": texts}).status_code == 200
