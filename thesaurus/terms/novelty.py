"""Chooses the terms of a corpus that a kept vocabulary lacks."""

from collections.abc import Sequence

import numpy as np

from etl.arrays import Flags
from etl.text.folding import Folder
from etl.text.respelling import respelt
from thesaurus.terms.extraction import Extraction, best_rows
from thesaurus.terms.lexicon import Term


def new_terms(
    extraction: Extraction, kept: Sequence[str], retired: Sequence[str], size: int
) -> list[Term]:
    folder = extraction.candidates.wording.folder
    worth = extraction.termhood * _are_new(extraction.keys, kept, retired, folder)
    taken = set(kept)
    return [term for term in extraction.terms(best_rows(worth, size)) if term.label not in taken]


def _are_new(
    keys: Sequence[str], kept: Sequence[str], retired: Sequence[str], folder: Folder
) -> Flags:
    """A kept label's variant (disc, disk) may be another label. A deprecated one's may not."""

    def plain(stem: str) -> str:
        return "".join(respelt(word, folder.language) for word in stem.split())

    taken = {folder.stem(folder.key(label)) for label in kept}
    barred = {plain(folder.stem(folder.key(label))) for label in retired}
    stems = map(folder.stem, keys)
    return np.array([s not in taken and not (barred and plain(s) in barred) for s in stems], bool)
