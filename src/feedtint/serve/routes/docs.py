"""GET /docs: the OpenAPI document as a page that needs no other site."""

import base64
import hashlib
import json
from collections.abc import Iterator
from importlib.resources import files
from typing import Any

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse
from markupsafe import Markup

from feedtint.formats.writers.digest import POLICY
from feedtint.report import render

Schema = dict[str, Any]
router = APIRouter(include_in_schema=False)


@router.get("/docs")
def docs(request: Request) -> HTMLResponse:
    api = request.app.openapi()
    models = api["components"]["schemas"]
    script = files("feedtint.serve").joinpath("templates/docs.js").read_text("utf-8")
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    page = render(
        "feedtint.serve",
        "docs.html",
        title="feedtint API",
        about=api["info"]["description"],
        operations=list(_operations(api["paths"], models)),
        models={name: list(_fields(model)) for name, model in models.items()},
        script=Markup(script),
        policy=f"{POLICY}; connect-src 'self'; script-src 'sha256-{digest}'",
    )
    return HTMLResponse(page)


def _operations(paths: Schema, models: Schema) -> Iterator[Schema]:
    for path, methods in paths.items():
        for method, operation in methods.items():
            asked = _model(operation.get("requestBody", {}))
            fields = models[asked]["properties"] if asked else {}
            example = {key: one["examples"][0] for key, one in fields.items() if "examples" in one}
            yield {
                "id": operation["operationId"],
                "method": method.upper(),
                "path": path,
                "about": operation.get("description", "").replace("`", ""),
                "asked": asked,
                "answer": _model(operation["responses"]["200"]),
                "example": json.dumps(example, ensure_ascii=False),
            }


def _model(body: Schema) -> str:
    schema = body.get("content", {}).get("application/json", {}).get("schema", {})
    return _type(schema) if "$ref" in schema else ""


def _fields(model: Schema) -> Iterator[tuple[str, str, str]]:
    for name, field in model.get("properties", {}).items():
        about = field.get("description", "").replace("`", "")
        if field.get("default") not in (None, []):
            about += f" Default: {json.dumps(field['default'])}."
        yield name, _type(field), about


def _type(schema: Schema) -> str:
    if "$ref" in schema:
        return str(schema["$ref"]).rpartition("/")[2]
    if "anyOf" in schema:
        return " or ".join(map(_type, schema["anyOf"]))
    if "enum" in schema:
        return " | ".join(map(str, schema["enum"]))
    return f"[{_type(schema['items'])}]" if "items" in schema else str(schema.get("type", "any"))
