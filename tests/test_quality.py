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
    "brands": {
        "real brand_f1": 0.96,
        "real sentiment_f1": 0.72,
        "real mobile_tech_f1": 0.92,
        "hard brand_f1": 0.95,
        "hard sentiment_f1": 0.80,
    },
    "targets": {"laptop_accuracy": 0.78, "laptop_f1": 0.74, "newsmtsc_f1": 0.77},
    "posts": {
        "tweeteval_recall": 0.695,  # The goal is 0.70.
        "sentimix_f1": 0.64,  # The goal is 0.70.
        "goemotions_f1": 0.615,  # The goal is 0.63.
        "emoji_comments_accuracy": 0.90,
        "post_emoji_accuracy": 0.225,  # The goal is 0.26.
    },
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
    if suite == "brands":
        figures = {f"{part} {name}": x for part in figures for name, x in figures[part].items()}
    missed = [name for name, floor in AT_LEAST[suite].items() if figures[name] < floor]
    missed += [name for name, ceiling in AT_MOST.get(suite, {}).items() if figures[name] > ceiling]
    assert not missed, figures
