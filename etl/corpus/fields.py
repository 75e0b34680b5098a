"""Makes a document of a record with named fields: a JSON object, a CSV row or a query's row."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from etl.records import Document
from etl.tabular import Column, header_key

ID_NAMES = ("id", "_id", "doc_id", "document_id", "uid", "url")
TEXT_NAMES = ("text", "body", "content", "contents", "abstract", "description")


class Fields(NamedTuple):
    """The names that the user gave, if any."""

    id: str | None = None
    text: tuple[str, ...] = ()

    @property
    def columns(self) -> list[Column]:
        """The id, then the parts of the text."""
        identifier = Column((self.id,) if self.id else ID_NAMES, not self.id, may_be_empty=True)
        if self.text:
            return [identifier, *(Column((name,), may_be_empty=True) for name in self.text)]
        title = Column(("title",), optional=True)
        return [identifier, title, Column(TEXT_NAMES, may_be_empty=True)]

    def among(self, names: Collection[str]) -> list[str | None]:
        """For each of `columns`, its name among these."""
        found = {header_key(name): name for name in names} | {name: name for name in names}
        return [
            next(filter(None, (found.get(n) or found.get(header_key(n)) for n in c.names)), None)
            for c in self.columns
        ]

    def problem(self, names: Collection[str]) -> str | None:
        """What to tell the user when a field that is needed is not among `names`."""
        for index, (column, name) in enumerate(zip(self.columns, self.among(names), strict=True)):
            if name is None and not column.optional:
                setting = "text_field" if index else "id_field"
                return (
                    f"has no field `{column.names[0]}`. Set `{setting}` to one of its fields:"
                    f" {', '.join(name[:40] for name in list(names)[:30])}."
                )
        return None


def document(values: Iterable[object], place: str) -> Document:
    """The document with these values of `Fields.columns`, named by its place if it has no id."""
    identifier, *parts = values
    name = place if identifier is None or identifier == "" else str(identifier)
    return Document(name, _text(parts))


def _text(value: object) -> str:
    texts, waiting = [], [value]
    while waiting:  # JSON may be nested deeper than Python can recurse
        if isinstance(value := waiting.pop(), dict | list):
            waiting += reversed(value.values() if isinstance(value, dict) else value)
        elif value is not None and value != "":
            texts.append(str(value))
    return "\n\n".join(texts)
