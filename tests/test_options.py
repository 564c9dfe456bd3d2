import pytest

import feedtint
from feedtint.options import gather


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"count": 0}, "count is 0"),
        ({"count": True}, "count is True"),
        ({"position": "left"}, "'before' or 'after'"),
        ({"emotion_threshold": float("nan")}, "0 to 1"),
        ({"ban": ["party"]}, "'party' is not emoji"),
        ({"rules": {"tax": "money"}}, "'money' is not emoji"),
        ({"rules": {"tax": "🖕🏽"}}, "never printed"),
        ({"rules": {" ": "🎉"}}, "holds no word"),
        ({"variety": "yes"}, "true or false"),
        ({"colour": 1}, "no option 'colour'"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(feedtint.FeedtintError, match=message):
        feedtint.load(**options)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_keywords_override_the_file_and_add_to_its_lists(tmp_path, encoding):
    path = tmp_path / "house.toml"
    path.write_text(
        'count = 3\nmax-emoji-version = 13\nban = ["🎉"]\n[rules]\ntax = "🧾"', encoding
    )
    options = gather(path, {"count": 1, "ban": ["😮"], "rules": {"vat": "💷"}})
    assert (options.count, options.max_emoji_version) == (1, 13)
    assert (options.ban, options.rules) == (["🎉", "😮"], {"tax": "🧾", "vat": "💷"})


def test_a_bad_file_is_named_with_its_line(tmp_path):
    path = tmp_path / "house.toml"
    path.write_text("count = 1\nposition = before\n")
    with pytest.raises(feedtint.FeedtintError, match=r"house\.toml.*line 2"):
        feedtint.load(path)
