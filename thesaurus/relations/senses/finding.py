"""Defines the stages that find senses, and reads them."""

from thesaurus.learning.trees import shipped_trees
from thesaurus.measures.corpus.lsa import TOPICS
from thesaurus.measures.resources import Resources
from thesaurus.relations.predictions import Prediction
from thesaurus.relations.senses.found import Senses, senses_by_term
from thesaurus.relations.senses.readings import find_readings
from thesaurus.relations.senses.words import split_words
from thesaurus.relations.synonyms.acronyms import split_acronyms, with_readings
from thesaurus.relations.synonyms.prediction import Classified, classify_synonyms, predict_synonyms
from thesaurus.relations.synonyms.witnesses import Witnesses


def synonyms_and_senses(
    resources: Resources, witnesses: Witnesses
) -> tuple[list[Prediction], Senses]:
    """Predict the synonyms, and list the senses of the rows of the lexicon that are to be split.

    Where the user has listed terms or keeps a vocabulary, none is.
    """
    define, corpus, lexicon = resources.stages.define, resources.corpus, resources.lexicon
    synonyms = define("synonyms", "", classify_synonyms, witnesses, shipped_trees("synonyms"))
    if not corpus:
        return predict_synonyms(Classified.of(synonyms)), {}
    topics, trees = TOPICS.vectors(resources), map(shipped_trees, ("readings", "usual_readings"))
    stage = define("senses", "of acronyms", find_readings, witnesses, topics, synonyms, *trees)
    readings = senses_by_term(stage)
    split = None if corpus.vocabularies else split_acronyms(readings, lexicon.size)
    fitted = with_readings(Classified.of(synonyms), lexicon, resources.acronyms, readings, split)
    if split is not None and (wordnet := resources.dictionaries.wordnet):
        inputs = corpus, wordnet, topics, resources.default_embedder
        trees = map(shipped_trees, ("splits", "qualifiers"))
        words = senses_by_term(define("senses", "of words", split_words, *inputs, *trees))
        split = {**split, **{row: words[row] for row in words.keys() - readings.keys()}}
    return predict_synonyms(fitted), split or {}
