-- Query expansion for PostgreSQL's full-text search.

-- Whether what was typed differs from the label in a sign, or in capitals that matter.
-- The twin of Lookalikes.is_misread() in terms/lookalikes.py, which also explains ^ and ~.
CREATE OR REPLACE FUNCTION thesaurus_store.is_misread(typed text, label text, is_shouted boolean)
RETURNS boolean LANGUAGE plpgsql STABLE STRICT PARALLEL SAFE
AS $$
DECLARE
    bare text := btrim(replace(typed, '.', ''), '(),;:?!"');
BEGIN
    RETURN typed <> label AND (
        thesaurus_store.signs(typed) <> thesaurus_store.signs(label)
        OR strpos(bare, label) = 0
            AND EXISTS (SELECT FROM thesaurus_store.published_spelling WHERE text = '^' || label)
        OR NOT is_shouted AND strpos(replace(label, '.', ''), bare) = 0
            AND EXISTS (SELECT FROM thesaurus_store.published_spelling WHERE text = '^' || bare)
    );
END
$$;

-- What a search may do with a label, which it knows only by its bare word. A word that several
-- concepts share is expanded to those that are not rare. It is added to the searches of one only
-- if it is expanded to no other, so that it never leads from one sense to another.
CREATE OR REPLACE VIEW thesaurus_store.searched_term AS
SELECT label, concept,
    CASE WHEN has_word THEN rival IS NULL OR status <> 'proposed' OR 4 * frequency >= rival
        ELSE is_alone
    END AS is_expanded,
    CASE WHEN has_word THEN rival IS NULL OR frequency > 4 * rival AND NOT is_rival_vouched
        ELSE is_alone
    END AS is_added
FROM thesaurus_store.term AS own, thesaurus_store.unqualified(label) AS word, LATERAL (
    SELECT bool_and(concept = own.concept) AS is_alone,
        bool_or(label = word AND concept = own.concept) AS has_word,
        max(frequency) FILTER (WHERE label = word AND concept <> own.concept) AS rival,
        bool_or(label = word AND concept <> own.concept AND status <> 'proposed')
            AS is_rival_vouched
    FROM thesaurus_store.term
    WHERE label = word OR lookup = own.lookup
        AND thesaurus_store.words(thesaurus_store.unqualified(label)) = thesaurus_store.words(word)
) AS alike;

-- Whether a search for the label would find much of another concept's term.
-- The twin of _rivals() in query/search/screening.py.
CREATE OR REPLACE FUNCTION thesaurus_store.has_rival(label text, config regconfig) RETURNS boolean
LANGUAGE plpgsql STABLE STRICT PARALLEL SAFE
AS $$
DECLARE
    dominance CONSTANT integer := 4;
    word text := thesaurus_store.unqualified(label);
    form tsquery := phraseto_tsquery(config, translate(word, '-', ' '));
    own thesaurus_store.term;
    pattern text;
    prefix text;
    bound text;
BEGIN
    SELECT * INTO own FROM thesaurus_store.term WHERE term.label = has_rival.label
    ORDER BY status = 'proposed', frequency DESC LIMIT 1;
    -- The stems depend on `config`, so no index holds them. But all of a stem except its last
    -- letter starts the word, and that narrows the search to a few lookups.
    SELECT string_agg(CASE
        WHEN length(stem) > 3 THEN left(stem, -1) || '%'
        WHEN length(stem) = 3 THEN stem || '%'
        ELSE stem
    END, '' ORDER BY place) INTO pattern
    FROM unnest(thesaurus_store.words(plainto_tsquery(config, split_part(own.key, E'\n', 1))::text))
        WITH ORDINALITY AS stems (stem, place);
    prefix := split_part(pattern, '%', 1);
    -- A word too short to stem can only be followed by a sign, and those sort before the digits.
    bound := prefix || CASE WHEN prefix = pattern THEN '0' ELSE chr(1114111) END;
    RETURN EXISTS (
        WITH near AS MATERIALIZED (
            SELECT thesaurus_store.unqualified(term.label) AS label, concept, status
            FROM thesaurus_store.term
            WHERE (
                    lookup IN (own.lookup, own.lookup || 's')
                    OR lookup >= prefix AND lookup < bound AND lookup LIKE pattern || '%'
                )
                AND concept <> own.concept AND thesaurus_store.unqualified(term.label) <> word
                AND (own.frequency = 0 OR own.frequency < dominance * frequency)
        )
        SELECT FROM near
        WHERE to_tsvector(config, translate(near.label, '-', ' ')) @@ form
            AND cardinality(thesaurus_store.words(near.label))
                = cardinality(thesaurus_store.words(word))
            AND (
                'proposed' NOT IN (own.status, near.status)
                OR form::text ~ '<\d'  -- a stop word's gap takes any word: "with" or "without"
                OR thesaurus_store.signs(near.label) <> ''
                OR lower(near.label COLLATE "C") = lower(word COLLATE "C")
                OR regexp_replace(near.label, '(?<![^ -]).|[^A-Z]', '', 'g')
                    <> regexp_replace(word, '(?<![^ -]).|[^A-Z]', '', 'g')
            )
            AND NOT EXISTS (
                SELECT FROM thesaurus_store.term
                WHERE term.label = own.label AND concept = near.concept
            )
    );
END
$$;

-- The tsqueries that find a label in a text; none if they would find something else as well.
CREATE OR REPLACE FUNCTION thesaurus_store.phrases(label text, config regconfig)
RETURNS SETOF tsquery LANGUAGE plpgsql STABLE PARALLEL SAFE ROWS 1
AS $$
DECLARE
    published text := label;
BEGIN
    label := thesaurus_store.unqualified(published);
    -- To the parser "C++" is "c", "US" is "us", and "AIDS" is "aid".
    IF thesaurus_store.signs(label) <> ''
        OR strpos(label, ' ') = 0 AND (
            thesaurus_store.is_function_word(label) OR EXISTS (
                SELECT FROM thesaurus_store.published_spelling, string_to_table(key, ' ') AS other
                WHERE text IN ('^' || label, '~' || label, '~' || lower(label COLLATE "C"))
                    AND plainto_tsquery(config, other) = plainto_tsquery(config, label)
            )
        )
        OR thesaurus_store.has_rival(published, config)
    THEN
        RETURN;
    END IF;
    -- A text may write "gamma-ray burst" with its hyphen or without.
    RETURN QUERY
    SELECT phraseto_tsquery(config, written)
    FROM unnest(array_remove(ARRAY[label, nullif(translate(label, '-', ' '), label)], NULL))
        AS written
    -- Less their stop words, "T cell" is "cell", and "hepatitis A virus" is any hepatitis virus.
    WHERE NOT EXISTS (
        SELECT FROM string_to_table(written, ' ') WITH ORDINALITY AS parts (word, place)
        WHERE (place IN (1, cardinality(string_to_array(written, ' '))) OR word ~ '^[A-Z]+$')
            AND length(to_tsvector(config, word)) = 0
    );
END
$$;

CREATE OR REPLACE FUNCTION thesaurus.expand_query(
    query text,
    config regconfig DEFAULT get_current_ts_config(),
    types text[] DEFAULT '{synonym}',
    min_score real DEFAULT 0,
    max_terms integer DEFAULT 20
) RETURNS tsquery
LANGUAGE plpgsql STABLE STRICT PARALLEL SAFE SECURITY DEFINER
-- Each stop word would raise a notice.
SET search_path = pg_catalog, pg_temp SET client_min_messages = warning
SET plan_cache_mode = force_generic_plan SET jit = off
AS $$
DECLARE
    longest_phrase CONSTANT integer := 8;
    -- The limits keep any input quick, and within what a tsquery can hold.
    words text[] := (
        array_remove(regexp_split_to_array(left(query, 2000), '[\t-\r \u00a0\u3000]'), '')
    )[:100];
    is_shouted boolean := left(query, 2000) = upper(left(query, 2000));
    spare integer := 1000;  -- for accepted and imported terms past `max_terms`
    place integer := 1;
    size integer;
    typed text;
    matched text;
    bare text;
    is_named boolean;
    added text[];
    phrase tsquery;
    choices tsquery;
    expanded tsquery := '';
BEGIN
    IF NOT types <@ '{synonym,broader,narrower,related}' THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('unknown type among %s', types),
            HINT = 'Choose from synonym, broader, narrower and related.';
    END IF;
    WHILE place <= cardinality(words) LOOP
        FOR tried IN REVERSE least(longest_phrase, cardinality(words) - place + 1)..1 LOOP
            size := tried;
            typed := array_to_string(words[place:place + size - 1], ' ');
            matched := thesaurus_store.find_term(typed);  -- "pain" is no French bread
            CONTINUE WHEN matched IS NULL;
            bare := thesaurus_store.unqualified(matched);
            is_named := bare <> matched AND thesaurus_store.words(typed) = thesaurus_store.words(matched);
            EXIT WHEN is_named;
            -- find() is lenient. In a query, "car pet" is no carpet, nor "a star" an A star.
            EXIT WHEN (typed = matched OR size <= cardinality(thesaurus_store.words(bare)))
                AND NOT thesaurus_store.is_misread(typed, bare, is_shouted)
                AND NOT EXISTS (
                    SELECT FROM string_to_table(bare, ' ') AS word
                    WHERE word ~ '^[A-Z]+$' AND strpos(replace(typed, '.', ''), word) = 0
                        AND thesaurus_store.is_function_word(word)
                );
            matched := NULL;
        END LOOP;
        place := place + size;

        choices := plainto_tsquery(config, typed);
        -- A stop word asks for nothing, so an alternative to it would lose results.
        CONTINUE WHEN numnode(choices) = 0;
        -- `min_score` and `max_terms` only hold guesses back.
        added := ARRAY(
            SELECT related FROM (
                SELECT related, rank, status, row_number() OVER (
                    ORDER BY status = 'proposed', rank, related COLLATE "C"
                ) AS turn
                FROM thesaurus_store.relation
                WHERE term = matched AND type = ANY (types)
                    AND (score >= min_score OR status <> 'proposed')
                    AND (is_named OR term_concept IN (
                        SELECT concept FROM thesaurus_store.searched_term
                        WHERE label = matched AND is_expanded
                    ))
                    AND thesaurus_store.unqualified(related) <> bare
                    AND (
                        SELECT is_added FROM thesaurus_store.searched_term
                        WHERE (label, concept) = (related, related_concept)
                    )
            ) AS offered
            WHERE turn - max_terms <= CASE WHEN status = 'proposed' THEN 0 ELSE spare END
            ORDER BY rank, turn
        );
        spare := spare - greatest(cardinality(added) - max_terms, 0);
        IF added <> '{}' AND (typed ~ '[A-Z]{2}' OR NOT thesaurus_store.is_function_word(typed))
        THEN
            FOR phrase IN
                SELECT written
                FROM unnest(CASE WHEN is_named THEN added ELSE matched || added END)
                        WITH ORDINALITY AS listed (label, rank),
                    thesaurus_store.phrases(label, config) AS written
                WHERE plainto_tsquery(config, thesaurus_store.unqualified(label)) <> choices
                GROUP BY written ORDER BY min(rank), written::text COLLATE "C"
            LOOP
                choices := choices || phrase;
            END LOOP;
        END IF;
        expanded := expanded && choices;
    END LOOP;
    RETURN expanded;
END
$$;
COMMENT ON FUNCTION thesaurus.expand_query IS
    'Like plainto_tsquery, with each term of the thesaurus ORed with its synonyms.';
