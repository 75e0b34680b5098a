"""Works out which senses a decision is about, where it names a word that has several."""

from collections.abc import Sequence
from itertools import product

from thesaurus.curation.sense_index import SenseIndex
from thesaurus.model.decision import Decision, End
from thesaurus.model.senses import bare_key, is_qualified
from thesaurus.model.spelling import words


def is_within_word(decision: Decision) -> bool:
    """Tell whether a decision is about two senses of one word."""
    one, other = decision.term_sense, decision.related_sense
    is_same_word = bare_key(decision.term_key) == bare_key(decision.related_key or "")
    return bool(one and other) and one != other and is_same_word


def named(senses: SenseIndex, end: End, term: int) -> list[int]:
    """List the terms that a decision may mean by one of its ends: each sense of a bare word."""
    return [term] if is_qualified(end.key) else senses.siblings.get(term, [term])


def meant(senses: SenseIndex, decision: Decision, terms: Sequence[int]) -> list[int]:
    """Choose the senses that fit each other, or the definition. Failing that, the commonest."""
    choices = [named(senses, *each) for each in zip(decision.ends, terms, strict=True)]
    if decision.type == "synonym" and is_within_word(decision):
        # An editor has undone a split. A sense that has gone since must not return for that.
        return [*terms] if {*terms} <= senses.siblings.keys() else [min(terms)] * 2
    if all(len(each) == 1 for each in choices):
        return [*terms]
    if decision.related is None:
        text = {*words(decision.definition or "")}
        return [max(choices[0], key=lambda term: len(text & _words_around(senses, term)))]
    pair = [*max(product(*choices), key=lambda pair: _closeness(senses, *pair))]
    # To say what an acronym stands for must not join that to another of its readings.
    for side in {"synonym": (0, 1), "expansion": (0,)}.get(decision.type or "", ()):
        own, other = choices[side], pair[1 - side]
        if len(own) > 1 and other not in own and any(term in senses.expansions for term in own):
            pair[side] = senses.reading(own[0], other)
            break
    return pair


def covered(senses: SenseIndex, decision: Decision, terms: Sequence[int]) -> list[tuple[int, ...]]:
    """List all the terms or pairs that a decision holds for, if it is not only for one."""
    choices = [named(senses, *each) for each in zip(decision.ends, terms, strict=True)]
    if decision.action in ("keep", "prefer"):  # an acronym stands first for one reading alone
        first, *others = choices[0]
        return [(first,), *((term,) for term in others if term not in senses.expansions)]
    if decision.action in ("block", "reject"):
        return [each for each in product(*choices) if len({*each}) == len(each)]
    return []


def _closeness(senses: SenseIndex, one: int, other: int) -> tuple[bool, float, int]:
    ends = product(*({term, senses.expansions.get(term, term)} for term in (one, other)))
    linked = max(senses.surroundings.closeness(*pair) for pair in ends)
    return *linked, len(_words_around(senses, one) & _words_around(senses, other))


def _words_around(senses: SenseIndex, term: int) -> set[str]:
    """List the words of a term's neighbours and contexts, and its own unless it is a sense."""
    own = [] if term in senses.siblings else [senses.keys[term]]
    return {word for key in (*own, *senses.around(term)) for word in words(key)}
