"""What a recipe may choose from when it plans a measure. Nothing is read until it is needed."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from thesaurus.corpus.corpus import Corpus
from thesaurus.corpus.parses import ParsedCorpus
from thesaurus.dictionaries.dictionaries import Dictionaries
from thesaurus.ingest.hit_cache import Cache
from thesaurus.measures.catalogue import Catalogue
from thesaurus.measures.embedding.embedder import Embedder
from thesaurus.measures.planned import Planned
from thesaurus.model.lexicon import Lexicon
from thesaurus.runtime.workers import Workers
from thesaurus.store.sources import Sources
from thesaurus.store.stages import Stage, Stages
from thesaurus_etl.errors import UserError

if TYPE_CHECKING:
    from thesaurus.measures.corpus.patterns import PatternCounts
    from thesaurus.measures.dictionary.senses import SenseModel


@dataclass(frozen=True, eq=False)
class Inputs:
    """The project's sources, as its lexicon's terms are found in them."""

    catalogue: Catalogue
    stages: Stages
    workers: Workers
    sources: Sources
    lexicon: Lexicon
    corpus: Corpus
    parses: ParsedCorpus
    dictionaries: Dictionaries
    embedder: Embedder | None
    hit_caches: Mapping[str, Cache]


@dataclass(frozen=True, eq=False)
class Resources(Inputs):
    """The inputs, and the stages that several measures share."""

    acronyms: Stage
    patterns: "PatternCounts"
    senses: "SenseModel"
    _planned: dict[str, Planned] = field(default_factory=dict)

    def measure(self, typed: str) -> Planned:
        name = self.catalogue.name(typed)
        if name not in self._planned:
            recipe = self.catalogue.recipe(name)
            if lacks := recipe.lacks(self.catalogue):
                raise UserError(
                    f"The measure {typed} needs {' and '.join(lacks)}."
                    " See docs/reference/measures.md."
                )
            members = [*map(self.measure, recipe.fused(self.catalogue))]
            plan, engines = recipe.plan(self), recipe.live_sources(self.catalogue)
            self._planned[name] = Planned(
                name, recipe, plan, members, engines, self.stages, self.lexicon
            )
        return self._planned[name]

    def optional_measure(self, name: str) -> Planned | None:
        return self.measure(name) if self.catalogue.is_usable(name) else None
