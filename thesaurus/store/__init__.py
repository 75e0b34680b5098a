"""PostgreSQL: the connection, the embedded server, the tables and the one COPY path."""
