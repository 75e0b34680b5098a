"""Everything that measures draw on: the loaded sources, the lexicon and the stored stages."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
from sqlalchemy import Engine, select

from thesaurus.config import Project
from thesaurus.corpus.corpus import Corpus
from thesaurus.dictionaries.lookup import Senses, read_senses
from thesaurus.ingest.sources import CORPORA, DICTIONARIES, VOCABULARIES, Loaded
from thesaurus.model.lexicon import Lexicon, Terms
from thesaurus.runtime.workers import Workers
from thesaurus.store import tables
from thesaurus.store.stages import Result, Stages
from thesaurus.terms.choice import choose_lexicon, grown_lexicon
from thesaurus.terms.from_counts import lexicon_from_counts
from thesaurus_etl.arrays import Flags
from thesaurus_etl.errors import UserError, suggestion
from thesaurus_etl.records import ListedTerm
from thesaurus_etl.text.matching import Matcher

if TYPE_CHECKING:
    from thesaurus.measures.measure import Measure, Recipe

T = TypeVar("T")


class Evidence:
    """Nothing is read or computed until it is asked for."""

    def __init__(
        self,
        engine: Engine,
        project: Project,
        sources: Sequence[Loaded],
        recipes: Mapping[str, "Recipe"],
        workers: Workers | None = None,
    ) -> None:
        self.engine, self.project, self.config = engine, project, project.config
        self.recipes = recipes
        self.workers = workers or Workers(self.config.workers)
        self.stages = Stages(engine)
        ignored = DICTIONARIES if self.config.profile == "corpus-only" else ()
        self.sources = [source for source in sources if source.kind not in ignored]
        self.is_complete = True  # until a search engine leaves some pairs unanswered
        self.kept: dict[Hashable, Any] = {}
        self._remembered: dict[Hashable, Any] = {}

    def close(self) -> None:
        """Free the memory and the temporary files."""
        vars(self).pop("corpus", None)
        self._remembered.clear()

    def sources_of(self, *kinds: str) -> list[Loaded]:
        """In order of name. The kind "corpus" takes in every source of documents."""
        kinds += CORPORA if "corpus" in kinds else ()
        return [source for source in self.sources if source.kind in kinds]

    def source_ids(self, *kinds: str) -> list[int]:
        return [self.source_id(source) for source in self.sources_of(*kinds)]

    def source_id(self, source: Loaded) -> int:
        """Whatever reads a source's rows asks for its id here, so that a subclass can watch."""
        return source.id

    def contents(self, *kinds: str) -> list[str]:
        """What a stage that reads these kinds of source must name among its inputs."""
        return [source.content for source in self.sources_of(*kinds)]

    def remember(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Share something between measures, in memory."""
        return _once(self._remembered, key, compute)

    def keep(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Remember what follows from the build alone, so that later questions can use it too."""
        return _once(self.kept, key, compute)

    @cached_property
    def listed(self) -> list[str]:
        """The labels in use of the vocabulary that the user brings, if any."""
        return sorted({each.label for each in self._listed_terms if each.is_in_use})

    @cached_property
    def _listed_terms(self) -> list[ListedTerm]:
        table, source_ids = tables.listed_term, self.source_ids(*VOCABULARIES)
        query = select(*table.c[ListedTerm._fields]).where(table.c.source_id.in_(source_ids))
        with self.engine.connect() as connection:
            return [ListedTerm(*row) for row in connection.execute(query)]

    @cached_property
    def corpus(self) -> Corpus:
        return Corpus(self.engine, self.workers, self.config.language, self.listed)

    @cached_property
    def lexicon(self) -> Lexicon:
        settings, language = self.config.vocabulary, self.config.language
        inputs = (settings, language, self.contents("corpus", "counts", *VOCABULARIES))
        stage = self.stages.run("lexicon", "", inputs, self._choose_lexicon)
        self.stages.lexicon_id = stage.id
        with self.engine.connect() as connection:
            return self.keep("lexicon", lambda: Lexicon.read(connection, stage, language))

    def _choose_lexicon(self) -> Result:
        if self.sources_of("counts") and not self.sources_of("corpus", *VOCABULARIES):
            return lexicon_from_counts(self.engine, self.source_ids("counts"), self.config)
        if self.sources_of("skos") and not self.sources_of("terms"):
            result = grown_lexicon(self.corpus, self._listed_terms, self.config.vocabulary)
        else:
            result = choose_lexicon(self.corpus, self.listed, self.config.vocabulary)
        self.corpus.forget_unused_forms()
        return result

    @cached_property
    def is_listed(self) -> Flags:
        """Which of the vocabulary's terms the user brought."""
        listed = set(self.listed)
        return np.array([label in listed for label in self.lexicon.vocabulary.labels], bool)

    @cached_property
    def matcher(self) -> Matcher:
        """Finds the lexicon's terms in the corpus."""
        return Matcher(self.lexicon.keys, self.corpus.index.ids)

    def senses(self, terms: Terms, *kinds: str) -> Senses:
        """Meanings are numbered as `source_ids(*kinds)` numbers them."""

        def read() -> Senses:
            source_ids, folder = self.source_ids(*kinds), self.lexicon.normaliser
            with self.engine.connect() as connection:
                return read_senses(connection, source_ids, folder, terms.labels)

        return self.remember(("senses", terms, kinds), read)

    def name(self, typed: str) -> str:
        """A measure's name as it is registered, whatever letter case it was typed in."""
        for name in self.recipes:
            if name.casefold() == typed.casefold():
                return name
        raise UserError(
            f"There is no measure '{typed}'. {suggestion(typed, self.recipes)}"
            " `thesaurus measures` lists them."
        )

    def recipe(self, name: str) -> "Recipe":
        return self.recipes[self.name(name)]

    def usable_recipe(self, name: str) -> "Recipe":
        recipe = self.recipe(name)
        if lacks := recipe.lacks(self):
            raise UserError(
                f"The measure {name} needs {' and '.join(lacks)}. See docs/reference/measures.md."
            )
        return recipe

    def measure(self, name: str, terms: Terms) -> "Measure":
        recipe = self.usable_recipe(name)
        return self.remember(
            ("measure", self.name(name), terms), lambda: recipe.prepare(self, terms)
        )

    def release(self, name: str, terms: Terms) -> None:
        """Free a measure's memory. It is prepared again if it is asked for again."""
        self._remembered.pop(("measure", self.name(name), terms), None)


def _once(known: dict[Hashable, Any], key: Hashable, compute: Callable[[], T]) -> T:
    if key not in known:
        known[key] = compute()
    value: T = known[key]
    return value
