"""The families of measures, their presets, and those that a project defines."""

from collections.abc import Mapping
from graphlib import CycleError, TopologicalSorter
from importlib import import_module

from sqlalchemy import Engine

from thesaurus.config import Config, Project, convert_named
from thesaurus.ingest.annotations import annotations
from thesaurus.ingest.model_choice import model_name
from thesaurus.measures.corpus.hits import presets_of_sources
from thesaurus.measures.fusions.learned import shipped_measure
from thesaurus.measures.imported import imported_measures
from thesaurus.measures.recipe import Catalogue, Recipe
from thesaurus.store.sources import DICTIONARIES
from thesaurus_etl.errors import UserError, suggestion

# Each of these modules also has a table of PRESETS.
FAMILIES = {
    "wordnet": "thesaurus.measures.dictionary.wordnet:WordNet",
    "window": "thesaurus.measures.corpus.windows:Window",
    "passages": "thesaurus.measures.corpus.passages:Passages",
    "lsa": "thesaurus.measures.corpus.lsa:LatentSemantics",
    "syntax": "thesaurus.measures.corpus.syntax:Syntax",
    "counts": "thesaurus.measures.corpus.counts:Counts",
    "imported": "thesaurus.measures.imported:Imported",
    "own-vectors": "thesaurus.measures.own_vectors:OwnVectors",
    "random": "thesaurus.measures.random:Random",
    "definitions": "thesaurus.measures.dictionary.definitions:Definitions",
    "extended-lesk": "thesaurus.measures.dictionary.glosses:ExtendedLesk",
    "gloss-vectors": "thesaurus.measures.dictionary.glosses:GlossVectors",
    "hits": "thesaurus.measures.corpus.hits:Hits",
    "term-embedding": "thesaurus.measures.embedding.measures:TermEmbedding",
    "gloss-embedding": "thesaurus.measures.embedding.measures:GlossEmbedding",
    "sense-embedding": "thesaurus.measures.embedding.measures:SenseEmbedding",
    "smoothed": "thesaurus.measures.fusions.smoothed:Smoothed",
    "dictionary-links": "thesaurus.measures.dictionary.linked:Linked",
    "patterns": "thesaurus.measures.corpus.patterns:PatternRate",
    "strings": "thesaurus.measures.surface.strings:Strings",
    "forms": "thesaurus.measures.surface.variants:Forms",
    "traits": "thesaurus.measures.surface.traits:Traits",
    "plausible-path": "thesaurus.measures.dictionary.plausible_path:PlausiblePath",
    "similarity-fusion": "thesaurus.measures.fusions.fusion:SimilarityFusion",
    "relation-fusion": "thesaurus.measures.fusions.fusion:RelationFusion",
    "learned": "thesaurus.measures.fusions.learned:Learned",
}


def recipes(project: Project) -> dict[str, Recipe]:
    found: dict[str, Recipe] = {}
    for family in FAMILIES.values():
        found |= import_module(family.partition(":")[0]).PRESETS
    if project.config.profile == "corpus-only":
        found["relatedness"] = shipped_measure("corpus-only")
    found |= imported_measures(project, found)
    own = {
        name: convert_named(table, "family", FAMILIES, f"{project.file}, [measures.{name}]")
        for name, table in project.config.measures.items()
    }
    for name, recipe in [*presets_of_sources(project.config).items(), *own.items()]:
        # A project's own measure replaces the preset of that name, in the fusions too.
        found[next((each for each in found if each.casefold() == name.casefold()), name)] = recipe
    _check_names(found, project)
    return found


def catalogue_of(engine: Engine, project: Project, sources: Mapping[str, str]) -> Catalogue:
    """`sources` gives each one's kind. The profile may leave some of them unused."""
    config = project.config
    ignored = DICTIONARIES if config.profile == "corpus-only" else ()
    used = {name: kind for name, kind in sources.items() if kind not in ignored}
    has_model = bool(model_name(config))
    return Catalogue(
        recipes(project), used, config.language, has_model, annotations(engine, project)
    )


def published_measure(config: Config) -> str:
    return config.relations.measure or ("paper" if config.profile == "paper" else "relatedness")


def _check_names(found: Mapping[str, Recipe], project: Project) -> None:
    uses = {
        name: [*recipe.uses(), *getattr(recipe, "search", ())] for name, recipe in found.items()
    }
    graph = {name.casefold(): [each.casefold() for each in used] for name, used in uses.items()}
    for name in [published_measure(project.config), *(m for used in uses.values() for m in used)]:
        if name.casefold() not in graph:
            raise UserError(
                f"{project.file}: there is no measure '{name}'. {suggestion(name, found)}"
            )
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        cycle = " → ".join(error.args[1])
        raise UserError(f"{project.file}: a fusion is among its own members: {cycle}.") from None
