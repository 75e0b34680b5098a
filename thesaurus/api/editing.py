"""The methods of `Thesaurus` for editors: decisions, and what there is to decide."""

import getpass
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from thesaurus.api.connected import Connected
from thesaurus.model.decision import Decision
from thesaurus.model.exports import STDOUT
from thesaurus.model.step import Step
from thesaurus.query import queues, reports, subjects
from thesaurus.query.history import history

if TYPE_CHECKING:
    from thesaurus.publish.editing import Editor


class Editing(Connected):
    @contextmanager
    def editing(self, *, author: str | None = None, deliver: bool = True) -> Iterator["Editor"]:
        """For several decisions, which are published together when the block ends, or none is.

        Without `deliver`, the exports wait for a call of that method, or for the next build.
        """
        from thesaurus.publish.editing import editing

        with self._database() as engine, editing(engine, _author(author, self.author)) as editor:
            yield editor
        if deliver:
            self.deliver()

    def deliver(self) -> None:
        """Write the configured exports that are out of date, and run `after_export`."""
        from thesaurus.export.delivery import deliver

        with self._database() as engine:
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
        self,
        term: str,
        related: str,
        type: str = "related",
        *,
        note: str | None = None,
        top: bool = False,
    ) -> Decision:
        """Add a relation, and either of its terms that the thesaurus lacks.

        With a kept vocabulary, an unknown parent is added only if it is to be a `top` concept.
        """
        with self.editing() as editor:
            return editor.add(term, related, type, note, top)

    def merge(self, term: str, related: str, *, note: str | None = None) -> Decision:
        """Make one concept of two."""
        with self.editing() as editor:
            return editor.merge(term, related, note)

    def split(self, term: str, *, note: str | None = None) -> list[Decision]:
        """Take a label out of its concept, by rejecting it with each of the others."""
        with self.editing() as editor:
            return editor.split(term, note)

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

    def undo(
        self,
        term: str,
        related: str | None = None,
        *,
        action: str | None = None,
        note: str | None = None,
    ) -> Decision:
        """Withdraw the decision about a pair, or about one term, and return it.

        A term may have two, if one is to define it. The later goes, or the one with this `action`.
        """
        with self.editing() as editor:
            return editor.undo(term, related, action, note)

    def revert(self, term: str, related: str | None = None, *, note: str | None = None) -> Step:
        """Bring back the state before the latest step about a pair, or about one term."""
        with self.editing() as editor:
            return editor.revert(term, related, note)

    def history(
        self,
        term: str | None = None,
        limit: int | None = None,
        *,
        after: int = 0,
        before: int | None = None,
    ) -> list[Step]:
        """The log, or the steps about a term's concept, newest first. They may lie between ids."""
        return self._read(history, term, limit, after, before)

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
        """Add a CSV or XLSX file's decisions, all or none, and count them."""
        from thesaurus.curation.decision_file import read_decisions

        decisions = list(read_decisions(Path(file), encoding))
        with self.editing() as editor:
            return editor.take(decisions)

    def export_decisions(self, out: str | os.PathLike[str]) -> int:
        """Write the decisions as CSV or XLSX, to stdout if `out` is "-", and count them."""
        from thesaurus.curation.decision_file import write_decisions
        from thesaurus.export.running import output

        decisions = self.decisions()
        with output(self.project, STDOUT if out == STDOUT else str(Path.cwd() / out)) as file:
            write_decisions(file, decisions)
        return len(decisions)


def _author(*given: str | None) -> str | None:
    for name in (*given, os.environ.get("THESAURUS_AUTHOR")):
        if name and name.strip():
            return " ".join(name.split())
    with suppress(KeyError, OSError):  # a container's user may have no name
        return getpass.getuser()
    return None
