"""Standard streams that are full or closed, and a terminal that goes away."""

import os
import signal
import subprocess
import sys
import time

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and signals")
CLEAN = [sys.executable, "-m", "feedtint", "clean", "-"]
ROWS = b'{"text": "Rain"}\nnot JSON\n'


@pytest.fixture(autouse=True)
def _buffered(monkeypatch, tmp_path):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    monkeypatch.chdir(tmp_path)


def test_a_full_standard_output_is_one_message():
    with open("/dev/full", "wb") as full:
        done = subprocess.run(CLEAN, input=b"Rain\n", stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr.count(b"\n")) == (2, 1)


@pytest.mark.parametrize("redirect", ["", "2>/dev/full", "2>&-"])
def test_the_file_is_written_though_no_one_takes_the_messages(redirect):
    reader, writer = os.pipe()
    os.close(reader)
    command = ["sh", "-c", f'exec "$@" {redirect}', "sh", *CLEAN, "-o", "out.csv"]
    status = subprocess.run(command, input=ROWS, stderr=writer).returncode
    os.close(writer)
    assert (status, os.listdir()) == (1, ["out.csv"])


@pytest.mark.parametrize("name", ["SIGINT", "SIGHUP"])
def test_a_signal_leaves_no_file(name):
    number = signal.Signals[name]
    with subprocess.Popen(
        [*CLEAN, "-o", "out.jsonl"],
        stdin=subprocess.PIPE,
        bufsize=0,
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
    ) as child:
        child.stdin.write(ROWS)
        while child.poll() is None and not any(map(os.path.getsize, os.listdir())):
            time.sleep(0.02)
        child.send_signal(number)
        assert (child.wait(60), os.listdir()) == (128 + number, [])
