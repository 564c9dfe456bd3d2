"""Runs a Marian model, and takes from it only what looks like a whole translation."""

import json
from collections.abc import Iterable, Sequence

import regex

from feedtint.errors import FeedtintError, needs_extra
from feedtint.generate import models
from feedtint.generate.keeping import NATIVE
from feedtint.generate.sentences import halves, joined, roman_marks, size

FILES = ("source.spm", "target.spm")
BATCH = 32
BEAM = 2
LONGEST = 100
"""Tokens. Marian learnt from single sentences, and drops the end of longer input."""
SHARE, SLACK = 0.7, 8
"""English under this share of the expected size, less so many letters, has likely lost a part."""
_ADDED_STOP = regex.compile(r"(?<=[a-z]{2}|\d)\.$")
_STOP = regex.compile(r"[.।॥。!！?？|]\W*$")


class Marian:
    def __init__(self, source: models.Source, threads: int | None = None) -> None:
        self._runtime, folder = models.load(source, FILES, threads=threads)
        with needs_extra("generate", "translation"):
            from sentencepiece import SentencePieceProcessor
        try:
            self._source, self._target = (SentencePieceProcessor(str(folder / x)) for x in FILES)
            config = json.loads((folder / "config.json").read_bytes())
        except (OSError, RuntimeError, ValueError) as error:
            raise FeedtintError(f"{folder}: the tokenizer cannot be loaded ({error})") from error
        # The runtime ends the source itself only for models that came from Marian's own format.
        self._end = [] if config.get("add_source_eos") else ["</s>"]
        # A model with several target languages is told which one by the first token.
        vocabulary = b"".join(path.read_bytes() for path in folder.glob("*vocabulary.*"))
        self._start = [x for x in (">>eng<<", ">>en<<") if x.encode() in vocabulary][:1]

    def translate(self, texts: Iterable[str]) -> dict[str, str | None]:
        """A text that comes back cut short, looping or untranslated is tried again in halves."""
        tokens = {text: self._source.encode(text, out_type=str) for text in dict.fromkeys(texts)}
        english: dict[str, str | None] = dict.fromkeys(tokens)
        wanted = []
        for text in tokens:
            if not NATIVE.search(text):
                english[text] = roman_marks(text)
            elif self._knows(tokens[text]):
                wanted.append(text)
        fitting = sorted((x for x in wanted if len(tokens[x]) <= LONGEST), key=len)
        for start in range(0, len(fitting), BATCH):
            batch = fitting[start : start + BATCH]
            for text, output in zip(batch, self._run([tokens[x] for x in batch]), strict=True):
                english[text] = _accepted(text, output)
        again = {x: parts for x in wanted if english[x] is None and (parts := halves(x))}
        done = self.translate(part for parts in again.values() for part in parts) if again else {}
        for text, parts in again.items():
            first, second = (done[part] for part in parts)
            english[text] = None if first is None or second is None else joined([first, second])
        return english

    def _knows(self, tokens: Sequence[str]) -> bool:
        """A model invents English for a script that it has never seen."""
        known = "".join(x for x in tokens if self._source.piece_to_id(x) != self._source.unk_id())
        read, given = (sum(map(len, NATIVE.findall(x))) for x in (known, "".join(tokens)))
        return 2 * read >= given

    def _run(self, batch: Sequence[list[str]]) -> list[str]:
        """An output that does not end by itself is given as empty."""
        limits = [3 * len(tokens) + 12 for tokens in batch]
        results = self._runtime.translate_batch(
            [[*self._start, *tokens, *self._end] for tokens in batch],
            beam_size=BEAM,
            disable_unk=True,
            max_decoding_length=max(limits),
        )
        outputs = [result.hypotheses[0] for result in results]
        # The vocabulary is shared, so a piece copied from the source may keep its space mark.
        return [
            self._target.decode_pieces(x).replace("▁", " ").strip() if len(x) < limit else ""
            for x, limit in zip(outputs, limits, strict=True)
        ]


def _accepted(text: str, output: str) -> str | None:
    if size(output) < max(1, SHARE * size(text) - SLACK) or NATIVE.search(output):
        return None
    return output if _STOP.search(text) else _ADDED_STOP.sub("", output)
