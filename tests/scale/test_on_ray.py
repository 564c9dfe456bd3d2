"""A real Ray, on loopback."""

import json
import os
import re
import subprocess
import sys
import time
from contextlib import suppress
from importlib.util import find_spec
from ipaddress import ip_address
from pathlib import Path

import pytest

psutil = pytest.importorskip("psutil")
pytestmark = pytest.mark.skipif(not find_spec("ray"), reason="needs the ray extra")
COMMAND = [sys.executable, "-m", "feedtint", "enrich", "--engine", "ray"]
CLUSTER = """
import json, os, sys
from feedtint.scale.cluster import connected
with connected(None, 1):
    import ray
    access = {name: os.environ[name] for name in ("RAY_AUTH_MODE", "RAY_AUTH_TOKEN")}
    print(json.dumps([ray.get_runtime_context().gcs_address, access]), flush=True)
    sys.stdin.read()
"""


def messages(text):
    """Without the progress of a slow run."""
    return sorted(filter(None, re.sub(r"\d+ rows \[.*?\] *", "", text).splitlines()))


def is_writing(process):
    return any(file.path.endswith(".partial") for file in process.open_files())


def stopped_worker(command):
    """Stop a worker of this command while its file is open, once another piece is done."""
    while command.poll() is None:
        time.sleep(0.02)
        if list(Path("out").glob("*/*/0")) and list(Path("out").glob("*/*/.*.partial")):
            for process in command.children(recursive=True):
                with suppress(psutil.Error):
                    if is_writing(process):
                        process.suspend()
                        if is_writing(process):
                            return process
                        process.resume()
    pytest.fail("the run ended before a worker could be stopped")


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def test_a_local_ray_stays_on_loopback_and_a_killed_worker_costs_no_row(run, archive):
    Path("in/b.jsonl").write_text("".join(f'{{"text": "Win {n}"}}\n' for n in range(300)))
    expected = run("enrich", "in", "--threads", 1)
    with open("log", "w") as log:
        command = psutil.Popen(
            [*COMMAND, "in", "-o", "out", "--threads", "2"], stdout=log, stderr=log
        )
    try:
        worker = stopped_worker(command)
        family, addresses, programs = command.children(recursive=True), [], []
        for process in [command, *family]:
            with suppress(psutil.Error):
                programs += process.cmdline()
                addresses += [x for c in process.net_connections() for x in (c.laddr, c.raddr) if x]
        assert not list(Path("out").glob("part-*"))
        worker.kill()
        assert command.wait(600) == expected.status
    finally:
        with suppress(psutil.NoSuchProcess):
            command.terminate()

    assert "".join(x.read_text("utf-8") for x in sorted(Path("out").glob("part-*"))) == expected.out
    assert [x.name for x in Path("out").glob(".*")] == [".feedtint.json"]
    [note] = set(messages(Path("log").read_text())) ^ set(messages(expected.err))
    assert note.endswith("a worker died, and another took over")
    assert addresses and all(
        ip_address(x.ip.removeprefix("::ffff:")).is_loopback for x in addresses
    )
    assert not any(word.endswith("dashboard.py") for word in programs)
    assert not list(filter(is_alive, family))


def test_a_cluster_by_address_gives_the_rows_and_messages_of_one_process(run, archive):
    from pyarrow import parquet

    rows = "".join(f"Lakers win game {n},sport\nShares fall {n} points,money\n" for n in range(20))
    Path("labelled.csv").write_text(f"text,label\n{rows}")
    assert run("train", "labelled.csv", "-o", "model", "--method", "naive-bayes").status == 0
    flags = ["in", "--brands", "brands.txt", "--model", "model", "--target-column", "who"]
    expected = run("enrich", *flags, "-o", "one.parquet")

    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", CLUSTER], cwd="in", **pipes) as cluster:
        address, access = json.loads(cluster.stdout.readline())
        found = subprocess.run(
            [*COMMAND, *flags, "--address", address, "-o", "out", "--format", "parquet"],
            env=os.environ | access,
            capture_output=True,
            text=True,
            timeout=600,
        )
        assert any("raylet" in x.name() for x in psutil.Process(cluster.pid).children())

    assert (found.returncode, found.stdout) == (expected.status, "")
    assert messages(found.stderr) == messages(expected.err)
    table = parquet.read_table("out")
    assert table == parquet.read_table("one.parquet")
    first = table.to_pylist()[0]
    assert first["tint_prediction"] and first["tint_target"] and "Norvo" in first["tint_brands"]
