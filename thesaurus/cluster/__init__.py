"""Runs a build's parallel work on a Dask cluster, which the `cluster` extra installs."""
