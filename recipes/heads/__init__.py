"""Makes the light heads, which read the shipped encoder's vectors."""
