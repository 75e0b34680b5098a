"""German."""

from thesaurus_etl.text.languages.language import (
    ClassWording,
    Declension,
    DisambiguationWording,
    FunctionWords,
    HearstPatterns,
    Language,
    ParserModel,
)

GERMAN = Language(
    name="German",
    miscellaneous="Sonstiges",
    stop_words="""
        der die das den dem des ein eine einen einem einer eines kein keine keinen keinem keiner
        keines dieser diese dieses diesen diesem dies jener jene jenes jenen jeder jede jedes jeden
        jedem welcher welche welches welchen welchem dessen deren denen solche solcher solchen
        solches alle allen aller alles allem einige einigen einiger viele vielen vieler viel mehr
        mehrere mehreren wenig wenige andere anderen anderer anderes anderem beide beiden manche
        etwas nichts jemand niemand ich mich mir du dich dir er ihn ihm sie ihnen es wir uns ihr
        euch man sich selbst wer wen wem was mein meine meinen meinem meiner dein deine seine seinen
        seinem seiner seines ihre ihren ihrem ihrer ihres unser unsere unseren unserem unserer euer
        eure sein bin bist ist sind seid war waren wäre wären sei seien gewesen haben habe hast hat
        habt hatte hatten hätte hätten gehabt werden werde wirst wird wurde wurden würde würden
        worden geworden können kann kannst konnte konnten könnte könnten müssen muss muß musste
        mussten sollen soll sollte sollten wollen will wollte wollten dürfen darf durfte möchte
        möchten ab am an ans auf aus außer bei beim bis durch für gegen gegenüber hinter im in ins
        innerhalb mit nach neben ohne seit trotz über um unter vom von vor während wegen zu zum zur
        zwischen und oder aber sondern denn doch dass daß ob wenn weil da als wie obwohl damit sowie
        sowohl weder noch nachdem bevor nicht auch nur schon sehr so dann dort hier jetzt nun immer
        nie oft wieder jedoch also zwar etwa fast ganz sogar dabei dafür dagegen daher danach daran
        darauf darin darüber davon dazu deshalb bereits wo warum wann ja nein mal zwei drei vier
        fünf sechs sieben acht neun zehn bzw usw zb dh ca sofern soweit solange sobald falls indem
        sodass gemäß entgegen außerhalb anstelle aufgrund hinsichtlich bezüglich einschließlich
        zugunsten mittels binnen je jeweils insbesondere ferner zudem außerdem hierzu hierfür
        hierbei hiervon dadurch derselbe dieselbe dasselbe desselben derselben demselben denselben
        derjenige diejenige diejenigen denjenigen derjenigen pro nr vgl ggf
        """,
    function_words=FunctionWords(
        determiners="der die das den dem des ein eine einen einem einer eines im am zum zur vom"
        " seine seiner seinen ihre ihrer ihren",
        prepositions="in an auf aus bei für mit nach von durch über unter zwischen gegen",
        before_verbs="ich du er wir man es zu",
        auxiliaries="kann können muss müssen soll sollen hat haben hatte wird werden wurde",
        copulas="ist sind war waren",
        degree_adverbs="sehr ganz",
    ),
    vague_modifiers="""
        neu neue neuen neuer neues letzte letzten letzter nächste nächsten erste ersten erster
        zweite zweiten weitere weiteren weiterer verschiedene verschiedenen wichtige wichtigen gute
        guten guter gutes beste besten ganze ganzen eigene eigenen heutige heutigen vergangenen
        kommenden folgende folgenden bestimmte bestimmten gleiche gleichen geehrte
        """,
    calendar_words="""
        januar februar märz april mai juni juli august september oktober november dezember montag
        dienstag mittwoch donnerstag freitag samstag sonntag
        """,
    conjunctions="und oder",
    function_phrases="""
        zum Beispiel | zum Teil | zum Zweck | in der Regel | in der Tat | in der Lage
        | in Bezug auf | in Verbindung mit | in Höhe von | in diesem Fall | in Betracht
        | im Sinne | im Rahmen | im Falle | im Hinblick auf | im Gegensatz | im Laufe
        | im Zuge | im Wege | im Übrigen | im Allgemeinen | im Wesentlichen
        | im Zusammenhang mit | auf Grund | auf jeden Fall | an Stelle | mit Hilfe
        | mit Ausnahme | nach Maßgabe | unter Umständen | zur Verfügung | vom Hundert
        """,
    head_first=False,
    capitalises_nouns=True,
    genders=("einen keinen jeden", "eine einer zur jede", "das ins"),
    declension=Declension(
        adjective_endings=("em", "en", "er", "es", "e"),
        singular_endings=("er", "e", "es"),
        plural_ending="e",
        genitive_endings=("s", "es"),
        dative_ending="n",
    ),
    compound_joints=("", "s", "es", "n", "en"),
    false_heads="schaft haft ionen innen",
    infinitive_endings=("en", "ern", "eln"),
    plural_endings=(("en", ""), ("n", ""), ("s", ""), ("es", ""), ("e", "")),
    acronym_plural=r"[A-Z][A-Za-z\d]*[A-Z]s",
    invariable_nouns="daten kosten eltern leute ferien einkünfte",
    infinitive_like_ending="en",
    deriving_suffixes="en n er in ung heit keit lich isch ig",
    spelling_alternations=(
        ("ß", "ss"),
        ("ä", "ae"),
        ("ö", "oe"),
        ("ü", "ue"),
        ("ph(?=on|ot|ie|ik)", "f"),
        ("(?<=en)ti(?=al|ell)", "zi"),
    ),
    lookalikes="maße buße",
    hearst_patterns=HearstPatterns(
        articles="der | die | das | den | dem | ein | eine | einen | einem | einer",
        list_separators="und | oder | sowie | ,",
        before_hyponyms="wie | , wie | wie etwa | wie zum Beispiel | , insbesondere | , darunter",
        after_hyponyms="und andere | oder andere | und anderen | oder anderen",
        before_hypernym="ist ein | ist eine | ist eine Art | ist eine Form der | ist eine Form von",
        between_co_hyponyms="und | sowie | statt",
        between_synonyms=", auch | ( auch | , auch bekannt als",
    ),
    class_wording=ClassWording(
        indefinite_articles="ein | eine | einen | einem | einer",
        copulas="ist | sind | bezeichnet | bedeutet",
        before_apposition=", ein | , eine | , einem | , einer | ( ein | ( eine | : ein | : eine",
        before_name="namens | , genannt | , bekannt als",
        before_class="ein | eine | der | die | das | jede | jeder | alle | sehr | , | und | Art"
        " | Form der | Form von",
        privatives="nicht | un | anti | gegen | quasi | pseudo | schein",
    ),
    disambiguation=DisambiguationWording(
        qualifier="begriffsklärung",
        notice="ist eine Begriffsklärungsseite",
        several="(?:die )?(?:mehrere|verschiedene|folgende)[nrs]?",
        lead_in=r"(?:steht|stehen)(?: \w+){0,4} für|bezeichnet|bezeichnen|bezieht sich auf"
        "|(?:kann|können)WORDS (?:bedeuten|stehen|beziehen(?: auf)?)"
        r"|(?:ist|war) der \w*name von|heißen|hießen|ist (?:die|eine) Abkürzung (?:für|von)",
        vague_lead_in="ist|sind|sein|heißt|bedeutet",
        bearers="Namensträger(?:innen)?(?: sind)?",
        including=r"unter anderem|u\. ?a\.",
        is_the_name=r"(?:ist|war) (?:der|ein) \w*name",
        of="von|für",
        has="hat",
        meanings="Bedeutungen",
        things="Personen|Orten?",
        word="Begriff|Bezeichnung|Wort",
        is_a_name=r"ist eine? (?:[\w-]+ ){0,3}(?:(?:Familien|Nach|Vor|Orts)name|Abkürzung)",
        copula="ist|sind|war|waren",
    ),
    parser_model=ParserModel("de_core_news_sm", "MIT"),
)
