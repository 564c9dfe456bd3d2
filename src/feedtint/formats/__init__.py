"""Reads rows from files, pipes and URLs, and writes them back."""
