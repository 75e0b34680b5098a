"""Portuguese."""

from thesaurus_etl.text.languages.language import FunctionWords, Language

PORTUGUESE = Language(
    name="Portuguese",
    miscellaneous="Diversos",
    stop_words="""
        o a os as um uma uns umas de do da dos das em no na nos nas num numa ao aos à às por pelo
        pela pelos pelas para com sem sob sobre entre até após desde contra durante mediante perante
        através antes depois dentro este esta estes estas isto esse essa esses essas isso aquele
        aquela aqueles aquelas aquilo deste desta destes destas desse dessa desses dessas disso
        neste nesta nestes nestas nesse nessa meu minha meus minhas teu tua seu sua seus suas nosso
        nossa nossos nossas dele dela deles delas todo toda todos todas tudo cada algum alguma
        alguns algumas nenhum nenhuma outro outra outros outras mesmo mesma mesmos mesmas tal tais
        qualquer quaisquer vários várias ambos muito muita muitos muitas pouco poucos poucas tanto
        eu tu ele ela nós vós eles elas você vocês me te se lhe lhes si que quem qual quais cujo
        cuja cujos cujas quanto algo alguém nada ninguém ser sou é somos são era eram foi foram será
        serão seria seriam seja sejam fosse for forem sido sendo estar está estão estava estavam
        esteja ter tem têm tinha tinham teve tenha tenham tendo haver há havia houve pode podem
        poderá poderia deve devem deverá deveria e ou nem mas porém porque pois como quando onde
        enquanto embora não mais menos tão também já ainda sempre nunca então assim aqui ali lá
        agora além apenas só somente quase contudo portanto dois duas três quatro cinco seis sete
        oito nove dez etc
        """,
    function_words=FunctionWords(
        determiners="o a os as um uma este esta estes estas seu sua seus suas cada no na nos nas ao"
        " aos à às pelo pela pelos pelas",
        prepositions="em com por para sobre sem entre até desde contra durante",
        linking_prepositions="de do da dos das",
        before_verbs="eu ele ela eles elas nós se não",
        auxiliaries="tem têm tinha pode podem deve devem",
        copulas="é são era eram foi foram ser sido está estão",
        degree_adverbs="muito tão mais menos",
    ),
    calendar_words="""
        janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro
        sábado domingo hoje ontem amanhã
        """,
    conjunctions="e ou",
    function_phrases="""
        por exemplo | por cento | por meio | por outro lado | no entanto | em geral
        | em particular | em vez | em relação | em caso de | a fim de | a partir
        | de acordo com | ponto de vista
        """,
    head_first=True,
    genders=("o os um do dos no", "as uma da das na"),
    adverb_endings=("mente",),
    participle_endings=("ado", "ada", "ados", "adas", "ido", "ida", "idos", "idas"),
    conjugations=(("r", "ria"), ("zer", "ria")),
    feminine_endings=(("o", "a"), ("or", "ora")),
    plural_endings=(("ões", "ão"), ("ais", "al"), ("ns", "m"), ("s", ""), ("es", "")),
    regular_plural="s",
    acronym_plural=r"[A-Z]{2,}s",
    deriving_suffixes="ar er ir ado ido ação ição amento imento ador ante ável al idade mente",
)
