"""The publication check: is this build a collapse, beside the one that is published?

A difference that a change of the configuration explains is not held against it.
"""

from collections.abc import Iterator
from typing import Any

from thesaurus.build.records import BuildRow, method
from thesaurus.config import Check
from thesaurus.load.sources import DICTIONARIES

FEWEST_LOST = 10  # striking a few lines from a short list is an edit, whatever share they are
GROWTH = 1.25  # a source that has grown by more explains any churn


def objections(old: BuildRow, new: BuildRow, limits: Check) -> list[str]:
    """A sentence for each limit that the new build passes."""
    before, after = _settings(old), _settings(new)
    volumes = [
        (name, unit, count, new.inputs[name]["volumes"].get(unit, 0))
        for name, source in old.inputs.items()
        if name in new.inputs and _source(before, name) == _source(after, name)
        for unit, count in source["volumes"].items()
    ]
    found = [
        _loss(f"The {unit} of the source '{name}'", then, now, limits, "max_source_loss")
        for name, unit, then, now in volumes
    ]
    if _choice_of_terms(before) == _choice_of_terms(after):
        then, now = old.figures["terms"], new.figures["terms"]
        found.append(_loss("The terms", then, now, limits, "max_term_loss"))
    if before == after and old.figures["algorithms"] == new.figures["algorithms"]:
        then, now = old.figures["relations"], new.figures["relations"]
        found.append(_loss("The relations", then, now, limits, "max_relation_loss"))
        has_grown = any(now > GROWTH * then for *_, then, now in volumes)
        if new.figures["churn"] > limits.max_churn and not has_grown:
            found.append(
                f"{new.figures['churn']:.0%} of the relations are gone or replaced"
                f" (`check.max_churn` is {limits.max_churn:g})."
            )
    if _keeps_vocabulary(before) and not _keeps_vocabulary(after):
        found.append("No source is a kept vocabulary any more, so exports would hold guesses.")
    return [*filter(None, found), *_gold_losses(old, new, limits)]


def _keeps_vocabulary(settings: dict[str, Any]) -> bool:
    return any(table["kind"] == "skos" for table in settings["sources"].values())


def _settings(build: BuildRow) -> dict[str, Any]:
    sources = {name: table | {"licence": ""} for name, table in build.config["sources"].items()}
    return method(build.config) | {"sources": sources}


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
