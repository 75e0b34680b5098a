-- What the published thesaurus was made from.

CREATE OR REPLACE VIEW thesaurus_store.published_stage AS
SELECT stage.id, stage.kind, stage.name, stage.lexicon_id, stage.details
FROM thesaurus_store.stage
JOIN thesaurus_store.build ON build.published AND stage.id = ANY (build.stages);

CREATE OR REPLACE VIEW thesaurus.scored_pair AS
SELECT stage.name AS measure, term.label AS term, related.label AS related, cell.score
FROM thesaurus_store.published_stage AS stage
JOIN thesaurus_store.lexicon_term AS term ON term.stage_id = stage.lexicon_id
JOIN thesaurus_store.matrix_row AS scored ON (scored.stage_id, scored.id) = (stage.id, term.id)
CROSS JOIN unnest(scored.columns, scored.cells) AS cell (related_id, score)
JOIN thesaurus_store.lexicon_term AS related
    ON (related.stage_id, related.id) = (stage.lexicon_id, cell.related_id)
WHERE stage.kind = 'scores';

CREATE OR REPLACE VIEW thesaurus.context AS
SELECT stage.name AS contexts, term.label AS term, features.names[cell.feature + 1] AS context,
    cell.frequency
FROM thesaurus_store.stage
JOIN thesaurus_store.published_stage AS lexicon ON lexicon.id = stage.lexicon_id
CROSS JOIN LATERAL (
    SELECT array_agg(value) AS names FROM jsonb_array_elements_text(stage.details -> 'features')
) AS features
JOIN thesaurus_store.lexicon_term AS term ON term.stage_id = stage.lexicon_id
JOIN thesaurus_store.matrix_row AS counted ON (counted.stage_id, counted.id) = (stage.id, term.id)
CROSS JOIN unnest(counted.columns, counted.cells) AS cell (feature, frequency)
WHERE stage.kind = 'counts';
