"""One figure for each of the gold files that the publication check is given."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, Any

import numpy as np

from thesaurus.config import Project
from thesaurus.evaluate.figures import Cutoffs, match_key
from thesaurus.model.edition import Edition
from thesaurus.query.entries import Relation
from thesaurus_etl.errors import UserError

if TYPE_CHECKING:
    from thesaurus.evaluate.gold import Gold

Scorer = Callable[[Sequence[tuple[str, str]]], list[float | None]]
# Of rated pairs, of typed pairs and of a gold thesaurus.
HEADLINES = ("spearman", "p10", "p20", "p50", "p@1", "p@5", "p@10")


def read_check_gold(project: Project) -> dict[str, "Gold"]:
    """Read the files. They go by checksum, since figures compare only if the file is the same."""
    paths = list(dict.fromkeys(project.folder / name for name in project.config.check.gold))
    if not paths:
        return {}
    if folder := next(filter(Path.is_dir, paths), None):
        raise UserError(f"`check.gold` takes files, and {folder} is a folder. Leave it out.")
    from thesaurus.evaluate.gold import read_golds  # SciPy's statistics are slow to import

    golds = zip(paths, read_golds(paths, project.config.language), strict=True)
    return {hashlib.sha256(path.read_bytes()).hexdigest(): gold for path, gold in golds}


def gold_figures(golds: dict[str, "Gold"], edition: Edition, score: Scorer) -> dict[str, Any]:
    return {
        checksum: {"name": gold.name, "figure": _figure(gold, edition, score)}
        for checksum, gold in golds.items()
    }


def _figure(gold: "Gold", edition: Edition, score: Scorer) -> float:
    from thesaurus.evaluate.gold import PairGold
    from thesaurus.evaluate.gold_thesaurus import GoldThesaurus

    if isinstance(gold, GoldThesaurus):
        entries = defaultdict[str, list[Relation]](list)
        for term, *facts in edition.rows():
            entries[term].append(Relation(*facts))
        by_key = {match_key(term): entry for term, entry in reversed(entries.items())}
        found = gold.figures(lambda t: entries.get(t) or by_key.get(match_key(t), []), Cutoffs())
    else:
        assert isinstance(gold, PairGold)
        found = gold.figures(np.array(score(gold.pairs), float), Cutoffs())
    return fmean(float(found[name] or 0) for name in HEADLINES if name in found)
