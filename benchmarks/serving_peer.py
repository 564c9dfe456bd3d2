"""The server that one would write in an afternoon: FastAPI around sentence-transformers."""

import socket
import sys

import uvicorn
from fastapi import FastAPI
from peers import search_engine
from pydantic import BaseModel

app, nearest = FastAPI(), search_engine()


class Asked(BaseModel):
    texts: list[str]


@app.post("/v1/enrich")
def enrich(asked: Asked) -> dict[str, list[int]]:
    return {"tints": nearest(asked.texts).tolist()}


if __name__ == "__main__":
    listener = socket.create_server(("127.0.0.1", 0))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    print(f"serving at http://127.0.0.1:{listener.getsockname()[1]}/", file=sys.stderr)
    uvicorn.Server(uvicorn.Config(app, log_level="error", timeout_keep_alive=75)).run([listener])
