"""The docs' examples print what the docs say, and their links lead somewhere."""

import doctest
import os
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(language):
    return [
        pytest.param(block, id=page.name)
        for page in PAGES
        for block in re.findall(f"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
    ]


def nodes(page, *types):
    tree = SyntaxTreeNode(MarkdownIt("js-default").parse(page.read_text("utf-8")))
    return [node for node in tree.walk() if node.type in types]


def anchors(page):
    """The names that GitHub gives to a page's headings."""
    titles = (heading.children[0].content for heading in nodes(page, "heading"))
    return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles}


@pytest.mark.parametrize(
    "page",
    [*PAGES, ROOT / "CHANGELOG.md", ROOT / "recipes/README.md"],
    ids=lambda page: page.relative_to(ROOT).as_posix(),
)
def test_relative_links_lead_to_a_file_and_a_heading(page):
    broken = []
    for node in nodes(page, "link", "image"):
        link = urlsplit(node.attrs["href" if node.type == "link" else "src"])
        if link.scheme:
            continue
        target = page.parent / link.path if link.path else page
        if not target.exists() or (link.fragment and link.fragment not in anchors(target)):
            broken.append(link.geturl())
    assert not broken


@pytest.mark.parametrize("block", blocks("python"))
def test_python_examples(block):
    example = doctest.DocTestParser().get_doctest(block, {}, "docs", None, 0)
    result = doctest.DocTestRunner().run(example)
    assert result.attempted and not result.failed


@pytest.mark.skipif(os.name == "nt", reason="the examples are for a POSIX shell")
@pytest.mark.parametrize("block", blocks("console"))
def test_console_examples_in_two_fresh_processes(block, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    lines = block.splitlines(keepends=True)
    script = f'feedtint() {{ "{sys.executable}" -m feedtint "$@"; }}\n'
    script += "".join(line[2:] for line in lines if line.startswith("$ "))
    for seed in "12":
        environment = os.environ | {"PYTHONHASHSEED": seed}
        printed = subprocess.check_output(["sh", "-ec", script], cwd=tmp_path, env=environment)
        assert printed.decode() == "".join(line for line in lines if not line.startswith("$ "))


@pytest.mark.skipif(sys.version_info[:2] != (3, 11), reason="argparse's layout varies by release")
def test_the_command_reference_is_current():
    reference = runpy.run_path(str(ROOT / "recipes/reference.py"))
    assert reference["PAGE"].read_text("utf-8") == reference["page"]()
