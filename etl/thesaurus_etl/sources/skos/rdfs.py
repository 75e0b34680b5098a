"""What RDFS and OWL statements imply about a vocabulary's own properties and classes."""

from collections import defaultdict
from collections.abc import Iterable

from thesaurus_etl.records import Statement

RDFS = "http://www.w3.org/2000/01/rdf-schema#"
OWL = "http://www.w3.org/2002/07/owl#"
SUB_PROPERTY, SUB_CLASS, INVERSE = RDFS + "subPropertyOf", RDFS + "subClassOf", OWL + "inverseOf"
AXIOMS = (SUB_PROPERTY, SUB_CLASS, INVERSE, OWL + "equivalentProperty", OWL + "equivalentClass")

Implied = dict[str, list[tuple[str, bool]]]


def implied(axioms: Iterable[Statement], wanted: Iterable[str]) -> Implied:
    """Map each property or class to the wanted ones that it implies, and whether inversely."""
    narrower = defaultdict[str, list[tuple[str, bool]]](list)
    for subject, predicate, other, *_ in axioms:
        narrower[other].append((subject, predicate == INVERSE))
        if predicate not in (SUB_PROPERTY, SUB_CLASS):
            narrower[subject].append((other, predicate == INVERSE))
    found: Implied = {}
    for start in wanted:
        waiting, seen = [(start, False)], {(start, False)}
        while waiting:
            uri, is_inverted = waiting.pop()
            found.setdefault(uri, []).append((start, is_inverted))
            new = {(each, is_inverted != inverts) for each, inverts in narrower[uri]} - seen
            seen |= new
            waiting += sorted(new)
    return found
