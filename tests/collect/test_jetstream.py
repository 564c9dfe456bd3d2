import json
import sqlite3
import threading

import pytest

from feedtint.collect import Collector
from feedtint.collect.inbox import Inbox
from feedtint.collect.sources import sources_of

JUNK = ["", "{", "null", "[]", "7", '{"kind": "commit"}', b"\xff\x00", "[" * 100_000]
JUNK += ['{"$type": "message", "payload": 1}', '{"did": "d", "time_us": 1e999}']


def test_a_post_becomes_a_row(jetstream, collect, run, store):
    jetstream.post("3k", "किसानों को राहत 🌧️", langs=["hi"])
    result = collect(jetstream.address, 1)
    assert result.status == 0 and "1 saved" in result.err and "a second" in result.err
    [row] = run("clean", store).rows
    del row["tint"]
    assert row == {
        "id": "at://did:plc:ann/app.bsky.feed.post/3k",
        "text": "किसानों को राहत 🌧️",
        "link": "https://bsky.app/profile/did:plc:ann/post/3k",
        "published": "2026-05-28T20:26:40.000Z",
        "author": "did:plc:ann",
        "source": "bluesky",
        "language_tags": ["hi"],
    }
    offered = jetstream.requests[0].headers.get("Sec-WebSocket-Protocol")
    assert offered == ("xrpc.v1.json" if jetstream.version == 2 else None)


def test_the_default_is_version_2():
    [source] = sources_of(["Bluesky"])
    assert source.label.startswith("wss://") and source.label.endswith(".subscribeEvents")


def test_junk_and_other_records_cost_no_post(jetstream, collect, texts):
    jetstream.post(1, "first \ud83d", createdAt=5, langs="en")
    jetstream.log += [*JUNK, ("identity", "did:plc:ann", {"handle": "ann.example"})]
    jetstream.post(2, {"not": "text"})
    jetstream.post(3, "x" * 100_001)
    jetstream.post(4, "")
    jetstream.commit(1, "ann", "delete", "app.bsky.feed.like")
    jetstream.post(5, "last")
    result = collect(jetstream.address, 2)
    assert texts() == ["first \ud83d", "last"]
    assert result.status == 0 and f"{len(JUNK) + 2} unreadable" in result.err


def test_dropped_connections_lose_and_repeat_nothing(jetstream, collect, texts):
    for n in range(40):
        jetstream.post(n, f"post {n}")
    jetstream.drops = [9, 0, 1, 12, 15]
    result = collect(jetstream.address, 40)
    assert texts() == [f"post {n}" for n in range(40)]
    assert result.status == 0 and result.err.count("connecting again") >= 5
    assert ["cursor" in query for query in jetstream.queries[:6]] == [False] + [True] * 5


def test_a_limit_is_exact_and_the_next_run_goes_on_from_it(jetstream, collect, texts):
    for n in range(30):
        jetstream.post(n, f"post {n}")
    collect(jetstream.address, 12)
    assert len(texts()) == 12
    collect(jetstream.address, 18)
    assert texts() == [f"post {n}" for n in range(30)]
    assert jetstream.queries[1]["cursor"] == (
        "12" if jetstream.version == 2 else "1780000006000000"
    )


def test_another_server_is_asked_for_a_time(start, collect, texts):
    first, second = start(2), start(2)
    second.log = first.log
    for n in range(20):
        first.post(n, f"post {n}")
    collect(first.address, 10)
    collect(second.address, 10)
    assert second.queries[0]["cursor"] == "1780000004000000" and len(set(texts())) == 20


def test_a_cursor_that_is_too_old_is_a_named_gap(start, collect, texts):
    jetstream = start(2)
    for n in range(30):
        jetstream.post(n, f"post {n}")
    collect(jetstream.address, 2)
    jetstream.oldest = 28
    result = collect(jetstream.address, 2)
    assert result.status == 1 and "no longer has" in result.err
    assert texts() == ["post 0", "post 1", "post 28", "post 29"]


def test_an_error_frame_leads_to_a_new_connection(start, collect, texts):
    jetstream = start(2)
    jetstream.log.append(json.dumps({"$type": "error", "error": "ConsumerTooSlow"}))
    jetstream.post(1, "after")
    jetstream.first = lambda _: len(jetstream.requests) - 1
    assert "ConsumerTooSlow" in collect(jetstream.address, 1).err and texts() == ["after"]


def test_a_silent_connection_is_replaced(jetstream, collect, texts, monkeypatch):
    monkeypatch.setattr("feedtint.collect.jetstream.Jetstream.silence", 0.2)
    jetstream.post(1, "after")
    jetstream.first = lambda _: int(len(jetstream.requests) == 1)
    assert "nothing for 0.2 s" in collect(jetstream.address, 1).err and texts() == ["after"]


def test_pauses_grow_and_retry_after_is_honoured(start, collect, monkeypatch):
    jetstream, pauses = start(2), []
    pause = Inbox.pause
    monkeypatch.setattr(Inbox, "pause", lambda box, s: pauses.append(s) if s else pause(box, 0))
    monkeypatch.setattr("random.uniform", lambda low, high: high)
    jetstream.refusals = [(503, "")] * 15 + [(429, "", ("Retry-After", "120"))]
    jetstream.post(1, "at last")
    assert collect(jetstream.address, 1).status == 0
    assert pauses == [min(0.01 * 2**n, 60) for n in range(15)] + [120]


def test_edits_and_deletions_outlast_a_replay(jetstream, collect, texts, store):
    jetstream.post(1, "regretted words")
    jetstream.post(2, "first draft")
    jetstream.post(3, "stays")
    collect(jetstream.address, 3)
    jetstream.delete(1)
    jetstream.delete(3, "another")
    jetstream.post(2, "second draft", operation="update")
    jetstream.post(4, "new")
    assert "1 saved, 1 edited and 1 removed" in collect(jetstream.address, 1).err
    # Only the posts come again, without what became of them.
    jetstream.log[3:] = []
    jetstream.first = lambda _: 0
    jetstream.post(5, "newer")
    collect(jetstream.address, 1)
    assert texts() == ["second draft", "stays", "new", "newer"]
    assert b"regretted" not in store.read_bytes() and b"first draft" not in store.read_bytes()


@pytest.mark.parametrize("status", ["deleted", "deactivated", "takendown", "throttled", None])
def test_an_account_that_goes_takes_its_posts(start, collect, texts, status):
    jetstream = start(2)
    jetstream.post(1, "one")
    jetstream.post(2, "two")
    jetstream.account("ann", status)
    jetstream.post(1, "other", "bob")
    collect(jetstream.address, 3)
    assert texts() == ["one", "two"] * (status in ("throttled", None)) + ["other"]


def test_a_replay_keeps_the_posts_of_an_account_that_came_back(jetstream, collect, texts):
    jetstream.account("ann", "deactivated")
    jetstream.account("ann", None)
    jetstream.post(1, "back again")
    collect(jetstream.address, 1)
    jetstream.post(2, "still here")
    collect(jetstream.address, 1)
    assert texts() == ["back again", "still here"]


@pytest.mark.parametrize("capacity", [10**7, 1])
def test_a_held_store_stops_no_reading_and_a_full_queue_drops_nothing(
    start, store, texts, until, monkeypatch, capacity
):
    monkeypatch.setattr("feedtint.collect.inbox.CAPACITY", capacity)
    monkeypatch.setattr("feedtint.collect.writer.COMMIT_SECONDS", 0.001)
    jetstream = start(2)
    collector = Collector(jetstream.address, store, limit=300, seconds=60)
    thread = threading.Thread(target=collector.run)
    thread.start()
    until(lambda: jetstream.requests)
    holder = sqlite3.connect(store)
    holder.execute("BEGIN IMMEDIATE")
    for n in range(300):
        jetstream.post(n, f"post {n}")
    jetstream.log.insert(299, "junk")
    until(lambda: jetstream.position == 301 and (capacity == 1 or collector.counts.junk))
    assert (collector.counts.junk, collector.counts.saved) == (capacity > 1, 0)
    holder.close()
    thread.join()
    assert texts() == [f"post {n}" for n in range(300)]


def test_a_stop_leaves_a_backlog_for_the_next_run_but_makes_its_deletions(
    start, store, texts, until, collect, monkeypatch
):
    monkeypatch.setattr("feedtint.collect.writer.SLICE", 2)
    monkeypatch.setattr("feedtint.collect.writer.LAST_SECONDS", 0)
    jetstream = start(2)
    for n in range(20):
        jetstream.post(n, f"post {n}")
    jetstream.delete(0)
    jetstream.log.append("junk")

    def slow(events):
        if events:
            until(lambda: collector.counts.junk)
            collector.stop()
        return events

    collector = Collector(jetstream.address, store, keep=slow)
    saved = collector.run().saved
    assert saved in (1, 2) and "post 0" not in texts()
    collect(jetstream.address, 20 - saved)
    assert texts() == [f"post {n}" for n in range(1, 20)]
