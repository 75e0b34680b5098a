"""Consults a language model: first with the control questions, and then about the build's terms."""

import logging
from collections.abc import Sequence
from functools import cached_property

from sqlalchemy import select

from thesaurus.config import Project
from thesaurus.ingest.answers import Answers
from thesaurus.measures.asking import voted_neighbours
from thesaurus.measures.planned import Planned
from thesaurus.model.blocklist import Blocklist
from thesaurus.model.pairs import Pairs
from thesaurus.publish.edition import stored_decisions
from thesaurus.relations.language_model import controls
from thesaurus.relations.language_model.asking import Asker
from thesaurus.relations.language_model.choice import field_terms, open_questions, with_sentences
from thesaurus.relations.language_model.findings import Findings
from thesaurus.relations.language_model.verdicts import verdicts_of
from thesaurus.relations.language_model.weighing import Weighing
from thesaurus.runtime.workers import slices
from thesaurus.store import tables
from thesaurus_etl.sources.language_model.questions import Batch, Question
from thesaurus_etl.sources.source import Reading

log = logging.getLogger(__name__)


class Unanswered:
    """The batches that a model has yet to answer."""

    def __init__(self, answers: Answers, found: Findings, measure: Planned, k: int) -> None:
        self.answers, self.found, self._search = answers, found, (measure, k)
        with answers.engine.connect() as connection:
            self._blocklist = Blocklist.of(stored_decisions(connection), found.lexicon.spellings)

    def controls(self) -> list[Batch]:
        known = {question.id for question, _ in self.answers.read(are_controls=True)}
        questions = [each for each in controls.CONTROLS if each.id not in known]
        return self._batches(questions, controls.FIELD)

    def terms(self) -> list[Batch]:
        found, blocklist, answered = self.found, self._blocklist, self.answers.read(False)
        questions = open_questions(found, self._neighbours, answered, blocklist)
        if self.answers.source.sentences:
            questions = with_sentences(questions, found, blocklist)
        return self._batches(questions, field_terms(found, blocklist))

    @cached_property
    def _neighbours(self) -> Pairs:
        return voted_neighbours(*self._search)

    def _batches(self, questions: Sequence[Question], field: Sequence[str]) -> list[Batch]:
        size = self.answers.source.terms_per_request
        return [Batch(questions[part], field) for part in slices(len(questions), size)]


class Consultation:
    """Lasts for one build."""

    def __init__(self, answers: Answers, project: Project) -> None:
        self.answers, self.asker = answers, Asker(answers, Reading(project.folder))

    def weigh(self, found: Findings, measure: Planned, k: int) -> Weighing | None:
        """Ask what is unanswered. Return None if the model is not to be trusted."""
        answers, asker = self.answers, self.asker
        unanswered = Unanswered(answers, found, measure, k)
        asker.take_replies(answers.exported())
        # Another database may have exported the questions, in several rounds.
        while asker.has_replies and asker.take_replies(unanswered.controls() + unanswered.terms()):
            pass
        asker.ask(unanswered.controls())
        tested = answers.read(are_controls=True)
        weight = controls.weight(accuracy := controls.accuracy(tested))
        if weight and answers.source.url:
            asker.ask(unanswered.terms())
        asker.report()
        answered = answers.read(are_controls=False)
        with answers.engine.connect() as connection:
            loaded = {each.hex() for each in connection.scalars(select(tables.document.c.hash))}
        verdicts = verdicts_of(answered, found, loaded)
        agreement = controls.agreement(found.hypernyms.pairs, verdicts)
        result = (
            f"{answers.name}: the model answered {len(tested)} of {len(controls.CONTROLS)} control"
            f" questions, with an accuracy of {accuracy:.0%}."
        )
        if not weight:
            lack = f"It needs {controls.LEAST_ACCURACY:.0%}"
        elif agreement < controls.LEAST_AGREEMENT:
            lack = f"But it confirms only {agreement:.0%} of this field's surest parents"
        else:
            log.info("%s Its %s other answers weigh %.1f.", result, f"{len(answered):,}", weight)
            return Weighing(found, verdicts, weight)
        log.warning("%s %s, so the thesaurus is built without it.", result, lack)
        return None
