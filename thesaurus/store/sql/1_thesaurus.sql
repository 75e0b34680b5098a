-- The published thesaurus. CREATE OR REPLACE keeps users' own views and grants.

CREATE SCHEMA IF NOT EXISTS thesaurus;

CREATE OR REPLACE VIEW thesaurus.relation AS
SELECT term, related, type, rank, score, term_concept, related_concept, status
FROM thesaurus_store.relation;

CREATE OR REPLACE VIEW thesaurus.term AS
SELECT label AS term, concept, preferred, frequency
FROM thesaurus_store.term;

CREATE OR REPLACE VIEW thesaurus.concept AS
SELECT uri, label, definition, close_match, deprecated, replaced_by
FROM thesaurus_store.concept;

CREATE OR REPLACE FUNCTION thesaurus.find(spelling text) RETURNS text
LANGUAGE plpgsql STABLE STRICT PARALLEL SAFE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS $$
DECLARE
    -- The separators are those of lookup() in terms/spellings.py.
    words text[] := regexp_split_to_array(
        lower(normalize(spelling, NFKC)), '[\s!"$%&''()*,./:;<=>?@\[\\\]^_`{|}~‐‑–—‘’“”-]+'
    );
    folded text := (
        SELECT string_agg(coalesce(known.key, word), '' ORDER BY place)
        FROM unnest(words) WITH ORDINALITY AS typed (word, place)
        LEFT JOIN thesaurus_store.spelling AS known
            ON known.text = word
            AND known.build_id = (SELECT id FROM thesaurus_store.build WHERE published)
    );
BEGIN
    RETURN (
        SELECT label FROM thesaurus_store.term
        WHERE label = spelling
            OR lookup IN (nullif(folded, ''), nullif(array_to_string(words, ''), ''))
        ORDER BY
            label = spelling DESC,
            (key = lower(key)) = (spelling <> upper(spelling)) DESC,
            lower(label) = lower(spelling) DESC,
            frequency DESC,
            label
        LIMIT 1
    );
END
$$;
