"""Times every command, Python method, SQL view and function, and export, on a built project.

    python benchmarks/interfaces.py thesaurus.toml [--only REGEX] [--skip REGEX] [--seconds 2]

The server runs throughout. A command is timed as a whole process. A method is called on one
`Thesaurus`, so only its first call imports and reads what later ones reuse. After its first time, a
row is repeated with other terms until its seconds are used up. "CPU" leaves out PostgreSQL's. Every
decision is withdrawn, and the run fails unless the published thesaurus is as it was found.
"""

import argparse
import os
import re
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from experiments import proposed_pairs

from thesaurus import Thesaurus, UserError
from thesaurus.model.exports import FORMATS, SYNTAXES

PAIRS, MOST_ROUNDS = 500, 25
# These make, replace or serve a thesaurus. gensim_race.py and web_api.py time the most of them.
UNTIMED = {"build", "load", "publish", "rollback", "restore", "upgrade", "close", "editing"}
UNTIMED |= {"deliver", "revert", "merge", "split"}  # each is an export, or a decision like another
BARE = ["status", "builds", "diff", "measures", "proposals", "faults", "unmentioned", "trends"]
SQL = {
    **dict.fromkeys(("relation", "term", "scored_pair", "context"), "{} WHERE term = %(a)s"),
    **dict.fromkeys(("sense", "word_link"), "{} WHERE headword = lower(%(a)s)"),
    "concept": "{} WHERE uri = (SELECT min(concept) FROM thesaurus.term WHERE term = %(a)s)",
    "meaning_link": "{} WHERE meaning = length(%(a)s)",
    "hit_count": "{} WHERE term = lower(%(a)s)",
    "document": "{} WHERE name = (SELECT name FROM thesaurus.document LIMIT 1) LIMIT 1",
    **dict.fromkeys(("find", "entry", "ancestors", "descendants"), "{}(upper(%(a)s))"),
    "evidence": "{}(%(a)s, %(b)s)",
    "expand_query": "{}(%(a)s || ' ' || %(b)s, types => '{{synonym,related}}')",
}
STATE = """
    SELECT (SELECT sum(hashtext(r::text)) FROM thesaurus.relation AS r),
        (SELECT sum(hashtext(t::text)) FROM thesaurus.term AS t),
        (SELECT sum(hashtext(c::text)) FROM thesaurus.concept AS c WHERE NOT deprecated)
"""


class Job(NamedTuple):
    """Each part is given a published pair of terms. Only `work` is timed."""

    name: str
    work: Callable
    before: Callable = lambda a, b: None
    after: Callable = lambda a, b: None


def decision_jobs(thesaurus, prefix, decide, folder):
    def undo_pair(a, b):
        thesaurus.undo(a, b)

    def undo_term(a, b):
        thesaurus.undo(a)

    def write_file(a, b):
        (folder / "decided.tsv").write_text(f"action\tterm\trelated\nreject\t{a}\t{b}\n", "utf-8")

    for action in ("accept", "reject", "add"):
        yield Job(prefix + action, partial(decide, action), after=undo_pair)
    yield Job(prefix + "retype", lambda a, b: decide("retype", a, b, "related"), after=undo_pair)
    for action in ("prefer", "keep", "block"):
        yield Job(prefix + action, lambda a, b, act=action: decide(act, a), after=undo_term)
    yield Job(prefix + "undo", partial(decide, "undo"), before=thesaurus.reject)
    name = "import" if "decide" in prefix else "import_decisions"
    yield Job(prefix + name, lambda *_: decide(name, folder / "decided.tsv"), write_file, undo_pair)


def command_jobs(thesaurus, folder):
    def run(*arguments):
        line = [Path(sys.executable).with_name("thesaurus"), *arguments]
        environment = os.environ | {"THESAURUS_CONFIG": str(thesaurus.project.file)}
        done = subprocess.run(line, capture_output=True, text=True, cwd=folder, env=environment)
        if done.returncode:
            raise UserError(done.stderr.splitlines()[-1].removeprefix("Error: "))

    def job(*arguments):
        line = " ".join(arguments).format("TERM", "OTHER")
        return Job(f"thesaurus {line}", lambda *pair: run(*(w.format(*pair) for w in arguments)))

    lines = ["--help", "similar {0}", "explain {0} {1}", "expand {0} {1}", "score one.tsv", *BARE]
    lines += ["score gold.tsv", "evaluate gold.tsv", "report out.html gold.tsv", "fit gold.tsv"]
    lines += ["export skos out.ttl", "export csv out.csv", "db url", "db backup out.zip"]
    lines += ["decide list", "decide conflicts", "decide export out.csv"]
    yield from (job(*line.split()) for line in lines)
    yield job("sql", "SELECT 1")
    yield from decision_jobs(thesaurus, "thesaurus decide ", partial(run, "decide"), folder)


def method_jobs(thesaurus, folder, pairs):
    def call(name, *arguments):
        return getattr(thesaurus, name)(*arguments)

    def fixed(name, *arguments):
        return Job(f"Thesaurus.{name}", lambda *_: call(name, *arguments))

    yield Job("Thesaurus.similar", lambda a, b: thesaurus.similar(a))
    yield Job("Thesaurus.explain", thesaurus.explain)
    yield Job("Thesaurus.examples", lambda a, b: thesaurus.examples(a))
    yield Job("Thesaurus.expand", lambda a, b: thesaurus.expand(f"{a} {b}"))
    yield Job("Thesaurus.score, one pair", lambda *pair: thesaurus.score([pair]))
    yield Job(f"Thesaurus.score, {len(pairs)} pairs", lambda *_: thesaurus.score(pairs))
    yield from map(fixed, [*BARE, "decisions", "conflicts", "history"])
    yield fixed("sql", "SELECT 1")
    yield from (fixed(name, [folder / "gold.tsv"]) for name in ("evaluate", "fit"))
    yield fixed("report", folder / "out.html", [folder / "gold.tsv"])
    yield fixed("export_decisions", folder / "out.csv")
    yield fixed("backup", folder / "out.zip")
    yield from decision_jobs(thesaurus, "Thesaurus.", call, folder)
    exports = [(f"skos, {syntax}", "skos", {"syntax": syntax}) for syntax in SYNTAXES]
    for name, format, options in exports + [(each, each, {}) for each in FORMATS if each != "skos"]:
        write = partial(thesaurus.export, format, folder / "out", **options)
        yield Job(f"Thesaurus.export {name}", lambda *_, write=write: write())


def sql_jobs(thesaurus):
    """A view with no query of its own here is read for its first page."""
    public = """
        SELECT viewname AS name FROM pg_views WHERE schemaname = 'thesaurus' UNION
        SELECT proname FROM pg_proc WHERE pronamespace = 'thesaurus'::regnamespace ORDER BY 1"""
    for name in (row["name"] for row in thesaurus.sql(public)):
        query = SQL.get(name, "{} LIMIT 100").format(f"SELECT * FROM thesaurus.{name}")
        yield Job(f"SQL {name}", lambda a, b, query=query: thesaurus.sql(query, {"a": a, "b": b}))


def write_pairs(folder, pairs):
    """The published pairs count as related, and each term with another's partner as random."""
    rows = [(a, b, "related") for a, b in pairs]
    rows += [(a, b, "random") for (a, _), (_, b) in zip(pairs[1:], pairs, strict=False)]
    for name, lines in {"gold.tsv": rows, "one.tsv": rows[:1]}.items():
        (folder / name).write_text("".join("\t".join(row) + "\n" for row in lines), "utf-8")


def clocks():
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.perf_counter(), time.process_time() + children.ru_utime + children.ru_stime


def timed(job, pairs, seconds):
    """The cells of its row."""
    rounds = []
    for pair in pairs[:MOST_ROUNDS]:
        try:
            job.before(*pair)
            started = clocks()
            job.work(*pair)
        except UserError as error:
            return f"refused: {str(error)[:60]}"
        rounds.append([1000 * (now - then) for now, then in zip(clocks(), started, strict=True)])
        job.after(*pair)
        if sum(wall for wall, _ in rounds[1:]) >= 1000 * seconds:
            break
    wall, cpu = map(median, zip(*(rounds[1:] or rounds), strict=True))
    return f"{rounds[0][0]:10,.1f}{wall:10,.1f}{cpu:10,.1f}{len(rounds):8}"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("config")
    parser.add_argument("--only", default="", metavar="REGEX", help="rows to time, by name")
    parser.add_argument("--skip", default="^$", metavar="REGEX", help="rows to leave out")
    parser.add_argument("--seconds", type=float, default=2, help="for each row")
    options = parser.parse_args()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package has its bytecode
    with Thesaurus(options.config) as thesaurus, TemporaryDirectory() as scratch:
        folder, found = Path(scratch), (thesaurus.sql(STATE), thesaurus.decisions())
        decided = {term for each in found[1] for term in (each.term, each.related)}
        pairs = [pair for pair in proposed_pairs(thesaurus, PAIRS) if decided.isdisjoint(pair)]
        write_pairs(folder, pairs)
        jobs = [*command_jobs(thesaurus, folder), *method_jobs(thesaurus, folder, pairs)]
        named = {re.split(r"\W", job.name)[1] for job in jobs if job.name[0] == "T"}
        if untimed := {name for name in dir(Thesaurus) if name[0] != "_"} - named - UNTIMED:
            print("Not timed:", *sorted(untimed))
        print(f"{'milliseconds':38}{'first':>10}{'median':>10}{'CPU':>10}{'rounds':>8}")
        for job in [*jobs, *sql_jobs(thesaurus)]:
            if re.search(options.only, job.name) and not re.search(options.skip, job.name):
                print(f"{job.name:38}{timed(job, pairs, options.seconds)}", flush=True)
        if (thesaurus.sql(STATE), thesaurus.decisions()) != found:
            raise SystemExit("The thesaurus is not as it was found.")


if __name__ == "__main__":
    main()
