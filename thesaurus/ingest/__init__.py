"""The ETL jobs: each source's records go into its tables, replacing its earlier load."""
