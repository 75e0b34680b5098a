"""The base of every error shown to a user."""

import difflib
from collections.abc import Iterable


class UserError(Exception):
    """A problem the user can mend. Its message names the input, the place and the remedy."""

    exit_code = 1


def suggestion(word: str, choices: Iterable[str]) -> str:
    """A sentence that offers the nearest of `choices` for a mistyped word, or lists them."""
    by_folded = {choice.casefold(): choice for choice in choices}
    if nearest := difflib.get_close_matches(word.casefold(), by_folded, n=1):
        return f"Did you mean '{by_folded[nearest[0]]}'?"
    return f"Choose from: {', '.join(by_folded.values())}."
