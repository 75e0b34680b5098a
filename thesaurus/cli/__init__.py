"""The `thesaurus` command. Results go to stdout; progress and logs go to stderr."""

import atexit
import gc
import logging
import os
import sys

from thesaurus_etl.errors import UserError


def main() -> None:
    # Imports and rows make many objects and little garbage, and at exit none is worth finding.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)

    from thesaurus.cli import logs
    from thesaurus.cli.app import app_for

    logs.start()
    # They log each step of tidying up after a lost connection, which the error itself reports.
    for library in ("psycopg", "sqlalchemy"):
        logging.getLogger(library).setLevel(logging.CRITICAL)
    try:
        app_for(sys.argv[1:])()
    except UserError as error:
        logs.report_failure(str(error), error.exit_code)
        sys.exit(error.exit_code)
    except OSError as error:
        place = f"{os.fsdecode(error.filename)}: " if error.filename else ""
        logs.report_failure(f"{place}{error.strerror or error}.", 1)
        sys.exit(1)
