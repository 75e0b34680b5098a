"""What a search engine's analyser makes of a term."""
