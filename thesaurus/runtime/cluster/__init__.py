"""Runs a build's parallel work on a Dask cluster, which the `cluster` extra installs."""

from thesaurus_etl.errors import UserError


class ClusterError(UserError):
    """The fault is the cluster's, whichever source or stage was under way."""
