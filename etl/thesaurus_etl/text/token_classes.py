"""The parts of speech of content words, and the classes of the tokens around them."""

from enum import IntEnum


class PartOfSpeech(IntEnum):
    NOUN = 0
    NAME = 1
    ADJECTIVE = 2
    VERB = 3
    ADVERB = 4


class TokenClass(IntEnum):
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
