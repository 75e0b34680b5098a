"""The fields that describe a language. A plain string lists words, with spaces between them."""

from typing import NamedTuple


class FunctionWords(NamedTuple):
    """The words that show the part of speech of their neighbours."""

    determiners: str = ""
    prepositions: str = ""
    linking_prepositions: str = ""  # those that terms contain: "speed of light"
    linking_articles: str = ""  # those that may follow them in a term: "droits de l'homme"
    numerals: str = ""
    before_verbs: str = ""  # subject pronouns and particles
    auxiliaries: str = ""
    copulas: str = ""
    degree_adverbs: str = ""


class Declension(NamedTuple):
    """The endings of case, in a language whose adjectives are declined before their noun."""

    adjective_endings: tuple[str, ...]  # of every case, the longest first
    singular_endings: tuple[str, ...]  # of an adjective in the nominative, for each gender
    plural_ending: str  # likewise
    genitive_endings: tuple[str, ...]  # of a noun in the singular
    dative_ending: str  # of a noun in the plural


class HearstPatterns(NamedTuple):
    """The phrases that relate two terms. Spaces separate tokens, and " | " separates phrases."""

    articles: str  # may stand before a term
    list_separators: str
    before_hyponyms: str  # "stars such as Vega"
    after_hyponyms: str  # "Vega and other stars"
    before_hypernym: str  # "Vega is a star"
    between_co_hyponyms: str
    between_synonyms: str


class ClassWording(NamedTuple):
    """How texts say what class a thing is of, in the form of `HearstPatterns`."""

    indefinite_articles: str
    copulas: str  # "magnetars are young neutron stars"
    before_apposition: str  # "Vega, a bright star"
    before_name: str  # "stars called magnetars"
    before_class: str  # may stand among the modifiers of a class: "one of the most", "kind of"
    privatives: str  # a modifier that may take a thing out of its class: "non-coding RNA"


class DefinitionWording(NamedTuple):
    """How a dictionary words its definitions. The first three are regular expressions."""

    lead_in: str  # what precedes the genus, if anything: "any of several kinds of"
    copula: str  # what follows the headword in a whole sentence
    article: str  # what may precede a term that is the whole definition
    conjunctions: str  # these join the modifiers of a genus: "a large and bright star"
    irregular_participles: str


class DisambiguationWording(NamedTuple):
    """How Wikipedia words its disambiguation pages, in regular expressions.

    WORDS in one stands for up to seven words of any kind.
    """

    qualifier: str  # in brackets after the title; plain text, in lower case
    notice: str  # the page says what it is
    several: str
    lead_in: str  # opens a list of meanings, whatever follows the colon
    vague_lead_in: str  # does so only if it is all that the abstract says
    bearers: str  # opens a list of people with one name
    including: str  # may end a lead-in
    is_the_name: str  # with the next: "is the name" "of" several ships
    of: str
    has: str  # with the next: "has" several "meanings"
    meanings: str
    things: str  # what else there may be several of
    word: str  # shows that a sentence is about a word, not a thing
    is_a_name: str  # says that the title is a name or an abbreviation
    copula: str


class ParserModel(NamedTuple):
    """A spaCy pipeline that conda-forge packages."""

    name: str
    licence: str


class EmbeddingModel(NamedTuple):
    """A sentence encoder on huggingface.co, pinned so that every machine gets the same one."""

    name: str
    commit: str
    sha256: str  # of its files, end to end


class Language(NamedTuple):
    """A field that is left at its default turns off the rules that need it.

    `conjunctions`, `lookalikes` and `disambiguation` apply to texts in every language.
    """

    name: str  # in English

    # Words
    stop_words: str = ""  # without any, a corpus's commonest words are taken
    function_words: FunctionWords = FunctionWords()
    vague_modifiers: str = ""  # these point at a thing or judge it, but make no subtype of it
    calendar_words: str = ""  # these make a phrase a date
    # A hyphen may hang before these: "pre- and postoperative". "&" stands for the first.
    conjunctions: str = ""
    function_phrases: str = ""  # their words count for no term; " | " separates them

    # Grammar
    head_first: bool | None = None  # whether a noun precedes its modifiers, if that is known
    capitalises_nouns: bool = False
    genders: tuple[str, ...] = ()  # the determiners that show each: masculine, feminine, neuter
    declension: Declension | None = None
    # If nouns are run together, what may stand between them: "Arbeit-s-vertrag".
    compound_joints: tuple[str, ...] = ()
    false_heads: str = ""  # nouns that are mere suffixes at the end of a word
    # "X of Y" is "Y X": the preposition, and the article that may follow it.
    genitive: tuple[str, str] | None = None
    genitive_exceptions: str = ""  # the values of X for which that does not hold

    # Endings that show a part of speech
    adjective_endings: tuple[str, ...] = ()
    comparative_endings: tuple[str, ...] = ()  # of superlatives too
    adverb_endings: tuple[str, ...] = ()
    participle_endings: tuple[str, ...] = ()
    infinitive_endings: tuple[str, ...] = ()
    # An infinitive's ending, and that of a form which only a verb has.
    conjugations: tuple[tuple[str, str], ...] = ()
    feminine_endings: tuple[tuple[str, str], ...] = ()  # of adjectives, each after the masculine

    # Inflection
    # Each with its singular's, for the words that the lemma dictionary lacks.
    plural_endings: tuple[tuple[str, str], ...] = ()
    regular_plural: str = ""  # an ending that a search may add to any word
    acronym_plural: str = ""  # a regular expression; the last letter is the ending
    invariable_nouns: str = ""  # these only look like the plural of another word
    # These have a sense that their singular lacks, which a thesaurus that lists them means.
    lexical_plurals: str = ""
    # Each with its singular, where the dictionary has a verb: "leaves".
    irregular_plurals: tuple[tuple[str, str], ...] = ()
    # Like `plural_endings`, but a far commoner singular overrules the dictionary: "axes".
    classical_endings: tuple[tuple[str, str], ...] = ()
    possessive: str = ""  # an ending that a name may take in a term, or not
    has_archaic_lemmas: bool = False  # whether the dictionary has "develope" and "masse"
    gerund_endings: tuple[str, ...] = ()  # such a word is a noun, and is not folded to its verb
    # An ending of declined nouns that the dictionary takes for nominalised infinitives.
    infinitive_like_ending: str = ""

    # Derivation
    # Regular expressions for the suffixes that seldom change the subject: "infect" and
    # "infection", but not "organ" and "organic".
    deriving_suffixes: str = ""
    # A regular expression for an adjective like "planetary", whose group is the stem.
    relational_adjective: str = ""
    noun_endings: tuple[str, ...] = ()  # these make that stem a noun

    # Spelling
    prefixes: str = ""  # these are written with a hyphen or without
    drops_accents: bool = False  # whether writers leave them out at will
    # Regular expressions and their replacements, which bring a word's spellings to one.
    spelling_alternations: tuple[tuple[str, str], ...] = ()
    lookalikes: str = ""  # words that only look like another spelling of something

    # Texts that state relations
    hearst_patterns: HearstPatterns | None = None
    class_wording: ClassWording | None = None  # a language has both of these, or neither
    definitions: DefinitionWording | None = None
    disambiguation: DisambiguationWording | None = None
    # Its heading in the English Wiktionary. Without one, its templates show its section.
    wiktionary_heading: str = ""

    miscellaneous: str = "…"  # the name of the subject for what fits no other

    # What a project uses unless it names another
    has_default_wordnet: bool = False  # whether Princeton WordNet covers it
    parser_model: ParserModel | None = None
    embedding_model: EmbeddingModel | None = None
