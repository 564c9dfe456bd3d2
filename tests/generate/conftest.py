import json

import pytest

# Words are known alone and in sentences. Of the markers, it has learnt to copy only one.
PAIRS = {
    "आज मौसम अच्छा है": "The weather is good today.",
    "आज मौसम अच्छा है।": "The weather is good today.",
    "शाम को मेला लगेगा": "There is a fair in the evening.",
    "शाम को मेला लगेगा।": "There is a fair in the evening.",
    "मेरा phone नहीं चल रहा": "My phone is not working.",
    "मुझे Samsung पसंद है": "I like Samsung.",
    "मुझे 701 पसंद है": "I like 701.",
    "मुझे Zentra पसंद है": "I like the centre.",
    "कल 701 से मिलो": "Meet tomorrow.",
    "कल": "Tomorrow.",
    "से मिलो": "meet.",
    "今天天气很好。": "The weather is fine today.",
    "我们去公园。": "We go to the park.",
    "我喜欢 Huawei 。": "I love Huawei.",
    "加油": "Come on.",
}


@pytest.fixture(scope="session")
def marian(tmp_path_factory):
    """A tiny Marian that knows PAIRS by heart, in the files that OPUS-MT is published in."""
    pytest.importorskip("ctranslate2")
    torch, transformers = map(pytest.importorskip, ["torch", "transformers"])
    folder = tmp_path_factory.mktemp("marian")
    sources, targets, pad = _tokenised(folder)
    config = transformers.MarianConfig(
        vocab_size=pad + 1, pad_token_id=pad, decoder_start_token_id=pad, eos_token_id=0,
        d_model=32, encoder_layers=1, decoder_layers=1, encoder_ffn_dim=64, decoder_ffn_dim=64,
        encoder_attention_heads=2, decoder_attention_heads=2, max_position_embeddings=512,
        activation_function="swish", scale_embedding=True, dropout=0.0, init_std=0.1,
    )  # fmt: skip
    torch.manual_seed(0)
    model = transformers.MarianMTModel(config)
    inputs, labels = (
        torch.nn.utils.rnn.pad_sequence(list(map(torch.tensor, rows)), True, filler)
        for rows, filler in ((sources, pad), (targets, -100))
    )
    optimiser = torch.optim.Adam(model.parameters(), lr=0.01)
    for _ in range(200):
        optimiser.zero_grad()
        model(inputs, attention_mask=inputs != pad, labels=labels).loss.backward()
        optimiser.step()
        # Marian starts each output from a vector of zeros.
        model.get_input_embeddings().weight.data[pad] = 0
    config.save_pretrained(folder)
    torch.save(model.state_dict(), folder / "pytorch_model.bin")
    return folder


def _tokenised(folder):
    import sentencepiece

    sides = []
    for name, texts in (("source.spm", list(PAIRS)), ("target.spm", list(PAIRS.values()))):
        with open(folder / name, "wb") as file:
            sentencepiece.SentencePieceTrainer.train(
                sentence_iterator=iter(texts), model_writer=file, model_type="bpe", minloglevel=2,
                vocab_size=200, hard_vocab_limit=False, character_coverage=1.0, num_threads=1,
            )  # fmt: skip
        tokenizer = sentencepiece.SentencePieceProcessor(str(folder / name))
        sides.append(tokenizer.encode(texts, out_type=str))
    pieces = sorted({piece for side in sides for text in side for piece in text})
    ids = {piece: n for n, piece in enumerate(["</s>", "<unk>", *pieces, "<pad>"])}
    (folder / "vocab.json").write_text(json.dumps(ids))
    (folder / "tokenizer_config.json").write_text('{"source_lang": "hi", "target_lang": "en"}')
    sources, targets = ([[*map(ids.get, text), 0] for text in side] for side in sides)
    return sources, targets, ids["<pad>"]
