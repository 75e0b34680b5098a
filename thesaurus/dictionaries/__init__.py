"""The loaded dictionaries, read back as senses, glosses and a taxonomy."""
