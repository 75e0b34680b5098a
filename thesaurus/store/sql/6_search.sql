-- Query expansion for PostgreSQL's full-text search.

-- The tsqueries that find a label in a text; none if they would find something else as well.
CREATE OR REPLACE FUNCTION thesaurus_store.phrases(label text, config regconfig)
RETURNS SETOF tsquery LANGUAGE sql STABLE PARALLEL SAFE ROWS 1
AS $$
    -- A text may write "gamma-ray burst" with its hyphen or without.
    SELECT DISTINCT phraseto_tsquery(config, written)
    FROM unnest(ARRAY[label, translate(label, '-', ' ')]) AS written
    -- To the parser "vitamin A" is "vitamin", "C++" is "c", and "US" and "CAT" are "us" and "cat".
    WHERE length(to_tsvector(config, split_part(label, ' ', 1))) > 0
        AND length(to_tsvector(config, split_part(label, ' ', -1))) > 0
        AND label !~ '[A-Za-z][+#]+( |$)'
        AND NOT thesaurus_store.is_function_word(label)
        AND NOT EXISTS (
            SELECT FROM thesaurus_store.term AS own, thesaurus_store.term AS namesake
            WHERE own.label = phrases.label AND namesake.concept <> own.concept
                AND namesake.label = lower(phrases.label COLLATE "C") COLLATE "default"
        )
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
AS $$
DECLARE
    longest_phrase CONSTANT integer := 8;
    -- The limits keep any input quick, and within what a tsquery can hold.
    words text[] := (
        array_remove(regexp_split_to_array(left(query, 2000), '[\t-\r \u00a0\u3000]'), '')
    )[:100];
    place integer := 1;
    size integer;
    typed text;
    matched text;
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
            matched := thesaurus.find(typed);
            CONTINUE WHEN matched IS NULL;
            -- find() is lenient. In a query, "car pet" is no carpet, nor "a star" an A star.
            EXIT WHEN size <= cardinality(thesaurus_store.words(matched)) AND NOT EXISTS (
                SELECT FROM string_to_table(matched, ' ') AS word
                WHERE word ~ '^[A-Z]+$' AND strpos(replace(typed, '.', ''), word) = 0
                    AND thesaurus_store.is_function_word(word)
            );
            matched := NULL;
        END LOOP;
        place := place + size;

        choices := plainto_tsquery(config, typed);
        -- A stop word asks for nothing, so an alternative to it would lose results.
        CONTINUE WHEN numnode(choices) = 0;
        added := ARRAY(
            SELECT related FROM thesaurus_store.relation
            WHERE term = matched AND type = ANY (types) AND score >= min_score
            ORDER BY rank LIMIT max_terms
        );
        IF added <> '{}' AND (typed ~ '[A-Z]{2}' OR NOT thesaurus_store.is_function_word(typed))
        THEN
            FOR phrase IN
                SELECT written
                FROM unnest(matched || added) WITH ORDINALITY AS listed (label, rank),
                    thesaurus_store.phrases(label, config) AS written
                WHERE plainto_tsquery(config, label) <> choices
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
