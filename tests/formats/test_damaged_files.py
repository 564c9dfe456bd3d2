"""Every reader and writer, on sound files with random damage: only a named problem may result."""

import contextlib
import gzip
import io
import json
import random
import zipfile
from datetime import UTC, datetime

import pytest

from feedtint.brands.file import read_brands
from feedtint.errors import FeedtintError
from feedtint.formats.dates import moments
from feedtint.formats.opml import feed_links
from feedtint.formats.output import FORMATS, Output
from feedtint.formats.reader import ReadOptions, read_all
from feedtint.formats.rows import Row
from feedtint.formats.writer import Style
from feedtint.selection.identity import identities

ROUNDS = 33
ROW = {"id": 7, "title": "Rain दिन", "url": "https://example.org/a", "date": "3 Jan 2027 9:00 IST"}
ROWS = [ROW, ROW | {"text": "=Sun", "more": [1.5, {"a": None}], "tint": {"emoji": ["☔"]}}]
TABLE = 'News\n\nid,title,date\n007,"Rain, ""again""\nदिन",1/2/2027\n8,Sun,\n'
RSS = """<?xml version="1.0" encoding="utf-8"?><rss><channel><title>News</title>
<item><title><![CDATA[Rain दिन]]></title><link>/a</link><guid isPermaLink="false">7</guid>
<pubDate>Sun, 03 Jan 2027 09:00:00 +0530</pubDate></item>
<item><title>Sun &amp; <b>wind</b></title><description>&lt;p>Hi</description></item>
</channel></rss>"""
ATOM = """<feed xml:base="http://example.org/"><entry><title type="html">Caf&#233; é</title>
<link rel="alternate" href="a"/><updated>2027-01-03T09:00:00Z</updated></entry></feed>"""
TEXTS = {
    "a.csv": TABLE,
    "a.tsv": "\ufeff" + TABLE.replace(",", "\t"),
    "a.txt": "Rain दिन\n\ntext,b\nSun\n",
    "a.jsonl": "\n".join(map(json.dumps, ROWS)),
    "list.json": json.dumps(ROWS, indent=1),
    "split.json": json.dumps({"columns": ["id", "text"], "data": [[1, "Rain"], [2, "Sun"]]}),
    "columns.json": json.dumps({"text": {"0": "Rain", "1": "Sun"}, "id": {"0": 1, "1": 2}}),
    "feed.json": json.dumps({"version": "1.1", "title": "News", "items": ROWS}),
    "rss.xml": RSS,
    "atom.xml": ATOM,
}
PIECES = [
    *(bytes([one]) for one in b"\0\t\r\n \"'<>/&,;:|[]{}\\-9\x80\xff"),
    *rb"<![CDATA[ ]]> <!-- <item> </title> &#xD800; &#0; \ud800 \u0000 null 1e999 [] {}".split(),
    *(text.encode() for text in ["\ufeff", "²", "İ", "\u2028", "9" * 30, "0001", "http://["]),
]


def damaged(data, chance):
    data = bytearray(data)
    for _ in range(chance.randint(1, 3)):
        at, other = (chance.randint(0, len(data)) for _ in range(2))
        size = chance.choice([0, 0, 1, 1, 3, 12])
        same_size = chance.randbytes(size)
        choices = [b"", same_size, data[other : other + 20], *chance.sample(PIECES, 3)]
        data[at : at + size] = chance.choice(choices)
    return bytes(data)


def versions(data):
    chance = random.Random(len(data))
    return (damaged(data, chance) for _ in range(ROUNDS))


def zipped(members):
    with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return stream.getvalue()


def written(path):
    Output(str(path)).write([[(Row(one, ""), {}) for one in ROWS]], Style())
    return path.read_bytes()


def read_and_write(path, files):
    """Damage may cost rows, but not always all of them."""
    count, out = 0, path.with_name("out")
    for number, data in enumerate(files):
        path.write_bytes(data)
        for source in read_all([str(path)], ReadOptions()):
            rows = [one for batch in source.batches for one in batch if isinstance(one, Row)]
            count += len(identities(rows))
            tinted = [(row, {"text": f"{row.text} ☔"}) for row in rows]
            Output(str(out), FORMATS[number % len(FORMATS)]).write([tinted], Style())
            if source.feed:
                titles = [None, "New", *(f"{x['title']} ☔" for x in source.feed.items)]
                for start in range(3):
                    assert source.feed.retitled(titles[start:][: len(source.feed.items)])
    assert count


@pytest.mark.parametrize("name", TEXTS)
def test_text_formats(tmp_path, name):
    read_and_write(tmp_path / name, versions(TEXTS[name].encode()))


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be", "gb18030"])
def test_feeds_in_other_encodings(tmp_path, encoding):
    feed = RSS.replace("utf-8", encoding).replace("दिन", "地铁")
    read_and_write(tmp_path / "a.xml", versions(feed.encode(encoding)))


def test_archives(tmp_path):
    inner = gzip.compress(TABLE.encode(), mtime=0)
    read_and_write(tmp_path / "a.csv.gz", versions(inner))
    read_and_write(tmp_path / "a.zip", versions(zipped({"é.xml": RSS, "b.csv.gz": inner})))


def test_parquet(tmp_path):
    read_and_write(tmp_path / "a.parquet", versions(written(tmp_path / "a.parquet")))


def test_a_workbooks_sheet(tmp_path):
    with zipfile.ZipFile(io.BytesIO(written(tmp_path / "a.xlsx"))) as book:
        members = {name: book.read(name) for name in book.namelist()}
    name = "xl/worksheets/sheet1.xml"
    books = (zipped(members | {name: one}) for one in versions(members[name]))
    read_and_write(tmp_path / "a.xlsx", books)


def test_opml():
    opml = b'<opml><body><outline xmlUrl="a?b&amp;c"><outline xmlUrl="d"/></outline></body></opml>'
    for data in versions(opml):
        with contextlib.suppress(FeedtintError):
            links, _ = feed_links(data)
            assert all(links) and len(links) == len(set(links))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("b.csv", 'Brands\nid,name,aliases\n1,Norvo,"NV, नोर्वो"\n2,Zentra,\n'),
        ("b.txt", "Norvo\n\nZentra Pay\n"),
        ("b.json", '[{"name": "Norvo", "aliases": ["NV"]}, {"name": "Zentra"}]'),
    ],
)
def test_brands(tmp_path, name, text):
    for data in versions(text.encode()):
        (tmp_path / name).write_bytes(data)
        with contextlib.suppress(FeedtintError):
            assert all(read_brands(str(tmp_path / name)))


@pytest.mark.parametrize(
    "date",
    [
        "Sun, 03 Jan 2027 09:00 GMT+5:30",
        "2027-01-03T09:00+05:30",
        "2027年1月3日",
        "29/2",
        "2 h",
    ],
)
def test_dates(date):
    now = datetime(2027, 1, 5, tzinfo=UTC)
    for data in versions(date.encode()):
        found = moments(data.decode(errors="replace"), now)
        assert len({(one < now, one.isoformat()) for one in found}) == len(found) <= 2
