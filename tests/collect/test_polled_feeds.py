import pytest


def feed(*items, name="Daily"):
    body = "".join(f"<item><title>{title}</title>{rest}</item>" for title, rest in items)
    return f'<rss version="2.0"><channel><title>{name}</title>{body}</channel></rss>'


def test_polls_add_new_items_and_correct_old_ones(site, collect, texts):
    first = feed(("Brigde opens", "<guid>a</guid>"), ("Rain", "<link>http://a.example/r</link>"))
    second = feed(
        ("Sun", ""),
        ("Bridge opens", "<guid>a</guid>"),
        ("Rain", "<link>http://a.example/r?utm_source=rss</link>"),
        name="Renamed",
    )
    site.pages["/feed?key=k3y"] = [
        (200, first, ("ETag", '"1"')),
        (304, ""),
        (500, ""),
        (200, second),
    ]
    result = collect(f"{site.address}/feed?key=k3y", 3, "--poll-minutes", 0.0005)
    assert texts() == ["Bridge opens", "Rain", "Sun"]
    assert result.status == 0 and "HTTP 500" in result.err
    assert site.requests[1]["If-None-Match"] == '"1"'


@pytest.mark.parametrize("shared", ["<guid>1</guid>", "<link>http://a.example/news</link>", ""])
def test_items_that_share_an_id_or_link_are_all_kept_once(run, store, texts, tmp_path, shared):
    (tmp_path / "feed.xml").write_text(feed(("One", shared), ("Two", shared), ("One", shared)))
    assert "2 saved" in run("collect", "feed.xml", "-o", store).err
    assert "0 saved, 0 edited" in run("collect", "feed.xml", "-o", store).err
    assert texts() == ["One", "Two"]


def test_a_list_is_read_once_and_its_dead_feeds_are_named(site, run, store, texts, tmp_path):
    (tmp_path / "local.xml").write_text(feed(("Private", "")))
    links = [f"{site.address}/{name}" for name in ("a?key=k3y", "b", "dead")] + ["local.xml"]
    outlines = "".join(f'<outline xmlUrl="{link}"/>' for link in links)
    (tmp_path / "all.opml").write_text(f"<opml><body>{outlines}</body></opml>")
    site.pages = {"/a?key=k3y": [(200, feed(("A", "")))], "/b": [(200, feed(("B", "")))]}
    result = run("collect", "all.opml", "--once", "-o", store)
    assert result.status == 1 and "/dead: HTTP 404" in result.err and "local.xml" in result.err
    assert sorted(texts()) == ["A", "B"] and b"k3y" not in store.read_bytes()


def test_a_feed_that_never_answers_well_is_a_failure(site, run, store):
    site.pages["/"] = [(200, "<html><body>Log in</body></html>")]
    result = run("collect", f"{site.address}/", "--duration", "0.5s", "-o", store)
    assert result.status == 2 and "was not reached" in result.err and not store.exists()


def test_items_read_as_they_do_from_their_feed(run, root, store):
    [path, *_] = sorted((root / "examples").glob("*.xml"))
    run("collect", path, "-o", store)
    assert run("enrich", store).rows == run("enrich", path).rows != []


def test_another_filter_removes_no_earlier_item(run, store, texts, tmp_path):
    (tmp_path / "feed.xml").write_text(
        feed(("Rain", "<description>In Pune</description>"), ("Sun", ""))
    )
    run("collect", "feed.xml", "--words", "pune", "-o", store)
    run("collect", "feed.xml", "--words", "sun", "-o", store)
    assert texts() == ["Rain", "Sun"]
