"""Fits the weights that ship in thesaurus/learning/parents.toml, and prints that file.

    python scripts/train_parents.py unesco.toml

The project should have a `skos` source of general subjects, and every dictionary.
"""

import argparse
from contextlib import closing

from thesaurus.config import Project
from thesaurus.enrichment.parents import lesson
from thesaurus.enrichment.scheme import kept_scheme
from thesaurus.enrichment.term_features import describe
from thesaurus.evidence import Evidence
from thesaurus.ingest.loading import load_sources
from thesaurus.learning.fitting import Examples, as_toml, fit
from thesaurus.measures.fusions.learned import USUAL_SIZE, Learned
from thesaurus.measures.registry import recipes
from thesaurus.store.database import connect
from thesaurus.store.schema import upgrade

STIFFNESS = 10
# A project without a corpus leaves this as it is.
OPTIONAL = {"said": 1.0}


def weights_file(evidence):
    signs, is_parent = lesson(describe(evidence), kept_scheme(evidence), evidence.workers)
    clues = {name: OPTIONAL.get(name, 0.0) for name in signs if name != "support"}
    start = Learned(members={"support": 1.0}, clues=clues, intercept=-2.0)
    model = fit(start, [Examples(signs, is_parent.astype(float), USUAL_SIZE)], STIFFNESS)
    heading = "# Written by scripts/train_parents.py. docs/methods.md says what from.\n"
    return "\n".join([heading, as_toml("parents", model)])


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("config")
    project = Project.read(parser.parse_args().config)
    with connect(project) as engine:
        upgrade(engine)
        sources = load_sources(engine, project, {})
        with closing(Evidence(engine, project, sources, recipes(project))) as evidence:
            print(weights_file(evidence), end="")


if __name__ == "__main__":
    main()
