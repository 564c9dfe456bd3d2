"""What the encoder makes of a text."""

Reading = dict[str, dict[str, float]]
"""For each head asked, calibrated probabilities by label, best first. Emoji heads give a few."""
