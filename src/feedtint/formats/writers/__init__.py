"""A writer for each format. `formats.output` chooses among them."""
