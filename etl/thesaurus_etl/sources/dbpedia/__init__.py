"""The `dbpedia` source."""
