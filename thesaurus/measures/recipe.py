"""The recipes that measures are made from, and a project's catalogue of them."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from msgspec import Struct

from thesaurus.measures.measure import Measure
from thesaurus.model.lexicon import Terms
from thesaurus.store.sources import CORPORA, DICTIONARIES
from thesaurus_etl.errors import UserError, suggestion

if TYPE_CHECKING:
    from thesaurus.measures.resources import Resources

Plan = Callable[[Terms], Measure]
_KINDS = {"corpus": CORPORA, "dictionary": DICTIONARIES}
_TITLES = {"dictionary": "wordnet, wiktionary or dbpedia"}


class Recipe(Struct, kw_only=True, frozen=True, forbid_unknown_fields=True):
    """A family of measures. Its fields are the settings of a `[measures.NAME]` table."""

    # Which of the paper's groups it belongs to: knowledge, web, corpus, definition, combined...
    group: ClassVar[str]
    needs: ClassVar[tuple[str, ...]] = ()  # kinds of source, or "dictionary" for any of those
    is_fusion: ClassVar[bool] = False  # whether it combines the scores of what it `uses`

    def describe(self) -> str:
        raise NotImplementedError

    def plan(self, resources: "Resources") -> Plan:
        """Bind what the measure needs to the function that prepares it, computing nothing yet.

        The measure's stored scores go stale when that function or what is bound to it changes.
        """
        raise NotImplementedError

    def lacks(self, catalogue: "Catalogue") -> list[str]:
        """List what the project would have to add before it could use this measure."""
        return catalogue.lacking(*self.needs)

    def uses(self) -> list[str]:
        """List the measures that this one is made of."""
        return []

    def live_sources(self, catalogue: "Catalogue") -> list[str]:
        """List the search engines that it asks itself, apart from those of its members."""
        return []

    def fixed_scale(self) -> tuple[float, float, float, float] | None:
        """Return the `Scale` of a measure that cannot be tried on random pairs."""
        return None


@dataclass(frozen=True, eq=False)
class Catalogue:
    """A project's recipes by name, and what it has for them. It needs no build."""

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
