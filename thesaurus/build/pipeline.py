"""The stages of a build in order, each with its inputs. `drafting` checks and publishes the result.

`stages.define` describes a stage. It runs when something first reads it, and only if no result is
stored for the same code and arguments. Each measure defines its own counts and vectors in `plan`.
"""

from dataclasses import replace

import numpy as np

from thesaurus.config import Config, Project
from thesaurus.corpus.corpus import Corpus
from thesaurus.corpus.parses import ParsedCorpus, keep_parses, parse_sample
from thesaurus.dictionaries.dictionaries import Dictionaries
from thesaurus.enrichment import links as base_links
from thesaurus.enrichment.concepts import concept_scores
from thesaurus.enrichment.parents import likely_parents
from thesaurus.enrichment.scheme import read_scheme
from thesaurus.ingest.hit_cache import caches
from thesaurus.learning.weights import shipped
from thesaurus.measures.asking import SearchEngines
from thesaurus.measures.corpus import lsa, passages, windows
from thesaurus.measures.corpus.patterns import PatternCounts, count_patterns
from thesaurus.measures.dictionary.senses import SenseModel, count_gloss_words
from thesaurus.measures.embedding.embedder import Embedder
from thesaurus.measures.fusions.learned import Learned
from thesaurus.measures.registry import catalogue_of, published_measure
from thesaurus.measures.resources import Inputs, Resources
from thesaurus.model.draft import Draft
from thesaurus.model.lexicon import Lexicon
from thesaurus.model.pairs import Links, Pairs, Type
from thesaurus.relations.candidates import scored_candidates
from thesaurus.relations.definitions import definitions
from thesaurus.relations.disciplines import named_disciplines, predict_disciplines
from thesaurus.relations.hypernym_signals import hypernym_signals
from thesaurus.relations.hypernyms import predict_hypernyms
from thesaurus.relations.predictions import Prediction, confirmed, store_reasons
from thesaurus.relations.synonyms import predict_synonyms
from thesaurus.runtime.workers import Workers
from thesaurus.store.sources import CORPORA, DICTIONARIES, VOCABULARIES, Sources
from thesaurus.store.stages import Stages
from thesaurus.terms.acronyms import find_acronyms
from thesaurus.terms.choice import choose_lexicon
from thesaurus.terms.from_counts import lexicon_from_counts
from thesaurus.terms.spellings import list_spellings
from thesaurus.terms.stored_lexicon import read_lexicon
from thesaurus.terms.variants import term_variants
from thesaurus_etl.models.parsing.parser import Parser
from thesaurus_etl.text.patterns import has_patterns

LEAST_PROBABILITY = 0.08  # a learned fusion's default `min_score`; other scales have no such mark


def resources_of(
    project: Project,
    sources: Sources,
    stages: Stages,
    workers: Workers,
    lexicon: Lexicon | None = None,
) -> Resources:
    """Choose the terms, unless a build's `lexicon` is given, and define what measures share."""
    config, engine = project.config, sources.engine
    catalogue = catalogue_of(engine, project, {each.name: each.kind for each in sources.loaded})
    sources = sources.of(*catalogue.sources.values())
    corpus = Corpus(sources.of(*CORPORA), sources.of(*VOCABULARIES), config.language, workers)
    lexicon = lexicon or _choose_terms(project, stages, corpus, sources.of("counts"))
    dictionaries = Dictionaries(sources.of(*DICTIONARIES), lexicon)
    embedder = Embedder(project, stages, workers) if catalogue.has_model else None
    inputs = Inputs(
        *(catalogue, stages, workers, sources, lexicon, corpus, ParsedCorpus(corpus)),
        *(dictionaries, embedder, caches(engine, project)),
    )

    # 3. What the corpus says outright: acronyms, and patterns such as "X such as Y"
    acronyms = stages.define("acronyms", "", find_acronyms, corpus, lexicon)
    patterns = stages.define("patterns", "", count_patterns, corpus, lexicon)
    has_any = corpus and has_patterns(config.language)
    # 4. How it uses each term, and so which of a dictionary's senses fit
    usage = [windows.USAGE.vectors(inputs), lsa.TOPICS.vectors(inputs)] if corpus else []
    gloss_counts = stages.define("words", "glosses", count_gloss_words, dictionaries)
    return Resources(
        **vars(inputs),
        acronyms=acronyms,
        patterns=PatternCounts(patterns if has_any else None),
        senses=SenseModel(dictionaries, gloss_counts, usage, workers),
    )


def _choose_terms(project: Project, stages: Stages, corpus: Corpus, counts: Sources) -> Lexicon:
    language, settings, parsing = corpus.language, project.config.vocabulary, project.config.parsing
    parser = Parser.find(parsing.model, language, project.folder) if parsing and corpus else None

    # 1. The terms, and their spellings
    if counts and not corpus and not corpus.vocabularies:
        chosen = stages.define("lexicon", "", lexicon_from_counts, counts, language, settings).run()
    else:
        chosen = stages.define("lexicon", "", choose_lexicon, corpus, settings).run()
    stages.lexicon_id = chosen.id
    with stages.engine.connect() as connection:
        lexicon = read_lexicon(connection, chosen, language)
    spellings = stages.define("spellings", "", list_spellings, lexicon, corpus).run().details

    # 2. Parses of a sample of their sentences
    if parsing and parser:
        stages.define("parses", "", parse_sample, corpus, lexicon, parser, parsing.tokens).run()
    else:
        keep_parses(stages.engine)
    return replace(lexicon, spellings=spellings)


def propose(config: Config, resources: Resources, engines: SearchEngines) -> Draft:
    stages, lexicon, corpus = resources.stages, resources.lexicon, resources.corpus
    patterns, senses, workers = resources.patterns, resources.senses, resources.workers
    measure, k = resources.measure(published_measure(config)), config.relations.k
    vocabulary, is_typed = lexicon.vocabulary, config.profile != "paper"
    is_listed = corpus.lists(vocabulary.labels)
    scheme = read_scheme(resources.sources.of("skos"), lexicon)
    signals = hypernym_signals(lexicon, patterns, senses) if is_typed or scheme else None

    # 5. With a base vocabulary: how like its concepts each term is, and where it would go
    scores, parents, near_concepts = np.zeros(lexicon.size, "f4"), Pairs.none(), Pairs.none()
    if scheme and signals:
        space, glosses = map(resources.optional_measure, ("Smoothed", "Emb-Gloss"))
        scored = stages.define("concepts", "", concept_scores, scheme, senses, space, glosses)
        scores = np.array(scored.run().details, np.float32)
        inputs = scheme, lexicon, space, signals, shipped()["parents"], workers
        placed = stages.define("parents", "", likely_parents, *inputs).run()
        parents = Pairs.of(placed.matrix.sparse(vocabulary.rows))
        near_concepts = base_links.nearest_concepts(scheme, space, k, workers)

    # 6. Synonyms, from variants, patterns and dictionaries
    predictions, named = list[Prediction](), list[Pairs]()
    if is_typed and signals:
        variants, usage = (
            term_variants(resources.acronyms, lexicon),
            resources.measure("PPMI-SVD") if corpus else None,
        )
        predictions += predict_synonyms(lexicon, is_listed, variants, patterns, senses, usage)
        disciplines = named_disciplines(lexicon, is_listed)
        named = [Pairs.marking(each.left, each.right) for each in predictions]
        named += [signals.same_head, disciplines, parents, near_concepts]

    # 7. Each measure's neighbours, and every candidate's scores by each measure
    engines.ask_about_candidates(measure, k)
    candidates = scored_candidates(measure, k, *named)

    # 8. Hierarchy
    if is_typed and signals:
        broader = [*predict_hypernyms(lexicon, candidates, signals, patterns, shipped()["broader"])]
        broader.append(predict_disciplines(disciplines, candidates, broader))
        predictions += base_links.predict_parents(scheme, parents, broader) if scheme else broader
    typed, numbers = confirmed(predictions, candidates)
    reasons = [each.reason for each in predictions]
    stages.define("reasons", "", store_reasons, typed, numbers, reasons, lexicon.size).run()

    # 9. Related terms: the nearest k, and those that a base vocabulary would relate
    is_learned, least = isinstance(measure.recipe, Learned), config.relations.min_score
    least = LEAST_PROBABILITY * is_learned if least is None else least
    nearest = candidates.where(candidates.scores > least).best(k)
    related = Links.typed(Type.RELATED, nearest, nearest.scores)
    if scheme and is_learned:
        among = candidates.where(
            scheme.is_label[candidates.left] & scheme.is_label[candidates.right]
        )
        stage = stages.define(
            "related", "", base_links.related_probabilities, scheme, measure, among
        )
        probabilities = Pairs.of(stage.run().matrix.sparse(vocabulary.rows))
        related = base_links.related_links(nearest, among, probabilities)

    # 10. A sample of passages, for queries to be expanded from
    if corpus:
        inputs_of_sample = (
            corpus,
            lexicon,
            lsa.TOPICS.passage,
            lsa.TOPICS.vectors(resources).run().id,
        )
        stages.define("passages", "", passages.sample_passages, *inputs_of_sample).run()

    # 11. Definitions
    above = parents.replace(scores=candidates.look_up(*parents.ends))
    return Draft(
        *(vocabulary.labels, vocabulary.keys, lexicon.frequencies[: lexicon.size].tolist()),
        *definitions(senses, vocabulary),
        Links.join(typed, related),
        scores,
        Links.typed(Type.BROADER, above, parents.scores),
    )
