"""Times `feedtint serve` on loopback: batches beside the library, single headlines beside a peer.

    python benchmarks/serving.py TEXTS.jsonl[.gz] [--seconds 300] [--peer-seconds 60]

Needs the `serve` and `benchmarks` extras, and Linux. Each row has its text in `text`. It starts
its own servers, one at a time, on free ports.
"""

import argparse
import asyncio
import json
import os
import re
import statistics
import time
from itertools import cycle
from pathlib import Path

from corpora import texts_of
from timing import SERVER, memory, serving

import feedtint

PEER = [str(Path(__file__).with_name("serving_peer.py"))]
PATIENCE = 60
MEMORY_SAMPLES = 10


class Client:
    """Bare HTTP/1.1, since a full client would take more of the cores than the server does."""

    def __init__(self, port: int) -> None:
        self._port, self._streams = port, None

    async def enrich(self, texts: list[str]) -> bool:
        """Whether a result came for each text."""
        body = json.dumps({"texts": texts}).encode()
        try:
            async with asyncio.timeout(PATIENCE):
                self._streams = self._streams or await asyncio.open_connection(
                    "127.0.0.1", self._port
                )
                reader, writer = self._streams
                writer.write(
                    b"POST /v1/enrich HTTP/1.1\r\nHost: 127.0.0.1\r\n"
                    b"Content-Type: application/json\r\nContent-Length: %d\r\n\r\n%b"
                    % (len(body), body)
                )
                head = (await reader.readuntil(b"\r\n\r\n")).lower()
                answer = await reader.readexactly(int(re.search(rb"length: (\d+)", head)[1]))
        except (OSError, EOFError):
            self.close()
            return False
        return head.startswith(b"http/1.1 200") and len(json.loads(answer)["tints"]) == len(texts)

    def close(self) -> None:
        if self._streams:
            self._streams[1].close()
        self._streams = None


def library_rate(tinter: feedtint.Tinter, texts: list[str]) -> float:
    began = time.perf_counter()
    return sum(1 for _ in tinter.pipe(texts)) / (time.perf_counter() - began)


async def batched_rate(port: int, texts: list[str], size: int) -> float:
    """One client sends a batch, parses its answer, and only then sends the next."""
    client, began = Client(port), time.perf_counter()
    for start in range(0, len(texts), size):
        if not await client.enrich(texts[start : start + size]):
            raise SystemExit("a batch failed")
    client.close()
    return len(texts) / (time.perf_counter() - began)


async def crowd(port: int, pid: int, texts: list[str], clients: int, seconds: float) -> float:
    """Each client sends one headline after another. Print the outcome, and return the rate."""
    supply, waits, sizes, failed = cycle(texts), [], [], 0

    async def send() -> None:
        nonlocal failed
        client = Client(port)
        while (asked := time.perf_counter()) < began + seconds:
            if await client.enrich([next(supply)]):
                waits.append(time.perf_counter() - asked)
            else:
                failed += 1
        client.close()

    async def watch() -> None:
        for _ in range(MEMORY_SAMPLES):
            await asyncio.sleep(seconds / MEMORY_SAMPLES)
            sizes.append(memory(pid))

    await batched_rate(port, texts[:20], 1)
    began = time.perf_counter()
    await asyncio.gather(watch(), *(send() for _ in range(clients)))
    rate, cuts = len(waits) / (time.perf_counter() - began), statistics.quantiles(waits, n=100)
    print(f"  {rate:.0f} a second over {seconds:g} s; {len(waits):,} answered, {failed} failed")
    print(f"  median {cuts[49] * 1000:.0f} ms, 99th percentile {cuts[98] * 1000:.0f} ms")
    print(f"  MB at each tenth of the time: {' '.join(map(str, sizes))}")
    return rate


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("texts", type=Path)
    add("--rows", type=int, default=10_000)
    add("--batch", type=int, default=1000, help="texts in a batched request")
    add("--rounds", type=int, default=3, help="of the batches; 0 leaves them out")
    add("--clients", type=int, default=64)
    add("--seconds", type=float, default=300, help="of single headlines; 0 leaves them out")
    add("--peer-seconds", type=float, help="(default: --seconds, up to 60); 0 leaves it out")
    arguments = parser.parse_args()
    texts, clients = texts_of(arguments.texts)[: arguments.rows], arguments.clients
    print(f"{len(texts):,} different texts on {os.cpu_count()} cores")

    if arguments.rounds:
        tinter = feedtint.load()
        with serving(SERVER) as (port, _):

            def both(some: list[str]) -> tuple[float, float]:
                served = asyncio.run(batched_rate(port, some, arguments.batch))
                return library_rate(tinter, some), served

            both(texts[:200])
            rounds = [both(texts) for _ in range(arguments.rounds)]
        library, served = map(statistics.median, zip(*rounds, strict=True))
        print(f"library: {library:.0f} a second")
        print(
            f"batches of {arguments.batch:,}: {served:.0f} a second, {served / library:.0%} of it"
        )

    peer = min(arguments.seconds, 60) if arguments.peer_seconds is None else arguments.peer_seconds
    rates = []
    for name, command, seconds in (("feedtint", SERVER, arguments.seconds), ("peer", PEER, peer)):
        if seconds:
            print(f"{name}, {clients} clients:", flush=True)
            with serving(command) as (port, pid):
                rates.append(asyncio.run(crowd(port, pid, texts, clients, seconds)))
    if len(rates) == 2:
        print(f"feedtint is {rates[0] / rates[1]:.1f} times as fast")


if __name__ == "__main__":
    main()
