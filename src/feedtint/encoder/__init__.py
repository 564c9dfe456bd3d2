"""The shipped model: its tokenizer, runtime and weights."""
