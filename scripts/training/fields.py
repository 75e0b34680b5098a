"""Writes a project for each of the fields that the shipped trees are trained on.

    python scripts/training/fields.py DATA FOLDER

A project named FIELD+ has Wiktionary and DBpedia as well as WordNet. So has FIELD-terms, whose
vocabulary is a list of the labels of the field's own thesaurus.

DATA holds the corpora that docs/methods.md lists. The manuals are Debian's packages
postgresql-doc-15, python-django-doc, python-sqlalchemy-doc, sphinx-doc and linux-doc-6.1.
"""

import json
import lzma
import re
import sys
from pathlib import Path

MANUALS = Path("/usr/share/doc")
WORDS = 2_500_000  # in each selection from Wikipedia
LISTED = ("physics", "agriculture")
# A selection has the articles in which these words are densest.
SUBJECTS = {
    "biology": "cell gene protein enzyme tissue organism bacteria virus hormone disease symptom"
    " infection blood species molecule receptor",
    "chemistry": "chemical compound acid oxide ion atom reaction mineral alloy metal solvent"
    " crystal isotope rock sediment",
    "economics": "economic market price tax bank investment capital firm income financial monetary"
    " contract debt trade insurance",
}


def select_articles(data, folder):
    files = sorted(data.glob("corpora/wikipedia/*.jsonl.xz"))
    lines = [line.decode() for f in files for line in lzma.decompress(f.read_bytes()).splitlines()]
    for field, words in SUBJECTS.items():
        pattern = re.compile(f" (?:{words.replace(' ', '|')})s? ")
        room = WORDS
        with (folder / f"{field}.jsonl").open("w", encoding="utf-8") as out:
            for line in sorted(lines, key=lambda x: -len(pattern.findall(x)) / (len(x) + 3000)):
                out.write(line + "\n")
                if (room := room - line.count(" ")) < 0:
                    break


def source(name, kind, path):
    return f'\n[sources.{name}]\nkind = "{kind}"\npath = {json.dumps(str(path))}\n'


def write_project(folder, text):
    folder.mkdir(exist_ok=True)
    (folder / "thesaurus.toml").write_text(text, "utf-8")


def main(data, folder):
    folder.mkdir(parents=True, exist_ok=True)
    select_articles(data, folder)
    kernel = ("admin-guide", "networking", "filesystems", "core-api", "mm", "scheduler", "locking")
    paths = {
        **{
            name: [data / f"fields/{name}/corpus.jsonl.xz"]
            for name in ("physics", "agriculture", "law")
        },
        **{name: [folder / f"{name}.jsonl"] for name in SUBJECTS},
        "general": [data / "corpora/wikipedia/enwiki-000.jsonl.xz"],
        "articles": [data / "corpora/wikipedia/enwiki-003.jsonl.xz"],
        "encyclopedia": [data / "corpora/wikipedia/enwiki-00[123].jsonl.xz"],
        "postgresql": [MANUALS / "postgresql-doc-15/html"],
        "django": [MANUALS / "python-django-doc/html/**/*.html"],
        "sqlalchemy": [MANUALS / "python-sqlalchemy-doc/html/**/*.html"],
        "sphinx": [MANUALS / "sphinx-doc/html/**/*.html"],
        "linux": [MANUALS / f"linux-doc-6.1/html/{part}" for part in kernel],
        **{
            name: [data / f"languages/{name}.jsonl.xz"]
            for name in ("law-de", "law-fr", "agriculture-es")
        },
    }
    dictionaries = source("wiktionary", "wiktionary", data / "dictionaries/wiktionary-en.jsonl.gz")
    dictionaries += source("abstracts", "dbpedia", data / "dictionaries/*.nt.*")
    for field, own in paths.items():
        language = field.partition("-")[2] or "en"
        text = f'language = "{language}"\n'
        text += "\n[vocabulary]\nsize = 20000\n" if field == "encyclopedia" else ""
        text += "".join(source(f"documents{at}", "corpus", path) for at, path in enumerate(own))
        if language == "en":
            text += '\n[sources.wordnet]\nkind = "wordnet"\n'
            write_project(folder / f"{field}+", text + dictionaries)
        write_project(folder / field, text)
        if field in LISTED:
            listed = text + dictionaries + '\n[vocabulary]\nterms = "terms.txt"\n'
            write_project(folder / f"{field}-terms", listed)
            entries = (data / f"fields/{field}/gold.jsonl").read_text("utf-8").splitlines()
            labels = sorted({json.loads(entry)["labels"][0] for entry in entries})
            (folder / f"{field}-terms/terms.txt").write_text("\n".join(labels), "utf-8")


if __name__ == "__main__":
    main(*(Path(each).absolute() for each in sys.argv[1:]))
