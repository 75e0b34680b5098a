"""A user's program, which knows only the documented names and so runs under any release.

As a script, it takes a JSON map of project folders to database URLs, and prints what it saw.
"""

import json
import os
import sys
from dataclasses import asdict
from pathlib import Path

import thesaurus as package
from thesaurus import Thesaurus

PAIRS = [("dog", "cat"), ("Cars", "truck"), ("dog", "hammer"), ("dog", "zzyzx")]
FORMATS = ["skos", "solr", "csv", "jsonl", "terms"]
VIEWS = "SELECT viewname FROM pg_views WHERE schemaname = 'thesaurus'"


def decide_without_vocabulary(editor):
    editor.accept("car", "automobile")
    editor.reject("dog", "cat", "Not alike, says Zoë")
    editor.retype("wheat", "grain", "broader")
    editor.add("dog", "wolf", "related")
    editor.add("wheat", "einkorn", "narrower")
    editor.add("truck", "lorry", "synonym")
    editor.add("PSV", "bus", "expansion")
    editor.prefer("automobile")
    editor.keep("barley")
    editor.block("hoe")


def decide_with_vocabulary(editor):
    editor.accept("automobile", "Cars")
    editor.reject("cow", "Dogs", "Not alike, says Zoë")
    editor.retype("horse", "Animals", "broader")
    editor.add("Dogs", "wolf", "narrower")
    editor.add("wolf", "grey wolf", "synonym")
    editor.add("Cats", "Cars", "related")
    editor.prefer("grey wolf")
    editor.keep("barley")
    editor.block("hoe")


def plain(value):
    """Turn dataclasses, tuples and times into what JSON has."""
    return json.loads(json.dumps(value, default=_as_json))


def _as_json(value):
    return asdict(value) if hasattr(value, "__dataclass_fields__") else str(value)


def known_fields(now, then):
    """Leave out of `now` the fields that `then` lacks."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {name: known_fields(now[name], then[name]) for name in then if name in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return [*map(known_fields, now, then)]
    return now


def read_views(thesaurus):
    names = [row["viewname"] for row in thesaurus.sql(VIEWS)]
    return plain({name: thesaurus.sql(f"TABLE thesaurus.{name}") for name in names})


def read_everything(thesaurus):
    terms = [row["term"] for row in thesaurus.sql("SELECT term FROM thesaurus.term")]
    exports, file = {}, thesaurus.project.folder / "export.ttl"
    for format in FORMATS:
        thesaurus.export(format, file)
        exports[format] = file.read_bytes().decode()
    seen = {
        "entries": {term: thesaurus.similar(term) for term in terms},
        "exports": exports,
        "decisions": thesaurus.decisions(),
        "conflicts": thesaurus.conflicts(),
        "status": thesaurus.status(),
        "builds": thesaurus.builds(),
        "diff": thesaurus.diff(),
        "expand": thesaurus.expand("rusty cars"),
    }
    return plain(seen)


def read_scores(thesaurus):
    explained = thesaurus.explain("car", "truck")
    seen = {
        "fused": thesaurus.score(PAIRS),
        "resnik": thesaurus.score(PAIRS, "WN-Resnik"),
        "explained": explained.scores,
        "senses": [sense.definition for sense in explained.senses],
        "examples": [example.sentence for example in explained.examples],
    }
    return plain(seen)


def work(folder, url):
    os.environ["THESAURUS_DATABASE_URL"] = url
    with Thesaurus(folder / "thesaurus.toml") as thesaurus:
        thesaurus.build()
        has_vocabulary = (folder / "kept.ttl").exists()
        with thesaurus.editing() as editor:
            (decide_with_vocabulary if has_vocabulary else decide_without_vocabulary)(editor)
        first_relations = read_views(thesaurus)["relation"]
        (folder / "later.jsonl").rename(folder / "farm-later.jsonl")
        thesaurus.build()
        thesaurus.export_decisions(folder / "decisions.csv")
        thesaurus.backup(folder / "backup.zip")
        return {
            "package": package.__file__,
            "first_relations": first_relations,
            "views": read_views(thesaurus),
            "everything": read_everything(thesaurus),
            "scores": read_scores(thesaurus),
        }


if __name__ == "__main__":
    print(json.dumps({name: work(Path(name), url) for name, url in json.load(sys.stdin).items()}))
