from pathlib import Path

import pytest

from feedtint import FeedtintError

BAD = [f"My Zentra is awful, it crashed {n} times today" for n in range(2, 9)]
GOOD = "I love my Norvo, the camera is superb"


@pytest.mark.parametrize("seen", [None, "seen.db"])
def test_only_new_negative_mentions_are_sent(watch, hook, seen):
    repost = f"RT @ann: {BAD[0]}"
    assert watch(BAD[0], GOOD, BAD[0], webhook=hook.url, seen=seen)[0].sent == 1
    watch(repost, BAD[0], BAD[1], webhook=hook.url, seen=seen)
    assert hook.quotes == BAD[:2]
    mention = hook.messages[0]["mentions"][0]
    assert (mention["brand"], mention["rows"]) == ("Zentra", 2)
    assert BAD[0] in hook.messages[0]["text"]


@pytest.mark.parametrize("answers", [[None], [200, 500], [400, 200], [302], [429] * 3])
def test_what_is_not_taken_goes_with_the_next_run(watch, hook, answers):
    hook.answers += answers
    summary, _ = watch(*BAD, webhook=hook.url, seen="seen.db")
    (problem,) = summary.problems
    assert f"{7 - len(hook.quotes)} mentions will be sent by the next run" in problem
    assert "SECRET" not in problem
    assert not watch(GOOD, webhook=hook.url, seen="seen.db")[0].problems
    assert sorted(hook.quotes) == BAD
    assert not any(b"SECRET" in file.read_bytes() for file in Path("out").iterdir())


def test_too_many_requests_is_waited_out(watch, hook):
    hook.answers += [429]
    assert watch(BAD[0], webhook=hook.url)[0].sent == 1


def test_text_cannot_ping(watch, hook):
    text = f"{BAD[0]} <!channel> @everyone [a](b)"
    watch({"text": text, "link": "https://example.org/@here|x>"}, webhook=hook.url)
    shown = hook.messages[0]["text"]
    assert not any(part in shown for part in ("<!", "@everyone", "@here", "](", "|"))
    assert hook.quotes == [text]


@pytest.mark.parametrize("url", ["", "hooks/SECRET", "http://127.0.0.1:SECRET"])
def test_a_bad_address_is_refused_unprinted(watch, url):
    with pytest.raises(FeedtintError, match=r"^the webhook must be an http or https address$"):
        watch(GOOD, webhook=url)
