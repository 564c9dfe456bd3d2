"""Words, scripts and emoji in plain text."""
