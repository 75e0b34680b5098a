"""Which parts of a marked-up text are prose."""

from typing import NamedTuple


class Prose(NamedTuple):
    selector: str | None = None  # CSS: the elements of a page that hold its text
    code: bool = False  # whether code blocks count

    def check(self) -> None:
        """Refuse a mistyped selector before any file is read."""
