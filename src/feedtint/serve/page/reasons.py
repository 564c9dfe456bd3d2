"""POST /page/try: one text's tint, with its reasons placed in the text as it was typed."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import regex
from fastapi import Response
from pydantic import Field

from feedtint.emojis.tact import CHEERFUL_IF_ORDINARY, Verdict
from feedtint.serve.routes.base import Asked, Served, as_json, json_router
from feedtint.serve.routes.enrich import EXPLAINED
from feedtint.serve.service import Service
from feedtint.text.words import ADDRESS, fold, split
from feedtint.tint import Tint

LONGEST_TYPED = 2000
Typed = Annotated[str, Field(max_length=LONGEST_TYPED)]
TypedKind = Literal["headline", "post"]
_LETTER = regex.compile(r"[[\p{L}\p{M}\p{N}]--\p{Han}]", regex.V1)
_INVISIBLE = regex.compile(r"\p{Cf}")
router = json_router()


class Try(Asked):
    text: Typed
    kind: TypedKind = "headline"


@dataclass(frozen=True)
class _Explaining:
    service: Service
    kind: TypedKind

    def __call__(self, texts: list[str]) -> Iterator[bytes]:
        tints = self.service.explainer().pipe(texts, kind=self.kind)
        return map(as_json, map(_explained, texts, tints))


@router.post("/page/try")
async def explain(asked: Try, service: Served) -> Response:
    work = _Explaining(service, asked.kind)
    (body,) = await service.batcher.map(work, [asked.text], weight=EXPLAINED)
    return Response(body, media_type="application/json")


def _explained(text: str, tint: Tint) -> dict[str, Any]:
    reasons, marked = [], set[tuple[int, int]]()
    for reason in tint.explanation or ():
        found = {phrase: places(text, phrase) for phrase in reason.words}
        words = [text[slice(*spans[0])] if spans else phrase for phrase, spans in found.items()]
        reasons.append(reason.to_dict() | {"words": words})
        marked.update(*found.values())
    return {
        "tint": tint.to_dict(),
        "reasons": reasons,
        "words": sorted(marked),
        "held": _held(tint),
    }


def places(text: str, phrase: str) -> list[tuple[int, int]]:
    """Where a folded phrase stands in the text, in code points."""
    unlinked = ADDRESS.sub(lambda link: " " * len(link[0]), text)
    pieces = ["" if _INVISIBLE.match(one) else fold(one) for one in unlinked]
    origins = [*(at for at, piece in enumerate(pieces) for _ in piece), len(text)]
    if not (words := split(phrase)):
        return []
    pattern = r"\s*".join(map(regex.escape, words))
    before = f"(?<!{_LETTER.pattern})" if _LETTER.match(words[0]) else ""
    after = f"(?!{_LETTER.pattern})" if _LETTER.match(words[-1][-1]) else ""
    found = regex.finditer(before + pattern + after, "".join(pieces), regex.V1)
    # A span runs up to the next letter's place, to take in an accent that folding dropped.
    return [(origins[x.start()], max(origins[x.end()], origins[x.end() - 1] + 1)) for x in found]


def _held(tint: Tint) -> list[str]:
    """The candidates that tact does not allow beside this text."""
    if not (gravity := tint.gravity):
        return []
    may_cheer = gravity.label == "ordinary" and gravity.score >= CHEERFUL_IF_ORDINARY
    # A tint does not say whether a candle was allowed, so it is never claimed as held back.
    verdict = Verdict(gravity.label, may_cheer, may_mourn=True, harm_words=())
    return [one.label for one in tint.candidates if not verdict.allows(one.label)]
