"""The docs' examples print what the docs say."""

import doctest
import os
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(language):
    return [
        pytest.param(block, id=page.name)
        for page in PAGES
        for block in re.findall(f"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
    ]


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
