"""Terms, other ways to type each, and texts that name none. Every interface is held to these."""

SPELLINGS = {
    "Black holes": ["black hole", "BLACK-HOLES", " blackhole ", "ｂｌａｃｋ\xa0hole"],
    "mouse": ["Mice"],
    "US": ["U.S.", "u.s."],
    "aid": ["aids", "Aid"],
    "AIDS": ["A.I.D.S."],
    "hearing aid": ["Hearing Aids"],
    "Painting": ["painting"],
    "Paintings": ["paintings"],
    "A stars": ["A star", "A-stars"],
    "a star": ["a stars"],
    "DNA": ["dna"],
    "Éclair": ["eclairs", "ÉCLAIR"],
    "résumé": ["Résumé"],
    "resume": ["Resume"],
    "Тень": ["ТЕНЬ", "тень"],
    "λόγος": ["ΛΟΓΟΣ"],
    "iris": ["IRIS"],
    "C++": ["c++"],
    "C": ["c"],
    "X-ray": ["x ray", "x-rays", "X‐RAY"],
    "AIDS vaccine": ["aids vaccines", "AIDS-vaccines"],
    "hell": ["Hell", "HELL"],
    "Rh+": ["rh+", "RH +"],
    "Rh-": ["rh-", "RH–"],
    "Mercury (planet)": ["mercury (planet)", "MERCURY(Planet)"],
    "Mercury (metal)": ["mercury (metal)"],
    "Earth (planet)": ["earth", "Earth"],
}
UNKNOWN = ["us", "Us", "he'll", "He’ll", "?", "%", "unheard of"]
ANSWERS = {text: term for term, texts in SPELLINGS.items() for text in (term, *texts)}
ANSWERS |= dict.fromkeys(UNKNOWN)
