"""The questions about the published build that a language model has not answered."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from thesaurus.build.consulting import Unanswered
from thesaurus.build.incumbents import Incumbents
from thesaurus.build.pipeline import findings_of
from thesaurus.build.published import Published
from thesaurus.config import Project
from thesaurus.export import Exported
from thesaurus.export.running import output
from thesaurus.ingest.answers import Answers, answers_of
from thesaurus.publish.builds import published_build
from thesaurus.publish.drafts import read_draft
from thesaurus.relations.definitions.choice import definitions
from thesaurus_etl.sources.language_model.questions import Batch
from thesaurus_etl.sources.language_model.source import UNNAMED, LanguageModel

CHARACTERS_A_TOKEN, TOKENS_AN_ANSWER = 4, 90


class Estimate(NamedTuple):
    """What it would take to have every question answered. The tokens are estimated."""

    questions: int
    requests: int
    input_tokens: int
    output_tokens: int

    def __str__(self) -> str:
        return (
            f"{self.questions:,} questions take {self.requests:,} requests, with about"
            f" {self.input_tokens:,} tokens in and {self.output_tokens:,} out."
        )


def estimate(published: Published, project: Project) -> Estimate:
    return _estimate(*_unanswered(published, project))


def export_questions(published: Published, project: Project, path: str) -> Exported:
    answers, batches = _unanswered(published, project)
    with output(project, path) as out:
        answers.note_exported(batches)
        out.writelines(map(answers.source.batch_line, batches))
    notes = [str(_estimate(answers, batches))]
    if not answers.source.model:
        notes.append(f"The model is given as {UNNAMED}. Set the source's `model` to name one.")
    return Exported(len(batches), "requests", tuple(notes))


def _unanswered(published: Published, project: Project) -> tuple[Answers, list[Batch]]:
    """Use today's model, which the build need not have had."""
    resources, config = published.resources, published.project.config
    engine = resources.stages.engine
    answers = answers_of(engine, project) or Answers(engine, "", LanguageModel())
    with engine.connect() as connection:
        incumbents = Incumbents(read_draft(connection, published_build(connection).id))
    quoted = incumbents.definitions(resources.lexicon)
    if resources.corpus.basis:  # its stages quote by places in documents that have changed since
        defined = [*map(quoted.get, range(resources.lexicon.size))]
    else:
        defined, _ = definitions(resources, quoted)
    found = findings_of(config, resources, defined, incumbents)
    unanswered = Unanswered(answers, found, published.measure(), config.relations.k)
    return answers, unanswered.controls() + unanswered.terms()


def _estimate(answers: Answers, batches: Sequence[Batch]) -> Estimate:
    questions, characters = sum(len(each.questions) for each in batches), 0
    for body in map(answers.source.body, batches):
        characters += sum(len(each["content"]) for each in body["messages"])
        characters += len(json.dumps(body["response_format"]))
    tokens = characters // CHARACTERS_A_TOKEN, questions * TOKENS_AN_ANSWER
    return Estimate(questions, len(batches), *tokens)
