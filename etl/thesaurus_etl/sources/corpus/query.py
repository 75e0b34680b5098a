"""The `sql` source: documents that a query selects from the user's own PostgreSQL."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from thesaurus_etl.errors import UserError
from thesaurus_etl.io.files import MAX_LINE
from thesaurus_etl.io.postgres import PATIENCE
from thesaurus_etl.records import Document
from thesaurus_etl.sources.corpus.fields import Layout
from thesaurus_etl.sources.corpus.plain import in_parts
from thesaurus_etl.sources.corpus.source import DocumentSource
from thesaurus_etl.sources.source import Reading

ROWS_PER_FETCH = 200
# The transaction waits while its rows are stored. Older servers lack some of these settings.
NO_TIMEOUTS = """
    SELECT set_config(name, '0', true) FROM pg_settings WHERE name IN
    ('statement_timeout', 'idle_in_transaction_session_timeout', 'transaction_timeout')
"""
# The driver's messages quote parts of the URL, which in a mistyped one may be the password.
SAFE_REASONS = re.compile(
    r"password authentication failed|no password supplied|connection refused|timeout expired"
    r"|failed to resolve host|no pg_hba.conf entry|no such file or directory|permission denied"
    r'|(?:database|role) ".*" does not exist|too many (?:clients|connections)|SSL|certificate',
    re.IGNORECASE,
)


class Query(DocumentSource, frozen=True, kw_only=True):
    query: str
    url_env: str  # the name of the environment variable that holds the database's URL

    def origin(self) -> str:
        return f"a query on ${self._variable}: {' '.join(self.query.split())}"

    def files(self, reading: Reading) -> list[Path]:
        return []

    def records(self, reading: Reading) -> Iterator[Document]:
        self.prose.check()
        try:
            with self._connect() as connection, connection.cursor("documents") as cursor:
                connection.read_only = True
                connection.execute(NO_TIMEOUTS)
                cursor.itersize = ROWS_PER_FETCH
                cursor.execute(self.query.encode())
                names = [column.name for column in cursor.description or ()]
                if problem := self.fields.problem(names):
                    raise UserError(f"The query's result {problem}")
                layout = Layout(self.fields, names)
                for number, row in enumerate(cursor, 1):
                    found = layout.document(row, f"row {number}", self.prose)
                    if len(found.text) > MAX_LINE:
                        raise UserError(
                            f"Row {number} of the query is longer than the limit of {MAX_LINE:,}"
                            " characters. Split it, or leave it out."
                        )
                    if problem := layout.problem(found):
                        reading.rejects.add(Path("The query's result"), number, problem)
                    else:
                        yield from in_parts(found)
        except psycopg.Error as error:
            reason = error.diag.message_primary or "the connection was lost"
            raise UserError(
                f"The `query` failed on ${self._variable}: {reason}. It must be one SELECT"
                " that changes nothing."
            ) from None

    @property
    def _variable(self) -> str:
        if not self.url_env.isidentifier():
            raise UserError(
                '`url_env` must be the name of an environment variable, such as "DOCUMENTS_URL",'
                " and not the URL itself."
            )
        return self.url_env

    def _connect(self) -> psycopg.Connection:
        if not (url := os.environ.get(self._variable)):
            raise UserError(f"{self._variable} is not set. Set it to the database's URL.")
        url = re.sub(r"^postgresql\+\w+:", "postgresql:", url.strip())  # SQLAlchemy's spelling
        try:
            settings: dict[str, Any] = PATIENCE | conninfo_to_dict(url)
            return psycopg.connect(make_conninfo(**settings), client_encoding="utf8")
        except (psycopg.Error, UnicodeError) as error:
            known = SAFE_REASONS.search(str(error))
            reason = ": " + re.sub(r'".*" ', "", known[0]) if known else ""
            raise UserError(
                f"Cannot connect to the database in {self._variable}{reason}. Check that it is"
                " running, and that the URL reads postgresql://USER:PASSWORD@HOST/DATABASE."
            ) from None
