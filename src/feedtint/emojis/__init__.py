"""Chooses emoji: the catalogue, keywords, variety and tact."""
