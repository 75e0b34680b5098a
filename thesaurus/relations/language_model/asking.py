"""Gets a model's answers from its files and its server, and stores each as it comes."""

import logging
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from multiprocessing.pool import ThreadPool
from typing import Any

from thesaurus.ingest.answers import Answered, Answers
from thesaurus.relations.language_model.controls import CONTROLS
from thesaurus_etl.progress import track
from thesaurus_etl.sources.language_model.questions import Batch, read_answers
from thesaurus_etl.sources.remote.client import Client
from thesaurus_etl.sources.remote.endpoint import NoAnswerError, UnavailableError
from thesaurus_etl.sources.source import Reading

log = logging.getLogger(__name__)

MOST_FAILURES = 10  # requests in a row; then the fault is hardly the questions'


class Asker:
    """Asks one model for the length of a build."""

    def __init__(self, answers: Answers, reading: Reading) -> None:
        self.answers, self._reading = answers, reading
        self._client = Client(answers.source.endpoint)
        self._stopped: str | None = None
        self._failures, self._in_a_row = Counter[str](), 0  # questions, by reason; requests

    @property
    def is_done(self) -> bool:
        """Tell whether another run would have nothing to try again."""
        return not (self.answers.source.url and (self._stopped or self._failures))

    @property
    def has_replies(self) -> bool:
        return bool(self._replies)

    def take_replies(self, batches: Sequence[Batch]) -> int:
        """Store what the files have for these batches, and count the answers."""
        count = 0
        for batch in batches:
            outcomes = [_outcome(each, batch) for each in self._replies.pop(batch.id, ())]
            good = [each for each in outcomes if not isinstance(each, str)]
            for outcome in good or outcomes[-1:]:  # a batch that failed may have been sent again
                count += self._store(batch, outcome)
        return count

    def ask(self, batches: Sequence[Batch]) -> None:
        """Send these batches to the server, if there is one, for as long as it may be asked."""
        name, source = self.answers.name, self.answers.source
        if not (source.url and batches) or self._stopped:
            return
        # Unlike an executor's, this pool's threads do not make Ctrl-C wait for their replies.
        with self._client.connected(), ThreadPool(source.parallel) as pool:
            outcomes = pool.imap_unordered(self._send, batches)
            for batch, outcome in track(outcomes, f"answers from {name}", len(batches)):
                if outcome is not None:
                    self._store(batch, outcome)

    def report(self) -> None:
        name = self.answers.name
        if self.answers.source.url:
            log.info("%s: %s requests", name, f"{self._client.requests:,}")
        if self._failures:
            reasons = "; ".join(f"{reason} ({n:,})" for reason, n in self._failures.most_common())
            log.warning(
                "%s: %s questions got no answer: %s.", name, self._failures.total(), reasons
            )
        if self._stopped:
            message = "%s: stopped asking, as %s. The next run goes on from here."
            log.warning(message, name, self._stopped)
        if self._replies:
            message = "%s: %s replies in its files are to questions that this project did not ask."
            log.warning(message, name, len(self._replies))

    @cached_property
    def _replies(self) -> dict[str, list[Any]]:
        """The files' completions that have not been taken, by batch."""
        replies: dict[str, list[Any]] = {}
        for id, completion in self.answers.source.replies(self._reading):
            replies.setdefault(id, []).append(completion)
        return replies

    def _send(self, batch: Batch) -> tuple[Batch, list[Answered] | str | None]:
        """Give the answers or the reason why there are none, or None once asking has stopped."""
        if self._stopped:
            return batch, None
        outcome: list[Answered] | str
        try:
            request = self.answers.source.request(batch)
            outcome = self._client.ask(request, lambda reply: read_answers(reply, batch.questions))
        except UnavailableError as error:
            self._stopped = str(error)
            return batch, None
        except NoAnswerError as error:
            outcome = str(error)
        if self._client.is_key_in(repr(outcome)):
            outcome = "the answer holds the key"
        self._in_a_row = self._in_a_row + 1 if isinstance(outcome, str) or not outcome else 0
        if self._in_a_row >= MOST_FAILURES:
            self._stopped = f"{MOST_FAILURES} requests in a row failed"
        return batch, outcome

    def _store(self, batch: Batch, outcome: list[Answered] | str) -> int:
        answered, reason = (
            ([], outcome) if isinstance(outcome, str) else (outcome, "it was skipped")
        )
        self._failures += Counter({reason: len(batch.questions) - len(answered)})
        self.answers.add(answered, batch.questions[0].id in {each.id for each in CONTROLS})
        return len(answered)


def _outcome(completion: Any, batch: Batch) -> list[Answered] | str:
    try:
        return read_answers(completion, batch.questions) if completion else "the request failed"
    except NoAnswerError as error:
        return str(error)
