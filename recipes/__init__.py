"""How each shipped file is made."""
