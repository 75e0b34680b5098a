-- A vocabulary that the user keeps, what the published build found about it, and the proposals.

CREATE OR REPLACE VIEW thesaurus.statement AS
SELECT subject, predicate, object, datatype, language
FROM thesaurus_store.draft_statement
WHERE build_id = (SELECT id FROM thesaurus_store.build WHERE published);

COMMENT ON VIEW thesaurus.statement IS 'Every triple of the kept vocabulary, as it was imported.';
COMMENT ON COLUMN thesaurus.statement.subject IS 'A URI, or a blank node, which starts with _:';
COMMENT ON COLUMN thesaurus.statement.predicate IS 'The property''s URI.';
COMMENT ON COLUMN thesaurus.statement.object IS 'A URI, a blank node or a literal''s text.';
COMMENT ON COLUMN thesaurus.statement.datatype IS
    'NULL unless the object is a literal; plain if it has neither a datatype nor a language.';
COMMENT ON COLUMN thesaurus.statement.language IS 'The literal''s language tag, if it has one.';

CREATE OR REPLACE VIEW thesaurus.proposal AS
SELECT kind,
    dense_rank() OVER (
        PARTITION BY kind
        ORDER BY score DESC, term COLLATE "C", concept,
            CASE WHEN kind <> 'concept' THEN related_concept END
    ) AS rank,
    term, concept, related, related_concept, score,
    CASE WHEN passage IS NOT NULL AND thesaurus_store.may_read_documents()
        THEN evidence || ' “' || passage || '”' ELSE evidence
    END AS evidence,
    parent_rank, parent_score
FROM thesaurus_store.proposal;

COMMENT ON VIEW thesaurus.proposal IS
    'What is yet undecided: likely synonyms and parents, or whatever a kept vocabulary may lack.';
COMMENT ON COLUMN thesaurus.proposal.kind IS
    'concept (`related` is a likely parent), label (of `related`), broader or related.';
COMMENT ON COLUMN thesaurus.proposal.rank IS
    'The place within its kind; 1 is best. The rows of one new concept share it.';
COMMENT ON COLUMN thesaurus.proposal.term IS 'The new term, or the concept that lacks the link.';
COMMENT ON COLUMN thesaurus.proposal.concept IS
    'Its URI, which a new concept keeps if accepted. NULL for a label that is not published.';
COMMENT ON COLUMN thesaurus.proposal.related IS 'NULL for a new concept with no likely parent.';
COMMENT ON COLUMN thesaurus.proposal.related_concept IS 'The URI of `related`.';
COMMENT ON COLUMN thesaurus.proposal.score IS 'Higher is better. Compare it only within a kind.';
COMMENT ON COLUMN thesaurus.proposal.evidence IS
    'Why, in words. It quotes a passage for those who may read `document`.';
COMMENT ON COLUMN thesaurus.proposal.parent_rank IS 'Among a new concept''s parents; 1 is best.';
COMMENT ON COLUMN thesaurus.proposal.parent_score IS 'How likely that parent is.';

CREATE OR REPLACE VIEW thesaurus.fault AS
SELECT kind, concept, related_concept, message FROM thesaurus_store.fault;

COMMENT ON VIEW thesaurus.fault IS 'The faults that the kept vocabulary came with.';
COMMENT ON COLUMN thesaurus.fault.kind IS 'Such as cycle, related ancestor or shared label.';
COMMENT ON COLUMN thesaurus.fault.concept IS 'The URI of the concept that has it.';
COMMENT ON COLUMN thesaurus.fault.related_concept IS 'That of the other, if it takes two.';
COMMENT ON COLUMN thesaurus.fault.message IS 'The fault in words.';

CREATE OR REPLACE VIEW thesaurus.unmentioned AS
SELECT uri AS concept, label FROM thesaurus_store.concept
WHERE status = 'imported' AND NOT deprecated
    AND NOT EXISTS (SELECT FROM thesaurus_store.term WHERE concept = uri AND frequency > 0);

COMMENT ON VIEW thesaurus.unmentioned IS 'The kept concepts of which the corpus uses no label.';
COMMENT ON COLUMN thesaurus.unmentioned.concept IS 'Its URI.';
COMMENT ON COLUMN thesaurus.unmentioned.label IS 'Its preferred label.';

CREATE OR REPLACE VIEW thesaurus.trend AS
SELECT DISTINCT ON (usage.key)
    term.label AS term, term.concept, term.status, trend, share_before, share_now, ratio, q_value
FROM thesaurus_store.draft_usage AS usage JOIN thesaurus_store.term USING (key)
WHERE trend IS NOT NULL AND build_id = (SELECT id FROM thesaurus_store.build WHERE published)
ORDER BY usage.key, NOT term.preferred, term.label COLLATE "C", term.concept;

COMMENT ON VIEW thesaurus.trend IS
    'The terms that the documents added since the build before use far more than its own did.';
COMMENT ON COLUMN thesaurus.trend.term IS 'A kept, accepted or proposed term.';
COMMENT ON COLUMN thesaurus.trend.concept IS 'The URI of its concept.';
COMMENT ON COLUMN thesaurus.trend.status IS 'imported, accepted or proposed.';
COMMENT ON COLUMN thesaurus.trend.trend IS 'new if it is known from no earlier document, or rising.';
COMMENT ON COLUMN thesaurus.trend.share_before IS 'The share of the earlier documents that had it.';
COMMENT ON COLUMN thesaurus.trend.share_now IS 'The share of the added documents that have it.';
COMMENT ON COLUMN thesaurus.trend.ratio IS 'How many times commoner it is, allowing for length.';
COMMENT ON COLUMN thesaurus.trend.q_value IS 'The share of trends this strong that are chance.';
