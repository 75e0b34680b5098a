"""JSON Lines: an object for each relation."""

from typing import TextIO

import msgspec

from thesaurus.export import Exported
from thesaurus.export.snapshot import RELATION_COLUMNS, Snapshot
from thesaurus.model.exports import Export


def write(snapshot: Snapshot, wanted: Export, out: TextIO) -> Exported:
    count = 0
    for row in snapshot.relations(wanted):
        line = msgspec.json.encode(dict(zip(RELATION_COLUMNS, row, strict=True))).decode()
        if not line.isascii():  # JSON allows these in a string, but some readers end a line there
            for separator in "\x85\u2028\u2029":
                line = line.replace(separator, f"\\u{ord(separator):04x}")
        out.write(line + "\n")
        count += 1
    return Exported(count, "relations")
