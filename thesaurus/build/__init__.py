"""A build: loading what has changed, running the stale stages, and publishing."""
