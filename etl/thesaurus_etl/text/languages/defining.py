"""How documents word their definitions, in each language that we know this of."""

from typing import NamedTuple


class DefiningWording(NamedTuple):
    """`verbs`, `naming`, `abbreviations` and `glossary` list words. The rest are patterns."""

    # The sentence
    verbs: str  # a defining sentence has one of these straight after the name,
    naming: str  # or else one of these anywhere
    opening: str  # may come first, and needs no earlier sentence: "In mathematics, "
    the_term: str  # may precede the name
    other_name: str  # stands between two names of one thing
    copula: str  # between the name and its meaning
    means: str  # the same, but only ever defines
    called: str  # between the meaning and its name
    inverted: str  # a whole sentence, with the groups `names` and `meaning`
    indefinite: str
    definite: str
    bare_noun: str  # shows that words with no article are a noun phrase

    # What it says
    dangling: str  # needs the text around it, so the sentence cannot be quoted
    pronoun: str  # may do so
    opinion: str  # judges a thing without saying what it is
    role: str  # a noun that says what a thing is good for, not what it is
    remark: str  # belongs to a comment on a thing
    category: str  # "a kind of"
    differentia: str  # opens what sets a thing apart from others of its kind
    finite_verb: str  # makes a sentence of a glossary's noun phrase
    summary_verb: str  # opens what a manual says of a function
    hedge: str  # negates, compares or advises

    # The document
    abbreviations: str  # no sentence ends with these
    glossary: str  # in the heading of one; the first is the word for it


_OFTEN = r"(?:(?:also|often|sometimes|usually|generally|commonly|typically|simply|broadly) )?"

ENGLISH = DefiningWording(
    verbs="is are means mean refers refer denotes denote describes represents consists",
    naming="called termed known referred defined understood refers shall term",
    opening=r"(?:in|within|for the purposes? of) [^,;:]{2,50},|(?:formally|technically|generally"
    r"|essentially|basically|briefly|simply put|broadly speaking|by definition),",
    the_term=r"the (?:term|word|expression|phrase)",
    other_name=rf",? or |, {_OFTEN}(?:known as|called|termed|referred to as|abbreviated(?: as)?) ",
    copula=r"(?:is|are)(?: (?:essentially|basically|simply|just|usually|generally|typically))?"
    r"|represents(?= an? )|consists of",
    means=rf"(?:shall )?means?(?! that| of)"
    rf"|{_OFTEN}(?:refers? to|denotes?|describes(?= an? | the ))"
    rf"|(?:is|are|can be|may be) {_OFTEN}(?:defined|understood) (?:as|to be|to mean)",
    called=rf"(?:is|are) {_OFTEN}(?:called|termed|known as|referred to as)",
    inverted="",
    indefinite="an?|any|one of",
    definite="the",
    bare_noun=r"\w{2,}[^\Wsu]s|(?<!ed )(?:that|which)",
    dangling=r"^(?:it|its|they|their|he|she|that|those|such|both|other|see|same|also|but|and|or"
    r"|however|thus|therefore|then|so|if|when|alternatively|in (?:both|either|that|such|other"
    r"|addition|contrast|comparison|analogy|turn|fact|particular|conclusion|summary))\b"
    r"|\b(?:this|these)\b(?! (?-i:[A-Z]))|\b(?:here|the following"
    r"|as follows|the (?:latter|former|above)|aforementioned|another (?:example|way)|figure \d"
    r"|table \d|as defined in|referred to in|within the meaning of)|\b(?:above|below)[.,)]",
    pronoun=r"it|its|they|their|them|we|our|you|your|i|such|other|another|same|also",
    opinion=r"important|major|key|main|primary|principal|essential|crucial|critical|vital|central"
    r"|fundamental|significant|promising|powerful|useful|good|best|better|excellent|ideal|great"
    r"|attractive|popular|common|leading|serious|growing|emerg\w+|most|more|less|least|very|only"
    r"|first|second|new|novel|recent|\w{3,}est|necessary|ubiquitous|versatile|valuable|effective"
    r"|efficient|potential|possible|fascinating|intriguing|interesting|exciting|indispensable"
    r"|pivotal|prominent|prevalent|frequent|widely|well|highly|unique|rich|favou?r\w+|dominant",
    role=r"tools?|platforms?|candidates?|concepts?|components?|ingredients?|features?|aspects?"
    r"|sources?|causes?|factors?|results?|consequences?|examples?|exceptions?|challenges?|issues?"
    r"|problems?|concerns?|topics?|subjects?|steps?|routes?|drivers?|probes?|tracers?|targets?"
    r"|indicators?|predictors?|options?|alternatives?|choices?|resources?|cornerstone|hallmark"
    r"|priority|prerequisite|default|basis|extension|member|laborator\w+|testbeds?|contributors?",
    remark=r"yet|remains?|applications?|interest|attention|understanding|studied|studying|owing"
    r"|due to|because|offer\w*|enabl\w+|insights?|role|worldwide|world|countr\w+|many|years?"
    r"|recently|research|future",
    category=r"(?:type|kind|form|class|group|family|set|collection|branch|measure|process|method"
    r"|technique|study|unit|act|state|ability|term|name|ratio|amount|system|object)s?"
    r" (?:of|for|by|in|to|that|which|whereby|used)",
    differentia=r"that|which|who|whose|where|whereby|used|consisting|composed|characteri[sz]ed"
    r"|containing|comprising|made|formed|caused|produced|designed|having",
    finite_verb=r"is|are|was|were|has|have|had|can|may|will|must|should|shall|would|does|do",
    summary_verb=r"(?:return|create|construct|build|convert|compute|represent|provide|implement"
    r"|define|specif(?:y|ie)|control|determine|get|set|add|remove|delete|check|generate|produce"
    r"|perform|run|read|write)s?|raised|base class",
    hedge=r"not|no|never|but|than|because|although|however|while|whereas|if|should|must|would"
    r"|could|was|were|been|now|still|since|yet",
    abbreviations="al approx art ca cf ch co corp dr eq eqs fig figs inc jr ltd mr mrs no nos pp"
    " prof ref refs resp sec sp spp st var viz vol vs",
    glossary="glossary definitions terminology",
)

_IM_SINNE = r"im Sinne? (?:dieses|dieser|des|der) \w+"

GERMAN = DefiningWording(
    verbs="ist sind bedeutet",
    naming="begriff sinn sinne bezeichnet versteht gilt gelten nennt",
    opening=r"in (?:der|dem) \w+,",
    the_term=r"der (?:Begriff|Ausdruck)",
    other_name=r" oder |, auch ",
    copula=r"ist|sind",
    means=rf"{_IM_SINNE} (?:ist|sind),?|(?:ist|sind) {_IM_SINNE}|bezeichnet|bedeutet(?!,)",
    called=r"(?:nennt man|bezeichnet man als)",
    inverted=rf"(?:unter|als|{_IM_SINNE} (?:ist|sind)) (?P<names>.{{2,60}}?) (?:{_IM_SINNE} )?"
    r"(?:versteht man|bezeichnet man|gilt|gelten|(?=eine? |jede[rs]? ))(?P<meaning>.+)",
    indefinite="eine?[nrs]?|jede[nrs]?|alle",
    definite="der|die|das|den",
    bare_noun=r"(?-i:[A-ZÄÖÜ])\w+",
    dangling=r"^(?:er|sie|es|dies\w*|dabei|dazu|auch|und|oder|siehe)\b|\b(?:folgende\w*|hier"
    r"|vorstehend\w*|nachstehend\w*|(?:Absatz|Absätzen?|Satz|Nummer) \d)",
    pronoun=r"sie|ihre?[nmrs]?|seine?[nmrs]?|wir|diese[nmrs]?|solche[nmrs]?|andere[nmrs]?|auch",
    opinion=r"wichtig\w*|wesentlich\w*|gut\w*|beste\w*|sehr|nur|erste\w*|neue\w*|zulässig"
    r"|erforderlich|verpflichtet|berechtigt|zuständig",
    role=r"Beispiel|Problem|Grundlage|Bestandteil|Fall|Voraussetzung",
    remark=r"auch|zu \w+en|\w+zu\w+en(?=[.,])",
    category=r"(?:Art|Form|Gruppe|Gesamtheit|Verfahren|Person|Einrichtung|Anlage)(?:en|n)?",
    differentia=r"(?<=, )(?:der|die|das|dessen|deren|welche[rs]?|wer|(?:in|bei|mit|durch) d\w+)",
    finite_verb=r"ist|sind|war|hat|haben|wird|werden|kann|können|muss|müssen|darf|soll",
    summary_verb="",
    hedge=r"nicht|kein\w*|aber|jedoch|wenn|soweit|sofern|weil",
    abbreviations="abl abs art bgbl buchst bzw ca dr ff gem ggf nr sog vgl ziff "
    + " ".join(map(str, range(1, 32))),  # ordinals
    glossary="glossar begriffsbestimmungen begriffe definitionen",
)

FRENCH = DefiningWording(
    verbs="est sont désigne désignent signifie",
    naming="terme entend appelle appelé appelée appelés appelées",
    opening=r"(?:en|dans|aux fins d\w+|au sens d\w+) [^,;:]{2,50},",
    the_term=r"le (?:terme|mot)|l['’]expression",
    other_name=r",? ou |, (?:aussi |également )?appelée?s? ",
    copula=r"est|sont",
    means=r"désignen?t?|signifie(?! qu)|s['’]entend (?:de|comme)|(?:est|sont) définie?s? comme",
    called=r"(?:est|sont) appelée?s?|s['’]appelle",
    inverted=r"on (?:entend par|appelle) (?P<names>.{2,60}?)[,:]? "
    r"(?P<meaning>(?:une?|les?|la|toute?|tous|des)\b.+|l['’].+)",
    indefinite="une?|des|toute?s?|tous",
    definite="les?|la|l['’]",
    bare_noun="",
    dangling=r"^(?:ils?|elles?|cela|ceci|mais|et|ou|voir|toutefois)\b|\b(?:ce|cet|cette|ces)\b"
    r"(?! qu)|\b(?:ci-dess\w+|ci-après|suivante?s?|ledit|ladite|paragraphe \d"
    r"|au sens d\w+ (?:l.)?articles?)",
    pronoun=r"ils?|elles?|leurs?|son|sa|ses|nous|notre|vous|tel(?:le)?s?|autres?|même|aussi",
    opinion=r"importante?s?|essentiel\w*|majeure?s?|principa\w+|clé|bon(?:ne)?s?|meilleur\w*|très"
    r"|plus|seule?s?|premi\w+|nouve\w+|nécessaires?",
    role=r"exemples?|problèmes?|outils?|sources?|causes?|facteurs?|résultats?|enjeux?",
    remark=r"cependant|reste|intérêt|rôle|monde|grâce|nombreu\w+",
    category=r"(?:type|sorte|forme|ensemble|groupe|processus|procédure|méthode|personne|système)s?",
    differentia=r"qui|que|dont|où|lequel|laquelle|lesquel(?:le)?s|(?:utilis|destin|compos)ée?s?",
    finite_verb=r"est|sont|était|a|ont|peut|peuvent|doit|doivent|sera",
    summary_verb="",
    hedge=r"ne|pas|mais|si|car|toutefois|devrait|devraient|été",
    abbreviations="al art cf dr etc fig mme no pp vol",
    glossary="glossaire définitions lexique terminologie",
)

SPANISH = DefiningWording(
    verbs="es son significa designa",
    naming="término refiere define entiende entenderá denomina llama conoce",
    opening=r"(?:en|a (?:los )?efectos de\w*) [^,;:]{2,50},",
    the_term=r"el término|la (?:palabra|expresión)",
    other_name=r",? o |, (?:también )?(?:llamad|denominad)[oa]s? ",
    copula=r"es|son",
    means=r"significa(?! que)|designa|se refiere al?|se (?:define|entiende) como",
    called=r"se (?:denomina|llama|conoce como)",
    inverted=r"(?:se (?:entiende|entenderá) por|se denomina|por(?=.{2,60} se entiende))"
    r" (?P<names>.{2,60}?),? (?:se entiende )?(?P<meaning>(?:una?|el|las?|los|tod[oa]|al?)\b.+)",
    indefinite="una?|un[oa]s|tod[oa]|cualquier|aquell[oa]s?",
    definite="el|las?|los",
    bare_noun=r"\w+s (?:que|\w+[ao]s)",
    dangling=r"^(?:ell[oa]s?|eso|sus?|pero|y|o|véase|también|sin embargo)\b|\b(?:[eé]st[aeo]s?"
    r"|es[ae]|es[ao]s|dich[oa]s?|aquí|siguientes?|cuadro \d|figura \d)\b",
    pronoun=r"sus?|ell[oa]s?|nuestr[oa]s?|tal(?:es)?|otr[oa]s?|mism[oa]s?|también",
    opinion=r"importantes?|esencial(?:es)?|fundamental(?:es)?|principal(?:es)?|clave|buen[oa]?s?"
    r"|mejor(?:es)?|mayor(?:es)?|gran|muy|más|menos|únic[oa]s?|primer[oa]?|nuev[oa]s?|necesari\w+"
    r"|común|excelente|valios[oa]s?",
    role=r"ejemplos?|problemas?|factor(?:es)?|resultados?|causas?|fuentes?|recursos?|herramientas?",
    remark=r"embargo|interés|papel|mundo|país|países|debido|much[oa]s|años?",
    category=r"(?:tipo|clase|forma|conjunto|grupo|proceso|método|técnica|medida|sistema)s?",
    differentia=r"que|cuy[oa]s?|donde|cual(?:es)?|(?:utilizad|destinad|compuest|formad)[oa]s?",
    finite_verb=r"se|es|son|era|fue|ha|han|hay|está|están|puede|pueden|debe|deben|será",
    summary_verb="",
    hedge=r"no|pero|si|porque|aunque|debe|deben|debería|fue|sido|todavía",
    abbreviations="al art cf dr ej fig no núm pág págs sp spp sr sra var vol",
    glossary="glosario definiciones terminología",
)

WORDINGS = {"en": ENGLISH, "de": GERMAN, "fr": FRENCH, "es": SPANISH}
NO_WORDING = DefiningWording(*[""] * len(DefiningWording._fields))
