"""The classifiers that the operator named. A request picks among them, and never names a folder."""

from collections.abc import Iterator
from dataclasses import dataclass

from fastapi import HTTPException, Response
from pydantic import Field

from feedtint.learn import Model
from feedtint.serve.routes.base import Answer, Asked, Served, Texts, as_json, json_router, listed
from feedtint.tint import Prediction

WEIGHT = 2
router = json_router()


class Classifier(Answer):
    name: str
    method: str
    labels: list[str]
    columns: list[str]
    """What it needs beside each text."""


class Classifiers(Answer):
    models: list[Classifier]


class Predict(Asked):
    texts: Texts = Field(examples=[["Lakers win the title in overtime"]])
    columns: dict[str, object] = Field({})
    """For a model that was trained with other columns: each name, and a string for each text."""


class Predicted(Answer):
    predictions: list[Prediction | None]
    """One for each text, in order; null where the model abstains."""


@dataclass(frozen=True)
class _Predicting:
    model: Model

    def __call__(self, rows: list[tuple[str, ...]]) -> Iterator[bytes]:
        texts, *columns = zip(*rows, strict=True)
        found = self.model.predict(texts, dict(zip(self.model.columns, columns, strict=True)))
        return (as_json(one and one.to_dict()) for one in found)


@router.get("/v1/models")
async def list_models(service: Served) -> Classifiers:
    """Your own classifiers, as named with `--classifier`."""
    return Classifiers(
        models=[
            Classifier(name=name, method=one.name, labels=[*one.labels], columns=[*one.columns])
            for name, one in service.classifiers.items()
        ]
    )


@router.post("/v1/models/{name}/predict", response_model=Predicted)
async def predict(name: str, asked: Predict, service: Served) -> Response:
    """Label each text with one of your own classifiers."""
    if not (model := service.classifiers.get(name)):
        raise HTTPException(404, "no model has this name; /v1/models lists them")
    rows = list(zip(asked.texts, *(_column(asked, one) for one in model.columns), strict=True))
    found = await service.batcher.map(
        _Predicting(model), rows, lambda row: sum(map(len, row)), weight=WEIGHT
    )
    return listed("predictions", found)


def _column(asked: Predict, name: str) -> list[str]:
    """Checked here, where the message can name the model's column and not the request's."""
    cells = asked.columns.get(name)
    if not isinstance(cells, list) or list(map(type, cells)) != [str] * len(asked.texts):
        raise HTTPException(422, f"columns: the model needs {name!r}, with a string for each text")
    return cells
