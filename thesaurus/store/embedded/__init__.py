"""PostgreSQL with no set-up: a private server that runs while some command is using it."""
