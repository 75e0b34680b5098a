"""Questions whose answers are known, by which a model earns its weight.

They are as tricky as real ones: the candidates are mostly siblings, and phrases with the same head.
"""

import math
from collections.abc import Iterable
from itertools import chain

from thesaurus.ingest.answers import Answered
from thesaurus.model.pairs import Pairs
from thesaurus.relations.language_model.verdicts import FURTHER, Verdicts
from thesaurus_etl.sources.language_model.questions import Question

FIELD = ("science", "technology", "trade", "nature")
LEAST_ACCURACY, MOST_ACCURACY = 0.8, 0.96
# A model must also confirm this share of the field's surest parents, if it was asked about enough.
LEAST_AGREEMENT, SUREST, FEWEST_SURE = 0.5, 0.9, 20
SCALE = 1.5  # of the log odds of a model's accuracy, its weight

# term | synonyms | broader | narrower | other candidates. A "?" marks what is no term.
_TABLE = """
basalt | | volcanic rock | tholeiite | limestone, rhyolite, sedimentary rock, quartz, slate, magma
cello | violoncello | string instrument | | viola, oboe, brass instrument, cellist, sonata, bow
seahorse | | fish | pygmy seahorse | horse, sea lion, marine mammal, pipefish, seagrass, crab
quicksort | | sorting algorithm | | merge sort, pivot, hash table, binary search, data structure
value-added tax | VAT | consumption tax | | income tax, added value, tax return, tariff, invoice
maize | corn | cereal | sweet corn | sorghum, legume, cornflower, starch, tractor, soybean
sodium chloride | NaCl | salt | | sodium, chlorine, potassium chloride, acid, brine, alkali metal
?recent study | | | | catalyst, peat, tariff, viaduct
transistor | | semiconductor device | MOSFET | diode, resistor, silicon, vacuum tube, gate
sonnet | | poem | Petrarchan sonnet | haiku, stanza, novel, rhyme, poet, sonata
cumulonimbus | | cloud | | cirrus, hail, cloud cover, cloud chamber, wind, cumulus humilis
prime number | | natural number | Mersenne prime | composite number, divisor, prime meridian
suspension bridge | | bridge | | suspension, arch bridge, cable, tunnel, bridge deck, pier
burglary | | property crime | | burglar, perjury, burglar alarm, violent crime, arson, verdict
?of the above | | | | glacier, ledger, enzyme, oboe
amylase | | enzyme | alpha-amylase | starch, lipase, amylose, hormone, carbohydrate, maltose
aubergine | eggplant | vegetable | | egg, courgette, plant oil, herb, moussaka, potato
brass | | copper alloy | naval brass | copper, zinc, bronze, steel, foundry, precious metal
government bond | sovereign bond | debt security | | chemical bond, government, share, coupon, yield
guinea pig | | rodent | | pig, hamster, guinea fowl, marsupial, rabbit, wild boar
fjord | fiord | inlet | | ford, glacier, peninsula, moraine, mountain, lagoon
?significantly higher | | | | bronze, sonnet, aquifer, turbine
wind turbine | | turbine | offshore wind turbine | wind, gas turbine, rotor blade, solar panel, gust
median | | measure of central tendency | | mean, variance, measure of dispersion, outlier, mode
larch | | conifer | Siberian larch | spruce, birch, evergreen tree, cone, lark, timber yard
compiler | | computer program | cross compiler | programming language, source code, debugger, syntax
sulphuric acid | sulfuric acid | mineral acid | | sulphur, sulphurous acid, fatty acid, sulphate
lignite | brown coal | coal | | anthracite, lignin, black coal, coal mine, ore, natural gas
?results show that | | | | basalt, ledger, cello, pollen
photosynthesis | | metabolic process | C4 photosynthesis | chlorophyll, respiration, photon, pigment
"""
KNOWN = [
    [[label.strip() for label in cell.split(",") if label.strip()] for cell in line.split("|")]
    for line in _TABLE.strip().splitlines()
]
CONTROLS = [Question(row[0][0].lstrip("?"), sorted(chain(*row[1:]))) for row in KNOWN]


def accuracy(answered: Iterable[Answered]) -> float:
    """Divide the right choices by those that were made or should have been."""
    answers = {question.id: answer for question, answer in answered}
    right = wrong = 0
    for question, ([term], *lists, _) in zip(CONTROLS, KNOWN, strict=True):
        known, said = _choices(not term.startswith("?"), *lists), set[tuple[int, str]]()
        if answer := answers.get(question.id):
            own = answer.synonyms, answer.broader, answer.narrower
            offered = ([label for label in each if label in question.candidates] for each in own)
            said = _choices(answer.is_term, *offered)
        right, wrong = right + len(known & said), wrong + len(known ^ said)
    return right / (right + wrong)


def weight(accuracy: float) -> float:
    """Find the log odds that a verdict of a model with this accuracy adds or takes away."""
    believed = min(accuracy, MOST_ACCURACY)
    return SCALE * math.log(believed / (1 - believed)) if accuracy >= LEAST_ACCURACY else 0


def agreement(parents: Pairs, verdicts: Verdicts) -> float:
    """Find the share of the concepts' surest parents that a model takes for possible, at least."""
    surest, votes = parents.best(1), Pairs.join(verdicts.parents, verdicts.possible).distinct()
    own = votes.look_up(*surest.where(surest.scores >= SUREST).ends)
    own = own[(own < 0) | (own >= FURTHER)]  # those of the answers about the child
    return float((own > 0).mean()) if len(own) >= FEWEST_SURE else 1


def _choices(is_term: bool, *lists: list[str]) -> set[tuple[int, str]]:
    listed = {(number, label) for number, labels in enumerate(lists) for label in labels}
    return listed if is_term else {*listed, (len(lists), "no term")}
