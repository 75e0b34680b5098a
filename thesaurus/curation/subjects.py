"""Makes subjects of a draft's groups. Each takes the URI and given name of the one most like it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import count

from thesaurus.curation.uris import derived_name, name_of
from thesaurus.model.blocklist import Blocklist
from thesaurus.model.subjects import Group, Subject

LEAST_SHARE = 0.25  # of a subject's terms, for a group to be that subject
GONE_PENALTY = 0.2  # off the overlap, or a subject that has gone would too often come back


def next_subjects(
    groups: Sequence[Group], previous: Sequence[Subject], blocklist: Blocklist, base_uri: str
) -> list[Subject]:
    """List a subject for each group, and then those that have gone.

    The groups' terms are those of their published members.
    """
    start, heirs = base_uri + "subject-", _heirs(groups, previous)
    before = [each._replace(uri=start + name_of(each.uri)) for each in previous]
    given = [before[heirs[at]].given_name if at in heirs else None for at in range(len(groups))]
    subjects, taken = [], {name_of(each.uri) for each in previous}
    for at, name in enumerate(_names(groups, given, blocklist)):
        if at in heirs:
            subject = before[heirs[at]]
        else:
            code = derived_name(name)
            while code in taken:
                code = derived_name(code)
            taken.add(code)
            subject = Subject(start + code, None, "build", None, ())
        subject = subject._replace(name=name, origin="editor" if name == given[at] else "build")
        if groups[at].is_seeded and name == groups[at].names[0]:
            subject = subject._replace(origin="seed")
        subjects.append(subject if given[at] else subject._replace(terms=groups[at].terms))
    gone = sorted({*range(len(before))} - {*heirs.values()})
    return subjects + [before[at]._replace(name=None) for at in gone]


def _heirs(groups: Sequence[Group], previous: Sequence[Subject]) -> dict[int, int]:
    """Pair groups with earlier subjects, by their places in the two lists."""
    group_of = {key: at for at, group in enumerate(groups) for key in group.terms}
    heirs: dict[int, int] = {}
    free = {*range(len(previous))}
    for *_, group, earlier in sorted(_matches(groups, group_of, previous)):
        if group not in heirs and earlier in free:
            heirs[group] = earlier
            free.remove(earlier)
    return heirs


def _matches(
    groups: Sequence[Group], group_of: Mapping[str, int], previous: Sequence[Subject]
) -> Iterator[tuple[int, float, int, int]]:
    """Yield the groups that each subject could become. The best sort first."""
    seeded = {each.names[0]: at for at, each in enumerate(groups) if each.is_seeded}
    for earlier, subject in enumerate(previous):
        for name in seeded.keys() & {subject.name, subject.given_name}:
            yield 0, 0, seeded[name], earlier
        shared = Counter(group_of[key] for key in subject.terms if key in group_of)
        for at, number in shared.items():
            overlap = number / (len(subject.terms) * len(groups[at].terms)) ** 0.5
            if subject.given_name and not groups[at].is_seeded:
                if number >= LEAST_SHARE * shared.total() or number == max(shared.values()):
                    yield 1, -overlap, at, earlier
            elif number >= LEAST_SHARE * shared.total():
                yield 2, GONE_PENALTY * (subject.name is None) - overlap, at, earlier


def _names(groups: Sequence[Group], given: Sequence[str | None], blocklist: Blocklist) -> list[str]:
    """Give each group its first name that is free: a seed's, an editor's, or else the build's."""
    names: dict[int, str] = {}
    seeds = [each.names[: each.is_seeded] for each in groups]
    editors = [[name] if name else [] for name in given]
    numbers = [map(str, count(1)) for _ in groups]  # if every name is blocked
    for choices in (seeds, editors, [each.names for each in groups], numbers):
        for at in range(len(groups)):
            taken = {name.casefold() for name in names.values()}
            free = (n for n in choices[at] if n.casefold() not in taken)
            name = names.get(at) or next((n for n in free if not blocklist.occurs_in(n)), "")
            if name:
                names[at] = name
    return [names[at] for at in range(len(groups))]
