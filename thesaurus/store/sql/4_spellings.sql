-- Finding a term by any spelling. Nothing here may depend on the database's collation.
-- SECURITY DEFINER lets a reader call a function without rights on thesaurus_store.

-- The twin of words() in model/spelling.py.
CREATE OR REPLACE FUNCTION thesaurus_store.words(spelling text) RETURNS text[]
LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE
AS $$
DECLARE
    folded text := lower(normalize(spelling, NFKD) COLLATE "C");
BEGIN
    IF octet_length(folded) > length(folded) THEN
        -- Under the C locale, lower() knows only ASCII.
        folded := lower(translate(
            regexp_replace(folded, '[\u0300-\u036f\u00ad]', '', 'g'),
            'ÆÐØÞĐĦŁŊŦŒƏẞΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩςАБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯЂЄЅІЈЉЊЋЏҐ',
            'æðøþđħłŋŧœəßαβγδεζηθικλμνξοπρστυφχψωσабвгдежзиклмнопрстуфхцчшщъыьэюяђєѕіјљњћџґ'
        ) COLLATE "default");
    END IF;
    RETURN array_remove(
        regexp_split_to_array(folded, '[\t-\r !"$%&''()*,./:;<=>?@\[\\\]^_`{|}~‐–—‘’“”«»„-]+'), ''
    );
END
$$;

-- The twin of signs() in model/spelling.py.
CREATE OR REPLACE FUNCTION thesaurus_store.signs(spelling text) RETURNS text
LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE
AS $$
BEGIN
    IF spelling !~ '[^A-Za-z0-9 ]' THEN
        RETURN '';
    END IF;
    RETURN array_to_string(ARRAY(
        SELECT sign[1] FROM regexp_matches(
            translate(spelling, '‐‑–−’′″', $to$----'''$to$),
            $signs$
                  [#$%*+<=>@^|~¢-¥§¬°-³¹×÷‰⁰-⃏←-⋿☀-⛿]
                | (?<![ -])-(?=[/)]|[,.;:?!"]*(?:[ ]|$)) | -$ | (?<![^ (])-(?![ -])
                | (?<![A-Za-z][sS])'(?=['/)]|[,.;:?!"]*(?:[ ]|$))
                | (?<![^ (])\.(?=[A-Za-z0-9])
            $signs$,
            'gx'
        ) AS sign
    ), '');
END
$$;

-- The twin of unqualified() in text/normaliser.py: "Earth (planet)" gives "Earth".
CREATE OR REPLACE FUNCTION thesaurus_store.unqualified(label text) RETURNS text
LANGUAGE sql IMMUTABLE STRICT PARALLEL SAFE
AS $$
    SELECT CASE WHEN right(label, 1) = ')' THEN regexp_replace(label, '^(.*\S.*) \(.*$', '\1')
        ELSE label END
$$;

-- What the published build knows of a folded word. See spellings() in terms/spellings.py.
CREATE OR REPLACE VIEW thesaurus_store.published_spelling AS
SELECT text, key, key = text AS is_function_word
FROM thesaurus_store.spelling
WHERE build_id = (SELECT id FROM thesaurus_store.build WHERE published);

CREATE OR REPLACE FUNCTION thesaurus_store.is_function_word(spelling text) RETURNS boolean
LANGUAGE plpgsql STABLE STRICT PARALLEL SAFE
AS $$
DECLARE
    words text[] := thesaurus_store.words(spelling);
BEGIN
    -- A contraction such as "he'll" counts as one.
    RETURN cardinality(words) = 1 + (spelling ~ '[a-z][''’][a-z]')::integer AND EXISTS (
        SELECT FROM thesaurus_store.published_spelling WHERE text = words[1] AND is_function_word
    );
END
$$;

CREATE OR REPLACE FUNCTION thesaurus_store.lookups(words text[]) RETURNS text[]
LANGUAGE plpgsql STABLE STRICT PARALLEL SAFE
AS $$
DECLARE
    keys text[] := ARRAY(
        SELECT coalesce(
            (SELECT key FROM thesaurus_store.published_spelling WHERE text = word), word
        )
        FROM unnest(words) AS word
    );
BEGIN
    -- As typed; with every word folded; and with only the last, for "AIDS vaccines".
    RETURN ARRAY[
        array_to_string(words, ''),
        array_to_string(keys, ''),
        array_to_string(words[:cardinality(words) - 1] || keys[cardinality(keys)], '')
    ];
END
$$;

-- The twin of Resolver.find() in model/resolver.py.
CREATE OR REPLACE FUNCTION thesaurus_store.find_term(spelling text) RETURNS text
LANGUAGE plpgsql STABLE STRICT PARALLEL SAFE
AS $$
DECLARE
    words text[];
    lookups text[];
    typed_capitals text;
    is_verbatim boolean := false;
    bare text[];
BEGIN
    IF EXISTS (SELECT FROM thesaurus_store.term WHERE label = spelling) THEN
        RETURN spelling;
    END IF;
    IF strpos(spelling, ':') > 0 AND EXISTS (
        SELECT FROM thesaurus_store.term WHERE concept = spelling
    ) THEN
        RETURN (SELECT label FROM thesaurus_store.term WHERE concept = spelling AND preferred);
    END IF;
    words := thesaurus_store.words(left(spelling, 1000));
    lookups := thesaurus_store.lookups(words);
    IF spelling ~ '[a-z][''’][a-z]' THEN  -- "he'll" is not "hell"
        is_verbatim := thesaurus_store.is_function_word(spelling);
    END IF;
    -- A key leaves out a qualifier, and "bass (guitar)" wins over "bass guitar".
    IF strpos(spelling, '(') > 0 THEN
        bare := thesaurus_store.lookups(
            thesaurus_store.words(split_part(left(spelling, 1000), '(', 1))
        );
        IF EXISTS (
            SELECT FROM thesaurus_store.term
            WHERE lookup = ANY (bare) AND lookup <> ''
                AND thesaurus_store.words(coalesce(sense, label)) = words
        ) THEN
            is_verbatim := true;
            lookups := bare;
        END IF;
    END IF;
    typed_capitals := regexp_replace(normalize(spelling, NFKD), '[^A-Z]', '', 'g');
    RETURN (
        SELECT label
        FROM thesaurus_store.term,
            -- The capitals that set a term apart: those of "US" and "A stars", not of "Paris".
            regexp_replace(
                CASE WHEN label ~ '[a-z]' THEN key ELSE label END, '[^A-Z]', '', 'g'
            ) AS capitals
        WHERE lookup = ANY (lookups) AND lookup <> '' AND (
            strpos(typed_capitals, capitals) > 0 OR NOT thesaurus_store.is_function_word(spelling)
        ) AND (NOT is_verbatim OR thesaurus_store.words(coalesce(sense, label)) = words)
        ORDER BY
            thesaurus_store.signs(label) = thesaurus_store.signs(left(spelling, 1000)) DESC,
            strpos(typed_capitals, capitals) > 0 DESC,
            capitals <> '' DESC,
            lower(normalize(label, NFKD) COLLATE "C")
                = lower(normalize(spelling, NFKD) COLLATE "C") DESC,
            thesaurus_store.words(label) = words DESC,
            array_position(lookups, lookup),
            frequency DESC,
            label COLLATE "C"
        LIMIT 1
    );
END
$$;

-- The kept concepts that have this label in another language. Its inflections are not known.
CREATE OR REPLACE FUNCTION thesaurus_store.translated(spelling text)
RETURNS TABLE (term text, concept text)
LANGUAGE plpgsql STABLE STRICT PARALLEL SAFE ROWS 1
AS $$
DECLARE
    typed text := left(spelling, 1000);
    folded text;
BEGIN
    IF NOT EXISTS (SELECT FROM thesaurus_store.translation) THEN
        RETURN;
    END IF;
    IF NOT thesaurus_store.is_function_word(typed) THEN  -- "the" is not "thé"
        folded := nullif(array_to_string(thesaurus_store.words(typed), ''), '');
    END IF;
    RETURN QUERY
    SELECT DISTINCT own.label, own.concept COLLATE "default" FROM (
        SELECT other.concept FROM thesaurus_store.translation AS other
        WHERE other.label = typed OR other.lookup = folded
        ORDER BY
            other.label = typed DESC,
            thesaurus_store.signs(other.label) = thesaurus_store.signs(typed) DESC,
            other.preferred DESC
        FETCH FIRST 1 ROW WITH TIES
    ) AS best
    JOIN thesaurus_store.term AS own ON own.concept = best.concept AND own.preferred;
END
$$;

CREATE OR REPLACE FUNCTION thesaurus.find(spelling text) RETURNS text
LANGUAGE plpgsql STABLE STRICT PARALLEL SAFE SECURITY DEFINER
SET search_path = pg_catalog, pg_temp SET plan_cache_mode = force_generic_plan
AS $$
DECLARE
    own text := thesaurus_store.find_term(spelling);
BEGIN
    IF own IS NOT NULL THEN
        RETURN own;
    END IF;
    RETURN (SELECT min(term COLLATE "C") FROM thesaurus_store.translated(spelling));
END
$$;
COMMENT ON FUNCTION thesaurus.find IS
    'The term that this is a spelling or URI of, or NULL. An exact label wins, and "us" is not "US".';

CREATE OR REPLACE FUNCTION thesaurus.matches(spelling text) RETURNS TABLE (term text, concept text)
LANGUAGE plpgsql STABLE STRICT PARALLEL SAFE SECURITY DEFINER ROWS 1
SET search_path = pg_catalog, pg_temp SET plan_cache_mode = force_generic_plan
AS $$
DECLARE
    own text := thesaurus_store.find_term(spelling);
    -- A word that is no label by itself stands for each label that qualifies it.
    is_wider boolean := own <> thesaurus_store.unqualified(own) AND spelling !~ '[(:]';
    found_term thesaurus_store.term;
BEGIN
    IF own IS NULL THEN
        RETURN QUERY SELECT * FROM thesaurus_store.translated(spelling);
        RETURN;
    END IF;
    SELECT * INTO found_term FROM thesaurus_store.term WHERE label = own LIMIT 1;
    RETURN QUERY
    SELECT label, found.concept COLLATE "default" FROM (
        SELECT label, named.concept, preferred, frequency FROM thesaurus_store.term AS named
        WHERE lookup = found_term.lookup AND (
            key = found_term.key AND sense IS NOT NULL  -- senses may differ in case
            OR is_wider AND thesaurus_store.unqualified(label) = thesaurus_store.unqualified(own)
        ) OR label = own
        -- A URI names only one, and so does an acronym with its expansion in brackets.
        ORDER BY named.concept = spelling DESC, (
            strpos(spelling, '(') > 0
            AND thesaurus_store.words(sense) = thesaurus_store.words(left(spelling, 1000))
        ) IS TRUE DESC
        FETCH FIRST 1 ROW WITH TIES
    ) AS found
    ORDER BY frequency DESC, label <> own, NOT preferred, found.concept;
END
$$;
COMMENT ON FUNCTION thesaurus.matches IS
    'Each concept that a spelling or URI names, with its term. The commonest comes first.';
