"""An encoder of eight numbers a text, with the shipped one's heads: "a different encoder".

Run as a script, it made model-1, the fixture of format 1. That folder must never be made again.
"""

import json
import sys
from pathlib import Path

import numpy as np

WIDTH = 8
WORDS = "card charged invoice refund parcel order courier password sign account my the".split()
HEADS = {"emoji": 5, "topic": 4, "reader_emotion": 3, "gravity": 3}
LIGHT_HEADS = {"writer_emotion": 3, "sentiment": 3}
TEXTS = [
    "I was charged for a refund",
    "Where is the courier with my parcel? 📦 #late_again https://example.org/a",
    "@help PASSWORD reset &amp; sign-in don't work!!!",
    "मेरा पार्सल नहीं आया",
    "我忘記密碼了",
    "",
]


def write(folder):
    import onnx
    from onnx import TensorProto, helper, numpy_helper

    random, node, typed = np.random.default_rng(0), helper.make_node, helper.make_tensor_value_info

    def save(name, nodes, inputs, outputs, weights, heads):
        arrays = [
            numpy_helper.from_array(random.normal(size=shape).astype(np.float32), key)
            for key, shape in weights.items()
        ]
        graph = helper.make_graph(nodes, name, inputs, outputs, arrays)
        opsets = [helper.make_opsetid("", 17)]
        onnx.save(
            helper.make_model(graph, opset_imports=opsets, ir_version=8), folder / f"{name}.onnx"
        )
        pieces = {mark: len(WORDS) + 3 + n for n, mark in enumerate(".!?,;")}
        words = {word: n for n, word in enumerate(WORDS, 3)}
        card = {
            "format": 1,
            "heads": {head: [f"{head}{n}" for n in range(size)] for head, size in heads.items()},
            "leanings": {},
            "tokenizer": {"words": words, "sounds": {}, "pieces": pieces},
        }
        if "gravity" in heads:
            card["heads"]["gravity"] = ["ordinary", "serious", "grave"]
        (folder / f"{name}.json").write_text(json.dumps(card))

    def scored(heads, source):
        nodes = [node("MatMul", [source, f"w_{x}"], [f"z_{x}"]) for x in heads]
        nodes += [node("Softmax", [f"z_{x}"], [x]) for x in heads]
        outputs = [typed(x, TensorProto.FLOAT, None) for x in heads]
        return nodes, outputs, {f"w_{x}": (WIDTH, size) for x, size in heads.items()}

    ids, marks = (typed(x, TensorProto.INT64, ["texts", "tokens"]) for x in ("ids", "marks"))
    vector = typed("vector", TensorProto.FLOAT, ["texts", WIDTH])
    table = {"table": (len(WORDS) + 8, WIDTH)}
    embed = node("Gather", ["table", "ids"], ["tokens"])
    mean = node("ReduceMean", ["tokens"], ["vector"], axes=[1], keepdims=0)
    nodes, outputs, weights = scored(HEADS, "vector")
    save("encoder", [embed, mean, *nodes], [ids], [vector, *outputs], table | weights, HEADS)
    nodes, outputs, weights = scored(LIGHT_HEADS, "vector")
    save("heads", nodes, [ids, vector], outputs, weights, LIGHT_HEADS)
    nodes, outputs, weights = scored(LIGHT_HEADS, "tokens")
    save("attitudes", [embed, *nodes], [ids, marks], outputs, table | weights, LIGHT_HEADS)


if __name__ == "__main__":
    from tempfile import TemporaryDirectory

    from feedtint.learn import Plan, read_labelled, train
    from feedtint.learn.labelling import Labelling
    from feedtint.learn.methods import default

    with TemporaryDirectory() as toy:
        default.WEIGHTS = Path(toy)
        write(Path(toy))
        data = read_labelled("examples/tickets.csv", Labelling(column="team"))
        model = train(data, Plan(settings={"attitudes": "yes", "vocabulary": 400}))
        model.save(sys.argv[1])
    expected = dict(zip(TEXTS, model.probabilities(TEXTS).round(5).tolist(), strict=True))
    Path(f"{sys.argv[1]}.json").write_text(json.dumps(expected, ensure_ascii=False) + "\n", "utf-8")
