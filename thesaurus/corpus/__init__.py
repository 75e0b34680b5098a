"""The loaded documents, read back as blocks of tokens and as parses."""
