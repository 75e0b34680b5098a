"""Prints how the quality of measures grows with the size of the corpus, as TSV.

    python benchmarks/learning_curve.py CORPUS... --gold PAIRS [--words 1000000 10000000]

Each corpus is the first so many words of the documents, so each contains the smaller ones.
"""

import json
import tempfile
from pathlib import Path

from experiments import arguments, built, print_header, print_row

from thesaurus_etl.sources.corpus.source import Corpus
from thesaurus_etl.sources.source import Reading


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--words", nargs="+", type=int, default=[10**6, 10**7, 10**8, 10**9])
    parser.add_argument("--measures", nargs="+", default=["BDA-3-5000", "PPMI-SVD"])
    options = parser.parse_args()
    documents = Corpus(path=tuple(map(str, options.corpus))).records(Reading(Path.cwd(), "en"))

    print_header("words")
    with tempfile.TemporaryDirectory() as folder:
        part, words = Path(folder, "part.jsonl"), 0
        for size in sorted(options.words):
            before = words
            with part.open("a") as file:
                while words < size and (document := next(documents, None)):
                    print(json.dumps({"id": document.name, "text": document.text}), file=file)
                    words += len(document.text.split())
            if words > before:
                with built(part.parent, [part], options.gold, {}) as thesaurus:
                    for _, measure, figures in thesaurus.evaluate([options.gold], options.measures):
                        print_row(words, measure, figures)


if __name__ == "__main__":
    main()
