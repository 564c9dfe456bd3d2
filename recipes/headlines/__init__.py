"""Tunes flan-t5-small to write headlines, and keeps only a low-rank adapter."""
