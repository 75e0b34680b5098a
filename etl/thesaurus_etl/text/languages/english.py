"""English."""

from thesaurus_etl.text.languages.language import (
    ClassWording,
    DefinitionWording,
    DisambiguationWording,
    EmbeddingModel,
    FunctionWords,
    HearstPatterns,
    Language,
    ParserModel,
)

_MAY = r"(?:may|can|could|might)(?: also| often| most| \w+ly){0,2}"
EMBEDDING_MODEL = EmbeddingModel(
    name="Xenova/all-MiniLM-L6-v2",
    commit="751bff37182d3f1213fa05d7196b954e230abad9",
    sha256="6ea94d8f890e7e0ec326cd8e75eacdcbed9611a0c3d7cbff4e5eac08969213a8",
)

ENGLISH = Language(
    name="English",
    miscellaneous="Miscellaneous",
    stop_words="""
        a an the this that these those each every either neither some any no none all both few fewer
        many much more most less least several such other others another same own enough various i
        me my mine myself we us our ours ourselves you your yours yourself yourselves he him his
        himself she her hers herself it its itself they them their theirs themselves one ones
        oneself someone somebody something anyone anybody anything everyone everybody everything
        nobody nothing who whom whose which what whatever whichever whoever am is are was were be
        been being have has had having do does did doing done can cannot could may might must shall
        should will would ought isn't aren't wasn't weren't haven't hasn't hadn't don't doesn't
        didn't can't couldn't won't wouldn't shouldn't mustn't i'm i've i'd i'll we're we've we'd
        we'll you're you've you'd you'll he'd he'll she'd she'll it'll they're they've they'd
        they'll 's about above across after against along alongside amid among amongst around as at
        before behind below beneath beside besides between beyond by despite down during except for
        from in inside into near of off on onto out outside over per since through throughout till
        to toward towards under unlike until up upon versus via with within without according
        including regarding concerning due and or nor but so yet if unless because although though
        while whilst whereas whether than then when whenever where wherever whereby wherein why how
        not also too very quite rather just only even still already again ever never always often
        sometimes usually here there now thus hence therefore however moreover furthermore
        nevertheless nonetheless otherwise instead meanwhile thereby thereafter therein thereof
        herein indeed perhaps almost else namely respectively albeit regardless please hello two
        three four five six seven eight nine ten eg ie etc et al cf vs viz mr mrs ms dr
        """,
    function_words=FunctionWords(
        determiners="a an the its their our his my your every",
        prepositions="in on at for with from by into between during through about within",
        linking_prepositions="of",
        linking_articles="the",
        numerals="hundred thousand million billion trillion",
        before_verbs="we they he she who you not don't doesn't didn't can't won't",
        auxiliaries="can cannot could may might must should will would has have had",
        copulas="is are was were be been being",
        degree_adverbs="very too quite",
    ),
    vague_modifiers="""
        new recent previous prior earlier later latest last next current present future past
        following preceding former latter above aforementioned first second third different similar
        certain particular specific possible likely potential additional further important
        significant substantial considerable interesting good better best excellent main key crucial
        essential useful typical usual entire whole overall numerous given corresponding respective
        available existing known resulting observed measured obtained derived proposed predicted
        expected estimated inferred reported detected studied detailed novel unique clear obvious
        larger smaller largest smallest higher lower highest lowest greater greatest bigger biggest
        stronger strongest called based using dear fourth fifth sixth seventh eighth ninth tenth
        earliest comprehensive powerful
        """,
    calendar_words="""
        january february march april june july august september october november december monday
        tuesday wednesday thursday friday saturday sunday today yesterday tomorrow
        """,
    conjunctions="and or to",
    function_phrases="""
        as well as | as well | as long as | as far as | as a result | as a result of
        | as a consequence | as a whole | as a matter of | as follows | at the same time
        | at first sight | at present | by means of | by way of | by virtue of | by contrast
        | for example | for instance | for the purpose of | for the sake of
        | for the most part | from time to time | in order to | in order that | in terms of
        | in addition | in addition to | in fact | in general | in particular | in principle
        | in practice | in turn | in part | in total | in common | in advance | in detail
        | in question | in effect | in short | in brief | in summary | in conclusion
        | in contrast | in other words | in this way | in such a way | in this case
        | in that case | in which case | in any case | in case of | in the case of
        | in the event of | in the event that | in spite of | in place of | in front of
        | in favor of | in favour of | in light of | in the light of | in view of
        | in line with | in accordance with | in conjunction with | in connection with
        | in relation to | in response to | in respect of | in charge of | in the course of
        | in the context of | in the face of | in the form of | in the presence of
        | in the absence of | of course | on average | on account of | on behalf of
        | on the basis of | on the grounds that | on the part of | on the one hand
        | on one hand | on the other hand | on the contrary | on the whole | to date
        | to some extent | to the extent that | with respect to | with regard to
        | with a view to | without prejudice to | a number of | a large number of | a lot of
        | a couple of | a variety of | a wide range of | a great deal | point of view
        | take place | taking place | take part | take into account | taking into account
        | give rise to | lead to | per cent
        """,
    head_first=False,
    genitive=("of", "the"),
    # A glass of wine is not a wine glass, nor a line of credit always a credit line.
    genitive_exceptions="""
        bag barrel bottle bowl box can case cup glass jar piece pot sheet tank field body house part
        number point way head line order
        """,
    adjective_endings=("al", "an", "ble", "ese", "ful", "ic", "ish", "ive", "lar", "less", "ous"),
    comparative_endings=("er", "est"),
    adverb_endings=("ly",),
    participle_endings=("ing", "ed"),
    plural_endings=(("ies", "y"), ("s", ""), ("es", ""), ("ae", "a")),
    regular_plural="s",
    acronym_plural=r"[A-Z][A-Za-z\d]*[A-Z]s|[A-Za-z]*[SPK]Ne",  # AGNs, SNe
    lexical_plurals="""
        arms commons customs damages futures goods grounds humanities manners means
        minutes morals premises proceedings quarters remains securities spectacles
        spirits statistics utilities woods works
        """,
    irregular_plurals=(
        *(("leaves", "leaf"), ("lives", "life"), ("halves", "half"), ("calves", "calf")),
        *(("shelves", "shelf"), ("midwives", "midwife"), ("housewives", "housewife")),
        *(("diagnoses", "diagnosis"), ("testes", "testis")),
    ),
    classical_endings=(
        *(("ses", "sis"), ("axes", "axis"), ("ices", "ex"), ("ices", "ix")),
        *(("li", "lus"), ("cci", "ccus")),
        *(("dia", "dium"), ("obia", "obium"), ("gonia", "gonium"), ("teria", "terium")),
        *(("ctra", "ctrum"), ("phyla", "phylum"), ("glia", "glion"), ("mata", "ma")),
    ),
    possessive="'s",
    has_archaic_lemmas=True,
    gerund_endings=("ing",),
    deriving_suffixes="ed ing er ion ation ment ance ive able ly ness ful ical (?<=al|ic|iv)ity"
    " (?<=.{6})(al|ic|ism|i[sz]e|i[sz]ation)",
    relational_adjective=r"(\w{4,}?)(?:ical|ational|ional|ary|ial|ian|ous|al|ar|ic)",
    noun_endings=("", "e", "y", "a", "us", "ion", "ation"),
    prefixes="anti bio co inter intra macro micro multi nano non post pre pseudo re semi sub ultra",
    drops_accents=True,
    # Where an alternation also tells words apart (timbre, timber), its stems are listed.
    spelling_alternations=(
        (r"(?<=\w[bcdgimnpv]|ol|al|rl)our(?!n|ce|se|t|ge)(?<!scour)(?<!^amour)", "or"),
        (r"(?<=\w{3})([iy])s(?=(e|ed|er|ing|able|ation|ational)$)", r"\1z"),
        (r"(cent|met|lit|theat|fib|calib|spect|lust|sab|somb|mit|scept|och|meag)re$", r"\1er"),
        (r"^(h|an|p|arch|pal|gyn|f|c|medi|orthop|encyclop|leuk|isch|an?)ae(?=\w{3})", r"\1e"),
        (r"aemi", "emi"),
        (r"^ae(?=sth|ti|on|ther)|^oe(?=str|soph|dem)|(?<=^f)oe(?=t)|(?<=rrh)oe", "e"),
        (r"(vel|del|bel|nal|cel|uel|nel|sel|wel)l(?=(ing|ed|er|or)$)", r"\1"),
        (r"(catal|anal|dial|homol)ogue", r"\1og"),
        (r"(def|off|lic|pret)ence", r"\1ense"),
        (r"disc$", "disk"),
        (r"^grey(?=$|scale|body)", "gray"),
        (r"sulph", "sulf"),
        (r"gramme$", "gram"),
        (r"(?<=dg)ement", "ment"),
        (r"^aluminium", "aluminum"),
        (r"^artefact", "artifact"),
        (r"^sceptic", "skeptic"),
        (r"^mould", "mold"),
        (r"^ageing", "aging"),
        (r"^manoeuvre", "maneuver"),
    ),
    lookalikes="""
        recover resign recreation recreate reform resort release resent represent reserve relay
        repress retreat refuse recount remark research coop unionized greenhouse blackbird
        blackboard bluebird highway gentleman shorthand longhand everyday notable therapist
        """,
    hearst_patterns=HearstPatterns(
        articles="a | an | the",
        list_separators=", and | , or | and | or | ,",
        before_hyponyms="such as | , such as | ( such as | including | , including | , especially"
        " | , particularly | , namely | , for example | ( e.g. | ( e.g. , | , e.g. | , e.g. ,",
        after_hyponyms="and other | or other | , and other | , or other",
        before_hypernym="is a | is an | is a type of | is a kind of | is a form of | is a class of"
        " | are a type of | are a class of | are a subclass of | , a type of | , a class of",
        between_co_hyponyms="and | , and | versus | vs | vs . | rather than | but not | nor",
        between_synonyms=", also known as | ( also known as | also known as | , also called"
        " | ( also called | , sometimes called | ( aka | , also referred to as",
    ),
    class_wording=ClassWording(
        indefinite_articles="a | an",
        copulas="is | are | was | were | remains | represents | constitutes | means | refers to"
        " | is defined as | are defined as | is considered | are considered | is thought to be"
        " | are thought to be | are believed to be | are known to be | has emerged as"
        " | have emerged as | belongs to | belong to | is classified as | are classified as",
        before_apposition=", a | , an | ( a | ( an | , one of the | , the most | : a | : an",
        before_name="called | , called | termed | , termed | known as | , known as | named | like"
        " | , like | dubbed | referred to as | , referred to as",
        before_class="a | an | the | any | one of | among | some of | most | more | very | also"
        " | often | usually | , | and | type of | kind of | form of | class of | subclass of"
        " | subtype of | group of | family of | member of | example of | variant of | species of",
        privatives="non | anti | un | in | de | quasi | pseudo | semi | meta | para | pre | false"
        " | artificial | virtual",
    ),
    definitions=DefinitionWording(
        lead_in=r"(?:\([^)]*\) *)?(?:(?:any|one|either|each) of (?:the )?)?"
        r"(?:(?:an?|the|any|various|several|numerous|many|two|three) )*"
        r"(?:(?:\w+ )?(?:type|kind|sort|form|class|variety|species|genus|breed|member)s? of "
        r"(?:an? |the )?)?",
        copula=r" (?:is|are|was|were) (?=an? |the |any |one of )",
        article="an?|the|to",
        conjunctions="and or",
        irregular_participles="made found known seen held worn built given grown drawn",
    ),
    disambiguation=DisambiguationWording(
        qualifier="disambiguation",
        notice="this disambiguation page",
        several="(?:(?:any|one|either) (?:of )?)?(?:several|various|diverse|many|multiple|numerous"
        "|different|a (?:number|variety) of|the following)",
        lead_in=rf"{_MAY} (?:refers?(?: \w+ly)?(?: to)?|be used (?:for|to refer to)|mean|stand for"
        "|denote|signify|designate)|(?:also|often|commonly|usually|primarily|generally) refers? to",
        vague_lead_in=f"{_MAY} (?:be|represent|indicate)|refers? to|stands for|means|is|are"
        "|is (?:the name of|an? (?:abbreviation|acronym|initialism) (?:for|of))"
        "|(?:have been named|have borne the name|were named)WORDS",
        bearers="(?:people|persons|bearers)WORDS (?:includes?|are)|(?:borne|shared) by",
        including="either|including",
        is_the_name=r"(?:is|was) (?:the|a) (?:\w+ )?name",
        of="of|for|shared by|given to",
        has="has|have",
        meanings="meanings",
        things="things|topics|people|places",
        word="term|word|name",
        is_a_name=r"is (?:both )?an? (?:[\w-]+ ){0,3}(?:(?:sur)?name\b(?! for| of (?!\w+ origin))"
        "|abbreviation|acronym|initialism)",
        copula="is|are|was|were",
    ),
    wiktionary_heading="English",
    has_default_wordnet=True,
    parser_model=ParserModel("en_core_web_sm", "MIT"),
    embedding_model=EMBEDDING_MODEL,
)
