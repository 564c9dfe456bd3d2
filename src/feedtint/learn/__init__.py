"""Learns classifiers from the user's own labelled texts."""
