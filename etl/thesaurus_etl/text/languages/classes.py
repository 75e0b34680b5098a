"""How texts say what class a thing is of, in each language that has patterns."""

from typing import NamedTuple


class ClassWording(NamedTuple):
    """Spaces separate tokens, and " | " separates phrases."""

    indefinite_articles: str
    copulas: str  # "magnetars are young neutron stars"
    before_apposition: str  # "Vega, a bright star"
    before_name: str  # "stars called magnetars"
    before_class: str  # may stand among the modifiers of a class: "one of the most", "kind of"
    privatives: str  # a modifier that may take a thing out of its class: "non-coding RNA"


CLASS_WORDINGS = {
    "en": ClassWording(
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
    "fr": ClassWording(
        indefinite_articles="un | une",
        copulas="est | sont | désigne | constitue | constituent | signifie",
        before_apposition=", un | , une | ( un | ( une | : un | : une | : le | : la | : l’ | : tout"
        " | : toute",
        before_name="appelé | appelée | appelés | appelées | dénommé | dénommée | dit | dite",
        before_class="un | une | des | le | la | les | l’ | tout | toute | type de | forme de",
        privatives="non | anti | in | dé | quasi | pseudo | semi | faux",
    ),
    "de": ClassWording(
        indefinite_articles="ein | eine | einen | einem | einer",
        copulas="ist | sind | bezeichnet | bedeutet",
        before_apposition=", ein | , eine | , einem | , einer | ( ein | ( eine | : ein | : eine",
        before_name="namens | , genannt | , bekannt als",
        before_class="ein | eine | der | die | das | jede | jeder | alle | sehr | , | und | Art"
        " | Form der | Form von",
        privatives="nicht | un | anti | gegen | quasi | pseudo | schein",
    ),
    "es": ClassWording(
        indefinite_articles="un | una",
        copulas="es | son | constituye | constituyen | significa",
        before_apposition=", un | , una | ( un | ( una | : un | : una",
        before_name="llamado | llamada | llamados | llamadas | denominado | denominada"
        " | conocido como | conocida como",
        before_class="un | una | el | la | los | las | uno de | una de | tipo de | especie de"
        " | clase de | forma de",
        privatives="no | anti | in | des | cuasi | pseudo | semi | falso",
    ),
}
