"""Writes a faithful headline of at most 20 words for an article."""

from feedtint.generate.headlines.article import article_of
from feedtint.generate.headlines.headliner import Headline, Headliner

__all__ = ["Headline", "Headliner", "article_of"]
