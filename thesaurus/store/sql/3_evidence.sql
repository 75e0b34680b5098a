-- What the published thesaurus was made from.

CREATE OR REPLACE VIEW thesaurus_store.published_stage AS
SELECT stage.id, stage.kind, stage.name, stage.lexicon_id, stage.details, stage.base_id
FROM thesaurus_store.stage
JOIN thesaurus_store.build ON build.published AND stage.id = ANY (build.stages);

CREATE OR REPLACE VIEW thesaurus_store.shown_term AS
SELECT stage_id, id, label FROM thesaurus_store.lexicon_term
WHERE stage_id = ANY (ARRAY(SELECT id FROM thesaurus_store.published_stage WHERE kind = 'lexicon'))
    AND NOT EXISTS (SELECT FROM thesaurus_store.withheld WHERE text = label);

-- The twin of `unpack_counts` in runtime/packing.py, where the format is described.
CREATE OR REPLACE FUNCTION thesaurus_store.unpacked(
    packed bytea, OUT columns integer[], OUT cells real[]
)
LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE
AS $$
DECLARE
    bytes bytea := packed || ''::bytea;  -- or each byte would fetch it again
    byte integer;
    number bigint := 0;
    place integer := 0;
    is_count boolean := false;
BEGIN
    FOR at IN 0 .. length(bytes) - 1 LOOP
        byte := get_byte(bytes, at);
        number := 128 * number + (byte & 127);
        CONTINUE WHEN byte > 127;
        IF is_count THEN
            cells := cells || number::real;
        ELSE
            place := place + number;
            columns := columns || place;
        END IF;
        number := 0;
        is_count := NOT is_count;
    END LOOP;
END
$$;

-- The rows of each stage of the published lexicon. Those of an update's patch replace the others.
-- Filter it by `kind`, since vectors are packed in another way.
CREATE OR REPLACE VIEW thesaurus_store.shown_row AS
SELECT stage.id AS stage_id, stage.kind, term.label,
    coalesce(own.columns, unpacked.columns) AS columns, coalesce(own.cells, unpacked.cells) AS cells
FROM thesaurus_store.stage
LEFT JOIN thesaurus_store.published_stage AS patch ON patch.base_id = stage.id
CROSS JOIN thesaurus_store.shown_term AS term
CROSS JOIN LATERAL (
    SELECT columns, cells, packed FROM thesaurus_store.matrix_row
    WHERE stage_id IN (stage.id, patch.id) AND id = term.id ORDER BY stage_id DESC LIMIT 1
) AS own
CROSS JOIN thesaurus_store.unpacked(own.packed)
WHERE stage.base_id IS NULL;

CREATE OR REPLACE VIEW thesaurus.scored_pair AS
SELECT stage.name AS measure, scored.label AS term, related.label AS related, cell.score
FROM thesaurus_store.published_stage AS stage
JOIN thesaurus_store.shown_row AS scored ON scored.stage_id = stage.id
CROSS JOIN unnest(scored.columns, scored.cells) AS cell (related_id, score)
JOIN thesaurus_store.shown_term AS related ON related.id = cell.related_id
WHERE scored.kind = 'scores';

COMMENT ON VIEW thesaurus.scored_pair IS
    'Each measure''s scores of the candidate pairs. Filter it by `term`.';
COMMENT ON COLUMN thesaurus.scored_pair.measure IS 'The measure''s name.';
COMMENT ON COLUMN thesaurus.scored_pair.term IS 'One term.';
COMMENT ON COLUMN thesaurus.scored_pair.related IS 'The other. A pair may be stored one way only.';
COMMENT ON COLUMN thesaurus.scored_pair.score IS
    'On the measure''s scale. An unknown score has no row.';

CREATE OR REPLACE VIEW thesaurus.context AS
SELECT stage.name AS contexts, counted.label AS term, features.names ->> cell.feature AS context,
    cell.frequency
FROM thesaurus_store.stage
JOIN thesaurus_store.published_stage AS lexicon ON lexicon.id = stage.lexicon_id
-- OFFSET makes the server unpack the list once, instead of once for each cell.
CROSS JOIN LATERAL (SELECT stage.details -> 'features' AS names OFFSET 0) AS features
JOIN thesaurus_store.shown_row AS counted ON counted.stage_id = stage.id
CROSS JOIN unnest(counted.columns, counted.cells) AS cell (feature, frequency)
WHERE counted.kind = 'counts'
    -- A dependency is written as its word, then # and its type.
    AND regexp_replace(features.names ->> cell.feature, '#[\w-]+$', '')
        NOT IN (SELECT text FROM thesaurus_store.withheld);

COMMENT ON VIEW thesaurus.context IS 'What terms occur with in the corpus. Filter it by `term`.';
COMMENT ON COLUMN thesaurus.context.contexts IS 'Which kind of context was counted.';
COMMENT ON COLUMN thesaurus.context.term IS 'A term of the lexicon, published or not.';
COMMENT ON COLUMN thesaurus.context.context IS 'A word or pattern that it occurs with.';
COMMENT ON COLUMN thesaurus.context.frequency IS 'How often the two occur together.';

CREATE OR REPLACE VIEW thesaurus_store.verdict AS
SELECT model, term, related,
    CASE
        WHEN related = ANY (synonyms) THEN 'synonym'
        WHEN related = ANY (broader) THEN 'broader'
        WHEN related = ANY (perhaps_broader) THEN 'perhaps broader'
        WHEN related = ANY (narrower) THEN 'narrower'
        WHEN related = ANY (unrelated) THEN 'unrelated'
        ELSE 'related'
    END AS type,
    is_term, answered_at
FROM thesaurus_store.answer
CROSS JOIN LATERAL (
    SELECT DISTINCT unnest(candidates || synonyms || broader || perhaps_broader)
) AS said (related)
WHERE NOT is_control;

CREATE OR REPLACE VIEW thesaurus.verdict AS
SELECT model, term, related, type, answered_at FROM thesaurus_store.verdict
WHERE term IN (SELECT label FROM thesaurus_store.term)
    AND related IN (SELECT label FROM thesaurus_store.term);

COMMENT ON VIEW thesaurus.verdict IS
    'What each language model has said of published terms, whether or not it was believed.';
COMMENT ON COLUMN thesaurus.verdict.model IS 'The model''s name.';
COMMENT ON COLUMN thesaurus.verdict.term IS 'The term that it was asked about.';
COMMENT ON COLUMN thesaurus.verdict.related IS 'A candidate, or a term that it named.';
COMMENT ON COLUMN thesaurus.verdict.type IS
    'synonym, broader, perhaps broader, narrower or unrelated. Any other candidate is related.';
COMMENT ON COLUMN thesaurus.verdict.answered_at IS 'When the answer was stored.';
