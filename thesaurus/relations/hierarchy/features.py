"""Pairs each concept with its possible parents, from all the evidence, and describes each pair."""

import numpy as np
from scipy.sparse import csr_array, diags_array
from scipy.special import logsumexp

from thesaurus.measures.engines.dense import dots
from thesaurus.model.matrices import best_cells, cells, shares
from thesaurus.model.pairs import Pairs
from thesaurus.relations.hierarchy.evidence import Evidence
from thesaurus.relations.hierarchy.members import Members
from thesaurus.relations.hierarchy.wording import Wording
from thesaurus_etl.arrays import Flags, Floats, Ints, Sparse
from thesaurus_etl.text.class_statements import STATEMENTS

Columns = dict[str, Floats]

WORDING = ("same head", "compound", "dictionary part")
STATED = (*(f"corpus {each}" for each in (*STATEMENTS, "kind") if each != "name"),)
LISTED = (
    *("dictionary hypernym", "dictionary genus", "wordnet parent", "wordnet grandparent"),
    "definition genus",
)
SIBLINGS = ("corpus sibling", "corpus conjunction", "corpus comma", "corpus slash")
# How many possible parents each kind of evidence may offer a concept
OFFERS = {
    "wording": 10,
    "stated": 8,
    "listed": 8,
    "stated of heads": 3,
    "corpus name": 2,
    "wordnet ancestor": 2,
    "definition mention": 3,
    "two steps": 3,
    "neighbours' heads": 3,
    "neighbours' classes": 4,
    "siblings' classes": 2,
    "nearness": 6,
    "encoder": 6,
    "encoder of neighbours": 3,
}
VOTERS, MOST_CLASSES, MOST_VOTES = 15, 8_000, 10


class Describer:
    """Its matrices are of members by classes."""

    def __init__(self, evidence: Evidence) -> None:
        self.evidence, self.wording = evidence, Wording(evidence.lexicon)
        links, frequencies = evidence.links, evidence.lexicon.frequencies[: evidence.lexicon.size]
        wording, stated, listed = (_total(links, each) for each in (WORDING, STATED, LISTED))
        siblings = _total(links, SIBLINGS)
        nearness = evidence.nearest.power(-1)
        self.voters = shares(best_cells(nearness.sqrt(), VOTERS))
        self.siblings = shares(best_cells(csr_array(siblings + siblings.T), VOTERS))
        self.classes = best_cells(csr_array(shares(stated) + shares(listed)), MOST_VOTES)
        self.any_classes = csr_array(self.classes + shares(wording))
        self.links = links | {"wording": wording, "stated": stated, "listed": listed}
        self.links |= {"nearness": nearness, "corpus share of stated": shares(stated)}
        self.traits = evidence.traits | self.wording.traits() | {"uses": np.log1p(frequencies)}
        for name in ("same head", "stated", "listed", "corpus name", "nearness"):
            self.traits[f"{name} classes"] = self.links[name].sum(axis=1)
            self.traits[f"{name} members"] = self.links[name].sum(axis=0)
        self.traits["corpus generality"] = np.log(
            (self.traits["stated members"] + 1) / (self.traits["stated classes"] + 1)
        )
        if evidence.passages is not None:
            self.traits["corpus passages"] = np.diff(evidence.passages.rows.indptr) + 1.0
        else:
            self.traits["corpus passages"] = np.full(len(frequencies), np.nan)
        self.members = {
            "head's members": Members(shares(wording), evidence.vectors["space"]),
            "said members": Members(self.classes, evidence.vectors["space"]),
        }
        concepts = np.flatnonzero(evidence.is_concept)
        self.common = concepts[np.argsort(-frequencies[concepts], kind="stable")[:MOST_CLASSES]]

    def around(self, terms: Ints) -> Flags:
        """Mark these terms' concepts, and those that are worded as, or said to be, their kinds."""
        is_own = np.isin(range(len(self.evidence.concepts)), self.evidence.concepts[terms])
        return np.asarray(is_own | (self.any_classes @ is_own > 0))

    def describe(self, members: Ints) -> tuple[Ints, Ints, Columns]:
        """Find these concepts' possible parents, in order, and the features of each pair."""
        own = {name: each[members] for name, each in self.links.items()}
        own |= self._inferred(members, own)
        offers, queries = self._encoded(members)
        is_concept = diags_array(self.evidence.is_concept.astype(np.float32))
        offered = [best_cells((own | offers)[name] @ is_concept, OFFERS[name]) for name in OFFERS]
        places, right = csr_array(sum(offered[1:], offered[0])).sorted_indices().nonzero()
        places, right = places[members[places] != right], right[members[places] != right]
        left = members[places]

        found = {name: cells(each, places, right) for name, each in own.items()}
        found |= {f"{name} back": cells(each, right, left) for name, each in self.links.items()}
        found |= self._likeness(left, right) | self._encoder_features(left, right, places, queries)
        found |= self._of_heads(left, right) | self.wording.features(left, right)
        for name, known in self.members.items():
            found |= {f"{name} {each}": v for each, v in known.features(left, right).items()}
        for name, values in self.traits.items():
            found |= {f"member {name}": values[left], f"class {name}": values[right]}
        for name in ("uses", "corpus generality", "wordnet depth", "corpus modified share"):
            found[f"{name} gain"] = found[f"class {name}"] - found[f"member {name}"]
        found["corpus types of statement"] = np.sum([found[name] > 0 for name in STATED], axis=0)
        found["corpus rate of statement"] = found["stated"] / np.exp(found["member uses"] / 2)
        forth, back = np.log1p([found["stated"], found["stated back"]])
        found["corpus lead of statement"] = forth - back
        for name in ("space", "embedding", "encoder", "neighbours' classes"):
            ranks = Pairs(left, right, found[name].astype(np.float32)).ranks().scores
            found[f"{name} rank"] = np.where(np.isnan(found[name]), np.nan, ranks)
        return left, right, found

    def instance_features(self) -> Columns:
        """What looks like a name depends on the field: a manual's are code, and a chemist's not."""
        labels, is_concept = self.evidence.lexicon.vocabulary.labels, self.evidence.is_concept
        found = {
            "underscore": np.array(["_" in each for each in labels], float),
            "dot": np.array(["." in each for each in labels], float),
            "digits": np.array([np.mean([*map(str.isdigit, each)]) for each in labels]),
            "title": np.array([np.mean([w[0].isupper() for w in each.split()]) for each in labels]),
        }
        capitals = self.traits["corpus capital share"][is_concept]
        usual = {
            "usual underscore": found["underscore"].mean(),
            "corpus usual capital": np.median(capitals) if len(capitals) else np.nan,
        }
        return self.traits | found | {name: np.full(len(labels), usual[name]) for name in usual}

    def _inferred(self, members: Ints, own: dict[str, Sparse]) -> dict[str, Sparse]:
        """A concept is likely to have the classes of its head, its neighbours and its siblings."""
        heads, voters = self.links["same head"], self.voters[members]
        return {
            "stated of heads": own["stated"] @ heads,
            "listed of heads": own["listed"] @ heads,
            "head's classes": own["same head"] @ self.classes,
            "two steps": self.classes[members] @ self.any_classes,
            "heads between": own["same head"] @ heads,
            "neighbours' heads": voters @ heads,
            "neighbours' classes": voters @ self.classes,
            "siblings' classes": self.siblings[members] @ self.any_classes,
        }

    def _encoded(self, members: Ints) -> tuple[dict[str, Sparse], dict[str, tuple[Floats, Floats]]]:
        """Find the classes that the encoder likes best. Also give its vectors, and their totals.

        It does not know a rare label, so it is asked about the neighbours too.
        """
        names, shape = ("encoder", "encoder of neighbours"), (len(members), self.voters.shape[1])
        if not self.evidence.encoded:
            return dict.fromkeys(names, Pairs.none().matrix(shape[1])[members]), {}
        as_member, as_class = self.evidence.encoded
        offers, queries, classes = {}, {}, as_class[self.common].T
        asked = as_member[members], self.voters[members] @ as_member
        for name, vectors in zip(names, asked, strict=True):
            scores, count = vectors @ classes, min(OFFERS[name], len(self.common))
            best = np.argpartition(scores, -count)[:, -count:]
            rows = np.repeat(np.arange(len(members)), count)
            offers[name] = csr_array((np.ones(best.size), (rows, self.common[best.ravel()])), shape)
            queries[name] = vectors, logsumexp(np.take_along_axis(scores, best, 1), axis=1)
        return offers, queries

    def _encoder_features(
        self, left: Ints, right: Ints, places: Ints, queries: dict[str, tuple[Floats, Floats]]
    ) -> Columns:
        names = ("", " share", " of neighbours", " of neighbours share", " back", " lead")
        if not self.evidence.encoded:
            return {f"encoder{name}": np.full(len(left), np.nan) for name in names}
        (as_member, as_class), found = self.evidence.encoded, {}
        for name, (vectors, totals) in queries.items():
            found[name] = np.einsum("ij,ij->i", vectors[places], as_class[right])
            found[f"{name} share"] = found[name] - totals[places]
        found["encoder back"] = np.einsum("ij,ij->i", as_member[right], as_class[left])
        return found | {"encoder lead": found["encoder"] - found["encoder back"]}

    def _likeness(self, left: Ints, right: Ints) -> Columns:
        """A member is like its class. Its passages mostly name the class, but not the reverse."""
        unknown, passages = np.full(len(left), np.nan), self.evidence.passages
        found = {
            name: unknown if vectors is None else dots(vectors, left, right)
            for name, vectors in self.evidence.vectors.items()
        }
        together = unknown if passages is None else np.nan_to_num(passages.score(left, right))
        own, others = self.traits["corpus passages"][[left, right]]
        expected = own * others / (1 if passages is None else passages.rows.shape[1])
        return found | {
            "corpus share of member": together / own,
            "corpus share of class": together / others,
            "corpus attraction": np.log((together + 0.5) / (expected + 0.5)),
        }

    def _of_heads(self, left: Ints, right: Ints) -> Columns:
        """Sentences often name just the heads: "instruments such as spectrometers"."""
        own, other = self.wording.head_rows[[left, right]]
        found = {}
        for name in ("stated", "listed"):
            found[f"{name} to head"] = cells(self.links[name], left, other)
            found[f"{name} between heads"] = cells(self.links[name], own, other)
        return found


def _total(links: dict[str, Sparse], names: tuple[str, ...]) -> Sparse:
    return csr_array(sum((links[name] for name in names[1:]), links[names[0]]))
