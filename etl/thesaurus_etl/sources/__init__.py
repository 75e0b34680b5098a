"""One reader for each kind of source. Each yields typed records."""
