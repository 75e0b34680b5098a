"""Measures how many of the true nearest neighbours each measure's search finds.

    python benchmarks/recall.py thesaurus.toml [--measure NAME...] [--sample 200] [-k 20]

The truth comes from scoring a sample of terms against the whole vocabulary. A term that ties with
the last of the true nearest counts as one of them. The last row is for what a build proposes: its
candidates also come from the predictions, and it wants neither low scores nor a term's inflections.
"""

import numpy as np
from experiments import measure_arguments, scratch_stages, usable_measures

from thesaurus.build.pipeline import propose
from thesaurus.build.published import Published
from thesaurus.measures.asking import SearchEngines
from thesaurus.measures.planned import Planned
from thesaurus.model.pairs import Pairs, Type
from thesaurus_etl.arrays import Floats, Ints

ROUNDING = 1e-5  # a search and the scoring of one pair may add in different orders


def true_scores(measure: Planned, sample: Ints) -> Floats:
    """The sampled terms by all terms. A term's own score, and an unknown one, is 0."""
    terms = measure.lexicon.vocabulary
    left, right = np.repeat(sample, len(terms)), np.tile(terms.rows, len(sample))
    scores = measure.prepare(terms).score(left, right)
    return np.where(left == right, 0, np.nan_to_num(scores)).reshape(len(sample), -1)


def recall(found: Pairs, sample: Ints, truth: Floats, k: int) -> str:
    bars = np.sort(truth)[:, -k:][:, :1]
    is_near = (truth > 0) & (truth >= bars * (1 - ROUNDING))
    found = found.where(np.isin(found.left, sample)).best(k)
    hits = is_near[np.searchsorted(sample, found.left), found.right].sum()
    wanted = np.minimum(is_near.sum(axis=1), k).sum()
    return f"{hits / wanted:.3f}" if wanted else ""


def print_recalls(published: Published, measures: list[Planned], k: int, size: int) -> None:
    project, resources = published
    sample = np.sort(np.random.default_rng(0).permutation(resources.lexicon.size)[:size])

    def print_row(title: str, found: Pairs, truth: Floats) -> None:
        cells = [recall(found, sample, truth, top) for top in (min(5, k), k)]
        print("|", " | ".join([title, *cells]), "|", flush=True)

    print(f"| Measure | Of the nearest {min(5, k)} | Of the nearest {k} |\n|---|---|---|")
    for measure in measures:
        print_row(measure.name, measure.neighbours(k), true_scores(measure, sample))
    if (measure := published.measure()) in measures:
        links, truth = (
            propose(project.config, resources, SearchEngines({})).links,
            true_scores(measure, sample),
        )
        lexicon, least = resources.lexicon, links.scores[links.types == Type.RELATED].min()
        stems = np.array([*map(lexicon.normaliser.stem, lexicon.vocabulary.keys)], object)
        truth[(truth < least) | (stems[sample, None] == stems)] = 0
        print_row("A build", Pairs(links.left, links.right, links.scores).distinct(), truth)


def main() -> None:
    parser = measure_arguments(__doc__)
    parser.add_argument("--sample", type=int, default=200, help="terms to check")
    options = parser.parse_args()
    with scratch_stages(options.config, options.terms) as published:
        measures = usable_measures(published.resources, options.measure)
        print_recalls(published, measures, options.k, options.sample)


if __name__ == "__main__":
    main()
