"""Times Resnik's similarity over pairs of words against NLTK, on one core.

    python benchmarks/wordnet_pairs.py [--words 5000] [--pairs 5000000]

Both take the best pair of senses in WordNet 3.0. The words are drawn from the nouns that its
sense-tagged corpus has. NLTK scores the first 20,000 pairs, with SemCor's information content; ours
is smoothed otherwise, so the two agree in rank and not to the digit.
"""

import argparse
import tempfile
import time
import warnings
from collections import Counter
from contextlib import closing
from itertools import product
from pathlib import Path

import nltk
import numpy as np
from experiments import scratch_database
from nltk.corpus.reader import WordNetCorpusReader
from scipy.stats import spearmanr

from etl.arrays import Floats, Ints
from etl.resources import fetch
from thesaurus import Thesaurus
from thesaurus.scoring import published_evidence
from thesaurus.store.database import connect

NLTK_PAIRS = 20_000
CONFIG = 'workers = 1\nvocabulary.terms = "words.txt"\n[sources.wordnet]\nkind = "wordnet"\n'


class EnglishWordNet(WordNetCorpusReader):
    def map_wn(self, version: str = "wordnet") -> None:
        """NLTK would look for a second copy, to map other languages' wordnets onto this one."""


def tagged_frequencies(wordnet: WordNetCorpusReader) -> dict[str, Counter[int]]:
    """Each synset's uses and its descendants', plus one each, in the form that NLTK takes."""
    uses: Counter[tuple[str, int]] = Counter()
    for line in (fetch("wordnet") / "index.sense").read_text().splitlines():
        key, offset, _, count = line.split()
        uses[key.partition("%")[2][0], int(offset)] += int(count)
    totals = {"n": Counter[int](), "v": Counter[int]()}
    for digit, part in ("1n", "2v"):
        for synset in wordnet.all_synsets(part):
            above = {each.offset() for path in synset.hypernym_paths() for each in path}
            totals[part].update(dict.fromkeys({0, *above}, 1 + uses[digit, synset.offset()]))
    return totals


def by_thesaurus(words: list[str], pairs: Ints) -> tuple[Floats, float, float]:
    """The scores, and the CPU seconds for reading WordNet and for scoring."""
    with tempfile.TemporaryDirectory() as folder, scratch_database():
        Path(folder, "words.txt").write_text("\n".join(["term", *words]))
        (config := Path(folder, "thesaurus.toml")).write_text(CONFIG)
        with Thesaurus(config) as thesaurus:
            thesaurus.build()
            project = thesaurus.project
            with connect(project) as engine, closing(published_evidence(engine, project)) as found:
                start = time.process_time()
                measure = found.measure("WN-Resnik", found.lexicon.terms(words))
                middle = time.process_time()
                return measure.score(*pairs.T), middle - start, time.process_time() - middle


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--words", type=int, default=5000)
    parser.add_argument("--pairs", type=int, default=5_000_000)
    options = parser.parse_args()

    nltk.data.path.append(str(fetch("wordnet").parent))
    with warnings.catch_warnings(action="ignore"):
        wordnet = EnglishWordNet(str(fetch("wordnet")), None)
        content = tagged_frequencies(wordnet)
    keys = (line.split("%") for line in (fetch("wordnet") / "cntlist.rev").read_text().splitlines())
    nouns = sorted({word for word, key in keys if key[0] == "1" and word.isalpha()})
    chance = np.random.default_rng(0)
    words = chance.choice(nouns, options.words, replace=False).tolist()
    pairs = chance.integers(len(words), size=(options.pairs, 2), dtype=np.int32)
    ours, reading, scoring = by_thesaurus(words, pairs)

    senses = [[wordnet.synsets(word, part) for part in "nv"] for word in words]
    start = time.process_time()
    theirs = [
        max(
            (a.res_similarity(b, content) for part in both for a, b in product(*part)),
            default=np.nan,
        )
        for left, right in pairs[:NLTK_PAIRS].tolist()
        for both in [zip(senses[left], senses[right], strict=True)]
    ]
    their_rate, rate = len(theirs) / (time.process_time() - start), len(pairs) / scoring
    agreement = spearmanr(ours[: len(theirs)], theirs, nan_policy="omit").statistic
    print(f"thesaurus  {rate:12,.0f} pairs/s, after {reading:.1f} s of reading WordNet")
    print(f"NLTK       {their_rate:12,.0f} pairs/s, after its senses were read")
    print(f"{rate / their_rate:,.0f} times as fast; Spearman between the two {agreement:.3f}")


if __name__ == "__main__":
    main()
