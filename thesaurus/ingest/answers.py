"""A language model's answers in PostgreSQL. They may have cost money, so none is ever deleted."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import msgspec
from sqlalchemy import Engine, func, select
from sqlalchemy.dialects.postgresql import insert

from thesaurus.config import Project
from thesaurus.ingest.sources import Contents, Load, jobs
from thesaurus.store import tables
from thesaurus.store.sources import LANGUAGE_MODEL
from thesaurus_etl.errors import UserError
from thesaurus_etl.sources.language_model.questions import Answer, Batch, Question
from thesaurus_etl.sources.language_model.source import LanguageModel

Answered = tuple[Question, Answer]
_SAID = Answer.__struct_fields__


class Answers(NamedTuple):
    """Those of one source's model."""

    engine: Engine
    name: str
    source: LanguageModel

    @property
    def model(self) -> str:
        return self.source.model or self.name

    def add(self, answered: Sequence[Answered], are_controls: bool) -> None:
        """These replace any earlier answers to the same questions."""
        new = insert(tables.answer).values(model=self.model, is_control=are_controls)
        replacing = new.on_conflict_do_update(
            constraint=tables.answer.primary_key,
            set_={name: new.excluded[name] for name in (*_SAID, "documents")},
        )
        rows = [
            {"question": asked.id, "candidates": asked.candidates, "documents": asked.documents}
            | msgspec.structs.asdict(answer)
            for asked, answer in answered
        ]
        if rows:
            with self.engine.begin() as connection:
                connection.execute(replacing, rows)

    def read(self, are_controls: bool) -> list[Answered]:
        """The oldest come first."""
        row = tables.answer.c
        query = select(row.candidates, row.documents, *row[_SAID])
        query = query.where(row.model == self.model, row.is_control == are_controls)
        with self.engine.connect() as connection:
            rows = connection.execute(query.order_by(row.answered_at, row.question)).all()
        return [(Question(each.term, each[0], (), each[1]), Answer(*each[2:])) for each in rows]

    def note_exported(self, batches: Iterable[Batch]) -> None:
        """Keep what was asked, without its sentences: the corpus may change before the replies."""
        rows = [
            {"id": each.id, "questions": [asked._replace(sentences=()) for asked in each.questions]}
            for each in batches
        ]
        new = insert(tables.exported_batch)
        questions = {"questions": new.excluded.questions}
        replacing = new.on_conflict_do_update(index_elements=["id"], set_=questions)
        if rows:
            with self.engine.begin() as connection:
                connection.execute(replacing, rows)

    def exported(self) -> list[Batch]:
        with self.engine.connect() as connection:
            stored = connection.scalars(select(tables.exported_batch.c.questions))
            return [Batch([*map(Question._make, questions)]) for questions in stored]


def answers_of(engine: Engine, project: Project) -> Answers | None:
    """Open the answers of the project's language model, if it has one."""
    found = jobs(project, [LANGUAGE_MODEL])
    if len(found) > 1:
        raise UserError(
            f"{project.file} has two language models, '{found[0].name}' and '{found[1].name}'."
            " Keep one. It may have both a `url` and a `path`."
        )
    for name, _, source in found:
        assert isinstance(source, LanguageModel)
        return Answers(engine, name, source)
    return None


def check_replies(load: Load) -> Contents:
    """Read any files for their mistakes. The build takes their answers, as it has the questions."""
    connection, _, job, reading, *_ = load
    assert isinstance(job.source, LanguageModel)
    for _ in job.source.replies(reading):
        pass
    is_own = tables.answer.c.model == Answers(connection.engine, job.name, job.source).model
    return {"stored answers": connection.scalar(select(func.count()).where(is_own)) or 0}, None
