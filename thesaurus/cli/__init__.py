"""The `thesaurus` command. Results go to stdout; progress and logs go to stderr."""

import os
import sys

from etl.errors import UserError


def main() -> None:
    from thesaurus.cli import logs
    from thesaurus.cli.app import app

    logs.start()
    try:
        app()
    except UserError as error:
        logs.report_failure(str(error), error.exit_code)
        sys.exit(error.exit_code)
    except OSError as error:
        place = f"{os.fsdecode(error.filename)}: " if error.filename else ""
        logs.report_failure(f"{place}{error.strerror or error}.", 1)
        sys.exit(1)
