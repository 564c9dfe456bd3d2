"""Floors under the figures in docs/model.md, through the scorer that sits beside the data."""

import json
import os
import shlex
import subprocess
import sys

import pytest

AT_LEAST = {
    "headlines": {
        "fit_en": 0.90,
        "fit_hi": 0.80,
        "fit_hi-Latn": 0.76,
        "fit_zh": 0.82,
        "grave_fit": 0.93,
        "topic_en": 0.82,
        "reader_emotion_f1_en": 0.58,  # The goal is 0.60.
        "language": 0.98,
    },
    "tact": {},
    "readers": {"valence_accuracy": 0.78},
}
AT_MOST = {
    "headlines": {"tactless": 0.005, "cheerful": 0, "cheerful_on_serious": 0.005},
    "tact": {"tactless": 0.03, "cheerful": 0, "mourned": 0.15},
    "readers": {"cheerful_on_sad": 0.01},
}


@pytest.mark.parametrize("suite", AT_LEAST)
def test_floors(shared, suite):
    environment = os.environ | {"FEEDTINT": shlex.join([sys.executable, "-m", "feedtint"])}
    command = [sys.executable, shared / "score.py", suite]
    figures = json.loads(subprocess.check_output(command, env=environment))
    missed = [name for name, floor in AT_LEAST[suite].items() if figures[name] < floor]
    missed += [name for name, ceiling in AT_MOST[suite].items() if figures[name] > ceiling]
    assert not missed, figures
