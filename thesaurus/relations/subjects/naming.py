"""Makes a subject's names of its likeliest headings: one alone, or two that add to each other."""

from collections.abc import Mapping, Sequence, Set

import numpy as np

from thesaurus.model.subjects import Group
from thesaurus.relations.subjects.headings import Clustered
from thesaurus_etl.arrays import Floats, Ints
from thesaurus_etl.text.languages import language_of

SPARE_NAMES, STILL_APT = 10, 8
ROOT = 5  # letters
# A second heading must be so likely, also against the first, and nearer to so many of the members.
LEAST, LEAST_RATIO, LEAST_SHARE = 0.08, 0.4, 0.2
LEAST_WORTH = 0.13  # of the ratio, the share and the distance from the first, multiplied
SYNONYMOUS = 0.62  # the cosine of two headings' embeddings


def subject_names(
    found: Clustered,
    embedded: Floats | None,
    rows: Ints,
    probabilities: Floats,
    stems: Sequence[frozenset[str]],
    plurals: Mapping[str, str],
) -> dict[int, list[str]]:
    """List each subject's names, the best first. `rows` are all their candidates.

    No two subjects' best names have a heading with the same stems, if that can be helped.
    """
    order = np.argsort(-probabilities, kind="stable")
    rows, probabilities = rows[order], probabilities[order]
    numbers, taken = found.numbers[rows], set[frozenset[str]]()
    firsts: dict[int, int] = {}
    for at, (row, number) in enumerate(zip(rows.tolist(), numbers.tolist(), strict=True)):
        if number not in firsts and stems[row] not in taken:
            firsts[number] = at
            taken.add(stems[row])

    def heading(at: int) -> str:
        label = found.lexicon.labels[rows[at]]
        return plurals.get(label, label)

    conjunction, names = _conjunction(found.lexicon.language), {}
    for number in dict.fromkeys(numbers.tolist()):
        own = np.flatnonzero(numbers == number).tolist()
        first = firsts.get(number, own[0])
        others = [at for at in own if stems[rows[at]] not in taken and probabilities[at] >= LEAST]
        others = [at for at in others if not _are_akin(stems[rows[at]], stems[rows[first]])]
        ratios, texts = probabilities[others] / probabilities[first], [*map(heading, [first, *own])]
        worths = _worth_as_second(found, embedded, rows[first], rows[others], ratios)
        if worths.max(initial=0) >= LEAST_WORTH and f" {conjunction} " not in texts[0]:
            second = others[worths.argmax()]
            taken.add(stems[rows[second]])
            texts.insert(0, f"{texts[0]} {conjunction} {heading(second)}")
        names[number] = [*dict.fromkeys(map(_capitalised, texts))][: 1 + SPARE_NAMES]
    return names


def keeping_name(group: Group, published: Sequence[str], language: str) -> Group:
    """Put first a published name whose headings are all among the group's likeliest.

    Otherwise a few new documents would change nearly half the names.
    """
    headings = {name.casefold() for name in group.names[:STILL_APT]}
    for name in () if group.is_seeded else published:
        if headings.issuperset(name.casefold().split(f" {_conjunction(language)} ")):
            return group._replace(names=[*dict.fromkeys([name, *group.names])])
    return group


def _conjunction(language: str) -> str:
    return [*language_of(language).conjunctions.split(), "&"][0]


def _are_akin(stems: Set[str], others: Set[str]) -> bool:
    """Tell whether two headings would say one thing twice.

    >>> _are_akin({"forest"}, {"forestri"}), _are_akin({"form"}, {"field"})
    (True, False)
    """
    return any(a[:ROOT].startswith(b[:ROOT]) or b.startswith(a) for a in stems for b in others)


def _worth_as_second(
    found: Clustered, embedded: Floats | None, first: int, others: Ints, ratios: Floats
) -> Floats:
    members = found.vectors[found.numbers == found.numbers[first]]
    own, theirs = found.vectors[first], found.vectors[others]
    shares = ((theirs - own) @ members.T > 0).mean(axis=1)
    is_fit = (ratios >= LEAST_RATIO) & (shares >= LEAST_SHARE)
    if embedded is not None:
        is_fit &= embedded[others] @ embedded[first] < SYNONYMOUS
    return np.asarray(is_fit * ratios * np.sqrt(shares.clip(0, 0.5) * (1 - theirs @ own).clip(0)))


def _capitalised(name: str) -> str:
    """
    >>> [*map(_capitalised, ["black holes", "mRNA", "β-lactams", "pg_dump"])]
    ['Black holes', 'mRNA', 'β-lactams', 'pg_dump']
    """
    word = name.replace("-", " ").partition(" ")[0]
    is_plain = word.isalpha() and word.islower() and (len(word) > 1 or word.isascii())
    return name[0].title() + name[1:] if is_plain else name
