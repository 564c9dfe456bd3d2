"""Which brands exist, and where a text names them."""
