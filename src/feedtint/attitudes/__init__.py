"""Sentiment and emotion: of a text, and towards each brand or target in it."""
