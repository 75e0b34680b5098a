"""Describes each pair that may be synonyms: as a whole, by the parts that differ, and by rivals."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from thesaurus.model.lexicon import Lexicon
from thesaurus.model.pairs import Pairs
from thesaurus.relations.synonyms.witnesses import COSINES, Witnesses
from thesaurus.relations.synonyms.wording import Difference, Wording, difference
from thesaurus.terms.variants import term_variants
from thesaurus_etl.arrays import Floats, Ints
from thesaurus_etl.text.acronyms import SKIPPED_WORD
from thesaurus_etl.text.normaliser import lemmas
from thesaurus_etl.text.token_index import numbered

Columns = dict[str, Floats]


def pair_features(witnesses: Witnesses, wording: Wording, left: Ints, right: Ints) -> Columns:
    lexicon, keys = witnesses.lexicon, witnesses.lexicon.keys
    lengths = np.array([*map(len, keys)])
    short, long = np.where(lengths[left] <= lengths[right], [left, right], [right, left])
    pairs = [(keys[a], keys[b]) for a, b in zip(short.tolist(), long.tolist(), strict=True)]
    differences = [difference(*pair) for pair in pairs]
    parts = _differing_parts(keys, pairs, differences)
    has_parts = (parts >= 0).all(axis=0)
    both = np.hstack([[short, long], parts[:, has_parts]])
    features: Columns = {}
    for name, values in (witnesses.features(*both) | _as_variants(witnesses, *both)).items():
        features[name] = values[: len(left)]
        features[f"part {name}"] = np.full(len(left), np.nan, np.float32)
        features[f"part {name}"][has_parts] = values[len(left) :]

    names = [*wording.features(*pairs[0])]
    cells = (value for pair in pairs for value in wording.features(*pair).values())
    features |= zip(names, np.fromiter(cells, np.float32).reshape(-1, len(names)).T, strict=True)
    for name, values in _traits(lexicon).items():
        features |= {f"short {name}": values[short], f"long {name}": values[long]}
        for role, rows in zip(("short", "long"), parts, strict=True):
            features[f"{role} part {name}"] = np.where(rows >= 0, values[rows], np.nan)
    features["short is commoner"] = lexicon.frequencies[short] > lexicon.frequencies[long]
    paradigms = _in_paradigms(lexicon, features, pairs, differences)
    return features | _among_rivals(features, short, long) | paradigms


def _differing_parts(
    keys: Sequence[str], pairs: list[tuple[str, str]], differences: list[Difference]
) -> Ints:
    """Find the rows of the parts that differ. An added part is paired with the shorter term."""
    rows, found = {keys[row]: row for row in reversed(range(len(keys)))}, []
    for (short, _), (own, others, before, after) in zip(pairs, differences, strict=True):
        parts = rows.get(" ".join(own) or short, -1), rows.get(" ".join(others), -1)
        found.append(parts if before or after else (-1, -1))
    return np.array(found, np.int64).T


def _in_paradigms(
    lexicon: Lexicon, features: Columns, pairs: list[tuple[str, str]], differences: list[Difference]
) -> Columns:
    """Compare a pair with the others that differ as it does, and count its terms' siblings.

    "Renal" and "kidney" leave many phrases alike, whereas many words can go before "cell".
    """
    # An added word counts apart where it is the last: "Hubbard model", but "model selection".
    swaps = numbered(f"{a} {b} {not (a or after)}" for a, b, _, after in differences)[1]
    others = np.bincount(swaps)[swaps] - 1
    found = {"same swaps": others.astype(float)}
    for name in (*COSINES, "corpus attraction"):
        total = np.bincount(swaps, features[name])[swaps] - features[name]
        found[f"{name} of same swaps"] = total / np.where(others, others, np.nan)

    phrases = [key.split() for key in lexicon.widened.vocabulary.keys if " " in key]
    frames = Counter((0, *words[1:]) for words in phrases)
    frames.update((*words[:-1], 0) for words in phrases)
    siblings = []
    for (_, long), (*_, before, after) in zip(pairs, differences, strict=True):
        words = long.split()
        siblings.append(frames[(*words[:before], 0, *words[len(words) - after :])])
    return found | {"siblings": np.array(siblings, float)}


def _as_variants(witnesses: Witnesses, left: Ints, right: Ints) -> dict[str, Floats]:
    variants = term_variants(witnesses.acronyms, witnesses.lexicon.widened)
    short, long, documents, _ = (
        np.array(witnesses.acronyms.run().details, np.int64).reshape(-1, 4).T
    )
    found = {
        "respelt": Pairs.marking(*variants.spellings),
        "rephrased": Pairs.marking(*variants.phrases),
        "corpus sole expansion": Pairs.marking(*variants.acronyms),
        "corpus definitions": Pairs(short, long, documents.astype(float)).distinct(),
        "corpus share of definitions": Pairs(
            short, long, documents / np.bincount(short, documents)[short]
        ).distinct(),
    }
    return {
        name: np.maximum(each.look_up(left, right), each.look_up(right, left))
        for name, each in found.items()
    }


def _traits(lexicon: Lexicon) -> dict[str, Floats]:
    probabilities = np.full(len(lexicon), np.nan)
    probabilities[: len(lexicon.probabilities)] = np.array(lexicon.probabilities, float)
    known = lemmas(lexicon.language)
    return {
        "termhood": probabilities,
        "part of speech": lexicon.parts_of_speech.astype(float),
        "capitals": np.array([sum(map(str.isupper, each)) / len(each) for each in lexicon.labels]),
        "is word": np.array([key in known for key in lexicon.keys], float),
    }


def _among_rivals(features: Columns, short: Ints, long: Ints) -> Columns:
    """Compare a pair with the best other pair of each of its terms."""
    ends, is_clipped = np.r_[short, long], features["clipping"] < SKIPPED_WORD
    found: Columns = {"clippings": np.bincount(short, is_clipped)[short].astype(float)}
    uses = features["rarer"] + features["commoner by"] * (features["short is commoner"] == 0)
    scores = {name: features[name] for name in COSINES}
    for name, values in {**scores, "uses": uses}.items():
        scores[f"{name} if clipped"] = np.where(is_clipped, values + 1, 0)
    for name, values in scores.items():
        both = Pairs(ends, np.r_[long, short], np.tile(values, 2).astype(np.float32))
        ranks, best = both.ranks().scores, np.zeros((2, ends.max(initial=0) + 1), np.float32)
        for rank in (1, 2):
            best[rank - 1, ends[ranks == rank]] = np.nan_to_num(both.scores[ranks == rank])
        leads = (both.scores - best[(ranks == 1).astype(int), ends]).reshape(2, -1)
        found |= {f"short {name} lead": leads[0], f"long {name} lead": leads[1]}
    return found
