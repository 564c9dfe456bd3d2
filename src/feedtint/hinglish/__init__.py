"""Tags the words of mixed text as English or Hindi, and writes the Hindi ones in Devanagari."""

from feedtint.hinglish.text import Word, tag_words, transliterate

__all__ = ["Word", "tag_words", "transliterate"]
