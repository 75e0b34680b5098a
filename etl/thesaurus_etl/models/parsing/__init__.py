"""Tagged and parsed sentences: choosing them, making them, and counting their dependencies."""
