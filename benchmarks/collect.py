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
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import cycle
from pathlib import Path

from websockets.frames import Frame, Opcode
from websockets.server import ServerProtocol

from feedtint.formats.reader import read
from feedtint.formats.rows import Row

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


def serve(listener: socket.socket, frames: list[bytes], done: threading.Event) -> None:
    """The frames are made beforehand, so that the server takes almost none of the machine."""
    connection, protocol = listener.accept()[0], ServerProtocol()
    with connection:
        while not (requests := protocol.events_received()):
            protocol.receive_data(connection.recv(4096))
        protocol.send_response(protocol.accept(requests[0]))
        connection.sendall(b"".join(protocol.data_to_send()))
        for start in range(0, len(frames), 100):
            connection.sendall(b"".join(frames[start : start + 100]))
            try:
                protocol.receive_data(connection.recv(4096, socket.MSG_DONTWAIT))
            except BlockingIOError:
                continue
            connection.sendall(b"".join(protocol.data_to_send()))
        # The client says that it has lost the connection only once it has read all before that.
        connection.shutdown(socket.SHUT_WR)
        done.wait()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("texts")
    parser.add_argument("--events", type=int, default=200_000)
    parser.add_argument("--version", type=int, choices=(1, 2), default=2)
    given = sys.argv[1:] + ["--"] * ("--" not in sys.argv)
    arguments, flags = parser.parse_args(given[: given.index("--")]), given[given.index("--") + 1 :]
    texts = [row.text for row in rows_in(arguments.texts) if row.text.strip()]
    events = list(commits(texts, arguments.events))
    frames = [frame(n, *event, arguments.version) for n, event in enumerate(events)]
    expected = sum(1 if commit["operation"] == "create" else -1 for _, commit in events)
    path, done = "/subscribe" if arguments.version == 1 else f"/xrpc/{TYPE}", threading.Event()
    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        tempfile.TemporaryDirectory() as folder,
    ):
        threading.Thread(target=serve, args=(listener, frames, done), daemon=True).start()
        store, address = Path(folder, "posts.db"), f"ws://127.0.0.1:{listener.getsockname()[1]}"
        command = [sys.executable, "-m", "feedtint", "collect", address + path, "-o", store, *flags]
        started = time.perf_counter()
        process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
        for line in process.stderr:
            if "connecting again" in line:
                process.terminate()
            last = line
        *_, usage = os.wait4(process.pid, 0)
        seconds, cpu = time.perf_counter() - started, usage.ru_utime + usage.ru_stime
        done.set()
        if f"of {len(frames):,} events" not in last:
            sys.exit(f"not every event was taken: {last}")
        rows = sum(1 for _ in rows_in(str(store)))
        if not flags and rows != expected:
            sys.exit(f"the store has {rows:,} rows, not {expected:,}")
        print(
            f"{len(frames):,} events: {len(frames) / seconds:,.0f} a second, "
            f"{len(frames) / cpu:,.0f} a CPU-second; {rows:,} rows in "
            f"{store.stat().st_size / 1e6:,.0f} MB"
        )


def rows_in(name: str) -> Iterator[Row]:
    return (row for batch in read(name).batches for row in batch if isinstance(row, Row))


if __name__ == "__main__":
    main()
