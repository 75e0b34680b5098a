-- The named groups that the concepts are gathered into.

CREATE OR REPLACE VIEW thesaurus.subject AS
SELECT uri, name, origin,
    (SELECT count(*) FROM thesaurus_store.subject_member AS member WHERE member.subject = uri)
        AS concepts
FROM thesaurus_store.subject WHERE name IS NOT NULL;

COMMENT ON VIEW thesaurus.subject IS 'The named groups of concepts.';
COMMENT ON COLUMN thesaurus.subject.uri IS 'Stays the same through rebuilds and renaming.';
COMMENT ON COLUMN thesaurus.subject.name IS 'No two subjects have the same.';
COMMENT ON COLUMN thesaurus.subject.origin IS 'Of its name: build, seed or editor.';
COMMENT ON COLUMN thesaurus.subject.concepts IS 'How many members it has.';

CREATE OR REPLACE VIEW thesaurus.subject_member AS
SELECT subject, concept, label AS term, parent, rank
FROM thesaurus_store.subject_member JOIN thesaurus_store.concept ON uri = subject_member.concept;

COMMENT ON VIEW thesaurus.subject_member IS 'Each concept that is in use, in its one subject.';
COMMENT ON COLUMN thesaurus.subject_member.subject IS 'The URI of the subject.';
COMMENT ON COLUMN thesaurus.subject_member.concept IS 'The URI of the concept.';
COMMENT ON COLUMN thesaurus.subject_member.term IS 'Its preferred term.';
COMMENT ON COLUMN thesaurus.subject_member.parent IS
    'The URI of a broader concept in the same subject. NULL for a top member.';
COMMENT ON COLUMN thesaurus.subject_member.rank IS
    'The place within the subject. Typical concepts with many descendants come first.';
