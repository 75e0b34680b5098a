"""Some of the loaded dictionaries, as a lexicon's terms are looked up in them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from thesaurus.dictionaries.lookup import Senses, read_linked_terms, read_senses
from thesaurus.dictionaries.taxonomy import Taxonomy
from thesaurus.model.lexicon import Lexicon, Terms
from thesaurus.runtime.memo import memoised
from thesaurus.store.sources import Sources


@dataclass(frozen=True, eq=False)
class Dictionaries:
    """Meanings are numbered across the sources, as `meaning_id` does."""

    sources: Sources
    lexicon: Lexicon

    def __bool__(self) -> bool:
        return bool(self.sources)

    @cached_property
    def wordnet(self) -> "Dictionaries":
        return Dictionaries(self.sources.of("wordnet"), self.lexicon)

    @cached_property
    def wiktionary(self) -> "Dictionaries":
        return Dictionaries(self.sources.of("wiktionary"), self.lexicon)

    @cached_property
    def taxonomy(self) -> Taxonomy:
        with self.sources.reading() as connection:
            return Taxonomy.read(connection, self.sources.ids)

    @memoised
    def senses(self, terms: Terms) -> Senses:
        with self.sources.reading() as connection:
            return read_senses(connection, self.sources.ids, self.lexicon.normaliser, terms.labels)

    def word_links(self, types: Sequence[str], terms: Terms) -> list[tuple[int, str, str]]:
        """Read the term, type and other word of the links that hold whatever the sense."""
        ids, normaliser = self.sources.ids, self.lexicon.normaliser
        with self.sources.reading() as connection:
            return read_linked_terms(connection, ids, normaliser, terms.labels, types)
