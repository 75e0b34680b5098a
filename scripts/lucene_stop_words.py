"""Copies the stop lists of Lucene's analysers out of its jars, for `export solr`.

    python scripts/lucene_stop_words.py lucene-analy*.jar

Give the jars of every version that the export should suit: a language gets the words of them all.
"""

import argparse
from collections import defaultdict
from pathlib import Path
from textwrap import fill
from zipfile import ZipFile

from thesaurus.query.search.lucene import STOP_LISTS, parse_stop_words

SAME_CODE = "ar bg ca el et fa ga gl hi hy id lt lv pl ro tr uk"
FOLDERS = {code: [code] for code in SAME_CODE.split()} | {"br": ["pt"], "cz": ["cs"], "sr": ["hbs"]}
SNOWBALL = {
    "danish": ["da"],
    "dutch": ["nl"],
    "finnish": ["fi"],
    "french": ["fr"],
    "german": ["de"],
    "hungarian": ["hu"],
    "irish": ["ga"],
    "italian": ["it"],
    "norwegian": ["nb", "nn"],
    "portuguese": ["pt"],
    "russian": ["ru"],
    "spanish": ["es"],
    "swedish": ["sv"],
}
LANGUAGES = {f"{folder}/stopwords.txt": codes for folder, codes in FOLDERS.items()}
LANGUAGES |= {f"snowball/{name}_stop.txt": codes for name, codes in SNOWBALL.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("jars", type=Path, nargs="+")
    words = defaultdict(set)
    for path in parser.parse_args().jars:
        with ZipFile(path) as jar:
            for name in jar.namelist():
                for code in LANGUAGES.get(name.removeprefix("org/apache/lucene/analysis/"), ()):
                    words[code] |= parse_stop_words(jar.read(name).decode("utf-8-sig"))
    for code, listed in words.items():
        text = fill(" ".join(sorted(listed)), 100, break_on_hyphens=False)
        (STOP_LISTS / f"{code}.txt").write_text(f"{text}\n", "utf-8")


if __name__ == "__main__":
    main()
