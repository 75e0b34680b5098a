"""The command that writes the thesaurus to a file."""

import logging
from typing import Annotated

from typer import Argument, Option

from thesaurus.cli.common import comma_separated, open_thesaurus
from thesaurus.model.exports import FORMATS, KINDS, QUESTIONS, STATUSES, STDOUT, SYNTAXES, TYPES

log = logging.getLogger(__name__)


def export(
    format: Annotated[str, Argument(help=f"One of {', '.join(FORMATS)}, {QUESTIONS}.")],
    out: Annotated[str, Argument(help="The file to write, or - for stdout.")],
    min_score: Annotated[float | None, Option(help="Leave out weaker guesses.")] = None,
    max_rank: Annotated[int | None, Option(help="Leave out lower-ranked guesses.")] = None,
    types: Annotated[
        list[str] | None, Option("--type", help=f"Keep only these, of {','.join(TYPES)}.")
    ] = None,
    statuses: Annotated[
        list[str] | None, Option("--status", help=f"Keep only these, of {','.join(STATUSES)}.")
    ] = None,
    kinds: Annotated[
        list[str] | None,
        Option("--kind", help=f"proposals, additions: only these, of {','.join(KINDS)}."),
    ] = None,
    syntax: Annotated[
        str | None, Option(help=f"skos, additions: {', '.join(SYNTAXES)}. By default, as OUT ends.")
    ] = None,
    subjects: Annotated[
        bool | None,
        Option(help="skos: write the subjects as collections. By default, unless it is kept."),
    ] = None,
    max_rules: Annotated[
        int | None, Option(help="solr: leave out the weakest guesses, down to so many rules.")
    ] = None,
    stop_words: Annotated[
        str | None, Option(metavar="FILE", help="solr: your analyser's list, if not Lucene's own.")
    ] = None,
) -> None:
    """Write the thesaurus as SKOS, a search engine's synonyms, CSV or JSON Lines.

    `proposals` is a spreadsheet for an editor to mark. With a kept vocabulary, only that and
    `additions`, which is SKOS, hold any guess. `questions` is a batch for a language model.
    """
    exported = open_thesaurus().export(
        format,
        out,
        min_score=min_score,
        max_rank=max_rank,
        types=comma_separated(types),
        statuses=comma_separated(statuses),
        kinds=comma_separated(kinds),
        syntax=syntax,
        subjects=subjects,
        max_rules=max_rules,
        stop_words=stop_words,
    )
    log.info("Wrote %s to %s.", exported, "stdout" if out == STDOUT else out)
    for note in exported.notes:
        log.info(note)
