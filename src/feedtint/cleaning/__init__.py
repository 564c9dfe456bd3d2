"""Cleans text, by a preset or by steps of your choice.

>>> preset("post")("RT @ann: Rain at last ☔ #monsoon_2025 https://t.co/x1")
'Rain at last ☔ monsoon 2025'
"""

from feedtint.cleaning.addresses import remove_links
from feedtint.cleaning.characters import (
    lowercase,
    normalize,
    plain_punctuation,
    remove_symbols,
    tidy_spaces,
)
from feedtint.cleaning.cleaner import PRESETS, STEPS, Cleaner, preset
from feedtint.cleaning.contractions import expand_contractions
from feedtint.cleaning.exports import remove_html, repair_export
from feedtint.cleaning.pictures import name_emoji, remove_emoji
from feedtint.cleaning.posts import (
    remove_mentions,
    remove_reposts,
    unmark_hashtags,
    unmark_mentions,
)
from feedtint.cleaning.roots import lemmatize, stem
from feedtint.cleaning.spelling import american_spelling
from feedtint.cleaning.tokens import remove_stop_words, split_words, words

__all__ = [
    "PRESETS", "STEPS", "Cleaner", "american_spelling", "expand_contractions", "lemmatize",
    "lowercase", "name_emoji", "normalize", "plain_punctuation", "preset", "remove_emoji",
    "remove_html", "remove_links", "remove_mentions", "remove_reposts", "remove_stop_words",
    "remove_symbols", "repair_export", "split_words", "stem", "tidy_spaces", "unmark_hashtags",
    "unmark_mentions", "words",
]  # fmt: skip
