"""Prints how the quality of BDA and SDA changes with the number of features, as TSV.

    python benchmarks/feature_sweep.py CORPUS... --gold PAIRS [--features 5000 50000] [--parse N]

SDA takes part if the corpus comes parsed, or if `--parse` gives spaCy a budget of tokens.
"""

import tempfile
from pathlib import Path

from experiments import arguments, built, print_header, print_row

WINDOW = {"family": "window", "pos_filter": "auto"}
MEASURES = {
    "BDA-exact3": WINDOW | {"window": 3, "floating": False},
    "BDA-float3": WINDOW | {"window": 3},
    "BDA-sent": WINDOW | {"window": "sentence"},
    "SDA-6": {"family": "syntax", "dependencies": 6},
    "SDA-21": {"family": "syntax", "dependencies": 21},
}


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument(
        "--features", nargs="+", type=int, default=[5000, 50_000, 100_000, 200_000, 300_000]
    )
    parser.add_argument("--parse", type=int, metavar="TOKENS")
    options = parser.parse_args()
    sweep = {f"{name}-{count}": (name, count) for name in MEASURES for count in options.features}
    settings = {
        f"measures.{full_name}.{key}": value
        for full_name, (name, count) in sweep.items()
        for key, value in (MEASURES[name] | {"features": count}).items()
    }
    if options.parse:
        settings["parsing.tokens"] = options.parse

    print_header("features")
    with (
        tempfile.TemporaryDirectory() as folder,
        built(Path(folder), options.corpus, options.gold, settings) as thesaurus,
    ):
        for measure in thesaurus.measures():
            if measure.name in sweep and not measure.lacks:
                name, count = sweep[measure.name]
                print_row(
                    count, name, thesaurus.evaluate([options.gold], [measure.name])[0].figures
                )


if __name__ == "__main__":
    main()
