"""Polls the feeds that the operator named, and keeps a tinted copy of each."""
