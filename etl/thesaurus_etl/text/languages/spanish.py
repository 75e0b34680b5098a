"""Spanish."""

from thesaurus_etl.text.languages.language import (
    ClassWording,
    DisambiguationWording,
    FunctionWords,
    HearstPatterns,
    Language,
)

_PUEDE = r"(?:también )?pueden?(?: también| \w+mente)?"

SPANISH = Language(
    name="Spanish",
    miscellaneous="Varios",
    # The last are those of the English titles that texts cite.
    stop_words="""
        el la los las lo un una unos unas uno al del este esta estos estas esto ese esa esos esas
        eso aquel aquella aquellos aquellas aquello éste ésta éstos éstas ése ésa mi mis tu tus su
        sus nuestro nuestra nuestros nuestras vuestro vuestra todo toda todos todas cada algún
        alguno alguna algunos algunas ningún ninguno ninguna otro otra otros otras mismo misma
        mismos mismas tal tales cualquier cualquiera cualesquiera varios varias ambos ambas demás
        mucho mucha muchos muchas poco poca pocos pocas tanto tanta tantos tantas yo tú él ella ello
        nosotros nosotras vosotros ellos ellas usted ustedes me te se nos os le les mí ti sí que qué
        quien quién quienes cual cuál cuales cuáles cuyo cuya cuyos cuyas cuanto cuánto algo alguien
        nada nadie ser soy eres es somos son era eran fue fueron será serán sería serían sea sean
        fuera fueran sido siendo estar estoy está estamos están estaba estaban estuvo estuvieron
        estará estarán esté estén haber he has ha hemos han hay había habían hubo habrá habrán
        habría habrían haya hayan hubiera hubieran habido habiendo puede pueden podía podían pudo
        podrá podrán podría podrían pueda puedan debe deben debía debían deberá deberán debería
        deberían deba deban a ante con contra de desde durante en entre hacia hasta mediante para
        por según sin sobre tras acerca alrededor antes después dentro través cerca debajo encima y
        e o u ni pero sino aunque porque pues si como cómo cuando cuándo donde dónde mientras no más
        menos muy tan demasiado bastante también tampoco ya aún aun todavía siempre nunca jamás
        entonces así luego aquí allí ahí ahora además asimismo incluso casi sólo solo solamente
        quizá quizás apenas respectivamente dos tres cuatro cinco seis siete ocho nueve diez etc
        ej cf et sr sra the of and for in on to with from by
        """,
    function_words=FunctionWords(
        determiners="el la los las un una unos unas este esta estos estas su sus nuestro nuestra"
        " cada al",
        prepositions="a en con por para sobre sin entre desde hacia hasta contra mediante durante",
        linking_prepositions="de del",
        linking_articles="la los las",
        numerals="cien mil millón",
        before_verbs="yo él ella ellos ellas se no le les nos",
        auxiliaries="ha han había habían puede pueden debe deben",
        copulas="es son era eran fue fueron ser sido está están",
        degree_adverbs="muy tan más menos bastante",
    ),
    vague_modifiers="""
        nuevo nueva nuevos nuevas último última últimos últimas próximo próxima próximos próximas
        primer primero primera primeros primeras segundo segunda tercer tercero tercera anterior
        anteriores siguiente siguientes diferente diferentes distinto distinta distintos distintas
        diverso diversa diversos diversas importante importantes reciente recientes actual actuales
        numerosos numerosas cierto cierta ciertos ciertas determinado determinada determinados
        determinadas dicho dicha dichos dichas posible posibles gran buen mejor mejores
        correspondiente correspondientes mencionado mencionada mencionados mencionadas
        """,
    calendar_words="""
        enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre
        lunes martes miércoles jueves viernes sábado domingo hoy ayer
        """,
    conjunctions="y e o u",
    function_phrases="""
        por ejemplo | por ciento | por supuesto | por consiguiente | por último | por medio
        | por parte | por otra parte | por un lado | por otro lado | por lo general
        | sin embargo | no obstante | es decir | tal vez | a veces | a la vez | cada vez
        | una vez | a menudo | a fin de | a pesar | a partir | a causa | a lo largo
        | a medida que | al respecto | con respecto | respecto a | respecto de | con el fin de
        | con objeto de | con arreglo a | con relación a | de acuerdo con | de hecho
        | de modo que | de manera que | de forma que | en general | en particular | en efecto
        | en cambio | en realidad | en total | en gran medida | en gran parte
        | en primer lugar | en vez de | en lugar de | en caso de | en el caso | en función
        | en relación con | en virtud | en términos de | en materia de | en el marco
        | en torno | en cuenta | llevar a cabo | punto de vista | debido a | gracias a
        | frente a
        """,
    head_first=True,
    genders=("los unos este estos ese", "la las unas esta estas"),
    adjective_endings=("al", "ales", "ble", "bles", "ico", "ica", "icos", "icas", "ivo", "ivos"),
    adverb_endings=("mente",),
    participle_endings=("ado", "ada", "ados", "adas", "ido", "ida", "idos", "idas"),
    conjugations=(("r", "ría"), ("er", "ría"), ("er", "dría"), ("ir", "dría"), ("acer", "aría")),
    feminine_endings=(("o", "a"), ("or", "ora")),
    plural_endings=(("ces", "z"), ("ones", "ón"), ("s", ""), ("es", "")),
    lexical_plurals="bienes esposas celos",
    regular_plural="s",
    acronym_plural=r"[A-Z]{2,}s",
    deriving_suffixes="ar er ir ado ido ación ición amiento imiento ador ante able al idad mente",
    spelling_alternations=(
        ("í(?=(odo|aco|aca)$)", "i"),
        ("^ps(?=ic|iq|eud)", "s"),
        ("^trans(?=[^aeiouáéíóús])", "tras"),
        ("(?<=^su|^.o)bs(?=t|c)|(?<=^o)bs(?=cur)", "s"),
    ),
    hearst_patterns=HearstPatterns(
        articles="el | la | los | las | un | una",
        list_separators="y | e | o | u | ,",
        before_hyponyms="tales como | , tales como | ( tales como | , como | como por ejemplo"
        " | , por ejemplo | , por ejemplo , | ( por ejemplo , | , especialmente | , en particular"
        " | , incluidos | , incluidas | , incluyendo | , entre ellos | , entre ellas",
        after_hyponyms="y otros | y otras | u otros | u otras | y demás",
        before_hypernym="es un | es una | es un tipo de | es una especie de | es una clase de"
        " | es una forma de",
        between_co_hyponyms="y | e | ni | en lugar de | en vez de",
        between_synonyms=", también llamado | , también llamada | ( también llamado"
        " | ( también llamada | , también denominado | , también denominada"
        " | , también conocido como | , también conocida como",
    ),
    class_wording=ClassWording(
        indefinite_articles="un | una",
        copulas="es | son | constituye | constituyen | significa",
        before_apposition=", un | , una | ( un | ( una | : un | : una",
        before_name="llamado | llamada | llamados | llamadas | denominado | denominada"
        " | conocido como | conocida como",
        before_class="un | una | el | la | los | las | uno de | una de | tipo de | especie de"
        " | clase de | forma de",
        privatives="no | anti | in | des | cuasi | pseudo | semi | falso",
    ),
    disambiguation=DisambiguationWording(
        qualifier="desambiguación",
        notice="esta página de desambiguación",
        several="vari[oa]s|diferentes|divers[oa]s|distint[oa]s",
        lead_in=f"{_PUEDE} (?:referirse(?: al?)?|hacer referencia(?: al?)?|designar|significar"
        "|aludir al?)|hace referencia al?",
        vague_lead_in=f"es|{_PUEDE} ser|significa|designa|se refiere a",
        bearers="(?:llevado|compartido) por",
        including="entre otr[oa]s",
        is_the_name="es el (?:nombre|título)",
        of="de",
        has="tiene",
        meanings="significados|acepciones",
        things="cosas|personas|lugares",
        word="término|palabra|nombre",
        is_a_name="es una? (?:apellido|nombre propio|nombre de pila|topónimo|sigla|abreviatura"
        "|acrónimo)",
        copula="es|son|fue",
    ),
)
