"""Fits the weights that ship in thesaurus/learning/parents.toml, and prints that file.

    python scripts/train_parents.py unesco.toml

The project should have a `skos` source of general subjects, and every dictionary.
"""

import argparse

from thesaurus.build.pipeline import resources_of
from thesaurus.config import Project
from thesaurus.enrichment.parents import training_set
from thesaurus.enrichment.scheme import read_scheme
from thesaurus.enrichment.term_features import term_features
from thesaurus.ingest.loading import load_sources
from thesaurus.learning.fitting import fit
from thesaurus.learning.weights import Weights
from thesaurus.relations.hypernym_signals import hypernym_signals
from thesaurus.runtime.workers import Workers
from thesaurus.store.database import connect
from thesaurus.store.schema import upgrade
from thesaurus.store.sources import Sources
from thesaurus.store.stages import Stages

# A project without a corpus leaves this as it is.
OPTIONAL = {"pattern": 1.0}


def weights_file(resources):
    lexicon = resources.lexicon
    signals = hypernym_signals(resources.patterns, resources.senses)
    terms = term_features(lexicon, resources.measure("Smoothed"), signals)
    examples = training_set(terms, read_scheme(resources.sources.of("skos"), lexicon), Workers())
    clues = {name: OPTIONAL.get(name, 0.0) for name in examples.features if name != "support"}
    model = fit(Weights(members={"support": 1.0}, clues=clues, intercept=-2.0), [examples])
    heading = "# Written by scripts/train_parents.py. docs/methods.md says what from.\n"
    return "\n".join([heading, model.as_toml("parents")])


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("config")
    project = Project.read(parser.parse_args().config)
    with connect(project) as engine:
        upgrade(engine)
        sources = Sources(engine, load_sources(engine, project, {}))
        print(weights_file(resources_of(project, sources, Stages(engine), Workers())), end="")


if __name__ == "__main__":
    main()
