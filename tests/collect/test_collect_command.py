import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest

posix = pytest.mark.skipif(os.name == "nt", reason="sends POSIX signals")


@contextmanager
def collecting(service, store):
    command = [sys.executable, "-m", "feedtint", "collect", service.address, "-o", store]
    # A background job starts with Ctrl-C ignored, and would pass that on.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        signal.signal(signal.SIGINT, before)
        try:
            yield process
        finally:
            process.kill()


def test_kill_9_loses_and_repeats_nothing(jetstream, store, texts, collect, until):
    posted, saved = 0, []
    for turn in range(3):
        with collecting(jetstream, store) as process:
            until(lambda turn=turn: len(jetstream.requests) > turn)
            # It is killed in the middle of a flow, some of which it has stored.
            while len(now := texts()) < len(saved) + 100:
                assert process.poll() is None
                for _ in range(200):
                    jetstream.post(posted, f"post {posted}")
                    if posted % 10 == 9:
                        jetstream.delete(posted - 1)
                    posted += 1
                time.sleep(0.03)
            process.kill()
        saved = texts()
        assert {text for text in now if not text.endswith("8")} <= set(saved)
    jetstream.post("end", "the end")
    done = int(saved[-1].split()[1]) + 1
    assert collect(jetstream.address, posted + 1 - done).status == 0
    assert texts() == [f"post {n}" for n in range(posted) if n % 10 != 8] + ["the end"]


@posix
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_it_is_read_and_erased_while_it_runs_and_ends_in_order(
    mastodon, store, texts, until, run, number
):
    mastodon.post(1, "regretted words")
    mastodon.post(2, "stays")
    with collecting(mastodon, store) as process:
        until(lambda: mastodon.requests and len(texts()) == 2)
        assert run("clean", store.parent)[::2] == (0, "")
        mastodon.send("delete", "1")
        files = list(store.parent.iterdir())
        until(lambda: not any(b"regretted" in path.read_bytes() for path in files))
        process.send_signal(number)
        assert "2 saved, 0 edited and 1 removed" in process.communicate(timeout=60)[1]
    assert process.returncode == 0 and list(store.parent.iterdir()) == [store]
    assert texts() == ["stays"]


def test_several_sources_fill_one_store_for_a_time(start, run, store, texts):
    first, second, wrong = start(1), start(), start()
    first.post(1, "one")
    second.post(1, "two")
    result = run("collect", first.address, second.address, "--duration", 2, "-o", store)
    assert result.status == 0 and sorted(texts()) == ["one", "two"]
    wrong.refusals = [(404, "")]
    result = run("collect", wrong.address, "-o", store)
    assert result.status == 2 and "HTTP 404" in result.err and len(texts()) == 2


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["twitter"], "not a source"),
        (["ws://127.0.0.1/other"], "ends in"),
        (["ws://127.0.0.1:port/subscribe"], "valid host and port"),
        (["--language", "fr"], "not one of en, hi, hi-Latn, zh"),
        (["--words", "🎉"], "no word"),
        (["--limit", 0], "above 0"),
        (["--poll-minutes", "nan"], "above 0"),
        (["--once"], "for feeds"),
        (["-o", "posts.jsonl"], "ends in .db"),
        (["-o", "none/posts.db"], "no folder"),
    ],
)
def test_a_mistake_is_named_before_anything_is_done(mastodon, run, tmp_path, flags, message):
    result = run("collect", "-o", "posts.db", "--duration", 1, mastodon.address, *flags)
    assert result.status == 2 and message in result.err
    assert not mastodon.requests and not list(tmp_path.iterdir())
