"""The stages of a build in order, each with its inputs. `drafting` checks and publishes the result.

`stages.define` describes a stage. It runs when something first reads it, and only if no result is
stored for the same code and arguments. Each measure defines its own counts and vectors in `plan`.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from thesaurus.build.incumbents import NONE, Incumbents
from thesaurus.build.other_names import with_other_names
from thesaurus.build.refused_terms import without_refused
from thesaurus.build.senses import with_senses
from thesaurus.build.subjects import subject_groups
from thesaurus.config import Config, Project
from thesaurus.corpus.corpus import Corpus
from thesaurus.corpus.parses import ParsedCorpus, keep_parses, parse_sample
from thesaurus.curation.synonym_sets import group
from thesaurus.dictionaries.lookup import Dictionaries
from thesaurus.enrichment import links as base_links
from thesaurus.enrichment.concepts import concept_scores
from thesaurus.enrichment.parents import likely_parents
from thesaurus.enrichment.scheme import Scheme, read_scheme
from thesaurus.ingest.embedder import Embedder
from thesaurus.ingest.hit_cache import caches
from thesaurus.learning.class_encoder import shipped_class_encoder
from thesaurus.learning.trees import shipped_trees, shipped_vector
from thesaurus.measures.asking import SearchEngines
from thesaurus.measures.corpus import lsa, passages, windows
from thesaurus.measures.corpus.patterns import PatternCounts, count_patterns
from thesaurus.measures.dictionary.senses import SenseModel, count_gloss_words
from thesaurus.measures.fusions.learned import Learned
from thesaurus.measures.planned import Planned
from thesaurus.measures.registry import catalogue_of, published_measure
from thesaurus.measures.resources import Inputs, Resources
from thesaurus.model.definition import Definition
from thesaurus.model.draft import Draft
from thesaurus.model.lexicon import Lexicon
from thesaurus.model.pairs import Links, Pairs, Type
from thesaurus.model.subjects import Subject
from thesaurus.relations.candidates import scored_candidates
from thesaurus.relations.definitions.choice import definitions
from thesaurus.relations.hierarchy.adjustment import added_odds, adjusted
from thesaurus.relations.hierarchy.evidence import EvidenceSources, concepts_of
from thesaurus.relations.hierarchy.prediction import (
    Hypernyms,
    classify_hypernyms,
    instances,
    predict_hypernyms,
    read_hypernyms,
)
from thesaurus.relations.language_model.findings import Findings
from thesaurus.relations.predictions import (
    Prediction,
    predicted_links,
    reasons_for_parents,
    store_reasons,
)
from thesaurus.relations.related import beyond_phrases, nearest_terms, own_phrases
from thesaurus.relations.senses.finding import synonyms_and_senses
from thesaurus.relations.senses.topics import Topics
from thesaurus.relations.synonyms.witnesses import Witnesses
from thesaurus.runtime.workers import Workers
from thesaurus.store.sources import CORPORA, DICTIONARIES, VOCABULARIES, Sources
from thesaurus.store.stages import Stage, Stages
from thesaurus.terms.acronyms import find_acronyms
from thesaurus.terms.choice import add_terms, choose_lexicon, missing_labels
from thesaurus.terms.facts import term_facts
from thesaurus.terms.from_counts import lexicon_from_counts
from thesaurus.terms.head_words import head_word_pairs
from thesaurus.terms.spellings import list_spellings
from thesaurus.terms.stored_lexicon import lexicon_of
from thesaurus.terms.termhood import Ranker
from thesaurus_etl.arrays import Floats
from thesaurus_etl.models.parsing.parser import Parser
from thesaurus_etl.text.patterns import has_patterns

if TYPE_CHECKING:
    from thesaurus.build.consulting import Consultation

LEAST_PROBABILITY = 0.08  # a learned fusion's default `min_score`; other scales have no such mark
Chosen = tuple[Lexicon, int | None]  # with the id of the stage that parsed a sample, if any


def ranker_of(sources: Sources, embedder: Embedder | None) -> Ranker:
    weights = shipped_trees("terms"), shipped_vector("wording")
    return Ranker(*weights, sources.of(*DICTIONARIES), embedder and embedder.if_default())


def _choose_terms(
    project: Project,
    stages: Stages,
    corpus: Corpus,
    sources: Sources,
    embedder: Embedder | None,
    added: Sequence[str],
    incumbents: Incumbents,
) -> Chosen:
    language, settings, parsing = corpus.language, project.config.vocabulary, project.config.parsing
    parser = Parser.find(parsing.model, language, project.folder) if parsing and corpus else None

    # 1. The terms and their spellings, with those that editors added and those that stay
    if (counts := sources.of("counts")) and not corpus and not corpus.vocabularies:
        chosen = stages.define("lexicon", "", lexicon_from_counts, counts, language, settings)
    else:
        ranker = None if corpus.vocabularies.of("terms") else ranker_of(sources, embedder)
        chosen = stages.define("lexicon", "", choose_lexicon, corpus, settings, ranker)
    lexicon = lexicon_of(chosen, language)
    staying = incumbents.labels(lexicon, settings, (each.label for each in corpus.listed_terms))
    if corpus and (missing := missing_labels(lexicon, [*added, *staying])):
        longer = stages.define("lexicon", "with additions", add_terms, corpus, chosen, missing)
        lexicon = lexicon_of(longer, language)
        del stages.used[chosen.fingerprinted()]  # a build has one lexicon
    stages.lexicon_id = lexicon.id
    spellings = stages.define("spellings", "", list_spellings, lexicon, corpus).run().details
    lexicon = replace(lexicon, spellings=spellings)

    # 2. Parses of a sample of their sentences
    if not (parsing and parser):
        keep_parses(stages.engine)
        return lexicon, None
    sample = stages.define("parses", "", parse_sample, corpus, lexicon, parser, parsing.tokens)
    return lexicon, sample.run().id


def resources_of(
    project: Project,
    sources: Sources,
    stages: Stages,
    workers: Workers,
    chosen: Chosen | None = None,
    added: Sequence[str] = (),
    incumbents: Incumbents = NONE,
    basis: Sources | None = None,
) -> Resources:
    """Choose the terms, unless a build has `chosen` them, and define what measures share.

    If that build is an update, `basis` has the corpora of the last full computation.
    """
    config, engine = project.config, sources.engine
    catalogue = catalogue_of(engine, project, {each.name: each.kind for each in sources.loaded})
    sources = sources.of(*catalogue.sources.values())
    corpus = Corpus(
        sources.of(*CORPORA), sources.of(*VOCABULARIES), config.language, workers, basis
    )
    embedder = Embedder(project, stages, workers) if catalogue.has_model else None
    lexicon, sample_id = chosen or _choose_terms(
        project, stages, corpus, sources, embedder, added, incumbents
    )
    dictionaries = Dictionaries(sources.of(*DICTIONARIES), lexicon)
    parses, hits = ParsedCorpus(corpus, sample_id), caches(engine, project)
    return with_shared(
        Inputs(catalogue, stages, sources, lexicon, parses, dictionaries, embedder, hits)
    )


def with_shared(inputs: Inputs) -> Resources:
    """Define the stages that several measures share."""
    stages, corpus, lexicon, dictionaries = (
        inputs.stages,
        inputs.corpus,
        inputs.lexicon,
        inputs.dictionaries,
    )

    # 3. What the corpus says outright: acronyms, and patterns such as "X such as Y"
    acronyms = stages.define("acronyms", "", find_acronyms, corpus, lexicon.widened)
    counted = stages.define("patterns", "", count_patterns, corpus, lexicon)
    patterns = PatternCounts(counted if corpus and has_patterns(corpus.language) else None)

    # 4. How it uses each term, and so which of a dictionary's senses fit
    usage = [windows.USAGE.vectors(inputs), lsa.TOPICS.vectors(inputs)] if corpus else []
    gloss_counts = stages.define("words", "glosses", count_gloss_words, dictionaries)
    senses = SenseModel(dictionaries, gloss_counts, usage, inputs.workers)
    return Resources(**vars(inputs), acronyms=acronyms, patterns=patterns, senses=senses)


def _place(resources: Resources, scheme: Scheme, hypernyms: Hypernyms) -> tuple[Floats, Pairs]:
    define, lexicon, senses = resources.stages.define, resources.lexicon, resources.senses
    space, glosses = map(resources.optional_measure, ("Smoothed", "Emb-Gloss"))

    # 9. With a base vocabulary: how like its concepts each term is, and where it would go
    scores = define("concepts", "", concept_scores, scheme, senses, space, glosses).run().details
    inputs = scheme, lexicon, space, hypernyms, resources.workers
    parents = define("parents", "", likely_parents, *inputs).run().pairs(lexicon.size)
    return np.array(scores, np.float32), parents


def witnesses_of(resources: Resources) -> Witnesses:
    shared = resources.corpus, resources.acronyms, resources.patterns, resources.senses
    return Witnesses(*shared, resources.default_embedder)


def _passages(resources: Resources) -> Stage | None:
    """Define a sample of passages, which queries are expanded from too."""
    if not resources.corpus:
        return None
    inputs = resources.corpus, resources.lexicon, lsa.TOPICS.passage
    vectors = lsa.TOPICS.vectors(resources).run()
    return resources.stages.define("passages", "", passages.sample_passages, *inputs, vectors.id)


def hierarchy_sources(
    resources: Resources,
    witnesses: Witnesses,
    synonyms: Sequence[Prediction],
    defined: Sequence[Definition | None],
) -> EvidenceSources:
    heads = group(Links.join(*(each.links for each in synonyms)), resources.lexicon.labels)
    texts, space = [each and each.text for each in defined], resources.optional_measure("Smoothed")
    models = space, _passages(resources), shipped_class_encoder()
    return EvidenceSources(witnesses, heads, texts, *models)


def findings_of(
    config: Config,
    resources: Resources,
    defined: Sequence[Definition | None],
    incumbents: Incumbents,
) -> Findings:
    odds = added_odds(config.parents)

    # 6. Synonyms, of which some lie beyond the vocabulary, and the terms with several senses
    synonyms, senses = synonyms_and_senses(resources, witnesses := witnesses_of(resources))
    synonyms = incumbents.synonyms(resources.lexicon, synonyms)

    # 7. The classes that each concept may be a kind or an instance of
    sources = hierarchy_sources(resources, witnesses, synonyms, defined)
    inputs = sources, shipped_trees("parents"), shipped_trees("instances")
    stage = resources.stages.define("hypernyms", "", classify_hypernyms, *inputs)
    hypernyms = adjusted(read_hypernyms(stage.run()), odds)
    concepts = concepts_of(resources.lexicon, sources.heads)
    return Findings(resources.corpus, resources.lexicon, synonyms, concepts, senses, hypernyms)


def _candidates(
    resources: Resources,
    measure: Planned,
    k: int,
    scheme: Scheme | None,
    parents: Pairs,
    predictions: Sequence[Prediction],
    published: Pairs,
) -> tuple[Pairs, Pairs]:
    lexicon = resources.lexicon
    is_listed = resources.corpus.lists(lexicon.vocabulary.labels)

    # 10. The candidates: each measure's neighbours and the pairs named here, scored by each measure
    inner = (each.where(np.maximum(each.left, each.right) < lexicon.size) for each in predictions)
    named = [head_word_pairs(lexicon), *(Pairs.marking(each.left, each.right) for each in inner)]
    phrases = own_phrases(lexicon, predictions, is_listed)
    search = lexicon, measure.searchers(), phrases, k
    further = resources.stages.define("neighbours", "beyond phrases", beyond_phrases, *search)
    named.append(further.run().pairs(lexicon.size))
    if scheme:
        space = resources.optional_measure("Smoothed")
        named += parents, base_links.nearest_concepts(scheme, space, k, resources.workers)
    return scored_candidates(measure, k, *named, published=published), phrases


def propose(
    config: Config,
    resources: Resources,
    engines: SearchEngines,
    subjects: Sequence[Subject] = (),
    consultation: "Consultation | None" = None,
    incumbents: Incumbents = NONE,
) -> Draft:
    define, lexicon = resources.stages.define, resources.lexicon
    measure, k = resources.measure(published_measure(config)), config.relations.k
    scheme = read_scheme(resources.sources.of("skos"), lexicon)

    # 5. Definitions
    defined, matches = definitions(resources, incumbents.definitions(lexicon))
    has_types = config.profile != "paper"
    found = findings_of(config, resources, defined, incumbents) if has_types or scheme else None
    synonyms, hypernyms = ([*found.synonyms], found.hypernyms) if found else ([], None)

    # 8. With a language model: what it says of all those
    if weighing := consultation.weigh(found, measure, k) if consultation and found else None:
        synonyms, hypernyms = weighing.synonyms(), weighing.hypernyms()
        defined = [each or weighing.verdicts.definitions.get(at) for at, each in enumerate(defined)]
    broader = (
        predict_hypernyms(hypernyms, incumbents.pairs(lexicon, Type.BROADER)) if hypernyms else []
    )
    scores, parents = np.zeros(lexicon.size, np.float32), Pairs.none()
    if scheme and hypernyms:
        scores, parents = _place(resources, scheme, hypernyms)
        broader = base_links.predict_parents(scheme, parents, broader)
    broader += [weighing.outer_parents()] if weighing else []
    predictions = synonyms + broader if has_types else []
    engines.ask_about_candidates(measure, k)
    published = incumbents.pairs(lexicon, Type.RELATED)
    if has_types:
        candidates, phrases = _candidates(
            resources, measure, k, scheme, parents, predictions, published
        )
    else:
        candidates, phrases = scored_candidates(measure, k, published=published), Pairs.none()
    candidates = incumbents.steadied(lexicon, candidates)

    # 11. One type for each pair, and the reason for it
    typed, numbers = predicted_links(predictions, candidates, lexicon.size)
    reasons = [each.reason for each in predictions]
    define("reasons", "", store_reasons, typed, numbers, reasons, len(lexicon)).run()

    # 12. Related terms: the nearest k, and those that a base vocabulary would relate
    is_learned, least = isinstance(measure.recipe, Learned), config.relations.min_score
    least = LEAST_PROBABILITY * is_learned if least is None else least
    unrelated = weighing.verdicts.unrelated if weighing else Pairs.none()
    possible = candidates.where(unrelated.look_up(*candidates.ends) == 0)
    nearest = nearest_terms(lexicon, possible.where(possible.scores > least), phrases, typed, k)
    nearest = incumbents.related(lexicon, nearest, possible, least, k)
    related = Links.typed(Type.RELATED, nearest, nearest.scores)
    if scheme and is_learned:
        labels = candidates.where(scheme.is_label[np.array(candidates.ends)].all(axis=0))
        stage = define("related", "", base_links.related_probabilities, scheme, measure, labels)
        related = base_links.related_links(nearest, labels, stage.run().pairs(lexicon.size))

    if sample := _passages(resources):
        sample.run()
    terms, frequencies = lexicon.vocabulary, lexicon.frequencies[: lexicon.size].tolist()
    above = parents.replace(scores=candidates.look_up(*parents.ends))
    placed = Links.typed(Type.BROADER, above, parents.scores)
    facts = term_facts(lexicon, terms.rows, hypernyms and instances(hypernyms, typed))
    columns = terms.labels, terms.keys, frequencies, facts, defined, matches
    draft = Draft(*columns, Links.join(typed, related), scores, placed)
    draft = replace(draft, reasons=reasons_for_parents(predictions, terms.keys))

    # 13. Subjects
    groups = incumbents.groups(terms.keys) or subject_groups(
        config.subjects, resources, candidates, subjects
    )
    draft = replace(draft, groups=groups)

    # 14. A row for each synonym or parent from beyond the vocabulary, and for each sense
    draft = with_other_names(draft, lexicon)
    topics = Topics(lexicon, lsa.TOPICS.vectors(resources))
    draft = with_senses(draft, topics, found.senses if found else {})
    return without_refused(draft, {*lexicon.at(weighing.refused()).labels}) if weighing else draft
