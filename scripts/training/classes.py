"""Fits the class encoder to the hierarchies of WordNet and of seven open thesauri.

    python scripts/training/classes.py DATA

DATA is as for fields.py. It takes about 35 minutes. To judge a design on agriculture, physics or
law, first take that field's thesaurus out of THESAURI.
"""

import json
import lzma
import sys
from collections import defaultdict
from pathlib import Path

import numpy as np
from boosting import SHIPPED
from scipy.sparse import csr_array
from scipy.special import softmax

from thesaurus.dictionaries.taxonomy import UPWARD, ways_up
from thesaurus.learning.class_encoder import ClassEncoder
from thesaurus_etl.models.encoder import Encoder
from thesaurus_etl.records import Meaning, MeaningLink, Sense
from thesaurus_etl.sources.source import Reading
from thesaurus_etl.sources.wordnet import WordNet
from thesaurus_etl.text.languages.english import EMBEDDING_MODEL
from thesaurus_etl.text.normaliser import Normaliser, unqualified

# How often each concept is drawn, against one of WordNet's
THESAURI = {"plos": 4, "physh": 3, "nasa": 2, "agrovoc": 1, "edam": 1, "envo": 1, "eurovoc": 1}
HIDDEN, OUTPUT, BATCH, STEPS = 2048, 192, 512, 15_000
RATE, DECAY, NOISE, DROPOUT = 0.003, 0.05, 0.02, 0.1
MOST_STEPS_UP, FADING = 4, 0.5  # an ancestor is drawn less often for each step up


def wordnet():
    """Yield each noun's id, the words that usually mean it, and its parents' ids."""
    nouns, words, parents = [], defaultdict(list), defaultdict(list)
    for record in WordNet().records(Reading(Path(), "en")):
        if isinstance(record, Meaning) and record.part_of_speech == "noun":
            nouns.append(record.id)
        elif isinstance(record, Sense) and record.rank <= 2:
            words[record.meaning].append(record.word)
        elif isinstance(record, MeaningLink) and record.type in UPWARD:
            parents[record.meaning].append(record.other)
    return [(noun, words[noun][:2], parents[noun]) for noun in nouns]


def thesaurus(path):
    """Thesauri write plurals, and a corpus's terms are singular, so both are learned."""
    key = Normaliser("en").key
    for concept in map(json.loads, lzma.decompress(path.read_bytes()).splitlines()):
        label = unqualified(concept["label"]).lower()
        yield concept["id"], sorted({label, key(label)}), concept["broader"]


def hierarchies(data):
    """List the concepts' labels, how often each is drawn, and the matrix of their parents."""
    sources = [(wordnet(), 1)]
    sources += [([*thesaurus(data / f"thesauri/{n}.jsonl.xz")], w) for n, w in THESAURI.items()]
    labels, weights, links = [], [], []
    for concepts, weight in sources:
        rows = {id: row for row, (id, *_) in enumerate(concepts, len(labels))}
        links += [(rows[id], rows[up]) for id, _, ups in concepts for up in ups if up in rows]
        labels += [own for _, own, _ in concepts]
        weights += [weight] * len(concepts)
    parents = csr_array((np.ones(len(links), bool), np.array(links).T), (len(labels),) * 2)
    return labels, np.array(weights, float), parents


def batches(labels, weights, parents, embed, random):
    """Yield members' embeddings, those of the classes on offer, and which offers not to count.

    Each member's own class is in its own place. Its sibling and its child are hard wrong answers.
    """
    texts = sorted({text for own in labels for text in own})
    vectors, places = embed(texts), {text: place for place, text in enumerate(texts)}
    has_label = np.array([bool(own) for own in labels])
    named = np.array([[places[own[at]] if own else 0 for at in (0, -1)] for own in labels])
    ancestors, children = ways_up(parents, 20), parents.T.tocsr()
    links = ancestors.tocoo()
    odds = weights[links.row] * FADING**links.data * has_label[links.row] * has_label[links.col]
    odds = np.cumsum(odds * (links.data > 1) * (links.data <= MOST_STEPS_UP + 1))

    def child_of(concepts):
        """A concept that has no child stands for one itself."""
        starts, ends = children.indptr[[concepts, concepts + 1]]
        places = (starts + random.random(BATCH) * (ends - starts)).astype(int)
        return np.where(ends > starts, children.indices.take(places, mode="clip"), concepts)

    while True:
        drawn = np.searchsorted(odds, random.random(BATCH) * odds[-1])
        members, classes = links.row[drawn], links.col[drawn]
        offered = np.r_[classes, child_of(classes), child_of(members)]
        left, right = (
            named[each, random.integers(2, size=len(each))] for each in (members, offered)
        )
        is_ignored = (ancestors[members][:, offered].toarray() > 1) | ~has_label[offered]
        is_ignored |= right[:BATCH, None] == right
        is_ignored[np.diag_indices(BATCH)] = False
        yield vectors[left], vectors[right], is_ignored


def gradients(model, members, offered, is_ignored, random):
    """Differentiate the cross-entropy of choosing each member's class among those on offer."""
    inputs = np.vstack([members, offered])
    inputs += NOISE * random.standard_normal(inputs.shape, np.float32)
    layer = model.layer(inputs)
    kept = (random.random(layer.shape, np.float32) > DROPOUT) / np.float32(1 - DROPOUT)
    layer *= kept
    below, above = layer[:BATCH] @ model.as_member, layer[BATCH:] @ model.as_class
    errors = softmax(np.where(is_ignored, np.float32(-1e4), below @ above.T), axis=1)
    errors[np.diag_indices(BATCH)] -= 1
    of_below, of_above = errors @ above, errors.T @ below
    of_layer = np.vstack([of_below @ model.as_member.T, of_above @ model.as_class.T]) * kept
    of_hidden = (of_layer * (layer > 0))[:, inputs.shape[1] :]
    outputs = layer[:BATCH].T @ of_below, layer[BATCH:].T @ of_above
    return inputs.T @ of_hidden, of_hidden.sum(axis=0), *outputs


def fit(labels, weights, parents, embed):
    """Descend by Adam, with weight decay and a rate that falls to nothing."""
    random, width = np.random.default_rng(0), embed(["width"]).shape[1]
    output = 0.2 * random.standard_normal((width + HIDDEN, OUTPUT), np.float32)
    hidden = 0.1 * random.standard_normal((width, HIDDEN), np.float32)
    model = ClassEncoder(hidden, np.zeros(HIDDEN, np.float32), output, output.copy())
    moments = [np.zeros((2, *each.shape), np.float32) for each in model]
    for step, batch in zip(
        range(STEPS), batches(labels, weights, parents, embed, random), strict=False
    ):
        rate = RATE * min(step / 100, 1 - step / STEPS)
        found = gradients(model, *batch, random)
        for values, gradient, (mean, square) in zip(model, found, moments, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.02 * (gradient**2 - square)
            values -= rate * (mean / (np.sqrt(square) + 1e-8) + DECAY * values)
    return model


def main(data):
    model = fit(*hierarchies(data), Encoder(EMBEDDING_MODEL.name, Path()).encode)
    halves = {name: each.astype(np.float16) for name, each in model._asdict().items()}
    np.savez_compressed(SHIPPED / "classes.npz", **halves)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
