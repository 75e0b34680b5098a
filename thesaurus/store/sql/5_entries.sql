-- Reading a term's entry, its place in the hierarchy and its evidence, by any spelling.

CREATE OR REPLACE FUNCTION thesaurus.entry(spelling text) RETURNS SETOF thesaurus.relation
LANGUAGE sql STABLE PARALLEL SAFE
AS $$
    SELECT relation.* FROM thesaurus.matches(spelling) WITH ORDINALITY AS found
    JOIN thesaurus.relation ON (relation.term, term_concept) = (found.term, found.concept)
    ORDER BY ordinality, rank
$$;
COMMENT ON FUNCTION thesaurus.entry IS 'A term''s rows of `relation`, best first, sense by sense.';

-- UNION drops a row that equals an earlier one, which ends a cycle, but only if the rows' depths do
-- not set them apart. So a step is an interval that equals zero, and whose days can be counted.
CREATE OR REPLACE FUNCTION thesaurus_store.step() RETURNS interval
LANGUAGE sql IMMUTABLE PARALLEL SAFE
AS $$ SELECT make_interval(days => 1, hours => -24) $$;

CREATE OR REPLACE FUNCTION thesaurus_store.lineage(spelling text, direction text)
RETURNS TABLE (term text, depth integer, concept text)
LANGUAGE sql STABLE PARALLEL SAFE
AS $$
    WITH RECURSIVE reached (term, concept, steps, is_start) AS (
        SELECT term, concept COLLATE "C", interval '0', true FROM thesaurus.matches(spelling)
        UNION
        SELECT related, related_concept, steps + thesaurus_store.step(), false
        FROM reached, LATERAL (
            SELECT related, related_concept FROM thesaurus_store.relation AS link
            WHERE link.term = reached.term AND type = direction AND term_concept = reached.concept
            OFFSET 0  -- or a join may read the whole table at each level
        ) AS link
    )
    SELECT term, date_part('day', steps)::integer AS depth, concept FROM reached WHERE NOT is_start
    ORDER BY depth, term COLLATE "C", concept
$$;

CREATE OR REPLACE FUNCTION thesaurus.ancestors(spelling text)
RETURNS TABLE (term text, depth integer, concept text)
LANGUAGE sql STABLE PARALLEL SAFE SECURITY DEFINER ROWS 10
SET search_path = pg_catalog, pg_temp SET jit = off
AS $$ SELECT * FROM thesaurus_store.lineage(spelling, 'broader') $$;
COMMENT ON FUNCTION thesaurus.ancestors IS
    'The preferred terms of all broader concepts, nearest first. A parent is at depth 1.';

CREATE OR REPLACE FUNCTION thesaurus.descendants(spelling text)
RETURNS TABLE (term text, depth integer, concept text)
LANGUAGE sql STABLE PARALLEL SAFE SECURITY DEFINER ROWS 100
SET search_path = pg_catalog, pg_temp SET jit = off
AS $$ SELECT * FROM thesaurus_store.lineage(spelling, 'narrower') $$;
COMMENT ON FUNCTION thesaurus.descendants IS
    'The preferred terms of all narrower concepts, nearest first. A child is at depth 1.';

CREATE OR REPLACE FUNCTION thesaurus.evidence(term text, other text)
RETURNS TABLE (measure text, score real)
LANGUAGE sql STABLE PARALLEL SAFE ROWS 10 SET jit = off
AS $$
    WITH words AS MATERIALIZED (  -- measures score a word, in one spelling, and not its senses
        SELECT DISTINCT place, spelling.term AS word
        FROM unnest(ARRAY[thesaurus.find(term), thesaurus.find(other)])
            WITH ORDINALITY AS found (label, place)
        JOIN thesaurus.term AS own ON own.term = label,
        LATERAL (
            SELECT label AS term WHERE sense IS NULL
            UNION ALL
            SELECT matches.term FROM thesaurus.matches(regexp_replace(sense, ' \([^(]*$', ''))
            WHERE sense IS NOT NULL
        ) AS spelling
    )
    SELECT DISTINCT ON (measure COLLATE "C") measure, score FROM (
        SELECT a.place AS way, measure, score FROM words AS a JOIN words AS b ON a.place <> b.place,
        LATERAL (
            SELECT measure, score FROM thesaurus.scored_pair AS pair
            WHERE pair.term = a.word AND pair.related = b.word OFFSET 0
        ) AS scored
    ) AS either
    ORDER BY measure COLLATE "C", way
$$;
COMMENT ON FUNCTION thesaurus.evidence IS
    'Each measure''s score of a pair, given in either order. No rows if it was no candidate.';
