"""A project's measures by name, and what the project has for them. It needs no build."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from thesaurus.measures.measure import Recipe
from thesaurus.store.sources import CORPORA, DICTIONARIES
from thesaurus_etl.errors import UserError, suggestion

_KINDS = {"corpus": CORPORA, "dictionary": DICTIONARIES}
_TITLES = {"dictionary": "wordnet, wiktionary or dbpedia"}


@dataclass(frozen=True, eq=False)
class Catalogue:
    recipes: Mapping[str, Recipe]
    sources: Mapping[str, str]  # each one's kind, by its name
    language: str
    has_model: bool  # for embeddings
    annotations: Collection[str]  # of the corpus: TAGGED, PARSED

    def has(self, *kinds: str) -> bool:
        """Tell whether there is a source of any of these kinds."""
        wanted = {each for kind in kinds for each in _KINDS.get(kind, (kind,))}
        return not wanted.isdisjoint(self.sources.values())

    def lacking(self, *kinds: str) -> list[str]:
        return [f"a {_TITLES.get(kind, kind)} source" for kind in kinds if not self.has(kind)]

    def name(self, typed: str) -> str:
        """Find a measure's name as it is registered, whatever letter case it was typed in."""
        for name in self.recipes:
            if name.casefold() == typed.casefold():
                return name
        raise UserError(
            f"There is no measure '{typed}'. {suggestion(typed, self.recipes)}"
            " `thesaurus measures` lists them."
        )

    def recipe(self, name: str) -> Recipe:
        return self.recipes.get(name) or self.recipes[self.name(name)]

    def is_usable(self, name: str) -> bool:
        return not self.recipe(name).lacks(self)
