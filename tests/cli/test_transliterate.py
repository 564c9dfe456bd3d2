import csv
from pathlib import Path


def test_one_row_out_for_each_row_in(run):
    Path("in.csv").write_text("id,text\n007,mera phone kharab hai\n8,\n9,Rain delays match\n")
    assert run("transliterate", "in.csv", "-o", "out.csv").status == 0
    with open("out.csv", encoding="utf-8-sig", newline="") as file:
        rows = [(row["id"], row["tint_devanagari"]) for row in csv.DictReader(file)]
    assert rows == [("007", "मेरा phone खराब है"), ("8", ""), ("9", "Rain delays match")]


def test_words(run):
    [row] = run("transliterate", "-", "--words", stdin=b"mera phone!\n").rows
    assert row["tint"] == {
        "devanagari": "मेरा phone!",
        "words": [{"text": "mera", "language": "hi"}, {"text": "phone", "language": "en"}],
    }


def test_all_hindi(run):
    [row] = run("transliterate", "-", "--all-hindi", stdin=b"mera phone\n").rows
    assert row["tint"] == {"devanagari": "मेरा फोन"}
