"""What a language's function words tell about the words beside them."""

from dataclasses import dataclass, field
from enum import IntEnum


class PartOfSpeech(IntEnum):
    NOUN = 0
    NAME = 1
    ADJECTIVE = 2
    VERB = 3
    ADVERB = 4


class Cue(IntEnum):
    NONE = 0
    WORD = 1  # a content word
    END = 2  # of a sentence or a clause
    NUMBER = 3
    MARKUP = 4
    DETERMINER = 5
    PREPOSITION = 6
    LINK = 7  # a preposition that terms contain: "speed of light"
    SUBJECT = 8  # a pronoun that a verb follows
    AUXILIARY = 9
    COPULA = 10
    DEGREE = 11


@dataclass(frozen=True)
class Language:
    """Words are separated by spaces."""

    cues: dict[Cue, str] = field(default_factory=dict)
    # Modifiers that point at a thing, or judge it, without making it a kind of thing.
    vague: str = ""
    calendar: str = ""  # words that make a phrase a date
    adjective_ending: tuple[str, ...] = ()
    adverb_ending: tuple[str, ...] = ()
    participle_ending: tuple[str, ...] = ()
    infinitive_ending: tuple[str, ...] = ()
    head_first: bool = False
    capitalises_nouns: bool = False


_LANGUAGES = {
    "en": Language(
        {
            Cue.DETERMINER: "a an the its their our his my your every",
            Cue.PREPOSITION: "in on at for with from by into between during through about within",
            Cue.LINK: "of",
            Cue.NUMBER: "hundred thousand million billion trillion",
            Cue.SUBJECT: "we they he she who you not don't doesn't didn't can't won't",
            Cue.AUXILIARY: "can cannot could may might must should will would has have had",
            Cue.COPULA: "is are was were be been being",
            Cue.DEGREE: "very too quite",
        },
        vague="""
            new recent previous prior earlier later latest last next current present future past
            following preceding former latter above aforementioned first second third different
            similar certain particular specific possible likely potential additional further
            important significant substantial considerable interesting good better best excellent
            main key crucial essential useful typical usual entire whole overall numerous given
            corresponding respective available existing known resulting observed measured obtained
            derived proposed predicted expected estimated inferred reported detected studied
            detailed novel unique clear obvious larger smaller largest smallest higher lower highest
            lowest greater greatest bigger biggest stronger strongest called based using dear
            fourth fifth sixth seventh eighth ninth tenth earliest comprehensive powerful
            """,
        calendar="""
            january february march april june july august september october november december
            monday tuesday wednesday thursday friday saturday sunday today yesterday tomorrow
            """,
        adjective_ending=(
            "al",
            "an",
            "ble",
            "ese",
            "ful",
            "ic",
            "ish",
            "ive",
            "lar",
            "less",
            "ous",
        ),
        adverb_ending=("ly",),
        participle_ending=("ing", "ed"),
    ),
    "de": Language(
        {
            Cue.DETERMINER: "der die das den dem des ein eine einen einem einer eines im am zum zur"
            " vom seine seiner seinen ihre ihrer ihren",
            Cue.PREPOSITION: "in an auf aus bei für mit nach von durch über unter zwischen gegen",
            Cue.SUBJECT: "ich du er wir man es zu",
            Cue.AUXILIARY: "kann können muss müssen soll sollen hat haben hatte wird werden wurde",
            Cue.COPULA: "ist sind war waren",
            Cue.DEGREE: "sehr ganz",
        },
        vague="""
            neu neue neuen neuer neues letzte letzten letzter nächste nächsten erste ersten erster
            zweite zweiten weitere weiteren weiterer verschiedene verschiedenen wichtige wichtigen
            gute guten guter gutes beste besten ganze ganzen eigene eigenen heutige heutigen
            vergangenen kommenden folgende folgenden bestimmte bestimmten gleiche gleichen geehrte
            """,
        calendar="""
            januar februar märz april mai juni juli august september oktober november dezember
            montag dienstag mittwoch donnerstag freitag samstag sonntag
            """,
        infinitive_ending=("en", "ern", "eln"),
        capitalises_nouns=True,
    ),
    "fr": Language(
        {
            Cue.DETERMINER: "le la les l' un une ce cet cette ces son sa ses leur leurs notre votre"
            " au aux",
            Cue.PREPOSITION: "dans par pour sur avec sans sous entre",
            Cue.LINK: "de d' du des à",
            Cue.SUBJECT: "je j' tu il elle on nous vous ils elles qui ne n' se s'",
            Cue.AUXILIARY: "a ont avait avaient peut peuvent doit doivent",
            Cue.COPULA: "est sont était étaient été être",
            Cue.DEGREE: "très trop assez plus",
        },
        vague="""
            nouveau nouvel nouvelle nouveaux nouvelles dernier dernière derniers dernières prochain
            prochaine premier première premiers premières différents différentes important
            importante importants importantes récent récente récents récentes suivant suivante
            précédent précédente nombreux nombreuses divers diverses actuel actuelle
            """,
        calendar="""
            janvier février avril mai juin juillet août septembre octobre novembre décembre
            lundi mardi mercredi jeudi vendredi samedi dimanche
            """,
        adverb_ending=("ment",),
        head_first=True,
    ),
}


def language_of(code: str) -> Language:
    """A language that we know nothing of has no cues, and any of its words may be a noun."""
    return _LANGUAGES.get(code, Language())
