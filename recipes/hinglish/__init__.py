"""Makes the word tagger and the transliterator."""
