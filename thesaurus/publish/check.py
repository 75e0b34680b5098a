"""The publication check: is this build a collapse, or one that was already rolled back?

A difference that a change of the configuration explains is not held against it.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from msgspec import convert

from thesaurus.config import Check, Config
from thesaurus.model.draft import Draft
from thesaurus.publish.builds import BuildRow, method, recorded
from thesaurus.publish.comparison import churn, overlap
from thesaurus.store.sources import CORPORA, DICTIONARIES
from thesaurus_etl.arrays import Ints

FEWEST_LOST = 10  # striking a few lines from a short list is an edit, whatever share they are

Counts = dict[str, int]  # by the words that name each in a message


class Drafted(NamedTuple):
    """A build, with what the check compares it by."""

    build: BuildRow
    draft: Draft
    documents: Ints  # the start of each one's hash; none if the build did not record them


class Verdict(NamedTuple):
    objections: list[str]  # a sentence for each reason to hold the build back
    churn: float
    peaks: Counts  # what the next build's counts are to be compared with


def verdict(old: Drafted, new: Drafted, rolled_back: Sequence[Drafted], limits: Check) -> Verdict:
    """Compare a new build with the published one, and with those rolled back since."""
    # Going by the highest count, and not the latest, catches a loss that takes several nights.
    peaks, found = {}, []
    for what, then, now, setting in _counts(old, new):
        peaks[what] = max(then, old.build.figures.get("peaks", {}).get(what, 0))
        found.append(_loss(what, peaks[what], now, limits, setting))
    replaced = churn(old.draft, new.draft)
    if replaced > _churn_allowed(old, new, limits):
        found.append(
            f"{replaced:.0%} of the relations are gone or replaced"
            f" (`check.max_churn` is {limits.max_churn:g})."
        )
    if _keeps_vocabulary(old.build) and not _keeps_vocabulary(new.build):
        found.append("No source is a kept vocabulary any more, so exports would hold guesses.")
    found += _gold_losses(old.build, new.build, limits)
    found += [
        f"It repeats build {bad.build.id}, which was rolled back."
        for bad in rolled_back
        if _repeats(new, bad, old)
    ]
    objections = [*filter(None, found)]
    # A held build is published only by hand, which accepts its counts as the new standard.
    return Verdict(objections, replaced, {} if objections else peaks)


def _counts(old: Drafted, new: Drafted) -> Iterator[tuple[str, int, int, str]]:
    """Yield the counts that nothing the user did explains: name, old, new, and the limit's key."""
    before, after = _settings(old.build), _settings(new.build)
    then, now = old.build.figures, new.build.figures
    for name, source in old.build.inputs.items():
        if name in new.build.inputs and _source(before, name) == _source(after, name):
            for unit, count in source["volumes"].items():
                # A new release may take less of a page for prose.
                if unit != "characters" or then.get("release") == now["release"]:
                    remaining = new.build.inputs[name]["volumes"].get(unit, 0)
                    yield f"The {unit} of the source '{name}'", count, remaining, "max_source_loss"
    if _choice_of_terms(before) == _choice_of_terms(after):
        yield "The terms", then["terms"], now["terms"], "max_term_loss"
    if before == after:
        yield "The relations", then["relations"], now["relations"], "max_relation_loss"


def _churn_allowed(old: Drafted, new: Drafted, limits: Check) -> float:
    """A larger corpus explains churn, unless the documents are other ones."""
    if _settings(old.build) != _settings(new.build):
        return 1
    if not _mostly_among(old.documents, new.documents):
        return limits.max_churn
    growth = max(characters(new.build) / max(characters(old.build), 1), 1)
    return 1 - (1 - limits.max_churn) / growth


def _repeats(new: Drafted, bad: Drafted, good: Drafted) -> bool:
    """Tell whether a build has all that set a bad build apart, or has come out more like it."""
    was, became, now = (_ingredients(each.build) for each in (good, bad, new))
    changed = [key for key in was | became if was.get(key) != became.get(key)]
    added = np.setdiff1d(bad.documents, good.documents)
    removed = np.setdiff1d(good.documents, bad.documents)
    is_unmended = (
        all(now.get(key) == became.get(key) for key in changed)
        and (not len(added) or _mostly_among(added, new.documents))
        and not _mostly_among(removed, new.documents)
    )
    return is_unmended or overlap(new.draft, bad.draft) > overlap(new.draft, good.draft)


def _mostly_among(documents: Ints, others: Ints) -> bool:
    return 2 * int(np.isin(documents, others).sum()) > len(documents)


def _ingredients(build: BuildRow) -> dict[tuple[str, str], Any]:
    """Each setting, and the checksum of each source other than the corpora."""
    settings = _settings(build)
    sources = settings.pop("sources")
    checksums = {
        ("checksum", name): source["checksum"]
        for name, source in build.inputs.items()
        if sources.get(name, {}).get("kind") not in CORPORA
    }
    tables = {("source", name): table for name, table in sources.items()}
    return checksums | tables | {("setting", key): value for key, value in settings.items()}


def characters(build: BuildRow) -> int:
    return sum(source["volumes"].get("characters", 0) for source in build.inputs.values())


def _keeps_vocabulary(build: BuildRow) -> bool:
    return any(table["kind"] == "skos" for table in build.config["sources"].values())


def _settings(build: BuildRow) -> dict[str, Any]:
    sources = {name: table | {"licence": ""} for name, table in build.config["sources"].items()}
    # An earlier release did not record the settings that it lacked.
    return method(recorded(convert(build.config, Config))) | {"sources": sources}


def _source(settings: dict[str, Any], name: str) -> Any:
    """What decides how much a source holds. A term list may be named under [vocabulary]."""
    return settings["language"], settings["sources"].get(name) or settings["vocabulary"]["terms"]


def _choice_of_terms(settings: dict[str, Any]) -> Any:
    sources = [table for table in settings["sources"].values() if table["kind"] not in DICTIONARIES]
    return settings["language"], settings["vocabulary"], sources


def _loss(what: str, then: int, now: int, limits: Check, setting: str) -> str | None:
    limit = getattr(limits, setting)
    if then - now < FEWEST_LOST or then - now <= limit * then:
        return None
    return (
        f"{what} fell by {1 - now / then:.0%}, from {then:,} to {now:,}"
        f" (`check.{setting}` is {limit:g})."
    )


def _gold_losses(old: BuildRow, new: BuildRow, limits: Check) -> Iterator[str]:
    """No change of configuration excuses these: catching a bad one is what gold is for."""
    for checksum, now in new.figures["gold"].items():
        then = old.figures["gold"].get(checksum, now)
        if then["figure"] - now["figure"] > limits.max_gold_loss:
            yield (
                f"The figure for {now['name']} fell from {then['figure']:.3f} to"
                f" {now['figure']:.3f} (`check.max_gold_loss` is {limits.max_gold_loss:g})."
            )
