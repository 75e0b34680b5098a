"""What a recipe may choose from when it plans a measure. Nothing is read until it is needed."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from thesaurus.corpus.corpus import Corpus
from thesaurus.corpus.parses import ParsedCorpus
from thesaurus.dictionaries.lookup import Dictionaries
from thesaurus.ingest.embedder import Embedder
from thesaurus.ingest.hit_cache import Cache
from thesaurus.measures.planned import Planned
from thesaurus.measures.recipe import Catalogue, Recipe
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
    sources: Sources
    lexicon: Lexicon
    parses: ParsedCorpus
    dictionaries: Dictionaries
    embedder: Embedder | None
    hit_caches: Mapping[str, Cache]

    @property
    def corpus(self) -> Corpus:
        return self.parses.corpus

    @property
    def default_embedder(self) -> Embedder | None:
        return self.embedder and self.embedder.if_default()

    @property
    def workers(self) -> Workers:
        return self.corpus.workers


@dataclass(frozen=True, eq=False)
class Resources(Inputs):
    """The inputs, and the stages that several measures share."""

    acronyms: Stage
    patterns: "PatternCounts"
    senses: "SenseModel"
    _planned: dict[str, Planned] = field(default_factory=dict)

    def measure(self, typed: str) -> Planned:
        name = self.catalogue.name(typed)
        recipe = self.catalogue.recipe(name)
        if name in self._planned:
            return self._planned[name]
        if lacks := " and ".join(recipe.lacks(self.catalogue)):
            raise UserError(f"The measure {typed} needs {lacks}. See docs/reference/measures.md.")
        members, plan = self.members(recipe) if recipe.is_fusion else [], recipe.plan(self)
        live = {*recipe.live_sources(self.catalogue)}.union(*(m.live_sources for m in members))
        planned = Planned(name, recipe, plan, members, sorted(live), self.stages, self.lexicon)
        return self._planned.setdefault(name, planned)

    def members(self, recipe: Recipe) -> list[Planned]:
        """Plan the measures that a recipe is made of, less those that the project cannot use."""
        return [*filter(None, map(self.optional_measure, recipe.uses()))]

    def optional_measure(self, name: str) -> Planned | None:
        return self.measure(name) if self.catalogue.is_usable(name) else None
