"""Times Resnik's similarity over pairs of words against NLTK, on one core.

    python benchmarks/wordnet_pairs.py [--words 5000] [--pairs 5000000]

Both take the best pair of senses in WordNet 3.0. The words are drawn from the nouns that its
sense-tagged corpus has. NLTK is given SemCor's counts, smoothed as ours are, and scores the first
20,000 pairs. Each is timed on its second pass, when its senses are read and its caches warm.
"""

import argparse
import tempfile
import time
import warnings
from collections import Counter
from itertools import product
from pathlib import Path
from typing import Any

import nltk
import numpy as np
from experiments import scratch_database
from nltk.corpus.reader import WordNetCorpusReader

from thesaurus import Thesaurus
from thesaurus.build.published import read_published
from thesaurus.dictionaries.taxonomy import UNSEEN_FREQUENCY
from thesaurus.store.database import connect
from thesaurus_etl.arrays import Floats, Ints
from thesaurus_etl.io.resources import fetch
from thesaurus_etl.text.normaliser import Normaliser

NLTK_PAIRS = 20_000
CONFIG = """
workers = 1
profile = "paper"
relations.measure = "WN-Short.Path"
vocabulary.terms = "words.txt"
sources.wordnet.kind = "wordnet"
"""


class EnglishWordNet(WordNetCorpusReader):
    def map_wn(self, version: str = "wordnet") -> None:
        """NLTK would look for a second copy, to map other languages' wordnets onto this one."""


def tagged_frequencies(wordnet: WordNetCorpusReader) -> dict[str, Counter[int]]:
    """Each synset's uses and its descendants', in the form that NLTK takes."""
    uses: Counter[tuple[str, int]] = Counter()
    for line in (fetch("wordnet") / "index.sense").read_text().splitlines():
        key, offset, _, count = line.split()
        uses[key.partition("%")[2][0], int(offset)] += int(count)
    totals = {"n": Counter[int](), "v": Counter[int]()}
    for digit, part in ("1n", "2v"):
        for synset in wordnet.all_synsets(part):
            above = {each.offset() for path in synset.hypernym_paths() for each in path}
            own = UNSEEN_FREQUENCY + uses[digit, synset.offset()]
            totals[part].update(dict.fromkeys({0, *above}, own))
    return totals


def by_thesaurus(words: list[str], pairs: Ints) -> tuple[Floats, float, float]:
    """The scores, and the CPU seconds for reading WordNet and for scoring."""
    with tempfile.TemporaryDirectory() as folder, scratch_database():
        Path(folder, "words.txt").write_text("\n".join(["term", *words]))
        (config := Path(folder, "thesaurus.toml")).write_text(CONFIG)
        with Thesaurus(config) as thesaurus:
            thesaurus.build()
            project = thesaurus.project
            with connect(project) as engine:
                found = read_published(engine, project).resources
                start = time.process_time()
                measure = found.measure("WN-Resnik").prepare(found.lexicon.terms(words))
                reading = time.process_time() - start
                measure.score(*pairs[:NLTK_PAIRS].T)
                start = time.process_time()
                return measure.score(*pairs.T), reading, time.process_time() - start


def by_nltk(wordnet: WordNetCorpusReader, words: list[str], pairs: Ints) -> tuple[Floats, float]:
    """The scores, and the CPU seconds for scoring."""
    content = tagged_frequencies(wordnet)

    def synsets(word: str, part: str) -> list[Any]:
        """As for us, "CAT" is no sense of "cat"."""
        lemmas = wordnet.lemmas(word, part)
        return [each.synset() for each in lemmas if not each.name().removesuffix("s").isupper()]

    senses = [[synsets(word, part) for part in "nv"] for word in words]
    for _ in range(2):
        start = time.process_time()
        scores = [
            max(
                (a.res_similarity(b, content) for part in both for a, b in product(*part)),
                default=np.nan,
            )
            for left, right in pairs.tolist()
            for both in [zip(senses[left], senses[right], strict=True)]
        ]
    return np.array(scores), time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--words", type=int, default=5000)
    parser.add_argument("--pairs", type=int, default=5_000_000)
    options = parser.parse_args()

    nltk.data.path.append(str(fetch("wordnet").parent))
    with warnings.catch_warnings(action="ignore"):
        wordnet = EnglishWordNet(str(fetch("wordnet")), None)
    keys = (line.split("%") for line in (fetch("wordnet") / "cntlist.rev").read_text().splitlines())
    nouns = sorted({word for word, key in keys if key[0] == "1" and word.isalpha()})
    nouns = [
        noun for noun in nouns if Normaliser("en").key(noun) == noun
    ]  # we would fold "glasses"
    chance = np.random.default_rng(0)
    words = chance.choice(nouns, options.words, replace=False).tolist()
    pairs = chance.integers(len(words), size=(options.pairs, 2), dtype=np.int32)
    ours, reading, scoring = by_thesaurus(words, pairs)
    theirs, seconds = by_nltk(wordnet, words, pairs[:NLTK_PAIRS])

    their_rate, rate = len(theirs) / seconds, len(pairs) / scoring
    agreement = np.isclose(ours[: len(theirs)], theirs, atol=1e-3, equal_nan=True).mean()
    print(f"thesaurus  {rate:12,.0f} pairs/s, after {reading:.1f} s of reading WordNet")
    print(f"NLTK       {their_rate:12,.0f} pairs/s")
    print(f"{rate / their_rate:,.0f} times as fast; {agreement:.2%} of the scores agree")
    if agreement < 0.99:
        raise SystemExit("The two disagree.")


if __name__ == "__main__":
    main()
