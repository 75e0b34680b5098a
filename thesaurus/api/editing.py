"""The methods of `Thesaurus` for editors: decisions, and what there is to decide."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from thesaurus.api.connected import Connected
from thesaurus.model.decision import Decision
from thesaurus.model.exports import STDOUT
from thesaurus.query import queues, reports, subjects

if TYPE_CHECKING:
    from thesaurus.publish.editing import Editor


class Editing(Connected):
    @contextmanager
    def editing(self) -> Iterator["Editor"]:
        """For several decisions, which are published together when the block ends, or none is."""
        from thesaurus.export.delivery import deliver
        from thesaurus.publish.editing import editing

        with self._database() as engine:
            with editing(engine) as editor:
                yield editor
            deliver(engine, self.project)

    def accept(self, term: str, related: str, *, note: str | None = None) -> Decision:
        """Keep a relation as it is published."""
        with self.editing() as editor:
            return editor.accept(term, related, note)

    def reject(self, term: str, related: str, *, note: str | None = None) -> Decision:
        """Never relate these two terms."""
        with self.editing() as editor:
            return editor.reject(term, related, note)

    def retype(self, term: str, related: str, type: str, *, note: str | None = None) -> Decision:
        """Decide that `related` is a `type` of `term`. The thesaurus must have both."""
        with self.editing() as editor:
            return editor.retype(term, related, type, note)

    def add(
        self, term: str, related: str, type: str = "related", *, note: str | None = None
    ) -> Decision:
        """Add a relation, and either of its terms that the thesaurus lacks."""
        with self.editing() as editor:
            return editor.add(term, related, type, note)

    def prefer(self, term: str, *, note: str | None = None) -> Decision:
        """Make a term the preferred label of its concept."""
        with self.editing() as editor:
            return editor.prefer(term, note)

    def keep(self, term: str, *, note: str | None = None) -> Decision:
        """Approve a term, so that it stays whatever later builds choose."""
        with self.editing() as editor:
            return editor.keep(term, note)

    def block(self, term: str, *, note: str | None = None) -> Decision:
        """Leave a term out of the thesaurus."""
        with self.editing() as editor:
            return editor.block(term, note)

    def define(self, term: str, text: str | None = None, *, note: str | None = None) -> Decision:
        """Set a concept's definition. An empty text removes it, and None accepts what is shown."""
        with self.editing() as editor:
            return editor.define(term, text, note)

    def undo(self, term: str, related: str | None = None, *, action: str | None = None) -> Decision:
        """Withdraw the decision about a pair, or about one term, and return it.

        A term may have two, if one is to define it. The later goes, or the one with this `action`.
        """
        with self.editing() as editor:
            return editor.undo(term, related, action)

    def rename_subject(self, subject: str, name: str) -> subjects.Subject:
        """Name a subject, which then keeps its members. An empty name withdraws the one given."""
        uri = self._read(subjects.subject_uri, subject)
        with self.editing() as editor:
            editor.rename_subject(uri, name)
        return next(each for each in self._read(subjects.list_subjects) if each.uri == uri)

    def decisions(self) -> list[Decision]:
        """Oldest first."""
        from thesaurus.publish.edition import stored_decisions

        return self._read(stored_decisions)

    def conflicts(self) -> list[reports.Conflict]:
        """The decisions that are kept but cannot be applied, oldest first."""
        return self._read(reports.conflicts)

    def review_relations(
        self, types: str | Sequence[str] = (), limit: int = 50
    ) -> list[queues.Proposal]:
        """List undecided relations of the types synonym and broader, or of those named.

        The best proposals take turns with the weakest links between frequent terms. With a base
        vocabulary, there are only its proposed labels and links, the best first.
        """
        return self._read(queues.relation_queue, types, limit)

    def review_terms(self, limit: int = 50) -> list[queues.ProposedTerm]:
        """List doubtful and frequent terms first, or a base vocabulary's likeliest new concepts."""
        return self._read(queues.term_queue, limit)

    def proposals(
        self, kind: str | None = None, limit: int | None = None
    ) -> list[reports.Proposal]:
        """Likely synonyms and parents, or what a base vocabulary lacks. `limit` is per kind."""
        return self._read(reports.proposals, kind, limit)

    def faults(self) -> list[reports.Fault]:
        """The faults that a base vocabulary came with."""
        return self._read(reports.faults)

    def unmentioned(self) -> list[reports.Unmentioned]:
        """The base concepts that the corpus never mentions."""
        return self._read(reports.unmentioned)

    def trends(self) -> list[reports.Trend]:
        """The terms that are new or rising since the build before, the surest first."""
        return self._read(reports.trends)

    def import_decisions(self, file: str | os.PathLike[str], encoding: str = "utf-8") -> int:
        """Add a CSV file's decisions, all or none, and count them."""
        from thesaurus.curation.decision_file import read_decisions

        decisions = list(read_decisions(Path(file), encoding))
        with self.editing() as editor:
            return editor.take(decisions)

    def export_decisions(self, out: str | os.PathLike[str]) -> int:
        """Write the decisions as CSV, to stdout if `out` is "-", and count them."""
        from thesaurus.curation.decision_file import write_decisions
        from thesaurus.export.running import output

        decisions = self.decisions()
        with output(self.project, STDOUT if out == STDOUT else str(Path.cwd() / out)) as file:
            write_decisions(file, decisions)
        return len(decisions)
