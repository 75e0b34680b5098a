"""A base vocabulary as SKOS: the original with what was accepted, or only the additions."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby
from typing import TextIO

from sqlalchemy import select

from thesaurus.config import Config
from thesaurus.curation.additions import additions
from thesaurus.curation.base_vocabulary import statements
from thesaurus.export import Exported
from thesaurus.export.proposals import chosen_proposals
from thesaurus.export.rdf import Node, Resource, property_name, writer
from thesaurus.export.snapshot import Snapshot
from thesaurus.export.subjects import collections
from thesaurus.model.decision import TYPE_OF_KIND, Decision
from thesaurus.model.exports import Export
from thesaurus.publish.edition import assemble_build, published_edition, stored_decisions
from thesaurus.query.reports import NoBaseVocabularyError, Proposal
from thesaurus.store.tables import proposal
from thesaurus_etl.errors import UserError
from thesaurus_etl.records import Statement
from thesaurus_etl.sources.skos.extensions import SKOS


def write_vocabulary(snapshot: Snapshot, wanted: Export, out: TextIO) -> Exported:
    if "proposed" in wanted.statuses or wanted.types or wanted.max_rank or wanted.min_score:
        raise UserError(
            "The SKOS of a kept vocabulary holds all of it and no guess, so it takes no filter but"
            " the statuses imported and accepted. Export proposals as `additions` or `proposals`."
        )
    write, build_id = writer(wanted), snapshot.build_id
    added = _additions(snapshot, []) if "accepted" in wanted.statuses else set()
    original = statements(snapshot.connection, build_id) if "imported" in wanted.statuses else ()
    sizes: list[int] = []
    resources = chain(_resources(original, added, sizes), collections(snapshot, wanted))
    out.writelines(write(resources, snapshot.config["language"]))
    notes = (f"The accepted additions are {len(added):,} of them.",) if added else ()
    return Exported(sum(sizes), "statements", notes + _reminders(added))


def write_additions(snapshot: Snapshot, wanted: Export, out: TextIO) -> Exported:
    if not snapshot.has_base:
        raise NoBaseVocabularyError
    if (wanted.statuses and "accepted" not in wanted.statuses) or "imported" in wanted.statuses:
        raise UserError("Additions take the status accepted, alone or with proposed.")
    write, with_guesses = writer(wanted), "proposed" in (wanted.statuses or ["proposed"])
    added = _additions(snapshot, chosen_proposals(snapshot, wanted) if with_guesses else [])
    out.writelines(write(_resources((), added, []), snapshot.config["language"]))
    return Exported(len(added), "statements", _reminders(added))


def _additions(snapshot: Snapshot, proposals: Sequence[Proposal]) -> set[Statement]:
    """List what is accepted, and these proposals as if they were, unless one would add a fault."""
    connection, build_id = snapshot.connection, snapshot.build_id
    if not (decisions := stored_decisions(connection)) and not proposals:
        return set()
    published = published_edition(connection)
    ours = {term.label: term for term in published.terms if term.status != "imported"}

    def decision(each: Proposal) -> Decision:
        ends = (each.term, each.concept), (each.related, each.related_concept)
        keys = [ours[label].key if label in ours else "" for label, _ in ends]
        uris = [None if label in ours else uri for label, uri in ends]
        action, kind = ("accept", TYPE_OF_KIND[each.kind]) if each.related else ("keep", None)
        return Decision(action, each.term, each.related, kind, None, None, *keys, *uris)  # type: ignore[arg-type]

    decisions += map(decision, _one_for_each_term(proposals))
    assembly = assemble_build(connection, build_id, decisions=decisions)
    # Unlike the view's evidence, the table's quotes no document: this file is for publishing.
    of_concepts = select(*proposal.c["term", "evidence"]).where(proposal.c.kind == "concept")
    reasons = dict(snapshot.rows(of_concepts))
    notes = {p.term: f"Proposed. {reasons[p.term]}" for p in proposals if p.kind == "concept"}
    return set(additions(assembly, published, notes, snapshot.config["base_uri"]))


def _one_for_each_term(proposals: Sequence[Proposal]) -> Iterator[Proposal]:
    """Yield the links, and each new term's first proposal: as a concept, or else as a label."""
    seen = set()
    for each in proposals:
        if each.kind not in ("concept", "label") or each.term not in seen:
            seen.add(each.term)
            yield each


def _reminders(added: Iterable[Statement]) -> tuple[str, ...]:
    if any(each.subject.startswith(Config().base_uri) for each in added):
        return ("New concepts have URIs at example.org. Set `base_uri` and build, then export.",)
    return ()


def _resources(
    original: Iterable[Statement], added: Iterable[Statement], sizes: list[int]
) -> Iterator[Resource]:
    """`original` comes in order of subject. The size of each resource goes into `sizes`."""
    waiting = defaultdict[str, list[Statement]](list)
    for statement in sorted(added, key=lambda each: each[:3]):
        waiting[statement.subject].append(statement)

    def resource(subject: str, about: list[Statement]) -> Resource:
        sizes.append(len(about))
        nodes = defaultdict[str, list[Node]](list)
        for _, predicate, *value in about:
            nodes[property_name(predicate)].append(Node._make(value))
        if nodes.get("rdf:type") == [Node(SKOS + "Concept", None)]:
            del nodes["rdf:type"]
            return Resource(subject, "skos:Concept", {}, {}, nodes)
        return Resource(subject, None, {}, {}, nodes)

    for subject, about in groupby(original, lambda each: each.subject):
        yield resource(subject, [*about, *waiting.pop(subject, ())])
    for subject, more in waiting.items():
        yield resource(subject, more)
