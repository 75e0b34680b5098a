"""A vocabulary of labels that an analyser takes for other words."""

from contextlib import contextmanager

from tests.projects import write_project
from thesaurus import Thesaurus

# A label, its synonym, and something else that has the label's analysed form.
MISTAKEN = [
    ("HER2+ tumour", "ERBB2-positive tumour", "HER2- tumour"),
    ("HER2- tumour", "ERBB2-negative tumour", "HER2 tumour"),
    ("Rh−", "rhesus negative", "Rh"),
    ("Na+", "sodium ion", "Na"),
    ("C#", "Csharp", "C"),
    ("K* meson", "vector kaon", "K meson"),
    ("Z′ boson", "zprime", "Z boson"),
    ("5'", "five prime", "5"),
    ("% yield", "percentage recovery", "yield"),
    (".NET", "dotnet", "net"),
    ("AIDS", "acquired immunodeficiency syndrome", "aid"),
    ("SAD", "winter depression", "sad"),
    ("universe", "cosmos", "university"),
    ("organ", "viscus", "organization"),
    ("ionizer", "air cleaner", "ionization"),
]
CONTROLS = [
    ("SN 1987A", "supernova 1987A"),
    ("DNA", "deoxyribonucleic acid"),
    ("AIDS vaccine", "HIV vaccine"),
    ("car", "automobile"),
    ("infection", "contagion"),
    ("5'-UTR", "leader sequence"),
    ("α/β receptor", "heterodimeric receptor"),
]
OTHERS = [
    *(("ionization", "charging"), ("pet", "darling"), ("T-cell", "thymocyte")),
    *(("hepatitis A virus", "HAV"), ("migraine with aura", "classic migraine")),
    ("migraine without aura", "common migraine"),
]


@contextmanager
def kept_vocabulary(folder):
    """The farm project, built with that vocabulary."""
    concepts = (
        f'<urn:x:{number}> a s:Concept; s:prefLabel "{label}"@en; s:altLabel "{synonym}"@en .\n'
        for number, (label, synonym, *_) in enumerate(MISTAKEN + CONTROLS + OTHERS)
    )
    prefix = "@prefix s: <http://www.w3.org/2004/02/skos/core#> .\n"
    (folder / "v.ttl").write_text(prefix + "".join(concepts), "utf-8")
    settings = 'profile = "corpus-only"\nsources.v = {kind = "skos", path = "v.ttl"}'
    with Thesaurus(write_project(folder, settings)) as thesaurus:
        thesaurus.build()
        yield thesaurus
