import pytest

import feedtint
from feedtint.brands.file import read_brands

BRANDS = {"Norvo": ["नॉर्वो", "NV Phone"], "Zentra Pay": []}


@pytest.mark.parametrize(
    ("name", "content", "encoding"),
    [
        ("a.csv", "name,aliases\nNorvo,नॉर्वो|NV Phone\nZentra Pay,\n", "utf-8"),
        (
            "a.csv",
            'Our brands\n\nAliases;Name\n"नॉर्वो, NV Phone";Norvo\n;Zentra Pay\n',
            "utf-8-sig",
        ),
        ("a.csv", "name,aliases\nNorvo,नॉर्वो,NV Phone\nZentra Pay\n", "utf-8"),
        ("a.tsv", "NAME\tALIASES\nNorvo\tनॉर्वो; NV Phone\n\nZentra Pay\t\n", "utf-16"),
        (
            "a.json",
            '[{"name":"Norvo","aliases":["नॉर्वो","NV Phone"]},{"name":"Zentra Pay"}]',
            "utf-8",
        ),
    ],
)
def test_tables_as_people_save_them(tmp_path, name, content, encoding):
    (tmp_path / name).write_text(content, encoding)
    assert read_brands(str(tmp_path / name)) == BRANDS


def test_a_plain_list(tmp_path):
    (tmp_path / "a.txt").write_text("Norvo\n\n Zentra, Inc. \n")
    assert read_brands(str(tmp_path / "a.txt")) == {"Norvo": [], "Zentra, Inc.": []}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("maker,other\nNorvo,NV\n", "none is called name"),
        ("name,aliases\n,NV\n", "'NV' has no name"),
        ("name,aliases\n", "names no brand"),
    ],
)
def test_bad_lists_name_the_cause(tmp_path, content, message):
    (tmp_path / "a.csv").write_text(content)
    with pytest.raises(feedtint.FeedtintError, match=message):
        feedtint.load(brands=tmp_path / "a.csv")


def test_the_list_replaces_the_phone_makers(run, tmp_path):
    (tmp_path / "brands.txt").write_text("Norvo\n")
    [row] = run("enrich", "-", "--brands", "brands.txt", stdin=b"Samsung sues Norvo\n").rows
    assert [brand["name"] for brand in row["tint"]["brands"]] == ["Norvo"]


def test_a_config_names_the_list_from_its_own_folder(tmp_path):
    (tmp_path / "brands.txt").write_text("Norvo\n")
    (tmp_path / "house.toml").write_text('brands = "brands.txt"')
    assert feedtint.load(tmp_path / "house.toml")("Norvo opens a shop").brands[0].name == "Norvo"
