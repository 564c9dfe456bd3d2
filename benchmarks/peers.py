"""What people use instead of feedtint. Each function loads a peer, and returns its batch call."""

import os
from collections.abc import Callable

Engine = Callable[[list[str]], object]
MINILM = "sentence-transformers/all-MiniLM-L6-v2"


def onnx_embeddings() -> Engine:
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import numpy as np
    import onnxruntime
    from huggingface_hub import hf_hub_download
    from tokenizers import Tokenizer

    name = "Xenova/all-MiniLM-L6-v2"
    session = onnxruntime.InferenceSession(hf_hub_download(name, "onnx/model_quantized.onnx"))
    tokenizer = Tokenizer.from_file(hf_hub_download(name, "tokenizer.json"))
    tokenizer.no_padding()

    def embed(texts: list[str]) -> object:
        ordered = sorted((one.ids for one in tokenizer.encode_batch(texts)), key=len)
        vectors = []
        for start in range(0, len(ordered), 32):
            batch = ordered[start : start + 32]
            ids = np.array([one + [0] * (len(batch[-1]) - len(one)) for one in batch])
            mask = ids.clip(max=1)
            inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": ids * 0}
            [states] = session.run(None, inputs)
            vectors.append((mask[:, None].astype("f") @ states)[:, 0] / mask.sum(1, keepdims=True))
        return vectors

    return embed


def embeddings() -> Engine:
    from sentence_transformers import SentenceTransformer

    model = SentenceTransformer(MINILM, device="cpu")
    return lambda texts: model.encode(texts, batch_size=64)


def search_engine() -> Engine:
    """The emoji whose name is nearest to the headline."""
    import emoji

    embed = embeddings()
    names = {data["en"].strip(":").replace("_", " ") for data in emoji.EMOJI_DATA.values()}
    index = embed(sorted(name for name in names if "skin tone" not in name))
    return lambda texts: (embed(texts) @ index.T).argmax(1)


def roberta() -> Engine:
    """One classifier, batched by length. Its untrained head does not change its time."""
    from transformers import pipeline

    classify = pipeline("text-classification", "FacebookAI/roberta-base", device="cpu")
    return lambda texts: classify(sorted(texts, key=len), batch_size=32, truncation=True)


def clean_text() -> Engine:
    from cleantext import clean

    return lambda texts: [clean(x, to_ascii=False, lower=False, no_urls=True) for x in texts]
