"""Hit counts: how many of a search engine's documents have a term, or two terms."""
