"""The `thesaurus` command. Results go to stdout; progress and logs go to stderr."""

import os
import sys

from etl.errors import UserError


def main() -> None:
    from thesaurus.cli.app import app

    try:
        app()
    except UserError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(error.exit_code)
    except OSError as error:
        place = f"{os.fsdecode(error.filename)}: " if error.filename else ""
        sys.exit(f"Error: {place}{error.strerror or error}.")
