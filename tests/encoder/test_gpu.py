import pytest

import feedtint
from feedtint.encoder import session

TEXTS = [
    "Lakers trade for All-Star guard",
    "3 dead in airplane crash",
    "दूसरे टेस्ट में कोहली का शतक",
    "My Pixel takes superb photos but the Redmi keeps crashing",
]


@pytest.mark.parametrize("kind", ["headline", "post"])
def test_the_graph_for_a_gpu_agrees_with_the_integer_one(tinter, monkeypatch, kind):
    """Where there is no GPU, the CPU runs that graph."""
    pytest.importorskip("onnx")
    if session.GPU not in session.onnxruntime.get_available_providers():
        monkeypatch.setattr(session, "GPU", "CPUExecutionProvider")
    found = feedtint.load(gpu=True).pipe(TEXTS, kind=kind)
    for one, usual in zip(found, tinter.pipe(TEXTS, kind=kind), strict=True):
        assert (one.language, one.gravity.label) == (usual.language, usual.gravity.label)
        assert one.topic.score == pytest.approx(usual.topic.score, abs=0.05)
        assert one.sentiment.score == pytest.approx(usual.sentiment.score, abs=0.05)
        assert [x.sentiment.label for x in one.brands] == [x.sentiment.label for x in usual.brands]


def test_a_gpu_that_cannot_be_used_is_an_error(run, monkeypatch):
    monkeypatch.setattr(
        session.onnxruntime, "get_available_providers", lambda: ["CPUExecutionProvider"]
    )
    result = run("emoji", "--gpu", "Rain delays match")
    assert (result.status, result.out) == (2, "")
    assert ".[gpu]" in result.err and "onnxruntime-gpu" in result.err
