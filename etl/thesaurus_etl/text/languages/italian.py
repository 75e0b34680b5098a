"""Italian."""

from thesaurus_etl.text.languages.language import FunctionWords, Language

ITALIAN = Language(
    name="Italian",
    miscellaneous="Varie",
    stop_words="""
        il lo la i gli le l' un uno una un' di d' del dello della dei degli delle dell' a ad al allo
        alla ai agli alle all' da dal dallo dalla dai dagli dalle dall' in nel nello nella nei negli
        nelle nell' su sul sullo sulla sui sugli sulle sull' con col per tra fra senza sopra sotto
        verso contro dopo durante presso oltre entro mediante questo questa questi queste quest'
        quel quello quella quei quegli quelli quelle quell' mio mia miei mie tuo tua suo sua suoi
        sue nostro nostra nostri nostre vostro vostra loro tutto tutta tutti tutte ogni ciascun
        ciascuno ciascuna qualche qualsiasi alcun alcuno alcuna alcuni alcune nessun nessuno nessuna
        altro altra altri altre stesso stessa stessi stesse tale tali molto molta molti molte poco
        pochi poche tanto io tu lui lei noi voi egli esso essa essi esse mi ti si ci vi ne li c' s'
        sé ciò che chi cui quale quali quanto nulla niente essere sono sei è siamo siete era erano
        fu furono sarà saranno sarebbe sia siano fosse essendo avere ho hai ha abbiamo avete hanno
        aveva avevano ebbe avrà abbia abbiano avuto viene vengono può possono potrebbe deve devono
        dovrebbe e ed o od oppure ma però né se perché poiché come quando dove mentre anche nonché
        quindi dunque non più meno troppo già ancora sempre mai spesso poi così qui lì ora inoltre
        tuttavia invece infatti solo soltanto quasi circa due tre quattro cinque sette otto nove
        dieci ecc
        """,
    function_words=FunctionWords(
        determiners="il lo la i gli le l' un uno una un' questo questa questi queste ogni al alla"
        " ai alle all' nel nella nei nelle nell' dal dalla dall' sul sulla sull'",
        prepositions="a ad da in su con per tra fra senza",
        linking_prepositions="di d' del dello della dei degli delle dell'",
        before_verbs="io tu lui lei noi voi si non ci",
        auxiliaries="ha hanno aveva può possono deve devono viene vengono",
        copulas="è sono era erano essere",
        degree_adverbs="molto più meno troppo",
    ),
    calendar_words="""
        gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre
        dicembre lunedì martedì mercoledì giovedì venerdì sabato domenica oggi ieri domani
        """,
    conjunctions="e ed o",
    function_phrases="""
        per esempio | ad esempio | per cento | in generale | in particolare | in effetti
        | in caso di | in modo | in base | in grado di | a causa | al fine di | ai sensi
        | punto di vista
        """,
    head_first=True,
    genders=("il lo i gli del dei nel", "la le una della delle nella"),
    adverb_endings=("mente",),
    participle_endings=("ato", "ata", "ati", "ate", "uto", "uta", "ito", "ita", "iti", "ite"),
    conjugations=(("are", "erebbe"), ("re", "rebbe"), ("ere", "rebbe")),
    feminine_endings=(("o", "a"), ("i", "e")),
    deriving_suffixes="are ere ire ato ito azione amento imento atore ante abile ale ità mente",
)
