"""The `skos` source."""
