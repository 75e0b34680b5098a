-- The published thesaurus.

CREATE OR REPLACE VIEW thesaurus.relation AS
SELECT term, related, type, rank, score, term_concept, related_concept, status
FROM thesaurus_store.relation;

COMMENT ON VIEW thesaurus.relation IS 'A row reads: `related` is a `type` of `term`.';
COMMENT ON COLUMN thesaurus.relation.term IS 'The term whose entry this is.';
COMMENT ON COLUMN thesaurus.relation.related IS 'A term in that entry.';
COMMENT ON COLUMN thesaurus.relation.type IS 'synonym, broader, narrower or related.';
COMMENT ON COLUMN thesaurus.relation.rank IS 'The place in the term''s entry; 1 is best.';
COMMENT ON COLUMN thesaurus.relation.score IS 'How closely related the two are, from 0 to 1.';
COMMENT ON COLUMN thesaurus.relation.term_concept IS 'The URI of the term''s concept.';
COMMENT ON COLUMN thesaurus.relation.related_concept IS 'The URI of the related term''s concept.';
COMMENT ON COLUMN thesaurus.relation.status IS
    'imported, accepted by an editor, or proposed by a build.';

CREATE OR REPLACE VIEW thesaurus.term AS
SELECT label AS term, concept, preferred, frequency, status, id, concept_id,
    probability, documents, kind, is_instance, sense
FROM thesaurus_store.term;

COMMENT ON VIEW thesaurus.term IS 'Every published term, once for each concept that has it.';
COMMENT ON COLUMN thesaurus.term.term IS 'Its label, as the corpus or the user spells it.';
COMMENT ON COLUMN thesaurus.term.concept IS 'The URI of its concept, which its synonyms share.';
COMMENT ON COLUMN thesaurus.term.preferred IS 'Whether it is its concept''s preferred label.';
COMMENT ON COLUMN thesaurus.term.frequency IS 'How often the corpus uses it.';
COMMENT ON COLUMN thesaurus.term.status IS 'imported, accepted or proposed.';
COMMENT ON COLUMN thesaurus.term.id IS
    'Stays the same from build to build, even if the term is respelt. One for each label.';
COMMENT ON COLUMN thesaurus.term.concept_id IS 'The id of its concept.';
COMMENT ON COLUMN thesaurus.term.probability IS 'That it is a term of the field. NULL if unknown.';
COMMENT ON COLUMN thesaurus.term.documents IS 'How many documents use it. NULL if unknown.';
COMMENT ON COLUMN thesaurus.term.kind IS 'term, name or acronym. NULL if unknown.';
COMMENT ON COLUMN thesaurus.term.is_instance IS
    'Whether it seems to name one thing, and not a kind of thing. NULL if unknown.';
COMMENT ON COLUMN thesaurus.term.sense IS
    'If a build has split its word into senses, the text that names this one alone.';

-- A concept goes by its preferred term. What lies under an instance is a part of it.
CREATE OR REPLACE VIEW thesaurus.instance AS
SELECT child.label AS term, child.concept, parent.label AS class, parent.concept AS class_concept
FROM thesaurus_store.term AS child
JOIN thesaurus_store.relation AS link ON (link.term, term_concept) = (child.label, child.concept)
JOIN thesaurus_store.term AS parent ON (parent.label, parent.concept) = (related, related_concept)
WHERE child.preferred AND child.is_instance AND parent.is_instance IS NOT TRUE
    AND link.type = 'broader' AND link.status <> 'imported';

COMMENT ON VIEW thesaurus.instance IS
    'The broader links that lead from an instance to its class. None of them is imported.';
COMMENT ON COLUMN thesaurus.instance.term IS 'The preferred term of the instance.';
COMMENT ON COLUMN thesaurus.instance.concept IS 'Its URI.';
COMMENT ON COLUMN thesaurus.instance.class IS 'The preferred term of the broader concept.';
COMMENT ON COLUMN thesaurus.instance.class_concept IS 'Its URI.';

CREATE OR REPLACE VIEW thesaurus.concept AS
SELECT uri,
    CASE WHEN NOT withheld THEN label END AS label,
    CASE WHEN shows_definition THEN definition END AS definition,
    CASE WHEN NOT withheld THEN close_match END AS close_match,
    deprecated, replaced_by, status, id,
    CASE WHEN shows_definition THEN definition_origin END AS definition_origin,
    CASE WHEN shows_definition THEN thesaurus_store.document_name(definition_document) END
        AS definition_document,
    CASE WHEN shows_definition THEN definition_status END AS definition_status
FROM thesaurus_store.concept, LATERAL (
    SELECT NOT withheld AND (
        definition_document IS NULL OR thesaurus_store.may_read_documents()
            AND thesaurus_store.document_name(definition_document) IS NOT NULL
    ) AS shows_definition
) AS checked;

COMMENT ON VIEW thesaurus.concept IS 'Every concept that has ever been published.';
COMMENT ON COLUMN thesaurus.concept.uri IS 'Stays the same from build to build.';
COMMENT ON COLUMN thesaurus.concept.label IS
    'The preferred term. NULL once that is blocked, or the corpus no longer has it.';
COMMENT ON COLUMN thesaurus.concept.definition IS
    'NULL if none was found. A quotation is shown only to those who may read `document`.';
COMMENT ON COLUMN thesaurus.concept.close_match IS
    'The URI of a like resource, such as in DBpedia.';
COMMENT ON COLUMN thesaurus.concept.deprecated IS 'Whether it has left the thesaurus.';
COMMENT ON COLUMN thesaurus.concept.replaced_by IS 'The URI of a deprecated concept''s successor.';
COMMENT ON COLUMN thesaurus.concept.status IS 'imported, accepted or proposed.';
COMMENT ON COLUMN thesaurus.concept.id IS
    'Stays the same from build to build, and for a URI that we issued, under a new base_uri too.';
COMMENT ON COLUMN thesaurus.concept.definition_origin IS
    'dictionary, glossary, sentence, model, editor or imported. A language model wrote a `model`.';
COMMENT ON COLUMN thesaurus.concept.definition_document IS
    'The name of the one that it is quoted or written from.';
COMMENT ON COLUMN thesaurus.concept.definition_status IS 'imported, accepted or proposed.';

CREATE OR REPLACE VIEW thesaurus.conflict AS
SELECT decision, action, term, related, type, concept, related_concept, reason
FROM thesaurus_store.conflict JOIN thesaurus_store.decision AS decided ON id = decision;

COMMENT ON VIEW thesaurus.conflict IS 'The decisions that are kept, but cannot be applied.';
COMMENT ON COLUMN thesaurus.conflict.decision IS 'Its place among the decisions, oldest first.';
COMMENT ON COLUMN thesaurus.conflict.action IS 'accept, reject, prefer, keep, block or define.';
COMMENT ON COLUMN thesaurus.conflict.term IS 'As it was written then.';
COMMENT ON COLUMN thesaurus.conflict.related IS 'The other term of a pair.';
COMMENT ON COLUMN thesaurus.conflict.type IS 'What `related` was accepted to be to `term`.';
COMMENT ON COLUMN thesaurus.conflict.concept IS 'The URI of the term''s concept, if it was kept.';
COMMENT ON COLUMN thesaurus.conflict.related_concept IS 'The same for the other term.';
COMMENT ON COLUMN thesaurus.conflict.reason IS 'What is in its way.';
