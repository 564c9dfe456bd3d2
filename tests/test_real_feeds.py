import gzip
import json
import re
from pathlib import Path

import feedparser

from feedtint.text.emoji import EMOJI


def without_emoji(data):
    text = re.sub(r"&#\d{4,6};", "", data.decode(errors="surrogateescape"))
    return EMOJI.sub("", text).replace(" ", "")


def test_every_real_feed_is_read_whole_and_written_back(run, shared):
    with gzip.open(shared / "data/feeds/index.jsonl.gz") as lines:
        index = [json.loads(line) for line in lines]
    assert len(index) == 36
    for entry in index:
        source = shared / "data/feeds" / entry["file"]
        result = run("enrich", source)
        assert (result.status, len(result.rows)) == (0, entry["entries"]), source.name
        output = Path("out.json" if entry["format"] == "jsonfeed" else "out.xml")
        assert run("enrich", source, "-o", output).status == 0
        before, after = source.read_bytes(), output.read_bytes()
        if entry["format"] == "jsonfeed":
            before, after = (
                json.dumps(json.loads(x), ensure_ascii=False).encode() for x in (before, after)
            )
        else:
            peer = feedparser.parse(after)
            assert peer.bozo == feedparser.parse(before).bozo, source.name
            for item, row in zip(peer.entries, result.rows, strict=True):
                assert item.title.endswith("".join(row["tint"]["emoji"])), source.name
        assert without_emoji(after) == without_emoji(before), source.name
