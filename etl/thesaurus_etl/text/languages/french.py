"""French."""

from thesaurus_etl.text.languages.language import (
    ClassWording,
    DisambiguationWording,
    FunctionWords,
    HearstPatterns,
    Language,
    ParserModel,
)

_PEUT = r"(?:peut|peuvent|pouvant)(?: aussi| \w+ment)?"

FRENCH = Language(
    name="French",
    miscellaneous="Divers",
    # The last are those of the English titles that texts cite.
    stop_words="""
        le la les l' un une des du de d' au aux ce cet cette ces c' ça cela ceci celui celle ceux
        celles mon ma mes ton ta tes son sa ses notre nos votre vos leur leurs tout toute tous
        toutes chaque quelque quelques plusieurs aucun aucune certains certaines autre autres même
        mêmes tel telle tels telles quel quelle quels quelles je j' tu il elle on nous vous ils
        elles me m' te t' se s' moi toi soi lui eux y en qui que qu' quoi dont où lequel laquelle
        lesquels lesquelles rien chacun chacune être suis es est sommes êtes sont étais était
        étaient fut furent sera seront serait seraient soit soient été étant avoir ai as a avons
        avez ont avais avait avaient eut aura auront aurait auraient ait eu ayant peut peuvent
        pouvait pourrait pu doit doivent devait devrait faut à après avant avec chez contre dans
        depuis derrière dès devant durant entre envers jusque jusqu' malgré par parmi pendant pour
        près sans selon sous sur vers via afin lors et ou mais donc or ni car si comme quand lorsque
        lorsqu' puisque puisqu' parce tandis ne n' pas plus moins non oui très trop peu assez aussi
        bien encore déjà toujours jamais souvent parfois alors ainsi puis ensuite ici là cependant
        pourtant toutefois également notamment seulement comment pourquoi beaucoup deux trois quatre
        cinq six sept huit neuf dix etc cf ci no quiconque quelconque auquel auxquels auxquelles
        duquel desquels desquelles ledit ladite lesdits lesdites dudit desdits desdites
        pourra pourront pourraient puisse puissent devra devront devraient aient sauf hors
        outre dessus dessous auprès autant tant quant néanmoins plutôt presque the of and
        """,
    function_words=FunctionWords(
        determiners="le la les l' un une ce cet cette ces son sa ses leur leurs notre votre au aux",
        prepositions="dans par pour sur avec sans sous entre",
        linking_prepositions="de d' du des à",
        linking_articles="la l'",
        numerals="cent mille million milliard",
        before_verbs="je j' tu il elle on nous vous ils elles qui ne n' se s'",
        auxiliaries="a ont avait avaient peut peuvent doit doivent",
        copulas="est sont était étaient été être",
        degree_adverbs="très trop assez plus",
    ),
    vague_modifiers="""
        nouveau nouvel nouvelle nouveaux nouvelles dernier dernière derniers dernières prochain
        prochaine premier première premiers premières différents différentes important importante
        importants importantes récent récente récents récentes suivant suivante précédent précédente
        nombreux nombreuses divers diverses actuel actuelle
        """,
    calendar_words="""
        janvier février avril mai juin juillet août septembre octobre novembre décembre lundi mardi
        mercredi jeudi vendredi samedi dimanche
        """,
    conjunctions="et ou",
    function_phrases="""
        par exemple | par ailleurs | par conséquent | par rapport à | par rapport au
        | par rapport aux | par la suite | en effet | en fait | en général | en particulier
        | en principe | en revanche | en outre | en vertu | en vue | en cas | en raison
        | en fonction | en matière | en ce qui concerne | en même temps | en tant que
        | en cours | en question | en conséquence | au cours | au sein | au sens | au titre
        | au moyen | au lieu | au regard | au niveau | au cas où | aux fins | à cette fin
        | à cet effet | à cet égard | à l'égard | à partir | à travers | à cause | à condition
        | à la suite | à la fois | à savoir | à titre | dans le cadre | dans le cas
        | dans la mesure où | de manière | de façon | de sorte | d'une part | d'autre part
        | du fait | le cas échéant | compte tenu | tenir compte | sous réserve
        | sans préjudice | grâce à | point de vue | pour cent
        """,
    head_first=True,
    genders=("le un du ce cet au", "la une cette"),
    adjective_endings=("able", "ables", "ible", "ibles", "el", "els", "if", "ifs", "ique", "iques"),
    adverb_endings=("ment",),
    participle_endings=("é", "ée", "és", "ées"),
    conjugations=(("r", "rait"), ("re", "rait"), ("er", "ait"), ("ir", "ait"), ("oir", "ait")),
    feminine_endings=(("", "e"), ("s", "se")),
    plural_endings=(("s", ""), ("aux", "al")),
    lexical_plurals="assises lunettes ciseaux vacances",
    regular_plural="s",
    acronym_plural=r"[A-Z]{2,}s",
    deriving_suffixes="er ir re é ée ation ition ement issement eur ateur ant able ique iste isme"
    " ité ment if",
    spelling_alternations=(
        ("œ", "oe"),
        ("æ", "ae"),
        ("î", "i"),
        ("(?<=[oaî])û|û(?=l)", "u"),
        ("^clef$", "clé"),
    ),
    hearst_patterns=HearstPatterns(
        articles="le | la | les | l’ | un | une | des | du",
        list_separators="et | ou | ,",
        before_hyponyms="tel que | telle que | tels que | telles que | , tels que | , telles que"
        " | , notamment | , comme | , y compris",
        after_hyponyms="et autres | ou autres",
        before_hypernym="est un | est une | est un type de | est une sorte de | est une forme de",
        between_co_hyponyms="et | ni | plutôt que",
        between_synonyms=", aussi appelé | , aussi appelée | , également appelé",
    ),
    class_wording=ClassWording(
        indefinite_articles="un | une",
        copulas="est | sont | désigne | constitue | constituent | signifie",
        before_apposition=", un | , une | ( un | ( une | : un | : une | : le | : la | : l’ | : tout"
        " | : toute",
        before_name="appelé | appelée | appelés | appelées | dénommé | dénommée | dit | dite",
        before_class="un | une | des | le | la | les | l’ | tout | toute | type de | forme de",
        privatives="non | anti | in | dé | quasi | pseudo | semi | faux",
    ),
    disambiguation=DisambiguationWording(
        qualifier="homonymie",
        notice="cette page d['’]homonymie",
        several="plusieurs|différente?s|diverse?s?",
        lead_in=f"{_PEUT} (?:désigner|signifier|(?:correspondre|faire référence|référer|renvoyer"
        "|se référer|se rapporter) (?:à|aux?))|désigne|fait référence à",
        vague_lead_in=f"est|{_PEUT} être|signifie",
        bearers="(?:porté|partagé)e? (?:notamment )?par",
        including="notamment",
        is_the_name="est le (?:nom|titre)",
        of="de",
        has="a",
        meanings="sens|significations",
        things="choses|personnes|lieux",
        word="terme|mot|nom",
        is_a_name="est une? (?:nom de famille|nom propre|patronyme|prénom|toponyme|sigle"
        "|abréviation|acronyme)",
        copula="est|sont|était",
    ),
    parser_model=ParserModel("fr_core_news_sm", "LGPL-LR"),
)
