"""Builds a thesaurus of your field from your documents, inside PostgreSQL."""

from importlib import import_module
from typing import TYPE_CHECKING

from thesaurus_etl.errors import UserError

if TYPE_CHECKING:
    from thesaurus.api import Thesaurus
    from thesaurus.model.resolver import UnknownTermError
    from thesaurus.query.entries import Entry, Relation
else:

    def __getattr__(name):
        """Import on first use: worker processes and the server's watchdog need none of this."""
        if name not in __all__:
            raise AttributeError(f"module 'thesaurus' has no attribute '{name}'")
        modules = {"Thesaurus": "thesaurus.api", "UnknownTermError": "thesaurus.model.resolver"}
        return getattr(import_module(modules.get(name, "thesaurus.query.entries")), name)


__all__ = ["Entry", "Relation", "Thesaurus", "UnknownTermError", "UserError"]
