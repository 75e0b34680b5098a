"""The commands that ask the thesaurus something."""

import csv
import json
import math
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, echo, secho

from thesaurus.cli.common import Json, open_thesaurus, printable, show, show_json
from thesaurus.config import Project
from thesaurus.query.entries import Entry, read_entry
from thesaurus.store.database import bare_snapshot

_ROLES = {"broader": "  (class)", "narrower": "  (instance)"}


def similar(
    term: Annotated[list[str], Argument(metavar="TERM", help="In any spelling, or a URI.")],
    limit: Annotated[
        int | None, Option(min=1, max=1_000_000, help="Show only the best few.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Show a term's entry."""
    with bare_snapshot(Project.read()) as session:
        entry = read_entry(session, " ".join(term), limit)
    if as_json:
        show_json(entry)
    else:
        for each in (entry, *entry.other_senses):
            show_entry(each)


def show_entry(entry: Entry) -> None:
    use = "" if entry.preferred == entry.term else f"  (use: {entry.preferred})"
    uri = f"  <{entry.concept}>" if entry.status == "imported" else ""
    uses = f"  {entry.frequency:,} uses" if entry.sense else ""
    secho(printable(entry.term + use + uri) + uses, bold=True)
    if entry.definition:
        origin = ", ".join(filter(None, (entry.definition_origin, entry.definition_document)))
        echo(printable(f"  {entry.definition}  [{origin}]"))
    if entry.subject:
        echo(printable(f"  Subject: {entry.subject}"))
    for relation in entry.relations:
        status = "" if relation.status == "proposed" else f"  ({relation.status})"
        role = _ROLES[relation.type] if relation.instantial else ""
        related = printable(relation.related + role + status)
        echo(f"  {relation.score:.2f}  {relation.type:8}  {related}")
    if not entry.relations:
        echo("  No term is close enough to list.")


def explain(term: str, other: str, as_json: Json = False) -> None:
    """Show the evidence for a pair: scores, dictionary senses, shared contexts and sentences."""
    found = open_thesaurus().explain(term, other)
    if as_json:
        show_json(found)
        return
    relation, width = found.relation, max(map(len, found.scores))
    verdict = f"{relation.type}, rank {relation.rank}" if relation else "not published"
    sections = {
        f"{found.term} → {found.other}: {verdict}": [found.reason] if found.reason else [],
        "Language model": [each.text for each in found.verdicts],
        "Scores": [
            f"{name:{width}}  {'unknown' if score is None else f'{score:6.3f}'}"
            for name, score in found.scores.items()
        ],
        "Senses, by fit to the corpus": [
            f"{sense.weight:.2f}  {sense.term} ({sense.source}): {sense.definition}"
            for sense in found.senses
        ],
        "Shared contexts": [", ".join(found.shared_contexts)] if found.shared_contexts else [],
        "Examples": [example.sentence for example in found.examples],
    }
    for number, (heading, lines) in enumerate(sections.items()):
        if lines or not number:
            secho("\n" * bool(number) + printable(heading), bold=True)
            echo("".join(f"  {printable(line)}\n" for line in lines), nl=False)


def expand(
    query: Annotated[list[str], Argument(metavar="QUERY", help="As a searcher typed it.")],
    as_json: Json = False,
) -> None:
    """Show a query's own terms, then weighted terms to add to it."""
    show([each._asdict() for each in open_thesaurus().expand(" ".join(query))], as_json)


def score(
    pairs: Annotated[Path, Argument(help="A table with two terms on each row.")],
    measure: Annotated[
        str | None, Option(metavar="NAME", help="By default, the published fusion.")
    ] = None,
    encoding: Annotated[str, Option(help="The file's encoding.")] = "utf-8",
    as_json: Json = False,
) -> None:
    """Score pairs of terms, and print TSV. An unknown pair's score is empty."""
    from thesaurus_etl.sources.pairs import read_pairs
    from thesaurus_etl.sources.source import Source

    thesaurus = open_thesaurus()
    asked = [pair[:2] for pair in read_pairs(pairs, Source(encoding=encoding).text_encoding)]
    scores = thesaurus.score(asked, measure)
    columns = ("term", "related", "score")
    rows = [(*pair, found) for pair, found in zip(asked, scores, strict=True)]
    if as_json:
        show_json([dict(zip(columns, row, strict=True)) for row in rows])
        return
    writer = csv.writer(sys.stdout, delimiter="\t", lineterminator="\n")
    writer.writerow(columns)
    writer.writerows((a, b, "" if found is None else f"{found:.8g}") for a, b, found in rows)
    sys.stdout.flush()  # a closed pipe is handled quietly here, but not at exit


def measures(as_json: Json = False) -> None:
    """List the measures, and what this project lacks for any that it cannot use."""
    found = open_thesaurus().measures()
    if as_json:
        show_json(found)
        return
    rows = []
    for each in found:
        state = "built" if each.built else "available"
        state = f"needs {' and '.join(each.lacks)}" if each.lacks else state
        rows.append(
            {"measure": each.name, "group": each.family, "state": state, "what": each.description}
        )
    show(rows, as_json)


def sql(
    query: Annotated[str, Argument(help="The statement, or - to read it from stdin.")],
    as_json: Json = False,
) -> None:
    """Run a query on the thesaurus's database."""
    rows = open_thesaurus().sql(sys.stdin.read().removeprefix("\ufeff") if query == "-" else query)
    show([{name: _plain(value) for name, value in row.items()} for row in rows], as_json)


def _plain(value: object) -> object:
    """Write bytes, and the numbers that JSON lacks, as PostgreSQL does."""
    if isinstance(value, list):
        return [*map(_plain, value)]
    if isinstance(value, float) and not math.isfinite(value):
        return json.dumps(value)
    return f"\\x{value.hex()}" if isinstance(value, bytes) else value
