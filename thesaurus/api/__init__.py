"""The `Thesaurus` object, which offers in Python what the commands do.

Its methods import what they need, so that looking up an entry never loads Numba or SciPy.
"""

from thesaurus.api.editing import Editing
from thesaurus.api.operating import Operating
from thesaurus.api.querying import Querying


class Thesaurus(Operating, Editing, Querying):
    """A project and its database. Use it in a `with` block, or call `close`."""
