"""Times `feedtint collect` on a loopback Jetstream that sends as fast as it is read.

    python benchmarks/collect.py TEXTS.jsonl[.gz] [--events 200000] [--version 2] [-- FLAGS...]

Needs the `collect` extra, and Linux or macOS. Each row has its text in `text`. Nineteen events in
twenty are new posts, and the other deletes an earlier one. FLAGS, such as --has-emoji, go to the
command. The times are those of its whole process, start included; the server has its own.
"""

import argparse
import json
import os
import random
import select
import socket
import sqlite3
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import UTC, datetime
from itertools import cycle
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from corpora import texts_of
from websockets.frames import Frame, Opcode
from websockets.server import ServerProtocol

from feedtint.formats.reader import read

TYPE = "network.bsky.jetstream.subscribeEvents"
START = 1_780_000_000_000_000
POSTS = "app.bsky.feed.post"


def commits(texts: list[str], count: int) -> Iterator[tuple[str, dict[str, object]]]:
    rng, live = random.Random(0), []
    for n, text in zip(range(count), cycle(texts)):
        commit: dict[str, object] = {"rev": f"3l{n:011}", "collection": POSTS}
        if n % 20 == 10:
            author, name = live.pop(-rng.randint(1, min(len(live), 5000)))
            yield author, commit | {"operation": "delete", "rkey": name}
            continue
        author, name = f"did:plc:{rng.randrange(count):024x}", f"3k{n:011}"
        live.append((author, name))
        cid = "bafyrei" + rng.randbytes(26).hex()
        record = {"$type": POSTS, "text": text, "createdAt": _date(n), "langs": ["en"]}
        yield author, commit | {"operation": "create", "rkey": name, "cid": cid, "record": record}


def frame(n: int, author: str, commit: dict[str, object], version: int) -> bytes:
    payload = {"$type": f"{TYPE}#commit", "seq": n + 1, "did": author, "time": _date(n)} | commit
    message = (
        {"$type": "message", "payload": payload}
        if version == 2
        else {"did": author, "time_us": START + n, "kind": "commit", "commit": commit}
    )
    data = json.dumps(message, ensure_ascii=False).encode()
    return Frame(Opcode.TEXT, data).serialize(mask=False)


def _date(n: int) -> str:
    return f"{datetime.fromtimestamp((START + n) / 1e6, UTC):%Y-%m-%dT%H:%M:%S.%fZ}"


def serve(listener: socket.socket, frames: list[bytes]) -> None:
    """The frames are made beforehand, so that the server takes almost none of the machine."""
    while True:
        with listener.accept()[0] as connection, suppress(OSError):
            protocol = ServerProtocol()
            while not (requests := protocol.events_received()):
                protocol.receive_data(connection.recv(4096))
            protocol.send_response(protocol.accept(requests[0]))
            cursor = int(parse_qs(urlsplit(requests[0].path).query).get("cursor", [1])[0])
            done = cursor - 1 if cursor < 1e15 else max(0, cursor - START)
            while protocol.close_rcvd is None:
                connection.sendall(b"".join([*protocol.data_to_send(), *frames[done : done + 100]]))
                done += 100
                if select.select([connection], [], [], 0 if done < len(frames) else None)[0]:
                    if not (data := connection.recv(4096)):
                        break
                    protocol.receive_data(data)


def stored_until(store: Path) -> int | None:
    """The time of the last event that the store has taken."""
    with (
        suppress(sqlite3.Error),
        closing(sqlite3.connect(f"{store.as_uri()}?mode=ro", uri=True)) as db,
    ):
        for (position,) in db.execute("SELECT position FROM cursors").fetchall():
            return json.loads(position)["time"]
    return None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("texts", type=Path)
    parser.add_argument("--events", type=int, default=200_000)
    parser.add_argument("--version", type=int, choices=(1, 2), default=2)
    given = sys.argv[1:] + ["--"] * ("--" not in sys.argv)
    arguments, flags = parser.parse_args(given[: given.index("--")]), given[given.index("--") + 1 :]
    texts = [text for text in texts_of(arguments.texts) if text.strip()]
    events = list(commits(texts, arguments.events))
    frames = [frame(n, *event, arguments.version) for n, event in enumerate(events)]
    expected = sum(1 if commit["operation"] == "create" else -1 for _, commit in events)
    path = "/subscribe" if arguments.version == 1 else f"/xrpc/{TYPE}"
    listener = socket.create_server(("127.0.0.1", 0))
    with tempfile.TemporaryDirectory() as folder:
        threading.Thread(target=serve, args=(listener, frames), daemon=True).start()
        store, address = Path(folder, "posts.db"), f"ws://127.0.0.1:{listener.getsockname()[1]}"
        command = [sys.executable, "-m", "feedtint", "collect", address + path, "-o", store, *flags]
        started = time.perf_counter()
        process = subprocess.Popen(command)
        while stored_until(store) != START + len(frames) - 1:
            if process.poll() is not None:
                sys.exit("the collector ended early")
            time.sleep(0.05)
        process.terminate()
        *_, usage = os.wait4(process.pid, 0)
        seconds, cpu = time.perf_counter() - started, usage.ru_utime + usage.ru_stime
        rows = sum(map(len, read(str(store)).batches))
        if not flags and rows != expected:
            sys.exit(f"the store has {rows:,} rows, not {expected:,}")
        print(
            f"{len(frames):,} events: {len(frames) / seconds:,.0f} a second, "
            f"{len(frames) / cpu:,.0f} a CPU-second; {rows:,} rows in "
            f"{store.stat().st_size / 1e6:,.0f} MB"
        )


if __name__ == "__main__":
    main()
